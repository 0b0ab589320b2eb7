package io.github.aztopo.model;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Attribute.Element;
import io.github.aztopo.model.Attribute.Form;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of one class, and all that follows from them: copying, linking and adopting
 * children. The class fills it as it declares its constants, so none can be left out.
 *
 * @param <R> the class
 * @param <B> its builder
 */
final class Schema<R, B extends ValueBuilder> implements ValueType<R> {
  private final Class<R> javaType;
  private final Supplier<B> builders;
  private final @Nullable BiConsumer<B, Ref<?>> idSetter;
  private final Map<String, Attribute<? super R, ?>> byName = new HashMap<>();
  private ImmutableList<Attribute<? super R, ?>> attributes = ImmutableList.of();
  // Those that hold links, nested values or inline children.
  private ImmutableList<Attribute<? super R, ?>> structural = ImmutableList.of();
  private ImmutableList<Attribute<? super R, ?>> holders = ImmutableList.of();

  private Schema(
      Class<R> javaType, Supplier<B> builders, @Nullable BiConsumer<B, Ref<?>> idSetter) {
    this.javaType = javaType;
    this.builders = builders;
    this.idSetter = idSetter;
  }

  /** For a value inside a resource. */
  static <R, B extends ValueBuilder> Schema<R, B> of(Class<R> javaType, Supplier<B> builders) {
    return new Schema<>(javaType, builders, null);
  }

  /** For a resource, which may have some of the attributes that {@link Resource} declares. */
  @SafeVarargs
  @SuppressWarnings("unchecked") // Each ID is set through the schema of its own type.
  static <R extends Resource, B extends Resource.Builder> Schema<R, B> of(
      Class<R> javaType,
      Supplier<B> builders,
      BiConsumer<B, Ref<R>> id,
      Attribute<Resource, ?>... shared) {
    Schema<R, B> schema = new Schema<>(javaType, builders, (BiConsumer<B, Ref<?>>) (Object) id);
    for (Attribute<Resource, ?> attribute : shared) {
      schema.add(attribute);
    }
    return schema;
  }

  static <E> Element<E> plain(Class<E> type) {
    return new Element<>(type, null, null);
  }

  static <T extends Resource> Element<Ref<T>> link(ResourceType<T> target) {
    return new Element<>(Ref.class, target, null);
  }

  static <E> Element<E> nested(Schema<E, ?> schema) {
    return new Element<>(schema.javaType, null, schema);
  }

  static <T extends Resource> Element<T> inline(ResourceType<T> type) {
    return new Element<>(type.javaType(), null, type);
  }

  <E> Attribute<R, E> required(
      String name, Element<E> element, Function<R, E> get, BiConsumer<B, E> set) {
    return declare(name, Form.REQUIRED, element, get, set, one -> one.get(0));
  }

  <E> Attribute<R, E> defaulted(
      String name, Element<E> element, Function<R, E> get, BiConsumer<B, E> set) {
    return declare(name, Form.DEFAULTED, element, get, set, one -> one.get(0));
  }

  <E> Attribute<R, Optional<E>> optional(
      String name,
      Element<E> element,
      Function<R, Optional<E>> get,
      BiConsumer<B, Optional<E>> set) {
    return declare(name, Form.OPTIONAL, element, get, set, Schema::toOptional);
  }

  Attribute<R, OptionalInt> optionalInt(
      String name, Function<R, OptionalInt> get, BiConsumer<B, OptionalInt> set) {
    return declare(
        name,
        Form.OPTIONAL,
        plain(Integer.class),
        get,
        set,
        one -> one.isEmpty() ? OptionalInt.empty() : OptionalInt.of((Integer) one.get(0)));
  }

  <E, C extends Collection<E>> Attribute<R, C> list(
      String name, Element<E> element, Function<R, C> get, BiConsumer<B, Iterable<E>> set) {
    return declare(name, Form.LIST, element, get, set, items -> items);
  }

  Attribute<R, ImmutableMap<String, String>> map(
      String name,
      Function<R, ImmutableMap<String, String>> get,
      BiConsumer<B, Map<String, String>> set) {
    return declare(name, Form.MAP, plain(Map.class), get, set, Schema::toMap);
  }

  static Object toOptional(List<?> one) {
    return one.isEmpty() ? Optional.empty() : Optional.of(one.get(0));
  }

  static Object toMap(List<?> one) {
    return one.isEmpty() ? ImmutableMap.of() : one.get(0);
  }

  @SuppressWarnings("unchecked") // The factories above tie a setter's types to its getter's.
  private <V> Attribute<R, V> declare(
      String name,
      Form form,
      Element<?> element,
      Function<R, V> get,
      BiConsumer<B, ?> set,
      Function<List<?>, Object> fromElements) {
    Attribute<R, V> attribute =
        new Attribute<>(
            name, form, element, get, (BiConsumer<ValueBuilder, Object>) set, fromElements);
    add(attribute);
    if (element.target() != null || element.type() != null) {
      structural = append(structural, attribute);
    }
    if (element.type() instanceof ResourceType) {
      holders = append(holders, attribute);
    }
    return attribute;
  }

  private void add(Attribute<? super R, ?> attribute) {
    attributes = append(attributes, attribute);
    byName.put(attribute.name(), attribute);
  }

  private static <E> ImmutableList<E> append(List<E> list, E last) {
    return ImmutableList.<E>builder().addAll(list).add(last).build();
  }

  @Override
  public ImmutableList<Attribute<? super R, ?>> attributes() {
    return attributes;
  }

  @Override
  public Optional<Attribute<? super R, ?>> attribute(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  @Override
  public B builder() {
    return builders.get();
  }

  @CanIgnoreReturnValue
  B identify(B builder, Ref<?> id) {
    if (idSetter != null) {
      idSetter.accept(builder, id);
    }
    return builder;
  }

  /** Sets everything but the ID. */
  @CanIgnoreReturnValue
  B fill(B builder, R from, @Nullable Attribute<?, ?> except) {
    if (from instanceof Resource resource && builder instanceof Resource.Builder it) {
      it.origin(resource.origin());
      it.key(resource.key());
      it.external(resource.external());
      resource.unknownAttributes().forEach(it::addUnknownAttribute);
    }
    for (int i = 0; i < attributes.size(); i++) {
      if (attributes.get(i) != except) {
        attributes.get(i).copy(from, builder);
      }
    }
    return builder;
  }

  B copy(Object from, @Nullable Attribute<?, ?> except) {
    B copy = fill(builder(), javaType.cast(from), except);
    return from instanceof Resource resource ? identify(copy, resource.id()) : copy;
  }

  /** Adds the links of a value and of those nested in it, but not those of inline children. */
  void collectLinks(Object value, ImmutableList.Builder<Ref<?>> links) {
    for (Attribute<? super R, ?> attribute : structural) {
      if (attribute.childType().isEmpty()) {
        for (Object element : attribute.elements(javaType.cast(value))) {
          if (element instanceof Ref<?> link) {
            links.add(link);
          } else {
            ((Schema<?, ?>) attribute.nestedType().orElseThrow()).collectLinks(element, links);
          }
        }
      }
    }
  }

  @SuppressWarnings("unchecked") // A holder lists resources.
  ImmutableList<Resource> inlineChildren(Object parent) {
    ImmutableList<Resource> all = ImmutableList.of();
    for (int i = 0; i < holders.size(); i++) {
      var children = (ImmutableList<Resource>) holders.get(i).storedElements(javaType.cast(parent));
      all = all.isEmpty() ? children : ImmutableList.copyOf(Iterables.concat(all, children));
    }
    return all;
  }

  /**
   * Rewrites the links of a value, and of the values and children in it.
   *
   * @param copy a copy of the value that holds other changes, if there are any
   * @return the same instance if nothing changes
   */
  R rewrite(Object value, Rewrite rewrite, @Nullable B copy) {
    R owner = javaType.cast(value);
    for (Attribute<? super R, ?> attribute : structural) {
      copy = change(owner, attribute, element -> rewrite(attribute, element, rewrite), copy);
    }
    return copy == null ? owner : javaType.cast(copy.build());
  }

  private static Object rewrite(Attribute<?, ?> holder, Object element, Rewrite rewrite) {
    if (element instanceof Ref<?> link) {
      return rewrite.reference(link);
    }
    ValueType<?> type =
        element instanceof Resource child
            ? child.id().type().schema()
            : holder.nestedType().orElseThrow();
    return ((Schema<?, ?>) type).rewrite(element, rewrite, null);
  }

  /** Rewrites a resource's ID, region and tags too. */
  @SuppressWarnings("ReferenceEquality") // An equal ID may be spelt differently.
  R rewrite(Resource resource, Rewrite rewrite) {
    Ref<?> id = rewrite.id(resource.id());
    var region =
        byName.containsKey("region")
            ? rewrite.region(resource.storedRegion())
            : resource.storedRegion();
    var tags =
        byName.containsKey("tags")
            ? rewrite.tags(resource.storedTags().map())
            : resource.storedTags().map();
    boolean moved = !region.equals(resource.storedRegion());
    boolean retagged = tags != resource.storedTags().map();
    B copy = id != resource.id() || moved || retagged ? identify(copy(resource, null), id) : null;
    if (copy != null && moved) {
      Resource.REGION.set(copy, region);
    }
    if (copy != null && retagged) {
      Resource.TAGS.set(copy, tags);
    }
    // Adopting now saves building the copy twice.
    return rewrite(
        resource, rewrite, id == resource.id() ? copy : adoptChildren(resource, id, copy));
  }

  /** Gives inline children their parent's ID, and its origin unless they have their own. */
  R adoptChildren(R owner) {
    Resource parent = (Resource) owner;
    B copy = adoptChildren(parent, parent.id(), null);
    return copy == null ? owner : javaType.cast(copy.build());
  }

  private @Nullable B adoptChildren(Resource parent, Ref<?> id, @Nullable B copy) {
    for (Attribute<? super R, ?> holder : holders) {
      Schema<?, ?> schema = holder.childType().orElseThrow().schema();
      copy =
          change(
              javaType.cast(parent),
              holder,
              child -> schema.adopt((Resource) child, parent, id),
              copy);
    }
    return copy;
  }

  private Object adopt(Resource child, Resource parent, Ref<?> id) {
    boolean lacksOrigin = child.origin().isEmpty() && parent.origin().isPresent();
    if (child.id().hangsFrom(id) && child.external() == parent.external() && !lacksOrigin) {
      return child;
    }
    if (id.isUnknown() && child.id().isUnknown()) {
      return child;
    }
    return ((Resource.Builder) identify(copy(child, null), child.id().under(id)))
        .external(parent.external())
        .origin(lacksOrigin ? parent.origin() : child.origin())
        .build();
  }

  /** Changes each element of an attribute on the copy, which is made only when one is needed. */
  @SuppressWarnings({"unchecked", "ReferenceEquality"}) // An unchanged list is the same instance.
  private @Nullable B change(
      R owner, Attribute<? super R, ?> attribute, UnaryOperator<Object> change, @Nullable B copy) {
    ImmutableList<Object> before = (ImmutableList<Object>) attribute.storedElements(owner);
    ImmutableList<Object> after = Rewrite.each(before, change);
    if (after == before) {
      return copy;
    }
    B changed = copy == null ? copy(owner, null) : copy;
    attribute.setElements(changed, after);
    return changed;
  }
}
