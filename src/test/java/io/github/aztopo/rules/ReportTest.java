package io.github.aztopo.rules;

import static io.github.aztopo.testing.Findings.error;
import static io.github.aztopo.testing.Findings.report;
import static io.github.aztopo.testing.Findings.rule;
import static io.github.aztopo.testing.Findings.vm;
import static io.github.aztopo.testing.Findings.warning;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.testing.Findings.FixedRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportTest {
  private static final Topology EMPTY = Topology.builder().build();

  private static Subject located(String name, String address) {
    return new Subject(vm("rg/" + name).resource(), name, Optional.of(Origin.ofAddress(address)));
  }

  @Test
  void findingsSortBySeverityRuleSubjectAndMessage() {
    Subject unplaced =
        Subject.of(
            new Unplaced(
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Origin.ofAddress("x.y"),
                "Unknown."));
    List<Finding> sorted =
        List.of(
            error("a", Subject.TOPOLOGY, "z"),
            error("a", unplaced, "z"),
            error("a", vm("a/z"), "y"),
            error("a", vm("a/z"), "z"),
            error("a", vm("b/a"), "a"),
            error("b", vm("a/a"), "a"),
            warning("a", vm("a/a"), "a"));
    List<Finding> given = new ArrayList<>(Lists.reverse(sorted));
    given.add(sorted.get(0));

    Report report = report(given);

    assertThat(report.findings()).isEqualTo(sorted);
    assertThat(report.findings(Severity.WARNING)).isEqualTo(sorted);
    assertThat(report.findings(Severity.ERROR)).isEqualTo(sorted.subList(0, 6));
    assertThat(report).hasToString("Report{6 errors, 1 warning, 0 not checked}");
  }

  @Test
  void doubtsSortByRuleSubjectAndReasonAndDoNotFail() {
    NotChecked first = new NotChecked("a", vm("rg/a"), "Why.");
    NotChecked second = new NotChecked("a", vm("rg/b"), "A.");
    NotChecked third = new NotChecked("a", vm("rg/b"), "B.");
    NotChecked fourth = new NotChecked("b", vm("rg/a"), "A.");

    Report report = report(List.of(), fourth, third, second, first);

    assertThat(report.notChecked()).containsExactly(first, second, third, fourth);
    assertThat(report.only(rule("b")).notChecked()).containsExactly(fourth);
    assertThat(first).hasToString("not checked [a] VM a: Why.");
    assertThatCode(() -> report.check(Severity.WARNING)).doesNotThrowAnyException();
  }

  @Test
  void aFindingSaysWhereWhatAndWhatToDo() {
    Finding finding =
        new Finding(
            "a",
            Severity.ERROR,
            located("v", "x.v"),
            "It clashes.",
            "Move it.",
            Optional.of("NicInUse"),
            ImmutableList.of(located("w", "x.w"), located("beside", "x.v"), vm("rg/nowhere")));

    assertThat(finding)
        .hasToString(
            "error [a] VM v (x.v)\n  It clashes.\n  See: VM w (x.w)\n  Fix: Move it.\n  Azure's error: NicInUse");
  }

  @Test
  void aCheckFailsAtItsThreshold() {
    Report report = report(warning("b", Subject.TOPOLOGY, "Hm."));

    assertThatCode(() -> report.check(Severity.ERROR)).doesNotThrowAnyException();
    assertThatThrownBy(() -> report.check(Severity.WARNING))
        .isExactlyInstanceOf(AssertionError.class)
        .hasMessage(
            "warning [b] topology\n  Hm.\n\nThe topology has 0 errors, 1 warning, 0 not checked.");
  }

  @Test
  void aFailedCheckShowsAHundredFindings() {
    IntFunction<Report> failing =
        count ->
            report(
                IntStream.range(100, 100 + count)
                    .mapToObj(i -> error("a", vm("rg/v" + i), "No."))
                    .toList());

    assertThatThrownBy(() -> failing.apply(100).check(Severity.ERROR))
        .hasMessageContaining("v199\n  No.\n\nThe topology has");
    assertThatThrownBy(() -> failing.apply(102).check(Severity.ERROR))
        .hasMessageContaining("v199\n  No.\n\nand 2 more\n");
  }

  @Test
  void aSetRunsEachRuleOnce() {
    Finding finding = error("b", vm("rg/v"), "No.");
    NotChecked doubt = new NotChecked("b", vm("rg/w"), "Why.");
    Rule broken =
        new FixedRule("b", Severity.ERROR, "It holds.", "", List.of(finding), List.of(doubt));
    RuleSet set = RuleSet.of(broken, RuleSet.of(rule("a"), broken));

    assertThat(set.rules()).containsExactly(broken, rule("a"));
    assertThat(set.evaluate(EMPTY))
        .isEqualTo(Report.of(set.rules(), List.of(finding), List.of(doubt)));
    assertThat(set.evaluate(EMPTY).only(rule("a")).findings()).isEmpty();
    assertThatThrownBy(() -> set.check(EMPTY))
        .hasMessageEndingWith("The topology has 1 error, 0 warnings, 1 not checked.");
    assertThatThrownBy(() -> RuleSet.of(broken, rule("b")))
        .hasMessage("Two rules have the id b. Give one another with withId, or with id in a file.");
  }
}
