package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.functions.Arguments.require;
import static io.github.aztopo.hcl.value.Type.ANY;
import static io.github.aztopo.hcl.value.Type.STRING;
import static io.github.aztopo.hcl.value.Type.UNKNOWN;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.github.aztopo.hcl.functions.BuiltIn.Accepts;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Contents;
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
import io.github.aztopo.hcl.value.Unification;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Functions on maps and objects, and those that take any value. */
final class CollectionFunctions {
  private CollectionFunctions() {}

  static @Nullable BuiltIn find(String name) {
    return switch (name) {
      case "length" ->
          BuiltIn.of(Type.NUMBER, CollectionFunctions::length, ANY).accepting(Accepts.ANY_ELEMENTS);
      case "lookup" ->
          BuiltIn.of(UNKNOWN, CollectionFunctions::lookup, ANY, ANY)
              .thenAnyNumberOf(ANY)
              .accepting(Accepts.EVERYTHING);
      case "merge" ->
          BuiltIn.of(UNKNOWN, CollectionFunctions::merge)
              .thenAnyNumberOf(ANY)
              .accepting(Accepts.ANY_ELEMENTS, Accepts.NULL);
      case "coalesce" ->
          BuiltIn.of(UNKNOWN, CollectionFunctions::coalesce, ANY)
              .thenAnyNumberOf(ANY)
              .accepting(Accepts.ANY_ELEMENTS, Accepts.NULL, Accepts.UNKNOWN);
      case "keys", "values" ->
          BuiltIn.of(UNKNOWN, CollectionFunctions::keysOrValues, ANY)
              .accepting(Accepts.ANY_ELEMENTS);
      case "zipmap" ->
          BuiltIn.of(UNKNOWN, CollectionFunctions::zipmap, Type.list(STRING), ANY)
              .accepting(Accepts.ANY_ELEMENTS);
      case "transpose" ->
          BuiltIn.of(UNKNOWN, CollectionFunctions::transpose, Type.map(Type.list(STRING)));
      case "list", "map" ->
          BuiltIn.of(UNKNOWN, CollectionFunctions::removed)
              .thenAnyNumberOf(ANY)
              .accepting(Accepts.EVERYTHING);
      default -> null;
    };
  }

  private static Value removed(Arguments a) {
    throw new EvaluationException("Terraform has removed it. Use to" + a.function() + " instead.");
  }

  private static Value length(Arguments a) {
    Value value = Values.evaluate(a.get(0));
    if (value instanceof Text text) {
      return text.hasHoles() ? lengthWithHoles(text, a) : Real.of(Graphemes.count(text.value()));
    }
    if (value instanceof Sequence sequence) {
      return sequence.hasCertainSize() ? Real.of(sequence.size()) : a.unknown();
    }
    if (value instanceof Real || value instanceof Bool) {
      throw a.wrong(0, "a string or a collection");
    }
    return value instanceof Dictionary dictionary ? Real.of(dictionary.size()) : a.unknown();
  }

  private static Value lengthWithHoles(Text text, Arguments a) {
    int known = Graphemes.count(String.join("", Holes.knownParts(text.value())));
    return text.filling().least() == text.filling().most()
        ? Real.of((long) known + text.filling().least())
        : a.unknown();
  }

  private static Value lookup(Arguments a) {
    require(a.size() <= 3, "It takes two or three arguments.");
    Value map = Sensitive.unmark(a.get(0));
    Value key = Conversion.convert(Sensitive.unmark(a.get(1)), STRING);
    require(!(key instanceof Null), "The key must not be null.");
    if (!(map instanceof Dictionary || map instanceof LazyObject || map instanceof Unknown)) {
      throw a.wrong(0, "a map or object");
    }
    Value fallback = a.size() == 3 ? a.get(2) : null;
    if (fallback != null && map instanceof Dictionary typed && typed.isMap()) {
      fallback = Conversion.convert(fallback, typed.type().element());
    }
    Value found =
        map instanceof Unknown || !(key instanceof Text text)
            ? a.unknown()
            : Values.find(map, text.value(), a.limits());
    if (found == null && fallback == null) {
      throw new EvaluationException("There is no such key, and no default.");
    }
    return Sensitive.markIf(
        a.get(0) instanceof Sensitive || a.get(1) instanceof Sensitive,
        found != null ? found : requireNonNull(fallback));
  }

  private static Value merge(Arguments a) {
    Map<String, Value> merged = new HashMap<>();
    Set<Type> types = new HashSet<>();
    for (int i = 0; i < a.size(); i++) {
      Type type = a.get(i).type();
      if (a.get(i) instanceof Null && !type.isPrimitive()) {
        types.add(type);
      } else if (a.dictionary(i) instanceof Dictionary next) {
        if (next.keysHaveHoles() && mayOverride(next, merged, a.limits())) {
          return a.unknown();
        }
        a.limits().elements(next.size());
        next.forEach(merged::put);
        types.add(next.isMap() ? next.type() : ANY);
      } else {
        return a.unknown();
      }
    }
    Type only = types.size() == 1 ? types.iterator().next() : ANY;
    return only.is(Type.Kind.MAP)
        ? Dictionary.map(only.element(), merged)
        : Dictionary.object(merged);
  }

  /** Whether a key with a hole may turn out to be an earlier key that has none. */
  private static boolean mayOverride(Dictionary later, Map<String, Value> earlier, Limits limits) {
    for (String key : earlier.keySet()) {
      if (!Holes.in(key) && Values.find(later, key, limits) instanceof Unknown) {
        return true;
      }
    }
    return false;
  }

  private static Value coalesce(Arguments a) {
    a.values().forEach(value -> a.limits().step(value.contents().size()));
    Type type = Unification.of(Values.typesOf(a.values()));
    if (type == null) {
      throw new EvaluationException("All arguments must have the same type.");
    }
    for (int i = 0; i < a.size(); i++) {
      Value value = Conversion.convert(a.get(i), type);
      Optional<Boolean> skipped =
          value instanceof Text text && type.equals(STRING)
              ? text.isEmpty()
              : value instanceof Unknown ? Optional.empty() : Optional.of(value instanceof Null);
      if (skipped.isEmpty()) {
        // If nothing could take its place, it is the result of any call that succeeds.
        boolean isLast = a.values().stream().skip(i + 1L).allMatch(CollectionFunctions::isBlank);
        return isLast
            ? value
            : Unknown.from(type.isOpen() ? UNKNOWN : type, "coalesce", a.values());
      }
      if (!skipped.get()) {
        return value;
      }
    }
    throw new EvaluationException("Every argument is null or an empty string.");
  }

  private static boolean isBlank(Value value) {
    return value instanceof Null || (value instanceof Text text && text.value().isEmpty());
  }

  private static Value keysOrValues(Arguments a) {
    if (!(a.dictionary(0) instanceof Dictionary dictionary)) {
      return a.unknown();
    }
    a.limits().elements(dictionary.size());
    boolean keys = a.function().equals("keys");
    List<Value> elements =
        keys ? Sequence.ofStrings(dictionary.keys()).elements() : dictionary.values();
    Sequence result =
        dictionary.isMap()
            ? Sequence.list(keys ? STRING : dictionary.type().element(), elements)
            : Sequence.tuple(elements);
    return result.orderedIf(dictionary.isOrdered());
  }

  private static Value zipmap(Arguments a) {
    Sequence keys = a.list(0);
    Sequence values = a.list(1);
    require(keys.size() == values.size(), "There must be as many keys as values.");
    if (keys.holds(Contents.UNKNOWN | Contents.UNORDERED) || !values.isOrdered()) {
      return a.unknown();
    }
    a.limits().elements(keys.size());
    Map<String, Value> entries = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      if (!(Sensitive.unmark(keys.elements().get(i)) instanceof Text key)) {
        throw new EvaluationException("A key must not be null.");
      }
      entries.put(key.value(), values.elements().get(i));
    }
    return Sensitive.markIf(
        keys.holds(Contents.SENSITIVE),
        values.is(Type.Kind.LIST)
            ? Dictionary.map(values.type().element(), entries)
            : Dictionary.object(entries));
  }

  private static Value transpose(Arguments a) {
    a.limits().elements(a.get(0).contents().size());
    Map<String, List<String>> keysByValue = new HashMap<>();
    ((Dictionary) a.get(0))
        .forEach(
            (key, list) -> {
              require(!(list instanceof Null), "A list must not be null.");
              for (String value : StringFunctions.strings((Sequence) list)) {
                keysByValue.computeIfAbsent(value, unused -> new ArrayList<>()).add(key);
              }
            });
    return Dictionary.map(
        Type.list(STRING), Maps.transformValues(keysByValue, Sequence::ofStrings));
  }
}
