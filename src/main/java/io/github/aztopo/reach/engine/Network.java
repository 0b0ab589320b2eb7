package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.PEERING;
import static io.github.aztopo.model.ResourceType.ROUTE_TABLE;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.RouteTable;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule.Direction;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.reach.Answer;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.TrafficGraph;
import io.github.aztopo.unknown.UnknownReads;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A topology prepared for questions about packets. Each part is built on first use, and kept. */
public final class Network {
  private record FilterKey(Ref<SecurityGroup> group, Direction direction) {}

  private record RoutesKey(Ref<VirtualNetwork> network, Optional<Ref<RouteTable>> table) {}

  private final Topology topology;
  private final TrafficGraph graph;
  private final Wording words;
  private final Supplier<Hosts> hosts;
  private final Supplier<List<Group>> groups =
      UnknownReads.memoize(() -> Group.of(this, hosts().all()));
  private final Supplier<Party> internet = UnknownReads.memoize(this::findInternet);
  private final Supplier<Steps> steps = UnknownReads.memoize(() -> new Steps(this));
  private final Supplier<WayOut> wayOuts = UnknownReads.memoize(() -> new WayOut(this));
  private final Supplier<HiddenWays> hiddenWays = UnknownReads.memoize(() -> new HiddenWays(this));
  private final Map<FilterKey, Optional<Filter>> filters = new ConcurrentHashMap<>();
  private final Map<Ref<VirtualNetwork>, Surroundings> surroundings = new ConcurrentHashMap<>();
  private final Map<RoutesKey, Routes> routes = new ConcurrentHashMap<>();
  private final Map<Ref<Subnet>, Site> sites = new ConcurrentHashMap<>();
  private final Map<List<Ref<?>>, Backends> backends = new ConcurrentHashMap<>();

  private Network(Topology topology) {
    this.topology = topology;
    this.graph = TrafficGraph.of(topology);
    this.words = new Wording(topology);
    this.hosts = UnknownReads.memoize(() -> new Hosts(graph));
  }

  /** The one network of a topology. */
  public static Network of(Topology topology) {
    return TrafficGraph.of(topology).shared(Network.class, Network::new);
  }

  public Topology topology() {
    return topology;
  }

  public Places places() {
    return new Places(this);
  }

  public Answer answer(Place from, Place to, PortSet ports) {
    return Search.answer(this, from, to, ports);
  }

  /** The hosts of every NIC and scale set. */
  public List<Group> groups() {
    return groups.get();
  }

  /** The hosts of a machine, an IP configuration, a subnet, a group or an application gateway. */
  public List<Group> groupsOf(Ref<?> resource) {
    return topology.find(resource).orElse(null) instanceof ApplicationGateway gateway
        ? List.of(instancesOf(gateway))
        : Group.of(this, hosts().of(resource));
  }

  /** The machines in a pool, a NAT rule or a NAT pool, drained or not. */
  public List<Group> membersOf(Ref<?> target) {
    return ImmutableList.copyOf(Iterables.concat(backendsOf(target, target).groups().values()));
  }

  public Routes routes(Ref<Subnet> subnet) {
    return site(subnet).routes();
  }

  /** What one security group does to some packets, with the tags of a subnet. */
  public Answer filter(
      Ref<SecurityGroup> group,
      Ref<Subnet> subnet,
      Direction direction,
      Party from,
      Party to,
      PortSet ports) {
    List<Trail> start = List.of(new Trail(null, from, to, ports));
    return new Trails(
        topology,
        steps().filter(start, group, site(subnet), direction, () -> "in " + words.named(subnet)));
  }

  /** What both security groups of some hosts do to packets between them and another party. */
  public Answer filter(Group hosts, Direction direction, Party other, PortSet ports) {
    Trail start =
        direction == Direction.INBOUND
            ? new Trail(null, other, other, ports).toward(hosts)
            : new Trail(hosts, hosts.party(), other, ports);
    return new Trails(topology, steps().filter(List.of(start), hosts, direction));
  }

  /** Whether a rule's probes reach some members. Allowed if it has none. */
  public Answer probe(LoadBalancingRule rule, Group members) {
    List<Trail> probes = members.probesOf(rule);
    Gate unknownPort =
        words.missing(
            Hop.Kind.PROBE, rule.id(), "the probe of " + words.named(rule.id()) + " is not known");
    return new Trails(
        topology,
        probes.stream()
            .map(it -> Steps.healthOf(it) == it.verdict() ? it : it.with(unknownPort))
            .toList());
  }

  /** Whether some hosts get a public source address, whatever their rules and routes. */
  public Answer wayOut(Group group) {
    List<Trail> trails = new ArrayList<>();
    group
        .waysOut()
        .forEach(
            (part, gate) ->
                trails.add(
                    new Trail(part, part.party(), internet(), PortSet.allPorts()).then(gate)));
    return new Trails(topology, trails);
  }

  TrafficGraph graph() {
    return graph;
  }

  Gaps gaps() {
    return graph.gaps();
  }

  Wording words() {
    return words;
  }

  Hosts hosts() {
    return hosts.get();
  }

  Steps steps() {
    return steps.get();
  }

  WayOut wayOuts() {
    return wayOuts.get();
  }

  HiddenWays hiddenWays() {
    return hiddenWays.get();
  }

  Party internet() {
    return internet.get();
  }

  private Party findInternet() {
    List<Cidr> own = new ArrayList<>();
    topology.all(NETWORK).forEach(network -> own.addAll(prefixesOf(network.id())));
    topology.all(SUBNET).forEach(subnet -> own.addAll(subnet.prefixes()));
    topology.all(PEERING).forEach(peering -> own.addAll(peering.remotePrefixes()));
    Ranges<BigInteger> left = Party.internet().addresses().minus(AddressSpace.of(own));
    return left.isEmpty() ? Party.internet() : Party.outside(left);
  }

  /** Empty if the input does not tell all of the group's rules. */
  Optional<Filter> filterOf(Ref<SecurityGroup> group, Direction direction) {
    return filters.computeIfAbsent(
        new FilterKey(group, direction),
        unused ->
            topology.find(group).isEmpty() || gaps().moreChildren(group, SECURITY_RULE).isPresent()
                ? Optional.empty()
                : Optional.of(new Filter(this, group, direction)));
  }

  Site site(Ref<Subnet> id) {
    return sites.computeIfAbsent(id, this::findSite);
  }

  private Site findSite(Ref<Subnet> id) {
    Optional<Subnet> subnet = topology.find(id);
    Ref<VirtualNetwork> network = id.isUnknown() ? Ref.unknown(NETWORK) : id.parent(NETWORK);
    Optional<Ref<RouteTable>> table =
        subnet
            .map(it -> Gaps.link(it, Subnet.ROUTE_TABLE, ROUTE_TABLE))
            .orElse(Optional.of(Ref.unknown(ROUTE_TABLE)));
    Surroundings around =
        surroundings.computeIfAbsent(network, unused -> Surroundings.of(this, network));
    return new Site(
        id,
        network,
        subnet,
        subnet
            .map(it -> Gaps.link(it, Subnet.SECURITY_GROUP, SECURITY_GROUP))
            .orElse(Optional.of(Ref.unknown(SECURITY_GROUP))),
        routes.computeIfAbsent(
            new RoutesKey(network, table), unused -> new Routes(this, around, table)));
  }

  /** Empty if they are not known. */
  List<Cidr> prefixesOf(Ref<VirtualNetwork> network) {
    return topology
        .find(network)
        .filter(VirtualNetwork.PREFIXES::isKnown)
        .<List<Cidr>>map(it -> it.prefixes().asList())
        .orElse(List.of());
  }

  /** Why a network has a peering that could lead anywhere. */
  Optional<String> unknownPeerOf(Ref<VirtualNetwork> network) {
    return topology.children(network, PEERING).stream()
        .filter(it -> it.remoteNetwork().isUnknown())
        .findFirst()
        .map(it -> "the remote network of " + words.named(it.id()) + " is not known");
  }

  /** Why the input has resources of these types, given folded, that aztopo does not read. */
  Optional<String> passedOver(Set<String> types) {
    return topology.skipped().elementSet().stream()
        .filter(type -> types.contains(Names.fold(type)))
        .findFirst()
        .map(type -> "aztopo passed over the input's " + type);
  }

  Host plainHost(Ref<?> id, Ref<Subnet> subnet, IpVersion version) {
    return Host.plain(
        id,
        new Host.Profile(subnet, version, Optional.empty(), Set.of(), Set.of(), false, false),
        Ranges.none());
  }

  Group instancesOf(ApplicationGateway gateway) {
    Host host =
        plainHost(gateway.id(), gateway.subnet().orElse(Ref.unknown(SUBNET)), IpVersion.IPV4);
    return Group.of(this, List.of(host)).get(0);
  }

  Backends backendsOf(Ref<?> target, Ref<?> rule) {
    boolean byRule = !rule.equals(target) && graph.hasAdminStates(target);
    return backends.computeIfAbsent(
        List.of(target, byRule ? rule : target),
        unused ->
            Backends.of(this, byRule ? graph.membersOf(target, rule) : graph.membersOf(target)));
  }

  /** Whether a frontend has a public address. */
  Verdict isPublic(Ref<?> frontend) {
    Resource found = topology.find(frontend).orElse(null);
    if ((found instanceof Frontend it && it.isPublic())
        || (found instanceof AppGatewayFrontend other && other.publicIp().isPresent())) {
      return Verdict.YES;
    }
    return found == null || Front.of(topology, frontend).subnet().isUnknown()
        ? Verdict.UNKNOWN
        : Verdict.NO;
  }

  /** Whether a public IP or a load balancer has the Basic SKU. */
  Verdict isBasic(Ref<?> id) {
    Resource found = topology.find(id).orElse(null);
    Sku sku =
        found instanceof PublicIp ip && PublicIp.SKU.isKnown(ip)
            ? ip.sku()
            : found instanceof LoadBalancer lb && LoadBalancer.SKU.isKnown(lb)
                ? lb.sku()
                : Sku.UNKNOWN;
    return sku == Sku.UNKNOWN ? Verdict.UNKNOWN : Verdict.of(sku == Sku.BASIC);
  }
}
