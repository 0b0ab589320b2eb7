package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;

import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.Hop;
import io.github.aztopo.traffic.Ports;
import java.util.ArrayList;
import java.util.List;

/** Whether a Traffic Manager monitor can reach the load balancers that it watches. */
final class MonitorRules extends Chapter {
  private final AzureRule portServed =
      warning(
          "tm-monitor-port-served",
          Scope.of(ENDPOINT),
          "A monitored endpoint on a load balancer has a rule that listens on the monitor's TCP port.",
          "Monitor a port that a rule listens on, or add a rule for the monitor's port.");

  MonitorRules() {
    super("Traffic Manager monitors", Sources.TM_MONITORING);
  }

  @Override
  void inspect(Inspection in) {
    for (Endpoint endpoint : in.own(ENDPOINT)) {
      Check check = in.check(portServed, endpoint);
      List<Ref<?>> frontends = frontendsOf(in, check, endpoint);
      if (!frontends.isEmpty()
          && check.requireKnown(endpoint, Endpoint.ENABLED, Endpoint.ALWAYS_SERVE)
          && endpoint.enabled()
          && !endpoint.alwaysServe()) {
        TrafficManagerProfile profile = check.findOrSkip(endpoint.profile());
        if (profile != null
            && check.requireKnown(
                profile, TrafficManagerProfile.ENABLED, TrafficManagerProfile.MONITOR)
            && profile.enabled()
            && frontends.stream()
                .allMatch(it -> isClosed(in, check, it, profile.monitor().port(), Protocol.TCP))) {
          check.fail(
              "No rule of %s listens on the monitor's port %s, so it never counts as healthy.",
              frontends, profile.monitor().port());
        }
      }
    }
  }

  /**
   * The frontends that hold its public IPs. None, and the check is skipped, if there may be more.
   */
  private static List<Ref<?>> frontendsOf(Inspection in, Check check, Endpoint endpoint) {
    Found<Hop> targets = in.traffic.from(endpoint.id());
    if (targets.mayBeMore().isPresent()) {
      check.skipFor("target", endpoint.id());
      return List.of();
    }
    List<Ref<?>> frontends = new ArrayList<>();
    for (Hop hop : targets.known()) {
      if (hop.to().type() == PUBLIC_IP && check.requireKnown(hop.to())) {
        Found<Hop> holders = in.traffic.from(hop.to());
        if (holders.known().isEmpty() && in.gaps.moreReferrers(hop.to(), FRONTEND).isPresent()) {
          check.skipFor("frontend", hop.to());
          return List.of();
        }
        holders.known().stream()
            .map(Hop::to)
            .filter(id -> id.type() == FRONTEND)
            .limit(1)
            .forEach(frontends::add);
      }
    }
    return frontends;
  }

  /** Whether no rule listens on a port of a frontend. If one might, the check is skipped. */
  static boolean isClosed(
      Inspection in, Check check, Ref<?> frontend, int port, Protocol protocol) {
    Found<Ref<?>> listeners = in.traffic.listenersOn(frontend, Ports.of(protocol, port));
    if (listeners.known().isEmpty() && listeners.mayBeMore().isPresent()) {
      check.skipFor("ports", frontend);
    }
    return listeners.isNothing();
  }
}
