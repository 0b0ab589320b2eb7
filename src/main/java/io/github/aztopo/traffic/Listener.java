package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;

import com.google.common.collect.ImmutableList;
import com.google.common.primitives.Ints;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What load-balancing rules, NAT rules and NAT pools have in common: frontend ports that lead to a
 * backend port. Its fields are the rule's own, known or not.
 */
public record Listener(
    Resource resource,
    Ref<Frontend> frontend,
    Protocol protocol,
    int firstPort,
    int lastPort,
    int backendPort,
    boolean floating,
    boolean tcpReset,
    List<Ref<BackendPool>> pools) {
  /** The types of resource that listen. */
  public static final ImmutableList<ResourceType<?>> TYPES =
      ImmutableList.of(LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL);

  /** That of a resource of one of the {@link #TYPES}. */
  public static Listener of(Resource resource) {
    if (resource instanceof LoadBalancingRule rule) {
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
    if (resource instanceof NatPool pool) {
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
    // One that states no port or half a range gets an empty range, which clashes with nothing.
    NatRule rule = (NatRule) resource;
    boolean range = rule.frontendPortStart().isPresent() && rule.frontendPortEnd().isPresent();
    return new Listener(
        rule,
        rule.frontend(),
        rule.protocol(),
        (range ? rule.frontendPortStart() : rule.frontendPort()).orElse(0),
        (range ? rule.frontendPortEnd() : rule.frontendPort()).orElse(-1),
        rule.backendPort(),
        rule.floatingIp(),
        rule.tcpReset(),
        Gaps.link(rule, NatRule.POOL, POOL).map(List::of).orElse(List.of()));
  }

  /**
   * The NAT pool, or the NAT rule with a range, for which Azure made a rule. It makes one for each
   * instance, names it {@code RANGE.NUMBER}, and gives it a port of the range.
   *
   * @param find looks up a NAT pool or a NAT rule
   */
  public static Optional<Resource> rangeOf(
      NatRule rule, Function<Ref<?>, Optional<? extends Resource>> find) {
    int dot = rule.name().lastIndexOf('.');
    String name = rule.name().substring(0, Math.max(dot, 0));
    if (name.isBlank() || Ints.tryParse(rule.name().substring(dot + 1)) == null) {
      return Optional.empty();
    }
    Listener instance = of(rule);
    return Stream.of(NAT_POOL, NAT_RULE)
        .<Resource>flatMap(type -> find.apply(rule.loadBalancer().child(type, name)).stream())
        .filter(range -> instance.isShareOf(of(range)))
        .findFirst();
  }

  private boolean isShareOf(Listener range) {
    boolean inside =
        frontendPorts().isEmpty()
            || range.frontendPorts().isEmpty()
            || (firstPort >= range.firstPort && lastPort <= range.lastPort);
    return inside
        && (range.resource instanceof NatPool || !range.pools.isEmpty())
        && (frontend.equals(range.frontend) || frontend.isUnknown() || range.frontend.isUnknown())
        && (backendPort == range.backendPort
            || backendPorts().isEmpty()
            || range.backendPorts().isEmpty());
  }

  public Ref<?> id() {
    return resource.id();
  }

  public boolean isLoadBalancingRule() {
    return resource instanceof LoadBalancingRule;
  }

  /** Whether it is known to be an HA ports rule: every protocol, on every port. */
  public boolean isHaPorts() {
    return isLoadBalancingRule()
        && protocol == Protocol.ALL
        && firstPort == 0
        && backendPort == 0
        && resource.knows(LoadBalancingRule.FRONTEND_PORT)
        && resource.knows(LoadBalancingRule.BACKEND_PORT);
  }

  /** The first unknown among the attributes that decide what it listens on. */
  public Optional<String> unknownOnFrontend() {
    if (resource instanceof NatRule) {
      // A plan leaves unknown whichever of the single port and the range the rule does not use.
      return firstPort <= lastPort
          ? firstUnknown("protocol")
          : firstUnknown("protocol", "frontendPort", "frontendPortStart", "frontendPortEnd");
    }
    return isLoadBalancingRule()
        ? firstUnknown("protocol", "frontendPort")
        : firstUnknown("protocol", "frontendPortStart", "frontendPortEnd");
  }

  /** The first unknown among the attributes that decide how it reaches a backend. */
  public Optional<String> unknownOnBackend() {
    return firstUnknown("protocol", "backendPort", "floatingIp");
  }

  private Optional<String> firstUnknown(String... attributes) {
    return resource.unknownAttributes().isEmpty()
        ? Optional.empty()
        : Stream.of(attributes).filter(name -> !resource.knows(name)).findFirst();
  }

  /** What it listens on. Empty if the input does not tell. */
  Optional<Ports> frontendPorts() {
    return ports(firstPort, lastPort, unknownOnFrontend().isEmpty());
  }

  /** Where it forwards to. Empty if the input does not tell. */
  Optional<Ports> backendPorts() {
    return ports(backendPort, backendPort, firstUnknown("protocol", "backendPort").isEmpty());
  }

  private Optional<Ports> ports(int first, int last, boolean known) {
    boolean everyPort = isLoadBalancingRule() && first == 0;
    return known
        ? Optional.of(new Ports(protocol, first, everyPort ? Ports.ANY.last() : last))
        : Optional.empty();
  }
}
