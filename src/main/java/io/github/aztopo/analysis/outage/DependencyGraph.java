package io.github.aztopo.analysis.outage;

import static io.github.aztopo.model.ResourceType.PROFILE;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.aztopo.analysis.outage.Circuit.Gate;
import io.github.aztopo.analysis.outage.Location.Impact;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Makes each {@link Dependency} once, and finds those that a loss strikes directly. */
final class DependencyGraph {
  /** Far above the ten levels of nesting that Azure allows, and far below the stack's depth. */
  private static final int DEEPEST = 100;

  private record Placed(Dependency part, Location location) {}

  final Circuit circuit = new Circuit();
  private final Topology topology;
  private final TrafficGraph graph;
  private final Map<Object, Dependency> made = new HashMap<>();
  private final Set<Object> underWay = new HashSet<>();
  private final ListMultimap<Optional<Region>, Placed> byRegion = ArrayListMultimap.create();
  private final Map<Ref<?>, Placed> machines = new HashMap<>();
  private final List<Placed> unidentified = new ArrayList<>();

  DependencyGraph(TrafficGraph graph) {
    this.topology = graph.topology();
    this.graph = graph;
  }

  /** The part for a resource. Where it would rely on itself, it gets an unknown in its place. */
  Dependency once(Ref<?> resource, Supplier<Dependency> maker) {
    return once(resource, resource, maker);
  }

  Dependency once(Object key, Ref<?> resource, Supplier<Dependency> maker) {
    Dependency part = made.get(key);
    if (part != null) {
      return part;
    }
    if (underWay.size() >= DEEPEST) {
      return unidentified(resource, Optional.empty(), "is nested deeper than Azure allows");
    }
    if (!underWay.add(key)) {
      return unidentified(resource, Optional.empty(), "leads back to itself, which Azure refuses");
    }
    part = maker.get();
    underWay.remove(key);
    made.put(key, part);
    return part;
  }

  /** An address, which serves unless its location is lost. */
  Dependency at(Ref<?> resource, Location location) {
    return place(resource, location, Availability.UP, "").part();
  }

  /** A VM or a scale set. A doubt, if there is one, says why it is not sure to serve. */
  Dependency machine(Ref<?> resource, Location location, String doubt) {
    Placed placed =
        place(resource, location, doubt.isEmpty() ? Availability.UP : Availability.PRESUMED, doubt);
    machines.put(resource, placed);
    return placed.part();
  }

  /** Something outside the input. */
  Dependency outside(Ref<?> resource, Optional<Region> region, String note) {
    return place(resource, Location.within(region), Availability.PRESUMED, note).part();
  }

  /** Something that is outside the input, or else is one of its VMs. */
  Dependency unidentified(Ref<?> resource, Optional<Region> region, String note) {
    Placed placed = place(resource, Location.within(region), Availability.PRESUMED, note);
    unidentified.add(placed);
    return placed.part();
  }

  /** What a reference leads to when the topology does not hold its target. */
  Dependency missing(Ref<?> reference, Optional<Region> region) {
    return switch (graph.gaps().status(reference)) {
      case DANGLING -> idle(reference, "does not exist");
      case UNKNOWN -> unidentified(reference, region, "is not decided until apply");
      // A profile may name any address, and so lead back into the input.
      case EXTERNAL, RESOLVED ->
          reference.type() == PROFILE || !graph.next(reference).isEmpty()
              ? unidentified(reference, region, "is outside the input")
              : outside(reference, region, "is outside the input");
    };
  }

  Dependency idle(Ref<?> resource, String note) {
    return new Dependency(resource, circuit.source(Availability.DOWN), note);
  }

  /** Decides nothing, but explains why a part that lists it is in doubt. */
  Dependency doubt(Ref<?> resource, String note) {
    return new Dependency(resource, circuit.source(Availability.PRESUMED), note);
  }

  Dependency all(Ref<?> resource, List<Dependency> needed) {
    return of(resource, circuit.all(Dependency.gates(needed)), needed);
  }

  Dependency any(Ref<?> resource, List<Dependency> choices) {
    return of(resource, circuit.any(Dependency.gates(choices)), choices);
  }

  Dependency of(Ref<?> resource, Gate gate, List<Dependency> parts) {
    return new Dependency(resource, gate, parts, "", "");
  }

  private Placed place(Ref<?> resource, Location location, Availability normal, String note) {
    Placed placed = new Placed(new Dependency(resource, circuit.source(normal), note), location);
    byRegion.put(location.region(), placed);
    return placed;
  }

  /** What a loss strikes, in time proportional to what lies in the places lost. */
  Map<Dependency, Impact> impactsOf(Loss loss) {
    List<Placed> exposed = new ArrayList<>();
    for (Ref<?> machine : loss.machines()) {
      Optional.ofNullable(machines.get(machine)).ifPresent(exposed::add);
    }
    Set<Region> hit = loss.regionsHit();
    for (Optional<Region> region : hit.isEmpty() ? Set.<Optional<Region>>of() : byRegion.keySet()) {
      if (region.isEmpty() || hit.stream().anyMatch(region.get()::couldBe)) {
        exposed.addAll(byRegion.get(region));
      }
    }
    Map<Dependency, Impact> impacts = new HashMap<>();
    for (Placed placed : exposed) {
      Impact impact = placed.location().impact(placed.part().resource, loss);
      if (impact != null) {
        impacts.put(placed.part(), impact);
      }
    }
    return impacts;
  }

  /** The unidentified parts that could be one of the VMs lost. */
  List<Dependency> suspectedIn(Loss loss) {
    Set<Optional<Region>> regions = new HashSet<>();
    loss.machines().forEach(vm -> regions.add(topology.find(vm).flatMap(Resource::region)));
    return unidentified.stream()
        .filter(
            placed ->
                regions.contains(placed.location().region())
                    || regions.contains(Optional.empty())
                    || (placed.location().region().isEmpty() && !regions.isEmpty()))
        .map(Placed::part)
        .toList();
  }
}
