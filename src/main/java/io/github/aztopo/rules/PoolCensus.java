package io.github.aztopo.rules;

import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.Collections2;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.PoolMembers;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.model.Vm;
import io.github.aztopo.text.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Counts the machines in a pool and the zones that they are in. */
final class PoolCensus {
  private final Topology topology;
  // By pool. The unknown pool stands for all of them.
  private final Map<Ref<?>, String> doubts = new HashMap<>();
  private final boolean everyVmIsKnown;

  PoolCensus(Topology topology) {
    this.topology = topology;
    for (DoubtReasons.OpenJoin join : DoubtReasons.openJoins(topology)) {
      doubts.putIfAbsent(join.target().withoutSubscription(), join.reason());
    }
    for (Unplaced unplaced : topology.unplaced()) {
      if (unplaced.is(SCALE_SET)) {
        doubts.putIfAbsent(Ref.unknown(POOL), DoubtReasons.why(unplaced));
      }
    }
    for (ScaleSet set : topology.all(SCALE_SET)) {
      if (DoubtReasons.hasUnknown(set, POOL) || !set.knows("ipConfigurations")) {
        doubts.putIfAbsent(
            Ref.unknown(POOL),
            "the pools of " + DoubtReasons.named(topology, set.id()) + " are not known");
      }
    }
    everyVmIsKnown =
        topology.unplaced().stream().noneMatch(unplaced -> unplaced.is(VM))
            && topology.externals().stream().noneMatch(external -> external.id().type() == VM)
            && topology.all(VM).stream()
                .noneMatch(vm -> Joins.nicsOf(vm).contains(Ref.unknown(NIC)));
  }

  Observation hasAtLeast(int wanted, BackendPool pool) {
    Evidence<Ref<?>> members = members(pool);
    long count = 0;
    for (Ref<?> member : members.found()) {
      OptionalInt machines =
          topology.find(member).orElse(null) instanceof ScaleSet set
              ? set.instances()
              : OptionalInt.of(1);
      count += machines.orElse(0);
      if (machines.isEmpty()) {
        members.doubt("the size of " + DoubtReasons.named(topology, member) + " is not known");
      }
    }
    return members.conclude(
        count >= wanted,
        members.found().isEmpty()
            ? "it is empty"
            : "it has " + count + ": " + list(members.found()));
  }

  /** Whether a pool's members, or any other resource itself, are in that many zones. */
  Observation spans(int wanted, Resource resource) {
    Evidence<String> zones = new Evidence<>();
    if (!(resource instanceof BackendPool pool)) {
      addZones(resource, zones);
      return zones.conclude(zones.found().size() >= wanted, "it is in " + describe(zones.found()));
    }
    Evidence<Ref<?>> members = members(pool);
    members.doubt().ifPresent(zones::doubt);
    for (Ref<?> member : members.found()) {
      if (member.type() == VM || member.type() == SCALE_SET) {
        addZones(topology.find(member).orElseThrow(), zones);
      } else if (!isIdleNic(member)) {
        zones.doubt("the machine behind " + DoubtReasons.named(topology, member) + " is not known");
      }
    }
    return zones.conclude(
        zones.found().size() >= wanted,
        members.found().isEmpty()
            ? "it is empty"
            : "its members (" + list(members.found()) + ") are in " + describe(zones.found()));
  }

  private boolean isIdleNic(Ref<?> member) {
    return member.type() == NIC && everyVmIsKnown && topology.status(member) == RefStatus.RESOLVED;
  }

  private void addZones(Resource resource, Evidence<String> zones) {
    resource.zones().forEach(zones::add);
    if (!resource.knows("zones")) {
      zones.doubt("the zone of " + DoubtReasons.named(topology, resource.id()) + " is not known");
    }
  }

  /** Each member as its VM where that is known, else as its NIC, its address or its scale set. */
  private Evidence<Ref<?>> members(BackendPool pool) {
    Evidence<Ref<?>> members = new Evidence<>();
    if (pool.external()) {
      members.doubt(DoubtReasons.why(topology, pool.id()));
    }
    for (Ref<?> concerned : List.of(pool.id().withoutSubscription(), Ref.unknown(POOL))) {
      Optional.ofNullable(doubts.get(concerned)).ifPresent(members::doubt);
    }
    PoolMembers held = topology.membersOf(pool.id());
    held.ipConfigurations().forEach(member -> addNic(member.parent(NIC), members));
    held.scaleSets().stream()
        .filter(ScaleSet::mayHaveInstances)
        .forEach(set -> members.add(set.id()));
    for (PoolAddress address : held.addresses()) {
      List<IpConfiguration> holders = topology.holdersOf(address);
      holders.forEach(holder -> addNic(holder.nic(), members));
      if (holders.isEmpty()) {
        members.add(address.id());
      }
    }
    return members;
  }

  private void addNic(Ref<Nic> nic, Evidence<Ref<?>> members) {
    List<Vm> vms = topology.vmsOf(nic);
    vms.forEach(vm -> members.add(vm.id()));
    if (nic.isUnknown() || topology.status(nic) == RefStatus.DANGLING) {
      members.doubt(DoubtReasons.why(topology, nic));
    } else if (vms.isEmpty()) {
      members.add(nic);
    }
  }

  private String list(Set<Ref<?>> members) {
    return Names.list(Collections2.transform(members, topology::displayName));
  }

  private static String describe(Set<String> zones) {
    return zones.isEmpty()
        ? "no zone"
        : (zones.size() == 1 ? "zone " : "zones ") + Names.list(zones);
  }
}
