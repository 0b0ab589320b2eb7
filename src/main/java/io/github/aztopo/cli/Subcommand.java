package io.github.aztopo.cli;

import io.github.aztopo.model.InputException;
import io.github.aztopo.terraform.generate.Destination;
import io.github.aztopo.terraform.generate.Destination.Language;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What all commands share: help, and where the result goes. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class Subcommand {
  @Option(
      names = "--out",
      paramLabel = "FILE",
      order = 90,
      description = "Write the result to this file, which is replaced whole or not at all.")
  @Nullable Path out;

  @Option(
      names = "--verify",
      order = 91,
      description = "With --out: write nothing, and exit 1 if the file is stale.")
  boolean verify;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      order = 99,
      description = "Show this help.")
  boolean help;

  /** What a command prints, and whether it passed. */
  record Result(String text, boolean passed) {
    static Result of(String text) {
      return new Result(text, true);
    }

    int exitCode() {
      return passed ? Main.FINE : Main.FAILED;
    }
  }

  /** Which of Terraform's files the result is, with these options. */
  Language language() {
    return Language.OTHER;
  }

  abstract Result execute(Console console);

  /** The files that the command reads. */
  abstract Iterable<Path> files();

  /** The file for the result. Empty for standard output. */
  final Optional<Path> outputFile() {
    return Optional.ofNullable(out).filter(file -> !file.toString().equals("-"));
  }

  final int run(Console console) {
    Path file = outputFile().orElse(null);
    if (file != null) {
      return runInto(file, console);
    }
    if (verify) {
      throw new InputException("--verify needs the file to compare with. Add --out FILE.");
    }
    Result result = execute(console);
    console.print(result.text());
    return result.exitCode();
  }

  private int runInto(Path file, Console console) {
    Destination destination = new Destination(file);
    destination.checkIsNoneOf(files());
    destination.checkTakes(language());
    Result result = execute(console);
    if (!verify) {
      OutputFile.write(file, result.text());
      if (!result.passed()) {
        console.note("The check failed. Its report is in " + file + ".");
      }
    } else if (!OutputFile.holds(file, result.text())) {
      console.note(file + " is stale or missing. Run this command without --verify to write it.");
      return Main.FAILED;
    }
    return result.exitCode();
  }
}
