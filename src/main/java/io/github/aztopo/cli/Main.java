package io.github.aztopo.cli;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.InputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.module.ModuleDescriptor;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code aztopo} command. */
@Command(
    name = "aztopo",
    mixinStandardHelpOptions = true,
    synopsisSubcommandLabel = "COMMAND",
    description =
        "Derives, checks, converts and compares Azure network topologies. It needs no Azure account.",
    footer = {
      "",
      "Exit codes: 0 fine; 1 the mapping or a rule failed, or --verify found a stale file; 2 bad usage or unreadable input."
    })
public final class Main {
  static final int FINE = 0;
  static final int FAILED = 1;
  static final int UNUSABLE = 2;

  private static final ImmutableList<String> COMMANDS =
      ImmutableList.of(
          "associate", "check", "convert", "diff", "outage", "reach", "rules", "completion");

  private Main() {}

  /** Runs a command and exits. */
  public static void main(String[] arguments) {
    new Preloading().start();
    // Java has no handler for signals, but one that ends the process runs the shutdown hooks.
    Thread onSignal = new Thread(() -> System.err.println("Interrupted."));
    Runtime.getRuntime().addShutdownHook(onSignal);
    int exitCode;
    try {
      // System.out would swallow a closed pipe or a full disk.
      exitCode = run(System.in, new FileOutputStream(FileDescriptor.out), System.err, arguments);
    } finally {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    }
    System.exit(exitCode);
  }

  /** Runs a command on these streams, writing UTF-8, and returns its exit code. */
  public static int run(InputStream in, OutputStream out, OutputStream err, String... arguments) {
    Console console = new Console(in, out, err);
    try {
      return dispatch(console, arguments);
    } catch (ParameterException e) {
      if (e.getCause() instanceof InputException cause) {
        console.note(cause.getMessage());
        return UNUSABLE;
      }

      console.note(e.getMessage());
      if (e instanceof UnmatchedArgumentException unmatched
          && !unmatched.getSuggestions().isEmpty()) {
        console.note("Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?");
      }
      console.note("Try '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
      return UNUSABLE;
    } catch (InputException e) {
      console.note(e.getMessage());
      return e instanceof MappingException ? FAILED : UNUSABLE;
    } catch (OutOfMemoryError e) {
      console.note(
          "The input does not fit in memory. Give Java more: java -Xmx4g, or for bin/aztopo AZTOPO_JAVA_OPTS=-Xmx4g.");
      return UNUSABLE;
    } catch (RuntimeException | StackOverflowError e) {
      // The exception's message is left out: it could quote a state file.
      console.note("This is a bug in aztopo. Please report it: " + e.getClass().getName());
      Stream.of(e.getStackTrace()).limit(20).forEach(frame -> console.note("  at " + frame));
      return UNUSABLE;
    }
  }

  private static int dispatch(Console console, String[] arguments) {
    // Setting up a command is slow enough to notice, so only the one that is named is.
    boolean named = arguments.length > 0 && COMMANDS.contains(arguments[0]);
    CommandLine commandLine = commandLine(named ? List.of(arguments[0]) : COMMANDS);
    List<CommandLine> parsed = commandLine.parseArgs(arguments).asCommandLineList();
    CommandLine last = parsed.get(parsed.size() - 1);
    if (commandLine.isVersionHelpRequested()) {
      console.print("aztopo " + version() + "\n");
    } else if (commandLine.isUsageHelpRequested() || last.isUsageHelpRequested()) {
      console.print(last.getUsageMessage(CommandLine.Help.Ansi.OFF));
    } else if (last.getCommand() instanceof Subcommand command) {
      return command.run(console);
    } else {
      console.note(last.getUsageMessage(CommandLine.Help.Ansi.OFF));
      return UNUSABLE;
    }
    return FINE;
  }

  private static CommandLine commandLine(List<String> commands) {
    CommandLine commandLine = new CommandLine(new Main());
    commands.forEach(name -> commandLine.addSubcommand(name, command(name)));
    return commandLine
        .registerConverter(Path.class, Main::path)
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100);
  }

  /** A jar states its version in the manifest, and a module in its descriptor. */
  private static String version() {
    return Optional.ofNullable(Main.class.getModule().getDescriptor())
        .flatMap(ModuleDescriptor::rawVersion)
        .or(() -> Optional.ofNullable(Main.class.getPackage().getImplementationVersion()))
        .orElse("(not packaged)");
  }

  private static Path path(String name) {
    try {
      return Path.of(name);
    } catch (InvalidPathException e) {
      throw new TypeConversionException(
          "This system cannot name that file. If the name is not ASCII, use a UTF-8 locale, as in LC_ALL=C.UTF-8.");
    }
  }

  private static Subcommand command(String name) {
    return switch (name) {
      case "associate" -> new AssociateCommand();
      case "check" -> new CheckCommand();
      case "convert" -> new ConvertCommand();
      case "diff" -> new DiffCommand();
      case "outage" -> new OutageCommand();
      case "reach" -> new ReachCommand();
      case "completion" -> new CompletionCommand(() -> commandLine(COMMANDS));
      default -> new RulesCommand();
    };
  }
}
