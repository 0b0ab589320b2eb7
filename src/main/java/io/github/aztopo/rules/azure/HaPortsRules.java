package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static java.util.Objects.requireNonNull;

import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Sku;
import io.github.aztopo.traffic.Listener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rules that balance every protocol on every port. */
final class HaPortsRules extends Chapter {
  private final AzureRule internalStandard =
      error(
          "ha-ports-internal-standard",
          Scope.of(LOAD_BALANCING_RULE),
          "An HA ports rule is on an internal Standard or a Gateway load balancer, and a frontend has at most one.",
          "Use an internal Standard load balancer with a frontend for each HA ports rule, or list the ports.");
  private final AzureRule mixing =
      error(
          "ha-ports-mixing",
          Scope.ofMembersAnd(LOAD_BALANCING_RULE)
              .via(LoadBalancingRule.FLOATING_IP, LoadBalancingRule.FRONTEND),
          "An HA ports rule shares its pool with another HA ports rule, or its frontend and backends with an ordinary rule, only if both have floating IP. Any other rule beside one without floating IP is a warning.",
          "Turn on floating IP for both rules, or remove one.");

  HaPortsRules() {
    super("HA ports", Sources.LB_HA_PORTS);
  }

  @Override
  void inspect(Inspection in) {
    for (Balancer balancer : in.wiring.balancers()) {
      List<Listener> haRules = new ArrayList<>();
      List<Listener> ordinary = new ArrayList<>();
      Claims frontends = new Claims(in, internalStandard);
      for (Listener listener : balancer.listeners) {
        if (!listener.isLoadBalancingRule() || !isKnown(in, listener)) {
          continue;
        }
        if (!listener.isHaPorts()) {
          ordinary.add(listener);
        } else if (checkPlace(in, balancer, listener, frontends)) {
          haRules.add(listener);
        }
      }
      if (!haRules.isEmpty() && balancer.isNoGateway(in.check(mixing, haRules.get(0).id()))) {
        checkMixing(in, haRules, ordinary);
      }
    }
  }

  /** Whether it is known if this is an HA ports rule. A protocol other than All settles that. */
  private boolean isKnown(Inspection in, Listener listener) {
    if (listener.protocol() != Protocol.ALL && listener.resource().knows("protocol")) {
      return true;
    }
    String[] shape = {"protocol", "frontendPort", "backendPort"};
    in.check(mixing, listener.id()).requireKnown(listener.resource(), shape);
    return in.check(internalStandard, listener.id()).requireKnown(listener.resource(), shape);
  }

  /** False if the rule is refused outright, which makes its clashes with others moot. */
  private boolean checkPlace(Inspection in, Balancer balancer, Listener rule, Claims frontends) {
    Check check = in.check(internalStandard, rule.id());
    if (check.skuOf(balancer.id) == Sku.BASIC) {
      check.fail("It is an HA ports rule, but %s is Basic.", balancer.id);
      return false;
    }
    if (balancer.exposure(check) == Exposure.PUBLIC) {
      check.fail("It is an HA ports rule, but %s is public.", balancer.id);
      return false;
    }
    check.requireDefined(balancer.id);
    in.check(mixing, rule.id()).requireDefined(balancer.id);
    Claims.Clash clash =
        check.requireKnown(rule.frontend())
            ? frontends.claim(rule.frontend(), rule.resource())
            : null;
    if (clash != null) {
      clash
          .check()
          .fail(
              "%s and %s are both HA ports rules on %s.",
              clash.holder(), rule.id(), rule.frontend());
    }
    return clash == null;
  }

  private void checkMixing(Inspection in, List<Listener> haRules, List<Listener> ordinary) {
    Map<Ref<Frontend>, Listener> byFrontend = new HashMap<>();
    Map<Ref<BackendPool>, Listener> byPool = new HashMap<>();
    boolean refused = false;
    for (Listener rule : haRules) {
      byFrontend.put(rule.frontend(), rule);
      Check check = in.check(mixing, rule.id());
      for (Ref<BackendPool> pool : rule.pools()) {
        Listener holder = check.requireKnown(pool) ? byPool.putIfAbsent(pool, rule) : null;
        if (holder != null && !mayShare(check, holder, rule)) {
          Check clash = in.checkEither(mixing, rule.id(), holder.id());
          if (!holder.floating() && !rule.floating()) {
            clash.refusedAs("RulesUseSameBackendPortProtocolAndPool");
          }
          clash.fail(
              "The HA ports rules %s and %s share %s, and do not both have floating IP.",
              holder.id(), rule.id(), pool);
          refused = true;
        }
      }
    }
    Map<List<?>, Boolean> overlaps = new HashMap<>();
    for (Listener rule : ordinary) {
      Check check = in.check(mixing, rule.id());
      Listener haRule =
          check.requireKnown(rule.frontend()) ? byFrontend.get(rule.frontend()) : null;
      if (haRule != null
          && !mayShare(check, haRule, rule)
          && shareBackends(in, check, haRule, rule, overlaps)) {
        in.checkEither(mixing, rule.id(), haRule.id())
            .fail(
                "%s shares its frontend and backends with the HA ports rule %s, and they do not both have floating IP.",
                rule.id(), haRule.id());
        refused = true;
      }
    }
    if (!refused) {
      warnOfOtherRules(in, haRules, haRules.size() + ordinary.size() - 1);
    }
  }

  private void warnOfOtherRules(Inspection in, List<Listener> haRules, int others) {
    for (Listener rule : haRules) {
      if (others > 0 && !rule.floating() && rule.resource().knows("floatingIp")) {
        in.check(mixing, rule.id())
            .warn(
                "Without floating IP it should be the only load-balancing rule here, but there are %s.",
                others + 1);
      }
    }
  }

  /** True unless they are known to lack floating IP. */
  private static boolean mayShare(Check check, Listener first, Listener second) {
    return !check.requireKnown(first.resource(), "floatingIp")
        || !check.requireKnown(second.resource(), "floatingIp")
        || (first.floating() && second.floating());
  }

  private static boolean shareBackends(
      Inspection in, Check check, Listener first, Listener second, Map<List<?>, Boolean> overlaps) {
    if (first.pools().isEmpty() || second.pools().isEmpty()) {
      return false;
    }
    Ref<BackendPool> one = first.pools().get(0);
    Ref<BackendPool> other = second.pools().get(0);
    if (!check.requireKnown(one) || !check.requireKnown(other)) {
      return false;
    }
    List<?> pair = List.of(one, other);
    if (!overlaps.containsKey(pair)) {
      overlaps.put(
          pair,
          one.equals(other) || in.wiring.pool(one).sharesConfigurationWith(in.wiring.pool(other)));
    }
    return requireNonNull(overlaps.get(pair));
  }
}
