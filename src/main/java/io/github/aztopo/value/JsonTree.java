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
          case VALUE_NULL -> null;
          default -> parser.getText();
        };
    return new Node(source, line, name, value);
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
