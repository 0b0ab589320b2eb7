package io.github.aztopo;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.github.aztopo.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A fenced block of a page of the manual. */
record CodeBlock(String language, String text) {
  private static final Pattern BLOCK =
      Pattern.compile("^```(\\w+)\n(.*?)^```$", Pattern.DOTALL | Pattern.MULTILINE);
  private static final Pattern ARGUMENT = Pattern.compile("(['\"])(.*?)\\1|\\S+");

  static List<CodeBlock> allIn(Path page) throws IOException {
    return BLOCK
        .matcher(Files.readString(page))
        .results()
        .map(block -> new CodeBlock(block.group(1), block.group(2)))
        .toList();
  }

  /**
   * Runs each command of a transcript and compares what it prints. A line of three dots stands for
   * any lines.
   *
   * @param paths where the files that the transcript names really are
   */
  void assertRuns(String prompt, Map<String, Path> paths) {
    assertThat(text).startsWith(prompt);
    String transcript = text.replace("\\\n", "");
    for (Map.Entry<String, Path> path : paths.entrySet()) {
      transcript = transcript.replace(path.getKey(), path.getValue().toString());
    }
    for (String session : Splitter.on(prompt).omitEmptyStrings().split(transcript)) {
      List<String> lines = session.strip().lines().toList();
      Object[] arguments =
          ARGUMENT
              .matcher(lines.get(0))
              .results()
              .map(word -> requireNonNullElse(word.group(2), word.group()))
              .toArray();
      Run run = Run.of("", arguments);
      String expected =
          lines.stream()
              .skip(1)
              .map(line -> line.strip().equals("...") ? "(?s:.*)" : Pattern.quote(line + "\n"))
              .collect(joining());
      // Notes go to standard error, and a transcript need not show them.
      String printed = run.out().isEmpty() ? run.err() : run.out();
      assertThat(printed.matches(expected) || (run.err() + run.out()).matches(expected))
          .as("%s printed:%n%s%s", lines.get(0), run.err(), run.out())
          .isTrue();
    }
  }
}
