package io.github.aztopo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.Topologies;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.model.Topology;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateCommandsTest {
  private static final Path TIERS = Path.of("examples", "templates", "tiers.json");
  private static final Path STATE = Cases.recorded("tiers", "state.json");

  @TempDir Path folder;

  @Test
  void theTemplateIsTheTerraformCase() {
    Topology topology =
        Topologies.reader()
            .add(Path.of("examples/templates/tiers.json"))
            .templates(deployment -> deployment.resourceGroup("test-rg").location("eastus"))
            .read()
            .topology();

    assertThat(topology.resources()).hasSameSizeAs(Topologies.read(STATE).resources());
    assertThat(TopologyDiff.between(Topologies.read(STATE), topology).isEmpty()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check",
        "check --format json",
        "check --format sarif",
        "associate",
        "associate --format json",
        "outage",
        "outage --format json",
        "convert --to yaml",
        "convert --to json",
        "convert --to mermaid",
        "convert --to dot"
      })
  void everyCommandWorksWithNoOptionsAndPrintsNoMarker(String command) {
    Run run = Run.of(command + " --shared-prefix", TIERS);

    assertThat(run.exit()).as(run.err()).isLessThan(2);
    assertThat(run.out()).containsAnyOf("app-", "poc-vnet").matches("\\p{ASCII}*");
  }

  @Test
  void aHoleIsNeverWrittenAsTerraform() {
    Run run = Run.of("convert --to terraform", TIERS);

    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("--resource-group NAME");
    assertThat(Run.of("convert --to terraform --resource-group g --location eastus", TIERS).out())
        .contains("poc-vnet")
        .matches("\\p{ASCII}*");
  }

  @Test
  void theOptionsServeEitherSideOfADiff() {
    assertThat(Run.of("diff --resource-group test-rg --location eastus", STATE, TIERS).exit())
        .isZero();
  }

  @Test
  void parametersComeAsAnOptionOrAnInput() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("p.json"),
            """
        {"parameters": {"location": {"value": "West US"}, "adminPassword": {"value": "CANARY"}}}
        """);
    Run run = Run.of("convert --to yaml", TIERS, file);

    assertThat(run.out()).contains("westus").doesNotContain("CANARY");
    assertThat(Run.of("convert --to yaml", TIERS, "--parameters", file)).isEqualTo(run);
    assertThat(Run.of("check", file).err()).contains("Give its template too.");
  }

  @Test
  void anOptionThatNoInputUsesIsRefused() {
    assertThat(Run.of("check --location eastus", STATE).err()).contains("no input is one");
  }
}
