package io.github.aztopo.rules;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multiset;
import io.github.aztopo.model.Topology;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * The errors that a change would introduce, on an estate that may have others already.
 *
 * <pre>{@code
 * NewErrors.between(topology, topology.with(associations), AzureRules.all()).check(Severity.ERROR);
 * }</pre>
 */
public final class NewErrors {
  private NewErrors() {}

  /**
   * A report of the errors that {@code after} has and {@code before} lacks, and nothing else. An
   * error is new if its resource has more errors of its rule than before, or if it has a new
   * {@linkplain Finding#offenders offender}. One that is merely worded differently is not.
   */
  public static Report between(Topology before, Topology after, RuleSet rules) {
    List<Finding> errors = rules.evaluate(after).findings(Severity.ERROR);
    List<Finding> introduced = new ArrayList<>();
    if (!errors.isEmpty()) {
      ListMultimap<FindingKey, Finding> old =
          Multimaps.index(rules.evaluate(before).findings(Severity.ERROR), FindingKey::of);
      Multimaps.index(errors, FindingKey::of)
          .asMap()
          .forEach((key, now) -> introduced.addAll(added(old.get(key), now)));
    }
    return Report.of(rules.rules(), introduced, List.of());
  }

  private static List<Finding> added(List<Finding> old, Collection<Finding> now) {
    Set<String> offenders = Offenders.of(old);
    Multiset<String> unmatched = HashMultiset.create(Lists.transform(old, Finding::message));
    List<Finding> added = new ArrayList<>();
    for (Finding error : now) {
      if (!unmatched.remove(error.message()) && now.size() > old.size()) {
        added.add(error);
      } else {
        Offenders.beyond(offenders, error).ifPresent(added::add);
      }
    }
    return added;
  }
}
