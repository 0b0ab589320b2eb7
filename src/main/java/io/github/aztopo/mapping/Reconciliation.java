package io.github.aztopo.mapping;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to make a topology agree with a {@link Mapping}.
 *
 * <pre>{@code
 * Reconciliation change = vmTag("slot").to("web-lb/{slot}").reconcile(topology);
 * change.toAdd();     // web-3-nic/ipconfig1 -> web-lb/green
 * change.toRemove();  // web-3-nic/ipconfig1 -> web-lb/blue
 * change.topology();  // the topology after both
 * }</pre>
 *
 * <p>A pool or NAT rule that the mapping names, or sends anything to, ends up with just the members
 * that the mapping gives it. A VM or NIC also leaves the pools of the other {@linkplain
 * MappingRule#tagValues listed values} of its tag. Every other pool stays as it is, and so do scale
 * sets, members given by IP address, and members that the input does not describe, such as a NIC
 * without its VM where a VM rule decides.
 *
 * <p>It is immutable and thread-safe, and everything is in the order of {@link Ref}.
 */
@JsonPropertyOrder({"toAdd", "toRemove", "emptiedPools"})
public final class Reconciliation {
  private final Topology before;
  private final ImmutableList<Association> toAdd;
  private final ImmutableList<Association> toRemove;
  private final Topology after;

  Reconciliation(Topology before, List<Association> derived, Predicate<Association> isGoverned) {
    Set<Association> existing = new HashSet<>(before.associations());
    Set<Association> wanted = new HashSet<>(derived);
    this.before = before;
    this.toAdd = derived.stream().filter(it -> !existing.contains(it)).collect(toImmutableList());
    this.toRemove =
        before.associations().stream()
            .filter(it -> !wanted.contains(it) && isGoverned.test(it))
            .collect(toImmutableList());
    this.after = before.without(new HashSet<>(toRemove)::contains).with(toAdd);
  }

  /** The associations that the mapping gives and the topology lacks. */
  @JsonProperty
  public ImmutableList<Association> toAdd() {
    return toAdd;
  }

  /** The associations that the topology has and the mapping no longer gives. */
  @JsonProperty
  public ImmutableList<Association> toRemove() {
    return toRemove;
  }

  /** The pools that would lose their last known member. */
  @JsonProperty
  public ImmutableList<Ref<BackendPool>> emptiedPools() {
    return toRemove.stream()
        .flatMap(association -> association.pool().stream())
        .distinct()
        .filter(pool -> after.membersOf(pool).isEmpty())
        .sorted()
        .collect(toImmutableList());
  }

  /** Whether the topology agrees with the mapping already. */
  @JsonIgnore
  public boolean isEmpty() {
    return toAdd.isEmpty() && toRemove.isEmpty();
  }

  /** The topology that was reconciled. */
  public Topology before() {
    return before;
  }

  /** The topology after the additions and removals. */
  public Topology topology() {
    return after;
  }

  /** Equal to another that adds and removes the same associations. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Reconciliation that
        && toAdd.equals(that.toAdd)
        && toRemove.equals(that.toRemove);
  }

  @Override
  public int hashCode() {
    return Objects.hash(toAdd, toRemove);
  }

  /** A line for each addition, removal and emptied pool, for people to read. */
  @Override
  public String toString() {
    List<String> lines = new ArrayList<>();
    toAdd.forEach(association -> lines.add("+ " + describe(association)));
    toRemove.forEach(association -> lines.add("- " + describe(association)));
    emptiedPools().forEach(pool -> lines.add(before.displayName(pool) + " would be left empty."));
    return lines.isEmpty() ? "Nothing to change." : String.join("\n", lines);
  }

  private String describe(Association association) {
    return before.displayName(association.ipConfiguration())
        + " -> "
        + before.displayName(association.target());
  }
}
