package io.github.aztopo.report;

import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.testing.Findings.error;
import static io.github.aztopo.testing.Findings.report;
import static io.github.aztopo.testing.Findings.vm;
import static io.github.aztopo.testing.Findings.warning;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.ImmutableList;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Baseline;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.NotChecked;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.rules.Subject;
import io.github.aztopo.rules.Suppression;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.Findings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckReportTest {
  private static final Origin DECLARED =
      new Origin(
          Optional.of("azurerm_subnet.web"), Optional.of("infra/main.tf"), OptionalInt.of(12));
  private static final Finding FULL =
      new Finding(
          "a",
          Severity.ERROR,
          new Subject(
              Optional.of(Ref.parse(SUBNET, "rg/vnet/web")), "vnet/web", Optional.of(DECLARED)),
          "It is too small.",
          "Widen it.",
          Optional.of("TooSmall"),
          ImmutableList.of(vm("rg/web")));
  private static final Finding BARE = warning("b", Subject.TOPOLOGY, "It is empty.");
  private static final Finding OLD = error("a", vm("rg/old"), "It is old.");

  private static final Baseline.Result EVERYTHING =
      Baseline.of(new Suppression("a", "old", "It retires."), new Suppression("c", "*", "Ours."))
          .updatedTo(report(error("a", vm("rg/gone"), "It was.")))
          .apply(
              report(
                  List.of(FULL, BARE, OLD),
                  new NotChecked("a", vm("rg/x"), "It is unknown."),
                  new NotChecked("b", vm("rg/x"), "It is unknown."),
                  new NotChecked("b", vm("rg/y"), "It is far.")));

  private static JsonNode tree(String json) throws IOException {
    return new ObjectMapper().readTree(json);
  }

  private static JsonNode firstResult(Finding finding, String file) throws IOException {
    return tree(CheckReport.sarif(report(finding), file)).at("/runs/0/results/0");
  }

  @Test
  void textGivesEveryFindingAndSummarisesTheRest() {
    assertThat(CheckReport.text(EVERYTHING))
        .isEqualTo(
            FULL
                + "\n\n"
                + """
                warning [b] topology
                  It is empty.

                not checked [a, b] VM x: It is unknown. (and 1 more)

                stale [a] rg/gone: This finding is gone. Update the baseline.
                The baseline names rules that were not run: c.

                2 rules: 1 error, 1 warning, 3 not checked, 1 accepted by the baseline
                """);
  }

  @Test
  void textGivesTenExamplesOfWhatWasNotChecked() {
    NotChecked[] skipped =
        "abcdefghijkl"
            .chars()
            .mapToObj(Character::toString)
            .map(id -> new NotChecked(id, vm("rg/" + id), "Reason " + id + "."))
            .toArray(NotChecked[]::new);

    assertThat(CheckReport.text(report(List.of(), skipped)))
        .hasLineCount(13)
        .endsWith(
            """
            not checked [j] VM j: Reason j.
            not checked [k, l] The JSON format has these, and all the above, in full.

            2 rules: 0 errors, 0 warnings, 12 not checked
            """);
  }

  @Test
  void aCleanCheckIsOneLine() {
    assertThat(CheckReport.text(Findings.rule("a").evaluate(Cases.network().build())))
        .isEqualTo("1 rule: 0 errors, 0 warnings, 0 not checked\n");
  }

  @Test
  void jsonHasEverythingInFull() throws IOException {
    assertThat(Path.of("src/test/resources/report/check.json"))
        .hasContent(CheckReport.json(EVERYTHING));
    assertThat(tree(CheckReport.json(report())))
        .hasToString(
            "{\"findings\":[],\"notChecked\":[],\"accepted\":[],\"stale\":[],\"rulesNotRun\":[]}");
  }

  // The fingerprints in this file identify users' alerts, and must not change.
  @Test
  void sarifHasWhatCodeScanningNeeds() {
    assertThat(Path.of("src/test/resources/report/check.sarif"))
        .hasContent(CheckReport.sarif(EVERYTHING, "infra/terraform.tfstate"));
  }

  @Test
  void sarifConformsToItsSchema() throws IOException {
    Topology broken =
        Cases.tiers().add(Subnet.named("poc-vnet/odd").addPrefix("10.0.1.4/20")).build();
    try (InputStream schema = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
      var validator = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7).getSchema(schema);

      for (String sarif :
          List.of(
              CheckReport.sarif(EVERYTHING, "my infra/main.tf"),
              CheckReport.sarif(report(), "main.tf"),
              CheckReport.sarif(AzureRules.all().evaluate(broken), "main.tf"))) {
        assertThat(validator.validate(tree(sarif))).isEmpty();
        assertThat(validator.validate(tree(sarif.replace("\"error\"", "\"fatal\"")))).isNotEmpty();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "././my infra/é#1.tf, my%20infra/%C3%A9%231.tf",
    "a:b.tf, a%3Ab.tf",
    "infra\\main.tf, infra/main.tf",
    "/repo/main.tf, file:///repo/main.tf",
    "C:\\my repo\\main.tf, file:///C:/my%20repo/main.tf"
  })
  void sarifTurnsAPathIntoAUri(String path, String uri) throws IOException {
    assertThat(
            firstResult(OLD, path)
                .at("/locations/0/physicalLocation/artifactLocation/uri")
                .asText())
        .isEqualTo(uri);
  }

  @Test
  void sarifKeepsTextAsText() throws IOException {
    assertThat(firstResult(error("a", vm("rg/x"), "{0} [y](z)"), "f").at("/message/text").asText())
        .isEqualTo("VM x: {{0}} [y] (z)");
    assertThatThrownBy(() -> CheckReport.sarif(report(), " "))
        .hasMessage("The default file is blank. Name the input.");
  }

  @Test
  void aFingerprintOutlivesRewordingAndTellsFindingsApart() throws IOException {
    Report twice = report(OLD, error("a", vm("RG/OLD"), "Reworded."));
    String first = firstResult(OLD, "f").findValue("primaryLocationLineHash").asText();

    assertThat(tree(CheckReport.sarif(twice, "f")).findValuesAsText("primaryLocationLineHash"))
        .containsExactly(first, first.replace(":1", ":2"));
  }

  @Test
  void oneReasonIsOneLineWhateverItsSubjects() {
    Report report =
        report(
            List.of(),
            new NotChecked("a", vm("rg/x"), "It is unknown."),
            new NotChecked("b", vm("rg/y"), "It is unknown."));

    assertThat(CheckReport.text(report))
        .startsWith("not checked [a, b] VM x: It is unknown. (and 1 more)\n\n");
  }

  @Test
  void sarifStaysUnderGitHubsLimitAndSaysWhatItLeftOut() {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < 25_001; i++) {
      findings.add(Findings.warning("mild", Subject.TOPOLOGY, "Number " + i + "."));
    }
    findings.add(Findings.error("grave", Subject.TOPOLOGY, "Grave."));

    String log = CheckReport.sarif(Report.of(List.of(), findings, List.of()), "main.tf");

    assertThat(log.lines().filter(line -> line.contains("\"ruleId\"")).count()).isEqualTo(24_999);
    assertThat(log.contains("Grave.")).isTrue();
    assertThat(log.contains("leaves out 3 of the findings: 3 of mild.")).isTrue();
  }
}
