/** How Terraform files are written, and what may be written over. Not API. */
@NullMarked
package io.github.aztopo.terraform.generate;

import org.jspecify.annotations.NullMarked;
