package io.github.aztopo.mapping;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedSet;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The half of a rule that recognises its VMs or NICs, bound to one topology for one derivation. */
abstract class SubjectMatcher {
  /** What a rule keeps: all that does not depend on the topology. */
  interface Factory {
    SubjectMatcher bind(Topology topology, boolean byKey);
  }

  /** One line of a rule, which must take something: a prefix, a map key, a pattern. */
  static final class Entry {
    final String text;
    final ImmutableList<String> targets;
    final String label;

    /** The match of an entry that captures nothing, made once. */
    final List<Match> plainMatch = List.of(new Match(this, ImmutableMap.of(), null));

    Entry(String kind, String text, Iterable<String> targets, Set<String> captures) {
      this.text = text;
      this.targets = ImmutableSortedSet.copyOf(targets).asList();
      this.label =
          (kind + " " + text).strip()
              + (this.targets.isEmpty() ? "" : " -> " + String.join(", ", this.targets));
      for (String target : this.targets) {
        TargetTemplate.check(target, captures);
      }
    }
  }

  /** An entry that took a subject. Subjects with equal captures share one, and so its targets. */
  static final class Match {
    final Entry entry;
    final ImmutableMap<String, String> captures;
    final @Nullable Ref<LoadBalancer> loadBalancer;

    Match(
        Entry entry,
        ImmutableMap<String, String> captures,
        @Nullable Ref<LoadBalancer> loadBalancer) {
      this.entry = entry;
      this.captures = captures;
      this.loadBalancer = loadBalancer;
    }
  }

  final Topology topology;
  final boolean byKey;
  private final Map<ImmutableMap<String, String>, List<Match>> byCaptures = new HashMap<>();

  SubjectMatcher(Topology topology, boolean byKey) {
    this.topology = topology;
    this.byKey = byKey;
  }

  abstract List<Entry> entries();

  /** What to call the whole rule. */
  String label() {
    return entries().get(0).label;
  }

  /**
   * The entries that take a subject.
   *
   * @throws InputException if that is ambiguous or unknown
   */
  abstract List<Match> match(Resource subject);

  /** Whether it could take a subject of which only the name is known. */
  boolean couldTake(Resource unplaced) {
    return byKey || !match(unplaced).isEmpty();
  }

  /** Whether a capture is the value of a tag, which unlike a name can change. */
  boolean capturesTag(String capture) {
    return false;
  }

  /** Why {@link #match} found nothing for a subject, as a clause. */
  abstract String whyNot(Resource subject);

  /** Why an entry matched none of the subjects, in sentences, with any near miss. */
  abstract String whyUnused(Entry entry, List<? extends Resource> subjects);

  /** The name or key that the rule reads, or null for a subject that has no key. */
  final @Nullable String textOf(Resource subject) {
    return byKey ? subject.key().orElse(null) : subject.name();
  }

  final String reads() {
    return byKey ? "key" : "name";
  }

  final String describeText(Resource subject, String failure) {
    String text = textOf(subject);
    return text == null ? "it has no key" : "the " + reads() + " " + text + " " + failure;
  }

  final List<Match> capturing(Entry entry, ImmutableMap<String, String> captures) {
    return byCaptures.computeIfAbsent(
        captures, unused -> List.of(new Match(entry, captures, null)));
  }

  /** A hint for a rule that reads names where keys were meant. */
  final String keyHint(List<? extends Resource> subjects, Predicate<String> fits) {
    return !byKey && subjects.stream().anyMatch(subject -> subject.key().filter(fits).isPresent())
        ? " It fits for_each keys, which a rule reads with byKey."
        : "";
  }
}
