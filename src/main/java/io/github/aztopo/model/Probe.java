package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/** A load balancer's health probe. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = Probe.Builder.class)
public abstract class Probe extends Resource {
  static final Schema<Probe, Builder> SCHEMA = Schema.of(Probe.class, Probe::builder, Builder::id);

  public static final Attribute<Probe, ProbeProtocol> PROTOCOL =
      SCHEMA.defaulted(
          "protocol", plain(ProbeProtocol.class), Probe::storedProtocol, Builder::protocol);
  public static final Attribute<Probe, Integer> PORT =
      SCHEMA.required("port", plain(Integer.class), Probe::storedPort, Builder::port);
  public static final Attribute<Probe, Optional<String>> PATH =
      SCHEMA.optional("path", plain(String.class), Probe::storedPath, Builder::path);
  public static final Attribute<Probe, Integer> INTERVAL_SECONDS =
      SCHEMA.defaulted(
          "intervalSeconds",
          plain(Integer.class),
          Probe::storedIntervalSeconds,
          Builder::intervalSeconds);
  public static final Attribute<Probe, Integer> NUMBER_OF_PROBES =
      SCHEMA.defaulted(
          "numberOfProbes",
          plain(Integer.class),
          Probe::storedNumberOfProbes,
          Builder::numberOfProbes);
  public static final Attribute<Probe, Integer> THRESHOLD =
      SCHEMA.defaulted(
          "threshold", plain(Integer.class), Probe::storedThreshold, Builder::threshold);

  Probe() {}

  /** Starts one, given {@code LB/NAME}, {@code GROUP/LB/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.PROBE, name));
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
  public abstract Ref<Probe> id();

  /** How it tests. TCP by default. */
  public final ProbeProtocol protocol() {
    return PROTOCOL.get(this);
  }

  /** The backend port that it tests. */
  public final int port() {
    return PORT.get(this);
  }

  /** The request path of an HTTP or HTTPS probe. */
  public final Optional<String> path() {
    return PATH.get(this);
  }

  /** The time between tests. 15 by default. */
  public final int intervalSeconds() {
    return INTERVAL_SECONDS.get(this);
  }

  /** An older setting that Azure stores and ignores. 2 by default. */
  public final int numberOfProbes() {
    return NUMBER_OF_PROBES.get(this);
  }

  /** How many results in a row change a backend's health. 1 by default. */
  public final int threshold() {
    return THRESHOLD.get(this);
  }

  /** The load balancer that it belongs to. */
  public final Ref<LoadBalancer> loadBalancer() {
    return id().parent(ResourceType.LOAD_BALANCER);
  }

  @Value.Default
  ProbeProtocol storedProtocol() {
    return ProbeProtocol.TCP;
  }

  abstract int storedPort();

  abstract Optional<String> storedPath();

  @Value.Default
  int storedIntervalSeconds() {
    return 15;
  }

  @Value.Default
  int storedNumberOfProbes() {
    return 2;
  }

  @Value.Default
  int storedThreshold() {
    return 1;
  }

  /** Builds a {@link Probe}. */
  public static final class Builder extends ImmutableProbe.Builder implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(Probe other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }
  }
}
