package io.github.aztopo.hcl.value;

/**
 * A value of Terraform's language, as it will be at the apply. What cannot be told from the
 * configuration is {@link Unknown}, or a hole in a {@link Text}.
 */
public sealed interface Value
    permits Null, Bool, Real, Text, Sequence, Dictionary, LazyObject, Unknown, Sensitive {
  Type type();

  /** What it holds at any depth, so that no caller has to search it. */
  default Contents contents() {
    return Contents.PLAIN;
  }

  /** Whether it is or holds any of these traits of {@link Contents}. */
  default boolean holds(int traits) {
    return (contents().traits() & traits) != 0;
  }
}
