package io.github.aztopo.hcl;

import com.google.common.collect.Maps;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.syntax.Expression.For;
import io.github.aztopo.hcl.syntax.Expression.Splat;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Type.Kind;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Evaluates {@code for} expressions and splats. */
final class Loops {
  /** The name under which a splat's element is in scope. No reference can spell it. */
  static final String SPLAT_ELEMENT = "*";

  private final Evaluator evaluator;
  private final For loop;
  private final List<Value> elements = new ArrayList<>();
  private final Map<String, List<Value>> groups = new HashMap<>();
  private final List<Value> undecided = new ArrayList<>();
  private boolean sensitive;

  private Loops(Evaluator evaluator, For loop) {
    this.evaluator = evaluator;
    this.loop = loop;
  }

  static Value evaluate(Evaluator evaluator, For loop, Scope scope) {
    return new Loops(evaluator, loop).run(scope);
  }

  static Value evaluate(Evaluator evaluator, Splat splat, Scope scope) {
    Value marked = evaluator.evaluate(splat.source(), scope);
    Value source = Sensitive.unmark(marked);
    Kind kind = source.type().kind();
    if (source instanceof Null && (kind == Kind.LIST || kind == Kind.SET || kind == Kind.TUPLE)) {
      throw new EvaluationException("A splat cannot be applied to a null list.");
    }
    Value result;
    if (source instanceof Unknown) {
      Value each = evaluator.evaluate(splat.each(), scope.with(SPLAT_ELEMENT, source));
      result = Unknown.from(Type.UNKNOWN, "splat", List.of(each));
    } else {
      Sequence sequence =
          source instanceof Sequence many
              ? many
              : source instanceof Null ? Sequence.EMPTY : Sequence.tuple(List.of(source));
      result = map(evaluator, splat, sequence, scope);
    }
    return Sensitive.markIf(marked instanceof Sensitive, result);
  }

  /** A tuple gives a tuple, and a list or set a list. */
  private static Value map(Evaluator evaluator, Splat splat, Sequence source, Scope scope) {
    evaluator.limits().elements(source.size());
    List<Value> results = new ArrayList<>(source.size());
    for (Value element : source.elements()) {
      results.add(evaluator.evaluate(splat.each(), scope.with(SPLAT_ELEMENT, element)));
    }
    if (source.is(Kind.TUPLE)) {
      return Sequence.tuple(results).orderedIf(source.isOrdered());
    }
    Value sample =
        results.isEmpty()
            ? evaluator.evaluate(
                splat.each(),
                scope.with(SPLAT_ELEMENT, new Unknown(source.type().element(), Cause.named(""))))
            : results.get(0);
    return Sequence.list(sample.type(), results).orderedIf(source.isOrdered());
  }

  private Value run(Scope scope) {
    Value collection = Values.evaluate(unmark(evaluator.evaluate(loop.loop().collection(), scope)));
    if (collection instanceof Unknown) {
      undecided.add(collection);
      return result(true);
    }
    Elements all = Elements.of(collection);
    String keyName = loop.loop().keyName();
    if (all.size() == 0 && loop.condition() != null) {
      // Terraform tries the condition even then, so one that can only fail is an error.
      Value any = Unknown.of(Cause.named(""));
      Scope inner = scope.with(loop.loop().valueName(), any);
      evaluator
          .attempt()
          .evaluate(loop.condition(), keyName == null ? inner : inner.with(keyName, any));
    }
    for (int i = 0; i < all.size() && undecided.isEmpty(); i++) {
      Scope inner = scope.with(loop.loop().valueName(), all.value(i));
      add(keyName == null ? inner : inner.with(keyName, all.key(i)));
    }
    return result(all.areOrdered());
  }

  private void add(Scope scope) {
    Value included =
        loop.condition() == null ? Bool.TRUE : known(loop.condition(), Type.BOOL, scope);
    if (included != Bool.TRUE) {
      return;
    }
    evaluator.limits().elements(1);
    if (loop.key() == null) {
      elements.add(evaluator.evaluate(loop.value(), scope));
    } else if (known(loop.key(), Type.STRING, scope) instanceof Text key) {
      List<Value> group = groups.computeIfAbsent(key.value(), unused -> new ArrayList<>(1));
      if (!group.isEmpty() && !loop.groups()) {
        throw new EvaluationException(
            "Two elements give the same key. Make the keys distinct, or group the values with ...");
      }
      group.add(evaluator.evaluate(loop.value(), scope));
    }
  }

  /** A condition or a key. If it is unknown, so is the whole result. */
  private Value known(Expression expression, Type type, Scope scope) {
    Value value = Operators.operand(unmark(evaluator.evaluate(expression, scope)), type);
    if (value instanceof Unknown) {
      undecided.add(value);
    }
    return value;
  }

  private Value unmark(Value value) {
    sensitive |= value instanceof Sensitive;
    return Sensitive.unmark(value);
  }

  private Value result(boolean ordered) {
    Value result;
    if (!undecided.isEmpty()) {
      result = evaluator.unidentified("for", loop.place(), undecided);
    } else if (loop.key() == null) {
      result = Sequence.tuple(elements).orderedIf(ordered);
    } else {
      result =
          Dictionary.object(
              Maps.transformValues(
                  groups,
                  group ->
                      loop.groups() ? Sequence.tuple(group).orderedIf(ordered) : group.get(0)));
    }
    return Sensitive.markIf(sensitive, result);
  }
}
