package io.github.aztopo.arm;

import static io.github.aztopo.arm.Body.body;
import static io.github.aztopo.arm.Body.objects;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.OutboundRule;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.TunnelInterface;
import io.github.aztopo.value.Fields;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Load balancers and their children. */
final class LoadBalancerBodies {
  /** Beside addresses, Azure repeats a pool's NICs here, sometimes with nothing but a name. */
  static final String ADDRESSES = "loadBalancerBackendAddresses";

  static final String NIC_MEMBER = "networkInterfaceIPConfiguration";
  private static final String FRONTEND_MEMBER = "loadBalancerFrontendIPConfiguration";
  private static final String ONE_FRONTEND = "frontendIPConfiguration";
  private static final String FRONTENDS = "frontendIPConfigurations";

  private static final Body<PoolAddress> POOL_ADDRESSES = address();

  private static final Body<BackendPool> POOLS =
      body(POOL)
          .alone("provisioningState", "backendIPConfigurations", ADDRESSES)
          .bind("virtualNetwork", BackendPool.NETWORK)
          .bind("syncMode", BackendPool.SYNC_MODE)
          .bind(
              "tunnelInterfaces",
              BackendPool.TUNNEL_INTERFACES,
              objects(BackendPool.TUNNEL_INTERFACES)
                  .bind("identifier", TunnelInterface.IDENTIFIER)
                  .bind("port", TunnelInterface.PORT)
                  .bind("type", TunnelInterface.TYPE)
                  .bind("protocol", TunnelInterface.PROTOCOL))
          .bind(ADDRESSES, BackendPool.DRAINED_MEMBERS)
          .readAllBy(pool -> members(pool, "Down"), ADDRESSES + "." + NIC_MEMBER)
          .bind(ADDRESSES, BackendPool.FORCED_UP_MEMBERS)
          .readAllBy(pool -> members(pool, "Up"))
          .children(
              ADDRESSES,
              POOL_ADDRESSES,
              entry ->
                  !entry.has(NIC_MEMBER + ".id")
                      && (entry.has("ipAddress") || entry.has(FRONTEND_MEMBER)));

  private static final Body<Probe> PROBES =
      body(PROBE)
          .alone("port")
          .bind("protocol", Probe.PROTOCOL)
          .bind("port", Probe.PORT)
          .bind("requestPath", Probe.PATH)
          .bind("intervalInSeconds", Probe.INTERVAL_SECONDS)
          .bind("numberOfProbes", Probe.NUMBER_OF_PROBES)
          .bind("probeThreshold", Probe.THRESHOLD);

  private static final Body<LoadBalancingRule> RULES =
      body(LOAD_BALANCING_RULE)
          .alone(ONE_FRONTEND)
          .bind(ONE_FRONTEND, LoadBalancingRule.FRONTEND)
          .bind("backendAddressPools", LoadBalancingRule.POOLS)
          .readAllBy(LoadBalancerBodies::pools, "backendAddressPool")
          .bind("probe", LoadBalancingRule.PROBE)
          .bind("protocol", LoadBalancingRule.PROTOCOL)
          .bind("frontendPort", LoadBalancingRule.FRONTEND_PORT)
          .bind("backendPort", LoadBalancingRule.BACKEND_PORT)
          .bind("enableFloatingIP", LoadBalancingRule.FLOATING_IP)
          .bind("disableOutboundSnat", LoadBalancingRule.DISABLE_OUTBOUND_SNAT)
          .bind("loadDistribution", LoadBalancingRule.DISTRIBUTION)
          .bind("enableTcpReset", LoadBalancingRule.TCP_RESET)
          .bind("idleTimeoutInMinutes", LoadBalancingRule.IDLE_TIMEOUT_MINUTES);

  private static final Body<NatRule> NAT_RULES =
      body(NAT_RULE)
          .alone(ONE_FRONTEND)
          .bind(ONE_FRONTEND, NatRule.FRONTEND)
          .bind("protocol", NatRule.PROTOCOL)
          .bind("frontendPort", NatRule.FRONTEND_PORT)
          .readBy(
              rule ->
                  rule.apart().nonZero("frontendPortRangeStart").isPresent()
                      ? rule.nonZero("frontendPort")
                      : rule.integer("frontendPort"))
          .bind("frontendPortRangeStart", NatRule.FRONTEND_PORT_START)
          .zeroIsUnset()
          .bind("frontendPortRangeEnd", NatRule.FRONTEND_PORT_END)
          .zeroIsUnset()
          .bind("backendAddressPool", NatRule.POOL)
          .bind("backendPort", NatRule.BACKEND_PORT)
          .bind("enableFloatingIP", NatRule.FLOATING_IP)
          .bind("enableTcpReset", NatRule.TCP_RESET)
          .bind("idleTimeoutInMinutes", NatRule.IDLE_TIMEOUT_MINUTES);

  private static final Body<NatPool> NAT_POOLS =
      body(NAT_POOL)
          .alone(ONE_FRONTEND)
          .bind(ONE_FRONTEND, NatPool.FRONTEND)
          .bind("protocol", NatPool.PROTOCOL)
          .bind("frontendPortRangeStart", NatPool.FRONTEND_PORT_START)
          .bind("frontendPortRangeEnd", NatPool.FRONTEND_PORT_END)
          .bind("backendPort", NatPool.BACKEND_PORT)
          .bind("enableFloatingIP", NatPool.FLOATING_IP)
          .bind("enableTcpReset", NatPool.TCP_RESET)
          .bind("idleTimeoutInMinutes", NatPool.IDLE_TIMEOUT_MINUTES);

  private static final Body<OutboundRule> OUTBOUND_RULES =
      body(OUTBOUND_RULE)
          .alone(FRONTENDS)
          .bind(FRONTENDS, OutboundRule.FRONTENDS)
          .bind("backendAddressPool", OutboundRule.POOL)
          .bind("protocol", OutboundRule.PROTOCOL)
          .bind("allocatedOutboundPorts", OutboundRule.ALLOCATED_PORTS)
          .bind("enableTcpReset", OutboundRule.TCP_RESET)
          .bind("idleTimeoutInMinutes", OutboundRule.IDLE_TIMEOUT_MINUTES);

  static final ImmutableList<Body<?>> ALL =
      ImmutableList.of(
          loadBalancer(),
          POOLS,
          POOL_ADDRESSES,
          PROBES,
          RULES,
          NAT_RULES,
          NAT_POOLS,
          OUTBOUND_RULES);

  private LoadBalancerBodies() {}

  private static Body<LoadBalancer> loadBalancer() {
    return body(LOAD_BALANCER)
        .alone(FRONTENDS, "backendAddressPools", "resourceGuid")
        .bind("sku.name", LoadBalancer.SKU)
        .readBy(NetworkBodies::sku)
        .bind("sku.tier", LoadBalancer.TIER)
        .bind(
            FRONTENDS,
            LoadBalancer.FRONTENDS,
            body(FRONTEND)
                .bind("zones", Resource.ZONES)
                .bind("subnet", Frontend.SUBNET)
                .bind("publicIPAddress", Frontend.PUBLIC_IP)
                .bind("publicIPPrefix.id", Frontend.PUBLIC_IP_PREFIX_ID)
                .bind("gatewayLoadBalancer", Frontend.GATEWAY_FRONTEND)
                .bind("privateIPAddress", Frontend.PRIVATE_ADDRESS)
                .readBy(NetworkBodies::privateAddress)
                .bind("privateIPAddressVersion", Frontend.VERSION)
                .readBy(NetworkBodies::privateVersion)
                .bind("privateIPAllocationMethod", Frontend.ALLOCATION))
        .children("backendAddressPools", POOLS)
        .children("probes", PROBES)
        .children("loadBalancingRules", RULES)
        .children("inboundNatRules", NAT_RULES)
        .children("inboundNatPools", NAT_POOLS)
        .children("outboundRules", OUTBOUND_RULES);
  }

  private static Body<PoolAddress> address() {
    return body(POOL_ADDRESS)
        .alone("ipAddress", FRONTEND_MEMBER)
        .bind(FRONTEND_MEMBER, PoolAddress.FRONTEND)
        // Beside a frontend, the address is only Azure's copy of that frontend's.
        .bind("ipAddress", PoolAddress.ADDRESS)
        .readBy(
            entry ->
                entry.has(FRONTEND_MEMBER + ".id")
                    ? Optional.empty()
                    : entry.parse("ipAddress", IpAddress::parse))
        .bind("virtualNetwork", PoolAddress.NETWORK)
        .readBy(
            entry ->
                entry
                    .link("virtualNetwork", NETWORK)
                    .or(() -> entry.link("subnet", SUBNET).map(subnet -> subnet.parent(NETWORK))),
            "subnet")
        .bind("adminState", PoolAddress.DRAINED)
        .readBy(entry -> Optional.of(hasState(entry, "Down")))
        .bind("adminState", PoolAddress.FORCED_UP)
        .readBy(entry -> Optional.of(hasState(entry, "Up")));
  }

  private static List<Ref<IpConfiguration>> members(Fields pool, String state) {
    return ImmutableSortedSet.copyOf(
            pool.each(
                ADDRESSES,
                entry ->
                    hasState(entry, state)
                        ? entry.linkIfTo(NIC_MEMBER + ".id", IP_CONFIGURATION)
                        : Optional.empty()))
        .asList();
  }

  private static boolean hasState(Fields entry, String state) {
    return entry.text("adminState").filter(state::equalsIgnoreCase).isPresent();
  }

  private static List<Ref<BackendPool>> pools(Fields rule) {
    Set<Ref<BackendPool>> pools = new LinkedHashSet<>(rule.links("backendAddressPools", POOL));
    rule.link("backendAddressPool", POOL).ifPresent(pools::add);
    return List.copyOf(pools);
  }
}
