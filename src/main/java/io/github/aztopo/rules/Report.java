package io.github.aztopo.rules;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Iterables;
import java.util.List;

/**
 * What evaluating rules on a topology gave.
 *
 * <pre>{@code
 * Report report = AzureRules.all().evaluate(topology);
 * report.findings(Severity.ERROR).forEach(System.out::println);
 * report.check(Severity.WARNING);  // throws on warnings too
 * }</pre>
 *
 * @param rules the rules that were evaluated, in the order given, each once
 * @param findings the breaches, in their natural order: errors first
 * @param notChecked what could not be judged, in its natural order
 */
public record Report(
    ImmutableList<Rule> rules,
    ImmutableList<Finding> findings,
    ImmutableList<NotChecked> notChecked) {
  private static final int MOST_THROWN = 100;

  /** Sorts the parts and drops repeats. */
  public Report {
    rules = ImmutableSet.copyOf(rules).asList();
    findings = ImmutableSortedSet.copyOf(findings).asList();
    notChecked = ImmutableSortedSet.copyOf(notChecked).asList();
  }

  /** A report of these parts, given in any order. */
  public static Report of(
      Iterable<? extends Rule> rules, Iterable<Finding> findings, Iterable<NotChecked> notChecked) {
    return new Report(
        ImmutableList.copyOf(rules),
        ImmutableList.copyOf(findings),
        ImmutableList.copyOf(notChecked));
  }

  /** The findings of that severity or a graver one. */
  public ImmutableList<Finding> findings(Severity threshold) {
    int count = 0;
    while (count < findings.size() && findings.get(count).severity().isAtLeast(threshold)) {
      count++;
    }
    return findings.subList(0, count);
  }

  /** The part of this report that concerns one rule. */
  public Report only(Rule rule) {
    return of(
        List.of(rule),
        Iterables.filter(findings, finding -> finding.rule().equals(rule.id())),
        Iterables.filter(notChecked, skipped -> skipped.rule().equals(rule.id())));
  }

  /**
   * Fails on any finding of that severity or a graver one. What was not checked does not fail: see
   * {@link #checkClean}.
   *
   * @throws AssertionError with the first hundred such findings
   */
  public void check(Severity threshold) {
    failOn(findings(threshold));
  }

  /** Whether every rule was checked in full and none was broken. */
  @JsonIgnore
  public boolean isClean() {
    return findings.isEmpty() && notChecked.isEmpty();
  }

  /**
   * Fails on any finding and on anything not checked, as {@code --fail-on not-checked} does.
   *
   * @throws AssertionError with the first hundred of them
   */
  public void checkClean() {
    failOn(ImmutableList.builder().addAll(findings).addAll(notChecked).build());
  }

  private void failOn(List<?> failures) {
    if (failures.isEmpty()) {
      return;
    }
    // Build tools show only the first line, so the first failure leads and the counts come last.
    StringBuilder text = new StringBuilder();
    Joiner.on("\n\n").appendTo(text, Iterables.limit(failures, MOST_THROWN));
    if (failures.size() > MOST_THROWN) {
      text.append("\n\nand ").append(failures.size() - MOST_THROWN).append(" more");
    }
    throw new AssertionError(text + "\n\nThe topology has " + summary() + ".");
  }

  /** The counts, such as {@code 1 error, 2 warnings, 0 not checked}. */
  public String summary() {
    int errors = findings(Severity.ERROR).size();
    return count(errors, Severity.ERROR)
        + ", "
        + count(findings.size() - errors, Severity.WARNING)
        + ", "
        + notChecked.size()
        + " not checked";
  }

  private static String count(int count, Severity severity) {
    return count + " " + severity + (count == 1 ? "" : "s");
  }

  @Override
  public String toString() {
    return "Report{" + summary() + "}";
  }
}
