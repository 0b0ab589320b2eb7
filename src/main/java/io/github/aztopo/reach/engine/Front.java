package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.SUBNET;

import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import java.util.Optional;

/** The address of a frontend, of a load balancer or of an application gateway. */
record Front(
    Optional<Ref<PublicIp>> publicIp,
    Ref<Subnet> subnet,
    Optional<IpAddress> privateAddress,
    Optional<IpVersion> version) {

  /** That of a frontend that the topology describes. */
  static Front of(Topology topology, Ref<?> id) {
    Resource resource = topology.find(id).orElseThrow();
    if (resource instanceof Frontend it) {
      return new Front(
          it.publicIp(),
          it.subnet().orElse(Ref.unknown(SUBNET)),
          it.privateAddress().filter(unused -> Frontend.PRIVATE_ADDRESS.isKnown(it)),
          topology.versionOf(it));
    }
    AppGatewayFrontend it = (AppGatewayFrontend) resource;
    return new Front(
        it.publicIp(),
        it.subnet().orElse(Ref.unknown(SUBNET)),
        it.privateAddress().filter(unused -> AppGatewayFrontend.PRIVATE_ADDRESS.isKnown(it)),
        it.publicIp().isPresent()
            ? it.publicIp()
                .flatMap(topology::find)
                .filter(PublicIp.VERSION::isKnown)
                .map(PublicIp::version)
            : Optional.of(it.privateAddress().map(IpAddress::version).orElse(IpVersion.IPV4)));
  }
}
