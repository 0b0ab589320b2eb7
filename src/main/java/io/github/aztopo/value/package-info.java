/** Located reading of JSON and YAML. It is not API. */
@NullMarked
package io.github.aztopo.value;

import org.jspecify.annotations.NullMarked;
