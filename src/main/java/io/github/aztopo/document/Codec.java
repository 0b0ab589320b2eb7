package io.github.aztopo.document;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.value.Node;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * How values of one Java type are read from a document and written to one.
 *
 * @param reader gives a value that the model's builder takes
 * @param writer gives text, a number, a boolean, or a list or map of those
 */
record Codec(Function<Node, Object> reader, Codec.Writer writer) {
  /** Writes a value, given the text for each reference in it. */
  interface Writer {
    Object write(Object value, Function<Ref<?>, String> spelling);
  }

  private static final Writer AS_IS = (value, spelling) -> value;
  private static final Writer AS_TEXT = (value, spelling) -> value.toString();

  private static final ImmutableMap<Class<?>, Codec> PLAIN =
      ImmutableMap.of(
          String.class, new Codec(Node::text, AS_IS),
          int.class, new Codec(Node::integer, AS_IS),
          long.class, new Codec(Node::longInteger, AS_IS),
          boolean.class, new Codec(Node::bool, AS_IS),
          Region.class, new Codec(node -> node.parse(Region::of), AS_TEXT),
          Cidr.class, new Codec(node -> node.parse(Cidr::parse), AS_TEXT),
          IpAddress.class, new Codec(node -> node.parse(IpAddress::parse), AS_TEXT),
          OptionalInt.class,
              new Codec(
                  node -> OptionalInt.of(node.integer()),
                  (value, spelling) -> ((OptionalInt) value).getAsInt()));

  /** The codec for the return type of one of the model's accessors. */
  static Codec of(Type type) {
    if (type instanceof Class<?> simple) {
      Codec plain = PLAIN.get(simple);
      return plain != null ? plain : simple.isEnum() ? choice(simple) : nested(new Shape(simple));
    }
    Class<?> container = (Class<?>) ((ParameterizedType) type).getRawType();
    Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
    Type element = arguments[arguments.length - 1];
    if (container == Ref.class) {
      return reference(element);
    }
    if (container == Optional.class) {
      return of(element).optional();
    }
    return Map.class.isAssignableFrom(container) ? of(element).map() : of(element).list();
  }

  /** Whether a value says nothing, so that its field is left out. */
  static boolean isEmpty(Object value) {
    return value.equals(Optional.empty())
        || value.equals(OptionalInt.empty())
        || (value instanceof Collection<?> items && items.isEmpty())
        || (value instanceof Map<?, ?> entries && entries.isEmpty());
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // The caller has seen that the class is an enum.
  private static Codec choice(Class<?> type) {
    return new Codec(node -> node.constant((Class) type), AS_TEXT);
  }

  private static Codec reference(Type target) {
    ResourceType<?> type =
        ResourceType.values().stream()
            .filter(it -> it.javaType() == target)
            .findAny()
            .orElseThrow();
    return new Codec(
        node -> Format.reference(type, node), (value, spelling) -> spelling.apply((Ref<?>) value));
  }

  private static Codec nested(Shape shape) {
    return new Codec(
        node -> {
          Object builder = shape.builder();
          shape.read(node.only(shape.fields()), builder);
          return shape.build(builder);
        },
        shape::write);
  }

  private Codec optional() {
    return new Codec(
        reader.andThen(Optional::of),
        (value, spelling) -> writer.write(((Optional<?>) value).orElseThrow(), spelling));
  }

  private Codec list() {
    return new Codec(
        node -> Format.items(node).stream().map(reader).toList(),
        (value, spelling) ->
            ((Collection<?>) value).stream().map(item -> writer.write(item, spelling)).toList());
  }

  private Codec map() {
    return new Codec(
        node -> ImmutableMap.copyOf(Maps.transformValues(node.entries(), reader::apply)),
        (value, spelling) ->
            Maps.transformValues((Map<?, ?>) value, item -> writer.write(item, spelling)));
  }
}
