package io.github.aztopo.analysis.diff;

import static io.github.aztopo.reach.Reachability.ALLOWED;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import com.google.common.escape.Escaper;
import com.google.common.escape.Escapers;
import io.github.aztopo.analysis.ResourceChange;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.reach.Flow;
import java.util.ArrayList;
import java.util.List;

/** A diff as lines of text. Additions come first, as they should when it is applied. */
public final class DiffText {
  private static final Escaper ONE_LINE = controlCharacterEscaper();

  private static final int MOST_FLOWS = 50;

  private DiffText() {}

  public static String of(TopologyDiff diff, DiffNames names) {
    List<String> lines = new ArrayList<>();
    diff.added().forEach(resource -> lines.add("+ " + names.typed(resource.id())));
    diff.addedAssociations().forEach(joined -> lines.add("+ association " + names.of(joined)));
    for (ResourceChange change : diff.changed()) {
      lines.add("~ " + names.typed(change.id()));
      change.attributes().forEach(attribute -> lines.add("    " + attribute));
    }
    diff.removedAssociations().forEach(left -> lines.add("- association " + names.of(left)));
    diff.removed().forEach(resource -> lines.add("- " + names.typed(resource.id())));
    addFlows("opens", "may open", diff.opened(), lines);
    addFlows("closes", "may close", diff.closed(), lines);
    diff.flowsNotCompared().ifPresent(reason -> lines.add("? Flows were not compared. " + reason));
    diff.notCompared().forEach(gap -> lines.add("? " + gap));
    diff.warnings().forEach(warning -> lines.add("warning: " + warning));
    lines.add(summary(diff));
    return lines.stream().map(ONE_LINE::escape).collect(joining("\n"));
  }

  private static void addFlows(
      String surely, String perhaps, List<Flow> flows, List<String> lines) {
    flows.stream()
        .limit(MOST_FLOWS)
        .forEach(flow -> lines.add((flow.verdict() == ALLOWED ? surely : perhaps) + ": " + flow));
    if (flows.size() > MOST_FLOWS) {
      lines.add(
          surely
              + " or "
              + perhaps
              + ": "
              + (flows.size() - MOST_FLOWS)
              + " more, which the JSON format lists");
    }
  }

  private static String summary(TopologyDiff diff) {
    int gaps = diff.notCompared().size();
    if (diff.isEmpty()) {
      return gaps == 0 ? "No differences." : "No differences found, " + gaps + " not compared.";
    }
    return (diff.added().size() + diff.addedAssociations().size())
        + " added, "
        + diff.changed().size()
        + " changed, "
        + (diff.removed().size() + diff.removedAssociations().size())
        + " removed"
        + (gaps == 0 ? "." : ", " + gaps + " not compared.");
  }

  /** A tag's value can hold anything, and must not pass for a line of the diff. */
  private static Escaper controlCharacterEscaper() {
    Escapers.Builder escaper = Escapers.builder();
    for (char c = 0; c < 0xA0; c++) {
      if (Character.isISOControl(c)) {
        escaper.addEscape(c, "\\u" + Strings.padStart(Integer.toHexString(c), 4, '0'));
      }
    }
    return escaper.addEscape('\n', "\\n").build();
  }
}
