package io.github.aztopo.mapping;

import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Takes the names that fit a pattern, with what it captures. */
final class PatternMatcher extends SubjectMatcher {
  private final ResourceType<?> type;
  private final NamePattern pattern;
  private final Entry entry;

  private PatternMatcher(
      ResourceType<?> type, NamePattern pattern, Entry entry, Topology topology, boolean byKey) {
    super(topology, byKey);
    this.type = type;
    this.pattern = pattern;
    this.entry = entry;
  }

  static Factory of(ResourceType<?> type, NamePattern pattern, List<String> targets) {
    Entry entry = new Entry(type + " pattern", pattern.toString(), targets, pattern.captures());
    return (topology, byKey) -> new PatternMatcher(type, pattern, entry, topology, byKey);
  }

  @Override
  List<Entry> entries() {
    return List.of(entry);
  }

  @Override
  List<Match> match(Resource subject) {
    return Optional.ofNullable(textOf(subject))
        .flatMap(pattern::match)
        .map(captures -> capturing(entry, captures))
        .orElse(List.of());
  }

  @Override
  String whyNot(Resource subject) {
    return describeText(subject, "does not fit " + pattern);
  }

  @Override
  String whyUnused(Entry unused, List<? extends Resource> subjects) {
    List<String> texts = subjects.stream().map(this::textOf).filter(Objects::nonNull).toList();
    return "It must fit a whole "
        + reads()
        + ", and no "
        + type
        + "'s does"
        + (texts.isEmpty() ? "." : ": " + Names.list(texts) + ".");
  }
}
