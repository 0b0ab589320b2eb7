package io.github.aztopo.rules;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.rules.Baseline.Entry;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The file of a {@link Baseline}. Users keep it for years: version 1 must always stay readable. */
final class BaselineFile {
  private static final int VERSION = 1;
  private static final String VERSION_FIELD = "aztopoBaseline";

  private BaselineFile() {}

  static Baseline read(Source source) {
    Node root = Node.read(source);
    if (root.isNull()) {
      return Baseline.of();
    }
    checkVersion(root);
    root.only(VERSION_FIELD, "suppressions", "findings");
    List<Suppression> suppressions = new ArrayList<>();
    for (Node node : items(root, "suppressions")) {
      node.only("rule", "resource", "reason");
      String rule = text(node, "rule");
      String resource = text(node, "resource");
      String reason = node.get("reason").text();
      suppressions.add(node.placing(() -> new Suppression(rule, resource, reason)));
    }
    Map<FindingKey, Entry> entries = new HashMap<>();
    for (Node node : items(root, "findings")) {
      node.only("rule", "type", "resource", "count", "warnings", "offenders", "reason");
      if (entries.put(key(node), entry(node)) != null) {
        throw node.error("This rule and resource are listed twice. Remove one entry.");
      }
    }
    return new Baseline(suppressions, entries);
  }

  private static void checkVersion(Node root) {
    if (!root.isMap() || root.find(VERSION_FIELD).isEmpty()) {
      throw root.error(
          "This is not a baseline: it lacks \"" + VERSION_FIELD + "\": 1. Check the path.");
    }
    Node version = root.get(VERSION_FIELD);
    if (version.integer() != VERSION) {
      throw version.error(
          "This baseline has version "
              + version.integer()
              + ", and this aztopo reads version "
              + VERSION
              + ". Upgrade aztopo.");
    }
  }

  private static List<Node> items(Node root, String field) {
    return root.find(field).map(Node::list).orElse(ImmutableList.of());
  }

  private static FindingKey key(Node node) {
    if (node.find("type").isEmpty() && node.find("resource").isEmpty()) {
      return FindingKey.of(text(node, "rule"), Optional.empty());
    }
    ResourceType<?> type = node.get("type").parse(ResourceType::ofCollectionName);
    return new FindingKey(text(node, "rule"), type.collectionName(), node.get("resource").text());
  }

  private static Entry entry(Node node) {
    int count = node.find("count").map(Node::integer).orElse(1);
    if (count < 1) {
      throw node.get("count")
          .error("\"count\" must be 1 or more. To accept none, remove the entry.");
    }
    int warnings = node.find("warnings").map(Node::integer).orElse(0);
    if (warnings < 0 || warnings > count) {
      throw node.get("warnings")
          .error("\"warnings\" must be from 0 to " + count + ", the entry's \"count\".");
    }
    ImmutableSortedSet.Builder<String> offenders = ImmutableSortedSet.naturalOrder();
    items(node, "offenders").forEach(offender -> offenders.add(Names.fold(offender.text())));
    return new Entry(
        count, warnings, offenders.build(), node.find("reason").map(Node::text).orElse(""));
  }

  private static String text(Node node, String field) {
    return node.get(field).text().strip();
  }

  static String write(Set<Suppression> suppressions, Map<FindingKey, Entry> entries) {
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeNumberField(VERSION_FIELD, VERSION);
          json.writeArrayFieldStart("suppressions");
          for (Suppression suppression : suppressions) {
            json.writeStartObject();
            json.writeStringField("rule", suppression.rule());
            json.writeStringField("resource", suppression.resource());
            json.writeStringField("reason", suppression.reason());
            json.writeEndObject();
          }
          json.writeEndArray();
          json.writeArrayFieldStart("findings");
          for (Map.Entry<FindingKey, Entry> entry : entries.entrySet()) {
            write(json, entry.getKey(), entry.getValue());
          }
          json.writeEndArray();
          json.writeEndObject();
        });
  }

  private static void write(JsonGenerator json, FindingKey key, Entry entry) throws IOException {
    json.writeStartObject();
    json.writeStringField("rule", key.rule());
    if (!key.type().isEmpty()) {
      json.writeStringField("type", key.type());
      json.writeStringField("resource", key.resource());
    }
    if (entry.count() > 1) {
      json.writeNumberField("count", entry.count());
    }
    if (entry.warnings() > 0) {
      json.writeNumberField("warnings", entry.warnings());
    }
    if (!entry.offenders().isEmpty()) {
      json.writeArrayFieldStart("offenders");
      for (String offender : entry.offenders()) {
        json.writeString(offender);
      }
      json.writeEndArray();
    }
    if (!entry.reason().isEmpty()) {
      json.writeStringField("reason", entry.reason());
    }
    json.writeEndObject();
  }
}
