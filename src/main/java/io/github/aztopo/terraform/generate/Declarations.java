package io.github.aztopo.terraform.generate;

import static io.github.aztopo.terraform.syntax.AssociationKind.endOf;
import static java.util.stream.Collectors.toCollection;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.syntax.EndIndex;
import io.github.aztopo.terraform.syntax.Slot;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import io.github.aztopo.text.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Where the ends of some associations are declared, as seen from a file in one module. */
final class Declarations {
  private static final String DIRECTORY = "the Terraform directory";
  private static final List<String> CONFIGURATION_SUFFIXES =
      List.of(".tf", ".tf.json", ".tofu", ".tofu.json");

  final ModulePath module;

  private final Topology topology;
  private final EndIndex index;
  private final List<Association> associations;
  private final Set<String> inputsOfModule;
  private final Set<String> inputs;
  private Optional<String> moduleAdvice = Optional.empty();

  Declarations(
      Topology topology, EndIndex index, ModulePath module, List<Association> associations) {
    this.topology = topology;
    this.index = index;
    this.module = module;
    this.associations = associations;
    this.inputsOfModule = inputsOf(module::equals);
    this.inputs = inputsOfModule.isEmpty() ? inputsOf(any -> true) : inputsOfModule;
  }

  /** Why no one file can refer to them all. */
  Optional<String> objection() {
    return inputsOfModule.size() <= 1
        ? Optional.empty()
        : Optional.of(
            "A file belongs to one configuration, but what it would refer to is declared in "
                + Names.list(inputs)
                + ". Write a file for each, or use the tfvars output.");
  }

  /** Where the file's own module declares a resource. */
  Optional<Slot> slotOf(Ref<?> id) {
    return index
        .declarationOf(id)
        .filter(address -> address.module().equals(module))
        .filter(unused -> inputs.isEmpty() || inputs.contains(inputOf(id)))
        .map(Slot::of);
  }

  /** The block that creates a resource, if that is in the file's configuration. */
  Optional<TerraformAddress> creatorOf(Ref<?> id) {
    return index
        .declarationOf(id)
        .filter(address -> address.mode() == TerraformAddress.Mode.MANAGED)
        .filter(unused -> inputs.equals(Set.of(inputOf(id))));
  }

  /** Whether a state or a plan declares the ends, and so also tells which associations exist. */
  boolean areApplied() {
    return !inputs.isEmpty() && !inputs.contains(DIRECTORY);
  }

  /** The inputs that declare the NICs, or else the targets, in one of these modules. */
  private Set<String> inputsOf(Predicate<ModulePath> modules) {
    Set<String> ofNics = inputsOf(Association::nic, modules);
    return ofNics.isEmpty() ? inputsOf(one -> endOf(one.target()), modules) : ofNics;
  }

  private Set<String> inputsOf(Function<Association, Ref<?>> end, Predicate<ModulePath> modules) {
    return associations.stream()
        .map(end)
        .filter(
            id -> index.declarationOf(id).map(TerraformAddress::module).filter(modules).isPresent())
        .map(this::inputOf)
        .collect(toCollection(TreeSet::new));
  }

  /** Two states are two configurations, whose addresses mean nothing to each other. */
  private String inputOf(Ref<?> id) {
    return topology
        .originOf(id)
        .flatMap(Origin::file)
        .filter(file -> CONFIGURATION_SUFFIXES.stream().noneMatch(file::endsWith))
        .orElse(DIRECTORY);
  }

  /** What to do about an end that is outside the module and has no known ID. */
  String unreachable(Ref<?> id) {
    Optional<TerraformAddress> elsewhere =
        TerraformAddress.in(topology.originOf(id))
            .filter(address -> !address.module().equals(module));
    String remedies =
        elsewhere.isEmpty()
            ? "Give its full ID or --subscription, create it too with convert --to terraform,"
            : (id.isGenerated() ? "Its name is generated, so " : "Give --subscription, ")
                + (inputOf(id).equals(DIRECTORY) ? "add --state FILE" : "read the state")
                + " if it is applied,"
                + moduleAdvice();
    return "The "
        + id.type()
        + " "
        + id
        + elsewhere.map(address -> " (" + address + ")").orElse("")
        + " is not declared in "
        + OwnAddresses.describe(module.toString())
        + ", and the input does not give its ID. "
        + remedies
        + " or use the tfvars output.";
  }

  private String moduleAdvice() {
    if (moduleAdvice.isEmpty()) {
      moduleAdvice = Optional.of(betterModule().map(Declarations::adviceToUse).orElse(""));
    }
    return moduleAdvice.get();
  }

  private static String adviceToUse(ModulePath other) {
    return other.isRoot()
        ? " leave out --module,"
        : " write the file for " + other + " with --module,";
  }

  /** The module that declares every end without an ID, if a file can be written for it. */
  private Optional<ModulePath> betterModule() {
    List<Optional<ModulePath>> homes =
        associations.stream()
            .<Ref<?>>flatMap(
                association -> Stream.of(association.nic(), endOf(association.target())))
            .filter(id -> id.azureId().isEmpty())
            .map(id -> index.declarationOf(id).map(TerraformAddress::module))
            .distinct()
            .toList();
    return homes.size() == 1
        ? homes.get(0).filter(home -> new OwnAddresses(home).objection(topology).isEmpty())
        : Optional.empty();
  }
}
