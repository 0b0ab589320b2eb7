package io.github.aztopo.hcl.value;

import com.google.common.collect.Lists;
import io.github.aztopo.hcl.value.Type.Kind;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/**
 * The order in which Terraform gives a set's elements. Strings, numbers and bools have their
 * natural order, and null comes last. Anything else is ordered by a text that spells out its parts.
 */
public final class SetOrder {
  private static final MathContext KEY_DIGITS = new MathContext(10, RoundingMode.HALF_EVEN);

  private record Keyed(Value value, String key) {}

  private SetOrder() {}

  static List<Value> sortDistinct(List<Value> elements) {
    List<Keyed> keyed = new ArrayList<>(elements.size());
    Set<String> seen = new HashSet<>();
    for (Value element : elements) {
      if (seen.add(identity(element))) {
        keyed.add(
            new Keyed(element, element instanceof Text text ? text.value() : key(element, false)));
      }
    }
    keyed.sort(SetOrder::compare);
    return List.copyOf(Lists.transform(keyed, Keyed::value));
  }

  static boolean isCertain(List<Value> sorted) {
    List<String> strings = new ArrayList<>();
    boolean holes = false;
    for (Value element : sorted) {
      if (element instanceof Text text) {
        strings.add(text.value());
        holes |= text.hasHoles();
      } else if (element.holds(~Contents.SENSITIVE)) {
        return false;
      }
    }
    return !holes || Text.orderIsCertain(strings);
  }

  /** A text that two values of one type share exactly if they are certainly equal. */
  public static String identity(Value value) {
    return value instanceof Text text ? '"' + text.value() : key(value, true);
  }

  private static int compare(Keyed left, Keyed right) {
    int byRank = Integer.compare(rank(left.value), rank(right.value));
    if (byRank != 0) {
      return byRank;
    }
    return left.value instanceof Real a && right.value instanceof Real b
        ? a.compareTo(b)
        : Text.ORDER.compare(left.key, right.key);
  }

  private static int rank(Value value) {
    return value instanceof Null ? 3 : value instanceof Unknown ? 2 : value instanceof Real ? 0 : 1;
  }

  private static String key(Value value, boolean exact) {
    StringBuilder key = new StringBuilder();
    append(value, exact, key);
    return key.toString();
  }

  private static void append(Value marked, boolean exact, StringBuilder key) {
    Value value = Sensitive.unmark(marked);
    if (value instanceof Text text) {
      quote(text.value(), key);
    } else if (value instanceof Real number) {
      key.append(number.hasMinusSign() ? "-" : "");
      key.append(
          exact
              ? number.shortest().toPlainString()
              : Decimals.general(
                  number.exact().abs().round(KEY_DIGITS), KEY_DIGITS.getPrecision()));
    } else if (value instanceof Bool) {
      key.append(value == Bool.TRUE ? 'T' : 'F');
    } else if (value instanceof Null) {
      key.append('~');
    } else if (value instanceof Unknown unknown) {
      key.append('?').append(unknown.cause().hole().label());
    } else if (value instanceof LazyObject object) {
      key.append('?').append(object.address());
    } else {
      Kind kind = value.type().kind();
      String brackets =
          kind == Kind.MAP ? "{}" : kind == Kind.LIST || kind == Kind.SET ? "[]" : "<>";
      key.append(brackets.charAt(0));
      List<Value> elements = Values.elementsOf(value);
      for (int i = 0; i < elements.size(); i++) {
        if (kind == Kind.MAP) {
          quote(((Dictionary) value).keys().get(i), key);
          key.append(':');
        }
        append(elements.get(i), exact, key);
        key.append(';');
      }
      key.append(brackets.charAt(1));
    }
  }

  /** Quotes as Go does, since the escapes take part in the order. */
  private static void quote(String text, StringBuilder key) {
    key.append('"');
    for (int c : text.codePoints().toArray()) {
      int escape = "\u0007\b\f\n\r\t\u000b\"\\".indexOf(c);
      if (escape >= 0) {
        key.append('\\').append("abfnrtv\"\\".charAt(escape));
      } else if (isPrintable(c)) {
        key.appendCodePoint(c);
      } else {
        int digits = c < 0x80 ? 2 : c < 0x10000 ? 4 : 8;
        key.append(digits == 2 ? "\\x" : digits == 4 ? "\\u" : "\\U");
        key.append(HexFormat.of().toHexDigits(c, digits));
      }
    }
    key.append('"');
  }

  private static boolean isPrintable(int c) {
    int category = Character.getType(c);
    return c == ' '
        || (category != Character.UNASSIGNED
            && (category < Character.SPACE_SEPARATOR || category > Character.SURROGATE));
  }
}
