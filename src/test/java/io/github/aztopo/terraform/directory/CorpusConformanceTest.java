package io.github.aztopo.terraform.directory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import io.github.aztopo.Topologies;
import io.github.aztopo.analysis.NotCompared;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.rules.azure.AzureRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Public directories, against the topologies that real Terraform gave for them. */
@Tag("conformance")
class CorpusConformanceTest {
  private static final Path ARCHIVE = Path.of("../shared/corpus/directories.tar.xz");

  private static final Set<String> RECORDED_TYPES =
      Set.of(
          "networks",
          "subnets",
          "publicIps",
          "nics",
          "ipConfigurations",
          "vms",
          "scaleSets",
          "loadBalancers",
          "frontends",
          "pools",
          "poolAddresses",
          "probes",
          "loadBalancingRules",
          "natRules",
          "natPools",
          "outboundRules",
          "trafficManagerProfiles",
          "endpoints");
  private static final String LATER_ATTRIBUTES =
      ".*(securityGroup|routeTable|natGateway|delegations|serviceEndpoints|appGatewayPools)";

  @TempDir static Path unpacked;

  @TestFactory
  Stream<DynamicTest> everyDirectoryIsRead() throws IOException {
    assumeTrue(Files.exists(ARCHIVE));
    Process tar =
        new ProcessBuilder("tar", "-xf", ARCHIVE.toString(), "-C", unpacked.toString()).start();
    assertThat(tar.onExit().join().exitValue()).isZero();
    Path root = unpacked;
    List<JsonNode> index =
        new ObjectMapper().readTree(root.resolve("index.json").toFile()).findParents("directory");
    assertThat(index).hasSize(38);
    return index.stream()
        .map(
            entry ->
                DynamicTest.dynamicTest(
                    entry.get("directory").asText(),
                    () -> check(root.resolve(entry.get("directory").asText()), entry)));
  }

  private static void check(Path path, JsonNode entry) {
    TerraformDirectory directory = with(TerraformDirectory.at(path), entry.get("variables"), path);
    Topology alone = directory.read();
    assertThat(alone.resources()).isNotEmpty();
    assertThat(alone.unplaced()).isEmpty();

    if (!entry.get("expected").asBoolean()) {
      return;
    }
    Topology expected = Topologies.read(path.resolve("expected-topology.json"));
    Topology read = with(directory, entry.get("values"), path).read();

    TopologyDiff diff = TopologyDiff.between(expected, read);

    assertThat(alone.resources()).hasSameSizeAs(read.resources());
    assertThat(errors(alone)).as("a hole causes no error").isSubsetOf(errors(read));
    assertThat(diff.removed()).isEmpty();
    assertThat(diff.removedAssociations()).isEmpty();
    // What was recorded lacks azapi's resources, and the types and attributes modelled since.
    assertThat(diff.added())
        .filteredOn(added -> RECORDED_TYPES.contains(added.id().type().collectionName()))
        .allMatch(added -> added.origin().toString().contains("azapi_"));
    assertThat(diff.changed().stream().flatMap(change -> change.attributes().stream()))
        // The recordings miss these two where a NIC writes their former names.
        .filteredOn(
            change ->
                !change.toString().matches("(ipForwarding|acceleratedNetworking): false -> true"))
        .allMatch(
            change -> change.before().isEmpty() && change.attribute().matches(LATER_ATTRIBUTES));
    assertThat(diff.notCompared())
        .extracting(NotCompared::message)
        // One recording holds the ID of a target with a subscription that was made up.
        .filteredOn(message -> !message.endsWith(": resourceId."))
        .noneMatch(message -> message.contains("new topology does not tell"));
  }

  private static List<String> errors(Topology topology) {
    return AzureRules.all().evaluate(topology).findings().stream()
        .filter(finding -> finding.severity() == Severity.ERROR)
        .map(Finding::rule)
        .toList();
  }

  private static TerraformDirectory with(TerraformDirectory plain, JsonNode options, Path path) {
    TerraformDirectory directory = plain;
    for (int i = 0; i < options.size(); i += 2) {
      String argument = options.get(i + 1).asText();
      List<String> pair = Splitter.on('=').limit(2).splitToList(argument);
      directory =
          switch (options.get(i).asText()) {
            case "--var" -> directory.variable(pair.get(0), pair.get(1));
            case "--value" -> directory.value(pair.get(0), pair.get(1));
            default -> directory.varFile(path.resolve(argument));
          };
    }
    return directory;
  }
}
