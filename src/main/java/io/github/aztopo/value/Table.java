package io.github.aztopo.value;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Streams;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ValueBuilder;
import io.github.aztopo.model.ValueType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How one format spells one type of resource or nested value: a {@link Binding} for each attribute.
 *
 * <pre>{@code
 * body(PROBE)
 *     .bind("port", Probe.PORT)
 *     .bind("intervalInSeconds", Probe.INTERVAL_SECONDS).zeroIsUnset();
 * }</pre>
 *
 * <p>A method such as {@link #zeroIsUnset} qualifies the binding before it. A table is filled in
 * once, where it is declared, and only read afterwards.
 *
 * @param <R> the class of the model
 * @param <S> the format's own subclass, for chaining
 */
@SuppressWarnings("CanIgnoreReturnValueSuggester") // A declaration is one chain of calls.
public abstract class Table<R, S extends Table<R, S>> {
  /**
   * Children that a parent lists, but that are resources of their own.
   *
   * @param which tells them from other items of that list
   */
  public record Children(String path, Table<?, ?> table, Predicate<Fields> which) {
    /** Visits those whose names are known, and tells whether that was all of them. */
    public boolean forEach(Fields parent, Consumer<Fields> visitor) {
      Fields fields = parent.apart();
      for (Fields child : fields.objects(path)) {
        if (which.test(child)) {
          table.named(child).ifPresent(visitor);
        }
      }
      return !fields.metUnknown();
    }
  }

  private final ValueType<R> type;
  private final List<Binding<R>> bindings = new ArrayList<>();
  private final List<Children> children = new ArrayList<>();
  private final Set<Attribute<?, ?>> absent = new HashSet<>();

  protected Table(ValueType<R> type) {
    this.type = type;
  }

  protected abstract S self();

  /** The type of the nested values that an attribute holds. */
  @SuppressWarnings("unchecked") // The callers' signatures tie it to the attribute's own type.
  protected static <V> ValueType<V> nestedType(Attribute<?, ?> holder) {
    return (ValueType<V>) holder.nestedType().orElseThrow();
  }

  /** The format keeps an attribute at this path, in the form that its Java type suggests. */
  public S bind(String path, Attribute<? super R, ?> attribute) {
    return add(new Binding<>(attribute, path, null));
  }

  /** The format keeps nested values, or inline children, at this path. */
  public S bind(String path, Attribute<? super R, ?> attribute, Table<?, ?> nested) {
    return add(new Binding<>(attribute, path, nested));
  }

  /** The format keeps more items of the list just bound at this path. */
  public S andIn(String path, Table<?, ?> nested) {
    Binding<R> rest = new Binding<>(last().attribute(), path, nested);
    rest.continues = true;
    last().continuation = rest;
    return add(rest);
  }

  /** An attribute that has no field of its own, and is worked out from others. */
  public S derive(
      Attribute<? super R, ?> attribute, Function<Fields, Optional<?>> read, String... from) {
    return bind("", attribute).readBy(read, from);
  }

  private S add(Binding<R> binding) {
    checkArgument(
        type.attributes().contains(binding.attribute()),
        "A %s has no %s.",
        type,
        binding.attribute());
    bindings.add(binding);
    return self();
  }

  /** The format always gives it, so its absence tells nothing. */
  public S required() {
    last().required = true;
    return self();
  }

  /** The format writes 0 when it is unset. */
  public S zeroIsUnset() {
    last().zeroIsUnset = true;
    return self();
  }

  /** It is a name, which keeps its identity even if a part of it is generated. */
  public S keepsHoles() {
    last().keepsHoles = true;
    return self();
  }

  /** It is a link that may turn out not to be there if it is unknown. */
  public S uncertain() {
    last().uncertain = true;
    return self();
  }

  /** It is a status that Azure reports, and ignores in a request. */
  public S onlyInResponses() {
    last().onlyInResponses = true;
    return self();
  }

  /** Older versions of the format keep it at this path. */
  public S formerly(String path) {
    last().formerPath = path;
    return self();
  }

  /** Java reads it, from its own path and any others. */
  public S readBy(Function<Fields, Optional<?>> read, String... otherPaths) {
    return readAllBy(fields -> Binding.listOf(read.apply(fields)), otherPaths);
  }

  /** Java reads the items of its list, from its own path and any others. */
  public S readAllBy(Function<Fields, List<?>> read, String... otherPaths) {
    last().custom = read;
    return alsoReads(otherPaths);
  }

  /** Its reading looks at these paths too, so a filter must keep them. */
  public S alsoReads(String... paths) {
    last().otherPaths.addAll(List.of(paths));
    return self();
  }

  /** The format has no place for these attributes, which keep their defaults. */
  public S absent(Attribute<?, ?>... attributes) {
    absent.addAll(List.of(attributes));
    return self();
  }

  /** The format lists children at this path, which are resources of their own in the model. */
  public S children(String path, Table<?, ?> table) {
    return children(path, table, child -> true);
  }

  /** The same, where the list also holds other things. */
  public S children(String path, Table<?, ?> table, Predicate<Fields> which) {
    children.add(new Children(path, table, which));
    return self();
  }

  /** Its lists of children. */
  public final List<Children> children() {
    return children;
  }

  protected final Binding<R> last() {
    return bindings.get(bindings.size() - 1);
  }

  /** Its bindings, in the order declared. */
  public final List<Binding<R>> bindings() {
    return bindings;
  }

  /** The type of resource that it spells. It must not be the table of a nested value. */
  public final ResourceType<?> resourceType() {
    return (ResourceType<?>) type;
  }

  /** The tables of its nested values and its children, by path. */
  public final Map<String, Table<?, ?>> nestedTables() {
    Map<String, Table<?, ?>> nested = new LinkedHashMap<>();
    bindings.forEach(binding -> binding.nested().ifPresent(it -> nested.put(binding.path(), it)));
    children.forEach(list -> nested.put(list.path(), list.table()));
    return nested;
  }

  /** Every path that is read, at any depth. */
  public final Stream<String> paths() {
    return Streams.concat(
        type instanceof ResourceType ? Stream.of("name") : Stream.empty(),
        bindings.stream().flatMap(binding -> binding.paths().stream()),
        nestedTables().entrySet().stream()
            .flatMap(inner -> inner.getValue().paths().map(path -> inner.getKey() + "." + path)));
  }

  /** The attributes, here or in a nested table, that are neither bound nor declared absent. */
  public final List<String> unbound() {
    Set<Attribute<?, ?>> open = new LinkedHashSet<>(type.attributes());
    open.removeAll(absent);
    List<String> unbound = new ArrayList<>();
    for (Binding<R> binding : bindings) {
      open.remove(binding.attribute());
    }
    nestedTables().values().forEach(nested -> unbound.addAll(nested.unbound()));
    open.forEach(attribute -> unbound.add(type + ": " + attribute));
    return unbound;
  }

  /** The resource whose body these fields {@linkplain Fields#of are}. */
  public final Resource.Builder read(Fields body) {
    Resource.Builder builder = resourceType().builder(body.owner());
    bindings.forEach(binding -> binding.read(body, builder));
    return builder.origin(Optional.of(body.origin())).external(body.dialect().describes());
  }

  /** The inline children, or the nested values, that are listed at a path. */
  final List<?> readEach(Fields outer, String path) {
    return type instanceof ResourceType
        ? outer.each(path, child -> named(child).map(body -> read(body).build()))
        : outer.each(path, this::readValue);
  }

  /** A nested value. Empty if an attribute that it cannot do without is unknown. */
  public final Optional<R> readValue(Fields fields) {
    ValueBuilder builder = type.builder();
    boolean whole = true;
    for (Binding<R> binding : bindings) {
      whole &= binding.read(fields, builder);
    }
    @SuppressWarnings("unchecked") // The builder is that of this type.
    Optional<R> value = whole ? Optional.of((R) builder.build()) : Optional.empty();
    return value;
  }

  final Optional<Fields> named(Fields child) {
    Optional<String> name = child.dialect().nameOf(child);
    try {
      return name.map(known -> child.of(child.owner().child(resourceType(), known)));
    } catch (InputException e) {
      throw child.error(e.getMessage());
    }
  }
}
