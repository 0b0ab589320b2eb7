package io.github.aztopo.terraform.generate;

import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.model.InputException;
import io.github.aztopo.terraform.syntax.Literals;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The blocks that the files beside a generated file declare. A topology cannot tell that: a block
 * with no instance in this environment looks the same there as one that was deleted.
 *
 * @param repeated for each resource, data source and module call, whether it has {@code count} or
 *     {@code for_each}
 * @param moves for each block that a move leads from, the block that it leads to
 */
record ModuleBlocks(Map<String, Boolean> repeated, Map<String, String> moves) {
  static final String FILES = "[!.]*.{tf,tofu,tf.json,tofu.json}";

  private static final Map<String, Integer> LABELS =
      Map.of("resource", 2, "data", 2, "module", 1, "moved", 0);
  private static final Pattern INDEX = Pattern.compile("\\[(\"([^\"\\\\]|\\\\.)*+\"|\\d+)]");

  /** Empty if any of the files cannot be read, since that one might declare anything. */
  static Optional<ModuleBlocks> beside(Path generated) {
    ModuleBlocks blocks = new ModuleBlocks(new HashMap<>(), new HashMap<>());
    Path directory = generated.toAbsolutePath().resolveSibling("");
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, FILES)) {
      for (Path file : files) {
        if (!file.getFileName().equals(generated.getFileName())) {
          Body.parse(Source.of(file))
              .withBlocks(type -> LABELS.getOrDefault(type, Body.NOT_A_BLOCK))
              .blocks()
              .forEach(blocks::add);
        }
      }
      return Optional.of(blocks);
    } catch (IOException | InputException unreadable) {
      return Optional.empty();
    }
  }

  private void add(Block block) {
    Body body = block.body();
    if (block.type().equals("moved")) {
      blockIn(body, "from")
          .ifPresent(from -> blockIn(body, "to").ifPresent(to -> moves.put(from, to)));
    } else if (LABELS.containsKey(block.type())) {
      String prefix = block.type().equals("resource") ? "" : block.type() + ".";
      repeated.merge(
          prefix + String.join(".", block.labels()),
          body.argument("count").isPresent() || body.argument("for_each").isPresent(),
          Boolean::logicalOr);
    }
  }

  private static Optional<String> blockIn(Body body, String argument) {
    return body.argument(argument)
        .map(Expression::asCode)
        .flatMap(Literals::reference)
        .map(address -> INDEX.matcher(address).replaceAll(""));
  }

  boolean declares(String block) {
    return repeated.containsKey(block);
  }
}
