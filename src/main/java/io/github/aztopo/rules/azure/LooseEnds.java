package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.SCALE_SET;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.text.Names;
import java.util.HashSet;
import java.util.Set;

/**
 * Where the input may be short of something, so that no rule complains of an absence there. Each
 * question is answered without a walk over what is unplaced, which a plan can have thousands of.
 */
final class LooseEnds {
  private static final String ANY = "";

  // For each type, the names and the parents of what is unplaced. ANY stands for an unknown one.
  private final SetMultimap<ResourceType<?>, String> names = HashMultimap.create();
  private final SetMultimap<ResourceType<?>, Object> parents = HashMultimap.create();
  private final Set<Object> joined = new HashSet<>();

  LooseEnds(Topology topology) {
    for (Unplaced unplaced : topology.unplaced()) {
      Object known =
          unplaced.known().isPresent() ? unplaced.known().get().withoutSubscription() : ANY;
      if (unplaced.type().isPresent()) {
        names.put(unplaced.type().get(), Names.fold(unplaced.name().orElse(ANY)));
        parents.put(unplaced.type().get(), known);
      }
      if (Scope.isMember(unplaced)) {
        joined.add(
            known instanceof Ref<?> end && (end.type() == POOL || end.type() == NAT_RULE)
                ? end
                : ANY);
      }
    }
    for (Association association : topology.associations()) {
      if (association.target().isUnknown()) {
        joined.add(ANY);
      } else if (association.nic().isUnknown()) {
        joined.add(association.target().withoutSubscription());
      }
    }
    for (ScaleSet scaleSet : topology.all(SCALE_SET)) {
      if (!scaleSet.knows("ipConfigurations")
          || scaleSet.references().contains(Ref.unknown(POOL))) {
        joined.add(ANY);
      }
    }
  }

  /** Whether a name that matches nothing, or one of its parents, could mean something unplaced. */
  boolean couldBeUnplaced(Ref<?> reference) {
    Set<String> unplaced = names.get(reference.type());
    return unplaced.contains(ANY)
        || unplaced.contains(Names.fold(reference.name()))
        || (reference.parent().isPresent() && couldBeUnplaced(reference.parent().get()));
  }

  boolean couldGainChild(Ref<?> parent, ResourceType<?> type) {
    return parents.containsEntry(type, ANY)
        || parents.containsEntry(type, parent.withoutSubscription());
  }

  /** Whether more could join a pool or a NAT rule than is known. If so, the check notes it. */
  boolean couldGainMember(Check check, Ref<?> target) {
    boolean could = joined.contains(ANY) || joined.contains(target.withoutSubscription());
    if (could) {
      check.skip("What joins %s is not known until apply.", target);
    }
    return could;
  }
}
