package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PEERING;
import static io.github.aztopo.model.ResourceType.ROUTE;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.traffic.PassedOver;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Routes to virtual appliances that deploy, but carry nothing. */
final class NextHopRules extends Chapter {
  private final AzureRule reachable =
      warning(
          "next-hop-unreachable",
          Scope.of(ROUTE, SUBNET, PEERING).via(Subnet.ROUTE_TABLE).and(PassedOver.PEERING),
          "A route's next hop lies in the network of each subnet that uses it, or in one that is peered with it.",
          "Correct the address, or peer the two networks. Azure drops what this route takes.");
  private final AzureRule forwarding =
      warning(
          "appliance-not-forwarding",
          Scope.ofMembersAnd(ROUTE, SUBNET, NIC, PEERING, LOAD_BALANCING_RULE)
              .via(
                  Subnet.ROUTE_TABLE,
                  IpConfiguration.SUBNET,
                  Frontend.SUBNET,
                  LoadBalancingRule.FRONTEND,
                  LoadBalancingRule.POOLS),
          "The NIC at a route's next hop, or each one behind the load balancer there, has IP forwarding on.",
          "Turn IP forwarding on for the appliance's NIC.");
  private final AzureRule loop =
      warning(
          "route-loop",
          Scope.of(ROUTE, SUBNET, NIC).via(Subnet.ROUTE_TABLE, IpConfiguration.SUBNET),
          "An appliance's own subnet does not use the route that leads to it. A default route is exempt if the appliance has a second NIC to leave by.",
          "Put the appliance in a subnet of its own, with another route table.");

  private final AzureRule hairpin =
      warning(
          "internal-lb-hairpin",
          Sources.LB_COMPONENTS,
          Scope.ofMembersAnd(ROUTE, SUBNET, NIC, LOAD_BALANCING_RULE)
              .via(
                  Subnet.ROUTE_TABLE,
                  IpConfiguration.SUBNET,
                  Frontend.SUBNET,
                  LoadBalancingRule.FRONTEND,
                  LoadBalancingRule.POOLS),
          "No route sends the members of an internal load balancer to its frontend, which a member cannot reach. A default route is exempt if they have a second NIC.",
          "Give the members' subnet another route table.");

  NextHopRules() {
    super("Next hops", Sources.ROUTES);
  }

  @Override
  void inspect(Inspection in) {
    ListMultimap<IpAddress, Resource> holders = null;
    for (Route route : in.own(ROUTE)) {
      List<Subnet> subnets = in.topology.referrers(route.routeTable(), SUBNET);
      for (AzureRule rule : subnets.isEmpty() ? List.<AzureRule>of() : rules()) {
        in.check(rule, route).requireKnown(route, Route.NEXT_HOP, Route.NEXT_HOP_ADDRESS);
      }
      if (subnets.isEmpty()
          || !route.knows(Route.NEXT_HOP)
          || route.nextHop() != Route.NextHop.VIRTUAL_APPLIANCE
          || route.nextHopAddress().isEmpty()) {
        continue;
      }
      holders = holders == null ? holders(in) : holders;
      IpAddress hop = route.nextHopAddress().get();
      for (Ref<VirtualNetwork> network :
          ImmutableSet.copyOf(Lists.transform(subnets, Subnet::network))) {
        Ref<VirtualNetwork> home = networkOfHop(in, route, network, hop);
        if (home != null) {
          checkHolder(in, route, home, holders.get(hop));
        }
      }
    }
  }

  private static ListMultimap<IpAddress, Resource> holders(Inspection in) {
    ListMultimap<IpAddress, Resource> holders = ArrayListMultimap.create();
    in.topology
        .all(IP_CONFIGURATION)
        .forEach(it -> it.privateAddress().ifPresent(address -> holders.put(address, it)));
    in.topology
        .all(FRONTEND)
        .forEach(it -> it.privateAddress().ifPresent(address -> holders.put(address, it)));
    for (ResourceType<NetworkService> type : NetworkService.types()) {
      in.topology
          .all(type)
          .forEach(it -> it.privateAddresses().forEach(address -> holders.put(address, it)));
    }
    return holders;
  }

  /**
   * The network, of one and its peers, that holds the hop. Null if none does or that is unknown.
   */
  private @Nullable Ref<VirtualNetwork> networkOfHop(
      Inspection in, Route route, Ref<VirtualNetwork> network, IpAddress hop) {
    Check check = in.check(reachable, route);
    List<Ref<VirtualNetwork>> candidates = new ArrayList<>(List.of(network));
    in.topology.children(network, PEERING).forEach(it -> candidates.add(it.remoteNetwork()));
    Ref<VirtualNetwork> undescribed =
        in.gaps.moreChildren(network, PEERING).isEmpty() ? null : network;
    for (Ref<VirtualNetwork> candidate : candidates) {
      Set<Cidr> prefixes =
          in.topology.find(candidate).map(VirtualNetwork::prefixes).orElse(ImmutableSortedSet.of());
      if (prefixes.stream().anyMatch(prefix -> prefix.contains(hop))) {
        return candidate;
      }
      undescribed = prefixes.isEmpty() ? candidate : undescribed;
    }
    if (undescribed != null) {
      for (AzureRule rule : rules()) {
        in.check(rule, route).skip("The input does not tell which network holds %s.", hop);
      }
    } else if (in.isComplete(reachable)) {
      check.fail("Its next hop %s is outside %s and its peers.", hop, network);
    }
    return null;
  }

  private void checkHolder(
      Inspection in, Route route, Ref<VirtualNetwork> network, List<Resource> holders) {
    for (Resource holder : holders) {
      if (holder instanceof IpConfiguration configuration) {
        Optional<Ref<Subnet>> subnet = in.traffic.addresses().subnetOf(configuration);
        if (in.wiring.networkOf(subnet).equals(network)) {
          checkForwards(in, route, List.of(configuration.nic()));
          Check looping = in.check(loop, route);
          Subnet own = looping.findOrSkip(subnet);
          if (own != null
              && looping.is(own, Subnet.ROUTE_TABLE, Optional.of(route.routeTable()))
              && !leavesByAnotherNic(in, looping, route, configuration.nic())) {
            looping.fail(
                "It leads to %s, whose own subnet %s uses it too.", configuration.nic(), own);
          }
          return;
        }
      } else if (holder instanceof Frontend frontend) {
        if (in.wiring.networkOf(frontend.subnet()).equals(network)) {
          Set<Ref<Nic>> nics = nicsBehind(in, frontend);
          checkForwards(in, route, nics);
          checkHairpin(in, route, frontend, nics);
          return;
        }
      } else {
        return; // A firewall forwards by nature.
      }
    }
    for (AzureRule rule : List.of(forwarding, loop, hairpin)) {
      in.check(rule, route)
          .skip("The input does not tell what holds %s.", route.nextHopAddress().orElseThrow());
    }
  }

  /**
   * Firewall vendors route 0.0.0.0/0 of the inner subnet to the firewall, which has an outer NIC.
   */
  private static boolean leavesByAnotherNic(Inspection in, Check check, Route route, Ref<Nic> nic) {
    if (in.gaps.moreReferrers(nic, VM).isPresent() && in.topology.vmsOf(nic).isEmpty()) {
      check.skipFor("VM", nic);
      return true;
    }
    return in.topology.vmsOf(nic).stream().anyMatch(vm -> vm.nics().size() > 1)
        && (!check.requireKnown(route, Route.PREFIX) || route.prefix().equals("0.0.0.0/0"));
  }

  private void checkHairpin(Inspection in, Route route, Frontend frontend, Set<Ref<Nic>> nics) {
    Check check = in.check(hairpin, route);
    Set<Ref<Nic>> routed = new LinkedHashSet<>();
    for (Subnet subnet : in.topology.referrers(route.routeTable(), SUBNET)) {
      in.topology.referrers(subnet.id(), IP_CONFIGURATION).stream()
          .map(IpConfiguration::nic)
          .filter(nic -> nics.contains(nic) && !leavesByAnotherNic(in, check, route, nic))
          .forEach(routed::add);
    }
    if (!routed.isEmpty()) {
      check.fail("It sends %s to %s, the frontend of their own load balancer.", routed, frontend);
    }
  }

  private static Set<Ref<Nic>> nicsBehind(Inspection in, Frontend frontend) {
    Set<Ref<Nic>> nics = new LinkedHashSet<>();
    for (LoadBalancingRule rule : in.topology.referrers(frontend.id(), LOAD_BALANCING_RULE)) {
      for (Ref<BackendPool> pool : rule.pools()) {
        for (Backend backend : in.wiring.pool(pool).backends) {
          if (backend.id().type() == IP_CONFIGURATION) {
            nics.add(backend.id().parent(NIC));
          }
        }
      }
    }
    return nics;
  }

  /** Many routes may lead to one NIC. The finding names none of them, so that it is given once. */
  private void checkForwards(Inspection in, Route route, Collection<Ref<Nic>> nics) {
    for (Ref<Nic> id : nics) {
      Check check = in.checkEither(forwarding, id, route.id());
      Nic nic = check.findOrSkip(id);
      if (nic != null && check.is(nic, Nic.IP_FORWARDING, false)) {
        check.fail(
            "Routes lead to %s through %s, but its IP forwarding is off.",
            nic, route.nextHopAddress().orElseThrow());
      }
    }
  }
}
