package io.github.aztopo.arm.template;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import io.github.aztopo.arm.template.Value.Array;
import io.github.aztopo.arm.template.Value.Int;
import io.github.aztopo.arm.template.Value.Real;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.value.Limits;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code format} function: .NET's <code>{index,width:specifier}</code>. */
final class CompositeFormat {
  private static final Pattern TOKEN =
      Pattern.compile("\\{\\{|}}|\\{(\\d{1,6}) *(?:, *(-?\\d{1,6}) *)?(?::([^{}]*+))?}|[{}]");
  private static final Pattern STANDARD = Pattern.compile("([DdXxNnFf])(\\d{0,2})");

  private CompositeFormat() {}

  static String apply(Call call) {
    String pattern = call.text(0);
    StringBuilder result = new StringBuilder();
    int position = 0;
    for (Matcher token = TOKEN.matcher(pattern); token.find(); position = token.end()) {
      String replacement = replacement(call, token);
      call.place().limits().text(replacement.length());
      result.append(pattern, position, token.start()).append(replacement);
      if (result.length() > Limits.TEXT_LENGTH) {
        call.place().limits().text(result.length());
      }
    }
    return result.append(pattern, position, pattern.length()).toString();
  }

  private static String replacement(Call call, Matcher token) {
    if (token.group(1) == null) {
      if (token.group().length() == 1) {
        throw call.error("has a stray brace. Write {{ or }} for a brace itself");
      }
      return token.group().substring(1);
    }
    Value value = call.get(Integer.parseInt(token.group(1)) + 1);
    String text = item(call, value, Strings.nullToEmpty(token.group(3)));
    if (token.group(2) == null) {
      return text;
    }
    int width = Integer.parseInt(token.group(2));
    String known = call.place().knownText(new Text(text));
    return width < 0 ? Strings.padEnd(known, -width, ' ') : Strings.padStart(known, width, ' ');
  }

  private static String item(Call call, Value value, String specifier) {
    if (value instanceof Int number && !specifier.isEmpty()) {
      return number(call, number.number(), specifier);
    }
    if (value instanceof Array
        || value instanceof ObjectValue
        || (value instanceof Real && !specifier.isEmpty())) {
      throw call.notEvaluated();
    }
    return JsonValues.print(value, call.place());
  }

  private static String number(Call call, long number, String specifier) {
    if (CharMatcher.is('0').matchesAllOf(specifier)) {
      return padded(number, specifier.length());
    }
    Matcher standard = STANDARD.matcher(specifier);
    if (!standard.matches()) {
      throw call.notEvaluated();
    }
    boolean precise = !standard.group(2).isEmpty();
    int digits = precise ? Integer.parseInt(standard.group(2)) : 0;
    String decimals = "." + (precise ? digits : 2) + "f";
    return switch (standard.group(1)) {
      case "D", "d" -> padded(number, digits);
      case "x" -> Strings.padStart(Long.toHexString(number), digits, '0');
      case "X" -> Strings.padStart(Ascii.toUpperCase(Long.toHexString(number)), digits, '0');
      case "N", "n" -> String.format(Locale.ROOT, "%," + decimals, BigDecimal.valueOf(number));
      default -> String.format(Locale.ROOT, "%" + decimals, BigDecimal.valueOf(number));
    };
  }

  private static String padded(long number, int digits) {
    return (number < 0 ? "-" : "")
        + Strings.padStart(Long.toUnsignedString(Math.abs(number)), digits, '0');
  }
}
