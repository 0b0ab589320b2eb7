package io.github.aztopo.terraform.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Predicate;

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
    return Values.text(tree(name -> false));
  }

  Object tree(Predicate<String> wanted) throws IOException {
    return Values.read(parser, wanted);
  }

  Object read(Json.Reading<Object> reading) throws IOException {
    return reading.read(parser);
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
