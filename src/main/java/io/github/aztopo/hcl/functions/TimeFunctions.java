package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.functions.Arguments.require;
import static io.github.aztopo.hcl.value.Type.STRING;

import com.google.common.base.Ascii;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Value;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions on RFC 3339 timestamps. */
final class TimeFunctions {
  private static final Pattern TIME =
      Pattern.compile(
          "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?(Z|[-+]\\d\\d:\\d\\d)");
  private static final Pattern SPAN =
      Pattern.compile("(\\d{1,19}(?:\\.\\d{0,19})?|\\.\\d{1,19})(ns|us|\u00b5s|\u03bcs|ms|s|m|h)");

  private TimeFunctions() {}

  static @Nullable BuiltIn find(String name) {
    return switch (name) {
      case "formatdate" -> BuiltIn.of(STRING, TimeFunctions::format, STRING, STRING);
      case "timeadd" -> BuiltIn.of(STRING, TimeFunctions::add, STRING, STRING);
      case "timecmp" -> BuiltIn.of(Type.NUMBER, TimeFunctions::compare, STRING, STRING);
      default -> null;
    };
  }

  static boolean isTime(String text) {
    return tryParse(text).isPresent();
  }

  private static Optional<OffsetDateTime> tryParse(String text) {
    try {
      return TIME.matcher(text).matches()
          ? Optional.of(OffsetDateTime.parse(text))
          : Optional.empty();
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static OffsetDateTime parse(String text) {
    return tryParse(text)
        .orElseThrow(() -> new EvaluationException("A time looks like 2030-01-31T12:00:00Z."));
  }

  private static Value compare(Arguments a) {
    return Real.of(
        Integer.signum(parse(a.string(0)).toInstant().compareTo(parse(a.string(1)).toInstant())));
  }

  private static Value add(Arguments a) {
    OffsetDateTime time = parse(a.string(0)).plusNanos(nanoseconds(a.string(1)));
    return Text.of(print("uuuu-MM-dd'T'HH:mm:ssXXX", time));
  }

  private static long nanoseconds(String duration) {
    String spans = duration.replaceFirst("^[-+]", "");
    BigDecimal total = BigDecimal.ZERO;
    Matcher span = SPAN.matcher(spans);
    for (int at = 0; !spans.equals("0") && (at == 0 || at < spans.length()); at = span.end()) {
      require(span.region(at, spans.length()).lookingAt(), "A duration looks like 1h30m.");
      long unit =
          switch (span.group(2)) {
            case "h" -> 3_600_000_000_000L;
            case "m" -> 60_000_000_000L;
            case "s" -> 1_000_000_000L;
            case "ms" -> 1_000_000L;
            case "ns" -> 1L;
            default -> 1_000L;
          };
      total = total.add(new BigDecimal(span.group(1)).multiply(BigDecimal.valueOf(unit)));
    }
    require(total.toBigInteger().bitLength() < Long.SIZE, "The duration is too long.");
    return duration.startsWith("-") ? -total.longValue() : total.longValue();
  }

  private static Value format(Arguments a) {
    String layout = a.string(0);
    OffsetDateTime time = parse(a.string(1));
    StringBuilder result = new StringBuilder();
    for (int start = 0, end; start < layout.length(); start = end) {
      char c = layout.charAt(start);
      end = start + 1;
      if (layout.startsWith("''", start)) {
        result.append('\'');
        end++;
      } else if (c == '\'') {
        for (end = start; layout.startsWith("'", end); ) {
          end = layout.indexOf('\'', end + 1) + 1;
          require(end > 0, "A quote in the format is never closed.");
        }
        result.append(layout.substring(start + 1, end - 1).replace("''", "'"));
      } else if (Ascii.isLowerCase(c) || Ascii.isUpperCase(c)) {
        while (end < layout.length() && layout.charAt(end) == c) {
          end++;
        }
        result.append(field(layout.substring(start, end), time));
      } else {
        result.append(c);
      }
    }
    return a.produce(result.toString());
  }

  private static String field(String verb, OffsetDateTime time) {
    return switch (verb) {
      case "YYYY", "YY" -> print(verb.replace('Y', 'u'), time);
      case "MMMM", "MMM", "MM", "M", "EEEE", "EEE", "mm", "m", "ss", "s" -> print(verb, time);
      case "DD", "D", "HH", "H" -> print(Ascii.toLowerCase(verb), time);
      case "hh", "h" -> print(Ascii.toUpperCase(verb), time);
      case "AA" -> print("a", time);
      case "aa" -> Ascii.toLowerCase(print("a", time));
      case "ZZZZZ" -> print("xxx", time);
      case "ZZZZ" -> print("xx", time);
      case "ZZZ" -> time.getOffset().getTotalSeconds() == 0 ? "UTC" : print("xx", time);
      case "Z" -> print("XXX", time);
      default ->
          throw new EvaluationException("The format has an unknown run of letters. Quote it.");
    };
  }

  private static String print(String pattern, OffsetDateTime time) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
  }
}
