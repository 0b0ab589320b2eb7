package io.github.aztopo.hcl;

import com.google.common.base.Ascii;
import io.github.aztopo.hcl.syntax.Operator;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Contents;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.Equality;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.value.Limits;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The unary and binary operators, on operands that have been evaluated. */
final class Operators {
  private Operators() {}

  static Value not(Value operand) {
    Value plain = operand(operand, Type.BOOL);
    return marked(
        plain instanceof Bool
            ? Bool.of(plain == Bool.FALSE)
            : Unknown.from(Type.BOOL, "not", List.of(plain)),
        operand,
        operand);
  }

  static Value negate(Value operand) {
    Value plain = operand(operand, Type.NUMBER);
    return marked(
        plain instanceof Real number
            ? number.negate()
            : Unknown.from(Type.NUMBER, "negate", List.of(plain)),
        operand,
        operand);
  }

  static Type resultOf(Operator operator) {
    return switch (operator) {
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO -> Type.NUMBER;
      default -> Type.BOOL;
    };
  }

  /** Any operator but {@code &&} and {@code ||}. */
  static Value apply(Operator operator, Value left, Value right, Limits limits) {
    if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
      return equal(operator, left, right, limits);
    }
    Value first = operand(left, Type.NUMBER);
    Value second = operand(right, Type.NUMBER);
    Value result = null;
    if (first instanceof Real a && second instanceof Real b) {
      limits.step(a.cost() + b.cost());
      result = arithmetic(operator, a, b);
    }
    return marked(result != null ? result : unknown(operator, first, second), left, right);
  }

  static Unknown unknown(Operator operator, Value left, Value right) {
    return Unknown.from(
        resultOf(operator), Ascii.toLowerCase(operator.name()), List.of(left, right));
  }

  /** The unmarked operand as that type. */
  static Value operand(Value value, Type type) {
    Value converted = Conversion.convert(Sensitive.unmark(value), type);
    if (converted instanceof Null) {
      throw new EvaluationException("A" + type.describe().substring(1) + " is required, not null.");
    }
    return converted;
  }

  static Value marked(Value result, Value left, Value right) {
    return Sensitive.markIf(left instanceof Sensitive || right instanceof Sensitive, result);
  }

  private static Value equal(Operator operator, Value left, Value right, Limits limits) {
    limits.step(Math.min(left.contents().size(), right.contents().size()));
    Optional<Boolean> equal = Equality.of(left, right);
    Value result =
        equal.isPresent()
            ? Bool.of(equal.get() == (operator == Operator.EQUAL))
            : unknown(operator, left, right);
    // That an object is not null tells nothing of the secrets in it.
    return left instanceof Null || right instanceof Null
        ? marked(result, left, right)
        : Sensitive.markIf(
            left.holds(Contents.SENSITIVE) || right.holds(Contents.SENSITIVE), result);
  }

  /** Null stands for infinity, which is not represented. */
  private static @Nullable Value arithmetic(Operator operator, Real a, Real b) {
    return switch (operator) {
      case ADD -> a.add(b);
      case SUBTRACT -> a.subtract(b);
      case MULTIPLY -> a.multiply(b);
      case MODULO -> a.modulo(b);
      case DIVIDE -> {
        if (a.exact().signum() == 0 && b.exact().signum() == 0) {
          throw new EvaluationException("Zero cannot be divided by zero.");
        }
        yield b.exact().signum() == 0 ? null : a.divide(b);
      }
      case LESS -> Bool.of(a.compareTo(b) < 0);
      case GREATER -> Bool.of(a.compareTo(b) > 0);
      case AT_MOST -> Bool.of(a.compareTo(b) < 0 || a.isEqualTo(b));
      case AT_LEAST -> Bool.of(a.compareTo(b) > 0 || a.isEqualTo(b));
      default -> throw new IllegalArgumentException(operator.name());
    };
  }
}
