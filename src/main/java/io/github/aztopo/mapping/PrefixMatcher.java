package io.github.aztopo.mapping;

import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** A table of prefixes, indexed so that a name costs the same however many there are. */
final class PrefixMatcher extends SubjectMatcher {
  private record Row(Prefix prefix, Entry entry) {}

  private final Table table;

  private PrefixMatcher(Table table, Topology topology, boolean byKey) {
    super(topology, byKey);
    this.table = table;
  }

  static Factory of(ResourceType<?> type, Multimap<String, String> targets) {
    Table table = new Table(type, targets);
    return (topology, byKey) -> new PrefixMatcher(table, topology, byKey);
  }

  private static final class Table {
    final ResourceType<?> type;
    final List<Entry> entries = new ArrayList<>();
    final Map<String, List<Row>> byHead = new HashMap<>();
    final NavigableMap<String, List<Row>> inOrder;
    final int[] headLengths;

    Table(ResourceType<?> type, Multimap<String, String> targets) {
      this.type = type;
      List<Prefix> prefixes = targets.keySet().stream().sorted().map(Prefix::of).toList();
      for (Collection<Prefix> spellings :
          Multimaps.index(prefixes, Prefix::identity).asMap().values()) {
        Prefix prefix = spellings.iterator().next();
        List<String> all =
            spellings.stream().flatMap(spelling -> targets.get(spelling.text).stream()).toList();
        Entry entry = new Entry(type + " prefix", prefix.text, all, Set.of());
        entries.add(entry);
        byHead.computeIfAbsent(prefix.head, head -> new ArrayList<>()).add(new Row(prefix, entry));
      }
      inOrder = new TreeMap<>(byHead);
      headLengths = byHead.keySet().stream().mapToInt(String::length).distinct().sorted().toArray();
    }
  }

  @Override
  List<Entry> entries() {
    return table.entries;
  }

  @Override
  String label() {
    return entries().size() == 1
        ? super.label()
        : "table of " + entries().size() + " " + table.type + " prefixes";
  }

  @Override
  List<Match> match(Resource subject) {
    String text = textOf(subject);
    if (text == null) {
      return List.of();
    }
    String normalised = Words.normalise(text);
    Row best = null;
    Row tied = null;
    for (int length : table.headLengths) {
      if (length > normalised.length()) {
        break;
      }
      for (Row row : table.byHead.getOrDefault(normalised.substring(0, length), List.of())) {
        if (!row.prefix.matches(text, normalised)) {
          continue;
        }
        if (best == null || row.prefix.length > best.prefix.length) {
          best = row;
          tied = null;
        } else if (row.prefix.length == best.prefix.length) {
          tied = row;
        }
      }
    }
    if (best != null && tied != null) {
      throw new InputException(
          text
              + " fits both "
              + best.prefix.text
              + " and "
              + tied.prefix.text
              + ", which are equally long. Make one longer.");
    }
    if (Holes.in(text)) {
      refuseUndecided(text, best == null ? 0 : best.prefix.length);
    }
    return best == null ? List.of() : best.entry.plainMatch;
  }

  /** Fails if a name's holes decide whether a prefix of at least that length matches. */
  private void refuseUndecided(String name, int length) {
    String known = Words.normalise(Holes.knownPrefix(name));
    List<Row> rows = new ArrayList<>();
    for (int end = 0; end < known.length(); end++) {
      rows.addAll(table.byHead.getOrDefault(known.substring(0, end), List.of()));
    }
    table.inOrder.subMap(known, known + Character.MAX_VALUE).values().forEach(rows::addAll);
    for (Row row : rows) {
      if (row.prefix.length >= length && !row.prefix.matches(name) && row.prefix.couldMatch(name)) {
        throw Unknowns.whether(name + " fits " + row.prefix.text);
      }
    }
  }

  @Override
  String whyNot(Resource subject) {
    return describeText(
        subject,
        entries().size() == 1 ? Prefix.of(entries().get(0).text).failure() : "fits none of them");
  }

  @Override
  String whyUnused(Entry entry, List<? extends Resource> subjects) {
    Prefix prefix = Prefix.of(entry.text);
    List<String> texts = subjects.stream().map(this::textOf).filter(Objects::nonNull).toList();
    if (texts.stream().anyMatch(prefix::matches)) {
      return "A longer prefix takes every " + table.type + " that it matches.";
    }
    String hint = keyHint(subjects, prefix::matches);
    return "No "
        + table.type
        + "'s "
        + reads()
        + " matches it."
        + (hint.isEmpty()
            ? Names.suggest(
                entry.text, texts.stream().map(text -> wordsOfLength(text, prefix.length)).toList())
            : hint);
  }

  /** The fewest whole words of a name that come within a character of that length. */
  private static String wordsOfLength(String name, int length) {
    String normalised = Words.normalise(name);
    int end = Math.min(Math.max(1, length - 1), name.length());
    while (end < name.length()
        && (!Words.endAt(normalised, end) || normalised.charAt(end - 1) == Words.SEPARATOR)) {
      end++;
    }
    return name.substring(0, end);
  }
}
