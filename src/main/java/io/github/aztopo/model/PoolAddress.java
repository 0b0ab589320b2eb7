package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/** A pool member given by IP address or, on a global load balancer, by regional frontend. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = PoolAddress.Builder.class)
public abstract class PoolAddress extends Resource {
  static final Schema<PoolAddress, Builder> SCHEMA =
      Schema.of(PoolAddress.class, PoolAddress::builder, Builder::id);

  public static final Attribute<PoolAddress, Optional<IpAddress>> ADDRESS =
      SCHEMA.optional(
          "address", plain(IpAddress.class), PoolAddress::storedAddress, Builder::address);
  public static final Attribute<PoolAddress, Optional<Ref<VirtualNetwork>>> NETWORK =
      SCHEMA.optional(
          "network", link(ResourceType.NETWORK), PoolAddress::storedNetwork, Builder::network);
  public static final Attribute<PoolAddress, Optional<Ref<Frontend>>> FRONTEND =
      SCHEMA.optional(
          "frontend", link(ResourceType.FRONTEND), PoolAddress::storedFrontend, Builder::frontend);
  public static final Attribute<PoolAddress, Boolean> DRAINED =
      SCHEMA.defaulted(
          "drained", plain(Boolean.class), PoolAddress::storedDrained, Builder::drained);
  public static final Attribute<PoolAddress, Boolean> FORCED_UP =
      SCHEMA.defaulted(
          "forcedUp", plain(Boolean.class), PoolAddress::storedForcedUp, Builder::forcedUp);

  PoolAddress() {}

  /** Starts one, given {@code LB/POOL/NAME}, {@code GROUP/LB/POOL/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.POOL_ADDRESS, name));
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
  public abstract Ref<PoolAddress> id();

  /** The member's address. */
  public final Optional<IpAddress> address() {
    return ADDRESS.get(this);
  }

  /** The network that the address lies in, unless the pool gives it. */
  public final Optional<Ref<VirtualNetwork>> network() {
    return NETWORK.get(this);
  }

  /** The frontend of the regional load balancer that is the member. */
  public final Optional<Ref<Frontend>> frontend() {
    return FRONTEND.get(this);
  }

  /**
   * Whether its administrative state is Down, so that it gets no new connections. False by default.
   */
  public final boolean drained() {
    return DRAINED.get(this);
  }

  /**
   * Whether its administrative state is Up, so that it gets traffic whatever a probe finds. False
   * by default.
   */
  public final boolean forcedUp() {
    return FORCED_UP.get(this);
  }

  /** The pool that it belongs to. */
  public final Ref<BackendPool> pool() {
    return id().parent(ResourceType.POOL);
  }

  abstract Optional<IpAddress> storedAddress();

  abstract Optional<Ref<VirtualNetwork>> storedNetwork();

  abstract Optional<Ref<Frontend>> storedFrontend();

  @Value.Default
  boolean storedDrained() {
    return false;
  }

  @Value.Default
  boolean storedForcedUp() {
    return false;
  }

  /** Builds a {@link PoolAddress}. */
  public static final class Builder extends ImmutablePoolAddress.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(PoolAddress other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link PoolAddress#network} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder network(String name) {
      return network(Ref.parse(ResourceType.NETWORK, name));
    }

    /** Sets {@link PoolAddress#frontend} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder frontend(String name) {
      return frontend(Ref.parse(ResourceType.FRONTEND, name));
    }

    /** Parses and sets the address. */
    @CanIgnoreReturnValue
    public Builder address(String text) {
      return address(IpAddress.parse(text));
    }
  }
}
