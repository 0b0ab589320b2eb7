package io.github.aztopo.value;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Typed access to a resource's settings, in any format.
 *
 * <p>A path such as {@code dns_config.ttl} leads through nested objects, and through the first item
 * of a list. An accessor gives nothing for a value that is unset or unknown. In the second case it
 * also sets {@link #metUnknown}, here and on the objects that this one was reached from, so that
 * whatever is computed from the result can be marked unknown. No error quotes a number or a choice,
 * which may have come from a sensitive variable.
 */
public final class Fields {
  /** What differs between formats. */
  public interface Dialect {
    /** The value of a field of an object, or null if it is unset. */
    @Nullable Node lookUp(Node object, String name);

    /** The IDs met so far. */
    IdCache ids();

    /** A problem with a value, placed as this format's users would look for it. */
    InputException place(Node value, InputException problem);

    /** Where to say that the resource with this body was declared. */
    Origin originOf(Node body);

    /** Whether its resources are managed elsewhere, and only described here. */
    default boolean describes() {
      return false;
    }

    /** Whether its resources are as someone asks for them, before Azure has filled anything in. */
    boolean isRequest();

    /** The name of a child that its parent lists. */
    Optional<String> nameOf(Fields child);

    /** Hears that a required field is unset. It counts as unknown, unless this throws. */
    default void missing(Node object, String path) {}

    /** Hears of a choice that the model lacks. It counts as unknown, unless this throws. */
    void unknownChoice(Node value, String choices);
  }

  private final Node object;
  private final Dialect dialect;
  private final @Nullable Ref<?> owner;
  private final Node enclosing;
  private final @Nullable Fields outer;
  private boolean metUnknown;

  /** The fields of an object, which may be unknown as a whole. */
  public Fields(Node object, Dialect dialect) {
    this(object, dialect, null, object, null);
  }

  private Fields(
      Node object,
      Dialect dialect,
      @Nullable Ref<?> owner,
      Node enclosing,
      @Nullable Fields outer) {
    this.object = object;
    this.dialect = dialect;
    this.owner = owner;
    this.enclosing = enclosing;
    this.outer = outer;
  }

  /** The same object, with its own record of unknown values. */
  public Fields apart() {
    return new Fields(object, dialect, owner, enclosing, null);
  }

  /** The same object as the body of that resource, with its own record of unknown values. */
  public Fields of(Ref<?> resource) {
    return new Fields(object, dialect, resource, enclosing, null);
  }

  /** The object that lists this one. */
  public Fields enclosing() {
    return new Fields(enclosing, dialect, owner, enclosing, this);
  }

  /** The resource that these fields are part of. */
  public Ref<?> owner() {
    return requireNonNull(owner);
  }

  /** An error placed at this object, for the caller to throw. */
  public InputException error(String problem) {
    return dialect.place(object, new InputException(problem));
  }

  /** Its format. */
  public Dialect dialect() {
    return dialect;
  }

  /** Where it was declared. */
  public Origin origin() {
    return dialect.originOf(object);
  }

  /** Whether an accessor has met an unknown value. */
  public boolean metUnknown() {
    return metUnknown;
  }

  /** Records that what is being read cannot be told, and gives nothing. */
  @CanIgnoreReturnValue
  public <T> Optional<T> unknown() {
    for (Fields fields = this; fields != null; fields = fields.outer) {
      fields.metUnknown = true;
    }
    return Optional.empty();
  }

  /** The raw value at a path, which may be unknown. Null if it is unset. */
  public @Nullable Node peek(String path) {
    Node found = object;
    for (int start = 0; found != null && !found.isUnknown() && start < path.length(); ) {
      int dot = path.indexOf('.', start);
      int end = dot < 0 ? path.length() : dot;
      if (start > 0 && found.isList()) {
        found = found.list().isEmpty() ? null : found.list().get(0);
      }
      if (found != null && !found.isUnknown()) {
        found = dialect.lookUp(found, path.substring(start, end));
      }
      start = end + 1;
    }
    return found;
  }

  /** Whether it is set to more than an empty list. The value may be unknown. */
  public boolean has(String path) {
    Node value = peek(path);
    return value != null && !(value.isList() && value.list().isEmpty());
  }

  /** Whether it is unknown as a whole. */
  public boolean isUnknown(String path) {
    Node value = peek(path);
    return value != null && value.isUnknown();
  }

  /** What {@code read} gives for a field that the format requires, whose absence tells nothing. */
  public <T> Optional<T> required(String path, Function<String, Optional<T>> read) {
    return peek(path) == null ? missing(path) : read.apply(path);
  }

  @CanIgnoreReturnValue
  <T> Optional<T> missing(String path) {
    dialect.missing(object, path);
    return unknown();
  }

  /** Text that may have {@linkplain Holes holes}, as a name or an ID may. */
  public Optional<String> name(String path) {
    return known(peek(path)).map(this::scalar);
  }

  /** The last name in an ID, or all of a name. */
  public Optional<String> lastName(String path) {
    return name(path).map(id -> id.substring(id.lastIndexOf('/') + 1));
  }

  /** A value that Azure assigns if it is left out, and that is then unknown until it has. */
  public <T> Optional<T> assigned(String path, Function<String, T> parser) {
    return dialect.isRequest() && !has(path) ? unknown() : parse(path, parser);
  }

  /** The known items of a list of names. A single name is a list of one. */
  public List<String> names(String path) {
    List<String> names = new ArrayList<>();
    for (Node item : items(path)) {
      known(item)
          .filter(it -> !it.isNull())
          .map(this::scalar)
          .filter(it -> !it.isEmpty())
          .ifPresent(names::add);
    }
    return names;
  }

  /** Text. It is unknown if it has a hole. */
  public Optional<String> text(String path) {
    return whole(peek(path)).map(this::scalar);
  }

  /** The known items of a list of text. */
  public List<String> texts(String path) {
    return parseEach(path, text -> text);
  }

  /** What a parser makes of text. */
  public <T> Optional<T> parse(String path, Function<String, T> parser) {
    return whole(peek(path)).map(value -> parse(value, parser));
  }

  private <T> T parse(Node value, Function<String, T> parser) {
    String text = scalar(value);
    try {
      return parser.apply(text);
    } catch (InputException e) {
      throw dialect.place(value, e.at(value.name()));
    }
  }

  /** What a parser makes of each known item of a list. A single value is a list of one. */
  public <T> List<T> parseEach(String path, Function<String, T> parser) {
    List<T> parsed = new ArrayList<>();
    for (Node item : items(path)) {
      whole(item).ifPresent(value -> parsed.add(parse(value, parser)));
    }
    return parsed;
  }

  /** A whole number. */
  public Optional<Integer> integer(String path) {
    return whole(peek(path)).map(this::integer);
  }

  private int integer(Node value) {
    String text = scalar(value).strip();
    Integer number = Ints.tryParse(text.endsWith(".0") ? text.replace(".0", "") : text);
    if (number == null) {
      throw invalid(value, "a whole number below 2147483648");
    }
    return number;
  }

  /** A number that is written as 0 when it is unset. */
  public Optional<Integer> nonZero(String path) {
    return integer(path).filter(number -> number != 0);
  }

  /** A Boolean, which some resources spell {@code Enabled} or {@code Disabled}. */
  public Optional<Boolean> flag(String path) {
    return whole(peek(path))
        .map(
            value ->
                switch (Names.fold(scalar(value))) {
                  case "true", "enabled" -> true;
                  case "false", "disabled" -> false;
                  default -> throw invalid(value, "true or false, or Enabled or Disabled");
                });
  }

  /** The constant whose {@code toString} is this value, in any letter case. */
  public <E> Optional<E> choice(String path, Class<E> type) {
    return whole(peek(path)).flatMap(value -> choice(value, type.getEnumConstants()));
  }

  private <E> Optional<E> choice(Node value, E[] constants) {
    String text = scalar(value);
    for (E constant : constants) {
      if (Ascii.equalsIgnoreCase(constant.toString(), text)) {
        return Optional.of(constant);
      }
    }
    dialect.unknownChoice(value, Names.list(List.of(constants)));
    return unknown();
  }

  /** A region. */
  public Optional<Region> region(String path) {
    return known(peek(path)).map(value -> parse(value, dialect.ids()::region));
  }

  /** The known entries of a map of text, such as tags. An entry that is null is left out. */
  public Map<String, String> map(String path) {
    Map<String, String> entries = new TreeMap<>();
    for (Node entry : known(peek(path)).map(this::entries).orElse(Map.of()).values()) {
      if (!entry.isNull()) {
        known(entry).ifPresent(value -> entries.put(value.name(), scalar(value)));
      }
    }
    return entries;
  }

  /**
   * A list of objects with a {@code name} and a {@code value}, such as HTTP headers. A name that
   * repeats gets both values, which HTTP takes to mean the same.
   */
  public Optional<Map<String, String>> pairs(String path) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (Fields pair : objects(path)) {
      String value = pair.text("value").orElse("");
      pair.required("name", pair::text)
          .filter(name -> !pair.metUnknown())
          .ifPresent(name -> pairs.merge(name, value, (first, second) -> first + ", " + second));
    }
    return pairs.isEmpty() ? Optional.empty() : Optional.of(pairs);
  }

  /** A link, if the ID at a path that may hold any ID is that of such a resource. */
  public <T extends Resource> Optional<Ref<T>> linkIfTo(String path, ResourceType<T> type) {
    return name(path).filter(id -> dialect.ids().names(id, type)).flatMap(id -> link(path, type));
  }

  /**
   * A link, written as an ID or as an object with an {@code id}. An unknown one gives an
   * {@linkplain Ref#unknown unknown reference}: there is a link, but its target is not told.
   */
  public <T extends Resource> Optional<Ref<T>> link(String path, ResourceType<T> type) {
    return link(peek(path), type);
  }

  private <T extends Resource> Optional<Ref<T>> link(@Nullable Node value, ResourceType<T> type) {
    Node id = value != null && value.isMap() ? dialect.lookUp(value, "id") : value;
    if (id == null || id.isNull() || (id.isText() && id.text().isEmpty())) {
      return Optional.empty();
    }
    boolean hidden =
        id.isUnknown() || (Holes.in(id.textOrEmpty()) && !dialect.ids().names(id.text(), type));
    return Optional.of(
        hidden ? Ref.unknown(type) : parse(id, text -> dialect.ids().parse(type, text)));
  }

  /** A link that may turn out not to be there if it is unknown. */
  public <T extends Resource> Optional<Ref<T>> uncertainLink(String path, ResourceType<T> type) {
    return link(path, type).flatMap(link -> link.isUnknown() ? unknown() : Optional.of(link));
  }

  /** A list of links. One that is unknown as a whole holds one unknown reference. */
  public <T extends Resource> List<Ref<T>> links(String path, ResourceType<T> type) {
    Node value = peek(path);
    List<Ref<T>> links = new ArrayList<>();
    for (Node item : value == null ? List.<Node>of() : value.list()) {
      link(item, type).ifPresent(links::add);
    }
    return links;
  }

  /** The known objects of a list. A single object is a list of one. */
  public List<Fields> objects(String path) {
    List<Fields> objects = new ArrayList<>();
    for (Node item : items(path)) {
      if (!item.isNull()) {
        known(item)
            .ifPresent(value -> objects.add(new Fields(value, dialect, owner, object, this)));
      }
    }
    return objects;
  }

  /** What {@code read} makes of each known object of a list. */
  public <T> List<T> each(String path, Function<Fields, Optional<T>> read) {
    List<T> values = new ArrayList<>();
    objects(path).forEach(item -> read.apply(item).ifPresent(values::add));
    return values;
  }

  private List<Node> items(String path) {
    return known(peek(path)).<List<Node>>map(Node::list).orElse(List.of());
  }

  private Optional<Node> known(@Nullable Node value) {
    return value != null && value.isUnknown() ? unknown() : Optional.ofNullable(value);
  }

  private Optional<Node> whole(@Nullable Node value) {
    if (value == null || value.isNull() || (value.isText() && value.text().isEmpty())) {
      return Optional.empty();
    }
    String text = value.textOrEmpty();
    return Holes.in(text) || text.contains(IdCache.NO_SUBSCRIPTION) ? unknown() : known(value);
  }

  private String scalar(Node value) {
    if (!value.isText()) {
      throw invalid(value, "a single value");
    }
    return value.text();
  }

  private Map<String, Node> entries(Node value) {
    if (!value.isMap()) {
      throw invalid(value, "a map");
    }
    return value.entries();
  }

  private InputException invalid(Node value, String wanted) {
    return dialect.place(value, new InputException(value.name() + " must be " + wanted + "."));
  }
}
