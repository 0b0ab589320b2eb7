package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.ROUTE;
import static io.github.aztopo.model.ResourceType.ROUTE_TABLE;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.SecurityRule.Direction;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.reach.Answer;
import io.github.aztopo.reach.End;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.Reach;
import io.github.aztopo.reach.Reachability;
import io.github.aztopo.reach.TrafficPath;
import io.github.aztopo.reach.engine.Group;
import io.github.aztopo.reach.engine.Host;
import io.github.aztopo.reach.engine.Network;
import io.github.aztopo.reach.engine.Party;
import io.github.aztopo.traffic.Listener;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Machines that the internet can reach, and what goes wrong for them in particular. */
final class ExposureRules extends Chapter {
  private static final Scope EXPOSED =
      Scope.ofMembersAnd(NIC, LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL)
          .via(
              IpConfiguration.PUBLIC_IP, Frontend.PUBLIC_IP, LoadBalancingRule.POOLS, NatRule.POOL);

  private static final Scope ROUTED =
      Scope.ofMembersAnd(NIC, LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL, SUBNET, ROUTE_TABLE, ROUTE)
          .via(
              IpConfiguration.PUBLIC_IP,
              Frontend.PUBLIC_IP,
              LoadBalancingRule.POOLS,
              NatRule.POOL,
              Subnet.ROUTE_TABLE,
              Route.PREFIX,
              Route.NEXT_HOP);

  private final AzureRule managementOpen =
      warning(
          "management-port-open",
          EXPOSED,
          "No machine takes SSH or RDP, TCP 22 or 3389, from the whole internet, through a public IP or a load balancer, wherever its replies are routed.",
          "Allow only your own addresses, or use Azure Bastion or a VPN.");
  private final AzureRule asymmetric =
      warning(
          "asymmetric-return",
          Sources.FIREWALL_AND_LB,
          ROUTED,
          "The subnet of a machine that takes traffic from the internet does not route 0.0.0.0/0 elsewhere, unless a narrower route leads to the internet.",
          "Bring the traffic in through the appliance, or route the clients' addresses to Internet.");
  private final AzureRule tagWidened =
      warning(
          "vnet-tag-widened",
          Sources.issue("MicrosoftDocs/azure-docs", 22178),
          ROUTED,
          "The default rule AllowVnetInBound admits no public address to a machine with a public entry. A user route adds its prefix to the VirtualNetwork tag.",
          "Add an inbound rule that denies Internet after your own rules, or narrow the route.");

  ExposureRules() {
    super("Exposure to the internet", Sources.SECURITY_GROUPS);
  }

  @Override
  void inspect(Inspection in) {
    SetMultimap<Ref<?>, Ref<Subnet>> exposed = exposed(in);
    if (exposed.isEmpty()) {
      return;
    }
    Causes open = new Causes(in, managementOpen);
    for (TrafficPath path :
        Reach.in(in.topology)
            .from(End.internet())
            .to(End.of(exposed.keySet()))
            .ports(PortSet.ports(22, 3389))
            .paths()) {
      checkManagement(in, path, open);
    }
    open.report("It opens %s of %s to the whole internet.");

    Causes diverted = new Causes(in, asymmetric);
    Causes widened = new Causes(in, tagWidened);
    if (in.gaps.more(SUBNET).isPresent()
        || in.topology.all(SUBNET).stream()
            .anyMatch(it -> !it.knows(Subnet.ROUTE_TABLE) || it.routeTable().isPresent())) {
      for (Group group : Network.of(in.topology).groups()) {
        List<Host> hosts =
            group.hosts().stream()
                .filter(host -> exposed.containsEntry(host.id(), group.subnet()))
                .toList();
        if (!hosts.isEmpty()) {
          checkRoutes(in, group, Lists.transform(hosts, Host::machine), diverted, widened);
        }
      }
    }
    diverted.report(
        "It sends the replies to internet clients elsewhere, so the open ports (%s) of %s give no answer.");
    widened.report(
        "Its routes put public addresses in the VirtualNetwork tag, so AllowVnetInBound admits them on %s to %s.");
  }

  /**
   * The IP configurations and scale sets that have a public IP or stand behind a public rule, with
   * the subnets in which they do. A scale set may have other NICs that do not.
   */
  private SetMultimap<Ref<?>, Ref<Subnet>> exposed(Inspection in) {
    SetMultimap<Ref<?>, Ref<Subnet>> exposed = LinkedHashMultimap.create();
    for (IpConfiguration configuration : in.own(IP_CONFIGURATION)) {
      if (configuration.publicIp().isPresent()) {
        exposed.put(
            configuration.id(),
            in.traffic.addresses().subnetOf(configuration).orElse(Ref.unknown(SUBNET)));
      }
    }
    for (ScaleSet scaleSet : in.own(SCALE_SET)) {
      scaleSet.ipConfigurations().stream()
          .filter(ScaleSetIpConfiguration::publicIpPerInstance)
          .forEach(it -> exposed.put(scaleSet.id(), it.subnet().orElse(Ref.unknown(SUBNET))));
    }
    Set<Group> seen = Sets.newIdentityHashSet();
    for (Balancer balancer : in.wiring.balancers()) {
      for (Listener listener : balancer.isGlobal() ? List.<Listener>of() : balancer.listeners) {
        if (balancer.exposure(in.check(managementOpen, listener.id())) == Exposure.PUBLIC) {
          for (Group group : InboundTrafficRules.membersOf(in, listener)) {
            if (seen.add(group)) {
              group.hosts().stream()
                  .map(Host::id)
                  .filter(in::owns)
                  .forEach(id -> exposed.put(id, group.subnet()));
            }
          }
        }
      }
    }
    return exposed;
  }

  /**
   * The cause is the last security rule that admits it or, where there is none, the Basic entry.
   */
  private void checkManagement(Inspection in, TrafficPath path, Causes open) {
    List<Ref<?>> machines = path.to().machines();
    if (machines.isEmpty() || !path.from().isWholeInternet()) {
      return;
    }
    // The packets arrive wherever the replies go, which beside a gateway no input tells. But if
    // the route that diverts them also opened the port, asymmetric-return reports that route.
    boolean replyCounts = restsOnVnetTag(path);
    List<Hop> obstacles =
        path.hops().stream()
            .filter(hop -> hop.verdict() != Reachability.ALLOWED)
            .filter(hop -> replyCounts || hop.kind() != Hop.Kind.REPLY)
            .toList();
    if (!obstacles.isEmpty()) {
      if (obstacles.stream().noneMatch(hop -> hop.verdict() == Reachability.BLOCKED)) {
        Causes.skip(in.check(managementOpen, machines.get(0)), obstacles.get(0));
      }
      return;
    }
    Ref<?> cause = machines.get(0);
    for (Hop hop : path.hops()) {
      if (hop.kind() == Hop.Kind.SECURITY_RULE || hop.kind() == Hop.Kind.NO_SECURITY_GROUP) {
        cause = hop.resource();
      }
    }
    open.add(cause, path.ports(), machines);
  }

  /**
   * A default route that breaks the replies also widens the tag, and is reported for the replies.
   */
  private void checkRoutes(
      Inspection in, Group group, List<Ref<?>> machines, Causes diverted, Causes widened) {
    Ref<?> host = machines.get(0);
    Network network = Network.of(in.topology);
    Check check = in.check(asymmetric, host);
    Subnet subnet = check.findOrSkip(group.subnet());
    if (subnet == null || check.lacks(subnet, Subnet.ROUTE_TABLE)) {
      in.check(tagWidened, host).findOrSkip(group.subnet());
      return;
    }
    Answer inbound = network.filter(group, Direction.INBOUND, Party.internet(), PortSet.allPorts());
    if (inbound.allowed().isEmpty()) {
      List.of(asymmetric, tagWidened)
          .forEach(rule -> Causes.isBlocked(in.check(rule, host), inbound));
      return;
    }
    Route route = RouteRules.defaultRoute(in, check, subnet);
    if (route != null
        && check.requireKnown(route, Route.NEXT_HOP)
        && in.owns(route.routeTable())
        && in.gaps.moreChildren(route.routeTable(), ROUTE).isEmpty()
        && in.topology.children(route.routeTable(), ROUTE).stream()
            .allMatch(
                it ->
                    check.requireKnown(it, Route.NEXT_HOP)
                        && it.nextHop() != Route.NextHop.INTERNET)) {
      diverted.add(route.id(), inbound.allowed(), machines);
    } else if (subnet.routeTable().isPresent() && network.routes(subnet.id()).publicPartOfTag()) {
      for (TrafficPath path : inbound.paths()) {
        if (path.verdict() == Reachability.ALLOWED && restsOnVnetTag(path)) {
          widened.add(subnet.routeTable().get(), path.ports(), machines);
        }
      }
    }
  }

  private static boolean restsOnVnetTag(TrafficPath path) {
    return path.hops().stream().anyMatch(hop -> hop.rule().equals(Optional.of("AllowVnetInBound")));
  }
}
