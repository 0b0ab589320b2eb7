package io.github.aztopo.rules.azure;

import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.Rule;
import io.github.aztopo.rules.Severity;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One entry of the catalogue. Its chapter holds the logic. */
record AzureRule(
    Chapter chapter,
    String id,
    Severity severity,
    String page,
    Scope scope,
    String sentence,
    String fix)
    implements Rule {

  @Override
  public Optional<URI> source() {
    return Optional.of(URI.create(page));
  }

  @Override
  public Report evaluate(Topology topology) {
    return new Inspection(topology).run(List.of(chapter)).only(this);
  }

  // Each rule exists once. A record's own methods would hash every field, and slow the start.
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return id + ": " + sentence;
  }
}
