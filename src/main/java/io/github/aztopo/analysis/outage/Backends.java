package io.github.aztopo.analysis.outage;

import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.SCALE_SET;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.AssociationTarget;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.traffic.HiddenParts;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** The machines behind a pool, a NAT rule or a NIC, as {@link Dependency}s. */
final class Backends {
  private static final String DRAINED = "has the administrative state Down";

  private final Topology topology;
  private final DependencyGraph dependencies;
  private final HiddenParts gaps;

  Backends(Topology topology, DependencyGraph dependencies, HiddenParts gaps) {
    this.topology = topology;
    this.dependencies = dependencies;
    this.gaps = gaps;
  }

  /** The machines of a pool, NAT rule or NAT pool whose load balancer is in that region. */
  List<Dependency> of(Ref<?> target, Optional<Region> region) {
    Set<Dependency> members = new LinkedHashSet<>();
    if (target.type() == POOL) {
      addAssociated(target.as(POOL), region, members);
      for (PoolAddress address : topology.children(target, POOL_ADDRESS)) {
        if (address.drained()) {
          members.add(dependencies.idle(address.id(), DRAINED));
        } else if (address.frontend().isEmpty()) {
          members.addAll(behind(address, region));
        }
      }
    } else if (target.type() == NAT_RULE) {
      addAssociated(target.as(NAT_RULE), region, members);
    }
    topology.referrers(target, SCALE_SET).forEach(scaleSet -> members.add(scaleSet(scaleSet)));
    boolean full = target.type() == NAT_RULE && !members.isEmpty();
    if (!full && gaps.mayHideMembers(target)) {
      members.add(
          dependencies.unidentified(
              target, region, "may have members that the input does not show"));
    }
    return new ArrayList<>(members);
  }

  private void addAssociated(
      Ref<? extends AssociationTarget> target, Optional<Region> region, Set<Dependency> members) {
    for (Association association : topology.associationsTo(target)) {
      members.add(
          isDrained(topology, association)
              ? dependencies.idle(association.ipConfiguration(), DRAINED)
              : behind(association.nic(), region));
    }
  }

  static boolean isDrained(Topology topology, Association association) {
    return association
        .pool()
        .flatMap(topology::find)
        .filter(pool -> pool.drainedMembers().contains(association.ipConfiguration()))
        .isPresent();
  }

  /** The VM that a NIC is on. With none in the input it may have one elsewhere, or be spare. */
  Dependency behind(Ref<Nic> nic, Optional<Region> fallback) {
    Optional<Region> region = topology.find(nic).flatMap(Resource::region).or(() -> fallback);
    List<Vm> vms = topology.vmsOf(nic);
    if (!vms.isEmpty()) {
      Vm vm = vms.get(0);
      return dependencies.once(
          vm.id(),
          () ->
              vm.stopped()
                  ? dependencies.idle(vm.id(), "is stopped")
                  : dependencies.machine(
                      vm.id(), Location.of(vm, vm.region().or(() -> region), 1), ""));
    }
    return dependencies.once(
        nic,
        () ->
            topology.status(nic) == RefStatus.DANGLING
                ? dependencies.missing(nic, region)
                : stranger(nic, region, gaps.mayHideNicOwners(), "has no VM in the input"));
  }

  private List<Dependency> behind(PoolAddress address, Optional<Region> region) {
    List<IpConfiguration> holders = topology.holdersOf(address);
    if (holders.isEmpty()) {
      boolean undecided =
          address.address().isEmpty()
              || address.references().stream().anyMatch(Ref::isUnknown)
              || gaps.mayHideAddressOwners();
      return List.of(stranger(address.id(), region, undecided, "matches no NIC in the input"));
    }
    return holders.stream().map(holder -> behind(holder.nic(), region)).toList();
  }

  private Dependency stranger(
      Ref<?> id, Optional<Region> region, boolean mayBeKnownVm, String note) {
    return mayBeKnownVm
        ? dependencies.unidentified(id, region, note)
        : dependencies.outside(id, region, note);
  }

  private Dependency scaleSet(ScaleSet scaleSet) {
    return dependencies.once(
        scaleSet.id(),
        () -> {
          OptionalInt instances = scaleSet.instances();
          int copies = instances.orElse(Location.EVERYWHERE);
          return copies <= 0
              ? dependencies.idle(scaleSet.id(), "has no instances")
              : dependencies.machine(
                  scaleSet.id(),
                  Location.of(scaleSet, scaleSet.region(), copies),
                  instances.isPresent()
                      ? ""
                      : "has a number of instances that the input does not tell");
        });
  }
}
