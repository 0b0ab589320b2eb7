package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static java.util.Objects.requireNonNull;

import io.github.aztopo.model.Allocation;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.TrafficManagerProfile;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What holds of Traffic Manager endpoints under every routing method. */
final class EndpointRules extends Chapter {
  private final AzureRule priorityUnique =
      error(
          "tm-priority-unique",
          Scope.of(ENDPOINT),
          "Priorities are 1 to 1000 and unique in a profile, under every routing method. Weights are 1 to 1000 and may repeat.",
          "Give each endpoint a priority of its own, or omit them all so that Azure assigns them.");
  private final AzureRule needsLabel =
      error(
          "tm-pip-needs-dns-label",
          Sources.TM_ENDPOINTS,
          Scope.of(ENDPOINT),
          "The public IP of an Azure endpoint has a DNS label, unless it is that of a v1 application gateway.",
          "Give the public IP a DNS label, or use an external endpoint with its address.");
  private final AzureRule publicUnique =
      error(
          "tm-external-ip-public-unique",
          Sources.TM_FAQ,
          Scope.of(ENDPOINT),
          "An IP target has no port, appears once in a profile, and is public: private and documentation ranges are refused.",
          "Use a public address with no port, on one endpoint of the profile.");

  EndpointRules() {
    super("Traffic Manager endpoints", Sources.TM_ROUTING);
  }

  /** The profiles, defined here or not, that the input gives an endpoint. */
  static Set<Ref<TrafficManagerProfile>> profilesWithEndpoints(Inspection in) {
    Set<Ref<TrafficManagerProfile>> profiles = new LinkedHashSet<>();
    for (Endpoint endpoint : in.own(ENDPOINT)) {
      profiles.add(endpoint.profile());
    }
    return profiles;
  }

  @Override
  void inspect(Inspection in) {
    for (Ref<TrafficManagerProfile> profile : profilesWithEndpoints(in)) {
      Claims priorities = new Claims(in, priorityUnique);
      Claims addresses = new Claims(in, publicUnique);
      for (Endpoint endpoint : in.topology.children(profile, ENDPOINT)) {
        checkPriority(in.check(priorityUnique, endpoint), endpoint, priorities);
        checkAddress(in.check(publicUnique, endpoint), endpoint, addresses);
      }
    }
    for (Endpoint endpoint : in.own(ENDPOINT)) {
      in.check(priorityUnique, endpoint).inRange(endpoint, Endpoint.WEIGHT, 1, 1000);
      Check check = in.check(needsLabel, endpoint);
      PublicIp ip = check.findOrSkip(endpoint, Endpoint.PUBLIC_IP);
      if (ip != null && check.lacks(ip, PublicIp.DNS_LABEL) && !mayBeNamedByAzure(in, check, ip)) {
        check.fail("Its target %s has no DNS label.", ip);
      }
    }
  }

  /** Azure gives the address of a v1 application gateway a DNS name of its own making. */
  private static boolean mayBeNamedByAzure(Inspection in, Check check, PublicIp ip) {
    List<AppGatewayFrontend> holders = in.topology.referrers(ip.id(), APP_GATEWAY_FRONTEND);
    if (!holders.isEmpty()) {
      return !AppGatewayRules.isV2(check, in.topology.find(holders.get(0).gateway()).orElseThrow());
    }
    // A v1 gateway takes only a dynamic address.
    if (ip.allocation() == Allocation.DYNAMIC
        && in.gaps.moreReferrers(ip.id(), APP_GATEWAY_FRONTEND).isPresent()) {
      check.skipFor("holder", ip.id());
      return true;
    }
    return false;
  }

  private static void checkPriority(Check check, Endpoint endpoint, Claims priorities) {
    if (check.inRange(endpoint, Endpoint.PRIORITY, 1, 1000) && endpoint.priority().isPresent()) {
      int priority = endpoint.priority().getAsInt();
      check.requireDefined(endpoint.profile());
      Claims.Clash clash = priorities.claim(priority, endpoint);
      if (clash != null) {
        clash.check().fail("%s and %s both have priority %s.", clash.holder(), endpoint, priority);
      }
    }
  }

  private static void checkAddress(Check check, Endpoint endpoint, Claims addresses) {
    if (!check.requireKnown(endpoint, Endpoint.HOST) || !EndpointAnswer.of(endpoint).isAddress()) {
      return;
    }
    String host = endpoint.host().orElseThrow();
    IpAddress address = requireNonNull(EndpointAnswer.addressOf(host));
    Optional<Cidr> special = SpecialRanges.holding(address);
    if (IpAddress.tryParse(host).isEmpty()) {
      check.fail("Its target %s is more than a bare address.", host);
    } else if (special.isPresent()) {
      check.fail("Its target %s lies in %s, which is not public.", host, special.get());
    } else {
      check.requireDefined(endpoint.profile());
      Claims.Clash clash = addresses.claim(address, endpoint);
      if (clash != null) {
        clash.check().fail("%s and %s both have the target %s.", clash.holder(), endpoint, address);
      }
    }
  }
}
