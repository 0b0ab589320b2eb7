package io.github.aztopo.document;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Resource;
import io.github.aztopo.select.Selector;
import io.github.aztopo.select.Selectors;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Reads a selector: every field of a map must hold, and any item of a list. */
final class MappingFileSelector {
  static final ImmutableList<String> FIELDS =
      ImmutableList.of(
          "named", "keyed", "tagged", "inResourceGroup", "inRegion", "inZone", "inSubnet", "not");

  private MappingFileSelector() {}

  static Selector<Resource> parse(Node node) {
    return anyOf(node, MappingFileSelector::allFields);
  }

  /** The same selector as its alternatives, one for each item of a list that stands alone. */
  static List<Selector<Resource>> alternatives(Node node) {
    List<Selector<Resource>> found = new ArrayList<>();
    for (Node item : node.list()) {
      List<Node> fields = item.isMap() ? item.only(FIELDS).entries().values().asList() : List.of();
      Node only = fields.size() == 1 ? fields.get(0) : null;
      if (only != null && !only.name().equals("not") && only.list().size() > 1) {
        only.list().forEach(value -> found.add(field(value.renamed(only.name()))));
      } else {
        found.add(allFields(item));
      }
    }
    return found.isEmpty() ? List.of(parse(node)) : found;
  }

  private static Selector<Resource> allFields(Node map) {
    if (map.isText()) {
      throw map.error(
          "\"" + map.name() + "\" needs a selector, such as {named: \"" + map.text() + "\"}.");
    }
    return combine(
        map,
        map.only(FIELDS).entries().values().stream().map(MappingFileSelector::field).toList(),
        Selector::and);
  }

  static Selector<Resource> field(Node field) {
    return switch (field.name()) {
      case "named" -> anyOf(field, value -> value.parse(Selectors::named));
      case "keyed" -> anyOf(field, value -> value.parse(Selectors::keyed));
      case "tagged" -> anyOf(field, MappingFileSelector::tags);
      case "inResourceGroup" -> anyOf(field, value -> value.parse(Selectors::inResourceGroup));
      case "inRegion" -> anyOf(field, value -> value.parse(Selectors::inRegion));
      case "inZone" -> anyOf(field, value -> value.parse(Selectors::inZone));
      case "inSubnet" -> anyOf(field, value -> value.parse(Selectors::inSubnet));
      default -> parse(field).negate();
    };
  }

  private static Selector<Resource> tags(Node tags) {
    if (tags.isText()) {
      return Selectors.tagged(tags.text());
    }
    return combine(
        tags,
        tags.entries().values().stream()
            .map(tag -> anyOf(tag, value -> Selectors.tagged(tag.name(), value.text())))
            .toList(),
        Selector::and);
  }

  private static Selector<Resource> anyOf(Node values, Function<Node, Selector<Resource>> parser) {
    return combine(values, values.list().stream().map(parser).toList(), Selector::or);
  }

  /** Halves the list, so that thousands of names do not nest thousands deep. */
  private static Selector<Resource> combine(
      Node place, List<Selector<Resource>> parts, BinaryOperator<Selector<Resource>> operator) {
    if (parts.isEmpty()) {
      throw place.error("\"" + place.name() + "\" is empty. Give it a value, or remove it.");
    }
    int half = parts.size() / 2;
    return half == 0
        ? parts.get(0)
        : operator.apply(
            combine(place, parts.subList(0, half), operator),
            combine(place, parts.subList(half, parts.size()), operator));
  }
}
