package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.aztopo.Topologies;
import io.github.aztopo.junit.TopologyTests;
import io.github.aztopo.model.Topology;
import io.github.aztopo.report.CheckReport;
import io.github.aztopo.rules.Baseline;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.rules.azure.AzureRules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class CompanyRulesTest {
  private static final String UNTIDY = "../terraform/tiers/recorded/state.json";

  @TestFactory
  Stream<DynamicTest> theShopKeepsThem() {
    return TopologyTests.of(Topologies.read(FakeAzure.SHOP), CompanyRules.ALL);
  }

  @Test
  void theCommandLineFindsTheSameFromYaml() throws IOException, InterruptedException {
    Topology topology = Topologies.read(Path.of(UNTIDY));
    Report report = RuleSet.of(AzureRules.all(), CompanyRules.ALL).evaluate(topology);

    Process aztopo =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                "../../target/aztopo-cli.jar",
                "check",
                UNTIDY,
                "--rules=src/test/resources/company-rules.yaml",
                "--format=json")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();

    assertEquals(
        CheckReport.json(Baseline.of().apply(report), topology),
        new String(aztopo.getInputStream().readAllBytes(), UTF_8));
    assertEquals(1, aztopo.waitFor());
    assertEquals(
        Set.of("pairs", "names", "zones", "env"),
        report.findings().stream()
            .map(Finding::rule)
            .filter(id -> CompanyRules.ALL.rules().stream().anyMatch(rule -> rule.id().equals(id)))
            .collect(Collectors.toSet()));
  }
}
