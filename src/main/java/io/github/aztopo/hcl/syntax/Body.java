package io.github.aztopo.hcl.syntax;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * The content of a file or a block, in the order written.
 *
 * @param json whether it is in JSON syntax, where blocks look like arguments until {@link
 *     #withBlocks} says which names are blocks
 */
public record Body(ImmutableList<Argument> arguments, ImmutableList<Block> blocks, boolean json) {
  /** The label count of a name that is no block type. */
  public static final int NOT_A_BLOCK = -1;

  public static final Body EMPTY = new Body(ImmutableList.of(), ImmutableList.of(), false);

  /**
   * Parses a file: as JSON syntax if its name ends in {@code .json}, else as native syntax.
   *
   * @throws InputException at the first syntax error
   */
  public static Body parse(Source source) {
    return source.name().endsWith(".json")
        ? JsonSyntax.parse(source)
        : new BodyParser(Cursor.of(source)).file();
  }

  /**
   * Parses native syntax that is in memory already. It may be of any size, so that whatever aztopo
   * has written can be read again.
   *
   * @throws InputException at the first syntax error
   */
  public static Body parse(String text, String fileName) {
    return new BodyParser(new Cursor(text, new Place(fileName, 1))).file();
  }

  /** The value of the argument with this name. */
  public Optional<Expression> argument(String name) {
    for (Argument argument : arguments) {
      if (argument.name().equals(name)) {
        return Optional.of(argument.value());
      }
    }
    return Optional.empty();
  }

  /** The blocks of this type. */
  public List<Block> blocks(String type) {
    List<Block> found = new ArrayList<>();
    for (Block block : blocks) {
      if (block.type().equals(type)) {
        found.add(block);
      }
    }
    return found;
  }

  /**
   * This body with the JSON properties that are blocks turned into blocks. A body in native syntax
   * is returned as it is.
   *
   * @param labelCounts how many labels a block of each type has, or {@link #NOT_A_BLOCK}
   */
  public Body withBlocks(ToIntFunction<String> labelCounts) {
    return json ? JsonSyntax.withBlocks(this, labelCounts) : this;
  }
}
