package io.github.aztopo.rules;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.aztopo.text.Glob;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the suppression that covers a subject, and remembers which have been of use. */
final class SuppressionIndex {
  private static final Splitter SEGMENTS = Splitter.on('/');

  private record Literal(String rule, String name) {}

  private record Wildcard(Suppression suppression, List<Glob> segments) {
    boolean matches(String name) {
      List<String> parts = SEGMENTS.splitToList(name);
      return suppression.resource().equals("*")
          || (parts.size() == segments.size()
              && IntStream.range(0, parts.size())
                  .allMatch(i -> segments.get(i).matches(parts.get(i))));
    }
  }

  private final ListMultimap<Literal, Suppression> literals = ArrayListMultimap.create();
  private final ListMultimap<String, Wildcard> wildcards = ArrayListMultimap.create();
  private final Set<Suppression> used = new HashSet<>();

  SuppressionIndex(Iterable<Suppression> suppressions) {
    for (Suppression suppression : suppressions) {
      String resource = suppression.resource().strip();
      if (resource.contains("*")) {
        List<Glob> segments = SEGMENTS.splitToStream(resource).map(Glob::of).toList();
        wildcards.put(suppression.rule(), new Wildcard(suppression, segments));
      } else {
        literals.put(new Literal(suppression.rule(), Names.fold(resource)), suppression);
      }
    }
  }

  /** The suppression that covers it: one that names it exactly, if there are several. */
  Optional<Suppression> find(String rule, Subject subject) {
    List<String> names = new ArrayList<>(List.of(subject.name()));
    subject.resource().ifPresent(id -> names.addAll(List.of(id.toString(), id.text())));
    List<Suppression> covering = new ArrayList<>();
    names.forEach(name -> covering.addAll(literals.get(new Literal(rule, Names.fold(name)))));
    for (Wildcard wildcard : wildcards.get(rule)) {
      if (names.stream().anyMatch(wildcard::matches)) {
        covering.add(wildcard.suppression());
      }
    }
    used.addAll(covering);
    return covering.stream().findFirst();
  }

  boolean wasUsed(Suppression suppression) {
    return used.contains(suppression);
  }
}
