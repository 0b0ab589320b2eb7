package io.github.aztopo.rules;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;

import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the ways in from the internet. Beyond {@link Topology#publicEntriesOf}, it tells where
 * there could be others, and follows each pool's rules once however many members the pool has.
 */
final class PublicEntries {
  private final Topology topology;
  private final DoubtReasons gaps;
  private final Map<Ref<?>, Evidence<String>> byTarget = new HashMap<>();
  private final Joins joins;

  PublicEntries(Topology topology) {
    this.topology = topology;
    this.gaps = new DoubtReasons(topology);
    this.joins = new Joins(topology, this::couldBeReached);
  }

  /** Whether a VM, a NIC, a scale set, a pool or a load balancer has none. */
  Observation lacksAny(Resource resource) {
    Evidence<String> entries =
        resource instanceof LoadBalancer balancer
            ? ofLoadBalancer(balancer.id())
            : resource instanceof BackendPool ? ofTarget(resource.id()) : ofMachine(resource);
    boolean reached = !entries.found().isEmpty();
    String fact =
        reached ? "it is reached through " + Names.list(entries.found()) : "it has no public entry";
    return entries.conclude(reached, fact).negate();
  }

  private boolean couldBeReached(Ref<?> target) {
    Evidence<String> entries = ofTarget(target);
    return !entries.found().isEmpty() || entries.doubt().isPresent();
  }

  private Evidence<String> ofMachine(Resource machine) {
    Evidence<String> entries = new Evidence<>();
    Evidence<Ref<?>> targets = joins.of(machine);
    targets.doubt().ifPresent(entries::doubt);
    targets.found().forEach(target -> entries.addAll(ofTarget(target)));
    for (Ref<Nic> nic : Joins.nicsOf(machine)) {
      topology.find(nic).ifPresent(found -> addOwnAddresses(found, entries));
    }
    if (machine instanceof ScaleSet set
        && set.ipConfigurations().stream().anyMatch(ScaleSetIpConfiguration::publicIpPerInstance)) {
      entries.add("a public IP on each instance");
    }
    return entries;
  }

  private void addOwnAddresses(Nic nic, Evidence<String> entries) {
    if (!nic.knows("ipConfigurations")
        || !nic.ipConfigurations().stream().allMatch(it -> it.knows("publicIp"))) {
      entries.doubt(
          "it is not known whether " + DoubtReasons.named(topology, nic.id()) + " has a public IP");
    }
    for (IpConfiguration configuration : nic.ipConfigurations()) {
      configuration
          .publicIp()
          .map(ip -> ip.isUnknown() ? "a public IP of its own" : DoubtReasons.named(topology, ip))
          .ifPresent(entries::add);
    }
  }

  private Evidence<String> ofTarget(Ref<?> target) {
    return byTarget.computeIfAbsent(target, this::follow);
  }

  private Evidence<String> follow(Ref<?> target) {
    Evidence<String> entries = new Evidence<>();
    if (target.type() == POOL && !target.isUnknown()) {
      Ref<BackendPool> pool = target.as(POOL);
      topology.frontendsOf(pool).forEach(frontend -> addFrontend(frontend, entries));
      gaps.missingRule(pool, LOAD_BALANCING_RULE).ifPresent(entries::doubt);
      gaps.missingRule(pool, NAT_RULE).ifPresent(entries::doubt);
    } else {
      Resource rule = topology.find(target).orElse(null);
      if (rule instanceof NatRule natRule) {
        addFrontend(natRule.frontend(), entries);
      } else if (rule instanceof NatPool natPool) {
        addFrontend(natPool.frontend(), entries);
      } else {
        entries.doubt(DoubtReasons.why(topology, target));
      }
    }
    // Whatever its rules are, a load balancer with only private frontends lets nothing in.
    return entries.found().isEmpty() && isInternal(target.parent(LOAD_BALANCER))
        ? new Evidence<>()
        : entries;
  }

  private boolean isInternal(Ref<LoadBalancer> balancer) {
    Evidence<String> entries = ofLoadBalancer(balancer);
    return entries.found().isEmpty() && entries.doubt().isEmpty();
  }

  private Evidence<String> ofLoadBalancer(Ref<LoadBalancer> id) {
    Evidence<String> entries = new Evidence<>();
    if (topology.find(id).filter(balancer -> balancer.knows("frontends")).isEmpty()) {
      entries.doubt("the frontends of " + DoubtReasons.named(topology, id) + " are not known");
    }
    topology.children(id, FRONTEND).forEach(frontend -> addFrontend(frontend.id(), entries));
    return entries;
  }

  private void addFrontend(Ref<Frontend> id, Evidence<String> entries) {
    Frontend frontend = topology.find(id).orElse(null);
    if (frontend == null) {
      entries.doubt(DoubtReasons.why(topology, id));
    } else if (frontend.isPublic()) {
      entries.add("public " + DoubtReasons.named(topology, id));
    } else if (frontend.subnet().isEmpty()) {
      entries.doubt("it is not known whether " + DoubtReasons.named(topology, id) + " is public");
    }
  }
}
