package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;

import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.OutboundRule;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.PublicIpPrefix;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Severity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Outbound rules and the SNAT ports that they hand out. */
final class SnatRules extends Chapter {
  private static final int PORTS_PER_ADDRESS = 64_000;

  private final AzureRule publicStandard =
      error(
          "outbound-needs-public-standard",
          Scope.of(OUTBOUND_RULE).via(LoadBalancer.TIER),
          "An outbound rule is on a public, regional Standard load balancer.",
          "Move it to a public Standard load balancer, or use a NAT gateway.");
  private final AzureRule snatDisabled =
      error(
          "outbound-needs-snat-disabled",
          Scope.of(OUTBOUND_RULE, LOAD_BALANCING_RULE),
          "A load-balancing rule that shares its frontend with an outbound rule disables its own outbound SNAT.",
          "Disable outbound SNAT on the load-balancing rule, or give the outbound rule another frontend.");
  private final AzureRule protocolUnique =
      error(
          "outbound-frontend-protocol-unique",
          Sources.issue("Azure/AzLoadBalancerMigration", 10),
          Scope.of(OUTBOUND_RULE),
          "The outbound rules of one frontend do not overlap in protocol, even for different pools.",
          "Give each outbound rule a frontend of its own, or make one Tcp and the other Udp.");
  private final AzureRule primaryOnly =
      error(
          "outbound-primary-ipconfig-only",
          Scope.ofMembersAnd(OUTBOUND_RULE),
          "The pool of an outbound rule holds no secondary IPv4 configuration.",
          "Give the outbound rule a pool of primary IP configurations alone.");
  private final AzureRule portsValue =
      error(
          "snat-ports-value",
          Scope.of(OUTBOUND_RULE),
          "The ports for each instance are a multiple of 8, up to 64,000. With 0, Azure chooses.",
          "Use a multiple of 8 from 0 to 64000.");
  private final AzureRule portBudget =
      error(
          "snat-port-budget",
          Scope.ofMembersAnd(OUTBOUND_RULE),
          "The ports for each instance, times the members of the pool, fit in 64,000 for each public address of the rule. It is a warning when the members are IP addresses.",
          "Allocate fewer ports, or add a frontend.");

  SnatRules() {
    super("Outbound rules", Sources.LB_OUTBOUND);
  }

  @Override
  void inspect(Inspection in) {
    for (Balancer balancer : in.wiring.balancers()) {
      Claims protocols = new Claims(in, protocolUnique);
      Map<Ref<Frontend>, OutboundRule> users = new HashMap<>();
      for (OutboundRule rule : balancer.outboundRules) {
        if (!checkPlace(in.check(publicStandard, rule), balancer)) {
          continue;
        }
        checkProtocols(in, rule, protocols);
        for (Ref<Frontend> frontend : rule.frontends()) {
          if (in.check(snatDisabled, rule).requireKnown(frontend)) {
            users.putIfAbsent(frontend, rule);
          }
        }
        in.check(snatDisabled, rule).requireDefined(balancer.id);
        in.check(protocolUnique, rule).requireDefined(balancer.id);
        checkPorts(in, rule);
        checkMembers(in, rule);
      }
      for (LoadBalancingRule rule : in.topology.children(balancer.id, LOAD_BALANCING_RULE)) {
        checkSnatDisabled(in, rule, users);
      }
    }
  }

  /** False if this load balancer takes no outbound rule, which makes the other checks moot. */
  private static boolean checkPlace(Check check, Balancer balancer) {
    Sku sku = check.skuOf(balancer.id);
    if (sku == Sku.BASIC || sku == Sku.GATEWAY) {
      check.fail("%s is %s.", balancer.id, sku);
      return false;
    }
    if (balancer.isGlobal()) {
      check.fixedBy("Move it to the regional load balancers.").fail("%s is Global.", balancer.id);
      return false;
    }
    if (balancer.exposure(check) == Exposure.INTERNAL) {
      check.fail("%s is internal.", balancer.id);
      return false;
    }
    return true;
  }

  private void checkProtocols(Inspection in, OutboundRule rule, Claims protocols) {
    Check check = in.check(protocolUnique, rule);
    if (!check.requireKnown(rule, OutboundRule.PROTOCOL)) {
      return;
    }
    List<Protocol> taken =
        rule.protocol() == Protocol.ALL
            ? List.of(Protocol.TCP, Protocol.UDP)
            : List.of(rule.protocol());
    for (Ref<Frontend> frontend : rule.frontends()) {
      for (Protocol protocol : taken) {
        Claims.Clash clash =
            check.requireKnown(frontend)
                ? protocols.claim(List.of(frontend, protocol), rule)
                : null;
        if (clash != null) {
          clash
              .check()
              .refusedAs(
                  "MoreThanOneOutboundRuleUsingSameFrontendIPConfigurationAndProtocolIsNotSupported")
              .fail("%s and %s both send %s through %s.", clash.holder(), rule, protocol, frontend);
          return;
        }
      }
    }
  }

  private void checkSnatDisabled(
      Inspection in, LoadBalancingRule rule, Map<Ref<Frontend>, OutboundRule> users) {
    if (rule.disableOutboundSnat()) {
      return;
    }
    Check check = in.check(snatDisabled, rule);
    check.requireDefined(rule.loadBalancer());
    OutboundRule user =
        !users.isEmpty() && check.requireKnown(rule.frontend()) ? users.get(rule.frontend()) : null;
    if (user != null && check.requireKnown(rule, LoadBalancingRule.DISABLE_OUTBOUND_SNAT)) {

      in.checkEither(snatDisabled, rule.id(), user.id())
          .refusedAs(
              "LoadBalancingRuleMustDisableSNATSinceSameFrontendIPConfigurationIsReferencedByOutboundRule")
          .fail(
              "%s shares %s with the outbound rule %s, and keeps its own outbound SNAT.",
              rule, rule.frontend(), user);
    }
  }

  private void checkMembers(Inspection in, OutboundRule rule) {
    List<Ref<?>> secondary = in.wiring.pool(rule.pool()).secondaryIpv4(in.check(primaryOnly, rule));
    if (!secondary.isEmpty()) {
      in.checkEither(primaryOnly, rule.id(), secondary.get(0))
          .refusedAs(
              "OutboundRuleCannotBeUsedWithBackendAddressPoolThatIsReferencedBySecondaryIpConfigs")
          .fail(
              "%s serves %s, which holds secondary IP configurations: %s.",
              rule, rule.pool(), secondary);
    }
  }

  private void checkPorts(Inspection in, OutboundRule rule) {
    Check value = in.check(portsValue, rule);
    Check budget = in.check(portBudget, rule);
    int ports = rule.allocatedPorts();
    if (!value.requireKnown(rule, OutboundRule.ALLOCATED_PORTS)) {
      budget.requireKnown(rule, OutboundRule.ALLOCATED_PORTS);
    } else if (ports > PORTS_PER_ADDRESS) {
      value
          .refusedAs(
              "SpecifiedAllocatedOutboundPortsForOutboundRuleExceedsTotalNumberOfAllowedPortsPerRule")
          .fail("It allocates %s ports, above %s.", ports, PORTS_PER_ADDRESS);
    } else if (ports < 0) {
      value.fail("It allocates %s ports, below 0.", ports);
    } else if (ports % 8 != 0) {
      value
          .refusedAs("SpecifiedAllocatedOutboundPortsForOutboundRuleIsNotAMultipleOfEight")
          .fail("It allocates %s ports, which is no multiple of 8.", ports);
    } else if (ports > 0 && !rule.frontends().isEmpty()) {
      checkBudget(in.topology, budget, rule, in.wiring.pool(rule.pool()));
    }
  }

  private static void checkBudget(Topology topology, Check check, OutboundRule rule, Pool pool) {
    long needed = pool.size() * rule.allocatedPorts();
    long available = (long) PORTS_PER_ADDRESS * rule.frontends().size();
    if (needed <= available) {
      pool.isCounted(check);
      return;
    }
    for (Ref<Frontend> id : rule.frontends()) {
      Frontend frontend = check.findOrSkip(id);
      if (frontend == null) {
        return;
      }
      if (frontend.publicIp().isEmpty()) {
        Resource block =
            frontend
                .publicIpPrefixId()
                .flatMap(Ref::tryParseId)
                .flatMap(topology::find)
                .orElse(null);
        if (!(block instanceof PublicIpPrefix prefix)
            || !check.requireKnown(prefix, PublicIpPrefix.VERSION, PublicIpPrefix.LENGTH)) {
          check.skipFor("number of addresses", id);
          return;
        }
        available += (long) PORTS_PER_ADDRESS * (NatGatewayRules.addressesOf(prefix) - 1);
      }
    }
    if (needed <= available) {
      pool.isCounted(check);
      return;
    }
    // Microsoft's own tests deploy an IP-based pool that is over the budget.
    boolean refused = pool.firstByNic() != null;
    if (refused) {
      check.refusedAs(
          "SpecifiedAllocatedOutboundPortsForOutboundRuleExceedsTotalNumberOfAvailablePorts");
    }
    check
        .blaming(pool.backends)
        .report(
            refused ? Severity.ERROR : Severity.WARNING,
            "%s ports for each of the %s members of %s make %s, and its frontends give %s. At most %s each would fit.",
            rule.allocatedPorts(),
            pool.size(),
            pool.id,
            needed,
            available,
            available / pool.size() / 8 * 8);
  }
}
