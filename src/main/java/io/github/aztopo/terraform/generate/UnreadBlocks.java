package io.github.aztopo.terraform.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.aztopo.terraform.syntax.EndType;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Counts the places where a resource could stand unseen by a generated file: blocks of its type
 * that the file does not read, azapi blocks, module calls and files in JSON.
 *
 * <p>Terraform's language cannot list a module's blocks, so the file searches the text of its
 * neighbours. This count must agree with that one, and so it does not parse them either.
 */
final class UnreadBlocks {
  static final String NATIVE_FILES = "[^.]*.{tf,tofu}";
  static final String JSON_FILES = "[^.]*.{tf,tofu}.json";

  /** The start of a block, with TYPE in place of the resource type. */
  static final String HEADER =
      "(?m)^[^\\w#/\\n]*(module\\s+\"?[\\w-]+\"?\\s*\\{|(?:resource|data)\\s+\"?(?:TYPE|azapi_resource)\"?\\s+\"?[\\w-]+)";

  /** What stands between the words of a header, where an address has a dot. */
  static final String GAP = "[\\s\"]+";

  /** More than any module has, for a file whose neighbours are not known. */
  static final int ANY_NUMBER = 1_000_000;

  private UnreadBlocks() {}

  /** The headers of those blocks, as the search finds them. */
  static List<String> headersOf(Collection<String> blocks) {
    return blocks.stream()
        .map(block -> block.startsWith("data.") ? block : "resource." + block)
        .toList();
  }

  static int count(Path generated, EndType type, Collection<String> blocksRead) {
    Pattern header = Pattern.compile(HEADER.replace("TYPE", type.blockType));
    List<String> read = headersOf(blocksRead);
    long count = 0;
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(
            generated.toAbsolutePath().resolveSibling(""), ModuleBlocks.FILES)) {
      for (Path file : files) {
        if (file.toString().endsWith(".json")) {
          count++;
        } else if (!file.getFileName().equals(generated.getFileName())) {
          count +=
              header
                  .matcher(Files.readString(file, UTF_8))
                  .results()
                  .filter(found -> !read.contains(found.group(1).replaceAll(GAP, ".")))
                  .count();
        }
      }
      return Math.toIntExact(count);
    } catch (IOException unreadable) {
      return ANY_NUMBER;
    }
  }
}
