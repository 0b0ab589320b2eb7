package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.immutables.value.Value;

/**
 * A backend pool of an {@link ApplicationGateway}. Beside the members that it lists, an IP
 * configuration joins through an {@link Association}, and a scale set through its own.
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = AppGatewayPool.Builder.class)
public abstract class AppGatewayPool extends AssociationTarget {
  static final Schema<AppGatewayPool, Builder> SCHEMA =
      Schema.of(AppGatewayPool.class, AppGatewayPool::builder, Builder::id);

  public static final Attribute<AppGatewayPool, ImmutableSortedSet<IpAddress>> ADDRESSES =
      SCHEMA.list(
          "addresses", plain(IpAddress.class), AppGatewayPool::storedAddresses, Builder::addresses);
  public static final Attribute<AppGatewayPool, ImmutableSortedSet<String>> HOSTS =
      SCHEMA.list("hosts", plain(String.class), AppGatewayPool::storedHosts, Builder::hosts);

  AppGatewayPool() {}

  /** Starts one, given its name, or {@code GATEWAY/NAME} to add it to a topology. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.APP_GATEWAY_POOL, name));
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
  public abstract Ref<AppGatewayPool> id();

  /** Its members by IP address. */
  public final ImmutableSortedSet<IpAddress> addresses() {
    return ADDRESSES.get(this);
  }

  /** Its members by DNS name. */
  public final ImmutableSortedSet<String> hosts() {
    return HOSTS.get(this);
  }

  /** The application gateway that it belongs to. */
  public final Ref<ApplicationGateway> gateway() {
    return id().parent(ResourceType.APPLICATION_GATEWAY);
  }

  @Value.NaturalOrder
  abstract ImmutableSortedSet<IpAddress> storedAddresses();

  @Value.NaturalOrder
  abstract ImmutableSortedSet<String> storedHosts();

  /** Builds an {@link AppGatewayPool}. */
  public static final class Builder extends ImmutableAppGatewayPool.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(AppGatewayPool other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Parses and adds to {@link AppGatewayPool#addresses}. */
    @CanIgnoreReturnValue
    public Builder addAddress(String text) {
      return addAddress(IpAddress.parse(text));
    }
  }
}
