package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import org.immutables.value.Value;

/** A tunnel between a gateway load balancer's pool and its appliances. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(builder = TunnelInterface.Builder.class)
@JsonInclude(JsonInclude.Include.NON_ABSENT)
public abstract class TunnelInterface {
  static final Schema<TunnelInterface, Builder> SCHEMA =
      Schema.of(TunnelInterface.class, TunnelInterface::builder);

  public static final Attribute<TunnelInterface, Integer> IDENTIFIER =
      SCHEMA.required(
          "identifier", plain(Integer.class), TunnelInterface::identifier, Builder::identifier);
  public static final Attribute<TunnelInterface, Integer> PORT =
      SCHEMA.required("port", plain(Integer.class), TunnelInterface::port, Builder::port);
  public static final Attribute<TunnelInterface, String> TYPE =
      SCHEMA.required("type", plain(String.class), TunnelInterface::type, Builder::type);
  public static final Attribute<TunnelInterface, String> PROTOCOL =
      SCHEMA.defaulted(
          "protocol", plain(String.class), TunnelInterface::protocol, Builder::protocol);

  TunnelInterface() {}

  /** An empty builder. */
  public static Builder builder() {
    return new Builder();
  }

  /** The VXLAN identifier. */
  public abstract int identifier();

  /** The port. */
  public abstract int port();

  /** {@code Internal}, {@code External} or {@code None}. */
  public abstract String type();

  /** {@code VXLAN}, the default, {@code Native} or {@code None}. */
  @Value.Default
  public String protocol() {
    return "VXLAN";
  }

  /** Builds a {@link TunnelInterface}. */
  public static final class Builder extends ImmutableTunnelInterface.Builder
      implements ValueBuilder {
    Builder() {}
  }
}
