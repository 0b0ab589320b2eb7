package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Tier;
import java.util.Optional;

/** Global load balancers, whose members are regional ones, and their public IPs. */
final class GlobalTierRules extends Chapter {
  private static final ImmutableSet<String> HOME_REGIONS =
      ImmutableSet.of(
          "centralus",
          "chinanorth2",
          "eastasia",
          "eastus2",
          "northeurope",
          "southeastasia",
          "uksouth",
          "usgovvirginia",
          "westeurope",
          "westus");

  private final AzureRule standardSku =
      error(
          "global-tier-standard-sku",
          Sources.azurerm("public_ip"),
          Scope.of(PUBLIC_IP, LOAD_BALANCER),
          "A Global public IP or load balancer is Standard, and not StandardV2 or Gateway.",
          "Use the Standard SKU, or the Regional tier.");
  private final AzureRule frontends =
      error(
          "global-lb-frontends",
          Scope.of(LOAD_BALANCER).via(Frontend.SUBNET),
          "The frontends of a Global load balancer are public. A public IP of another tier than its load balancer is a warning.",
          "Give a Global load balancer Global public IPs, and a regional one Regional ones.");
  private final AzureRule members =
      error(
          "global-lb-members",
          Scope.ofMembersAnd().via(LoadBalancer.TIER, Frontend.SUBNET),
          "The members of a Global load balancer are public frontends of regional Standard load balancers.",
          "Put the machines behind a public regional load balancer, and its frontend in the pool.");
  private final AzureRule ports =
      warning(
          "global-lb-rules",
          Scope.ofMembersAnd(LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL)
              .via(LoadBalancer.TIER, LoadBalancingRule.POOLS, Frontend.PUBLIC_IP),
          "A rule of a Global load balancer has no probe and does not use UDP port 3. Each member has the IP version of its frontend, and listens on its backend port.",
          "Make the backend port that of a rule on each regional frontend, and leave probing to those rules.");
  private final AzureRule homeRegion =
      warning(
          "global-home-region",
          Scope.of(PUBLIC_IP, LOAD_BALANCER),
          "A Global public IP or load balancer is in one of the home regions that Microsoft lists.",
          "Move it to one of "
              + String.join(", ", HOME_REGIONS)
              + ". That does not affect routing.");

  GlobalTierRules() {
    super("Global load balancers", Sources.LB_GLOBAL);
  }

  @Override
  void inspect(Inspection in) {
    for (PublicIp ip : in.own(PUBLIC_IP)) {
      checkResource(in, ip, PublicIp.TIER);
    }
    for (LoadBalancer balancer : in.own(LOAD_BALANCER)) {
      checkResource(in, balancer, LoadBalancer.TIER);
      for (Frontend frontend : balancer.frontends()) {
        checkFrontend(in.check(frontends, frontend), balancer, frontend);
      }
    }
    for (Balancer balancer : in.wiring.balancers()) {
      if (balancer.isGlobal()) {
        for (Pool pool : balancer.pools) {
          for (Backend member : pool.backends) {
            checkMember(in.check(members, member.id()), member.id(), pool.id);
          }
        }
        for (LoadBalancingRule rule :
            Inspection.own(in.topology.children(balancer.id, LOAD_BALANCING_RULE))) {
          checkRule(in, rule);
        }
      }
    }
  }

  private <R extends Resource> void checkResource(
      Inspection in, R resource, Attribute<R, Tier> tier) {
    Check check = in.check(standardSku, resource);
    if (check.is(resource, tier, Tier.GLOBAL)) {
      Sku sku = check.skuOf(resource.id());
      if (sku == Sku.STANDARD_V2 || sku == Sku.GATEWAY) {
        check.fail("It is Global and %s.", sku);
      }
    }
    Check home = in.check(homeRegion, resource);
    Region region =
        home.is(resource, tier, Tier.GLOBAL) ? home.valueOrSkip(resource, Resource.REGION) : null;
    if (region != null
        && home.requireText("region", region.name())
        && !HOME_REGIONS.contains(region.name())) {
      home.fail("It is Global, and %s is no home region.", region);
    }
  }

  private static void checkFrontend(Check check, LoadBalancer balancer, Frontend frontend) {
    if (!check.requireKnown(balancer, LoadBalancer.TIER)) {
      return;
    }
    if (balancer.tier() == Tier.GLOBAL && Exposure.of(frontend) == Exposure.INTERNAL) {
      check.fail("It is private, but %s is Global.", balancer);
    }
    PublicIp ip = check.findOrSkip(frontend, Frontend.PUBLIC_IP);
    if (ip != null && check.requireKnown(ip, PublicIp.TIER) && ip.tier() != balancer.tier()) {
      check.warn("%s is %s, but %s is %s.", balancer, balancer.tier(), ip, ip.tier());
    }
  }

  private static void checkMember(Check check, Ref<?> member, Ref<BackendPool> pool) {
    if (member.type() != POOL_ADDRESS) {
      check.fail("It is in %s, which is Global and takes only frontends.", pool);
      return;
    }
    PoolAddress address = requireNonNull(check.findOrSkip(member.as(POOL_ADDRESS)));
    if (check.lacks(address, PoolAddress.FRONTEND)) {
      check.fail("It is an IP address, but %s is Global and takes only frontends.", pool);
    }
    Frontend frontend = check.findOrSkip(address.frontend());
    LoadBalancer regional = frontend == null ? null : check.findOrSkip(frontend.loadBalancer());
    if (frontend == null || regional == null) {
      return;
    }
    if (Exposure.of(frontend) == Exposure.INTERNAL) {
      check.fail("%s is private, but %s is Global.", frontend, pool);
    } else if (check.is(regional, LoadBalancer.TIER, Tier.GLOBAL)) {
      check.fail("%s is itself Global.", regional);
    } else if (check.skuOf(regional.id()) == Sku.BASIC) {
      check.fail("%s is Basic, but %s is Global.", regional, pool);
    }
  }

  private void checkRule(Inspection in, LoadBalancingRule rule) {
    Check check = in.check(ports, rule);
    if (check.valueOrSkip(rule, LoadBalancingRule.PROBE) != null) {
      check.fail("It has a probe, but a Global load balancer follows the regional probes.");
    }
    if (!check.requireKnown(
        rule,
        LoadBalancingRule.PROTOCOL,
        LoadBalancingRule.FRONTEND_PORT,
        LoadBalancingRule.BACKEND_PORT)) {
      return;
    }
    if (rule.protocol() == Protocol.UDP && rule.frontendPort() == 3) {
      check.fail("It uses UDP port 3, which a Global load balancer does not carry.");
    }
    for (Ref<BackendPool> pool : rule.pools()) {
      for (PoolAddress member : in.topology.children(pool, POOL_ADDRESS)) {
        Frontend regional = check.findOrSkip(member, PoolAddress.FRONTEND);
        if (regional != null && regional.isPublic()) {
          checkServed(in, check, rule, regional);
        }
      }
    }
  }

  private static void checkServed(
      Inspection in, Check check, LoadBalancingRule rule, Frontend regional) {
    Optional<IpVersion> own = in.topology.find(rule.frontend()).flatMap(in.topology::versionOf);
    Optional<IpVersion> other = in.topology.versionOf(regional);
    if (own.isEmpty() || other.isEmpty()) {
      check.skipFor("IP version", own.isEmpty() ? rule.frontend() : regional.id());
    } else if (!own.equals(other)) {
      check.fail("Its frontend is %s, but its member %s is %s.", own.get(), regional, other.get());
    }
    if (MonitorRules.isClosed(in, check, regional.id(), rule.backendPort(), rule.protocol())) {
      check.fail("No rule of %s listens on its backend port %s.", regional, rule.backendPort());
    }
  }
}
