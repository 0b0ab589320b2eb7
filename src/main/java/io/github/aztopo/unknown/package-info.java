/** Notices when a user's lambda reads what the input does not tell. Not API. */
@NullMarked
package io.github.aztopo.unknown;

import org.jspecify.annotations.NullMarked;
