package io.github.aztopo.rules.azure;

import com.google.common.net.HostAndPort;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.EndpointType;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpVersion;
import org.jspecify.annotations.Nullable;

/** What a Traffic Manager endpoint answers with. */
enum EndpointAnswer {
  IPV4,
  IPV6,
  /** A DNS name: that of an external endpoint, or of an Azure resource. */
  NAME,
  NESTED,
  UNKNOWN;

  static EndpointAnswer of(Endpoint endpoint) {
    if (endpoint.endpointType() != EndpointType.EXTERNAL) {
      return endpoint.endpointType() == EndpointType.NESTED ? NESTED : NAME;
    }
    if (endpoint.host().isEmpty()) {
      return UNKNOWN;
    }
    IpAddress address = addressOf(endpoint.host().get());
    if (address == null) {
      return NAME;
    }
    return address.version() == IpVersion.IPV4 ? IPV4 : IPV6;
  }

  /** The address in a target, with or without a port after it. Null for a name. */
  static @Nullable IpAddress addressOf(String host) {
    try {
      return IpAddress.tryParse(HostAndPort.fromString(host).getHost()).orElse(null);
    } catch (IllegalArgumentException notHostAndPort) {
      return null;
    }
  }

  boolean isAddress() {
    return this == IPV4 || this == IPV6;
  }
}
