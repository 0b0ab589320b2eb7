package io.github.aztopo.report;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.base.Strings;
import com.google.common.collect.Collections2;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Baseline;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.NotChecked;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.Subject;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.NetworkTypes;
import io.github.aztopo.value.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Prints the result of a check.
 *
 * <pre>{@code
 * Report report = AzureRules.all().evaluate(topology);
 * System.out.print(CheckReport.text(report));
 * System.out.print(CheckReport.json(baseline.apply(report)));
 * }</pre>
 *
 * <p>Every format keeps the order of the {@link Report} and ends in a line break.
 */
public final class CheckReport {
  private static final int MOST_EXAMPLES = 10;

  private CheckReport() {}

  /** {@link #text(Baseline.Result)} for a check without a baseline. */
  public static String text(Report report) {
    return text(withoutBaseline(report));
  }

  /**
   * For people: every finding, up to ten examples of what was not checked, what is stale in the
   * baseline, and the counts.
   */
  public static String text(Baseline.Result result) {
    Report report = result.report();
    StringBuilder text = new StringBuilder();
    for (Finding finding : report.findings()) {
      text.append(finding).append("\n\n");
    }
    for (List<String> paragraph : List.of(notCheckedLines(report), baselineLines(result))) {
      if (!paragraph.isEmpty()) {
        text.append(String.join("\n", paragraph)).append("\n\n");
      }
    }
    int rules = report.rules().size();
    text.append(rules).append(rules == 1 ? " rule: " : " rules: ").append(report.summary());
    if (!result.accepted().isEmpty()) {
      text.append(", ").append(result.accepted().size()).append(" accepted by the baseline");
    }
    return text.append('\n').toString();
  }

  /** {@link #json(Baseline.Result)} for a check without a baseline. */
  public static String json(Report report) {
    return json(withoutBaseline(report));
  }

  /**
   * For programs: the arrays {@code findings}, {@code notChecked}, {@code accepted}, {@code stale}
   * and {@code rulesNotRun}, each in full. A field without a value is null, never missing.
   */
  public static String json(Baseline.Result result) {
    return json(result, Optional.empty());
  }

  /**
   * The same, and the array {@code passedOver}: the network types in the topology's input that
   * aztopo does not model, each with a count of its instances.
   */
  public static String json(Baseline.Result result, Topology topology) {
    return json(result, Optional.of(NetworkTypes.passedOverIn(topology)));
  }

  private static String json(Baseline.Result result, Optional<Multiset<String>> passedOver) {
    Report report = result.report();
    return Json.write(
        json -> {
          json.writeStartObject();
          json.writeArrayFieldStart("findings");
          for (Finding finding : report.findings()) {
            startFinding(json, finding);
            json.writeEndObject();
          }
          json.writeEndArray();
          json.writeArrayFieldStart("notChecked");
          for (NotChecked skipped : report.notChecked()) {
            json.writeStartObject();
            json.writeStringField("rule", skipped.rule());
            writeSubject(json, skipped.subject());
            json.writeStringField("reason", skipped.reason());
            json.writeEndObject();
          }
          json.writeEndArray();
          writeBaseline(json, result);
          if (passedOver.isPresent()) {
            writePassedOver(json, passedOver.get());
          }
          json.writeEndObject();
        });
  }

  private static void writePassedOver(JsonGenerator json, Multiset<String> types)
      throws IOException {
    json.writeArrayFieldStart("passedOver");
    for (Multiset.Entry<String> type : types.entrySet()) {
      json.writeStartObject();
      json.writeStringField("type", type.getElement());
      json.writeNumberField("count", type.getCount());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** {@link #sarif(Baseline.Result, String)} for a check without a baseline. */
  public static String sarif(Report report, String defaultFile) {
    return sarif(withoutBaseline(report), defaultFile);
  }

  /**
   * For code scanning: a SARIF 2.1.0 log with a result for each finding that is not accepted. What
   * was not checked, what is stale and what is {@linkplain #leftOutOfSarif left out} become
   * notifications.
   *
   * @param defaultFile where to place a finding whose origin names no file, as GitHub shows none
   *     without one: usually the input. Give paths relative to the repository's root.
   */
  public static String sarif(Baseline.Result result, String defaultFile) {
    Report report = result.report();
    List<String> notes = new ArrayList<>(notCheckedLines(report));
    notes.addAll(baselineLines(result));
    leftOutOfSarif(report).ifPresent(notes::add);
    return new Sarif(report, notes, defaultFile).write();
  }

  /**
   * What a SARIF log of this report leaves out to stay under GitHub's 25,000 results, in whole
   * sentences. Errors are kept before warnings. Empty if it holds every finding.
   */
  public static Optional<String> leftOutOfSarif(Report report) {
    int count = report.findings().size() - Sarif.MOST_RESULTS;
    if (count <= 0) {
      return Optional.empty();
    }
    Multiset<String> rules = LinkedHashMultiset.create();
    Iterables.skip(report.findings(), Sarif.MOST_RESULTS).forEach(it -> rules.add(it.rule()));
    return Optional.of(
        "To stay under GitHub's 25,000 results, the log leaves out "
            + count
            + " of the findings: "
            + Names.list(
                Collections2.transform(
                    rules.entrySet(), it -> it.getCount() + " of " + it.getElement()))
            + ". The JSON format has them all.");
  }

  private static Baseline.Result withoutBaseline(Report report) {
    return new Baseline.Result(
        report, ImmutableList.of(), ImmutableList.of(), ImmutableSortedSet.of());
  }

  /** Each rule is represented by its first entry, and rules with the same reason share a line. */
  private static List<String> notCheckedLines(Report report) {
    Multiset<String> counts = HashMultiset.create();
    Map<String, List<NotChecked>> byReason = new LinkedHashMap<>();
    for (NotChecked skipped : report.notChecked()) {
      if (counts.add(skipped.rule(), 1) == 0) {
        byReason.computeIfAbsent(skipped.reason(), it -> new ArrayList<>()).add(skipped);
      }
    }
    List<String> lines = new ArrayList<>();
    List<String> others = new ArrayList<>();
    byReason.forEach(
        (reason, entries) -> {
          List<String> rules = Lists.transform(entries, NotChecked::rule);
          if (lines.size() == MOST_EXAMPLES) {
            others.addAll(rules);
            return;
          }
          Subject example = entries.get(0).subject();
          long shown = entries.stream().filter(it -> it.subject().equals(example)).count();
          long more = rules.stream().mapToInt(counts::count).sum() - shown;
          lines.add(
              notChecked(
                  rules, example + ": " + reason + (more == 0 ? "" : " (and " + more + " more)")));
        });
    if (!others.isEmpty()) {
      lines.add(notChecked(others, "The JSON format has these, and all the above, in full."));
    }
    return lines;
  }

  private static String notChecked(List<String> rules, String text) {
    return "not checked [" + Names.list(rules) + "] " + text;
  }

  private static List<String> baselineLines(Baseline.Result result) {
    List<String> lines = new ArrayList<>(Lists.transform(result.stale(), Baseline.Stale::toString));
    if (!result.rulesNotRun().isEmpty()) {
      lines.add(
          "The baseline names rules that were not run: " + Names.list(result.rulesNotRun()) + ".");
    }
    return lines;
  }

  private static void writeBaseline(JsonGenerator json, Baseline.Result result) throws IOException {
    json.writeArrayFieldStart("accepted");
    for (Baseline.Accepted accepted : result.accepted()) {
      startFinding(json, accepted.finding());
      json.writeStringField("reason", Strings.emptyToNull(accepted.reason()));
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("stale");
    for (Baseline.Stale stale : result.stale()) {
      json.writeStartObject();
      json.writeStringField("rule", stale.rule());
      json.writeStringField("resource", Strings.emptyToNull(stale.resource()));
      json.writeStringField("message", stale.message());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("rulesNotRun");
    for (String rule : result.rulesNotRun()) {
      json.writeString(rule);
    }
    json.writeEndArray();
  }

  private static void startFinding(JsonGenerator json, Finding finding) throws IOException {
    json.writeStartObject();
    json.writeStringField("rule", finding.rule());
    json.writeStringField("severity", finding.severity().toString());
    writeSubject(json, finding.subject());
    json.writeStringField("message", finding.message());
    json.writeStringField("fix", Strings.emptyToNull(finding.fix()));
    json.writeStringField("azureError", finding.azureError().orElse(null));
    json.writeArrayFieldStart("related");
    for (Subject related : finding.related()) {
      json.writeStartObject();
      writeSubject(json, related);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeSubject(JsonGenerator json, Subject subject) throws IOException {
    Optional<Ref<?>> id = subject.resource();
    json.writeStringField("type", id.map(ref -> ref.type().collectionName()).orElse(null));
    json.writeStringField("resource", id.isPresent() ? subject.name() : null);
    json.writeStringField("origin", subject.origin().map(Origin::toString).orElse(null));
  }
}
