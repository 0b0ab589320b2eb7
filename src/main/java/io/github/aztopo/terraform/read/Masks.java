package io.github.aztopo.terraform.read;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Applies what Terraform writes beside a value: which parts are unknown, and which sensitive. */
final class Masks {
  /**
   * The free text that the model keeps, by azurerm's names and by Azure's. Only here could a value
   * that the user marked sensitive be a secret: names and addresses are in every ID.
   */
  static final ImmutableSet<String> FREE_TEXT =
      ImmutableSet.of(
          "tags",
          "value",
          "path",
          "paths",
          "request_path",
          "requestPath",
          "target",
          "description",
          "host",
          "host_name",
          "host_names",
          "hostName",
          "hostNames",
          "fqdn",
          "fqdns",
          "target_url",
          "targetUrl");

  private Masks() {}

  /** The value, unknown wherever a mask such as {@code after_unknown} holds {@code true}. */
  static Node withUnknowns(Node value, Node mask) {
    if (isMarked(mask)) {
      return value.asUnknown("");
    }
    if (value.isMap() && mask.isMap() && !mask.entries().isEmpty()) {
      Map<String, Node> fields = new LinkedHashMap<>(value.entries());
      for (Node inner : mask.entries().values()) {
        if (isMarked(inner) || fields.containsKey(inner.name())) {
          fields.put(inner.name(), withUnknowns(fields.getOrDefault(inner.name(), inner), inner));
        }
      }
      return value.withEntries(fields);
    }
    if (value.isList() && mask.isList() && !mask.list().isEmpty()) {
      List<Node> items = new ArrayList<>(value.list());
      for (int i = 0; i < Math.min(items.size(), mask.list().size()); i++) {
        items.set(i, withUnknowns(items.get(i), mask.list().get(i)));
      }
      return value.withItems(items);
    }
    return value;
  }

  private static boolean isMarked(Node mask) {
    return mask.textOrEmpty().equals("true");
  }

  /**
   * The value without the secrets at a path of names, keys and positions. A secret is whatever lies
   * under one of {@code secretNames}, which may come before the path's end or after it.
   */
  static Node hide(Node value, List<String> path, Predicate<String> secretNames) {
    if (path.isEmpty()) {
      return hideAll(value, secretNames);
    }
    String step = path.get(0);
    List<String> rest = path.subList(1, path.size());
    if (value.isMap() && value.entries().containsKey(step)) {
      Predicate<String> below = secretNames.test(step) ? name -> true : secretNames;
      Node inner = value.at(step);
      return value.with(
          step,
          rest.isEmpty() && secretNames.test(step)
              ? inner.asUnknown("")
              : hide(inner, rest, below));
    }
    Integer position = Ints.tryParse(step);
    if (value.isList() && position != null && position >= 0 && position < value.list().size()) {
      List<Node> items = new ArrayList<>(value.list());
      Node item = items.get(position);
      boolean secret = rest.isEmpty() && secretNames.test(item.name());
      items.set(position, secret ? item.asUnknown("") : hide(item, rest, secretNames));
      return value.withItems(items);
    }
    // Terraform cannot address the members of a set, so a path may lead nowhere.
    return value.isMap() ? value : hideAll(value, secretNames);
  }

  private static Node hideAll(Node value, Predicate<String> secretNames) {
    if (value.isMap()) {
      return value.withEntries(
          Maps.transformValues(
              value.entries(),
              field ->
                  secretNames.test(field.name()) && !field.isNull()
                      ? field.asUnknown("")
                      : hideAll(field, secretNames)));
    }
    if (value.isList()) {
      return value.withItems(Lists.transform(value.list(), item -> hideAll(item, secretNames)));
    }
    return value.isText() && secretNames.test(value.name()) ? value.asUnknown("") : value;
  }
}
