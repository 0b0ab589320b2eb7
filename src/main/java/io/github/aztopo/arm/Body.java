package io.github.aztopo.arm;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.github.aztopo.model.AzureEnum;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Tier;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object from Azure. Its fields are found in any letter case, at its top level or under
 * {@code properties}, and null or empty text counts as absent: that makes the REST form and each
 * generation of the {@code az} command's flattened form read alike.
 */
final class Body {
  private final Session session;
  private final Origin origin;
  private final Map<String, Node> fields;

  private final List<String> unknownAttributes = new ArrayList<>();
  private @Nullable Map<String, Node> properties;

  Body(Session session, Origin origin, Map<String, Node> fields) {
    this.session = session;
    this.origin = origin;
    this.fields = fields;
  }

  /** Opened on demand: a type that is not modelled may hold anything there. */
  private Map<String, Node> properties() {
    if (properties == null) {
      properties = lookUp(fields, "properties").map(Body::entries).orElse(Map.of());
    }
    return properties;
  }

  /** Unlike {@link Node#entries}, never quotes what it finds: that could be an OS profile. */
  private static Map<String, Node> entries(Node node) {
    if (!node.isMap()) {
      throw node.error(
          "\""
              + node.name()
              + "\" must be an object, as Azure writes it. If ConvertTo-Json wrote this file, give it -Depth 100.");
    }
    return node.entries();
  }

  /** The value of a field in any letter case, unless it is missing, null or empty text. */
  static Optional<Node> lookUp(Map<String, Node> fields, String name) {
    Node exact = fields.get(name);
    if (exact != null && isSet(exact)) {
      return Optional.of(exact);
    }
    for (Map.Entry<String, Node> field : fields.entrySet()) {
      if (Ascii.equalsIgnoreCase(field.getKey(), name) && isSet(field.getValue())) {
        return Optional.of(field.getValue());
      }
    }
    return Optional.empty();
  }

  private static boolean isSet(Node node) {
    return !node.isNull() && !(node.isText() && node.text().isEmpty());
  }

  Origin origin() {
    return origin;
  }

  InputException error(String problem) {
    return new InputException(problem).at(origin);
  }

  void warn(String warning) {
    session.warn(origin, warning);
  }

  /** Whether it is in the REST form, with its settings under {@code properties}. */
  boolean hasProperties() {
    return !properties().isEmpty();
  }

  Optional<Node> find(String name) {
    return lookUp(fields, name).or(() -> lookUp(properties(), name));
  }

  boolean has(String name) {
    return find(name).isPresent();
  }

  Node get(String name) {
    return find(name).orElseThrow(() -> missing(name));
  }

  private InputException missing(String name) {
    return error(
        "This object has no \""
            + name
            + "\", which Azure always gives. Export the whole resource, with no --query or projection.");
  }

  /** A nested object, which is empty if it is absent. */
  Body object(String name) {
    return find(name).map(this::nested).orElseGet(() -> new Body(session, origin, Map.of()));
  }

  List<Body> objects(String name) {
    return Lists.transform(list(name), this::nested);
  }

  private Body nested(Node node) {
    return new Body(session, node.origin(), entries(node));
  }

  Optional<String> text(String name) {
    return find(name).map(Node::text);
  }

  List<String> texts(String name) {
    return Lists.transform(list(name), Node::text);
  }

  <T> Optional<T> parse(String name, Function<String, T> parser) {
    return find(name).map(node -> node.parse(parser));
  }

  <T> List<T> parseEach(String name, Function<String, T> parser) {
    return Lists.transform(list(name), node -> node.parse(parser));
  }

  private List<Node> list(String name) {
    return find(name).map(Node::list).orElse(ImmutableList.of());
  }

  Optional<Integer> integer(String name) {
    return find(name).map(Node::integer);
  }

  /** A number for which Azure writes 0 when it is not set. */
  Optional<Integer> nonZero(String name) {
    return integer(name).filter(number -> number != 0);
  }

  boolean flag(String name) {
    return find(name).map(Node::bool).orElse(false);
  }

  /** A switch that Traffic Manager writes as {@code Enabled} or {@code Disabled}. */
  Optional<Boolean> enabled(String name) {
    return find(name).map(node -> node.constant(Status.class) == Status.ENABLED);
  }

  private enum Status {
    ENABLED,
    DISABLED
  }

  /** A choice. One that is newer than the model leaves {@code attribute} unknown. */
  <E extends Enum<E> & AzureEnum> Optional<E> choice(String name, Class<E> type, String attribute) {
    Optional<Node> node = find(name);
    Optional<E> choice = node.flatMap(it -> constant(it, type));
    if (node.isPresent() && choice.isEmpty()) {
      unknownAttributes.add(attribute);
    }
    return choice;
  }

  private <E extends Enum<E> & AzureEnum> Optional<E> constant(Node node, Class<E> type) {
    String text = node.text();
    try {
      return Optional.of(AzureEnum.parse(type, text));
    } catch (InputException e) {
      session.warn(node.origin(), e.getMessage() + " It is taken as unknown.");
      return Optional.empty();
    }
  }

  /** The attributes that {@link #choice} has left unknown so far. */
  List<String> unknownAttributes() {
    return unknownAttributes;
  }

  Sku sku() {
    return object("sku")
        .find("name")
        .flatMap(name -> constant(name, Sku.class))
        .orElse(Sku.UNKNOWN);
  }

  Tier tier() {
    return object("sku").find("tier").map(tier -> tier.constant(Tier.class)).orElse(Tier.REGIONAL);
  }

  Optional<Region> region() {
    return parse("location", Region::of);
  }

  Map<String, String> tags() {
    return Maps.transformValues(
        find("tags").map(Body::entries).orElse(Map.of()), tag -> tag.isNull() ? "" : tag.text());
  }

  /** Its ID as written. */
  String idText() {
    return get("id").text();
  }

  /** What its ID names, if that type is modelled. */
  Optional<Ref<?>> modelledId() {
    return session.parse(idText());
  }

  <T extends Resource> Ref<T> id(ResourceType<T> type) {
    return modelledId()
        .filter(id -> id.type() == type)
        .map(id -> id.as(type))
        .orElseGet(() -> get("id").parse(text -> Ref.parse(type, text)));
  }

  /** The ID of a child in its parent's body. Others refer to it by its ID, so that name counts. */
  <T extends Resource> Ref<T> idUnder(Ref<?> parent, ResourceType<T> type) {
    Node name = find("id").orElseGet(() -> get("name"));
    return name.parse(text -> parent.child(type, AzureId.lastName(text)));
  }

  /** What {@code reader} makes of each child in a list. */
  <T extends Resource, R> List<R> children(
      String name, Ref<?> parent, ResourceType<T> type, BiFunction<Ref<T>, Body, R> reader) {
    return objects(name).stream().map(it -> reader.apply(it.idUnder(parent, type), it)).toList();
  }

  /** The target of a field such as <code>"subnet": {"id": ...}</code>. */
  <T extends Resource> Optional<Ref<T>> link(String name, ResourceType<T> type) {
    return find(name).map(this::nested).filter(it -> it.has("id")).map(it -> it.id(type));
  }

  <T extends Resource> Ref<T> requiredLink(String name, ResourceType<T> type) {
    return link(name, type).orElseThrow(() -> missing(name));
  }

  <T extends Resource> List<Ref<T>> links(String name, ResourceType<T> type) {
    return Lists.transform(objects(name), it -> it.id(type));
  }
}
