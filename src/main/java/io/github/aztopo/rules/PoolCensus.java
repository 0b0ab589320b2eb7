package io.github.aztopo.rules;

import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.model.AssociationTarget;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.Member;
import io.github.aztopo.traffic.Member.AdminState;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Counts the machines that a pool sends to, and the zones that they are in. */
final class PoolCensus {
  private final Topology topology;
  private final TrafficGraph graph;
  private final Gaps gaps;

  PoolCensus(Topology topology) {
    this.topology = topology;
    this.graph = TrafficGraph.of(topology);
    this.gaps = graph.gaps();
  }

  Observation hasAtLeast(int wanted, Resource pool) {
    Found<Ref<?>> machines = machinesIn(pool.id());
    Optional<String> doubt = machines.mayBeMore();
    long count = 0;
    long unidentified = 0;
    for (Ref<?> machine : machines.known()) {
      if (topology.find(machine).orElse(null) instanceof ScaleSet set) {
        count += set.instances().orElse(0);
        if (set.instances().isEmpty()) {
          doubt =
              doubt.or(() -> Optional.of("the size of " + gaps.named(machine) + " is not known"));
        }
      } else if (graph.couldBeAVm(machine)) {
        unidentified++;
      } else {
        count++;
      }
    }
    // What may be a VM of the input may be one that is counted already.
    boolean enough = Math.max(count, Math.min(unidentified, 1)) >= wanted;
    if (count + unidentified >= wanted) {
      doubt =
          doubt.or(() -> Optional.of("it is not known whether its members are on different VMs"));
    }
    String fact =
        machines.known().isEmpty()
            ? emptiness(pool)
            : "it has " + (count + unidentified) + ": " + list(machines);
    return Evidence.conclude(enough, fact, doubt);
  }

  /** Whether a pool's members, or any other resource itself, are in that many zones. */
  Observation spans(int wanted, Resource resource) {
    boolean isPool = resource instanceof AssociationTarget;
    Found<Ref<?>> machines =
        isPool
            ? machinesIn(resource.id())
            : new Found<>(ImmutableList.of(resource.id()), Optional.empty());
    Found.Builder<String> found = new Found.Builder<>();
    machines.mayBeMore().ifPresent(found::mayBeMore);
    for (Ref<?> id : machines.known()) {
      if (!isPool || id.type() == VM || id.type() == SCALE_SET) {
        Resource machine = topology.find(id).orElseThrow();
        if (isPool && machine instanceof ScaleSet set && set.instances().isEmpty()) {
          found.mayBeMore("the size of " + gaps.named(id) + " is not known");
          continue;
        }
        machine.zones().forEach(found::add);
        if (!machine.knows(machine instanceof Vm ? "zone" : "zones")) {
          found.mayBeMore("the zone of " + gaps.named(id) + " is not known");
        }
      } else if (id.type() != NIC
          || graph.couldBeAVm(id)
          || gaps.status(id) != RefStatus.RESOLVED) {
        found.mayBeMore("the machine behind " + gaps.named(id) + " is not known");
      }
    }
    Found<String> zones = found.build();
    String where = describe(new TreeSet<>(zones.known()));
    String fact =
        !isPool
            ? "it is in " + where
            : machines.known().isEmpty()
                ? emptiness(resource)
                : "its members (" + list(machines) + ") are in " + where;
    return Evidence.conclude(zones.known().size() >= wanted, fact, zones.mayBeMore());
  }

  private Found<Ref<?>> machinesIn(Ref<?> pool) {
    Found.Builder<Ref<?>> machines = new Found.Builder<>();
    Found<Member> members = graph.membersOf(pool);
    members.mayBeMore().ifPresent(machines::mayBeMore);
    for (Member member : members.known()) {
      Ref<?> machine = member.machine();
      if (member.adminState() == AdminState.UNKNOWN) {
        machines.mayBeMore("it is not known whether " + gaps.named(member.given()) + " is drained");
      } else if (machine.isUnknown()
          || (machine.type() == NIC && topology.status(machine) == RefStatus.DANGLING)) {
        machines.mayBeMore(gaps.why(machine));
      } else if (member.adminState() != AdminState.DOWN
          && !graph.members().isEmptyScaleSet(member)) {
        machines.add(machine);
      }
    }
    return machines.build();
  }

  private String emptiness(Resource pool) {
    return graph.hasAdminStates(pool.id()) ? "all its members are drained" : "it is empty";
  }

  private String list(Found<Ref<?>> machines) {
    return Names.list(
        Lists.transform(ImmutableList.sortedCopyOf(machines.known()), topology::displayName));
  }

  private static String describe(Set<String> zones) {
    return zones.isEmpty()
        ? "no zone"
        : (zones.size() == 1 ? "zone " : "zones ") + Names.list(zones);
  }
}
