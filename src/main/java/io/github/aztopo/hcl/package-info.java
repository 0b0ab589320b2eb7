/** Evaluates expressions of Terraform's language. Not API. */
@NullMarked
package io.github.aztopo.hcl;

import org.jspecify.annotations.NullMarked;
