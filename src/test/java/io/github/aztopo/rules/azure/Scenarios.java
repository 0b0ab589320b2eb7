package io.github.aztopo.rules.azure;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.testing.Golden;
import io.github.aztopo.testing.Hiding;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.TestInfo;

/**
 * The base of the tests of one chapter. A test states each verdict, and the exact wording of all
 * that the chapter said is held to a transcript under {@link #TRANSCRIPTS}.
 */
abstract class Scenarios {
  static final String TRANSCRIPTS = "azure-rules";

  private static final int MOST_RESOURCES_HIDDEN = 30;
  // Scenarios share most of their parts. By default a test hides each once for each verdict.
  private static final boolean EXHAUSTIVE = Boolean.getBoolean("soundness.exhaustive");

  /** What Terraform works out on apply exists, and an address that Azure picks is a free one. */
  private static final Set<String> TRUSTED =
      Set.of(
          "reference-exists passes without NIC securityGroup",
          "reference-exists passes without VM nics",
          "reference-exists passes without backend pool network",
          "reference-exists passes without load-balancing rule frontend",
          "reference-exists passes without load-balancing rule probe",
          "private-ip-unique passes without IP configuration privateAddress",
          "private-ip-unique passes without private endpoint privateAddresses");

  private final Set<List<?>> hidden = new HashSet<>();
  private final Set<String> unsound = new TreeSet<>();
  private final StringBuilder transcript = new StringBuilder();
  private String rule = "";

  /** Chooses the rule that the next verdicts are about. */
  final void about(String id) {
    rule = id;
  }

  /** The rule gives an error, and that is the only error of the whole catalogue. */
  final void error(Topology.Builder topology) {
    errors(1, topology);
  }

  final void errors(int count, Topology.Builder topology) {
    judge("error", topology, count, 0);
  }

  final void warning(Topology.Builder topology) {
    judge("warning", topology, 0, 1);
  }

  final void legal(Topology.Builder topology) {
    assertThat(judge("legal", topology, 0, 0).notChecked()).isEmpty();
  }

  final void notChecked(Topology.Builder topology) {
    assertThat(judge("not checked", topology, 0, 0).notChecked()).isNotEmpty();
  }

  /** The rule keeps quiet, because the one cause is that other rule's to report. */
  final void leftTo(String other, Topology.Builder topology) {
    Report report = AzureRules.all().evaluate(topology.build());
    assertThat(report.findings(Severity.ERROR)).extracting(Finding::rule).containsExactly(other);
    assertThat(report.only(AzureRules.get(rule)).findings()).isEmpty();
  }

  private Report judge(String verdict, Topology.Builder builder, int errors, int warnings) {
    Topology topology = builder.build();
    Report all = AzureRules.all().evaluate(topology);
    Report own = AzureRules.get(rule).evaluate(topology);
    assertThat(own).isEqualTo(all.only(AzureRules.get(rule)));
    assertThat(all.findings(Severity.ERROR))
        .extracting(Finding::rule)
        .as("%s", all.findings())
        .isEqualTo(Collections.nCopies(errors, rule));
    assertThat(own.findings()).hasSize(errors + warnings);

    Report described = AzureRules.all().evaluate(onlyDescribed(topology));
    assertThat(described.findings()).as("findings on what is only described").isEmpty();
    assertThat(described.notChecked()).as("doubts about what is only described").isEmpty();

    if (topology.resources().size() <= MOST_RESOURCES_HIDDEN && !verdict.equals("not checked")) {
      checkSoundness(topology, !own.findings().isEmpty());
    }

    transcript.append(verdict).append(": ").append(rule).append('\n');
    Chapter chapter =
        AzureRules.CHAPTERS.stream()
            .filter(one -> one.rules().contains(own.rules().get(0)))
            .findFirst()
            .orElseThrow();
    Report said = new Inspection(topology).run(List.of(chapter));
    own.findings().forEach(this::transcribe);
    said.notChecked()
        .forEach(
            doubt ->
                transcript
                    .append("  ? ")
                    .append(doubt.rule())
                    .append(" @")
                    .append(doubt.subject().name())
                    .append(": ")
                    .append(doubt.reason())
                    .append('\n'));
    return own;
  }

  /**
   * Less knowledge never gives the other verdict. With any one thing hidden that the input defines,
   * a rule does not start to fail, and stops failing only by saying that it was not checked.
   */
  private void checkSoundness(Topology topology, boolean failed) {
    for (Resource resource : topology.resources()) {
      // A mistyped name leaves links dangling. That is a finding of another rule, never an
      // exception.
      if (!resource.id().type().isInline()
          && (hidden.add(List.of(rule, resource.id())) || EXHAUSTIVE)) {
        AzureRules.get(rule).evaluate(Hiding.without(topology, resource.id()).build());
      }
    }
    for (Hiding hiding : Hiding.allOf(topology)) {
      // What is managed elsewhere is not judged, so its own faults go unreported.
      if ((failed && hiding.kind().endsWith(" external"))
          || (hiding.subject() instanceof Ref<?> id && topology.status(id) != RefStatus.RESOLVED)
          || !(hidden.add(List.of(rule, hiding.kind(), hiding.subject(), failed)) || EXHAUSTIVE)) {
        continue;
      }
      Report report = AzureRules.get(rule).evaluate(hiding.partial().get());
      if (failed ? report.isClean() : !report.findings().isEmpty()) {
        unsound.add(rule + (failed ? " passes" : " fails") + " without " + hiding.kind());
      }
    }
  }

  private void transcribe(Finding finding) {
    transcript
        .append("  @")
        .append(finding.subject().name())
        .append(": ")
        .append(finding.message());
    finding.azureError().ifPresent(code -> transcript.append(" [").append(code).append(']'));
    transcript.append('\n');
  }

  @AfterEach
  final void holdToTranscript(TestInfo test) throws IOException {
    Golden.assertMatches(transcriptOf(test.getTestMethod().orElseThrow()), transcript.toString());
    assertThat(Sets.difference(unsound, TRUSTED)).isEmpty();
  }

  static String transcriptOf(Method test) {
    return TRANSCRIPTS
        + "/"
        + test.getDeclaringClass().getSimpleName()
        + "/"
        + test.getName()
        + ".txt";
  }

  private static Topology onlyDescribed(Topology topology) {
    Topology.Builder described = Topology.builder();
    for (Resource resource : topology.resources()) {
      if (!resource.id().type().isInline()) {
        described.add(described(resource));
      }
    }
    return described.build();
  }

  private static Resource described(Resource resource) {
    return resource.toBuilder().external(true).build();
  }
}
