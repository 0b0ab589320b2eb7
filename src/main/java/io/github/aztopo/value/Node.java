package io.github.aztopo.value;

import com.fasterxml.jackson.core.JsonParser;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.text.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value that knows where it was written: a scalar, a list, a map, null, or unknown. Every reader
 * works on this tree, whether a parser or an evaluator made it. Its accessors fail with an {@link
 * InputException} that gives the file, the line and what to write instead.
 *
 * <pre>{@code
 * Node probe = Node.read(source).get("probe").only("port", "path");
 * int port = probe.get("port").integer();
 * Optional<String> path = probe.find("path").map(Node::text);
 * }</pre>
 *
 * <p>A scalar stays text until it is asked for as something else, so {@code NO}, {@code 010} and
 * {@code 1.10} read as they were typed, and {@code "22"} is as good a number as {@code 22}.
 */
public final class Node {
  /** The size of the largest file that {@link #read(Source)} takes. */
  public static final int MAX_MEGABYTES = 128;

  private static final int NO_LINE = 0;
  private static final int LONGEST_QUOTED = 60;
  // Azure says location for both. An endpoint has a location, and the rest have a region.
  private static final ImmutableMap<String, String> MISTAKEN_FOR =
      ImmutableMap.of("location", "region", "region", "location");
  private static final String SPACE_AFTER_COLON = " Put a space after the colon.";
  private static final String QUOTE_PLACEHOLDER =
      " Put a placeholder in quotes, as in \"{n}\". An environment's value needs a $, as in ${n}.";
  // Long text counts as several values, or a few copies of it could stand for gigabytes.
  static final int CHARACTERS_PER_VALUE = 64;

  /** A JSON number, as it was typed. */
  record Numeral(String text) {}

  private record Unknown(String cause) {}

  private final String file;
  private final int line;
  private final String name;
  // A String, Numeral, Boolean or Unknown, an ImmutableList or ImmutableMap of nodes, or null.
  private final @Nullable Object value;
  // The line of a field of this name that a merge key dropped in favour of this one, or 0.
  private final int overriddenLine;

  Node(String file, int line, String name, @Nullable Object value) {
    this(file, line, name, value, 0);
  }

  private Node(String file, int line, String name, @Nullable Object value, int overriddenLine) {
    this.overriddenLine = overriddenLine;
    this.file = file;
    this.line = line;
    this.name = name;
    this.value = value;
  }

  private static Node of(Origin place, @Nullable Object value) {
    return new Node(place.file().orElse(""), place.line().orElse(NO_LINE), "", value);
  }

  /** A scalar. A number or a Boolean is given as its text. */
  public static Node ofText(Origin place, String text) {
    return of(place, text);
  }

  /** No value. */
  public static Node ofNull(Origin place) {
    return of(place, null);
  }

  /** A list. */
  public static Node ofList(Origin place, List<Node> items) {
    return of(place, null).withItems(items);
  }

  /** A map, whose values take their names from their keys. */
  public static Node ofMap(Origin place, Map<String, Node> fields) {
    return of(place, null).withEntries(fields);
  }

  /**
   * A value that the input does not tell, or that must not be kept.
   *
   * @param cause why, and how to supply it, in whole sentences. It may be empty.
   */
  public static Node unknown(Origin place, String cause) {
    return of(place, new Unknown(cause));
  }

  /** The one value in a source of YAML or JSON. An empty source gives a null value. */
  public static Node read(Source source) {
    try {
      if (source.bytes().size() > (long) MAX_MEGABYTES << 20) {
        throw new InputException(
                "The file is over " + MAX_MEGABYTES + " MB. Split it into several.")
            .at(source.name());
      }
      return source.holdsJson() ? JsonTree.read(source) : YamlTree.read(source);
    } catch (IOException e) {
      throw source.unreadable(e);
    }
  }

  /**
   * The value that starts at the current token of a parser opened by {@link Json#read}. The parser
   * is left on the value's last token.
   */
  public static Node read(Source source, JsonParser parser) throws IOException {
    return JsonTree.read(source, parser);
  }

  /**
   * The same, keeping only what a filter lets through: the rest is never held in memory. To save
   * time, all that it holds is given the line on which it starts.
   */
  public static Node read(Source source, JsonParser parser, Filter filter) throws IOException {
    return JsonTree.read(source, parser, filter);
  }

  /** Says which fields of a JSON value to keep. The items of a list share the list's filter. */
  public interface Filter {
    /** Keeps everything. */
    Filter ALL =
        new Filter() {
          @Override
          public Filter inside(String field) {
            return this;
          }
        };

    /** The filter for the value of a field, or null to drop the field. */
    @Nullable Filter inside(String field);
  }

  /** Where this was written. For the value of a field, that is the line of the field's name. */
  public Origin origin() {
    return line == NO_LINE
        ? new Origin(Optional.empty(), Optional.of(file), OptionalInt.empty())
        : Origin.ofLine(file, line);
  }

  /**
   * The same value placed only in its file, for when its lines are those of a compiler's output.
   */
  public Node withoutLines() {
    Object content =
        isMap()
            ? ImmutableMap.copyOf(Maps.transformValues(entries(), Node::withoutLines))
            : isList() ? ImmutableList.copyOf(Lists.transform(list(), Node::withoutLines)) : value;
    return new Node(file, NO_LINE, name, content);
  }

  /** The name of the field that holds this value, or holds the list that it is in. */
  public String name() {
    return name;
  }

  /** An error placed here, for the caller to throw. */
  public InputException error(String problem) {
    return new InputException(problem).at(origin());
  }

  /** Whether this is {@code null}, {@code ~} or nothing at all. */
  public boolean isNull() {
    return value == null;
  }

  /** Whether this is a single value: text, a number or a boolean. */
  public boolean isText() {
    return scalar() != null;
  }

  /** Whether JSON wrote this as a number. YAML's scalars are all text. */
  public boolean isNumber() {
    return value instanceof Numeral;
  }

  /** Whether JSON wrote this as {@code true} or {@code false}. */
  public boolean isBoolean() {
    return value instanceof Boolean;
  }

  /** Whether the input does not tell this value. A list or a map may be known only in part. */
  public boolean isUnknown() {
    return value instanceof Unknown;
  }

  /** Why this value is unknown, in whole sentences. Empty if it is known, or no cause was given. */
  public String cause() {
    return value instanceof Unknown unknown ? unknown.cause() : "";
  }

  private @Nullable String scalar() {
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof Numeral number) {
      return number.text();
    }
    return value instanceof Boolean ? value.toString() : null;
  }

  /** Whether this is a list. */
  public boolean isList() {
    return value instanceof List;
  }

  /** Whether this is a set of named fields. */
  public boolean isMap() {
    return value instanceof Map;
  }

  /** This single value, exactly as it was typed. */
  public String text() {
    String text = scalar();
    if (text != null) {
      return text;
    }
    throw expected(
        "a single value", isMap() ? " Put text that starts with { or holds \": \" in quotes." : "");
  }

  /** This value as a decimal whole number. */
  public int integer() {
    long number = longInteger();
    if (number != (int) number) {
      throw expected("a whole number up to " + Integer.MAX_VALUE, "");
    }
    return (int) number;
  }

  /** This value as a decimal whole number that may need 64 bits. */
  public long longInteger() {
    String text = isText() ? text().strip() : "";
    Long number = Longs.tryParse(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text);
    if (number == null) {
      throw expected("a whole number", isBarePlaceholder() ? QUOTE_PLACEHOLDER : "");
    }
    return number;
  }

  /** This value as a boolean: true, yes or on, or their opposites, in any letter case. */
  public boolean bool() {
    return switch (isText() ? Names.fold(text()) : "") {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw expected("true or false", "");
    };
  }

  /** The constant whose {@code toString} is this value, in any letter case. */
  public <E extends Enum<E>> E constant(Class<E> type) {
    List<E> constants = List.of(type.getEnumConstants());
    for (E constant : constants) {
      if (isText() && Ascii.equalsIgnoreCase(constant.toString(), text())) {
        return constant;
      }
    }
    throw expected("one of " + Names.list(constants), "");
  }

  /** What {@code parser} makes of this text. An {@link InputException} from it is placed here. */
  public <T> T parse(Function<String, T> parser) {
    String text = text();
    return placing(() -> parser.apply(text));
  }

  /** Runs {@code work}, and places here any {@link InputException} that it throws. */
  public <T> T placing(Supplier<T> work) {
    try {
      return work.get();
    } catch (InputException e) {
      throw e.at(origin());
    }
  }

  /** The items of this list. Null is an empty list, and any other value a list of one. */
  @SuppressWarnings("unchecked")
  public ImmutableList<Node> list() {
    if (isNull()) {
      return ImmutableList.of();
    }
    return value instanceof ImmutableList<?> items
        ? (ImmutableList<Node>) items
        : ImmutableList.of(this);
  }

  /** The fields of this map, in the order written, null ones included. Null is an empty map. */
  @SuppressWarnings("unchecked")
  public ImmutableMap<String, Node> entries() {
    if (isNull()) {
      return ImmutableMap.of();
    }
    if (value instanceof ImmutableMap<?, ?> fields) {
      return (ImmutableMap<String, Node>) fields;
    }
    throw expected(
        "a map of \"name: value\" entries",
        isText() && lacksSpace(text()) ? SPACE_AFTER_COLON : "");
  }

  /** The value of a field of this map, unless it is missing or null. */
  public Optional<Node> find(String field) {
    Node found = entries().get(field);
    return found == null || found.isNull() ? Optional.empty() : Optional.of(found);
  }

  /** What lies under these field names: null if the way ends early, unknown if it is hidden. */
  public Node at(String... path) {
    Node found = this;
    for (String field : path) {
      if (found.isUnknown()) {
        return found;
      }
      Node next = found.isMap() ? found.entries().get(field) : null;
      found = next == null ? found.emptyField(field) : next;
    }
    return found;
  }

  /** The text of a scalar. Anything else gives empty text. */
  public String textOrEmpty() {
    return Strings.nullToEmpty(scalar());
  }

  /** The value of a field that this map must have. */
  public Node get(String field) {
    return find(field)
        .orElseThrow(() -> error(subject() + " needs a value for \"" + field + "\". Add one."));
  }

  /** This map, once it is known to have no other fields than these. */
  @CanIgnoreReturnValue
  public Node only(String... fields) {
    return only(Arrays.asList(fields));
  }

  /** This map, once it is known to have no other fields than these. */
  @CanIgnoreReturnValue
  public Node only(Collection<String> fields) {
    List<String> problems = new ArrayList<>();
    for (Node field : entries().values()) {
      if (!fields.contains(field.name)) {
        problems.add(
            field.origin()
                + ": "
                + subject()
                + " has no field "
                + quoteName(field.name)
                + "."
                + suggest(field.name, fields));
      }
    }
    if (!problems.isEmpty()) {
      throw new InputException(problems);
    }
    return this;
  }

  private static String suggest(String mistyped, Collection<String> fields) {
    if (lacksSpace(mistyped)) {
      return SPACE_AFTER_COLON;
    }
    String meant = MISTAKEN_FOR.getOrDefault(Names.fold(mistyped), mistyped);
    return Names.suggest(fields.contains(meant) ? meant : mistyped, fields);
  }

  /** This field, once it is known that no merge key dropped another of its name. */
  @CanIgnoreReturnValue
  public Node notOverriding() {
    if (overriddenLine != 0) {
      throw givenTwice(overriddenLine);
    }
    return this;
  }

  /** How many values this holds, itself included, as a measure of what a copy would cost. */
  public long size() {
    if (isText() || isUnknown()) {
      return 1L + (isText() ? text().length() : 0) / CHARACTERS_PER_VALUE;
    }
    long size = 1L + name.length() / CHARACTERS_PER_VALUE;
    for (Node part : isMap() ? entries().values() : list()) {
      size += part.size();
    }
    return size;
  }

  /** This map with only the fields whose names pass a test. */
  public Node keeping(Predicate<String> names) {
    return new Node(file, line, name, ImmutableMap.copyOf(Maps.filterKeys(entries(), names::test)));
  }

  /** Other text in this place. */
  public Node withText(String text) {
    return new Node(file, line, name, text);
  }

  /** A list in this place. */
  public Node withItems(List<Node> items) {
    ImmutableList.Builder<Node> named = ImmutableList.builderWithExpectedSize(items.size());
    items.forEach(item -> named.add(item.renamed(name)));
    return new Node(file, line, name, named.build());
  }

  /** A map in this place. */
  public Node withEntries(Map<String, Node> fields) {
    ImmutableMap.Builder<String, Node> named = ImmutableMap.builderWithExpectedSize(fields.size());
    fields.forEach((field, content) -> named.put(field, content.renamed(field)));
    return new Node(file, line, name, named.buildOrThrow());
  }

  /** This map with a field added or replaced. */
  public Node with(String field, Node content) {
    Map<String, Node> fields = new LinkedHashMap<>(entries());
    fields.put(field, content);
    return withEntries(fields);
  }

  /** An {@linkplain #unknown unknown} value in this place. */
  public Node asUnknown(String cause) {
    return new Node(file, line, name, new Unknown(cause));
  }

  /** This value as a field of another name. */
  public Node renamed(String field) {
    if (field.equals(name)) {
      return this;
    }
    Node moved = movedTo(line, field);
    return isList() ? moved.withItems(list()) : moved;
  }

  /** A field in this place, of another name, with no value. */
  public Node emptyField(String field) {
    return new Node(file, line, field, null);
  }

  /** This field with each name and each single value in it, its own name too, replaced. */
  public Node replacingText(UnaryOperator<Node> replacement) {
    Node replaced = replacingText(replacement, replacement.apply(withText(name)).text());
    return overriddenLine == 0
        ? replaced
        : new Node(file, replaced.line, replaced.name, replaced.value, overriddenLine);
  }

  private Node replacingText(UnaryOperator<Node> replacement, String newName) {
    if (isList()) {
      List<Node> items = Lists.transform(list(), item -> item.replacingText(replacement, newName));
      return new Node(file, line, newName, ImmutableList.copyOf(items));
    }
    if (isMap()) {
      Map<String, Node> fields = new LinkedHashMap<>();
      entries().values().forEach(field -> add(fields, field.replacingText(replacement)));
      return new Node(file, line, newName, ImmutableMap.copyOf(fields));
    }
    return (isText() ? replacement.apply(this) : this).movedTo(line, newName);
  }

  /** The same value, as another field on another line. */
  Node movedTo(int newLine, String newName) {
    return new Node(file, newLine, newName, value);
  }

  /** Adds a field to a map that is being read, refusing a second one of the same name. */
  static void add(Map<String, Node> fields, Node field) {
    Node first = fields.putIfAbsent(field.name, field);
    if (first != null) {
      throw field.givenTwice(first.line);
    }
  }

  /** This field, in place of one of its name that a merge key brings. */
  Node overriding(Node dropped) {
    return Objects.equals(value, dropped.value)
        ? this
        : new Node(file, line, name, value, dropped.line);
  }

  private InputException givenTwice(int otherLine) {
    return error(
        quoteName(name)
            + " is given twice, here and on line "
            + otherLine
            + ". Remove or rename one.");
  }

  private InputException expected(String wanted, String hint) {
    String slip = isNull() && lacksSpace(name) ? SPACE_AFTER_COLON : "";
    return error(subject() + " must be " + wanted + ", but is " + found() + "." + hint + slip);
  }

  /** The top level is never quoted: it is a whole file of another kind, and may hold secrets. */
  private String found() {
    if (isText()) {
      return name.isEmpty() ? "text" : quote(text());
    }
    if (isUnknown()) {
      return "unknown";
    }
    return isList() ? "a list" : isMap() ? "a map" : "empty";
  }

  /** To YAML, an unquoted <code>{n}</code> is a map of one empty field. */
  private boolean isBarePlaceholder() {
    return isMap() && entries().size() == 1 && entries().values().asList().get(0).isNull();
  }

  /** To YAML, {@code port:443} is one word. */
  private static boolean lacksSpace(String text) {
    int colon = text.indexOf(':');
    return colon > 0
        && CharMatcher.forPredicate(Character::isLetter).matchesAllOf(text.substring(0, colon));
  }

  private String subject() {
    return name.isEmpty() ? "The top level" : quoteName(name);
  }

  /** YAML takes {@code password = "a: b"} for a field, whose name holds part of the value. */
  private static String quoteName(String name) {
    int equals = name.indexOf('=');
    return quote(equals < 0 ? name : name.substring(0, equals + 1) + "...");
  }

  private static String quote(String text) {
    return '"' + Ascii.truncate(text, LONGEST_QUOTED, "...") + '"';
  }
}
