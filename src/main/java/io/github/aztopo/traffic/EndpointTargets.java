package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;

import com.google.common.base.CharMatcher;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds where in a topology a Traffic Manager endpoint leads. */
public final class EndpointTargets {
  private final Topology topology;
  private final Map<String, Ref<PublicIp>> publicIpsByHost = new HashMap<>();

  /** Indexes the public IPs by address and DNS name. */
  public EndpointTargets(Topology topology) {
    this.topology = topology;
    for (PublicIp address : topology.all(PUBLIC_IP)) {
      address.address().ifPresent(value -> publicIpsByHost.put(value.toString(), address.id()));
      if (address.dnsLabel().isPresent()
          && address.region().isPresent()
          && address.dnsLabelScope().isEmpty()) {
        String host =
            address.dnsLabel().get() + "." + address.region().get() + ".cloudapp.azure.com";
        publicIpsByHost.put(Names.fold(host), address.id());
      }
    }
  }

  /** The public IP that it refers to, or whose address or DNS name is its host. */
  public Optional<Ref<PublicIp>> publicIpOf(Endpoint endpoint) {
    return endpoint.publicIp().or(() -> endpoint.host().map(this::publicIpAt));
  }

  /** The frontend that holds its public IP. */
  public Optional<Ref<Frontend>> frontendOf(Endpoint endpoint) {
    return publicIpOf(endpoint)
        .flatMap(address -> topology.referrers(address, FRONTEND).stream().findFirst())
        .map(Frontend::id);
  }

  private @Nullable Ref<PublicIp> publicIpAt(String host) {
    return publicIpsByHost.get(
        IpAddress.tryParse(host)
            .map(IpAddress::toString)
            .orElseGet(() -> Names.fold(CharMatcher.is('.').trimTrailingFrom(host))));
  }
}
