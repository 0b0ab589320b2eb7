package io.github.aztopo.arm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.arm.export.AzureJson;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.Topology;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Azure JSON for tests, and the other shapes in which Azure's tools print it. */
final class Exports {
  static final ObjectMapper MAPPER = new ObjectMapper();
  static final Path SHOP = Path.of("src/test/resources/io/github/aztopo/arm/shop.json");
  static final String NETWORK_PROVIDER =
      "/subscriptions/s1/resourceGroups/shop/providers/Microsoft.Network";

  private Exports() {}

  static JsonNode tree(Path file) {
    try {
      return MAPPER.readTree(file.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Topology read(Path file) {
    return AzureJson.read(List.of(Source.of(file)));
  }

  /** Reads each text as a file, 1.json and so on. {@code NET} stands for the start of an ID. */
  static Topology read(Object... files) {
    List<Source> sources = new ArrayList<>();
    for (Object json : files) {
      sources.add(
          Source.of(
              (sources.size() + 1) + ".json",
              json.toString().replace("\"NET/", '"' + NETWORK_PROVIDER + "/")));
    }
    return AzureJson.read(sources);
  }

  /** As {@code az} prints it: no {@code properties} level, its own spelling, and explicit nulls. */
  static JsonNode flattened(JsonNode node) {
    if (node.isArray()) {
      ArrayNode items = MAPPER.createArrayNode();
      node.forEach(item -> items.add(flattened(item)));
      return items;
    }
    if (!node.isObject()) {
      return node;
    }
    ObjectNode flat = MAPPER.createObjectNode();
    if (node.has("id")) {
      Stream.of(
              "zones",
              "tags",
              "sku",
              "subnet",
              "publicIpAddress",
              "probe",
              "backendAddressPools",
              "primary")
          .forEach(flat::putNull);
    }
    for (Map.Entry<String, JsonNode> field : node.properties()) {
      switch (field.getKey()) {
        case "properties" -> flat.setAll((ObjectNode) flattened(field.getValue()));
        case "tags" -> flat.set("tags", field.getValue());
        default -> flat.set(field.getKey().replace("IP", "Ip"), flattened(field.getValue()));
      }
    }
    return flat;
  }

  static void assertSurvivesADocument(Topology topology) {
    for (String text :
        List.of(TopologyDocument.toYaml(topology), TopologyDocument.toJson(topology))) {
      Topology copy = Cases.document(text).topology(Optional.empty());
      TopologyDiff diff = TopologyDiff.between(topology, copy);
      assertThat(diff.isEmpty()).as(diff.toString()).isTrue();
      assertThat(copy).isEqualTo(topology);
    }
  }

  /** As a Resource Graph table. */
  static ObjectNode table(JsonNode resources) {
    ObjectNode table = MAPPER.createObjectNode();
    List<String> columns = List.of("location", "id", "sku", "zones", "tags", "properties");
    columns.forEach(name -> table.withArrayProperty("columns").addObject().put("name", name));
    for (JsonNode resource : resources) {
      ArrayNode row = table.withArrayProperty("rows").addArray();
      columns.forEach(name -> row.add(resource.get(name)));
    }
    return table;
  }
}
