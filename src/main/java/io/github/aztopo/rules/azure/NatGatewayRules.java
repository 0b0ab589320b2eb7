package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NAT_GATEWAY;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Ints;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.PublicIpPrefix;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Subnet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** NAT gateways, their addresses and the subnets that they serve. */
final class NatGatewayRules extends Chapter {
  private static final int MOST_ADDRESSES = 16;

  private final AzureRule singleNetwork =
      error(
          "natgw-single-vnet",
          Scope.of(SUBNET).via(Subnet.NAT_GATEWAY),
          "The subnets of a NAT gateway are all in one network, and none is GatewaySubnet.",
          "Use one NAT gateway for each network, and none on GatewaySubnet.");
  private final AzureRule sku =
      error(
          "natgw-sku",
          Scope.ofMembersAnd(NAT_GATEWAY, SUBNET, NIC)
              .via(
                  Subnet.NAT_GATEWAY,
                  IpConfiguration.SUBNET,
                  IpConfiguration.PUBLIC_IP,
                  Frontend.SUBNET),
          "The addresses of a NAT gateway have its SKU, and are IPv6 only on StandardV2. Nothing in its subnets has a Basic public IP or load balancer.",
          "Use addresses of the gateway's SKU, and upgrade what is Basic.");
  private final AzureRule limits =
      error(
          "natgw-limits",
          Scope.of(NAT_GATEWAY),
          "A NAT gateway has at most 16 addresses of each IP version and an idle timeout of 4 to 120 minutes. A Standard one has at most one zone.",
          "Stay within the limit. For several zones, use StandardV2 or a gateway for each zone.");
  private final AzureRule withoutAddress =
      warning(
          "natgw-without-address",
          Scope.of(NAT_GATEWAY),
          "A NAT gateway has a public IP or a public IP prefix.",
          "Attach a public IP. Until then its subnets have no way out through it.");

  NatGatewayRules() {
    super("NAT gateways", Sources.NAT_GATEWAYS);
  }

  @Override
  void inspect(Inspection in) {
    for (NatGateway gateway : in.own(NAT_GATEWAY)) {
      checkAddresses(in, gateway);
      Check check = in.check(limits, gateway);
      check.inRange(gateway, NatGateway.IDLE_TIMEOUT_MINUTES, 4, 120);
      if (check.requireKnownZones(gateway)
          && gateway.zones().size() > 1
          && check.is(gateway, NatGateway.SKU, Sku.STANDARD)) {
        check.fail(
            "A Standard NAT gateway takes at most one zone, and it has %s.", gateway.zones());
      }
      Check empty = in.check(withoutAddress, gateway);
      if (empty.lacks(gateway, NatGateway.PUBLIC_IPS)
          && empty.lacks(gateway, NatGateway.PUBLIC_IP_PREFIXES)) {
        empty.fail("It has no public address.");
      }
    }
    Map<Ref<NatGateway>, Subnet> first = new HashMap<>();
    for (Subnet subnet : in.topology.all(SUBNET)) {
      Ref<NatGateway> gateway = subnet.natGateway().orElse(null);
      if (gateway != null && !gateway.isUnknown()) {
        checkSubnet(in, subnet, gateway, first.computeIfAbsent(gateway, unused -> subnet));
        checkNothingBasic(in, subnet);
      }
    }
  }

  private void checkAddresses(Inspection in, NatGateway gateway) {
    Check check = in.check(sku, gateway);
    Check limit = in.check(limits, gateway);
    Multiset<IpVersion> counts = HashMultiset.create();
    for (Ref<PublicIp> id : gateway.publicIps()) {
      PublicIp ip = limit.findOrSkip(id);
      if (check.findOrSkip(id) != null && ip != null) {
        checkAddress(check, gateway, ip, PublicIp.SKU, PublicIp.VERSION);
        counts.add(ip.version(), limit.requireKnown(ip, PublicIp.VERSION) ? 1 : 0);
      }
    }
    for (Ref<PublicIpPrefix> id : gateway.publicIpPrefixes()) {
      PublicIpPrefix prefix = limit.findOrSkip(id);
      if (check.findOrSkip(id) != null && prefix != null) {
        checkAddress(check, gateway, prefix, PublicIpPrefix.SKU, PublicIpPrefix.VERSION);
        if (limit.requireKnown(prefix, PublicIpPrefix.VERSION, PublicIpPrefix.LENGTH)) {
          counts.add(prefix.version(), addressesOf(prefix));
        }
      }
    }
    for (Multiset.Entry<IpVersion> family : counts.entrySet()) {
      limit.atMost(family.getCount(), MOST_ADDRESSES, family.getElement() + " addresses");
    }
  }

  /** How many addresses a prefix holds, up to 65,536. */
  static int addressesOf(PublicIpPrefix prefix) {
    return 1 << Ints.constrainToRange(prefix.version().bits() - prefix.length(), 0, 16);
  }

  private static <R extends Resource> void checkAddress(
      Check check,
      NatGateway gateway,
      R address,
      Attribute<R, Sku> sku,
      Attribute<R, IpVersion> version) {
    if (!check.requireKnown(gateway, NatGateway.SKU)) {
      return;
    }
    if (check.requireKnown(address, sku) && sku.get(address) != gateway.sku()) {
      check.fail("It is %s, but %s is %s.", gateway.sku(), address, sku.get(address));
    } else if (gateway.sku() == Sku.STANDARD && check.is(address, version, IpVersion.IPV6)) {
      check.fail("It is Standard, but %s is IPv6, which needs StandardV2.", address);
    }
  }

  private void checkSubnet(Inspection in, Subnet subnet, Ref<NatGateway> gateway, Subnet first) {
    Check check = in.checkEither(singleNetwork, subnet.id(), first.id());
    if (subnet.name().equalsIgnoreCase("GatewaySubnet")) {
      in.check(singleNetwork, subnet)
          .fail("It is for virtual network gateways, and cannot use %s.", gateway);
    } else if (!subnet.network().equals(first.network())) {
      check
          .refusedAs("NatGatewayCannotBeUsedBySubnetsBelongingToDifferentVirtualNetworks")
          .fail(
              "%s serves both %s and %s, which are in different networks.", gateway, first, subnet);
    } else {
      check.requireDefined(gateway);
    }
  }

  private void checkNothingBasic(Inspection in, Subnet subnet) {
    Set<Ref<?>> touched = new LinkedHashSet<>();
    for (IpConfiguration configuration : in.topology.referrers(subnet.id(), IP_CONFIGURATION)) {
      configuration.publicIp().ifPresent(touched::add);
      in.wiring.balancersOf(configuration.nic()).forEach(balancer -> touched.add(balancer.id));
    }
    in.topology.referrers(subnet.id(), FRONTEND).forEach(it -> touched.add(it.loadBalancer()));
    Check check = in.check(sku, subnet);
    List<Ref<?>> basic = touched.stream().filter(id -> check.skuOf(id) == Sku.BASIC).toList();
    if (!basic.isEmpty()) {
      check.fail("It has a NAT gateway, but what is in it uses these Basic resources: %s.", basic);
    }
  }
}
