package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/** Sends a client to another listener or to a URL. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = AppGatewayRedirect.Builder.class)
public abstract class AppGatewayRedirect extends Resource {
  static final Schema<AppGatewayRedirect, Builder> SCHEMA =
      Schema.of(AppGatewayRedirect.class, AppGatewayRedirect::builder, Builder::id);

  public static final Attribute<AppGatewayRedirect, Type> TYPE =
      SCHEMA.defaulted("type", plain(Type.class), AppGatewayRedirect::storedType, Builder::type);
  public static final Attribute<AppGatewayRedirect, Optional<Ref<AppGatewayListener>>> LISTENER =
      SCHEMA.optional(
          "listener",
          link(ResourceType.APP_GATEWAY_LISTENER),
          AppGatewayRedirect::storedListener,
          Builder::listener);
  public static final Attribute<AppGatewayRedirect, Optional<String>> URL =
      SCHEMA.optional("url", plain(String.class), AppGatewayRedirect::storedUrl, Builder::url);
  public static final Attribute<AppGatewayRedirect, Boolean> INCLUDE_PATH =
      SCHEMA.defaulted(
          "includePath",
          plain(Boolean.class),
          AppGatewayRedirect::storedIncludePath,
          Builder::includePath);
  public static final Attribute<AppGatewayRedirect, Boolean> INCLUDE_QUERY =
      SCHEMA.defaulted(
          "includeQuery",
          plain(Boolean.class),
          AppGatewayRedirect::storedIncludeQuery,
          Builder::includeQuery);

  /** The HTTP statuses 301, 302, 303 and 307. */
  public enum Type implements AzureEnum {
    PERMANENT("Permanent"),
    FOUND("Found"),
    SEE_OTHER("SeeOther"),
    TEMPORARY("Temporary");

    private final String spelling;

    Type(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  AppGatewayRedirect() {}

  /** Starts one, given its name, or {@code GATEWAY/NAME} to add it to a topology. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.APP_GATEWAY_REDIRECT, name));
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
  public abstract Ref<AppGatewayRedirect> id();

  /** The status that it answers with. Permanent by default. */
  public final Type type() {
    return TYPE.get(this);
  }

  /** The listener that it sends the client to. */
  public final Optional<Ref<AppGatewayListener>> listener() {
    return LISTENER.get(this);
  }

  /** The URL that it sends the client to. */
  public final Optional<String> url() {
    return URL.get(this);
  }

  /** Whether the request's path is kept. False by default. */
  public final boolean includePath() {
    return INCLUDE_PATH.get(this);
  }

  /** Whether the request's query string is kept. False by default. */
  public final boolean includeQuery() {
    return INCLUDE_QUERY.get(this);
  }

  /** The application gateway that it belongs to. */
  public final Ref<ApplicationGateway> gateway() {
    return id().parent(ResourceType.APPLICATION_GATEWAY);
  }

  @Value.Default
  Type storedType() {
    return Type.PERMANENT;
  }

  abstract Optional<Ref<AppGatewayListener>> storedListener();

  abstract Optional<String> storedUrl();

  @Value.Default
  boolean storedIncludePath() {
    return false;
  }

  @Value.Default
  boolean storedIncludeQuery() {
    return false;
  }

  /** Builds an {@link AppGatewayRedirect}. */
  public static final class Builder extends ImmutableAppGatewayRedirect.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(AppGatewayRedirect other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link AppGatewayRedirect#listener} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder listener(String name) {
      return listener(Ref.parse(ResourceType.APP_GATEWAY_LISTENER, name));
    }
  }
}
