package io.github.aztopo.arm.template;

import io.github.aztopo.text.Names;
import org.jspecify.annotations.Nullable;

/** Takes an item from an array or a field from an object. */
final class Accessors {
  private Accessors() {}

  static Value get(Value target, Value key, Place place) {
    Lazy found = find(target, key, place);
    if (found != null) {
      return found.get(place);
    }
    if (target instanceof ObjectValue fields) {
      String name = place.text(key);
      throw place.error(
          "The object has no property \""
              + name
              + "\"."
              + Names.suggest(name, fields.all().stream().map(ObjectValue.Field::key).toList()));
    }
    if (target instanceof Value.Array array) {
      throw place.error(
          "Index "
              + place.integer(key)
              + " is outside an array of length "
              + array.items().size()
              + ".");
    }
    throw place.expected("an array or an object", target);
  }

  /** The item or field, or null if there is none. */
  static @Nullable Lazy find(Value target, Value key, Place place) {
    if (target instanceof ObjectValue fields) {
      return fields.find(place.text(key));
    }
    if (target instanceof Value.Array array) {
      long index = place.integer(key);
      return index >= 0 && index < array.items().size() ? array.items().get((int) index) : null;
    }
    return null;
  }
}
