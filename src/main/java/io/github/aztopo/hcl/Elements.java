package io.github.aztopo.hcl;

import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Type.Kind;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import java.util.List;

/** The keys and values that a {@code for} expression or a {@code dynamic} block goes through. */
public final class Elements {
  private final Value collection;
  private final List<Value> values;
  private final boolean ordered;

  private Elements(Value collection, boolean ordered) {
    this.collection = collection;
    this.values = Values.elementsOf(collection);
    this.ordered = ordered;
  }

  /** The elements of a known, unmarked value. */
  public static Elements of(Value collection) {
    if (collection instanceof Sequence sequence) {
      return new Elements(collection, sequence.isOrdered());
    }
    if (collection instanceof Dictionary dictionary) {
      return new Elements(collection, dictionary.isOrdered());
    }
    throw new EvaluationException(
        "A collection is required to iterate over, not " + Values.describe(collection) + ".");
  }

  public int size() {
    return values.size();
  }

  /** Whether they are certain to come in this order. */
  public boolean areOrdered() {
    return ordered;
  }

  /** A map's key, a list's index, or a set's element. */
  public Value key(int index) {
    if (collection instanceof Dictionary dictionary) {
      return Text.of(dictionary.keys().get(index));
    }
    if (((Sequence) collection).is(Kind.SET)) {
      return value(index);
    }
    return ordered
        ? Real.of(index)
        : Unknown.from(Type.NUMBER, "index", List.of(value(index), Real.of(index)));
  }

  public Value value(int index) {
    return values.get(index);
  }
}
