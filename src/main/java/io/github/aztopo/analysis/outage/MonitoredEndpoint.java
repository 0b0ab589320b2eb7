package io.github.aztopo.analysis.outage;

import io.github.aztopo.analysis.outage.Circuit.Gate;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpVersion;
import java.util.Optional;

/**
 * An endpoint as its profile sees it. The monitor's verdict and the truth can differ: an endpoint
 * that is always served stays healthy when it is down, and one that is monitored on the wrong port
 * is never healthy.
 *
 * @param part whether the clients sent to it are served
 * @param healthy whether the profile takes it for healthy
 * @param misleads whether it can be taken for healthy while it fails clients
 * @param caveat a clause on how the two differ, or nothing
 */
record MonitoredEndpoint(
    Endpoint endpoint, Dependency part, Gate healthy, boolean misleads, String caveat) {
  /** One whose monitor tells the truth. */
  static MonitoredEndpoint plain(Endpoint endpoint, Dependency part) {
    return new MonitoredEndpoint(endpoint, part, part.gate, false, "");
  }

  /** The address family of its answer, if it is an IP address and not a name. */
  Optional<IpVersion> family() {
    return endpoint.host().flatMap(IpAddress::tryParse).map(IpAddress::version);
  }
}
