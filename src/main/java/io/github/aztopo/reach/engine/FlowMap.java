package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.reach.Reachability.BLOCKED;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.reach.Flow;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.engine.FlowTable.Node;
import io.github.aztopo.reach.engine.FlowTable.Open;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.traffic.TrafficGraph;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out who can talk to whom, for a whole topology. */
public final class FlowMap {
  /** A map is quadratic in the groups of machines that may reach each other. */
  private static final int MOST_PAIRS = 2_000_000;

  private record Part(@Nullable Group group, Ranges<BigInteger> addresses) {}

  /** A group of machines, or the internal frontends of a load balancer or a gateway. */
  private record Target(Place place, @Nullable Ref<?> service) {}

  private final Network network;
  private final Topology topology;
  private final FlowTable table;
  private final Map<Part, Node> nodes = new HashMap<>();
  private final List<Target> targets = new ArrayList<>();

  /** Those that only their own network and its peers can reach by system routes. */
  private final ListMultimap<Ref<VirtualNetwork>, Target> byNetwork = ArrayListMultimap.create();

  private final List<Target> unconfined = new ArrayList<>();

  private FlowMap(Network network) {
    this.network = network;
    this.topology = network.topology();
    this.table = new FlowTable(topology);
  }

  /**
   * Every flow that is allowed or unknown.
   *
   * @throws InputException past the limit of pairs
   */
  public static ImmutableList<Flow> of(Network network) {
    return table(network).flows();
  }

  static FlowTable table(Network network) {
    FlowMap map = new FlowMap(network);
    map.fill();
    return map.table;
  }

  private void fill() {
    List<Ref<?>> services =
        Stream.of(PROFILE, APPLICATION_GATEWAY, LOAD_BALANCER)
            .flatMap(type -> topology.all(type).stream())
            .<Ref<?>>map(Resource::id)
            .toList();
    services.forEach(this::addInternalFrontends);
    for (Group group : network.groups()) {
      boolean proxied =
          group.goal().frontends().stream()
              .anyMatch(
                  it -> it.type() == APP_GATEWAY_FRONTEND && network.isPublic(it) != Verdict.YES);
      add(
          new Target(Place.of(group), null),
          proxied || !group.hiddenWays(false).isEmpty()
              ? Ref.unknown(NETWORK)
              : group.site.network());
    }
    long pairs = network.groups().stream().mapToLong(group -> near(group).size()).sum();
    if (pairs > MOST_PAIRS) {
      throw new InputException(
          "A map of this input has "
              + pairs
              + " pairs of machine groups, and the limit is "
              + MOST_PAIRS
              + ". Ask single questions, or give fewer networks.");
    }
    Place internet = Place.of(network.internet());
    services.forEach(
        service -> search(internet, new Target(network.places().of(service), service)));
    network.groups().forEach(group -> search(internet, new Target(Place.of(group), null)));
    for (Group group : network.groups()) {
      Place sender = Place.of(group);
      near(group).forEach(target -> search(sender, target));
      search(sender, new Target(internet, null));
    }
  }

  private void addInternalFrontends(Ref<?> service) {
    for (Ref<?> frontend : network.places().of(service).entries()) {
      if (TrafficGraph.isFrontend(frontend) && network.isPublic(frontend) == Verdict.NO) {
        Place place = new Place(service, List.of(), List.of(), List.of(frontend), Optional.empty());
        add(
            new Target(place, service),
            network.site(Front.of(topology, frontend).subnet()).network());
      }
    }
  }

  private void add(Target target, Ref<VirtualNetwork> home) {
    targets.add(target);
    (home.isUnknown() ? unconfined : byNetwork.get(home)).add(target);
  }

  /** The targets that a sender's routes could lead to. */
  private List<Target> near(Group sender) {
    if (!sender.site.routes().endAtPeers()) {
      return targets;
    }
    List<Target> near = new ArrayList<>(byNetwork.get(sender.site.network()));
    sender
        .site
        .routes()
        .around()
        .links()
        .keySet()
        .forEach(peer -> near.addAll(byNetwork.get(peer)));
    near.addAll(unconfined);
    return near;
  }

  private void search(Place from, Target target) {
    for (Trail trail : Search.trails(network, from, target.place(), PortSet.allPorts(), true)) {
      if (trail.verdict() != BLOCKED) {
        Node to =
            target.service() != null
                ? table.node(Crowd.of(topology, target.service()))
                : node(trail.receiver(), trail.to());
        Gate gate = trail.gate();
        table.add(
            node(trail.sender(), trail.origin()),
            to,
            new Open(
                trail.ports().intersection(gate.sure()),
                trail.ports().intersection(gate.possible())));
      }
    }
  }

  private Node node(@Nullable Group group, Party party) {
    return nodes.computeIfAbsent(
        new Part(group, party.addresses()), unused -> table.node(Crowd.of(topology, group, party)));
  }
}
