package io.github.aztopo.model;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Turns a builder's loose parts into a topology: places them, removes repeats, links and sorts. */
final class Assembly {
  /**
   * Parts that share their defaults.
   *
   * @param completed those of the resources that a topology has completed before
   * @param homeGroup the resource group in which their short names are sought first, if not empty
   */
  record Section(
      List<Resource> resources,
      List<External> externals,
      List<Association> associations,
      Set<Resource> completed,
      Defaults defaults,
      Defaults forCompleted,
      String homeGroup) {}

  private record Given(Resource resource, Section section) {}

  private final List<Section> sections;
  private final Map<Ref<?>, String> homeGroups = new HashMap<>();
  private final @Nullable BiFunction<Resource, Resource, List<String>> differences;
  private final NameIndex names;
  private final List<String> problems = new ArrayList<>();
  private final List<Resource> repeats = new ArrayList<>();
  private final Set<External> externals = new LinkedHashSet<>();

  Assembly(
      List<Section> sections, @Nullable BiFunction<Resource, Resource, List<String>> differences) {
    this.sections = sections;
    this.differences = differences;
    this.names = new NameIndex(2 * sections.stream().mapToInt(it -> it.resources().size()).sum());
  }

  Topology assemble(ReadingNotes notes, Defaults remembered) {
    ListMultimap<ResourceType<?>, Given> byType = ArrayListMultimap.create();
    for (Section section : sections) {
      section.resources().forEach(it -> byType.put(it.id().type(), new Given(it, section)));
    }
    for (ResourceType<?> type : ResourceType.values()) {
      if (type.isInline() && type != ResourceType.IP_CONFIGURATION) {
        attach(type, byType.get(type));
      } else {
        // Definitions go first, so that they beat descriptions and their spelling is the one kept.
        byType.get(type).stream().filter(it -> !it.resource().external()).forEach(this::place);
        byType.get(type).stream().filter(it -> it.resource().external()).forEach(this::place);
      }
      for (Section section : sections) {
        section.externals().stream()
            .filter(it -> it.id().type() == type)
            .forEach(it -> declare(it, section.defaults()));
      }
      names.forgetNames();
    }
    throwIfAny(problems);

    List<ImmutableList<Resource>> linked = new ArrayList<>();
    for (ResourceType<?> type : ResourceType.values()) {
      linked.add(linkAll(type));
    }
    repeats.stream().filter(repeat -> !repeat.external()).forEach(this::checkRepeat);
    throwIfAny(problems);
    ImmutableList<External> sortedExternals =
        ImmutableList.sortedCopyOf(comparing(External::id), externals);
    List<Association> associations = new ArrayList<>();
    sections.forEach(it -> associations.addAll(link(names, it.associations(), it.homeGroup())));
    return new Topology(
        new ResourceIndex(names, linked, sortedExternals),
        sortedOnce(associations),
        notes,
        remembered);
  }

  /** The associations with their ends resolved. */
  static List<Association> link(
      NameIndex names, Iterable<Association> associations, String homeGroup) {
    Linking linking = new Linking(names, null, homeGroup);
    List<String> problems = new ArrayList<>();
    List<Association> linked = new ArrayList<>();
    for (Association association : associations) {
      try {
        linked.add(association.rewrite(linking));
      } catch (InputException e) {
        problems.addAll(
            e.at(association.origin().map(Origin::toString).orElse(association.toString()))
                .problems());
      }
    }
    throwIfAny(problems);
    return linked;
  }

  /** Sorts the list, and gives each of its associations once. */
  static ImmutableList<Association> sortedOnce(List<Association> associations) {
    associations.sort(
        Comparator.<Association>naturalOrder().thenComparing(it -> !hasAddress(it.origin())));
    return ImmutableSortedSet.copyOf(associations).asList();
  }

  private Placement placement(Given given) {
    Section section = given.section();
    boolean copy = section.completed().contains(given.resource());
    return new Placement(
        names, copy ? section.forCompleted() : section.defaults(), given.resource());
  }

  private void place(Given given) {
    Resource resource = given.resource();
    attempt(
        resource,
        () -> {
          if (resource.id().type().isInline()) {
            throw new InputException(
                "Add it to its " + resource.id().type().parent + ", not to the topology.");
          }
          checkChildNames(resource);
          Resource placed = resource.rewrite(placement(given));
          if (!given.section().homeGroup().isEmpty()) {
            homeGroups.put(placed.id(), given.section().homeGroup());
          }
          Resource first = names.resource(placed.id());
          if (first == null) {
            names.put(placed);
          } else if (placed.external() == first.external()
              && hasAddress(placed.origin())
              && !hasAddress(first.origin())) {
            names.put(placed);
            repeats.add(first);
          } else {
            repeats.add(placed);
          }
        });
  }

  /**
   * Of two equal things, the one that Terraform manages is kept: generated HCL needs its address.
   */
  private static boolean hasAddress(Optional<Origin> origin) {
    return origin.flatMap(Origin::address).isPresent();
  }

  /** Appends the inline children that were added on their own to their parents, in that order. */
  private void attach(ResourceType<?> type, List<Given> children) {
    ListMultimap<Ref<?>, Resource> byParent =
        MultimapBuilder.linkedHashKeys().arrayListValues().build();
    for (Given given : children) {
      Resource child = given.resource();
      attempt(
          child,
          () -> {
            Ref<?> id = placement(given).id(child.id()).parent().orElseThrow();
            Resource parent = names.resource(id);
            if (parent == null || parent.external()) {
              throw new InputException(
                  "A "
                      + type
                      + " is part of its "
                      + id.type()
                      + ", and "
                      + id
                      + " is not defined here. Define it, or correct the name.");
            }
            byParent.put(id, child);
          });
    }
    for (Ref<?> id : byParent.keySet()) {
      Resource parent = requireNonNull(names.resource(id));
      List<Resource> all = new ArrayList<>(parent.inlineChildren());
      all.removeIf(child -> child.id().type() != type);
      all.addAll(byParent.get(id));
      Resource.Builder copy = parent.toBuilder();
      type.holder().orElseThrow().setElements(copy, all);
      Resource whole = copy.build();
      attempt(whole, () -> checkChildNames(whole));
      names.put(whole);
    }
  }

  private void attempt(Resource resource, Runnable work) {
    try {
      work.run();
    } catch (InputException e) {
      problems.addAll(e.at(describe(resource)).problems());
    }
  }

  private static void checkChildNames(Resource resource) {
    if (resource.inlineChildren().size() < 2) {
      return;
    }
    Set<Ref<?>> seen = new HashSet<>();
    for (Resource child : resource.inlineChildren()) {
      if (!seen.add(child.id())) {
        throw new InputException(
            "Two " + child.id().type() + "s are named \"" + child.name() + "\". Rename one.");
      }
    }
  }

  private void declare(External external, Defaults defaults) {
    try {
      External placed =
          new External(new Placement(names, defaults, null).id(external.id()), external.origin());
      if (names.resource(placed.id()) == null && externals.add(placed)) {
        names.declare(placed);
      }
    } catch (InputException e) {
      problems.addAll(external.origin().map(e::at).orElse(e).problems());
    }
  }

  /**
   * Parents come before their inline children, so those are already linked when their turn comes.
   */
  private ImmutableList<Resource> linkAll(ResourceType<?> type) {
    List<Resource> linked =
        names.replaceAll(type, type.isInline() ? resource -> resource : this::link);
    linked.sort(comparing(Resource::id));
    return ImmutableList.copyOf(linked);
  }

  private Resource link(Resource resource) {
    try {
      // A bare name means a sibling, and in a gateway's parts another of its parts.
      Ref<?> scope =
          resource instanceof ApplicationGateway
              ? resource.id()
              : resource.id().parent().orElse(null);
      return resource.rewrite(
          new Linking(names, scope, homeGroups.getOrDefault(resource.id(), "")));
    } catch (InputException e) {
      problems.addAll(e.at(describe(resource)).problems());
      return resource;
    }
  }

  private void checkRepeat(Resource repeat) {
    Resource first = requireNonNull(names.resource(repeat.id()));
    String remedy =
        first.origin().flatMap(Origin::provider).equals(repeat.origin().flatMap(Origin::provider))
            ? ". Remove or rename one."
            : ". If their providers use two subscriptions, read the state, which tells them apart.";
    if (differences != null) {
      Resource second = link(repeat);
      List<String> found = first.equals(second) ? List.of() : differences.apply(first, second);
      if (found.isEmpty()) {
        return;
      }
      remedy =
          ", and the definitions differ: " + Names.list(found) + ". Leave out the stale input.";
    }
    String places =
        first.origin().isPresent() && repeat.origin().isPresent()
            ? ", at " + place(first.origin().get()) + " and at " + place(repeat.origin().get())
            : "";
    problems.add(
        "The " + repeat.id().type() + " " + repeat.id() + " is defined twice" + places + remedy);
  }

  private static String place(Origin origin) {
    return origin.address().isPresent() && origin.file().isPresent()
        ? origin + " in " + origin.file().get()
        : origin.toString();
  }

  private static String describe(Resource resource) {
    return resource
        .origin()
        .map(Origin::toString)
        .orElse(resource.id().type() + " " + resource.id());
  }

  private static void throwIfAny(List<String> problems) {
    if (!problems.isEmpty()) {
      throw new InputException(problems);
    }
  }
}
