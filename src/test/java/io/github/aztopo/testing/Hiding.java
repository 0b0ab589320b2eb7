package io.github.aztopo.testing;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;

import com.google.common.collect.Lists;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.External;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;

/**
 * One way in which an input could tell less than a topology does.
 *
 * @param kind what is hidden and how, such as {@code probe port}
 * @param subject the resource or association that it is hidden of
 */
public record Hiding(String kind, Object subject, Supplier<Topology> partial) {
  private static final Origin ORIGIN =
      new Origin(Optional.of("hidden"), Optional.empty(), OptionalInt.empty());

  /**
   * Each attribute and link as unknown, and each resource and association as unplaced or external.
   */
  public static List<Hiding> allOf(Topology full) {
    List<Hiding> all = new ArrayList<>();
    for (Resource resource : full.resources()) {
      Ref<?> id = resource.id();
      for (Attribute<Resource, ?> attribute : attributesOf(id.type())) {
        all.add(
            new Hiding(
                id.type() + " " + attribute, id, () -> replacing(full, attribute.hide(resource))));
      }
      if (!id.type().isInline()) {
        Unplaced nameless =
            new Unplaced(
                Optional.of(id.type()), Optional.empty(), Optional.empty(), ORIGIN, "Hidden.");
        Unplaced named =
            new Unplaced(
                Optional.of(id.type()), Optional.of(id.name()), id.parent(), ORIGIN, "Hidden.");
        all.add(
            new Hiding(id.type() + " unplaced", id, () -> without(full, id).add(nameless).build()));
        all.add(
            new Hiding(
                id.type() + " unplaced by name", id, () -> without(full, id).add(named).build()));
        all.add(
            new Hiding(
                id.type() + " external",
                id,
                () -> without(full, id).add(new External(id, Optional.empty())).build()));
      }
    }
    for (Association it : full.associations()) {
      String kind = "association to " + it.target().type();
      all.add(
          new Hiding(
              kind + " member",
              it,
              () ->
                  without(full, it)
                      .add(Association.of(Ref.unknown(IP_CONFIGURATION), it.target()))
                      .build()));
      all.add(
          new Hiding(
              kind + " target",
              it,
              () ->
                  without(full, it)
                      .add(Association.of(it.ipConfiguration(), Ref.unknown(it.target().type())))
                      .build()));
      for (Optional<Ref<?>> end :
          List.<Optional<Ref<?>>>of(
              Optional.empty(), Optional.of(it.ipConfiguration()), Optional.of(it.target()))) {
        Unplaced unplaced =
            new Unplaced(Optional.empty(), Optional.empty(), end, ORIGIN, "Hidden.");
        all.add(
            new Hiding(
                kind + " unplaced " + end.map(Ref::type),
                it,
                () -> without(full, it).add(unplaced).build()));
      }
    }
    return all;
  }

  @SuppressWarnings("unchecked") // They are applied to resources of that type alone.
  private static List<Attribute<Resource, ?>> attributesOf(ResourceType<?> type) {
    return Lists.transform(type.attributes(), attribute -> (Attribute<Resource, ?>) attribute);
  }

  /** A topology with another definition of one resource. */
  public static Topology replacing(Topology full, Resource changed) {
    ResourceType<?> type = changed.id().type();
    if (!type.isInline()) {
      return without(full, changed.id()).add(changed).build();
    }
    Ref<?> parent = changed.id().parent().orElseThrow();
    Resource.Builder copy = full.find(parent).orElseThrow().toBuilder();
    type.holder()
        .orElseThrow()
        .setElements(
            copy,
            full.children(parent, type).stream()
                .<Resource>map(it -> it.id().equals(changed.id()) ? changed : it)
                .toList());
    return replacing(full, copy.build());
  }

  /** All of a topology but one resource, given by ID, or one association. Links to it stay. */
  public static Topology.Builder without(Topology full, Object left) {
    Topology.Builder rest = Topology.builder();
    full.resources().stream()
        .filter(it -> !it.id().type().isInline() && !it.id().equals(left))
        .forEach(rest::add);
    full.associations().stream().filter(it -> !it.equals(left)).forEach(rest::add);
    full.externals().forEach(rest::add);
    full.unplaced().forEach(rest::add);
    return rest;
  }
}
