package io.github.aztopo.traffic;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.graph.Traverser;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.PoolMembers;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.unknown.UnknownReads;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The traffic queries of {@link Topology}. Each returns what is known. Inside a user's lambda it
 * also reports that there may be more, so that the lambda's answer is not taken for a fact.
 */
public final class Queries {
  private final TrafficGraph graph;
  private final Topology topology;
  private final Supplier<ImmutableSetMultimap<Ref<Nic>, Ref<BackendPool>>> nicToPool =
      UnknownReads.memoize(this::indexNics);
  private final Supplier<ImmutableSetMultimap<Ref<Vm>, Ref<LoadBalancer>>> vmToLoadBalancer =
      UnknownReads.memoize(this::indexVms);
  private final Supplier<Joins> poolJoins;
  private final Supplier<Optional<String>> anyOpenVm = UnknownReads.memoize(this::findOpenVm);

  Queries(TrafficGraph graph) {
    this.graph = graph;
    this.topology = graph.topology();
    this.poolJoins = UnknownReads.memoize(() -> new Joins(graph, target -> target.type() == POOL));
  }

  public ImmutableSetMultimap<Ref<Nic>, Ref<BackendPool>> nicToPool() {
    report(() -> graph.gaps().undecidedMembers(Ref.unknown(POOL)).or(anyOpenVm));
    return nicToPool.get();
  }

  public ImmutableSetMultimap<Ref<Vm>, Ref<LoadBalancer>> vmToLoadBalancer() {
    report(anyOpenVm);
    return vmToLoadBalancer.get();
  }

  public ImmutableSet<Ref<LoadBalancer>> loadBalancersOf(Vm vm) {
    report(() -> poolJoins.get().of(vm).mayBeMore());
    return vmToLoadBalancer.get().get(vm.id());
  }

  public ImmutableSet<Ref<BackendPool>> poolsOf(Vm vm) {
    report(() -> poolJoins.get().of(vm).mayBeMore());
    if (vm.nics().size() == 1) {
      return nicToPool.get().get(vm.nics().get(0));
    }
    List<Ref<BackendPool>> pools = new ArrayList<>();
    vm.nics().forEach(nic -> pools.addAll(nicToPool.get().get(nic)));
    return ImmutableSet.copyOf(ImmutableList.sortedCopyOf(pools));
  }

  public PoolMembers membersOf(Ref<BackendPool> pool) {
    report(() -> graph.gaps().moreMembers(pool));
    return new PoolMembers(
        ImmutableList.copyOf(
            Lists.transform(graph.members().associationsTo(pool), Association::ipConfiguration)),
        topology.children(pool, POOL_ADDRESS),
        topology.referrers(pool, SCALE_SET));
  }

  public ImmutableList<IpConfiguration> holdersOf(PoolAddress member) {
    return known(
        () -> {
          ImmutableList<IpConfiguration> holders = graph.addresses().holdersOf(member);
          return new Found<>(
              holders, holders.isEmpty() ? graph.from(member.id()).mayBeMore() : Optional.empty());
        });
  }

  public ImmutableList<Vm> vmsIn(Ref<?> target) {
    // No traffic passes through an application security group, so it has no hops.
    List<Resource> reached =
        target.type() == APPLICATION_SECURITY_GROUP
            ? known(() -> machinesOf(graph.membersOf(target)))
            : downstreamOf(target, id -> !TrafficGraph.isFrontend(id));
    return ImmutableList.copyOf(Iterables.filter(reached, Vm.class));
  }

  private Found<Resource> machinesOf(Found<Member> members) {
    return new Found<>(
        members.known().stream()
            .<Ref<?>>map(Member::machine)
            .distinct()
            .sorted()
            .<Resource>flatMap(id -> topology.find(id).stream())
            .collect(toImmutableList()),
        members.mayBeMore().or(() -> graph.gaps().moreReferrers(Ref.unknown(NIC), VM)));
  }

  public ImmutableList<Resource> downstreamOf(Ref<?> start) {
    return downstreamOf(start, id -> true);
  }

  private ImmutableList<Resource> downstreamOf(Ref<?> start, Predicate<Ref<?>> entered) {
    return known(
        () -> {
          Found.Builder<Resource> reached = new Found.Builder<>();
          Function<Ref<?>, List<Ref<?>>> next =
              node -> {
                Found<Hop> hops = graph.from(node);
                hops.mayBeMore().ifPresent(reached::mayBeMore);
                return hops.known().stream().<Ref<?>>map(Hop::to).filter(entered).toList();
              };
          for (Ref<?> id :
              ImmutableList.sortedCopyOf(
                  Traverser.<Ref<?>>forGraph(next::apply).breadthFirst(next.apply(start)))) {
            if (id.type() != IP_CONFIGURATION && id.type() != POOL_ADDRESS) {
              topology.find(id).ifPresent(reached::add);
            }
          }
          return reached.build();
        });
  }

  public ImmutableSet<Ref<Frontend>> frontendsOf(Ref<BackendPool> pool) {
    return ImmutableSortedSet.copyOf(
        Lists.transform(known(() -> graph.entries().frontendsOf(pool)), id -> id.as(FRONTEND)));
  }

  public ImmutableSet<Ref<?>> entriesOf(Vm vm) {
    return ImmutableSet.copyOf(new TreeSet<>(known(() -> graph.entries().of(vm))));
  }

  public ImmutableSet<Ref<?>> publicEntriesOf(Vm vm) {
    return ImmutableSet.copyOf(new TreeSet<>(known(() -> graph.entries().publicOf(vm))));
  }

  private static <T> ImmutableList<T> known(Supplier<Found<T>> search) {
    Found<T> found = UnknownReads.unwatched(search);
    report(found::mayBeMore);
    return found.known();
  }

  /** Tells a watched lambda why an answer may be incomplete, if it may. */
  public static void report(Supplier<Optional<String>> mayBeMore) {
    if (UnknownReads.isWatching()) {
      UnknownReads.unwatched(mayBeMore).ifPresent(UnknownReads::report);
    }
  }

  private Optional<String> findOpenVm() {
    return topology.all(VM).stream()
        .flatMap(vm -> poolJoins.get().of(vm).mayBeMore().stream())
        .findFirst();
  }

  private ImmutableSetMultimap<Ref<Nic>, Ref<BackendPool>> indexNics() {
    List<Map.Entry<Ref<Nic>, Ref<BackendPool>>> pairs = new ArrayList<>();
    for (Member member : graph.members().all()) {
      if (member.target().type() == POOL) {
        member.nic().ifPresent(nic -> pairs.add(Map.entry(nic, member.target().as(POOL))));
      }
    }
    pairs.sort(
        Map.Entry.<Ref<Nic>, Ref<BackendPool>>comparingByKey()
            .thenComparing(Map.Entry.comparingByValue()));
    return ImmutableSetMultimap.copyOf(pairs);
  }

  private ImmutableSetMultimap<Ref<Vm>, Ref<LoadBalancer>> indexVms() {
    return byVm(nicToPool.get(), topology);
  }

  /** The pools of NICs as the load balancers of their VMs, in order. */
  public static ImmutableSetMultimap<Ref<Vm>, Ref<LoadBalancer>> byVm(
      ImmutableSetMultimap<Ref<Nic>, Ref<BackendPool>> nicToPool, Topology topology) {
    ImmutableSetMultimap.Builder<Ref<Vm>, Ref<LoadBalancer>> index = ImmutableSetMultimap.builder();
    for (Vm vm : topology.all(VM)) {
      for (Ref<Nic> nic : vm.nics()) {
        nicToPool.get(nic).forEach(pool -> index.put(vm.id(), pool.parent(LOAD_BALANCER)));
      }
    }
    return index.orderValuesBy(Comparator.naturalOrder()).build();
  }
}
