package io.github.aztopo.value;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.github.aztopo.model.InputException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads JSON into {@link Node}s. */
final class JsonTree {
  private JsonTree() {}

  static Node read(Source source) {
    return Json.read(
        source,
        parser -> {
          parser.nextToken();
          Node root = read(source, parser);
          if (parser.nextToken() != null) {
            throw new InputException("A second JSON value starts here. Keep one to a file.")
                .at(source.at(line(parser)));
          }
          return root;
        });
  }

  static Node read(Source source, JsonParser parser) throws IOException {
    return value(source, parser, line(parser), Strings.nullToEmpty(parser.currentName()));
  }

  private static Node value(Source source, JsonParser parser, int line, String name)
      throws IOException {
    Object value =
        switch (parser.currentToken()) {
          case START_OBJECT -> fields(source, parser);
          case START_ARRAY -> items(source, parser, name);
          default -> scalar(parser);
        };
    return new Node(source.name(), line, name, value);
  }

  private static @Nullable Object scalar(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case VALUE_NULL -> null;
      case VALUE_TRUE -> true;
      case VALUE_FALSE -> false;
      case VALUE_STRING -> parser.getText();
      default -> new Node.Numeral(parser.getText());
    };
  }

  static Node read(Source source, JsonParser parser, Node.Filter filter) throws IOException {
    return filtered(
        source.name(), parser, line(parser), Strings.nullToEmpty(parser.currentName()), filter);
  }

  private static Node filtered(
      String file, JsonParser parser, int line, String name, Node.Filter filter)
      throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      ImmutableMap.Builder<String, Node> fields = ImmutableMap.builder();
      for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
        parser.nextToken();
        Node.Filter inner = filter.inside(field);
        if (inner == null) {
          parser.skipChildren();
        } else {
          fields.put(field, filtered(file, parser, line, field, inner));
        }
      }
      return new Node(file, line, name, fields.buildKeepingLast());
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      ImmutableList.Builder<Node> items = ImmutableList.builder();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        items.add(filtered(file, parser, line, name, filter));
      }
      return new Node(file, line, name, items.build());
    }
    return new Node(file, line, name, scalar(parser));
  }

  private static ImmutableMap<String, Node> fields(Source source, JsonParser parser)
      throws IOException {
    Map<String, Node> fields = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      int line = line(parser);
      parser.nextToken();
      Node.add(fields, value(source, parser, line, name));
    }
    return ImmutableMap.copyOf(fields);
  }

  private static ImmutableList<Node> items(Source source, JsonParser parser, String name)
      throws IOException {
    ImmutableList.Builder<Node> items = ImmutableList.builder();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(source, parser, line(parser), name));
    }
    return items.build();
  }

  private static int line(JsonParser parser) {
    return parser.currentTokenLocation().getLineNr();
  }
}
