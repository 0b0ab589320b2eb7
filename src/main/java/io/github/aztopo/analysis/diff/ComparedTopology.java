package io.github.aztopo.analysis.diff;

import com.google.common.base.Suppliers;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.text.Names;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** One of two compared topologies, which knows when its lack of something proves nothing. */
public final class ComparedTopology {
  /** What is known of something unplaced. An association has no type. */
  private record Outline(
      Optional<ResourceType<?>> type, Optional<String> name, Optional<Ref<?>> root) {}

  private final String label;
  private final Topology topology;
  private final Set<Outline> unplaced = new HashSet<>();
  private final Supplier<Set<Ref<?>>> mentioned = Suppliers.memoize(this::findMentioned);

  public ComparedTopology(String age, Topology topology) {
    this.label = "the " + age + " topology";
    this.topology = topology;
    for (Unplaced it : topology.unplaced()) {
      Optional<Ref<?>> root = it.known().filter(id -> !id.isUnknown()).map(ComparedTopology::path);
      unplaced.add(
          it.isAssociation()
              ? new Outline(it.type(), Optional.empty(), root)
              : new Outline(it.type(), it.name().map(Names::fold), root));
    }
  }

  static Ref<?> root(Ref<?> id) {
    return id.parent().isPresent() ? root(id.parent().get()) : id;
  }

  private static Ref<?> path(Ref<?> id) {
    return root(id).withoutSubscription();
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
    Optional<ResourceType<?>> type = Optional.of(id.type());
    return hasUnplaced(type, Optional.of(Names.fold(id.name())), id)
            || hasUnplaced(type, Optional.empty(), id)
        ? Optional.of(label + " has one that is not identified until apply")
        : Optional.empty();
  }

  /** Why an association that only {@code holder} has may exist here all the same. */
  Optional<String> doubtAbout(Association association, ComparedTopology holder) {
    if (leavesToOthers(association.ipConfiguration(), holder)) {
      return Optional.of(label + " takes the NIC as existing elsewhere");
    }
    return hasUnplaced(Optional.empty(), Optional.empty(), association.ipConfiguration())
            || hasUnplaced(Optional.empty(), Optional.empty(), association.target())
        ? Optional.of(label + " has one whose ends are not known until apply")
        : Optional.empty();
  }

  private boolean hasUnplaced(Optional<ResourceType<?>> type, Optional<String> name, Ref<?> near) {
    return !unplaced.isEmpty()
        && (unplaced.contains(new Outline(type, name, Optional.empty()))
            || unplaced.contains(new Outline(type, name, Optional.of(path(near)))));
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
