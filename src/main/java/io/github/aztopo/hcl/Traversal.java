package io.github.aztopo.hcl;

import io.github.aztopo.hcl.syntax.Expression.GetAttribute;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.LazyObject;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Type.Kind;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import io.github.aztopo.value.Limits;
import java.util.List;

/** Takes an attribute or an element from a value. */
final class Traversal {
  private Traversal() {}

  /** {@code object.name}, given the value of the expression's object. */
  static Value attribute(Value object, GetAttribute get, Limits limits) {
    if (object instanceof Sensitive) {
      return Sensitive.mark(attribute(Sensitive.unmark(object), get, limits));
    }
    Value found =
        object instanceof Unknown unknown
            ? attribute(unknown, get.name())
            : Values.find(object, get.name(), limits);
    if (found != null) {
      return found;
    }
    List<String> names = get.object().names();
    String subject = names.isEmpty() ? "This" : String.join(".", names);
    throw new EvaluationException(
        subject
            + " is "
            + Values.describe(object)
            + ", with no attribute "
            + get.name()
            + "."
            + (object instanceof Sequence list && !list.is(Kind.SET)
                ? " Pick one element, as with [count.index], or all with [*]."
                : ""));
  }

  private static Value attribute(Unknown object, String name) {
    return new Unknown(memberType(object.type(), name), object.cause().attribute(name));
  }

  /** {@code collection[key]}. The key is never put in a message, as it may be a secret. */
  static Value index(Value collection, Value key, Limits limits) {
    if (collection instanceof Sensitive || key instanceof Sensitive) {
      return Sensitive.mark(index(Sensitive.unmark(collection), Sensitive.unmark(key), limits));
    }
    if (key instanceof Null) {
      throw invalid("The key is null.");
    }
    if (collection instanceof Unknown unknown) {
      return key instanceof Text name && !name.hasHoles()
          ? attribute(unknown, name.value())
          : unknownElement(collection, key);
    }
    if (collection instanceof Sequence sequence && !sequence.is(Kind.SET)) {
      if (!(Conversion.convert(key, Type.NUMBER) instanceof Real number)) {
        return unknownElement(collection, key);
      }
      int index = number.clampedInt();
      if (index < 0 || index >= sequence.size()) {
        throw invalid("The list has " + sequence.size() + " elements.");
      }
      return sequence.isOrdered()
          ? sequence.elements().get(index)
          : unknownElement(collection, key);
    }
    if (!(collection instanceof Dictionary || collection instanceof LazyObject)) {
      throw invalid("Nothing can be taken by key from " + Values.describe(collection) + ".");
    }
    if (!(Conversion.convert(key, Type.STRING) instanceof Text name)
        || (name.hasHoles() && collection instanceof LazyObject)) {
      return unknownElement(collection, key);
    }
    Value found = Values.find(collection, name.value(), limits);
    if (found == null) {
      throw invalid("The collection has no such key.");
    }
    return found;
  }

  private static Value unknownElement(Value collection, Value key) {
    return Unknown.from(memberType(collection.type(), ""), "element", List.of(key, collection));
  }

  private static Type memberType(Type type, String name) {
    int index = type.is(Kind.LIST) || type.is(Kind.MAP) ? 0 : type.names().indexOf(name);
    return index < 0 || type.members().get(index).isOpen()
        ? Type.UNKNOWN
        : type.members().get(index);
  }

  private static EvaluationException invalid(String reason) {
    return new EvaluationException("Invalid index. " + reason);
  }
}
