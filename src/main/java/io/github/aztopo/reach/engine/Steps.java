package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;
import static io.github.aztopo.reach.Reachability.ALLOWED;
import static io.github.aztopo.reach.Reachability.BLOCKED;
import static io.github.aztopo.reach.Reachability.UNKNOWN;

import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule.Direction;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.Reachability;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.TrafficGraph;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The decisions at a sender and at a receiver. Each step splits trails as far as it must. */
final class Steps {
  private static final ImmutableSet<String> ADMIN_RULES =
      ImmutableSet.of(
          "azurerm_network_manager_admin_rule",
          "microsoft.network/networkmanagers/securityadminconfigurations/rulecollections/rules");

  private final Network network;
  private final Wording words;
  private final Optional<String> adminRules;

  Steps(Network network) {
    this.network = network;
    this.words = network.words();
    this.adminRules = network.passedOver(ADMIN_RULES);
  }

  interface Step {
    void apply(Trail trail, List<Trail> out);
  }

  /** Takes a step with those trails that it could change. */
  static List<Trail> each(List<Trail> trails, Step step) {
    List<Trail> out = new ArrayList<>(trails.size());
    for (Trail trail : trails) {
      if (trail.isSettled()) {
        out.add(trail);
      } else {
        step.apply(trail, out);
      }
    }
    return out;
  }

  /** The security groups of a sender's NIC and subnet, or of a receiver's subnet and NIC. */
  List<Trail> filter(List<Trail> trails, Group group, Direction direction) {
    if (adminRules.isPresent()) {
      // They come before security groups, and can allow as well as deny.
      Gate gate =
          words.unknown(
              Hop.Kind.SECURITY_RULE,
              group.subnet(),
              adminRules::get,
              "Check Network Manager's admin rules, which aztopo does not read.");
      return each(trails, (trail, out) -> out.add(trail.then(gate).outOfSight()));
    }
    List<Trail> result = trails;
    for (boolean nic :
        new boolean[] {direction == Direction.OUTBOUND, direction == Direction.INBOUND}) {
      Optional<Ref<SecurityGroup>> id = nic ? group.nicSecurityGroup() : group.site.securityGroup();
      if (id.isPresent()) {
        result =
            filter(
                result,
                id.get(),
                group.site,
                direction,
                () -> nic ? "at the NIC" : "at " + words.named(group.subnet()));
      }
    }
    if (group.profile.doubtful()) {
      Ref<?> id = group.hosts().get(0).id();
      result =
          each(
              result,
              (trail, out) ->
                  out.add(
                      trail.then(
                          words.missing(
                              Hop.Kind.ROUTE,
                              id,
                              "the addresses of " + words.named(id) + " are not known"))));
    }
    return result;
  }

  List<Trail> filter(
      List<Trail> trails,
      Ref<SecurityGroup> id,
      Site site,
      Direction direction,
      Supplier<String> place) {
    Optional<Filter> filter = network.filterOf(id, direction);
    if (filter.isPresent()) {
      return each(
          trails, (trail, out) -> filter.get().judge(trail, site.routes().tag(), place, out));
    }
    Gate unknown =
        words.unknown(
            Hop.Kind.SECURITY_RULE,
            id.isUnknown() ? site.subnet() : id,
            () ->
                "the security group "
                    + place.get()
                    + " is not known"
                    + (id.isUnknown()
                        ? ""
                        : ": "
                            + network
                                .gaps()
                                .moreChildren(id, SECURITY_RULE)
                                .orElseGet(() -> network.gaps().why(id))),
            Wording.ADD_INPUT);
    return each(trails, (trail, out) -> out.add(trail.then(unknown)));
  }

  List<Trail> route(List<Trail> trails, Group sender) {
    return each(trails, (trail, out) -> Routing.request(network, sender.site, trail, out));
  }

  List<Trail> reply(List<Trail> trails, Group receiver) {
    return each(trails, (trail, out) -> Routing.reply(network, receiver.site, trail, out));
  }

  /** From one private address straight to another. */
  List<Trail> direct(Trail trail, Group sender, Group receiver) {
    // Between networks that are not joined a default rule blocks first, but is not what to change.
    if (!sender.site.routes().around().joins(receiver.site.network())) {
      List<Trail> routed = route(List.of(trail.toward(receiver)), sender);
      if (routed.stream().allMatch(it -> it.verdict() == BLOCKED)) {
        return routed;
      }
    }
    List<Trail> sent =
        route(filter(List.of(trail.toward(receiver)), sender, Direction.OUTBOUND), sender);
    return reply(filter(access(sent, sender, receiver), receiver, Direction.INBOUND), receiver);
  }

  /**
   * Azure's pages say that a peering without network access only shrinks the VirtualNetwork tag,
   * yet machines without security groups were seen to be cut off.
   */
  List<Trail> access(List<Trail> trails, Group sender, Group receiver) {
    Link link = sender.site.routes().around().links().get(receiver.site.network());
    if (link == null || link.access().and(link.accessBack()) == Verdict.YES) {
      return trails;
    }
    Ref<?> id =
        link.access() == Verdict.YES && link.back().isPresent()
            ? link.back().get().id()
            : link.peering().id();
    String advice = "Allow virtual network access on both peerings.";
    Gate gate =
        link.access().or(link.accessBack()) == Verdict.NO
                && sender.hasNoSecurityGroup()
                && receiver.hasNoSecurityGroup()
            ? words.blocked(
                Hop.Kind.PEERING,
                id,
                () -> words.named(id) + " does not allow virtual network access",
                advice)
            : link.access().and(link.accessBack()) == Verdict.NO
                ? words.unknown(
                    Hop.Kind.PEERING,
                    id,
                    () ->
                        words.named(id)
                            + " does not allow virtual network access, and it is not documented what passes then",
                    advice)
                : words.missing(
                    Hop.Kind.PEERING,
                    id,
                    "it is not known whether both sides of "
                        + words.named(id)
                        + " allow virtual network access");
    return each(trails, (trail, out) -> out.add(trail.then(gate)));
  }

  /** To addresses outside the topology. The way out is for those on the internet. */
  List<Trail> leave(Trail trail, Group sender, Gate wayOut) {
    return each(
        route(filter(List.of(trail), sender, Direction.OUTBOUND), sender),
        (routed, out) -> out.add(routed.to().isOnInternet() ? routed.then(wayOut) : routed));
  }

  /** Security groups apply to the host's own services only through the AzurePlatform tags. */
  Gate toPlatform(Group sender) {
    for (Ref<SecurityGroup> id :
        Stream.concat(sender.nicSecurityGroup().stream(), sender.site.securityGroup().stream())
            .toList()) {
      if (network.filterOf(id, Direction.OUTBOUND).map(Filter::mayNamePlatform).orElse(true)) {
        return words.unknown(
            Hop.Kind.SECURITY_RULE,
            id,
            () -> words.named(id) + " may have a rule for an AzurePlatform tag",
            "Check that rule against the service that is called.");
      }
    }
    return words.allowed(
        Hop.Kind.ROUTE,
        sender.subnet(),
        () -> "the host answers at that address, past routes and security groups");
  }

  /** From the address of the probes, which is neither translated nor routed. */
  List<Trail> fromPlatform(Trail trail, Group receiver) {
    Gate local =
        words.allowed(
            Hop.Kind.ROUTE, receiver.subnet(), () -> "the host sends it straight to the machine");
    return filter(List.of(trail.toward(receiver).then(local)), receiver, Direction.INBOUND);
  }

  /** A Standard public address is closed until a security group opens it. A Basic one is open. */
  Trail guard(Trail trail, Group receiver, Ref<?> entry, Verdict basic) {
    if (!receiver.hasNoSecurityGroup() || adminRules.isPresent()) {
      return trail;
    }
    Hop.Kind kind = Hop.Kind.NO_SECURITY_GROUP;
    Supplier<String> none =
        () ->
            "neither the NIC nor " + words.named(receiver.subnet()) + " has a security group, and ";
    return trail.then(
        switch (basic) {
          case YES ->
              words.allowed(kind, entry, () -> none.get() + "a Basic address is open without one");
          case NO ->
              words.blocked(
                  kind,
                  receiver.subnet(),
                  () -> none.get() + "a Standard address is closed without one",
                  "Attach a security group with a rule that allows "
                      + trail.currentPorts()
                      + " from the clients.");
          case UNKNOWN ->
              words.unknown(
                  kind,
                  entry,
                  () -> none.get() + "the SKU of " + words.named(entry) + " is not known",
                  Wording.ADD_INPUT);
        });
  }

  /** The probes of a load-balancing rule, to the members of a group. */
  List<Trail> probes(LoadBalancingRule rule, Group members) {
    Optional<Ref<Probe>> id = Gaps.link(rule, LoadBalancingRule.PROBE, PROBE);
    Optional<PortSet> port =
        id.flatMap(network.topology()::find)
            .filter(Probe.PORT::isKnown)
            .flatMap(it -> tcp(it.port()));
    Party source = Party.probe(members.profile.version());
    List<Trail> start =
        List.of(
            new Trail(null, source, members.party(), port.orElse(PortSet.allPorts()))
                .toward(members));
    return id.isEmpty() ? start : filter(start, members, Direction.INBOUND);
  }

  static Optional<PortSet> tcp(int port) {
    return port < 1 || port > 65535 ? Optional.empty() : Optional.of(PortSet.port(port));
  }

  /** Splits a trail by which members the probes reach. Probes on an unknown port try them all. */
  void healthy(Trail trail, Ref<?> probe, List<Trail> probes, List<Trail> out) {
    Ranges<BigInteger> left = trail.to().addresses();
    for (Reachability verdict : Reachability.values()) {
      for (Trail sent : probes) {
        Ranges<BigInteger> members =
            healthOf(sent) == verdict ? left.intersection(sent.to().addresses()) : Ranges.none();
        if (!members.isEmpty()) {
          left = left.minus(members);
          out.add(
              trail
                  .between(trail.from(), trail.to().at(members))
                  .then(Gate.of(verdict, () -> probeHop(probe, sent, verdict))));
        }
      }
    }
  }

  static Reachability healthOf(Trail probe) {
    return probe.gate().sure().containsAll(probe.ports())
        ? ALLOWED
        : probe.verdict() == BLOCKED ? BLOCKED : UNKNOWN;
  }

  private Hop probeHop(Ref<?> probe, Trail sent, Reachability verdict) {
    String name = TrafficGraph.isPool(probe) ? "the gateway's probe" : words.named(probe);
    if (verdict == ALLOWED) {
      return words.hop(Hop.Kind.PROBE, verdict, probe, null, name + " reaches the member", null);
    }
    if (verdict == UNKNOWN && !sent.ports().equals(sent.ports().first())) {
      return words.hop(
          Hop.Kind.PROBE,
          verdict,
          probe,
          null,
          "the port of " + name + " is not known",
          Wording.ADD_INPUT);
    }
    Hop cause =
        sent.gate().at(sent.ports().first()).hops().stream()
            .filter(hop -> hop.verdict() == verdict)
            .findFirst()
            .orElseThrow();
    return new Hop(
        Hop.Kind.PROBE,
        verdict,
        cause.resource(),
        cause.resourceName(),
        cause.rule(),
        cause.origin(),
        name
            + (verdict == BLOCKED ? " fails, so the member gets no traffic: " : " may fail: ")
            + cause.reason(),
        cause.advice());
  }
}
