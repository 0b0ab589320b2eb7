package io.github.aztopo.analysis;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.google.common.collect.ImmutableList;
import io.github.aztopo.analysis.diff.ComparedTopology;
import io.github.aztopo.analysis.diff.Comparison;
import io.github.aztopo.analysis.diff.DiffNames;
import io.github.aztopo.analysis.diff.DiffText;
import io.github.aztopo.analysis.diff.Disruptions;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.Flow;
import io.github.aztopo.reach.engine.FlowChanges;
import io.github.aztopo.unknown.UnknownReads;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * How two topologies differ, compared by identity.
 *
 * <pre>{@code
 * TopologyDiff diff = TopologyDiff.between(deployed, intended);
 * assertTrue(diff.isEmpty(), diff::toString);
 * }</pre>
 *
 * <p>Defaults, order, letter case, a missing subscription and what only an apply decides make no
 * difference. What an input does not tell is neither a difference nor taken as equal: it is listed
 * in {@link #notCompared}. A diff is immutable and thread-safe, and its lists are in the order of
 * {@link Ref}.
 */
@JsonPropertyOrder({
  "added",
  "removed",
  "changed",
  "addedAssociations",
  "removedAssociations",
  "notCompared",
  "warnings"
})
public final class TopologyDiff {
  private final ComparedTopology before;
  private final ComparedTopology after;
  private final DiffNames names;
  private final ImmutableList<Resource> added;
  private final ImmutableList<Resource> removed;
  private final ImmutableList<ResourceChange> changed;
  private final ImmutableList<Association> addedAssociations;
  private final ImmutableList<Association> removedAssociations;
  private final ImmutableList<NotCompared> notCompared;
  private final ImmutableList<DiffWarning> warnings;

  private final Supplier<FlowChanges> flows = UnknownReads.memoize(this::compareFlows);

  private TopologyDiff(Topology oldTopology, Topology newTopology) {
    before = new ComparedTopology("old", oldTopology);
    after = new ComparedTopology("new", newTopology);
    names = new DiffNames(oldTopology, newTopology);
    Comparison comparison = new Comparison(before, after, names);
    removed = comparison.resourcesOnlyIn(before, after);
    added = comparison.resourcesOnlyIn(after, before);
    changed = comparison.changedResources();
    removedAssociations = comparison.associationsOnlyIn(before, after);
    addedAssociations = comparison.associationsOnlyIn(after, before);
    Disruptions disruptions =
        new Disruptions(oldTopology, newTopology, removed, changed, removedAssociations, names);
    warnings = disruptions.warnings();
    notCompared = comparison.notCompared(disruptions.undecided());
  }

  /**
   * What it takes to get from one topology to the other.
   *
   * @throws InputException if a resource states no subscription and has a namesake in several
   */
  public static TopologyDiff between(Topology oldTopology, Topology newTopology) {
    return new TopologyDiff(
        oldTopology.withSubscriptionsOf(newTopology), newTopology.withSubscriptionsOf(oldTopology));
  }

  /** The old topology, with the subscriptions that only the new one states. */
  public Topology before() {
    return before.topology();
  }

  /** The new topology, with the subscriptions that only the old one states. */
  public Topology after() {
    return after.topology();
  }

  /**
   * The resources that only the new topology defines. A frontend or an IP configuration is listed
   * only if its parent is not.
   */
  @JsonProperty
  public ImmutableList<Resource> added() {
    return added;
  }

  /** The resources that only the old topology defines, listed as in {@link #added}. */
  @JsonProperty
  public ImmutableList<Resource> removed() {
    return removed;
  }

  /** The resources whose attributes differ. */
  @JsonProperty
  public ImmutableList<ResourceChange> changed() {
    return changed;
  }

  /** The associations that only the new topology has. */
  @JsonProperty
  public ImmutableList<Association> addedAssociations() {
    return addedAssociations;
  }

  /** The associations that only the old topology has. */
  @JsonProperty
  public ImmutableList<Association> removedAssociations() {
    return removedAssociations;
  }

  /** What may or may not differ, because an input does not tell. What has no identity is last. */
  @JsonProperty
  public ImmutableList<NotCompared> notCompared() {
    return notCompared;
  }

  /** The ways in which applying the change could interrupt service. */
  @JsonProperty
  public ImmutableList<DiffWarning> warnings() {
    return warnings;
  }

  /**
   * The flows that only the new topology has, between ends that both have or from the internet. One
   * whose verdict is unknown may have been opened. They are worked out on first use.
   */
  public ImmutableList<Flow> opened() {
    return flows.get().opened();
  }

  /** The flows that only the old topology has, as in {@link #opened}. */
  public ImmutableList<Flow> closed() {
    return flows.get().closed();
  }

  /** Why {@link #opened} and {@link #closed} tell nothing: a topology is too large for a map. */
  public Optional<String> flowsNotCompared() {
    return flows.get().notCompared();
  }

  private FlowChanges compareFlows() {
    return isEmpty() ? FlowChanges.NONE : FlowChanges.between(before(), after());
  }

  /**
   * Whether no difference was found. The two are known to be the same only if {@link #notCompared}
   * is empty too.
   */
  @JsonIgnore
  public boolean isEmpty() {
    return added.isEmpty()
        && removed.isEmpty()
        && changed.isEmpty()
        && addedAssociations.isEmpty()
        && removedAssociations.isEmpty();
  }

  /** Like {@link Topology#displayName}, but unique across both topologies. */
  public String displayName(Ref<?> id) {
    return names.of(id);
  }

  /** The whole diff for people to read, one line for each fact, ending in a summary. */
  @Override
  public String toString() {
    return DiffText.of(this, names);
  }
}
