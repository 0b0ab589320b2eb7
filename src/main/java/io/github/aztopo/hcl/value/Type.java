package io.github.aztopo.hcl.value;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A type of Terraform's language, or a type constraint. */
public final class Type {
  /** The forms of type. The last two are aztopo's own. */
  public enum Kind {
    STRING,
    NUMBER,
    BOOL,
    LIST,
    SET,
    MAP,
    TUPLE,
    OBJECT,
    /** {@code any} in a constraint, and the type of a bare {@code null}. */
    ANY,
    /** The type of an unread value: whatever fits the place where it is used. */
    UNKNOWN,
    /** Some object, whose attributes need not be evaluated to convert it. */
    OPAQUE
  }

  public static final Type STRING = simple(Kind.STRING);
  public static final Type NUMBER = simple(Kind.NUMBER);
  public static final Type BOOL = simple(Kind.BOOL);
  public static final Type ANY = simple(Kind.ANY);
  public static final Type UNKNOWN = simple(Kind.UNKNOWN);
  public static final Type OPAQUE = simple(Kind.OPAQUE);

  private final Kind kind;
  private final List<Type> members;
  private final List<String> names;
  private final Map<String, Value> optional;
  private final int hash;
  private final Type plain;

  private Type(Kind kind, List<Type> members, List<String> names, Map<String, Value> optional) {
    this.kind = kind;
    this.members = members;
    this.names = names;
    this.optional = optional;
    this.hash = (kind.name().hashCode() * 31 + members.hashCode()) * 31 + names.hashCode();
    boolean isPlain = optional.isEmpty();
    for (Type member : members) {
      isPlain &= member.isPlain();
    }
    this.plain =
        isPlain
            ? this
            : new Type(kind, members.stream().map(Type::plain).toList(), names, Map.of());
  }

  private static Type simple(Kind kind) {
    return new Type(kind, List.of(), List.of(), Map.of());
  }

  /** A list, set or map. */
  public static Type collection(Kind kind, Type element) {
    return new Type(kind, List.of(element), List.of(), Map.of());
  }

  public static Type list(Type element) {
    return collection(Kind.LIST, element);
  }

  public static Type set(Type element) {
    return collection(Kind.SET, element);
  }

  public static Type map(Type element) {
    return collection(Kind.MAP, element);
  }

  public static Type tuple(List<Type> elements) {
    return new Type(Kind.TUPLE, elements, List.of(), Map.of());
  }

  /** An object type, given its names in {@link Text#ORDER} and their types. */
  static Type object(List<String> names, List<Type> types) {
    return new Type(Kind.OBJECT, types, names, Map.of());
  }

  /**
   * An object constraint.
   *
   * @param optional the default, which may be null, of each attribute that may be left out
   */
  public static Type object(Map<String, Type> attributes, Map<String, Value> optional) {
    List<String> names = new ArrayList<>(attributes.keySet());
    names.sort(Text.ORDER);
    List<Type> members = new ArrayList<>();
    names.forEach(name -> members.add(requireNonNull(attributes.get(name))));
    return new Type(Kind.OBJECT, members, names, optional);
  }

  public Kind kind() {
    return kind;
  }

  /** The element type of a list, set or map. */
  public Type element() {
    return members.get(0);
  }

  /** The types of a tuple's elements or an object's attributes, or a collection's one type. */
  public List<Type> members() {
    return members;
  }

  /** The names of an object's attributes, in the order of {@link #members}. */
  public List<String> names() {
    return names;
  }

  /** The default of an optional attribute, or null for a required one. */
  @Nullable Value defaultOf(String name) {
    return optional.get(name);
  }

  /** The type of the values that this constraint gives: no attribute is optional. */
  public Type plain() {
    return plain;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isPlain() {
    return plain == this;
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  public boolean isPrimitive() {
    return kind == Kind.STRING || kind == Kind.NUMBER || kind == Kind.BOOL;
  }

  /** Whether it leaves the type open, so that converting to it changes nothing. */
  public boolean isOpen() {
    return kind == Kind.ANY || kind == Kind.UNKNOWN || kind == Kind.OPAQUE;
  }

  /** For a message, such as "a list". */
  public String describe() {
    return switch (kind) {
      case OBJECT, OPAQUE -> "an object";
      case ANY, UNKNOWN -> "a value";
      default -> "a " + Ascii.toLowerCase(kind.name());
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Type that
            && hash == that.hash
            && kind == that.kind
            && names.equals(that.names)
            && members.equals(that.members)
            && optional.equals(that.optional));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
