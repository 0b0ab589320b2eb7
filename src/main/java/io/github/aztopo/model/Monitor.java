package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.util.Optional;
import org.immutables.value.Value;

/** How a Traffic Manager profile tests its endpoints. By default it opens TCP port 443. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(builder = Monitor.Builder.class)
@JsonInclude(JsonInclude.Include.NON_ABSENT)
public abstract class Monitor {
  static final Schema<Monitor, Builder> SCHEMA = Schema.of(Monitor.class, Monitor::builder);

  public static final Attribute<Monitor, ProbeProtocol> PROTOCOL =
      SCHEMA.defaulted(
          "protocol", plain(ProbeProtocol.class), Monitor::protocol, Builder::protocol);
  public static final Attribute<Monitor, Integer> PORT =
      SCHEMA.defaulted("port", plain(Integer.class), Monitor::port, Builder::port);
  public static final Attribute<Monitor, Optional<String>> PATH =
      SCHEMA.optional("path", plain(String.class), Monitor::path, Builder::path);
  public static final Attribute<Monitor, Integer> INTERVAL_SECONDS =
      SCHEMA.defaulted(
          "intervalSeconds",
          plain(Integer.class),
          Monitor::intervalSeconds,
          Builder::intervalSeconds);
  public static final Attribute<Monitor, Integer> TIMEOUT_SECONDS =
      SCHEMA.defaulted(
          "timeoutSeconds", plain(Integer.class), Monitor::timeoutSeconds, Builder::timeoutSeconds);
  public static final Attribute<Monitor, Integer> TOLERATED_FAILURES =
      SCHEMA.defaulted(
          "toleratedFailures",
          plain(Integer.class),
          Monitor::toleratedFailures,
          Builder::toleratedFailures);
  public static final Attribute<Monitor, ImmutableList<String>> STATUS_RANGES =
      SCHEMA.list(
          "statusRanges", plain(String.class), Monitor::statusRanges, Builder::statusRanges);
  public static final Attribute<Monitor, ImmutableMap<String, String>> HEADERS =
      SCHEMA.map("headers", Monitor::headers, Builder::headers);

  Monitor() {}

  /** An empty builder. */
  public static Builder builder() {
    return new Builder();
  }

  /** How it tests. */
  @Value.Default
  public ProbeProtocol protocol() {
    return ProbeProtocol.TCP;
  }

  /** The port: by default 80 for HTTP, otherwise 443. */
  @Value.Default
  public int port() {
    return protocol() == ProbeProtocol.HTTP ? 80 : 443;
  }

  /** The request path of an HTTP or HTTPS monitor. */
  public abstract Optional<String> path();

  /** The time between tests. 30 by default. */
  @Value.Default
  public int intervalSeconds() {
    return 30;
  }

  /** How long a test may take. By default 10, or 9 at an interval of 10, as in Azure. */
  @Value.Default
  public int timeoutSeconds() {
    return intervalSeconds() == 10 ? 9 : 10;
  }

  /** How many failures in a row leave an endpoint healthy. 3 by default. */
  @Value.Default
  public int toleratedFailures() {
    return 3;
  }

  /** The HTTP statuses that count as healthy, such as {@code 200-299}. */
  public abstract ImmutableList<String> statusRanges();

  /** The custom headers that it sends. */
  public abstract ImmutableMap<String, String> headers();

  /** Builds a {@link Monitor}. */
  public static final class Builder extends ImmutableMonitor.Builder implements ValueBuilder {
    Builder() {}
  }
}
