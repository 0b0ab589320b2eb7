package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/** An address that a {@link LoadBalancer} listens on: private in a subnet, or public. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = Frontend.Builder.class)
public abstract class Frontend extends Resource {
  static final Schema<Frontend, Builder> SCHEMA =
      Schema.of(Frontend.class, Frontend::builder, Builder::id, ZONES);

  public static final Attribute<Frontend, Optional<Ref<Subnet>>> SUBNET =
      SCHEMA.optional("subnet", link(ResourceType.SUBNET), Frontend::storedSubnet, Builder::subnet);
  public static final Attribute<Frontend, Optional<Ref<PublicIp>>> PUBLIC_IP =
      SCHEMA.optional(
          "publicIp", link(ResourceType.PUBLIC_IP), Frontend::storedPublicIp, Builder::publicIp);
  public static final Attribute<Frontend, Optional<String>> PUBLIC_IP_PREFIX_ID =
      SCHEMA.optional(
          "publicIpPrefixId",
          plain(String.class),
          Frontend::storedPublicIpPrefixId,
          Builder::publicIpPrefixId);
  public static final Attribute<Frontend, IpVersion> VERSION =
      SCHEMA.defaulted(
          "version", plain(IpVersion.class), Frontend::storedVersion, Builder::version);
  public static final Attribute<Frontend, Allocation> ALLOCATION =
      SCHEMA.defaulted(
          "allocation", plain(Allocation.class), Frontend::storedAllocation, Builder::allocation);
  public static final Attribute<Frontend, Optional<IpAddress>> PRIVATE_ADDRESS =
      SCHEMA.optional(
          "privateAddress",
          plain(IpAddress.class),
          Frontend::storedPrivateAddress,
          Builder::privateAddress);
  public static final Attribute<Frontend, Optional<Ref<Frontend>>> GATEWAY_FRONTEND =
      SCHEMA.optional(
          "gatewayFrontend",
          link(ResourceType.FRONTEND),
          Frontend::storedGatewayFrontend,
          Builder::gatewayFrontend);

  Frontend() {}

  /** Starts one, given its name. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.FRONTEND, name));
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
  public abstract Ref<Frontend> id();

  /** The subnet of a private frontend. */
  public final Optional<Ref<Subnet>> subnet() {
    return SUBNET.get(this);
  }

  /** The address of a public frontend. */
  public final Optional<Ref<PublicIp>> publicIp() {
    return PUBLIC_IP.get(this);
  }

  /** The full ID of a public IP prefix, which stands in for a public IP on outbound rules. */
  public final Optional<String> publicIpPrefixId() {
    return PUBLIC_IP_PREFIX_ID.get(this);
  }

  /**
   * The address family of a private frontend. {@link Topology#versionOf} also knows a public one's.
   * IPv4 by default.
   */
  public final IpVersion version() {
    return VERSION.get(this);
  }

  /** Who chooses the private address. Azure by default. */
  public final Allocation allocation() {
    return ALLOCATION.get(this);
  }

  /** The private address: the static one, or the one that Azure has assigned. */
  public final Optional<IpAddress> privateAddress() {
    return PRIVATE_ADDRESS.get(this);
  }

  /** The frontend of the gateway load balancer that it is chained to. */
  public final Optional<Ref<Frontend>> gatewayFrontend() {
    return GATEWAY_FRONTEND.get(this);
  }

  /** The load balancer that it belongs to. */
  public final Ref<LoadBalancer> loadBalancer() {
    return id().parent(ResourceType.LOAD_BALANCER);
  }

  /** Whether it has a public IP or a public IP prefix. */
  public final boolean isPublic() {
    return publicIp().isPresent() || publicIpPrefixId().isPresent();
  }

  @Override
  @Value.NaturalOrder
  abstract ImmutableSortedSet<String> storedZones();

  abstract Optional<Ref<Subnet>> storedSubnet();

  abstract Optional<Ref<PublicIp>> storedPublicIp();

  abstract Optional<String> storedPublicIpPrefixId();

  @Value.Default
  IpVersion storedVersion() {
    return IpVersion.IPV4;
  }

  @Value.Default
  Allocation storedAllocation() {
    return Allocation.DYNAMIC;
  }

  abstract Optional<IpAddress> storedPrivateAddress();

  abstract Optional<Ref<Frontend>> storedGatewayFrontend();

  /** Builds a {@link Frontend}. */
  public static final class Builder extends ImmutableFrontend.Builder
      implements Resource.Builder, Resource.ZonalBuilder<Builder> {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(Frontend other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link Frontend#subnet} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder subnet(String name) {
      return subnet(Ref.parse(ResourceType.SUBNET, name));
    }

    /** Sets {@link Frontend#publicIp} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder publicIp(String name) {
      return publicIp(Ref.parse(ResourceType.PUBLIC_IP, name));
    }

    /** Sets {@link Frontend#gatewayFrontend} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder gatewayFrontend(String name) {
      return gatewayFrontend(Ref.parse(ResourceType.FRONTEND, name));
    }

    /** Sets a static private address, and the IP version that goes with it. */
    @CanIgnoreReturnValue
    public Builder staticAddress(String text) {
      IpAddress address = IpAddress.parse(text);
      return allocation(Allocation.STATIC).version(address.version()).privateAddress(address);
    }
  }
}
