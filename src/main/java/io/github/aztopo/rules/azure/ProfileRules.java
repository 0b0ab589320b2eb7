package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.PROFILE;

import com.google.common.base.CharMatcher;
import io.github.aztopo.model.Monitor;
import io.github.aztopo.model.ProbeProtocol;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.text.Names;

/** A Traffic Manager profile's own settings. */
final class ProfileRules extends Chapter {
  private static final CharMatcher NOT_IN_URL = CharMatcher.anyOf(" \"<>\\^`{|}");
  private static final NameSyntax DNS_NAME = new NameSyntax(1, 253, ".-", "");

  private final AzureRule monitorPath =
      error(
          "tm-monitor-path",
          Scope.of(PROFILE),
          "An HTTP or HTTPS monitor has a path that is well-formed in a URL, and a TCP monitor has none. Headers and status ranges are legal with TCP.",
          "Set a path for HTTP and HTTPS, and remove it for TCP.");
  private final AzureRule monitorTiming =
      error(
          "tm-monitor-timing",
          Scope.of(PROFILE),
          "A monitor has an interval of 10 seconds with a timeout of 5 to 9, or of 30 with a timeout of 5 to 10. It tolerates 0 to 9 failures.",
          "Choose values within the bounds. In Terraform, write the timeout: its default of 10 does not suit an interval of 10.");
  private final AzureRule dnsNameUnique =
      error(
          "tm-dns-name-unique",
          Sources.NAMES,
          Scope.of(PROFILE),
          "Each profile has a DNS name of its own.",
          "Choose another relative DNS name.");
  private final AzureRule dnsNameValid =
      warning(
          "tm-dns-name-valid",
          Sources.NAMES,
          Scope.of(PROFILE),
          "A profile's DNS name has letters, digits and inner hyphens and dots.",
          "Choose another relative DNS name.");
  private final AzureRule limits =
      error(
          "tm-limits",
          Sources.LIMITS,
          Scope.of(PROFILE, ENDPOINT),
          "A profile has at most 200 endpoints and a TTL of 0 to 2,147,483,647 seconds. Its monitor has a port from 1 to 65535, and at most 8 headers and 8 status ranges.",
          "Stay within the limit. For more endpoints, nest profiles.");

  ProfileRules() {
    super("Traffic Manager profiles", Sources.TM_MONITORING);
  }

  @Override
  void inspect(Inspection in) {
    Claims names = new Claims(in, dnsNameUnique);
    for (TrafficManagerProfile profile : in.topology.all(PROFILE)) {
      if (in.check(dnsNameUnique, profile).requireKnown(profile, TrafficManagerProfile.DNS_NAME)) {
        Claims.Clash clash = names.claim(Names.fold(profile.dnsName()), profile);
        if (clash != null) {
          clash
              .check()
              .fail(
                  "%s and %s both have the DNS name %s.",
                  clash.holder(), profile, profile.dnsName());
        } else {
          in.check(dnsNameUnique, profile).requireText("DNS name", profile.dnsName());
        }
      }
    }
    for (TrafficManagerProfile profile : in.own(PROFILE)) {
      Monitor monitor = profile.monitor();
      Check path = in.check(monitorPath, profile);
      if (path.requireKnown(profile, TrafficManagerProfile.MONITOR)) {
        ProbeRules.checkPath(path, monitor.protocol(), monitor.path());
        if (monitor.protocol() != ProbeProtocol.TCP) {
          checkWellFormed(path, monitor.path().orElse(""));
        }
      }
      Check timing = in.check(monitorTiming, profile);
      if (timing.requireKnown(profile, TrafficManagerProfile.MONITOR)) {
        checkTiming(timing, monitor);
      }
      checkLimits(in, profile);
      Check name = in.check(dnsNameValid, profile);
      String fault =
          name.requireKnown(profile, TrafficManagerProfile.DNS_NAME)
                  && name.requireText("DNS name", profile.dnsName())
              ? DNS_NAME.fault(profile.dnsName())
              : null;
      // By default it is the profile's own name, which another rule judges.
      if (fault != null && !profile.dnsName().equals(profile.name())) {
        name.fail("The DNS name \"%s\" %s.", profile.dnsName(), fault);
      }
    }
  }

  /** Only braces have been seen refused. */
  private static void checkWellFormed(Check check, String path) {
    int index = NOT_IN_URL.indexIn(path);
    if (index >= 0) {
      check
          .fixedBy("Fill in any placeholder, and percent-encode the character.")
          .report(
              CharMatcher.anyOf("{}").matchesAnyOf(path) ? Severity.ERROR : Severity.WARNING,
              "The monitor's path %s is not a well-formed URL path: it holds \"%s\".",
              path,
              path.charAt(index));
    }
  }

  private static void checkTiming(Check check, Monitor monitor) {
    int interval = monitor.intervalSeconds();
    if (interval == 10 || interval == 30) {
      check.inRange("monitor's timeout", monitor.timeoutSeconds(), 5, interval == 10 ? 9 : 10);
    } else {
      check.fail("The monitor's interval is %s, and neither 10 nor 30.", interval);
    }
    check.inRange("number of tolerated failures", monitor.toleratedFailures(), 0, 9);
  }

  private void checkLimits(Inspection in, TrafficManagerProfile profile) {
    Check check = in.check(limits, profile);
    check.atMost(in.topology.children(profile.id(), ENDPOINT).size(), 200, "endpoints");
    if (check.requireKnown(profile, TrafficManagerProfile.TTL_SECONDS)) {
      check.inRange("TTL", profile.ttlSeconds(), 0, Integer.MAX_VALUE);
    }
    if (check.requireKnown(profile, TrafficManagerProfile.MONITOR)) {
      check.inRange("monitor's port", profile.monitor().port(), 1, 65535);
      check.atMost(profile.monitor().headers().size(), 8, "monitor headers");
      check.atMost(profile.monitor().statusRanges().size(), 8, "status ranges");
    }
  }
}
