package io.github.aztopo.diagram;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.FIREWALL;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.NAT_GATEWAY;
import static io.github.aztopo.model.ResourceType.NETWORK_GATEWAY;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PEERING;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP_PREFIX;
import static io.github.aztopo.model.ResourceType.ROUTE;
import static io.github.aztopo.model.ResourceType.ROUTE_TABLE;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.Iterables;
import io.github.aztopo.diagram.Graph.End;
import io.github.aztopo.diagram.Graph.Shape;
import io.github.aztopo.diagram.Graph.Stroke;
import io.github.aztopo.diagram.Marks.Mark;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Peering;
import io.github.aztopo.model.PublicIpPrefix;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Draws what joins networks to each other and to the outside: services, NAT gateways, peerings and
 * routes.
 */
final class NetworkDrawing {
  private final Canvas canvas;
  private final Topology topology;
  private final TrafficGraph traffic;

  NetworkDrawing(Canvas canvas) {
    this.canvas = canvas;
    this.topology = canvas.topology;
    this.traffic = TrafficGraph.of(topology);
  }

  void boxes() {
    for (PublicIpPrefix prefix : topology.all(PUBLIC_IP_PREFIX)) {
      canvas.add(
          prefix.id(),
          Shape.ADDRESS,
          Optional.empty(),
          topology.displayName(prefix.id()),
          prefix.prefix().map(Cidr::toString).orElse("public IP prefix"));
    }
    for (NatGateway gateway : topology.all(NAT_GATEWAY)) {
      canvas.add(
          gateway.id(),
          Shape.SERVICE,
          Optional.empty(),
          topology.displayName(gateway.id()),
          Captions.join("NAT gateway", Captions.zones(gateway.zones())));
    }
    for (NetworkService service : TrafficGraph.servicesOf(topology)) {
      canvas.add(
          service.id(),
          Shape.SERVICE,
          service.subnets().stream().findFirst().flatMap(canvas::frame),
          topology.displayName(service.id()),
          Captions.join(service.type().toString(), Names.list(service.privateAddresses())));
    }
  }

  /** Some of these end at a network or a subnet, so they come after all the boxes. */
  void arrows() {
    for (NetworkService service : TrafficGraph.servicesOf(topology)) {
      service.publicIps().forEach(address -> connect(address, service.id(), Stroke.TRAFFIC, ""));
      traffic
          .next(service.id())
          .forEach(frontend -> connect(service.id(), frontend, Stroke.TRAFFIC, ""));
    }
    topology.all(PUBLIC_IP).forEach(address -> fromPrefix(address.publicIpPrefixId(), address));
    topology.all(FRONTEND).forEach(frontend -> fromPrefix(frontend.publicIpPrefixId(), frontend));
    for (NatGateway gateway : topology.all(NAT_GATEWAY)) {
      Iterables.<Ref<?>>concat(gateway.publicIps(), gateway.publicIpPrefixes())
          .forEach(address -> connect(address, gateway.id(), Stroke.OUTBOUND, ""));
      gateway
          .network()
          .ifPresent(network -> connect(gateway.id(), network, Stroke.OUTBOUND, "outbound"));
    }
    for (Subnet subnet : topology.all(SUBNET)) {
      subnet
          .natGateway()
          .ifPresent(gateway -> connect(gateway, subnet.id(), Stroke.OUTBOUND, "outbound"));
      subnet
          .routeTable()
          .ifPresent(
              table -> topology.children(table, ROUTE).forEach(route -> route(subnet, route)));
    }
    topology.all(PEERING).forEach(this::peering);
    Stream.of(SECURITY_GROUP, APPLICATION_SECURITY_GROUP, ROUTE_TABLE)
        .forEach(type -> topology.all(type).forEach(this::boxIfNeeded));
  }

  private void fromPrefix(Optional<String> prefixId, Resource taker) {
    prefixId
        .flatMap(Ref::tryParseId)
        .flatMap(topology::find)
        .ifPresent(prefix -> connect(prefix.id(), taker.id(), Stroke.TRAFFIC, ""));
  }

  /** Only a route to an appliance or a gateway leads to something that can be drawn. */
  private void route(Subnet subnet, Route route) {
    String text = "route " + (route.knows(Route.PREFIX) ? route.prefix() : "?");
    if (route.knows(Route.NEXT_HOP)
        && (route.nextHop() == Route.NextHop.VIRTUAL_APPLIANCE
            || route.nextHop() == Route.NextHop.VIRTUAL_NETWORK_GATEWAY)) {
      List<Ref<?>> hops = nextHops(subnet.network(), route);
      hops.forEach(hop -> connect(hop, subnet.id(), Stroke.ROUTE, text));
      if (hops.isEmpty()) {
        String name = route.nextHopAddress().map(IpAddress::toString).orElse("address not known");
        canvas.connect(
            End.of(canvas.absent(route.id(), name, "next hop")),
            canvas.endAt(subnet.id()),
            Stroke.ROUTE,
            text,
            Set.of());
      }
    }
  }

  /** What has the next hop's address or, failing that, the subnet that the address lies in. */
  private List<Ref<?>> nextHops(Ref<VirtualNetwork> network, Route route) {
    List<Subnet> near =
        Stream.concat(Stream.of(network), traffic.addresses().peersOf(network).stream())
            .flatMap(id -> topology.children(id, SUBNET).stream())
            .toList();
    if (route.nextHop() == Route.NextHop.VIRTUAL_NETWORK_GATEWAY) {
      return near.stream()
          .flatMap(it -> topology.referrers(it.id(), NETWORK_GATEWAY).stream())
          .<Ref<?>>map(Resource::id)
          .toList();
    }
    IpAddress address = route.nextHopAddress().orElse(null);
    if (address == null) {
      return List.of();
    }
    List<Resource> holders = traffic.addresses().holdersNear(network, address);
    return holders.isEmpty()
        ? near.stream()
            .filter(it -> it.prefixes().stream().anyMatch(prefix -> prefix.contains(address)))
            .<Ref<?>>map(Resource::id)
            .toList()
        : holders.stream().<Ref<?>>map(holder -> Marks.drawnFor(holder.id(), topology)).toList();
  }

  /** Both sides share one line, which starts at the network that is more of a hub. */
  private void peering(Peering peering) {
    Ref<VirtualNetwork> local = peering.network();
    Ref<VirtualNetwork> remote = peering.remoteNetwork();
    boolean oneSided =
        !remote.isUnknown()
            && topology.referrers(local, PEERING).stream()
                .noneMatch(back -> back.network().equals(remote))
            && traffic.gaps().moreChildren(remote, PEERING).isEmpty()
            && topology.children(remote, PEERING).stream()
                .allMatch(back -> back.knows(Peering.REMOTE_NETWORK));
    boolean outward =
        Comparator.<Ref<VirtualNetwork>>comparingInt(id -> topology.children(id, PEERING).size())
                .thenComparing(this::holdsServices)
                .thenComparing(Comparator.reverseOrder())
                .compare(local, remote)
            > 0;
    Set<Mark> marks = canvas.marks.take(peering.id());
    canvas.connect(
        canvas.endAt(outward ? local : remote),
        canvas.endAt(outward ? remote : local),
        Stroke.PEERING,
        oneSided ? "peering, one side only" : "peering",
        marks);
  }

  private boolean holdsServices(Ref<VirtualNetwork> network) {
    return topology.children(network, SUBNET).stream()
        .anyMatch(
            subnet ->
                Stream.of(FIREWALL, NETWORK_GATEWAY, APPLICATION_GATEWAY)
                    .anyMatch(type -> !topology.referrers(subnet.id(), type).isEmpty()));
  }

  /** It is named where it applies, and gets a box only for its marks, or if it applies nowhere. */
  private void boxIfNeeded(Resource group) {
    Ref<?> id = group.id();
    boolean used =
        !traffic.members().of(id).isEmpty()
            || Stream.of(SUBNET, NIC, SCALE_SET)
                .anyMatch(type -> !topology.referrers(id, type).isEmpty());
    if (!used || !canvas.marks.take(id).isEmpty()) {
      canvas.add(id, Shape.NOTE, Optional.empty(), topology.displayName(id), id.type().toString());
    }
  }

  private void connect(Ref<?> from, Ref<?> to, Stroke stroke, String text) {
    canvas.connect(canvas.endAt(from), canvas.endAt(to), stroke, text, Set.of());
  }
}
