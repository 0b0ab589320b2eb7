package io.github.aztopo.analysis.outage;

import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Streams;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The VMs, zones and regions that a topology can lose, and how their names are resolved. */
final class FailureDomains {
  /** Every region with zones has these, whether or not anything is pinned to them. */
  static final ImmutableSortedSet<String> USUAL_ZONES = ImmutableSortedSet.of("1", "2", "3");

  private final Topology topology;
  private final SortedMap<Region, Set<String>> zones = new TreeMap<>();
  private final Supplier<ImmutableListMultimap<String, Vm>> vmsByKey;

  FailureDomains(Topology topology) {
    this.topology = topology;
    this.vmsByKey =
        Suppliers.memoize(
            () -> Multimaps.index(topology.all(VM), vm -> Names.fold(vm.key().orElse(""))));
    for (Resource resource : topology.resources()) {
      regionOf(resource)
          .ifPresent(
              region ->
                  zones
                      .computeIfAbsent(region, unused -> new TreeSet<>(USUAL_ZONES))
                      .addAll(resource.zones()));
    }
  }

  private Optional<Region> regionOf(Resource resource) {
    if (resource instanceof Frontend frontend) {
      return topology.find(frontend.loadBalancer()).flatMap(Resource::region);
    }
    return resource instanceof Endpoint endpoint ? endpoint.location() : resource.region();
  }

  /** The loss of each one of a kind, in order. */
  List<Loss> each(Failure.Kind kind) {
    List<Loss> losses = new ArrayList<>();
    switch (kind) {
      case VM -> machines().forEach(machine -> losses.add(Loss.ofMachine(machine.id())));
      case ZONE ->
          zones.forEach(
              (region, names) -> names.forEach(zone -> losses.add(Loss.ofZone(region, zone))));
      case REGION -> zones.keySet().forEach(region -> losses.add(Loss.ofRegion(region)));
    }
    return losses;
  }

  /** All of the failures together, or an error for every name that matches nothing. */
  Loss resolve(Iterable<Failure> failures) {
    List<Loss> losses = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (Failure failure : failures) {
      try {
        String name = failure.name().strip();
        losses.add(
            switch (failure.kind()) {
              case VM -> Loss.ofMachine(machine(name));
              case ZONE -> zone(name);
              case REGION -> Loss.ofRegion(region(name));
            });
      } catch (InputException e) {
        problems.addAll(e.problems());
      }
    }
    if (!problems.isEmpty()) {
      throw new InputException(problems);
    }
    return Loss.union(losses);
  }

  private Iterable<Resource> machines() {
    return Iterables.concat(topology.all(VM), topology.all(SCALE_SET));
  }

  private Ref<?> machine(String name) {
    boolean scaleSetId = Ref.tryParseId(name).filter(id -> id.type() == SCALE_SET).isPresent();
    if (scaleSetId) {
      return topology.get(SCALE_SET, name).id();
    }
    if (!topology.candidates(Ref.parse(VM, name)).isEmpty() || name.startsWith("/")) {
      return topology.get(VM, name).id();
    }
    List<Vm> keyed = vmsByKey.get().get(Names.fold(name));
    if (keyed.size() > 1) {
      throw new InputException(
          "\""
              + name
              + "\" is the key of several VMs: "
              + Names.list(displayNames(keyed))
              + ". Write one of those.");
    }
    if (keyed.size() == 1) {
      return keyed.get(0).id();
    }
    if (!topology.candidates(Ref.parse(SCALE_SET, name)).isEmpty()) {
      return topology.get(SCALE_SET, name).id();
    }
    throw absent("VM", name, displayNames(machines()));
  }

  private List<String> displayNames(Iterable<? extends Resource> resources) {
    return Streams.stream(resources).map(each -> topology.displayName(each.id())).toList();
  }

  private Loss zone(String name) {
    List<String> parts = Splitter.on('/').trimResults().splitToList(name);
    if (parts.size() != 2 || parts.contains("")) {
      throw new InputException(
          "\"" + name + "\" is not a zone: write REGION/N." + choices(zoneNames(zones.keySet())));
    }
    Region region = region(parts.get(0));
    if (!requireNonNull(zones.get(region)).contains(parts.get(1))) {
      throw new InputException(
          "There is no zone " + name + "." + choices(zoneNames(Set.of(region))));
    }
    return Loss.ofZone(region, parts.get(1));
  }

  private List<String> zoneNames(Set<Region> regions) {
    return regions.stream()
        .flatMap(
            region -> requireNonNull(zones.get(region)).stream().map(zone -> region + "/" + zone))
        .toList();
  }

  private static String choices(List<String> names) {
    return names.isEmpty() ? "" : " Choose from: " + Names.list(names) + ".";
  }

  private Region region(String name) {
    // A region with a hole is named as it is printed.
    Region region =
        zones.keySet().stream()
            .filter(it -> it.toString().equals(name))
            .findFirst()
            .orElseGet(() -> Region.of(name));
    if (!zones.containsKey(region)) {
      for (Region other : zones.keySet()) {
        if (other.couldBe(region)) {
          throw new InputException(
              "The input does not tell whether "
                  + other
                  + " is "
                  + region
                  + "."
                  + Holes.advice(other.name()));
        }
      }
      throw absent("region", region.name(), zones.keySet().stream().map(Region::name).toList());
    }
    return region;
  }

  private static InputException absent(String noun, String name, List<String> choices) {
    return new InputException(
        "The topology has no "
            + noun
            + " \""
            + name
            + "\"."
            + (choices.isEmpty() ? " It has none at all." : Names.suggest(name, choices)));
  }
}
