package io.github.aztopo.rules;

import java.util.Optional;

/** Turns what a search of the traffic graph found into an {@link Observation}. */
final class Evidence {
  private Evidence() {}

  /** Yes if what was found is enough. Otherwise no, unless there may be more. */
  static Observation conclude(boolean enough, String fact, Optional<String> mayBeMore) {
    return enough || mayBeMore.isEmpty()
        ? Observation.of(enough, fact)
        : Observation.unknown(mayBeMore.get());
  }
}
