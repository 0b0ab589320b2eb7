package io.github.aztopo.arm.template;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An object. Its keys are found in any letter case.
 *
 * <p>An object may be <em>open</em>: it may have more fields than the input tells, as a deployed
 * resource has. Then a missing field is unknown, and so is the list of all its fields.
 */
final class ObjectValue implements Value {
  /** A key as it was written, and its value. */
  record Field(String key, Lazy value) {}

  private final Map<String, Field> byFoldedKey = new LinkedHashMap<>();
  private @Nullable UnknownException rest;
  private boolean restIsDefault;
  private String keyWithHole = "";

  /** Adds a field, or replaces its value. Call it only while making the object. */
  @CanIgnoreReturnValue
  ObjectValue put(String key, Lazy value) {
    byFoldedKey.merge(
        Names.fold(key), new Field(key, value), (old, added) -> new Field(old.key(), value));
    if (Holes.in(key)) {
      keyWithHole = key;
    }
    return this;
  }

  /** Makes the object open, for this reason. Call it only while making the object. */
  @CanIgnoreReturnValue
  ObjectValue open(UnknownException reason) {
    rest = reason;
    return this;
  }

  /** The same, where Azure fills the other fields itself when it gets a request without them. */
  @CanIgnoreReturnValue
  ObjectValue openToDefaults(UnknownException reason) {
    restIsDefault = true;
    return open(reason);
  }

  /** The field, or null if the object certainly lacks it. */
  @Nullable Lazy find(String key) {
    Lazy found = findStated(key);
    if (found == null && !all().isEmpty() && Holes.in(key + keyWithHole)) {
      throw UnknownException.dependingOn(key + keyWithHole);
    }
    return found;
  }

  /** The field, if its key is spelt just so. Azure minds case when it compares two objects. */
  @Nullable Lazy findExactly(String key) {
    Field field = byFoldedKey.get(Names.fold(key));
    return field == null || field.key().equals(key) ? find(key) : null;
  }

  /** Drops a field, and gives its value. Call it only while making the object. */
  @Nullable Lazy remove(String key) {
    Field field = byFoldedKey.remove(Names.fold(key));
    return field == null ? null : field.value();
  }

  /** The field, or null if the input does not state it. */
  @Nullable Lazy findStated(String key) {
    Field field = byFoldedKey.get(Names.fold(key));
    return field == null ? null : field.value();
  }

  /** All the fields, in order. Unknown if the object is open. */
  Collection<Field> all() {
    if (rest != null) {
      throw rest;
    }
    return stated();
  }

  /** The fields that the input states, in order. */
  Collection<Field> stated() {
    return byFoldedKey.values();
  }

  /** The fields that matter when the object is sent to Azure. */
  Collection<Field> requested() {
    return restIsDefault ? stated() : all();
  }

  /** An object with the same keys, open if this one is. */
  ObjectValue mapping(Function<Field, Lazy> replacement) {
    ObjectValue mapped = new ObjectValue();
    mapped.rest = rest;
    mapped.restIsDefault = restIsDefault;
    stated().forEach(field -> mapped.put(field.key(), replacement.apply(field)));
    return mapped;
  }

  @Override
  public String kind() {
    return "an object";
  }
}
