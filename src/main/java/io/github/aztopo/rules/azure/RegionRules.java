package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NAT_GATEWAY;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP_PREFIX;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.model.Vm;
import io.github.aztopo.text.RegionNames;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What must lie in one region, and what a zone is. */
final class RegionRules extends Chapter {
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');

  private final AzureRule sameRegion =
      error(
          "reference-same-region",
          Scope.ofMembersAnd(NIC, VM, LOAD_BALANCER, SUBNET, NAT_GATEWAY, APPLICATION_GATEWAY)
              .andServices()
              .via(
                  IpConfiguration.PUBLIC_IP,
                  IpConfiguration.SUBNET,
                  Nic.SECURITY_GROUP,
                  Subnet.SECURITY_GROUP,
                  Subnet.ROUTE_TABLE,
                  Subnet.NAT_GATEWAY,
                  ApplicationGateway.SUBNET,
                  AppGatewayFrontend.PUBLIC_IP),
          "A NIC shares its region and subscription with its network and its VM, and its region with its public IPs. A regional load balancer shares its region with its frontends' addresses and its backends. So do security groups, route tables, gateways and network services with what they are attached to. Resource groups may differ.",
          "Move one of the two, or refer to a resource in the same region and subscription.");

  // No upper bound: how many zones there are depends on the region.
  private final AzureRule zoneIsNumber =
      error(
          "zone-is-number",
          Sources.ZONES,
          Scope.of(
              VM,
              SCALE_SET,
              PUBLIC_IP,
              LOAD_BALANCER,
              PUBLIC_IP_PREFIX,
              NAT_GATEWAY,
              APPLICATION_GATEWAY),
          "An availability zone is a positive whole number, with no leading zero.",
          "Write each zone as a number of its own, such as [1, 2, 3].");

  private final AzureRule spelling =
      warning(
          "region-spelling",
          Sources.REGIONS,
          Scope.ofResources().via(Resource.REGION),
          "A region's name is not a slip of a known one. Any other name passes, since Azure keeps adding regions.",
          "Correct the region.");

  RegionRules() {
    super("Regions and zones", Sources.VM_NETWORKING);
  }

  @Override
  void inspect(Inspection in) {
    for (ResourceType<?> type :
        List.of(
            VM,
            SCALE_SET,
            PUBLIC_IP,
            FRONTEND,
            PUBLIC_IP_PREFIX,
            NAT_GATEWAY,
            APPLICATION_GATEWAY)) {
      for (Resource resource : in.own(type)) {
        checkZones(in.check(zoneIsNumber, resource), resource);
      }
    }
    checkSpelling(in);
    checkAttachments(in);
    Set<Ref<Nic>> misplaced = new HashSet<>();
    for (Nic nic : in.own(NIC)) {
      if (!checkNic(in, nic)) {
        misplaced.add(nic.id());
      }
    }
    for (Vm vm : in.own(VM)) {
      Check check = in.check(sameRegion, vm);
      for (Ref<Nic> nic : vm.nics()) {
        if (!misplaced.contains(nic)
            && !(sharesRegion(check, vm, nic) && sharesSubscription(check, vm, nic))) {
          break;
        }
      }
    }
    for (ScaleSet scaleSet : in.own(SCALE_SET)) {
      for (ScaleSetIpConfiguration first : Iterables.limit(scaleSet.ipConfigurations(), 1)) {
        sharesRegion(in.check(sameRegion, scaleSet), scaleSet, in.wiring.networkOf(first.subnet()));
      }
    }
    for (LoadBalancer balancer : in.topology.all(LOAD_BALANCER)) {
      if (balancer.tier() == Tier.REGIONAL) {
        checkBalancer(in, balancer);
      }
    }
  }

  /** Everything that these types link to must be in their own region. */
  private void checkAttachments(Inspection in) {
    for (ResourceType<?> type :
        Iterables.concat(
            List.of(SUBNET, NIC, NAT_GATEWAY, APPLICATION_GATEWAY, APP_GATEWAY_FRONTEND),
            NetworkService.types())) {
      for (Resource resource : in.own(type)) {
        for (Ref<?> link : resource.references()) {
          checkAttachment(in.check(sameRegion, resource), resource.id(), link);
        }
      }
    }
    for (Association association : in.topology.associations()) {
      if (association.applicationSecurityGroup().isPresent() && !association.nic().isUnknown()) {
        checkAttachment(
            in.check(sameRegion, association.nic()), association.nic(), association.target());
      }
    }
  }

  private static void checkAttachment(Check check, Ref<?> from, Ref<?> to) {
    Resource located = check.findOrSkip(from.root());
    if (located != null) {
      sharesRegion(check, located, to.root());
    }
  }

  /** Each name is reported once, on the first resource that has it. */
  private void checkSpelling(Inspection in) {
    Set<Region> seen = new HashSet<>();
    for (Resource resource : in.topology.resources()) {
      Region region = resource.region().orElse(null);
      if (region != null
          && !resource.external()
          && seen.add(region)
          && in.check(spelling, resource).requireText("region", region.name())) {
        Optional<String> meant = RegionNames.meantBy(region.name());
        if (meant.isPresent()) {
          in.check(spelling, resource)
              .fail("There is no region \"%s\". Did you mean %s?", region, meant.get());
        }
      }
    }
  }

  private static void checkZones(Check check, Resource resource) {
    check.requireKnownZones(resource);
    for (String zone : resource.zones()) {
      if (zone.isEmpty() || !DIGIT.matchesAllOf(zone) || zone.startsWith("0")) {
        check.fail("\"%s\" is not a zone.", zone);
      }
    }
  }

  private boolean checkNic(Inspection in, Nic nic) {
    Check check = in.check(sameRegion, nic);
    check.requireKnown(nic, Nic.IP_CONFIGURATIONS);
    for (IpConfiguration configuration : nic.ipConfigurations()) {
      if (configuration.subnet().isPresent()) {
        Ref<VirtualNetwork> network = configuration.subnet().get().parent(NETWORK);
        if (!sharesRegion(check, nic, network) || !sharesSubscription(check, nic, network)) {
          return false;
        }
      }
      if (configuration.publicIp().isPresent()
          && !sharesRegion(check, nic, configuration.publicIp().get())) {
        return false;
      }
    }
    return true;
  }

  private void checkBalancer(Inspection in, LoadBalancer resource) {
    Check check = in.check(sameRegion, resource);
    if (!check.requireKnown(resource, LoadBalancer.TIER, LoadBalancer.FRONTENDS)) {
      return;
    }
    for (Frontend frontend : resource.frontends()) {
      Exposure.requireKnown(check, frontend);
      if ((frontend.publicIp().isPresent()
              && !sharesRegion(check, resource, frontend.publicIp().get()))
          || (frontend.subnet().isPresent()
              && !sharesRegion(check, resource, frontend.subnet().get().parent(NETWORK)))) {
        return;
      }
    }
    // Backends in several networks break another rule. In the frontends' network they are in place.
    Balancer balancer = in.wiring.balancer(resource.id());
    Map<Ref<VirtualNetwork>, Ref<?>> networks = balancer.networks(in.wiring);
    if (networks.size() == 1) {
      Map.Entry<Ref<VirtualNetwork>, Ref<?>> only = networks.entrySet().iterator().next();
      if (only.getValue().type() != FRONTEND && !only.getKey().isUnknown()) {
        sharesRegion(
            in.checkEither(sameRegion, resource.id(), only.getValue())
                .blaming(PoolRules.occupants(in, balancer, only.getKey())),
            resource,
            only.getKey());
      }
    }
  }

  /** False only if they are known to differ. */
  @CanIgnoreReturnValue
  private static boolean sharesRegion(Check check, Resource from, Ref<?> reference) {
    Resource to = check.findOrSkip(reference);
    Region own = to == null ? null : check.valueOrSkip(from, Resource.REGION);
    Region other = to == null ? null : check.valueOrSkip(to, Resource.REGION);
    if (own == null || other == null || !check.differ("region", own.name(), other.name())) {
      return true;
    }
    check
        .refusedAs("InvalidResourceReference")
        .fail(
            "%s is in %s, but the %s %s is in %s.", from, own, reference.type(), reference, other);
    return false;
  }

  private static boolean sharesSubscription(Check check, Resource from, Ref<?> reference) {
    Optional<String> own = from.id().subscription();
    Optional<String> other = reference.subscription();
    if (own.isEmpty() || other.isEmpty()) {
      Optional<String> ownProvider = from.origin().flatMap(Origin::provider);
      Optional<String> otherProvider = check.originOf(reference).flatMap(Origin::provider);
      if (ownProvider.isPresent()
          && otherProvider.isPresent()
          && !ownProvider.equals(otherProvider)) {
        check.skip(
            "The input does not tell whether %s and %s, the provider of %s, share a subscription.",
            ownProvider.get(), otherProvider.get(), reference);
      }
      return true;
    }
    if (!check.differ("subscription", own.get(), other.get())) {
      return true;
    }
    check.fail(
        "%s is in subscription %s, but the %s %s is in %s.",
        from, own.get(), reference.type(), reference, other.get());
    return false;
  }
}
