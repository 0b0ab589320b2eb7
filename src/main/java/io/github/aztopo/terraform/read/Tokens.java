package io.github.aztopo.terraform.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Walks the structure of one of Terraform's JSON files, and words what is wrong with it. */
final class Tokens {
  /** Work on the value at the parser, which it must consume. */
  interface Step {
    void take() throws IOException;
  }

  /** Work on the value of a field, which is skipped if it is left untouched. */
  interface Field {
    void take(String name) throws IOException;
  }

  private final Source source;
  private final JsonParser parser;

  Tokens(Source source, JsonParser parser) {
    this.source = source;
    this.parser = parser;
  }

  /** Visits each field of an object. Null has none. */
  void fields(Field field) throws IOException {
    if (opens(JsonToken.START_OBJECT, "an object")) {
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        field.take(name);
        parser.skipChildren();
      }
    }
  }

  /** Visits each element of an array. Null has none. */
  void elements(Step step) throws IOException {
    if (opens(JsonToken.START_ARRAY, "a list")) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        step.take();
      }
    }
  }

  String text() throws IOException {
    if (parser.currentToken().isStructStart()) {
      throw unexpected("a single value");
    }
    return parser.currentToken() == JsonToken.VALUE_NULL ? "" : parser.getText();
  }

  Node tree(Node.Filter wanted) throws IOException {
    return Node.read(source, parser, wanted);
  }

  /** The paths at which a mask such as {@code sensitive_values} holds {@code true}. */
  List<List<String>> markedPaths(Node.Filter wanted) throws IOException {
    List<List<String>> marked = new ArrayList<>();
    collectMarked(wanted, new ArrayList<>(), marked);
    return marked;
  }

  private void collectMarked(Node.Filter wanted, List<String> path, List<List<String>> marked)
      throws IOException {
    JsonToken start = parser.currentToken();
    if (start == JsonToken.VALUE_TRUE) {
      marked.add(List.copyOf(path));
    }
    for (int i = 0; start.isStructStart() && !parser.nextToken().isStructEnd(); i++) {
      boolean named = start == JsonToken.START_OBJECT;
      String step = named ? parser.currentName() : Integer.toString(i);
      Node.Filter inner = named ? wanted.inside(step) : wanted;
      if (named) {
        parser.nextToken();
      }
      if (inner == null) {
        parser.skipChildren();
      } else {
        path.add(step);
        collectMarked(inner, path, marked);
        path.remove(path.size() - 1);
      }
    }
  }

  /** The {@code count} index or {@code for_each} key at the parser. */
  Optional<TerraformAddress.Index> index() throws IOException {
    return switch (parser.currentToken()) {
      case VALUE_NULL -> Optional.empty();
      case VALUE_NUMBER_INT -> Optional.of(new TerraformAddress.Count(parser.getIntValue()));
      default -> Optional.of(new TerraformAddress.Key(text()));
    };
  }

  Origin place() {
    return source.at(parser.currentTokenLocation().getLineNr());
  }

  InputException problem(String message) {
    return new InputException(message).at(place());
  }

  private boolean opens(JsonToken start, String what) throws IOException {
    if (parser.currentToken() != start && parser.currentToken() != JsonToken.VALUE_NULL) {
      throw unexpected(what);
    }
    return parser.currentToken() == start;
  }

  private InputException unexpected(String expected) {
    return problem(
        "Terraform writes " + expected + " here. Export the file again with terraform show -json.");
  }
}
