package io.github.aztopo.mapping;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimaps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.External;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.select.Selector;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of a mapping over a topology: what its rules have found so far, and what went wrong. */
final class Derivation {
  // Finding near misses costs a pass over all names, and nobody reads more errors than this.
  private static final int MOST_HINTS = 20;
  private static final String REQUIRED = "required VMs";

  final Topology topology;
  final Targets targets;

  /** Filled only for a reconciliation. */
  final @Nullable GovernedAssociations governed;

  private final Set<Ref<?>> watched;
  private final List<String> trace = new ArrayList<>();
  private final List<Association> derived = new ArrayList<>();
  private final List<Selector<? super Vm>> requirements = new ArrayList<>();
  private final Set<String> problems = new TreeSet<>();

  /** A run that records what each rule makes of the watched VMs and NICs. */
  Derivation(Topology topology, Set<Ref<?>> watched, @Nullable GovernedAssociations governed) {
    this.governed = governed;
    this.topology = topology;
    this.targets = new Targets(topology);
    this.watched = watched;
  }

  @CanIgnoreReturnValue
  ImmutableList<Association> run(Mapping mapping) {
    Unknowns.refuseMissingModules(topology);
    Taken taken = new Taken();
    mapping.apply(this, new Taken(), taken);
    // Where two rules give one association, the label kept must not depend on their order.
    derived.sort(
        Comparator.<Association>naturalOrder()
            .thenComparing(association -> association.rule().orElseThrow()));
    ImmutableList<Association> associations = ImmutableSortedSet.copyOf(derived).asList();
    checkNatRules(associations);
    checkKeys(associations);
    checkOwners(associations);
    requirements.forEach(required -> checkRequired(required, taken));
    if (problems.isEmpty() && governed != null) {
      problems.addAll(governed.doubts());
    }
    if (!problems.isEmpty()) {
      throw new MappingException(List.copyOf(problems));
    }
    return associations;
  }

  /** The VMs or NICs that a rule may take, those that are only declared to exist included. */
  <T extends Resource> List<T> subjects(ResourceType<T> type) {
    List<T> declared =
        topology.externals().stream()
            .map(External::id)
            .filter(id -> id.type() == type)
            .map(id -> Unknowns.standIn(id.as(type)))
            .toList();
    return declared.isEmpty()
        ? topology.all(type)
        : ImmutableList.copyOf(Iterables.concat(topology.all(type), declared));
  }

  void add(Association association) {
    derived.add(association);
  }

  void require(Selector<? super Vm> required) {
    requirements.add(required);
  }

  void report(InputException problem, String place) {
    problem.problems().forEach(text -> problems.add(place + ": " + text));
  }

  /** Runs code that may call a user's lambda, whose exception would not say where it arose. */
  <V> V judging(String rule, Resource subject, Supplier<V> code) {
    try {
      return code.get();
    } catch (InputException e) {
      throw e;
    } catch (RuntimeException e) {
      String resource = subject.id().type() + " " + topology.displayName(subject.id());
      throw new IllegalStateException(
          "The rule \"" + rule + "\" threw on " + resource + ": " + e, e);
    }
  }

  boolean hasRoomForHints() {
    return problems.size() < MOST_HINTS;
  }

  boolean watches(Resource subject) {
    return watched.contains(subject.id());
  }

  void trace(String rule, String outcome) {
    trace.add(rule + ": " + outcome);
  }

  List<String> trace() {
    return trace;
  }

  private void checkNatRules(List<Association> associations) {
    List<Association> paired =
        associations.stream().filter(association -> association.natRule().isPresent()).toList();
    Multimaps.index(paired, Association::target)
        .asMap()
        .forEach(
            (rule, sharers) -> {
              if (sharers.size() > 1) {
                problems.add(
                    "The NAT rule "
                        + topology.displayName(rule)
                        + " forwards to one IP configuration, but is paired with "
                        + Names.list(
                            sharers.stream()
                                .map(it -> topology.displayName(it.ipConfiguration()))
                                .toList())
                        + ". Give each its own rule.");
              }
            });
  }

  /** A key leaves out the subscription, so namesakes in two subscriptions would share one. */
  private void checkKeys(List<Association> associations) {
    Set<Optional<String>> subscriptions = new HashSet<>();
    for (Association association : associations) {
      subscriptions.add(association.ipConfiguration().subscription());
      subscriptions.add(association.target().subscription());
    }
    if (subscriptions.size() > 1) {
      Map<String, List<Ref<?>>> endsByKey = new HashMap<>();
      for (Association association : associations) {
        List<Ref<?>> ends = List.of(association.nic(), association.target());
        String key = association.target().type() + association.key();
        if (!endsByKey.computeIfAbsent(key, unused -> ends).equals(ends)) {
          problems.add(
              "Two associations in different subscriptions have the key "
                  + association.key()
                  + ". Map one subscription at a time.");
        }
      }
    }
  }

  /** A NIC that joins and has no known VM could be that of a VM whose NICs are unknown. */
  private void checkOwners(List<Association> associations) {
    List<String> unknown =
        topology.all(ResourceType.VM).stream()
            .filter(Unknowns::hasUnknownNics)
            .map(vm -> topology.displayName(vm.id()))
            .toList();
    if (!unknown.isEmpty()
        && associations.stream()
            .anyMatch(association -> topology.vmsOf(association.nic()).isEmpty())) {
      problems.add(
          "It is not known which NICs belong to "
              + Names.list(unknown)
              + ", and so which VMs join. "
              + Unknowns.REMEDY);
    }
  }

  private void checkRequired(Selector<? super Vm> required, Taken taken) {
    try {
      if (topology.all(ResourceType.VM).stream()
          .allMatch(vm -> judging(REQUIRED, vm, () -> required.test(vm, topology)) == Verdict.NO)) {
        problems.add(
            "Every VM "
                + required
                + " must be mapped, but there is no such VM. Correct the requirement, or remove it.");
      }
      List<String> left =
          topology.all(ResourceType.VM).stream()
              .filter(
                  vm ->
                      !taken.covers(vm, topology)
                          && judging(REQUIRED, vm, () -> Unknowns.test(required, vm, topology)))
              .map(vm -> topology.displayName(vm.id()))
              .toList();
      if (!left.isEmpty()) {
        problems.add(
            "Every VM "
                + required
                + " must be mapped, but no rule takes "
                + Names.list(left)
                + ". Add a rule, or require fewer.");
      }
    } catch (InputException e) {
      report(e, REQUIRED);
    }
  }
}
