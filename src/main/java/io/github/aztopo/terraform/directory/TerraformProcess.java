package io.github.aztopo.terraform.directory;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs Terraform in a private scratch directory. Closing it, or the JVM's exit, removes all trace.
 */
final class TerraformProcess implements AutoCloseable {
  /** What a run printed, and whether it succeeded. */
  record Result(boolean succeeded, Source output) {}

  private static final int OLDEST_MINOR = 11;
  private static final Pattern VERSION =
      Pattern.compile("(?m)^(Terraform|OpenTofu) v(\\d{1,4})\\.(\\d{1,4})\\S*");
  private static final Duration TICK = Duration.ofSeconds(2);
  private static final String INSTEAD = ", or give aztopo a state or plan from show -json.";

  private final String executable;
  private final Path directory;
  private final Duration timeout;
  private final Consumer<String> progress;
  private final Path scratch;
  private final long started = System.nanoTime();
  private final Thread cleaner = new Thread(this::cleanUp);
  private volatile @Nullable Process running;

  TerraformProcess(String executable, Path directory, Duration timeout, Consumer<String> progress)
      throws IOException {
    this.executable = executable;
    this.directory = directory;
    this.timeout = timeout;
    this.progress = progress;
    this.scratch = Files.createTempDirectory("aztopo").toAbsolutePath();
    Runtime.getRuntime().addShutdownHook(cleaner);
    Files.createFile(scratch.resolve("empty.tfrc"));
    Files.createDirectory(workingDirectory());
  }

  void requireSupportedVersion() throws IOException {
    Matcher version =
        VERSION.matcher(run(List.of("version")).output().bytes().asCharSource(UTF_8).read());
    if (!version.find()) {
      throw new InputException(
          executable
              + " does not tell its version as Terraform does. Check that terraform version works"
              + INSTEAD);
    }
    boolean tooOld =
        Integer.parseInt(version.group(2)) * 10_000 + Integer.parseInt(version.group(3))
            < 10_000 + OLDEST_MINOR;
    if (tooOld || version.group(1).equals("OpenTofu")) {
      throw new InputException(
          "Reading a directory needs Terraform 1."
              + OLDEST_MINOR
              + " or newer, and "
              + executable
              + " is "
              + version.group()
              + ". Install that"
              + INSTEAD);
    }
  }

  /** Whether a run was given up on, so that there is no use in another. */
  boolean wasStopped() {
    Process process = running;
    return process != null && process.isAlive();
  }

  /** Makes these files the whole configuration. */
  void configure(Map<String, String> files) throws IOException {
    delete(workingDirectory());
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = workingDirectory().resolve(file.getKey());
      MoreFiles.createParentDirectories(path);
      Files.writeString(path, file.getValue());
    }
  }

  /** The result can be read until the next run. */
  Result run(List<String> arguments) throws IOException {
    Path output = scratch.resolve("output");

    ProcessBuilder builder = new ProcessBuilder(executable, "-chdir=" + workingDirectory());
    builder.command().addAll(arguments);
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.startsWith("TF_") && !name.startsWith("TF_VAR_"));
    builder.environment().put("TF_CLI_CONFIG_FILE", scratch.resolve("empty.tfrc").toString());
    builder.environment().put("CHECKPOINT_DISABLE", "1");
    // A version manager picks the Terraform to run by the directory that it is started in.
    builder
        .directory(directory.toFile())
        .redirectOutput(output.toFile())
        .redirectError(ProcessBuilder.Redirect.DISCARD);
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new InputException(
          "Reading a directory needs Terraform, and "
              + executable
              + " cannot be started. Put it on the PATH"
              + INSTEAD);
    }
    running = process;
    process.getOutputStream().close();
    await(process);
    return new Result(
        process.exitValue() == 0, new Source("Terraform's output", MoreFiles.asByteSource(output)));
  }

  @Override
  public void close() {
    cleanUp();
    try {
      Runtime.getRuntime().removeShutdownHook(cleaner);
    } catch (IllegalStateException exiting) {
      // The hook is running already, and cleaning up twice does no harm.
    }
  }

  private void await(Process process) {
    try {
      while (!process.waitFor(
          Collections.min(List.of(TICK, timeout.minus(elapsed()))).toMillis(),
          TimeUnit.MILLISECONDS)) {
        if (elapsed().compareTo(timeout) >= 0) {
          throw new InputException(
                  "Terraform did not finish in "
                      + timeout.toSeconds()
                      + " s, and was stopped. Allow it a longer timeout.")
              .at(directory);
        }
        progress.accept(
            "Terraform is evaluating " + directory + " (" + elapsed().toSeconds() + " s)");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InputException("Reading was interrupted.").at(directory);
    }
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  private Path workingDirectory() {
    return scratch.resolve("skeleton");
  }

  private synchronized void cleanUp() {
    Process process = running;
    if (process != null && process.isAlive()) {
      // A busy Terraform ignores a polite signal.
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
      process.onExit().join();
    }
    try {
      delete(scratch);
    } catch (IOException e) {
      throw new InputException(
              "This scratch directory may hold your variables and could not be removed. Delete it.")
          .at(scratch);
    }
  }

  private static void delete(Path tree) throws IOException {
    if (Files.exists(tree)) {
      MoreFiles.deleteRecursively(tree, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
