package io.github.aztopo.terraform.directory;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.value.Source;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A Terraform or OpenTofu root module to read, before or after its first apply.
 *
 * <pre>{@code
 * Topology topology = TerraformDirectory.at(Path.of("infra"))
 *     .varFile(Path.of("infra/prod.tfvars"))
 *     .read();
 * }</pre>
 *
 * <p>aztopo evaluates the configuration itself. It needs no Terraform and no credentials, runs
 * nothing and writes nothing. Only remote modules need {@code terraform init}, which downloads
 * them.
 *
 * <p>It is immutable and thread-safe: each option returns a new value.
 */
public final class TerraformDirectory {
  private final Path directory;
  private final ImmutableList<RootVariables.Setting> variables;
  private final ImmutableMap<String, String> values;
  private final Optional<Path> state;

  private TerraformDirectory(
      Path directory,
      ImmutableList<RootVariables.Setting> variables,
      ImmutableMap<String, String> values,
      Optional<Path> state) {
    this.directory = requireNonNull(directory);
    this.variables = variables;
    this.values = values;
    this.state = state;
  }

  /** That directory, with its own {@code terraform.tfvars} and {@code *.auto.tfvars}. */
  public static TerraformDirectory at(Path directory) {
    return new TerraformDirectory(
        directory, ImmutableList.of(), ImmutableMap.of(), Optional.empty());
  }

  /** Sets an input variable, as {@code -var} does. Among variables and files, the last one wins. */
  public TerraformDirectory variable(String name, String value) {
    return with(new RootVariables.Assignment(requireNonNull(name), requireNonNull(value)));
  }

  /**
   * Adds a file of variables, as {@code -var-file} does. A relative path starts at the JVM's
   * directory.
   */
  public TerraformDirectory varFile(Path file) {
    return with(new RootVariables.VariablesFile(requireNonNull(file)));
  }

  /**
   * Takes from a state what the configuration does not tell: the results of data sources, generated
   * values such as a {@code random_pet}, subscriptions, and the associations that aztopo has
   * applied.
   */
  public TerraformDirectory state(Path file) {
    return new TerraformDirectory(directory, variables, values, Optional.of(file));
  }

  /** The {@linkplain #state state} that was given, if any. */
  public Optional<Path> stateFile() {
    return state;
  }

  /**
   * Supplies a value that the configuration does not tell. It wins over the state.
   *
   * <pre>{@code
   * directory.value("random_pet.suffix.id", "calm-owl")
   * directory.value("data.terraform_remote_state.hub.outputs", "{\"group\": \"hub-rg\"}")
   * }</pre>
   *
   * @param address an instance's address, usually followed by attribute names
   * @param json the value there, as JSON. Text may be given without its quotes.
   */
  public TerraformDirectory value(String address, String json) {
    ImmutableMap<String, String> more =
        ImmutableMap.<String, String>builder().putAll(values).put(address, json).buildKeepingLast();
    return new TerraformDirectory(directory, variables, more, state);
  }

  /**
   * The topology that applying the configuration would give. A name that is generated has a hole in
   * it. A resource whose parent, {@code count} or {@code for_each} is unknown is {@linkplain
   * Topology#unplaced unplaced}.
   *
   * @throws InputException if a file is malformed, or if the network depends on a variable that has
   *     no value or on an expression that Terraform would refuse
   */
  public Topology read() {
    Optional<Source> stateSource = state.map(Source::of);
    Topology topology =
        DeepStack.call(
            () ->
                new DirectoryReader(new Configuration(directory, variables, values, stateSource))
                    .read());
    return stateSource.isEmpty()
        ? topology
        : OwnAssociations.withApplied(topology, TerraformJson.read(stateSource.get()));
  }

  private TerraformDirectory with(RootVariables.Setting setting) {
    ImmutableList<RootVariables.Setting> more =
        ImmutableList.<RootVariables.Setting>builder().addAll(variables).add(setting).build();
    return new TerraformDirectory(directory, more, values, state);
  }
}
