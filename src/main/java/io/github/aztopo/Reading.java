package io.github.aztopo;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.github.aztopo.diagram.Diagram;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.AssociationsFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What a {@link TopologyReader} read, and what its mappings derived. It is immutable. */
public final class Reading {
  private final Topology input;
  private final Optional<Associations> associations;
  private final Optional<AssociationsFile> file;
  private final ImmutableList<RuleSet> rules;
  private final ImmutableSet<String> environments;

  Reading(
      Topology input,
      Optional<Associations> associations,
      String module,
      Optional<Path> state,
      List<RuleSet> rules,
      ImmutableSet<String> environments) {
    this.rules = ImmutableList.copyOf(rules);
    this.input = input;
    this.associations = associations;
    this.environments = environments;
    this.file =
        associations
            .map(derived -> AssociationsFile.of(derived).inModule(module))
            .map(
                plain ->
                    state.map(path -> plain.appliedTo(() -> Topologies.read(path))).orElse(plain));
  }

  /**
   * The topology as it will be after the apply: the inputs, less the associations that aztopo owns,
   * plus those derived. Without a mapping it is just the inputs.
   */
  public Topology topology() {
    return file.map(AssociationsFile::topologyAfterApply).orElse(input);
  }

  /** The inputs, merged, as they are before any mapping is applied. */
  public Topology input() {
    return input;
  }

  /**
   * Azure's rules, then those of the rule files and the documents.
   *
   * @throws InputException if two have one id
   */
  public RuleSet rules() {
    try {
      return rules.isEmpty() ? AzureRules.all() : RuleSet.of(AzureRules.all(), RuleSet.of(rules));
    } catch (IllegalArgumentException sameId) {
      throw new InputException(String.valueOf(sameId.getMessage()));
    }
  }

  /** The environments that the documents offer. */
  public ImmutableSet<String> environments() {
    return environments;
  }

  /** What the mappings derived, whether or not Azure would accept it. Empty without a mapping. */
  public Optional<Associations> associations() {
    return associations;
  }

  /**
   * What the mappings derived, once it is known to break none of Azure's rules that held before.
   *
   * @throws InputException if there is no mapping
   * @throws MappingException with the findings that the associations would introduce
   */
  public Associations checkedAssociations() {
    return associationsFile().checkedAssociations();
  }

  /**
   * What the mappings derived, as a Terraform file for the reader's module.
   *
   * @throws InputException if there is no mapping
   */
  public AssociationsFile associationsFile() {
    return file.orElseThrow(
        () ->
            new InputException(
                "There is no mapping. Give a rule, such as --shared-prefix, or a mapping file."));
  }

  /**
   * The {@link #topology} as a diagram, with the findings of Azure's rules and unmatched VMs
   * marked.
   */
  public Diagram diagram() {
    return Diagram.of(topology())
        .marking(AzureRules.all().evaluate(topology()))
        .markingUnmatched(associations.map(Associations::unmatchedVms).orElse(ImmutableList.of()));
  }
}
