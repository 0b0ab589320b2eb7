package io.github.aztopo.document;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.collect.Sets;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.value.Node;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of one of the model's value types, found from its builder. Each is a field of the
 * document, so the model is the only list of them.
 */
final class Shape {
  /** One attribute, under its name in the document. */
  record Attribute(String field, Method accessor, Method setter, Codec codec) {
    boolean hasDefault() {
      return !Modifier.isAbstract(accessor.getModifiers());
    }

    boolean isRequired() {
      Class<?> type = accessor.getReturnType();
      return !hasDefault()
          && type != Optional.class
          && type != OptionalInt.class
          && !Collection.class.isAssignableFrom(type)
          && !Map.class.isAssignableFrom(type);
    }
  }

  private static final Map<ResourceType<?>, Shape> RESOURCES = new ConcurrentHashMap<>();
  private static final String ID = "id";
  private static final String ORIGIN = "origin";

  private final Method newBuilder;
  private final Method build;
  private final Map<String, Method> setters = new HashMap<>();
  private final Map<String, Attribute> attributes = new LinkedHashMap<>();

  Shape(Class<?> type) {
    this(type, accessor -> false);
  }

  private Shape(Class<?> type, Predicate<String> writtenElsewhere) {
    try {
      newBuilder = type.getMethod("builder");
      Class<?> generated = newBuilder.getReturnType().getSuperclass();
      build = generated.getMethod("build");
      build.setAccessible(true);
      // Unlike methods, fields are listed in the order of their declaration.
      for (Field field : generated.getDeclaredFields()) {
        String name = field.getName();
        if (!Modifier.isStatic(field.getModifiers()) && !name.endsWith("Bits")) {
          Method accessor = type.getMethod(name);
          Method setter = setter(generated, accessor);
          setters.put(name, setter);
          if (!writtenElsewhere.test(name)) {
            Codec codec = Codec.of(accessor.getGenericReturnType());
            attributes.put(
                Format.field(name), new Attribute(Format.field(name), accessor, setter, codec));
          }
        }
      }
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(type + " is not one of the model's value types", e);
    }
  }

  /** A resource's ID is its key in the document, and its children are sections of their own. */
  static Shape of(ResourceType<?> type) {
    return RESOURCES.computeIfAbsent(
        type,
        unused -> {
          Set<String> elsewhere = new HashSet<>(Set.of(ID, ORIGIN));
          Format.childrenOf(type).forEach(child -> elsewhere.add(child.collectionName()));
          if (type.isInline()) {
            elsewhere.add("external");
          }
          return new Shape(type.javaType(), elsewhere::contains);
        });
  }

  Set<String> fields() {
    return Collections.unmodifiableSet(attributes.keySet());
  }

  /** The attributes that an input can leave undecided, inline children among them. */
  Set<String> undecidable() {
    return Sets.difference(setters.keySet(), Set.of(ID, ORIGIN, "external", "unknownAttributes"));
  }

  Collection<Attribute> attributes() {
    return Collections.unmodifiableCollection(attributes.values());
  }

  Object builder() {
    return call(newBuilder, null);
  }

  Object build(Object builder) {
    return call(build, builder);
  }

  /** Says which resource a builder is for, and where it was written. */
  void identify(Object builder, Ref<?> id, Optional<Origin> origin) {
    call(requireNonNull(setters.get(ID)), builder, id);
    call(requireNonNull(setters.get(ORIGIN)), builder, origin);
  }

  /** Sets what the node gives. Defaults go last, as another attribute may imply them. */
  void read(Node node, Object builder) {
    for (boolean defaults : new boolean[] {false, true}) {
      for (Attribute attribute : attributes.values()) {
        if (attribute.hasDefault() == defaults
            && (attribute.isRequired() || node.find(attribute.field()).isPresent())) {
          read(attribute.field(), node.get(attribute.field()), builder);
        }
      }
    }
  }

  /** Sets one attribute from a value that was written elsewhere than in its field. */
  void read(String field, Node value, Object builder) {
    Attribute attribute = requireNonNull(attributes.get(field));
    set(builder, attribute, attribute.codec().reader().apply(value));
  }

  /** The fewest fields from which {@link #read} makes the value again. */
  Map<String, Object> write(Object value, Function<Ref<?>, String> spelling) {
    // Some defaults follow from other attributes, so a twin is built up to see what they come to.
    Object twinBuilder = builder();
    if (value instanceof Resource resource) {
      identify(twinBuilder, resource.id(), Optional.empty());
    }
    for (Attribute attribute : attributes.values()) {
      if (!attribute.hasDefault()) {
        set(twinBuilder, attribute, call(attribute.accessor(), value));
      }
    }
    Object twin = build(twinBuilder);
    Map<String, Object> fields = new LinkedHashMap<>();
    for (Attribute attribute : attributes.values()) {
      Object actual = call(attribute.accessor(), value);
      if (attribute.hasDefault()
          ? actual.equals(call(attribute.accessor(), twin))
          : Codec.isEmpty(actual)) {
        continue;
      }
      fields.put(attribute.field(), attribute.codec().writer().write(actual, spelling));
      if (attribute.hasDefault()) {
        set(twinBuilder, attribute, actual);
        twin = build(twinBuilder);
      }
    }
    return fields;
  }

  /** Whoever writes a private address means it to be static, unless they say otherwise. */
  private static void set(Object builder, Attribute attribute, Object value) {
    call(attribute.setter(), builder, value);
    if (value instanceof Optional<?> maybe && maybe.orElse(null) instanceof IpAddress address) {
      if (builder instanceof IpConfiguration.Builder configuration) {
        configuration.staticAddress(address.toString());
      } else if (builder instanceof Frontend.Builder frontend) {
        frontend.staticAddress(address.toString());
      }
    }
  }

  private static Method setter(Class<?> builder, Method accessor) throws NoSuchMethodException {
    Class<?> type = accessor.getReturnType();
    Class<?> parameter =
        Collection.class.isAssignableFrom(type)
            ? Iterable.class
            : Map.class.isAssignableFrom(type) ? Map.class : type;
    Method setter = builder.getMethod(accessor.getName(), parameter);
    setter.setAccessible(true);
    return setter;
  }

  @CanIgnoreReturnValue
  private static Object call(Method method, @Nullable Object receiver, Object... arguments) {
    try {
      return method.invoke(receiver, arguments);
    } catch (InvocationTargetException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
