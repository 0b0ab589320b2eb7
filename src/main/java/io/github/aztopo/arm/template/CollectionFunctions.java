package io.github.aztopo.arm.template;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.arm.template.Value.Array;
import io.github.aztopo.arm.template.Value.Bool;
import io.github.aztopo.arm.template.Value.Int;
import io.github.aztopo.arm.template.Value.Null;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.text.Holes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions of arrays and objects, some of which take strings too. */
final class CollectionFunctions {
  private CollectionFunctions() {}

  static @Nullable Value apply(Call call) {
    Place place = call.place();
    return switch (call.function()) {
      case "createarray" ->
          place.made(IntStream.range(0, call.size()).mapToObj(call::later).toList());
      case "createobject" -> createObject(call);
      case "array" -> call.get(0) instanceof Array ? call.get(0) : Array.of(List.of(call.get(0)));
      case "concat" ->
          call.get(0) instanceof Array
              ? concat(call.from(0), place)
              : TextFunctions.join(call.from(0), "", place);
      case "flatten" -> concat(values(call.items(0), place), place);
      case "length" -> new Int(length(call));
      case "empty" -> new Bool(isEmpty(call));
      case "contains" -> new Bool(contains(call));
      case "indexof" -> new Int(indexOf(call, false));
      case "lastindexof" -> new Int(indexOf(call, true));
      case "first" ->
          call.get(0) instanceof Text
              ? TextFunctions.take(call, call.text(0), 1)
              : itemOrNull(call, 0);
      case "last" ->
          call.get(0) instanceof Text
              ? lastCharacter(call)
              : itemOrNull(call, call.items(0).size() - 1);
      case "take" ->
          call.get(0) instanceof Text
              ? TextFunctions.take(call, call.text(0), call.integer(1))
              : slice(call, 0, call.integer(1));
      case "skip" ->
          call.get(0) instanceof Text
              ? TextFunctions.skip(call, call.text(0), call.integer(1))
              : slice(call, call.integer(1), Long.MAX_VALUE);
      case "union" ->
          call.get(0) instanceof Array
              ? distinct(concat(call.from(0), place).items(), place)
              : merge(call.from(0), true, place);
      case "distinct" -> distinct(call.items(0), place);
      case "shallowmerge" -> merge(values(call.items(0), place), false, place);
      case "intersection" -> call.get(0) instanceof Array ? commonItems(call) : commonFields(call);
      case "objectkeys" -> place.made(inKeyOrder(call).map(field -> Lazy.of(field.key())).toList());
      case "items" -> items(call);
      default -> null;
    };
  }

  private static List<Value> values(List<Lazy> items, Place place) {
    place.limits().step(items.size());
    return items.stream().map(item -> item.get(place)).toList();
  }

  private static Value createObject(Call call) {
    call.place().limits().elements(call.size());
    ObjectValue object = new ObjectValue();
    for (int index = 0; index < call.size(); index += 2) {
      object.put(call.text(index), call.later(index + 1));
    }
    return object;
  }

  private static Array concat(List<Value> arrays, Place place) {
    place.limits().elements(arrays.stream().mapToLong(array -> place.items(array).size()).sum());
    return new Array(arrays.stream().flatMap(array -> place.items(array).stream()).toList());
  }

  private static int length(Call call) {
    Value value = call.get(0);
    if (value instanceof Text) {
      return call.knownText(0).length();
    }
    return value instanceof ObjectValue fields ? fields.all().size() : call.items(0).size();
  }

  private static boolean isEmpty(Call call) {
    Value value = call.get(0);
    if (value instanceof Text && Holes.knownLength(call.text(0)) > 0) {
      return false;
    }
    if (value instanceof ObjectValue fields && !fields.stated().isEmpty()) {
      return false;
    }
    return value == Null.NULL || length(call) == 0;
  }

  private static boolean contains(Call call) {
    Place place = call.place();
    if (call.get(0) instanceof ObjectValue fields) {
      return fields.find(JsonValues.print(call.get(1), place)) != null;
    }
    if (call.get(0) instanceof Text) {
      String part = JsonValues.print(call.get(1), place);
      TextFunctions.chargeSearch(call.text(0), part, place);
      return UnknownException.require(Holes.contains(call.text(0), part), call.text(0), part);
    }
    return holds(call.items(0), Lazy.of(call.get(1)), place);
  }

  private static boolean holds(List<Lazy> items, Lazy wanted, Place place) {
    return LogicFunctions.any(
        items.size(), index -> !LogicFunctions.differ(items.get(index), wanted, place));
  }

  private static int indexOf(Call call, boolean last) {
    if (call.get(0) instanceof Text) {
      String text = TextFunctions.changeCase(call.knownText(0), Character::toUpperCase);
      String part = TextFunctions.changeCase(call.knownText(1), Character::toUpperCase);
      TextFunctions.chargeSearch(text, part, call.place());
      // Azure finds the empty string last at the final character, and not after it.
      return last ? text.lastIndexOf(part, Math.max(0, text.length() - 1)) : text.indexOf(part);
    }
    List<Lazy> items = call.items(0);
    Value wanted = call.get(1);
    int index =
        Iterables.indexOf(
            last ? Lists.reverse(items) : items,
            item -> LogicFunctions.equal(item.get(call.place()), wanted, call.place()));
    return last && index >= 0 ? items.size() - 1 - index : index;
  }

  private static Value itemOrNull(Call call, int index) {
    return call.items(0).isEmpty() ? Null.NULL : call.items(0).get(index).get(call.place());
  }

  private static Value lastCharacter(Call call) {
    String text = call.text(0);
    return Holes.in(text)
        ? call.asHole()
        : new Text(text.substring(Math.max(0, text.length() - 1)));
  }

  private static Value slice(Call call, long start, long end) {
    List<Lazy> items = call.items(0);
    return call.place()
        .made(
            List.copyOf(
                items.subList(
                    TextFunctions.clamp(start, items.size()),
                    TextFunctions.clamp(end, items.size()))));
  }

  private static Value distinct(List<Lazy> items, Place place) {
    List<Lazy> kept = new ArrayList<>();
    for (Lazy item : items) {
      if (!holds(kept, item, place)) {
        kept.add(item);
      }
    }
    return place.made(kept);
  }

  /** Later objects win. A deep merge joins nested objects, but replaces nested arrays. */
  private static Value merge(List<Value> objects, boolean deep, Place place) {
    ObjectValue merged = new ObjectValue();
    for (Value object : objects) {
      Collection<ObjectValue.Field> fields =
          object == Null.NULL ? List.of() : place.fields(object).all();
      place.limits().elements(fields.size());
      for (ObjectValue.Field field : fields) {
        Lazy earlier = deep ? merged.remove(field.key()) : null;
        merged.put(
            field.key(),
            earlier == null
                ? field.value()
                : Lazy.from(() -> mergeNested(earlier, field.value(), place)));
      }
    }
    return merged;
  }

  private static Value mergeNested(Lazy earlier, Lazy later, Place place) {
    Value winner = later.get(place);
    return winner instanceof ObjectValue && earlier.get(place) instanceof ObjectValue first
        ? merge(List.of(first, winner), true, place)
        : winner;
  }

  private static Value commonItems(Call call) {
    Place place = call.place();
    List<Lazy> common = new ArrayList<>(call.items(0));
    for (Value other : call.from(1)) {
      place.limits().step(common.size());
      common.removeIf(item -> !holds(place.items(other), item, place));
    }
    return distinct(common, place);
  }

  private static Value commonFields(Call call) {
    Place place = call.place();
    List<Value> others = call.from(1);
    place.limits().elements(call.fields(0).all().size());
    ObjectValue common = new ObjectValue();
    for (ObjectValue.Field field : call.fields(0).all()) {
      if (others.stream()
          .noneMatch(
              other ->
                  LogicFunctions.differ(
                      field.value(), place.fields(other).findExactly(field.key()), place))) {
        common.put(field.key(), field.value());
      }
    }
    return common;
  }

  private static Stream<ObjectValue.Field> inKeyOrder(Call call) {
    return call.fields(0).all().stream()
        .sorted(
            Comparator.comparing(
                field -> call.place().knownText(new Text(field.key())), Collation::compare));
  }

  private static Value items(Call call) {
    Place place = call.place();
    place.limits().elements(8L * call.fields(0).all().size());
    return Array.of(
        inKeyOrder(call)
            .map(
                field ->
                    new ObjectValue().put("key", Lazy.of(field.key())).put("value", field.value()))
            .toList());
  }
}
