/**
 * Whether traffic will flow, judged before anything is deployed. Start at {@link
 * io.github.aztopo.reach.Reach}.
 */
@NullMarked
package io.github.aztopo.reach;

import org.jspecify.annotations.NullMarked;
