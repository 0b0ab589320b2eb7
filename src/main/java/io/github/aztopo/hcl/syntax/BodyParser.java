package io.github.aztopo.hcl.syntax;

import com.google.common.collect.ImmutableList;
import java.util.LinkedHashMap;
import java.util.Map;

/** Parses arguments and blocks in native syntax. */
final class BodyParser {
  private final Cursor cursor;
  private final ExpressionParser expressions;

  BodyParser(Cursor cursor) {
    this.cursor = cursor;
    this.expressions = new ExpressionParser(cursor);
  }

  Body file() {
    Body body = lines();
    if (cursor.peek() != Cursor.END) {
      throw cursor.place().error("This } closes no block. Remove it.");
    }
    return body;
  }

  /** Arguments and blocks, one to a line, up to a closing brace or the end. */
  private Body lines() {
    Map<String, Argument> arguments = new LinkedHashMap<>();
    ImmutableList.Builder<Block> blocks = ImmutableList.builder();
    while (cursor.nextOnAnyLine() != Cursor.END && cursor.peek() != '}') {
      Place place = cursor.place();
      int start = cursor.position();
      String name = cursor.name("an argument or a block");
      if (cursor.accept("=")) {
        Argument earlier = arguments.putIfAbsent(name, argument(name, place));
        if (earlier != null) {
          throw place.error(
              name + " is already set on line " + earlier.place().line() + ". Remove one.");
        }
      } else {
        blocks.add(block(name, place, start));
      }
      if (cursor.next() != '\n' && cursor.peek() != Cursor.END) {
        throw cursor.expected("a line break after the argument or block");
      }
    }
    return new Body(ImmutableList.copyOf(arguments.values()), blocks.build(), false);
  }

  private Argument argument(String name, Place place) {
    cursor.next();
    int start = cursor.position();
    Expression value = expressions.expression();
    return new Argument(name, value, place, cursor.since(start));
  }

  private Block block(String type, Place place, int start) {
    int level = cursor.descend();
    ImmutableList.Builder<String> labels = ImmutableList.builder();
    while (!cursor.accept("{")) {
      labels.add(label());
    }
    Body body = cursor.next() == '\n' || cursor.peek() == Cursor.END ? lines() : oneLine();
    if (!cursor.accept("}")) {
      throw cursor.peek() == Cursor.END
          ? place.error("This block is never closed. End it with }.")
          : cursor.expected("}, as a block on one line holds at most one argument");
    }
    cursor.ascendTo(level);
    return new Block(type, labels.build(), body, place, cursor.since(start));
  }

  private String label() {
    if (cursor.peek() != '"') {
      return cursor.name("= for an argument, or a label or { for a block");
    }
    Place place = cursor.place();
    return expressions
        .quoted()
        .literal()
        .orElseThrow(() -> place.error("A label is plain text, with no interpolation."));
  }

  private Body oneLine() {
    if (cursor.peek() == '}') {
      return Body.EMPTY;
    }
    Place place = cursor.place();
    String name = cursor.name("an argument or }");
    cursor.expect("=", "after the name, as a block on one line holds no other block");
    return new Body(ImmutableList.of(argument(name, place)), ImmutableList.of(), false);
  }
}
