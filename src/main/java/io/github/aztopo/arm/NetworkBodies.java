package io.github.aztopo.arm;

import static io.github.aztopo.arm.Body.body;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.value.Fields;
import java.util.List;
import java.util.Optional;

/** Networks, subnets, public IPs and NICs. */
final class NetworkBodies {
  private static final String PRIVATE_ADDRESS = "privateIPAddress";
  private static final String PRIVATE_VERSION = "privateIPAddressVersion";
  private static final String ADDRESS_POOLS = "ipamPoolPrefixAllocations";

  private static final Body<Subnet> SUBNETS =
      body(SUBNET)
          .alone("addressPrefix", "addressPrefixes")
          .bind("addressPrefixes", Subnet.PREFIXES)
          .readAllBy(fields -> prefixes(fields, ""), "addressPrefix", ADDRESS_POOLS)
          .bind("defaultOutboundAccess", Subnet.DEFAULT_OUTBOUND_ACCESS)
          .bind("networkSecurityGroup", Subnet.SECURITY_GROUP)
          .bind("routeTable", Subnet.ROUTE_TABLE)
          .bind("natGateway", Subnet.NAT_GATEWAY)
          .bind("serviceEndpoints", Subnet.SERVICE_ENDPOINTS)
          .readAllBy(
              fields -> fields.each("serviceEndpoints", it -> it.text("service")),
              "serviceEndpoints.service")
          .bind("delegations", Subnet.DELEGATIONS)
          .readAllBy(
              fields -> fields.each("delegations", it -> it.text("serviceName")),
              "delegations.serviceName");

  static final ImmutableList<Body<?>> ALL = ImmutableList.of(network(), SUBNETS, publicIp(), nic());

  private NetworkBodies() {}

  private static Body<VirtualNetwork> network() {
    return body(NETWORK)
        .alone("addressSpace")
        .bind("addressSpace.addressPrefixes", VirtualNetwork.PREFIXES)
        .readAllBy(fields -> prefixes(fields, "addressSpace."))
        .bind("dhcpOptions.dnsServers", VirtualNetwork.DNS_SERVERS)
        .children("subnets", SUBNETS)
        .children("virtualNetworkPeerings", RoutingBodies.PEERINGS);
  }

  /** Azure's address manager allots prefixes only when the request is carried out. */
  private static List<Cidr> prefixes(Fields fields, String object) {
    List<Cidr> prefixes = fields.parseEach(object + "addressPrefix", Cidr::parse);
    prefixes.addAll(fields.parseEach(object + "addressPrefixes", Cidr::parse));
    if (prefixes.isEmpty() && fields.has(object + ADDRESS_POOLS)) {
      fields.unknown();
    }
    return prefixes;
  }

  /** A request that names no SKU asks for Basic. A response without one is from an old API. */
  static Optional<Sku> sku(Fields fields) {
    Sku unset = fields.dialect().isRequest() && !fields.has("sku.name") ? Sku.BASIC : Sku.UNKNOWN;
    return Optional.of(fields.choice("sku.name", Sku.class).orElse(unset));
  }

  private static Body<PublicIp> publicIp() {
    return body(PUBLIC_IP)
        .alone("publicIPAllocationMethod")
        .bind("zones", Resource.ZONES)
        .bind("sku.name", PublicIp.SKU)
        .readBy(NetworkBodies::sku)
        .bind("sku.tier", PublicIp.TIER)
        .bind("publicIPAllocationMethod", PublicIp.ALLOCATION)
        .bind("publicIPAddressVersion", PublicIp.VERSION)
        .bind("ipAddress", PublicIp.ADDRESS)
        .readBy(fields -> fields.assigned("ipAddress", IpAddress::parse))
        .bind("dnsSettings.domainNameLabel", PublicIp.DNS_LABEL)
        .keepsHoles()
        .bind("dnsSettings.domainNameLabelScope", PublicIp.DNS_LABEL_SCOPE)
        .bind("publicIPPrefix.id", PublicIp.PUBLIC_IP_PREFIX_ID)
        .bind("idleTimeoutInMinutes", PublicIp.IDLE_TIMEOUT_MINUTES);
  }

  private static Body<Nic> nic() {
    return body(NIC)
        .alone("ipConfigurations")
        .bind("enableAcceleratedNetworking", Nic.ACCELERATED_NETWORKING)
        .bind("enableIPForwarding", Nic.IP_FORWARDING)
        .bind("networkSecurityGroup", Nic.SECURITY_GROUP)
        .bind(
            "ipConfigurations",
            Nic.IP_CONFIGURATIONS,
            body(IP_CONFIGURATION)
                .bind("primary", IpConfiguration.PRIMARY)
                .readBy(NetworkBodies::isPrimary)
                .bind("subnet", IpConfiguration.SUBNET)
                .bind("publicIPAddress", IpConfiguration.PUBLIC_IP)
                .bind("gatewayLoadBalancer", IpConfiguration.GATEWAY_FRONTEND)
                .bind(PRIVATE_ADDRESS, IpConfiguration.PRIVATE_ADDRESS)
                .readBy(NetworkBodies::privateAddress)
                .bind(PRIVATE_VERSION, IpConfiguration.VERSION)
                .readBy(NetworkBodies::privateVersion)
                .bind("privateIPAllocationMethod", IpConfiguration.ALLOCATION));
  }

  /**
   * A dual-stack NIC need mark neither configuration, since only one of IPv4 can be primary.
   * Microsoft's guide to an IPv6 load balancer in PowerShell makes its NICs that way.
   */
  private static Optional<Boolean> isPrimary(Fields configuration) {
    if (configuration.has("primary") || isIpv6(configuration)) {
      return configuration.flag("primary");
    }
    List<Fields> all = configuration.enclosing().apart().objects("ipConfigurations");
    boolean alone =
        all.stream().filter(other -> !isIpv6(other)).count() == 1
            && all.stream().noneMatch(other -> other.flag("primary").orElse(false));
    return Optional.of(alone);
  }

  private static boolean isIpv6(Fields configuration) {
    return privateVersion(configuration.apart()).equals(Optional.of(IpVersion.IPV6));
  }

  /** A secondary configuration may hold a whole block, which is not one address. */
  static Optional<IpAddress> privateAddress(Fields fields) {
    if (fields.has("subnet") && !fields.has(PRIVATE_ADDRESS)) {
      boolean isStatic =
          fields.apart().text("privateIPAllocationMethod").orElse("").equalsIgnoreCase("Static");
      return isStatic
          ? needed(fields, PRIVATE_ADDRESS)
          : fields.assigned(PRIVATE_ADDRESS, IpAddress::parse);
    }
    return fields.text(PRIVATE_ADDRESS).filter(address -> address.contains("/")).isPresent()
        ? fields.unknown()
        : fields.parse(PRIVATE_ADDRESS, IpAddress::parse);
  }

  /**
   * An address that Azure requires. A request may lack it, and is refused. An export cannot, so one
   * that does has been trimmed.
   */
  static Optional<IpAddress> needed(Fields fields, String path) {
    return fields.has(path) || fields.dialect().isRequest()
        ? fields.parse(path, IpAddress::parse)
        : fields.unknown();
  }

  /** Older API versions leave it to the address. */
  static Optional<IpVersion> privateVersion(Fields fields) {
    return fields.has(PRIVATE_VERSION)
        ? fields.choice(PRIVATE_VERSION, IpVersion.class)
        : privateAddress(fields.apart()).map(IpAddress::version);
  }
}
