package io.github.aztopo.terraform.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Origin;
import io.github.aztopo.value.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Terraform values as plain trees: a {@link Map}, a {@link List}, {@link #UNKNOWN}, or text for any
 * scalar. Null is empty text, as azurerm itself writes an unset attribute either way.
 */
public final class Values {
  /** A value that the input does not tell. */
  public static final Object UNKNOWN = new Object();

  /**
   * The free text that the model keeps, and the way to it. Only here could a value that the user
   * marked sensitive be a secret: names and addresses are in every ID.
   */
  static final ImmutableSet<String> FREE_TEXT =
      ImmutableSet.of(
          "tags", "monitor_config", "custom_header", "value", "path", "request_path", "target");

  private static final String MARKED = "true";

  @SuppressWarnings("UnnecessaryLambda") // It is told from other filters by identity.
  private static final Predicate<String> TAG_NAMES = any -> true;

  private Values() {}

  /**
   * A scalar other than text, where its type matters.
   *
   * @param json such as {@code 3}, {@code true} or {@code null}
   */
  public record Literal(String json) {}

  /** Reads the value at the parser. Attributes that are not wanted are skipped, at any depth. */
  public static Object read(JsonParser parser, Predicate<String> wanted) throws IOException {
    return read(parser, wanted, false);
  }

  /**
   * Reads the whole value at the parser, keeping numbers, Booleans and null as {@link Literal}s.
   */
  public static Object readTyped(JsonParser parser) throws IOException {
    return read(parser, name -> true, true);
  }

  private static Object read(JsonParser parser, Predicate<String> wanted, boolean typed)
      throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Map<String, Object> object = new HashMap<>();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        // A null tag is no tag, while an empty one is.
        boolean nullTag = parser.nextToken() == JsonToken.VALUE_NULL && wanted.equals(TAG_NAMES);
        if (wanted.test(name) && !nullTag) {
          object.put(name, read(parser, name.equals("tags") ? TAG_NAMES : wanted, typed));
        } else {
          parser.skipChildren();
        }
      }
      return object;
    }
    if (token == JsonToken.START_ARRAY) {
      List<Object> array = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(read(parser, wanted, typed));
      }
      return array;
    }
    if (typed && token != JsonToken.VALUE_STRING) {
      return new Literal(parser.getText());
    }
    return token == JsonToken.VALUE_NULL ? "" : parser.getText();
  }

  /**
   * Makes unknown what a mask marks {@code true}, as {@code after_unknown} does. It changes the
   * tree in place where it can, and returns the result.
   */
  @CanIgnoreReturnValue
  public static Object mask(Object value, Object mask) {
    if (mask.equals(MARKED)) {
      return UNKNOWN;
    }
    if (value instanceof Map<?, ?>) {
      Map<String, Object> object = object(value);
      object(mask)
          .forEach(
              (name, inner) -> {
                if (object.containsKey(name) || inner.equals(MARKED)) {
                  object.put(name, mask(object.getOrDefault(name, ""), inner));
                }
              });
    }
    List<Object> elements = list(value);
    List<Object> masks = list(mask);
    for (int i = 0; i < Math.min(elements.size(), masks.size()); i++) {
      elements.set(i, mask(elements.get(i), masks.get(i)));
    }
    return value;
  }

  /** Makes unknown the free text that a mask such as {@code after_sensitive} marks. */
  public static void hideSecrets(Object attributes, Object sensitive) {
    mask(attributes, sensitive.equals(MARKED) ? allFreeText(attributes) : onlyFreeText(sensitive));
  }

  /** The same as a located tree. */
  public static Node toNode(Object value, Origin place) {
    if (value instanceof Map<?, ?>) {
      return Node.ofMap(place, Maps.transformValues(object(value), it -> toNode(it, place)));
    }
    if (value instanceof List<?>) {
      return Node.ofList(place, Lists.transform(list(value), it -> toNode(it, place)));
    }
    return value == UNKNOWN ? Node.unknown(place, "") : Node.ofText(place, text(value));
  }

  /** A located tree as {@link #readTyped} would give it. */
  public static Object typed(Node node) {
    if (node.isMap()) {
      return new HashMap<>(Maps.transformValues(node.entries(), Values::typed));
    }
    if (node.isList()) {
      return List.copyOf(Lists.transform(node.list(), Values::typed));
    }
    if (node.isNull() || node.isNumber() || node.isBoolean()) {
      return new Literal(node.isNull() ? "null" : node.text());
    }
    return node.isUnknown() ? UNKNOWN : node.text();
  }

  /** The attributes of an object. Anything else has none. */
  @SuppressWarnings("unchecked") // Trees hold no other kind of map.
  public static Map<String, Object> object(@Nullable Object value) {
    return value instanceof Map<?, ?> ? (Map<String, Object>) value : Map.of();
  }

  /** The elements of a list. Anything else has none. */
  @SuppressWarnings("unchecked") // Trees hold no other kind of list.
  public static List<Object> list(@Nullable Object value) {
    return value instanceof List<?> ? (List<Object>) value : List.of();
  }

  /** The text of a scalar. Anything else is empty. */
  public static String text(@Nullable Object value) {
    return value instanceof String text ? text : "";
  }

  /** What lies under these attribute names, or empty text. */
  public static Object at(Object value, String... path) {
    Object found = value;
    for (String name : path) {
      found = object(found).getOrDefault(name, "");
    }
    return found;
  }

  private static Object allFreeText(Object attributes) {
    return Maps.transformValues(onlyFreeText(attributes), value -> MARKED);
  }

  private static Map<String, Object> onlyFreeText(Object attributes) {
    return Maps.filterKeys(object(attributes), FREE_TEXT::contains);
  }
}
