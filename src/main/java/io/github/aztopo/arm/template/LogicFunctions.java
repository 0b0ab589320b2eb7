package io.github.aztopo.arm.template;

import io.github.aztopo.arm.template.Value.Array;
import io.github.aztopo.arm.template.Value.Bool;
import io.github.aztopo.arm.template.Value.Int;
import io.github.aztopo.arm.template.Value.Null;
import io.github.aztopo.arm.template.Value.Real;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.LimitException;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Conditions, comparisons and the operators that guard against null. */
final class LogicFunctions {
  private LogicFunctions() {}

  static @Nullable Value apply(Call call) {
    return switch (call.function()) {
      case "if" -> call.get(call.bool(0) ? 1 : 2);
      case "true" -> new Bool(true);
      case "false" -> new Bool(false);
      case "null" -> Null.NULL;
      case "not" -> new Bool(!call.bool(0));
      case "and" -> new Bool(!any(call.size(), index -> !call.bool(index)));
      case "or" -> new Bool(any(call.size(), call::bool));
      case "bool" -> new Bool(call.get(0) instanceof Int ? call.integer(0) != 0 : call.bool(0));
      case "equals" -> new Bool(equal(call.get(0), call.get(1), call.place()));
      case "less" -> new Bool(compare(call) < 0);
      case "lessorequals" -> new Bool(compare(call) <= 0);
      case "greater" -> new Bool(compare(call) > 0);
      case "greaterorequals" -> new Bool(compare(call) >= 0);
      case "coalesce" -> coalesce(call);
      case "tryget" -> chain(call, Accessors.find(call.get(0), call.get(1), call.place()));
      case "tryindexfromend" ->
          chain(call, Accessors.find(call.get(0), fromEnd(call), call.place()));
      case "indexfromend" -> Accessors.get(call.get(0), fromEnd(call), call.place());
      case "fail" -> throw call.error("stops the deployment: " + call.text(0));
      default -> null;
    };
  }

  /** Whether a test holds for some index. One that holds decides, even if others are unknown. */
  static boolean any(int count, IntPredicate test) {
    UnknownException unknown = null;
    for (int index = 0; index < count; index++) {
      try {
        if (test.test(index)) {
          return true;
        }
      } catch (UnknownException e) {
        unknown = unknown == null ? e : unknown;
      } catch (LimitException e) {
        throw e;
      } catch (InputException e) {
        // An earlier test that is unknown may be the guard against this very error.
        throw unknown == null ? e : unknown;
      }
    }
    if (unknown != null) {
      throw unknown;
    }
    return false;
  }

  static boolean equal(Value left, Value right, Place place) {
    place.limits().enter();
    try {
      if (left instanceof Text && right instanceof Text) {
        String one = place.text(left);
        String other = place.text(right);
        return UnknownException.require(Holes.equal(one, other), one, other);
      }
      if (left instanceof Array one && right instanceof Array other) {
        return one.items().size() == other.items().size()
            && !any(
                one.items().size(), i -> differ(one.items().get(i), other.items().get(i), place));
      }
      if (left instanceof ObjectValue one && right instanceof ObjectValue other) {
        List<ObjectValue.Field> fields = List.copyOf(one.all());
        return fields.size() == other.all().size()
            && !any(
                fields.size(),
                i -> differ(fields.get(i).value(), other.findExactly(fields.get(i).key()), place));
      }
      return left.equals(right);
    } finally {
      place.limits().leave();
    }
  }

  static boolean differ(Lazy left, @Nullable Lazy right, Place place) {
    return right == null || !equal(left.get(place), right.get(place), place);
  }

  private static int compare(Call call) {
    if (call.get(0) instanceof Text) {
      return Collation.compare(call.knownText(0), call.knownText(1));
    }
    if (call.get(0) instanceof Real || call.get(1) instanceof Real) {
      return Double.compare(NumberFunctions.real(call, 0), NumberFunctions.real(call, 1));
    }
    return Long.compare(call.integer(0), call.integer(1));
  }

  private static Value coalesce(Call call) {
    for (int index = 0; index < call.size(); index++) {
      if (call.get(index) != Null.NULL) {
        return call.get(index);
      }
    }
    return Null.NULL;
  }

  /** Bicep's {@code a.?b.c}: only the first step is guarded, and its absence ends the chain. */
  private static Value chain(Call call, @Nullable Lazy first) {
    Value value = first == null ? Null.NULL : first.get(call.place());
    if (value == Null.NULL) {
      return value;
    }
    for (Value key : call.from(2)) {
      value = Accessors.get(value, key, call.place());
    }
    return value;
  }

  private static Value fromEnd(Call call) {
    return new Int(
        call.get(0) instanceof Array array ? array.items().size() - call.integer(1) : -1);
  }
}
