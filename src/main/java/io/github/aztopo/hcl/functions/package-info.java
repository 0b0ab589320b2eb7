/** Terraform's built-in functions. None runs a program or opens a connection. Not API. */
@NullMarked
package io.github.aztopo.hcl.functions;

import org.jspecify.annotations.NullMarked;
