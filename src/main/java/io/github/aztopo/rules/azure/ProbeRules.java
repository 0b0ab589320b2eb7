package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.PROBE;

import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.ProbeProtocol;
import java.util.Optional;

/** A load balancer's health probes. */
final class ProbeRules extends Chapter {
  private static final ImmutableSet<Integer> BLOCKED_PORTS =
      ImmutableSet.of(19, 21, 25, 70, 110, 119, 143, 220, 993);

  private final AzureRule pathMatches =
      error(
          "probe-path-matches-protocol",
          Scope.of(PROBE),
          "An HTTP or HTTPS probe has a request path, and a TCP probe has none.",
          "Set a path for HTTP and HTTPS, and remove it for TCP.");
  private final AzureRule timing =
      error(
          "probe-timing",
          Scope.of(PROBE),
          "A probe's interval is at least 5 seconds, its number of probes at least 1, and its threshold 1 to 100. An interval times number of probes below 10 is a warning.",
          "Choose values within the bounds, such as an interval of 5 with 2 probes.");
  private final AzureRule blockedPort =
      warning(
          "http-probe-blocked-port",
          Sources.LB_FAQ,
          Scope.of(PROBE),
          "An HTTP probe does not use port 19, 21, 25, 70, 110, 119, 143, 220 or 993.",
          "Probe another port, or use TCP.");
  private final AzureRule numberIgnored =
      warning(
          "number-of-probes-ignored",
          Sources.LB_NEWS,
          Scope.of(PROBE),
          "A probe does not count on a raised number of probes, which Azure ignores.",
          "Set the probe threshold to that number.");

  ProbeRules() {
    super("Probes", Sources.azurerm("lb_probe"));
  }

  @Override
  void inspect(Inspection in) {
    for (Probe probe : in.own(PROBE)) {
      Check path = in.check(pathMatches, probe);
      if (path.requireKnown(probe, Probe.PROTOCOL, Probe.PATH)) {
        if (probe.protocol() == ProbeProtocol.TCP) {
          path.refusedAs("ProbeRequestPathIsNotNull");
        }
        checkPath(path, probe.protocol(), probe.path());
      }
      checkTiming(in, probe);
      Check port = in.check(blockedPort, probe);
      if (port.requireKnown(probe, Probe.PROTOCOL, Probe.PORT)
          && probe.protocol() == ProbeProtocol.HTTP
          && BLOCKED_PORTS.contains(probe.port())) {
        port.fail("It tests port %s over HTTP, which Azure blocks.", probe.port());
      }
      Check number = in.check(numberIgnored, probe);
      if (number.requireKnown(probe, Probe.NUMBER_OF_PROBES, Probe.THRESHOLD)
          && probe.numberOfProbes() > Math.max(2, probe.threshold())) {
        number.fail(
            "Its number of probes is %s, but Azure acts on its threshold of %s.",
            probe.numberOfProbes(), probe.threshold());
      }
    }
  }

  /** The same holds of a Traffic Manager monitor. */
  static void checkPath(Check check, ProbeProtocol protocol, Optional<String> path) {
    boolean hasPath = !path.orElse("").isEmpty();
    if (protocol == ProbeProtocol.TCP && hasPath) {
      check.fail("It tests over Tcp, but has the path %s.", path.get());
    } else if (protocol != ProbeProtocol.TCP && !hasPath) {
      check.fail("It tests over %s, but has no path.", protocol);
    }
  }

  private void checkTiming(Inspection in, Probe probe) {
    Check check = in.check(timing, probe);
    check.inRange(probe, Probe.THRESHOLD, 1, 100);
    if (!check.requireKnown(probe, Probe.INTERVAL_SECONDS, Probe.NUMBER_OF_PROBES)) {
      return;
    }
    int interval = probe.intervalSeconds();
    if (interval < 5) {
      check
          .refusedAs("ProbeIntervalIsOutOfRange")
          .fail("Its interval is %s seconds, below 5.", interval);
    } else if (probe.numberOfProbes() < 1) {
      check
          .refusedAs("NumberOfProbesIsOutOfRange")
          .fail("Its number of probes is %s, below 1.", probe.numberOfProbes());
    } else if ((long) interval * probe.numberOfProbes() < 10) {
      // The provider's manual forbids it, but templates exported from Azure have it.
      check.warn("Its one probe every %s seconds spans less than 10 seconds.", interval);
    }
  }
}
