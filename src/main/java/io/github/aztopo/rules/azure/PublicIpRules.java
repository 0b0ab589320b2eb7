package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NAT_GATEWAY;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.Iterables;
import io.github.aztopo.model.Allocation;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Vm;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.PassedOver;
import java.util.List;

/** Public IPs and what holds them. */
final class PublicIpRules extends Chapter {
  private final AzureRule standardStatic =
      error(
          "pip-standard-static",
          Scope.of(PUBLIC_IP),
          "A Standard or StandardV2 public IP is static.",
          "Set the allocation to Static.");
  private final AzureRule singleOwner =
      error(
          "pip-single-owner",
          Sources.issue("kubernetes-sigs/cloud-provider-azure", 4243),
          Scope.of(NIC, LOAD_BALANCER, NAT_GATEWAY, APPLICATION_GATEWAY)
              .andServices()
              .via(
                  IpConfiguration.PUBLIC_IP,
                  Frontend.PUBLIC_IP,
                  AppGatewayFrontend.PUBLIC_IP,
                  NatGateway.PUBLIC_IPS,
                  NetworkService.PUBLIC_IPS)
              .and(PassedOver.PUBLIC_IP_OWNER),
          "A public IP is bound to one IP configuration, frontend, NAT gateway, firewall, bastion or virtual network gateway.",
          "Give each a public IP of its own, or let the rules share one frontend.");
  private final AzureRule versionMatches =
      error(
          "pip-version-matches-ipconfig",
          Sources.issue("ansible-collections/azure", 582),
          Scope.of(NIC).via(IpConfiguration.PUBLIC_IP),
          "A public IP has the IP version of the IP configuration that holds it.",
          "Use a public IP of the same version.");
  private final AzureRule zoneMatches =
      error(
          "pip-zone-matches-vm",
          Sources.issue("fortinet/azure-templates", 43),
          Scope.of(VM, NIC).via(IpConfiguration.PUBLIC_IP, Vm.NICS),
          "A VM in a zone has no Basic public IP without a zone, and none that is pinned to another zone.",
          "Use a Standard public IP that is zone-redundant or in the VM's zone.");
  private final AzureRule labelUnique =
      error(
          "pip-dns-label-unique",
          Scope.of(PUBLIC_IP),
          "A DNS label without a scope is used once in a region for each IP version.",
          "Choose another label, or set a label scope.");
  private final AzureRule standardV2 =
      warning(
          "pip-standardv2-nat-gateway-only",
          Scope.of(NIC, LOAD_BALANCER).via(IpConfiguration.PUBLIC_IP, Frontend.PUBLIC_IP),
          "A StandardV2 public IP is attached only to a NAT gateway.",
          "Use a Standard public IP.");

  PublicIpRules() {
    super("Public IPs", Sources.PUBLIC_IPS);
  }

  @Override
  void inspect(Inspection in) {
    Claims labels = new Claims(in, labelUnique);
    for (PublicIp ip : in.topology.all(PUBLIC_IP)) {
      checkStatic(in.check(standardStatic, ip), ip);
      checkLabel(in, ip, labels);
    }
    Claims owners = new Claims(in, singleOwner);
    for (IpConfiguration configuration : in.topology.all(IP_CONFIGURATION)) {
      if (configuration.publicIp().isPresent()) {
        Ref<PublicIp> ip = configuration.publicIp().get();
        checkHolder(in, configuration, ip, owners);
        checkZone(in, configuration, ip);
        if (!configuration.external()) {
          checkVersion(in.check(versionMatches, configuration), configuration, ip);
        }
      }
    }
    for (Frontend frontend : in.topology.all(FRONTEND)) {
      if (frontend.publicIp().isPresent()) {
        checkHolder(in, frontend, frontend.publicIp().get(), owners);
      }
    }
    for (ResourceType<?> type :
        Iterables.concat(List.of(APP_GATEWAY_FRONTEND, NAT_GATEWAY), NetworkService.types())) {
      for (Resource holder : in.topology.all(type)) {
        for (Ref<?> link : holder.references()) {
          if (link.type() == PUBLIC_IP) {
            checkOwner(in, holder, link.as(PUBLIC_IP), owners);
          }
        }
      }
    }
  }

  private static void checkStatic(Check check, PublicIp ip) {
    if (check.is(ip, PublicIp.ALLOCATION, Allocation.DYNAMIC)) {
      Sku sku = check.skuOf(ip.id());
      if (sku == Sku.STANDARD || sku == Sku.STANDARD_V2) {
        check
            .refusedAs("StandardSkuPublicIPAddressesMustBeStatic")
            .fail("It is %s and Dynamic.", sku);
      }
    }
  }

  private void checkLabel(Inspection in, PublicIp ip, Claims labels) {
    if ((ip.dnsLabel().isEmpty() && ip.knows(PublicIp.DNS_LABEL))
        || ip.dnsLabelScope().isPresent()) {
      return;
    }

    if (in.check(labelUnique, ip)
        .requireKnown(
            ip, PublicIp.DNS_LABEL, PublicIp.DNS_LABEL_SCOPE, Resource.REGION, PublicIp.VERSION)) {
      String label = ip.dnsLabel().orElseThrow();
      Claims.Clash clash = labels.claim(List.of(Names.fold(label), ip.region(), ip.version()), ip);
      if (clash != null) {
        clash
            .check()
            .refusedAs("DnsRecordInUse")
            .fail(
                "%s and %s both have the label %s in %s.",
                clash.holder(), ip, label, ip.region().get());
      } else {
        in.check(labelUnique, ip)
            .requireText("DNS name", label + "." + ip.region().orElseThrow().name());
      }
    }
  }

  private void checkOwner(Inspection in, Resource holder, Ref<PublicIp> ip, Claims owners) {
    Claims.Clash clash = ip.isUnknown() ? null : owners.claim(ip, holder);
    if (clash != null) {
      if (clash.holder().id().root().equals(holder.id().root())) {
        clash.check().refusedAs("PublicIPReferencedByMultipleIPConfigs");
      }
      clash.check().fail("%s is bound to both %s and %s.", ip, clash.holder(), holder);
    }
    if (!holder.external()) {
      in.check(singleOwner, holder).requireDefined(ip);
    }
  }

  private void checkHolder(Inspection in, Resource holder, Ref<PublicIp> ip, Claims owners) {
    checkOwner(in, holder, ip, owners);
    if (!holder.external()) {
      Check check = in.check(standardV2, holder);
      if (check.skuOf(ip) == Sku.STANDARD_V2) {
        check.fail("%s is StandardV2.", ip);
      }
    }
  }

  private static void checkVersion(Check check, IpConfiguration holder, Ref<PublicIp> id) {
    PublicIp ip = check.findOrSkip(id);
    if (ip != null
        && check.requireKnown(ip, PublicIp.VERSION)
        && check.requireKnown(holder, IpConfiguration.VERSION)
        && ip.version() != holder.version()) {
      check
          .refusedAs("IPVersionForPublicIpAndNicIpConfigurationMustMatch")
          .fail("It is %s, but %s is %s.", holder.version(), ip, ip.version());
    }
  }

  private void checkZone(Inspection in, IpConfiguration holder, Ref<PublicIp> id) {
    for (Vm vm : in.topology.vmsOf(holder.nic())) {
      if (vm.external() && holder.external()) {
        continue;
      }
      Check check = in.checkEither(zoneMatches, vm.id(), holder.id());
      PublicIp ip =
          check.requireKnown(vm, Vm.ZONE) && vm.zone().isPresent() ? check.findOrSkip(id) : null;
      if (ip == null || !check.requireKnown(ip, Resource.ZONES)) {
        continue;
      }
      String zone = vm.zone().orElseThrow();
      check.refusedAs("ComputeResourceZoneConstraintDoesNotMatchPublicIPAddressZoneConstraint");
      if (ip.zones().size() == 1 && !ip.zones().contains(zone)) {
        check.fail("%s is in zone %s, but %s is in zone %s.", vm, zone, ip, ip.zones().first());
      } else if (ip.zones().isEmpty() && check.skuOf(id) == Sku.BASIC) {
        check.fail("%s is in zone %s, but %s is Basic and in no zone.", vm, zone, ip);
      }
    }
  }
}
