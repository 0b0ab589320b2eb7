package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import java.util.OptionalInt;
import org.immutables.value.Value;

/**
 * Sends a listener's requests to a pool with a backend setting, to a redirect, or to a path map.
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = AppGatewayRule.Builder.class)
public abstract class AppGatewayRule extends Resource {
  static final Schema<AppGatewayRule, Builder> SCHEMA =
      Schema.of(AppGatewayRule.class, AppGatewayRule::builder, Builder::id);

  public static final Attribute<AppGatewayRule, Ref<AppGatewayListener>> LISTENER =
      SCHEMA.required(
          "listener",
          link(ResourceType.APP_GATEWAY_LISTENER),
          AppGatewayRule::storedListener,
          Builder::listener);
  public static final Attribute<AppGatewayRule, OptionalInt> PRIORITY =
      SCHEMA.optionalInt("priority", AppGatewayRule::storedPriority, Builder::priority);
  public static final Attribute<AppGatewayRule, Optional<Ref<AppGatewayPool>>> POOL =
      SCHEMA.optional(
          "pool", link(ResourceType.APP_GATEWAY_POOL), AppGatewayRule::storedPool, Builder::pool);
  public static final Attribute<AppGatewayRule, Optional<Ref<AppGatewaySetting>>> SETTING =
      SCHEMA.optional(
          "setting",
          link(ResourceType.APP_GATEWAY_SETTING),
          AppGatewayRule::storedSetting,
          Builder::setting);
  public static final Attribute<AppGatewayRule, Optional<Ref<AppGatewayRedirect>>> REDIRECT =
      SCHEMA.optional(
          "redirect",
          link(ResourceType.APP_GATEWAY_REDIRECT),
          AppGatewayRule::storedRedirect,
          Builder::redirect);
  public static final Attribute<AppGatewayRule, Optional<Ref<AppGatewayPathMap>>> PATH_MAP =
      SCHEMA.optional(
          "pathMap",
          link(ResourceType.APP_GATEWAY_PATH_MAP),
          AppGatewayRule::storedPathMap,
          Builder::pathMap);

  AppGatewayRule() {}

  /** Starts one, given its name, or {@code GATEWAY/NAME} to add it to a topology. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.APP_GATEWAY_RULE, name));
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
  public abstract Ref<AppGatewayRule> id();

  /** The listener whose requests it takes. */
  public final Ref<AppGatewayListener> listener() {
    return LISTENER.get(this);
  }

  /** Its precedence on a v2 SKU, lowest first. */
  public final OptionalInt priority() {
    return PRIORITY.get(this);
  }

  /** The pool that it serves. */
  public final Optional<Ref<AppGatewayPool>> pool() {
    return POOL.get(this);
  }

  /** How it calls the pool's members. */
  public final Optional<Ref<AppGatewaySetting>> setting() {
    return SETTING.get(this);
  }

  /** The redirect that it answers with. */
  public final Optional<Ref<AppGatewayRedirect>> redirect() {
    return REDIRECT.get(this);
  }

  /** The path map that decides for it. */
  public final Optional<Ref<AppGatewayPathMap>> pathMap() {
    return PATH_MAP.get(this);
  }

  /** The application gateway that it belongs to. */
  public final Ref<ApplicationGateway> gateway() {
    return id().parent(ResourceType.APPLICATION_GATEWAY);
  }

  abstract Ref<AppGatewayListener> storedListener();

  abstract OptionalInt storedPriority();

  abstract Optional<Ref<AppGatewayPool>> storedPool();

  abstract Optional<Ref<AppGatewaySetting>> storedSetting();

  abstract Optional<Ref<AppGatewayRedirect>> storedRedirect();

  abstract Optional<Ref<AppGatewayPathMap>> storedPathMap();

  /** Builds an {@link AppGatewayRule}. */
  public static final class Builder extends ImmutableAppGatewayRule.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(AppGatewayRule other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link AppGatewayRule#listener} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder listener(String name) {
      return listener(Ref.parse(ResourceType.APP_GATEWAY_LISTENER, name));
    }

    /** Sets {@link AppGatewayRule#pool} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder pool(String name) {
      return pool(Ref.parse(ResourceType.APP_GATEWAY_POOL, name));
    }

    /** Sets {@link AppGatewayRule#setting} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder setting(String name) {
      return setting(Ref.parse(ResourceType.APP_GATEWAY_SETTING, name));
    }

    /** Sets {@link AppGatewayRule#redirect} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder redirect(String name) {
      return redirect(Ref.parse(ResourceType.APP_GATEWAY_REDIRECT, name));
    }

    /** Sets {@link AppGatewayRule#pathMap} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder pathMap(String name) {
      return pathMap(Ref.parse(ResourceType.APP_GATEWAY_PATH_MAP, name));
    }
  }
}
