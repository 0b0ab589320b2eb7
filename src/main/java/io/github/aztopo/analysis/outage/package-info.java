/** How an outage is worked out. It is not API. */
@NullMarked
package io.github.aztopo.analysis.outage;

import org.jspecify.annotations.NullMarked;
