package io.github.aztopo.terraform.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultimap;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import io.github.aztopo.text.Names;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * How a file in one module names the NICs, pools and NAT rules that it joins: by address where the
 * module declares them, else by literal ID. Each gets a label, its key in the file's map of IDs.
 */
final class AssociationOperands {
  /** One end as the file writes it. */
  record End(String label, Ref<?> id) {}

  /** Both ends of an association, and the name of the IP configuration as it must be spelled. */
  record Pair(End nic, String ipConfiguration, End target) {}

  private static final String DIRECTORY = "the Terraform directory";

  /** The blocks that are referred to, and whether each has {@code count} or {@code for_each}. */
  final SortedMap<String, Boolean> blocks = new TreeMap<>();

  /** Literal IDs by label. */
  final SortedMap<String, String> literals = new TreeMap<>();

  /** The blocks and module calls that create what a literal ID names, sorted. */
  final SetMultimap<AssociationKind, String> dependencies = TreeMultimap.create();

  /** The blocks that do so outside the module, where its {@code depends_on} cannot name them. */
  final Set<String> beyondReach = new TreeSet<>();

  final Set<String> problems = new LinkedHashSet<>();

  private final Topology topology;
  private final ModulePath module;
  private final List<Association> associations;
  private final Set<String> inputs;
  private final Supplier<Optional<ModulePath>> betterModule =
      Suppliers.memoize(this::findBetterModule);
  private final Map<Association, Pair> pairs = new HashMap<>();

  AssociationOperands(Topology topology, ModulePath module, List<Association> associations) {
    this.topology = topology;
    this.module = module;
    this.associations = associations;
    Set<String> ofModule = inputsOf(module::equals);
    this.inputs = ofModule.isEmpty() ? inputsOf(any -> true) : ofModule;
    if (ofModule.size() > 1) {
      problems.add(
          "A file belongs to one configuration, but what it would refer to is declared in "
              + Names.list(inputs)
              + ". Write a file for each, or use the tfvars output.");
    }
    associations.forEach(association -> pairs.put(association, pair(association)));
  }

  Pair of(Association association) {
    return requireNonNull(pairs.get(association));
  }

  /**
   * The provider compares IDs with letter case, and replaces an association whose arguments change.
   * So one that exists keeps the spelling of its state; one to import needs only its target spelled
   * as on the NIC.
   */
  private Pair pair(Association association) {
    List<String> held =
        association.azureId().map(Splitter.on('|')::splitToList).orElse(List.of("", ""));
    boolean inState = association.origin().flatMap(Origin::address).isPresent();
    Ref<IpConfiguration> configuration =
        inState
            ? spelled(association.ipConfiguration(), held.get(0))
            : inSubscriptionOf(association.ipConfiguration(), held.get(0));
    AssociationKind kind = AssociationKind.of(association);
    return new Pair(
        end(kind, association.nic(), configuration.parent(ResourceType.NIC)),
        configuration.name(),
        end(kind, association.target(), spelled(association.target(), held.get(held.size() - 1))));
  }

  private static <T extends Resource> Ref<T> spelled(Ref<T> id, String heldId) {
    return Ref.tryParseId(heldId)
        .filter(inSubscriptionOf(id, heldId)::equals)
        .map(held -> held.as(id.type()))
        .orElse(id);
  }

  /** A directory tells no subscription, but the ID of an association to import does. */
  private static <T extends Resource> Ref<T> inSubscriptionOf(Ref<T> id, String heldId) {
    return id.subscription().isPresent()
        ? id
        : Ref.tryParseId(heldId).flatMap(Ref::subscription).map(id::withSubscription).orElse(id);
  }

  private End end(AssociationKind kind, Ref<?> defined, Ref<?> spelled) {
    Optional<TerraformAddress> address =
        declarationOf(defined)
            .filter(found -> found.module().equals(module))
            .filter(unused -> inputs.contains(inputOf(defined)));
    if (address.isPresent() && defined.toString().equals(spelled.toString())) {
      return new End(byAddress(address.get()), spelled);
    }
    if (spelled.azureId().isEmpty()) {
      problems.add(unreachable(defined));
    }
    awaitCreation(kind, defined);
    return new End(byLiteral(spelled), spelled);
  }

  private String byAddress(TerraformAddress address) {
    TerraformAddress local = address.seenFrom(module);
    String block = local.resource().toString();
    blocks.put(block, local.index().isPresent());
    return local.key().map(key -> block + "[" + key + "]").orElseGet(local::toString);
  }

  private String byLiteral(Ref<?> id) {
    // The path is taken if another subscription, or a NAT rule and a pool, share it.
    String taken = literals.getOrDefault(id.toString(), id.text());
    String label = taken.equals(id.text()) ? id.toString() : id.text();
    literals.put(label, id.text());
    return label;
  }

  private Optional<TerraformAddress> declarationOf(Ref<?> id) {
    return TerraformAddress.in(topology.originOf(id))
        .filter(address -> AssociationKind.declares(address, id.type()));
  }

  /**
   * A literal ID orders nothing, so on a first apply the association would race an end that this
   * configuration creates.
   */
  private void awaitCreation(AssociationKind kind, Ref<?> id) {
    TerraformAddress address =
        declarationOf(id)
            .filter(found -> found.mode() == TerraformAddress.Mode.MANAGED)
            .filter(unused -> inputs.equals(Set.of(inputOf(id))))
            .orElse(null);
    if (address == null) {
      return;
    }
    if (!module.encloses(address.module())) {
      beyondReach.add(address.block().toString());
      return;
    }
    TerraformAddress block = address.seenFrom(module).block();
    dependencies.put(
        kind, (block.module().isRoot() ? block : block.module().calls().get(0)).toString());
  }

  /** The inputs that declare the NICs, or else the targets, in one of these modules. */
  private Set<String> inputsOf(Predicate<ModulePath> modules) {
    Set<String> ofNics = inputsOf(Association::nic, modules);
    return ofNics.isEmpty() ? inputsOf(Association::target, modules) : ofNics;
  }

  private Set<String> inputsOf(Function<Association, Ref<?>> end, Predicate<ModulePath> modules) {
    return associations.stream()
        .map(end)
        .filter(id -> declarationOf(id).map(TerraformAddress::module).filter(modules).isPresent())
        .map(this::inputOf)
        .collect(toCollection(TreeSet::new));
  }

  /** Two states are two configurations, whose addresses mean nothing to each other. */
  private String inputOf(Ref<?> id) {
    return topology
        .originOf(id)
        .flatMap(Origin::file)
        .filter(file -> !file.endsWith(".tf") && !file.endsWith(".tf.json"))
        .orElse(DIRECTORY);
  }

  private String unreachable(Ref<?> id) {
    Optional<TerraformAddress> elsewhere =
        TerraformAddress.in(topology.originOf(id))
            .filter(address -> !address.module().equals(module));
    String remedies =
        elsewhere.isEmpty()
            ? "Give its full ID or --subscription, create it too with convert --to terraform,"
            : "Give --subscription, "
                + (inputOf(id).equals(DIRECTORY) ? "add --state FILE" : "read the state")
                + " if it is applied,"
                + betterModule.get().map(AssociationOperands::adviceToUse).orElse("");
    return "The "
        + id.type()
        + " "
        + id
        + elsewhere.map(address -> " (" + address + ")").orElse("")
        + " is not declared in "
        + (module.isRoot() ? "the root module" : module)
        + ", and the input does not give its ID. "
        + remedies
        + " or use the tfvars output.";
  }

  private static String adviceToUse(ModulePath other) {
    return other.isRoot()
        ? " leave out --module,"
        : " write the file for " + other + " with --module,";
  }

  /** The module that declares every end without an ID, if a file can be written for it. */
  private Optional<ModulePath> findBetterModule() {
    List<Optional<ModulePath>> homes =
        associations.stream()
            .<Ref<?>>flatMap(association -> Stream.of(association.nic(), association.target()))
            .filter(id -> id.azureId().isEmpty())
            .map(id -> declarationOf(id).map(TerraformAddress::module))
            .distinct()
            .toList();
    return homes.size() == 1
        ? homes.get(0).filter(home -> new OwnAddresses(home).objection(topology).isEmpty())
        : Optional.empty();
  }
}
