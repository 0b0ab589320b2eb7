package io.github.aztopo.analysis.outage;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_PATH_MAP;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_RULE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.Hop;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What application gateways and NAT gateways need in order to serve. */
final class Gateways {
  private final TrafficGraph graph;
  private final Topology topology;
  private final DependencyGraph dependencies;
  private final Balancing balancing;

  Gateways(TrafficGraph graph, DependencyGraph dependencies, Balancing balancing) {
    this.graph = graph;
    this.topology = graph.topology();
    this.dependencies = dependencies;
    this.balancing = balancing;
  }

  /** An application gateway as a whole needs each of its rules that serves at all. */
  Dependency gateway(ApplicationGateway gateway) {
    List<Dependency> rules = new ArrayList<>(Lists.transform(gateway.rules(), it -> rule(it.id())));
    if (graph.gaps().moreChildren(gateway.id(), APP_GATEWAY_RULE).isPresent()) {
      rules.add(dependencies.unidentified(gateway.id(), Optional.empty(), Balancing.HIDDEN_RULES));
    }
    return allThatServed(gateway.id(), rules, "has no rules");
  }

  Dependency listener(Ref<?> id) {
    return dependencies.once(
        id, () -> allThatServed(id, onward(id, hop -> rule(hop.to())), "has no rule"));
  }

  /** A rule needs the gateway, its listener's frontend, and each pool that it leads to. */
  Dependency rule(Ref<?> id) {
    return dependencies.once(
        id,
        () -> {
          Ref<?> listener = graph.previous(id).get(0);
          Ref<?> frontend =
              topology.find(listener).isPresent() ? graph.previous(listener).get(0) : listener;
          return dependencies.all(id, List.of(frontend(frontend, id.root()), targets(id)));
        });
  }

  /** The pools and redirects of a rule or a path map. Each has requests of its own. */
  private Dependency targets(Ref<?> node) {
    return allThatServed(node, onward(node, this::target), "has no backend pool");
  }

  private Dependency target(Hop hop) {
    Ref<?> to = hop.to();
    if (to.type() == APP_GATEWAY_POOL) {
      return balancing.pool(hop);
    }
    if (topology.find(to).isEmpty()) {
      return dependencies.missing(to, Optional.empty());
    }
    return to.type() == APP_GATEWAY_PATH_MAP
        ? dependencies.once(to, () -> targets(to))
        : dependencies.all(to, List.of());
  }

  private List<Dependency> onward(Ref<?> node, Function<Hop, Dependency> dependency) {
    Found<Hop> hops = graph.from(node);
    Set<Dependency> next = new LinkedHashSet<>(Lists.transform(hops.known(), dependency::apply));
    if (hops.mayBeMore().isPresent()) {
      next.add(dependencies.unidentified(node, Optional.empty(), Balancing.HIDDEN_RULES));
    }
    return List.copyOf(next);
  }

  private Dependency allThatServed(Ref<?> id, List<Dependency> needs, String whenNone) {
    return needs.isEmpty()
        ? dependencies.idle(id, whenNone)
        : dependencies.of(id, dependencies.circuit.allThatServed(Dependency.gates(needs)), needs);
  }

  /** A frontend needs its gateway's instances, and its public IP if it has one. */
  Dependency frontend(Ref<?> id, Ref<?> owner) {
    ApplicationGateway gateway = topology.find(owner.as(APPLICATION_GATEWAY)).orElseThrow();
    List<Dependency> needed = new ArrayList<>(List.of(instances(gateway)));
    if (topology.find(id).orElse(null) instanceof AppGatewayFrontend frontend) {
      Gaps.link(frontend, AppGatewayFrontend.PUBLIC_IP, PUBLIC_IP)
          .ifPresent(address -> needed.add(balancing.publicIp(address, gateway.region())));
    } else {
      needed.add(balancing.undescribedAddress(id, gateway.region()));
    }
    return dependencies.all(id, needed);
  }

  private Dependency instances(ApplicationGateway gateway) {
    if (gateway.stopped()) {
      return dependencies.idle(gateway.id(), "is stopped");
    }
    return dependencies.at(gateway.id(), Location.of(gateway));
  }

  /** A NAT gateway needs its own zone, and any one of its addresses. */
  Dependency natGateway(NatGateway gateway) {
    Ref<NatGateway> id = gateway.id();
    List<Dependency> addresses = new ArrayList<>();
    for (Ref<?> address :
        Iterables.<Ref<?>>concat(gateway.publicIps(), gateway.publicIpPrefixes())) {
      if (address.isUnknown()) {
        addresses.add(
            dependencies.outside(
                id, gateway.region(), "has addresses that the input does not tell"));
      } else {
        addresses.add(
            address.type() == PUBLIC_IP
                ? balancing.publicIp(address.as(PUBLIC_IP), gateway.region())
                : prefix(address, gateway.region()));
      }
    }
    if (addresses.isEmpty()
        && gateway.knows(NatGateway.PUBLIC_IPS)
        && gateway.knows(NatGateway.PUBLIC_IP_PREFIXES)
        && !gateway.external()) {
      return dependencies.idle(id, "has no public IP");
    }
    List<Dependency> needed =
        List.of(
            dependencies.at(id, Location.of(gateway)),
            addresses.isEmpty()
                ? dependencies.outside(
                    id, gateway.region(), "has addresses that the input does not tell")
                : dependencies.any(id, addresses));
    List<String> subnets =
        Lists.transform(
            topology.referrers(id, SUBNET), subnet -> topology.displayName(subnet.id()));
    return new Dependency(
        id,
        dependencies.circuit.all(Dependency.gates(needed)),
        needed,
        subnets.isEmpty() ? "" : "there is no way out to the internet from " + Names.list(subnets),
        "");
  }

  private Dependency prefix(Ref<?> id, Optional<Region> fallback) {
    return topology
        .find(id)
        .map(
            prefix ->
                dependencies.at(
                    id,
                    Location.zoneRedundantByDefault(prefix, prefix.region().or(() -> fallback))))
        .orElseGet(() -> balancing.undescribedAddress(id, fallback));
  }
}
