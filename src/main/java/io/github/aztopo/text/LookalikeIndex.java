package io.github.aztopo.text;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Things by name, for asking which of them a name could stand for once all {@linkplain Holes holes}
 * are filled. Only names with a compatible known start are looked at.
 *
 * @param <T> the things
 */
public final class LookalikeIndex<T> {
  private final NavigableMap<String, List<T>> byKnownStart = new TreeMap<>();
  private final Function<? super T, String> nameOf;

  /** Indexes them. */
  public LookalikeIndex(Iterable<? extends T> things, Function<? super T, String> nameOf) {
    this.nameOf = nameOf;
    for (T thing : things) {
      byKnownStart
          .computeIfAbsent(knownStart(nameOf.apply(thing)), start -> new ArrayList<>())
          .add(thing);
    }
  }

  /** The first that could have this name and passes a test. */
  public Optional<T> find(String name, Predicate<? super T> test) {
    String known = knownStart(name);
    List<Iterable<T>> groups = new ArrayList<>();
    groups.add(
        Holes.in(name)
            ? Iterables.concat(byKnownStart.subMap(known, known + Character.MAX_VALUE).values())
            : byKnownStart.getOrDefault(known, List.of()));
    for (int end = known.length() - 1; end >= 0; end--) {
      groups.add(byKnownStart.getOrDefault(known.substring(0, end), List.of()));
    }
    for (T thing : Iterables.concat(groups)) {
      if (Holes.couldBeSameName(name, nameOf.apply(thing)) && test.test(thing)) {
        return Optional.of(thing);
      }
    }
    return Optional.empty();
  }

  private static String knownStart(String name) {
    return Names.fold(Holes.knownPrefix(name));
  }
}
