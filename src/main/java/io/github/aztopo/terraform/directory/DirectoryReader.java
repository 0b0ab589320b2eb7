package io.github.aztopo.terraform.directory;

import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.read.Instance;
import io.github.aztopo.terraform.read.TopologyDecoder;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.text.Holes;
import io.github.aztopo.traffic.NetworkTypes;
import io.github.aztopo.value.LimitException;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Walks the module instances of a configuration, and hands their resources to the decoder. */
final class DirectoryReader {
  private final Configuration configuration;
  private final TopologyDecoder decoder;
  private final ArgumentCheck arguments;
  private final List<ModuleInstance> readFromTables = new ArrayList<>();
  private Repetition.@Nullable Doubt doubt;

  DirectoryReader(Configuration configuration) {
    this.configuration = configuration;
    this.arguments = new ArgumentCheck(configuration);
    this.decoder = TopologyDecoder.forConfiguration(configuration.azurermVersion(), this::explain);
  }

  Topology read() {
    add(configuration.root);
    configuration.warnings.forEach(decoder::warn);
    Topology topology = decoder.build();
    List<Association> listed = new ArrayList<>();
    for (ModuleInstance module : readFromTables) {
      for (GeneratedFile file : module.declarations.generatedFiles) {
        listed.addAll(file.associationsWithin(topology, module.path));
      }
    }
    return listed.isEmpty() ? topology : topology.with(listed);
  }

  static Instance evaluate(ResourceInstance instance) {
    return Instance.at(
        instance.terraformAddress(),
        instance.place().origin(),
        Optional.of(instance.provider().name()),
        Nodes.of(instance));
  }

  private void add(ModuleInstance module) {
    for (Block block : module.declarations.resources()) {
      if (!block.type().equals("ephemeral") && !OwnAssociations.includes(block)) {
        reporting(block, () -> addResource(module, block));
      }
    }
    doubt = module.doubt;
    OwnAssociations.evaluate(module)
        .ifPresentOrElse(
            instances -> instances.forEach(decoder::add), () -> readFromTables.add(module));
    for (Block block : module.declarations.moduleCalls()) {
      addModule(module.call(block));
    }
  }

  /** Goes on after an error, so that one reading reports them all. A limit ends it. */
  private void reporting(Block block, Runnable work) {
    try {
      work.run();
    } catch (LimitException e) {
      throw e.getMessage().startsWith(block.place().file()) ? e : e.at(block.place());
    } catch (InputException e) {
      decoder.refuse(e);
    }
  }

  private void addResource(ModuleInstance module, Block block) {
    String type = block.labels().get(0);
    arguments.checkType(block);
    if (!TopologyDecoder.reads(type)) {
      // Counting evaluates the repetition, so it is done only for the types that the note lists.
      int count =
          NetworkTypes.includes(type) ? Repetition.of(block, module, configuration).size() : 0;
      if (count > 0) {
        decoder.passOver(type, block.type().equals("data"), count);
      }
      return;
    }
    for (ResourceInstance instance : module.resource(block).instances()) {
      arguments.check(instance);
      doubt = instance.doubt();
      if (doubt == null || !instance.isData()) {
        decoder.add(evaluate(instance));
      }
    }
  }

  private void addModule(ModuleCall call) {
    if (call.isMissing()) {
      decoder.skip(call.address(), 1);
      configuration.warnings.add(
          call
              + " is not installed, or not in this version, so what it declares is missing and what that could affect is not checked."
              + " Run terraform init there; with -backend=false it needs no credentials.");
    }
    call.instances().forEach(this::add);
  }

  /** Why the instance that is being decoded is unplaced. */
  private String explain(Instance instance, String attribute) {
    if (doubt != null) {
      return "Its " + doubt.subject() + Nodes.explain(doubt.cause());
    }
    Node value = instance.attributes().at(attribute);
    if (value.isText() && Holes.in(value.text())) {
      return "Its " + attribute + Nodes.explain(Cause.derive("id", List.of(Text.of(value.text()))));
    }
    return value.isUnknown() && !value.cause().isEmpty()
        ? value.cause()
        : "Its " + attribute + " is not known before the apply.";
  }
}
