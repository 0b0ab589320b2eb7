package io.github.aztopo.terraform.azurerm;

import static io.github.aztopo.model.ResourceType.NAT_GATEWAY;
import static io.github.aztopo.model.ResourceType.PEERING;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP_PREFIX;
import static io.github.aztopo.model.ResourceType.ROUTE;
import static io.github.aztopo.model.ResourceType.ROUTE_TABLE;
import static io.github.aztopo.terraform.azurerm.Block.block;
import static io.github.aztopo.terraform.azurerm.Block.resource;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.Peering;
import io.github.aztopo.model.PublicIpPrefix;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.RouteTable;
import io.github.aztopo.value.Fields;
import java.util.List;
import java.util.Optional;

/** Route tables, peerings, and NAT gateways with their prefixes. */
final class RoutingBlocks {
  private static final String BGP = "bgp_route_propagation_enabled";
  private static final String NO_BGP = "disable_bgp_route_propagation";
  private static final String WHOLE_NETWORKS = "peer_complete_virtual_networks_enabled";

  static final ImmutableList<Block<?>> ALL =
      ImmutableList.of(
          routeTable(),
          route(resource("azurerm_route", ROUTE))
              .identifiedBy(Identity.ofParentName("route_table_name")),
          peering(),
          natGateway(),
          publicIpPrefix());

  private RoutingBlocks() {}

  private static Block<RouteTable> routeTable() {
    return resource("azurerm_route_table", ROUTE_TABLE)
        .located()
        .bind(BGP, RouteTable.BGP_PROPAGATION)
        .readBy(RoutingBlocks::bgpPropagation, NO_BGP)
        .defaultIn4(true)
        .children("route", route(block(ROUTE)));
  }

  /** Before azurerm 4 the argument says the opposite. */
  private static Optional<Boolean> bgpPropagation(Fields table) {
    boolean older =
        table.has(NO_BGP) && !table.isUnknown(NO_BGP) && (!table.has(BGP) || table.isUnknown(BGP));
    return older || !table.has(BGP) ? table.flag(NO_BGP).map(off -> !off) : table.flag(BGP);
  }

  private static Block<Route> route(Block<Route> route) {
    return route
        .bind("address_prefix", Route.PREFIX)
        .bind("next_hop_type", Route.NEXT_HOP)
        .bind("next_hop_in_ip_address", Route.NEXT_HOP_ADDRESS);
  }

  private static Block<Peering> peering() {
    return resource("azurerm_virtual_network_peering", PEERING)
        .identifiedBy(Identity.ofParentName("virtual_network_name"))
        .bind("remote_virtual_network_id", Peering.REMOTE_NETWORK)
        .bind("allow_virtual_network_access", Peering.ALLOW_NETWORK_ACCESS)
        .defaultIn4(true)
        .bind("allow_forwarded_traffic", Peering.ALLOW_FORWARDED_TRAFFIC)
        .defaultIn4(false)
        .bind("allow_gateway_transit", Peering.ALLOW_GATEWAY_TRANSIT)
        .defaultIn4(false)
        .bind("use_remote_gateways", Peering.USE_REMOTE_GATEWAYS)
        .defaultIn4(false)
        .bind("local_subnet_names", Peering.LOCAL_SUBNETS)
        .readAllBy(fields -> peeredSubnets(fields, "local_subnet_names"), WHOLE_NETWORKS)
        .bind("remote_subnet_names", Peering.REMOTE_SUBNETS)
        .readAllBy(fields -> peeredSubnets(fields, "remote_subnet_names"))
        .writes(
            WHOLE_NETWORKS,
            it -> Optional.of(it.localSubnets().isEmpty() && it.remoteSubnets().isEmpty()))
        .bind("only_ipv6_peering_enabled", Peering.IPV6_ONLY)
        .writtenIf(Peering::ipv6Only)
        .absent(Peering.STATE, Peering.REMOTE_PREFIXES);
  }

  private static List<String> peeredSubnets(Fields peering, String argument) {
    return peering.flag(WHOLE_NETWORKS).orElse(true) ? List.of() : peering.names(argument);
  }

  /** Only the data source lists the addresses. Link resources set those of the resource. */
  private static Block<NatGateway> natGateway() {
    return resource("azurerm_nat_gateway", NAT_GATEWAY)
        .located()
        .bind("sku_name", NatGateway.SKU)
        .byDefault(version -> "Standard")
        .bind("zones", Resource.ZONES)
        .bind("idle_timeout_in_minutes", NatGateway.IDLE_TIMEOUT_MINUTES)
        .zeroIsUnset()
        .defaultIn4(4)
        .bind("public_ip_address_ids", NatGateway.PUBLIC_IPS)
        .notWritten()
        .bind("public_ip_prefix_ids", NatGateway.PUBLIC_IP_PREFIXES)
        .notWritten()
        .absent(NatGateway.NETWORK);
  }

  private static Block<PublicIpPrefix> publicIpPrefix() {
    return resource("azurerm_public_ip_prefix", PUBLIC_IP_PREFIX)
        .located()
        .bind("sku", PublicIpPrefix.SKU)
        .byDefault(version -> "Standard")
        .bind("sku_tier", PublicIpPrefix.TIER)
        .defaultIn4("Regional")
        .bind("ip_version", PublicIpPrefix.VERSION)
        .defaultIn4("IPv4")
        .bind("prefix_length", PublicIpPrefix.LENGTH)
        .byDefault(version -> 28)
        .bind("zones", Resource.ZONES)
        .bind("ip_prefix", PublicIpPrefix.PREFIX)
        .readBy(fields -> fields.assigned("ip_prefix", Cidr::parse))
        .notWritten();
  }
}
