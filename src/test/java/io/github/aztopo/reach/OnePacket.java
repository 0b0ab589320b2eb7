package io.github.aztopo.reach;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.PEERING;
import static io.github.aztopo.model.ResourceType.ROUTE;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;
import static io.github.aztopo.select.Verdict.NO;
import static io.github.aztopo.select.Verdict.YES;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.ApplicationSecurityGroup;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.SecurityRule.Access;
import io.github.aztopo.model.SecurityRule.Direction;
import io.github.aztopo.model.SecurityRule.IpProtocol;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.select.Verdict;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Judges one packet at a time in a {@link RandomNetworks} estate, straight from the model. It
 * shares no code with the analysis of sets.
 */
final class OnePacket {
  private static final IpAddress PROBES = IpAddress.parse("168.63.129.16");

  /** Stands for a public frontend's address, which the estates do not give. */
  private static final IpAddress SOME_PUBLIC = IpAddress.parse("20.0.0.1");

  record Packet(IpAddress from, int fromPort, IpAddress to, Protocol protocol, int port) {
    Packet to(IpAddress address, int newPort) {
      return new Packet(from, fromPort, address, protocol, newPort);
    }
  }

  private final Topology topology;
  private final Map<IpAddress, IpConfiguration> holders = new HashMap<>();

  OnePacket(Topology topology) {
    this.topology = topology;
    topology.all(IP_CONFIGURATION).forEach(it -> holders.put(address(it), it));
  }

  static IpAddress address(IpConfiguration configuration) {
    return configuration.privateAddress().orElseThrow();
  }

  private static boolean isPublic(IpAddress address) {
    return !Cidr.parse("10.0.0.0/8").contains(address) && !Cidr.parse("fd00::/8").contains(address);
  }

  private static Verdict agreed(Verdict one, Verdict other) {
    return one == other ? one : Verdict.UNKNOWN;
  }

  private Subnet subnet(IpConfiguration at) {
    return topology.find(at.subnet().orElseThrow()).orElseThrow();
  }

  private List<Route> routes(Subnet subnet) {
    return subnet
        .routeTable()
        .map(table -> topology.children(table, ROUTE))
        .orElse(ImmutableList.of());
  }

  private boolean peers(Ref<VirtualNetwork> one, Ref<VirtualNetwork> other) {
    return topology.children(one, PEERING).stream()
        .anyMatch(it -> it.remoteNetwork().equals(other));
  }

  /** The prefix of the subnet's network, or of a peer, that holds an address. */
  private Optional<Cidr> near(Subnet subnet, IpAddress address) {
    return topology.all(NETWORK).stream()
        .filter(
            it ->
                it.id().equals(subnet.network())
                    || (peers(it.id(), subnet.network()) && peers(subnet.network(), it.id())))
        .flatMap(it -> it.prefixes().stream())
        .filter(it -> it.contains(address))
        .findFirst();
  }

  private Verdict matches(String text, IpAddress address, Subnet subnet) {
    boolean probe = address.equals(PROBES);
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "*" -> YES;
      case "azureloadbalancer" -> Verdict.of(probe);
      case "internet" -> probe ? Verdict.UNKNOWN : Verdict.of(isPublic(address));
      case "storage" -> isPublic(address) && !probe ? Verdict.UNKNOWN : NO;
      case "virtualnetwork" ->
          routes(subnet).stream()
              .map(
                  it ->
                      holds(it.prefix(), address)
                          .and(it.nextHopAddress().isPresent() ? YES : Verdict.UNKNOWN))
              .reduce(Verdict.of(probe || near(subnet, address).isPresent()), Verdict::or);
      default -> holds(text, address);
    };
  }

  private static Verdict holds(String prefix, IpAddress address) {
    Cidr cidr = Cidr.parse(prefix);
    return address.equals(SOME_PUBLIC)
            && cidr.version() == IpVersion.IPV4
            && cidr.length() > 0
            && isPublic(cidr.first())
        ? Verdict.UNKNOWN
        : Verdict.of(cidr.contains(address));
  }

  private Verdict matches(
      Set<String> texts,
      List<Ref<ApplicationSecurityGroup>> groups,
      IpAddress address,
      Subnet subnet) {
    boolean member =
        holders.containsKey(address)
            && groups.stream().anyMatch(group -> joins(holders.get(address), group));
    return texts.stream()
        .map(text -> matches(text, address, subnet))
        .reduce(Verdict.of(member), Verdict::or);
  }

  private boolean joins(IpConfiguration member, Ref<?> target) {
    return topology.associations().stream()
        .anyMatch(it -> it.ipConfiguration().equals(member.id()) && it.target().equals(target));
  }

  private static boolean lists(Set<String> ranges, int port) {
    return ranges.isEmpty()
        || ranges.stream()
            .map(range -> Splitter.on('-').splitToList(range.replace("*", "0-65535")))
            .anyMatch(
                ends ->
                    Integer.parseInt(ends.get(0)) <= port
                        && port <= Integer.parseInt(ends.get(ends.size() - 1)));
  }

  private Verdict group(
      Ref<SecurityGroup> group, Direction direction, Subnet subnet, Packet packet) {
    Verdict inside =
        matches("VirtualNetwork", packet.from(), subnet)
            .and(matches("VirtualNetwork", packet.to(), subnet));
    Verdict result =
        inside.or(
            direction == Direction.INBOUND
                ? matches("AzureLoadBalancer", packet.from(), subnet)
                : matches("Internet", packet.to(), subnet));
    List<SecurityRule> lastFirst =
        ImmutableList.sortedCopyOf(
            Comparator.comparing(SecurityRule::priority).reversed(),
            topology.children(group, SECURITY_RULE));
    for (SecurityRule rule : lastFirst) {
      Verdict match =
          Verdict.of(
                  rule.direction() == direction
                      && (rule.protocol() == IpProtocol.ANY
                          || rule.protocol().name().equals(packet.protocol().name()))
                      && lists(rule.sourcePorts(), packet.fromPort())
                      && lists(rule.destinationPorts(), packet.port()))
              .and(matches(rule.allSources(), rule.sourceGroups(), packet.from(), subnet))
              .and(matches(rule.allDestinations(), rule.destinationGroups(), packet.to(), subnet));
      Verdict access = Verdict.of(rule.access() == Access.ALLOW);
      result = match == YES ? access : match == NO ? result : agreed(access, result);
    }
    return result;
  }

  private List<Ref<SecurityGroup>> groups(IpConfiguration at) {
    return Stream.concat(
            subnet(at).securityGroup().stream(),
            topology.find(at.nic()).orElseThrow().securityGroup().stream())
        .toList();
  }

  private Verdict filter(IpConfiguration at, Direction direction, Packet packet) {
    return groups(at).stream()
        .map(it -> group(it, direction, subnet(at), packet))
        .reduce(YES, Verdict::and);
  }

  /** Unknown means an appliance. */
  private Verdict route(IpConfiguration at, IpAddress to) {
    Subnet subnet = subnet(at);
    Optional<Cidr> near = near(subnet, to);
    Optional<Route> user =
        routes(subnet).stream()
            .filter(
                it ->
                    Cidr.parse(it.prefix()).contains(to)
                        && Cidr.parse(it.prefix()).length() >= near.map(Cidr::length).orElse(0))
            .max(Comparator.comparing(it -> Cidr.parse(it.prefix()).length()));
    if (user.isEmpty()) {
      return Verdict.of(near.isPresent() || isPublic(to));
    }
    if (user.get().nextHopAddress().isPresent()) {
      return near(subnet, user.get().nextHopAddress().get()).isPresent() ? Verdict.UNKNOWN : NO;
    }
    return Verdict.of(user.get().nextHop() == Route.NextHop.INTERNET && isPublic(to));
  }

  /** The estates describe no appliance, so one that a subnet can reach may forward to it. */
  private Verdict throughAppliance(Subnet subnet) {
    return routes(subnet).stream()
            .flatMap(it -> it.nextHopAddress().stream())
            .anyMatch(hop -> near(subnet, hop).isPresent())
        ? Verdict.UNKNOWN
        : NO;
  }

  private Verdict receive(IpConfiguration at, Packet packet) {
    Verdict reply = route(at, packet.from());
    return filter(at, Direction.INBOUND, packet)
        .and(isPublic(packet.from()) ? Verdict.of(reply == YES && !groups(at).isEmpty()) : reply);
  }

  /** From a machine or a client to a machine's private address or, for a client, its public IP. */
  Verdict direct(Packet packet) {
    IpConfiguration receiver = requireNonNull(holders.get(packet.to()));
    IpConfiguration sender = holders.get(packet.from());
    if (packet.from().version() != packet.to().version()) {
      return NO;
    }
    if (sender == null) {
      return (receiver.publicIp().isPresent() ? receive(receiver, packet) : NO)
          .or(throughAppliance(subnet(receiver)));
    }
    Verdict route = route(sender, packet.to());
    return filter(sender, Direction.OUTBOUND, packet)
        .and(route == YES ? receive(receiver, packet) : route);
  }

  /** Through a rule to the member that the packet is addressed to, on the rule's own ports. */
  Verdict balanced(LoadBalancingRule rule, Packet packet) {
    IpConfiguration member = requireNonNull(holders.get(packet.to()));
    IpConfiguration sender = holders.get(packet.from());
    Frontend frontend = topology.find(rule.frontend()).orElseThrow();
    if (!joins(member, rule.pools().get(0))
        || rule.protocol() != packet.protocol()
        || frontend.isPublic() != (sender == null)
        || packet.from().version() != IpVersion.IPV4
        || member.equals(sender)) {
      return NO;
    }
    IpAddress front = frontend.privateAddress().orElse(SOME_PUBLIC);
    Packet delivered = packet.to(packet.to(), rule.backendPort());
    int probed = topology.find(rule.probe().orElseThrow()).orElseThrow().port();
    Verdict healthy =
        RandomNetworks.SOURCE_PORTS.stream()
            .map(
                port ->
                    filter(
                        member,
                        Direction.INBOUND,
                        new Packet(PROBES, port, packet.to(), Protocol.TCP, probed)))
            .reduce(NO, Verdict::or);
    Verdict received =
        healthy.and(
            receive(
                member, rule.floatingIp() ? delivered.to(front, rule.backendPort()) : delivered));
    if (sender == null) {
      return received;
    }
    Verdict route = route(sender, front);
    return agreed(
            filter(sender, Direction.OUTBOUND, packet.to(front, rule.frontendPort())),
            filter(sender, Direction.OUTBOUND, delivered))
        .and(route == YES ? received : route);
  }

  /** From a machine to an address on the internet. */
  Verdict out(Packet packet) {
    IpConfiguration sender = requireNonNull(holders.get(packet.from()));
    if (packet.from().version() != packet.to().version()) {
      return NO;
    }
    boolean open = subnet(sender).defaultOutboundAccess();
    List<LoadBalancingRule> rules =
        topology.all(LOAD_BALANCING_RULE).stream()
            .filter(it -> joins(sender, it.pools().get(0)))
            .toList();
    boolean lent =
        rules.stream()
            .anyMatch(
                it ->
                    it.loadBalancer().name().equals("outer") && it.protocol() == packet.protocol());
    Verdict way =
        Verdict.of(sender.publicIp().isPresent())
            .or(Verdict.of(lent).and(open ? YES : Verdict.UNKNOWN))
            .or(
                Verdict.of(open && rules.isEmpty())
                    .and(sender.version() == IpVersion.IPV4 ? YES : Verdict.UNKNOWN));
    Verdict route = route(sender, packet.to());
    return filter(sender, Direction.OUTBOUND, packet).and(route == YES ? way : route);
  }
}
