package io.github.aztopo.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import java.util.Map;

/**
 * A resource's tags, whose names Azure compares without letter case. They are not stored as a bare
 * map, since the {@code putTag} that Immutables generates for one cannot replace a tag.
 */
record Tags(@JsonValue ImmutableSortedMap<String, String> map) {
  static final Tags NONE = new Tags(ImmutableSortedMap.of());

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Tags of(Map<String, String> map) {
    return map.isEmpty() ? NONE : new Tags(ImmutableSortedMap.copyOf(map));
  }

  ImmutableSortedMap<String, String> with(String name, String value) {
    return ImmutableSortedMap.<String, String>naturalOrder()
        .putAll(without(name))
        .put(name, value)
        .buildOrThrow();
  }

  Map<String, String> without(String name) {
    return Maps.filterKeys(map, other -> !other.equalsIgnoreCase(name));
  }

  @SuppressWarnings("unchecked") // Each resource gives its own class as R.
  static <R extends Resource> R replace(Tagged<R> resource, Map<String, String> tags) {
    Resource.Builder copy = ((Resource) resource).toBuilder();
    ((Tagged.Builder<?>) copy).tags(tags);
    return (R) copy.build();
  }

  @Override
  public String toString() {
    return map.toString();
  }
}
