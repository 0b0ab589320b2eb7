package io.github.aztopo.rules;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.github.aztopo.model.External;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * That each resource of a selection meets a condition: the part of a {@link UserRule} that judges.
 */
record Requirement<T extends Resource>(Selection<T> selection, Condition<? super T> condition) {
  /** Receives the outcomes. Their texts are whole sentences. */
  interface Listener {
    void broken(Subject subject, String message);

    void undecided(Subject subject, String reason);
  }

  /** Judges a topology, and tells whether the selection takes anything. */
  Verdict judge(Topology topology, Listener listener) {
    Function<T, Observation> selector = selection.in(topology);
    // Not before it is needed: an optional rule may name a pool that only some topologies have.
    Supplier<Function<? super T, Observation>> judge =
        Suppliers.memoize(() -> condition.in(topology));
    Verdict takesAny = Verdict.NO;
    for (T resource : topology.all(selection.type())) {
      Observation taken = selector.apply(resource);
      takesAny = takesAny.or(taken.verdict());
      if (taken.verdict() != Verdict.NO) {
        tell(topology, resource, taken, judge.get().apply(resource), listener);
      }
    }
    Map<Subject, String> unseen = unseen(topology);
    unseen.forEach(listener::undecided);
    return unseen.isEmpty() && !hasOpenParent(topology) ? takesAny : takesAny.or(Verdict.UNKNOWN);
  }

  private void tell(
      Topology topology, T resource, Observation taken, Observation met, Listener listener) {
    if (met.verdict() == Verdict.YES) {
      return;
    }
    Subject subject = Subject.of(topology, resource.id());
    if (taken.verdict() == Verdict.UNKNOWN) {
      listener.undecided(subject, "The rule may apply to it, but " + taken.fact() + ".");
    } else if (met.verdict() == Verdict.UNKNOWN) {
      listener.undecided(subject, "It should " + condition + ", but " + met.fact() + ".");
    } else {
      listener.broken(
          subject, subject.name() + " should " + condition + ", but " + met.fact() + ".");
    }
  }

  /** What the selection could take, but the topology does not describe. */
  private Map<Subject, String> unseen(Topology topology) {
    ResourceType<T> type = selection.type();
    ResourceType<?> holder = type.isInline() ? type.parent().orElseThrow() : type;
    Map<Subject, String> unseen = new LinkedHashMap<>();
    for (Unplaced unplaced : topology.unplaced()) {
      if (unplaced.is(holder)
          && (type.isInline() || unplaced.name().map(selection::couldTake).orElse(true))) {
        unseen.put(Subject.of(unplaced), unplaced.reason());
      }
    }
    for (External external : topology.externals()) {
      if (external.id().type() == type && selection.couldTake(external.id().name())) {
        unseen.put(
            Subject.of(topology, external.id()),
            "It is managed elsewhere. Add the input that defines it.");
      }
    }
    if (type.isInline()) {
      for (Resource parent : topology.all(holder)) {
        if (type.holder().filter(list -> !parent.knows(list)).isPresent()) {
          unseen.put(
              Subject.of(topology, parent.id()),
              "Its " + Selection.plural(type) + " are not known.");
        }
      }
    }
    return unseen;
  }

  /** Whether a parent that is managed elsewhere could have children of the selected type. */
  private boolean hasOpenParent(Topology topology) {
    ResourceType<?> parent = selection.type().parent().orElse(null);
    return parent != null
        && (topology.all(parent).stream().anyMatch(Resource::external)
            || topology.externals().stream().anyMatch(external -> external.id().type() == parent));
  }

  /** Why a selection that takes nothing is a failure, and what there is instead. */
  String describeEmptySelection(Topology topology) {
    List<T> all = topology.all(selection.type());
    String others =
        Names.list(Lists.transform(all, resource -> topology.displayName(resource.id())));
    return "The rule checks nothing, as there are no "
        + selection
        + "."
        + (all.isEmpty()
            ? ""
            : " The " + Selection.plural(selection.type()) + " are: " + others + ".");
  }
}
