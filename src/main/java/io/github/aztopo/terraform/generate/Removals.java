package io.github.aztopo.terraform.generate;

import static io.github.aztopo.model.ResourceType.NIC;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The owned associations that are no longer derived, each as a note or as a reason to refuse. */
final class Removals {
  final List<String> notes = new ArrayList<>();
  final List<String> problems = new ArrayList<>();

  private final Topology topology;
  private final Set<Optional<String>> groupsWithNics = new HashSet<>();

  Removals(Topology topology, Set<Association> derived, OwnAddresses own, boolean allowed) {
    this.topology = topology;
    topology.all(NIC).forEach(nic -> groupsWithNics.add(group(nic.id())));
    for (Association dropped : topology.associations()) {
      if (derived.contains(dropped) || !own.include(dropped.origin())) {
        continue;
      }
      if (allowed || hasLostAnEnd(dropped)) {
        notes.add(dropped + " is no longer derived: the next apply removes it.");
      } else {
        problems.add(
            dropped
                + " is no longer derived, and the next apply would remove it. If that is meant,"
                + " pass --allow-removals or call allowingRemovals().");
      }
    }
  }

  /** An end that the input lacks is gone only if the input covers where it would be. */
  private boolean hasLostAnEnd(Association association) {
    return topology.status(association.ipConfiguration()) == RefStatus.DANGLING
        || (isAbsent(association.nic()) && groupsWithNics.contains(group(association.nic())))
        || (isAbsent(association.target())
            && topology.status(association.loadBalancer()) == RefStatus.RESOLVED);
  }

  private boolean isAbsent(Ref<?> end) {
    return topology.find(end).isEmpty() && topology.originOf(end).isEmpty();
  }

  private static Optional<String> group(Ref<?> id) {
    return id.resourceGroup().map(Names::fold);
  }
}
