package io.github.aztopo.arm.template;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.LimitException;
import io.github.aztopo.value.Limits;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.io.IOException;

/** Reads JSON as Azure does: with comments, strings of several lines and trailing commas. */
final class TemplateJson {
  private TemplateJson() {}

  static Node read(Source source) {
    try {
      Limits.checkFileSize(source.bytes().size());
    } catch (LimitException e) {
      throw e.at(source.name());
    } catch (IOException e) {
      throw source.unreadable(e);
    }
    return Json.readLeniently(
        source,
        parser -> {
          if (parser.nextToken() == null) {
            throw new InputException("It is empty.").at(source.name());
          }
          Node root = Node.read(source, counting(source, parser));
          if (parser.nextToken() != null) {
            throw new InputException("A second JSON value starts here. Keep one to a file.")
                .at(source.at(parser.currentTokenLocation().getLineNr()));
          }
          return root;
        });
  }

  /** A file of short values, such as a list of digits, takes forty times its size as a tree. */
  private static JsonParser counting(Source source, JsonParser parser) {
    return new JsonParserDelegate(parser) {
      private int tokens;

      @Override
      public JsonToken nextToken() throws IOException {
        if (++tokens > Limits.ELEMENTS) {
          throw new InputException("The file holds over a million names and values. Split it.")
              .at(source.name());
        }
        return super.nextToken();
      }
    };
  }
}
