package io.github.aztopo.terraform.directory;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static java.util.Objects.requireNonNull;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.read.Azurerm;
import io.github.aztopo.terraform.read.Instance;
import io.github.aztopo.terraform.read.TopologyDecoder;
import io.github.aztopo.terraform.read.Values;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One reading of a directory, from its files to its topology. */
final class DirectoryReader {
  private final Path directory;
  private final List<ModuleTree> modules;
  private final Skeleton.Settings settings;
  private final List<String> variables = new ArrayList<>();

  DirectoryReader(
      Path directory, List<String> variables, Optional<Source> state, Map<String, String> values)
      throws IOException {
    this.directory = directory;
    Installation installation = new Installation(directory);
    this.modules = ModuleTree.load(directory, installation);
    KnownValues known = new KnownValues();
    state.ifPresent(source -> known.addState(source, modules));
    values.forEach((target, json) -> known.addGiven(target, json, modules));
    Path root = directory.toRealPath();
    this.settings =
        new Skeleton.Settings(
            root.toString().replace('\\', '/'),
            installation.workspace(),
            installation.azurermVersion(),
            known);
    List<Path> files = Declarations.filesIn(root);
    Stream.concat(
            Stream.of("terraform.tfvars", "terraform.tfvars.json")
                .map(root::resolve)
                .filter(files::contains),
            files.stream().filter(file -> Declarations.hasSuffix(file, ".auto.tfvars")))
        .forEach(file -> this.variables.add("-var-file=" + file));
    this.variables.addAll(variables);
  }

  /** Reads the generated associations too, unless they are what stands in the way. */
  Topology read(TerraformProcess terraform) throws IOException {
    List<String> generated =
        modules.stream()
            .flatMap(module -> module.declarations.filesWithGeneratedAssociations().stream())
            .distinct()
            .toList();
    try {
      if (modules.stream().noneMatch(module -> module.declarations.hasDamagedGeneratedFile())) {
        return decode(evaluate(terraform, true)).build();
      }
    } catch (InputException e) {
      if (generated.isEmpty() || terraform.wasStopped()) {
        throw e;
      }
    }
    List<Evaluation.Outcome> outcomes = evaluate(terraform, false);
    TopologyDecoder decoder = decode(outcomes);
    decoder
        .notes()
        .warning(
            "The associations in "
                + Names.list(generated)
                + " no longer fit the configuration. Generate them again.");
    Topology topology = decoder.build();
    List<Association> listed = new ArrayList<>();
    for (ModuleTree module : modules) {
      for (GeneratedFile file : module.declarations.generatedFiles()) {
        listed.addAll(file.associationsWithin(topology, instanceOf(module, outcomes)));
      }
    }
    return topology.with(listed);
  }

  /** A module that holds a generated file has one instance, which may yet have a key. */
  private static TerraformAddress.ModulePath instanceOf(
      ModuleTree module, List<Evaluation.Outcome> outcomes) {
    return outcomes.stream()
        .filter(outcome -> outcome.source().module().equals(module))
        .map(Evaluation.Outcome::module)
        .findFirst()
        .orElseGet(
            () ->
                new TerraformAddress.ModulePath(
                    module.path.stream()
                        .map(name -> new TerraformAddress.ModuleCall(name, Optional.empty()))
                        .collect(toImmutableList())));
  }

  /** Adds the associations that aztopo has applied, unless the configuration has lost an end. */
  static Topology withOwnAssociations(Topology topology, Topology state) {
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

  private List<Evaluation.Outcome> evaluate(TerraformProcess terraform, boolean withGenerated)
      throws IOException {
    return new Evaluation(
            terraform, Skeleton.of(modules, settings, withGenerated), directory, variables)
        .run();
  }

  private TopologyDecoder decode(List<Evaluation.Outcome> outcomes) {
    Map<Origin, Skeleton.Reported> sources = new HashMap<>();
    TopologyDecoder decoder =
        TopologyDecoder.forConfiguration(
            settings.azurermVersion(),
            (instance, attribute) ->
                explain(requireNonNull(sources.get(instance.origin())), attribute));
    for (Evaluation.Outcome outcome : outcomes) {
      Block block = outcome.source().block();
      String provider = ProviderConfigurations.of(outcome.source().module(), block);
      if (outcome.instances().isEmpty() && block.type().equals("resource")) {
        decoder.refuse(unknownRepetition(outcome));
      }
      outcome
          .instances()
          .orElse(Map.of())
          .forEach(
              (key, attributes) -> {
                Instance instance =
                    Instance.at(
                        address(outcome, Repetition.of(block).index(key)),
                        block.place(),
                        Optional.of(provider),
                        Values.toNode(completed(block, attributes), block.place()));
                sources.put(instance.origin(), outcome.source());
                decoder.add(instance);
              });
    }
    for (ModuleTree module : modules) {
      Stream.concat(module.blocks("resource").stream(), module.blocks("data").stream())
          .filter(block -> !Azurerm.isModelled(block.labels().get(0)))
          .forEach(
              block ->
                  decoder
                      .notes()
                      .skipped(
                          (block.type().equals("data") ? "data." : "") + block.labels().get(0), 1));
    }
    return decoder;
  }

  private static TerraformAddress address(
      Evaluation.Outcome outcome, Optional<TerraformAddress.Index> index) {
    Block block = outcome.source().block();
    return new TerraformAddress(
        outcome.module(),
        block.type().equals("data") ? TerraformAddress.Mode.DATA : TerraformAddress.Mode.MANAGED,
        block.labels().get(0),
        block.labels().get(1),
        index);
  }

  /** The attributes as azurerm would plan them. */
  private Object completed(Block block, Object facts) {
    Map<String, Object> attributes = new HashMap<>(Values.object(facts));
    attributes.values().removeIf(""::equals);
    if (facts == Values.UNKNOWN) {
      Azurerm.ATTRIBUTES.forEach(name -> attributes.put(name, Values.UNKNOWN));
    }
    return block.type().equals("data") ? facts : attributes;
  }

  private InputException unknownRepetition(Evaluation.Outcome outcome) {
    Block block = outcome.source().block();
    String subject =
        block.repetition().isEmpty()
            ? "The key of its module"
            : Repetition.of(block) == Repetition.COUNT ? "Its count" : "Its for_each";
    return new InputException(
            Unread.explain(
                subject,
                outcome.source().module(),
                block.repetition().stream().toList(),
                settings.known()))
        .at(address(outcome, Optional.empty()))
        .at(block.place());
  }

  /** An association with an unknown end is set aside, but a resource is never left out. */
  private String explain(Skeleton.Reported source, String attribute) {
    Block block = source.block();
    List<Expression> expressions = new ArrayList<>(block.expressionsOf(attribute));
    block.repetition().ifPresent(expressions::add);
    String reason =
        Unread.explain("Its " + attribute, source.module(), expressions, settings.known());
    if (!AssociationKind.includes(block.labels().get(0))) {
      throw new InputException(reason);
    }
    return reason;
  }
}
