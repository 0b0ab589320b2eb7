package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import java.util.Collections;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Which load-balancing rule, NAT rule or NAT pool listens on one port of a frontend.
 *
 * @param listener the one that is known to
 * @param undecided if there is none, those whose ports or protocol the input does not tell
 */
public record PortUse(Optional<Resource> listener, ImmutableList<Resource> undecided) {
  private static final Set<String> PORTS =
      Set.of("frontendPort", "frontendPortStart", "frontendPortEnd");

  /** Looks among the rules that name the frontend. {@link HiddenParts} tells of any others. */
  public static PortUse of(Topology topology, Ref<Frontend> frontend, int port, Protocol protocol) {
    ImmutableList.Builder<Resource> undecided = ImmutableList.builder();
    for (Resource rule :
        Iterables.<Resource>concat(
            topology.referrers(frontend, LOAD_BALANCING_RULE),
            topology.referrers(frontend, NAT_RULE),
            topology.referrers(frontend, NAT_POOL))) {
      if (!rule.knows("protocol") || !knowsPorts(rule)) {
        undecided.add(rule);
      } else if (listens(rule, port, protocol)) {
        return new PortUse(Optional.of(rule), ImmutableList.of());
      }
    }
    return new PortUse(Optional.empty(), undecided.build());
  }

  /** A plan leaves unknown whichever of the single port and the range a NAT rule does not use. */
  private static boolean knowsPorts(Resource rule) {
    return Collections.disjoint(rule.unknownAttributes(), PORTS)
        || (rule instanceof NatRule nat
            && (nat.frontendPort().isPresent()
                || (nat.frontendPortStart().isPresent() && nat.frontendPortEnd().isPresent())));
  }

  private static boolean listens(Resource resource, int port, Protocol protocol) {
    if (resource instanceof LoadBalancingRule rule) {
      return overlap(rule.protocol(), protocol)
          && (rule.frontendPort() == port || rule.frontendPort() == 0);
    }
    if (resource instanceof NatRule rule) {
      return overlap(rule.protocol(), protocol)
          && (rule.frontendPort().equals(OptionalInt.of(port))
              || (rule.frontendPortStart().orElse(Integer.MAX_VALUE) <= port
                  && port <= rule.frontendPortEnd().orElse(-1)));
    }
    NatPool range = (NatPool) resource;
    return overlap(range.protocol(), protocol)
        && range.frontendPortStart() <= port
        && port <= range.frontendPortEnd();
  }

  private static boolean overlap(Protocol one, Protocol other) {
    return one == other || one == Protocol.ALL || other == Protocol.ALL;
  }
}
