package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.functions.Arguments.require;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import io.github.aztopo.hcl.value.Contents;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.Decimals;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.value.Limits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code format} and {@code formatlist}. An unknown value under a plain verb becomes a hole. */
final class Format {
  private static final Pattern VERB =
      Pattern.compile(
          "%([0#+ -]*+)([1-9]\\d{0,8})?(?:\\.(\\d{0,9}))?(?:\\[([1-9]\\d{0,8})])?([a-zA-Z])");
  private static final int DEFAULT_PRECISION = 6;
  private static final int SHORTEST_THRESHOLD = 6;

  /** One conversion. A width or precision that is not given is negative. */
  private record Verb(String flags, int width, int precision, char letter) {
    boolean has(char flag) {
      return flags.indexOf(flag) >= 0;
    }
  }

  private Format() {}

  static Value call(Arguments a) {
    require(!(a.get(0) instanceof Null), "The format must not be null.");
    if (!(a.get(0) instanceof Text format) || format.hasHoles()) {
      return a.unknown();
    }
    List<Value> operands = a.values().subList(1, a.size());
    return a.function().equals("format")
        ? format(format.value(), operands, a.limits())
        : list(a, operands);
  }

  private static Value list(Arguments a, List<Value> operands) {
    Set<Integer> sizes = new HashSet<>();
    for (Value operand : operands) {
      if (operand instanceof Sequence list
          ? !list.isOrdered()
          : operand instanceof Unknown && !operand.type().isPrimitive()) {
        return a.unknown();
      }
      if (operand instanceof Sequence list) {
        sizes.add(list.size());
      }
    }
    require(sizes.size() <= 1, "The lists differ in length.");
    List<Value> results = new ArrayList<>();
    int size = sizes.isEmpty() ? 1 : sizes.iterator().next();
    for (int i = 0; i < size; i++) {
      List<Value> row = new ArrayList<>();
      for (Value operand : operands) {
        row.add(operand instanceof Sequence list ? list.elements().get(i) : operand);
      }
      results.add(format(a.string(0), row, a.limits()));
    }
    return Sequence.list(Type.STRING, results);
  }

  private static Value format(String format, List<Value> operands, Limits limits) {
    List<Value> parts = new ArrayList<>();
    Matcher matcher = VERB.matcher(format);
    int next = 0;
    int used = 0;
    int position = 0;
    for (int percent = format.indexOf('%'); percent >= 0; percent = format.indexOf('%', position)) {
      limits.elements(1);
      boolean escaped = format.startsWith("%%", percent);
      parts.add(Text.of(format.substring(position, escaped ? percent + 1 : percent)));
      if (escaped) {
        position = percent + 2;
        continue;
      }
      require(matcher.region(percent, format.length()).lookingAt(), "The format is invalid.");
      next = matcher.group(4) == null ? next + 1 : Integer.parseInt(matcher.group(4));
      require(next <= operands.size(), "There are too few values for the format.");
      used = Math.max(used, next);
      Verb verb =
          new Verb(
              matcher.group(1),
              count(matcher.group(2)),
              count(matcher.group(3)),
              matcher.group(5).charAt(0));
      limits.text(Math.max(0, Math.max(verb.width, verb.precision)));
      parts.add(convert(verb, operands.get(next - 1), limits));
      position = matcher.end();
    }
    require(used == operands.size(), "There are more values than the format uses.");
    parts.add(Text.of(format.substring(position)));
    return Text.join("", parts, limits);
  }

  private static int count(@Nullable String digits) {
    return digits == null ? -1 : Integer.parseInt("0" + digits);
  }

  private static Value convert(Verb verb, Value value, Limits limits) {
    if (value.holds(Contents.UNKNOWN | Contents.HOLES | Contents.UNORDERED)) {
      boolean verbatim =
          (verb.letter == 's' || (verb.letter == 'v' && value.type().isPrimitive()))
              && verb.flags.isEmpty()
              && verb.width < 0
              && verb.precision < 0;
      return verbatim
          ? Conversion.convert(value, Type.STRING)
          : Unknown.from(Type.STRING, "format", List.of(Text.of(verb.toString()), value));
    }
    require(verb.letter == 'v' || !(value instanceof Null), "Null can be formatted only by %v.");
    return Text.of(
        switch (verb.letter) {
          case 'v' -> pad(verb, asIs(verb, value, limits));
          case 't' -> Conversion.convert(value, Type.BOOL).toString();
          case 's', 'q' ->
              pad(verb, string(verb, (Text) Conversion.convert(value, Type.STRING), limits));
          case 'b', 'd', 'o', 'x', 'X' -> integer(verb, number(value, limits).whole());
          case 'e', 'E', 'f', 'g', 'G' -> fraction(verb, number(value, limits), limits);
          default -> throw new EvaluationException("There is no verb %" + verb.letter + ".");
        });
  }

  private static Real number(Value value, Limits limits) {
    Real number = (Real) Conversion.convert(value, Type.NUMBER);
    limits.step(number.cost());
    return number;
  }

  private static String asIs(Verb verb, Value value, Limits limits) {
    if (!verb.has('#') && value instanceof Real number) {
      return (number.hasMinusSign() ? "-" : "")
          + Decimals.general(number.shortest(), SHORTEST_THRESHOLD);
    }
    return !verb.has('#') && value instanceof Text text
        ? text.value()
        : JsonCodec.encode(value, limits);
  }

  private static String string(Verb verb, Text text, Limits limits) {
    String cut =
        verb.precision > 0 ? Graphemes.slice(text.value(), 0, verb.precision) : text.value();
    return verb.letter == 'q' ? JsonCodec.encode(Text.of(cut), limits) : cut;
  }

  private static String pad(Verb verb, String text) {
    int missing = verb.width < 0 ? 0 : Math.max(0, verb.width - Graphemes.count(text));
    String padding = (verb.has('0') ? "0" : " ").repeat(missing);
    return verb.has('-') ? text + padding : padding + text;
  }

  private static String integer(Verb verb, BigInteger number) {
    if (verb.precision == 0 && number.signum() == 0) {
      return "";
    }
    int radix = verb.letter == 'b' ? 2 : verb.letter == 'o' ? 8 : verb.letter == 'd' ? 10 : 16;
    String prefix = !verb.has('#') || radix == 10 ? "" : radix == 8 ? "0" : "0" + verb.letter;
    String digits =
        Strings.padStart(number.abs().toString(radix), Math.max(0, verb.precision), '0');
    return align(
        verb,
        sign(verb, number.signum() < 0) + prefix,
        verb.letter == 'X' ? Ascii.toUpperCase(digits) : digits,
        verb.has('0') && !verb.has('-') && verb.precision < 0);
  }

  private static String fraction(Verb verb, Real number, Limits limits) {
    BigDecimal magnitude = number.exact().abs();
    int precision = verb.precision < 0 ? DEFAULT_PRECISION : verb.precision;
    limits.step((long) precision * precision / 64);
    String digits =
        switch (Ascii.toLowerCase(verb.letter)) {
          case 'f' -> magnitude.setScale(precision, RoundingMode.HALF_EVEN).toPlainString();
          case 'e' -> Decimals.scientific(round(magnitude, precision + 1), precision);
          default ->
              verb.precision < 0
                  ? Decimals.general(number.shortest(), SHORTEST_THRESHOLD)
                  : Decimals.general(
                      round(magnitude, Math.max(1, precision)), Math.max(1, precision));
        };
    return align(
        verb,
        sign(verb, number.hasMinusSign()),
        Ascii.isUpperCase(verb.letter) ? Ascii.toUpperCase(digits) : digits,
        verb.has('0'));
  }

  private static BigDecimal round(BigDecimal number, int digits) {
    return number.round(new MathContext(digits, RoundingMode.HALF_EVEN));
  }

  private static String sign(Verb verb, boolean negative) {
    return negative ? "-" : verb.has('+') ? "+" : verb.has(' ') ? " " : "";
  }

  private static String align(Verb verb, String sign, String digits, boolean withZeros) {
    int missing = Math.max(0, verb.width - sign.length() - digits.length());
    if (withZeros) {
      return sign + "0".repeat(missing) + digits;
    }
    return verb.has('-')
        ? sign + digits + " ".repeat(missing)
        : " ".repeat(missing) + sign + digits;
  }
}
