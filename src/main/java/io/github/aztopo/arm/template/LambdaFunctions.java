package io.github.aztopo.arm.template;

import com.google.common.collect.Lists;
import io.github.aztopo.arm.template.Value.Array;
import io.github.aztopo.arm.template.Value.Int;
import io.github.aztopo.text.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions that take a {@code lambda(name..., body)}. */
final class LambdaFunctions {
  private LambdaFunctions() {}

  /** A lambda that is an argument of a call. */
  private record Lambda(Call syntax) {
    static Lambda of(Call call, int index) {
      if (call.argument(index) instanceof Expression.Invocation lambda
          && lambda.function().equals("lambda")) {
        return new Lambda(new Call(lambda, call.scope(), call.place()));
      }
      throw call.error("needs a lambda() as argument " + (index + 1));
    }

    Value apply(Lazy... arguments) {
      int names = syntax.size() - 1;
      if (names > arguments.length) {
        throw syntax.error("has too many variables");
      }
      Scope scope = syntax.scope();
      for (int index = 0; index < names; index++) {
        scope = scope.with(Scope.Kind.LAMBDA_VARIABLE, syntax.text(index), arguments[index]);
      }
      syntax.place().limits().elements(1);
      return scope.evaluate(syntax.argument(names), syntax.place());
    }
  }

  static @Nullable Value apply(Call call) {
    return switch (call.function()) {
      case "lambdavariables" -> variable(call);
      case "map" -> map(call);
      case "filter" -> filter(call);
      case "reduce" -> reduce(call);
      case "sort" -> call.place().made(sorted(call.items(0), Lambda.of(call, 1), call.place()));
      case "toobject" -> toObject(call);
      case "groupby" -> groupBy(call);
      case "mapvalues" -> mapValues(call);
      default -> null;
    };
  }

  private static Value variable(Call call) {
    Lazy value = call.scope().find(Scope.Kind.LAMBDA_VARIABLE, call.text(0));
    if (value == null) {
      throw call.error("finds no variable \"" + call.text(0) + "\" in a lambda around it");
    }
    return value.get(call.place());
  }

  private static Lazy number(int index) {
    return Lazy.of(new Int(index));
  }

  private static Value map(Call call) {
    List<Lazy> items = call.items(0);
    Lambda lambda = Lambda.of(call, 1);
    call.place().limits().elements(2L * items.size());
    return new Array(
        IntStream.range(0, items.size())
            .mapToObj(index -> Lazy.from(() -> lambda.apply(items.get(index), number(index))))
            .toList());
  }

  private static Value filter(Call call) {
    List<Lazy> items = call.items(0);
    Lambda lambda = Lambda.of(call, 1);
    List<Lazy> kept = new ArrayList<>();
    for (int index = 0; index < items.size(); index++) {
      if (call.place().bool(lambda.apply(items.get(index), number(index)))) {
        kept.add(items.get(index));
      }
    }
    return new Array(kept);
  }

  private static Value reduce(Call call) {
    List<Lazy> items = call.items(0);
    Lambda lambda = Lambda.of(call, 2);
    Value result = call.get(1);
    for (int index = 0; index < items.size(); index++) {
      result = lambda.apply(Lazy.of(result), items.get(index), number(index));
      // Left lazy, each round's fields would wait on the last round's, in a chain as long as the
      // array.
      if (result instanceof ObjectValue fields) {
        call.place().limits().step(fields.stated().size());
        fields.stated().forEach(field -> field.value().settle(call.place()));
      }
    }
    return result;
  }

  /** A stable merge sort. The library's throws if a user's comparison is not a consistent order. */
  private static List<Lazy> sorted(List<Lazy> items, Lambda isBefore, Place place) {
    List<Lazy> sorted = items;
    for (int run = 1; run < items.size(); run *= 2) {
      List<Lazy> next = new ArrayList<>();
      for (List<Lazy> pair : Lists.partition(sorted, 2 * run)) {
        int middle = Math.min(run, pair.size());
        next.addAll(
            merged(
                new ArrayDeque<>(pair.subList(0, middle)),
                new ArrayDeque<>(pair.subList(middle, pair.size())),
                isBefore,
                place));
      }
      sorted = next;
    }
    return sorted;
  }

  private static List<Lazy> merged(
      Deque<Lazy> left, Deque<Lazy> right, Lambda isBefore, Place place) {
    List<Lazy> merged = new ArrayList<>();
    while (!left.isEmpty() && !right.isEmpty()) {
      merged.add(
          (place.bool(isBefore.apply(right.getFirst(), left.getFirst())) ? right : left)
              .removeFirst());
    }
    merged.addAll(left);
    merged.addAll(right);
    return merged;
  }

  private static Value toObject(Call call) {
    Lambda keyOf = Lambda.of(call, 1);
    ObjectValue object = new ObjectValue();
    for (Lazy item : call.items(0)) {
      String key = call.place().text(keyOf.apply(item));
      if (object.findStated(key) != null) {
        throw call.error("makes the key \"" + key + "\" twice");
      }
      object.put(key, call.size() > 2 ? Lazy.from(() -> Lambda.of(call, 2).apply(item)) : item);
    }
    return object;
  }

  private static Value groupBy(Call call) {
    Lambda keyOf = Lambda.of(call, 1);
    Map<String, List<Lazy>> groups = new LinkedHashMap<>();
    ObjectValue object = new ObjectValue();
    for (Lazy item : call.items(0)) {
      String key = call.place().knownText(keyOf.apply(item));
      List<Lazy> group = groups.computeIfAbsent(Names.fold(key), unused -> new ArrayList<>());
      group.add(item);
      object.put(key, Lazy.of(new Array(group)));
    }
    return object;
  }

  private static Value mapValues(Call call) {
    Lambda lambda = Lambda.of(call, 1);
    call.place().limits().elements(4L * call.fields(0).stated().size());
    return call.fields(0).mapping(field -> Lazy.from(() -> lambda.apply(field.value())));
  }
}
