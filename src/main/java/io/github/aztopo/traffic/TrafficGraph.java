package io.github.aztopo.traffic;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.BASTION;
import static io.github.aztopo.model.ResourceType.FIREWALL;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NETWORK_GATEWAY;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PRIVATE_ENDPOINT;
import static io.github.aztopo.model.ResourceType.PRIVATE_LINK_SERVICE;
import static io.github.aztopo.model.ResourceType.VM;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.traffic.Member.AdminState;
import io.github.aztopo.unknown.UnknownReads;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What leads to what, for inbound traffic. Rules, outages, diffs, diagrams and assertions all read
 * it, so that they agree.
 *
 * <pre>
 * profile - endpoint - public IP - frontend - rule - pool - IP configuration - VM
 *                      public IP - gateway frontend - listener - rule - path map - pool - ...
 * </pre>
 *
 * <p>A public IP may also lead straight to an IP configuration, a NAT rule or NAT pool to its
 * members, and a pool to a scale set, a bare address or another frontend. The graph shows how
 * things are wired, not whether they are enabled or healthy. It is thread-safe, and each part is
 * built on first use.
 */
public final class TrafficGraph {
  private static volatile @Nullable Function<Topology, TrafficGraph> accessor;

  private final Topology topology;
  private final Addresses addresses;
  private final Members members;
  private final Queries queries;
  private final Supplier<Gaps> gaps;
  private final Supplier<Hops> hops = UnknownReads.memoize(this::gatherHops);
  private final Supplier<Entries> entries = UnknownReads.memoize(() -> new Entries(this));
  private final Supplier<Boolean> everyVmIsLocated = UnknownReads.memoize(this::locateVms);
  private final Supplier<Boolean> everyFrontendIsLocated =
      UnknownReads.memoize(this::locateFrontends);
  private final Supplier<Set<Ref<?>>> poolsWithAdminStates =
      UnknownReads.memoize(this::findAdminStates);

  private final Map<Class<?>, Supplier<?>> analyses = new ConcurrentHashMap<>();

  /** For {@link Topology} alone: others call {@link #of}. */
  public TrafficGraph(Topology topology) {
    this.topology = topology;
    this.addresses = new Addresses(topology);
    this.members = new Members(topology, addresses);
    this.queries = new Queries(this);
    this.gaps = UnknownReads.memoize(() -> new Gaps(topology));
  }

  /**
   * Lets {@link Topology} share the graph that it keeps. An accessor there would put this package,
   * which is not exported, in its API.
   */
  public static void keptBy(Function<Topology, TrafficGraph> field) {
    accessor = field;
  }

  /** The one graph of a topology. */
  public static TrafficGraph of(Topology topology) {
    return requireNonNull(accessor).apply(topology);
  }

  private Hops gatherHops() {
    Hops all = new Hops();
    TrafficManagerHops.addTo(all, topology, gaps());
    LoadBalancerHops.addTo(all, topology, gaps());
    ApplicationGatewayHops.addTo(all, topology, gaps());
    for (NetworkService service : servicesOf(topology)) {
      service.publicIps().forEach(address -> all.add(address, service.id()));
      service.frontends().forEach(frontend -> all.add(service.id(), frontend));
    }
    for (IpConfiguration configuration : topology.all(IP_CONFIGURATION)) {
      configuration.publicIp().ifPresent(address -> all.add(address, configuration.id()));
    }
    return all;
  }

  /**
   * The firewalls, bastions, virtual network gateways, private endpoints and private link services.
   */
  public static List<NetworkService> servicesOf(Topology topology) {
    return Stream.of(FIREWALL, BASTION, NETWORK_GATEWAY, PRIVATE_ENDPOINT, PRIVATE_LINK_SERVICE)
        .flatMap(type -> topology.all(type).stream())
        .toList();
  }

  /** Whether it is a frontend, of a load balancer or of an application gateway. */
  public static boolean isFrontend(Ref<?> id) {
    return id.type() == FRONTEND || id.type() == APP_GATEWAY_FRONTEND;
  }

  /** Whether it is a backend pool, of a load balancer or of an application gateway. */
  public static boolean isPool(Ref<?> id) {
    return id.type() == POOL || id.type() == APP_GATEWAY_POOL;
  }

  public Topology topology() {
    return topology;
  }

  public Gaps gaps() {
    return gaps.get();
  }

  public Members members() {
    return members;
  }

  public Addresses addresses() {
    return addresses;
  }

  public Queries queries() {
    return queries;
  }

  public Entries entries() {
    return entries.get();
  }

  /** An analysis of the topology, worked out once however many rules ask for it. */
  public <T> T shared(Class<T> type, Function<Topology, T> analysis) {
    return type.cast(
        analyses
            .computeIfAbsent(type, unused -> UnknownReads.memoize(() -> analysis.apply(topology)))
            .get());
  }

  /** The hops that leave a node. */
  public Found<Hop> from(Ref<?> node) {
    ImmutableList.Builder<Hop> found =
        ImmutableList.<Hop>builder().addAll(hops.get().from.get(node));
    Optional<String> more = Optional.ofNullable(hops.get().moreFrom.get(node));
    if (node.type() == IP_CONFIGURATION) {
      List<Vm> vms = topology.vmsOf(node.parent(NIC));
      vms.forEach(vm -> found.add(Hop.of(node, vm.id())));
      return new Found<>(
          found.build(),
          vms.isEmpty() ? gaps().moreReferrers(node.parent(NIC), VM) : Optional.empty());
    } else if (node.type() == POOL_ADDRESS && couldBeAVm(node)) {
      more = Optional.of("it is not known who holds " + gaps().named(node));
    } else if (Gaps.TARGETS.contains(node.type())) {
      members.of(node).forEach(member -> found.add(hopTo(member)));
      more = more.or(() -> gaps().moreMembers(node));
    }
    return new Found<>(found.build(), more.or(() -> undescribed(node)));
  }

  /**
   * The hops that enter a node. For a machine, the input may also hide memberships: {@link Joins}
   * tells of those.
   */
  public Found<Hop> into(Ref<?> node) {
    ImmutableList.Builder<Hop> found =
        ImmutableList.<Hop>builder().addAll(hops.get().into.get(node));
    if (topology.find(node).orElse(null) instanceof Vm vm) {
      topology
          .nicsOf(vm)
          .forEach(nic -> nic.ipConfigurations().forEach(it -> found.add(Hop.of(it.id(), node))));
    } else if (!Gaps.TARGETS.contains(node.type())) {
      members.heldBy(Members.holderOf(node)).stream()
          .filter(
              member -> member.end().equals(node) && Gaps.TARGETS.contains(member.target().type()))
          .forEach(member -> found.add(hopTo(member)));
    }
    return new Found<>(
        found.build(),
        Optional.ofNullable(hops.get().moreInto.get(node)).or(() -> undescribed(node)));
  }

  private Hop hopTo(Member member) {
    Resource target = topology.find(member.target()).orElse(null);
    return Listener.TYPES.contains(member.target().type())
        ? new Hop(
            member.target(),
            member.end(),
            Optional.ofNullable(target).map(Listener::of).flatMap(Listener::backendPorts))
        : Hop.of(member.target(), member.end());
  }

  private Optional<String> undescribed(Ref<?> node) {
    if (topology.find(node).isPresent()) {
      return Optional.empty();
    }
    // The rules that lead to a pool are its load balancer's, so that is what is missing.
    return Optional.of(
        gaps()
            .why(
                isPool(node) && topology.status(node.root()) == RefStatus.EXTERNAL
                    ? node.root()
                    : node));
  }

  /** Where the known hops from a node lead. */
  public List<Ref<?>> next(Ref<?> node) {
    return Lists.transform(from(node).known(), Hop::to);
  }

  /** Where the known hops into a node come from. */
  public List<Ref<?>> previous(Ref<?> node) {
    return Lists.transform(into(node).known(), Hop::from);
  }

  /** The rules that listen on any of those ports of a frontend. */
  public Found<Ref<?>> listenersOn(Ref<?> frontend, Ports ports) {
    Found.Builder<Ref<?>> listeners = new Found.Builder<>();
    Found<Hop> rules = from(frontend);
    rules.mayBeMore().ifPresent(listeners::mayBeMore);
    for (Hop hop : rules.known()) {
      if (hop.ports().isEmpty()) {
        listeners.mayBeMore("the ports of " + gaps().named(hop.to()) + " are not known");
      } else if (hop.ports().get().overlaps(ports)) {
        listeners.add(hop.to());
      }
    }
    return listeners.build();
  }

  /**
   * The members of a pool, a NAT rule or a NAT pool. A member's administrative state counts if any
   * rule that serves the pool heeds it, or no rule serves it.
   */
  public Found<Member> membersOf(Ref<?> target) {
    return membersOf(target, () -> into(target));
  }

  /** The members of a pool as one of its rules sees them. */
  public Found<Member> membersOf(Ref<?> pool, Ref<?> rule) {
    return membersOf(
        pool, () -> new Found<>(ImmutableList.of(Hop.of(rule, pool)), Optional.empty()));
  }

  /** Azure heeds an administrative state only on a load-balancing rule that has a probe. */
  private Found<Member> membersOf(Ref<?> target, Supplier<Found<Hop>> served) {
    Found<Member> declared = new Found<>(members.of(target), gaps().moreMembers(target));
    if (!hasAdminStates(target)) {
      return declared;
    }
    Found<Hop> rules = served.get();
    boolean undecided = rules.mayBeMore().isPresent();
    for (Hop hop : rules.known()) {
      if (topology.find(hop.from()).orElse(null) instanceof LoadBalancingRule rule) {
        Optional<Tier> tier =
            topology
                .find(rule.loadBalancer())
                .filter(it -> it.knows(LoadBalancer.TIER))
                .map(LoadBalancer::tier);
        // A global load balancer has no probes of its own: it follows those of the regional ones.
        if ((rule.probe().isPresent() && !rule.probe().get().isUnknown())
            || tier.equals(Optional.of(Tier.GLOBAL))) {
          return declared;
        }
        undecided |=
            rule.probe().isPresent() || !rule.knows(LoadBalancingRule.PROBE) || tier.isEmpty();
      }
    }
    if (rules.isNothing()) {
      return declared;
    }
    ImmutableList.Builder<Member> seen = ImmutableList.builder();
    for (Member member : declared.known()) {
      boolean mayBeDrained =
          member.adminState() == AdminState.DOWN || member.adminState() == AdminState.UNKNOWN;
      seen.add(
          member.withAdminState(undecided && mayBeDrained ? AdminState.UNKNOWN : AdminState.NONE));
    }
    return new Found<>(seen.build(), declared.mayBeMore());
  }

  /** Whether rules may differ in the members that they see in a pool. */
  public boolean hasAdminStates(Ref<?> pool) {
    return poolsWithAdminStates.get().contains(pool);
  }

  private Set<Ref<?>> findAdminStates() {
    return members.all().stream()
        .filter(it -> it.adminState() != AdminState.NONE)
        .map(Member::target)
        .collect(toImmutableSet());
  }

  /**
   * Whether a NIC or a pool address with no known VM could still be on one that the input declares.
   */
  public boolean couldBeAVm(Ref<?> machine) {
    if (machine.type() != NIC && machine.type() != POOL_ADDRESS) {
      return false;
    }
    if (gaps().moreReferrers(Ref.unknown(NIC), VM).isPresent()) {
      return true;
    }
    if (machine.type() == NIC) {
      return machine.isUnknown();
    }
    return addresses.couldBeAnywhere(machine)
        || !addresses.lookalikesOf(machine).isEmpty()
        || (addresses.isIpAddress(machine)
            && (!everyVmIsLocated.get()
                || (machine.parent().isEmpty() && !everyFrontendIsLocated.get())));
  }

  /** A gateway's member may be an internal load balancer, which leads to VMs in turn. */
  private boolean locateFrontends() {
    return gaps().more(FRONTEND).isEmpty()
        && topology.all(FRONTEND).stream()
            .allMatch(it -> it.isPublic() || addresses.isLocated(it.id()));
  }

  private boolean locateVms() {
    return topology.all(VM).stream()
        .flatMap(vm -> vm.nics().stream())
        .allMatch(addresses::isLocated);
  }
}
