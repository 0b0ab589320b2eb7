package io.github.aztopo.terraform.azurerm;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Ref;
import io.github.aztopo.terraform.syntax.Hcl;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The arguments of one resource instance or nested block, by the provider's names. One without a
 * value keeps its place, so that all instances of a resource list the same names.
 */
public final class Arguments {
  /** What an argument holds. */
  public sealed interface Content {}

  /** No value. */
  public enum Absent implements Content {
    ABSENT
  }

  /** An HCL literal. */
  public record Literal(String hcl) implements Content {}

  /** The key of an ID in a local map or, if {@code many}, a list of such keys. */
  public record Lookup(String hcl, String map, boolean many) implements Content {}

  /** A nested block that occurs once. */
  public record Block(Arguments arguments) implements Content {}

  /** Nested blocks of one type. */
  public record Blocks(List<Arguments> each) implements Content {}

  /** Gives links their values. A {@code kind}, such as {@code subnet}, names a map of IDs. */
  public interface Ids {
    /** A link to one resource. */
    Content link(String kind, Ref<?> target);

    /** A list of links. */
    Content links(String kind, List<? extends Ref<?>> targets);

    /** A link that the model holds as a full ID, of any type. */
    Content linkToId(String kind, String azureId);
  }

  // Two short lists, not a map: every instance's arguments are held until the file is written.
  private final List<String> names = new ArrayList<>();
  private final List<Content> contents = new ArrayList<>();

  /** Their names, in the order in which they are written. */
  public List<String> names() {
    return names;
  }

  /** What one holds. */
  public Content get(String name) {
    return contents.get(names.indexOf(name));
  }

  /** Sets a number, a boolean, a collection, a map, or else the value's text. */
  @CanIgnoreReturnValue
  Arguments set(String name, Object value) {
    return put(name, new Literal(literal(value)));
  }

  static Content optional(Optional<?> value) {
    return value.isPresent() ? new Literal(literal(value.get())) : Absent.ABSENT;
  }

  static <T> Content blocks(Collection<T> items, Function<T, Arguments> block) {
    return items.isEmpty() ? Absent.ABSENT : new Blocks(items.stream().map(block).toList());
  }

  /**
   * Sets an argument. A path such as {@code dns_config.ttl} sets one of a block that occurs once.
   */
  @CanIgnoreReturnValue
  Arguments put(String name, Content content) {
    int dot = name.indexOf('.');
    if (dot >= 0) {
      String block = name.substring(0, dot);
      if (!names.contains(block)) {
        put(block, new Block(new Arguments()));
      }
      ((Block) get(block)).arguments().put(name.substring(dot + 1), content);
      return this;
    }
    checkArgument(!names.contains(name), "%s is set twice.", name);
    names.add(name);
    contents.add(content);
    return this;
  }

  /** A number, a Boolean, a collection, a map, or else the value's text, as HCL. */
  public static String literal(Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().map(Arguments::literal).collect(joining(", ", "[", "]"));
    }
    if (value instanceof Map<?, ?> map) {
      return map.isEmpty()
          ? "{}"
          : map.entrySet().stream()
              .map(entry -> literal(entry.getKey()) + " = " + literal(entry.getValue()))
              .collect(joining(", ", "{ ", " }"));
    }
    return value instanceof Number || value instanceof Boolean
        ? value.toString()
        : Hcl.quote(value.toString());
  }
}
