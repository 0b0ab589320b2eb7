package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.VM;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multiset;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.analysis.Outage;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Condition;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.Rule;
import io.github.aztopo.rules.RuleLanguage;
import io.github.aztopo.rules.Selection;
import io.github.aztopo.testing.Hiding;
import io.github.aztopo.testing.RandomEstates;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Hiding any attribute, link or resource may turn an answer into unknown, but never into another
 * answer. Attributes, types and conditions are enumerated, so new ones are covered as they come.
 * {@code -Dsoundness.rounds=100} searches longer.
 */
class SoundnessTest {
  private static final int ROUNDS = Integer.getInteger("soundness.rounds", 2);
  private static final String UNKNOWN = "unknown";
  private static final ImmutableMap<String, String> NAMES =
      ImmutableMap.of(
          "beBehind", "pub", "beInPool", "int/p", "beInSubnet", "app", "beInRegion", "eastus");

  private record Case(long seed, Topology full, Hiding hiding) {}

  /** Each kind of hiding, in as many estates as there are rounds. */
  private static final Supplier<List<Case>> CASES =
      Suppliers.memoize(
          () -> {
            List<Case> cases = new ArrayList<>();
            Multiset<String> tried = HashMultiset.create();
            for (long seed = 0; seed < 10L * ROUNDS; seed++) {
              Topology full = RandomEstates.of(seed);
              List<Hiding> hidings = Hiding.allOf(full);
              Collections.shuffle(hidings, new Random(seed));
              for (Hiding hiding : hidings) {
                if (tried.count(hiding.kind()) < Math.min(ROUNDS, 1 + seed / 2)) {
                  tried.add(hiding.kind());
                  cases.add(
                      new Case(
                          seed,
                          full,
                          new Hiding(
                              hiding.kind(),
                              hiding.subject(),
                              Suppliers.memoize(hiding.partial()::get))));
                }
              }
            }
            return cases;
          });

  /**
   * Compares the answers to the questions that both topologies can be asked.
   *
   * @param implies whether the full answer bears out a partial one that is not the same
   */
  private static void check(
      BiFunction<Topology, Topology, Map<String, String>> answers,
      BiPredicate<String, String> implies) {
    Map<Long, Map<String, String>> truths = new HashMap<>();
    Map<String, String> breaches = new TreeMap<>();
    int lost = 0;
    for (Case it : CASES.get()) {
      Map<String, String> truth =
          truths.computeIfAbsent(it.seed(), unused -> answers.apply(it.full(), it.full()));
      for (Map.Entry<String, String> answer :
          answers.apply(it.full(), it.hiding().partial().get()).entrySet()) {
        String partial = answer.getValue();
        String full = truth.getOrDefault(answer.getKey(), UNKNOWN);
        if (partial.equals(UNKNOWN)) {
          lost += full.equals(UNKNOWN) ? 0 : 1;
        } else if (!partial.equals(full) && !full.equals(UNKNOWN) && !implies.test(full, partial)) {
          breaches.putIfAbsent(
              it.hiding().kind(),
              "seed %s, hiding %s of %s: %s is %s, not %s"
                  .formatted(
                      it.seed(),
                      it.hiding().kind(),
                      it.hiding().subject(),
                      answer.getKey(),
                      partial,
                      full));
        }
      }
    }
    assertThat(String.join("\n", breaches.values())).isEmpty();
    assertThat(lost).as("answers that became unknown").isPositive();
  }

  @Test
  void conditions() throws ReflectiveOperationException {
    Multimap<Class<?>, Rule> rules = everyConditionOnEveryType();
    check(
        (full, topology) -> {
          Map<String, String> answers = new HashMap<>();
          for (Map.Entry<Class<?>, List<Resource>> type :
              topology.resources().stream()
                  .collect(
                      Collectors.<Resource, Class<?>>groupingBy(it -> it.id().type().javaType()))
                  .entrySet()) {
            for (Rule rule : rules.get(type.getKey())) {
              Report report = rule.evaluate(topology);
              type.getValue()
                  .forEach(it -> answers.put(rule.id() + " on " + Optional.of(it.id()), "yes"));
              report
                  .notChecked()
                  .forEach(
                      it -> answers.put(rule.id() + " on " + it.subject().resource(), UNKNOWN));
              report
                  .findings()
                  .forEach(it -> answers.put(rule.id() + " on " + it.subject().resource(), "no"));
            }
          }
          return answers;
        },
        (full, partial) -> false);
  }

  @SuppressWarnings("unchecked") // A condition's type argument is compared with the selection's.
  private static Multimap<Class<?>, Rule> everyConditionOnEveryType()
      throws ReflectiveOperationException {
    Multimap<Class<?>, Rule> rules = ArrayListMultimap.create();
    for (Method selection : RuleLanguage.class.getMethods()) {
      if (selection.getReturnType() != Selection.class
          || selection.getParameterCount() > 0
          || !(typeArgument(selection) instanceof Class<?> selected)) {
        continue;
      }
      for (Method condition : RuleLanguage.class.getMethods()) {
        Object[] arguments =
            Stream.of(condition.getParameterTypes())
                .map(
                    type ->
                        type == int.class
                            ? 2
                            : type == String.class
                                ? NAMES.getOrDefault(condition.getName(), "x")
                                : null)
                .toArray();
        if (condition.getReturnType() == Condition.class
            && !Arrays.asList(arguments).contains(null)
            && typeArgument(condition) instanceof Class<?> judged
            && judged.isAssignableFrom(selected)) {
          try {
            rules.put(
                selected,
                ((Selection<Resource>) selection.invoke(null))
                    .should((Condition<Resource>) condition.invoke(null, arguments))
                    .optional());
          } catch (IllegalArgumentException notForThisType) {
            assertThat(notForThisType).hasMessageContaining("cannot be asked");
          }
        }
      }
    }
    return rules;
  }

  private static Type typeArgument(Method method) {
    Type argument = ((ParameterizedType) method.getGenericReturnType()).getActualTypeArguments()[0];
    return argument instanceof TypeVariable<?> variable ? variable.getBounds()[0] : argument;
  }

  /** A service that was idle before is both not serving afterwards and not affected. */
  @Test
  void outages() {
    check(
        (full, topology) -> {
          Map<String, String> answers = new HashMap<>();
          List<Failure> failures =
              new ArrayList<>(
                  List.of(
                      Failure.zone("eastus/1"),
                      Failure.zone("eastus/2"),
                      Failure.region("eastus")));
          topology.all(VM).forEach(vm -> failures.add(Failure.vm(vm.name())));
          for (Failure failure : failures) {
            Outage outage = Outage.of(topology, failure);
            BiConsumer<Ref<?>, String> answer =
                (id, status) -> answers.put(id.type() + " " + id + " without " + failure, status);
            topology.resources().forEach(it -> answer.accept(it.id(), "unaffected"));
            outage.idle().forEach(it -> answer.accept(it.resource(), "idle"));
            outage.down().forEach(it -> answer.accept(it.resource(), "down"));
            outage.degraded().forEach(it -> answer.accept(it.resource(), "degraded"));
            outage.unknown().forEach(it -> answer.accept(it.resource(), UNKNOWN));
          }
          return answers;
        },
        (full, partial) -> full.equals("idle") && !partial.equals("degraded"));
  }

  /** What is emptied keeps none of its members, which is all that {@code REPLACED} says. */
  @Test
  void diffWarnings() {
    IdentityHashMap<Topology, Topology> others = new IdentityHashMap<>();
    check(
        (full, topology) -> {
          Topology other =
              others.computeIfAbsent(full, unused -> RandomEstates.of(-1 - others.size()));
          Map<String, String> answers = new HashMap<>();
          addWarnings("as the old side", TopologyDiff.between(topology, other), full, answers);
          addWarnings("as the new side", TopologyDiff.between(other, topology), full, answers);
          return answers;
        },
        (full, partial) -> full.equals("EMPTIED") && partial.equals("REPLACED"));
  }

  private static void addWarnings(
      String side, TopologyDiff diff, Topology full, Map<String, String> answers) {
    full.resources()
        .forEach(
            it ->
                answers.put(
                    it.id().type() + " " + it.id() + " " + side,
                    diff.notCompared().isEmpty() ? "safe" : UNKNOWN));
    diff.warnings()
        .forEach(
            it ->
                answers.put(
                    it.resource().type() + " " + it.resource() + " " + side, it.kind().name()));
  }
}
