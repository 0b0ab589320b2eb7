package io.github.aztopo.hcl.syntax;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.collect.ImmutableList;
import com.google.common.io.ByteSource;
import io.github.aztopo.hcl.syntax.Expression.BoolLiteral;
import io.github.aztopo.hcl.syntax.Expression.Item;
import io.github.aztopo.hcl.syntax.Expression.JsonString;
import io.github.aztopo.hcl.syntax.Expression.NullLiteral;
import io.github.aztopo.hcl.syntax.Expression.ObjectLiteral;
import io.github.aztopo.hcl.syntax.Expression.Tuple;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** HCL's JSON syntax, where only the reader's schema tells a block from an argument. */
final class JsonSyntax {
  private static final String COMMENT = "//";

  private final JsonParser parser;
  private Place place;
  private int nodes;

  private JsonSyntax(JsonParser parser, String file) {
    this.parser = parser;
    this.place = new Place(file, 1);
  }

  static Body parse(Source source) {
    return Json.read(
        new Source(source.name(), ByteSource.wrap(Cursor.bytesOf(source))),
        parser -> new JsonSyntax(parser, source.name()).file());
  }

  private Body file() throws IOException {
    if (parser.nextToken() == null) {
      throw place.error("The file is empty. Write {} for a file with no content.");
    }
    Expression root = value(0);
    if (parser.nextToken() != null) {
      throw place().error("Expected the end of the file after its one JSON object.");
    }
    return body(root);
  }

  private Place place() {
    int line = parser.currentTokenLocation().getLineNr();
    if (line != place.line()) {
      place = new Place(place.file(), line);
    }
    return place;
  }

  private Expression value(int depth) throws IOException {
    Place start = place();
    Cursor.checkSize(depth, ++nodes, start);
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        ImmutableList.Builder<Item> items = ImmutableList.builder();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          Expression key = new JsonString(parser.currentName(), place());
          parser.nextToken();
          items.add(new Item(key, value(depth + 1)));
        }
        yield new ObjectLiteral(items.build(), start);
      }
      case START_ARRAY -> {
        ImmutableList.Builder<Expression> elements = ImmutableList.builder();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(value(depth + 1));
        }
        yield new Tuple(elements.build(), start);
      }
      case VALUE_STRING -> new JsonString(parser.getText(), start);
      case VALUE_TRUE, VALUE_FALSE -> new BoolLiteral(parser.getBooleanValue(), start);
      case VALUE_NULL -> new NullLiteral(start);
      default -> ExpressionParser.number(parser.getText(), start);
    };
  }

  static Body withBlocks(Body body, ToIntFunction<String> labelCounts) {
    Map<String, Argument> arguments = new LinkedHashMap<>();
    List<Block> blocks = new ArrayList<>(body.blocks());
    for (Argument property : body.arguments()) {
      int labels = labelCounts.applyAsInt(property.name());
      if (labels != Body.NOT_A_BLOCK) {
        addBlocks(property.name(), ImmutableList.of(), labels, property.value(), blocks);
      } else if (arguments.putIfAbsent(property.name(), property) != null) {
        throw property.place().error(property.name() + " is already set. Remove one.");
      }
    }
    return new Body(ImmutableList.copyOf(arguments.values()), ImmutableList.copyOf(blocks), true);
  }

  /** Each label is one level of objects, and an array at any level repeats the block. */
  private static void addBlocks(
      String type, ImmutableList<String> labels, int count, Expression value, List<Block> blocks) {
    if (labels.size() < count) {
      for (Item item : properties(value)) {
        ImmutableList<String> longer =
            ImmutableList.<String>builder().addAll(labels).add(name(item)).build();
        addBlocks(type, longer, count, item.value(), blocks);
      }
    } else if (!(value instanceof NullLiteral)) {
      for (Expression one : repeated(value)) {
        blocks.add(new Block(type, labels, body(one), one.place(), ""));
      }
    }
  }

  private static Body body(Expression value) {
    ImmutableList.Builder<Argument> arguments = ImmutableList.builder();
    for (Item item : properties(value)) {
      if (!name(item).equals(COMMENT)) {
        arguments.add(new Argument(name(item), item.value(), item.key().place(), ""));
      }
    }
    return new Body(arguments.build(), ImmutableList.of(), true);
  }

  private static List<Item> properties(Expression value) {
    List<Item> items = new ArrayList<>();
    for (Expression one : repeated(value)) {
      if (!(one instanceof ObjectLiteral object)) {
        throw one.place().error("Expected a JSON object, which holds blocks or their arguments.");
      }
      items.addAll(object.items());
    }
    return items;
  }

  private static List<Expression> repeated(Expression value) {
    return value instanceof Tuple array ? array.elements() : List.of(value);
  }

  private static String name(Item item) {
    return item.key().literal().orElseThrow();
  }
}
