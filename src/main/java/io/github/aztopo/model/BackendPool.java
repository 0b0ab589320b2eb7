package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.nested;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/** A backend pool. {@link Topology#membersOf} tells what it holds. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = BackendPool.Builder.class)
public abstract class BackendPool extends AssociationTarget {
  static final Schema<BackendPool, Builder> SCHEMA =
      Schema.of(BackendPool.class, BackendPool::builder, Builder::id);

  public static final Attribute<BackendPool, Optional<Ref<VirtualNetwork>>> NETWORK =
      SCHEMA.optional(
          "network", link(ResourceType.NETWORK), BackendPool::storedNetwork, Builder::network);
  public static final Attribute<BackendPool, Optional<String>> SYNC_MODE =
      SCHEMA.optional(
          "syncMode", plain(String.class), BackendPool::storedSyncMode, Builder::syncMode);
  public static final Attribute<BackendPool, ImmutableList<TunnelInterface>> TUNNEL_INTERFACES =
      SCHEMA.list(
          "tunnelInterfaces",
          nested(TunnelInterface.SCHEMA),
          BackendPool::storedTunnelInterfaces,
          Builder::tunnelInterfaces);
  public static final Attribute<BackendPool, ImmutableList<Ref<IpConfiguration>>> DRAINED_MEMBERS =
      SCHEMA.list(
          "drainedMembers",
          link(ResourceType.IP_CONFIGURATION),
          BackendPool::storedDrainedMembers,
          Builder::drainedMembers);
  public static final Attribute<BackendPool, ImmutableList<Ref<IpConfiguration>>>
      FORCED_UP_MEMBERS =
          SCHEMA.list(
              "forcedUpMembers",
              link(ResourceType.IP_CONFIGURATION),
              BackendPool::storedForcedUpMembers,
              Builder::forcedUpMembers);

  BackendPool() {}

  /** Starts one, given {@code LB/NAME}, {@code GROUP/LB/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.POOL, name));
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
  public abstract Ref<BackendPool> id();

  /** The network of its IP-based members, if it is set for the whole pool. */
  public final Optional<Ref<VirtualNetwork>> network() {
    return NETWORK.get(this);
  }

  /** How its IP-based members are kept in step: {@code Automatic} or {@code Manual}. */
  public final Optional<String> syncMode() {
    return SYNC_MODE.get(this);
  }

  /** The tunnels of a gateway load balancer's pool. */
  public final ImmutableList<TunnelInterface> tunnelInterfaces() {
    return TUNNEL_INTERFACES.get(this);
  }

  /** The members whose administrative state is Down, so that they get no new connections. */
  public final ImmutableList<Ref<IpConfiguration>> drainedMembers() {
    return DRAINED_MEMBERS.get(this);
  }

  /**
   * The members whose administrative state is Up, so that they get traffic whatever a probe finds.
   */
  public final ImmutableList<Ref<IpConfiguration>> forcedUpMembers() {
    return FORCED_UP_MEMBERS.get(this);
  }

  /** The load balancer that it belongs to. */
  public final Ref<LoadBalancer> loadBalancer() {
    return id().parent(ResourceType.LOAD_BALANCER);
  }

  abstract Optional<Ref<VirtualNetwork>> storedNetwork();

  abstract Optional<String> storedSyncMode();

  abstract ImmutableList<TunnelInterface> storedTunnelInterfaces();

  abstract ImmutableList<Ref<IpConfiguration>> storedDrainedMembers();

  abstract ImmutableList<Ref<IpConfiguration>> storedForcedUpMembers();

  /** Builds a {@link BackendPool}. */
  public static final class Builder extends ImmutableBackendPool.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(BackendPool other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link BackendPool#network} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder network(String name) {
      return network(Ref.parse(ResourceType.NETWORK, name));
    }
  }
}
