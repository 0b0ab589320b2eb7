package io.github.aztopo.cli;

import com.google.common.collect.Iterables;
import io.github.aztopo.Reading;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.report.DiffReport;
import io.github.aztopo.terraform.MovedBlocks;
import io.github.aztopo.terraform.generate.Destination.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code aztopo diff}. */
@Command(description = "Compare two inputs of any kind by identity.")
final class DiffCommand extends Subcommand {
  enum Format {
    text,
    json,
    moved
  }

  @Parameters(
      paramLabel = "OLD NEW",
      arity = "0..*",
      hideParamSyntax = true,
      description = "Two inputs, as the other commands take them.")
  List<Path> inputs = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 20,
      description = "text (the default), json, or moved for Terraform's moved blocks.")
  Format format = Format.text;

  @Mixin ReadingOptions options = new ReadingOptions();

  @Override
  Language language() {
    return format == Format.moved ? Language.HCL : Language.OTHER;
  }

  @Override
  Result execute(Console console) {
    if (inputs.size() != 2) {
      throw new InputException("diff compares two inputs. Write: aztopo diff OLD NEW");
    }
    List<Reading> readings =
        inputs.stream().map(input -> options.reader(List.of(input), console).read()).toList();
    options.report(readings, console);
    Topology before = readings.get(0).topology();
    Topology after = readings.get(1).topology();
    return Result.of(
        switch (format) {
          case text -> DiffReport.text(TopologyDiff.between(before, after));
          case json -> DiffReport.json(TopologyDiff.between(before, after));
          case moved ->
              hcl(MovedBlocks.between(before, after).generatedIn(options.module), console);
        });
  }

  private String hcl(MovedBlocks unguarded, Console console) {
    MovedBlocks moves = outputFile().map(unguarded::replacing).orElse(unguarded);
    console.notes(moves.notes());
    return moves.hcl();
  }

  @Override
  Iterable<Path> files() {
    return Iterables.concat(inputs, options.files());
  }
}
