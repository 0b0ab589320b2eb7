package io.github.aztopo.terraform.directory;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.terraform.read.Azurerm;
import io.github.aztopo.terraform.syntax.Hcl;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a .tf.json file into the blocks and expressions that the same .tf file would have. */
final class JsonSyntax {
  private static final ImmutableMap<String, Integer> LABELS =
      ImmutableMap.of(
          "resource",
          2,
          "data",
          2,
          "ephemeral",
          2,
          "module",
          1,
          "variable",
          1,
          "output",
          1,
          "locals",
          0);

  private final Source source;
  private final JsonParser parser;

  private JsonSyntax(Source source, JsonParser parser) {
    this.source = source;
    this.parser = parser;
  }

  static Block parse(Source source) {
    return Json.read(
        source,
        parser -> {
          parser.nextToken();
          return new JsonSyntax(source, parser).body("", List.of());
        });
  }

  /** How many labels a property's blocks have, or null if it is an argument: JSON does not show. */
  private @Nullable Integer labelsOf(String parent, List<String> labels, String name) {
    return switch (parent) {
      case "" -> LABELS.get(name);
      case "variable" -> name.equals("validation") ? 0 : null;
      case "dynamic" -> name.equals("content") ? 0 : null;
      case "module", "output", "locals", "validation" -> null;
      default -> {
        boolean modelled = labels.isEmpty() || Azurerm.isModelled(labels.get(0));
        boolean nested = Azurerm.BLOCKS.contains(name) || name.equals("sku");
        if (name.equals("dynamic")) {
          yield 1;
        }
        yield modelled && nested && parser.currentToken().isStructStart() ? 0 : null;
      }
    };
  }

  private Block body(String type, List<String> labels) throws IOException {
    Origin place = requireObject();
    Map<String, Expression> attributes = new LinkedHashMap<>();
    List<Block> blocks = new ArrayList<>();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      Integer labelCount = labelsOf(type, labels, name);
      if (labelCount != null) {
        blocks(name, List.of(), labelCount, blocks);
      } else if (type.isEmpty()
          || name.equals("//")
          || (name.equals("description") && !type.equals("module") && !type.equals("locals"))) {
        parser.skipChildren();
      } else {
        Origin start = here();
        attributes.put(name, new Expression(argument(type, name), start));
      }
    }
    return new Block(
        type,
        ImmutableList.copyOf(labels),
        ImmutableMap.copyOf(attributes),
        ImmutableList.copyOf(blocks),
        place);
  }

  private void blocks(String type, List<String> labels, int labelCount, List<Block> found)
      throws IOException {
    if (parser.hasToken(JsonToken.START_ARRAY)) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        blocks(type, labels, labelCount, found);
      }
    } else if (labels.size() == labelCount) {
      found.add(body(type, labels));
    } else {
      requireObject();
      for (String label = parser.nextFieldName(); label != null; label = parser.nextFieldName()) {
        parser.nextToken();
        blocks(
            type,
            ImmutableList.<String>builder().addAll(labels).add(label).build(),
            labelCount,
            found);
      }
    }
  }

  private String argument(String blockType, String name) throws IOException {
    boolean declares = blockType.equals("variable") || blockType.equals("output");
    boolean bare =
        name.equals(declares ? "type" : "iterator") && (declares || blockType.equals("dynamic"));
    if (bare && parser.hasToken(JsonToken.VALUE_STRING)) {
      // It goes into the skeleton as code, so it must be one expression and no more.
      return NativeSyntax.parse(Source.of(source.name(), "code = " + parser.getText()))
          .attribute("code")
          .orElseThrow()
          .text();
    }
    return expression(blockType.equals("variable"));
  }

  private String expression(boolean literal) throws IOException {
    List<String> parts = new ArrayList<>();
    switch (parser.currentToken()) {
      case START_ARRAY -> {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          parts.add(expression(literal));
        }
        return "[" + String.join(", ", parts) + "]";
      }
      case START_OBJECT -> {
        while (parser.nextToken() != JsonToken.END_OBJECT) {
          String key = expression(literal);
          parser.nextToken();
          parts.add(key + " = " + expression(literal));
        }
        return "{" + String.join(", ", parts) + "}";
      }
      case FIELD_NAME, VALUE_STRING -> {
        return literal ? Hcl.quote(parser.getText()) : quoteTemplate(parser.getText());
      }
      default -> {
        return parser.getText();
      }
    }
  }

  /** Escapes the text between a template's interpolations, and leaves those as they are. */
  private String quoteTemplate(String template) {
    StringBuilder quoted = new StringBuilder("\"");
    int depth = 0;
    int copied = 0;
    for (Token token : HclLexer.template(template, here())) {
      if (depth == 0 && token.kind() == Token.Kind.TEXT) {
        String text = Hcl.quote(token.text().replace("$${", "${").replace("%%{", "%{"));
        quoted.append(template, copied, token.start()).append(text, 1, text.length() - 1);
        copied = token.end();
      }
      depth += token.nesting();
    }
    return quoted.append(template, copied, template.length()).append('"').toString();
  }

  @CanIgnoreReturnValue
  private Origin requireObject() {
    if (!parser.hasToken(JsonToken.START_OBJECT)) {
      throw new InputException("An object belongs here. Run terraform validate for the details.")
          .at(here());
    }
    return here();
  }

  private Origin here() {
    return source.at(parser.currentTokenLocation().getLineNr());
  }
}
