package io.github.aztopo.hcl.functions;

import io.github.aztopo.value.Limits;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * What all the expressions of one reading share.
 *
 * @param directory where relative paths start: the root module's directory
 * @param warnings takes what may be a mistake, but need not be
 */
public record Context(Path directory, Limits limits, Consumer<String> warnings) {
  /** One that drops warnings. */
  public Context(Path directory, Limits limits) {
    this(directory, limits, warning -> {});
  }
}
