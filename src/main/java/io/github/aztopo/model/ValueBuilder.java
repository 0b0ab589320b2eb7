package io.github.aztopo.model;

/** The builder of a resource, or of a value inside one. An {@link Attribute} can fill it in. */
public interface ValueBuilder {
  /**
   * The value.
   *
   * @throws InputException if a required attribute is missing
   */
  Object build();
}
