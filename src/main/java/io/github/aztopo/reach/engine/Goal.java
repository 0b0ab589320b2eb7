package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;

import io.github.aztopo.model.Ref;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.Hop;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a walk through load balancers and gateways is looking for.
 *
 * @param machines the only members that count. Null if any does.
 * @param nodes the only rules, pools and frontends worth following. Null if all are.
 * @param ports those on which packets can come out of these ways, or more
 * @param mayBeMore why other ways may lead to the machines
 */
record Goal(
    @Nullable Group machines,
    @Nullable Set<Ref<?>> nodes,
    PortSet ports,
    Optional<String> mayBeMore) {
  static final Goal ANY_MEMBER = new Goal(null, null, PortSet.allPorts(), Optional.empty());

  /** Follows the graph backwards from some machines. */
  static Goal of(TrafficGraph graph, Group machines) {
    Set<Ref<?>> seen = new LinkedHashSet<>();
    List<String> gaps = new ArrayList<>();
    machines
        .hosts()
        .forEach(
            host -> host.memberships.forEach(member -> climb(graph, member.target(), seen, gaps)));
    PortSet ports = PortSet.noPorts();
    for (Ref<?> node : seen) {
      if (TrafficGraph.isPool(node)) {
        ports =
            graph.into(node).known().stream()
                .map(hop -> hop.ports().map(Forwarding::portSet).orElse(PortSet.allPorts()))
                .reduce(ports, PortSet::union);
      } else if (node.type() == NAT_RULE || node.type() == NAT_POOL) {
        ports = PortSet.allPorts();
      }
    }
    return new Goal(
        machines, seen, gaps.isEmpty() ? ports : PortSet.allPorts(), gaps.stream().findFirst());
  }

  private static void climb(TrafficGraph graph, Ref<?> node, Set<Ref<?>> seen, List<String> gaps) {
    if (node.type() != PUBLIC_IP && seen.add(node)) {
      Found<Hop> hops = graph.into(node);
      hops.mayBeMore().ifPresent(gaps::add);
      hops.known().forEach(hop -> climb(graph, hop.from(), seen, gaps));
    }
  }

  boolean liesBehind(Ref<?> node) {
    return nodes == null || nodes.contains(node);
  }

  List<Ref<?>> frontends() {
    return nodes == null ? List.of() : nodes.stream().filter(TrafficGraph::isFrontend).toList();
  }

  Optional<Group> among(Group members) {
    return machines == null ? Optional.of(members) : members.intersection(machines);
  }
}
