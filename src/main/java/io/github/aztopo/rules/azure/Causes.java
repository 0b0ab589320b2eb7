package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.Answer;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.Reachability;
import io.github.aztopo.reach.TrafficPath;
import io.github.aztopo.reach.engine.Group;
import io.github.aztopo.reach.engine.Host;
import io.github.aztopo.traffic.Gaps;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Gathers what packet analysis finds by its cause. One security rule or route can hurt many
 * machines and many load-balancing rules, and is still one finding.
 */
final class Causes {
  private final Inspection in;
  private final AzureRule rule;
  private final Map<Ref<?>, Cause> causes = new LinkedHashMap<>();

  /** What one resource does, to whom, and on which ports. */
  private static final class Cause {
    final Set<Ref<?>> victims = new LinkedHashSet<>();

    /** Where the victims are rules or pools, those of their members that it cuts off. */
    final Set<Ref<?>> machines = new LinkedHashSet<>();

    PortSet ports = PortSet.noPorts();
    Optional<String> advice = Optional.empty();
  }

  Causes(Inspection in, AzureRule rule) {
    this.in = in;
    this.rule = rule;
  }

  void add(Ref<?> cause, PortSet ports, Collection<? extends Ref<?>> victims) {
    Cause found = causes.computeIfAbsent(cause, unused -> new Cause());
    found.victims.addAll(victims);
    found.ports = found.ports.union(ports);
  }

  /**
   * Adds what blocks the packets, if they are all blocked. If that is unknown, the victim is not
   * checked.
   *
   * @return whether they are blocked
   */
  @CanIgnoreReturnValue
  boolean addIfBlocked(Answer answer, Ref<?> victim, Group members) {
    if (!isBlocked(in.check(rule, victim), answer)) {
      return false;
    }
    TrafficPath path = answer.firstPath();
    Hop hop = path.decidingHop().orElseThrow();
    Ref<?> cause = in.owns(hop.resource()) ? hop.resource() : victim;
    add(cause, path.ports(), List.of(victim));
    Cause found = requireNonNull(causes.get(cause));
    found.advice = hop.advice();
    found.machines.addAll(machinesOf(members));
    return true;
  }

  /** Whether every packet is blocked. If the input does not tell, the check is skipped. */
  @CanIgnoreReturnValue
  static boolean isBlocked(Check check, Answer answer) {
    if (answer.verdict() == Reachability.UNKNOWN) {
      skip(check, answer.firstPath().decidingHop().orElseThrow());
    }
    return answer.verdict() == Reachability.BLOCKED;
  }

  /** Skips a check for the reason that a hop is unknown. */
  static void skip(Check check, Hop unknown) {
    check.skip("The traffic cannot be judged, as %s.", unknown.reason());
  }

  /** Whether a security group, or one of its rules, is the cause of a finding on these ports. */
  boolean blames(Ref<SecurityGroup> group, PortSet ports) {
    return causes.entrySet().stream()
        .anyMatch(it -> it.getKey().root().equals(group) && it.getValue().ports.overlaps(ports));
  }

  /** Gives a finding for each cause. The template takes the ports and then the victims. */
  void report(String template) {
    causes.forEach(
        (id, cause) -> {
          Check check = in.checkEither(rule, id, cause.victims.iterator().next());
          cause.advice.ifPresent(check::fixedBy);
          if (cause.machines.isEmpty()) {
            check.fail(template, cause.ports, cause.victims);
          } else {
            check.fail(template + " That cuts off %s.", cause.ports, cause.victims, cause.machines);
          }
        });
  }

  /** The VMs and scale sets of a group, and its NICs that have no VM. */
  static List<Ref<?>> machinesOf(Group group) {
    return group.hosts().stream().<Ref<?>>map(Host::machine).distinct().toList();
  }

  /** The security group of a group's subnet. An unknown reference if the input does not tell. */
  static Optional<Ref<SecurityGroup>> subnetSecurityGroup(Topology topology, Group group) {
    return topology
        .find(group.subnet())
        .map(subnet -> Gaps.link(subnet, Subnet.SECURITY_GROUP, SECURITY_GROUP))
        .orElse(Optional.of(Ref.unknown(SECURITY_GROUP)));
  }
}
