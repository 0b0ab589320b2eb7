package io.github.aztopo.model;

import com.google.common.collect.ImmutableList;
import java.util.Optional;

/**
 * A {@link ResourceType}, or the type of a value inside a resource, such as a {@link Monitor}.
 *
 * @param <T> the class of such values
 */
public interface ValueType<T> {
  /** Its attributes, in the order in which a document lists them. */
  ImmutableList<Attribute<? super T, ?>> attributes();

  /** The attribute with this {@linkplain Attribute#name name}. */
  Optional<Attribute<? super T, ?>> attribute(String name);

  /** An empty builder. */
  ValueBuilder builder();
}
