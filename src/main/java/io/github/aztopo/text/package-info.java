/** How names are compared, matched and listed. It is not API. */
@NullMarked
package io.github.aztopo.text;

import org.jspecify.annotations.NullMarked;
