package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.immutables.value.Value;

/**
 * An inbound NAT pool: the older way to give each instance of a scale set a port. Azure makes a
 * {@link NatRule} inside its range for each instance.
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = NatPool.Builder.class)
public abstract class NatPool extends Resource {
  static final Schema<NatPool, Builder> SCHEMA =
      Schema.of(NatPool.class, NatPool::builder, Builder::id);

  public static final Attribute<NatPool, Ref<Frontend>> FRONTEND =
      SCHEMA.required(
          "frontend", link(ResourceType.FRONTEND), NatPool::storedFrontend, Builder::frontend);
  public static final Attribute<NatPool, Protocol> PROTOCOL =
      SCHEMA.defaulted(
          "protocol", plain(Protocol.class), NatPool::storedProtocol, Builder::protocol);
  public static final Attribute<NatPool, Integer> FRONTEND_PORT_START =
      SCHEMA.required(
          "frontendPortStart",
          plain(Integer.class),
          NatPool::storedFrontendPortStart,
          Builder::frontendPortStart);
  public static final Attribute<NatPool, Integer> FRONTEND_PORT_END =
      SCHEMA.required(
          "frontendPortEnd",
          plain(Integer.class),
          NatPool::storedFrontendPortEnd,
          Builder::frontendPortEnd);
  public static final Attribute<NatPool, Integer> BACKEND_PORT =
      SCHEMA.required(
          "backendPort", plain(Integer.class), NatPool::storedBackendPort, Builder::backendPort);
  public static final Attribute<NatPool, Boolean> FLOATING_IP =
      SCHEMA.defaulted(
          "floatingIp", plain(Boolean.class), NatPool::storedFloatingIp, Builder::floatingIp);
  public static final Attribute<NatPool, Boolean> TCP_RESET =
      SCHEMA.defaulted(
          "tcpReset", plain(Boolean.class), NatPool::storedTcpReset, Builder::tcpReset);
  public static final Attribute<NatPool, Integer> IDLE_TIMEOUT_MINUTES =
      SCHEMA.defaulted(
          "idleTimeoutMinutes",
          plain(Integer.class),
          NatPool::storedIdleTimeoutMinutes,
          Builder::idleTimeoutMinutes);

  NatPool() {}

  /** Starts one, given {@code LB/NAME}, {@code GROUP/LB/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.NAT_POOL, name));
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
  public abstract Ref<NatPool> id();

  /** The frontend that it listens on. */
  public final Ref<Frontend> frontend() {
    return FRONTEND.get(this);
  }

  /** Its protocol. TCP by default. */
  public final Protocol protocol() {
    return PROTOCOL.get(this);
  }

  /** The first port of the range. */
  public final int frontendPortStart() {
    return FRONTEND_PORT_START.get(this);
  }

  /** The last port of the range. */
  public final int frontendPortEnd() {
    return FRONTEND_PORT_END.get(this);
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

  abstract int storedFrontendPortStart();

  abstract int storedFrontendPortEnd();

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

  /** Builds a {@link NatPool}. */
  public static final class Builder extends ImmutableNatPool.Builder implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(NatPool other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link NatPool#frontend} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder frontend(String name) {
      return frontend(Ref.parse(ResourceType.FRONTEND, name));
    }
  }
}
