package io.github.aztopo.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonParser;
import io.github.aztopo.model.InputException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Which reader a file is for, told from its content. */
public enum InputKind {
  TERRAFORM,
  AZURE,
  DOCUMENT;

  private static final int HEAD_BYTES = 8_192;

  /**
   * The kind of a source.
   *
   * @throws InputException if it is known to be none of them
   */
  public static InputKind of(Source source) {
    if (source.holdsJson()) {
      return Json.read(source, InputKind::ofJson);
    }
    // These must not reach the YAML reader, whose errors quote the text: it may hold secrets.
    String refusal = refusal(head(source));
    if (refusal != null) {
      throw new InputException(refusal).at(source.name());
    }
    return DOCUMENT;
  }

  private static InputKind ofJson(JsonParser parser) throws IOException {
    InputKind kind = AZURE;
    parser.nextToken();
    for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
      switch (field) {
        case "terraform_version",
            "format_version",
            "serial",
            "lineage",
            "planned_values",
            "values",
            "encrypted_data" -> {
          return TERRAFORM;
        }
        case "value", "data", "id", "properties", "contentVersion" -> {
          return AZURE;
        }
        case "version", "mapping" -> kind = DOCUMENT;
        default -> {}
      }
      parser.nextToken();
      parser.skipChildren();
    }
    return kind;
  }

  /** The first bytes as characters, without the padding of wide encodings. */
  private static String head(Source source) {
    try {
      return source.bytes().slice(0, HEAD_BYTES).asCharSource(ISO_8859_1).read().replace("\0", "");
    } catch (IOException e) {
      throw source.unreadable(e);
    }
  }

  private static @Nullable String refusal(String head) {
    if (head.isBlank()) {
      return "It is empty. If a command was to fill it, see whether that failed.";
    }
    if (head.startsWith("PK\3\4")) {
      return "This is a binary plan or another zip file. For a plan, read what `terraform show -json PLAN` prints.";
    }
    if (head.contains("\"terraform_version\"") || head.contains("\"format_version\"")) {
      return "Other text stands before Terraform's JSON. Remove it; a wrapper around `terraform` may have printed it.";
    }
    if (head.lines()
        .anyMatch(
            line ->
                line.startsWith("resource \"")
                    || line.startsWith("data \"")
                    || line.startsWith("terraform {"))) {
      return "This is Terraform's own syntax. Give the directory of the configuration, or what `terraform show -json` prints.";
    }
    if (head.lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .limit(1)
        .anyMatch(line -> line.matches("[\\w-]+\\s*=.*"))) {
      return "These look like Terraform variables. Give the directory of the configuration, and this file with --var-file.";
    }
    if (head.startsWith("WARNING:") || head.startsWith("ERROR:")) {
      return "It starts with a message, as `az` prints one. Export it again, and keep standard error out of the file.";
    }
    return null;
  }
}
