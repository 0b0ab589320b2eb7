package io.github.aztopo.rules.azure;

import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import java.util.List;

/**
 * What load-balancing rules, NAT rules and NAT pools have in common: frontend ports that lead to a
 * backend port.
 */
record Listener(
    Resource resource,
    Ref<Frontend> frontend,
    Protocol protocol,
    int firstPort,
    int lastPort,
    int backendPort,
    boolean floating,
    boolean tcpReset,
    List<Ref<BackendPool>> pools) {

  static Listener of(LoadBalancingRule rule) {
    int port = rule.frontendPort();
    return new Listener(
        rule,
        rule.frontend(),
        rule.protocol(),
        port,
        port,
        rule.backendPort(),
        rule.floatingIp(),
        rule.tcpReset(),
        rule.pools());
  }

  /** A rule that states no port or half a range gets an empty range, which clashes with nothing. */
  static Listener of(NatRule rule) {
    int first = 0;
    int last = -1;
    if (rule.frontendPortStart().isPresent() && rule.frontendPortEnd().isPresent()) {
      first = rule.frontendPortStart().getAsInt();
      last = rule.frontendPortEnd().getAsInt();
    } else if (rule.frontendPort().isPresent()) {
      first = rule.frontendPort().getAsInt();
      last = first;
    }
    List<Ref<BackendPool>> pools = rule.pool().isPresent() ? List.of(rule.pool().get()) : List.of();
    return new Listener(
        rule,
        rule.frontend(),
        rule.protocol(),
        first,
        last,
        rule.backendPort(),
        rule.floatingIp(),
        rule.tcpReset(),
        pools);
  }

  static Listener of(NatPool pool) {
    return new Listener(
        pool,
        pool.frontend(),
        pool.protocol(),
        pool.frontendPortStart(),
        pool.frontendPortEnd(),
        pool.backendPort(),
        pool.floatingIp(),
        pool.tcpReset(),
        List.of());
  }

  Ref<?> id() {
    return resource.id();
  }

  boolean isLoadBalancingRule() {
    return resource instanceof LoadBalancingRule;
  }

  /** Whether it is known to be an HA ports rule: every protocol, on every port. */
  boolean isHaPorts() {
    return isLoadBalancingRule()
        && protocol == Protocol.ALL
        && firstPort == 0
        && backendPort == 0
        && resource.knows("frontendPort")
        && resource.knows("backendPort");
  }

  /** A plan leaves unknown whichever of the single port and the range a NAT rule does not use. */
  boolean knowsFrontendPorts(Check check) {
    if (resource instanceof NatRule && firstPort <= lastPort) {
      return check.requireKnown(resource, "protocol");
    }
    return check.requireKnown(
        resource, "protocol", "frontendPort", "frontendPortStart", "frontendPortEnd");
  }

  boolean knowsBackendPort(Check check) {
    return check.requireKnown(resource, "protocol", "backendPort", "floatingIp");
  }

  /** Whether it takes one instance's share of a range. */
  boolean isInstanceOf(Listener range) {
    return frontend.equals(range.frontend)
        && backendPort == range.backendPort
        && firstPort >= range.firstPort
        && lastPort <= range.lastPort;
  }
}
