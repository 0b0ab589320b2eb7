/**
 * The located value tree that is under every reader, and reading JSON and YAML into it. It is not
 * API.
 */
@NullMarked
package io.github.aztopo.value;

import org.jspecify.annotations.NullMarked;
