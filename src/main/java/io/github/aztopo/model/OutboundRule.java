package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.immutables.value.Value;

/** A rule that lets a pool's members reach the internet through public frontends. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = OutboundRule.Builder.class)
public abstract class OutboundRule extends Resource {
  static final Schema<OutboundRule, Builder> SCHEMA =
      Schema.of(OutboundRule.class, OutboundRule::builder, Builder::id);

  public static final Attribute<OutboundRule, ImmutableList<Ref<Frontend>>> FRONTENDS =
      SCHEMA.list(
          "frontends",
          link(ResourceType.FRONTEND),
          OutboundRule::storedFrontends,
          Builder::frontends);
  public static final Attribute<OutboundRule, Ref<BackendPool>> POOL =
      SCHEMA.required("pool", link(ResourceType.POOL), OutboundRule::storedPool, Builder::pool);
  public static final Attribute<OutboundRule, Protocol> PROTOCOL =
      SCHEMA.defaulted(
          "protocol", plain(Protocol.class), OutboundRule::storedProtocol, Builder::protocol);
  public static final Attribute<OutboundRule, Integer> ALLOCATED_PORTS =
      SCHEMA.defaulted(
          "allocatedPorts",
          plain(Integer.class),
          OutboundRule::storedAllocatedPorts,
          Builder::allocatedPorts);
  public static final Attribute<OutboundRule, Boolean> TCP_RESET =
      SCHEMA.defaulted(
          "tcpReset", plain(Boolean.class), OutboundRule::storedTcpReset, Builder::tcpReset);
  public static final Attribute<OutboundRule, Integer> IDLE_TIMEOUT_MINUTES =
      SCHEMA.defaulted(
          "idleTimeoutMinutes",
          plain(Integer.class),
          OutboundRule::storedIdleTimeoutMinutes,
          Builder::idleTimeoutMinutes);

  OutboundRule() {}

  /** Starts one, given {@code LB/NAME}, {@code GROUP/LB/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.OUTBOUND_RULE, name));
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
  public abstract Ref<OutboundRule> id();

  /** The frontends whose addresses it uses. */
  public final ImmutableList<Ref<Frontend>> frontends() {
    return FRONTENDS.get(this);
  }

  /** The pool that it serves. */
  public final Ref<BackendPool> pool() {
    return POOL.get(this);
  }

  /** Its protocol. All by default. */
  public final Protocol protocol() {
    return PROTOCOL.get(this);
  }

  /** The SNAT ports for each member. 0, the default, lets Azure choose. */
  public final int allocatedPorts() {
    return ALLOCATED_PORTS.get(this);
  }

  /** Whether an idle connection is closed with a TCP reset. False by default. */
  public final boolean tcpReset() {
    return TCP_RESET.get(this);
  }

  /** How long an idle connection is kept. 4 by default. */
  public final int idleTimeoutMinutes() {
    return IDLE_TIMEOUT_MINUTES.get(this);
  }

  /** The load balancer that it belongs to. */
  public final Ref<LoadBalancer> loadBalancer() {
    return id().parent(ResourceType.LOAD_BALANCER);
  }

  abstract ImmutableList<Ref<Frontend>> storedFrontends();

  abstract Ref<BackendPool> storedPool();

  @Value.Default
  Protocol storedProtocol() {
    return Protocol.ALL;
  }

  @Value.Default
  int storedAllocatedPorts() {
    return 0;
  }

  @Value.Default
  boolean storedTcpReset() {
    return false;
  }

  @Value.Default
  int storedIdleTimeoutMinutes() {
    return 4;
  }

  /** Builds an {@link OutboundRule}. */
  public static final class Builder extends ImmutableOutboundRule.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(OutboundRule other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Adds to {@link OutboundRule#frontends} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder addFrontend(String name) {
      return addFrontend(Ref.parse(ResourceType.FRONTEND, name));
    }

    /** Sets {@link OutboundRule#pool} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder pool(String name) {
      return pool(Ref.parse(ResourceType.POOL, name));
    }
  }
}
