package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import java.util.OptionalInt;
import org.immutables.value.Value;

/**
 * An inbound NAT rule: one frontend port to the IP configuration {@linkplain Association
 * associated} with it, or a range of ports to the members of a pool.
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = NatRule.Builder.class)
public abstract class NatRule extends AssociationTarget {
  static final Schema<NatRule, Builder> SCHEMA =
      Schema.of(NatRule.class, NatRule::builder, Builder::id);

  public static final Attribute<NatRule, Ref<Frontend>> FRONTEND =
      SCHEMA.required(
          "frontend", link(ResourceType.FRONTEND), NatRule::storedFrontend, Builder::frontend);
  public static final Attribute<NatRule, Protocol> PROTOCOL =
      SCHEMA.defaulted(
          "protocol", plain(Protocol.class), NatRule::storedProtocol, Builder::protocol);
  public static final Attribute<NatRule, OptionalInt> FRONTEND_PORT =
      SCHEMA.optionalInt("frontendPort", NatRule::storedFrontendPort, Builder::frontendPort);
  public static final Attribute<NatRule, OptionalInt> FRONTEND_PORT_START =
      SCHEMA.optionalInt(
          "frontendPortStart", NatRule::storedFrontendPortStart, Builder::frontendPortStart);
  public static final Attribute<NatRule, OptionalInt> FRONTEND_PORT_END =
      SCHEMA.optionalInt(
          "frontendPortEnd", NatRule::storedFrontendPortEnd, Builder::frontendPortEnd);
  public static final Attribute<NatRule, Optional<Ref<BackendPool>>> POOL =
      SCHEMA.optional("pool", link(ResourceType.POOL), NatRule::storedPool, Builder::pool);
  public static final Attribute<NatRule, Integer> BACKEND_PORT =
      SCHEMA.required(
          "backendPort", plain(Integer.class), NatRule::storedBackendPort, Builder::backendPort);
  public static final Attribute<NatRule, Boolean> FLOATING_IP =
      SCHEMA.defaulted(
          "floatingIp", plain(Boolean.class), NatRule::storedFloatingIp, Builder::floatingIp);
  public static final Attribute<NatRule, Boolean> TCP_RESET =
      SCHEMA.defaulted(
          "tcpReset", plain(Boolean.class), NatRule::storedTcpReset, Builder::tcpReset);
  public static final Attribute<NatRule, Integer> IDLE_TIMEOUT_MINUTES =
      SCHEMA.defaulted(
          "idleTimeoutMinutes",
          plain(Integer.class),
          NatRule::storedIdleTimeoutMinutes,
          Builder::idleTimeoutMinutes);

  NatRule() {}

  /** Starts one, given {@code LB/NAME}, {@code GROUP/LB/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.NAT_RULE, name));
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
  public abstract Ref<NatRule> id();

  /** The frontend that it listens on. */
  public final Ref<Frontend> frontend() {
    return FRONTEND.get(this);
  }

  /** Its protocol. TCP by default. */
  public final Protocol protocol() {
    return PROTOCOL.get(this);
  }

  /** The port of a single-port rule. */
  public final OptionalInt frontendPort() {
    return FRONTEND_PORT.get(this);
  }

  /** The first port of a range. */
  public final OptionalInt frontendPortStart() {
    return FRONTEND_PORT_START.get(this);
  }

  /** The last port of a range. */
  public final OptionalInt frontendPortEnd() {
    return FRONTEND_PORT_END.get(this);
  }

  /** The pool whose members each get a port of the range. */
  public final Optional<Ref<BackendPool>> pool() {
    return POOL.get(this);
  }

  /** The port that it forwards to. */
  public final int backendPort() {
    return BACKEND_PORT.get(this);
  }

  /** Whether backends see the frontend's address as the destination. False by default. */
  public final boolean floatingIp() {
    return FLOATING_IP.get(this);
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

  @Value.Default
  Protocol storedProtocol() {
    return Protocol.TCP;
  }

  abstract OptionalInt storedFrontendPort();

  abstract OptionalInt storedFrontendPortStart();

  abstract OptionalInt storedFrontendPortEnd();

  abstract Optional<Ref<BackendPool>> storedPool();

  abstract int storedBackendPort();

  @Value.Default
  boolean storedFloatingIp() {
    return false;
  }

  @Value.Default
  boolean storedTcpReset() {
    return false;
  }

  @Value.Default
  int storedIdleTimeoutMinutes() {
    return 4;
  }

  /** Builds a {@link NatRule}. */
  public static final class Builder extends ImmutableNatRule.Builder implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(NatRule other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link NatRule#frontend} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder frontend(String name) {
      return frontend(Ref.parse(ResourceType.FRONTEND, name));
    }

    /** Sets {@link NatRule#pool} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder pool(String name) {
      return pool(Ref.parse(ResourceType.POOL, name));
    }
  }
}
