package io.github.aztopo.terraform.syntax;

import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.syntax.Expression.Index;
import io.github.aztopo.hcl.syntax.Expression.Item;
import io.github.aztopo.model.InputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Reads the plain values and addresses of a parsed file, without evaluating anything. */
public final class Literals {
  private Literals() {}

  /** The expressions of all the {@code locals} blocks, by name. */
  public static Map<String, Expression> locals(Body body) {
    Map<String, Expression> locals = new HashMap<>();
    body.blocks("locals")
        .forEach(
            block -> block.body().arguments().forEach(one -> locals.put(one.name(), one.value())));
    return locals;
  }

  public static List<Item> items(Expression object) {
    if (object instanceof Expression.ObjectLiteral literal) {
      return literal.items();
    }
    throw unexpected(object);
  }

  static List<Expression> elements(Expression tuple) {
    if (tuple instanceof Expression.Tuple literal) {
      return literal.elements();
    }
    throw unexpected(tuple);
  }

  public static String text(Expression expression) {
    return expression.literal().orElseThrow(() -> unexpected(expression));
  }

  static <T> T parsed(Expression expression, Function<String, T> parser) {
    String text = text(expression);
    try {
      return parser.apply(text);
    } catch (InputException e) {
      throw unexpected(expression);
    }
  }

  /** A field of an object, unless it is missing or null. */
  static Optional<Expression> optionalField(Expression object, String name) {
    for (Item item : items(object)) {
      if (text(item.key()).equals(name) && !(item.value() instanceof Expression.NullLiteral)) {
        return Optional.of(item.value());
      }
    }
    return Optional.empty();
  }

  static Expression field(Expression object, String name) {
    return optionalField(object, name).orElseThrow(() -> unexpected(object));
  }

  /** A reference such as {@code module.app[0].azurerm_lb.lb["web"]}, as Terraform prints it. */
  public static Optional<String> reference(Expression expression) {
    if (expression instanceof Expression.Variable root) {
      return Optional.of(root.name());
    }
    if (expression instanceof Expression.GetAttribute step) {
      return reference(step.object()).map(object -> object + "." + step.name());
    }
    if (expression instanceof Index step) {
      Optional<String> key =
          step.key() instanceof Expression.NumberLiteral number
              ? Optional.of(number.value().toString())
              : step.key().literal().map(Hcl::quote);
      return key.flatMap(text -> reference(step.collection()).map(of -> of + "[" + text + "]"));
    }
    return Optional.empty();
  }

  /** The resource address in an argument. Empty if it holds anything else, such as a module's. */
  public static Optional<TerraformAddress> address(Body body, String argument) {
    try {
      return body.argument(argument)
          .map(Expression::asCode)
          .flatMap(Literals::reference)
          .map(TerraformAddress::parse);
    } catch (InputException noResource) {
      return Optional.empty();
    }
  }

  static InputException unexpected(Expression expression) {
    return new InputException("This is not as aztopo wrote it.").at(expression.place());
  }
}
