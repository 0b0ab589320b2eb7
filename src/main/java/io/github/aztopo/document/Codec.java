package io.github.aztopo.document;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Attribute.Form;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ValueBuilder;
import io.github.aztopo.model.ValueType;
import io.github.aztopo.model.Vm;
import io.github.aztopo.value.Node;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Turns a field of a document into the elements of an attribute, and back. */
final class Codec {
  private static final ImmutableMap<Class<?>, Function<Node, Object>> PLAIN =
      ImmutableMap.of(
          String.class,
          Node::text,
          Integer.class,
          Node::integer,
          Long.class,
          Node::longInteger,
          Boolean.class,
          Node::bool,
          Region.class,
          node -> node.parse(Region::of),
          Cidr.class,
          node -> node.parse(Cidr::parse),
          IpAddress.class,
          node -> node.parse(IpAddress::parse),
          Map.class,
          node -> ImmutableMap.copyOf(Maps.transformValues(node.entries(), Node::text)));

  private Codec() {}

  static List<?> read(Attribute<?, ?> attribute, Node field) {
    return attribute.form() == Form.LIST
        ? Format.items(field).stream().map(item -> readElement(attribute, item)).toList()
        : List.of(readElement(attribute, field));
  }

  /** Text, a number, a boolean, or a list or map of those, given the text for each reference. */
  static Object write(
      Attribute<?, ?> attribute, List<?> elements, Function<Ref<?>, String> spelling) {
    return attribute.form() == Form.LIST
        ? elements.stream().map(item -> writeElement(attribute, item, spelling)).toList()
        : writeElement(attribute, elements.get(0), spelling);
  }

  /** Whether a value says nothing, so that its field is left out. */
  static boolean isEmpty(Object value) {
    return (value instanceof Collection<?> items && items.isEmpty())
        || (value instanceof Map<?, ?> entries && entries.isEmpty());
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // What is not plain, a link or nested is an enum.
  private static Object readElement(Attribute<?, ?> attribute, Node node) {
    Function<Node, Object> plain = PLAIN.get(attribute.elementType());
    if (attribute == Vm.ZONE || attribute == Resource.ZONES) {
      return Format.zone(node);
    }
    if (plain != null) {
      return plain.apply(node);
    }
    if (attribute.target().isPresent()) {
      return Format.reference(attribute.target().get(), node);
    }
    ValueType<?> nested = attribute.nestedType().orElse(null);
    if (nested == null) {
      return node.constant((Class) attribute.elementType());
    }
    Shape shape = Shape.of(nested);
    ValueBuilder builder = nested.builder();
    shape.read(node.only(shape.fields()), builder);
    return builder.build();
  }

  private static Object writeElement(
      Attribute<?, ?> attribute, Object element, Function<Ref<?>, String> spelling) {
    if (element instanceof Ref<?> reference) {
      return spelling.apply(reference);
    }
    if (attribute.nestedType().isPresent()) {
      return Shape.of(attribute.nestedType().get()).write(element, spelling);
    }
    if (element instanceof Region region) {
      return region.name();
    }
    return element instanceof Number || element instanceof Boolean || element instanceof Map
        ? element
        : element.toString();
  }
}
