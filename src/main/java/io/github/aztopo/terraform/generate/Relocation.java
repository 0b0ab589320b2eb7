package io.github.aztopo.terraform.generate;

import com.google.common.base.Suppliers;
import io.github.aztopo.terraform.syntax.Slot;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What became of the blocks that an earlier file refers to. */
final class Relocation {
  /** Stands for a block that a file in this module cannot refer to. */
  static final String OUT_OF_REACH = "";

  private final Map<String, Boolean> repeated = new HashMap<>();
  private final Map<String, String> successors = new HashMap<>();
  private final Supplier<Optional<ModuleBlocks>> configuration;

  /** The slots are those of the input, and the file is the one being replaced. */
  Relocation(Collection<Slot> slots, Optional<Path> file) {
    slots.forEach(slot -> repeated.put(slot.block(), slot.key().isPresent()));
    this.configuration = Suppliers.memoize(() -> file.flatMap(this::moduleAround));
  }

  /**
   * A file can be written anywhere, so its neighbours count only if they are the input's module.
   */
  private Optional<ModuleBlocks> moduleAround(Path file) {
    return ModuleBlocks.beside(file)
        .filter(blocks -> repeated.keySet().stream().anyMatch(blocks::declares));
  }

  /** Records that a resource that stood in one block stands in another now. */
  void noteMove(String from, String to) {
    if (!from.equals(to)) {
      successors.putIfAbsent(from, to);
    }
  }

  /** Whether the files beside the generated one are the input's module. */
  boolean knowsModule() {
    return configuration.get().isPresent();
  }

  boolean isDeclared(String block) {
    return repeated.containsKey(block)
        || configuration.get().filter(blocks -> blocks.declares(block)).isPresent();
  }

  /** Whether the configuration is known not to have the block. */
  boolean isMissing(String block) {
    return !isDeclared(block) && configuration.get().isPresent();
  }

  /** Whether the block has left the configuration, and no other has taken its resources. */
  boolean isDeleted(String block) {
    return isMissing(block) && successorOf(block).isEmpty();
  }

  /** The slot as it is written now. Empty if the module has no block for it any more. */
  Optional<Slot> of(Slot slot) {
    if (!isMissing(slot.block())) {
      return Optional.of(in(slot.block(), slot));
    }
    return successorOf(slot.block()).filter(this::isDeclared).map(block -> in(block, slot));
  }

  private Slot in(String block, Slot slot) {
    Boolean isRepeated = repeated.get(block);
    if (isRepeated == null) {
      isRepeated =
          configuration.get().map(all -> all.repeated().get(block)).orElse(slot.key().isPresent());
    }
    return slot.in(block, isRepeated);
  }

  private Optional<String> successorOf(String block) {
    return Optional.ofNullable(successors.get(block))
        .or(() -> configuration.get().map(blocks -> blocks.moves().get(block)));
  }
}
