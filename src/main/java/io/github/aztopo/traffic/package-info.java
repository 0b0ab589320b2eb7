/** What leads to what, and what the input may be missing. It is not API. */
@NullMarked
package io.github.aztopo.traffic;

import org.jspecify.annotations.NullMarked;
