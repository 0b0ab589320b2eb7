package io.github.aztopo.hcl.functions;

import io.github.aztopo.value.Limits;
import java.nio.file.Path;

/**
 * What all the expressions of one reading share.
 *
 * @param directory where relative paths start: the root module's directory
 */
public record Context(Path directory, Limits limits) {}
