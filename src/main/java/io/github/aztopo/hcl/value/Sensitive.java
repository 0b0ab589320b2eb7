package io.github.aztopo.hcl.value;

/** A value that must reach no output. Whatever is computed from it is sensitive too. */
public final class Sensitive implements Value {
  private final Value value;

  private Sensitive(Value value) {
    this.value = value;
  }

  public static Value mark(Value value) {
    return value instanceof Sensitive ? value : new Sensitive(value);
  }

  public static Value markIf(boolean sensitive, Value value) {
    return sensitive ? mark(value) : value;
  }

  /** The value without its own mark. Its elements keep theirs. */
  public static Value unmark(Value value) {
    return value instanceof Sensitive sensitive ? sensitive.value : value;
  }

  /** The value with no mark at any depth. */
  public static Value unmarkDeep(Value value) {
    return value.holds(Contents.SENSITIVE)
        ? Values.mapElements(unmark(value), Sensitive::unmarkDeep)
        : value;
  }

  @Override
  public Type type() {
    return value.type();
  }

  @Override
  public Contents contents() {
    Contents inner = value.contents();
    return new Contents(inner.traits() | Contents.SENSITIVE, inner.size(), inner.depth());
  }
}
