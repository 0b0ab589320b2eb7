package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_GATEWAY;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.reach.Reachability.ALLOWED;

import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.OutboundRule;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.PublicIpPrefix;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.Reachability;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.Joins;
import io.github.aztopo.traffic.Member;
import io.github.aztopo.unknown.UnknownReads;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Judges whether a host gets a public source address, once its routes send it to the internet. */
final class WayOut {
  /**
   * What decides among hosts of one subnet.
   *
   * @param own a public IP of its own
   * @param pools those that it joins, and whether by address
   * @param morePools whether it may join others
   * @param byDefault whether the kind of machine gets default outbound access
   */
  private record Means(
      Verdict own,
      Map<Ref<?>, Boolean> pools,
      boolean morePools,
      boolean secondary,
      Verdict byDefault) {}

  /** One way that serves some ports, or may. */
  private record Way(Verdict works, PortSet ports, Ref<?> resource, String reason) {}

  private static final String REMEDY =
      "Attach a NAT gateway to the subnet, or put the machine in the pool of an outbound rule.";

  private final Network network;
  private final Topology topology;
  private final Wording words;
  private final Supplier<Set<String>> balancedSets = UnknownReads.memoize(this::findBalancedSets);
  private final Supplier<Joins> joins;

  WayOut(Network network) {
    this.network = network;
    this.topology = network.topology();
    this.words = network.words();
    this.joins =
        UnknownReads.memoize(() -> new Joins(network.graph(), target -> target.type() == POOL));
  }

  /** The parts of a group that leave alike, each with its gate. */
  Map<Group, Gate> of(Group group) {
    Map<Group, Gate> gates = new LinkedHashMap<>();
    group.by(this::meansOf).forEach((means, part) -> gates.put(part, judge(part, means)));
    return gates;
  }

  private Means meansOf(Host host) {
    Map<Ref<?>, Boolean> pools = new LinkedHashMap<>();
    for (Member member : host.memberships) {
      if (member.target().type() == POOL) {
        pools.put(member.target(), member.given().type() == POOL_ADDRESS);
      }
    }
    Resource machine = topology.find(host.machine()).orElse(null);
    Verdict byDefault = Verdict.YES;
    if (machine instanceof ScaleSet set) {
      byDefault = ScaleSet.FLEXIBLE.isKnown(set) ? Verdict.of(!set.flexible()) : Verdict.UNKNOWN;
    } else if (host.secondary
        || (machine instanceof Vm vm
            && vm.availabilitySet()
                .map(Names::fold)
                .filter(balancedSets.get()::contains)
                .isPresent())) {
      byDefault = Verdict.UNKNOWN;
    }
    Verdict own =
        host.id().type() == APPLICATION_GATEWAY
            ? Verdict.YES
            : host.publicIp
                .map(id -> id.isUnknown() ? Verdict.UNKNOWN : Verdict.YES)
                .orElse(Verdict.NO);
    return new Means(
        own,
        pools,
        machine != null && joins.get().of(machine).mayBeMore().isPresent(),
        host.secondary,
        byDefault);
  }

  /** A Standard load balancer can take default access from a member's whole availability set. */
  private Set<String> findBalancedSets() {
    Set<String> sets = new HashSet<>();
    for (Member member : network.graph().members().all()) {
      if (member.target().type() == POOL
          && topology.find(member.machine()).orElse(null) instanceof Vm vm
          && vm.availabilitySet().isPresent()
          && isBasic(member.target()) != Verdict.YES) {
        sets.add(Names.fold(vm.availabilitySet().get()));
      }
    }
    return sets;
  }

  private Gate judge(Group group, Means means) {
    List<Way> ways = new ArrayList<>();
    Ref<?> first = group.hosts().get(0).id();
    Optional<Way> nat = throughNatGateway(group);
    nat.ifPresent(ways::add);
    ways.add(
        new Way(
            means.own(),
            PortSet.allPorts(),
            first,
            means.own() == Verdict.YES
                ? "it leaves from its own public IP"
                : "it is not known whether it has a public IP"));
    means.pools().keySet().forEach(pool -> addThroughPool(pool, group, means, ways));
    if (means.morePools()) {
      ways.add(
          new Way(
              Verdict.UNKNOWN,
              PortSet.allPorts(),
              first,
              "the pools that it joins are not all known"));
    }
    Way last = byDefault(group, means);
    ways.add(last);
    // A NAT gateway takes over from every other way. What one without an address leaves of them is
    // not documented.
    boolean overruled = nat.filter(way -> way.works() != Verdict.YES).isPresent();
    if (overruled && nat.get().works() == Verdict.NO) {
      ways.remove(last);
    }
    PortSet sure = PortSet.noPorts();
    PortSet possible = PortSet.noPorts();
    for (Way way : ways) {
      sure = way.works() == Verdict.YES && !overruled ? sure.union(way.ports()) : sure;
      possible = way.works() != Verdict.NO ? possible.union(way.ports()) : possible;
    }
    Gate verdicts = new Gate(sure, possible, Gate.OPEN.explanation());
    return new Gate(
        sure,
        possible,
        port -> explain(ways, overruled ? nat.get() : null, last, verdicts.verdict(port), port));
  }

  private Gate.Ruling explain(
      List<Way> ways, @Nullable Way overruling, Way last, Reachability verdict, PortSet port) {
    Verdict wanted = verdict == ALLOWED ? Verdict.YES : Verdict.UNKNOWN;
    PortSet alike = PortSet.allPorts();
    for (Way way : ways) {
      alike =
          way.ports().overlaps(port) ? alike.intersection(way.ports()) : alike.minus(way.ports());
    }
    Way deciding =
        overruling != null
            ? overruling
            : ways.stream()
                .filter(way -> way.works() == wanted && way.ports().overlaps(port))
                .findFirst()
                .orElse(last);
    String advice =
        verdict == ALLOWED
            ? null
            : overruling != null && overruling.works() == Verdict.NO
                ? "Give the NAT gateway a public IP or a prefix."
                : REMEDY;
    return new Gate.Ruling(
        alike,
        List.of(
            words.hop(
                Hop.Kind.WAY_OUT, verdict, deciding.resource(), null, deciding.reason(), advice)));
  }

  private Optional<Way> throughNatGateway(Group group) {
    Optional<Ref<NatGateway>> id =
        group
            .site
            .declared()
            .map(subnet -> Gaps.link(subnet, Subnet.NAT_GATEWAY, NAT_GATEWAY))
            .orElse(Optional.of(Ref.unknown(NAT_GATEWAY)))
            .or(
                () ->
                    topology.referrers(group.site.network(), NAT_GATEWAY).stream()
                        .map(NatGateway::id)
                        .findFirst());
    if (id.isEmpty()) {
      return Optional.empty();
    }
    NatGateway gateway = topology.find(id.get()).orElse(null);
    if (gateway == null) {
      return Optional.of(
          new Way(
              Verdict.UNKNOWN,
              PortSet.allPorts(),
              group.subnet(),
              "the NAT gateway of " + words.named(group.subnet()) + " is not known"));
    }
    IpVersion version = group.profile.version();
    List<Verdict> addresses = new ArrayList<>();
    // An address that the input does not describe is taken for IPv4, the only kind that all take.
    Verdict undescribed = version == IpVersion.IPV4 ? Verdict.YES : Verdict.UNKNOWN;
    gateway
        .publicIps()
        .forEach(
            ip ->
                addresses.add(
                    topology
                        .find(ip)
                        .filter(PublicIp.VERSION::isKnown)
                        .map(it -> Verdict.of(it.version() == version))
                        .orElse(undescribed)));
    gateway
        .publicIpPrefixes()
        .forEach(
            ip ->
                addresses.add(
                    topology
                        .find(ip)
                        .filter(PublicIpPrefix.VERSION::isKnown)
                        .map(it -> Verdict.of(it.version() == version))
                        .orElse(undescribed)));
    boolean complete =
        NatGateway.PUBLIC_IPS.isKnown(gateway) && NatGateway.PUBLIC_IP_PREFIXES.isKnown(gateway);
    Verdict works = addresses.stream().reduce(complete ? Verdict.NO : Verdict.UNKNOWN, Verdict::or);
    String name = words.named(gateway.id());
    return Optional.of(
        new Way(
            works,
            PortSet.allPorts(),
            gateway.id(),
            works == Verdict.YES
                ? "it leaves through " + name
                : works == Verdict.NO
                    ? name + " has no public " + version + " address"
                    : "the addresses of " + name + " are not known"));
  }

  private void addThroughPool(Ref<?> pool, Group group, Means means, List<Way> ways) {
    Gaps gaps = network.gaps();
    Optional<String> more =
        topology.find(pool).isEmpty()
            ? Optional.of(gaps.why(pool))
            : gaps.moreReferrers(pool, OUTBOUND_RULE)
                .or(() -> gaps.moreReferrers(pool, LOAD_BALANCING_RULE));
    more.ifPresent(reason -> ways.add(new Way(Verdict.UNKNOWN, PortSet.allPorts(), pool, reason)));
    if (topology.find(pool).isEmpty()) {
      return;
    }
    for (OutboundRule rule : topology.referrers(pool, OUTBOUND_RULE)) {
      boolean known = OutboundRule.PROTOCOL.isKnown(rule);
      ways.add(
          way(
              known ? Verdict.YES : Verdict.UNKNOWN,
              known ? rule.protocol() : Protocol.ALL,
              rule.id()));
    }
    Verdict basic = isBasic(pool);
    for (LoadBalancingRule rule : topology.referrers(pool, LOAD_BALANCING_RULE)) {
      boolean known = LoadBalancingRule.PROTOCOL.isKnown(rule);
      Verdict works =
          network
              .isPublic(rule.frontend())
              .and(
                  LoadBalancingRule.DISABLE_OUTBOUND_SNAT.isKnown(rule)
                      ? Verdict.of(!rule.disableOutboundSnat())
                      : Verdict.UNKNOWN)
              .and(Verdict.of(!means.secondary()))
              // Azure does not document whether a rule's implicit translation serves a private
              // subnet.
              .and(known && isOpen(group) == Verdict.YES ? Verdict.YES : Verdict.UNKNOWN);
      ways.add(
          way(works, known && basic != Verdict.YES ? rule.protocol() : Protocol.ALL, rule.id()));
    }
  }

  private Way way(Verdict works, Protocol protocol, Ref<?> rule) {
    return new Way(
        works,
        PortSet.of(protocol, 1, 65535),
        rule,
        (works == Verdict.YES ? "it leaves" : "it may leave")
            + " through the frontend of "
            + words.named(rule));
  }

  private Way byDefault(Group group, Means means) {
    String none = "it has no NAT gateway, public IP or outbound rule for that, and ";
    Verdict works =
        isOpen(group)
            .and(means.byDefault())
            .and(
                means.morePools() || group.profile.version() == IpVersion.IPV6
                    ? Verdict.UNKNOWN
                    : Verdict.YES);
    if (works == Verdict.NO) {
      return isOpen(group) == Verdict.NO
          ? new Way(
              works,
              PortSet.allPorts(),
              group.subnet(),
              none + words.named(group.subnet()) + " has no default outbound access")
          : new Way(
              works,
              PortSet.allPorts(),
              group.hosts().get(0).id(),
              none + "a Flexible scale set gets no default outbound access");
    }
    for (Map.Entry<Ref<?>, Boolean> joined : means.pools().entrySet()) {
      Ref<?> pool = joined.getKey();
      Verdict keeps = joined.getValue() ? Verdict.YES : isBasic(pool);
      if (keeps == Verdict.NO) {
        return new Way(
            Verdict.NO,
            PortSet.allPorts(),
            pool,
            none
                + "joining "
                + words.named(pool)
                + " of a Standard load balancer takes away default outbound access");
      }
      works = works.and(keeps);
    }
    return new Way(
        works,
        PortSet.allPorts(),
        group.subnet(),
        works == Verdict.YES
            ? "it leaves by default outbound access"
            : none + "it is not known whether it keeps default outbound access");
  }

  private static Verdict isOpen(Group group) {
    return group
        .site
        .declared()
        .filter(Subnet.DEFAULT_OUTBOUND_ACCESS::isKnown)
        .map(it -> Verdict.of(it.defaultOutboundAccess()))
        .orElse(Verdict.UNKNOWN);
  }

  private Verdict isBasic(Ref<?> pool) {
    return network.isBasic(pool.root());
  }
}
