package io.github.aztopo.report;

import com.google.common.base.Strings;
import io.github.aztopo.rules.Rule;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.rules.Severity;

/**
 * Prints rules for people to look up.
 *
 * <pre>{@code
 * System.out.print(RuleReference.list(AzureRules.all()));
 * System.out.print(RuleReference.describe(AzureRules.get("subnet-no-overlap")));
 * }</pre>
 */
public final class RuleReference {
  private RuleReference() {}

  /** A line for each rule, in the set's order: its id, its severity and its sentence. */
  public static String list(RuleSet rules) {
    int idWidth = rules.rules().stream().mapToInt(rule -> rule.id().length()).max().orElse(0);
    int severityWidth = Severity.WARNING.toString().length();
    StringBuilder text = new StringBuilder();
    for (Rule rule : rules.rules()) {
      text.append(Strings.padEnd(rule.id(), idWidth, ' '))
          .append("  ")
          .append(Strings.padEnd(rule.severity().toString(), severityWidth, ' '))
          .append("  ")
          .append(rule.sentence())
          .append('\n');
    }
    return text.toString();
  }

  /** One rule in full: its id, its severity, its sentence, its fix and its source. */
  public static String describe(Rule rule) {
    return rule.id()
        + " ("
        + rule.severity()
        + ")\n  "
        + rule.sentence()
        + (rule.fix().isEmpty() ? "" : "\n  Fix: " + rule.fix())
        + rule.source().map(page -> "\n  Source: " + page).orElse("")
        + "\n";
  }
}
