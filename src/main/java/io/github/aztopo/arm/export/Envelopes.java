package io.github.aztopo.arm.export;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.base.Ascii;
import io.github.aztopo.arm.ArmDecoder;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Fields;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the resources in a source, whatever arrays, pages and tables they are wrapped in. */
final class Envelopes {
  private static final String EXPORT =
      " Export the resources with \"az graph query\" or \"az network lb list\" and the like.";

  private final Source source;
  private final BoundedParser parser;
  private final Pages pages;
  private final ArmDecoder decoder;

  private Envelopes(Source source, JsonParser parser, Pages pages, ArmDecoder decoder) {
    this.source = source;
    this.parser = new BoundedParser(source, parser);
    this.pages = pages;
    this.decoder = decoder;
  }

  static void read(Source source, Pages pages, ArmDecoder decoder) {
    Json.read(source, parser -> new Envelopes(source, parser, pages, decoder).readAll());
  }

  /** Reads every value in the file, since pages are often appended to one. */
  private List<String> readAll() throws IOException {
    if (parser.nextToken() == null) {
      throw new InputException("The file is empty. Check that the export succeeded.")
          .at(source.name());
    }
    List<String> ids = new ArrayList<>();
    do {
      readValue(ids);
    } while (parser.nextToken() != null);
    return ids;
  }

  /** Reads the current value, and adds to {@code ids} those of the resources directly in it. */
  private void readValue(List<String> ids) throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT -> readObject(ids);
      case START_ARRAY -> {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          parser.startResource();
          readValue(ids);
        }
      }
      default ->
          throw new InputException(
                  "This is a single value where an Azure resource should be." + EXPORT)
              .at(parser.origin());
    }
  }

  private void readObject(List<String> ids) throws IOException {
    parser.startResource();
    Origin origin = parser.origin();
    Map<String, Node> fields = new LinkedHashMap<>();
    List<String> contained = null;
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      JsonToken start = parser.nextToken();
      boolean isData = name.equalsIgnoreCase("data");
      boolean isContent =
          start == JsonToken.START_ARRAY
              ? isData || name.equalsIgnoreCase("value")
              : isData && start == JsonToken.START_OBJECT;
      if (isContent && !view(origin, fields).has("id")) {
        contained = new ArrayList<>();
        if (start == JsonToken.START_ARRAY) {
          readValue(contained);
        } else {
          readTable(contained);
        }
      } else {
        parser.readField(fields);
      }
    }
    Fields body = view(origin, fields);
    if (contained != null) {
      pages.add(body, contained);
    } else if (startsAsId(textOf(body, "id"))) {
      accept(body, ids);
    } else {
      throw body.error(refusal(body, fields.keySet()));
    }
  }

  private Fields view(Origin origin, Map<String, Node> fields) {
    return decoder.response(Node.ofMap(origin, fields));
  }

  private static boolean startsAsId(String text) {
    return Stream.of("/subscriptions/", "/providers/")
        .anyMatch(start -> text.regionMatches(true, 0, start, 0, start.length()));
  }

  private static String textOf(Fields object, String name) {
    Node value = object.peek(name);
    return value == null ? "" : value.textOrEmpty();
  }

  private void accept(Fields resource, List<String> ids) {
    ids.add(resource.required("id", resource::name).orElseThrow());
    decoder.addResponse(resource);
  }

  /** Resource Graph's table: the names of the columns, then a list of values for each resource. */
  private void readTable(List<String> ids) throws IOException {
    Origin origin = parser.origin();
    Map<String, Node> fields = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      boolean isRows = parser.currentName().equalsIgnoreCase("rows");
      if (parser.nextToken() == JsonToken.START_ARRAY
          && isRows
          && view(origin, fields).has("columns")) {
        List<String> columns = columns(view(origin, fields));
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          parser.startResource();
          readRow(columns, Node.read(source, parser), ids);
        }
      } else {
        parser.readField(fields);
      }
    }
    Fields table = view(origin, fields);
    if (!table.has("columns")) {
      throw table.error("\"data\" is neither a list nor a table of Azure resources." + EXPORT);
    }
    // Rows that came before their columns had to wait.
    Optional.ofNullable(table.peek("rows"))
        .ifPresent(rows -> rows.list().forEach(row -> readRow(columns(table), row, ids)));
  }

  private static List<String> columns(Fields table) {
    return table.each("columns", column -> column.required("name", column::name));
  }

  private void readRow(List<String> columns, Node row, List<String> ids) {
    if (row.list().size() != columns.size()) {
      throw row.error(
          "This row has "
              + row.list().size()
              + " values for "
              + columns.size()
              + " columns. Export the table again.");
    }
    Map<String, Node> fields = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      fields.put(columns.get(i), row.list().get(i));
    }
    accept(view(row.origin(), fields), ids);
  }

  private static String refusal(Fields body, Set<String> fieldNames) {
    if (textOf(body, "$schema").contains("deployment") || body.has("contentVersion")) {
      return "This is an ARM template or its parameters. Give each as a file of its own, with \"$schema\" as its first field.";
    }
    Node wrapped = body.peek("error");
    Fields error = wrapped != null && wrapped.isMap() ? body.objects("error").get(0) : body;
    if (error.has("code") && error.has("message")) {
      return "This is an error that Azure returned ("
          + Ascii.truncate(textOf(error, "code"), 80, "...")
          + "), not a resource. Read its message, correct the command and export again.";
    }
    return "This JSON is not an Azure resource, which has an \"id\" that starts /subscriptions/, nor a page of them"
        + (fieldNames.isEmpty()
            ? "."
            : ": its fields are " + Ascii.truncate(Names.list(fieldNames), 200, "...") + ".")
        + EXPORT
        + " A topology document starts with \"version\": 1.";
  }
}
