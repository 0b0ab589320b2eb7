package io.github.aztopo.rules;

import com.google.common.collect.Lists;
import io.github.aztopo.model.External;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * That each resource of a selection meets a condition: the part of a {@link UserRule} that judges.
 */
record Requirement<T extends Resource>(Selection<T> selection, Condition<? super T> condition) {
  /** Receives the outcomes. Their texts are whole sentences. */
  interface Listener {
    void broken(Subject subject, String message);

    void undecided(Subject subject, String reason);
  }

  /** A user's lambda threw while it judged a resource. */
  static final class JudgingException extends RuntimeException {
    final transient Subject subject;

    JudgingException(Subject subject, RuntimeException cause) {
      super(cause);
      this.subject = subject;
    }
  }

  private record Candidate<T>(T resource, Observation taken) {}

  /** Judges a topology, and tells whether the selection takes anything. */
  Verdict judge(Topology topology, Listener listener) {
    Function<T, Observation> selector = selection.in(topology);
    List<Candidate<T>> candidates = new ArrayList<>();
    List<T> certain = new ArrayList<>();
    for (T resource : selection.candidates(topology)) {
      Observation taken = observe(selector, resource, topology);
      if (taken.verdict() != Verdict.NO) {
        candidates.add(new Candidate<>(resource, taken));
      }
      if (taken.verdict() == Verdict.YES) {
        certain.add(resource);
      }
    }
    Map<Subject, String> unseen = new LinkedHashMap<>();
    selection.types().forEach(type -> addUnseen(type, topology, unseen));
    boolean mayBeMore =
        certain.size() < candidates.size()
            || !unseen.isEmpty()
            || selection.types().stream().anyMatch(type -> hasOpenParent(type, topology));
    // Not before it is needed: an optional rule may name a pool that only some topologies have.
    if (!candidates.isEmpty()) {
      Function<? super T, Observation> judge =
          condition.in(topology, new Selected<>(certain, mayBeMore));
      Set<Observation> told = new HashSet<>();
      for (Candidate<T> candidate : candidates) {
        Observation met = observe(judge, candidate.resource(), topology);
        if (!condition.isCollective() || candidate.taken().verdict() == Verdict.UNKNOWN) {
          tell(topology, candidate.resource(), candidate.taken(), met, listener);
        } else if (told.add(met)) {
          tellOfGroup(met, listener);
        }
      }
    }
    unseen.forEach(listener::undecided);
    return !certain.isEmpty() ? Verdict.YES : mayBeMore ? Verdict.UNKNOWN : Verdict.NO;
  }

  private Observation observe(
      Function<? super T, Observation> judge, T resource, Topology topology) {
    try {
      return judge.apply(resource);
    } catch (InputException mistypedName) {
      throw mistypedName;
    } catch (RuntimeException e) {
      throw new JudgingException(Subject.of(topology, resource.id()), e);
    }
  }

  private void tellOfGroup(Observation met, Listener listener) {
    String message = "The " + selection + " should " + condition + ", but " + met.fact() + ".";
    if (met.verdict() == Verdict.NO) {
      listener.broken(Subject.TOPOLOGY, message);
    } else if (met.verdict() == Verdict.UNKNOWN) {
      listener.undecided(Subject.TOPOLOGY, message);
    }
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

  /** Adds what the selection could take, but the topology does not describe. */
  private void addUnseen(ResourceType<?> type, Topology topology, Map<Subject, String> unseen) {
    ResourceType<?> holder = type.isInline() ? type.parent().orElseThrow() : type;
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
              "Its " + Names.plural(type.toString()) + " are not known.");
        }
      }
    }
  }

  /** Whether a parent that is managed elsewhere could have children of the selected type. */
  private static boolean hasOpenParent(ResourceType<?> type, Topology topology) {
    ResourceType<?> parent = type.parent().orElse(null);
    return parent != null
        && (topology.all(parent).stream().anyMatch(Resource::external)
            || topology.externals().stream().anyMatch(external -> external.id().type() == parent));
  }

  /** Why a selection that takes nothing is a failure, and what there is instead. */
  String describeEmptySelection(Topology topology) {
    List<T> all = selection.candidates(topology);
    String others =
        Names.list(Lists.transform(all, resource -> topology.displayName(resource.id())));
    return "The rule checks nothing, as there are no "
        + selection
        + "."
        + (all.isEmpty() ? "" : " The " + selection.noun() + " are: " + others + ".");
  }
}
