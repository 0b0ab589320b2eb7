package io.github.aztopo.terraform;

import static io.github.aztopo.terraform.syntax.TerraformAddress.DEFAULT_PROVIDER;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.NewErrors;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Derived associations as a file to put beside the Terraform that they were derived from.
 *
 * <pre>{@code
 * Path path = Path.of("associations.tf");
 * AssociationsFile file = AssociationsFile.of(mapping.derive(state)).replacing(path);
 * Files.writeString(path, file.hcl());
 * file.notes().forEach(System.err::println);
 * }</pre>
 *
 * <p>The file owns the instances of two resources in its module, and no other association: {@code
 * azurerm_network_interface_backend_address_pool_association.aztopo} and {@code
 * azurerm_network_interface_nat_rule_association.aztopo}. Both are always declared, so a VM can
 * name them in {@code depends_on}. Their keys are {@link Association#key}, in the order of {@link
 * Associations#all}.
 *
 * <p>It is immutable and thread-safe: each option returns a new one.
 */
public final class AssociationsFile {
  private record Options(
      boolean adopting,
      boolean allowingRemovals,
      Optional<GeneratedFile> previous,
      Optional<String> provider) {}

  private final Associations associations;
  private final OwnAddresses own;
  private final Options options;
  private final Supplier<Topology> afterApply = Suppliers.memoize(this::apply);
  private final Supplier<Written> written = Suppliers.memoize(this::write);

  private AssociationsFile(Associations associations, OwnAddresses own, Options options) {
    this.associations = requireNonNull(associations);
    this.own = own;
    this.options = options;
  }

  /** The file for the root module. */
  public static AssociationsFile of(Associations associations) {
    return new AssociationsFile(
        associations,
        new OwnAddresses(ModulePath.ROOT),
        new Options(false, false, Optional.empty(), Optional.empty()));
  }

  /**
   * The file for another module, such as {@code module.app}. What that module declares is referred
   * to by address, and anything else by literal ID.
   *
   * @throws InputException if the text is no module address
   */
  public AssociationsFile inModule(String address) {
    return new AssociationsFile(associations, new OwnAddresses(ModulePath.parse(address)), options);
  }

  /**
   * Takes over, with {@code moved} blocks, the derived associations that other blocks manage. The
   * {@link #notes} say which blocks to delete. Otherwise they are left where they are.
   */
  public AssociationsFile adopting() {
    return with(
        new Options(true, options.allowingRemovals(), options.previous(), options.provider()));
  }

  /** Lets the file drop an association that it owns although both ends still exist. */
  public AssociationsFile allowingRemovals() {
    return with(new Options(options.adopting(), true, options.previous(), options.provider()));
  }

  /**
   * Names the file that this one will replace, which is read at once if it exists. Its associations
   * count as owned, so dropping one is noticed even if the input holds no state. Its {@code moved}
   * and {@code import} blocks stay until a state shows them applied.
   */
  public AssociationsFile replacing(Path file) {
    Optional<GeneratedFile> old =
        Files.isRegularFile(file) ? GeneratedFile.recognise(Source.of(file)) : Optional.empty();
    return with(
        new Options(options.adopting(), options.allowingRemovals(), old, options.provider()));
  }

  /**
   * Sets the provider configuration, such as {@code azurerm.spoke}. By default a file in the root
   * module uses that of the NICs, if the input tells it. Otherwise it keeps that of the file that
   * it is {@linkplain #replacing replacing}.
   *
   * @throws InputException if the text is no such name
   */
  public AssociationsFile usingProvider(String name) {
    Optional<String> provider = Optional.of(ProviderChoice.parse(name));
    return with(
        new Options(options.adopting(), options.allowingRemovals(), options.previous(), provider));
  }

  /**
   * The text of the file.
   *
   * @throws MappingException with every reason why it cannot be written safely, such as a mapping
   *     that Azure would refuse, a removal that is not allowed, or a NIC that has neither an
   *     address in the module nor a known ID
   */
  public String hcl() {
    return written.get().hcl();
  }

  /**
   * What to know or do before applying the file, one line each.
   *
   * @throws MappingException as {@link #hcl} does
   */
  public ImmutableList<String> notes() {
    return written.get().notes();
  }

  /**
   * In place of {@link #hcl}, for those who write the resources themselves: the text of a {@code
   * .tfvars.json} file. It has four maps: {@code pool_associations} and {@code
   * nat_rule_associations}, by {@linkplain Association#key key}, for {@code for_each}; {@code
   * vm_to_load_balancers}; and {@code nic_to_pools}. It holds every derived association, whoever
   * manages it now. What the input does not tell is null.
   *
   * @throws MappingException as {@link #checkedAssociations} does, or for a removal that is not
   *     allowed
   */
  public String tfvars() {
    Written.refuse(removals().problems);
    return Tfvars.json(checkedAssociations());
  }

  /**
   * The associations, once they are known to break none of Azure's rules that held before.
   *
   * @throws MappingException with the findings that they would introduce
   */
  @CanIgnoreReturnValue
  public Associations checkedAssociations() {
    List<Finding> errors =
        NewErrors.between(associations.topology(), topologyAfterApply(), AzureRules.all())
            .findings();
    if (!errors.isEmpty()) {
      Written.refuse(
          Iterables.concat(
              List.of(
                  "Azure would refuse this mapping. Change it, or correct what these findings name."),
              Lists.transform(errors, Finding::toString)));
    }
    return associations;
  }

  /**
   * The topology as it will be after the apply: the input, less the associations that the file
   * owns, plus those derived. It does not ask whether the file can be written.
   */
  public Topology topologyAfterApply() {
    return afterApply.get();
  }

  private AssociationsFile with(Options changed) {
    return new AssociationsFile(associations, own, changed);
  }

  private String provider(List<Association> declared) {
    return options
        .provider()
        .or(
            () ->
                own.module().isRoot()
                    ? ProviderChoice.ofEnds(associations.topology(), declared)
                    : Optional.empty())
        .or(() -> options.previous().flatMap(GeneratedFile::provider))
        .orElse(DEFAULT_PROVIDER);
  }

  private Removals removals() {
    Topology input = associations.topology();
    Topology before =
        options
            .previous()
            .map(file -> input.with(file.associationsWithin(input, own.module())))
            .orElse(input);
    return new Removals(
        before, ImmutableSet.copyOf(associations.all()), own, options.allowingRemovals());
  }

  private Topology apply() {
    Set<Association> derived = ImmutableSet.copyOf(associations.all());
    return associations
        .topology()
        .without(existing -> own.include(existing.origin()) && !derived.contains(existing))
        .withoutUnplaced(
            unplaced -> unplaced.isAssociation() && own.include(Optional.of(unplaced.origin())))
        .with(associations);
  }

  private Written write() {
    Topology topology = checkedAssociations().topology();
    Written.refuse(own.objection(topology).stream().toList());
    Reconciliation changes =
        new Reconciliation(associations, options.previous(), own, options.adopting());
    Removals removals = removals();
    Ends ends = new Ends(topology, own.module(), changes.written);
    Written.refuse(Iterables.concat(changes.problems, removals.problems, ends.problems));

    ImmutableList.Builder<String> notes = ImmutableList.builder();
    notes.addAll(changes.leftElsewhere).addAll(changes.notes).addAll(removals.notes);
    if (!changes.imported.isEmpty()) {
      notes.add(
          "Imported, because Azure has them and no Terraform in the input does: "
              + Names.list(changes.imported)
              + (own.module().isRoot()
                  ? "."
                  : ". Copy the import blocks from the end of the file to the root module."));
    }
    if (!ends.literals.isEmpty()) {
      notes.add(
          "Written as literal IDs: "
              + Names.list(ends.literals.keySet())
              + ". A literal ID does not follow its resource's removal or replacement: take the resource out of"
              + " the mapping and apply, before you delete or replace it.");
    }
    List<String> calls =
        ends.dependencies.values().stream()
            .filter(name -> name.startsWith("module."))
            .distinct()
            .toList();
    if (!calls.isEmpty()) {
      notes.add(
          "The associations wait for "
              + Names.list(calls)
              + ". That orders them against any VMs there too, so nothing there may depend on the"
              + " associations: Terraform would report a cycle.");
    }
    if (!ends.beyondReach.isEmpty()) {
      notes.add(
          "A file in "
              + own.module()
              + " cannot wait for "
              + Names.list(ends.beyondReach)
              + ". Before a first apply, make the module's call depend on what creates them.");
    }
    return new Written(
        AssociationsHcl.write(own, changes, ends, provider(changes.written)), notes.build());
  }
}
