/**
 * Reads a Terraform or OpenTofu directory by evaluating it inside the JVM. Start at {@link
 * io.github.aztopo.terraform.directory.TerraformDirectory}.
 *
 * <p>Evaluation is lazy: it starts from the arguments that the model needs, and follows their
 * references. An error elsewhere in the configuration is never met.
 */
@NullMarked
package io.github.aztopo.terraform.directory;

import org.jspecify.annotations.NullMarked;
