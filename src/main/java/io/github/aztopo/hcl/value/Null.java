package io.github.aztopo.hcl.value;

/** {@code null}, which has a type once it has been converted. */
public record Null(Type type) implements Value {
  public static final Null UNTYPED = new Null(Type.ANY);
}
