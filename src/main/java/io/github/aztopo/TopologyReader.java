package io.github.aztopo;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.github.aztopo.plumbing.ModelAccess.model;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.arm.export.AzureJson;
import io.github.aztopo.arm.template.Templates;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.mapping.Mapping;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.terraform.directory.TerraformDirectory;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.value.InputKind;
import io.github.aztopo.value.Source;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Collects inputs and options, then reads them together. Get one from {@link Topologies#reader}. It
 * is not thread-safe.
 *
 * <pre>{@code
 * Reading reading =
 *     Topologies.reader()
 *         .add(Path.of("infra"))
 *         .terraform(directory -> directory.varFile(Path.of("prod.tfvars")))
 *         .mapping(sharedPrefix())
 *         .read();
 * }</pre>
 */
public final class TopologyReader {
  private final List<Path> directories = new ArrayList<>();
  private final List<Source> sources = new ArrayList<>();
  private final IdentityHashMap<Source, Path> files = new IdentityHashMap<>();
  private final List<Path> mappingFiles = new ArrayList<>();
  private final List<Path> ruleFiles = new ArrayList<>();
  private final List<Mapping> mappings = new ArrayList<>();
  private Optional<String> environment = Optional.empty();
  private Optional<String> subscription = Optional.empty();
  private String module = "";
  private UnaryOperator<TerraformDirectory> terraform = UnaryOperator.identity();
  private UnaryOperator<TemplateDeployment> deployment = UnaryOperator.identity();

  TopologyReader() {}

  /** Adds a file of any kind, or a Terraform directory. */
  @CanIgnoreReturnValue
  public TopologyReader add(Path input) {
    if (Files.isDirectory(input)) {
      directories.add(input);
    } else {
      Source source = Source.of(input);
      sources.add(source);
      files.put(source, input);
    }
    return this;
  }

  /** Adds what is left in a stream, which is read at once. Messages call it by that name. */
  @CanIgnoreReturnValue
  public TopologyReader add(String name, InputStream input) {
    sources.add(Source.of(name, input));
    return this;
  }

  /** Adds a mapping. It adds up with any others, those in the documents included. */
  @CanIgnoreReturnValue
  public TopologyReader mapping(Mapping mapping) {
    mappings.add(requireNonNull(mapping));
    return this;
  }

  /** Adds the mapping in a file. */
  @CanIgnoreReturnValue
  public TopologyReader mapping(Path file) {
    mappingFiles.add(requireNonNull(file));
    return this;
  }

  /** Adds the rules in a file to {@link Reading#rules}. */
  @CanIgnoreReturnValue
  public TopologyReader rules(Path file) {
    ruleFiles.add(requireNonNull(file));
    return this;
  }

  /** Chooses the environment of the documents that have any. Other inputs ignore it. */
  @CanIgnoreReturnValue
  public TopologyReader environment(String name) {
    environment = Optional.of(name);
    return this;
  }

  /**
   * Sets the subscription of the resources that state none.
   *
   * @throws InputException if it is no GUID
   */
  @CanIgnoreReturnValue
  public TopologyReader subscription(String id) {
    if (!id.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
      throw new InputException(
          "\""
              + id
              + "\" is not a subscription ID. Give the GUID that az account show --query id prints.");
    }
    subscription = Optional.of(id);
    return this;
  }

  /**
   * Names the Terraform module, such as {@code module.app}, that holds the generated associations.
   */
  @CanIgnoreReturnValue
  public TopologyReader module(String address) {
    module = requireNonNull(address);
    return this;
  }

  /** Says how each Terraform directory is read: with which variables, state and timeout. */
  @CanIgnoreReturnValue
  public TopologyReader terraform(UnaryOperator<TerraformDirectory> options) {
    terraform = requireNonNull(options);
    return this;
  }

  /** Says how each ARM template or Bicep file is deployed: with which parameters, and where. */
  @CanIgnoreReturnValue
  public TopologyReader templates(UnaryOperator<TemplateDeployment> options) {
    deployment = requireNonNull(options);
    return this;
  }

  /**
   * Reads and merges the inputs, and derives the mappings.
   *
   * @throws InputException if an input cannot be read, or they disagree
   * @throws MappingException if a mapping fails
   */
  public Reading read() {
    List<Topology> parts = new ArrayList<>();
    List<Source> azure = new ArrayList<>();
    List<TopologyDocument> documents = new ArrayList<>();
    List<Mapping> rules = new ArrayList<>(mappings);
    for (Path file : mappingFiles) {
      TopologyDocument document = documentWith("mapping", file);
      documents.add(document);
      rules.add(mappingOf(document, file, environment));
    }
    List<RuleSet> checks = new ArrayList<>();
    for (Path file : ruleFiles) {
      TopologyDocument document = documentWith("rules", file);
      documents.add(document);
      checks.add(rulesOf(document, file, environment));
    }
    Templates templates = new Templates();
    for (Source source : sources) {
      if (templates.offer(source, Optional.ofNullable(files.get(source)))) {
        continue;
      }
      switch (InputKind.of(source)) {
        case TERRAFORM -> parts.add(TerraformJson.read(source));
        case AZURE -> azure.add(source);
        case DOCUMENT -> {
          TopologyDocument document = TopologyDocument.read(source.name(), source.bytes());
          documents.add(document);
          parts.add(document.topology(environment));
          document.mapping(environment).ifPresent(rules::add);
          document.rules(environment).ifPresent(checks::add);
        }
      }
    }
    if (!templates.isEmpty()) {
      deployment.apply(TemplateDeployment.NOTHING_GIVEN).applyTo(templates);
      parts.addAll(templates.read(subscription));
    }
    if (!azure.isEmpty()) {
      parts.add(AzureJson.read(azure));
    }
    List<TerraformDirectory> configurations =
        directories.stream().map(TerraformDirectory::at).map(terraform).toList();
    configurations.forEach(directory -> parts.add(directory.read()));
    if (parts.isEmpty()) {
      throw new InputException("There is nothing to read. Add an input.");
    }
    Topology input =
        model()
            .merge(
                parts.stream()
                    .map(part -> subscription.map(part::withSubscription).orElse(part))
                    .toList(),
                TopologyReader::differences);
    return new Reading(
        input,
        rules.isEmpty() ? Optional.empty() : Optional.of(Mapping.of(rules).derive(input)),
        module,
        configurations.stream().findFirst().flatMap(TerraformDirectory::stateFile),
        checks,
        documents.stream()
            .flatMap(document -> document.environments().stream())
            .collect(toImmutableSet()));
  }

  /**
   * As a diff sees them: an address that Azure assigned, or a value one side lacks, is no conflict.
   */
  private static List<String> differences(Resource one, Resource other) {
    TopologyDiff diff =
        TopologyDiff.between(
            Topology.builder().add(one).build(), Topology.builder().add(other).build());
    return Stream.concat(
            diff.changed().stream()
                .flatMap(change -> change.attributes().stream())
                .map(String::valueOf),
            Stream.concat(diff.removed().stream(), diff.added().stream())
                .map(child -> "only one has the " + child.id().type() + " " + child.name()))
        .toList();
  }

  static TopologyDocument documentWith(String section, Path file) {
    Source source = Source.of(file);
    if (InputKind.of(source) != InputKind.DOCUMENT) {
      throw new InputException(
              "This is no "
                  + section
                  + " file, which has \"version: 1\" and \""
                  + section
                  + "\". Give it as an input instead.")
          .at(file);
    }
    return TopologyDocument.read(source.name(), source.bytes());
  }

  static RuleSet rulesOf(TopologyDocument document, Path file, Optional<String> environment) {
    return document
        .rules(environment)
        .orElseThrow(() -> new InputException("It has no \"rules\". Add a list of them.").at(file));
  }

  static Mapping mappingOf(TopologyDocument document, Path file, Optional<String> environment) {
    return document
        .mapping(environment)
        .orElseThrow(
            () ->
                new InputException("It has no \"mapping\". Add one, with a list of rules.")
                    .at(file));
  }
}
