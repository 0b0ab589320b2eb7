package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;

import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.ProbeProtocol;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.Vm;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.traffic.Listener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Basic and Standard resources, and what the Basic ones lack. */
final class SkuRules extends Chapter {
  private final AzureRule noMixing =
      error(
          "sku-no-mixing",
          Scope.ofMembersAnd(LOAD_BALANCER, NIC, VM)
              .via(IpConfiguration.PUBLIC_IP, Vm.NICS, Vm.AVAILABILITY_SET),
          "A load balancer and its public IPs have one SKU. A NIC, a VM or an availability set does not touch both Basic and Standard through its load balancers and public IPs.",
          "Upgrade the Basic resource to Standard.");
  private final AzureRule basicRestrictions =
      error(
          "basic-sku-restrictions",
          Scope.ofMembersAnd(
                  PUBLIC_IP, LOAD_BALANCER, PROBE, LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL, VM)
              .via(Vm.NICS),
          "A Basic resource has no zones, Global tier, HTTPS probe, TCP reset or IP-based member, and its backends come from one availability set, scale set or VM. A public IP in one zone is a warning.",
          "Upgrade to Standard.");
  private final AzureRule basicRetired =
      warning(
          "basic-sku-retired",
          Sources.LB_FAQ,
          Scope.of(PUBLIC_IP, LOAD_BALANCER),
          "No load balancer or public IP is Basic: that SKU was retired on 30 September 2025.",
          "Upgrade to Standard.");

  SkuRules() {
    super("SKUs", Sources.LB_SKUS);
  }

  @Override
  void inspect(Inspection in) {
    for (PublicIp ip : in.own(PUBLIC_IP)) {
      checkBasic(in, ip, PublicIp.TIER);
    }
    for (LoadBalancer balancer : in.own(LOAD_BALANCER)) {
      checkBasic(in, balancer, LoadBalancer.TIER);
      for (Frontend frontend : balancer.frontends()) {
        checkFrontend(in, frontend);
      }
    }
    for (Balancer balancer : in.wiring.balancers()) {
      checkBasicChildren(in, balancer);
    }
    checkMachines(in);
  }

  private <R extends Resource> void checkBasic(Inspection in, R resource, Attribute<R, Tier> tier) {
    Check retired = in.check(basicRetired, resource);
    if (retired.skuOf(resource.id()) == Sku.BASIC) {
      retired.fail(
          resource instanceof PublicIp
              ? "It is Basic. Azure has created no Basic public IP since 31 March 2025."
              : "It is Basic.");
    }
    checkFeature(in, resource, resource.id(), tier, Tier.GLOBAL, "the Global tier");
    checkZones(in, resource, resource.id());
  }

  private void checkZones(Inspection in, Resource resource, Ref<?> skuOwner) {
    Check check = in.check(basicRestrictions, resource);
    if ((!resource.zones().isEmpty() || !Resource.ZONES.isKnown(resource))
        && check.skuOf(skuOwner) == Sku.BASIC
        && check.requireKnown(resource, Resource.ZONES)) {
      // Microsoft's own templates pin a Basic public IP to one zone, which older API versions took.
      boolean onceLegal = resource instanceof PublicIp && resource.zones().size() == 1;
      check
          .refusedAs("ZonesNotAllowedInBasicSkuResource")
          .report(
              onceLegal ? Severity.WARNING : Severity.ERROR,
              "%s is Basic, and so cannot have zones: %s.",
              skuOwner,
              resource.zones());
    }
  }

  private <R extends Resource, V> void checkFeature(
      Inspection in,
      R resource,
      Ref<?> skuOwner,
      Attribute<R, V> attribute,
      V barred,
      String feature) {
    if (attribute.get(resource).equals(barred) || !attribute.isKnown(resource)) {
      Check check = in.check(basicRestrictions, resource);
      if (check.skuOf(skuOwner) == Sku.BASIC && check.requireKnown(resource, attribute)) {
        check.fail("%s is Basic, and so cannot have %s.", skuOwner, feature);
      }
    }
  }

  private void checkFrontend(Inspection in, Frontend frontend) {
    Check check = in.check(noMixing, frontend);
    if (frontend.publicIp().isEmpty()) {
      check.requireKnown(frontend, Frontend.PUBLIC_IP);
      checkZones(in, frontend, frontend.loadBalancer());
      return;
    }
    Sku own = check.skuOf(frontend.loadBalancer());
    Sku other = check.skuOf(frontend.publicIp().get());
    if ((own == Sku.BASIC && other == Sku.STANDARD)
        || (own == Sku.STANDARD && other == Sku.BASIC)) {
      check
          .refusedAs("PublicIPAndLBSkuDoNotMatch")
          .fail(
              "%s is %s, but %s is %s.",
              frontend.loadBalancer(), own, frontend.publicIp().get(), other);
    }
  }

  private void checkBasicChildren(Inspection in, Balancer balancer) {
    if (balancer.is(Sku.STANDARD)) {
      return;
    }
    for (Probe probe : in.topology.children(balancer.id, PROBE)) {
      checkFeature(in, probe, balancer.id, Probe.PROTOCOL, ProbeProtocol.HTTPS, "an HTTPS probe");
    }
    for (Listener listener : balancer.listeners) {
      Check check = in.check(basicRestrictions, listener.id());
      if ((listener.tcpReset() || !listener.resource().knows("tcpReset"))
          && check.skuOf(balancer.id) == Sku.BASIC
          && check.requireKnown(listener.resource(), "tcpReset")) {
        check.fail("%s is Basic, and so cannot have TCP reset.", balancer.id);
      }
    }
    for (Pool pool : balancer.pools) {
      List<PoolAddress> addresses = Inspection.own(in.topology.children(pool.id, POOL_ADDRESS));
      if (!addresses.isEmpty()) {
        Check check = in.check(basicRestrictions, addresses.get(0)).blaming(pool.backends);
        if (check.skuOf(balancer.id) == Sku.BASIC) {
          check.fail("%s is Basic, and so cannot have IP-based members.", balancer.id);
        }
      }
    }
    checkOneAvailabilitySet(in, balancer);
  }

  private void checkOneAvailabilitySet(Inspection in, Balancer balancer) {
    Map<Object, Ref<?>> sets = new LinkedHashMap<>();
    for (Pool pool : balancer.pools) {
      for (Backend backend : pool.backends) {
        if (backend.id().type() == SCALE_SET) {
          sets.putIfAbsent(backend.id(), backend.id());
        } else if (backend.id().type() == IP_CONFIGURATION) {
          addMachines(in, balancer, backend.id().parent(NIC), sets);
        }
      }
    }
    if (sets.size() > 1) {
      Check check =
          in.checkEither(basicRestrictions, balancer.id, List.copyOf(sets.values()).get(1));
      if (check.skuOf(balancer.id) == Sku.BASIC) {
        check
            .refusedAs("NetworkInterfaceAndLoadBalancerAreInDifferentAvailabilitySets")
            .blaming(balancer.pools.stream().flatMap(pool -> pool.backends.stream()).toList())
            .fail(
                "%s is Basic, but these backends share no availability set or scale set: %s.",
                balancer.id, sets.values());
      }
    }
  }

  private void addMachines(
      Inspection in, Balancer balancer, Ref<Nic> nic, Map<Object, Ref<?>> sets) {
    Check check = in.checkEither(basicRestrictions, balancer.id, nic);
    check.requireDefined(nic);
    for (Vm vm : in.topology.vmsOf(nic)) {
      if (check.requireKnown(vm, Vm.AVAILABILITY_SET)) {
        sets.putIfAbsent(AvailabilitySets.keyOf(vm), vm.id());
      }
    }
  }

  private void checkMachines(Inspection in) {
    if (isAllStandard(in)) {
      return;
    }
    for (List<Vm> group : AvailabilitySets.of(in.topology)) {
      List<Ref<?>> touched = new ArrayList<>();
      for (Vm vm : group) {
        for (Ref<Nic> nic : vm.nics()) {
          addTouched(in, nic, touched);
        }
      }
      checkOneSku(
          in.check(noMixing, AvailabilitySets.subjectOf(group)),
          AvailabilitySets.describe(group),
          touched);
    }
    for (Wiring.Attachment attachment : in.wiring.attachments()) {
      List<Ref<?>> touched = new ArrayList<>();
      if (attachment.id().type() == SCALE_SET) {
        for (Balancer balancer : attachment.balancers()) {
          touched.add(balancer.id);
        }
      } else if (in.topology.vmsOf(attachment.id().as(NIC)).isEmpty()) {
        addTouched(in, attachment.id().as(NIC), touched);
      }
      checkOneSku(in.check(noMixing, attachment.id()), "It", touched);
    }
  }

  /** The usual case, in which no machine needs a look. */
  private static boolean isAllStandard(Inspection in) {
    for (Balancer balancer : in.wiring.balancers()) {
      if (!balancer.is(Sku.STANDARD)) {
        return false;
      }
    }
    for (IpConfiguration configuration : in.topology.all(IP_CONFIGURATION)) {
      if (configuration.publicIp().isPresent()) {
        PublicIp ip = in.topology.find(configuration.publicIp().get()).orElse(null);
        if (ip == null || !ip.knows(PublicIp.SKU) || ip.sku() != Sku.STANDARD) {
          return false;
        }
      }
    }
    return true;
  }

  private static void addTouched(Inspection in, Ref<Nic> nic, List<Ref<?>> touched) {
    for (Balancer balancer : in.wiring.balancersOf(nic)) {
      touched.add(balancer.id);
    }
    for (IpConfiguration configuration : in.topology.children(nic, IP_CONFIGURATION)) {
      if (configuration.publicIp().isPresent()) {
        touched.add(configuration.publicIp().get());
      }
    }
  }

  private static void checkOneSku(Check check, String machines, List<Ref<?>> touched) {
    Set<Ref<?>> distinct = new LinkedHashSet<>(touched);
    if (distinct.size() < 2) {
      return;
    }
    Map<Sku, Ref<?>> first = new HashMap<>();
    for (Ref<?> resource : distinct) {
      first.putIfAbsent(check.skuOf(resource), resource);
    }
    Ref<?> basic = first.get(Sku.BASIC);
    Ref<?> standard = first.get(Sku.STANDARD);
    if (basic != null && standard != null) {
      check
          .refusedAs("DifferentSkuLoadBalancersAndPublicIPAddressNotAllowed")
          .blaming(distinct)
          .fail(
              "%s touches both %s, which is Basic, and %s, which is Standard.",
              machines, basic, standard);
    }
  }
}
