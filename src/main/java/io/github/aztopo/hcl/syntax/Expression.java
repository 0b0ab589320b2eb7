package io.github.aztopo.hcl.syntax;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.InputException;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An expression as parsed. Parentheses leave no node. */
public sealed interface Expression {
  /** Where it starts. */
  Place place();

  /**
   * Parses text that is one expression.
   *
   * @throws InputException if it is not
   */
  static Expression parse(String text, Place place) {
    return new ExpressionParser(new Cursor(text, place)).whole();
  }

  /** Parses text as a template, which has interpolations and directives but no quotes. */
  static Expression parseTemplate(String text, Place place) {
    return new ExpressionParser(new Cursor(text, place)).wholeTemplate();
  }

  /** Whether text is fit to be the name of a block. */
  static boolean isName(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (!Cursor.isNamePart(text.codePointAt(i)) && !Character.isLowSurrogate(text.charAt(i))) {
        return false;
      }
    }
    return !text.isEmpty();
  }

  /** The text, if this is a string with no interpolation. A string in JSON is taken as it is. */
  default Optional<String> literal() {
    return Optional.empty();
  }

  /** The expressions directly inside this one. */
  default List<Expression> children() {
    return List.of();
  }

  /** The names of a reference such as {@code azurerm.hub}, or none if it is anything else. */
  default List<String> names() {
    Deque<String> names = new ArrayDeque<>();
    Expression rest = this;
    while (rest instanceof GetAttribute attribute) {
      names.addFirst(attribute.name());
      rest = attribute.object();
    }
    if (!(rest instanceof Variable root)) {
      return List.of();
    }
    names.addFirst(root.name());
    return List.copyOf(names);
  }

  /** What a string in JSON means where a keyword, type or reference is expected; else this. */
  default Expression asCode() {
    return this;
  }

  /** {@code null}. */
  record NullLiteral(Place place) implements Expression {}

  /** {@code true} or {@code false}. */
  record BoolLiteral(boolean value, Place place) implements Expression {}

  /** A number as written. */
  record NumberLiteral(BigDecimal value, Place place) implements Expression {}

  /** Text with its escapes decoded, or a bare name that is an object's key. */
  record StringLiteral(String value, Place place) implements Expression {
    @Override
    public Optional<String> literal() {
      return Optional.of(value);
    }
  }

  /** A string in JSON syntax: a template in most places, but plain text in variable values. */
  record JsonString(String value, Place place) implements Expression {
    /** Its meaning as a template. */
    public Expression template() {
      return parseTemplate(value, place);
    }

    @Override
    public Optional<String> literal() {
      return Optional.of(value);
    }

    @Override
    public List<Expression> children() {
      return List.of(template());
    }

    @Override
    public Expression asCode() {
      return parse(value, place);
    }
  }

  /** Parts joined as text. <code>"${x}"</code> alone is no template: it is {@code x}. */
  record Template(ImmutableList<Expression> parts, Place place) implements Expression {
    @Override
    public List<Expression> children() {
      return parts;
    }
  }

  /** The elements of a template's {@code for} directive, joined as text. */
  record Join(Expression tuple, Place place) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(tuple);
    }
  }

  /** {@code [a, b]}. */
  record Tuple(ImmutableList<Expression> elements, Place place) implements Expression {
    @Override
    public List<Expression> children() {
      return elements;
    }
  }

  /** One {@code key = value} of an object. */
  record Item(Expression key, Expression value) {}

  /** <code>{a = 1, (b) = 2}</code>. */
  record ObjectLiteral(ImmutableList<Item> items, Place place) implements Expression {
    @Override
    public List<Expression> children() {
      List<Expression> children = new ArrayList<>();
      for (Item item : items) {
        children.add(item.key());
        children.add(item.value());
      }
      return children;
    }
  }

  /** The first name of a reference, such as {@code var} or an iterator. */
  record Variable(String name, Place place) implements Expression {}

  /** {@code object.name}. */
  record GetAttribute(Expression object, String name, Place place) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(object);
    }
  }

  /** {@code collection[key]}, or the older {@code collection.0}. */
  record Index(Expression collection, Expression key, Place place) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(collection, key);
    }
  }

  /** {@code source[*].a}, where {@code each} is {@code .a} applied to a {@link SplatElement}. */
  record Splat(Expression source, Expression each, Place place) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(source, each);
    }
  }

  /** The current element of the nearest splat. */
  record SplatElement(Place place) implements Expression {}

  /**
   * A function call.
   *
   * @param name such as {@code lower} or {@code provider::azurerm::parse_resource_id}
   * @param expandsLast whether {@code ...} follows the last argument
   */
  record Call(String name, ImmutableList<Expression> arguments, boolean expandsLast, Place place)
      implements Expression {
    @Override
    public List<Expression> children() {
      return arguments;
    }
  }

  /** {@code !operand}. */
  record Not(Expression operand, Place place) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(operand);
    }
  }

  /** {@code -operand}. */
  record Negate(Expression operand, Place place) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(operand);
    }
  }

  /** {@code left + right} and the like. */
  record Binary(Operator operator, Expression left, Expression right, Place place)
      implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(left, right);
    }
  }

  /** {@code condition ? ifTrue : ifFalse}, or a template's {@code if} directive. */
  record Conditional(Expression condition, Expression ifTrue, Expression ifFalse, Place place)
      implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(condition, ifTrue, ifFalse);
    }
  }

  /** {@code for keyName, valueName in collection}. */
  record Loop(@Nullable String keyName, String valueName, Expression collection) {}

  /**
   * A {@code for} expression.
   *
   * @param key null if it makes a tuple and not an object
   * @param groups whether {@code ...} follows the value
   */
  record For(
      Loop loop,
      @Nullable Expression key,
      Expression value,
      boolean groups,
      @Nullable Expression condition,
      Place place)
      implements Expression {
    @Override
    public List<Expression> children() {
      List<Expression> children = new ArrayList<>(List.of(loop.collection(), value));
      if (key != null) {
        children.add(key);
      }
      if (condition != null) {
        children.add(condition);
      }
      return children;
    }
  }
}
