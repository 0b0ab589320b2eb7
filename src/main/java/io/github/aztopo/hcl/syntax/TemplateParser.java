package io.github.aztopo.hcl.syntax;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableList;
import io.github.aztopo.hcl.syntax.Expression.Conditional;
import io.github.aztopo.hcl.syntax.Expression.For;
import io.github.aztopo.hcl.syntax.Expression.Join;
import io.github.aztopo.hcl.syntax.Expression.Loop;
import io.github.aztopo.hcl.syntax.Expression.StringLiteral;
import io.github.aztopo.hcl.syntax.Expression.Template;
import java.util.ArrayList;
import java.util.List;

/**
 * Parses one quoted string, heredoc or template file. It first reads a flat list of pieces, because
 * strip markers and a heredoc's indentation act on lines, whatever the directives' nesting.
 */
final class TemplateParser {
  private static final CharMatcher SPACE = CharMatcher.whitespace();

  private sealed interface Piece {}

  /** Text up to the end of a line at most. */
  private record Text(String value) implements Piece {}

  private record Interpolation(Expression value) implements Piece {}

  private record If(Expression condition) implements Piece {}

  private record Each(Loop loop) implements Piece {}

  /** {@code else}, {@code endif} or {@code endfor}. */
  private record Closing(String keyword, Place place) implements Piece {}

  private final Cursor cursor;
  private final ExpressionParser expressions;
  private final Place start;
  private final List<Piece> pieces = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private boolean stripsNext;
  private int assembled;

  TemplateParser(Cursor cursor, ExpressionParser expressions) {
    this.cursor = cursor;
    this.expressions = expressions;
    this.start = cursor.place();
  }

  Expression quoted() {
    cursor.advance(1);
    while (cursor.peek() != '"') {
      if (cursor.peek() == Cursor.END || cursor.peek() == '\n' || cursor.peek() == '\r') {
        throw cursor.place().error("This string is not closed on its line. End it with a quote.");
      }
      if (cursor.peek() == '\\') {
        escape();
      } else {
        step();
      }
    }
    cursor.advance(1);
    return pieces.isEmpty() ? new StringLiteral(text.toString(), start) : assemble();
  }

  Expression bare() {
    while (cursor.peek() != Cursor.END) {
      line();
    }
    return assemble();
  }

  Expression heredoc() {
    boolean indented = cursor.peek(2) == '-';
    cursor.advance(indented ? 3 : 2);
    String marker = cursor.name("a marker such as EOT after <<");
    if (!cursor.isAt("\n") && !cursor.isAt("\r\n")) {
      throw cursor.expected("a line break after the heredoc's marker");
    }
    cursor.advance(cursor.restOfLine().length());
    cursor.take();
    while (!SPACE.trimFrom(cursor.restOfLine()).equals(marker)) {
      if (cursor.peek() == Cursor.END) {
        throw start.error("This heredoc is never closed. End it with its marker on a line alone.");
      }
      line();
    }
    cursor.advance(cursor.restOfLine().length());
    if (indented) {
      removeIndentation();
    }
    return assemble();
  }

  private void line() {
    while (cursor.peek() != Cursor.END && cursor.peek() != '\n') {
      step();
    }
    if (cursor.peek() == '\n') {
      text.append(cursor.take());
    }
    endText();
  }

  /** Takes a character, an escaped opening, or a whole interpolation or directive. */
  private void step() {
    int c = cursor.peek();
    boolean special = c == '$' || c == '%';
    if (special && cursor.peek(1) == '{') {
      sequence(c == '$');
    } else if (special && cursor.peek(1) == c && cursor.peek(2) == '{') {
      text.append((char) c).append('{');
      cursor.advance(3);
    } else {
      text.append(cursor.take());
    }
  }

  private void escape() {
    int kind = cursor.peek(1);
    int simple = "nrt\"\\".indexOf(kind);
    int digits = kind == 'u' ? 4 : kind == 'U' ? 8 : 0;
    long code = simple >= 0 ? "\n\r\t\"\\".charAt(simple) : digits > 0 ? 0 : -1;
    for (int i = 0; i < digits && code >= 0; i++) {
      int digit = cursor.peek(2 + i) < 128 ? Character.digit(cursor.peek(2 + i), 16) : -1;
      code = digit < 0 ? -1 : code * 16 + digit;
    }
    if (code < 0
        || code > Character.MAX_CODE_POINT
        || Character.getType((int) code) == Character.SURROGATE) {
      throw cursor.place().error("This is no valid escape. Write \\\\ for a backslash.");
    }
    text.appendCodePoint((int) code);
    cursor.advance(2 + digits);
  }

  private void sequence(boolean interpolation) {
    endText();
    cursor.advance(2);
    if (cursor.peek() == '~') {
      cursor.advance(1);
      int last = pieces.size() - 1;
      if (last >= 0 && pieces.get(last) instanceof Text before) {
        pieces.set(last, new Text(SPACE.trimTrailingFrom(before.value())));
      }
    }
    boolean outer = cursor.treatLineBreaksAsSpace(true);
    pieces.add(interpolation ? new Interpolation(expressions.expression()) : directive());
    stripsNext = cursor.accept("~}");
    if (!stripsNext) {
      cursor.expect("}", interpolation ? "to end the interpolation" : "to end the directive");
    }
    cursor.treatLineBreaksAsSpace(outer);
  }

  private Piece directive() {
    Place place = cursor.place();
    String keyword = cursor.name("if, for, else, endif or endfor");
    return switch (keyword) {
      case "if" -> new If(expressions.expression());
      case "for" -> new Each(expressions.loop());
      case "else", "endif", "endfor" -> new Closing(keyword, place);
      default -> throw place.error("Expected if, for, else, endif or endfor. Write %%{ for %{.");
    };
  }

  private void endText() {
    if (!text.isEmpty()) {
      cursor.ascendTo(cursor.descend());
      pieces.add(new Text(stripsNext ? SPACE.trimLeadingFrom(text) : text.toString()));
      text.setLength(0);
    }
    stripsNext = false;
  }

  /** Removes the indentation that all lines share. Blank lines neither count nor change. */
  private void removeIndentation() {
    List<Integer> indented = new ArrayList<>();
    int shared = Integer.MAX_VALUE;
    boolean startsLine = true;
    for (int i = 0; i < pieces.size(); i++) {
      String value = pieces.get(i) instanceof Text piece ? piece.value() : "";
      int spaces = value.length() - SPACE.trimLeadingFrom(value).length();
      boolean endsLine = value.endsWith("\n");
      if (startsLine && !(endsLine && spaces == value.length())) {
        shared = Math.min(shared, spaces);
        indented.add(i);
      }
      startsLine = endsLine;
    }
    for (int i : indented) {
      if (pieces.get(i) instanceof Text piece) {
        pieces.set(i, new Text(piece.value().substring(shared)));
      }
    }
  }

  private Expression assemble() {
    endText();
    if (pieces.size() == 1 && pieces.get(0) instanceof Interpolation only) {
      return only.value();
    }
    Expression template = parts();
    if (assembled < pieces.size()) {
      Closing stray = (Closing) pieces.get(assembled);
      throw stray.place().error("This " + stray.keyword() + " matches no open directive.");
    }
    return template;
  }

  /** The pieces up to the next closing directive, as text. */
  private Expression parts() {
    int level = cursor.descend();
    ImmutableList.Builder<Expression> parts = ImmutableList.builder();
    StringBuilder literal = new StringBuilder();
    boolean plain = true;
    while (assembled < pieces.size() && !(pieces.get(assembled) instanceof Closing)) {
      Piece piece = pieces.get(assembled++);
      if (piece instanceof Text line) {
        literal.append(line.value());
      } else {
        addText(parts, literal);
        parts.add(part(piece));
        plain = false;
      }
    }
    cursor.ascendTo(level);
    if (plain) {
      return new StringLiteral(literal.toString(), start);
    }
    addText(parts, literal);
    return new Template(parts.build(), start);
  }

  private void addText(ImmutableList.Builder<Expression> parts, StringBuilder literal) {
    if (!literal.isEmpty()) {
      parts.add(new StringLiteral(literal.toString(), start));
      literal.setLength(0);
    }
  }

  private Expression part(Piece piece) {
    if (piece instanceof If branch) {
      Place place = branch.condition().place();
      Expression ifTrue = parts();
      Expression ifFalse = accept("else") ? parts() : new StringLiteral("", place);
      close("endif", place);
      return new Conditional(branch.condition(), ifTrue, ifFalse, place);
    }
    if (piece instanceof Each each) {
      Place place = each.loop().collection().place();
      Expression body = parts();
      close("endfor", place);
      return new Join(new For(each.loop(), null, body, false, null, place), place);
    }
    return ((Interpolation) piece).value();
  }

  private boolean accept(String keyword) {
    boolean found =
        assembled < pieces.size()
            && pieces.get(assembled) instanceof Closing closing
            && closing.keyword().equals(keyword);
    assembled += found ? 1 : 0;
    return found;
  }

  private void close(String keyword, Place opening) {
    if (!accept(keyword)) {
      throw opening.error("This directive is never closed. End it with %{ " + keyword + " }.");
    }
  }
}
