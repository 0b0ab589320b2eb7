package io.github.aztopo.terraform.generate;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.github.aztopo.plumbing.ModelAccess.model;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.NewErrors;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.generate.Destination.Language;
import io.github.aztopo.terraform.syntax.AssociationTables;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Works out an associations file once, for one set of options. */
public final class AssociationsWriter {
  private final Associations associations;
  private final OwnAddresses own;
  private final FileOptions options;
  private final Supplier<Topology> afterApply = Suppliers.memoize(this::apply);
  private final Supplier<HclWithNotes> hcl = Suppliers.memoize(this::writeHcl);
  private final Supplier<HclWithNotes> tfvars = Suppliers.memoize(this::writeTfvars);
  private final Supplier<HclWithNotes> parameters = Suppliers.memoize(this::writeParameters);

  public AssociationsWriter(Associations associations, OwnAddresses own, FileOptions options) {
    this.associations = associations;
    this.own = own;
    this.options = options;
  }

  public HclWithNotes hcl() {
    return hcl.get();
  }

  public HclWithNotes tfvars() {
    return tfvars.get();
  }

  public HclWithNotes parameters() {
    return parameters.get();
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

  private Topology apply() {
    Set<Association> derived = ImmutableSet.copyOf(associations.all());
    Topology kept =
        associations
            .topology()
            .without(existing -> own.include(existing.origin()) && !derived.contains(existing));
    return model()
        .withoutUnplaced(
            kept,
            unplaced -> unplaced.isAssociation() && own.include(Optional.of(unplaced.origin())))
        .with(associations);
  }

  private HclWithNotes writeTfvars() {
    return Tfvars.write(checkedAssociations(), own, options);
  }

  private HclWithNotes writeParameters() {
    return DeploymentParameters.write(checkedAssociations(), options);
  }

  private HclWithNotes writeHcl() {
    Topology topology = checkedAssociations().topology();
    HclWithNotes.refuse(own.objection(topology).stream().toList());
    AssociationTables last =
        options.destination().flatMap(this::tablesIn).orElseGet(this::tablesOfState);
    Regeneration next =
        new Regeneration(topology, ImmutableSet.copyOf(associations.all()), last, own, options);
    HclWithNotes.refuse(next.problems());
    return new HclWithNotes(AssociationsHcl.write(next.tables(), own.module()), next.notes());
  }

  private Optional<AssociationTables> tablesIn(Destination destination) {
    return destination
        .earlierText(Language.HCL, "# " + GeneratedFile.HEADER)
        .map(
            text -> {
              GeneratedFile file = new GeneratedFile(destination.file().toString(), text);
              AssociationTables tables = file.tables();
              if (tables.module().map(own.module().blocks().toString()::equals).orElse(true)) {
                HandEdits.refuseAny(file, tables, own.module());
              }
              return tables;
            });
  }

  /** With no file to go by, a state still tells what one held that this input lacks. */
  private AssociationTables tablesOfState() {
    Topology input = associations.topology();
    Topology state = options.state().get().orElse(input);
    List<Association> applied =
        state.associations().stream()
            .filter(held -> held.azureId().isPresent() && own.include(held.origin()))
            .toList();
    if (applied.isEmpty()) {
      return AssociationTables.EMPTY;
    }
    Previous here = new Previous(AssociationTables.EMPTY, input, own.module());
    Set<Association> absent =
        applied.stream()
            .filter(held -> !here.hasNamesakesOfBothEnds(held))
            .collect(toImmutableSet());
    FileOptions plain = FileOptions.DEFAULT.withConsent(Consent.NONE.withRemovals());
    return absent.isEmpty()
        ? AssociationTables.EMPTY
        : new Regeneration(state, absent, AssociationTables.EMPTY, own, plain).tables();
  }
}
