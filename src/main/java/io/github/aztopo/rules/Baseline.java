package io.github.aztopo.rules;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Iterables;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The findings that an estate has decided to live with, so that a check fails only on new ones.
 *
 * <pre>{@code
 * Report report = AzureRules.all().evaluate(topology);
 * Files.writeString(file, Baseline.of().updatedTo(report).toJson());  // once
 *
 * Baseline.read(file).apply(report).report().check(Severity.ERROR);   // from then on
 * }</pre>
 *
 * <p>It holds two things. <i>Entries</i> are recorded by {@link #updatedTo}: each accepts as many
 * findings as there were under one {@link FindingKey}, and goes when they are fixed. {@link
 * Suppression}s are written by people and stay. It is immutable and thread-safe.
 */
public final class Baseline {
  /**
   * How many findings are accepted under a key, how many of those only as warnings, with which
   * offenders, and why. The reason may be empty. An entry that names no offender accepts any, as
   * those written by version 0.1.0 must.
   */
  record Entry(int count, int warnings, ImmutableSortedSet<String> offenders, String reason) {
    int errors() {
      return count - warnings;
    }
  }

  /**
   * A finding that the baseline lets pass.
   *
   * @param finding the finding
   * @param reason that of its suppression or entry; empty if the entry gives none
   */
  public record Accepted(Finding finding, String reason) {}

  /**
   * An entry or a suppression that no longer has a use.
   *
   * @param rule the {@linkplain Rule#id id} of its rule
   * @param resource its resource, as the baseline writes it; empty if it is about none
   * @param message what has changed and what to do, in whole sentences
   */
  public record Stale(String rule, String resource, String message) {
    /** One line: {@code stale [RULE] RESOURCE: MESSAGE}. */
    @Override
    public String toString() {
      String subject = resource.isEmpty() ? Subject.TOPOLOGY.name() : resource;
      return "stale [" + rule + "] " + subject + ": " + message;
    }
  }

  /**
   * A report, seen through a baseline.
   *
   * @param report what is left: the new findings, and what was not checked and is not suppressed
   * @param accepted the other findings, in their natural order
   * @param stale the idle suppressions in the order given, then the entries by key
   * @param rulesNotRun the ids that the baseline names and the report does not, in order. They are
   *     mistyped, retired, or checked elsewhere.
   */
  public record Result(
      Report report,
      ImmutableList<Accepted> accepted,
      ImmutableList<Stale> stale,
      ImmutableSortedSet<String> rulesNotRun) {}

  private final ImmutableSet<Suppression> suppressions;
  private final ImmutableSortedMap<FindingKey, Entry> entries;

  Baseline(Iterable<Suppression> suppressions, Map<FindingKey, Entry> entries) {
    this.suppressions = ImmutableSet.copyOf(suppressions);
    this.entries = ImmutableSortedMap.copyOf(entries);
  }

  /** A baseline of these suppressions and no entries. With none it accepts nothing. */
  public static Baseline of(Suppression... suppressions) {
    return new Baseline(List.of(suppressions), Map.of());
  }

  /**
   * Reads what {@link #toJson} wrote and people have edited.
   *
   * @throws InputException with the line, if the file is missing, malformed or of a later version
   */
  public static Baseline read(Path file) {
    return BaselineFile.read(Source.of(file));
  }

  /** This baseline and one more suppression. */
  public Baseline with(Suppression suppression) {
    return new Baseline(Iterables.concat(suppressions, List.of(suppression)), entries);
  }

  /**
   * Parts a report into what is new and what is accepted. If a resource has more findings of a rule
   * than its entry accepts, or more errors among them, all of them are new, since nothing tells
   * them apart. So is a finding with an {@linkplain Finding#offenders offender} that the entry
   * lacks.
   */
  public Result apply(Report report) {
    if (suppressions.isEmpty() && entries.isEmpty()) {
      return new Result(report, ImmutableList.of(), ImmutableList.of(), ImmutableSortedSet.of());
    }
    return new BaselineComparison(suppressions, entries, report).result();
  }

  /**
   * The baseline that accepts every finding of that report and has no stale entry. It keeps all
   * suppressions and reasons, and the entries that the report cannot judge: those whose rule it did
   * not run or could not check.
   */
  public Baseline updatedTo(Report report) {
    return new Baseline(
        suppressions, new BaselineComparison(suppressions, entries, report).updatedEntries());
  }

  /** The text of its file. Entries are in the order of their keys, so that diffs stay small. */
  public String toJson() {
    return BaselineFile.write(suppressions, entries);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Baseline that
        && suppressions.equals(that.suppressions)
        && entries.equals(that.entries);
  }

  @Override
  public int hashCode() {
    return Objects.hash(suppressions, entries);
  }

  @Override
  public String toString() {
    return "Baseline{suppressions=" + suppressions.size() + ", entries=" + entries.size() + "}";
  }
}
