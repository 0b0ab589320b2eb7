/** HCL's native and JSON syntax, parsed into a tree. Not API. */
@NullMarked
package io.github.aztopo.hcl.syntax;

import org.jspecify.annotations.NullMarked;
