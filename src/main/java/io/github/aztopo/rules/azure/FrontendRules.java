package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PROBE;

import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The frontends of a load balancer. */
final class FrontendRules extends Chapter {
  private final AzureRule needsFrontend =
      error(
          "lb-children-need-frontend",
          Sources.LB_ERRORS,
          Scope.of(
              LOAD_BALANCER, POOL, PROBE, LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL, OUTBOUND_RULE),
          "A load balancer with pools, probes or rules has a frontend. An empty one is legal.",
          "Add a frontend.");
  private final AzureRule subnetOrPublic =
      error(
          "frontend-subnet-xor-public-ip",
          Sources.issue("hashicorp/terraform-provider-azurerm", 1622),
          Scope.of(LOAD_BALANCER, LOAD_BALANCING_RULE)
              .via(
                  Frontend.SUBNET,
                  Frontend.PUBLIC_IP,
                  Frontend.PUBLIC_IP_PREFIX_ID,
                  LoadBalancingRule.FRONTEND),
          "A frontend has exactly one of a subnet, a public IP and a public IP prefix. An inbound rule on a prefix is a warning.",
          "Give the frontend a subnet or a public IP, and not both. Keep a prefix for outbound rules.");
  private final AzureRule oneKind =
      error(
          "lb-frontends-one-kind",
          Scope.of(LOAD_BALANCER),
          "The frontends of a load balancer are all public or all private.",
          "Use one public and one internal load balancer.");
  private final AzureRule zonesPrivateOnly =
      error(
          "frontend-zones-private-only",
          Sources.issue("hashicorp/terraform-provider-azurerm", 1967),
          Scope.of(LOAD_BALANCER).via(Frontend.PUBLIC_IP),
          "A public frontend has no zones of its own: it takes those of its public IP.",
          "Set the zones on the public IP instead.");
  private final AzureRule needsIpv4 =
      warning(
          "lb-ipv6-needs-ipv4-frontend",
          Sources.issue("kubernetes-sigs/cloud-provider-azure", 1831),
          Scope.of(LOAD_BALANCER).via(Frontend.PUBLIC_IP),
          "A load balancer with an IPv6 frontend also has an IPv4 one.",
          "Add an IPv4 frontend.");

  FrontendRules() {
    super("Load balancer frontends", Sources.LB_COMPONENTS);
  }

  @Override
  void inspect(Inspection in) {
    for (LoadBalancer balancer : in.own(LOAD_BALANCER)) {
      if (!balancer.knows(LoadBalancer.FRONTENDS)) {
        for (AzureRule rule : rules()) {
          in.check(rule, balancer).requireKnown(balancer, LoadBalancer.FRONTENDS);
        }
      } else if (balancer.frontends().isEmpty()) {
        checkChildless(in, balancer);
      } else {
        checkOneKind(in.check(oneKind, balancer), balancer);
        checkHasIpv4(in, balancer);
        for (Frontend frontend : balancer.frontends()) {
          checkFrontend(in, frontend);
        }
      }
    }
  }

  private void checkChildless(Inspection in, LoadBalancer balancer) {
    List<Resource> children = new ArrayList<>();
    for (ResourceType<?> type :
        List.of(POOL, PROBE, LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL, OUTBOUND_RULE)) {
      children.addAll(in.topology.children(balancer.id(), type));
    }
    if (!children.isEmpty()) {
      in.check(needsFrontend, balancer)
          .refusedAs("LoadBalancerWithoutFrontendIPCantHaveChildResources")
          .fail("It has no frontend, but has %s.", children);
    }
  }

  private static void checkOneKind(Check check, LoadBalancer balancer) {
    Map<Exposure, Frontend> first = new HashMap<>();
    for (Frontend frontend : balancer.frontends()) {
      if (balancer.frontends().size() > 1 && Exposure.requireKnown(check, frontend)) {
        first.putIfAbsent(Exposure.of(frontend), frontend);
      }
    }
    Frontend facing = first.get(Exposure.PUBLIC);
    Frontend inner = first.get(Exposure.INTERNAL);
    if (facing != null && inner != null) {
      check.blaming(balancer.frontends()).fail("%s is public, but %s is private.", facing, inner);
    }
  }

  private void checkHasIpv4(Inspection in, LoadBalancer balancer) {
    Frontend unknown = null;
    for (Frontend frontend : balancer.frontends()) {
      Optional<IpVersion> version = in.topology.versionOf(frontend);
      if (version.isEmpty()) {
        unknown = frontend;
      } else if (version.get() == IpVersion.IPV4) {
        return;
      }
    }
    Check check = in.check(needsIpv4, balancer);
    if (unknown != null) {
      check.skipFor("IP version", unknown.id());
    } else {
      check
          .refusedAs("AtleastOneIpV4RequiredForIpV6LbFrontendIpConfiguration")
          .fail("All its frontends are IPv6: %s.", balancer.frontends());
    }
  }

  private void checkFrontend(Inspection in, Frontend frontend) {
    Check check = in.check(subnetOrPublic, frontend);
    if (frontend.subnet().isPresent() && frontend.isPublic()) {
      if (isCertain(check, frontend.subnet()) && isCertain(check, frontend.publicIp())) {
        check
            .refusedAs("FrontendIPConfigHasBothSubnetAndPublicIP")
            .fail("It has both a subnet and a public address.");
      }
    } else if (frontend.isPublic()) {
      checkPublic(in, check, frontend);
    } else if (Exposure.requireKnown(check, frontend) && frontend.subnet().isEmpty()) {
      check
          .refusedAs("FrontendIPConfigHasNoSubnetOrPublicIP")
          .fail("It has neither a subnet nor a public IP.");
    }
  }

  /** A link that is unknown may turn out to be absent. */
  private static boolean isCertain(Check check, Optional<? extends Ref<?>> link) {
    return link.isEmpty() || check.requireKnown(link.get());
  }

  private void checkPublic(Inspection in, Check check, Frontend frontend) {
    if (frontend.publicIp().isPresent() && frontend.publicIpPrefixId().isPresent()) {
      if (isCertain(check, frontend.publicIp())) {
        check.fail("It has both a public IP and a public IP prefix.");
      }
    } else if (frontend.publicIp().isEmpty()) {
      List<Resource> inbound = new ArrayList<>();
      for (ResourceType<?> type : List.of(LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL)) {
        inbound.addAll(in.topology.referrers(frontend.id(), type));
      }
      if (!inbound.isEmpty()) {
        check.warn("Its public IP prefix is for outbound rules, but is used by %s.", inbound);
      }
    }
    Check zones = in.check(zonesPrivateOnly, frontend);
    if (zones.requireKnown(frontend, Resource.ZONES) && !frontend.zones().isEmpty()) {
      zones
          .refusedAs("LoadBalancerFrontendIPConfigCannotHaveZoneWhenReferencingPublicIPAddress")
          .fail("It is public, but has zones: %s.", frontend.zones());
    }
  }
}
