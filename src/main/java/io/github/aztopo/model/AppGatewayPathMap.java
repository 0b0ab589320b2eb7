package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.nested;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/** Chooses by a request's path: the first of its rules that matches, or else its default. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = AppGatewayPathMap.Builder.class)
public abstract class AppGatewayPathMap extends Resource {
  static final Schema<AppGatewayPathMap, Builder> SCHEMA =
      Schema.of(AppGatewayPathMap.class, AppGatewayPathMap::builder, Builder::id);

  public static final Attribute<AppGatewayPathMap, ImmutableList<PathRule>> RULES =
      SCHEMA.list("rules", nested(PathRule.SCHEMA), AppGatewayPathMap::storedRules, Builder::rules);
  public static final Attribute<AppGatewayPathMap, Optional<Ref<AppGatewayPool>>> DEFAULT_POOL =
      SCHEMA.optional(
          "defaultPool",
          link(ResourceType.APP_GATEWAY_POOL),
          AppGatewayPathMap::storedDefaultPool,
          Builder::defaultPool);
  public static final Attribute<AppGatewayPathMap, Optional<Ref<AppGatewaySetting>>>
      DEFAULT_SETTING =
          SCHEMA.optional(
              "defaultSetting",
              link(ResourceType.APP_GATEWAY_SETTING),
              AppGatewayPathMap::storedDefaultSetting,
              Builder::defaultSetting);
  public static final Attribute<AppGatewayPathMap, Optional<Ref<AppGatewayRedirect>>>
      DEFAULT_REDIRECT =
          SCHEMA.optional(
              "defaultRedirect",
              link(ResourceType.APP_GATEWAY_REDIRECT),
              AppGatewayPathMap::storedDefaultRedirect,
              Builder::defaultRedirect);

  AppGatewayPathMap() {}

  /** Starts one, given its name, or {@code GATEWAY/NAME} to add it to a topology. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.APP_GATEWAY_PATH_MAP, name));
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
  public abstract Ref<AppGatewayPathMap> id();

  /** Its rules, in the order tried. */
  public final ImmutableList<PathRule> rules() {
    return RULES.get(this);
  }

  /** The pool for any other path. */
  public final Optional<Ref<AppGatewayPool>> defaultPool() {
    return DEFAULT_POOL.get(this);
  }

  /** How it calls that pool's members. */
  public final Optional<Ref<AppGatewaySetting>> defaultSetting() {
    return DEFAULT_SETTING.get(this);
  }

  /** The redirect for any other path. */
  public final Optional<Ref<AppGatewayRedirect>> defaultRedirect() {
    return DEFAULT_REDIRECT.get(this);
  }

  /** The application gateway that it belongs to. */
  public final Ref<ApplicationGateway> gateway() {
    return id().parent(ResourceType.APPLICATION_GATEWAY);
  }

  abstract ImmutableList<PathRule> storedRules();

  abstract Optional<Ref<AppGatewayPool>> storedDefaultPool();

  abstract Optional<Ref<AppGatewaySetting>> storedDefaultSetting();

  abstract Optional<Ref<AppGatewayRedirect>> storedDefaultRedirect();

  /** Builds an {@link AppGatewayPathMap}. */
  public static final class Builder extends ImmutableAppGatewayPathMap.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(AppGatewayPathMap other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Builds and adds to {@link AppGatewayPathMap#rules}. */
    @CanIgnoreReturnValue
    public Builder addRule(PathRule.Builder builder) {
      return addRule(builder.build());
    }

    /** Sets {@link AppGatewayPathMap#defaultPool} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder defaultPool(String name) {
      return defaultPool(Ref.parse(ResourceType.APP_GATEWAY_POOL, name));
    }

    /** Sets {@link AppGatewayPathMap#defaultSetting} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder defaultSetting(String name) {
      return defaultSetting(Ref.parse(ResourceType.APP_GATEWAY_SETTING, name));
    }

    /** Sets {@link AppGatewayPathMap#defaultRedirect} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder defaultRedirect(String name) {
      return defaultRedirect(Ref.parse(ResourceType.APP_GATEWAY_REDIRECT, name));
    }
  }
}
