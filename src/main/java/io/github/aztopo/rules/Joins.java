package io.github.aztopo.rules;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.SUBNET;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds the pools, NAT rules and NAT pools that a VM, a NIC or a scale set joins. */
final class Joins {
  private final Topology topology;
  private final Predicate<Ref<?>> matters;
  // By NIC. The unknown NIC stands for all of them.
  private final Map<Ref<Nic>, String> doubts = new HashMap<>();
  private Optional<String> unclaimedAddress = Optional.empty();

  /** Only a target that {@code matters}, which may be unknown, can leave an answer in doubt. */
  Joins(Topology topology, Predicate<Ref<?>> matters) {
    this.topology = topology;
    this.matters = matters;
    for (DoubtReasons.OpenJoin join : DoubtReasons.openJoins(topology)) {
      if (matters.test(join.target())) {
        doubts.putIfAbsent(join.nic().withoutSubscription(), join.reason());
      }
    }
    for (PoolAddress member : topology.all(POOL_ADDRESS)) {
      if (member.frontend().isEmpty()
          && matters.test(member.pool())
          && topology.holdersOf(member).isEmpty()) {
        noteUnclaimed(member);
      }
    }
  }

  private void noteUnclaimed(PoolAddress member) {
    String reason = "it is not known who holds " + DoubtReasons.named(topology, member.id());
    boolean networkKnown =
        member
            .network()
            .or(() -> topology.find(member.pool()).flatMap(BackendPool::network))
            .filter(network -> !network.isUnknown())
            .isPresent();
    if (member.address().isEmpty() || !networkKnown) {
      doubts.putIfAbsent(Ref.unknown(NIC), reason);
    } else if (unclaimedAddress.isEmpty()) {
      unclaimedAddress = Optional.of(reason);
    }
  }

  /** The NICs of a VM, or a NIC itself. */
  static List<Ref<Nic>> nicsOf(Resource machine) {
    if (machine instanceof Vm vm) {
      return vm.unknownAttributes().contains("nics") ? List.of(Ref.unknown(NIC)) : vm.nics();
    }
    return machine instanceof Nic nic ? List.of(nic.id()) : List.of();
  }

  Evidence<Ref<?>> of(Resource machine) {
    Evidence<Ref<?>> targets = new Evidence<>();
    if (machine instanceof ScaleSet set) {
      if (!set.knows("ipConfigurations")) {
        targets.doubt("its IP configurations are not known");
      }
      for (ScaleSetIpConfiguration configuration : set.ipConfigurations()) {
        configuration.pools().forEach(pool -> add(pool, targets));
        configuration.natPools().forEach(pool -> add(pool, targets));
      }
    }
    nicsOf(machine).forEach(nic -> addTargetsOf(nic, targets));
    return targets;
  }

  private void addTargetsOf(Ref<Nic> nic, Evidence<Ref<?>> targets) {
    if (topology.status(nic) != RefStatus.RESOLVED) {
      targets.doubt(DoubtReasons.why(topology, nic));
    }
    if (nic.isUnknown()) {
      return;
    }
    for (Ref<Nic> concerned : List.of(nic.withoutSubscription(), Ref.unknown(NIC))) {
      Optional.ofNullable(doubts.get(concerned)).ifPresent(targets::doubt);
    }
    unclaimedAddress.filter(reason -> hasOpenAddress(nic)).ifPresent(targets::doubt);
    topology.nicToPool().get(nic).forEach(pool -> add(pool, targets));
    for (Association association : topology.associationsOf(nic)) {
      association.natRule().ifPresent(rule -> add(rule, targets));
    }
  }

  private boolean hasOpenAddress(Ref<Nic> nic) {
    List<IpConfiguration> configurations = topology.children(nic, IP_CONFIGURATION);
    return configurations.isEmpty()
        || configurations.stream()
            .anyMatch(it -> it.privateAddress().isEmpty() || DoubtReasons.hasUnknown(it, SUBNET));
  }

  private void add(Ref<?> target, Evidence<Ref<?>> targets) {
    RefStatus status = topology.status(target);
    if (status == RefStatus.RESOLVED || status == RefStatus.EXTERNAL) {
      targets.add(target);
    } else if (matters.test(target)) {
      targets.doubt(DoubtReasons.why(topology, target));
    }
  }
}
