/** Shares the work on a large input with a second processor. */
@NullMarked
package io.github.aztopo.concurrent;

import org.jspecify.annotations.NullMarked;
