package io.github.aztopo.terraform.generate;

import io.github.aztopo.model.Topology;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * What the user chose for an associations file.
 *
 * @param state the state that the file will be applied to, read only when a file is written
 */
public record FileOptions(
    boolean adopting,
    Consent consent,
    Optional<Destination> destination,
    Optional<String> provider,
    Supplier<Optional<Topology>> state) {
  public static final FileOptions DEFAULT =
      new FileOptions(false, Consent.NONE, Optional.empty(), Optional.empty(), Optional::empty);

  public FileOptions withAdopting() {
    return new FileOptions(true, consent, destination, provider, state);
  }

  public FileOptions withConsent(Consent given) {
    return new FileOptions(adopting, given, destination, provider, state);
  }

  public FileOptions withDestination(Destination file) {
    return new FileOptions(adopting, consent, Optional.of(file), provider, state);
  }

  public FileOptions withProvider(String name) {
    return new FileOptions(adopting, consent, destination, Optional.of(name), state);
  }

  public FileOptions withState(Supplier<Optional<Topology>> applied) {
    return new FileOptions(adopting, consent, destination, provider, applied);
  }
}
