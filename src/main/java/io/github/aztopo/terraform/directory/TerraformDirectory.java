package io.github.aztopo.terraform.directory;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A Terraform root module to read, before or after its first apply and with no credentials.
 *
 * <pre>{@code
 * Topology topology = TerraformDirectory.at(Path.of("infra"))
 *     .varFile(Path.of("infra/prod.tfvars"))
 *     .read();
 * }</pre>
 *
 * <p>It needs Terraform 1.11 or newer, and a directory in which {@code terraform init} has run.
 * Terraform evaluates the configuration's expressions and nothing more: no provider, backend, data
 * source or provisioner runs, and nothing is written to the directory.
 *
 * <p>It is immutable and thread-safe: each option returns a new value.
 */
public final class TerraformDirectory {
  private record Inputs(
      ImmutableList<String> variables, ImmutableMap<String, String> values, Optional<Path> state) {}

  private record Running(String executable, Duration timeout, Consumer<String> progress) {}

  private final Path directory;
  private final Inputs inputs;
  private final Running running;

  private TerraformDirectory(Path directory, Inputs inputs, Running running) {
    this.directory = requireNonNull(directory);
    this.inputs = inputs;
    this.running = running;
  }

  /** That directory, with its own {@code terraform.tfvars} and {@code *.auto.tfvars}. */
  public static TerraformDirectory at(Path directory) {
    return new TerraformDirectory(
        directory,
        new Inputs(ImmutableList.of(), ImmutableMap.of(), Optional.empty()),
        new Running("terraform", Duration.ofMinutes(10), message -> {}));
  }

  /** Sets an input variable, as {@code -var} does. Among variables and files, the last one wins. */
  public TerraformDirectory variable(String name, String value) {
    return withVariables("-var=" + requireNonNull(name) + "=" + requireNonNull(value));
  }

  /**
   * Adds a file of variables, as {@code -var-file} does. A relative path starts at the JVM's
   * directory.
   */
  public TerraformDirectory varFile(Path file) {
    return withVariables("-var-file=" + file.toAbsolutePath());
  }

  /**
   * Takes from a state what the configuration does not tell: the results of data sources, generated
   * values such as a {@code random_pet}, subscriptions, and the associations that aztopo has
   * applied.
   */
  public TerraformDirectory state(Path file) {
    return with(new Inputs(inputs.variables(), inputs.values(), Optional.of(file)));
  }

  /** The {@linkplain #state state} that was given, if any. */
  public Optional<Path> stateFile() {
    return inputs.state();
  }

  /**
   * Supplies a value that the configuration does not tell. It wins over the state.
   *
   * <pre>{@code
   * directory.value("random_pet.suffix.id", "\"calm-owl\"")
   * directory.value("data.terraform_remote_state.hub.outputs", "{\"group\": \"hub-rg\"}")
   * }</pre>
   *
   * @param address an instance's address, usually followed by attribute names
   * @param json the value there
   */
  public TerraformDirectory value(String address, String json) {
    ImmutableMap<String, String> values =
        ImmutableMap.<String, String>builder()
            .putAll(inputs.values())
            .put(address, json)
            .buildKeepingLast();
    return with(new Inputs(inputs.variables(), values, inputs.state()));
  }

  /** Sets the Terraform to run. By default it is {@code terraform} on the {@code PATH}. */
  public TerraformDirectory executable(Path terraform) {
    Path command = terraform.getParent() == null ? terraform : terraform.toAbsolutePath();
    return with(new Running(command.toString(), running.timeout(), running.progress()));
  }

  /** Sets how long Terraform may take in all before it is killed. Ten minutes by default. */
  public TerraformDirectory timeout(Duration timeout) {
    checkArgument(
        !timeout.isNegative() && !timeout.isZero(), "A timeout is positive, not %s.", timeout);
    return with(new Running(running.executable(), timeout, running.progress()));
  }

  /** Sets a listener that gets a line of text every two seconds while Terraform is slow. */
  public TerraformDirectory progress(Consumer<String> listener) {
    return with(new Running(running.executable(), running.timeout(), requireNonNull(listener)));
  }

  /**
   * The topology that applying the configuration would give.
   *
   * @throws InputException if Terraform is missing or refuses the configuration, or if a resource's
   *     identity, {@code count} or {@code for_each} depends on a value that was not supplied
   */
  public Topology read() {
    Optional<Source> state = inputs.state().map(Source::of);
    try (TerraformProcess terraform =
        new TerraformProcess(
            running.executable(), directory, running.timeout(), running.progress())) {
      DirectoryReader reader =
          new DirectoryReader(directory, inputs.variables(), state, inputs.values());
      terraform.requireSupportedVersion();
      Topology topology = reader.read(terraform);
      return state.isEmpty()
          ? topology
          : DirectoryReader.withOwnAssociations(topology, TerraformJson.read(state.get()));
    } catch (IOException e) {
      throw new InputException(
              "A scratch directory cannot be used: "
                  + e.getMessage()
                  + ". Check the temporary directory.")
          .at(directory);
    }
  }

  private TerraformDirectory withVariables(String argument) {
    ImmutableList<String> variables =
        ImmutableList.<String>builder().addAll(inputs.variables()).add(argument).build();
    return with(new Inputs(variables, inputs.values(), inputs.state()));
  }

  private TerraformDirectory with(Inputs changed) {
    return new TerraformDirectory(directory, changed, running);
  }

  private TerraformDirectory with(Running changed) {
    return new TerraformDirectory(directory, inputs, changed);
  }
}
