package io.github.aztopo;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Holds the README and docs/ to the code: commands are run, and snippets come from what the build
 * runs.
 */
class DocumentationTest {
  private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:|#)([^)#]+)");

  @TestFactory
  Stream<DynamicTest> blocksAreTrue() throws IOException {
    String sources = squeeze(readAll(files("src/test", "examples")));
    List<DynamicTest> tests = new ArrayList<>();
    for (Path page : pages()) {
      if (page.equals(WalkthroughTest.PAGE)) {
        continue;
      }
      for (CodeBlock block : CodeBlock.allIn(page)) {
        String text = block.text();
        String name = page + ": " + text.lines().findFirst().orElse("");
        switch (block.language()) {
          case "java", "yaml" ->
              tests.add(
                  DynamicTest.dynamicTest(
                      name,
                      () ->
                          assertThat(sources.contains(squeeze(text)))
                              .as("%s is an excerpt of a test or example", name)
                              .isTrue()));
          case "console" ->
              tests.add(
                  DynamicTest.dynamicTest(name, () -> block.assertRuns("$ bin/aztopo ", Map.of())));
          default -> {}
        }
      }
    }
    assertThat(tests).isNotEmpty();
    return tests.stream();
  }

  @Test
  void linksLeadSomewhere() throws IOException {
    for (Path page : pages()) {
      LINK.matcher(Files.readString(page))
          .results()
          .forEach(
              link ->
                  assertThat(page.resolveSibling(link.group(1))).as("a link in %s", page).exists());
    }
  }

  private static List<Path> pages() throws IOException {
    return files("README.md", "docs").stream()
        .filter(file -> file.toString().endsWith(".md"))
        .toList();
  }

  private static List<Path> files(String... roots) throws IOException {
    List<Path> found = new ArrayList<>();
    for (String root : roots) {
      try (Stream<Path> files = Files.walk(Path.of(root))) {
        files.filter(Files::isRegularFile).sorted().forEach(found::add);
      }
    }
    return found;
  }

  private static String readAll(List<Path> files) throws IOException {
    StringBuilder text = new StringBuilder();
    for (Path file : files) {
      if (Set.of("java", "yaml").contains(MoreFiles.getFileExtension(file))) {
        text.append(Files.readString(file));
      }
    }
    return text.toString();
  }

  /** The formatter may break lines elsewhere than a page does. */
  private static String squeeze(String text) {
    return CharMatcher.whitespace().removeFrom(text);
  }
}
