package io.github.aztopo.hcl.value;

import io.github.aztopo.hcl.value.Type.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Terraform's automatic type conversion. It fills in the defaults of optional attributes. */
public final class Conversion {
  private Conversion() {}

  /**
   * The value as that type.
   *
   * @throws EvaluationException if it cannot be converted
   */
  public static Value convert(Value value, Type type) {
    if (type.isOpen() || (type.isPrimitive() && value.type().equals(type))) {
      return value;
    }
    if (value instanceof Sensitive) {
      return Sensitive.mark(convert(Sensitive.unmark(value), type));
    }
    if (value instanceof Null || value instanceof Unknown) {
      if (!isPossible(value.type(), type)) {
        throw mismatch(value, type);
      }
      Type result = resolve(value.type(), type.plain());
      return value instanceof Unknown unknown
          ? new Unknown(result, unknown.cause())
          : new Null(result);
    }
    return switch (type.kind()) {
      case STRING, NUMBER, BOOL -> primitive(value, type);
      case LIST, SET, TUPLE -> sequence(value, type);
      case MAP -> map(Values.evaluate(value), type);
      default -> object(value, type);
    };
  }

  /** Whether some value of the first type converts to the second. */
  static boolean isPossible(Type from, Type to) {
    if (to.isOpen() || from.is(Kind.ANY) || from.is(Kind.UNKNOWN) || from.equals(to)) {
      return true;
    }
    return switch (to.kind()) {
      case STRING -> from.isPrimitive();
      case NUMBER, BOOL -> from.is(Kind.STRING);
      case LIST, SET ->
          (from.is(Kind.LIST) || from.is(Kind.SET) || from.is(Kind.TUPLE))
              && elementType(from, to) != null;
      case MAP ->
          from.is(Kind.OPAQUE)
              || ((from.is(Kind.MAP) || from.is(Kind.OBJECT)) && elementType(from, to) != null);
      case TUPLE -> from.is(Kind.TUPLE) && membersConvert(from, to);
      default ->
          from.is(Kind.OPAQUE)
              || ((from.is(Kind.MAP) || from.is(Kind.OBJECT)) && attributesConvert(from, to));
    };
  }

  /** What each element is converted to, or null if one cannot be. */
  private static @Nullable Type elementType(Type from, Type to) {
    Type element = to.element();
    if (element.is(Kind.ANY) && !from.members().isEmpty()) {
      Type unified = Unification.of(from.members());
      boolean leftOpen =
          Type.ANY.equals(unified) && !from.members().stream().allMatch(Type::isOpen);
      return leftOpen && !to.is(Kind.MAP) ? null : unified;
    }
    for (Type member : from.members()) {
      if (!isPossible(member, element)) {
        return null;
      }
    }
    return element;
  }

  private static boolean membersConvert(Type from, Type to) {
    boolean possible = from.members().size() == to.members().size();
    for (int i = 0; possible && i < to.members().size(); i++) {
      possible = isPossible(from.members().get(i), to.members().get(i));
    }
    return possible;
  }

  private static boolean attributesConvert(Type from, Type to) {
    for (int i = 0; i < to.names().size(); i++) {
      String name = to.names().get(i);
      int index = from.is(Kind.MAP) ? 0 : Collections.binarySearch(from.names(), name, Text.ORDER);
      boolean fits = index >= 0 && isPossible(from.members().get(index), to.members().get(i));
      if (!fits && (to.defaultOf(name) == null || (index >= 0 && from.is(Kind.OBJECT)))) {
        return false;
      }
    }
    return true;
  }

  /** The type that a null or unknown takes: where the target leaves elements open, its own. */
  private static Type resolve(Type from, Type to) {
    boolean collection = to.is(Kind.LIST) || to.is(Kind.SET) || to.is(Kind.MAP);
    Type element = collection && to.element().is(Kind.ANY) ? Unification.of(from.members()) : null;
    return element == null ? to : Type.collection(to.kind(), element);
  }

  private static Value primitive(Value value, Type type) {
    if (type.is(Kind.STRING) && (value instanceof Real || value instanceof Bool)) {
      return Text.of(value.toString());
    }
    if (!(value instanceof Text text)) {
      throw mismatch(value, type);
    }
    if (text.hasHoles()) {
      return Unknown.from(type, type.is(Kind.BOOL) ? "tobool" : "tonumber", List.of(text));
    }
    if (type.is(Kind.NUMBER)) {
      return Real.parse(text.value())
          .orElseThrow(
              () -> new EvaluationException("A number is required, and this text is none."));
    }
    return switch (text.value()) {
      case "true", "1" -> Bool.TRUE;
      case "false", "0" -> Bool.FALSE;
      default -> throw new EvaluationException("A bool is required: true or false, in lower case.");
    };
  }

  private static Value sequence(Value value, Type type) {
    if (!(value instanceof Sequence sequence)) {
      throw mismatch(value, type);
    }
    if (type.is(Kind.TUPLE)) {
      if (!sequence.is(Kind.TUPLE) || sequence.size() != type.members().size()) {
        throw new EvaluationException(
            "A tuple of " + type.members().size() + " elements is required.");
      }
      List<Value> elements = new ArrayList<>();
      for (Value element : sequence.elements()) {
        elements.add(convert(element, type.members().get(elements.size())));
      }
      return sequence.with(elements);
    }
    if (!sequence.is(Kind.TUPLE) && sequence.type().equals(type)) {
      return sequence;
    }
    List<Value> elements = new ArrayList<>(sequence.elements());
    Type element = convertAll(elements, value, type);
    return type.is(Kind.SET)
        ? Sequence.set(element, elements)
        : Sequence.list(element, elements).orderedIf(sequence.isOrdered());
  }

  private static Value map(Value value, Type type) {
    if (!(value instanceof Dictionary dictionary)) {
      if (value instanceof Unknown) {
        return convert(value, type);
      }
      throw mismatch(value, type);
    }
    if (dictionary.isMap() && dictionary.type().equals(type)) {
      return dictionary;
    }
    List<Value> elements = new ArrayList<>(dictionary.values());
    return dictionary.asMap(convertAll(elements, value, type), elements);
  }

  /** Converts the elements of a collection in place, and gives the type that they then share. */
  private static Type convertAll(List<Value> elements, Value from, Type to) {
    Type wanted =
        to.element().is(Kind.ANY) || elements.isEmpty()
            ? elementType(from.type(), to)
            : to.element();
    if (wanted == null) {
      throw differing();
    }
    if (elements.isEmpty()) {
      return wanted.plain();
    }
    elements.replaceAll(element -> convert(element, wanted));
    if (wanted.isPrimitive()) {
      return wanted;
    }
    // Where the constraint says any, at whatever depth, the elements may still differ.
    List<Type> types = Values.typesOf(elements);
    if (new HashSet<>(types).size() == 1) {
      return types.get(0);
    }
    types.removeIf(Type.ANY::equals);
    Type shared = Unification.of(types);
    boolean settled = to.element().is(Kind.ANY) && !from.holds(Contents.UNKNOWN | Contents.LAZY);
    if (shared == null || (settled && new HashSet<>(types).size() > 1)) {
      throw differing();
    }
    elements.replaceAll(element -> convert(element, shared));
    return shared;
  }

  private static Value object(Value value, Type type) {
    if (!(value instanceof Dictionary || value instanceof LazyObject)) {
      throw mismatch(value, type);
    }
    List<Value> attributes = new ArrayList<>(type.names().size());
    for (String name : type.names()) {
      Value given = Values.find(value, name);
      Value fallback = type.defaultOf(name);
      if (fallback != null && !(fallback instanceof Null) && given instanceof Unknown unknown) {
        given = Unknown.from(unknown.type(), "coalesce", List.of(given, fallback));
      } else if (fallback != null && (given == null || Sensitive.unmark(given) instanceof Null)) {
        given = given == null || !(fallback instanceof Null) ? fallback : given;
      }
      if (given == null) {
        throw new EvaluationException("The attribute " + name + " is required.");
      }
      try {
        attributes.add(convert(given, type.members().get(attributes.size())));
      } catch (EvaluationException e) {
        throw new EvaluationException("In the attribute " + name + ": " + e.problem());
      }
    }
    return Dictionary.object(type.names(), attributes);
  }

  private static EvaluationException differing() {
    return new EvaluationException("All elements of a collection must have the same type.");
  }

  private static EvaluationException mismatch(Value value, Type type) {
    String wanted = type.describe();
    return new EvaluationException(
        "A" + wanted.substring(1) + " is required, not " + value.type().describe() + ".");
  }
}
