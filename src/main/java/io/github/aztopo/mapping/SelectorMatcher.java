package io.github.aztopo.mapping;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.select.Selector;
import io.github.aztopo.select.Selectors;
import java.util.List;
import java.util.Set;

/** Takes what a selector chooses, capturing a tag's value if the rule is about a tag. */
final class SelectorMatcher<T extends Resource> extends SubjectMatcher {
  private final ResourceType<T> type;
  private final Selector<? super T> selector;
  private final Set<String> tags;
  private final Entry entry;

  private SelectorMatcher(
      ResourceType<T> type,
      Selector<? super T> selector,
      Set<String> tags,
      Entry entry,
      Topology topology) {
    super(topology, false);
    this.type = type;
    this.selector = selector;
    this.tags = tags;
    this.entry = entry;
  }

  static <T extends Resource> Factory of(
      ResourceType<T> type, Selector<? super T> selector, List<String> targets) {
    return of(type, selector, Set.of(), targets);
  }

  static <T extends Resource> Factory ofTag(
      ResourceType<T> type, String tag, List<String> targets) {
    return of(type, Selectors.tagged(tag), Set.of(tag), targets);
  }

  private static <T extends Resource> Factory of(
      ResourceType<T> type, Selector<? super T> selector, Set<String> tags, List<String> targets) {
    Entry entry = new Entry(type + "s", selector.toString(), targets, tags);
    return (topology, byKey) -> new SelectorMatcher<>(type, selector, tags, entry, topology);
  }

  @Override
  List<Entry> entries() {
    return List.of(entry);
  }

  @Override
  List<Match> match(Resource subject) {
    if (!Unknowns.test(selector, type.javaType().cast(subject), topology)) {
      return List.of();
    }
    return capturing(entry, Maps.toMap(tags, tag -> subject.tag(tag).orElseThrow()));
  }

  @Override
  boolean couldTake(Resource unplaced) {
    return true;
  }

  @Override
  boolean capturesTag(String capture) {
    return tags.contains(capture);
  }

  @Override
  String whyNot(Resource subject) {
    return "it is not " + selector;
  }

  @Override
  String whyUnused(Entry unused, List<? extends Resource> subjects) {
    boolean holdsValue = tags.stream().anyMatch(CharMatcher.anyOf("=:")::matchesAnyOf);
    return "No "
        + type
        + " is "
        + selector
        + "."
        + (holdsValue
            ? " A tag rule takes a name alone: match a value with the selector tagged."
            : "");
  }
}
