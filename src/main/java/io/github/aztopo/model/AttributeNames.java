package io.github.aztopo.model;

import io.github.aztopo.text.Names;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Set;

/** The names that {@link Resource#knows} takes, since a mistyped one would pass for a fact. */
final class AttributeNames {
  private static final Set<String> ALL = new HashSet<>();

  static {
    for (ResourceType<?> type : ResourceType.values()) {
      for (Method method : type.javaType().getDeclaredMethods()) {
        // A final accessor is derived from others, and is never listed as unknown.
        int kind = method.getModifiers() & (Modifier.PUBLIC | Modifier.FINAL | Modifier.STATIC);
        if (kind == Modifier.PUBLIC) {
          ALL.add(method.getName());
        }
      }
    }
  }

  private AttributeNames() {}

  static void check(String name) {
    if (!ALL.contains(name)) {
      throw new IllegalArgumentException(
          "No resource has an attribute \"" + name + "\"." + Names.suggest(name, ALL));
    }
  }
}
