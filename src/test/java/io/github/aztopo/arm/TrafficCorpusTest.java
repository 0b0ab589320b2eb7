package io.github.aztopo.arm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads topologies with security groups, routes, peerings and gateways that Azure accepted. */
@Tag("conformance")
class TrafficCorpusTest {
  private static final Path CORPUS = Path.of("..", "shared", "corpus", "traffic");

  @BeforeAll
  static void needsTheCorpus() {
    assumeTrue(Files.isDirectory(CORPUS));
  }

  static List<Path> accepted() throws IOException {
    try (Stream<Path> files = Files.list(CORPUS)) {
      return files
          .filter(file -> file.getFileName().toString().matches("[^.]*\\.json"))
          .sorted()
          .toList();
    }
  }

  @Test
  void allAreThere() throws IOException {
    assertThat(accepted()).hasSize(39);
  }

  @ParameterizedTest
  @MethodSource("accepted")
  void everyResourceOfAModelledTypeIsRead(Path file) {
    Topology topology = Exports.read(file);
    JsonNode json = Exports.tree(file);

    assertThat(topology.skipped()).noneMatch(ArmDecoder::isModelled);
    assertThat(topology.warnings()).isEmpty();
    assertThat(
            Streams.stream(json).flatMap(body -> Ref.tryParseId(body.path("id").asText()).stream()))
        .isNotEmpty()
        .allMatch(id -> topology.find(id).isPresent());
    assertThat(topology.all(ResourceType.SECURITY_RULE).stream().map(rule -> rule.name()))
        .containsAll(namesIn(json, "securityRules"));
    assertThat(topology.all(ResourceType.APP_GATEWAY_LISTENER))
        .hasSize(namesIn(json, "httpListeners").size() + namesIn(json, "listeners").size())
        .allMatch(listener -> listener.unknownAttributes().isEmpty());
  }

  private static List<String> namesIn(JsonNode resources, String list) {
    return Streams.stream(resources)
        .flatMap(body -> Streams.stream(body.path("properties").path(list)))
        .map(child -> child.path("name").asText())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("accepted")
  void survivesBeingWrittenAsADocument(Path file) {
    Exports.assertSurvivesADocument(Exports.read(file));
  }

  @ParameterizedTest
  @MethodSource("accepted")
  void theFlattenedFormReadsAlike(Path file) {
    assertThat(Exports.read(Exports.flattened(Exports.tree(file))).resources())
        .isEqualTo(Exports.read(file).resources());
  }
}
