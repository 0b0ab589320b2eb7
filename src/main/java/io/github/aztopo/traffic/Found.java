package io.github.aztopo.traffic;

import com.google.common.collect.ImmutableList;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/**
 * What a search of the input found.
 *
 * @param mayBeMore why the input may not show all, as a clause without a full stop
 */
public record Found<T>(ImmutableList<T> known, Optional<String> mayBeMore) {
  /** Whether there is certainly nothing. */
  public boolean isNothing() {
    return known.isEmpty() && mayBeMore.isEmpty();
  }

  /** Collects each item once, in the order met, and the first reason why there may be more. */
  public static final class Builder<T> {
    private final Set<T> known = new LinkedHashSet<>();
    private Optional<String> mayBeMore = Optional.empty();

    public void add(T item) {
      known.add(item);
    }

    public void addAll(Found<? extends T> other) {
      known.addAll(other.known);
      other.mayBeMore.ifPresent(this::mayBeMore);
    }

    public void mayBeMore(String reason) {
      if (mayBeMore.isEmpty()) {
        mayBeMore = Optional.of(reason);
      }
    }

    public Found<T> build() {
      return new Found<>(ImmutableList.copyOf(known), mayBeMore);
    }
  }
}
