package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/** A subnet of a virtual network. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = Subnet.Builder.class)
public abstract class Subnet extends Resource {
  static final Schema<Subnet, Builder> SCHEMA =
      Schema.of(Subnet.class, Subnet::builder, Builder::id);

  public static final Attribute<Subnet, ImmutableSortedSet<Cidr>> PREFIXES =
      SCHEMA.list("prefixes", plain(Cidr.class), Subnet::storedPrefixes, Builder::prefixes);
  public static final Attribute<Subnet, Boolean> DEFAULT_OUTBOUND_ACCESS =
      SCHEMA.defaulted(
          "defaultOutboundAccess",
          plain(Boolean.class),
          Subnet::storedDefaultOutboundAccess,
          Builder::defaultOutboundAccess);
  public static final Attribute<Subnet, Optional<Ref<SecurityGroup>>> SECURITY_GROUP =
      SCHEMA
          .optional(
              "securityGroup",
              link(ResourceType.SECURITY_GROUP),
              Subnet::storedSecurityGroup,
              Builder::securityGroup)
          .unknownIfEmpty(Resource::external);
  public static final Attribute<Subnet, Optional<Ref<RouteTable>>> ROUTE_TABLE =
      SCHEMA
          .optional(
              "routeTable",
              link(ResourceType.ROUTE_TABLE),
              Subnet::storedRouteTable,
              Builder::routeTable)
          .unknownIfEmpty(Resource::external);
  public static final Attribute<Subnet, Optional<Ref<NatGateway>>> NAT_GATEWAY =
      SCHEMA
          .optional(
              "natGateway",
              link(ResourceType.NAT_GATEWAY),
              Subnet::storedNatGateway,
              Builder::natGateway)
          .unknownIfEmpty(Resource::external);
  public static final Attribute<Subnet, ImmutableSortedSet<String>> SERVICE_ENDPOINTS =
      SCHEMA.list(
          "serviceEndpoints",
          plain(String.class),
          Subnet::storedServiceEndpoints,
          Builder::serviceEndpoints);
  public static final Attribute<Subnet, ImmutableSortedSet<String>> DELEGATIONS =
      SCHEMA.list(
          "delegations", plain(String.class), Subnet::storedDelegations, Builder::delegations);

  Subnet() {}

  /** Starts one, given {@code NETWORK/NAME}, {@code GROUP/NETWORK/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.SUBNET, name));
  }

  /** An empty builder. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public final Builder toBuilder() {
    return builder().from(this);
  }

  @Override
  public abstract Ref<Subnet> id();

  /** Its address prefixes. */
  public final ImmutableSortedSet<Cidr> prefixes() {
    return PREFIXES.get(this);
  }

  /** Whether VMs get Azure's implicit route to the internet. True by default. */
  public final boolean defaultOutboundAccess() {
    return DEFAULT_OUTBOUND_ACCESS.get(this);
  }

  /** The security group that filters its traffic. */
  public final Optional<Ref<SecurityGroup>> securityGroup() {
    return SECURITY_GROUP.get(this);
  }

  /** Its route table. */
  public final Optional<Ref<RouteTable>> routeTable() {
    return ROUTE_TABLE.get(this);
  }

  /** The NAT gateway that is its way out. */
  public final Optional<Ref<NatGateway>> natGateway() {
    return NAT_GATEWAY.get(this);
  }

  /** The services that it reaches by routes of their own, such as {@code Microsoft.Storage}. */
  public final ImmutableSortedSet<String> serviceEndpoints() {
    return SERVICE_ENDPOINTS.get(this);
  }

  /** The services that it is given over to, such as {@code Microsoft.Web/serverFarms}. */
  public final ImmutableSortedSet<String> delegations() {
    return DELEGATIONS.get(this);
  }

  /** The network that it belongs to. */
  public final Ref<VirtualNetwork> network() {
    return id().parent(ResourceType.NETWORK);
  }

  @Value.NaturalOrder
  abstract ImmutableSortedSet<Cidr> storedPrefixes();

  @Value.Default
  boolean storedDefaultOutboundAccess() {
    return true;
  }

  abstract Optional<Ref<SecurityGroup>> storedSecurityGroup();

  abstract Optional<Ref<RouteTable>> storedRouteTable();

  abstract Optional<Ref<NatGateway>> storedNatGateway();

  @Value.NaturalOrder
  abstract ImmutableSortedSet<String> storedServiceEndpoints();

  @Value.NaturalOrder
  abstract ImmutableSortedSet<String> storedDelegations();

  /** Builds a {@link Subnet}. */
  public static final class Builder extends ImmutableSubnet.Builder implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(Subnet other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Parses and adds to {@link Subnet#prefixes}. */
    @CanIgnoreReturnValue
    public Builder addPrefix(String text) {
      return addPrefix(Cidr.parse(text));
    }

    /** Sets {@link Subnet#securityGroup} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder securityGroup(String name) {
      return securityGroup(Ref.parse(ResourceType.SECURITY_GROUP, name));
    }

    /** Sets {@link Subnet#routeTable} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder routeTable(String name) {
      return routeTable(Ref.parse(ResourceType.ROUTE_TABLE, name));
    }

    /** Sets {@link Subnet#natGateway} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder natGateway(String name) {
      return natGateway(Ref.parse(ResourceType.NAT_GATEWAY, name));
    }
  }
}
