package io.github.aztopo.analysis.outage;

import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_LISTENER;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.POOL;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.analysis.outage.Circuit.Gate;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.Topology;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.Hop;
import io.github.aztopo.traffic.Listener;
import io.github.aztopo.traffic.Member;
import io.github.aztopo.traffic.Ports;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What load balancers need in order to serve: a rule needs its frontend and a backend. */
final class Balancing {
  static final String HIDDEN_RULES = "may have rules that the input does not show";

  private final TrafficGraph graph;
  private final Topology topology;
  private final DependencyGraph dependencies;
  private final Backends backends;
  final Gateways gateways;

  Balancing(TrafficGraph graph, DependencyGraph dependencies, Backends backends) {
    this.graph = graph;
    this.topology = graph.topology();
    this.dependencies = dependencies;
    this.backends = backends;
    this.gateways = new Gateways(graph, dependencies, this);
  }

  /**
   * What listens on a frontend: a load-balancing rule, a NAT rule, a NAT pool or a gateway's
   * listener.
   */
  Dependency rule(Ref<?> id) {
    if (id.type() == APP_GATEWAY_LISTENER) {
      return gateways.listener(id);
    }
    return dependencies.once(
        id,
        () -> {
          Resource rule = topology.find(id).orElseThrow();
          List<Dependency> needed = new ArrayList<>();
          graph
              .previous(id)
              .forEach(
                  frontend ->
                      needed.add(frontend(frontend.as(FRONTEND), id.parent(LOAD_BALANCER))));
          // Only a gateway load balancer has two pools, one for each direction.
          List<Hop> pools =
              graph.from(id).known().stream().filter(hop -> hop.to().type() == POOL).toList();
          pools.forEach(hop -> needed.add(pool(hop)));
          if (pools.isEmpty()) {
            needed.add(
                rule instanceof LoadBalancingRule
                    ? dependencies.idle(id, "has no backend pool")
                    : boundTo(rule));
          }
          return new Dependency(
              id,
              dependencies.circuit.all(Dependency.gates(needed)),
              needed,
              "",
              whenDegraded(rule));
        });
  }

  private String whenDegraded(Resource resource) {
    return resource instanceof LoadBalancingRule rule
            && rule.probe().isEmpty()
            && rule.knows(LoadBalancingRule.PROBE)
            && !mayBeGlobal(rule.loadBalancer())
        ? "it has no probe, so some connections still go to what is lost"
        : "";
  }

  private Dependency boundTo(Resource rule) {
    Ref<?> id = rule.id();
    Optional<Region> region = regionOf(id.parent(LOAD_BALANCER));
    Found<Member> members = graph.membersOf(id);
    if (members.known().isEmpty()
        && rule instanceof NatRule nat
        && Listener.rangeOf(nat, topology::find).isPresent()) {
      return dependencies.unidentified(id, region, "leads to one instance of a scale set");
    }
    List<Dependency> machines = backends.of(id, members, region, this::anyRule);
    return machines.isEmpty()
        ? dependencies.idle(id, "is bound to nothing")
        : dependencies.any(id, machines);
  }

  /** A load balancer as a whole needs each of its rules that serves at all. */
  Dependency loadBalancer(Ref<LoadBalancer> id) {
    List<Ref<?>> children = new ArrayList<>();
    Listener.TYPES.forEach(
        type -> topology.children(id, type).forEach(rule -> children.add(rule.id())));
    List<Dependency> rules = mainRules(children);
    if (!rules.stream().allMatch(Dependency::isIdle)) {
      rules.removeIf(Dependency::isIdle);
    }
    List<Gate> gates = new ArrayList<>(Dependency.gates(rules));
    if (Listener.TYPES.stream().anyMatch(type -> graph.gaps().moreChildren(id, type).isPresent())) {
      Dependency hidden = dependencies.unidentified(id, Optional.empty(), HIDDEN_RULES);
      if (!balances(children)) {
        gates.clear();
      }
      gates.add(hidden.gate);
      rules.add(hidden);
    }
    return rules.isEmpty()
        ? dependencies.idle(id, "has no rules")
        : dependencies.of(id, dependencies.circuit.allThatServed(gates), rules);
  }

  private static boolean balances(Ref<?> rule) {
    return rule.type() == LOAD_BALANCING_RULE || rule.type() == APP_GATEWAY_LISTENER;
  }

  private static boolean balances(List<Ref<?>> rules) {
    return rules.stream().anyMatch(Balancing::balances);
  }

  /** NAT rules are for reaching single machines, so they count only where there is nothing else. */
  private List<Dependency> mainRules(List<Ref<?>> rules) {
    boolean balances = balances(rules);
    return new ArrayList<>(
        rules.stream().filter(rule -> !balances || balances(rule)).map(this::rule).toList());
  }

  /** A pool by itself. A global one then serves while any rule of any member does. */
  Dependency pool(Ref<?> pool) {
    return dependencies.once(pool, () -> pool(pool, graph.membersOf(pool), this::anyRule));
  }

  /**
   * A pool as one rule sees it. The rule may ignore administrative states, and of a member that is
   * a frontend it reaches only what listens on its backend port.
   */
  Dependency pool(Hop hop) {
    Ref<?> pool = hop.to();
    if (!graph.hasAdminStates(pool) && !mayBeGlobal(hop.from().root())) {
      return pool(pool);
    }
    Found<Member> members = graph.membersOf(pool, hop.from());
    boolean regional = members.known().stream().noneMatch(Member::endsAtFrontend);
    return dependencies.once(
        List.of(
            pool,
            Lists.transform(members.known(), Member::adminState),
            regional ? "" : hop.ports()),
        pool,
        () ->
            pool(
                pool,
                members,
                frontend ->
                    hop.ports()
                        .map(
                            ports ->
                                onPorts(frontend, ports)
                                    .orElseGet(
                                        () ->
                                            dependencies.idle(
                                                frontend, "has no rule on port " + ports.first())))
                        .orElseGet(
                            () ->
                                someRule(
                                    frontend,
                                    dependencies.doubt(
                                        hop.from(),
                                        "has a backend port that the input does not tell")))));
  }

  private Dependency pool(
      Ref<?> pool, Found<Member> members, Function<Ref<?>, Dependency> regional) {
    Optional<Region> region = backendRegion(pool.root());
    RefStatus status = topology.status(pool);
    if (status == RefStatus.DANGLING || status == RefStatus.UNKNOWN) {
      return dependencies.missing(pool, region);
    }
    List<Dependency> machines = backends.of(pool, members, region, regional);
    return machines.isEmpty()
        ? dependencies.idle(pool, "has no members")
        : dependencies.any(pool, machines);
  }

  /** A frontend's load-balancing rules, and what stands for any that the input does not show. */
  List<Dependency> rulesOf(Ref<?> frontend) {
    return Stream.concat(
            graph.next(frontend).stream().filter(Balancing::balances).map(this::rule),
            hiddenRules(frontend).stream())
        .toList();
  }

  /** Serves while any rule of a frontend does. */
  Dependency anyRule(Ref<?> frontend) {
    return dependencies.once(
        List.of(frontend, "any rule"),
        frontend,
        () -> {
          List<Dependency> rules = mainRules(graph.next(frontend));
          Optional<Dependency> hidden = hiddenRules(frontend);
          hidden.ifPresent(rules::add);
          if (hidden.isPresent() && !balances(graph.next(frontend))) {
            return dependencies.of(
                frontend, dependencies.circuit.someOf(Dependency.gates(rules)), rules);
          }
          return rules.isEmpty()
              ? dependencies.idle(frontend, "has no rules")
              : dependencies.any(frontend, rules);
        });
  }

  /** What answers on a port that the input does not tell: any one rule of a frontend, or none. */
  Dependency someRule(Ref<?> frontend, Dependency doubt) {
    List<Dependency> rules = new ArrayList<>(Lists.transform(graph.next(frontend), this::rule));
    hiddenRules(frontend).ifPresent(rules::add);
    return rules.isEmpty() ? anyRule(frontend) : oneOrNone(frontend, rules, doubt);
  }

  /** What answers on some ports of a frontend. Empty if nothing does. */
  Optional<Dependency> onPorts(Ref<?> frontend, Ports ports) {
    Found<Ref<?>> listeners = graph.listenersOn(frontend, ports);
    if (frontend.type() == APP_GATEWAY_FRONTEND && !listeners.known().isEmpty()) {
      // Several listeners may share a port, and the caller's host name chooses between them.
      List<Dependency> sites = candidates(frontend, ports);
      return Optional.of(
          sites.size() == 1
              ? sites.get(0)
              : dependencies.of(
                  frontend, dependencies.circuit.someOf(Dependency.gates(sites)), sites));
    }
    if (!listeners.known().isEmpty() || listeners.isNothing()) {
      return listeners.known().stream().findFirst().map(this::rule);
    }
    return Optional.of(
        oneOrNone(
            frontend,
            candidates(frontend, ports),
            dependencies.doubt(frontend, "may have no rule on port " + ports.first())));
  }

  /** Whatever may listen on those ports. */
  private List<Dependency> candidates(Ref<?> frontend, Ports ports) {
    return Stream.concat(
            graph.from(frontend).known().stream()
                .filter(hop -> hop.ports().map(ports::overlaps).orElse(true))
                .map(hop -> rule(hop.to())),
            hiddenRules(frontend).stream())
        .toList();
  }

  private Dependency oneOrNone(Ref<?> frontend, List<Dependency> candidates, Dependency doubt) {
    Circuit circuit = dependencies.circuit;
    return dependencies.of(
        frontend,
        circuit.all(doubt.gate, circuit.someOf(Dependency.gates(candidates))),
        ImmutableList.<Dependency>builder().addAll(candidates).add(doubt).build());
  }

  private Optional<Dependency> hiddenRules(Ref<?> frontend) {
    Ref<?> loadBalancer = frontend.root();
    if (topology.find(frontend).isEmpty()) {
      return Optional.of(dependencies.missing(frontend, regionOf(loadBalancer)));
    }
    return graph
        .from(frontend)
        .mayBeMore()
        .map(
            reason ->
                dependencies.all(
                    frontend,
                    List.of(
                        frontend.type() == FRONTEND
                            ? frontend(frontend.as(FRONTEND), loadBalancer)
                            : gateways.frontend(frontend, loadBalancer),
                        dependencies.unidentified(
                            frontend, backendRegion(loadBalancer), HIDDEN_RULES))));
  }

  private Dependency frontend(Ref<Frontend> id, Ref<?> loadBalancer) {
    Frontend frontend = topology.find(id).orElse(null);
    if (frontend == null) {
      return undescribedAddress(id, backendRegion(loadBalancer));
    }
    return dependencies.once(
        id,
        () -> {
          List<Dependency> needed = new ArrayList<>();
          // A global load balancer goes on serving when its home region is lost.
          if (!mayBeGlobal(loadBalancer)) {
            needed.add(addressOf(frontend, regionOf(loadBalancer)));
          } else if (tierOf(loadBalancer).isEmpty()) {
            needed.add(dependencies.at(id, Location.within(Optional.empty())));
          }
          Gaps.link(frontend, Frontend.GATEWAY_FRONTEND, FRONTEND)
              .map(this::anyRule)
              .ifPresent(needed::add);
          return dependencies.all(id, needed);
        });
  }

  private Dependency addressOf(Frontend frontend, Optional<Region> region) {
    if (frontend.publicIp().isPresent()) {
      return publicIp(frontend.publicIp().get(), region);
    }
    return dependencies.at(
        frontend.id(),
        frontend.isPublic() || (frontend.subnet().isEmpty() && !frontend.knows(Frontend.PUBLIC_IP))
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
  Dependency undescribedAddress(Ref<?> id, Optional<Region> region) {
    return graph.gaps().status(id) == RefStatus.DANGLING
        ? dependencies.missing(id, region)
        : dependencies.at(id, Location.within(region));
  }

  private Optional<Region> regionOf(Ref<?> loadBalancer) {
    return topology.find(loadBalancer).flatMap(Resource::region);
  }

  /** The backends of a global load balancer, or of a gateway, may be anywhere. */
  private Optional<Region> backendRegion(Ref<?> loadBalancer) {
    return mayBeGlobal(loadBalancer) ? Optional.empty() : regionOf(loadBalancer);
  }

  private boolean mayBeGlobal(Ref<?> loadBalancer) {
    return tierOf(loadBalancer).orElse(Tier.GLOBAL) == Tier.GLOBAL;
  }

  private Optional<Tier> tierOf(Ref<?> loadBalancer) {
    return topology.find(loadBalancer).orElse(null) instanceof LoadBalancer found
            && found.knows(LoadBalancer.TIER)
        ? Optional.of(found.tier())
        : Optional.empty();
  }
}
