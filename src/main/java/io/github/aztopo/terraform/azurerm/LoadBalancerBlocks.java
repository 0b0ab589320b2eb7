package io.github.aztopo.terraform.azurerm;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.terraform.azurerm.Block.block;
import static io.github.aztopo.terraform.azurerm.Block.blocks;
import static io.github.aztopo.terraform.azurerm.Block.resource;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Allocation;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.OutboundRule;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.TunnelInterface;
import io.github.aztopo.value.Fields;
import java.util.Optional;
import java.util.stream.Stream;

/** Load balancers and their children. */
final class LoadBalancerBlocks {
  private static final String BALANCER = "loadbalancer_id";
  private static final String FRONTEND_NAME = "frontend_ip_configuration_name";
  private static final String FRONTENDS = "frontend_ip_configuration";
  private static final String SUBNET_ID = "subnet_id";
  private static final String PUBLIC_IP_ID = "public_ip_address_id";
  private static final String PREFIX_ID = "public_ip_prefix_id";
  private static final Identity CHILD = Identity.ofParentId(BALANCER);
  private static final Identity CHILD_IN_GROUP = new Identity(BALANCER, "", true);

  static final ImmutableList<Block<?>> ALL =
      ImmutableList.of(
          loadBalancer(),
          pool(),
          poolAddress(),
          probe(),
          rule(),
          natRule(),
          natPool(),
          outboundRule());

  private LoadBalancerBlocks() {}

  private static Block<LoadBalancer> loadBalancer() {
    return resource("azurerm_lb", LOAD_BALANCER)
        .located()
        .bind("sku", LoadBalancer.SKU)
        .byDefault(NetworkBlocks::defaultSku)
        .bind("sku_tier", LoadBalancer.TIER)
        .defaultIn4("Regional")
        .bind(FRONTENDS, LoadBalancer.FRONTENDS, frontend());
  }

  private static Block<Frontend> frontend() {
    return block(FRONTEND)
        .bind(SUBNET_ID, Frontend.SUBNET)
        .readBy(fields -> source(fields, SUBNET_ID, SUBNET))
        .bind(PUBLIC_IP_ID, Frontend.PUBLIC_IP)
        .readBy(fields -> source(fields, PUBLIC_IP_ID, PUBLIC_IP))
        .bind(NetworkBlocks.GATEWAY_FRONTEND, Frontend.GATEWAY_FRONTEND)
        .uncertain()
        .through("gateway")
        .bind(PREFIX_ID, Frontend.PUBLIC_IP_PREFIX_ID)
        .readBy(
            fields ->
                fields.isUnknown(PREFIX_ID) && (knowsSource(fields) || knowsKindOfSource(fields))
                    ? Optional.empty()
                    : fields.text(PREFIX_ID))
        .writtenAsLink("public_ip_prefix")
        .bind("zones", Resource.ZONES)
        .bind("private_ip_address_version", Frontend.VERSION)
        .writtenIf(frontend -> !frontend.isPublic())
        .bind("private_ip_address_allocation", Frontend.ALLOCATION)
        .writtenIf(frontend -> !frontend.isPublic())
        .bind("private_ip_address", Frontend.PRIVATE_ADDRESS)
        .readBy(
            fields ->
                fields.has(SUBNET_ID)
                    ? NetworkBlocks.privateAddress(fields)
                    : fields.parse("private_ip_address", IpAddress::parse))
        .writtenIf(frontend -> frontend.allocation() == Allocation.STATIC);
  }

  /**
   * A frontend has a subnet, a public IP or a prefix. Plans show the prefix as unknown when it is
   * merely not written, and before azurerm 4 the other two as well.
   */
  private static Optional<? extends Ref<?>> source(
      Fields frontend, String argument, ResourceType<?> type) {
    if (knowsSource(frontend)) {
      return frontend.isUnknown(argument) ? Optional.empty() : frontend.link(argument, type);
    }
    return knowsKindOfSource(frontend)
        ? frontend.link(argument, type)
        : frontend.uncertainLink(argument, type);
  }

  private static boolean knowsSource(Fields frontend) {
    return Stream.of(SUBNET_ID, PUBLIC_IP_ID, PREFIX_ID)
        .anyMatch(source -> frontend.has(source) && !frontend.isUnknown(source));
  }

  private static boolean knowsKindOfSource(Fields frontend) {
    return frontend.isUnknown(SUBNET_ID) != frontend.isUnknown(PUBLIC_IP_ID);
  }

  private static Block<BackendPool> pool() {
    return resource("azurerm_lb_backend_address_pool", POOL)
        .identifiedBy(CHILD)
        .bind("virtual_network_id", BackendPool.NETWORK)
        .bind("synchronous_mode", BackendPool.SYNC_MODE)
        .bind(
            "tunnel_interface",
            BackendPool.TUNNEL_INTERFACES,
            blocks(BackendPool.TUNNEL_INTERFACES)
                .bind("identifier", TunnelInterface.IDENTIFIER)
                .bind("type", TunnelInterface.TYPE)
                .bind("protocol", TunnelInterface.PROTOCOL)
                .bind("port", TunnelInterface.PORT))
        .absent(BackendPool.DRAINED_MEMBERS, BackendPool.FORCED_UP_MEMBERS);
  }

  private static Block<PoolAddress> poolAddress() {
    return resource("azurerm_lb_backend_address_pool_address", POOL_ADDRESS)
        .identifiedBy(Identity.ofParentId("backend_address_pool_id"))
        .bind("ip_address", PoolAddress.ADDRESS)
        .bind("virtual_network_id", PoolAddress.NETWORK)
        .bind("backend_address_ip_configuration_id", PoolAddress.FRONTEND)
        .absent(PoolAddress.DRAINED, PoolAddress.FORCED_UP);
  }

  private static Block<Probe> probe() {
    return resource("azurerm_lb_probe", PROBE)
        .identifiedBy(CHILD)
        .bind("protocol", Probe.PROTOCOL)
        .defaultIn4("Tcp")
        .bind("port", Probe.PORT)
        .bind("request_path", Probe.PATH)
        .bind("interval_in_seconds", Probe.INTERVAL_SECONDS)
        .zeroIsUnset()
        .defaultIn4(15)
        .bind("number_of_probes", Probe.NUMBER_OF_PROBES)
        .zeroIsUnset()
        .defaultIn4(2)
        .bind("probe_threshold", Probe.THRESHOLD)
        .zeroIsUnset()
        .defaultIn4(1);
  }

  private static Block<LoadBalancingRule> rule() {
    Block<LoadBalancingRule> rule =
        resource("azurerm_lb_rule", LOAD_BALANCING_RULE)
            .identifiedBy(CHILD)
            .bind(FRONTEND_NAME, LoadBalancingRule.FRONTEND)
            .byName()
            .bind("protocol", LoadBalancingRule.PROTOCOL)
            .bind("frontend_port", LoadBalancingRule.FRONTEND_PORT)
            .bind("backend_port", LoadBalancingRule.BACKEND_PORT)
            .required()
            .bind("backend_address_pool_ids", LoadBalancingRule.POOLS)
            .formerly("backend_address_pool_id")
            .bind("probe_id", LoadBalancingRule.PROBE)
            .bind("load_distribution", LoadBalancingRule.DISTRIBUTION)
            .defaultIn4("Default")
            .bind("disable_outbound_snat", LoadBalancingRule.DISABLE_OUTBOUND_SNAT)
            .defaultIn4(false);
    return connections(
        floatingIp(rule, LoadBalancingRule.FLOATING_IP),
        LoadBalancingRule.TCP_RESET,
        LoadBalancingRule.IDLE_TIMEOUT_MINUTES);
  }

  private static Block<NatRule> natRule() {
    Block<NatRule> rule =
        resource("azurerm_lb_nat_rule", NAT_RULE)
            .identifiedBy(CHILD_IN_GROUP)
            .bind(FRONTEND_NAME, NatRule.FRONTEND)
            .byName()
            .bind("protocol", NatRule.PROTOCOL)
            .bind("frontend_port", NatRule.FRONTEND_PORT)
            .zeroIsUnset()
            .bind("frontend_port_start", NatRule.FRONTEND_PORT_START)
            .zeroIsUnset()
            .bind("frontend_port_end", NatRule.FRONTEND_PORT_END)
            .zeroIsUnset()
            .bind("backend_port", NatRule.BACKEND_PORT)
            .bind("backend_address_pool_id", NatRule.POOL);
    return connections(
        floatingIp(rule, NatRule.FLOATING_IP), NatRule.TCP_RESET, NatRule.IDLE_TIMEOUT_MINUTES);
  }

  private static Block<NatPool> natPool() {
    Block<NatPool> pool =
        resource("azurerm_lb_nat_pool", NAT_POOL)
            .identifiedBy(CHILD_IN_GROUP)
            .bind(FRONTEND_NAME, NatPool.FRONTEND)
            .byName()
            .bind("protocol", NatPool.PROTOCOL)
            .bind("frontend_port_start", NatPool.FRONTEND_PORT_START)
            .bind("frontend_port_end", NatPool.FRONTEND_PORT_END)
            .bind("backend_port", NatPool.BACKEND_PORT);
    return connections(
        floatingIp(pool, NatPool.FLOATING_IP), NatPool.TCP_RESET, NatPool.IDLE_TIMEOUT_MINUTES);
  }

  private static Block<OutboundRule> outboundRule() {
    Block<OutboundRule> rule =
        resource("azurerm_lb_outbound_rule", OUTBOUND_RULE)
            .identifiedBy(CHILD)
            .bind("backend_address_pool_id", OutboundRule.POOL)
            .bind("protocol", OutboundRule.PROTOCOL)
            .bind("allocated_outbound_ports", OutboundRule.ALLOCATED_PORTS)
            .byDefault(version -> 1024);
    return connections(rule, OutboundRule.TCP_RESET, OutboundRule.IDLE_TIMEOUT_MINUTES)
        .bind(FRONTENDS, OutboundRule.FRONTENDS)
        .readAllBy(
            fields -> fields.each(FRONTENDS, block -> Block.sibling(block, "name", FRONTEND)),
            FRONTENDS + ".name")
        .writtenBy(
            (outbound, ids) ->
                Arguments.blocks(
                    outbound.frontends(),
                    frontend -> new Arguments().set("name", frontend.name())));
  }

  private static <R> Block<R> floatingIp(Block<R> rule, Attribute<R, Boolean> floatingIp) {
    return rule.bind("floating_ip_enabled", floatingIp)
        .formerly("enable_floating_ip")
        .unknownIfUnwritten("floating_ip_enabled", "enable_floating_ip");
  }

  /** What every kind of rule says of idle connections. */
  private static <R> Block<R> connections(
      Block<R> rule, Attribute<R, Boolean> tcpReset, Attribute<R, Integer> idleTimeout) {
    return rule.bind("tcp_reset_enabled", tcpReset)
        .formerly("enable_tcp_reset")
        .unknownIfUnwritten("tcp_reset_enabled", "enable_tcp_reset")
        .bind("idle_timeout_in_minutes", idleTimeout)
        .zeroIsUnset()
        .defaultIn4(4);
  }
}
