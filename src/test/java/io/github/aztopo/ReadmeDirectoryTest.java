package io.github.aztopo;

import static io.github.aztopo.rules.RuleLanguage.beReachableFrom;
import static io.github.aztopo.rules.RuleLanguage.haveNoPublicEntry;
import static io.github.aztopo.rules.RuleLanguage.internet;
import static io.github.aztopo.rules.RuleLanguage.not;
import static io.github.aztopo.rules.RuleLanguage.ports;
import static io.github.aztopo.rules.RuleLanguage.vms;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.junit.TopologyTests;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.testing.Run;
import io.github.aztopo.testing.TerraformWorkspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The README's test of a directory that has never been applied. */
class ReadmeDirectoryTest {
  @TempDir Path infra;

  @BeforeEach
  void wireTiers() throws IOException {
    new TerraformWorkspace(infra).withCase("tiers");
    Run generated =
        Run.of(
            "associate --shared-prefix --format terraform",
            infra,
            "--out",
            infra.resolve("associations.tf"));
    assertThat(generated.exit()).as(generated.err()).isZero();
  }

  @TestFactory
  Stream<DynamicTest> network() {
    return TopologyTests.of(
        Topologies.read(infra),
        AzureRules.all(),
        vms().named("db-*").should(haveNoPublicEntry()).because("databases stay private"),
        vms().should(not(beReachableFrom(internet(), ports(22, 3389)))));
  }

  @Test
  void laterVariablesWinOnTheCommandLine(@TempDir Path subnets) throws IOException {
    new TerraformWorkspace(subnets).withCase("subnets").write("stage.tfvars", "env = \"Stage\"");
    Path stage = subnets.resolve("stage.tfvars");

    assertThat(Run.of("check --var env=Prod", subnets, "--var-file", stage).out())
        .contains("10.2.4.0/20");
    assertThat(
            Run.of("check", subnets, "--var-file", stage, "--var", "env=Dev", "--var", "env=Prod")
                .out())
        .contains("10.3.4.0/20");
  }
}
