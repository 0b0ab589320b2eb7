package io.github.aztopo.traffic;

import io.github.aztopo.model.Attribute;
import static io.github.aztopo.model.ResourceType.POOL;
import io.github.aztopo.model.BackendPool;
import java.util.function.Function;
import com.google.common.primitives.Ints;
import java.util.Optional;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Resource;
import java.util.stream.Stream;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.ResourceType;
import java.util.List;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import com.google.common.collect.ImmutableList;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Protocol;
/**
 * What load-balancing rules, NAT rules and NAT pools have in common: frontend ports that lead to a
 * backend port. Its fields are the rule's own, known or not.
 */
public record Listener(Resource resource, Ref<Frontend> frontend, Protocol protocol, int firstPort, int lastPort, int backendPort, boolean floating, boolean tcpReset, List<Ref<BackendPool>> pools) {
  /** The types of resource that listen. */
  public static final ImmutableList<ResourceType<?>> TYPES = ImmutableList.of(LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL);

  /** That of a resource of one of the {@link #TYPES}. */
  public static Listener of(Resource resource) {
    if (resource instanceof LoadBalancingRule rule) {
      int port = rule.frontendPort();
      return new Listener(rule, rule.frontend(), rule.protocol(), port, port, rule.backendPort(), rule.floatingIp(), rule.tcpReset(), rule.pools());
    }
    if (resource instanceof NatPool pool) {
      return new Listener(pool, pool.frontend(), pool.protocol(), pool.frontendPortStart(), pool.frontendPortEnd(), pool.backendPort(), pool.floatingIp(), pool.tcpReset(), List.of());
    }
    // One that states no port or half a range gets an empty range, which clashes with nothing.
    NatRule rule = (NatRule) resource;
    boolean range = rule.frontendPortStart().isPresent() && rule.frontendPortEnd().isPresent();
    return new Listener(rule, rule.frontend(), rule.protocol(),
        (range ? rule.frontendPortStart() : rule.frontendPort()).orElse(0),
        (range ? rule.frontendPortEnd() : rule.frontendPort()).orElse(-1),
        rule.backendPort(), rule.floatingIp(), rule.tcpReset(), Gaps.link(rule, NatRule.POOL, POOL).map(List::of).orElse(List.of()));
  }

  /**
   * The NAT pool, or the NAT rule with a range, for which Azure made a rule. It makes one for each
   * instance, names it {@code RANGE.NUMBER}, and gives it a port of the range.
   *
   * @param find looks up a NAT pool or a NAT rule
   */
  public static Optional<Resource> rangeOf(NatRule rule, Function<Ref<?>, Optional<? extends Resource>> find) {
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
    boolean inside = frontendPorts().isEmpty() || range.frontendPorts().isEmpty() || (firstPort >= range.firstPort && lastPort <= range.lastPort);
    return inside
        && (range.resource instanceof NatPool || !range.pools.isEmpty())
        && (frontend.equals(range.frontend) || frontend.isUnknown() || range.frontend.isUnknown())
        && (backendPort == range.backendPort || backendPorts().isEmpty() || range.backendPorts().isEmpty());
  }

  public Ref<?> id() {
    return resource.id();
  }

  public boolean isLoadBalancingRule() {
    return resource instanceof LoadBalancingRule;
  }

  /** Whether it is known to be an HA ports rule: every protocol, on every port. */
  public boolean isHaPorts() {
    return isLoadBalancingRule() && protocol == Protocol.ALL && firstPort == 0 && backendPort == 0
        && resource.knows(LoadBalancingRule.FRONTEND_PORT) && resource.knows(LoadBalancingRule.BACKEND_PORT);
  }

  /** The attributes that decide its frontend ports. A plan leaves unknown the form that a NAT rule does not use. */
  public Attribute<?, ?>[] frontendAttributes() {
    if (resource instanceof NatRule) {
      return firstPort <= lastPort
          ? new Attribute<?, ?>[] {NatRule.PROTOCOL}
          : new Attribute<?, ?>[] {NatRule.PROTOCOL, NatRule.FRONTEND_PORT, NatRule.FRONTEND_PORT_START, NatRule.FRONTEND_PORT_END};
    }
    return isLoadBalancingRule()
        ? new Attribute<?, ?>[] {LoadBalancingRule.PROTOCOL, LoadBalancingRule.FRONTEND_PORT}
        : new Attribute<?, ?>[] {NatPool.PROTOCOL, NatPool.FRONTEND_PORT_START, NatPool.FRONTEND_PORT_END};
  }

  /** The attributes that decide how it reaches a backend. */
  public Attribute<?, ?>[] backendAttributes() {
    return Stream.of("protocol", "backendPort", "floatingIp")
        .map(name -> resource.id().type().attribute(name).orElseThrow())
        .toArray(Attribute<?, ?>[]::new);
  }

  /** What it listens on. Empty if the input does not tell. */
  Optional<Ports> frontendPorts() {
    return ports(firstPort, lastPort, Stream.of(frontendAttributes()).allMatch(resource::knows));
  }

  /** Where it forwards to. Empty if the input does not tell. */
  Optional<Ports> backendPorts() {
    return ports(backendPort, backendPort, resource.knows("protocol") && resource.knows("backendPort"));
  }

  private Optional<Ports> ports(int first, int last, boolean known) {
    boolean everyPort = isLoadBalancingRule() && first == 0;
    return known ? Optional.of(new Ports(protocol, first, everyPort ? Ports.ANY.last() : last)) : Optional.empty();
  }
}
