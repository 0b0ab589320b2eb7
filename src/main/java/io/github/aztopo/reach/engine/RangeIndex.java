package io.github.aztopo.reach.engine;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tells which of many sets hold a value. The sets' edges cut the number line into cells. */
final class RangeIndex<T extends Comparable<T>> {
  /**
   * Values that the sets treat alike. Callers must not change the bits.
   *
   * @param sure the sets that hold all of them
   * @param possible the sets that hold any
   */
  record Part<T extends Comparable<T>>(Ranges<T> values, BitSet sure, BitSet possible) {}

  private record Edge<T>(T value, int set) {}

  private final List<T> edges = new ArrayList<>();

  /** Cell i ends at edge i. */
  private final List<BitSet> cells = new ArrayList<>();

  RangeIndex(List<Ranges<T>> sets) {
    List<Edge<T>> all = new ArrayList<>();
    for (int set = 0; set < sets.size(); set++) {
      Ranges<T> ranges = sets.get(set);
      for (int i = 0; i < ranges.count(); i++) {
        all.add(new Edge<>(ranges.start(i), set));
        all.add(new Edge<>(ranges.end(i), set));
      }
    }
    all.sort(Comparator.comparing(Edge::value));
    Map<BitSet, BitSet> distinct = new HashMap<>();
    BitSet open = new BitSet();
    for (Edge<T> edge : all) {
      if (edges.isEmpty() || !edges.get(edges.size() - 1).equals(edge.value())) {
        edges.add(edge.value());
        cells.add(distinct.computeIfAbsent((BitSet) open.clone(), bits -> bits));
      }
      open.flip(edge.set());
    }
    cells.add(open);
  }

  /** Splits values, of which there must be some, so that no set holds only some of a part. */
  List<Part<T>> split(Ranges<T> values) {
    int only = cellOf(values.start(0));
    if (!startsBefore(only + 1, values.end(values.count() - 1))) {
      return List.of(new Part<>(values, cells.get(only), cells.get(only)));
    }
    Map<BitSet, List<Ranges<T>>> pieces = new LinkedHashMap<>();
    for (int i = 0; i < values.count(); i++) {
      T start = values.start(i);
      for (int cell = cellOf(start); start.compareTo(values.end(i)) < 0; cell++) {
        T end = startsBefore(cell + 1, values.end(i)) ? edges.get(cell) : values.end(i);
        pieces
            .computeIfAbsent(cells.get(cell), unused -> new ArrayList<>())
            .add(Ranges.of(start, end));
        start = end;
      }
    }
    List<Part<T>> parts = new ArrayList<>();
    pieces.forEach((bits, ranges) -> parts.add(new Part<>(Ranges.union(ranges), bits, bits)));
    return parts;
  }

  /** For one value that could be any of these. */
  Part<T> whole(Ranges<T> values) {
    BitSet sure = (BitSet) cells.get(cellOf(values.start(0))).clone();
    BitSet possible = new BitSet();
    for (int i = 0; i < values.count(); i++) {
      for (int cell = cellOf(values.start(i)); startsBefore(cell, values.end(i)); cell++) {
        sure.and(cells.get(cell));
        possible.or(cells.get(cell));
      }
    }
    return new Part<>(values, sure, possible);
  }

  private int cellOf(T value) {
    int found = Collections.binarySearch(edges, value);
    return found >= 0 ? found + 1 : -found - 1;
  }

  private boolean startsBefore(int cell, T end) {
    return cell == 0 || (cell <= edges.size() && edges.get(cell - 1).compareTo(end) < 0);
  }
}
