package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * A firewall, bastion, virtual network gateway, private endpoint or private link service, known
 * only by the subnets and addresses that it holds. Its {@linkplain #type type} tells which.
 *
 * <pre>{@code
 * NetworkService.named(FIREWALL, "fw").addSubnet("AzureFirewallSubnet").addPrivateAddress("10.0.0.4")
 * }</pre>
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = NetworkService.Builder.class)
public abstract class NetworkService extends Resource implements Tagged<NetworkService> {
  static final Schema<NetworkService, Builder> SCHEMA =
      Schema.of(NetworkService.class, NetworkService::builder, Builder::id, REGION, TAGS);

  public static final Attribute<NetworkService, ImmutableList<Ref<Subnet>>> SUBNETS =
      SCHEMA
          .list(
              "subnets", link(ResourceType.SUBNET), NetworkService::storedSubnets, Builder::subnets)
          .unknownIfEmpty(Resource::external);
  public static final Attribute<NetworkService, ImmutableSortedSet<IpAddress>> PRIVATE_ADDRESSES =
      SCHEMA.list(
          "privateAddresses",
          plain(IpAddress.class),
          NetworkService::storedPrivateAddresses,
          Builder::privateAddresses);
  public static final Attribute<NetworkService, ImmutableList<Ref<PublicIp>>> PUBLIC_IPS =
      SCHEMA
          .list(
              "publicIps",
              link(ResourceType.PUBLIC_IP),
              NetworkService::storedPublicIps,
              Builder::publicIps)
          .unknownIfEmpty(Resource::external);
  public static final Attribute<NetworkService, ImmutableList<Ref<Frontend>>> FRONTENDS =
      SCHEMA.list(
          "frontends",
          link(ResourceType.FRONTEND),
          NetworkService::storedFrontends,
          Builder::frontends);
  public static final Attribute<NetworkService, Boolean> MAY_HAVE_NAT_RULES =
      SCHEMA.defaulted(
          "mayHaveNatRules",
          plain(Boolean.class),
          NetworkService::storedMayHaveNatRules,
          Builder::mayHaveNatRules);

  NetworkService() {}

  /** Starts one of that type, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(ResourceType<NetworkService> type, String name) {
    return builder().id(Ref.parse(type, name));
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
  public abstract Ref<NetworkService> id();

  /** The subnets that it has addresses in. */
  public final ImmutableList<Ref<Subnet>> subnets() {
    return SUBNETS.get(this);
  }

  /** Its private addresses: the static ones, and those that Azure has assigned. */
  public final ImmutableSortedSet<IpAddress> privateAddresses() {
    return PRIVATE_ADDRESSES.get(this);
  }

  /** Its public IPs. */
  public final ImmutableList<Ref<PublicIp>> publicIps() {
    return PUBLIC_IPS.get(this);
  }

  /** The load balancer frontends that a private link service leads to. */
  public final ImmutableList<Ref<Frontend>> frontends() {
    return FRONTENDS.get(this);
  }

  /**
   * Whether a firewall holds DNAT rules, or has a policy that can. They are not read, so they could
   * lead from the internet to any machine. False by default, and no part of equality.
   */
  public final boolean mayHaveNatRules() {
    return MAY_HAVE_NAT_RULES.get(this);
  }

  /** Which kind of service it is, such as {@link ResourceType#FIREWALL}. */
  @JsonProperty
  public final ResourceType<NetworkService> type() {
    return id().type();
  }

  /** The types that this class stands for. */
  public static ImmutableList<ResourceType<NetworkService>> types() {
    return ImmutableList.of(
        ResourceType.FIREWALL,
        ResourceType.BASTION,
        ResourceType.NETWORK_GATEWAY,
        ResourceType.PRIVATE_ENDPOINT,
        ResourceType.PRIVATE_LINK_SERVICE);
  }

  @Override
  abstract Optional<Region> storedRegion();

  @Override
  @Value.Default
  Tags storedTags() {
    return Tags.NONE;
  }

  abstract ImmutableList<Ref<Subnet>> storedSubnets();

  @Value.NaturalOrder
  abstract ImmutableSortedSet<IpAddress> storedPrivateAddresses();

  abstract ImmutableList<Ref<PublicIp>> storedPublicIps();

  abstract ImmutableList<Ref<Frontend>> storedFrontends();

  // Azure's JSON has these rules in the firewall, and azurerm in resources of their own.
  @Value.Auxiliary
  @Value.Default
  boolean storedMayHaveNatRules() {
    return false;
  }

  /** Builds a {@link NetworkService}. */
  public static final class Builder extends ImmutableNetworkService.Builder
      implements Resource.Builder, Resource.LocatedBuilder<Builder>, Tagged.Builder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(NetworkService other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    @Override
    public Builder tags(Map<String, String> all) {
      tags = Tags.of(all);
      return tags(tags);
    }

    @Override
    public Builder putTag(String name, String value) {
      return tags(tags.with(name, value));
    }

    /** Adds to {@link NetworkService#subnets} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder addSubnet(String name) {
      return addSubnet(Ref.parse(ResourceType.SUBNET, name));
    }

    /** Parses and adds to {@link NetworkService#privateAddresses}. */
    @CanIgnoreReturnValue
    public Builder addPrivateAddress(String text) {
      return addPrivateAddress(IpAddress.parse(text));
    }

    /** Adds to {@link NetworkService#publicIps} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder addPublicIp(String name) {
      return addPublicIp(Ref.parse(ResourceType.PUBLIC_IP, name));
    }

    /** Adds to {@link NetworkService#frontends} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder addFrontend(String name) {
      return addFrontend(Ref.parse(ResourceType.FRONTEND, name));
    }

    // JSON has the ID as text, which does not tell its type unless it is a full ID.
    @JsonCreator
    Builder(
        @JsonProperty("type") ResourceType<NetworkService> type, @JsonProperty("id") String id) {
      id(Ref.parse(type, id));
    }
  }
}
