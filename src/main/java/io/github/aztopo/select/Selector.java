package io.github.aztopo.select;

import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.unknown.UnknownReads;
import java.util.function.BiFunction;

/**
 * A test that chooses resources and can describe itself. {@link Selectors} has the ready ones.
 *
 * @param <T> the resources that it can judge
 */
public final class Selector<T extends Resource> {
  private final String description;
  private final BiFunction<T, Topology, Verdict> test;

  /** For a test that allows for unknowns itself. */
  Selector(String description, BiFunction<T, Topology, Verdict> test) {
    this.description = description;
    this.test = test;
  }

  /**
   * A selector of your own. It is unknown where the test says so, or reads anything that the input
   * does not tell. The description completes "resources that are ...".
   */
  public static <T extends Resource> Selector<T> of(
      String description, BiFunction<T, Topology, Verdict> test) {
    return new Selector<>(
        description,
        (resource, topology) ->
            UnknownReads.watch(() -> test.apply(resource, topology), read -> Verdict.UNKNOWN));
  }

  /** Whether it takes this resource of that topology. */
  public Verdict test(T resource, Topology topology) {
    return UnknownReads.unwatched(() -> test.apply(resource, topology));
  }

  /** Takes what both take. The other is not asked about what this one leaves. */
  public <U extends T> Selector<U> and(Selector<? super U> other) {
    return new Selector<>(
        this + " and " + other,
        (resource, topology) -> {
          Verdict first = test(resource, topology);
          return first == Verdict.NO ? first : first.and(other.test(resource, topology));
        });
  }

  /** Takes what either takes. The other is not asked about what this one takes. */
  public <U extends T> Selector<U> or(Selector<? super U> other) {
    return new Selector<>(
        "(" + this + " or " + other + ")",
        (resource, topology) -> {
          Verdict first = test(resource, topology);
          return first == Verdict.YES ? first : first.or(other.test(resource, topology));
        });
  }

  /** Takes what this leaves. */
  public Selector<T> negate() {
    return new Selector<>(
        description.contains(" and ") ? "not (" + this + ")" : "not " + this,
        (resource, topology) -> test(resource, topology).negate());
  }

  /** The description, such as {@code tagged tier=web}. */
  @Override
  public String toString() {
    return description;
  }
}
