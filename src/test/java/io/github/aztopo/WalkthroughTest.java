package io.github.aztopo;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the walk-through as a reader would: saves its rules, makes its edits, runs its commands.
 */
class WalkthroughTest {
  static final Path PAGE = Path.of("docs", "walkthrough.md");

  @Test
  void everyStepPrintsWhatThePageShows(@TempDir Path scratch) throws IOException {
    Path infra = Files.createDirectory(scratch.resolve("infra"));
    Path main = Files.copy(Path.of("examples/walkthrough/main.tf"), infra.resolve("main.tf"));

    for (CodeBlock block : CodeBlock.allIn(PAGE)) {
      switch (block.language()) {
        case "console" -> block.assertRuns("$ aztopo ", Map.of("infra", infra));
        case "yaml" -> Files.writeString(infra.resolve("rules.yaml"), block.text());
        case "diff" -> patch(main, block.text());
        default -> {}
      }
    }

    assertThat(infra.resolve("associations.tf")).content().contains("shop/web-2-nic/primary");
  }

  private static void patch(Path file, String diff) throws IOException {
    String text = Files.readString(file);
    String before = withoutLinesMarked("+", diff);
    assertThat(text).containsOnlyOnce(before);
    Files.writeString(file, text.replace(before, withoutLinesMarked("-", diff)));
  }

  private static String withoutLinesMarked(String mark, String diff) {
    return diff.lines()
        .filter(line -> !line.startsWith(mark))
        .map(line -> line.substring(1) + "\n")
        .collect(joining());
  }
}
