package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.SCALE_SET;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimaps;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.model.Vm;
import io.github.aztopo.traffic.Member.AdminState;
import io.github.aztopo.unknown.UnknownReads;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Every membership of a topology, indexed from both ends on first use. */
public final class Members {
  private final Topology topology;
  private final Addresses addresses;
  private final Supplier<ImmutableListMultimap<Ref<Nic>, Association>> associationsByNic;
  private final Supplier<ImmutableListMultimap<Ref<?>, Association>> associationsByTarget;
  private final Supplier<ImmutableList<Member>> all = UnknownReads.memoize(this::gather);
  private final Supplier<ImmutableListMultimap<Ref<?>, Member>> byTarget =
      UnknownReads.memoize(() -> Multimaps.index(all(), Member::target));
  private final Supplier<ImmutableListMultimap<Ref<?>, Member>> byHolder =
      UnknownReads.memoize(() -> Multimaps.index(all(), member -> holderOf(member.end())));

  Members(Topology topology, Addresses addresses) {
    this.topology = topology;
    this.addresses = addresses;
    associationsByNic =
        UnknownReads.memoize(() -> Multimaps.index(topology.associations(), Association::nic));
    associationsByTarget =
        UnknownReads.memoize(() -> Multimaps.index(topology.associations(), Association::target));
  }

  /** Associations, then pool addresses, then scale sets, each in the topology's order. */
  public ImmutableList<Member> all() {
    return all.get();
  }

  /**
   * The known members of a target. {@link TrafficGraph#membersOf} also tells if there may be more.
   */
  public ImmutableList<Member> of(Ref<?> target) {
    return byTarget.get().get(target);
  }

  /** The memberships of a NIC, a scale set or a frontend. */
  public ImmutableList<Member> heldBy(Ref<?> holder) {
    return byHolder.get().get(holder);
  }

  public ImmutableList<Association> associationsOf(Ref<Nic> nic) {
    return associationsByNic.get().get(nic);
  }

  public ImmutableList<Association> associationsTo(Ref<?> target) {
    return associationsByTarget.get().get(target);
  }

  /** Whether a member is a scale set that is known to have no instances. */
  public boolean isEmptyScaleSet(Member member) {
    return member.template().isPresent()
        && !topology.find(member.given().as(SCALE_SET)).orElseThrow().mayHaveInstances();
  }

  /** The VM that a NIC is on or, with none in the input, the NIC. */
  public Ref<?> machineOf(Ref<Nic> nic) {
    List<Vm> vms = topology.vmsOf(nic);
    return vms.isEmpty() ? nic : vms.get(0).id();
  }

  /** The NIC of an IP configuration. Anything else holds its memberships itself. */
  static Ref<?> holderOf(Ref<?> end) {
    return end.type() == IP_CONFIGURATION ? end.parent(NIC) : end;
  }

  private ImmutableList<Member> gather() {
    ImmutableList.Builder<Member> members = ImmutableList.builder();
    Map<Ref<?>, Function<Ref<?>, AdminState>> states = new HashMap<>();
    for (Association association : topology.associations()) {
      Ref<?> given = association.ipConfiguration();
      AdminState state =
          states.computeIfAbsent(association.target(), this::adminStatesIn).apply(given);
      members.add(
          new Member(
              association.target(),
              given,
              given,
              machineOf(association.nic()),
              state,
              Optional.of(association),
              Optional.empty()));
    }
    for (PoolAddress address : topology.all(POOL_ADDRESS)) {
      List<IpConfiguration> holders = addresses.holdersOf(address);
      holders.forEach(holder -> members.add(member(address, holder.id(), machineOf(holder.nic()))));
      if (holders.isEmpty()) {
        Optional<Ref<Frontend>> frontend =
            address.address().isPresent()
                ? address.frontend()
                : Gaps.link(address, PoolAddress.FRONTEND, FRONTEND);
        Ref<?> end = frontend.isPresent() ? frontend.get() : address.id();
        members.add(member(address, end, end));
      }
    }
    topology.all(APP_GATEWAY_POOL).forEach(pool -> addListed(pool, members));
    for (ScaleSet set : topology.all(SCALE_SET)) {
      for (ScaleSetIpConfiguration template : set.ipConfigurations()) {
        for (Ref<?> target :
            ImmutableSet.<Ref<?>>copyOf(
                Iterables.concat(
                    template.pools(),
                    template.natPools(),
                    template.appGatewayPools(),
                    template.applicationSecurityGroups()))) {
          members.add(
              new Member(
                  target,
                  set.id(),
                  set.id(),
                  set.id(),
                  AdminState.NONE,
                  Optional.empty(),
                  Optional.of(template)));
        }
      }
    }
    return members.build();
  }

  private void addListed(AppGatewayPool pool, ImmutableList.Builder<Member> members) {
    Optional<Ref<VirtualNetwork>> network =
        topology.find(pool.gateway()).flatMap(addresses::networkOf);
    for (IpAddress address : pool.addresses()) {
      Ref<?> given = Addresses.literal(address.toString());
      List<Resource> holders =
          network.map(id -> addresses.holdersNear(id, address)).orElse(ImmutableList.of());
      // Two peers with one address break a rule of their own, and neither is surely the member.
      members.add(listed(pool, given, holders.size() == 1 ? holders.get(0).id() : given));
    }
    pool.hosts().stream()
        .map(Addresses::literal)
        .forEach(host -> members.add(listed(pool, host, host)));
  }

  private Member listed(AppGatewayPool pool, Ref<?> given, Ref<?> end) {
    Ref<?> machine = end.type() == IP_CONFIGURATION ? machineOf(end.parent(NIC)) : end;
    return new Member(
        pool.id(), given, end, machine, AdminState.NONE, Optional.empty(), Optional.empty());
  }

  private static Member member(PoolAddress address, Ref<?> end, Ref<?> machine) {
    AdminState state =
        !address.knows(PoolAddress.DRAINED)
            ? AdminState.UNKNOWN
            : address.drained()
                ? AdminState.DOWN
                : address.forcedUp() ? AdminState.UP : AdminState.NONE;
    return new Member(
        address.pool(), address.id(), end, machine, state, Optional.empty(), Optional.empty());
  }

  private Function<Ref<?>, AdminState> adminStatesIn(Ref<?> target) {
    if (!(topology.find(target).orElse(null) instanceof BackendPool pool)) {
      AdminState state = target.type() == POOL ? AdminState.UNKNOWN : AdminState.NONE;
      return member -> state;
    }
    Set<Ref<?>> drained = new HashSet<>(pool.drainedMembers());
    Set<Ref<?>> forcedUp = new HashSet<>(pool.forcedUpMembers());
    AdminState otherwise =
        pool.knows(BackendPool.DRAINED_MEMBERS) ? AdminState.NONE : AdminState.UNKNOWN;
    return member ->
        drained.contains(member)
            ? AdminState.DOWN
            : forcedUp.contains(member) ? AdminState.UP : otherwise;
  }
}
