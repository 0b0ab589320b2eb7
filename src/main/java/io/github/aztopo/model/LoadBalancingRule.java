package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * A rule that spreads a frontend port over a pool. A bare name in it means a child of its own load
 * balancer.
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = LoadBalancingRule.Builder.class)
public abstract class LoadBalancingRule extends Resource {
  static final Schema<LoadBalancingRule, Builder> SCHEMA =
      Schema.of(LoadBalancingRule.class, LoadBalancingRule::builder, Builder::id);

  public static final Attribute<LoadBalancingRule, Ref<Frontend>> FRONTEND =
      SCHEMA.required(
          "frontend",
          link(ResourceType.FRONTEND),
          LoadBalancingRule::storedFrontend,
          Builder::frontend);
  public static final Attribute<LoadBalancingRule, ImmutableList<Ref<BackendPool>>> POOLS =
      SCHEMA.list("pools", link(ResourceType.POOL), LoadBalancingRule::storedPools, Builder::pools);
  public static final Attribute<LoadBalancingRule, Optional<Ref<Probe>>> PROBE =
      SCHEMA.optional(
          "probe", link(ResourceType.PROBE), LoadBalancingRule::storedProbe, Builder::probe);
  public static final Attribute<LoadBalancingRule, Protocol> PROTOCOL =
      SCHEMA.defaulted(
          "protocol", plain(Protocol.class), LoadBalancingRule::storedProtocol, Builder::protocol);
  public static final Attribute<LoadBalancingRule, Integer> FRONTEND_PORT =
      SCHEMA.required(
          "frontendPort",
          plain(Integer.class),
          LoadBalancingRule::storedFrontendPort,
          Builder::frontendPort);
  public static final Attribute<LoadBalancingRule, Integer> BACKEND_PORT =
      SCHEMA.defaulted(
          "backendPort",
          plain(Integer.class),
          LoadBalancingRule::storedBackendPort,
          Builder::backendPort);
  public static final Attribute<LoadBalancingRule, Boolean> FLOATING_IP =
      SCHEMA.defaulted(
          "floatingIp",
          plain(Boolean.class),
          LoadBalancingRule::storedFloatingIp,
          Builder::floatingIp);
  public static final Attribute<LoadBalancingRule, Boolean> DISABLE_OUTBOUND_SNAT =
      SCHEMA.defaulted(
          "disableOutboundSnat",
          plain(Boolean.class),
          LoadBalancingRule::storedDisableOutboundSnat,
          Builder::disableOutboundSnat);
  public static final Attribute<LoadBalancingRule, Distribution> DISTRIBUTION =
      SCHEMA.defaulted(
          "distribution",
          plain(Distribution.class),
          LoadBalancingRule::storedDistribution,
          Builder::distribution);
  public static final Attribute<LoadBalancingRule, Boolean> TCP_RESET =
      SCHEMA.defaulted(
          "tcpReset", plain(Boolean.class), LoadBalancingRule::storedTcpReset, Builder::tcpReset);
  public static final Attribute<LoadBalancingRule, Integer> IDLE_TIMEOUT_MINUTES =
      SCHEMA.defaulted(
          "idleTimeoutMinutes",
          plain(Integer.class),
          LoadBalancingRule::storedIdleTimeoutMinutes,
          Builder::idleTimeoutMinutes);

  LoadBalancingRule() {}

  /** Starts one, given {@code LB/NAME}, {@code GROUP/LB/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.LOAD_BALANCING_RULE, name));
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
  public abstract Ref<LoadBalancingRule> id();

  /** The frontend that it listens on. */
  public final Ref<Frontend> frontend() {
    return FRONTEND.get(this);
  }

  /** The pool that it serves: two on a gateway load balancer, and possibly none. */
  public final ImmutableList<Ref<BackendPool>> pools() {
    return POOLS.get(this);
  }

  /** The probe that tells which members are healthy. */
  public final Optional<Ref<Probe>> probe() {
    return PROBE.get(this);
  }

  /** Its protocol. TCP by default. */
  public final Protocol protocol() {
    return PROTOCOL.get(this);
  }

  /** The port that it listens on, or 0 for all. */
  public final int frontendPort() {
    return FRONTEND_PORT.get(this);
  }

  /** The port that it forwards to: by default the frontend port. */
  public final int backendPort() {
    return BACKEND_PORT.get(this);
  }

  /** Whether backends see the frontend's address as the destination. False by default. */
  public final boolean floatingIp() {
    return FLOATING_IP.get(this);
  }

  /** Whether members may not use its frontend for outbound connections. False by default. */
  public final boolean disableOutboundSnat() {
    return DISABLE_OUTBOUND_SNAT.get(this);
  }

  /** What keeps a client on one backend. Nothing by default. */
  public final Distribution distribution() {
    return DISTRIBUTION.get(this);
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

  abstract Ref<Frontend> storedFrontend();

  abstract ImmutableList<Ref<BackendPool>> storedPools();

  abstract Optional<Ref<Probe>> storedProbe();

  @Value.Default
  Protocol storedProtocol() {
    return Protocol.TCP;
  }

  abstract int storedFrontendPort();

  @Value.Default
  int storedBackendPort() {
    return storedFrontendPort();
  }

  @Value.Default
  boolean storedFloatingIp() {
    return false;
  }

  @Value.Default
  boolean storedDisableOutboundSnat() {
    return false;
  }

  @Value.Default
  Distribution storedDistribution() {
    return Distribution.DEFAULT;
  }

  @Value.Default
  boolean storedTcpReset() {
    return false;
  }

  @Value.Default
  int storedIdleTimeoutMinutes() {
    return 4;
  }

  /** Builds a {@link LoadBalancingRule}. */
  public static final class Builder extends ImmutableLoadBalancingRule.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(LoadBalancingRule other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link LoadBalancingRule#frontend} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder frontend(String name) {
      return frontend(Ref.parse(ResourceType.FRONTEND, name));
    }

    /** Adds to {@link LoadBalancingRule#pools} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder addPool(String name) {
      return addPool(Ref.parse(ResourceType.POOL, name));
    }

    /** Sets {@link LoadBalancingRule#probe} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder probe(String name) {
      return probe(Ref.parse(ResourceType.PROBE, name));
    }
  }
}
