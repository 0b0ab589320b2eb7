package io.github.aztopo.terraform.generate;

import com.google.common.collect.Streams;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.External;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import io.github.aztopo.text.Names;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The addresses of the associations that a generated file in this module owns. */
public record OwnAddresses(ModulePath module) {
  public TerraformAddress of(Association association) {
    return TerraformAddress.keyed(
        module,
        AssociationKind.of(association).resourceType,
        GeneratedFile.OWN_NAME,
        association.key());
  }

  static String describe(String module) {
    return module.isEmpty() ? "the root module" : module;
  }

  /** Whether an association declared there is aztopo's. */
  boolean include(Optional<Origin> origin) {
    return TerraformAddress.in(origin)
        .filter(
            address ->
                address.name().equals(GeneratedFile.OWN_NAME) && address.module().equals(module))
        .isPresent();
  }

  /**
   * Why no file can be written for this module: the input holds nothing of it, or other instances
   * run the same files and would each create the same associations.
   */
  Optional<String> objection(Topology topology) {
    if (module.isRoot()) {
      return Optional.empty();
    }
    Set<ModulePath> modules = modulesIn(topology);
    if (!modules.contains(module)) {
      List<String> known = modules.stream().map(ModulePath::toString).toList();
      return Optional.of(
          "The input holds nothing of " + module + "." + Names.suggest(module.toString(), known));
    }
    ModulePath blocks = module.blocks();
    List<ModulePath> instances =
        modules.stream().filter(other -> other.blocks().equals(blocks)).toList();
    return instances.size() == 1
        ? Optional.empty()
        : Optional.of(
            Names.list(instances)
                + " run the same files, so each would create the same associations. Write the"
                + " file for the module that calls them, or use the tfvars output.");
  }

  private static Set<ModulePath> modulesIn(Topology topology) {
    Set<ModulePath> modules = new LinkedHashSet<>();
    Streams.concat(
            topology.resources().stream().map(Resource::origin),
            topology.externals().stream().map(External::origin),
            topology.associations().stream().map(Association::origin))
        .flatMap(origin -> TerraformAddress.in(origin).stream())
        .map(address -> address.module().calls())
        .forEach(
            calls -> {
              for (int depth = 1; depth <= calls.size(); depth++) {
                modules.add(new ModulePath(calls.subList(0, depth)));
              }
            });
    return modules;
  }
}
