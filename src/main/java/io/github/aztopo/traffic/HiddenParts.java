package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;

import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.Unplaced;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** Tells where a topology may not show everything: members, rules or endpoints may be missing. */
public final class HiddenParts {
  private final Topology topology;
  private final Gap members = new Gap();
  private final Gap rules = new Gap();
  private final Gap endpoints = new Gap();
  private final boolean vmsWithUnknownNics;
  private final boolean vmsWithUnknownAddresses;

  /** The resources that something undecided could belong to. */
  private final class Gap {
    private final Set<Ref<?>> owners = new HashSet<>();
    private boolean anywhere;

    void add(Optional<Ref<?>> owner) {
      owner
          .filter(known -> !known.isUnknown())
          .ifPresentOrElse(known -> owners.add(known.withoutSubscription()), () -> anywhere = true);
    }

    boolean concerns(Ref<?> owner) {
      return anywhere
          || topology.status(owner) == RefStatus.EXTERNAL
          || owners.contains(owner.withoutSubscription())
          || owner.parent().map(Ref::withoutSubscription).filter(owners::contains).isPresent();
    }
  }

  /** Looks through a topology once. */
  public HiddenParts(Topology topology) {
    this.topology = topology;
    topology.unplaced().forEach(this::add);
    members.anywhere |= topology.all(SCALE_SET).stream().anyMatch(HiddenParts::hasUnknownPools);
    topology.all(LOAD_BALANCING_RULE).forEach(rule -> addIfAdrift(rule, rule.frontend()));
    topology.all(NAT_RULE).forEach(rule -> addIfAdrift(rule, rule.frontend()));
    topology.all(NAT_POOL).forEach(rule -> addIfAdrift(rule, rule.frontend()));
    vmsWithUnknownNics =
        topology.all(VM).stream()
            .anyMatch(vm -> !vm.knows("nics") || vm.nics().stream().anyMatch(Ref::isUnknown));
    vmsWithUnknownAddresses =
        topology.all(VM).stream().anyMatch(vm -> topology.nicsOf(vm).size() < vm.nics().size())
            || topology.all(IP_CONFIGURATION).stream()
                .anyMatch(configuration -> configuration.privateAddress().isEmpty());
  }

  private void add(Unplaced unplaced) {
    if (unplaced.isAssociation() || unplaced.is(POOL_ADDRESS) || unplaced.is(SCALE_SET)) {
      members.add(
          unplaced.known().filter(end -> end.type() != IP_CONFIGURATION && end.type() != NIC));
    } else if (unplaced.is(LOAD_BALANCING_RULE) || unplaced.is(NAT_RULE) || unplaced.is(NAT_POOL)) {
      rules.add(unplaced.known());
    } else if (unplaced.is(ENDPOINT)) {
      endpoints.add(unplaced.known());
    }
  }

  private void addIfAdrift(Resource rule, Ref<Frontend> frontend) {
    if (frontend.isUnknown()) {
      rules.add(rule.id().parent());
    }
  }

  private static boolean hasUnknownPools(ScaleSet scaleSet) {
    return !scaleSet.knows("ipConfigurations")
        || scaleSet.references().stream()
            .anyMatch(target -> target.isUnknown() && target.type() != SUBNET);
  }

  /** Of a pool, a NAT rule or a NAT pool. */
  public boolean mayHideMembers(Ref<?> target) {
    return members.concerns(target);
  }

  /** Whether it could have rules that the topology does not hold, or holds with no frontend. */
  public boolean mayHideRules(Ref<LoadBalancer> loadBalancer) {
    return rules.concerns(loadBalancer);
  }

  /** Whether it could have endpoints that the topology does not hold. */
  public boolean mayHideEndpoints(Ref<TrafficManagerProfile> profile) {
    return endpoints.concerns(profile);
  }

  /** Whether a NIC that no VM names could still be on a VM of the topology. */
  public boolean mayHideNicOwners() {
    return vmsWithUnknownNics;
  }

  /** Whether an address that no NIC has could still be that of a VM of the topology. */
  public boolean mayHideAddressOwners() {
    return vmsWithUnknownAddresses;
  }
}
