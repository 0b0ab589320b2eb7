package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.PROBE;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import java.util.ArrayList;
import java.util.List;

/** The ports of one inbound rule, taken alone. */
final class PortRules extends Chapter {
  private static final int LAST_FRONTEND_PORT = 65534;
  private static final int LAST_PORT = 65535;

  private final AzureRule portRange =
      error(
          "rule-port-range",
          Sources.azurerm("lb_rule"),
          Scope.of(LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL, PROBE),
          "Frontend ports stop at 65534. Backend ports, probe ports and the end of a NAT pool stop at 65535. A port range, a NAT pool and a probe start at 1; elsewhere 0 means every port.",
          "Choose a port within the bounds.");
  private final AzureRule natShape =
      error(
          "nat-rule-shape",
          Scope.ofMembersAnd(NAT_RULE, NAT_POOL)
              .via(NatRule.FRONTEND_PORT_START, NatRule.FRONTEND_PORT_END, NatRule.POOL),
          "A NAT rule has one frontend port, no pool and at most one IP configuration, or else a rising port range and a pool.",
          "Use one single-port rule for each IP configuration, or one range with a pool.");
  private final AzureRule rangeCoversPool =
      error(
          "nat-range-covers-pool",
          Scope.ofMembersAnd(NAT_RULE),
          "The port range of a NAT rule has a port for each member of its pool.",
          "Widen the range.");
  private final AzureRule natV1 =
      warning(
          "nat-v1-retirement",
          Scope.of(NAT_POOL),
          "No load balancer has a NAT pool: they retire on 30 September 2027.",
          "Replace it with a NAT rule that has a port range and a backend pool.");

  PortRules() {
    super("Ports and NAT rules", Sources.LB_NAT_RULES);
  }

  @Override
  void inspect(Inspection in) {
    for (LoadBalancingRule rule : in.own(LOAD_BALANCING_RULE)) {
      checkPort(in, rule, LoadBalancingRule.FRONTEND_PORT, 0, LAST_FRONTEND_PORT);
      checkPort(in, rule, LoadBalancingRule.BACKEND_PORT, 0, LAST_PORT);
    }
    for (Probe probe : in.own(PROBE)) {
      checkPort(in, probe, Probe.PORT, 1, LAST_PORT);
    }
    for (NatPool pool : in.own(NAT_POOL)) {
      boolean starts = checkPort(in, pool, NatPool.FRONTEND_PORT_START, 1, LAST_FRONTEND_PORT);
      if (checkPort(in, pool, NatPool.FRONTEND_PORT_END, 1, LAST_PORT) && starts) {
        checkRises(in, pool, pool.frontendPortStart(), pool.frontendPortEnd());
      } else {
        in.check(natShape, pool)
            .requireKnown(pool, NatPool.FRONTEND_PORT_START, NatPool.FRONTEND_PORT_END);
      }
      checkPort(in, pool, NatPool.BACKEND_PORT, 1, LAST_PORT);
      in.check(natV1, pool).fail("It is a NAT pool.");
    }
    for (NatRule rule : in.topology.all(NAT_RULE)) {
      checkPort(in, rule, NatRule.BACKEND_PORT, 0, LAST_PORT);
      checkShape(in, rule);
      checkOneTarget(in, rule);
    }
  }

  @CanIgnoreReturnValue
  private <R extends Resource> boolean checkPort(
      Inspection in, R resource, Attribute<R, ?> port, int least, int most) {
    return in.check(portRange, resource)
        .refusedAs("PortValueIsOutOfRange")
        .inRange(resource, port, least, most);
  }

  @CanIgnoreReturnValue
  private boolean checkRises(Inspection in, Resource resource, int start, int end) {
    if (start > end) {
      in.check(natShape, resource).fail("Its range starts at %s, after its end at %s.", start, end);
    }
    return start <= end;
  }

  private void checkShape(Inspection in, NatRule rule) {
    Check check = in.check(natShape, rule);
    // Beside a single port, a pool that is unknown may turn out to be absent.
    boolean ranged =
        rule.frontendPortStart().isPresent()
            || rule.frontendPortEnd().isPresent()
            || (rule.pool().isPresent()
                && (rule.frontendPort().isEmpty() || check.requireKnown(rule.pool().get())));
    // Azure itself puts frontend port 0 on a rule with a range.
    if (ranged && rule.frontendPort().orElse(0) != 0) {
      check
          .refusedAs("UnsupportedSetOfInboundNatRulePropertiesWhenFrontendPortIsSpecified")
          .fail(
              "It has frontend port %s, and also a range or a pool.",
              rule.frontendPort().getAsInt());
    } else if (!ranged && (rule.frontendPort().isPresent() || rule.protocol() == Protocol.ALL)) {
      // With protocol All, a missing port stands for every port.
      checkPort(in, rule, NatRule.FRONTEND_PORT, 0, LAST_FRONTEND_PORT);
    } else if (rule.frontendPortStart().isPresent()
        && rule.frontendPortEnd().isPresent()
        && rule.pool().isPresent()) {
      int start = rule.frontendPortStart().getAsInt();
      int end = rule.frontendPortEnd().getAsInt();
      boolean starts = checkPort(in, rule, NatRule.FRONTEND_PORT_START, 1, LAST_FRONTEND_PORT);
      if (checkPort(in, rule, NatRule.FRONTEND_PORT_END, 1, LAST_FRONTEND_PORT)
          && starts
          && checkRises(in, rule, start, end)) {
        checkCoverage(
            in.check(rangeCoversPool, rule), end - start + 1, in.wiring.pool(rule.pool().get()));
      }
    } else if (check.requireKnown(
        rule,
        NatRule.FRONTEND_PORT,
        NatRule.FRONTEND_PORT_START,
        NatRule.FRONTEND_PORT_END,
        NatRule.POOL,
        NatRule.PROTOCOL)) {
      check
          .refusedAs("MissedInboundNatRuleV2Properties")
          .fail("It has no frontend port, nor all three of a first port, a last port and a pool.");
    } else {
      for (AzureRule other : ranged ? List.of(portRange, rangeCoversPool) : List.of(portRange)) {
        in.check(other, rule).skipFor("frontend ports", rule.id());
      }
    }
  }

  private static void checkCoverage(Check check, int ports, Pool pool) {
    if (pool.size() > ports) {
      check
          .blaming(pool.backends)
          .fail(
              "The %s members of %s need a port each, and the range has %s.",
              pool.size(), pool.id, ports);
    } else {
      pool.isCounted(check);
    }
  }

  private void checkOneTarget(Inspection in, NatRule rule) {
    List<Association> associations = in.topology.associationsTo(rule.id());
    if (rule.pool().isEmpty() && associations.size() > 1) {
      List<Ref<?>> targets = new ArrayList<>();
      for (Association association : associations) {
        targets.add(association.ipConfiguration());
      }
      in.checkEither(natShape, rule.id(), targets.get(1))
          .fail("%s has one port, but several IP configurations: %s.", rule, targets);
    }
  }
}
