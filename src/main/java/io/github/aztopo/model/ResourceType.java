package io.github.aztopo.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A type of Azure resource that aztopo models. It works like an enum that also carries the Java
 * type, so that {@code topology.all(ResourceType.SUBNET)} is a list of {@link Subnet}.
 *
 * @param <T> the class of such resources
 */
public final class ResourceType<T extends Resource>
    implements ValueType<T>, Comparable<ResourceType<?>> {
  private static final List<ResourceType<?>> DECLARED = new ArrayList<>();

  public static final ResourceType<VirtualNetwork> NETWORK =
      new ResourceType<>(
          VirtualNetwork.class,
          () -> VirtualNetwork.SCHEMA,
          "virtual network",
          "networks",
          null,
          "Microsoft.Network/virtualNetworks");
  public static final ResourceType<Subnet> SUBNET =
      new ResourceType<>(
          Subnet.class, () -> Subnet.SCHEMA, "subnet", "subnets", NETWORK, "subnets");
  public static final ResourceType<PublicIp> PUBLIC_IP =
      new ResourceType<>(
          PublicIp.class,
          () -> PublicIp.SCHEMA,
          "public IP",
          "publicIps",
          null,
          "Microsoft.Network/publicIPAddresses");
  public static final ResourceType<Nic> NIC =
      new ResourceType<>(
          Nic.class, () -> Nic.SCHEMA, "NIC", "nics", null, "Microsoft.Network/networkInterfaces");
  public static final ResourceType<IpConfiguration> IP_CONFIGURATION =
      new ResourceType<>(
              IpConfiguration.class,
              () -> IpConfiguration.SCHEMA,
              "IP configuration",
              "ipConfigurations",
              NIC,
              "ipConfigurations")
          .inline();
  public static final ResourceType<Vm> VM =
      new ResourceType<>(
          Vm.class, () -> Vm.SCHEMA, "VM", "vms", null, "Microsoft.Compute/virtualMachines");
  public static final ResourceType<ScaleSet> SCALE_SET =
      new ResourceType<>(
          ScaleSet.class,
          () -> ScaleSet.SCHEMA,
          "scale set",
          "scaleSets",
          null,
          "Microsoft.Compute/virtualMachineScaleSets");
  public static final ResourceType<LoadBalancer> LOAD_BALANCER =
      new ResourceType<>(
          LoadBalancer.class,
          () -> LoadBalancer.SCHEMA,
          "load balancer",
          "loadBalancers",
          null,
          "Microsoft.Network/loadBalancers");
  public static final ResourceType<Frontend> FRONTEND =
      new ResourceType<>(
              Frontend.class,
              () -> Frontend.SCHEMA,
              "frontend",
              "frontends",
              LOAD_BALANCER,
              "frontendIPConfigurations")
          .inline();
  public static final ResourceType<BackendPool> POOL =
      new ResourceType<>(
          BackendPool.class,
          () -> BackendPool.SCHEMA,
          "backend pool",
          "pools",
          LOAD_BALANCER,
          "backendAddressPools");
  public static final ResourceType<PoolAddress> POOL_ADDRESS =
      new ResourceType<>(
          PoolAddress.class,
          () -> PoolAddress.SCHEMA,
          "pool address",
          "poolAddresses",
          POOL,
          "addresses");
  public static final ResourceType<Probe> PROBE =
      new ResourceType<>(
          Probe.class, () -> Probe.SCHEMA, "probe", "probes", LOAD_BALANCER, "probes");
  public static final ResourceType<LoadBalancingRule> LOAD_BALANCING_RULE =
      new ResourceType<>(
          LoadBalancingRule.class,
          () -> LoadBalancingRule.SCHEMA,
          "load-balancing rule",
          "loadBalancingRules",
          LOAD_BALANCER,
          "loadBalancingRules");
  public static final ResourceType<NatRule> NAT_RULE =
      new ResourceType<>(
          NatRule.class,
          () -> NatRule.SCHEMA,
          "NAT rule",
          "natRules",
          LOAD_BALANCER,
          "inboundNatRules");
  public static final ResourceType<NatPool> NAT_POOL =
      new ResourceType<>(
          NatPool.class,
          () -> NatPool.SCHEMA,
          "NAT pool",
          "natPools",
          LOAD_BALANCER,
          "inboundNatPools");
  public static final ResourceType<OutboundRule> OUTBOUND_RULE =
      new ResourceType<>(
          OutboundRule.class,
          () -> OutboundRule.SCHEMA,
          "outbound rule",
          "outboundRules",
          LOAD_BALANCER,
          "outboundRules");
  public static final ResourceType<TrafficManagerProfile> PROFILE =
      new ResourceType<>(
          TrafficManagerProfile.class,
          () -> TrafficManagerProfile.SCHEMA,
          "Traffic Manager profile",
          "trafficManagerProfiles",
          null,
          "Microsoft.Network/trafficManagerProfiles");
  public static final ResourceType<Endpoint> ENDPOINT =
      new ResourceType<>(
          Endpoint.class,
          () -> Endpoint.SCHEMA,
          "Traffic Manager endpoint",
          "endpoints",
          PROFILE,
          "endpoints");
  public static final ResourceType<SecurityGroup> SECURITY_GROUP =
      new ResourceType<>(
          SecurityGroup.class,
          () -> SecurityGroup.SCHEMA,
          "security group",
          "securityGroups",
          null,
          "Microsoft.Network/networkSecurityGroups");
  public static final ResourceType<SecurityRule> SECURITY_RULE =
      new ResourceType<>(
          SecurityRule.class,
          () -> SecurityRule.SCHEMA,
          "security rule",
          "securityRules",
          SECURITY_GROUP,
          "securityRules");
  public static final ResourceType<ApplicationSecurityGroup> APPLICATION_SECURITY_GROUP =
      new ResourceType<>(
          ApplicationSecurityGroup.class,
          () -> ApplicationSecurityGroup.SCHEMA,
          "application security group",
          "applicationSecurityGroups",
          null,
          "Microsoft.Network/applicationSecurityGroups");
  public static final ResourceType<RouteTable> ROUTE_TABLE =
      new ResourceType<>(
          RouteTable.class,
          () -> RouteTable.SCHEMA,
          "route table",
          "routeTables",
          null,
          "Microsoft.Network/routeTables");
  public static final ResourceType<Route> ROUTE =
      new ResourceType<>(Route.class, () -> Route.SCHEMA, "route", "routes", ROUTE_TABLE, "routes");
  public static final ResourceType<NatGateway> NAT_GATEWAY =
      new ResourceType<>(
          NatGateway.class,
          () -> NatGateway.SCHEMA,
          "NAT gateway",
          "natGateways",
          null,
          "Microsoft.Network/natGateways");
  public static final ResourceType<PublicIpPrefix> PUBLIC_IP_PREFIX =
      new ResourceType<>(
          PublicIpPrefix.class,
          () -> PublicIpPrefix.SCHEMA,
          "public IP prefix",
          "publicIpPrefixes",
          null,
          "Microsoft.Network/publicIPPrefixes");
  public static final ResourceType<Peering> PEERING =
      new ResourceType<>(
          Peering.class,
          () -> Peering.SCHEMA,
          "peering",
          "peerings",
          NETWORK,
          "virtualNetworkPeerings");
  public static final ResourceType<ApplicationGateway> APPLICATION_GATEWAY =
      new ResourceType<>(
          ApplicationGateway.class,
          () -> ApplicationGateway.SCHEMA,
          "application gateway",
          "applicationGateways",
          null,
          "Microsoft.Network/applicationGateways");
  public static final ResourceType<AppGatewayFrontend> APP_GATEWAY_FRONTEND =
      new ResourceType<>(
              AppGatewayFrontend.class,
              () -> AppGatewayFrontend.SCHEMA,
              "gateway frontend",
              "appGatewayFrontends",
              APPLICATION_GATEWAY,
              "frontendIPConfigurations")
          .inline();
  public static final ResourceType<AppGatewayListener> APP_GATEWAY_LISTENER =
      new ResourceType<>(
              AppGatewayListener.class,
              () -> AppGatewayListener.SCHEMA,
              "gateway listener",
              "appGatewayListeners",
              APPLICATION_GATEWAY,
              "httpListeners")
          .inline()
          .alsoUnder("listeners");
  public static final ResourceType<AppGatewayRule> APP_GATEWAY_RULE =
      new ResourceType<>(
              AppGatewayRule.class,
              () -> AppGatewayRule.SCHEMA,
              "gateway rule",
              "appGatewayRules",
              APPLICATION_GATEWAY,
              "requestRoutingRules")
          .inline()
          .alsoUnder("routingRules");
  public static final ResourceType<AppGatewayPathMap> APP_GATEWAY_PATH_MAP =
      new ResourceType<>(
              AppGatewayPathMap.class,
              () -> AppGatewayPathMap.SCHEMA,
              "gateway path map",
              "appGatewayPathMaps",
              APPLICATION_GATEWAY,
              "urlPathMaps")
          .inline();
  public static final ResourceType<AppGatewayRedirect> APP_GATEWAY_REDIRECT =
      new ResourceType<>(
              AppGatewayRedirect.class,
              () -> AppGatewayRedirect.SCHEMA,
              "gateway redirect",
              "appGatewayRedirects",
              APPLICATION_GATEWAY,
              "redirectConfigurations")
          .inline();
  public static final ResourceType<AppGatewayPool> APP_GATEWAY_POOL =
      new ResourceType<>(
              AppGatewayPool.class,
              () -> AppGatewayPool.SCHEMA,
              "gateway pool",
              "appGatewayPools",
              APPLICATION_GATEWAY,
              "backendAddressPools")
          .inline();
  public static final ResourceType<AppGatewaySetting> APP_GATEWAY_SETTING =
      new ResourceType<>(
              AppGatewaySetting.class,
              () -> AppGatewaySetting.SCHEMA,
              "gateway backend setting",
              "appGatewaySettings",
              APPLICATION_GATEWAY,
              "backendHttpSettingsCollection")
          .inline()
          .alsoUnder("backendSettingsCollection");
  public static final ResourceType<AppGatewayProbe> APP_GATEWAY_PROBE =
      new ResourceType<>(
              AppGatewayProbe.class,
              () -> AppGatewayProbe.SCHEMA,
              "gateway probe",
              "appGatewayProbes",
              APPLICATION_GATEWAY,
              "probes")
          .inline();
  public static final ResourceType<NetworkService> FIREWALL =
      new ResourceType<>(
          NetworkService.class,
          () -> NetworkService.SCHEMA,
          "firewall",
          "firewalls",
          null,
          "Microsoft.Network/azureFirewalls");
  public static final ResourceType<NetworkService> BASTION =
      new ResourceType<>(
          NetworkService.class,
          () -> NetworkService.SCHEMA,
          "bastion",
          "bastions",
          null,
          "Microsoft.Network/bastionHosts");
  public static final ResourceType<NetworkService> NETWORK_GATEWAY =
      new ResourceType<>(
          NetworkService.class,
          () -> NetworkService.SCHEMA,
          "virtual network gateway",
          "networkGateways",
          null,
          "Microsoft.Network/virtualNetworkGateways");
  public static final ResourceType<NetworkService> PRIVATE_ENDPOINT =
      new ResourceType<>(
          NetworkService.class,
          () -> NetworkService.SCHEMA,
          "private endpoint",
          "privateEndpoints",
          null,
          "Microsoft.Network/privateEndpoints");
  public static final ResourceType<NetworkService> PRIVATE_LINK_SERVICE =
      new ResourceType<>(
          NetworkService.class,
          () -> NetworkService.SCHEMA,
          "private link service",
          "privateLinkServices",
          null,
          "Microsoft.Network/privateLinkServices");

  private static final ImmutableList<ResourceType<?>> VALUES = ImmutableList.copyOf(DECLARED);

  private static final ImmutableListMultimap<Optional<ResourceType<?>>, ResourceType<?>> CHILDREN =
      Multimaps.index(VALUES, ResourceType::parent);

  private final Class<T> javaType;
  private final Supplier<Schema<T, ? extends Resource.Builder>> schema;
  private final String noun;
  private final String collectionName;
  final @Nullable ResourceType<?> parent;
  final String idSegment;
  final int ordinal;
  private boolean inline;
  // An application gateway keeps its TCP and TLS parts in collections of their own.
  @Nullable String otherIdSegment;

  private ResourceType(
      Class<T> javaType,
      Supplier<Schema<T, ? extends Resource.Builder>> schema,
      String noun,
      String collectionName,
      @Nullable ResourceType<?> parent,
      String idSegment) {
    this.javaType = javaType;
    this.schema = schema;
    this.noun = noun;
    this.collectionName = collectionName;
    this.parent = parent;
    this.idSegment = idSegment;
    this.ordinal = DECLARED.size();
    DECLARED.add(this);
  }

  /** Every type, each after its parent. */
  public static ImmutableList<ResourceType<?>> values() {
    return VALUES;
  }

  /**
   * The type with this {@link #collectionName}.
   *
   * @throws InputException if there is none
   */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static ResourceType<?> ofCollectionName(String name) {
    for (ResourceType<?> type : VALUES) {
      if (type.collectionName.equals(name)) {
        return type;
      }
    }
    throw new InputException(
        "\""
            + name
            + "\" is not a type of resource."
            + Names.suggest(name, Lists.transform(VALUES, ResourceType::collectionName)));
  }

  /** The type that Azure calls so, in any letter case, if it is modelled. */
  public static Optional<ResourceType<?>> ofAzureType(String name) {
    return VALUES.stream().filter(type -> type.azureType().equalsIgnoreCase(name)).findAny();
  }

  /** The class of such resources. */
  public Class<T> javaType() {
    return javaType;
  }

  /** What JSON calls a collection of them, such as {@code loadBalancers}. */
  @JsonValue
  public String collectionName() {
    return collectionName;
  }

  /** The type that such a resource belongs to, as a subnet belongs to a network. */
  public Optional<ResourceType<?>> parent() {
    return Optional.ofNullable(parent);
  }

  /** The types whose {@link #parent} it is. */
  public ImmutableList<ResourceType<?>> children() {
    return CHILDREN.get(Optional.of(this));
  }

  /** The type as Azure names it, such as {@code Microsoft.Network/loadBalancers/probes}. */
  public String azureType() {
    return parent == null ? idSegment : parent.azureType() + "/" + idSegment;
  }

  /** Whether it exists only inside its parent's definition, as a frontend does. */
  public boolean isInline() {
    return inline;
  }

  /** The attribute of its parent that holds it, if it {@linkplain #isInline is inline}. */
  public Optional<Attribute<?, ?>> holder() {
    return parent == null
        ? Optional.empty()
        : parent.attributes().stream()
            .filter(it -> it.childType().orElse(null) == this)
            .findAny()
            .map(it -> it);
  }

  /** Whether such a resource has a region of its own. */
  public boolean isLocated() {
    return attribute(Resource.REGION.name()).isPresent();
  }

  /** Whether such a resource can have tags. */
  public boolean isTagged() {
    return Tagged.class.isAssignableFrom(javaType);
  }

  @Override
  public ImmutableList<Attribute<? super T, ?>> attributes() {
    return schema().attributes();
  }

  @Override
  public Optional<Attribute<? super T, ?>> attribute(String name) {
    return schema().attribute(name);
  }

  @Override
  public Resource.Builder builder() {
    return schema().builder();
  }

  /** A builder that holds only this ID, which must be of this type. */
  public Resource.Builder builder(Ref<?> id) {
    return identified(schema(), id.as(this));
  }

  private static <B extends Resource.Builder> B identified(Schema<?, B> schema, Ref<?> id) {
    return schema.identify(schema.builder(), id);
  }

  /** Loaded on first use, so that a command pays only for the types that its input has. */
  Schema<T, ? extends Resource.Builder> schema() {
    return schema.get();
  }

  private ResourceType<T> alsoUnder(String segment) {
    otherIdSegment = segment;
    return this;
  }

  private ResourceType<T> inline() {
    inline = true;
    return this;
  }

  /** The shortest way to write an ID of this type, such as {@code VIRTUAL-NETWORK/NAME}. */
  String syntax() {
    List<String> parts = new ArrayList<>(List.of("NAME"));
    for (ResourceType<?> above = parent; above != null; above = above.parent) {
      parts.add(0, Ascii.toUpperCase(above.noun).replace(' ', '-'));
    }
    return String.join("/", parts);
  }

  @Override
  public int compareTo(ResourceType<?> other) {
    return Integer.compare(ordinal, other.ordinal);
  }

  /** What a sentence calls it, such as {@code load balancer}. */
  @Override
  public String toString() {
    return noun;
  }
}
