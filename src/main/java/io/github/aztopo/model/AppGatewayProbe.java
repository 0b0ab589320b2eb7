package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import java.util.OptionalInt;
import org.immutables.value.Value;

/** A custom health probe of an {@link ApplicationGateway}. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = AppGatewayProbe.Builder.class)
public abstract class AppGatewayProbe extends Resource {
  static final Schema<AppGatewayProbe, Builder> SCHEMA =
      Schema.of(AppGatewayProbe.class, AppGatewayProbe::builder, Builder::id);

  public static final Attribute<AppGatewayProbe, AppGatewayProtocol> PROTOCOL =
      SCHEMA.defaulted(
          "protocol",
          plain(AppGatewayProtocol.class),
          AppGatewayProbe::storedProtocol,
          Builder::protocol);
  public static final Attribute<AppGatewayProbe, OptionalInt> PORT =
      SCHEMA.optionalInt("port", AppGatewayProbe::storedPort, Builder::port);
  public static final Attribute<AppGatewayProbe, Optional<String>> PATH =
      SCHEMA.optional("path", plain(String.class), AppGatewayProbe::storedPath, Builder::path);
  public static final Attribute<AppGatewayProbe, Optional<String>> HOST =
      SCHEMA.optional("host", plain(String.class), AppGatewayProbe::storedHost, Builder::host);
  public static final Attribute<AppGatewayProbe, Boolean> HOST_FROM_SETTING =
      SCHEMA.defaulted(
          "hostFromSetting",
          plain(Boolean.class),
          AppGatewayProbe::storedHostFromSetting,
          Builder::hostFromSetting);
  public static final Attribute<AppGatewayProbe, Integer> INTERVAL_SECONDS =
      SCHEMA.defaulted(
          "intervalSeconds",
          plain(Integer.class),
          AppGatewayProbe::storedIntervalSeconds,
          Builder::intervalSeconds);
  public static final Attribute<AppGatewayProbe, Integer> TIMEOUT_SECONDS =
      SCHEMA.defaulted(
          "timeoutSeconds",
          plain(Integer.class),
          AppGatewayProbe::storedTimeoutSeconds,
          Builder::timeoutSeconds);
  public static final Attribute<AppGatewayProbe, Integer> THRESHOLD =
      SCHEMA.defaulted(
          "threshold", plain(Integer.class), AppGatewayProbe::storedThreshold, Builder::threshold);
  public static final Attribute<AppGatewayProbe, ImmutableList<String>> STATUS_RANGES =
      SCHEMA.list(
          "statusRanges",
          plain(String.class),
          AppGatewayProbe::storedStatusRanges,
          Builder::statusRanges);

  AppGatewayProbe() {}

  /** Starts one, given its name, or {@code GATEWAY/NAME} to add it to a topology. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.APP_GATEWAY_PROBE, name));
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
  public abstract Ref<AppGatewayProbe> id();

  /** Its protocol. HTTP by default. */
  public final AppGatewayProtocol protocol() {
    return PROTOCOL.get(this);
  }

  /** The port that it tests. If there is none, that of the backend setting. */
  public final OptionalInt port() {
    return PORT.get(this);
  }

  /** The request path of an HTTP or HTTPS probe. */
  public final Optional<String> path() {
    return PATH.get(this);
  }

  /** The host name that it sends. */
  public final Optional<String> host() {
    return HOST.get(this);
  }

  /** Whether it sends the backend setting's host name. False by default. */
  public final boolean hostFromSetting() {
    return HOST_FROM_SETTING.get(this);
  }

  /** The time between tests. 30 by default. */
  public final int intervalSeconds() {
    return INTERVAL_SECONDS.get(this);
  }

  /** How long a test may take. 30 by default. */
  public final int timeoutSeconds() {
    return TIMEOUT_SECONDS.get(this);
  }

  /** How many failures in a row make a member unhealthy. 3 by default. */
  public final int threshold() {
    return THRESHOLD.get(this);
  }

  /** The HTTP statuses that count as healthy. None means {@code 200-399}. */
  public final ImmutableList<String> statusRanges() {
    return STATUS_RANGES.get(this);
  }

  /** The application gateway that it belongs to. */
  public final Ref<ApplicationGateway> gateway() {
    return id().parent(ResourceType.APPLICATION_GATEWAY);
  }

  @Value.Default
  AppGatewayProtocol storedProtocol() {
    return AppGatewayProtocol.HTTP;
  }

  abstract OptionalInt storedPort();

  abstract Optional<String> storedPath();

  abstract Optional<String> storedHost();

  @Value.Default
  boolean storedHostFromSetting() {
    return false;
  }

  @Value.Default
  int storedIntervalSeconds() {
    return 30;
  }

  @Value.Default
  int storedTimeoutSeconds() {
    return 30;
  }

  @Value.Default
  int storedThreshold() {
    return 3;
  }

  abstract ImmutableList<String> storedStatusRanges();

  /** Builds an {@link AppGatewayProbe}. */
  public static final class Builder extends ImmutableAppGatewayProbe.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(AppGatewayProbe other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }
  }
}
