package io.github.aztopo.analysis.outage;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;

import io.github.aztopo.analysis.outage.Circuit.Gate;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.Topology;
import io.github.aztopo.traffic.HiddenParts;
import io.github.aztopo.traffic.PortUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What load balancers need in order to serve: a rule needs its frontend and a backend. */
final class Balancing {
  private static final String HIDDEN_RULES = "may have rules that the input does not show";

  private final Topology topology;
  private final DependencyGraph dependencies;
  private final HiddenParts gaps;
  private final Backends backends;

  Balancing(Topology topology, DependencyGraph dependencies, HiddenParts gaps, Backends backends) {
    this.topology = topology;
    this.dependencies = dependencies;
    this.gaps = gaps;
    this.backends = backends;
  }

  Dependency rule(LoadBalancingRule rule) {
    return dependencies.once(
        rule.id(),
        () -> {
          List<Dependency> needed =
              new ArrayList<>(List.of(frontend(rule.frontend(), rule.loadBalancer())));
          // Only a gateway load balancer has two pools, one for each direction.
          rule.pools().forEach(pool -> needed.add(poolOf(rule, pool)));
          if (rule.pools().isEmpty()) {
            needed.add(dependencies.idle(rule.id(), "has no backend pool"));
          }
          boolean blind =
              rule.probe().isEmpty() && rule.knows("probe") && !isGlobal(rule.loadBalancer());
          return new Dependency(
              rule.id(),
              dependencies.circuit.all(Dependency.gates(needed)),
              needed,
              "",
              blind ? "it has no probe, so some connections still go to what is lost" : "");
        });
  }

  Dependency rule(NatRule rule) {
    return dependencies.once(
        rule.id(),
        () ->
            dependencies.all(
                rule.id(),
                List.of(
                    frontend(rule.frontend(), rule.loadBalancer()),
                    rule.pool().map(this::pool).orElseGet(() -> boundTo(rule)))));
  }

  Dependency rule(NatPool rule) {
    return dependencies.once(
        rule.id(),
        () ->
            dependencies.all(
                rule.id(),
                List.of(frontend(rule.frontend(), rule.loadBalancer()), machines(rule.id()))));
  }

  private Dependency boundTo(NatRule rule) {
    int port = rule.frontendPort().orElse(-1);
    boolean madeForScaleSet =
        topology.associationsTo(rule.id()).isEmpty()
            && topology.referrers(rule.frontend(), NAT_POOL).stream()
                .anyMatch(
                    range -> range.frontendPortStart() <= port && port <= range.frontendPortEnd());
    return madeForScaleSet
        ? dependencies.unidentified(
            rule.id(), regionOf(rule.loadBalancer()), "leads to one instance of a scale set")
        : machines(rule.id());
  }

  private Dependency machines(Ref<?> rule) {
    List<Dependency> members = backends.of(rule, regionOf(rule.parent(LOAD_BALANCER)));
    return members.isEmpty()
        ? dependencies.idle(rule, "is bound to nothing")
        : dependencies.any(rule, members);
  }

  /** A load balancer as a whole needs each of its rules that serves at all. */
  Dependency loadBalancer(Ref<LoadBalancer> id) {
    List<Dependency> rules = mainRules(type -> topology.children(id, type));
    if (!rules.stream().allMatch(Dependency::isIdle)) {
      rules.removeIf(Dependency::isIdle);
    }
    if (gaps.mayHideRules(id)) {
      rules.add(dependencies.unidentified(id, Optional.empty(), HIDDEN_RULES));
    }
    return rules.isEmpty() ? dependencies.idle(id, "has no rules") : dependencies.all(id, rules);
  }

  /** NAT rules are for reaching single machines, so they count only where there is nothing else. */
  private List<Dependency> mainRules(Function<ResourceType<?>, List<? extends Resource>> ofType) {
    List<Dependency> rules = new ArrayList<>();
    ofType.apply(LOAD_BALANCING_RULE).forEach(found -> rules.add(rule((LoadBalancingRule) found)));
    if (rules.isEmpty()) {
      ofType.apply(NAT_RULE).forEach(found -> rules.add(rule((NatRule) found)));
      ofType.apply(NAT_POOL).forEach(found -> rules.add(rule((NatPool) found)));
    }
    return rules;
  }

  /** A pool by itself. A global one then serves while any rule of any member does. */
  Dependency pool(Ref<BackendPool> pool) {
    return dependencies.once(pool, () -> poolWith(pool, this::anyRule));
  }

  /** A global load balancer's rule reaches only the regional rules on its backend port. */
  private Dependency poolOf(LoadBalancingRule rule, Ref<BackendPool> pool) {
    if (!isGlobal(rule.loadBalancer()) || !rule.knows("backendPort")) {
      return pool(pool);
    }
    return dependencies.once(
        List.of(pool, rule.backendPort(), rule.protocol()),
        pool,
        () ->
            poolWith(
                pool,
                member ->
                    onPort(member, rule.backendPort(), rule.protocol())
                        .orElseGet(
                            () ->
                                dependencies.idle(
                                    member, "has no rule on port " + rule.backendPort()))));
  }

  private Dependency poolWith(Ref<BackendPool> pool, Function<Ref<Frontend>, Dependency> regional) {
    Ref<LoadBalancer> loadBalancer = pool.parent(LOAD_BALANCER);
    Optional<Region> region = isGlobal(loadBalancer) ? Optional.empty() : regionOf(loadBalancer);
    RefStatus status = topology.status(pool);
    if (status == RefStatus.DANGLING || status == RefStatus.UNKNOWN) {
      return dependencies.missing(pool, region);
    }
    List<Dependency> members = backends.of(pool, region);
    for (PoolAddress address : topology.children(pool, POOL_ADDRESS)) {
      address.frontend().filter(unused -> !address.drained()).map(regional).ifPresent(members::add);
    }
    return members.isEmpty()
        ? dependencies.idle(pool, "has no members")
        : dependencies.any(pool, members);
  }

  /** A frontend's load-balancing rules. */
  List<Dependency> rulesOf(Ref<Frontend> frontend) {
    return topology.referrers(frontend, LOAD_BALANCING_RULE).stream().map(this::rule).toList();
  }

  /** Serves while any rule of a frontend does. */
  Dependency anyRule(Ref<Frontend> frontend) {
    return dependencies.once(
        List.of(frontend, "any rule"),
        frontend,
        () -> {
          List<Dependency> rules = mainRules(type -> topology.referrers(frontend, type));
          hiddenRules(frontend).ifPresent(rules::add);
          return rules.isEmpty()
              ? dependencies.idle(frontend, "has no rules")
              : dependencies.any(frontend, rules);
        });
  }

  /** What answers on one port of a frontend. Empty if nothing does. */
  Optional<Dependency> onPort(Ref<Frontend> frontend, int port, Protocol protocol) {
    PortUse use = PortUse.of(topology, frontend, port, protocol);
    if (use.listener().isPresent()) {
      return use.listener().map(this::ruleOfAnyType);
    }
    List<Dependency> undecided = new ArrayList<>();
    use.undecided().forEach(rule -> undecided.add(ruleOfAnyType(rule)));
    hiddenRules(frontend).ifPresent(undecided::add);
    if (undecided.isEmpty()) {
      return Optional.empty();
    }
    Gate gate = dependencies.circuit.someOf(Dependency.gates(undecided));
    return Optional.of(dependencies.of(frontend, gate, undecided));
  }

  private Dependency ruleOfAnyType(Resource resource) {
    if (resource instanceof LoadBalancingRule balancing) {
      return rule(balancing);
    }
    return resource instanceof NatRule nat ? rule(nat) : rule((NatPool) resource);
  }

  private Optional<Dependency> hiddenRules(Ref<Frontend> frontend) {
    Ref<LoadBalancer> loadBalancer = frontend.parent(LOAD_BALANCER);
    if (topology.find(frontend).isEmpty()) {
      return Optional.of(dependencies.missing(frontend, regionOf(loadBalancer)));
    }
    if (!gaps.mayHideRules(loadBalancer)) {
      return Optional.empty();
    }
    Optional<Region> region = isGlobal(loadBalancer) ? Optional.empty() : regionOf(loadBalancer);
    Dependency hidden = dependencies.unidentified(frontend, region, HIDDEN_RULES);
    return Optional.of(
        dependencies.all(frontend, List.of(frontend(frontend, loadBalancer), hidden)));
  }

  private Dependency frontend(Ref<Frontend> id, Ref<LoadBalancer> loadBalancer) {
    Optional<Region> region = regionOf(loadBalancer);
    Frontend frontend = topology.find(id).orElse(null);
    if (frontend == null) {
      return undescribedAddress(id, region);
    }
    return dependencies.once(
        id,
        () -> {
          List<Dependency> needed = new ArrayList<>();
          // A global load balancer goes on serving when its home region is lost.
          if (!isGlobal(loadBalancer)) {
            needed.add(addressOf(frontend, region));
          }
          frontend.gatewayFrontend().map(this::anyRule).ifPresent(needed::add);
          return dependencies.all(id, needed);
        });
  }

  private Dependency addressOf(Frontend frontend, Optional<Region> region) {
    if (frontend.publicIp().isPresent()) {
      return publicIp(frontend.publicIp().get(), region);
    }
    return dependencies.at(
        frontend.id(),
        frontend.isPublic()
            ? Location.within(region)
            : Location.of(frontend, region, Location.EVERYWHERE));
  }

  /** The address alone, whatever holds it. */
  Dependency publicIp(Ref<PublicIp> id, Optional<Region> fallback) {
    return topology
        .find(id)
        .map(
            address ->
                dependencies.at(id, Location.of(address, address.region().or(() -> fallback))))
        .orElseGet(() -> undescribedAddress(id, fallback));
  }

  /**
   * An address has no health of its own, so one outside the input is in doubt only with its zone.
   */
  private Dependency undescribedAddress(Ref<?> id, Optional<Region> region) {
    return topology.status(id) == RefStatus.DANGLING
        ? dependencies.missing(id, region)
        : dependencies.at(id, Location.within(region));
  }

  private Optional<Region> regionOf(Ref<LoadBalancer> loadBalancer) {
    return topology.find(loadBalancer).flatMap(Resource::region);
  }

  private boolean isGlobal(Ref<LoadBalancer> loadBalancer) {
    return topology.find(loadBalancer).filter(found -> found.tier() == Tier.GLOBAL).isPresent();
  }
}
