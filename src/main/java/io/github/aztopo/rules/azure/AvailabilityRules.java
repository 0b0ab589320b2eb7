package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.EndpointType;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Listener;
import io.github.aztopo.traffic.Member;
import io.github.aztopo.traffic.Member.AdminState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What deploys, but answers no one or falls with a single machine, zone or region. */
final class AvailabilityRules extends Chapter {
  private final AzureRule withoutProbe =
      warning(
          "rule-without-probe",
          Sources.LB_PROBES,
          Scope.of(LOAD_BALANCING_RULE),
          "A load-balancing rule on a regional load balancer has a probe.",
          "Add a probe, so that a failed backend stops getting new flows.");
  private final AzureRule withoutBackends =
      warning(
          "rule-without-backends",
          Scope.ofMembersAnd(LOAD_BALANCING_RULE, NAT_RULE),
          "A load-balancing rule or a NAT rule leads to at least one backend.",
          "Associate IP configurations with the pool or the NAT rule.");
  private final AzureRule withoutRule =
      warning(
          "lb-without-rule",
          Scope.of(LOAD_BALANCER, POOL, PROBE, LOAD_BALANCING_RULE),
          "A load balancer with members and a probe has a load-balancing rule.",
          "Add a load-balancing rule that joins a frontend, the pool and the probe.");
  private final AzureRule singleBackend =
      warning(
          "single-backend",
          Sources.LB_PROBES,
          Scope.ofMembersAnd(LOAD_BALANCING_RULE),
          "The pool of a load-balancing rule has more than one member.",
          "Add a second member.");
  private final AzureRule singleZone =
      warning(
          "single-zone",
          Sources.LB_ZONES,
          Scope.ofMembersAnd(LOAD_BALANCING_RULE, VM).via(Frontend.PUBLIC_IP),
          "Neither the backends nor the frontends of a load-balanced pool are all pinned to one zone.",
          "Spread the machines over zones, and make the frontend zone-redundant.");
  private final AzureRule noFailover =
      warning(
          "tm-no-failover",
          Sources.TM_MONITORING,
          Scope.of(PROFILE, ENDPOINT).via(Endpoint.PUBLIC_IP),
          "An enabled profile has two enabled endpoints that are not all in one region, or a nested one.",
          "Add an endpoint in another region.");

  AvailabilityRules() {
    super("Availability", Sources.LB_COMPONENTS);
  }

  @Override
  void inspect(Inspection in) {
    Set<Ref<BackendPool>> balanced = new HashSet<>();
    for (LoadBalancingRule rule : in.own(LOAD_BALANCING_RULE)) {
      checkProbe(in.check(withoutProbe, rule), rule);
      checkBackends(in, rule, rule.pools());
      for (Ref<BackendPool> pool : rule.pools()) {
        if (pool.isUnknown() || balanced.add(pool)) {
          checkRedundancy(in, in.wiring.pool(pool), in.owns(pool) ? pool : rule.id());
        }
      }
    }
    for (LoadBalancer balancer : in.own(LOAD_BALANCER)) {
      checkHasRule(in, in.wiring.balancer(balancer.id()));
    }
    for (NatRule rule : in.own(NAT_RULE)) {
      if (rule.pool().isPresent()) {
        checkBackends(in, rule, List.of(rule.pool().get()));
      } else if (in.topology.associationsTo(rule.id()).isEmpty()
          && Listener.rangeOf(rule, in.topology::find).isEmpty()
          && !couldBeOfARange(in, in.check(withoutBackends, rule), rule)
          && !in.couldGainMember(in.check(withoutBackends, rule), rule.id())) {
        in.check(withoutBackends, rule).fail("No IP configuration is associated with it.");
      }
    }

    for (TrafficManagerProfile profile : in.own(PROFILE)) {
      if (in.check(noFailover, profile).is(profile, TrafficManagerProfile.ENABLED, true)
          && in.gaps.moreChildren(profile.id(), ENDPOINT).isEmpty()) {
        checkFailover(in.check(noFailover, profile), in.topology.children(profile.id(), ENDPOINT));
      }
    }
  }

  /** Azure names the rules that it makes for a range RANGE.NUMBER, and associates them itself. */
  private static boolean couldBeOfARange(Inspection in, Check check, NatRule rule) {
    boolean could = rule.name().contains(".") && in.gaps.more(NAT_POOL).isPresent();
    if (could) {
      check.skipFor("NAT pools", rule.loadBalancer());
    }
    return could;
  }

  /** The probe shows that it is meant to balance, and not only to give NAT or a way out. */
  private void checkHasRule(Inspection in, Balancer balancer) {
    if (in.topology.children(balancer.id, LOAD_BALANCING_RULE).isEmpty()
        && !in.topology.children(balancer.id, PROBE).isEmpty()
        && in.gaps.moreChildren(balancer.id, LOAD_BALANCING_RULE).isEmpty()) {
      Check check = in.check(withoutRule, balancer.id);
      if (balancer.pools.stream().anyMatch(pool -> !pool.backends.isEmpty())) {
        check.fail(
            "It has members and a probe, but no load-balancing rule, so it balances nothing.");
      } else {
        balancer.pools.forEach(pool -> in.couldGainMember(check, pool.id));
      }
    }
  }

  /** A global load balancer has no probes: it follows the health of the regional ones. */
  private static void checkProbe(Check check, LoadBalancingRule rule) {
    if (check.lacks(rule, LoadBalancingRule.PROBE) && isRegional(check, rule.loadBalancer())) {
      check.fail("It has no probe.");
    }
  }

  private static boolean isRegional(Check check, Ref<LoadBalancer> id) {
    LoadBalancer balancer = check.findOrSkip(id);
    return balancer != null && check.is(balancer, LoadBalancer.TIER, Tier.REGIONAL);
  }

  private void checkBackends(Inspection in, Resource rule, List<Ref<BackendPool>> pools) {
    Check check = in.check(withoutBackends, rule);
    if (pools.isEmpty()
        && rule instanceof LoadBalancingRule own
        && check.lacks(own, LoadBalancingRule.POOLS)) {
      check
          .fixedBy("Name a backend pool in the rule: backend_address_pool_ids in Terraform.")
          .fail("It forwards to no pool.");
    }
    for (Ref<BackendPool> pool : pools) {
      List<Member> members = in.traffic.membersOf(pool, rule.id()).known();
      if (members.stream()
              .allMatch(
                  member ->
                      member.given().isUnknown()
                          || member.adminState() == AdminState.DOWN
                          || member.adminState() == AdminState.UNKNOWN)
          && check.requireDefined(pool)
          && !in.couldGainMember(check, pool)
          && requireAdminStates(check, members)) {
        if (members.isEmpty()) {
          check.fail("Its pool %s has no members.", pool);
        } else {
          check
              .fixedBy("Set the administrative state of a member to None.")
              .fail("Every member of its pool %s is drained.", pool);
        }
      }
    }
  }

  @CanIgnoreReturnValue
  private static boolean requireAdminStates(Check check, List<Member> members) {
    for (Member member : members) {
      if (member.adminState() == AdminState.UNKNOWN) {
        check.skip("The input does not tell whether %s is drained.", member.given());
        return false;
      }
    }
    return true;
  }

  private void checkRedundancy(Inspection in, Pool whole, Ref<?> subject) {
    Check single = in.check(singleBackend, subject);
    Check check = in.check(singleZone, subject);
    List<Member> members = in.traffic.membersOf(whole.id).known();
    if (!requireAdminStates(single, members)) {
      requireAdminStates(check, members);
      return;
    }
    Pool pool = whole.withoutDrained(members);
    List<Backend> machines =
        pool.backends.stream()
            .filter(backend -> !in.traffic.members().isEmptyScaleSet(backend.member()))
            .toList();
    if (machines.size() < 2
        && pool.size() < 2
        && pool.isCounted(single)
        && !in.couldGainMember(single, pool.id)
        && pool.size() == 1) {
      single.blaming(List.of()).fail("Its only member is %s.", machines.get(0).id());
      return;
    }
    if (check.requireDefined(pool.id)
        && isRegional(check, pool.id.parent(LOAD_BALANCER))
        && !in.couldGainMember(check, pool.id)) {
      String zone = zoneOfBackends(check, machines);
      if (zone != null) {
        check.fail("All its members are in zone %s.", zone);
      }
      checkFrontendZones(in, check, pool);
    }
  }

  /** The one zone that all members are pinned to, or null. */
  private static @Nullable String zoneOfBackends(Check check, List<Backend> backends) {
    Set<String> zones = new HashSet<>();
    for (Backend backend : backends) {
      Resource machine = machineOf(check, backend.member());
      if (machine == null || !addZone(check, machine, zones)) {
        return null;
      }
    }
    return Iterables.getFirst(zones, null);
  }

  private static @Nullable Resource machineOf(Check check, Member member) {
    if (member.isUnattached()) {
      check.findOrSkip(member.given());
      check.skipFor("machine", member.given());
      return null;
    }
    return check.findOrSkip(member.machine());
  }

  /** False as soon as the zones so far are not one and the same. */
  private static boolean addZone(Check check, Resource resource, Set<String> zones) {
    zones.addAll(resource.zones());
    return check.requireKnownZones(resource) && !resource.zones().isEmpty() && zones.size() == 1;
  }

  private static void checkFrontendZones(Inspection in, Check check, Pool pool) {
    Set<String> zones = new HashSet<>();
    Set<Ref<Frontend>> frontends = new LinkedHashSet<>();
    for (LoadBalancingRule rule : in.topology.referrers(pool.id, LOAD_BALANCING_RULE)) {
      Frontend frontend = check.findOrSkip(rule.frontend());
      Resource zoned =
          frontend != null && frontend.publicIp().isPresent()
              ? check.findOrSkip(frontend.publicIp())
              : frontend;
      if (zoned == null || !addZone(check, zoned, zones)) {
        return;
      }
      frontends.add(rule.frontend());
    }
    if (in.gaps.moreReferrers(pool.id, LOAD_BALANCING_RULE).isPresent()) {
      check.skipFor("rules", pool.id);
    } else {
      check.fail("It is reached only through zone %s: %s.", zones, frontends);
    }
  }

  private static void checkFailover(Check check, List<Endpoint> endpoints) {
    List<Endpoint> enabled = new ArrayList<>();
    for (Endpoint endpoint : endpoints) {
      if (!check.requireKnown(endpoint, Endpoint.ENABLED)
          || (endpoint.enabled() && endpoint.endpointType() == EndpointType.NESTED)) {
        return;
      }
      if (endpoint.enabled()) {
        enabled.add(endpoint);
      }
    }
    if (enabled.size() < 2) {
      check.fail(
          enabled.isEmpty() ? "It has no enabled endpoint." : "It has only one enabled endpoint.");
      return;
    }
    Set<String> regions = new HashSet<>();
    for (Endpoint endpoint : enabled) {
      PublicIp ip = endpoint.location().isEmpty() ? check.findOrSkip(endpoint.publicIp()) : null;
      Region region =
          ip != null
              ? check.valueOrSkip(ip, Resource.REGION)
              : check.valueOrSkip(endpoint, Endpoint.LOCATION);
      if (region == null) {
        return;
      }
      regions.add(region.name());
    }
    if (regions.size() == 1) {
      check.fail("All its enabled endpoints are in %s.", regions);
    } else if (regions.stream().filter(region -> !Holes.in(region)).count() < 2) {
      check.requireText("regions", Names.list(regions));
    }
  }
}
