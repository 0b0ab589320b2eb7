package io.github.aztopo.terraform.directory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import io.github.aztopo.model.InputException;
import io.github.aztopo.terraform.read.Values;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Passes Terraform's errors on, placed in the user's files and without the lines that they quote.
 */
final class Diagnostics {
  private static final ImmutableSet<String> WANTED =
      ImmutableSet.of(
          "diagnostic", "severity", "summary", "detail", "range", "filename", "start", "line");

  /** How a detail refers to another place, such as {@code main.tf:7,3-13}. */
  private static final Pattern SKELETON_PLACE =
      Pattern.compile("((?:module\\d+[/\\\\])?main\\.tf):(\\d{1,9}),[-,\\d]*\\d");

  private final Skeleton skeleton;
  private final Path directory;

  Diagnostics(Skeleton skeleton, Path directory) {
    this.skeleton = skeleton;
    this.directory = directory;
  }

  /**
   * Throws a run's errors. Terraform may report one, as for a bad variables file, and still
   * succeed.
   */
  void check(TerraformProcess.Result result) throws IOException {
    Set<String> problems = new TreeSet<>();
    for (String line : result.output().bytes().asCharSource(UTF_8).readLines()) {
      if (line.startsWith("{\"@level\":\"error\"")) {
        Object message =
            Json.read(
                Source.of(result.output().name(), line),
                parser -> {
                  parser.nextToken();
                  return Values.read(parser, WANTED::contains);
                });
        problems.add(word(Values.at(message, "diagnostic")));
      }
    }
    if (!problems.isEmpty()) {
      throw new InputException(List.copyOf(problems));
    }
    if (!result.succeeded()) {
      throw new InputException(
              "Terraform failed and gave no reason. Check that terraform validate works here.")
          .at(directory);
    }
  }

  private String word(Object diagnostic) {
    String summary = Values.text(Values.at(diagnostic, "summary"));
    String detail = Values.text(Values.at(diagnostic, "detail"));
    String file = Values.text(Values.at(diagnostic, "range", "filename"));
    Integer line = Ints.tryParse(Values.text(Values.at(diagnostic, "range", "start", "line")));
    Optional<Skeleton.Located> written =
        line == null ? Optional.empty() : skeleton.locate(file, line);
    String place =
        written
            .map(found -> found.expression().place().toString())
            .orElse(
                line == null || skeleton.files().containsKey(file)
                    ? directory.toString()
                    : file + ":" + line);
    boolean repetition =
        summary.equals("Invalid count argument") || summary.equals("Invalid for_each argument");
    if (repetition && detail.contains("until apply") && written.isPresent()) {
      return place
          + ": "
          + Unread.explain(
              "How often this module is repeated",
              written.get().module(),
              List.of(written.get().expression()),
              skeleton.settings.known());
    }
    String placed =
        SKELETON_PLACE
            .matcher(detail.replace("a -var or -var-file", "a --var or --var-file"))
            .replaceAll(
                match ->
                    Matcher.quoteReplacement(
                        skeleton
                            .locate(match.group(1), Integer.parseInt(match.group(2)))
                            .map(found -> found.expression().place().toString())
                            .orElse(match.group())));
    return place
        + ": "
        + CharMatcher.whitespace().trimAndCollapseFrom(summary + ". " + placed, ' ');
  }
}
