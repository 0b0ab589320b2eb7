package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.FIREWALL;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;

import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.Topology;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is at the next hop of a route to a virtual appliance.
 *
 * @param hosts the machines there, directly or behind an internal load balancer
 */
public record Appliance(State state, List<Host> hosts) {
  /** Whether packets can pass. What a forwarding appliance then does with them is never known. */
  public enum State {
    /** The address is outside every network that the subnet reaches, so Azure drops the packets. */
    UNREACHABLE,
    NOT_FORWARDING,
    FORWARDING,
    UNKNOWN
  }

  static Appliance of(Network network, Surroundings around, Route route) {
    IpAddress address =
        Route.NEXT_HOP_ADDRESS.isKnown(route) ? route.nextHopAddress().orElse(null) : null;
    if (address == null || around.id().isUnknown()) {
      return new Appliance(State.UNKNOWN, List.of());
    }
    boolean near =
        Stream.concat(
                around.space().stream(),
                around.links().values().stream()
                    .filter(link -> link.connected() != Verdict.NO)
                    .flatMap(link -> link.space().stream()))
            .anyMatch(prefix -> prefix.contains(address));
    if (!near) {
      boolean certain = around.moreSpace().isEmpty() && around.gateway().isEmpty();
      return new Appliance(certain ? State.UNREACHABLE : State.UNKNOWN, List.of());
    }
    List<Resource> holders = network.graph().addresses().holdersNear(around.id(), address);
    if (holders.size() != 1) {
      return new Appliance(State.UNKNOWN, List.of());
    }
    Ref<?> holder = holders.get(0).id();
    if (holder.type() == FIREWALL) {
      return new Appliance(State.FORWARDING, List.of());
    }
    Found.Builder<Ref<?>> ends = new Found.Builder<>();
    collectEnds(network.graph(), holder, ends);
    Found<Ref<?>> found = ends.build();
    List<Verdict> forwards =
        found.known().stream().map(end -> forwards(network.topology(), end)).toList();
    boolean none =
        found.mayBeMore().isEmpty()
            && !forwards.isEmpty()
            && forwards.stream().allMatch(Verdict.NO::equals);
    return new Appliance(
        none
            ? State.NOT_FORWARDING
            : forwards.contains(Verdict.YES) ? State.FORWARDING : State.UNKNOWN,
        found.known().stream().flatMap(end -> network.hosts().of(end).stream()).toList());
  }

  private static void collectEnds(TrafficGraph graph, Ref<?> node, Found.Builder<Ref<?>> ends) {
    if (node.type() != FRONTEND) {
      ends.add(node);
      return;
    }
    graph.from(node).mayBeMore().ifPresent(ends::mayBeMore);
    for (Ref<?> rule : graph.next(node)) {
      for (Ref<?> next : graph.next(rule)) {
        if (next.type() == POOL) {
          graph.from(next).mayBeMore().ifPresent(ends::mayBeMore);
          graph.next(next).forEach(ends::add);
        }
      }
    }
  }

  private static Verdict forwards(Topology topology, Ref<?> end) {
    return end.type() != IP_CONFIGURATION
        ? Verdict.UNKNOWN
        : topology
            .find(end.parent(NIC))
            .filter(Nic.IP_FORWARDING::isKnown)
            .map(nic -> Verdict.of(nic.ipForwarding()))
            .orElse(Verdict.UNKNOWN);
  }
}
