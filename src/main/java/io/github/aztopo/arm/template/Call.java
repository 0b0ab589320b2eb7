package io.github.aztopo.arm.template;

import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Hole;
import io.github.aztopo.text.Holes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One call of a function. Each argument is evaluated when it is first asked for. */
final class Call {
  private final Expression.Invocation invocation;
  private final Scope scope;
  private final Place place;
  private final @Nullable Value[] evaluated;

  Call(Expression.Invocation invocation, Scope scope, Place place) {
    this.invocation = invocation;
    this.scope = scope;
    this.place = place;
    this.evaluated = new Value[invocation.arguments().size()];
  }

  /** The function's name, in lower case. */
  String function() {
    return invocation.function();
  }

  String asWritten() {
    return invocation.asWritten();
  }

  Scope scope() {
    return scope;
  }

  Place place() {
    return place;
  }

  int size() {
    return evaluated.length;
  }

  Value get(int index) {
    Expression argument = argument(index);
    Value value = evaluated[index];
    if (value == null) {
      value = scope.evaluate(argument, place);
      evaluated[index] = value;
    }
    return value;
  }

  Lazy later(int index) {
    Expression argument = argument(index);
    return Lazy.from(() -> scope.evaluate(argument, place));
  }

  /** The arguments from this one on. */
  List<Value> from(int first) {
    List<Value> values = new ArrayList<>();
    for (int index = first; index < size(); index++) {
      values.add(get(index));
    }
    return values;
  }

  String text(int index) {
    return place.text(get(index));
  }

  String knownText(int index) {
    return place.knownText(get(index));
  }

  long integer(int index) {
    return place.integer(get(index));
  }

  boolean bool(int index) {
    return place.bool(get(index));
  }

  List<Lazy> items(int index) {
    return place.items(get(index));
  }

  ObjectValue fields(int index) {
    return place.fields(get(index));
  }

  /** An argument's syntax. */
  Expression argument(int index) {
    if (index < 0 || index >= size()) {
      throw error("needs more arguments");
    }
    return invocation.arguments().get(index);
  }

  /** An error whose sentence starts with the function's name. */
  InputException error(String predicate) {
    return place.error(asWritten() + "() " + predicate + ".");
  }

  /** For a function, or a use of one, that aztopo cannot work out. */
  UnknownException notEvaluated() {
    return new UnknownException("aztopo does not evaluate this call of " + asWritten() + "().");
  }

  /** Whether an argument is a string with a hole. */
  boolean hasHoles() {
    return from(0).stream()
        .anyMatch(value -> value instanceof Value.Text text && Holes.in(text.text()));
  }

  /** The result of a function from strings to a string, as a hole of its own. */
  Value asHole() {
    return new Value.Text(holeFor(function(), from(0)));
  }

  /** The marker of a hole for a function's result on these arguments. */
  String holeFor(String function, List<Value> arguments) {
    List<String> texts = arguments.stream().map(value -> JsonValues.print(value, place)).toList();
    return place.made(Hole.ofCall(function, texts).marker()).text();
  }
}
