package io.github.aztopo.terraform.syntax;

import io.github.aztopo.model.InputException;
import io.github.aztopo.terraform.syntax.TerraformAddress.Count;
import java.util.Optional;

/**
 * An instance's address within its module, as a generated file writes it: {@code
 * azurerm_lb.lb[web]}. The key has no quotes, so one template serves {@code count} and {@code
 * for_each}.
 *
 * @param block such as {@code azurerm_lb.lb} or {@code data.azurerm_lb.lb}
 */
public record Slot(String block, Optional<String> key) implements Comparable<Slot> {
  public static Slot of(TerraformAddress address) {
    return new Slot(
        address.seenFrom(address.module()).resource().toString(),
        address
            .index()
            .map(
                one ->
                    one instanceof Count count
                        ? "" + count.value()
                        : ((TerraformAddress.Key) one).value()));
  }

  /** The block is written into expressions, so anything but a block's address is refused. */
  static Slot parse(String text) {
    int open = text.indexOf('[');
    Slot slot =
        open < 0 || !text.endsWith("]")
            ? new Slot(text, Optional.empty())
            : new Slot(
                text.substring(0, open), Optional.of(text.substring(open + 1, text.length() - 1)));
    if (!of(TerraformAddress.parse(slot.block)).block.equals(slot.block)) {
      throw new InputException("This is no address within a module.");
    }
    return slot;
  }

  /** The same instance in a block that was renamed, or that gained or lost its repetition. */
  public Slot in(String newBlock, boolean repeated) {
    return new Slot(newBlock, repeated ? key.or(() -> Optional.of("0")) : Optional.empty());
  }

  @Override
  public int compareTo(Slot other) {
    int order = block.compareTo(other.block);
    return order != 0 ? order : key.orElse("").compareTo(other.key.orElse(""));
  }

  @Override
  public String toString() {
    return key.isPresent() ? block + "[" + key.get() + "]" : block;
  }
}
