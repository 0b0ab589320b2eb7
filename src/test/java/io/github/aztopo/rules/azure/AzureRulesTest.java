package io.github.aztopo.rules.azure;

import static io.github.aztopo.rules.azure.Parts.internalLb;
import static io.github.aztopo.rules.azure.Parts.joins;
import static io.github.aztopo.rules.azure.Parts.lb;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.pool;
import static io.github.aztopo.rules.azure.Parts.times;
import static io.github.aztopo.rules.azure.Parts.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.Topologies;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Topology;
import io.github.aztopo.report.CheckReport;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.NotChecked;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.Rule;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.rules.Subject;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.Golden;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AzureRulesTest {
  private static final Path MANUAL = Path.of("docs", "azure-rules.md").toAbsolutePath();
  private static final String REFERENCE = "## The rules\n";

  private static Report check(String name, String file) {
    return AzureRules.all().evaluate(TerraformJson.read(Source.of(Cases.recorded(name, file))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"state.json", "terraform.tfstate", "plan.json"})
  void theSubnetsCaseGivesTheMisalignedBlockAlone(String file) {
    assertThat(check("subnets", file).findings())
        .singleElement()
        .hasToString(
            """
            error [cidr-well-formed] subnet hub-vnet/ClientDataSubnet (azurerm_subnet.subnet["ClientDataSubnet"])
              10.1.4.0/20 is misaligned: its block is 10.1.0.0/20, which would cover hub-vnet/GatewaySubnet, hub-vnet/InboundDNSSubnet, hub-vnet/Common.
              See: subnet hub-vnet/GatewaySubnet (azurerm_subnet.subnet["GatewaySubnet"])
              See: subnet hub-vnet/InboundDNSSubnet (azurerm_subnet.subnet["InboundDNSSubnet"])
              See: subnet hub-vnet/Common (azurerm_subnet.subnet["Common"])
              Fix: Write the first address of a free block and its length, such as 10.0.1.0/24.\
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"state.json", "terraform.tfstate"})
  void theTrafficCaseGivesThePriorities(String file) {
    assertThat(check("traffic", file).findings())
        .extracting(finding -> finding.rule() + ": " + finding.message())
        .containsExactly(
            "tm-priority-unique: traf-eastus-01/0 and traf-eastus-01/1 both have priority 1.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tiers", "counted", "zones"})
  void theOtherCasesHaveNoError(String name) {
    for (String file : List.of("state.json", "terraform.tfstate", "plan.json")) {
      assertThat(check(name, file).findings(Severity.ERROR)).as(file).isEmpty();
    }
  }

  @Test
  void aPlanIsNotBlamedForWhatItLeavesUnknown() {
    Report plan = check("zones", "plan.json");
    assertThat(plan.findings()).isEmpty();
    assertThat(plan.notChecked())
        .extracting(NotChecked::rule)
        .contains("sku-no-mixing", "rule-without-backends");
  }

  @Test
  void checkingFromAUnitTest() {
    Topology topology = Topologies.read(Path.of("examples/terraform/tiers/recorded/state.json"));

    AzureRules.all().check(topology);

    Report report = AzureRules.get("rule-without-backends").evaluate(topology);
    assertThat(report.findings()).hasSize(2);
  }

  @Test
  void aFaultyAssociationIsPlacedWhereItWasDeclared() {
    Origin origin = Origin.ofLine("shop.yaml", 7);
    Topology topology =
        with(internalLb("lb"), nic("n"), joins("n", "lb/pp").withOrigin(origin)).build();
    assertThat(AzureRules.all().evaluate(topology).findings())
        .singleElement()
        .extracting(finding -> finding.subject().origin())
        .isEqualTo(Optional.of(origin));
  }

  @Test
  void aFindingListsTheFirstTenOfManyResources() {
    Topology topology = with(lb("lb"), times(12, i -> pool("lb/p" + (char) ('a' + i)))).build();
    Finding finding = AzureRules.all().evaluate(topology).findings().get(0);
    assertThat(finding.message()).endsWith("lb/pi, lb/pj and 2 more.");
    assertThat(finding.related()).hasSize(10).last().extracting(Subject::name).isEqualTo("lb/pj");
  }

  @Test
  void aMistypedIdOffersTheNearest() {
    assertThat(AzureRules.get("subnet-ipv6-size"))
        .hasToString("subnet-ipv6-size: An IPv6 subnet is a /64.");
    assertThatThrownBy(() -> AzureRules.get("subnet-no-overlaps"))
        .isInstanceOf(InputException.class)
        .hasMessage("There is no rule \"subnet-no-overlaps\". Did you mean subnet-no-overlap?");
  }

  /**
   * Each scenario holds its verdicts to a transcript. Only the transcripts of tests that exist and
   * run are read here, so one that a deleted test has left behind counts for nothing.
   */
  @Test
  void everyRuleIsTestedBrokenAndLegal() throws IOException, ClassNotFoundException {
    Set<Path> transcripts = new HashSet<>();
    for (Chapter chapter : AzureRules.CHAPTERS) {
      Class<?> scenarios = Class.forName(chapter.getClass().getName() + "Test");
      assertThat(scenarios.getAnnotation(Disabled.class)).isNull();
      for (Method method : scenarios.getDeclaredMethods()) {
        if (method.isAnnotationPresent(Test.class) && !method.isAnnotationPresent(Disabled.class)) {
          transcripts.add(Golden.DIRECTORY.resolve(Scenarios.transcriptOf(method)));
        }
      }
    }
    try (Stream<Path> files = Files.walk(Golden.DIRECTORY.resolve(Scenarios.TRANSCRIPTS))) {
      assertThat(files.filter(Files::isRegularFile).filter(file -> !transcripts.contains(file)))
          .as("transcripts of no test")
          .isEmpty();
    }

    Set<String> untested = new TreeSet<>();
    for (Rule rule : AzureRules.all().rules()) {
      untested.addAll(List.of(rule.severity() + ": " + rule.id(), "legal: " + rule.id()));
    }
    for (Path transcript : transcripts) {
      Files.readAllLines(transcript).forEach(untested::remove);
    }
    assertThat(untested).isEmpty();
    assertThat(AzureRules.all().rules()).extracting(Rule::id).doesNotHaveDuplicates();
  }

  @Test
  void eachRuleLinksToItsSourceInSarif() {
    String log = CheckReport.sarif(AzureRules.all().evaluate(with().build()), "main.tf");

    assertThat(log.lines().filter(line -> line.contains("\"helpUri\": \"https://")))
        .hasSameSizeAs(AzureRules.all().rules());
  }

  @Test
  void theManualListsTheRulesAsTheyAre() throws IOException {
    String manual = Files.readString(MANUAL);
    StringBuilder expected =
        new StringBuilder(manual.substring(0, manual.indexOf(REFERENCE))).append(REFERENCE);
    for (Chapter chapter : AzureRules.CHAPTERS) {
      expected.append("\n### ").append(chapter.title());
      expected.append("\n\n| Rule | Severity | What must hold | Fix |\n|---|---|---|---|\n");
      for (Rule rule : chapter.rules()) {
        expected.append(
            "| [`%s`](%s) | %s | %s | %s |\n"
                .formatted(
                    rule.id(),
                    rule.source().orElseThrow(),
                    rule.severity(),
                    rule.sentence(),
                    rule.fix()));
      }
    }
    Golden.assertMatches(MANUAL.toString(), expected.toString());
  }
}
