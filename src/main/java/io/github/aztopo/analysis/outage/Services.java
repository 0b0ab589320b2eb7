package io.github.aztopo.analysis.outage;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_RULE;
import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_GATEWAY;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static java.util.Comparator.comparing;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import io.github.aztopo.analysis.Outage;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.traffic.Listener;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A topology's rules, profiles and endpoints, wired to everything that they rely on. */
final class Services {
  private static final ImmutableSet<ResourceType<?>> TYPES =
      ImmutableSet.of(
          LOAD_BALANCING_RULE,
          NAT_RULE,
          NAT_POOL,
          PROFILE,
          ENDPOINT,
          APP_GATEWAY_RULE,
          NAT_GATEWAY);

  final Topology topology;
  final DependencyGraph dependencies;

  /** In the order of {@link Ref}. */
  final List<Dependency> all = new ArrayList<>();

  /**
   * Pools, load balancers and gateways: no services themselves, but one may ask whether they
   * survive.
   */
  final List<Dependency> groups = new ArrayList<>();

  Services(Topology topology) {
    this.topology = topology;
    TrafficGraph graph = TrafficGraph.of(topology);
    this.dependencies = new DependencyGraph(graph);
    Backends backends = new Backends(graph, dependencies);
    Balancing balancing = new Balancing(graph, dependencies, backends);
    Routing routing = new Routing(graph, dependencies, backends, balancing);
    Listener.TYPES.forEach(
        type -> topology.all(type).forEach(rule -> all.add(balancing.rule(rule.id()))));
    topology.all(PROFILE).forEach(profile -> all.add(routing.profile(profile)));
    topology.all(ENDPOINT).forEach(endpoint -> all.add(routing.endpoint(endpoint)));
    topology.all(APP_GATEWAY_RULE).forEach(rule -> all.add(balancing.gateways.rule(rule.id())));
    topology.all(NAT_GATEWAY).forEach(gateway -> all.add(balancing.gateways.natGateway(gateway)));
    all.sort(comparing(service -> service.resource));
    Iterables.concat(topology.all(POOL), topology.all(APP_GATEWAY_POOL))
        .forEach(pool -> groups.add(balancing.pool(pool.id())));
    topology.all(APPLICATION_GATEWAY).forEach(each -> groups.add(balancing.gateways.gateway(each)));
    topology.all(LOAD_BALANCER).forEach(each -> groups.add(balancing.loadBalancer(each.id())));
  }

  /**
   * Whether it is a load balancer or a gateway of the input that may have rules, and so services,
   * unseen.
   */
  static boolean hidesServices(Topology topology, Ref<?> id) {
    List<ResourceType<?>> rules =
        id.type() == LOAD_BALANCER
            ? Listener.TYPES
            : id.type() == APPLICATION_GATEWAY ? List.of(APP_GATEWAY_RULE) : List.of();
    return topology.status(id) == RefStatus.RESOLVED
        && rules.stream()
            .anyMatch(type -> TrafficGraph.of(topology).gaps().moreChildren(id, type).isPresent());
  }

  static boolean isService(Ref<?> resource) {
    return TYPES.contains(resource.type());
  }

  FailureState state(Loss loss) {
    return new FailureState(dependencies.impactsOf(loss));
  }

  /** Those that serve nothing even with nothing lost. */
  ImmutableList<Outage.Effect> idle() {
    Reasons reasons = new Reasons(topology, new FailureState(Map.of()));
    return all.stream()
        .filter(Dependency::isIdle)
        .map(reasons::effectOn)
        .collect(toImmutableList());
  }
}
