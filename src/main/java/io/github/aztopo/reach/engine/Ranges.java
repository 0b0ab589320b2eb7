package io.github.aztopo.reach.engine;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of half-open ranges. Guava's range sets do the same through a tree; a map of an
 * estate combines millions of small sets, so these merge two sorted arrays instead.
 */
public final class Ranges<T extends Comparable<T>> {
  private static final Ranges<Integer> NONE = new Ranges<>(new Object[0]);

  /** Starts and ends in turn, strictly ascending. */
  private final Object[] edges;

  private int hash;

  private Ranges(Object[] edges) {
    this.edges = edges;
  }

  @SuppressWarnings("unchecked") // It holds no element.
  public static <T extends Comparable<T>> Ranges<T> none() {
    return (Ranges<T>) NONE;
  }

  /** From the start up to, but not including, the end. */
  public static <T extends Comparable<T>> Ranges<T> of(T start, T end) {
    return start.compareTo(end) < 0 ? new Ranges<>(new Object[] {start, end}) : none();
  }

  /** The union of many, by halves. */
  public static <T extends Comparable<T>> Ranges<T> union(List<Ranges<T>> sets) {
    int half = sets.size() / 2;
    return half == 0
        ? (sets.isEmpty() ? none() : sets.get(0))
        : union(sets.subList(0, half)).union(union(sets.subList(half, sets.size())));
  }

  public Ranges<T> union(Ranges<T> other) {
    return isEmpty() ? other : other.isEmpty() ? this : merge(other, true, true, true);
  }

  public Ranges<T> intersection(Ranges<T> other) {
    return isEmpty() ? this : other.isEmpty() ? other : merge(other, false, false, true);
  }

  public Ranges<T> minus(Ranges<T> other) {
    return isEmpty() || other.isEmpty() ? this : merge(other, true, false, false);
  }

  private Ranges<T> merge(Ranges<T> other, boolean onlyHere, boolean onlyThere, boolean inBoth) {
    Object[] merged = new Object[edges.length + other.edges.length];
    int size = 0;
    int here = 0;
    int there = 0;
    while (here < edges.length || there < other.edges.length) {
      int order =
          here == edges.length
              ? 1
              : there == other.edges.length ? -1 : edge(here).compareTo(other.edge(there));
      Object edge = order <= 0 ? edges[here] : other.edges[there];
      here += order <= 0 ? 1 : 0;
      there += order >= 0 ? 1 : 0;
      boolean inside =
          here % 2 == 1 ? (there % 2 == 1 ? inBoth : onlyHere) : (there % 2 == 1 && onlyThere);
      if (inside != (size % 2 == 1)) {
        merged[size++] = edge;
      }
    }
    return size == 0 ? none() : new Ranges<>(Arrays.copyOf(merged, size));
  }

  public boolean isEmpty() {
    return edges.length == 0;
  }

  public boolean contains(T value) {
    return edgesUpTo(value) % 2 == 1;
  }

  public boolean containsAll(Ranges<T> other) {
    for (int i = 0; i < other.count(); i++) {
      int next = edgesUpTo(other.start(i));
      if (next % 2 == 0 || edge(next).compareTo(other.end(i)) < 0) {
        return false;
      }
    }
    return true;
  }

  public boolean overlaps(Ranges<T> other) {
    if (other.count() > count()) {
      return other.overlaps(this);
    }
    for (int i = 0; i < other.count(); i++) {
      int next = edgesUpTo(other.start(i));
      if (next % 2 == 1 || (next < edges.length && edge(next).compareTo(other.end(i)) < 0)) {
        return true;
      }
    }
    return false;
  }

  private int edgesUpTo(T value) {
    int found = Arrays.binarySearch(edges, value);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** How many separate ranges it has. */
  public int count() {
    return edges.length / 2;
  }

  public T start(int range) {
    return edge(2 * range);
  }

  public T end(int range) {
    return edge(2 * range + 1);
  }

  @SuppressWarnings("unchecked") // Only values of T are put in.
  private T edge(int index) {
    return (T) edges[index];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Ranges<?> that && Arrays.equals(edges, that.edges);
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = Arrays.hashCode(edges);
    }
    return hash;
  }
}
