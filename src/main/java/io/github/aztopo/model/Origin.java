package io.github.aztopo.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Where something was declared.
 *
 * @param address its Terraform instance address, such as {@code module.net.azurerm_lb.lb["app"]}
 * @param file the file that it was read from
 * @param line its line in that file, from 1
 * @param provider the provider configuration that manages it, such as {@code azurerm.hub}, where
 *     the input tells it
 */
@JsonInclude(JsonInclude.Include.NON_ABSENT)
public record Origin(
    Optional<String> address, Optional<String> file, OptionalInt line, Optional<String> provider) {
  /** One whose provider configuration is not known. */
  public Origin(Optional<String> address, Optional<String> file, OptionalInt line) {
    this(address, file, line, Optional.empty());
  }

  /** A Terraform resource instance or data source. */
  public static Origin ofAddress(String address) {
    return new Origin(Optional.of(address), Optional.empty(), OptionalInt.empty());
  }

  /** A line of a file. */
  public static Origin ofLine(String file, int line) {
    return new Origin(Optional.empty(), Optional.of(file), OptionalInt.of(line));
  }

  /** The address if there is one, else {@code FILE:LINE}. */
  @Override
  public String toString() {
    return address.orElseGet(
        () -> file.orElse("") + (line.isPresent() ? ":" + line.getAsInt() : ""));
  }

  // A record's own methods are generated on first use, which the command line's start would feel.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Origin that
        && address.equals(that.address)
        && file.equals(that.file)
        && line.equals(that.line)
        && provider.equals(that.provider);
  }

  @Override
  public int hashCode() {
    return Objects.hash(address, file, line, provider);
  }
}
