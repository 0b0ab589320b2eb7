package io.github.aztopo.analysis.outage;

import com.google.common.collect.Comparators;
import io.github.aztopo.analysis.outage.Circuit.Gate;
import io.github.aztopo.analysis.outage.Location.Impact;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The state of every {@link Dependency} after one loss. */
final class FailureState {
  /** Whether a part loses anything that it relies on, from least to most. */
  enum Harm {
    NONE,
    POSSIBLE,
    CERTAIN
  }

  private final Map<Dependency, Impact> impacts;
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
      for (Dependency below : part.needs) {
        worst = Comparators.max(worst, harm(below));
      }
      harms.put(part, worst);
    }
    return worst;
  }
}
