/** The values and types of Terraform's language, with conversion and equality. Not API. */
@NullMarked
package io.github.aztopo.hcl.value;

import org.jspecify.annotations.NullMarked;
