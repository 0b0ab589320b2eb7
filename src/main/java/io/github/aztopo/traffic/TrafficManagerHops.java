package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import io.github.aztopo.unknown.UnknownReads;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Traffic Manager's hops: from profile to endpoint, and from there to a nested profile or a public
 * IP. An external endpoint leads to each public IP whose address or DNS name is its host: an IPv4
 * and an IPv6 address may share a name.
 */
final class TrafficManagerHops {
  private static final String DOMAIN = ".cloudapp.azure.com";

  private final ListMultimap<String, Ref<PublicIp>> publicIpsByHost = ArrayListMultimap.create();
  private Optional<String> moreAddresses;
  private Optional<String> moreNames;

  private TrafficManagerHops(Topology topology, Gaps gaps) {
    moreAddresses = gaps.more(PUBLIC_IP);
    moreNames = moreAddresses;
    for (PublicIp ip : topology.all(PUBLIC_IP)) {
      ip.address().ifPresent(address -> publicIpsByHost.put(address.toString(), ip.id()));
      if (moreAddresses.isEmpty() && !ip.knows(PublicIp.ADDRESS)) {
        moreAddresses = Optional.of("the address of " + gaps.named(ip.id()) + " is not known");
      }
      if (!ip.knows(PublicIp.DNS_LABEL)
          || (ip.dnsLabel().isPresent()
              && (ip.region().isEmpty() || !ip.knows(PublicIp.DNS_LABEL_SCOPE)))) {
        moreNames =
            moreNames.or(
                () -> Optional.of("the DNS name of " + gaps.named(ip.id()) + " is not known"));
      } else if (ip.dnsLabel().isPresent() && ip.dnsLabelScope().isEmpty()) {
        String host = ip.dnsLabel().get() + "." + ip.region().orElseThrow().name() + DOMAIN;
        publicIpsByHost.put(Names.fold(host), ip.id());
        if (moreNames.isEmpty() && Holes.in(host)) {
          moreNames = Optional.of("the DNS name of " + gaps.named(ip.id()) + " is not known");
        }
      }
    }
  }

  static void addTo(Hops hops, Topology topology, Gaps gaps) {
    for (TrafficManagerProfile profile : topology.all(PROFILE)) {
      hops.mayLeave(profile.id(), gaps.moreChildren(profile.id(), ENDPOINT));
    }
    Supplier<TrafficManagerHops> hosts =
        UnknownReads.memoize(() -> new TrafficManagerHops(topology, gaps));
    for (Endpoint endpoint : topology.all(ENDPOINT)) {
      hops.add(endpoint.profile(), endpoint.id());
      endpoint.references().forEach(target -> hops.add(endpoint.id(), target));
      if (endpoint.references().isEmpty() && endpoint.host().isPresent()) {
        hosts.get().addHost(hops, endpoint.id(), endpoint.host().get());
      } else if (endpoint.references().isEmpty() && endpoint.resourceId().isEmpty()) {
        hops.mayLeave(
            endpoint.id(),
            Optional.of("the target of " + gaps.named(endpoint.id()) + " is not known"));
      }
    }
  }

  private void addHost(Hops hops, Ref<Endpoint> endpoint, String host) {
    Optional<IpAddress> address = IpAddress.tryParse(host);
    String key =
        address
            .map(IpAddress::toString)
            .orElseGet(() -> Names.fold(CharMatcher.is('.').trimTrailingFrom(host)));
    List<Ref<PublicIp>> holders = publicIpsByHost.get(key);
    holders.forEach(ip -> hops.add(endpoint, ip));
    if (Holes.in(key)) {
      if (holders.isEmpty() && Holes.endsWith(key, DOMAIN).orElse(true)) {
        hops.mayLeave(
            endpoint,
            Optional.of("the target of an endpoint, " + Holes.display(host) + ", is not known"));
      }
    } else if (address.isPresent()
        ? holders.isEmpty()
        : key.endsWith(DOMAIN) && holders.size() < 2) {
      hops.mayLeave(endpoint, address.isPresent() ? moreAddresses : moreNames);
    }
  }
}
