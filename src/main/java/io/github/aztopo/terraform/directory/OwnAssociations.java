package io.github.aztopo.terraform.directory;

import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.read.Instance;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.LimitException;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** The associations at the addresses that aztopo generates. Their file may be stale or damaged. */
final class OwnAssociations {
  private OwnAssociations() {}

  static boolean includes(Block block) {
    return block.type().equals("resource")
        && block.labels().size() == 2
        && GeneratedFile.owns(block.labels().get(0), block.labels().get(1));
  }

  /**
   * Evaluates those of one module instance, and warns if they no longer fit the configuration.
   * Empty if they do not, or if generated names leave them open: the file's tables then count.
   */
  static Optional<List<Instance>> evaluate(ModuleInstance module) {
    List<Instance> instances = new ArrayList<>();
    Set<String> stale = new TreeSet<>();
    boolean open = false;
    for (Block block : module.declarations.resources()) {
      try {
        for (ResourceInstance instance :
            includes(block) ? module.resource(block).instances() : List.<ResourceInstance>of()) {
          Instance evaluated = DirectoryReader.evaluate(instance);
          open |= evaluated.attributes().entries().values().stream().anyMatch(Node::isUnknown);
          instances.add(evaluated);
          if (evaluated.key().equals(Optional.of(GeneratedFile.STALE_KEY))) {
            stale.add(block.place().file());
          }
        }
      } catch (LimitException e) {
        throw e;
      } catch (InputException e) {
        stale.add(block.place().file());
      }
    }
    if (module.declarations.hasDamagedGeneratedFile()) {
      module.declarations.generatedFiles.forEach(file -> stale.add(file.name()));
    }
    if (!stale.isEmpty()) {
      module.configuration.warnings.add(
          "The associations in "
              + Names.list(stale)
              + " no longer fit the configuration. Generate them again.");
    }
    return !stale.isEmpty() || (open && !module.declarations.generatedFiles.isEmpty())
        ? Optional.empty()
        : Optional.of(instances);
  }

  /** Adds the associations that aztopo has applied, unless the configuration has lost an end. */
  static Topology withApplied(Topology topology, Topology state) {
    Predicate<Ref<?>> remains =
        end -> !topology.candidates(end).isEmpty() || state.status(end) == RefStatus.EXTERNAL;
    List<Association> own = new ArrayList<>();
    for (Association association : state.associations()) {
      TerraformAddress address =
          TerraformAddress.parse(association.origin().orElseThrow().toString());
      if (GeneratedFile.owns(address)
          && remains.test(association.ipConfiguration())
          && remains.test(association.target())) {
        own.add(association.withOrigin(Origin.ofAddress(address.toString())));
      }
    }
    // The state's copy goes first, and so is kept: it tells that the association is applied.
    return topology
        .without(
            declared ->
                TerraformAddress.in(declared.origin()).filter(GeneratedFile::owns).isPresent())
        .with(own)
        .with(topology.associations());
  }
}
