package io.github.aztopo.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** {@code aztopo completion}. */
@Command(description = "Print a completion script for Bash and Zsh: source <(aztopo completion)")
final class CompletionCommand extends Subcommand {
  private final Supplier<CommandLine> everyCommand;

  CompletionCommand(Supplier<CommandLine> everyCommand) {
    this.everyCommand = everyCommand;
  }

  @Override
  Result execute(Console console) {
    return Result.of(AutoComplete.bash("aztopo", everyCommand.get()));
  }

  @Override
  Iterable<Path> files() {
    return List.of();
  }
}
