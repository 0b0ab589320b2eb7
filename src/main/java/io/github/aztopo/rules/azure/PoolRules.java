package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.VirtualNetwork;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the pools of a load balancer may hold. */
final class PoolRules extends Chapter {
  private final AzureRule singleNetwork =
      error(
          "lb-single-vnet",
          Sources.LB_COMPONENTS,
          Scope.ofMembersAnd(LOAD_BALANCER),
          "The backends and private frontends of a regional load balancer are all in one network. Their subnets may differ.",
          "Use one load balancer for each network.");
  private final AzureRule nicOrAddress =
      error(
          "pool-nic-xor-ip",
          Scope.ofMembersAnd(),
          "The members of a pool are all IP configurations or all IP addresses.",
          "Move one sort to a second pool of the load balancer.");
  private final AzureRule singleVersion =
      error(
          "pool-single-ip-version",
          Sources.issue("kubernetes/kubernetes", 93085),
          Scope.ofMembersAnd(LOAD_BALANCING_RULE),
          "The members of a pool, and the frontends of its load-balancing rules, have one IP version.",
          "Use one pool, frontend and rule for each IP version.");
  private final AzureRule poolCount =
      error(
          "rule-pool-count",
          Sources.LB_GATEWAY,
          Scope.of(LOAD_BALANCING_RULE, POOL).via(LoadBalancingRule.POOLS),
          "A rule has at most one pool, or two on a Gateway load balancer. The pools of a Gateway load balancer, and no others, have one or two tunnel interfaces.",
          "Use one rule for each pool, and tunnel interfaces on exactly the Gateway pools.");
  private final AzureRule floatingPrimary =
      warning(
          "floating-ip-primary-ipconfig",
          Sources.LB_FLOATING_IP,
          Scope.ofMembersAnd(LOAD_BALANCING_RULE),
          "The pool of a rule with floating IP holds no secondary IP configuration, except an IPv6 one behind a public load balancer.",
          "Put the primary IP configurations in the pool, or let the secondary ones leave through a NAT gateway.");

  PoolRules() {
    super("Backend pools", Sources.LB_POOLS);
  }

  @Override
  void inspect(Inspection in) {
    for (Balancer balancer : in.wiring.balancers()) {
      if (!balancer.isGlobal()) {
        checkSingleNetwork(in, balancer);
        for (Pool pool : balancer.pools) {
          checkMembers(in, pool);
        }
      }
    }
    for (BackendPool pool : in.own(POOL)) {
      checkTunnels(in.check(poolCount, pool), pool);
    }
    for (LoadBalancingRule rule : in.own(LOAD_BALANCING_RULE)) {
      Balancer balancer = in.wiring.balancer(rule.loadBalancer());
      checkPoolCount(in.check(poolCount, rule), rule);
      for (Ref<BackendPool> pool :
          balancer.isGlobal() ? List.<Ref<BackendPool>>of() : rule.pools()) {
        checkFrontendVersion(in, rule, in.wiring.pool(pool));
        checkFloating(in.check(floatingPrimary, rule), rule, balancer, in.wiring.pool(pool));
      }
    }
  }

  private void checkSingleNetwork(Inspection in, Balancer balancer) {
    Map<Ref<VirtualNetwork>, Ref<?>> networks = balancer.networks(in.wiring);
    Map.Entry<Ref<VirtualNetwork>, Ref<?>> first = null;
    for (Map.Entry<Ref<VirtualNetwork>, Ref<?>> entry : networks.entrySet()) {
      Check check = in.checkEither(singleNetwork, balancer.id, entry.getValue());
      if (entry.getKey().isUnknown()) {
        check.skipFor("network", entry.getValue());
      } else if (first == null) {
        first = entry;
        if (entry.getValue().type() != FRONTEND) {
          check.requireDefined(balancer.id);
        }
      } else {
        reportStrays(in, check, balancer, first, entry.getKey());
      }
    }
  }

  /** A second network in another region is the deeper cause: no load balancer spans regions. */
  private static void reportStrays(
      Inspection in,
      Check check,
      Balancer balancer,
      Map.Entry<Ref<VirtualNetwork>, Ref<?>> home,
      Ref<VirtualNetwork> network) {
    List<Ref<?>> strays = occupants(in, balancer, network);
    String verb = strays.size() == 1 ? "is" : "are";
    Optional<Region> own = in.topology.find(balancer.id).flatMap(Resource::region);
    Optional<Region> other = in.topology.find(network).flatMap(Resource::region);
    check.blaming(strays);
    if (own.isPresent() && other.isPresent() && !own.get().couldBe(other.get())) {
      check
          .fixedBy(
              "Move the members to the load balancer's region and network, or give their region a load balancer of its own.")
          .fail(
              "%s is in the region %s, but %s %s in %s, in the region %s.",
              balancer.id, own.get(), strays, verb, network, other.get());
    } else {
      check.fail(
          "%s is in %s, but %s %s in %s.", home.getValue(), home.getKey(), strays, verb, network);
    }
  }

  /** The private frontends and the backends of a load balancer that are in one network. */
  static List<Ref<?>> occupants(Inspection in, Balancer balancer, Ref<VirtualNetwork> network) {
    Set<Ref<?>> occupants = new LinkedHashSet<>();
    for (Frontend frontend : balancer.frontends) {
      if (in.wiring.networkOf(frontend.subnet()).equals(network)) {
        occupants.add(frontend.id());
      }
    }
    for (Pool pool : balancer.pools) {
      for (Backend backend : pool.backends) {
        if (backend.network().equals(network)) {
          occupants.add(backend.id());
        }
      }
    }
    return List.copyOf(occupants);
  }

  private void checkMembers(Inspection in, Pool pool) {
    if (pool.backends.isEmpty()) {
      return;
    }
    Ref<?> member = pool.backends.get(0).id();
    Check sorts = in.checkEither(nicOrAddress, pool.id, member).blaming(pool.backends);
    Backend byNic = pool.firstByNic();
    Backend byAddress = pool.firstByAddress();
    if (byNic != null && byAddress != null) {
      sorts
          .refusedAs("CannotMixIPBasedAddressesAndIPConfigurationsOnLoadBalancerBackendAddressPool")
          .fail(
              "%s holds both the %s %s and the address %s.",
              pool.id, byNic.id().type(), byNic.id(), byAddress.id());
    } else {
      sorts.requireDefined(pool.id);
    }
    Check versions = in.checkEither(singleVersion, pool.id, member).blaming(pool.backends);
    Backend ipv4 = pool.firstOf(IpVersion.IPV4);
    Backend ipv6 = pool.firstOf(IpVersion.IPV6);
    Backend unknown = pool.firstOfUnknownVersion();
    if (ipv4 != null && ipv6 != null) {
      versions.fail(
          "%s holds both %s, which is IPv4, and %s, which is IPv6.", pool.id, ipv4.id(), ipv6.id());
    } else if (unknown != null) {
      versions.skipFor("IP version", unknown.id());
    } else {
      versions.requireDefined(pool.id);
    }
  }

  private void checkFrontendVersion(Inspection in, LoadBalancingRule rule, Pool pool) {
    Check check = in.check(singleVersion, rule).blaming(pool.backends);
    Backend ipv4 = pool.firstOf(IpVersion.IPV4);
    Backend ipv6 = pool.firstOf(IpVersion.IPV6);
    if ((ipv4 == null) == (ipv6 == null)) {
      check.requireDefined(pool.id);
      return;
    }
    Frontend frontend = check.findOrSkip(rule.frontend());
    if (frontend == null) {
      return;
    }
    Backend member = ipv4 != null ? ipv4 : requireNonNull(ipv6);
    IpVersion version = in.topology.versionOf(frontend).orElse(null);
    if (version == null) {
      check.skipFor("IP version", frontend.id());
    } else if (version != member.version()) {
      check.fail(
          "Its frontend %s is %s, but %s in %s is not.", frontend, version, member.id(), pool.id);
    }
  }

  private static void checkTunnels(Check check, BackendPool pool) {
    Sku sku = check.skuOf(pool.loadBalancer());
    if (sku == Sku.UNKNOWN || !check.requireKnown(pool, BackendPool.TUNNEL_INTERFACES)) {
      return;
    }
    if (sku == Sku.GATEWAY && pool.tunnelInterfaces().isEmpty()) {
      check.fail("It has no tunnel interface, but %s is Gateway.", pool.loadBalancer());
    } else if (sku == Sku.GATEWAY) {
      check.atMost(pool.tunnelInterfaces().size(), 2, "tunnel interfaces");
    } else if (!pool.tunnelInterfaces().isEmpty()) {
      check.fail("It has a tunnel interface, but %s is %s.", pool.loadBalancer(), sku);
    }
  }

  private static void checkPoolCount(Check check, LoadBalancingRule rule) {
    int count = ImmutableSet.copyOf(rule.pools()).size();
    if (count > 1) {
      Sku sku = check.skuOf(rule.loadBalancer());
      int most = sku == Sku.GATEWAY || sku == Sku.UNKNOWN ? 2 : 1;
      if (count > most) {
        check.fail("It has %s pools, and may have %s: %s.", count, most, rule.pools());
      }
    }
  }

  private static void checkFloating(
      Check check, LoadBalancingRule rule, Balancer balancer, Pool pool) {
    if (!check.requireKnown(rule, LoadBalancingRule.FLOATING_IP) || !rule.floatingIp()) {
      return;
    }
    List<Ref<?>> secondary = pool.secondaryIpv4(check);
    Backend ipv6 = pool.firstOf(IpVersion.IPV6);
    if (!secondary.isEmpty()) {
      check.fail(
          "It has floating IP, but %s holds secondary IP configurations: %s.", pool.id, secondary);
    } else if (ipv6 != null && balancer.exposure(check) == Exposure.INTERNAL) {
      check.fail(
          "It has floating IP, which an internal load balancer cannot give to IPv6 members such as %s.",
          ipv6.id());
    }
  }
}
