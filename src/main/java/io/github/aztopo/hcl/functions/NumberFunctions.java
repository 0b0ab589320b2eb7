package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.functions.Arguments.require;
import static io.github.aztopo.hcl.value.Type.NUMBER;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Value;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Arithmetic beyond the operators. */
final class NumberFunctions {
  private static final int LONGEST_RANGE = 1024;
  private static final String DIGITS =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

  private NumberFunctions() {}

  static @Nullable BuiltIn find(String name) {
    return switch (name) {
      case "abs" -> unary(n -> n.hasMinusSign() ? n.negate() : n);
      case "ceil" -> unary(n -> n.toWhole(RoundingMode.CEILING));
      case "floor" -> unary(n -> n.toWhole(RoundingMode.FLOOR));
      case "signum" -> unary(n -> Real.of(n.whole().signum()));
      case "min", "max" ->
          BuiltIn.of(NUMBER, NumberFunctions::extreme, NUMBER).thenAnyNumberOf(NUMBER);
      case "pow", "log" -> BuiltIn.of(NUMBER, NumberFunctions::inDoubles, NUMBER, NUMBER);
      case "parseint" -> BuiltIn.of(NUMBER, NumberFunctions::parseint, Type.ANY, NUMBER);
      case "sum" -> BuiltIn.of(NUMBER, NumberFunctions::sum, Type.ANY);
      case "range" ->
          BuiltIn.of(Type.list(NUMBER), NumberFunctions::range, NUMBER).thenAnyNumberOf(NUMBER);
      default -> null;
    };
  }

  private static BuiltIn unary(UnaryOperator<Real> operation) {
    return BuiltIn.of(NUMBER, a -> operation.apply(a.number(0)), NUMBER);
  }

  private static Value extreme(Arguments a) {
    int better = a.function().equals("max") ? 1 : -1;
    Real best = a.number(0);
    for (int i = 1; i < a.size(); i++) {
      best = a.number(i).compareTo(best) * better > 0 ? a.number(i) : best;
    }
    return best;
  }

  private static Value inDoubles(Arguments a) {
    double first = a.number(0).exact().doubleValue();
    double second = a.number(1).exact().doubleValue();
    double result =
        a.function().equals("pow")
            ? StrictMath.pow(first, second)
            : StrictMath.log(first) / StrictMath.log(second);
    require(!Double.isNaN(result), "The result is not a number.");
    return Double.isInfinite(result) ? a.unknown() : Real.ofDouble(result);
  }

  private static Value parseint(Arguments a) {
    if (!(a.get(0) instanceof Text)) {
      throw a.wrong(0, "a string");
    }
    int base = a.integer(1);
    require(base >= 2 && base <= DIGITS.length(), "The base must be from 2 to 62.");
    String text = base <= Character.MAX_RADIX ? Ascii.toLowerCase(a.string(0)) : a.string(0);
    String digits = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
    require(
        !digits.isEmpty() && CharMatcher.anyOf(DIGITS.substring(0, base)).matchesAllOf(digits),
        "The text is no whole number in that base.");
    a.limits().step((long) digits.length() * digits.length());
    BigInteger number = BigInteger.ZERO;
    for (int i = 0; i < digits.length(); i++) {
      BigInteger digit = BigInteger.valueOf(DIGITS.indexOf(digits.charAt(i)));
      number = number.multiply(BigInteger.valueOf(base)).add(digit);
    }
    return Real.of(text.startsWith("-") ? number.negate() : number);
  }

  private static Value sum(Arguments a) {
    Real total = null;
    for (Value element : a.sequence(0).elements()) {
      if (!(Conversion.convert(element, NUMBER) instanceof Real number)) {
        throw new EvaluationException("An element must not be null.");
      }
      total = total == null ? number : total.add(number);
    }
    require(total != null, "The list is empty.");
    return requireNonNull(total);
  }

  private static Value range(Arguments a) {
    require(a.size() <= 3, "It takes one, two or three arguments.");
    Real start = a.size() == 1 ? Real.of(0) : a.number(0);
    Real end = a.number(a.size() == 1 ? 0 : 1);
    Real step = a.size() == 3 ? a.number(2) : Real.of(end.compareTo(start) < 0 ? -1 : 1);
    int direction = step.exact().signum() < 0 ? -1 : 1;
    require(end.compareTo(start) * direction >= 0, "The step leads away from the end.");
    List<Value> numbers = new ArrayList<>();
    for (Real n = start; end.compareTo(n) * direction > 0 && !n.isEqualTo(end); n = n.add(step)) {
      require(numbers.size() < LONGEST_RANGE, "It would give more than 1024 numbers.");
      a.limits().step(n.cost());
      numbers.add(n);
    }
    a.limits().elements(numbers.size());
    return Sequence.list(NUMBER, numbers);
  }
}
