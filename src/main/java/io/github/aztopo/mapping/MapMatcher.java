package io.github.aztopo.mapping;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimap;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An explicit map whose keys name VMs or NICs. */
final class MapMatcher extends SubjectMatcher {
  private final ResourceType<?> type;
  private final List<Entry> entries;
  private final Map<Ref<?>, List<Match>> bySubject = new HashMap<>();
  private final Map<Ref<?>, InputException> ambiguous = new HashMap<>();
  private final Set<String> foldedNames = new HashSet<>();
  private final List<String> notFound = new ArrayList<>();

  private MapMatcher(ResourceType<?> type, List<Entry> entries, Topology topology, boolean byKey) {
    super(topology, byKey);
    this.type = type;
    this.entries = entries;
    SubjectLookup lookup = new SubjectLookup(topology, type);
    for (Entry entry : entries) {
      foldedNames.add(Names.fold(entry.text.substring(entry.text.lastIndexOf('/') + 1)));
      List<Ref<?>> subjects = byKey ? lookup.byKey(entry.text) : lookup.byNameOrKey(entry.text);
      for (Ref<?> subject : subjects) {
        bySubject.merge(
            subject,
            entry.plainMatch,
            (some, more) -> ImmutableList.copyOf(Iterables.concat(some, more)));
      }
      if (subjects.isEmpty() && !byKey) {
        notFound.add(entry.text);
      }
      if (subjects.size() > 1) {
        InputException ambiguity = lookup.ambiguity(entry.text, subjects);
        subjects.forEach(subject -> ambiguous.put(subject, ambiguity));
      }
    }
  }

  static Factory of(ResourceType<?> type, Multimap<String, String> targets) {
    List<Entry> entries =
        targets.keySet().stream()
            .sorted()
            .map(key -> new Entry(type + " map", key, targets.get(key), Set.of()))
            .toList();
    return (topology, byKey) -> new MapMatcher(type, entries, topology, byKey);
  }

  @Override
  List<Entry> entries() {
    return entries;
  }

  @Override
  String label() {
    return entries.size() == 1 ? super.label() : "map of " + entries.size() + " " + type + "s";
  }

  @Override
  List<Match> match(Resource subject) {
    InputException ambiguity = ambiguous.get(subject.id());
    if (ambiguity != null) {
      throw ambiguity;
    }
    if (subject.id().isGenerated()) {
      for (String text : notFound) {
        if (Holes.couldBeSameName(subject.name(), text.substring(text.lastIndexOf('/') + 1))) {
          throw Unknowns.whether(subject.id().withoutSubscription().text() + " is " + text);
        }
      }
    }
    return bySubject.getOrDefault(subject.id(), List.of());
  }

  @Override
  boolean couldTake(Resource unplaced) {
    return byKey || Holes.in(unplaced.name()) || foldedNames.contains(Names.fold(unplaced.name()));
  }

  @Override
  String whyNot(Resource subject) {
    return "it is not in the map";
  }

  @Override
  String whyUnused(Entry entry, List<? extends Resource> subjects) {
    List<String> known = new ArrayList<>();
    for (Resource subject : subjects) {
      subject.key().ifPresent(known::add);
      if (!byKey) {
        known.add(entry.text.contains("/") ? subject.id().toString() : subject.name());
      }
    }
    return "No "
        + type
        + " has that "
        + (byKey ? "key." : "name or key.")
        + Names.suggest(entry.text, known);
  }
}
