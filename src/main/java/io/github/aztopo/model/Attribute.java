package io.github.aztopo.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import io.github.aztopo.unknown.UnknownReads;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One attribute of a type of resource, or of a value inside one. Each is a constant of its class.
 *
 * <pre>{@code
 * if (Probe.PORT.isKnown(probe)) {
 *   int port = Probe.PORT.get(probe);  // the same as probe.port()
 * }
 * Probe slower = Probe.INTERVAL_SECONDS.with(probe, 60);
 * }</pre>
 *
 * @param <R> the class that has it
 * @param <V> the type that its accessor returns
 */
public final class Attribute<R, V> {
  /** How many values an attribute holds. */
  public enum Form {
    /** One, which must be given. */
    REQUIRED,
    /** One, which has a default. */
    DEFAULTED,
    /** One or none. */
    OPTIONAL,
    /** A list or a sorted set, empty by default. */
    LIST,
    /** A map from text to text, empty by default. */
    MAP
  }

  private final String name;
  private final Form form;
  private final Element<?> element;
  private final Function<R, V> getter;
  private final BiConsumer<ValueBuilder, Object> setter;
  private final Function<List<?>, Object> fromElements;
  // Set only while the class that declares the constant is initialised.
  private @Nullable Predicate<? super R> emptyIsUnknown;

  /**
   * What an attribute holds: a plain value, a link, a value with attributes, or an inline child.
   */
  @SuppressWarnings("UnusedTypeParameter") // E ties it to a getter and a setter.
  record Element<E>(
      Class<?> javaType, @Nullable ResourceType<?> target, @Nullable ValueType<?> type) {}

  Attribute(
      String name,
      Form form,
      Element<?> element,
      Function<R, V> getter,
      BiConsumer<ValueBuilder, Object> setter,
      Function<List<?>, Object> fromElements) {
    this.name = name;
    this.form = form;
    this.element = element;
    this.getter = getter;
    this.setter = setter;
    this.fromElements = fromElements;
  }

  /** Marks an attribute whose absence is no fact in the owners that match. */
  Attribute<R, V> unknownIfEmpty(Predicate<? super R> owners) {
    emptyIsUnknown = owners;
    return this;
  }

  /** Its name in documents and in {@link Resource#unknownAttributes}. It never changes. */
  public String name() {
    return name;
  }

  /** How many values it holds. */
  public Form form() {
    return form;
  }

  /**
   * The class of each of its {@link #elements}, such as {@code Integer}, {@code Cidr} or {@code
   * Ref}.
   */
  public Class<?> elementType() {
    return element.javaType();
  }

  /** The type of resource that it refers to, if it is a link. */
  public Optional<ResourceType<?>> target() {
    return Optional.ofNullable(element.target());
  }

  /** The type of the values that it holds, if those have attributes and are not resources. */
  public Optional<ValueType<?>> nestedType() {
    return element.type() instanceof ResourceType
        ? Optional.empty()
        : Optional.ofNullable(element.type());
  }

  /** The type of the {@linkplain ResourceType#isInline inline} children that it holds. */
  public Optional<ResourceType<?>> childType() {
    return element.type() instanceof ResourceType<?> type ? Optional.of(type) : Optional.empty();
  }

  /** Its value. Unless it {@linkplain #isKnown is known}, that is a stand-in and no fact. */
  public V get(R owner) {
    if (UnknownReads.isWatching() && !isKnown(owner)) {
      String of = owner instanceof Resource it ? " of " + it.id().type() + " " + it.id() : "";
      UnknownReads.report("the input does not tell \"" + name + "\"" + of);
    }
    V value = getter.apply(owner);
    if (UnknownReads.isWatching()) {
      elementsOf(value).forEach(Attribute::reportHoles);
    }
    return value;
  }

  private static void reportHoles(Object value) {
    if (value instanceof String text) {
      UnknownReads.text(text);
    } else if (value instanceof Region region) {
      UnknownReads.text(region.name());
    } else if (value instanceof Map<?, ?> map) {
      map.keySet().forEach(Attribute::reportHoles);
      map.values().forEach(Attribute::reportHoles);
    }
  }

  /** Its value as a list: the items of a list, or else its one value or map, if there is any. */
  public ImmutableList<?> elements(R owner) {
    return elementsOf(get(owner));
  }

  /**
   * Whether its value is a fact. It is not if the owner {@linkplain Resource#unknownAttributes
   * lists} it, if it is or holds an {@linkplain Ref#isUnknown unknown reference} or {@link
   * Sku#UNKNOWN}, or if it is empty although Azure has a value, as for a region.
   */
  public boolean isKnown(R owner) {
    if (owner instanceof Resource resource && resource.listsAsUnknown(name)) {
      return false;
    }
    if (element.target() == null && element.javaType() != Sku.class && emptyIsUnknown == null) {
      return true;
    }
    List<?> values = storedElements(owner);
    for (Object value : values) {
      if (value == Sku.UNKNOWN || (value instanceof Ref<?> reference && reference.isUnknown())) {
        return false;
      }
    }
    return !values.isEmpty() || emptyIsUnknown == null || !emptyIsUnknown.test(owner);
  }

  /** Sets it on a builder of its owner's class. */
  public void set(ValueBuilder builder, V value) {
    setter.accept(builder, value);
  }

  /** Sets it from a list such as {@link #elements} gives. */
  public void setElements(ValueBuilder builder, List<?> elements) {
    boolean single = form == Form.REQUIRED || form == Form.DEFAULTED;
    checkArgument(
        form == Form.LIST || elements.size() == 1 || (elements.isEmpty() && !single),
        "\"%s\" cannot hold %s values.",
        name,
        elements.size());
    setter.accept(builder, fromElements.apply(elements));
  }

  /**
   * Says, in place of setting it, that the input does not tell it. A required link, or a list of
   * links, gets an unknown reference. Any other attribute is listed as unknown, and keeps its
   * default.
   *
   * @throws IllegalArgumentException if it is no link, and the builder is not a resource's
   */
  public void setUnknown(ValueBuilder builder) {
    ResourceType<?> target = element.target();
    if (target != null && (form != Form.OPTIONAL || !(builder instanceof Resource.Builder))) {
      setElements(builder, List.of(Ref.unknown(target)));
      return;
    }
    checkArgument(
        builder instanceof Resource.Builder,
        "\"%s\" cannot be unknown alone. Set the attribute that holds its owner unknown.",
        name);
    ((Resource.Builder) builder).addUnknownAttribute(name);
    Class<?> type = element.javaType();
    if (type == Sku.class) {
      setter.accept(builder, Sku.UNKNOWN);
    } else if (form == Form.REQUIRED) {
      setter.accept(
          builder, type.isEnum() ? type.getEnumConstants()[0] : type == Integer.class ? 0 : "");
    }
  }

  /** A copy of a resource in which it has that value, and is no longer listed as unknown. */
  public <T extends R> T with(T resource, V value) {
    Resource.Builder copy = copyWithout(resource);
    set(copy, value);
    return build(copy, resource);
  }

  /** A copy of a resource as an input that does not tell this attribute would give it. */
  public <T extends R> T hide(T resource) {
    Resource.Builder copy = copyWithout(resource);
    setUnknown(copy);
    return build(copy, resource);
  }

  /** Its {@link #name}. */
  @Override
  public String toString() {
    return name;
  }

  /** The model's own read, which never counts as a read of an unknown. */
  ImmutableList<?> storedElements(R owner) {
    return elementsOf(getter.apply(owner));
  }

  void copy(R from, ValueBuilder to) {
    V value = getter.apply(from);
    if (!(value instanceof Collection<?> items && items.isEmpty())) {
      setter.accept(to, value);
    }
  }

  private Resource.Builder copyWithout(R owner) {
    checkArgument(owner instanceof Resource, "\"%s\" is no attribute of a resource.", name);
    Resource resource = (Resource) owner;
    Schema<?, ?> schema = resource.id().type().schema();
    checkArgument(
        schema.attributes().contains(this), "A %s has no \"%s\".", resource.id().type(), name);
    return ((Resource.Builder) schema.copy(resource, this))
        .unknownAttributes(Sets.difference(resource.unknownAttributes(), Set.of(name)));
  }

  @SuppressWarnings({"unchecked", "unused"}) // The builder is a copy of that resource.
  private static <T> T build(Resource.Builder copy, T original) {
    return (T) copy.build();
  }

  private static ImmutableList<?> elementsOf(Object value) {
    if (value instanceof Optional<?> optional) {
      return optional.isPresent() ? ImmutableList.of(optional.get()) : ImmutableList.of();
    } else if (value instanceof OptionalInt optional) {
      return optional.isPresent() ? ImmutableList.of(optional.getAsInt()) : ImmutableList.of();
    } else if (value instanceof Collection<?> items) {
      return ImmutableList.copyOf(items);
    }
    return value instanceof Map<?, ?> map && map.isEmpty()
        ? ImmutableList.of()
        : ImmutableList.of(value);
  }
}
