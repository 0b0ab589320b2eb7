package io.github.aztopo.rules;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.Ref;
import io.github.aztopo.text.Controls;
import java.util.Optional;

/**
 * One breach of one rule. Findings sort by severity, rule, subject and message.
 *
 * @param rule the {@linkplain Rule#id id} of the rule
 * @param severity that of the rule, or a milder one where this case is less certain
 * @param subject the resource to change
 * @param message what is wrong, with the offending values, in whole sentences
 * @param fix what to do about it, in whole sentences; empty if the rule offers nothing
 * @param azureError the code with which Azure refuses it, where that is known
 * @param related the other resources that the message names, in its order
 * @param offenders every other resource that shares the fault, such as each stray member of a load
 *     balancer. Baselines record them, so that a further one fails.
 */
public record Finding(
    String rule,
    Severity severity,
    Subject subject,
    String message,
    String fix,
    Optional<String> azureError,
    ImmutableList<Subject> related,
    ImmutableSet<Ref<?>> offenders)
    implements Comparable<Finding> {

  /** A finding whose subject is the only offender. */
  public Finding(
      String rule,
      Severity severity,
      Subject subject,
      String message,
      String fix,
      Optional<String> azureError,
      ImmutableList<Subject> related) {
    this(rule, severity, subject, message, fix, azureError, related, ImmutableSet.of());
  }

  /** A finding that names no other resource. */
  public Finding(
      String rule,
      Severity severity,
      Subject subject,
      String message,
      String fix,
      Optional<String> azureError) {
    this(rule, severity, subject, message, fix, azureError, ImmutableList.of());
  }

  @Override
  public int compareTo(Finding other) {
    int order = severity.compareTo(other.severity);
    if (order == 0) {
      order = rule.compareTo(other.rule);
    }
    if (order == 0) {
      order = subject.compareTo(other.subject);
    }
    return order != 0 ? order : message.compareTo(other.message);
  }

  /**
   * The finding as a failed check and the text report print it, with no final line break. It lists
   * the related resources that were declared in another place.
   *
   * <pre>
   * error [subnet-ipv4-size] subnet vnet/web (azurerm_subnet.web)
   *   10.0.1.0/30 has a length outside 2 to 29.
   *   Fix: Use a /29 or a bigger block.
   * </pre>
   */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    text.append(severity).append(" [").append(rule).append("] ").append(subject);
    text.append("\n  ").append(message);
    for (Subject other : related) {
      if (other.origin().isPresent() && !other.origin().equals(subject.origin())) {
        text.append("\n  See: ").append(other);
      }
    }
    if (!fix.isEmpty()) {
      text.append("\n  Fix: ").append(fix);
    }
    if (azureError.isPresent()) {
      text.append("\n  Azure's error: ").append(azureError.get());
    }
    return Controls.escapeButLineBreaks(text.toString());
  }
}
