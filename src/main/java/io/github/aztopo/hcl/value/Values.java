package io.github.aztopo.hcl.value;

import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Operations on any value. */
public final class Values {
  private static final long STEPS_TO_COMPARE_HOLES = 8;

  private Values() {}

  public static List<Type> typesOf(List<? extends Value> values) {
    List<Type> types = new ArrayList<>(values.size());
    for (Value value : values) {
      types.add(value.type());
    }
    return types;
  }

  /** The elements or attribute values directly inside a value. */
  public static List<Value> elementsOf(Value value) {
    return value instanceof Sequence sequence
        ? sequence.elements()
        : value instanceof Dictionary dictionary ? dictionary.values() : List.of();
  }

  /** The value with each element replaced by one of the same type. */
  public static Value mapElements(Value value, UnaryOperator<Value> change) {
    List<Value> changed = new ArrayList<>(elementsOf(value));
    changed.replaceAll(change);
    return value instanceof Sequence sequence
        ? sequence.with(changed)
        : value instanceof Dictionary dictionary ? dictionary.with(changed) : value;
  }

  /** The value with its own attributes evaluated, if it is lazy. */
  public static Value evaluate(Value value) {
    return value instanceof LazyObject object ? object.evaluate() : value;
  }

  /** The value with nothing lazy at any depth. */
  public static Value evaluateDeep(Value value, Limits limits) {
    if (!value.holds(Contents.LAZY)) {
      return value;
    }
    limits.enter();
    try {
      Value plain = evaluate(Sensitive.unmark(value));
      limits.elements(elementsOf(plain).size());
      return Sensitive.markIf(
          value instanceof Sensitive, mapElements(plain, one -> evaluateDeep(one, limits)));
    } finally {
      limits.leave();
    }
  }

  /** An attribute of an object or an element of a map, or null if it has none or is neither. */
  public static @Nullable Value find(Value value, String name) {
    return value instanceof Dictionary dictionary
        ? dictionary.find(name)
        : value instanceof LazyObject object ? object.find(name) : null;
  }

  /** As {@link #find(Value, String)}, counting the search that holes in keys call for. */
  public static @Nullable Value find(Value value, String name, Limits limits) {
    Value found = find(value, name);
    if ((found == null || found instanceof Unknown)
        && value instanceof Dictionary dictionary
        && (dictionary.keysHaveHoles() || Holes.in(name))) {
      limits.step(dictionary.size() * STEPS_TO_COMPARE_HOLES);
    }
    return found;
  }

  /** For a message, such as "a list" or "null". */
  public static String describe(Value value) {
    return Sensitive.unmark(value) instanceof Null ? "null" : value.type().describe();
  }
}
