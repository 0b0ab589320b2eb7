package io.github.aztopo.model;

import static java.util.Comparator.comparing;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeMultiset;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What a {@link Topology.Builder} has been given so far. */
final class Draft {
  final List<Resource> resources = new ArrayList<>();
  final List<External> externals = new ArrayList<>();
  final List<Association> associations = new ArrayList<>();
  final Set<Unplaced> unplaced = new LinkedHashSet<>();
  final Multiset<String> skipped = TreeMultiset.create();
  final Set<String> warnings = new LinkedHashSet<>();

  /** Those of the resources that came from a topology, and so have had its default tags. */
  final Set<Resource> completed = Sets.newIdentityHashSet();

  /** The parts that have defaults of their own. */
  final List<Draft> scopes = new ArrayList<>();

  Defaults defaults = Defaults.NONE;

  // Those of the topology that this one starts from.
  private final Defaults inherited;

  Draft(Defaults inherited) {
    this.inherited = inherited;
  }

  /** Adds everything in a topology, with its IDs and references rewritten. */
  @CanIgnoreReturnValue
  Draft copy(Topology from, Rewrite rewrite) {
    for (Resource resource : from.resources()) {
      if (!resource.id().type().isInline()) {
        Resource copy = resource.rewrite(rewrite);
        resources.add(copy);
        completed.add(copy);
      }
    }
    from.externals().forEach(it -> externals.add(new External(rewrite.id(it.id()), it.origin())));
    from.associations().forEach(association -> associations.add(association.rewrite(rewrite)));
    unplaced.addAll(from.unplaced());
    skipped.addAll(from.skipped());
    warnings.addAll(from.warnings());
    return this;
  }

  /**
   * The topology.
   *
   * @param differences tells whether two definitions of one resource merge. If null, none do.
   */
  Topology assemble(@Nullable BiFunction<Resource, Resource, List<String>> differences) {
    List<Assembly.Section> sections = new ArrayList<>();
    Draft notes = new Draft(inherited);
    collect(Defaults.NONE, inherited, "", sections, notes);
    return new Assembly(sections, differences)
        .assemble(
            new ReadingNotes(
                ImmutableList.sortedCopyOf(comparing(Unplaced::toString), notes.unplaced),
                ImmutableSortedMultiset.copyOf(notes.skipped),
                ImmutableList.copyOf(notes.warnings)),
            defaults.over(inherited));
  }

  private void collect(
      Defaults outer,
      Defaults base,
      String homeGroup,
      List<Assembly.Section> sections,
      Draft notes) {
    Defaults own = defaults.over(outer);
    sections.add(
        new Assembly.Section(
            resources,
            externals,
            associations,
            completed,
            own.over(base),
            own.over(base.withoutTags()),
            homeGroup));
    notes.unplaced.addAll(unplaced);
    notes.skipped.addAll(skipped);
    notes.warnings.addAll(warnings);
    scopes.forEach(
        scope -> scope.collect(own, base, scope.defaults.resourceGroup(), sections, notes));
  }
}
