package io.github.aztopo.cli;

import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options that let a generated file drop something from the one that it replaces. */
final class RemovalOptions {
  @Option(
      names = "--allow-removals",
      order = 23,
      description = "For a generated file: drop associations that nothing gives any more.")
  boolean allowRemovals;

  @Option(
      names = "--prune",
      order = 24,
      description =
          "For a generated file: drop what this input lacks, other environments included.")
  boolean prune;

  boolean any() {
    return allowRemovals || prune;
  }

  /** A shell empties the file of a redirection before the command starts. */
  static void noteIfUnguarded(Optional<Path> out, Console console) {
    if (out.isEmpty()) {
      console.note(
          "note: Printed without looking at any earlier file. To replace one, use --out FILE and not"
              + " >, which loses what only that file holds.");
    }
  }
}
