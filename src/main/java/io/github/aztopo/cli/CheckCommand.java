package io.github.aztopo.cli;

import com.google.common.collect.Iterables;
import io.github.aztopo.Reading;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.report.CheckReport;
import io.github.aztopo.rules.Baseline;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.text.Names;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code aztopo check}. */
@Command(
    description =
        "Check a topology against Azure's rules and your own, as it will be after any mapping is applied.")
final class CheckCommand extends TopologyCommand {
  enum Format {
    text,
    json,
    sarif
  }

  /** The mildest thing that fails a check. */
  enum FailOn {
    ERROR,
    WARNING,
    NOT_CHECKED;

    boolean passes(Report report) {
      return switch (this) {
        case ERROR -> report.findings(Severity.ERROR).isEmpty();
        case WARNING -> report.findings().isEmpty();
        case NOT_CHECKED -> report.isClean();
      };
    }

    /** The word on the command line. */
    @Override
    public String toString() {
      return Names.fold(name()).replace('_', '-');
    }
  }

  @Option(
      names = "--rules",
      paramLabel = "FILE",
      order = 19,
      description = "Also check the rules in a YAML or JSON file. It repeats.")
  List<Path> ruleFiles = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 20,
      description = "text (the default), json or sarif.")
  Format format = Format.text;

  @Option(
      names = "--fail-on",
      paramLabel = "LEVEL",
      order = 21,
      description = "error (the default), warning, or not-checked, which fails on warnings too.")
  FailOn failOn = FailOn.ERROR;

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      order = 22,
      description = "Fail only on findings that this file does not accept.")
  @Nullable Path baselineFile;

  @Option(
      names = "--update-baseline",
      order = 23,
      description = "First write today's findings to the baseline, keeping its reasons.")
  boolean updateBaseline;

  @Override
  Result execute(Console console) {
    if (updateBaseline && (baselineFile == null || verify)) {
      throw new InputException(
          "--update-baseline needs --baseline FILE, and does not go with --verify.");
    }
    Reading reading = read(console, ruleFiles);
    Topology topology = reading.topology();
    if (updateBaseline && topology.isEmpty()) {
      throw new InputException(
          "Updating from an empty input would drop every entry. To do that, delete the baseline.");
    }
    Report report = reading.rules().evaluate(topology);
    Baseline.Result result = baseline(report).apply(report);
    String text =
        switch (format) {
          case text -> CheckReport.text(result);
          case json -> CheckReport.json(result, topology);
          case sarif -> CheckReport.sarif(result, inputs.get(0).toString());
        };
    if (format == Format.sarif) {
      console.notes(CheckReport.leftOutOfSarif(result.report()).stream().toList());
    }
    return new Result(text, failOn.passes(result.report()));
  }

  private Baseline baseline(Report report) {
    Path file = baselineFile;
    Baseline baseline =
        file == null || (updateBaseline && Files.notExists(file))
            ? Baseline.of()
            : Baseline.read(file);
    if (file != null && updateBaseline) {
      baseline = baseline.updatedTo(report);
      OutputFile.write(file, baseline.toJson());
    }
    return baseline;
  }

  @Override
  Iterable<Path> files() {
    return Iterables.concat(
        super.files(), ruleFiles, Optional.ofNullable(baselineFile).stream().toList());
  }
}
