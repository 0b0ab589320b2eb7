package io.github.aztopo.hcl.syntax;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.hcl.syntax.Expression.Binary;
import io.github.aztopo.hcl.syntax.Expression.BoolLiteral;
import io.github.aztopo.hcl.syntax.Expression.Call;
import io.github.aztopo.hcl.syntax.Expression.Conditional;
import io.github.aztopo.hcl.syntax.Expression.For;
import io.github.aztopo.hcl.syntax.Expression.GetAttribute;
import io.github.aztopo.hcl.syntax.Expression.Index;
import io.github.aztopo.hcl.syntax.Expression.Item;
import io.github.aztopo.hcl.syntax.Expression.Loop;
import io.github.aztopo.hcl.syntax.Expression.Negate;
import io.github.aztopo.hcl.syntax.Expression.Not;
import io.github.aztopo.hcl.syntax.Expression.NullLiteral;
import io.github.aztopo.hcl.syntax.Expression.NumberLiteral;
import io.github.aztopo.hcl.syntax.Expression.ObjectLiteral;
import io.github.aztopo.hcl.syntax.Expression.Splat;
import io.github.aztopo.hcl.syntax.Expression.SplatElement;
import io.github.aztopo.hcl.syntax.Expression.StringLiteral;
import io.github.aztopo.hcl.syntax.Expression.Tuple;
import io.github.aztopo.hcl.syntax.Expression.Variable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Parses expressions in native syntax, by recursive descent. */
final class ExpressionParser {
  private static final ImmutableList<Operator> OPERATORS = ImmutableList.copyOf(Operator.values());
  private static final int MAX_DIGITS = 1000;

  private final Cursor cursor;

  ExpressionParser(Cursor cursor) {
    this.cursor = cursor;
  }

  /** An expression that is all of the text. */
  Expression whole() {
    cursor.treatLineBreaksAsSpace(true);
    Expression expression = expression();
    if (cursor.next() != Cursor.END) {
      throw cursor.expected("the end of the expression");
    }
    return expression;
  }

  /** A template that is all of the text. */
  Expression wholeTemplate() {
    return new TemplateParser(cursor, this).bare();
  }

  Expression quoted() {
    return new TemplateParser(cursor, this).quoted();
  }

  Expression expression() {
    int level = cursor.descend();
    Expression result = binary(0);
    if (cursor.accept("?")) {
      Expression ifTrue = expression();
      cursor.expect(":", "and the value for a false condition");
      result = new Conditional(result, ifTrue, expression(), result.place());
    }
    cursor.ascendTo(level);
    return result;
  }

  /** What follows the keyword {@code for}, up to the end of the collection. */
  Loop loop() {
    String first = cursor.name("a name after for");
    String second = cursor.accept(",") ? cursor.name("a name after the comma") : null;
    if (!cursor.acceptKeyword("in")) {
      throw cursor.expected("the keyword in");
    }
    return second == null
        ? new Loop(null, first, expression())
        : new Loop(first, second, expression());
  }

  private Expression binary(int above) {
    Expression left = unary();
    for (Operator operator = operator();
        operator != null && operator.precedence > above;
        operator = operator()) {
      cursor.advance(operator.symbol.length());
      cursor.descend();
      left = new Binary(operator, left, binary(operator.precedence), left.place());
    }
    return left;
  }

  private @Nullable Operator operator() {
    if ("|&=!<>+-*/%".indexOf(cursor.next()) >= 0) {
      for (Operator operator : OPERATORS) {
        if (cursor.isAt(operator.symbol)) {
          return operator;
        }
      }
    }
    return null;
  }

  private Expression unary() {
    int sign = cursor.next();
    Place place = cursor.place();
    if (sign != '-' && sign != '!') {
      return traversals(term(place));
    }
    cursor.advance(1);
    int level = cursor.descend();
    Expression operand = unary();
    cursor.ascendTo(level);
    return sign == '-' ? new Negate(operand, place) : new Not(operand, place);
  }

  private Expression term(Place place) {
    int c = cursor.peek();
    if (c == '"') {
      return quoted();
    }
    if (isDigit(c)) {
      return number(true);
    }
    if (cursor.isAt("<<") && cursor.peek(2) != '<') {
      return new TemplateParser(cursor, this).heredoc();
    }
    if (c != '(' && c != '[' && c != '{') {
      return named(cursor.name("an expression"), place);
    }
    cursor.advance(1);
    boolean outer = cursor.treatLineBreaksAsSpace(true);
    Expression term;
    if (c == '(') {
      term = expression();
      cursor.expect(")", "to close the parenthesis");
    } else if (cursor.acceptKeyword("for")) {
      term = forExpression(c == '{', place);
    } else {
      term = c == '[' ? tuple(place) : object(place);
    }
    cursor.treatLineBreaksAsSpace(outer);
    return term;
  }

  private Expression named(String name, Place place) {
    if (cursor.next() == '(' || cursor.isAt("::")) {
      return call(name, place);
    }
    return switch (name) {
      case "true", "false" -> new BoolLiteral(name.equals("true"), place);
      case "null" -> new NullLiteral(place);
      default -> new Variable(name, place);
    };
  }

  private Expression call(String first, Place place) {
    StringBuilder name = new StringBuilder(first);
    while (cursor.accept("::")) {
      name.append("::").append(cursor.name("a function's name after ::"));
    }
    cursor.expect("(", "after the function's name");
    boolean outer = cursor.treatLineBreaksAsSpace(true);
    ImmutableList.Builder<Expression> arguments = ImmutableList.builder();
    boolean expands = false;
    while (!expands && cursor.next() != ')') {
      arguments.add(expression());
      expands = cursor.accept("...");
      if (!expands && !cursor.accept(",")) {
        break;
      }
    }
    cursor.expect(")", "or a comma after the function's argument");
    cursor.treatLineBreaksAsSpace(outer);
    return new Call(name.toString(), arguments.build(), expands, place);
  }

  private Expression tuple(Place place) {
    ImmutableList.Builder<Expression> elements = ImmutableList.builder();
    while (cursor.next() != ']') {
      elements.add(expression());
      if (!cursor.accept(",")) {
        break;
      }
    }
    cursor.expect("]", "or a comma after the element");
    return new Tuple(elements.build(), place);
  }

  private Expression object(Place place) {
    cursor.treatLineBreaksAsSpace(false);
    ImmutableList.Builder<Item> items = ImmutableList.builder();
    while (cursor.nextOnAnyLine() != '}') {
      if (cursor.peek() == Cursor.END) {
        throw place.error("This object is never closed. End it with }.");
      }
      Expression key = key();
      if (!cursor.accept("=") && !cursor.accept(":")) {
        throw cursor.expected("= after the key");
      }
      items.add(new Item(key, expression()));
      if (!cursor.accept(",") && cursor.peek() != '\n' && cursor.peek() != '}') {
        throw cursor.expected("a comma, a line break or } after the value");
      }
    }
    cursor.advance(1);
    return new ObjectLiteral(items.build(), place);
  }

  /** A bare name is text here, and not a reference. */
  private Expression key() {
    boolean bare = cursor.isAtName();
    Expression key = expression();
    if (bare && key instanceof Variable variable) {
      return new StringLiteral(variable.name(), key.place());
    }
    if (bare && key instanceof NullLiteral) {
      return new StringLiteral("null", key.place());
    }
    return key;
  }

  private Expression forExpression(boolean makesObject, Place place) {
    Loop loop = loop();
    cursor.expect(":", "after the collection");
    Expression key = null;
    if (makesObject) {
      key = expression();
      cursor.expect("=>", "and a value after the key");
    }
    Expression value = expression();
    boolean groups = makesObject && cursor.accept("...");
    Expression condition = cursor.acceptKeyword("if") ? expression() : null;
    cursor.expect(makesObject ? "}" : "]", "to end the for expression");
    return new For(loop, key, value, groups, condition, place);
  }

  private Expression traversals(Expression term) {
    Expression result = term;
    int level = cursor.descend();
    while (cursor.next() == '[' || isAtDot()) {
      cursor.descend();
      result = cursor.peek() == '[' ? bracket(result) : dot(result);
    }
    cursor.ascendTo(level);
    return result;
  }

  private boolean isAtDot() {
    return cursor.next() == '.' && !cursor.isAt("...");
  }

  private Expression bracket(Expression source) {
    Place place = source.place();
    cursor.advance(1);
    boolean outer = cursor.treatLineBreaksAsSpace(true);
    Expression key = cursor.accept("*") ? null : expression();
    cursor.expect("]", "to close the index");
    cursor.treatLineBreaksAsSpace(outer);
    return key == null
        ? new Splat(source, traversals(new SplatElement(place)), place)
        : new Index(source, key, place);
  }

  private Expression dot(Expression source) {
    cursor.advance(1);
    if (!cursor.accept("*")) {
      return member(source);
    }
    // The older splat takes only dotted steps, so an index after it applies to its result.
    Expression each = new SplatElement(source.place());
    while (isAtDot()) {
      cursor.advance(1);
      cursor.descend();
      each = member(each);
    }
    return new Splat(source, each, source.place());
  }

  private Expression member(Expression source) {
    return isDigit(cursor.next())
        ? new Index(source, number(false), source.place())
        : new GetAttribute(source, cursor.name("a name after the dot"), source.place());
  }

  private Expression number(boolean mayHaveFraction) {
    int length = digitsFrom(0);
    if (mayHaveFraction) {
      if (cursor.peek(length) == '.' && isDigit(cursor.peek(length + 1))) {
        length = digitsFrom(length + 1);
      }
      int sign = cursor.peek(length + 1) == '+' || cursor.peek(length + 1) == '-' ? 1 : 0;
      if ((cursor.peek(length) == 'e' || cursor.peek(length) == 'E')
          && isDigit(cursor.peek(length + 1 + sign))) {
        length = digitsFrom(length + 1 + sign);
      }
    }
    int start = cursor.position();
    cursor.advance(length);
    return number(cursor.since(start).toString(), cursor.place());
  }

  static Expression number(String text, Place place) {
    try {
      if (text.length() <= MAX_DIGITS) {
        // BigDecimal shares the one-digit numbers, which halves the memory of a dense list.
        BigDecimal number =
            text.length() == 1 ? BigDecimal.valueOf(text.charAt(0) - '0') : new BigDecimal(text);
        if (Math.abs((long) number.scale()) <= MAX_DIGITS) {
          return new NumberLiteral(number, place);
        }
      }
    } catch (NumberFormatException e) {
      // The text has the form of a number, so its exponent is too large, as reported below.
    }
    throw place.error("This number has more than " + MAX_DIGITS + " digits.");
  }

  private int digitsFrom(int start) {
    int end = start;
    while (isDigit(cursor.peek(end))) {
      end++;
    }
    return end;
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }
}
