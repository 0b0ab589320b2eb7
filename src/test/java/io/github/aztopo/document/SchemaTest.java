package io.github.aztopo.document;

import static io.github.aztopo.document.Documents.*;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import com.google.common.io.MoreFiles;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.value.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** Holds the published JSON Schema to the reader. */
class SchemaTest {
  private static final Path FILE = Path.of("schema", "topology-v1.schema.json");
  private static final ObjectMapper JSON = new ObjectMapper();

  private final JsonNode published = JSON.readTree(FILE.toFile());
  private final JsonSchema schema =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(published);

  SchemaTest() throws IOException {}

  @Test
  void itHasExactlyTheReadersFields() throws IOException {
    JsonNode generated = SchemaGenerator.generate();
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(FILE, Json.write(json -> JSON.writeTree(json, generated)));
      return;
    }

    assertThat(withoutDescriptions(published))
        .as("the schema, which `mvn test -Dtest=SchemaTest -Dgolden.update=true` rewrites")
        .isEqualTo(withoutDescriptions(generated));
    assertThat(fields(""))
        .containsExactlyInAnyOrderElementsOf(
            Sets.union(TopologyDocument.FIELDS, Set.of("$schema")));
    assertThat(fields("/definitions/vmGroup"))
        .containsExactlyInAnyOrderElementsOf(GroupReader.FIELDS);
    assertThat(fields("/definitions/mappingRule"))
        .containsExactlyInAnyOrderElementsOf(privateFields(MappingFile.class));
    assertThat(fields("/definitions/selector"))
        .containsExactlyInAnyOrderElementsOf(privateFields(MappingFileSelector.class));
  }

  @Test
  void everyExampleIsValid() throws IOException {
    List<Path> files = new ArrayList<>(List.of(RoundTripTest.VERSION_1));
    for (String directory : List.of("documents", "mappings", "rules")) {
      files.addAll(MoreFiles.listFiles(Path.of("examples", directory)));
    }
    for (Path file : files) {
      assertThat(schema.validate(yaml(Files.readString(file)))).as("%s", file).isEmpty();
    }
  }

  @Test
  void whatIsWrittenIsValid() throws IOException {
    for (int seed = 0; seed < 10; seed++) {
      Topology topology = RandomTopologies.of(seed);
      assertThat(schema.validate(JSON.readTree(TopologyDocument.toJson(topology)))).isEmpty();
      assertThat(schema.validate(yaml(TopologyDocument.toYaml(topology)))).isEmpty();
    }
  }

  /** In each map of a document, adds a stray field, and removes and spoils each field in turn. */
  @Test
  void itRefusesWhatTheReaderRefusesAndNoMore() throws IOException {
    JsonNode document = yaml(Files.readString(RoundTripTest.VERSION_1));
    List<ObjectNode> maps = new ArrayList<>();
    collectMaps(document, maps);
    assertThat(maps).hasSizeGreaterThan(50);

    for (ObjectNode map : maps) {
      ObjectNode original = map.deepCopy();
      map.set("stray", JSON.readTree("[[{}]]"));
      assertThat(schema.validate(document)).as("%s", map).isNotEmpty();
      assertThat(refusal(document)).as("%s", map).isNotEmpty();
      map.remove("stray");
      for (String field : ImmutableList.copyOf(original.fieldNames())) {
        JsonNode value = map.remove(field);
        assertAgreement(document, "needs");
        map.put(field, "wrong");
        assertAgreement(document, "must be");
        map.set(field, value);
      }
    }
  }

  /** The reader also refuses what no schema can see, such as an ambiguous name. */
  private void assertAgreement(JsonNode document, String wordsOfAShapeError) {
    String refusal = refusal(document);
    Set<?> violations = schema.validate(document);
    if (violations.isEmpty()) {
      assertThat(refusal).doesNotContain(wordsOfAShapeError);
    } else {
      assertThat(refusal).as("%s", violations).isNotEmpty();
    }
  }

  private static String refusal(JsonNode document) {
    try {
      topology(document.toString());
      return "";
    } catch (InputException e) {
      return e.getMessage();
    }
  }

  private static void collectMaps(JsonNode node, List<ObjectNode> maps) {
    if (node instanceof ObjectNode map) {
      maps.add(map);
    }
    node.forEach(child -> collectMaps(child, maps));
  }

  private static JsonNode yaml(String text) {
    return JSON.valueToTree(new Yaml().load(text));
  }

  private List<String> fields(String pointer) {
    return ImmutableList.copyOf(published.at(pointer + "/properties").fieldNames());
  }

  private static List<String> privateFields(Class<?> reader) {
    try {
      var field = reader.getDeclaredField("FIELDS");
      field.setAccessible(true);
      return ((List<?>) field.get(null)).stream().map(Object::toString).toList();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(reader + " no longer lists its FIELDS.", e);
    }
  }

  private static JsonNode withoutDescriptions(JsonNode schema) {
    List<ObjectNode> maps = new ArrayList<>();
    collectMaps(schema, maps);
    maps.forEach(map -> map.remove("description"));
    return schema;
  }
}
