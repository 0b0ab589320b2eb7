package io.github.aztopo.cli;

import io.github.aztopo.Reading;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.InputException;
import io.github.aztopo.terraform.TerraformConfiguration;
import io.github.aztopo.terraform.generate.Destination.Language;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code aztopo convert}. */
@Command(description = "Write a topology as a document, as Terraform or as a diagram.")
final class ConvertCommand extends TopologyCommand {
  enum Format {
    yaml,
    json,
    terraform,
    mermaid,
    dot
  }

  @Option(
      names = "--to",
      required = true,
      paramLabel = "FORMAT",
      order = 20,
      description = "yaml, json, terraform, mermaid or dot.")
  Format format = Format.yaml;

  @Mixin RemovalOptions removals = new RemovalOptions();

  @Override
  Language language() {
    return format == Format.terraform ? Language.HCL : Language.OTHER;
  }

  @Override
  Result execute(Console console) {
    if (removals.any() && format != Format.terraform) {
      throw new InputException(
          "--allow-removals and --prune concern a generated configuration. Use --to terraform.");
    }
    Reading reading = read(console);
    return Result.of(
        switch (format) {
          case yaml -> TopologyDocument.toYaml(reading.topology());
          case json -> TopologyDocument.toJson(reading.topology());
          case terraform -> hcl(TerraformConfiguration.of(reading.topology()), console);
          case mermaid -> reading.diagram().mermaid();
          case dot -> reading.diagram().dot();
        });
  }

  private String hcl(TerraformConfiguration unguarded, Console console) {
    TerraformConfiguration configuration = outputFile().map(unguarded::replacing).orElse(unguarded);
    configuration = removals.allowRemovals ? configuration.allowingRemovals() : configuration;
    configuration = removals.prune ? configuration.pruning() : configuration;
    console.notes(configuration.notes());
    RemovalOptions.noteIfUnguarded(outputFile(), console);
    return configuration.hcl();
  }
}
