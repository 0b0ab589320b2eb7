package io.github.aztopo;

import com.google.common.collect.Lists;
import io.github.aztopo.mapping.Mapping;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.RuleSet;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Reads topologies from Terraform states, plans and directories, ARM templates, Bicep, Azure's JSON
 * and topology documents. The kind of each input is told from its content.
 *
 * <pre>{@code
 * Topology topology = Topologies.read(Path.of("terraform.tfstate"));
 *
 * Topology production =
 *     Topologies.reader().add(Path.of("network.yaml")).environment("Prod").read().topology();
 * }</pre>
 */
public final class Topologies {
  private Topologies() {}

  /**
   * The inputs, merged, with the associations that any mapping in them derives.
   *
   * @throws InputException if one cannot be read, or they disagree
   * @throws MappingException if a mapping in them fails
   */
  public static Topology read(Path input, Path... more) {
    TopologyReader reader = reader();
    Lists.asList(input, more).forEach(reader::add);
    return reader.read().topology();
  }

  /**
   * The mapping in a YAML or JSON file.
   *
   * @throws InputException with the line of each mistake
   */
  public static Mapping readMapping(Path file) {
    return TopologyReader.mappingOf(
        TopologyReader.documentWith("mapping", file), file, Optional.empty());
  }

  /**
   * The rules in a YAML or JSON file.
   *
   * @throws InputException with the line of each mistake
   */
  public static RuleSet readRules(Path file) {
    return TopologyReader.rulesOf(
        TopologyReader.documentWith("rules", file), file, Optional.empty());
  }

  /** A reader with options: an environment, a subscription, Terraform variables, a mapping. */
  public static TopologyReader reader() {
    return new TopologyReader();
  }
}
