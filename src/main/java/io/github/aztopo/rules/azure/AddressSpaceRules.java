package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NETWORK_GATEWAY;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.text.Names;
import java.math.BigInteger;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The prefixes of networks and subnets. A malformed prefix takes no part in the other rules. */
final class AddressSpaceRules extends Chapter {
  static final int SMALLEST_IPV4_SUBNET = 29;

  private static final ImmutableList<Cidr> FORBIDDEN =
      ImmutableList.of(
          Cidr.parse("127.0.0.0/8"),
          Cidr.parse("168.63.129.16/32"),
          Cidr.parse("169.254.0.0/16"),
          Cidr.parse("224.0.0.0/4"),
          Cidr.parse("255.255.255.255/32"));
  private static final ImmutableMap<String, Integer> SERVICE_SUBNETS =
      ImmutableMap.of(
          "azurebastionsubnet", 26,
          "azurefirewallsubnet", 26,
          "azurefirewallmanagementsubnet", 26,
          "routeserversubnet", 27);

  private final AzureRule wellFormed =
      error(
          "cidr-well-formed",
          Sources.issue("Azure/azure-service-operator", 997),
          Scope.of(NETWORK, SUBNET),
          "A prefix of a network or a subnet has a length, and its host bits are zero.",
          "Write the first address of a free block and its length, such as 10.0.1.0/24.");
  private final AzureRule forbiddenRange =
      error(
          "vnet-forbidden-range",
          Scope.of(NETWORK),
          "A network does not lie in 127.0.0.0/8, 168.63.129.16/32, 169.254.0.0/16, 224.0.0.0/4 or 255.255.255.255/32. Other public ranges are legal.",
          "Use another range, such as a part of 10.0.0.0/8.");
  private final AzureRule insideNetwork =
      error(
          "subnet-inside-vnet",
          Scope.of(SUBNET),
          "A subnet lies within the address space of its network, which it may fill.",
          "Move the subnet into the address space, or widen the address space.");
  private final AzureRule noOverlap =
      error(
          "subnet-no-overlap",
          Scope.of(SUBNET),
          "The subnets of one network do not overlap.",
          "Give each subnet a block of its own.");
  private final AzureRule ipv4Size =
      error(
          "subnet-ipv4-size",
          Scope.of(SUBNET),
          "The length of an IPv4 subnet's prefix is 2 to 29.",
          "Use a length from 2 to 29.");
  private final AzureRule ipv6Size =
      error("subnet-ipv6-size", Scope.of(SUBNET), "An IPv6 subnet is a /64.", "Use a /64.");
  private final AzureRule serviceSize =
      warning(
          "service-subnet-size",
          Sources.BASTION,
          Scope.of(SUBNET),
          "AzureBastionSubnet, AzureFirewallSubnet and AzureFirewallManagementSubnet are /26 or bigger, and RouteServerSubnet is /27 or bigger.",
          "Enlarge the subnet before deploying the service into it.");
  private final AzureRule gatewaySize =
      warning(
          "gateway-subnet-size",
          Sources.VPN_GATEWAY,
          Scope.of(SUBNET),
          "GatewaySubnet is /27 or bigger, unless the gateway is Basic, and holds nothing else.",
          "Give the gateway a /27 or a bigger block to itself.");

  AddressSpaceRules() {
    super("Address space and subnets", Sources.NETWORK_FAQ);
  }

  @Override
  void inspect(Inspection in) {
    for (VirtualNetwork network : in.own(NETWORK)) {
      checkNetwork(in, network);
    }
    Set<Ref<VirtualNetwork>> networks = new LinkedHashSet<>();
    for (Subnet subnet : in.own(SUBNET)) {
      networks.add(subnet.network());
    }
    for (Ref<VirtualNetwork> network : networks) {
      List<Subnet> subnets = in.topology.children(network, SUBNET);
      ImmutableSortedMap<Cidr, Subnet> blocks = checkOverlaps(in, subnets);
      for (Subnet subnet : Inspection.own(subnets)) {
        checkSubnet(in, subnet, blocks);
      }
    }
  }

  private void checkNetwork(Inspection in, VirtualNetwork network) {
    in.check(wellFormed, network).requireKnown(network, VirtualNetwork.PREFIXES);
    in.check(forbiddenRange, network).requireKnown(network, VirtualNetwork.PREFIXES);
    for (Cidr prefix : network.prefixes()) {
      if (!prefix.isWellFormed()) {
        reportMalformed(in.check(wellFormed, network), prefix, List.of());
        continue;
      }
      for (Cidr forbidden : FORBIDDEN) {
        if (forbidden.contains(prefix)) {
          in.check(forbiddenRange, network)
              .fail("%s lies in %s, which Azure keeps for itself.", prefix, forbidden);
        }
      }
    }
  }

  private void checkSubnet(Inspection in, Subnet subnet, ImmutableSortedMap<Cidr, Subnet> blocks) {
    for (AzureRule rule : List.of(wellFormed, insideNetwork, noOverlap, ipv4Size, ipv6Size)) {
      in.check(rule, subnet).requireKnown(subnet, Subnet.PREFIXES);
    }
    in.check(noOverlap, subnet).requireDefined(subnet.network());
    for (Cidr prefix : subnet.prefixes()) {
      if (!prefix.isWellFormed()) {
        reportMalformed(
            in.check(wellFormed, subnet), prefix, within(prefix.aligned(), blocks).values());
        continue;
      }
      checkInside(in.check(insideNetwork, subnet), subnet, prefix);
      if (prefix.version() == IpVersion.IPV6 && prefix.length() != 64) {
        in.check(ipv6Size, subnet).fail("%s is not a /64.", prefix);
      }
      if (prefix.version() == IpVersion.IPV4
          && (prefix.length() < 2 || prefix.length() > SMALLEST_IPV4_SUBNET)) {
        in.check(ipv4Size, subnet).fail("%s has a length outside 2 to 29.", prefix);
      }
    }
    checkServiceSubnet(in, subnet);
  }

  private static void reportMalformed(Check check, Cidr prefix, Collection<Subnet> covered) {
    if (!prefix.hasLength()) {
      check.refusedAs("InvalidAddressPrefixFormat").fail("%s has no length.", prefix);
    } else if (covered.isEmpty()) {
      check.fail("%s is misaligned: its block is %s.", prefix, prefix.aligned());
    } else {
      check.fail(
          "%s is misaligned: its block is %s, which would cover %s.",
          prefix, prefix.aligned(), covered);
    }
  }

  private static void checkInside(Check check, Subnet subnet, Cidr prefix) {
    VirtualNetwork network = check.findOrSkip(subnet.network());
    if (network == null || !check.requireKnown(network, VirtualNetwork.PREFIXES)) {
      return;
    }
    if (network.prefixes().isEmpty()) {
      check.skipFor("address space", network.id());
      return;
    }
    BigInteger covered = BigInteger.ZERO;
    for (Cidr space : network.prefixes()) {
      if (space.contains(prefix) || !space.isWellFormed()) {
        return;
      }
      if (prefix.contains(space)) {
        covered = covered.add(space.size());
      }
    }
    // No source says that a subnet cannot span adjoining prefixes.
    if (covered.compareTo(prefix.size()) < 0) {
      check
          .refusedAs("NetcfgSubnetRangeOutsideVnet")
          .fail("%s is outside the address space of %s: %s.", prefix, network, network.prefixes());
    }
  }

  /** Reports equal blocks, then each outermost block that holds others. Returns the blocks. */
  private ImmutableSortedMap<Cidr, Subnet> checkOverlaps(Inspection in, List<Subnet> subnets) {
    Claims claims = new Claims(in, noOverlap);
    Map<Cidr, Subnet> holders = new HashMap<>();
    for (Subnet subnet : subnets) {
      for (Cidr prefix : subnet.prefixes()) {
        if (prefix.isWellFormed()) {
          holders.putIfAbsent(prefix, subnet);
          Claims.Clash clash = claims.claim(prefix, subnet);
          if (clash != null) {
            clash
                .check()
                .refusedAs("NetcfgSubnetRangesOverlap")
                .fail("%s and %s both have %s.", clash.holder(), subnet, prefix);
          }
        }
      }
    }
    ImmutableSortedMap<Cidr, Subnet> blocks = ImmutableSortedMap.copyOf(holders);
    int next = 0;
    while (next < blocks.size()) {
      Map.Entry<Cidr, Subnet> outer = blocks.entrySet().asList().get(next);
      ImmutableSortedMap<Cidr, Subnet> inner =
          within(outer.getKey(), blocks).tailMap(outer.getKey(), false);
      List<Subnet> candidates =
          outer.getValue().external()
              ? Inspection.own(inner.values().asList())
              : List.of(outer.getValue());
      if (!inner.isEmpty() && !candidates.isEmpty()) {
        in.check(noOverlap, candidates.get(0))
            .refusedAs("NetcfgSubnetRangesOverlap")
            .fail(
                "%s of %s covers %s: %s.",
                outer.getKey(), outer.getValue(), inner.values(), inner.keySet());
      }
      next += 1 + inner.size();
    }
    return blocks;
  }

  /** Prefixes sort by address and then by length, so those inside a block follow it at once. */
  private static ImmutableSortedMap<Cidr, Subnet> within(
      Cidr block, ImmutableSortedMap<Cidr, Subnet> blocks) {
    return blocks.subMap(block, true, Cidr.of(block.last(), block.version().bits()), true);
  }

  private void checkServiceSubnet(Inspection in, Subnet subnet) {
    String name = Names.fold(subnet.name());
    Integer longest = SERVICE_SUBNETS.get(name);
    if (longest != null) {
      checkServiceSize(in.check(serviceSize, subnet), subnet, longest);
    } else if (name.equals("gatewaysubnet")) {
      Check check = in.check(gatewaySize, subnet);
      checkServiceSize(check, subnet, 27);
      List<Resource> occupants = in.occupantsOf(check, subnet.id(), NETWORK_GATEWAY);
      if (!occupants.isEmpty()) {
        check.fail("It is for gateways alone, but holds %s.", occupants);
      }
    }
  }

  /** One prefix that is big enough will do. */
  private static void checkServiceSize(Check check, Subnet subnet, int longest) {
    check.requireKnown(subnet, Subnet.PREFIXES);
    Cidr tooSmall = null;
    for (Cidr prefix : subnet.prefixes()) {
      if (prefix.version() == IpVersion.IPV4
          && prefix.isWellFormed()
          && prefix.length() <= SMALLEST_IPV4_SUBNET) {
        if (prefix.length() <= longest) {
          return;
        }
        tooSmall = prefix;
      }
    }
    if (tooSmall != null) {
      check.fail("%s is smaller than the /%s that its service needs.", tooSmall, longest);
    }
  }
}
