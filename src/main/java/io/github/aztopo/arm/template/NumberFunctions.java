package io.github.aztopo.arm.template;

import com.google.common.primitives.Doubles;
import io.github.aztopo.arm.template.Value.Array;
import io.github.aztopo.arm.template.Value.Int;
import io.github.aztopo.arm.template.Value.Real;
import io.github.aztopo.arm.template.Value.Text;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Arithmetic. */
final class NumberFunctions {
  private NumberFunctions() {}

  static @Nullable Value apply(Call call) {
    try {
      return switch (call.function()) {
        case "add" -> new Int(Math.addExact(call.integer(0), call.integer(1)));
        case "sub" -> new Int(Math.subtractExact(call.integer(0), call.integer(1)));
        case "mul" -> new Int(Math.multiplyExact(call.integer(0), call.integer(1)));
        case "div" -> new Int(call.integer(0) / call.integer(1));
        case "mod" -> new Int(call.integer(0) % call.integer(1));
        case "int" ->
            new Int(call.get(0) instanceof Real real ? (long) real.number() : call.integer(0));
        case "float" -> new Real(real(call, 0));
        case "min" -> new Int(numbers(call).min().orElseThrow(() -> call.error("needs a number")));
        case "max" -> new Int(numbers(call).max().orElseThrow(() -> call.error("needs a number")));
        case "range" -> range(call);
        default -> null;
      };
    } catch (ArithmeticException e) {
      throw call.error("divides by zero or passes 64 bits");
    }
  }

  static double real(Call call, int index) {
    Value value = call.get(index);
    if (value instanceof Real real) {
      return real.number();
    }
    Double parsed = value instanceof Text ? Doubles.tryParse(call.knownText(index)) : null;
    return parsed != null ? parsed : (double) call.integer(index);
  }

  private static LongStream numbers(Call call) {
    Place place = call.place();
    Stream<Value> values =
        call.get(0) instanceof Array array
            ? array.items().stream().map(item -> item.get(place))
            : call.from(0).stream();
    return values.peek(value -> place.limits().step(1)).mapToLong(place::integer);
  }

  private static Value range(Call call) {
    long start = call.integer(0);
    long count = call.integer(1);
    if (count < 0) {
      throw call.error("needs a count of 0 or more");
    }
    call.place().limits().elements(count);
    return Array.of(
        LongStream.range(start, Math.addExact(start, count)).mapToObj(Int::new).toList());
  }
}
