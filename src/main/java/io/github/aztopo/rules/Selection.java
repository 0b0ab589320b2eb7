package io.github.aztopo.rules;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.select.Selector;
import io.github.aztopo.select.Selectors;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Glob;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The resources that a {@link UserRule} is about: all of one type, narrowed step by step. {@link
 * RuleLanguage} starts one. Each step returns a new selection, so one can be kept and shared.
 *
 * <pre>{@code
 * Selection<Vm> databases = vms().named("db-*").that(inZone("1").negate());
 * }</pre>
 *
 * @param <T> the type of those resources
 */
public final class Selection<T extends Resource> {
  private final String noun;
  private final ImmutableList<ResourceType<? extends T>> types;
  private final ImmutableList<Condition<? super T>> filters;
  // Kept apart too, since they alone can judge a resource of which only the name is known.
  private final ImmutableList<Glob> names;

  Selection(ResourceType<T> type) {
    this(Names.plural(type.toString()), ImmutableList.of(type));
  }

  Selection(String noun, ImmutableList<ResourceType<? extends T>> types) {
    this(noun, types, ImmutableList.of(), ImmutableList.of());
  }

  private Selection(
      String noun,
      ImmutableList<ResourceType<? extends T>> types,
      ImmutableList<Condition<? super T>> filters,
      ImmutableList<Glob> names) {
    this.noun = noun;
    this.types = types;
    this.filters = filters;
    this.names = names;
  }

  /** Those whose whole name fits a glob: {@code *} is any text. Letter case is ignored. */
  public Selection<T> named(String glob) {
    return new Selection<>(
        noun, types, that(Selectors.named(glob)).filters, append(names, Glob.of(glob)));
  }

  /**
   * Those whose parent's name fits a glob: {@code pools().under("app-lb")}.
   *
   * @throws IllegalArgumentException if this type of resource has no parent
   */
  public Selection<T> under(String glob) {
    types.forEach(
        type ->
            checkArgument(
                type.parent().isPresent(), "A %s has no parent. Use named instead.", type));
    Glob parent = Glob.of(glob);
    return that(
        Selectors.matching(
            "under " + glob, child -> parent.matches(child.id().parent().orElseThrow().name())));
  }

  /** Those that a selector takes. {@link Selectors} has them for tags, zones, subnets and more. */
  public Selection<T> that(Selector<? super T> selector) {
    return meeting(SelectorConditions.of(selector));
  }

  /**
   * Those that are in a pool of that load balancer, or of any that fits a glob.
   *
   * @throws IllegalArgumentException unless they are VMs, NICs or scale sets
   */
  public Selection<T> behind(String loadBalancer) {
    return meeting(RuleLanguage.beBehind(loadBalancer));
  }

  /**
   * The rule that each of them meets a condition.
   *
   * @throws IllegalArgumentException if the condition does not apply to this type of resource
   */
  public UserRule should(Condition<? super T> condition) {
    types.forEach(condition::checkApplies);
    return new UserRule(new Requirement<>(this, condition));
  }

  /** Such as {@code VMs that are named db-* and in zone 1}. */
  @Override
  public String toString() {
    return noun + (filters.isEmpty() ? "" : " that are " + criteria());
  }

  /** What its resources are called, such as {@code VMs}. */
  String noun() {
    return noun;
  }

  ImmutableList<ResourceType<? extends T>> types() {
    return types;
  }

  /** The resources that it chooses from. */
  List<T> candidates(Topology topology) {
    List<T> all = new ArrayList<>();
    types.forEach(type -> all.addAll(topology.all(type)));
    return all;
  }

  /** Such as {@code named db-* and in zone 1}. Empty if it takes all. */
  String criteria() {
    return filters.stream()
        .map(filter -> filter.toString().substring("be ".length()))
        .collect(joining(" and "));
  }

  boolean couldTake(String name) {
    return names.stream().allMatch(glob -> glob.matches(name));
  }

  /** The judge of whether it takes each of that topology's resources. */
  Function<T, Observation> in(Topology topology) {
    List<Function<? super T, Observation>> judges = new ArrayList<>();
    filters.forEach(filter -> judges.add(filter.in(topology)));
    return resource -> {
      Observation taken = Observation.of(true, "");
      for (Function<? super T, Observation> judge : judges) {
        taken = taken.combine(judge.apply(resource), Verdict::and);
        // A later filter, which may be a lambda, sees only what the earlier ones leave.
        if (taken.verdict() == Verdict.NO) {
          break;
        }
      }
      return taken;
    };
  }

  private Selection<T> meeting(Condition<? super T> filter) {
    types.forEach(filter::checkApplies);
    return new Selection<>(noun, types, append(filters, filter), names);
  }

  private static <E> ImmutableList<E> append(ImmutableList<E> list, E last) {
    return ImmutableList.<E>builder().addAll(list).add(last).build();
  }
}
