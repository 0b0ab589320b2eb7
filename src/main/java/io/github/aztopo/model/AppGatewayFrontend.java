package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/** An address that an {@link ApplicationGateway} listens on: public, or private in its subnet. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = AppGatewayFrontend.Builder.class)
public abstract class AppGatewayFrontend extends Resource {
  static final Schema<AppGatewayFrontend, Builder> SCHEMA =
      Schema.of(AppGatewayFrontend.class, AppGatewayFrontend::builder, Builder::id);

  public static final Attribute<AppGatewayFrontend, Optional<Ref<PublicIp>>> PUBLIC_IP =
      SCHEMA.optional(
          "publicIp",
          link(ResourceType.PUBLIC_IP),
          AppGatewayFrontend::storedPublicIp,
          Builder::publicIp);
  public static final Attribute<AppGatewayFrontend, Optional<Ref<Subnet>>> SUBNET =
      SCHEMA.optional(
          "subnet", link(ResourceType.SUBNET), AppGatewayFrontend::storedSubnet, Builder::subnet);
  public static final Attribute<AppGatewayFrontend, Allocation> ALLOCATION =
      SCHEMA.defaulted(
          "allocation",
          plain(Allocation.class),
          AppGatewayFrontend::storedAllocation,
          Builder::allocation);
  public static final Attribute<AppGatewayFrontend, Optional<IpAddress>> PRIVATE_ADDRESS =
      SCHEMA.optional(
          "privateAddress",
          plain(IpAddress.class),
          AppGatewayFrontend::storedPrivateAddress,
          Builder::privateAddress);

  AppGatewayFrontend() {}

  /** Starts one, given its name, or {@code GATEWAY/NAME} to add it to a topology. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.APP_GATEWAY_FRONTEND, name));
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
  public abstract Ref<AppGatewayFrontend> id();

  /** The address of a public frontend. */
  public final Optional<Ref<PublicIp>> publicIp() {
    return PUBLIC_IP.get(this);
  }

  /** The subnet of a private frontend. */
  public final Optional<Ref<Subnet>> subnet() {
    return SUBNET.get(this);
  }

  /** Who chooses the private address. Azure by default. */
  public final Allocation allocation() {
    return ALLOCATION.get(this);
  }

  /** The private address: the static one, or the one that Azure has assigned. */
  public final Optional<IpAddress> privateAddress() {
    return PRIVATE_ADDRESS.get(this);
  }

  /** The application gateway that it belongs to. */
  public final Ref<ApplicationGateway> gateway() {
    return id().parent(ResourceType.APPLICATION_GATEWAY);
  }

  abstract Optional<Ref<PublicIp>> storedPublicIp();

  abstract Optional<Ref<Subnet>> storedSubnet();

  @Value.Default
  Allocation storedAllocation() {
    return Allocation.DYNAMIC;
  }

  abstract Optional<IpAddress> storedPrivateAddress();

  /** Builds an {@link AppGatewayFrontend}. */
  public static final class Builder extends ImmutableAppGatewayFrontend.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(AppGatewayFrontend other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link AppGatewayFrontend#publicIp} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder publicIp(String name) {
      return publicIp(Ref.parse(ResourceType.PUBLIC_IP, name));
    }

    /** Sets {@link AppGatewayFrontend#subnet} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder subnet(String name) {
      return subnet(Ref.parse(ResourceType.SUBNET, name));
    }

    /** Parses and sets {@link AppGatewayFrontend#privateAddress}. */
    @CanIgnoreReturnValue
    public Builder privateAddress(String text) {
      return privateAddress(IpAddress.parse(text));
    }

    /** Sets a static private address. */
    @CanIgnoreReturnValue
    public Builder staticAddress(String text) {
      return allocation(Allocation.STATIC).privateAddress(text);
    }
  }
}
