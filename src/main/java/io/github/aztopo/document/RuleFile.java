package io.github.aztopo.document;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Iterables;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Resource;
import io.github.aztopo.rules.Condition;
import io.github.aztopo.rules.Rule;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.rules.Selection;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.rules.UserRule;
import io.github.aztopo.value.Node;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Reads a document's {@code rules}. The format is described in docs/rules.md. */
final class RuleFile {
  static final String SECTION = "rules";
  static final ImmutableList<String> MODIFIERS =
      ImmutableList.of("should", "id", "because", "severity", "fix", "optional");
  static final ImmutableList<String> STEPS = ImmutableList.of("under", "behind");

  private static final ImmutableListMultimap<String, Method> SELECTIONS =
      RuleWords.giving(Selection.class);

  private RuleFile() {}

  static RuleSet parse(Node section) {
    if (section.list().isEmpty()) {
      throw section.error(
          "\"rules\" has no rule. Add one, such as \"- {pools: {}, should: haveAProbe}\".");
    }
    List<Rule> rules = new ArrayList<>();
    Map<String, Origin> places = new HashMap<>();
    List<String> problems = new ArrayList<>();
    for (Node item : section.list()) {
      try {
        Rule rule =
            rule(item.only(ImmutableList.copyOf(Iterables.concat(SELECTIONS.keySet(), MODIFIERS))));
        Origin first = places.putIfAbsent(rule.id(), item.origin());
        if (first != null) {
          throw item.error(
              "The rule at " + first + " has the id " + rule.id() + " too. Give one another.");
        }
        rules.add(rule);
      } catch (InputException e) {
        problems.addAll(e.problems());
      }
    }
    if (!problems.isEmpty()) {
      throw new InputException(problems);
    }
    return RuleSet.of(rules);
  }

  private static UserRule rule(Node item) {
    Node subjects = selectionIn(item);
    Selection<Resource> selection = selection(subjects);
    Node should = item.get("should");
    Condition<Resource> condition = new RuleFileCondition(resourceClass(subjects)).parse(should);
    UserRule rule = placing(should, () -> selection.should(condition));
    rule = modified(rule, item, "id", UserRule::withId);
    rule = modified(rule, item, "because", UserRule::because);
    rule = modified(rule, item, "fix", UserRule::withFix);
    rule =
        item.find("severity")
            .map(it -> it.constant(Severity.class))
            .map(rule::withSeverity)
            .orElse(rule);
    return item.find("optional").filter(Node::bool).isPresent() ? rule.optional() : rule;
  }

  private static UserRule modified(
      UserRule rule, Node item, String field, BiFunction<UserRule, String, UserRule> modifier) {
    Node value = item.find(field).orElse(null);
    if (value == null) {
      return rule;
    }
    String text = value.text();
    return placing(value, () -> modifier.apply(rule, text));
  }

  /** The one field of a map that names a selection. */
  static Node selectionIn(Node map) {
    List<String> names = map.entries().keySet().stream().filter(SELECTIONS::containsKey).toList();
    if (names.size() != 1) {
      throw map.error(
          names.isEmpty()
              ? "This needs a selection, such as \"vms: {}\". Choose from: "
                  + String.join(", ", SELECTIONS.keySet())
                  + "."
              : "This has both "
                  + String.join(" and ", names)
                  + ". Start each rule with its own \"-\".");
    }
    return map.at(names.get(0));
  }

  private static Class<?> resourceClass(Node subjects) {
    return RuleWords.resourceClass(SELECTIONS.get(subjects.name()).get(0));
  }

  /** A field such as {@code vms: {named: "db-*"}}. */
  @SuppressWarnings(
      "unchecked") // A file's selectors take any resource, and its conditions are checked.
  static Selection<Resource> selection(Node subjects) {
    Selection<Resource> selection =
        (Selection<Resource>) RuleWords.call(SELECTIONS.get(subjects.name()).get(0), List.of());
    if (!subjects.isMap() && !subjects.isNull()) {
      return selection.that(MappingFileSelector.parse(subjects));
    }
    subjects.only(ImmutableList.copyOf(Iterables.concat(MappingFileSelector.FIELDS, STEPS)));
    for (Node step : subjects.entries().values()) {
      selection = narrowed(selection, step);
    }
    return selection;
  }

  private static Selection<Resource> narrowed(Selection<Resource> selection, Node step) {
    if (STEPS.contains(step.name())) {
      String name = step.text();
      return placing(
          step, () -> step.name().equals("under") ? selection.under(name) : selection.behind(name));
    }
    // Unlike a selector, named can also tell that a resource outside the input is not meant.
    return step.name().equals("named") && step.isText()
        ? selection.named(step.text())
        : selection.that(MappingFileSelector.field(step));
  }

  /** What is a programming error in Java is a mistake at this place of a file. */
  static <T> T placing(Node place, Supplier<T> work) {
    try {
      return place.placing(work);
    } catch (IllegalArgumentException e) {
      throw place.error(String.valueOf(e.getMessage()));
    }
  }
}
