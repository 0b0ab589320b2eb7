package io.github.aztopo.hcl.functions;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.hcl.value.Values;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.LimitException;
import io.github.aztopo.value.Limits;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** {@code jsonencode} and {@code jsondecode}. */
public final class JsonCodec {
  private JsonCodec() {}

  /**
   * The value that JSON text holds.
   *
   * @throws EvaluationException if it is not exactly one JSON value
   */
  public static Value decode(String json, Limits limits) {
    try {
      return Json.read(
          Source.of("", json),
          parser -> {
            Arguments.require(parser.nextToken() != null, "The text is empty.");
            Value value = read(parser, limits);
            Arguments.require(parser.nextToken() == null, "The text goes on after its JSON value.");
            return value;
          });
    } catch (LimitException e) {
      throw e;
    } catch (InputException e) {
      throw new EvaluationException("The text is not valid JSON.");
    }
  }

  private static Value read(JsonParser parser, Limits limits) throws IOException {
    limits.elements(2);
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, Value> attributes = new HashMap<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
          String name = Text.of(parser.currentName()).value();
          parser.nextToken();
          attributes.put(name, read(parser, limits));
        }
        yield Dictionary.object(attributes);
      }
      case START_ARRAY -> {
        List<Value> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(read(parser, limits));
        }
        yield Sequence.tuple(elements);
      }
      case VALUE_STRING -> {
        limits.text(parser.getTextLength());
        yield Text.of(parser.getText());
      }
      case VALUE_TRUE, VALUE_FALSE -> Bool.of(parser.getBooleanValue());
      case VALUE_NULL -> Null.UNTYPED;
      default -> Conversion.convert(Text.of(parser.getText()), Type.NUMBER);
    };
  }

  /** The JSON of a value that holds nothing unknown. A hole passes through as it is. */
  static String encode(Value value, Limits limits) {
    StringBuilder json = new StringBuilder();
    write(value, json, limits);
    limits.text(json.length());
    return json.toString();
  }

  private static void write(Value value, StringBuilder json, Limits limits) {
    if (value instanceof Text text) {
      quote(text.value(), json, limits);
    } else if (value instanceof Sequence || value instanceof Dictionary) {
      json.append(value instanceof Sequence ? '[' : '{');
      List<Value> elements = Values.elementsOf(value);
      for (int i = 0; i < elements.size(); i++) {
        json.append(i == 0 ? "" : ",");
        if (value instanceof Dictionary dictionary) {
          quote(dictionary.keys().get(i), json, limits);
          json.append(':');
        }
        write(elements.get(i), json, limits);
      }
      json.append(value instanceof Sequence ? ']' : '}');
    } else {
      String literal = value instanceof Null ? "null" : value.toString();
      limits.text(literal.length());
      json.append(literal);
    }
  }

  /** Terraform also escapes what would be unsafe inside HTML. */
  private static void quote(String text, StringBuilder json, Limits limits) {
    limits.text(text.length());
    json.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int escape = "\"\\\n\r\t\b\f".indexOf(c);
      if (escape >= 0) {
        json.append('\\').append("\"\\nrtbf".charAt(escape));
      } else if (c < ' ' || "<>&\u2028\u2029".indexOf(c) >= 0) {
        json.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        json.append(c);
      }
    }
    json.append('"');
  }
}
