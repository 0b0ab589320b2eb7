package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import com.google.common.collect.RangeMap;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeRangeMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.traffic.Listener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rules of one load balancer that want the same port. Each is blamed for its first clash alone. */
final class PortClashRules extends Chapter {
  private final AzureRule frontendUnique =
      error(
          "frontend-port-unique",
          Scope.of(LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL),
          "A port of a frontend is used once for each protocol, by load-balancing rules, NAT rules and port ranges together.",
          "Choose another port or another frontend.");
  private final AzureRule perPool =
      error(
          "backend-port-unique-per-pool",
          Scope.of(LOAD_BALANCING_RULE),
          "Two load-balancing rules without floating IP do not share a pool, a protocol and a backend port.",
          "Choose another backend port, or give both rules floating IP and a frontend each.");
  private final AzureRule perConfiguration =
      error(
          "backend-port-unique-per-ipconfig",
          Sources.LB_ERRORS,
          Scope.ofMembersAnd(LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL),
          "Two rules of a load balancer without floating IP, NAT rules included, do not reach one IP configuration on the same protocol and port.",
          "Pair each NAT rule with a machine of its own, or choose another backend port.");
  private final AzureRule floatingDistinct =
      error(
          "floating-rules-need-distinct-frontends",
          Sources.issue("kubernetes-sigs/cloud-provider-azure", 521),
          Scope.of(LOAD_BALANCING_RULE),
          "Two rules with floating IP do not share a frontend, a pool, a protocol and a backend port.",
          "Give each rule a frontend of its own, or another backend port.");

  PortClashRules() {
    super("Port clashes", Sources.LB_FRONTENDS);
  }

  @Override
  void inspect(Inspection in) {
    Set<Ref<?>> blamed = new HashSet<>();
    BackendPorts backendPorts = new BackendPorts(in, blamed);
    for (Balancer balancer : in.wiring.balancers()) {
      // HA ports rules clash in ways of their own.
      List<Listener> listeners = new ArrayList<>();
      for (Listener listener : balancer.listeners) {
        if (!listener.isHaPorts()) {
          listeners.add(listener);
        }
      }
      checkPools(in, listeners, true, blamed);
      checkFrontends(in, listeners, blamed);
      checkPools(in, listeners, false, blamed);
      for (Listener listener : listeners) {
        backendPorts.add(listener);
      }
    }
    // A rule that passes for Azure's own is left out above, even where an unknown could refute
    // that.
    for (NatRule rule : in.own(NAT_RULE)) {
      Resource range = Listener.rangeOf(rule, in.topology::find).orElse(null);
      if (range != null) {
        Check check = in.check(frontendUnique, rule);
        check.requireKnown(
            rule, NatRule.FRONTEND, NatRule.PROTOCOL, NatRule.FRONTEND_PORT, NatRule.BACKEND_PORT);
        check.requireKnown(range, "backendPort");
      }
    }
    for (Wiring.Attachment attachment : in.wiring.attachments()) {
      for (Wiring.Joiner joiner : attachment.joiners()) {
        if (joiner.targets().size() > 1) {
          backendPorts.check(joiner);
        }
      }
    }
  }

  /** A load balancer that is defined elsewhere may have other rules, so the check is skipped. */
  private static Check begin(Inspection in, AzureRule rule, Listener listener) {
    Check check = in.check(rule, listener.id());
    check.requireDefined(listener.id().parent(LOAD_BALANCER));
    return check;
  }

  private static boolean requireKnown(Check check, Listener listener, Optional<String> unknown) {
    unknown.ifPresent(
        name -> check.skip("The input does not tell \"%s\" of %s.", name, listener.id()));
    return unknown.isEmpty();
  }

  private void checkPools(
      Inspection in, List<Listener> listeners, boolean floating, Set<Ref<?>> blamed) {
    AzureRule rule = floating ? floatingDistinct : perPool;
    Claims claims = new Claims(in, rule);
    for (Listener listener : listeners) {
      boolean otherSort =
          listener.floating() != floating && listener.resource().knows("floatingIp");
      if (!listener.isLoadBalancingRule()
          || otherSort
          || listener.pools().isEmpty()
          || blamed.contains(listener.id())) {
        continue;
      }
      Check check = begin(in, rule, listener);
      Ref<BackendPool> pool = listener.pools().get(0);
      if (!requireKnown(check, listener, listener.unknownOnBackend())
          || !check.requireKnown(pool)
          || (floating && !check.requireKnown(listener.frontend()))) {
        continue;
      }
      Claims.Clash clash =
          claims.claim(
              List.of(
                  pool,
                  listener.protocol(),
                  listener.backendPort(),
                  floating ? listener.frontend() : ""),
              listener.resource());
      if (clash != null) {
        blamed.add(listener.id());
        clash
            .check()
            .refusedAs(
                floating
                    ? "RulesUseSameBackendPortProtocolAndPoolAndFrontendIPWithFloatingIPEnabled"
                    : "RulesUseSameBackendPortProtocolAndPool")
            .fail(
                "%s and %s both send %s port %s to %s%s.",
                clash.holder(),
                listener.id(),
                listener.protocol(),
                listener.backendPort(),
                pool,
                floating ? " from one frontend" : "");
      }
    }
  }

  private void checkFrontends(Inspection in, List<Listener> listeners, Set<Ref<?>> blamed) {
    Map<List<?>, RangeMap<Integer, Listener>> taken = new HashMap<>();
    for (Listener listener : listeners) {
      Check check = begin(in, frontendUnique, listener);
      if (!requireKnown(check, listener, listener.unknownOnFrontend())
          || !check.requireKnown(listener.frontend())
          || listener.firstPort() > listener.lastPort()) {
        continue;
      }
      Listener holder =
          Claims.claimRange(
              taken.computeIfAbsent(
                  List.of(listener.frontend(), listener.protocol()), key -> TreeRangeMap.create()),
              Range.closed(listener.firstPort(), listener.lastPort()),
              listener);
      if (holder != null && blamed.add(listener.id())) {
        in.checkEither(frontendUnique, listener.id(), holder.id())
            .fail(
                "%s and %s both listen on %s port %s of %s.",
                holder.id(),
                listener.id(),
                listener.protocol(),
                Math.max(holder.firstPort(), listener.firstPort()),
                listener.frontend());
      }
    }
  }

  /** The backend ports that each pool, NAT rule and NAT pool brings to whatever joins it. */
  private final class BackendPorts {
    private final Inspection in;
    private final Set<Ref<?>> blamed;
    private final Map<Ref<?>, Map<List<?>, Listener>> portsByTarget = new HashMap<>();
    private final Set<List<?>> comparedPools = new HashSet<>();

    BackendPorts(Inspection in, Set<Ref<?>> blamed) {
      this.in = in;
      this.blamed = blamed;
    }

    void add(Listener listener) {
      Check check = begin(in, perConfiguration, listener);
      if (!requireKnown(check, listener, listener.unknownOnBackend()) || listener.floating()) {
        return;
      }
      if (listener.pools().isEmpty()) {
        add(listener.id(), listener);
      }
      for (Ref<BackendPool> pool : listener.pools()) {
        Listener holder = check.requireKnown(pool) ? add(pool, listener) : null;
        Backend member = in.wiring.pool(pool).firstByNic();
        if (holder != null && member != null) {
          report(holder, listener, member.id());
        }
      }
    }

    @CanIgnoreReturnValue
    private @Nullable Listener add(Ref<?> target, Listener listener) {
      portsByTarget.putIfAbsent(target, new LinkedHashMap<>());
      // Two load balancers of one kind break another rule, and two kinds may share a port.
      List<?> port =
          List.of(target.parent(LOAD_BALANCER), listener.protocol(), listener.backendPort());
      return requireNonNull(portsByTarget.get(target)).putIfAbsent(port, listener);
    }

    /** Pools come first among the targets. Their many ports are only looked up, never copied. */
    void check(Wiring.Joiner joiner) {
      Set<Ref<?>> balancers = new HashSet<>();
      List<Ref<?>> pools = new ArrayList<>();
      Map<List<?>, Listener> natPorts = new HashMap<>();
      for (Ref<?> target : joiner.targets()) {
        Ref<LoadBalancer> balancer = target.parent(LOAD_BALANCER);
        if (!balancers.add(balancer)) {
          in.check(perConfiguration, joiner.id()).requireDefined(balancer);
        }
        for (Ref<?> pool : pools) {
          if (target.type() != POOL || comparedPools.add(List.of(pool, target))) {
            compare(portsOf(pool), portsOf(target), joiner.id());
          }
        }
        if (target.type() == POOL) {
          pools.add(target);
        } else {
          compare(natPorts, portsOf(target), joiner.id());
          natPorts.putAll(portsOf(target));
        }
      }
    }

    private Map<List<?>, Listener> portsOf(Ref<?> target) {
      return portsByTarget.getOrDefault(target, Map.of());
    }

    private void compare(
        Map<List<?>, Listener> held, Map<List<?>, Listener> wanted, Ref<?> member) {
      for (Map.Entry<List<?>, Listener> port : wanted.entrySet()) {
        Listener holder = held.get(port.getKey());
        if (holder != null) {
          report(holder, port.getValue(), member);
        }
      }
    }

    /** The IP configurations and scale sets that a rule leads to. */
    private Set<Ref<?>> reached(Listener listener) {
      Set<Ref<?>> reached = new LinkedHashSet<>();
      for (Ref<BackendPool> pool : listener.pools()) {
        in.wiring.pool(pool).backends.forEach(backend -> reached.add(backend.id()));
      }
      if (listener.resource() instanceof NatRule rule) {
        in.topology.associationsTo(rule.id()).forEach(it -> reached.add(it.ipConfiguration()));
      }
      in.topology.referrers(listener.id(), SCALE_SET).forEach(it -> reached.add(it.id()));
      return reached;
    }

    private void report(Listener holder, Listener listener, Ref<?> member) {
      // A rule with two pools meets itself.
      if (!holder.id().equals(listener.id()) && blamed.add(listener.id())) {
        in.checkEither(perConfiguration, listener.id(), member)
            .refusedAs("RulesOfSameLoadBalancerTypeUseSameBackendPortProtocolAndIPConfig")
            .blaming(
                Sets.union(
                    Sets.intersection(reached(holder), reached(listener)), Set.of(holder.id())))
            .fail(
                "%s and %s both reach %s on %s port %s.",
                holder.id(), listener.id(), member, listener.protocol(), listener.backendPort());
      }
    }
  }
}
