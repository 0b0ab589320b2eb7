package io.github.aztopo.arm.template;

import com.google.common.primitives.Longs;
import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Limits;
import io.github.aztopo.value.Node;
import java.util.List;

/**
 * Where in a template a value is being used. Its methods take a value as the type that is needed
 * there, and their errors give the line and never the value.
 */
record Place(Node node, Limits limits) {
  InputException error(String problem) {
    return node.error(problem);
  }

  InputException expected(String wanted, Value found) {
    String subject = node.name().isEmpty() ? "This" : "\"" + node.name() + "\"";
    return error(subject + " uses " + found.kind() + " where " + wanted + " is needed.");
  }

  /** A string, which may have holes. */
  String text(Value value) {
    if (value instanceof Value.Text text) {
      // Whoever takes a text goes on to scan it.
      limits.step(text.text().length() / 16);
      return text.text();
    }
    throw expected("a string", value);
  }

  /** A string without holes. */
  String knownText(Value value) {
    String text = text(value);
    if (Holes.in(text)) {
      throw UnknownException.dependingOn(text);
    }
    return text;
  }

  /** An integer, or a string of digits, which Azure takes for one in a count. */
  long integer(Value value) {
    if (value instanceof Value.Int number) {
      return number.number();
    }
    Long parsed = value instanceof Value.Text ? Longs.tryParse(knownText(value).strip()) : null;
    if (parsed == null) {
      throw expected("an integer", value);
    }
    return parsed;
  }

  /** A Boolean, or its name as a string. */
  boolean bool(Value value) {
    if (value instanceof Value.Bool bool) {
      return bool.value();
    }
    return switch (value instanceof Value.Text ? Names.fold(knownText(value)) : "") {
      case "true" -> true;
      case "false" -> false;
      default -> throw expected("true or false", value);
    };
  }

  List<Lazy> items(Value value) {
    if (value instanceof Value.Array array) {
      return array.items();
    }
    throw expected("an array", value);
  }

  ObjectValue fields(Value value) {
    if (value instanceof ObjectValue fields) {
      return fields;
    }
    throw expected("an object", value);
  }

  /** A new string, counted against the limits. */
  Value.Text made(String text) {
    limits.text(text.length());
    return new Value.Text(text);
  }

  /** A new array, counted against the limits. */
  Value.Array made(List<Lazy> items) {
    limits.elements(items.size());
    return new Value.Array(items);
  }
}
