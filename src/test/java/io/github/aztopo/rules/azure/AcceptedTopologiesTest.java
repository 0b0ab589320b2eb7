package io.github.aztopo.rules.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.github.aztopo.Topologies;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.terraform.directory.TerraformDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The rules against real material: what Azure accepted or refused, and what people have published.
 */
@Tag("conformance")
class AcceptedTopologiesTest {
  private static final Path CORPUS = Path.of("..", "shared", "corpus");

  @TempDir Path unpacked;

  @BeforeAll
  static void needsTheCorpus() {
    assumeTrue(Files.isDirectory(CORPUS));
  }

  private static List<Path> filesUnder(Path folder, int depth, String names) throws IOException {
    try (Stream<Path> files = Files.walk(folder, depth)) {
      return files.filter(file -> file.getFileName().toString().matches(names)).sorted().toList();
    }
  }

  private static List<Finding> errors(Topology topology) {
    return AzureRules.all().evaluate(topology).findings(Severity.ERROR);
  }

  private void unpack(String archive) throws IOException {
    String file = CORPUS.resolve(archive).toString();
    Process tar = new ProcessBuilder("tar", "-xf", file, "-C", unpacked.toString()).start();
    assertThat(tar.onExit().join().exitValue()).isZero();
  }

  static List<Path> recordings() throws IOException {
    List<Path> traffic = filesUnder(CORPUS.resolve("traffic"), 1, "[^.]*\\.json");
    assertThat(traffic).hasSize(39);
    return ImmutableList.copyOf(
        Iterables.concat(filesUnder(CORPUS.resolve("arm-rest"), 2, ".*\\.json"), traffic));
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void nothingThatAzureAcceptedIsAnError(Path file) {
    Topology topology = Topologies.read(file);

    assertThat(topology.resources()).isNotEmpty();
    assertThat(errors(topology)).isEmpty();
  }

  /**
   * The recordings keep no request, so each is rebuilt from the value that Azure's answer quotes.
   */
  @ParameterizedTest
  @CsvSource({
    "routes--invalid-prefixes, addressPrefix, 10.11.12.13/8",
    "security-rules--destination-port-out-of-range, destinationPortRange, 66600",
    "security-rules--invalid-destination-address-prefix, destinationAddressPrefix, 10.0.0.0/42",
    "security-rules--invalid-source-address-prefix, sourceAddressPrefix, 10.0.0.0/42",
    "security-rules--rule-priority-over-range, priority, 4097",
    "security-rules--rule-priority-under-range, priority, 99",
    "security-rules--source-port-out-of-range, sourcePortRange, 66600",
    "security-rules--too-long-description, description, 140"
  })
  void whatAzureRefusedIsAnErrorWithItsCode(String name, String field, String value)
      throws IOException {
    ObjectMapper json = new ObjectMapper();
    JsonNode recording =
        json.readTree(CORPUS.resolve("traffic/rejected/" + name + ".json").toFile());
    assertThat(recording.at("/responseBody/error/message").asText()).contains(value);
    ObjectNode body = json.createObjectNode();
    body.put("id", recording.get("url").asText().replaceFirst("\\?.*", ""));
    ObjectNode properties = body.putObject("properties");
    if (name.startsWith("routes")) {
      properties.put("nextHopType", "Internet");
    } else {
      properties
          .put("priority", 100)
          .put("access", "Allow")
          .put("direction", "Inbound")
          .put("protocol", "Tcp");
    }
    properties.put(field, field.equals("description") ? "x".repeat(141) : value);

    assertThat(
            errors(
                Topologies.read(
                    Files.writeString(unpacked.resolve("request.json"), body.toString()))))
        .extracting(Finding::azureError)
        .containsExactly(Optional.of(recording.get("errorCode").asText()));
  }

  @Test
  void microsoftsTemplatesDrawNoError() throws IOException {
    unpack("templates.tar.xz");
    List<Path> expansions = filesUnder(unpacked, 3, "azure\\.json");

    assertThat(expansions)
        .hasSize(160)
        .allSatisfy(file -> assertThat(errors(Topologies.read(file))).isEmpty());
  }

  @Test
  void publicDirectoriesDrawOnlyTrueErrors() throws IOException {
    unpack("directories.tar.xz");
    List<String> found = new ArrayList<>();
    for (JsonNode entry : new ObjectMapper().readTree(unpacked.resolve("index.json").toFile())) {
      Path path = unpacked.resolve(entry.get("directory").asText());
      TerraformDirectory directory = TerraformDirectory.at(path);
      JsonNode options = entry.get("variables");
      for (int i = 0; i < options.size(); i += 2) {
        String argument = options.get(i + 1).asText();
        List<String> pair = Splitter.on('=').limit(2).splitToList(argument);
        directory =
            options.get(i).asText().equals("--var")
                ? directory.variable(pair.get(0), pair.get(1))
                : directory.varFile(path.resolve(argument));
      }
      errors(directory.read()).forEach(error -> found.add(path.getFileName() + " " + error.rule()));
    }

    // It asks for a dynamic address, and azurerm 4 makes that Standard, which it then refuses.
    assertThat(found).containsExactly("windows-vmss-self-signed-certs pip-standard-static");
  }
}
