package io.github.aztopo.report;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Ascii;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.escape.Escaper;
import com.google.common.hash.Hashing;
import com.google.common.net.PercentEscaper;
import io.github.aztopo.model.Origin;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.FindingKey;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.Rule;
import io.github.aztopo.rules.Subject;
import io.github.aztopo.value.Json;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Writes a report as SARIF 2.1.0, with every property that GitHub code scanning requires. */
final class Sarif {
  private static final int LONGEST_DESCRIPTION = 1024;
  private static final int MOST_RELATED = 10;
  // GitHub code scanning sets its limit at 25,000 results, and rejects a longer log whole.
  static final int MOST_RESULTS = 24_999;
  private static final Escaper PATH = new PercentEscaper("-._~/", false);
  private static final Pattern DRIVE = Pattern.compile("[A-Za-z]:/");

  private final Report report;
  private final Iterable<String> notes;
  private final String defaultFile;
  private final Multiset<FindingKey> written = HashMultiset.create();

  Sarif(Report report, Iterable<String> notes, String defaultFile) {
    checkArgument(!defaultFile.isBlank(), "The default file is blank. Name the input.");
    this.report = report;
    this.notes = notes;
    this.defaultFile = defaultFile;
  }

  String write() {
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeStringField("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
          json.writeStringField("version", "2.1.0");
          json.writeArrayFieldStart("runs");
          json.writeStartObject();
          writeTool(json);
          writeInvocation(json);
          json.writeArrayFieldStart("results");
          for (Finding finding : Iterables.limit(report.findings(), MOST_RESULTS)) {
            writeResult(json, finding);
          }
          json.writeEndArray();
          json.writeEndObject();
          json.writeEndArray();
          json.writeEndObject();
        });
  }

  private void writeTool(JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("tool");
    json.writeObjectFieldStart("driver");
    json.writeStringField("name", "aztopo");
    json.writeArrayFieldStart("rules");
    for (Rule rule : report.rules()) {
      String description = Ascii.truncate(rule.sentence(), LONGEST_DESCRIPTION, "...");
      json.writeStartObject();
      json.writeStringField("id", rule.id());
      writeText(json, "shortDescription", description);
      writeText(json, "fullDescription", description);
      writeText(json, "help", rule.fix().isEmpty() ? rule.sentence() : rule.fix());
      if (rule.source().isPresent()) {
        json.writeStringField("helpUri", rule.source().get().toString());
      }
      json.writeObjectFieldStart("defaultConfiguration");
      json.writeStringField("level", rule.severity().toString());
      json.writeEndObject();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndObject();
  }

  private void writeInvocation(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("invocations");
    json.writeStartObject();
    json.writeBooleanField("executionSuccessful", true);
    json.writeArrayFieldStart("toolExecutionNotifications");
    for (String note : notes) {
      json.writeStartObject();
      json.writeStringField("level", "note");
      writeText(json, "message", note);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
    json.writeEndArray();
  }

  private void writeResult(JsonGenerator json, Finding finding) throws IOException {
    json.writeStartObject();
    json.writeStringField("ruleId", finding.rule());
    json.writeStringField("level", finding.severity().toString());
    writeText(
        json,
        "message",
        finding.subject()
            + ": "
            + finding.message()
            + (finding.fix().isEmpty() ? "" : " Fix: " + finding.fix())
            + finding.azureError().map(code -> " Azure's error: " + code).orElse(""));
    json.writeArrayFieldStart("locations");
    writeLocation(json, finding.subject());
    json.writeEndArray();
    json.writeArrayFieldStart("relatedLocations");
    for (Subject related : Iterables.limit(ImmutableSet.copyOf(finding.related()), MOST_RELATED)) {
      writeLocation(json, related);
    }
    json.writeEndArray();
    json.writeObjectFieldStart("partialFingerprints");
    json.writeStringField("primaryLocationLineHash", fingerprint(FindingKey.of(finding)));
    json.writeEndObject();
    json.writeEndObject();
  }

  private void writeLocation(JsonGenerator json, Subject subject) throws IOException {
    Optional<Origin> placed = subject.origin().filter(origin -> origin.file().isPresent());
    json.writeStartObject();
    json.writeObjectFieldStart("physicalLocation");
    json.writeObjectFieldStart("artifactLocation");
    json.writeStringField("uri", uri(placed.flatMap(Origin::file).orElse(defaultFile)));
    json.writeEndObject();
    json.writeObjectFieldStart("region");
    json.writeNumberField(
        "startLine", placed.map(Origin::line).orElse(OptionalInt.empty()).orElse(1));
    json.writeEndObject();
    json.writeEndObject();
    writeText(json, "message", subject.toString());
    if (subject.resource().isPresent()) {
      json.writeArrayFieldStart("logicalLocations");
      json.writeStartObject();
      json.writeStringField("name", subject.resource().get().name());
      json.writeStringField("fullyQualifiedName", subject.resource().get().toString());
      json.writeStringField("kind", "resource");
      json.writeEndObject();
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  // GitHub tracks an alert by this property alone. A hash of the line's text, which it would
  // otherwise compute, cannot tell apart the instances of one Terraform block.
  private String fingerprint(FindingKey key) {
    String identity = key.rule() + "\n" + key.type() + "\n" + key.resource();
    int occurrence = written.add(key, 1) + 1;
    return Hashing.sha256().hashString(identity, UTF_8).toString().substring(0, 16)
        + ":"
        + occurrence;
  }

  private static String uri(String file) {
    String path = file.replace('\\', '/');
    if (DRIVE.matcher(path).lookingAt()) {
      return "file:///" + path.substring(0, 2) + PATH.escape(path.substring(2));
    }
    while (path.startsWith("./")) {
      path = path.substring(2);
    }
    return (path.startsWith("/") ? "file://" : "") + PATH.escape(path);
  }

  // In SARIF, braces mark placeholders and "[text](target)" is a link.
  private static void writeText(JsonGenerator json, String field, String text) throws IOException {
    json.writeObjectFieldStart(field);
    json.writeStringField("text", text.replace("{", "{{").replace("}", "}}").replace("](", "] ("));
    json.writeEndObject();
  }
}
