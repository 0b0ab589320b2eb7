package io.github.aztopo.rules;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Names;
import io.github.aztopo.unknown.UnknownReads;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a resource should be or have: the end of a {@link UserRule}. {@link RuleLanguage} has the
 * ready ones. Write your own with {@link #of} when it should say what it found:
 *
 * <pre>{@code
 * Condition<Vm> beZonal = Condition.of("be in a zone", topology -> vm ->
 *     vm.knows("zone")
 *         ? Observation.of(vm.zone().isPresent(), "its zone is " + vm.zone().orElse("not set"))
 *         : Observation.unknown("its zone is not known"));
 * }</pre>
 *
 * @param <T> the resources that it can judge
 */
public final class Condition<T extends Resource> {
  private final String description;
  private final boolean compound;
  private final ImmutableSet<ResourceType<?>> types;
  // Whether it is about the selected resources together, and so fails once for them all.
  private final boolean collective;
  private final BiFunction<Topology, Selected<T>, Function<T, Observation>> judge;

  private Condition(
      String description,
      boolean compound,
      Iterable<ResourceType<?>> types,
      boolean collective,
      BiFunction<Topology, Selected<T>, Function<T, Observation>> judge) {
    this.collective = collective;
    this.description = requireNonNull(description);
    this.compound = compound;
    this.types = ImmutableSet.copyOf(types);
    this.judge = requireNonNull(judge);
  }

  /**
   * A condition of your own. It is unknown where it says so, or reads anything that the input does
   * not tell. If the shared work reads such a thing, it is unknown for every resource.
   *
   * @param description completes "VMs should ..."
   * @param judge is given the topology once for each evaluation, which is the place for work that
   *     all resources share. The function that it returns is called from one thread.
   */
  public static <T extends Resource> Condition<T> of(
      String description, Function<Topology, Function<T, Observation>> judge) {
    requireNonNull(judge);
    return builtIn(
        description,
        topology ->
            UnknownReads.watch(
                () -> watched(judge.apply(topology)),
                read -> resource -> Observation.unknown(read)));
  }

  private static <T> Function<T, Observation> watched(Function<T, Observation> judge) {
    return resource -> UnknownReads.watch(() -> judge.apply(resource), Observation::unknown);
  }

  /** For a judge that allows for unknowns itself, and so may read them and still decide. */
  static <T extends Resource> Condition<T> builtIn(
      String description, Function<Topology, Function<T, Observation>> judge) {
    return new Condition<>(
        description, false, ResourceType.values(), false, (topology, all) -> judge.apply(topology));
  }

  /** For a judge of the selected resources together. It gives each the answer for its group. */
  static <T extends Resource> Condition<T> collective(
      String description, Function<Selected<T>, Function<T, Observation>> judge) {
    return new Condition<>(
        description, false, ResourceType.values(), true, (topology, all) -> judge.apply(all));
  }

  /** Holds where both hold. A no from either decides it, even if the other is unknown. */
  public <U extends T> Condition<U> and(Condition<? super U> other) {
    return combine(" and ", other, Verdict::and);
  }

  /** Holds where either holds. A yes from either decides it, even if the other is unknown. */
  public <U extends T> Condition<U> or(Condition<? super U> other) {
    return combine(" or ", other, Verdict::or);
  }

  /** The description, such as {@code have no public entry}. */
  @Override
  public String toString() {
    return description;
  }

  /** The judge of that topology's resources, for a condition that is not collective. */
  Function<T, Observation> in(Topology topology) {
    return in(topology, new Selected<>(List.of(), true));
  }

  /** The judge of the resources that a rule selects. */
  Function<T, Observation> in(Topology topology, Selected<? extends T> selected) {
    return judge.apply(topology, new Selected<>(selected.resources(), selected.mayBeMore()));
  }

  boolean isCollective() {
    return collective;
  }

  Condition<T> negate() {
    return new Condition<>(
        "not " + operand(),
        false,
        types,
        collective,
        (topology, all) -> in(topology, all).andThen(Observation::negate));
  }

  /** Limits it to types that share no class of their own, which generics cannot say. */
  Condition<T> onlyFor(ResourceType<?>... judged) {
    return new Condition<>(description, compound, List.of(judged), collective, judge);
  }

  Condition<T> onlyFor(Predicate<ResourceType<?>> judged) {
    return onlyFor(types.stream().filter(judged).toArray(ResourceType<?>[]::new));
  }

  void checkApplies(ResourceType<?> type) {
    checkArgument(
        types.contains(type),
        "\"%s\" cannot be asked of %s. It applies to: %s.",
        this,
        Names.plural(type.toString()),
        types.isEmpty() ? "nothing" : Names.list(types));
  }

  private <U extends T> Condition<U> combine(
      String word, Condition<? super U> other, BinaryOperator<Verdict> operator) {
    return new Condition<>(
        operand() + word + other.operand(),
        true,
        Sets.intersection(types, other.types),
        collective && other.collective,
        (topology, all) -> {
          Function<T, Observation> left = in(topology, all);
          Function<? super U, Observation> right = other.in(topology, all);
          return resource -> left.apply(resource).combine(right.apply(resource), operator);
        });
  }

  private String operand() {
    return compound ? "(" + description + ")" : description;
  }
}
