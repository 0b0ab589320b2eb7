package io.github.aztopo.junit;

import static io.github.aztopo.rules.RuleLanguage.haveNoPublicEntry;
import static io.github.aztopo.rules.RuleLanguage.vms;
import static io.github.aztopo.testing.Findings.error;
import static io.github.aztopo.testing.Findings.vm;
import static io.github.aztopo.testing.Findings.warning;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Baseline;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.NotChecked;
import io.github.aztopo.rules.Rule;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.rules.Suppression;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.Findings;
import io.github.aztopo.testing.Findings.FixedRule;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.TestAbortedException;

class TopologyTestsTest {
  private static final Topology TIERS = Cases.tiers().build();
  private static final Finding ERROR = error("a", vm("rg/web"), "Broken.");
  private static final Finding WARNING = warning("a", vm("rg/db"), "Risky.");

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  private static Rule reporting(List<Finding> findings, NotChecked... notChecked) {
    return new FixedRule("a", Severity.ERROR, "It holds.", "", findings, List.of(notChecked));
  }

  private List<String> run(Stream<DynamicTest> tests) {
    PrintStream console = System.out;
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      return tests.map(TopologyTestsTest::outcome).toList();
    } finally {
      System.setOut(console);
    }
  }

  private static String outcome(DynamicTest test) {
    try {
      test.getExecutable().execute();
      return "passed";
    } catch (TestAbortedException e) {
      return "aborted: " + e.getMessage();
    } catch (Throwable e) {
      return e.getClass().getSimpleName() + ": " + e.getMessage();
    }
  }

  @Test
  void givesOneNamedTestForEachRule() {
    RuleSet set = RuleSet.of(Findings.rule("b"), reporting(List.of(ERROR)));
    Rule own = vms().should(haveNoPublicEntry());

    assertThat(TopologyTests.of(TIERS, set, own).map(DynamicTest::getDisplayName))
        .containsExactly("b: It holds.", "a: It holds.", "VMs should have no public entry.");
    assertThat(run(TopologyTests.of(TIERS, set, own)))
        .containsExactly(
            "passed",
            "AssertionError: " + ERROR + "\n\nThe topology has 1 error, 0 warnings, 0 not checked.",
            "passed");
    assertThat(printed.size()).isZero();
  }

  @Test
  void warningsAndWhatWasNotCheckedAbortAndArePrinted() {
    NotChecked skipped = new NotChecked("a", vm("rg/web"), "Unknown.");

    assertThat(run(TopologyTests.of(TIERS, reporting(List.of(WARNING), skipped))))
        .containsExactly("aborted: " + WARNING + "\n" + skipped);
    assertThat(printed.toString(UTF_8)).isEqualTo(WARNING + "\n" + skipped + "\n");
  }

  @Test
  void warningsFailWhenAsked() {
    assertThat(
            run(
                TopologyTests.of(
                    TIERS, Baseline.of(), Severity.WARNING, reporting(List.of(WARNING)))))
        .containsExactly(
            "AssertionError: "
                + WARNING
                + "\n\nThe topology has 0 errors, 1 warning, 0 not checked.");
  }

  @ParameterizedTest
  @CsvSource({"10, VM vm-9: Unknown.", "11, and 1 more"})
  void listsTenOfEachKind(int count, String end) {
    NotChecked[] skipped =
        IntStream.range(0, count)
            .mapToObj(i -> new NotChecked("a", vm("rg/vm-" + i), "Unknown."))
            .toArray(NotChecked[]::new);

    assertThat(run(TopologyTests.of(TIERS, reporting(List.of(), skipped))).get(0))
        .endsWith(end)
        .hasLineCount(count);
  }

  @Test
  void aBaselineAcceptsOldFindingsAndAbortsWhereItIsStale() {
    Baseline baseline =
        Baseline.of(new Suppression("elsewhere", "*", "Checked by another job."))
            .updatedTo(Findings.report(ERROR, error("b", vm("rg/old"), "Since fixed.")));

    assertThat(
            run(TopologyTests.of(TIERS, baseline, reporting(List.of(ERROR)), Findings.rule("b"))))
        .containsExactly(
            "passed", "aborted: stale [b] rg/old: This finding is gone. Update the baseline.");
  }

  @Test
  void noRulesIsAMistake() {
    assertThatThrownBy(() -> TopologyTests.of(TIERS))
        .hasMessage("There is no rule to test. Pass AzureRules.all() or your own.");
  }
}
