package io.github.aztopo.hcl.value;

import static java.util.Objects.requireNonNull;

import io.github.aztopo.text.Holes;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A map or an object, in the order of its keys. A key may have holes. */
public final class Dictionary implements Value {
  public static final Dictionary EMPTY = object(Map.of());

  private final boolean isMap;
  private final List<String> keys;
  private final List<Value> values;
  private final boolean keysHaveHoles;
  private final Contents contents;
  private @Nullable Type type;

  private Dictionary(@Nullable Type mapType, List<String> keys, List<Value> values) {
    this.isMap = mapType != null;
    this.type = mapType;
    this.keys = keys;
    this.values = values;
    boolean holes = false;
    for (String key : keys) {
      holes |= Holes.in(key);
    }
    this.keysHaveHoles = holes;
    this.contents = Contents.of(values, holes ? Contents.HOLES : 0);
  }

  public static Dictionary object(Map<String, ? extends Value> attributes) {
    return of(null, attributes);
  }

  /** A map of elements that have this type already. */
  public static Dictionary map(Type element, Map<String, ? extends Value> entries) {
    return of(Type.map(element), entries);
  }

  /** An object, given its names in {@link Text#ORDER} and their values. */
  static Dictionary object(List<String> names, List<Value> values) {
    return new Dictionary(null, names, values);
  }

  private static Dictionary of(@Nullable Type mapType, Map<String, ? extends Value> entries) {
    String[] keys = entries.keySet().toArray(new String[0]);
    Arrays.sort(keys, Text.ORDER);
    Value[] values = new Value[keys.length];
    for (int i = 0; i < keys.length; i++) {
      values[i] = requireNonNull(entries.get(keys[i]));
    }
    return new Dictionary(mapType, List.of(keys), List.of(values));
  }

  /** One of the same kind and keys, with other values. */
  public Dictionary with(List<Value> others) {
    return new Dictionary(isMap ? type : null, keys, others);
  }

  /** A map with the same keys. */
  Dictionary asMap(Type element, List<Value> others) {
    return new Dictionary(Type.map(element), keys, others);
  }

  public boolean isMap() {
    return isMap;
  }

  public List<String> keys() {
    return keys;
  }

  public List<Value> values() {
    return values;
  }

  public int size() {
    return keys.size();
  }

  public boolean keysHaveHoles() {
    return keysHaveHoles;
  }

  /** Whether the order and the number of its keys are certain. */
  public boolean isOrdered() {
    return !keysHaveHoles || Text.orderIsCertain(keys);
  }

  /** The value under a key: unknown if holes leave that open, and null if there is none. */
  public @Nullable Value find(String key) {
    int index = Collections.binarySearch(keys, key, Text.ORDER);
    if (index >= 0) {
      return values.get(index);
    }
    if (keysHaveHoles || Holes.in(key)) {
      for (String candidate : keys) {
        if (Holes.equal(candidate, key).isEmpty()) {
          return Unknown.from(Type.UNKNOWN, "lookup", List.of(Text.of(key), this));
        }
      }
    }
    return null;
  }

  public void forEach(BiConsumer<String, Value> action) {
    for (int i = 0; i < keys.size(); i++) {
      action.accept(keys.get(i), values.get(i));
    }
  }

  @Override
  public Type type() {
    if (type == null) {
      type = Type.object(keys, Values.typesOf(values));
    }
    return type;
  }

  @Override
  public Contents contents() {
    return contents;
  }
}
