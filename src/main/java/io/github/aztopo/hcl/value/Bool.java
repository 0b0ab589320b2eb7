package io.github.aztopo.hcl.value;

/** {@code true} or {@code false}. */
public enum Bool implements Value {
  FALSE,
  TRUE;

  public static Bool of(boolean value) {
    return value ? TRUE : FALSE;
  }

  @Override
  public Type type() {
    return Type.BOOL;
  }

  @Override
  public String toString() {
    return this == TRUE ? "true" : "false";
  }
}
