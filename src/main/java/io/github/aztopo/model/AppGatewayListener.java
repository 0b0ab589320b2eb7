package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.immutables.value.Value;

/** The frontend, port and host names on which an {@link ApplicationGateway} takes requests. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = AppGatewayListener.Builder.class)
public abstract class AppGatewayListener extends Resource {
  static final Schema<AppGatewayListener, Builder> SCHEMA =
      Schema.of(AppGatewayListener.class, AppGatewayListener::builder, Builder::id);

  public static final Attribute<AppGatewayListener, Ref<AppGatewayFrontend>> FRONTEND =
      SCHEMA.required(
          "frontend",
          link(ResourceType.APP_GATEWAY_FRONTEND),
          AppGatewayListener::storedFrontend,
          Builder::frontend);
  public static final Attribute<AppGatewayListener, AppGatewayProtocol> PROTOCOL =
      SCHEMA.defaulted(
          "protocol",
          plain(AppGatewayProtocol.class),
          AppGatewayListener::storedProtocol,
          Builder::protocol);
  public static final Attribute<AppGatewayListener, Integer> PORT =
      SCHEMA.defaulted("port", plain(Integer.class), AppGatewayListener::storedPort, Builder::port);
  public static final Attribute<AppGatewayListener, ImmutableSortedSet<String>> HOSTS =
      SCHEMA.list("hosts", plain(String.class), AppGatewayListener::storedHosts, Builder::hosts);

  AppGatewayListener() {}

  /** Starts one, given its name, or {@code GATEWAY/NAME} to add it to a topology. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.APP_GATEWAY_LISTENER, name));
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
  public abstract Ref<AppGatewayListener> id();

  /** The frontend that it listens on. */
  public final Ref<AppGatewayFrontend> frontend() {
    return FRONTEND.get(this);
  }

  /** Its protocol. HTTP by default. */
  public final AppGatewayProtocol protocol() {
    return PROTOCOL.get(this);
  }

  /** The port that it listens on: by default 80 for HTTP, otherwise 443. */
  public final int port() {
    return PORT.get(this);
  }

  /** The host names that it answers, with {@code *} and {@code ?} as wildcards. None means any. */
  public final ImmutableSortedSet<String> hosts() {
    return HOSTS.get(this);
  }

  /** The application gateway that it belongs to. */
  public final Ref<ApplicationGateway> gateway() {
    return id().parent(ResourceType.APPLICATION_GATEWAY);
  }

  abstract Ref<AppGatewayFrontend> storedFrontend();

  @Value.Default
  AppGatewayProtocol storedProtocol() {
    return AppGatewayProtocol.HTTP;
  }

  @Value.Default
  int storedPort() {
    return storedProtocol() == AppGatewayProtocol.HTTP ? 80 : 443;
  }

  @Value.NaturalOrder
  abstract ImmutableSortedSet<String> storedHosts();

  /** Builds an {@link AppGatewayListener}. */
  public static final class Builder extends ImmutableAppGatewayListener.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(AppGatewayListener other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link AppGatewayListener#frontend} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder frontend(String name) {
      return frontend(Ref.parse(ResourceType.APP_GATEWAY_FRONTEND, name));
    }
  }
}
