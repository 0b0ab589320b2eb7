package io.github.aztopo.hcl.value;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A resource or module instance, whose attributes are evaluated only when they are asked for. Its
 * type is {@link Type#OPAQUE}, since telling more would mean evaluating all of them.
 */
public abstract non-sealed class LazyObject implements Value {
  private static final Contents CONTENTS = Contents.leaf(Contents.LAZY);

  /** Its Terraform address. */
  public abstract String address();

  /** An attribute, or null if it certainly has none of that name. */
  public abstract @Nullable Value find(String name);

  /** The names of all its attributes, or empty if only its provider knows them. */
  public abstract Optional<Collection<String>> names();

  /** All its attributes as a plain object, or unknown. */
  public final Value evaluate() {
    Optional<Collection<String>> names = names();
    if (names.isEmpty()) {
      return Unknown.of(Cause.unread(address()));
    }
    Map<String, Value> attributes = new HashMap<>();
    for (String name : names.get()) {
      attributes.put(name, requireNonNull(find(name)));
    }
    return Dictionary.object(attributes);
  }

  @Override
  public final Type type() {
    return Type.OPAQUE;
  }

  @Override
  public final Contents contents() {
    return CONTENTS;
  }
}
