package io.github.aztopo.arm;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads recordings of real Azure responses, whose index gives independent counts. */
@Tag("conformance")
class AzureCorpusTest {
  private static final Path CORPUS = Path.of("..", "shared", "corpus");
  private static final String INSTANCE = "/virtualmachinescalesets/";

  @BeforeAll
  static void needsTheCorpus() {
    assumeTrue(Files.isDirectory(CORPUS));
  }

  private static Stream<List<String>> index(String directory) throws IOException {
    return Files.readAllLines(CORPUS.resolve("SOURCES.tsv")).stream()
        .filter(line -> line.startsWith(directory + "/"))
        .map(Splitter.on('\t')::splitToList);
  }

  static Stream<String> accepted() throws IOException {
    return index("arm-rest").map(row -> row.get(0));
  }

  static Stream<String> samples() throws IOException {
    return index("arm-spec-examples").map(row -> row.get(0));
  }

  static Stream<String> rejected() throws IOException {
    return index("arm-rejected").map(row -> row.get(0));
  }

  /** The index counts each scale-set instance, which the model folds into its scale set. */
  @ParameterizedTest
  @MethodSource("accepted")
  void countsAgreeWithTheIndex(String file) throws IOException {
    Topology topology = Exports.read(CORPUS.resolve(file));
    JsonNode json = Exports.tree(CORPUS.resolve(file));
    List<String> instanceMembers =
        json.findValues("backendIPConfigurations").stream()
            .flatMap(members -> members.findValuesAsText("id").stream())
            .filter(id -> Names.fold(id).contains(INSTANCE))
            .toList();
    long memberships =
        topology.associations().stream().filter(it -> it.pool().isPresent()).count()
            + topology.all(POOL_ADDRESS).size();

    List<Number> counts =
        List.of(
            topology.all(VM).size() + instanceBodies(json, "virtualmachines"),
            topology.all(NIC).size() + instanceBodies(json, "networkinterfaces"),
            topology.all(LOAD_BALANCER).size(),
            memberships + instanceMembers.size(),
            topology.all(SUBNET).size(),
            topology.all(ENDPOINT).size());

    List<String> row =
        index("arm-rest").filter(it -> it.get(0).equals(file)).findFirst().orElseThrow();
    List<String> expected = new ArrayList<>(row.subList(6, 12));
    if (file.endsWith("lb-ip-based-pools.json")) {
      // The index's 8 includes two addresses that only the stale copy of the pool bap2 still has.
      expected.set(3, "6");
    }
    assertThat(Lists.transform(counts, Number::toString)).isEqualTo(expected);
    // That table states two records and holds one.
    assertThat(topology.warnings()).hasSize(file.endsWith("resource-graph-table-vms.json") ? 1 : 0);
    for (String member : instanceMembers) {
      String scaleSet = member.substring(0, Names.fold(member).indexOf("/virtualmachines/"));
      assertThat(topology.get(SCALE_SET, scaleSet).references()).anyMatch(it -> it.type() == POOL);
    }
  }

  private static long instanceBodies(JsonNode json, String type) {
    return Streams.stream(json)
        .map(body -> Names.fold(body.path("id").asText()))
        .filter(id -> id.matches(".*" + INSTANCE + ".*/" + type + "/[^/]+"))
        .count();
  }

  @ParameterizedTest
  @MethodSource("accepted")
  void theFlattenedFormReadsAlike(String file) {
    JsonNode json = Exports.tree(CORPUS.resolve(file));
    JsonNode flat = json.has("data") ? json : Exports.flattened(json);
    assertThat(Exports.read(flat)).isEqualTo(Exports.read(CORPUS.resolve(file)));
  }

  @ParameterizedTest
  @MethodSource("accepted")
  void survivesBeingWrittenAsADocument(String file) {
    Exports.assertSurvivesADocument(Exports.read(CORPUS.resolve(file)));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aSampleIsRefusedButTheResponseInItLoads(String file) {
    assertThatThrownBy(() -> Exports.read(CORPUS.resolve(file)))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("not an Azure resource", "responses");
    assertThat(
            Exports.read(Exports.tree(CORPUS.resolve(file)).at("/responses/200/body")).resources())
        .isNotEmpty();
  }

  @ParameterizedTest
  @MethodSource("rejected")
  void anErrorBodyIsRefusedWithItsCode(String file) {
    JsonNode exchange = Exports.tree(CORPUS.resolve(file));
    assertThatThrownBy(() -> Exports.read(exchange.get("responseBody")))
        .hasMessageContaining("(" + exchange.get("errorCode").asText() + ")");
  }
}
