package io.github.aztopo.cli;

import com.google.common.collect.Iterables;
import io.github.aztopo.Reading;
import io.github.aztopo.TopologyReader;
import io.github.aztopo.mapping.Mapping;
import io.github.aztopo.mapping.MappingRule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that reads inputs and, if one is given, a mapping. */
abstract class TopologyCommand extends Subcommand {
  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description =
          "A Terraform directory, state or plan JSON, Azure JSON, a topology document, or - for standard input. Several are merged.")
  List<Path> inputs = new ArrayList<>();

  @Option(
      names = "--nic-prefix",
      paramLabel = "PREFIX=TARGET",
      order = 10,
      description =
          "NICs whose name starts with these words join TARGET: LB, LB/POOL, GROUP/LB/POOL or a pool's ID. Rules repeat, and add up.")
  List<String> nicPrefixes = new ArrayList<>();

  @Option(
      names = "--vm-prefix",
      paramLabel = "PREFIX=TARGET",
      order = 11,
      description = "The same for VMs, through their primary NIC.")
  List<String> vmPrefixes = new ArrayList<>();

  @Option(
      names = "--map",
      paramLabel = "VM=TARGET",
      order = 12,
      description = "This VM, given as NAME, GROUP/NAME or a for_each key, joins TARGET.")
  List<String> vmTargets = new ArrayList<>();

  @Option(
      names = "--shared-prefix",
      order = 13,
      description =
          "Each VM joins the load balancer whose name is the same up to the first separator.")
  boolean sharedPrefix;

  @Option(
      names = "--mapping",
      paramLabel = "FILE",
      order = 14,
      description = "The rules in a YAML or JSON mapping file.")
  List<Path> mappingFiles = new ArrayList<>();

  @Mixin ReadingOptions options = new ReadingOptions();

  final Reading read(Console console) {
    return read(console, List.of());
  }

  final Reading read(Console console, List<Path> ruleFiles) {
    List<Mapping> rules = new ArrayList<>();
    Pairs.parse("--nic-prefix", "PREFIX=TARGET", nicPrefixes)
        .forEach((prefix, target) -> rules.add(MappingRule.nicPrefix(prefix).to(target)));
    Pairs.parse("--vm-prefix", "PREFIX=TARGET", vmPrefixes)
        .forEach((prefix, target) -> rules.add(MappingRule.vmPrefix(prefix).to(target)));
    if (!vmTargets.isEmpty()) {
      rules.add(MappingRule.vmMap(Pairs.parse("--map", "VM=TARGET", vmTargets)));
    }
    if (sharedPrefix) {
      rules.add(MappingRule.sharedPrefix());
    }
    TopologyReader reader = options.reader(inputs, console);
    rules.forEach(reader::mapping);
    mappingFiles.forEach(reader::mapping);
    ruleFiles.forEach(reader::rules);
    Reading reading = reader.read();
    options.report(List.of(reading), console);
    return reading;
  }

  @Override
  Iterable<Path> files() {
    return Iterables.concat(inputs, mappingFiles, options.files());
  }
}
