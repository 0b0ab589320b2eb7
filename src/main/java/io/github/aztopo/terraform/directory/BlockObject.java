package io.github.aztopo.terraform.directory;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import io.github.aztopo.hcl.Elements;
import io.github.aztopo.hcl.Scope;
import io.github.aztopo.hcl.syntax.Argument;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.syntax.Place;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.LazyObject;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Type.Kind;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import io.github.aztopo.terraform.azurerm.Azurerm;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A resource, or a block inside one, as expressions see it: what is written, and what is not. */
abstract class BlockObject extends LazyObject {
  /** No provider computes these, so one that is not written is null rather than unknown. */
  private static final Set<String> NEVER_COMPUTED = Set.of("tags", "zone", "zones");

  private static final Set<String> META_ARGUMENTS =
      Set.of(
          "count",
          "for_each",
          "provider",
          "depends_on",
          "lifecycle",
          "provisioner",
          "connection",
          "timeouts");

  final Configuration configuration;

  /** A resource type, or one of its blocks as in {@code azurerm_lb.frontend_ip_configuration}. */
  final String path;

  final @Nullable ProviderSchema schema;

  private final Body body;
  private final Scope scope;
  private final Map<String, Lazy<Value>> written = new HashMap<>();

  BlockObject(
      Configuration configuration,
      String path,
      @Nullable ProviderSchema schema,
      Body body,
      Scope scope) {
    this.configuration = configuration;
    this.path = path;
    this.schema = schema;
    this.body = body;
    this.scope = scope;
  }

  /** The body of a top-level block, with its JSON properties told from its nested blocks. */
  static Body bodyOf(Block block) {
    String type = block.labels().get(0);
    return block.body().json()
        ? bodyOf(block, ProviderSchema.of(block.type().equals("data") ? "data." + type : type))
        : block.body();
  }

  static Body bodyOf(Block block, @Nullable ProviderSchema schema) {
    Body body = block.body();
    return body.withBlocks(
        name -> {
          ProviderSchema.Member member = schema == null ? null : schema.member(name);
          boolean isBlock =
              Set.of("lifecycle", "validation").contains(name)
                  || (member != null
                      && member.nested() != null
                      && body.argument(name).orElseThrow().literal().isEmpty());
          return name.equals("dynamic") ? 1 : isBlock ? 0 : Body.NOT_A_BLOCK;
        });
  }

  /** The attribute that a nested block adds to. */
  static String attributeName(Block nested) {
    return isDynamic(nested) ? nested.labels().get(0) : nested.type();
  }

  static boolean isMetaArgument(String name) {
    return META_ARGUMENTS.contains(name);
  }

  private static boolean isDynamic(Block nested) {
    return nested.type().equals("dynamic") && nested.labels().size() == 1;
  }

  /** The {@code content} of a dynamic block, or a plain block itself. */
  static Optional<Block> contentOf(Block nested) {
    return isDynamic(nested)
        ? nested
            .body()
            .withBlocks(name -> name.equals("content") ? 0 : Body.NOT_A_BLOCK)
            .blocks("content")
            .stream()
            .findFirst()
        : Optional.of(nested);
  }

  /** Where it is declared. */
  abstract Place place();

  /** What the model is told of an attribute: null if it is left to the provider. */
  abstract Value fact(String name);

  /** Why an attribute that nothing tells is unknown. */
  abstract Cause causeOf(String name);

  /** Its Azure ID, where that follows from its arguments. */
  abstract Optional<String> azureId();

  Body body() {
    return body;
  }

  ProviderSchema.@Nullable Member member(String name) {
    return schema == null ? null : schema.member(name);
  }

  /** The argument or the blocks of this name, as the provider's type. Null if there are none. */
  Value written(String name) {
    Lazy<Value> value = written.get(name);
    if (value == null) {
      if (!isWritten(name)) {
        return Null.UNTYPED;
      }
      value = new Lazy<>(this, () -> evaluateWritten(name));
      written.put(name, value);
    }
    return value.get();
  }

  boolean isWritten(String name) {
    for (Block nested : body.blocks()) {
      if (attributeName(nested).equals(name)) {
        return true;
      }
    }
    return body.argument(name).isPresent();
  }

  /** A written argument as text, for an ID. What is unknown or sensitive becomes a hole. */
  Optional<String> part(String name) {
    Value value = fact(name);
    if (value instanceof Sensitive) {
      value = configuration.secrets.disclose(value, address() + "." + name);
    }
    if (value instanceof Unknown unknown && unknown.cause().failure() == null) {
      return Optional.of(unknown.cause().hole().marker());
    }
    return value instanceof Text text && !text.value().isEmpty()
        ? Optional.of(text.value())
        : Optional.empty();
  }

  /** The value of an attribute that nothing tells: a default, unknown, or null if there is none. */
  @Nullable Value unwritten(String name, boolean isData) {
    ProviderSchema.Member member = member(name);
    if (member == null && isClosed() && !isWritten(name)) {
      return null;
    }
    Type type = member == null ? Type.UNKNOWN : member.type();
    if (!isData && path.startsWith("azurerm_") && (member == null || !member.sensitive())) {
      Object fallback = Azurerm.defaults(path, configuration.azurermVersion()).get(name);
      if (fallback != null) {
        return Conversion.convert(Text.of(fallback.toString()), type);
      }
      if (NEVER_COMPUTED.contains(name)
          && (member == null || !member.computed() || name.equals("tags"))) {
        return new Null(member == null ? Type.ANY : type);
      }
      if (member != null
          && member.nested() != null
          && !member.computed()
          && Azurerm.arguments(path).contains(name)) {
        return Conversion.convert(Sequence.EMPTY, type);
      }
    }
    Cause cause = causeOf(name);
    return switch (name) {
      case "id" -> Text.hole(cause, Text.Filling.NOT_EMPTY);
      case "name", "location", "resource_group_name" ->
          member == null ? Unknown.of(cause) : Text.hole(cause, Text.Filling.NAME);
      default -> new Unknown(type, cause);
    };
  }

  /** Whether the schema lists all its attributes, as it does only for its own major version. */
  private boolean isClosed() {
    return schema != null && configuration.azurermVersion() == ProviderSchema.MAJOR_VERSION;
  }

  @Override
  public Optional<Collection<String>> names() {
    return schema != null && isClosed() ? Optional.of(schema.members().keySet()) : Optional.empty();
  }

  private Value evaluateWritten(String name) {
    ProviderSchema.Member member = member(name);
    Type type = member == null ? Type.ANY : member.type();
    Expression expression = body.argument(name).orElse(null);
    if (expression == null) {
      return nestedBlocks(name, type);
    }
    boolean holdsObjects = member != null && member.nested() != null;
    Value value = configuration.evaluate(expression, scope, holdsObjects ? Type.ANY : type, name);
    if (holdsObjects && Sensitive.unmark(value) instanceof Sequence objects) {
      return fromObjects(name, objects, value instanceof Sensitive, type, expression.place());
    }
    if (name.equals("location") && schema != null && value instanceof Text region) {
      // azurerm stores "East US" as "eastus".
      return Text.of(Ascii.toLowerCase(region.value()).replace(" ", ""), region.filling());
    }
    if (value instanceof Text text && (name.endsWith("name") || name.endsWith("id"))) {
      configuration.secrets.notePublic(text.value());
    }
    return value;
  }

  /** Some of azurerm's blocks may also be written as a list of objects. */
  private Value fromObjects(
      String name, Sequence objects, boolean sensitive, Type type, Place place) {
    List<Value> blocks = new ArrayList<>();
    for (Value element : objects.elements()) {
      if (!(Values.evaluate(Sensitive.unmark(element)) instanceof Dictionary object)) {
        return Unknown.from(type, name, List.of(element));
      }
      ImmutableList.Builder<Argument> arguments = ImmutableList.builder();
      for (String key : object.keys()) {
        arguments.add(new Argument(key, new Expression.Variable(key, place), place, ""));
      }
      Scope attributes =
          key ->
              Sensitive.markIf(
                  sensitive || element instanceof Sensitive, requireNonNull(object.find(key)));
      blocks.add(
          new NestedBlock(
              this,
              name,
              blocks.size(),
              new Body(arguments.build(), ImmutableList.of(), false),
              attributes,
              place));
    }
    return collect(blocks, type, objects.isOrdered());
  }

  private Value nestedBlocks(String name, Type type) {
    ProviderSchema.Member member = member(name);
    List<Value> blocks = new ArrayList<>();
    boolean ordered = true;
    for (Block nested : body.blocks()) {
      if (!attributeName(nested).equals(name)) {
        continue;
      }
      Block content = contentOf(nested).orElse(null);
      Expression forEach = nested.body().argument("for_each").orElse(null);
      if (content == null || (isDynamic(nested) && forEach == null)) {
        return Unknown.failed(
            nested.place() + ": A dynamic block needs for_each and a content block.");
      }
      Body inner = bodyOf(content, member == null ? null : member.nested());
      if (!isDynamic(nested)) {
        blocks.add(new NestedBlock(this, name, blocks.size(), inner, scope, nested.place()));
        continue;
      }
      Value marked = configuration.evaluate(requireNonNull(forEach), scope);
      Value collection = Values.evaluate(Sensitive.unmark(marked));
      if (collection instanceof Unknown) {
        return Unknown.from(
            type.isOpen() ? Type.UNKNOWN : type, name, List.of(collection, Text.of(address())));
      }
      if (!(collection instanceof Sequence || collection instanceof Dictionary)) {
        return Unknown.failed(
            forEach.place()
                + ": for_each takes a collection, not "
                + Values.describe(collection)
                + ".");
      }
      String iterator = nested.body().argument("iterator").map(Provider::nameIn).orElse(name);
      Elements elements = Elements.of(collection);
      configuration.limits.elements(elements.size() * 8L);
      ordered &= elements.areOrdered();
      for (int i = 0; i < elements.size(); i++) {
        Value each = Dictionary.object(Map.of("key", elements.key(i), "value", elements.value(i)));
        Scope inside = scope.with(iterator, Sensitive.markIf(marked instanceof Sensitive, each));
        blocks.add(new NestedBlock(this, name, blocks.size(), inner, inside, nested.place()));
      }
    }
    return collect(blocks, type, ordered);
  }

  /** The order of a set of blocks depends on attributes that the provider computes. */
  private static Value collect(List<Value> blocks, Type type, boolean ordered) {
    if (type.is(Kind.OPAQUE) && blocks.size() == 1) {
      return blocks.get(0);
    }
    return type.is(Kind.SET)
        ? Sequence.set(Type.OPAQUE, blocks)
        : Sequence.list(Type.OPAQUE, blocks).orderedIf(ordered);
  }

  @Override
  public String toString() {
    return place() + ": " + address();
  }
}
