package io.github.aztopo.arm.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import io.github.aztopo.arm.template.Value.Array;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.text.Hole;
import io.github.aztopo.value.Limits;
import io.github.aztopo.value.Node;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Hides the values that a template declares secure, before any expression can read them. A secure
 * string becomes a hole, so that a URI with a token in it still names its file.
 */
final class SecureTypes {
  private static final String DEFINITIONS = "#/definitions/";

  private final Template template;
  private final Place place;

  SecureTypes(Template template, Place place) {
    this.template = template;
    this.place = place;
  }

  /** The value of a parameter or output of this type, less whatever in it is secure. */
  Value hide(Lazy value, Node declared, String label) {
    List<Node> types = withDefinitions(declared);
    for (Node type : types) {
      switch (Keys.word(type, "type")) {
        case "securestring" -> {
          return new Text(Hole.of(label).marker());
        }
        case "secureobject" ->
            throw new UnknownException(label + " is secure, so aztopo does not read it.");
        default -> {}
      }
    }
    Value result = value.get(place);
    for (Node type : types) {
      result = hideParts(result, type, label);
    }
    return result;
  }

  /** Whether a parameter of this type may be left out. */
  boolean isNullable(Node declared) {
    return withDefinitions(declared).stream()
        .anyMatch(type -> Keys.word(type, "nullable").equals("true"));
  }

  boolean isString(Node declared) {
    return withDefinitions(declared).stream()
        .anyMatch(type -> Keys.word(type, "type").equals("string"));
  }

  private Value hideParts(Value value, Node type, String label) {
    if (value instanceof Array array
        && (Keys.field(type, "items") != null || Keys.field(type, "prefixItems") != null)) {
      List<Node> leading =
          Keys.find(type, "prefixItems").map(Node::list).orElse(ImmutableList.of());
      List<Lazy> items = new ArrayList<>();
      for (Lazy item : array.items()) {
        int index = items.size();
        items.add(
            later(
                item,
                index < leading.size() ? Optional.of(leading.get(index)) : Keys.find(type, "items"),
                label + "[" + index + "]"));
      }
      return place.made(items);
    }
    if (!(value instanceof ObjectValue fields)) {
      return value;
    }
    place.limits().elements(fields.stated().size());
    ObjectValue hidden =
        fields.mapping(
            field ->
                later(
                    field.value(),
                    Keys.find(type, "properties", field.key())
                        .or(() -> Keys.find(type, "additionalProperties")),
                    label + "." + field.key()));
    Optional<Node> variant =
        Keys.find(type, "discriminator", "propertyName")
            .map(property -> fields.find(property.text()))
            .flatMap(
                tag ->
                    Keys.find(type, "discriminator", "mapping", place.knownText(tag.get(place))));
    return variant.isPresent() ? later(Lazy.of(hidden), variant, label).get(place) : hidden;
  }

  private Lazy later(Lazy value, Optional<Node> type, String label) {
    return type.filter(Node::isMap)
        .map(declared -> Lazy.from(() -> hide(value, declared, label)))
        .orElse(value);
  }

  /** A type, and those to which its {@code $ref} leads. */
  private List<Node> withDefinitions(Node declared) {
    List<Node> types = new ArrayList<>(List.of(declared));
    for (Optional<Node> ref = Keys.find(declared, "$ref");
        ref.isPresent();
        ref = Keys.find(types.get(types.size() - 1), "$ref")) {
      Limits.checkNesting(types.size());
      types.add(definition(ref.get()));
    }
    return types;
  }

  private Node definition(Node ref) {
    Node found = ref.text().startsWith(DEFINITIONS) ? template.json() : null;
    for (String step : Iterables.skip(Splitter.on('/').split(ref.text()), 1)) {
      Integer index = Ints.tryParse(step);
      if (found != null && found.isList() && index != null) {
        found = index >= 0 && index < found.list().size() ? found.list().get(index) : null;
      } else if (found != null) {
        found =
            Keys.field(
                found,
                URLDecoder.decode(
                        step.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8)
                    .replace("~1", "/")
                    .replace("~0", "~"));
      }
    }
    if (found == null) {
      throw ref.error("\"$ref\" leads to nothing in \"definitions\".");
    }
    return found;
  }
}
