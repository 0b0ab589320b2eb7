package io.github.aztopo.cli;

import io.github.aztopo.model.InputException;
import io.github.aztopo.terraform.directory.TerraformDirectory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Option;

/** The options for an input that is a Terraform directory. */
final class DirectoryOptions {
  // In the order given: as in Terraform, a later --var or --var-file overrides an earlier one.
  private final List<UnaryOperator<TerraformDirectory>> options = new ArrayList<>();
  private final List<Path> files = new ArrayList<>();
  private boolean used;

  // picocli calls a repeatable option's method with all its values so far: none, then at each
  // repeat.
  @Option(
      names = "--var",
      paramLabel = "NAME=VALUE",
      order = 50,
      description = "For a directory: a Terraform variable.")
  void variable(List<String> values) {
    if (!values.isEmpty()) {
      Map.Entry<String, String> variable =
          Pairs.split("--var", "NAME=VALUE", values.get(values.size() - 1));
      options.add(directory -> directory.variable(variable.getKey(), variable.getValue()));
    }
  }

  @Option(
      names = "--var-file",
      paramLabel = "FILE",
      order = 51,
      description = "For a directory: a file of Terraform variables.")
  void varFile(List<Path> values) {
    if (!values.isEmpty()) {
      Path file = values.get(values.size() - 1);
      files.add(file);
      options.add(directory -> directory.varFile(file));
    }
  }

  @Option(
      names = "--state",
      paramLabel = "FILE",
      order = 52,
      description =
          "For a directory: its state, which tells what its data sources read and which associations aztopo owns.")
  void state(Path file) {
    files.add(file);
    options.add(directory -> directory.state(file));
  }

  @Option(
      names = "--value",
      paramLabel = "ADDRESS=VALUE",
      order = 53,
      description =
          "For a directory: an attribute that is not known before the apply, as text or JSON.")
  void value(List<String> values) {
    if (!values.isEmpty()) {
      Map.Entry<String, String> value =
          Pairs.split("--value", "ADDRESS=VALUE", values.get(values.size() - 1));
      options.add(directory -> directory.value(value.getKey(), value.getValue()));
    }
  }

  TerraformDirectory apply(TerraformDirectory plain) {
    used = true;
    TerraformDirectory directory = plain;
    for (UnaryOperator<TerraformDirectory> option : options) {
      directory = option.apply(directory);
    }
    return directory;
  }

  void checkUsed() {
    if (!options.isEmpty() && !used) {
      throw new InputException(
          "--var, --var-file, --state and --value concern a Terraform directory, and no input is one. Remove them.");
    }
  }

  List<Path> files() {
    return files;
  }
}
