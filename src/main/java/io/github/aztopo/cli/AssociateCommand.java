package io.github.aztopo.cli;

import io.github.aztopo.Reading;
import io.github.aztopo.model.InputException;
import io.github.aztopo.report.AssociationsReport;
import io.github.aztopo.terraform.AssociationsFile;
import io.github.aztopo.terraform.generate.Destination.Language;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code aztopo associate}. */
@Command(description = "Derive which NICs join which pools, and write that for Terraform or Bicep.")
final class AssociateCommand extends TopologyCommand {
  enum Format {
    table,
    json,
    tfvars,
    parameters,
    terraform
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      order = 20,
      description = "table (the default), json, terraform, tfvars, or parameters for Bicep.")
  Format format = Format.table;

  @Option(
      names = "--explain",
      paramLabel = "NAME",
      order = 21,
      description = "Instead, show what each rule makes of this VM or NIC.")
  @Nullable String explain;

  @Option(
      names = "--adopt",
      order = 22,
      description = "With --format terraform: take over associations that other blocks manage.")
  boolean adopt;

  @Mixin RemovalOptions removals = new RemovalOptions();

  @Option(
      names = "--provider",
      paramLabel = "NAME",
      order = 25,
      description = "With --format terraform: the provider configuration, such as azurerm.spoke.")
  @Nullable String provider;

  @Option(
      names = "--all-subscriptions",
      order = 26,
      description = "With --format terraform: also change environments that use the same names.")
  boolean allSubscriptions;

  @Override
  Language language() {
    return switch (format) {
      case terraform -> Language.HCL;
      case tfvars -> Language.VARIABLES;
      case table, json, parameters -> Language.OTHER;
    };
  }

  @Override
  Result execute(Console console) {
    if (((adopt || allSubscriptions || provider != null) && format != Format.terraform)
        || (removals.any() && (format == Format.table || format == Format.json))) {
      throw new InputException(
          "--adopt, --all-subscriptions, --allow-removals, --prune and --provider concern the generated file. Add --format terraform.");
    }
    if (explain != null && (format != Format.table || out != null)) {
      throw new InputException(
          "--explain prints text in place of the associations. Remove --format and --out.");
    }
    Reading reading = read(console);
    if (explain != null) {
      return Result.of(
          reading.associations().orElseGet(reading::checkedAssociations).explain(explain));
    }
    return Result.of(
        switch (format) {
          case table -> AssociationsReport.table(reading.checkedAssociations());
          case json -> AssociationsReport.json(reading.checkedAssociations());
          case terraform ->
              generate(reading, console, AssociationsFile::hcl, AssociationsFile::notes);
          case tfvars ->
              generate(reading, console, AssociationsFile::tfvars, AssociationsFile::tfvarsNotes);
          case parameters ->
              generate(
                  reading,
                  console,
                  AssociationsFile::parameters,
                  AssociationsFile::parametersNotes);
        });
  }

  private AssociationsFile file(Reading reading) {
    AssociationsFile file = reading.associationsFile();
    file = adopt ? file.adopting() : file;
    file = removals.allowRemovals ? file.allowingRemovals() : file;
    file = removals.prune ? file.pruning() : file;
    file = allSubscriptions ? file.inAllSubscriptions() : file;
    file = provider != null ? file.usingProvider(provider) : file;
    return outputFile().map(file::replacing).orElse(file);
  }

  private String generate(
      Reading reading,
      Console console,
      Function<AssociationsFile, String> text,
      Function<AssociationsFile, List<String>> notes) {
    AssociationsFile file = file(reading);
    console.notes(notes.apply(file));
    RemovalOptions.noteIfUnguarded(outputFile(), console);
    return text.apply(file);
  }
}
