package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.nested;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.OptionalInt;
import org.immutables.value.Value;

/** A Traffic Manager profile. Its {@link Endpoint}s are resources of their own. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = TrafficManagerProfile.Builder.class)
public abstract class TrafficManagerProfile extends Resource
    implements Tagged<TrafficManagerProfile> {
  static final Schema<TrafficManagerProfile, Builder> SCHEMA =
      Schema.of(TrafficManagerProfile.class, TrafficManagerProfile::builder, Builder::id, TAGS);

  public static final Attribute<TrafficManagerProfile, RoutingMethod> ROUTING_METHOD =
      SCHEMA.required(
          "routingMethod",
          plain(RoutingMethod.class),
          TrafficManagerProfile::storedRoutingMethod,
          Builder::routingMethod);
  public static final Attribute<TrafficManagerProfile, Boolean> ENABLED =
      SCHEMA.defaulted(
          "enabled", plain(Boolean.class), TrafficManagerProfile::storedEnabled, Builder::enabled);
  public static final Attribute<TrafficManagerProfile, String> DNS_NAME =
      SCHEMA.defaulted(
          "dnsName", plain(String.class), TrafficManagerProfile::storedDnsName, Builder::dnsName);
  public static final Attribute<TrafficManagerProfile, Long> TTL_SECONDS =
      SCHEMA.defaulted(
          "ttlSeconds",
          plain(Long.class),
          TrafficManagerProfile::storedTtlSeconds,
          Builder::ttlSeconds);
  public static final Attribute<TrafficManagerProfile, Monitor> MONITOR =
      SCHEMA.defaulted(
          "monitor",
          nested(Monitor.SCHEMA),
          TrafficManagerProfile::storedMonitor,
          Builder::monitor);
  public static final Attribute<TrafficManagerProfile, OptionalInt> MAX_RETURN =
      SCHEMA.optionalInt("maxReturn", TrafficManagerProfile::storedMaxReturn, Builder::maxReturn);
  public static final Attribute<TrafficManagerProfile, Boolean> TRAFFIC_VIEW =
      SCHEMA.defaulted(
          "trafficView",
          plain(Boolean.class),
          TrafficManagerProfile::storedTrafficView,
          Builder::trafficView);

  TrafficManagerProfile() {}

  /** Starts one, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.PROFILE, name));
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
  public abstract Ref<TrafficManagerProfile> id();

  /** How it chooses an endpoint. */
  public final RoutingMethod routingMethod() {
    return ROUTING_METHOD.get(this);
  }

  /** Whether it answers at all. True by default. */
  public final boolean enabled() {
    return ENABLED.get(this);
  }

  /** Its name under {@code trafficmanager.net}: by default the profile's name. */
  public final String dnsName() {
    return DNS_NAME.get(this);
  }

  /** How long an answer may be cached. 60 by default. */
  public final long ttlSeconds() {
    return TTL_SECONDS.get(this);
  }

  /** How it tests its endpoints. */
  public final Monitor monitor() {
    return MONITOR.get(this);
  }

  /** How many addresses a MultiValue answer holds. */
  public final OptionalInt maxReturn() {
    return MAX_RETURN.get(this);
  }

  /** Whether Traffic View is on. False by default. */
  public final boolean trafficView() {
    return TRAFFIC_VIEW.get(this);
  }

  @Override
  @Value.Default
  Tags storedTags() {
    return Tags.NONE;
  }

  abstract RoutingMethod storedRoutingMethod();

  @Value.Default
  boolean storedEnabled() {
    return true;
  }

  @Value.Default
  String storedDnsName() {
    return name();
  }

  @Value.Default
  long storedTtlSeconds() {
    return 60;
  }

  @Value.Default
  Monitor storedMonitor() {
    return Monitor.builder().build();
  }

  abstract OptionalInt storedMaxReturn();

  @Value.Default
  boolean storedTrafficView() {
    return false;
  }

  /** Builds a {@link TrafficManagerProfile}. */
  public static final class Builder extends ImmutableTrafficManagerProfile.Builder
      implements Resource.Builder, Tagged.Builder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(TrafficManagerProfile other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    @Override
    public Builder tags(Map<String, String> all) {
      tags = Tags.of(all);
      return tags(tags);
    }

    @Override
    public Builder putTag(String name, String value) {
      return tags(tags.with(name, value));
    }
  }
}
