package io.github.aztopo.arm.template;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.google.common.primitives.Longs;
import io.github.aztopo.arm.template.Value.Array;
import io.github.aztopo.arm.template.Value.Bool;
import io.github.aztopo.arm.template.Value.Int;
import io.github.aztopo.arm.template.Value.Null;
import io.github.aztopo.arm.template.Value.Real;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.model.Origin;
import io.github.aztopo.value.Limits;
import io.github.aztopo.value.Node;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Converts between values and JSON. */
final class JsonValues {
  private JsonValues() {}

  /** JSON as it stands, with no expressions in it. */
  static Value literal(Node node) {
    if (node.isMap()) {
      ObjectValue object = new ObjectValue();
      node.entries().forEach((key, field) -> object.put(key, Lazy.of(literal(field))));
      return object;
    }
    if (node.isList()) {
      return Array.of(node.list().stream().map(JsonValues::literal).toList());
    }
    if (node.isNumber()) {
      Long whole = Longs.tryParse(node.text());
      return whole != null ? new Int(whole) : new Real(Double.parseDouble(node.text()));
    }
    if (node.isBoolean()) {
      return new Bool(node.bool());
    }
    return node.isNull() ? Null.NULL : new Text(node.text());
  }

  /** A value as {@code string()} gives it: a scalar as .NET prints it, and the rest as JSON. */
  static String print(Value value, Place place) {
    if (value instanceof Text) {
      return place.text(value);
    }
    if (value instanceof Bool bool) {
      return bool.value() ? "True" : "False";
    }
    StringBuilder json = new StringBuilder();
    if (value != Null.NULL) {
      write(value, json, place);
    }
    return json.toString();
  }

  private static void write(Value value, StringBuilder json, Place place) {
    place.limits().enter();
    try {
      if (value instanceof Array array) {
        json.append('[');
        for (Lazy item : array.items()) {
          write(item.get(place), separated(json), place);
        }
        json.append(']');
      } else if (value instanceof ObjectValue fields) {
        json.append('{');
        for (ObjectValue.Field field : fields.all()) {
          write(new Text(field.key()), separated(json), place);
          write(field.value().get(place), json.append(':'), place);
        }
        json.append('}');
      } else {
        String scalar = scalar(value);
        place.limits().text(scalar.length());
        json.append(scalar);
      }
      if (json.length() > Limits.TEXT_LENGTH) {
        place.limits().text(json.length());
      }
    } finally {
      place.limits().leave();
    }
  }

  private static StringBuilder separated(StringBuilder json) {
    return "[{".indexOf(json.charAt(json.length() - 1)) >= 0 ? json : json.append(',');
  }

  private static String scalar(Value value) {
    if (value instanceof Text text) {
      return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text.text())) + '"';
    }
    if (value instanceof Real real) {
      return Double.isFinite(real.number())
          ? BigDecimal.valueOf(real.number()).stripTrailingZeros().toPlainString()
          : "null";
    }
    if (value instanceof Int number) {
      return Long.toString(number.number());
    }
    return value instanceof Bool bool ? Boolean.toString(bool.value()) : "null";
  }

  /** The fields of a value that a filter keeps, as a tree in which what is unknown is marked. */
  static Node toTree(Lazy lazy, Node.Filter filter, Place place) {
    Origin origin = place.node().origin();
    place.limits().enter();
    try {
      Value value = lazy.get(place);
      if (value instanceof Array array) {
        place.limits().elements(2L * array.items().size());
        return Node.ofList(
            origin, array.items().stream().map(item -> toTree(item, filter, place)).toList());
      }
      if (value instanceof ObjectValue fields) {
        return Node.ofMap(origin, toTree(fields, filter, place));
      }
      return value == Null.NULL
          ? Node.ofNull(origin)
          : Node.ofText(origin, value instanceof Text ? place.text(value) : scalar(value));
    } catch (UnknownException e) {
      return Node.unknown(origin, e.reason());
    } finally {
      place.limits().leave();
    }
  }

  private static Map<String, Node> toTree(ObjectValue fields, Node.Filter filter, Place place) {
    Collection<ObjectValue.Field> told = fields.requested();
    place.limits().elements(2L * told.size());
    Map<String, Node> tree = new LinkedHashMap<>();
    for (ObjectValue.Field field : told) {
      Node.Filter inner = filter.inside(field.key());
      if (inner != null) {
        tree.put(field.key(), toTree(field.value(), inner, place));
      }
    }
    return tree;
  }
}
