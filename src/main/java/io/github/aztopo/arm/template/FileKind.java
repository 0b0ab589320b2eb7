package io.github.aztopo.arm.template;

import com.fasterxml.jackson.core.JsonParser;
import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Source;
import java.io.IOException;

/** What a JSON file is to a deployment, told from its first fields. */
enum FileKind {
  /** A template or a Bicep snapshot. */
  TEMPLATE,
  PARAMETERS,
  OTHER;

  static FileKind of(Source source) {
    try {
      return Json.readLeniently(source, FileKind::of);
    } catch (InputException notJson) {
      return OTHER;
    }
  }

  private static FileKind of(JsonParser parser) throws IOException {
    FileKind kind = OTHER;
    parser.nextToken();
    for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
      parser.nextToken();
      switch (Names.fold(field)) {
        case "$schema" -> {
          String schema = Names.fold(parser.getText());
          return schema.contains("deploymentparameters")
              ? PARAMETERS
              : schema.contains("deploymenttemplate") ? TEMPLATE : OTHER;
        }
        case "predictedresources", "languageversion" -> {
          return TEMPLATE;
        }
        case "resources" -> kind = TEMPLATE;
        case "contentversion", "parameters" -> kind = kind == OTHER ? PARAMETERS : kind;
        case "apiprofile",
            "comments",
            "definitions",
            "diagnostics",
            "functions",
            "metadata",
            "outputs",
            "variables" -> {}
        default -> {
          return OTHER;
        }
      }
      parser.skipChildren();
    }
    return kind;
  }
}
