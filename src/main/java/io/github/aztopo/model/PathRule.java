package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/** A rule of an {@link AppGatewayPathMap}: a pool with a backend setting, or a redirect. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(builder = PathRule.Builder.class)
@JsonInclude(JsonInclude.Include.NON_ABSENT)
@JsonPropertyOrder(alphabetic = true)
public abstract class PathRule {
  static final Schema<PathRule, Builder> SCHEMA = Schema.of(PathRule.class, PathRule::builder);

  public static final Attribute<PathRule, String> NAME =
      SCHEMA.required("name", plain(String.class), PathRule::storedName, Builder::name);
  public static final Attribute<PathRule, ImmutableList<String>> PATHS =
      SCHEMA.list("paths", plain(String.class), PathRule::storedPaths, Builder::paths);
  public static final Attribute<PathRule, Optional<Ref<AppGatewayPool>>> POOL =
      SCHEMA.optional(
          "pool", link(ResourceType.APP_GATEWAY_POOL), PathRule::storedPool, Builder::pool);
  public static final Attribute<PathRule, Optional<Ref<AppGatewaySetting>>> SETTING =
      SCHEMA.optional(
          "setting",
          link(ResourceType.APP_GATEWAY_SETTING),
          PathRule::storedSetting,
          Builder::setting);
  public static final Attribute<PathRule, Optional<Ref<AppGatewayRedirect>>> REDIRECT =
      SCHEMA.optional(
          "redirect",
          link(ResourceType.APP_GATEWAY_REDIRECT),
          PathRule::storedRedirect,
          Builder::redirect);

  PathRule() {}

  /** Starts one, given its name. */
  public static Builder named(String name) {
    return builder().name(name);
  }

  /** An empty builder. */
  public static Builder builder() {
    return new Builder();
  }

  /** Its name. */
  public final String name() {
    return NAME.get(this);
  }

  /** The paths that it takes, such as {@code /api}. One may end in {@code *}. */
  public final ImmutableList<String> paths() {
    return PATHS.get(this);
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

  abstract String storedName();

  abstract ImmutableList<String> storedPaths();

  abstract Optional<Ref<AppGatewayPool>> storedPool();

  abstract Optional<Ref<AppGatewaySetting>> storedSetting();

  abstract Optional<Ref<AppGatewayRedirect>> storedRedirect();

  /** Builds a {@link PathRule}. */
  public static final class Builder extends ImmutablePathRule.Builder implements ValueBuilder {
    Builder() {}

    /** Sets {@link PathRule#pool} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder pool(String name) {
      return pool(Ref.parse(ResourceType.APP_GATEWAY_POOL, name));
    }

    /** Sets {@link PathRule#setting} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder setting(String name) {
      return setting(Ref.parse(ResourceType.APP_GATEWAY_SETTING, name));
    }

    /** Sets {@link PathRule#redirect} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder redirect(String name) {
      return redirect(Ref.parse(ResourceType.APP_GATEWAY_REDIRECT, name));
    }
  }
}
