package io.github.aztopo.rules;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A rule of your own, made by {@link Selection#should}. Each method returns a changed copy.
 *
 * <pre>{@code
 * Rule rule = vms().named("db-*").should(haveNoPublicEntry())
 *     .because("databases stay private")
 *     .withId("private-databases");
 * }</pre>
 *
 * <p>It has a finding for each selected resource that fails the condition, and one for the topology
 * if the selection takes nothing or a name in the rule matches nothing.
 */
public final class UserRule implements Rule {
  private final Requirement<?> requirement;
  private final String id;
  private final Severity severity;
  private final String reason;
  private final String fix;
  private final boolean optional;

  UserRule(Requirement<?> requirement) {
    this(requirement, defaultId(requirement), Severity.ERROR, "", "", false);
  }

  private UserRule(
      Requirement<?> requirement,
      String id,
      Severity severity,
      String reason,
      String fix,
      boolean optional) {
    this.requirement = requirement;
    this.id = id;
    this.severity = requireNonNull(severity);
    this.reason = reason;
    this.fix = requireNonNull(fix);
    this.optional = optional;
  }

  // Baselines hold these ids, so the descriptions of ready selectors and conditions never change.
  private static String defaultId(Requirement<?> requirement) {
    Selection<?> selection = requirement.selection();
    String words =
        Names.fold(selection.noun() + " ")
            + selection.criteria()
            + " should "
            + requirement.condition();
    return CharMatcher.whitespace().trimAndCollapseFrom(words, '-');
  }

  /** Gives the reason, which the sentence and each finding repeat. It completes "because ...". */
  public UserRule because(String newReason) {
    String clause = CharMatcher.is('.').trimTrailingFrom(newReason.strip());
    return new UserRule(requirement, id, severity, clause, fix, optional);
  }

  /**
   * Names the rule. By default the id is made of its selection and condition, such as {@code
   * vms-named-db-*-should-have-no-public-entry}, so changing either loses its place in a baseline.
   *
   * @throws IllegalArgumentException if the id is empty or holds white space
   */
  public UserRule withId(String newId) {
    checkArgument(
        !newId.isEmpty() && CharMatcher.whitespace().matchesNoneOf(newId),
        "\"%s\" cannot be a rule's id. Write one word, such as private-databases.",
        newId);
    return new UserRule(requirement, newId, severity, reason, fix, optional);
  }

  /** Sets the severity, which is {@linkplain Severity#ERROR error} by default. */
  public UserRule withSeverity(Severity newSeverity) {
    return new UserRule(requirement, id, newSeverity, reason, fix, optional);
  }

  /** Says what to do about a finding, in whole sentences. */
  public UserRule withFix(String newFix) {
    return new UserRule(requirement, id, severity, reason, newFix, optional);
  }

  /**
   * Lets the selection take nothing. By default that is a finding, since a rename would otherwise
   * switch the rule off unnoticed.
   */
  public UserRule optional() {
    return new UserRule(requirement, id, severity, reason, fix, true);
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public Severity severity() {
    return severity;
  }

  @Override
  public String sentence() {
    String subject = requirement.selection().toString();
    return Ascii.toUpperCase(subject.charAt(0))
        + subject.substring(1)
        + " should "
        + requirement.condition()
        + (reason.isEmpty() ? "." : ", because " + reason + ".");
  }

  @Override
  public String fix() {
    return fix;
  }

  @Override
  public Report evaluate(Topology topology) {
    Outcomes outcomes = new Outcomes();
    Verdict takesAny;
    try {
      takesAny = requirement.judge(topology, outcomes);
    } catch (InputException e) {
      return failure(e.getMessage(), "Correct the name in the rule.");
    } catch (Requirement.JudgingException e) {
      throw new IllegalStateException(
          "The rule " + id + " threw on " + e.subject + ": " + e.getCause(), e.getCause());
    }
    if (takesAny == Verdict.NO && !optional) {
      return failure(
          requirement.describeEmptySelection(topology),
          "Correct the selection, or mark the rule optional if it may take nothing.");
    }
    if (takesAny == Verdict.UNKNOWN && !optional && outcomes.notChecked.isEmpty()) {
      outcomes.undecided(
          Subject.TOPOLOGY,
          "It is not known whether there are any " + requirement.selection() + ".");
    }
    return Report.of(rules(), outcomes.findings, outcomes.notChecked);
  }

  /** The {@linkplain #sentence sentence}. */
  @Override
  public String toString() {
    return sentence();
  }

  private Report failure(String message, String remedy) {
    Finding finding =
        new Finding(id, severity, Subject.TOPOLOGY, message, remedy, Optional.empty());
    return Report.of(rules(), List.of(finding), List.of());
  }

  private final class Outcomes implements Requirement.Listener {
    final List<Finding> findings = new ArrayList<>();
    final List<NotChecked> notChecked = new ArrayList<>();

    @Override
    public void broken(Subject subject, String message) {
      String explained = reason.isEmpty() ? message : message + " Reason: " + reason + ".";
      findings.add(new Finding(id, severity, subject, explained, fix, Optional.empty()));
    }

    @Override
    public void undecided(Subject subject, String why) {
      notChecked.add(new NotChecked(id, subject, why));
    }
  }
}
