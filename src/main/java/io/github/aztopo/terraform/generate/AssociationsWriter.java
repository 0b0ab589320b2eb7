package io.github.aztopo.terraform.generate;

import static io.github.aztopo.terraform.syntax.TerraformAddress.DEFAULT_PROVIDER;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.NewErrors;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.text.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Works out an associations file once, for one set of options. */
public final class AssociationsWriter {
  /** What the user chose. */
  public record Options(
      boolean adopting,
      boolean allowingRemovals,
      Optional<GeneratedFile> previous,
      Optional<String> provider) {}

  private final Associations associations;
  private final OwnAddresses own;
  private final Options options;
  private final Supplier<Topology> afterApply = Suppliers.memoize(this::apply);
  private final Supplier<HclWithNotes> written = Suppliers.memoize(this::write);

  public AssociationsWriter(Associations associations, OwnAddresses own, Options options) {
    this.associations = associations;
    this.own = own;
    this.options = options;
  }

  public HclWithNotes hcl() {
    return written.get();
  }

  public String tfvars() {
    HclWithNotes.refuse(removals().problems);
    return Tfvars.json(checkedAssociations());
  }

  public Topology topologyAfterApply() {
    return afterApply.get();
  }

  public Associations checkedAssociations() {
    List<Finding> errors =
        NewErrors.between(associations.topology(), topologyAfterApply(), AzureRules.all())
            .findings();
    if (!errors.isEmpty()) {
      HclWithNotes.refuse(
          Iterables.concat(
              List.of(
                  "Azure would refuse this mapping. Change it, or correct what these findings name."),
              Lists.transform(errors, Finding::toString)));
    }
    return associations;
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

  private HclWithNotes write() {
    Topology topology = checkedAssociations().topology();
    HclWithNotes.refuse(own.objection(topology).stream().toList());
    Takeover changes = new Takeover(associations, options.previous(), own, options.adopting());
    Removals removals = removals();
    AssociationOperands ends = new AssociationOperands(topology, own.module(), changes.written);
    HclWithNotes.refuse(Iterables.concat(changes.problems, removals.problems, ends.problems));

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
    return new HclWithNotes(
        AssociationsHcl.write(own, changes, ends, provider(changes.written)), notes.build());
  }
}
