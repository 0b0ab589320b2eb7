package io.github.aztopo.analysis.outage;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimap;
import com.google.common.graph.Traverser;
import io.github.aztopo.analysis.outage.Circuit.Gate;
import io.github.aztopo.analysis.outage.Location.Impact;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The state of every {@link Dependency} after one loss. */
final class FailureState {
  /** Whether a part loses anything that it relies on, from least to most. */
  enum Harm {
    NONE,
    POSSIBLE,
    CERTAIN
  }

  private static final int FEW = 8;

  private final Map<Dependency, Impact> impacts;
  private final Supplier<Multimap<Dependency, Integer>> exposed =
      Suppliers.memoize(this::traceImpacts);
  private final Map<Gate, Availability> changed;
  private final Map<Dependency, Harm> harms = new HashMap<>();

  FailureState(Map<Dependency, Impact> impacts) {
    this.impacts = impacts;
    Map<Gate, Availability> sources = new HashMap<>();
    impacts.forEach(
        (part, impact) ->
            sources.put(part.gate, Comparators.min(part.gate.normal(), impact.level())));
    this.changed = Circuit.propagate(sources);
  }

  Set<Gate> changedGates() {
    return changed.keySet();
  }

  Availability level(Dependency part) {
    return changed.getOrDefault(part.gate, part.gate.normal());
  }

  Optional<Impact> impact(Dependency part) {
    return Optional.ofNullable(impacts.get(part));
  }

  /**
   * Its needs, in order, less some that the loss cannot have touched. A profile with thousands of
   * endpoints is then not searched through for each VM that is tried.
   */
  List<Dependency> exposedNeeds(Dependency part) {
    return part.needs.size() <= FEW
        ? part.needs
        : exposed.get().get(part).stream().sorted().map(part.needs::get).toList();
  }

  /** For each dependency, the positions of those of its needs that lead to something hit. */
  private Multimap<Dependency, Integer> traceImpacts() {
    Multimap<Dependency, Integer> positions = ArrayListMultimap.create();
    Traverser<Dependency> upwards =
        Traverser.forGraph(part -> Lists.transform(part.uses, Dependency.Use::user));
    for (Dependency part : upwards.breadthFirst(impacts.keySet())) {
      part.uses.forEach(use -> positions.put(use.user(), use.position()));
    }
    return positions;
  }

  Harm harm(Dependency part) {
    if (part.isIdle()) {
      return Harm.NONE;
    }
    if (level(part) == Availability.DOWN) {
      return Harm.CERTAIN;
    }
    if (part.needs.isEmpty()) {
      return impact(part)
          .map(impact -> impact.certain() ? Harm.CERTAIN : Harm.POSSIBLE)
          .orElse(Harm.NONE);
    }
    Harm worst = harms.get(part);
    if (worst == null) {
      worst = Harm.NONE;
      for (Dependency below : exposedNeeds(part)) {
        // What is only presumed to serve may have had nothing to lose.
        Harm most = below.gate.normal() == Availability.UP ? Harm.CERTAIN : Harm.POSSIBLE;
        worst = Comparators.max(worst, Comparators.min(harm(below), most));
      }
      harms.put(part, worst);
    }
    return worst;
  }
}
