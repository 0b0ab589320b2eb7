package io.github.aztopo.arm.template;

import com.google.common.primitives.Longs;
import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Limits;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.List;

/**
 * Parses a template's string. Errors give a position and quote nothing, as it may hold a secret.
 */
final class ExpressionParser {
  private final Node place;
  private final String text;
  private final int end;
  private int position = 1;

  private ExpressionParser(Node place, String text) {
    this.place = place;
    this.text = text;
    this.end = text.length() - 1;
  }

  static boolean isBracketed(String text) {
    return text.startsWith("[") && text.endsWith("]");
  }

  /** Parses text that {@link #isBracketed}. A doubled first bracket makes it a literal. */
  static Expression parse(String text, Node place) {
    if (text.startsWith("[[")) {
      return literal(text.substring(1));
    }
    ExpressionParser parser = new ExpressionParser(place, text);
    Expression expression = parser.expression(1);
    parser.skipSpace();
    if (parser.position < parser.end) {
      throw parser.expected("its end");
    }
    return expression;
  }

  private Expression expression(int level) {
    Limits.checkNesting(level);
    if (take('\'')) {
      return literal(restOfString());
    }
    if (position < end
        && (text.charAt(position) == '-' || Character.isDigit(text.charAt(position)))) {
      return integer();
    }
    Expression result = invocation(level);
    for (int depth = level; ; depth++) {
      Limits.checkNesting(depth);
      if (take('.')) {
        result = new Expression.Access(result, literal(name()));
      } else if (take('[')) {
        result = new Expression.Access(result, expression(level + 1));
        require(']');
      } else {
        return result;
      }
    }
  }

  private Expression invocation(int level) {
    String name = name();
    if (take('.')) {
      name += "." + name();
    }
    require('(');
    List<Expression> arguments = new ArrayList<>();
    if (!take(')')) {
      do {
        arguments.add(expression(level + 1));
      } while (take(','));
      require(')');
    }
    return new Expression.Invocation(Names.fold(name), name, arguments);
  }

  private String restOfString() {
    StringBuilder content = new StringBuilder();
    while (true) {
      int quote = text.indexOf('\'', position);
      if (quote < 0) {
        throw expected("a closing quote for the string that starts");
      }
      content.append(text, position, quote);
      position = quote + 1;
      if (text.charAt(position) != '\'') {
        return content.toString();
      }
      content.append(text.charAt(position++));
    }
  }

  private Expression integer() {
    int start = position++;
    while (Character.isDigit(text.charAt(position))) {
      position++;
    }
    Long number = Longs.tryParse(text.substring(start, position));
    if (number == null) {
      position = start;
      throw expected("an integer of at most 64 bits");
    }
    return new Expression.Literal(new Value.Int(number));
  }

  private String name() {
    skipSpace();
    int start = position;
    while (Character.isLetterOrDigit(text.charAt(position))
        || "_$".indexOf(text.charAt(position)) >= 0) {
      position++;
    }
    if (position == start) {
      throw expected("a name");
    }
    return text.substring(start, position);
  }

  private void require(char wanted) {
    if (!take(wanted)) {
      throw expected("\"" + wanted + "\"");
    }
  }

  private boolean take(char wanted) {
    skipSpace();
    boolean found = position < end && text.charAt(position) == wanted;
    position += found ? 1 : 0;
    return found;
  }

  private void skipSpace() {
    while (Character.isWhitespace(text.charAt(position))) {
      position++;
    }
  }

  private InputException expected(String what) {
    return place.error(
        "The expression needs "
            + what
            + " at character "
            + (position + 1)
            + ". If it is plain text, start it with [[.");
  }

  private static Expression literal(String text) {
    return new Expression.Literal(new Value.Text(text));
  }
}
