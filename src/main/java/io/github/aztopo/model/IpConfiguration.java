package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/** One address of a {@link Nic}: the thing that joins a pool. By default it is dynamic and IPv4. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = IpConfiguration.Builder.class)
public abstract class IpConfiguration extends Resource {
  static final Schema<IpConfiguration, Builder> SCHEMA =
      Schema.of(IpConfiguration.class, IpConfiguration::builder, Builder::id);

  public static final Attribute<IpConfiguration, Optional<Ref<Subnet>>> SUBNET =
      SCHEMA.optional(
          "subnet", link(ResourceType.SUBNET), IpConfiguration::storedSubnet, Builder::subnet);
  public static final Attribute<IpConfiguration, Boolean> PRIMARY =
      SCHEMA.defaulted(
          "primary", plain(Boolean.class), IpConfiguration::storedPrimary, Builder::primary);
  public static final Attribute<IpConfiguration, IpVersion> VERSION =
      SCHEMA.defaulted(
          "version", plain(IpVersion.class), IpConfiguration::storedVersion, Builder::version);
  public static final Attribute<IpConfiguration, Allocation> ALLOCATION =
      SCHEMA.defaulted(
          "allocation",
          plain(Allocation.class),
          IpConfiguration::storedAllocation,
          Builder::allocation);
  public static final Attribute<IpConfiguration, Optional<IpAddress>> PRIVATE_ADDRESS =
      SCHEMA.optional(
          "privateAddress",
          plain(IpAddress.class),
          IpConfiguration::storedPrivateAddress,
          Builder::privateAddress);
  public static final Attribute<IpConfiguration, Optional<Ref<PublicIp>>> PUBLIC_IP =
      SCHEMA.optional(
          "publicIp",
          link(ResourceType.PUBLIC_IP),
          IpConfiguration::storedPublicIp,
          Builder::publicIp);
  public static final Attribute<IpConfiguration, Optional<Ref<Frontend>>> GATEWAY_FRONTEND =
      SCHEMA.optional(
          "gatewayFrontend",
          link(ResourceType.FRONTEND),
          IpConfiguration::storedGatewayFrontend,
          Builder::gatewayFrontend);

  IpConfiguration() {}

  /** Starts one, given its name. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.IP_CONFIGURATION, name));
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
  public abstract Ref<IpConfiguration> id();

  /** Its subnet. An IPv6 configuration may name none. */
  public final Optional<Ref<Subnet>> subnet() {
    return SUBNET.get(this);
  }

  /**
   * Whether it is the NIC's primary one. A NIC's only configuration always is. False by default.
   */
  public final boolean primary() {
    return PRIMARY.get(this);
  }

  /** Its address family. IPv4 by default. */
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

  /** Its own public IP. */
  public final Optional<Ref<PublicIp>> publicIp() {
    return PUBLIC_IP.get(this);
  }

  /** The frontend of the gateway load balancer that it is chained to. */
  public final Optional<Ref<Frontend>> gatewayFrontend() {
    return GATEWAY_FRONTEND.get(this);
  }

  /** The NIC that it belongs to. */
  public final Ref<Nic> nic() {
    return id().parent(ResourceType.NIC);
  }

  abstract Optional<Ref<Subnet>> storedSubnet();

  @Value.Default
  boolean storedPrimary() {
    return false;
  }

  @Value.Default
  IpVersion storedVersion() {
    return IpVersion.IPV4;
  }

  @Value.Default
  Allocation storedAllocation() {
    return Allocation.DYNAMIC;
  }

  abstract Optional<IpAddress> storedPrivateAddress();

  abstract Optional<Ref<PublicIp>> storedPublicIp();

  abstract Optional<Ref<Frontend>> storedGatewayFrontend();

  /** Builds an {@link IpConfiguration}. */
  public static final class Builder extends ImmutableIpConfiguration.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(IpConfiguration other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link IpConfiguration#subnet} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder subnet(String name) {
      return subnet(Ref.parse(ResourceType.SUBNET, name));
    }

    /** Sets {@link IpConfiguration#publicIp} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder publicIp(String name) {
      return publicIp(Ref.parse(ResourceType.PUBLIC_IP, name));
    }

    /** Sets {@link IpConfiguration#gatewayFrontend} by name, path or full ID. */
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
