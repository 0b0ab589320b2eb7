package io.github.aztopo.analysis.diff;

import static java.util.Comparator.comparing;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import io.github.aztopo.analysis.NotCompared;
import io.github.aztopo.analysis.ResourceChange;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Unplaced;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Pairs the resources and associations of two topologies, and notes what it cannot decide. */
public final class Comparison {
  private final ComparedTopology before;
  private final ComparedTopology after;
  private final DiffNames names;
  private final List<NotCompared> notCompared = new ArrayList<>();

  public Comparison(ComparedTopology before, ComparedTopology after, DiffNames names) {
    this.before = before;
    this.after = after;
    this.names = names;
  }

  public ImmutableList<Resource> resourcesOnlyIn(ComparedTopology holder, ComparedTopology other) {
    ImmutableList.Builder<Resource> only = ImmutableList.builder();
    Lookalikes lookalikes = new Lookalikes(other.topology(), holder.topology());
    for (Resource resource : holder.topology().resources()) {
      Ref<?> id = resource.id();
      if (resource.external()
          || other.topology().find(id).isPresent()
          || (id.type().isInline() && other.topology().find(id.parent().orElseThrow()).isEmpty())) {
        continue;
      }
      other
          .doubtAbout(id, holder)
          .or(() -> lookalikes.doubtAbout(id))
          .ifPresentOrElse(
              doubt -> noteOneSided(id, names.typed(id), holder, doubt), () -> only.add(resource));
    }
    return only.build();
  }

  public ImmutableList<Association> associationsOnlyIn(
      ComparedTopology holder, ComparedTopology other) {
    Set<Association> exact = new HashSet<>(other.topology().associations());
    Supplier<Multimap<String, Association>> byPath =
        Suppliers.memoize(() -> Multimaps.index(other.topology().associations(), Association::key));
    Lookalikes lookalikes = new Lookalikes(other.topology(), holder.topology());
    ImmutableList.Builder<Association> only = ImmutableList.builder();
    for (Association association : holder.topology().associations()) {
      if (exact.contains(association)
          || byPath.get().get(association.key()).stream().anyMatch(it -> same(it, association))) {
        continue;
      }
      other
          .doubtAbout(association, holder)
          .or(() -> lookalikes.doubtAbout(association))
          .ifPresentOrElse(
              doubt ->
                  noteOneSided(
                      association.ipConfiguration(),
                      "association " + names.of(association),
                      holder,
                      doubt),
              () -> only.add(association));
    }
    return only.build();
  }

  private static boolean same(Association one, Association other) {
    return AttributeComparison.sameTarget(one.ipConfiguration(), other.ipConfiguration())
        && AttributeComparison.sameTarget(one.target(), other.target());
  }

  public ImmutableList<ResourceChange> changedResources() {
    ImmutableList.Builder<ResourceChange> changed = ImmutableList.builder();
    for (Resource now : after.topology().resources()) {
      Resource then = before.topology().find(now.id()).orElse(null);
      if (then == null || (then.equals(now) && FlatAttributes.areAllKnown(now))) {
        continue;
      }
      AttributeComparison attributes =
          new AttributeComparison(
              new FlatAttributes(then, before.topology()),
              new FlatAttributes(now, after.topology()),
              names);
      if (!attributes.changes().isEmpty()) {
        changed.add(new ResourceChange(then, now, attributes.changes()));
      }
      noteUntold(now.id(), attributes.untoldBefore(), before);
      noteUntold(now.id(), attributes.untoldAfter(), after);
    }
    return changed.build();
  }

  /** What the other methods could not decide, those others, and whatever has no identity. */
  public ImmutableList<NotCompared> notCompared(List<NotCompared> others) {
    ImmutableList.Builder<NotCompared> all = ImmutableList.builder();
    Stream.concat(notCompared.stream(), others.stream())
        .sorted(comparing(it -> it.resource().orElseThrow()))
        .forEach(all::add);
    for (ComparedTopology side : List.of(before, after)) {
      for (Unplaced unplaced : side.topology().unplaced()) {
        all.add(new NotCompared(Optional.empty(), "In " + side + ", " + unplaced));
      }
    }
    return all.build();
  }

  private void noteOneSided(Ref<?> id, String subject, ComparedTopology holder, String doubt) {
    notCompared.add(
        new NotCompared(
            Optional.of(id), "The " + subject + " is only in " + holder + ", but " + doubt + "."));
  }

  private void noteUntold(Ref<?> id, List<String> attributes, ComparedTopology side) {
    if (!attributes.isEmpty()) {
      notCompared.add(
          new NotCompared(
              Optional.of(id),
              "For the "
                  + names.typed(id)
                  + ", "
                  + side
                  + " does not tell: "
                  + String.join(", ", attributes)
                  + "."));
    }
  }
}
