package io.github.aztopo.cli;

import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.github.aztopo.Reading;
import io.github.aztopo.Topologies;
import io.github.aztopo.TopologyReader;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.NetworkTypes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how inputs are read. */
final class ReadingOptions {
  @Option(
      names = "--env",
      paramLabel = "NAME",
      order = 40,
      description = "The environment of a topology document.")
  @Nullable String environment;

  @Option(
      names = "--subscription",
      paramLabel = "ID",
      order = 41,
      description = "The subscription of the resources that state none.")
  @Nullable String subscription;

  @Option(
      names = "--module",
      paramLabel = "ADDRESS",
      order = 42,
      description = "The Terraform module that holds what aztopo generates. The root by default.")
  String module = "";

  @Mixin DirectoryOptions directory = new DirectoryOptions();

  @Mixin TemplateOptions template = new TemplateOptions();

  TopologyReader reader(List<Path> inputs, Console console) {
    TopologyReader reader = Topologies.reader().module(module).terraform(directory::apply);
    reader.templates(template::apply);
    for (Path input : inputs) {
      if (input.toString().equals("-")) {
        reader.add("standard input", console.in);
      } else {
        reader.add(input);
      }
    }
    Optional.ofNullable(environment).ifPresent(reader::environment);
    Optional.ofNullable(subscription).ifPresent(reader::subscription);
    return reader;
  }

  /** The files that the options name, which no output may replace. */
  Iterable<Path> files() {
    return Iterables.concat(directory.files(), template.parameterFiles);
  }

  /** Tells what the readers could not take, and refuses an option that no input has a use for. */
  void report(List<Reading> readings, Console console) {
    directory.checkUsed();
    template.checkUsed();
    if (environment != null
        && readings.stream().allMatch(reading -> reading.environments().isEmpty())) {
      throw new InputException(
          "--env chooses among a topology document's environments, and no input has any. Remove it.");
    }
    for (Reading reading : readings) {
      Topology topology = reading.input();
      topology.warnings().forEach(warning -> console.note("warning: " + warning));
      if (topology.isEmpty()) {
        console.note(
            "warning: The input holds no resource that aztopo models. Is it the right file and workspace?");
      }
      // A module that is not installed has a warning of its own.
      Multiset<String> passedOver =
          Multisets.filter(
              NetworkTypes.passedOverIn(topology), type -> !type.startsWith("module."));
      if (!passedOver.isEmpty()) {
        console.note(
            "note: passed over, as not modelled: "
                + Names.list(
                    passedOver.entrySet().stream()
                        .map(type -> type.getCount() + " " + type.getElement())
                        .toList()));
      }
    }
  }
}
