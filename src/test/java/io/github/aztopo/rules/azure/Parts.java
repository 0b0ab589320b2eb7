package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.AppGatewaySetting;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.EndpointType;
import io.github.aztopo.model.External;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.OutboundRule;
import io.github.aztopo.model.Peering;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.RouteTable;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.TunnelInterface;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.model.Vm;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small legal resources, for a test to break in one place. */
final class Parts {
  static final String FAR = "/subscriptions/s/resourceGroups/far/providers/Microsoft.Network/";

  static final Origin AZURERM = Origin.ofAddress("azurerm_thing.this");

  private Parts() {}

  /** Those resources, associations and declarations, in one group and region. */
  static Topology.Builder bare(Object... parts) {
    return add(Topology.builder().resourceGroup("rg").region("eastus"), Arrays.asList(parts));
  }

  /** The same, beside the network vnet with subnets a and b, and the network other with c. */
  static Topology.Builder with(Object... parts) {
    return bare(
        network("vnet", "10.0.0.0/16"),
        subnet("a", "10.0.0.0/24"),
        subnet("b", "10.0.128.0/17"),
        network("other", "10.9.0.0/16"),
        Subnet.named("other/c").addPrefix("10.9.0.0/24"),
        Arrays.asList(parts));
  }

  @CanIgnoreReturnValue
  private static Topology.Builder add(Topology.Builder topology, Object part) {
    if (part instanceof Iterable<?> parts) {
      parts.forEach(one -> add(topology, one));
      return topology;
    } else if (part instanceof Association association) {
      return topology.add(association);
    } else if (part instanceof External external) {
      return topology.add(external);
    } else if (part instanceof Unplaced unplaced) {
      return topology.add(unplaced);
    }
    return topology.add((Resource.Builder) part);
  }

  static <T> List<T> times(int count, IntFunction<T> part) {
    return IntStream.range(0, count).mapToObj(part).toList();
  }

  static VirtualNetwork.Builder network(String name, String... prefixes) {
    return VirtualNetwork.named(name).prefixes(Stream.of(prefixes).map(Cidr::parse).toList());
  }

  static Subnet.Builder subnet(String name, String... prefixes) {
    return Subnet.named("vnet/" + name).prefixes(Stream.of(prefixes).map(Cidr::parse).toList());
  }

  static IpConfiguration.Builder primary() {
    return IpConfiguration.named("ip").subnet("a").primary(true);
  }

  static IpConfiguration.Builder extra(String name) {
    return IpConfiguration.named(name).subnet("a");
  }

  static IpConfiguration.Builder ipv6(String name) {
    return IpConfiguration.named(name).version(IpVersion.IPV6);
  }

  static Nic.Builder nic(String name) {
    return nic(name, primary());
  }

  static Nic.Builder nic(String name, IpConfiguration.Builder... configurations) {
    return Nic.named(name)
        .ipConfigurations(Stream.of(configurations).map(IpConfiguration.Builder::build).toList());
  }

  static Nic.Builder nicIn(String name, String subnet) {
    return nic(name, IpConfiguration.named("ip").subnet(subnet));
  }

  static Nic.Builder nicIn(String name, Ref<Subnet> subnet) {
    return nic(name, IpConfiguration.named("ip").subnet(subnet));
  }

  static Vm.Builder vm(String name, String... nics) {
    return Vm.named(name).nics(Stream.of(nics).map(nic -> Ref.parse(NIC, nic)).toList());
  }

  static PublicIp.Builder pip(String name) {
    return PublicIp.named(name);
  }

  static Frontend.Builder inner(String name) {
    return Frontend.named(name).subnet("a");
  }

  static Frontend.Builder outer(String name, String publicIp) {
    return Frontend.named(name).publicIp(publicIp);
  }

  static LoadBalancer.Builder lb(String name, Frontend.Builder... frontends) {
    return LoadBalancer.named(name)
        .frontends(Stream.of(frontends).map(Frontend.Builder::build).toList());
  }

  static BackendPool.Builder pool(String name) {
    return BackendPool.named(name);
  }

  /** An internal load balancer with the frontends fe and fe2, and the pools p and q. */
  static List<Object> internalLb(String name) {
    return List.of(lb(name, inner("fe"), inner("fe2")), pool(name + "/p"), pool(name + "/q"));
  }

  static List<Object> publicLb(String name) {
    return publicLb(name, Sku.STANDARD);
  }

  /** A public load balancer with the frontends fe and fe2, and the pools p and q. */
  static List<Object> publicLb(String name, Sku sku) {
    return List.of(
        pip(name + "-ip").sku(sku),
        pip(name + "-ip2").sku(sku),
        lb(name, outer("fe", name + "-ip"), outer("fe2", name + "-ip2")).sku(sku),
        pool(name + "/p"),
        pool(name + "/q"));
  }

  static List<Object> gatewayLb(String name) {
    TunnelInterface tunnel =
        TunnelInterface.builder().identifier(800).port(10800).type("Internal").build();
    return List.of(
        lb(name, inner("fe"), inner("fe2")).sku(Sku.GATEWAY),
        times(3, i -> pool(name + "/" + "pqr".charAt(i)).addTunnelInterface(tunnel)));
  }

  static External outside(ResourceType<?> type, String name) {
    return External.of(type, "rg/" + name);
  }

  static LoadBalancingRule.Builder rule(String name, int port) {
    return LoadBalancingRule.named("lb/" + name).frontend("fe").frontendPort(port);
  }

  static LoadBalancingRule.Builder rule(String name, int port, String pool) {
    return rule(name, port).addPool(pool);
  }

  static NatRule.Builder nat(String name, int port) {
    return NatRule.named("lb/" + name).frontend("fe").frontendPort(port).backendPort(22);
  }

  static NatRule.Builder natRange(String name, int start, int end) {
    return NatRule.named("lb/" + name)
        .frontend("fe")
        .frontendPortStart(start)
        .frontendPortEnd(end)
        .pool("p")
        .backendPort(22);
  }

  static NatPool.Builder natPool(String name, int start, int end) {
    return NatPool.named("lb/" + name)
        .frontend("fe")
        .frontendPortStart(start)
        .frontendPortEnd(end)
        .backendPort(22);
  }

  static OutboundRule.Builder outbound(String name, String frontend) {
    return OutboundRule.named("lb/" + name).addFrontend(frontend).pool("p");
  }

  static Probe.Builder probe() {
    return Probe.named("lb/probe").port(80);
  }

  static PoolAddress.Builder address(String pool, String address) {
    return PoolAddress.named(pool + "/at-" + address.replace(':', '-'))
        .address(address)
        .network("vnet");
  }

  static Association joins(String nic, String pool) {
    return Association.toPool(nic.contains("/") ? nic : nic + "/ip", pool);
  }

  static Association binds(String nic, String natRule) {
    return Association.toNatRule(nic.contains("/") ? nic : nic + "/ip", natRule);
  }

  /** NICs named n0, n1 and so on, in a pool. */
  static List<?> members(int count, String pool) {
    return times(count, i -> List.of(nicIn("n" + i, "b"), joins("n" + i, pool)));
  }

  static ScaleSetIpConfiguration.Builder template(String... pools) {
    return ScaleSetIpConfiguration.builder()
        .nic("nic")
        .name("ip")
        .subnet(Ref.parse(SUBNET, "b"))
        .pools(Stream.of(pools).map(pool -> Ref.parse(POOL, pool)).toList());
  }

  static ScaleSet.Builder scaleSet(String name, ScaleSetIpConfiguration.Builder... templates) {
    return ScaleSet.named(name)
        .ipConfigurations(
            Stream.of(templates).map(ScaleSetIpConfiguration.Builder::build).toList());
  }

  static TrafficManagerProfile.Builder profile(String name, RoutingMethod method) {
    return TrafficManagerProfile.named(name).routingMethod(method);
  }

  static TrafficManagerProfile.Builder weighted(String name) {
    return profile(name, RoutingMethod.WEIGHTED);
  }

  static Endpoint.Builder external(String name, String host) {
    return Endpoint.named(name).host(host);
  }

  static Endpoint.Builder named(String name) {
    return external(name, "example.org");
  }

  static Endpoint.Builder nested(String parent, String child) {
    return Endpoint.named(parent + "/to-" + child).childProfile(child);
  }

  static Endpoint.Builder undecidedTarget(String name) {
    return Endpoint.named(name).endpointType(EndpointType.EXTERNAL).addUnknownAttribute("host");
  }

  static Unplaced unplaced(ResourceType<?> type, String name, Ref<?> known) {
    return new Unplaced(
        Optional.ofNullable(type),
        Optional.ofNullable(name),
        Optional.ofNullable(known),
        Origin.ofAddress("x." + name),
        "It is not known.");
  }

  static SecurityRule.Builder allow(String name, int priority) {
    return SecurityRule.named("nsg/" + name).allow(priority);
  }

  static Route.Builder route(String name, String prefix) {
    return Route.named("routes/" + name).prefix(prefix).nextHop(Route.NextHop.INTERNET);
  }

  /** The subnet vnet/s, which uses a table of these routes. */
  static List<Object> routed(Route.Builder... routes) {
    return List.of(
        subnet("s", "10.0.1.0/24").routeTable("routes"),
        RouteTable.named("routes"),
        List.of(routes));
  }

  static Peering.Builder peering(String network, String remote) {
    return Peering.named(network + "/to-" + remote).remoteNetwork(remote);
  }

  static List<Object> peered(String one, String other) {
    return List.of(peering(one, other), peering(other, one));
  }

  /** A v2 gateway in subnet a, with the frontend fe on gw-ip, the pool p and the setting http. */
  static ApplicationGateway.Builder appGateway(String name) {
    return ApplicationGateway.named(name)
        .subnet("a")
        .addFrontend(AppGatewayFrontend.named("fe").publicIp(name + "-ip"))
        .addPool(AppGatewayPool.named("p"))
        .addSetting(AppGatewaySetting.named("http"));
  }

  static NetworkService.Builder service(ResourceType<NetworkService> type, String subnet) {
    return NetworkService.named(type, "service").addSubnet(subnet);
  }

  static SecurityRule.Builder deny(String name, int priority) {
    return SecurityRule.named("nsg/" + name).deny(priority);
  }

  /** The subnet vnet/s, whose security group nsg has these rules. */
  static List<Object> filtered(SecurityRule.Builder... rules) {
    return List.of(
        subnet("s", "10.0.1.0/24").securityGroup("nsg"),
        SecurityGroup.named("nsg"),
        List.of(rules));
  }
}
