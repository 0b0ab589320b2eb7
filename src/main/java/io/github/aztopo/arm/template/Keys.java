package io.github.aztopo.arm.template;

import io.github.aztopo.text.Names;
import io.github.aztopo.value.Node;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the fields of a template's own structure, which Azure takes in any letter case. */
final class Keys {
  private Keys() {}

  /** What lies under these keys, unless it is missing or null. */
  static Optional<Node> find(Node node, String... path) {
    Node found = node;
    for (String key : path) {
      found = field(found, key);
      if (found == null || found.isNull()) {
        return Optional.empty();
      }
    }
    return Optional.of(found);
  }

  /** A field that must be there, though it may be null. */
  static Node require(Node node, String key) {
    Node found = field(node, key);
    return found != null ? found : node.get(key);
  }

  /** The text under these keys in lower case, or else empty text. */
  static String word(Node node, String... path) {
    return Names.fold(find(node, path).map(Node::textOrEmpty).orElse(""));
  }

  /** The fields of the object under a key, by their names in lower case. */
  static Map<String, Node> section(Node node, String key) {
    Map<String, Node> fields = new LinkedHashMap<>();
    find(node, key)
        .ifPresent(
            section ->
                section.entries().forEach((name, field) -> fields.put(Names.fold(name), field)));
    return fields;
  }

  /** A field, even if it is null. */
  static @Nullable Node field(Node node, String key) {
    if (!node.isMap()) {
      return null;
    }
    Node exact = node.entries().get(key);
    if (exact != null) {
      return exact;
    }
    for (Node field : node.entries().values()) {
      if (field.name().equalsIgnoreCase(key)) {
        return field;
      }
    }
    return null;
  }
}
