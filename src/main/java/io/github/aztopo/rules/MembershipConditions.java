package io.github.aztopo.rules;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.Lists;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.Joins;
import io.github.aztopo.traffic.TrafficGraph;
import io.github.aztopo.value.RefGlob;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The conditions on which pools a VM, a NIC or a scale set is in. */
final class MembershipConditions {
  private MembershipConditions() {}

  static Condition<Resource> behindAny() {
    return forMachines(
        "be behind a load balancer",
        topology -> judge(topology, LOAD_BALANCER, owner -> true, Optional.empty()));
  }

  /**
   * Membership of the named pool, or of any pool of the named load balancer or gateway. It may be a
   * glob.
   */
  static Condition<Resource> within(String description, ResourceType<?> type, String name) {
    ResourceType<?> ofGateway = type == POOL ? APP_GATEWAY_POOL : APPLICATION_GATEWAY;
    Optional<Ref<?>> gatewayId = Ref.tryParseId(name).filter(id -> id.type() == ofGateway);
    Ref<?> usual = gatewayId.orElseGet(() -> Ref.parse(type, name));
    return forMachines(
        description,
        topology -> {
          if (RefGlob.isGlob(usual)) {
            return withinAny(
                topology, usual, name.startsWith("/") ? usual : Ref.parse(ofGateway, name));
          }
          Gaps gaps = TrafficGraph.of(topology).gaps();
          Ref<?> written =
              gaps.status(usual) == RefStatus.DANGLING
                      && !name.startsWith("/")
                      && gaps.status(Ref.parse(ofGateway, name)) != RefStatus.DANGLING
                  ? Ref.parse(ofGateway, name)
                  : usual;
          if (gaps.status(written) == RefStatus.UNKNOWN) {
            return machine -> Observation.unknown(gaps.why(written));
          }
          Ref<?> wanted = topology.resolve(written);
          Ref<?> path = wanted.withoutSubscription();
          return judge(
              topology,
              wanted.type(),
              owner -> owner.equals(wanted) || owner.equals(path),
              hiddenAddresses(topology, wanted));
        });
  }

  private static Function<Resource, Observation> withinAny(
      Topology topology, Ref<?> glob, Ref<?> ofGateways) {
    if (RefGlob.fitsNothing(ofGateways, topology)) {
      return withinAny(topology, glob);
    }
    Function<Resource, Observation> gateways = withinAny(topology, ofGateways);
    if (RefGlob.fitsNothing(glob, topology)) {
      return gateways;
    }
    Function<Resource, Observation> balancers = withinAny(topology, glob);
    return machine -> balancers.apply(machine).combine(gateways.apply(machine), Verdict::or);
  }

  private static Function<Resource, Observation> withinAny(Topology topology, Ref<?> glob) {
    List<Ref<?>> wanted = RefGlob.resolve(glob, topology);
    Set<Ref<?>> ids = new HashSet<>(wanted);
    wanted.forEach(id -> ids.add(id.withoutSubscription()));
    Optional<String> doubt =
        RefGlob.mayFitMore(glob, topology)
            ? Optional.of("the name of some " + glob.type() + " is not known")
            : wanted.stream().flatMap(id -> hiddenAddresses(topology, id).stream()).findFirst();
    return judge(topology, glob.type(), ids::contains, doubt);
  }

  // A pool that is managed elsewhere may list a machine's address, unless it is known to hold NICs:
  // Azure does not mix the two.
  private static Optional<String> hiddenAddresses(Topology topology, Ref<?> wanted) {
    boolean hidden =
        topology.status(wanted) == RefStatus.EXTERNAL
            && topology.associations().stream()
                .flatMap(association -> association.pool().stream())
                .noneMatch(pool -> owner(pool, wanted.type()).equals(wanted));
    return hidden ? Optional.of(TrafficGraph.of(topology).gaps().why(wanted)) : Optional.empty();
  }

  private static Function<Resource, Observation> judge(
      Topology topology, ResourceType<?> level, Predicate<Ref<?>> wanted, Optional<String> doubt) {
    ResourceType<?> pools = level == POOL || level == LOAD_BALANCER ? POOL : APP_GATEWAY_POOL;
    Joins joins =
        new Joins(
            TrafficGraph.of(topology),
            target ->
                target.type() == pools
                    && (target.isUnknown() || wanted.test(owner(target, level))));
    return machine -> {
      Found<Ref<?>> targets = joins.of(machine);
      List<Ref<?>> owners =
          targets.known().stream()
              .sorted()
              .filter(target -> target.type() == pools)
              .<Ref<?>>map(pool -> owner(pool, level))
              .distinct()
              .toList();
      String names = Names.list(Lists.transform(owners, topology::displayName));
      return Evidence.conclude(
          owners.stream().anyMatch(wanted),
          owners.isEmpty()
              ? "it is in no pool"
              : (level == pools ? "it is in " : "it is behind ") + names,
          targets.mayBeMore().or(() -> doubt));
    };
  }

  /** The pool itself, or its load balancer or gateway. */
  private static Ref<?> owner(Ref<?> pool, ResourceType<?> level) {
    return level == pool.type() ? pool : pool.root();
  }

  private static Condition<Resource> forMachines(
      String description, Function<Topology, Function<Resource, Observation>> judge) {
    return Condition.builtIn(description, judge).onlyFor(VM, NIC, SCALE_SET);
  }
}
