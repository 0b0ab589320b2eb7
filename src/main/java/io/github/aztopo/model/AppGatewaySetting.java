package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/** A backend setting: how an {@link ApplicationGateway} calls a pool's members. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = AppGatewaySetting.Builder.class)
public abstract class AppGatewaySetting extends Resource {
  static final Schema<AppGatewaySetting, Builder> SCHEMA =
      Schema.of(AppGatewaySetting.class, AppGatewaySetting::builder, Builder::id);

  public static final Attribute<AppGatewaySetting, AppGatewayProtocol> PROTOCOL =
      SCHEMA.defaulted(
          "protocol",
          plain(AppGatewayProtocol.class),
          AppGatewaySetting::storedProtocol,
          Builder::protocol);
  public static final Attribute<AppGatewaySetting, Integer> PORT =
      SCHEMA.defaulted("port", plain(Integer.class), AppGatewaySetting::storedPort, Builder::port);
  public static final Attribute<AppGatewaySetting, Optional<Ref<AppGatewayProbe>>> PROBE =
      SCHEMA.optional(
          "probe",
          link(ResourceType.APP_GATEWAY_PROBE),
          AppGatewaySetting::storedProbe,
          Builder::probe);
  public static final Attribute<AppGatewaySetting, Optional<String>> HOST =
      SCHEMA.optional("host", plain(String.class), AppGatewaySetting::storedHost, Builder::host);
  public static final Attribute<AppGatewaySetting, Boolean> HOST_FROM_MEMBER =
      SCHEMA.defaulted(
          "hostFromMember",
          plain(Boolean.class),
          AppGatewaySetting::storedHostFromMember,
          Builder::hostFromMember);
  public static final Attribute<AppGatewaySetting, Optional<String>> PATH =
      SCHEMA.optional("path", plain(String.class), AppGatewaySetting::storedPath, Builder::path);
  public static final Attribute<AppGatewaySetting, Boolean> COOKIE_AFFINITY =
      SCHEMA.defaulted(
          "cookieAffinity",
          plain(Boolean.class),
          AppGatewaySetting::storedCookieAffinity,
          Builder::cookieAffinity);
  public static final Attribute<AppGatewaySetting, Integer> TIMEOUT_SECONDS =
      SCHEMA.defaulted(
          "timeoutSeconds",
          plain(Integer.class),
          AppGatewaySetting::storedTimeoutSeconds,
          Builder::timeoutSeconds);

  AppGatewaySetting() {}

  /** Starts one, given its name, or {@code GATEWAY/NAME} to add it to a topology. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.APP_GATEWAY_SETTING, name));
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
  public abstract Ref<AppGatewaySetting> id();

  /** Its protocol. HTTP by default. */
  public final AppGatewayProtocol protocol() {
    return PROTOCOL.get(this);
  }

  /** The port that it calls: by default 80 for HTTP, otherwise 443. */
  public final int port() {
    return PORT.get(this);
  }

  /** Its probe. If there is none, Azure requests {@code /} on the same port. */
  public final Optional<Ref<AppGatewayProbe>> probe() {
    return PROBE.get(this);
  }

  /** The host name that it sends, in place of the client's. */
  public final Optional<String> host() {
    return HOST.get(this);
  }

  /** Whether it sends the member's own DNS name as the host. False by default. */
  public final boolean hostFromMember() {
    return HOST_FROM_MEMBER.get(this);
  }

  /** What it puts before a request's path. */
  public final Optional<String> path() {
    return PATH.get(this);
  }

  /** Whether a cookie keeps a client on one member. False by default. */
  public final boolean cookieAffinity() {
    return COOKIE_AFFINITY.get(this);
  }

  /** How long it waits for an answer. 30 by default. */
  public final int timeoutSeconds() {
    return TIMEOUT_SECONDS.get(this);
  }

  /** The application gateway that it belongs to. */
  public final Ref<ApplicationGateway> gateway() {
    return id().parent(ResourceType.APPLICATION_GATEWAY);
  }

  @Value.Default
  AppGatewayProtocol storedProtocol() {
    return AppGatewayProtocol.HTTP;
  }

  @Value.Default
  int storedPort() {
    return storedProtocol() == AppGatewayProtocol.HTTP ? 80 : 443;
  }

  abstract Optional<Ref<AppGatewayProbe>> storedProbe();

  abstract Optional<String> storedHost();

  @Value.Default
  boolean storedHostFromMember() {
    return false;
  }

  abstract Optional<String> storedPath();

  @Value.Default
  boolean storedCookieAffinity() {
    return false;
  }

  @Value.Default
  int storedTimeoutSeconds() {
    return 30;
  }

  /** Builds an {@link AppGatewaySetting}. */
  public static final class Builder extends ImmutableAppGatewaySetting.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(AppGatewaySetting other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link AppGatewaySetting#probe} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder probe(String name) {
      return probe(Ref.parse(ResourceType.APP_GATEWAY_PROBE, name));
    }
  }
}
