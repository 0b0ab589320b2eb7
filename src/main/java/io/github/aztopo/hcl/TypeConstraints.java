package io.github.aztopo.hcl;

import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.syntax.Expression.Call;
import io.github.aztopo.hcl.syntax.Expression.Item;
import io.github.aztopo.hcl.syntax.Expression.ObjectLiteral;
import io.github.aztopo.hcl.syntax.Expression.Tuple;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a type constraint, such as <code>list(object({name = optional(string, "a")}))</code>. */
public final class TypeConstraints {
  private TypeConstraints() {}

  /**
   * The type that an expression spells.
   *
   * @throws EvaluationException if it spells none
   */
  public static Type parse(Expression expression, Evaluator evaluator) {
    Expression code = expression.asCode();
    Expression inner =
        code instanceof Call call && call.arguments().size() == 1 ? call.arguments().get(0) : null;
    String name = code instanceof Call call ? call.name() + "()" : String.join(".", code.names());
    if (inner == null) {
      return switch (name) {
        case "string" -> Type.STRING;
        case "number" -> Type.NUMBER;
        case "bool" -> Type.BOOL;
        case "any" -> Type.ANY;
        case "list" -> Type.list(Type.ANY);
        case "map" -> Type.map(Type.ANY);
        default -> throw invalid(code);
      };
    }
    if (name.equals("tuple()") && inner instanceof Tuple tuple) {
      return Type.tuple(tuple.elements().stream().map(one -> parse(one, evaluator)).toList());
    }
    if (name.equals("object()") && inner instanceof ObjectLiteral object) {
      return object(object, evaluator);
    }
    return switch (name) {
      case "list()" -> Type.list(parse(inner, evaluator));
      case "set()" -> Type.set(parse(inner, evaluator));
      case "map()" -> Type.map(parse(inner, evaluator));
      default -> throw invalid(code);
    };
  }

  private static Type object(ObjectLiteral object, Evaluator evaluator) {
    Map<String, Type> attributes = new HashMap<>();
    Map<String, Value> optional = new HashMap<>();
    for (Item item : object.items()) {
      String name = item.key().literal().orElseThrow(() -> invalid(item.key()));
      if (item.value() instanceof Call call && call.name().equals("optional")) {
        List<Expression> arguments = call.arguments();
        if (arguments.isEmpty() || arguments.size() > 2) {
          throw invalid(call);
        }
        attributes.put(name, parse(arguments.get(0), evaluator));
        optional.put(
            name,
            arguments.size() == 1
                ? Null.UNTYPED
                : evaluator.evaluate(arguments.get(1), Scope.EMPTY));
      } else {
        attributes.put(name, parse(item.value(), evaluator));
      }
    }
    return Type.object(attributes, optional);
  }

  private static EvaluationException invalid(Expression expression) {
    return new EvaluationException(
            "This is no type. Write one such as list(string), without quotes.")
        .at(expression.place());
  }
}
