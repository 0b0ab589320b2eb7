package io.github.aztopo.hcl.functions;

import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import io.github.aztopo.value.Limits;
import java.util.List;
import java.util.Optional;

/** The arguments of one call, already converted to the function's parameter types. */
record Arguments(String function, Type result, List<Value> values, Context context) {
  int size() {
    return values.size();
  }

  Value get(int index) {
    return values.get(index);
  }

  Text text(int index) {
    return (Text) get(index);
  }

  String string(int index) {
    return text(index).value();
  }

  Real number(int index) {
    return (Real) get(index);
  }

  int integer(int index) {
    return number(index).clampedInt();
  }

  /** A list, set or tuple. */
  Sequence sequence(int index) {
    if (get(index) instanceof Sequence sequence) {
      return sequence;
    }
    throw wrong(index, "a list, set or tuple");
  }

  /** A list or tuple. */
  Sequence list(int index) {
    if (get(index) instanceof Sequence sequence && !sequence.is(Type.Kind.SET)) {
      return sequence;
    }
    throw wrong(index, "a list or tuple");
  }

  /** A map or object; unknown for a resource whose attributes only its provider knows. */
  Value dictionary(int index) {
    Value value = Values.evaluate(get(index));
    if (value instanceof Dictionary || value instanceof Unknown) {
      return value;
    }
    throw wrong(index, "a map or object");
  }

  Limits limits() {
    return context.limits();
  }

  /** The result of a call that cannot be worked out. */
  Unknown unknown() {
    return Unknown.from(result, function, values);
  }

  /** A bool, or unknown if there is no answer. */
  Value answer(Optional<Boolean> answer) {
    return answer.isPresent() ? Bool.of(answer.get()) : unknown();
  }

  /** A result that has been made, and is at most a few times as long as the arguments. */
  Text produce(String text) {
    limits().text(text.length());
    return Text.of(text);
  }

  EvaluationException wrong(int index, String wanted) {
    return new EvaluationException(
        "Argument "
            + (index + 1)
            + " must be "
            + wanted
            + ", not "
            + Values.describe(get(index))
            + ".");
  }

  static void require(boolean condition, String problem) {
    if (!condition) {
      throw new EvaluationException(problem);
    }
  }
}
