package io.github.aztopo.terraform.azurerm;

import com.google.common.base.CaseFormat;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ValueType;
import io.github.aztopo.terraform.azurerm.Arguments.Absent;
import io.github.aztopo.terraform.azurerm.Arguments.Content;
import io.github.aztopo.terraform.azurerm.Arguments.Ids;
import io.github.aztopo.value.Binding;
import io.github.aztopo.value.Fields;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Table;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An azurerm resource or nested block: how it is read, what azurerm puts in place of an argument
 * that is left out, and how it is written, for azurerm 4.55 and later.
 *
 * <p>Arguments are written in the order bound, defaults included: several differ from Azure's, and
 * the provider keeps the old value of some that are left unset.
 */
@SuppressWarnings("CanIgnoreReturnValueSuggester") // A declaration is one chain of calls.
public final class Block<R> extends Table<R, Block<R>> {
  /** What only azurerm's table says of a binding. */
  private static final class Argument<R> {
    IntFunction<@Nullable Object> defaultIn = version -> null;
    Predicate<R> written = value -> true;
    @Nullable BiFunction<R, Ids, Content> writer;
    final Map<String, BiFunction<R, Ids, Content>> followers = new LinkedHashMap<>();
    @Nullable String idMap;
    boolean omitted;
    boolean evenIfEmpty;
    boolean byName;
  }

  private final String name;
  private final Map<Binding<R>, Argument<R>> arguments = new HashMap<>();
  private final Set<String> unknownIfUnwritten = new LinkedHashSet<>();
  private Identity identity = Identity.IN_GROUP;
  private Predicate<R> declares = resource -> true;

  private Block(String name, ValueType<R> type) {
    super(type);
    this.name = name;
  }

  /** A resource type, such as {@code azurerm_lb}. */
  static <R extends Resource> Block<R> resource(String name, ResourceType<R> type) {
    return new Block<>(name, type);
  }

  /** The block in which a parent lists a child. */
  static <R extends Resource> Block<R> block(ResourceType<R> type) {
    return new Block<>("", type);
  }

  /** The block for the nested value of an attribute. */
  static <V> Block<V> block(Attribute<?, V> holder) {
    return new Block<>("", nestedType(holder));
  }

  /** The block for each nested value of an attribute. */
  static <V> Block<V> blocks(Attribute<?, ImmutableList<V>> holder) {
    return new Block<>("", nestedType(holder));
  }

  @Override
  protected Block<R> self() {
    return this;
  }

  Block<R> identifiedBy(Identity arguments) {
    identity = arguments;
    return this;
  }

  /** It has a region and tags. */
  @SuppressWarnings("unchecked") // Only the tables of resources call it.
  Block<R> located() {
    return bind("location", (Attribute<? super R, ?>) Resource.REGION)
        .required()
        .bind("tags", (Attribute<? super R, ?>) Resource.TAGS);
  }

  /** The writer uses this type or block only for those. */
  Block<R> declaring(Predicate<R> which) {
    declares = which;
    return this;
  }

  /**
   * A plan shows these as unknown when they are not written, though their value is then certain.
   */
  Block<R> unknownIfUnwritten(String... names) {
    unknownIfUnwritten.addAll(List.of(names));
    return this;
  }

  /** What azurerm puts in its place, by major version, or null where that is not certain. */
  Block<R> byDefault(IntFunction<@Nullable Object> value) {
    argument().defaultIn = value;
    return this;
  }

  /** What azurerm 4 puts in its place. */
  Block<R> defaultIn4(Object value) {
    return byDefault(version -> version == 4 ? value : null);
  }

  /** It is a link to another child of the same top-level resource, given by that child's name. */
  Block<R> byName() {
    String path = last().path();
    ResourceType<?> target = last().attribute().target().orElseThrow();
    argument().byName = true;
    return readBy(fields -> sibling(fields, path, target));
  }

  static Optional<Ref<?>> sibling(Fields fields, String path, ResourceType<?> type) {
    return fields.isUnknown(path)
        ? Optional.of(Ref.unknown(type))
        : fields.name(path).map(name -> fields.owner().root().child(type, name));
  }

  /** The writer leaves it out: Azure assigns it, or a link resource sets it. */
  Block<R> notWritten() {
    argument().omitted = true;
    return this;
  }

  Block<R> writtenIf(Predicate<R> condition) {
    argument().written = condition;
    return this;
  }

  /** An empty list is written too, as azurerm would otherwise keep what is there. */
  Block<R> evenIfEmpty() {
    argument().evenIfEmpty = true;
    return this;
  }

  /** Java gives the value to write. */
  Block<R> writtenAs(Function<R, Optional<?>> value) {
    return writtenBy((owner, ids) -> Arguments.optional(value.apply(owner)));
  }

  /** It is the full ID of a resource that the configuration may declare itself. */
  Block<R> writtenAsLink(String idMap) {
    Attribute<? super R, ?> attribute = last().attribute();
    return writtenBy(
        (owner, ids) ->
            attribute.elements(owner).stream()
                .findFirst()
                .map(id -> ids.linkToId(idMap, id.toString()))
                .orElse(Absent.ABSENT));
  }

  /** Next comes an argument that azurerm needs, and that follows from the attributes. */
  Block<R> writes(String path, Function<R, Optional<?>> value) {
    return writes(path, (owner, ids) -> Arguments.optional(value.apply(owner)));
  }

  Block<R> writes(String path, BiFunction<R, Ids, Content> writer) {
    argument().followers.put(path, writer);
    return this;
  }

  Block<R> writtenBy(BiFunction<R, Ids, Content> writer) {
    argument().writer = writer;
    return this;
  }

  /** The link is written through a map of IDs of its own, which keeps the graph free of cycles. */
  Block<R> through(String idMap) {
    argument().idMap = idMap;
    return this;
  }

  private Argument<R> argument() {
    return arguments.computeIfAbsent(last(), unused -> new Argument<>());
  }

  /** Its Terraform type. */
  public String name() {
    return name;
  }

  /** The arguments that say which resource an instance is. */
  public Identity identity() {
    return identity;
  }

  Set<String> unknownIfUnwritten() {
    return unknownIfUnwritten;
  }

  Map<String, Block<?>> nestedBlocks() {
    return Maps.transformValues(nestedTables(), table -> (Block<?>) table);
  }

  /** The text, numbers and Booleans that stand for what is left out, by argument. */
  Map<String, Object> defaults(int version) {
    Map<String, Object> defaults = new TreeMap<>();
    arguments.forEach(
        (binding, argument) -> {
          Object value = argument.defaultIn.apply(version);
          if (value != null) {
            defaults.put(binding.path(), value);
          }
        });
    return defaults;
  }

  /** The arguments as written in a configuration, with the defaults filled in at any depth. */
  public Node withDefaults(Node written, int version) {
    if (!written.isMap()) {
      return written;
    }
    Map<String, Node> filled = new LinkedHashMap<>(written.entries());
    defaults(version)
        .forEach(
            (argument, value) -> {
              if (!isWritten(argument, written)) {
                filled.put(argument, written.withText(value.toString()));
              }
            });
    nestedBlocks()
        .forEach(
            (argument, block) -> {
              Node blocks = written.at(argument);
              if (blocks.isList()) {
                filled.put(
                    argument,
                    blocks.withItems(
                        Lists.transform(blocks.list(), one -> block.withDefaults(one, version))));
              }
            });
    return written.withEntries(filled);
  }

  /** Whether an argument is written, under its own name or its former one. */
  private boolean isWritten(String argument, Node written) {
    for (Binding<R> binding : bindings()) {
      if (binding.path().equals(argument)
          && binding.formerPath().filter(former -> !written.at(former).isNull()).isPresent()) {
        return true;
      }
    }
    return !written.at(argument).isNull();
  }

  @SuppressWarnings("unchecked") // The types are compared first.
  boolean declares(Resource resource) {
    return resource.id().type() == resourceType() && declares.test((R) resource);
  }

  /** The arguments that declare a value of this table's type. */
  Arguments write(Object untyped, Ids ids) {
    @SuppressWarnings("unchecked") // Attributes and their tables are bound together.
    R value = (R) untyped;
    Arguments written = new Arguments();
    if (value instanceof Resource resource) {
      written.set("name", resource.name());
      if (!name.isEmpty()) {
        identity.write(resource.id(), written, ids);
      }
    }
    for (Binding<R> binding : bindings()) {
      Argument<R> argument = arguments.getOrDefault(binding, new Argument<>());
      if (!argument.omitted && !binding.path().isEmpty()) {
        boolean wanted = argument.written.test(value);
        written.put(
            binding.path(), wanted ? content(binding, argument, value, ids) : Absent.ABSENT);
      }
      argument.followers.forEach((path, writer) -> written.put(path, writer.apply(value, ids)));
    }
    return written;
  }

  private Content content(Binding<R> binding, Argument<R> argument, R owner, Ids ids) {
    if (argument.writer != null) {
      return argument.writer.apply(owner, ids);
    }
    Attribute<? super R, ?> attribute = binding.attribute();
    List<?> elements = attribute.elements(owner);
    boolean many = attribute.form() == Attribute.Form.LIST;
    if (elements.isEmpty() && !argument.evenIfEmpty) {
      return Absent.ABSENT;
    }
    if (binding.nested().orElse(null) instanceof Block<?> block) {
      return many
          ? block.writeAll(elements, ids)
          : new Arguments.Block(block.write(elements.get(0), ids));
    }
    if (attribute.target().isEmpty()) {
      return new Arguments.Literal(Arguments.literal(many ? elements : elements.get(0)));
    }
    List<Ref<?>> links = Lists.transform(elements, link -> (Ref<?>) link);
    if (argument.byName) {
      return new Arguments.Literal(Arguments.literal(links.get(0).name()));
    }
    String idMap = argument.idMap == null ? idMap(attribute.target().get()) : argument.idMap;
    return many ? ids.links(idMap, links) : ids.link(idMap, links.get(0));
  }

  Content writeAll(List<?> values, Ids ids) {
    @SuppressWarnings("unchecked") // Attributes and their tables are bound together.
    List<R> own = ((List<R>) values).stream().filter(declares).toList();
    return Arguments.blocks(own, value -> write(value, ids));
  }

  /** What the map of this type's IDs is named after, such as {@code public_ip}. */
  static String idMap(ResourceType<?> type) {
    String plural =
        CaseFormat.LOWER_CAMEL
            .to(CaseFormat.LOWER_UNDERSCORE, type.collectionName())
            .replace("traffic_manager_", "");
    return plural.substring(0, plural.length() - (plural.endsWith("xes") ? 2 : 1));
  }
}
