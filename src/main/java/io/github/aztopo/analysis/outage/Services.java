package io.github.aztopo.analysis.outage;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PROFILE;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.github.aztopo.analysis.Outage;
import io.github.aztopo.model.Ref;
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
      ImmutableSet.of(LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL, PROFILE, ENDPOINT);

  final Topology topology;
  final DependencyGraph dependencies;

  /** In the order of {@link Ref}. */
  final List<Dependency> all = new ArrayList<>();

  /** Pools and load balancers: no services themselves, but one may ask whether they survive. */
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
    topology.all(POOL).forEach(pool -> groups.add(balancing.pool(pool.id())));
    topology.all(LOAD_BALANCER).forEach(each -> groups.add(balancing.loadBalancer(each.id())));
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
