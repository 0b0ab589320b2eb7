/** What aztopo's own readers and writers may do to the model, and its users need not. Not API. */
@NullMarked
package io.github.aztopo.plumbing;

import org.jspecify.annotations.NullMarked;
