package io.github.aztopo.document;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.reach.End;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.rules.Condition;
import io.github.aztopo.rules.Selection;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.select.Selector;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The part of the JSON Schema that describes rules, made from the reader's own words. */
final class RuleSchema {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final ObjectNode definitions;

  private RuleSchema(ObjectNode definitions) {
    this.definitions = definitions;
  }

  static void addTo(ObjectNode schema) {
    RuleSchema generator = new RuleSchema(schema.withObjectProperty("definitions"));
    generator.rule();
    schema
        .withObjectProperty("properties")
        .set("rules", oneOrList(ref("rule")).put("description", "Your own rules."));
  }

  private void rule() {
    ObjectNode subjects = definitions.get("selector").deepCopy();
    RuleFile.STEPS.forEach(
        step -> subjects.withObjectProperty("properties").set(step, ref("text")));
    definitions.set("subjects", anyOf(List.of(subjects, list(ref("selector")))));
    ObjectNode selection = map();
    RuleWords.giving(Selection.class)
        .keySet()
        .forEach(word -> selection.withObjectProperty("properties").set(word, ref("subjects")));
    definitions.set("selection", selection);

    ObjectNode rule = selection.deepCopy();
    ObjectNode fields = rule.withObjectProperty("properties");
    RuleFile.MODIFIERS.forEach(field -> fields.set(field, ref("text")));
    fields.set("should", argument(Condition.class));
    fields.set("optional", ref("boolean"));
    fields.set(
        "severity",
        SchemaGenerator.choice(Stream.of(Severity.values()).map(String::valueOf).toList()));
    rule.putArray("required").add("should");
    definitions.set("rule", rule);
  }

  private ObjectNode argument(Class<?> type) {
    if (type == String.class
        || type == Object.class
        || type == Attribute.class
        || type == End.class) {
      return ref("text");
    } else if (type == PortSet.class) {
      return anyOf(List.of(ref("text"), list(ref("text"))));
    } else if (type == int.class) {
      return ref("integer");
    } else if (type == Selector.class) {
      return ref("selectors");
    } else if (type == Selection.class) {
      return ref("selection");
    }
    String name = type.getSimpleName() + "Word";
    if (!definitions.has(name)) {
      words(definitions.putObject(name), type, name);
    }
    return ref(name);
  }

  private void words(ObjectNode definition, Class<?> type, String name) {
    if (RuleWords.giving(type).isEmpty()) {
      throw new AssertionError(
          "A word of RuleLanguage takes a "
              + type.getSimpleName()
              + ", which a rule file cannot write. Add a word that gives one, or a case to RuleFileCondition.value.");
    }
    ObjectNode bare = JSON.createObjectNode();
    ObjectNode calls =
        JSON.createObjectNode().put("type", "object").put("additionalProperties", false);
    ObjectNode properties = calls.putObject("properties");
    RuleWords.giving(type)
        .asMap()
        .forEach(
            (word, overloads) -> {
              if (overloads.stream().anyMatch(it -> RuleWords.takes(it, 0))) {
                bare.withArrayProperty("enum").add(word);
              }
              properties.set(
                  word,
                  anyOf(overloads.stream().flatMap(it -> forms(it).stream()).distinct().toList()));
            });
    List<ObjectNode> choices = new ArrayList<>(List.of(calls, ref("placeholder")));
    if (!bare.isEmpty()) {
      choices.add(bare);
    }
    if (type == Condition.class) {
      properties.set(RuleFileCondition.OR, ref(name));
      choices.add(list(ref(name)));
    }
    definition.setAll(anyOf(choices));
  }

  /** The ways to write the arguments of one overload. */
  private List<ObjectNode> forms(Method word) {
    int count = word.getParameterCount();
    List<ObjectNode> forms = new ArrayList<>();
    if (RuleWords.takes(word, 0)) {
      ObjectNode nothing = JSON.createObjectNode().put("maxProperties", 0);
      nothing.putArray("type").add("null").add("object");
      forms.add(nothing);
    }
    if (RuleWords.takes(word, 1)) {
      forms.add(argument(RuleWords.argumentType(word, 0)));
    }
    if (count > 1 || word.isVarArgs()) {
      ObjectNode tuple =
          JSON.createObjectNode()
              .put("type", "array")
              .put("minItems", word.isVarArgs() ? count - 1 : count);
      for (int i = 0; i < count; i++) {
        tuple.withArrayProperty("items").add(argument(RuleWords.argumentType(word, i)));
      }
      tuple.set(
          "additionalItems",
          word.isVarArgs()
              ? argument(RuleWords.argumentType(word, count))
              : JSON.getNodeFactory().booleanNode(false));
      forms.add(tuple);
    }
    if (RuleFileCondition.takesAName(word)) {
      ObjectNode named = JSON.createObjectNode().put("type", "object");
      forms.add(
          named.set("additionalProperties", oneOrList(argument(RuleWords.argumentType(word, 1)))));
    }
    return forms;
  }

  private static ObjectNode map() {
    return JSON.createObjectNode().put("type", "object").put("additionalProperties", false);
  }

  private static ObjectNode list(ObjectNode item) {
    return JSON.createObjectNode().put("type", "array").set("items", item);
  }

  private static ObjectNode oneOrList(ObjectNode item) {
    return anyOf(List.of(item, list(item)));
  }

  private static ObjectNode anyOf(List<ObjectNode> choices) {
    return choices.size() == 1
        ? choices.get(0)
        : SchemaGenerator.anyOf(choices.toArray(ObjectNode[]::new));
  }

  private static ObjectNode ref(String definition) {
    return SchemaGenerator.ref(definition);
  }
}
