package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;

import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.traffic.EndpointTargets;
import io.github.aztopo.traffic.PortUse;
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
    List<Endpoint> endpoints = in.own(ENDPOINT);
    if (endpoints.isEmpty()) {
      return;
    }
    EndpointTargets targets = new EndpointTargets(in.topology);

    for (Endpoint endpoint : endpoints) {
      Ref<Frontend> frontend = targets.frontendOf(endpoint).orElse(null);
      Check check = in.check(portServed, endpoint);
      if (endpoint.publicIp().isPresent() && !check.requireKnown(endpoint.publicIp().get())) {
        continue;
      }
      if (frontend != null
          && check.requireKnown(endpoint, Endpoint.ENABLED, Endpoint.ALWAYS_SERVE)
          && endpoint.enabled()
          && !endpoint.alwaysServe()) {
        TrafficManagerProfile profile = check.findOrSkip(endpoint.profile());
        if (profile != null
            && check.requireKnown(
                profile, TrafficManagerProfile.ENABLED, TrafficManagerProfile.MONITOR)
            && profile.enabled()
            && isClosed(in, check, frontend, profile.monitor().port(), Protocol.TCP)) {
          check.fail(
              "No rule of %s listens on the monitor's port %s, so it never counts as healthy.",
              frontend, profile.monitor().port());
        }
      }
    }
  }

  /** Whether no rule listens on a port of a frontend. If one might, the check is skipped. */
  static boolean isClosed(
      Inspection in, Check check, Ref<Frontend> frontend, int port, Protocol protocol) {
    PortUse use = PortUse.of(in.topology, frontend, port, protocol);
    if (use.listener().isPresent()) {
      return false;
    }
    if (!use.undecided().isEmpty()
        || in.hidden.get().mayHideRules(frontend.parent(LOAD_BALANCER))) {
      check.skipFor("ports", frontend);
      return false;
    }
    return true;
  }
}
