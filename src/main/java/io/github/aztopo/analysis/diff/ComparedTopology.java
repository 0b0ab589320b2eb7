package io.github.aztopo.analysis.diff;

import com.google.common.base.Suppliers;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** One of two compared topologies, which knows when its lack of something proves nothing. */
public final class ComparedTopology {
  private final String label;
  private final Topology topology;
  private final Gaps gaps;
  private final Supplier<Set<Ref<?>>> mentioned = Suppliers.memoize(this::findMentioned);

  public ComparedTopology(String age, Topology topology) {
    this.label = "the " + age + " topology";
    this.topology = topology;
    this.gaps = TrafficGraph.of(topology).gaps();
  }

  public Topology topology() {
    return topology;
  }

  /** Why a resource that only {@code holder} has may exist here all the same. */
  Optional<String> doubtAbout(Ref<?> id, ComparedTopology holder) {
    if (id.type().isInline()) {
      Resource parent = topology.find(id.parent().orElseThrow()).orElseThrow();
      if (id.type().holder().filter(list -> !parent.knows(list)).isPresent()) {
        return Optional.of(label + " does not tell its parent's " + id.type() + "s");
      }
    }
    if (leavesToOthers(id, holder)) {
      return Optional.of(label + " takes it, or its parent, as existing elsewhere");
    }
    return gaps.couldBeUnplaced(id)
        .map(reason -> label + " has one that is not identified until apply");
  }

  /** Why an association that only {@code holder} has may exist here all the same. */
  Optional<String> doubtAbout(Association association, ComparedTopology holder) {
    if (leavesToOthers(association.ipConfiguration(), holder)) {
      return Optional.of(label + " takes the NIC as existing elsewhere");
    }
    return gaps.couldJoin(association.nic(), association.target())
        ? Optional.of(label + " has one whose ends are not known until apply")
        : Optional.empty();
  }

  /** Where both sides leave a parent to others, each still answers for the children it defines. */
  private boolean leavesToOthers(Ref<?> id, ComparedTopology holder) {
    return (holder.defines(id) && !defines(id) && mentioned.get().contains(id))
        || (id.parent().isPresent() && leavesToOthers(id.parent().get(), holder));
  }

  private boolean defines(Ref<?> id) {
    return topology.status(id) == RefStatus.RESOLVED;
  }

  /** What is described, declared external, or implied by a child. */
  private Set<Ref<?>> findMentioned() {
    Set<Ref<?>> found = new HashSet<>();
    topology.resources().forEach(resource -> mention(resource.id(), found));
    topology.externals().forEach(external -> mention(external.id(), found));
    return found;
  }

  private void mention(Ref<?> id, Set<Ref<?>> found) {
    if (topology.status(id) == RefStatus.EXTERNAL) {
      found.add(id);
    }
    id.parent().ifPresent(parent -> mention(parent, found));
  }

  @Override
  public String toString() {
    return label;
  }
}
