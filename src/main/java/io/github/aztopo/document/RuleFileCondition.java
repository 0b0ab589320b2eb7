package io.github.aztopo.document;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.reach.End;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.rules.Condition;
import io.github.aztopo.rules.Selection;
import io.github.aztopo.select.Selector;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Node;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;

/**
 * Reads a rule's {@code should}: calls of {@link RuleWords}, written as a name and its arguments.
 */
final class RuleFileCondition {
  static final String OR = "or";

  private final Class<?> subjects;

  /** For a rule about resources of that class. */
  RuleFileCondition(Class<?> subjects) {
    this.subjects = subjects;
  }

  /** A condition. A list, or a map of several, means all of them. */
  Condition<Resource> parse(Node node) {
    List<Condition<Resource>> all = new ArrayList<>();
    for (Node item : node.list()) {
      if (item.isList()) {
        all.add(parse(item));
      } else {
        callsIn(item).forEach(call -> all.addAll(conditions(call)));
      }
    }
    return combine(node, all, Condition::and);
  }

  private static Condition<Resource> combine(
      Node place, List<Condition<Resource>> parts, BinaryOperator<Condition<Resource>> operator) {
    return parts.stream()
        .reduce(operator)
        .orElseThrow(() -> place.error("\"" + place.name() + "\" is empty. Give it a condition."));
  }

  /** Each call as a field: its name is the word, and its value holds the arguments. */
  private static List<Node> callsIn(Node item) {
    return item.isText() ? List.of(item.emptyField(item.text())) : item.entries().values().asList();
  }

  @SuppressWarnings("unchecked") // Each word's class of resource is compared with the rule's.
  private List<Condition<Resource>> conditions(Node call) {
    if (call.name().equals(OR)) {
      return List.of(combine(call, call.list().stream().map(this::parse).toList(), Condition::or));
    }
    return evaluate(call, Condition.class).stream().map(it -> (Condition<Resource>) it).toList();
  }

  /** A call's results: one, or one for each entry of {@code word: {first: rest, ...}}. */
  private List<Object> evaluate(Node call, Class<?> wanted) {
    ImmutableListMultimap<String, Method> words = RuleWords.giving(wanted);
    List<Method> overloads = words.get(call.name());
    if (overloads.isEmpty()) {
      Set<String> choices =
          wanted == Condition.class ? Sets.union(words.keySet(), Set.of(OR)) : words.keySet();
      throw call.error(
          "\""
              + call.name()
              + "\" is not a "
              + noun(wanted)
              + "."
              + Names.suggest(call.name(), choices));
    }
    if (call.isMap()
        && !call.entries().isEmpty()
        && overloads.stream().anyMatch(RuleFileCondition::takesAName)) {
      return call.entries().values().stream()
          .map(
              entry ->
                  invoke(
                      call,
                      overloads,
                      Lists.asList(
                          entry.withText(entry.name()), entry.list().toArray(Node[]::new))))
          .toList();
    }
    boolean whole =
        overloads.stream()
            .allMatch(it -> it.getParameterCount() == 1 && takesAList(it.getParameterTypes()[0]));
    boolean none = call.isNull() || (call.isMap() && call.entries().isEmpty());
    return List.of(invoke(call, overloads, none ? List.of() : whole ? List.of(call) : call.list()));
  }

  /** Whether a word's first argument can be written as the key of the others. */
  static boolean takesAName(Method word) {
    return word.getParameterCount() > 1
        && (word.getParameterTypes()[0] == String.class
            || word.getParameterTypes()[0] == Attribute.class);
  }

  private static boolean takesAList(Class<?> type) {
    return type == Condition.class || type == Selector.class || type == PortSet.class;
  }

  private Object invoke(Node call, List<Method> overloads, List<Node> arguments) {
    Method word =
        overloads.stream()
            .filter(it -> RuleWords.takes(it, arguments.size()) && fits(it, arguments))
            .findFirst()
            .orElseThrow(() -> wrongArguments(call, overloads));
    Class<?> judged = RuleWords.resourceClass(word);
    if (word.getReturnType() == Condition.class && !judged.isAssignableFrom(subjects)) {
      throw call.error(
          "\"" + call.name() + "\" applies only to: " + Names.list(typesOf(judged)) + ".");
    }
    List<Object> values = new ArrayList<>();
    for (Node argument : arguments) {
      values.add(value(argument, RuleWords.argumentType(word, values.size())));
    }
    return RuleFile.placing(call, () -> RuleWords.call(word, values));
  }

  /** Where a word takes a selection or an end, a map is the one and text the other. */
  private static boolean fits(Method word, List<Node> arguments) {
    Class<?> first = arguments.isEmpty() ? void.class : RuleWords.argumentType(word, 0);
    return (first != End.class && first != Selection.class)
        || (first == Selection.class) == arguments.get(0).isMap();
  }

  private Object value(Node node, Class<?> type) {
    if (type == String.class || type == Object.class) {
      return node.text();
    } else if (type == int.class) {
      return node.integer();
    } else if (type == Condition.class) {
      return parse(node);
    } else if (type == Selector.class) {
      return MappingFileSelector.parse(node);
    } else if (type == Selection.class) {
      return RuleFile.selection(RuleFile.selectionIn(node.only(RuleWords.giving(type).keySet())));
    } else if (type == Attribute.class) {
      return attribute(node);
    } else if (type == End.class) {
      String text = node.text();
      return node.placing(() -> End.parse(text));
    } else if (type == PortSet.class) {
      List<String> texts = node.list().stream().map(Node::text).toList();
      return node.placing(
          () -> texts.stream().map(PortSet::parse).reduce(PortSet.noPorts(), PortSet::union));
    }
    List<Node> calls = callsIn(node);
    List<Object> results = calls.size() == 1 ? evaluate(calls.get(0), type) : List.of();
    if (results.size() != 1) {
      throw node.error(
          "This needs one "
              + noun(type)
              + ": "
              + Names.list(RuleWords.giving(type).keySet())
              + ".");
    }
    return results.get(0);
  }

  private Attribute<?, ?> attribute(Node name) {
    List<ResourceType<?>> types = typesOf(subjects);
    List<Attribute<?, ?>> known = new ArrayList<>();
    types.forEach(type -> known.addAll(type.attributes()));
    return known.stream()
        .filter(attribute -> attribute.name().equals(name.text()))
        .findFirst()
        .orElseThrow(
            () ->
                name.error(
                    "A "
                        + (types.size() == 1 ? types.get(0) : "resource")
                        + " has no attribute \""
                        + name.text()
                        + "\"."
                        + Names.suggest(name.text(), Lists.transform(known, Attribute::name))));
  }

  private static List<ResourceType<?>> typesOf(Class<?> resources) {
    return ResourceType.values().stream()
        .filter(type -> resources.isAssignableFrom(type.javaType()))
        .toList();
  }

  private static InputException wrongArguments(Node call, List<Method> overloads) {
    List<String> forms = new ArrayList<>();
    for (Method word : overloads) {
      List<String> arguments = new ArrayList<>();
      for (int i = 0; i < word.getParameterCount(); i++) {
        boolean more = word.isVarArgs() && i == word.getParameterCount() - 1;
        arguments.add(
            more && i > 0 ? "..." : Ascii.toUpperCase(noun(RuleWords.argumentType(word, i))));
      }
      String list = String.join(", ", arguments);
      forms.add(
          call.name()
              + (list.isEmpty() ? "" : ": " + (arguments.size() > 1 ? "[" + list + "]" : list)));
    }
    return call.error("Write this as \"" + String.join("\" or \"", forms) + "\".");
  }

  private static String noun(Class<?> type) {
    if (type == PortSet.class) {
      return "ports";
    }
    return type == int.class
        ? "number"
        : type == String.class
            ? "text"
            : type == Object.class ? "value" : Names.fold(type.getSimpleName());
  }
}
