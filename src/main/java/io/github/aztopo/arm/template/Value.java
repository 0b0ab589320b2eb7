package io.github.aztopo.arm.template;

import java.util.List;

/**
 * What a template expression gives. Arrays and objects hold {@link Lazy} parts, so a part that is
 * unknown or faulty matters only to whoever reads it.
 */
sealed interface Value
    permits Value.Text, Value.Int, Value.Real, Value.Bool, Value.Null, Value.Array, ObjectValue {
  /** The type as messages name it. */
  String kind();

  /** A string. It may have holes. */
  record Text(String text) implements Value {
    @Override
    public String kind() {
      return "a string";
    }
  }

  /** A 64-bit integer. */
  record Int(long number) implements Value {
    @Override
    public String kind() {
      return "an integer";
    }
  }

  /** A number with a fraction, which only JSON and {@code float()} can give. */
  record Real(double number) implements Value {
    @Override
    public String kind() {
      return "a fraction";
    }
  }

  /** A Boolean. */
  record Bool(boolean value) implements Value {
    @Override
    public String kind() {
      return "a Boolean";
    }
  }

  /** Null. */
  enum Null implements Value {
    NULL;

    @Override
    public String kind() {
      return "null";
    }
  }

  /** An array. */
  record Array(List<Lazy> items) implements Value {
    static Array of(List<? extends Value> values) {
      return new Array(values.stream().map(Lazy::of).toList());
    }

    @Override
    public String kind() {
      return "an array";
    }
  }
}
