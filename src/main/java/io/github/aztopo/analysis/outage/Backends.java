package io.github.aztopo.analysis.outage;

import static io.github.aztopo.model.ResourceType.FIREWALL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;

import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.Member;
import io.github.aztopo.traffic.Member.AdminState;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The machines behind a pool, a NAT rule or a NIC, as {@link Dependency dependencies}. */
final class Backends {
  private final TrafficGraph graph;
  private final Topology topology;
  private final DependencyGraph dependencies;

  Backends(TrafficGraph graph, DependencyGraph dependencies) {
    this.graph = graph;
    this.topology = graph.topology();
    this.dependencies = dependencies;
  }

  /**
   * The members of a target.
   *
   * @param region where they are if the input does not tell
   * @param frontends what a member that is a frontend stands for
   */
  List<Dependency> of(
      Ref<?> target,
      Found<Member> members,
      Optional<Region> region,
      Function<Ref<?>, Dependency> frontends) {
    Set<Dependency> backends = new LinkedHashSet<>();
    for (Member member : members.known()) {
      if (member.adminState() == AdminState.DOWN) {
        backends.add(dependencies.idle(member.given(), "has the administrative state Down"));
        continue;
      }
      Dependency backend =
          member.endsAtFrontend() ? frontends.apply(member.end()) : machine(member, region);
      backends.add(under(member, backend));
    }
    boolean full = target.type() == NAT_RULE && !backends.isEmpty();
    if (!full && members.mayBeMore().isPresent()) {
      backends.add(
          dependencies.unidentified(
              target, region, "may have members that the input does not show"));
    }
    return new ArrayList<>(backends);
  }

  /** A backend that is not drained, as its administrative state leaves it. */
  private Dependency under(Member member, Dependency backend) {
    return switch (member.adminState()) {
      case UNKNOWN ->
          dependencies.all(
              backend.resource,
              List.of(backend, dependencies.doubt(member.given(), "may be drained")));
      case UP ->
          new Dependency(
              backend.resource,
              dependencies.circuit.all(backend.gate),
              List.of(backend),
              "has the administrative state Up, so some connections still go to it",
              "");
      case NONE, DOWN -> backend;
    };
  }

  private Dependency machine(Member member, Optional<Region> region) {
    if (topology.find(member.machine()).orElse(null) instanceof ScaleSet set) {
      return dependencies.once(set.id(), () -> scaleSet(set));
    }
    return member
        .nic()
        .map(nic -> behind(nic, region))
        .orElseGet(
            () ->
                unattached(
                    member.end(),
                    region,
                    member.end().type() == POOL_ADDRESS
                        ? "matches no NIC in the input"
                        : "leads outside the input"));
  }

  /** The VM that a NIC is on. With none in the input it may have one elsewhere, or be spare. */
  Dependency behind(Ref<Nic> nic, Optional<Region> fallback) {
    Optional<Region> region = topology.find(nic).flatMap(Resource::region).or(() -> fallback);
    Ref<?> machine = graph.members().machineOf(nic);
    return dependencies.once(
        machine,
        () -> {
          if (topology.find(machine).orElse(null) instanceof Vm vm) {
            return vm.stopped()
                ? dependencies.idle(machine, "is stopped")
                : dependencies.machine(
                    machine, Location.of(vm, vm.region().or(() -> region), 1), "");
          }
          return graph.gaps().status(nic) == RefStatus.DANGLING
              ? dependencies.missing(nic, region)
              : unattached(nic, region, "has no VM in the input");
        });
  }

  private Dependency unattached(Ref<?> id, Optional<Region> region, String note) {
    return graph.couldBeAVm(id) || id.type() == FIREWALL
        ? dependencies.unidentified(id, region, note)
        : dependencies.outside(id, region, note);
  }

  private Dependency scaleSet(ScaleSet set) {
    int copies = set.instances().orElse(Location.EVERYWHERE);
    return copies <= 0
        ? dependencies.idle(set.id(), "has no instances")
        : dependencies.machine(
            set.id(),
            Location.of(set, set.region(), copies),
            set.instances().isPresent()
                ? ""
                : "has a number of instances that the input does not tell");
  }
}
