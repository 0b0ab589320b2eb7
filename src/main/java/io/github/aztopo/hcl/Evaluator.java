package io.github.aztopo.hcl;

import io.github.aztopo.hcl.functions.Context;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.syntax.Expression.Binary;
import io.github.aztopo.hcl.syntax.Expression.BoolLiteral;
import io.github.aztopo.hcl.syntax.Expression.Call;
import io.github.aztopo.hcl.syntax.Expression.Conditional;
import io.github.aztopo.hcl.syntax.Expression.For;
import io.github.aztopo.hcl.syntax.Expression.GetAttribute;
import io.github.aztopo.hcl.syntax.Expression.Index;
import io.github.aztopo.hcl.syntax.Expression.Item;
import io.github.aztopo.hcl.syntax.Expression.Join;
import io.github.aztopo.hcl.syntax.Expression.JsonString;
import io.github.aztopo.hcl.syntax.Expression.Negate;
import io.github.aztopo.hcl.syntax.Expression.Not;
import io.github.aztopo.hcl.syntax.Expression.NumberLiteral;
import io.github.aztopo.hcl.syntax.Expression.ObjectLiteral;
import io.github.aztopo.hcl.syntax.Expression.Splat;
import io.github.aztopo.hcl.syntax.Expression.SplatElement;
import io.github.aztopo.hcl.syntax.Expression.StringLiteral;
import io.github.aztopo.hcl.syntax.Expression.Template;
import io.github.aztopo.hcl.syntax.Expression.Tuple;
import io.github.aztopo.hcl.syntax.Expression.Variable;
import io.github.aztopo.hcl.syntax.Operator;
import io.github.aztopo.hcl.syntax.Place;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Contents;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.Equality;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Real;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unification;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.value.LimitException;
import io.github.aztopo.value.Limits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions for one reading, on one thread. */
public final class Evaluator {
  // What passing an error on, and naming the cause of an unknown result, cost in ordinary steps.
  private static final int STEPS_TO_UNWIND = 20;
  private static final int STEPS_TO_DERIVE = 100;

  private final Context context;
  private final boolean defersErrors;
  private final AtomicLong unidentified;
  private boolean mayFail;

  private Evaluator(Context context, boolean defersErrors, AtomicLong unidentified) {
    this.context = context;
    this.defersErrors = defersErrors;
    this.unidentified = unidentified;
  }

  /** One that stops at every error, as Terraform does. */
  public static Evaluator strict(Context context) {
    return new Evaluator(context, false, new AtomicLong());
  }

  /**
   * One that keeps an error in a member of an object or tuple as that member's {@linkplain
   * Cause#failure failure}. A missing key file then spoils only the key, and not the names beside
   * it.
   */
  public static Evaluator lenient(Context context) {
    return new Evaluator(context, true, new AtomicLong());
  }

  /**
   * The value of an expression.
   *
   * @throws EvaluationException if Terraform would refuse it
   * @throws LimitException if it takes too much
   */
  public Value evaluate(Expression expression, Scope scope) {
    if (expression instanceof StringLiteral literal) {
      limits().step(1 + literal.value().length() / 8);
      return Text.of(literal.value());
    }
    limits().enter();
    try {
      return dispatch(expression, scope);
    } catch (EvaluationException e) {
      limits().step(STEPS_TO_UNWIND);
      throw e.at(expression.place());
    } finally {
      limits().leave();
    }
  }

  public Limits limits() {
    return context.limits();
  }

  Context context() {
    return context;
  }

  /** An evaluator for an argument of {@code try} or {@code can}. */
  Evaluator attempt() {
    return new Evaluator(context, false, unidentified);
  }

  /** Whether it has worked on an unknown value, which may yet turn out to cause an error. */
  boolean mayFail() {
    return mayFail;
  }

  /** An unknown that equals no other, since it depends on more than these operands. */
  Unknown unidentified(String operation, Place place, List<Value> operands) {
    List<Value> all = new ArrayList<>(operands);
    all.add(Real.of(unidentified.incrementAndGet()));
    if (!Sequence.tuple(operands).holds(Contents.UNKNOWN | Contents.HOLES)) {
      all.add(Unknown.of(Cause.named(operation + " on line " + place.line())));
    }
    return Unknown.from(Type.UNKNOWN, operation, all);
  }

  private Value dispatch(Expression expression, Scope scope) {
    if (expression instanceof Variable variable) {
      return scope.resolve(variable.name());
    }
    if (expression instanceof GetAttribute get) {
      return Traversal.attribute(risky(evaluate(get.object(), scope)), get, limits());
    }
    if (expression instanceof Index index) {
      return index(evaluate(index.collection(), scope), evaluate(index.key(), scope));
    }
    if (expression instanceof Template template) {
      return join(all(template.parts(), part -> evaluate(part, scope)));
    }
    if (expression instanceof Call call) {
      Value result = Calls.evaluate(this, call, scope);
      return call.name().equals("try") || call.name().equals("can") ? result : risky(result);
    }
    if (expression instanceof Conditional conditional) {
      return conditional(conditional, scope);
    }
    if (expression instanceof Binary binary) {
      return binary(binary, scope);
    }
    if (expression instanceof Tuple tuple) {
      return Sequence.tuple(all(tuple.elements(), element -> member(element, scope)));
    }
    if (expression instanceof ObjectLiteral object) {
      return object(object, scope);
    }
    return dispatchRarer(expression, scope);
  }

  private Value dispatchRarer(Expression expression, Scope scope) {
    if (expression instanceof NumberLiteral number) {
      Real real = Real.of(number.value());
      limits().step(real.cost());
      return real;
    }
    if (expression instanceof BoolLiteral bool) {
      return Bool.of(bool.value());
    }
    if (expression instanceof For loop) {
      return risky(Loops.evaluate(this, loop, scope));
    }
    if (expression instanceof Splat splat) {
      return risky(Loops.evaluate(this, splat, scope));
    }
    if (expression instanceof SplatElement) {
      return scope.resolve(Loops.SPLAT_ELEMENT);
    }
    if (expression instanceof Not not) {
      return risky(Operators.not(evaluate(not.operand(), scope)));
    }
    if (expression instanceof Negate negate) {
      return risky(Operators.negate(evaluate(negate.operand(), scope)));
    }
    if (expression instanceof Join join) {
      Value parts = evaluate(join.tuple(), scope);
      Value text =
          Sensitive.unmark(parts) instanceof Sequence sequence && sequence.isOrdered()
              ? join(sequence.elements())
              : Unknown.from(Type.STRING, "join", List.of(parts));
      return Operators.marked(text, parts, parts);
    }
    if (expression instanceof JsonString string) {
      // Where nothing can be referred to, a string in JSON is plain text.
      limits().step(string.value().length());
      return scope.equals(Scope.EMPTY)
          ? Text.of(string.value())
          : evaluate(string.template(), scope);
    }
    return Null.UNTYPED;
  }

  private Value risky(Value result) {
    if (Sensitive.unmark(result) instanceof Unknown) {
      limits().step(STEPS_TO_DERIVE);
      mayFail = true;
    }
    return result;
  }

  private List<Value> all(List<Expression> expressions, Function<Expression, Value> evaluation) {
    limits().elements(expressions.size());
    List<Value> values = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      values.add(evaluation.apply(expression));
    }
    return values;
  }

  private Value index(Value collection, Value key) {
    Value element = Traversal.index(collection, key, limits());
    if (Sensitive.unmark(element) instanceof Unknown) {
      limits().step(collection.contents().size());
      mayFail |=
          Sensitive.unmark(collection) instanceof Unknown
              || key.holds(Contents.UNKNOWN | Contents.HOLES)
              || (Sensitive.unmark(collection) instanceof Dictionary map && map.keysHaveHoles());
    }
    return element;
  }

  private Value join(List<Value> parts) {
    List<Value> texts = new ArrayList<>(parts.size());
    boolean sensitive = false;
    for (Value part : parts) {
      sensitive |= part instanceof Sensitive;
      texts.add(risky(Operators.operand(part, Type.STRING)));
    }
    return Sensitive.markIf(sensitive, Text.join("", texts, limits()));
  }

  private Value object(ObjectLiteral object, Scope scope) {
    limits().elements(object.items().size());
    Map<String, Value> attributes = new HashMap<>();
    List<Value> unknownKeys = new ArrayList<>();
    boolean sensitive = false;
    for (Item item : object.items()) {
      Value key = evaluate(item.key(), scope);
      sensitive |= key instanceof Sensitive;
      Value value = member(item.value(), scope);
      if (risky(Operators.operand(key, Type.STRING)) instanceof Text name) {
        attributes.put(name.value(), value);
      } else {
        unknownKeys.add(key);
      }
    }
    return Sensitive.markIf(
        sensitive,
        unknownKeys.isEmpty()
            ? Dictionary.object(attributes)
            : unidentified("object", object.place(), unknownKeys));
  }

  private Value member(Expression expression, Scope scope) {
    try {
      return evaluate(expression, scope);
    } catch (EvaluationException e) {
      if (defersErrors) {
        return Unknown.failed(e.getMessage());
      }
      throw e;
    }
  }

  private Value binary(Binary binary, Scope scope) {
    Operator operator = binary.operator();
    if (operator != Operator.AND && operator != Operator.OR) {
      return risky(
          Operators.apply(
              operator, evaluate(binary.left(), scope), evaluate(binary.right(), scope), limits()));
    }
    // Either side can decide, and an error on the other side then does not count.
    Bool decisive = Bool.of(operator == Operator.OR);
    Branch left = new Branch(binary.left(), scope);
    Branch right = new Branch(binary.right(), scope);
    Value first = Conversion.convert(Sensitive.unmark(left.value), Type.BOOL);
    Value second = Conversion.convert(Sensitive.unmark(right.value), Type.BOOL);
    Value result;
    boolean hasNull = first instanceof Null || second instanceof Null;
    if (first == decisive || second == decisive || (hasNull && operator == Operator.AND)) {
      result = decisive;
    } else {
      first = Operators.operand(left.taken(), Type.BOOL);
      second = first instanceof Unknown ? second : Operators.operand(right.taken(), Type.BOOL);
      result =
          first instanceof Bool && second instanceof Bool
              ? first
              : risky(Operators.unknown(operator, first, right.error == null ? second : first));
    }
    return Operators.marked(result, left.value, right.value);
  }

  /** Both results are evaluated, since the one that is not taken still has a say in the type. */
  private Value conditional(Conditional conditional, Scope scope) {
    Value marked = evaluate(conditional.condition(), scope);
    Value condition = Operators.operand(marked, Type.BOOL);
    // What is not taken keeps its shape around an error, as in false ? [none[0]] : [].
    Evaluator untaken = new Evaluator(context, true, unidentified);
    Branch ifTrue =
        (condition == Bool.FALSE ? untaken : this).new Branch(conditional.ifTrue(), scope);
    Branch ifFalse =
        (condition == Bool.TRUE ? untaken : this).new Branch(conditional.ifFalse(), scope);
    Type type = resultType(ifTrue.value, ifFalse.value);
    Value result;
    if (condition instanceof Bool) {
      result = Conversion.convert((condition == Bool.TRUE ? ifTrue : ifFalse).taken(), type);
    } else {
      List<Value> operands = List.of(condition, ifTrue.orNull(), ifFalse.orNull());
      result =
          Equality.of(ifTrue.value, ifFalse.value).orElse(false)
              ? ifTrue.taken()
              : risky(Unknown.from(type.isOpen() ? Type.UNKNOWN : type, "if", operands));
    }
    return Sensitive.markIf(
        marked instanceof Sensitive, Operators.marked(result, ifTrue.value, ifFalse.value));
  }

  private Type resultType(Value ifTrue, Value ifFalse) {
    Type first = ifTrue.type();
    Type second = ifFalse.type();
    if (first.equals(Type.ANY) || second.equals(Type.ANY)) {
      return first.equals(Type.ANY) ? second : first;
    }
    limits().step(ifTrue.contents().size() + ifFalse.contents().size());
    Type type = Unification.of(List.of(first, second));
    if (type == null) {
      throw new EvaluationException(
          "The two results of this condition have no type in common. Make them alike.");
    }
    return type;
  }

  /** An operand whose error, or risk of one, counts only if it is taken. */
  private final class Branch {
    private final Value value;
    private final boolean risk;
    private @Nullable EvaluationException error;

    Branch(Expression expression, Scope scope) {
      boolean before = mayFail;
      Value result;
      try {
        result = evaluate(expression, scope);
      } catch (EvaluationException e) {
        error = e;
        result = new Unknown(typeDespiteError(expression), Unknown.failed(e.getMessage()).cause());
      }
      this.value = result;
      this.risk = mayFail;
      mayFail = before;
    }

    Value taken() {
      if (error != null) {
        throw error;
      }
      mayFail |= risk;
      return value;
    }

    Value orNull() {
      return error == null ? value : Null.UNTYPED;
    }
  }

  private static Type typeDespiteError(Expression expression) {
    return expression instanceof Template
        ? Type.STRING
        : expression instanceof Binary binary
            ? Operators.resultOf(binary.operator())
            : Type.UNKNOWN;
  }
}
