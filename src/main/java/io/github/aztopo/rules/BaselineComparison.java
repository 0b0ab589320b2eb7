package io.github.aztopo.rules;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static java.util.Comparator.comparing;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import io.github.aztopo.rules.Baseline.Accepted;
import io.github.aztopo.rules.Baseline.Entry;
import io.github.aztopo.rules.Baseline.Stale;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Holds a report against a baseline: suppressions first, then entries for what they leave. */
final class BaselineComparison {
  private final Set<Suppression> suppressions;
  private final Map<FindingKey, Entry> entries;
  private final ImmutableList<Rule> rules;
  private final ImmutableSet<String> rulesRun;
  private final SuppressionIndex index;
  private final List<Accepted> suppressed = new ArrayList<>();
  private final ListMultimap<FindingKey, Finding> findings = ArrayListMultimap.create();
  private final List<NotChecked> notChecked = new ArrayList<>();
  private final Set<FindingKey> undecided = new HashSet<>();

  BaselineComparison(Set<Suppression> suppressions, Map<FindingKey, Entry> entries, Report report) {
    this.suppressions = suppressions;
    this.entries = entries;
    this.rules = report.rules();
    this.rulesRun = rules.stream().map(Rule::id).collect(toImmutableSet());
    this.index = new SuppressionIndex(suppressions);
    for (Finding finding : report.findings()) {
      index
          .find(finding.rule(), finding.subject())
          .ifPresentOrElse(
              suppression -> suppressed.add(new Accepted(finding, suppression.reason())),
              () -> findings.put(FindingKey.of(finding), finding));
    }
    for (NotChecked skipped : report.notChecked()) {
      undecided.add(FindingKey.of(skipped.rule(), skipped.subject().resource()));
      if (index.find(skipped.rule(), skipped.subject()).isEmpty()) {
        notChecked.add(skipped);
      }
    }
  }

  Baseline.Result result() {
    List<Finding> fresh = new ArrayList<>();
    List<Accepted> accepted = new ArrayList<>(suppressed);
    findings
        .asMap()
        .forEach(
            (key, found) -> {
              Entry entry = entries.get(key);
              if (entry == null || found.size() > entry.count() || errors(found) > entry.errors()) {
                fresh.addAll(found);
              } else {
                for (Finding finding : found) {
                  Offenders.beyond(entry.offenders(), finding)
                      .filter(unused -> !entry.offenders().isEmpty())
                      .ifPresentOrElse(
                          fresh::add, () -> accepted.add(new Accepted(finding, entry.reason())));
                }
              }
            });
    return new Baseline.Result(
        Report.of(rules, fresh, notChecked),
        ImmutableList.sortedCopyOf(comparing(Accepted::finding), accepted),
        stale(),
        rulesNotRun());
  }

  Map<FindingKey, Entry> updatedEntries() {
    Map<FindingKey, Entry> updated = new HashMap<>();
    for (FindingKey key : Sets.union(entries.keySet(), findings.keySet())) {
      Entry old = entries.getOrDefault(key, new Entry(0, 0, ImmutableSortedSet.of(), ""));
      int count = Math.max(findings.get(key).size(), isDecided(key) ? 0 : old.count());
      int errors = Math.max(errors(findings.get(key)), isDecided(key) ? 0 : old.errors());
      Set<String> offenders =
          Sets.union(Offenders.of(findings.get(key)), isDecided(key) ? Set.of() : old.offenders());
      if (count > 0) {
        updated.put(
            key,
            new Entry(count, count - errors, ImmutableSortedSet.copyOf(offenders), old.reason()));
      }
    }
    return updated;
  }

  private static int errors(Collection<Finding> found) {
    return (int) found.stream().filter(finding -> finding.severity() == Severity.ERROR).count();
  }

  private ImmutableList<Stale> stale() {
    ImmutableList.Builder<Stale> stale = ImmutableList.builder();
    for (Suppression suppression : suppressions) {
      if (!index.wasUsed(suppression) && isDecided(suppression.rule())) {
        stale.add(
            new Stale(
                suppression.rule(),
                suppression.resource(),
                "This suppression matches no finding. Remove it, or name the resource as the report does."));
      }
    }
    entries.forEach(
        (key, entry) -> {
          String change = isDecided(key) ? improvement(entry, findings.get(key)) : "";
          if (!change.isEmpty()) {
            stale.add(new Stale(key.rule(), key.resource(), change + " Update the baseline."));
          }
        });
    return stale.build();
  }

  /** What has been fixed since an entry was written, as a sentence. Empty if nothing has. */
  private static String improvement(Entry entry, List<Finding> found) {
    if (found.isEmpty()) {
      return "This finding is gone.";
    }
    if (found.size() < entry.count()) {
      return "Of " + entry.count() + " accepted findings, " + found.size() + " remained.";
    }
    Set<String> gone = Sets.difference(entry.offenders(), Offenders.of(found));
    return gone.isEmpty() ? "" : "These offenders are gone: " + Names.list(gone) + ".";
  }

  private ImmutableSortedSet<String> rulesNotRun() {
    Set<String> named = new HashSet<>();
    suppressions.forEach(suppression -> named.add(suppression.rule()));
    entries.keySet().forEach(key -> named.add(key.rule()));
    return ImmutableSortedSet.copyOf(Sets.difference(named, rulesRun));
  }

  /** Whether the lack of a finding under this key means that there is none. */
  private boolean isDecided(FindingKey key) {
    return isDecided(key.rule()) && !undecided.contains(key);
  }

  // What was not checked and has no identity could be any resource.
  private boolean isDecided(String rule) {
    return rulesRun.contains(rule) && !undecided.contains(FindingKey.of(rule, Optional.empty()));
  }
}
