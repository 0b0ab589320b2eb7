package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NETWORK_GATEWAY;
import static io.github.aztopo.model.ResourceType.PEERING;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.RangeMap;
import com.google.common.collect.TreeRangeMap;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Peering;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.VirtualNetwork;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Peerings between networks. Each side is a resource of its own. */
final class PeeringRules extends Chapter {
  private final AzureRule noOverlap =
      error(
          "peering-no-overlap",
          Scope.of(PEERING),
          "The address spaces of a network and of all its peers do not overlap. A peering of chosen subnets, or of IPv6 alone, is not checked.",
          "Give one of the networks another address space.");
  private final AzureRule remoteGateway =
      error(
          "peering-remote-gateway",
          Scope.of(PEERING, NETWORK_GATEWAY, SUBNET)
              .via(NetworkService.SUBNETS, Peering.REMOTE_NETWORK),
          "A network uses a remote gateway through at most one peering, and only if it has no gateway and the remote network has one. A remote gateway subnet with no gateway, or a way back without gateway transit, is a warning.",
          "Use remote gateways on the one peering to the hub, and allow gateway transit on the hub's side.");
  private final AzureRule oneSided =
      warning(
          "peering-one-sided",
          Scope.of(PEERING),
          "A peering has its counterpart in the remote network.",
          "Add the peering back. Until then no traffic flows.");
  private final AzureRule basicBalancer =
      warning(
          "basic-lb-global-peering",
          Scope.of(PEERING, LOAD_BALANCER).via(Frontend.SUBNET),
          "A network with an internal Basic load balancer has no peer in another region, which could not reach it.",
          "Upgrade the load balancer to Standard.");

  /** A prefix of a network. */
  private record Block(Ref<VirtualNetwork> network, Cidr prefix) {}

  PeeringRules() {
    super("Peerings", Sources.PEERINGS);
  }

  @Override
  void inspect(Inspection in) {
    Map<List<Ref<VirtualNetwork>>, Peering> byEnds = new HashMap<>();
    Set<Ref<VirtualNetwork>> networks = new LinkedHashSet<>();
    for (Peering peering : in.topology.all(PEERING)) {
      byEnds.put(List.of(peering.network(), peering.remoteNetwork()), peering);
      networks.add(peering.network());
    }
    Set<Set<Ref<VirtualNetwork>>> reported = new HashSet<>();
    for (Ref<VirtualNetwork> network : networks) {
      checkOverlaps(in, network, reported);
    }
    Claims transit = new Claims(in, remoteGateway);
    for (Peering peering : in.own(PEERING)) {
      Peering back = byEnds.get(List.of(peering.remoteNetwork(), peering.network()));
      Check check = in.check(oneSided, peering);
      if (back == null && check.requireDefined(peering.remoteNetwork())) {
        if (in.gaps.moreChildren(peering.remoteNetwork(), PEERING).isPresent()
            || byEnds.containsKey(List.of(peering.remoteNetwork(), Ref.unknown(NETWORK)))
            || !in.exists(peering.network())) {
          check.skipFor("peerings", peering.remoteNetwork());
        } else {
          check.fail("%s has no peering back to %s.", peering.remoteNetwork(), peering.network());
        }
      }
      checkTransit(in, peering, back, transit);
    }
    for (Frontend frontend : networks.isEmpty() ? List.<Frontend>of() : in.own(FRONTEND)) {
      checkBasic(in, frontend);
    }
  }

  /** Both sides of a peering show one overlap, which is reported once. */
  private void checkOverlaps(
      Inspection in, Ref<VirtualNetwork> network, Set<Set<Ref<VirtualNetwork>>> reported) {
    RangeMap<IpAddress, Block> taken = TreeRangeMap.create();
    for (Cidr prefix : prefixesOf(in, network)) {
      taken.put(AddressText.range(prefix), new Block(network, prefix));
    }
    for (Peering peering : in.topology.children(network, PEERING)) {
      Check check = in.check(noOverlap, peering);
      Ref<VirtualNetwork> remote = peering.remoteNetwork();
      if (!check.requireKnown(
          peering, Peering.LOCAL_SUBNETS, Peering.REMOTE_SUBNETS, Peering.IPV6_ONLY)) {
        continue;
      }
      if (peering.ipv6Only()
          || !peering.localSubnets().isEmpty()
          || !peering.remoteSubnets().isEmpty()) {
        check.skip(
            "It peers only a part of the networks, and no source says what may then overlap.");
        continue;
      }
      for (Ref<VirtualNetwork> end : List.of(network, remote)) {
        if (check.findOrSkip(end) != null && prefixesOf(in, end).isEmpty()) {
          check.skipFor("address space", end);
        }
      }
      check.requireDefined(network);
      for (Cidr prefix : prefixesOf(in, remote)) {
        Block holder =
            Claims.claimRange(taken, AddressText.range(prefix), new Block(remote, prefix));
        if (holder != null
            && !holder.network().equals(remote)
            && !peering.external()
            && reported.add(Set.of(holder.network(), remote))) {
          reportOverlap(check, network, holder, new Block(remote, prefix));
        }
      }
    }
  }

  private static void reportOverlap(
      Check check, Ref<VirtualNetwork> network, Block one, Block other) {
    Cidr shared = one.prefix().contains(other.prefix()) ? other.prefix() : one.prefix();
    if (one.network().equals(network)) {
      check.fail("%s and its peer %s share %s.", network, other.network(), shared);
    } else {
      check
          .refusedAs("VnetAddressSpaceOverlapsWithAlreadyPeeredVnet")
          .fail(
              "%s and %s are both peered with %s, and share %s.",
              one.network(), other.network(), network, shared);
    }
  }

  /** A misaligned prefix has a finding of its own. */
  private static List<Cidr> prefixesOf(Inspection in, Ref<VirtualNetwork> network) {
    return in.topology.find(network).stream()
        .flatMap(it -> it.prefixes().stream())
        .filter(Cidr::isWellFormed)
        .toList();
  }

  private void checkTransit(
      Inspection in, Peering peering, @Nullable Peering back, Claims transit) {
    Check check = in.check(remoteGateway, peering);
    if (!check.is(peering, Peering.USE_REMOTE_GATEWAYS, true)) {
      return;
    }
    check.requireDefined(peering.network());
    Claims.Clash clash = transit.claim(peering.network(), peering);
    List<NetworkService> local = gatewaysIn(in, peering.network());
    Ref<VirtualNetwork> remote = peering.remoteNetwork();
    if (clash != null) {
      clash.check().fail("%s and %s both use remote gateways.", clash.holder(), peering);
    } else if (!local.isEmpty()) {
      check.fail("It uses remote gateways, but %s has its own: %s.", peering.network(), local);
    } else if (!gatewaysIn(in, remote).isEmpty()) {
      if (back != null && check.is(back, Peering.ALLOW_GATEWAY_TRANSIT, false)) {
        check.warn("It uses remote gateways, but %s does not allow gateway transit.", back);
      }
    } else if (check.requireDefined(remote) && in.isComplete(remoteGateway)) {
      reportNoGateway(in, check, remote);
    }
  }

  /** A route server will do too, and a gateway is often deployed apart from its network. */
  private static void reportNoGateway(Inspection in, Check check, Ref<VirtualNetwork> remote) {
    if (in.gaps.more(NETWORK_GATEWAY).isPresent()
        || in.gaps.moreChildren(remote, SUBNET).isPresent()
        || in.owns(remote.child(SUBNET, "RouteServerSubnet"))) {
      check.skipFor("gateways", remote);
    } else if (in.owns(remote.child(SUBNET, "GatewaySubnet"))) {
      check.warn("It uses remote gateways, but the input puts none in %s.", remote);
    } else {
      check
          .refusedAs("RemoteVnetHasNoGateways")
          .fail("It uses remote gateways, but %s has no GatewaySubnet.", remote);
    }
  }

  private static List<NetworkService> gatewaysIn(Inspection in, Ref<VirtualNetwork> network) {
    return in.topology.all(NETWORK_GATEWAY).stream()
        .filter(
            gateway ->
                gateway.subnets().stream()
                    .anyMatch(it -> !it.isUnknown() && it.parent(NETWORK).equals(network)))
        .toList();
  }

  private void checkBasic(Inspection in, Frontend frontend) {
    Check check = in.check(basicBalancer, frontend);
    if (frontend.subnet().isEmpty() || check.skuOf(frontend.loadBalancer()) != Sku.BASIC) {
      return;
    }
    VirtualNetwork network = check.findOrSkip(frontend.subnet().get().parent(NETWORK));
    Region region = network == null ? null : check.valueOrSkip(network, Resource.REGION);
    if (network == null || region == null) {
      return;
    }
    for (Peering peering : in.topology.children(network.id(), PEERING)) {
      VirtualNetwork remote = check.findOrSkip(peering.remoteNetwork());
      Region other = remote == null ? null : check.valueOrSkip(remote, Resource.REGION);
      if (other != null && !other.equals(region)) {
        check.fail("It is Basic, so %s cannot reach it from %s.", peering.remoteNetwork(), other);
      }
    }
  }
}
