package io.github.aztopo.arm;

import static io.github.aztopo.arm.Body.body;
import static io.github.aztopo.model.ResourceType.NAT_GATEWAY;
import static io.github.aztopo.model.ResourceType.PEERING;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP_PREFIX;
import static io.github.aztopo.model.ResourceType.ROUTE;
import static io.github.aztopo.model.ResourceType.ROUTE_TABLE;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.Peering;
import io.github.aztopo.model.PublicIpPrefix;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.RouteTable;
import io.github.aztopo.model.Sku;
import io.github.aztopo.value.Fields;
import java.util.List;

/** Route tables, peerings, and NAT gateways with their prefixes. */
final class RoutingBodies {
  private static final String WHOLE_NETWORKS = "peerCompleteVnets";
  private static final String NO_BGP = "disableBgpRoutePropagation";

  private static final Body<Route> ROUTES =
      body(ROUTE)
          .alone("nextHopType")
          .bind("addressPrefix", Route.PREFIX)
          .bind("nextHopType", Route.NEXT_HOP)
          .bind("nextHopIpAddress", Route.NEXT_HOP_ADDRESS)
          .readBy(
              fields ->
                  fields.apart().text("nextHopType").orElse("").equalsIgnoreCase("VirtualAppliance")
                      ? NetworkBodies.needed(fields, "nextHopIpAddress")
                      : fields.parse("nextHopIpAddress", IpAddress::parse));

  static final Body<Peering> PEERINGS =
      body(PEERING)
          .alone("remoteVirtualNetwork")
          .bind("remoteVirtualNetwork", Peering.REMOTE_NETWORK)
          .bind("allowVirtualNetworkAccess", Peering.ALLOW_NETWORK_ACCESS)
          .bind("allowForwardedTraffic", Peering.ALLOW_FORWARDED_TRAFFIC)
          .bind("allowGatewayTransit", Peering.ALLOW_GATEWAY_TRANSIT)
          .bind("useRemoteGateways", Peering.USE_REMOTE_GATEWAYS)
          .bind("localSubnetNames", Peering.LOCAL_SUBNETS)
          .readAllBy(fields -> peeredSubnets(fields, "localSubnetNames"), WHOLE_NETWORKS)
          .bind("remoteSubnetNames", Peering.REMOTE_SUBNETS)
          .readAllBy(fields -> peeredSubnets(fields, "remoteSubnetNames"))
          .bind("enableOnlyIPv6Peering", Peering.IPV6_ONLY)
          .bind("peeringState", Peering.STATE)
          .onlyInResponses()
          .bind("remoteAddressSpace.addressPrefixes", Peering.REMOTE_PREFIXES)
          .onlyInResponses();

  static final ImmutableList<Body<?>> ALL =
      ImmutableList.of(routeTable(), ROUTES, PEERINGS, natGateway(), publicIpPrefix());

  private RoutingBodies() {}

  private static List<String> peeredSubnets(Fields peering, String path) {
    return peering.flag(WHOLE_NETWORKS).orElse(true) ? List.of() : peering.names(path);
  }

  private static Body<RouteTable> routeTable() {
    return body(ROUTE_TABLE)
        .alone("routes", NO_BGP)
        .bind(NO_BGP, RouteTable.BGP_PROPAGATION)
        .readBy(fields -> fields.flag(NO_BGP).map(off -> !off))
        .children("routes", ROUTES);
  }

  private static Body<NatGateway> natGateway() {
    return body(NAT_GATEWAY)
        .alone("idleTimeoutInMinutes", "resourceGuid")
        .bind("zones", Resource.ZONES)
        .bind("sku.name", NatGateway.SKU)
        .readBy(fields -> fields.choice("sku.name", Sku.class))
        .bind("publicIpAddresses", NatGateway.PUBLIC_IPS)
        .readAllBy(
            fields -> bothFamilies(fields, "publicIpAddresses", PUBLIC_IP), "publicIpAddressesV6")
        .bind("publicIpPrefixes", NatGateway.PUBLIC_IP_PREFIXES)
        .readAllBy(
            fields -> bothFamilies(fields, "publicIpPrefixes", PUBLIC_IP_PREFIX),
            "publicIpPrefixesV6")
        .bind("sourceVirtualNetwork", NatGateway.NETWORK)
        .bind("idleTimeoutInMinutes", NatGateway.IDLE_TIMEOUT_MINUTES);
  }

  private static List<?> bothFamilies(Fields gateway, String path, ResourceType<?> type) {
    return ImmutableList.builder()
        .addAll(gateway.links(path, type))
        .addAll(gateway.links(path + "V6", type))
        .build();
  }

  private static Body<PublicIpPrefix> publicIpPrefix() {
    return body(PUBLIC_IP_PREFIX)
        .alone("prefixLength")
        .bind("zones", Resource.ZONES)
        .bind("sku.name", PublicIpPrefix.SKU)
        .readBy(fields -> fields.choice("sku.name", Sku.class))
        .bind("sku.tier", PublicIpPrefix.TIER)
        .bind("publicIPAddressVersion", PublicIpPrefix.VERSION)
        .bind("prefixLength", PublicIpPrefix.LENGTH)
        .bind("ipPrefix", PublicIpPrefix.PREFIX)
        .readBy(fields -> fields.assigned("ipPrefix", Cidr::parse));
  }
}
