/** How two topologies are compared. It is not API. */
@NullMarked
package io.github.aztopo.analysis.diff;

import org.jspecify.annotations.NullMarked;
