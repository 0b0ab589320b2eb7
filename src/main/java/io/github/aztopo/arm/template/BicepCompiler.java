package io.github.aztopo.arm.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Limits;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Runs the user's own {@code bicep}, and never lets it download a module. */
final class BicepCompiler {
  private static final Duration TIMEOUT = Duration.ofMinutes(2);
  private static final int MOST_DIAGNOSTIC_BYTES = 1 << 20;

  /** What a {@code .bicepparam} file compiles to. It has no template if it uses none on disk. */
  record Parameters(Node values, Optional<Node> template) {}

  private final String program;

  BicepCompiler(String program) {
    this.program = program;
  }

  static boolean isTemplate(Path file) {
    return Names.fold(file.toString()).endsWith(".bicep");
  }

  static boolean isParameters(Path file) {
    return Names.fold(file.toString()).endsWith(".bicepparam");
  }

  Node template(Path file) {
    return withoutLines(file, run("build", file));
  }

  Parameters parameters(Path file) {
    Node output = TemplateJson.read(Source.of(file.toString(), run("build-params", file)));
    return new Parameters(
        withoutLines(file, output.get("parametersJson").text()),
        output.find("templateJson").map(json -> withoutLines(file, json.text())));
  }

  /** The lines of compiled JSON would point at the wrong place in the Bicep file. */
  private static Node withoutLines(Path file, String json) {
    return TemplateJson.read(Source.of(file.toString(), json)).withoutLines();
  }

  private String run(String command, Path file) {
    if (!Files.isRegularFile(file)) {
      throw new InputException("There is no such file. Check the path.").at(file);
    }
    Process process = start(command, file);
    CompletableFuture<Process> exit =
        process.onExit().orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    CompletableFuture<?> unused = exit.whenComplete((done, timeout) -> stop(process));
    try {
      process.getOutputStream().close();
      FutureTask<String> errors =
          new FutureTask<>(() -> drain(process.getErrorStream(), MOST_DIAGNOSTIC_BYTES));
      new Thread(errors, "bicep diagnostics").start();
      String output = drain(process.getInputStream(), Limits.FILE_BYTES + 1);
      if (exit.get().exitValue() != 0) {
        throw failure(errors.get()).at(file);
      }
      return output;
    } catch (IOException | ExecutionException e) {
      throw new InputException(
              "bicep did not finish within "
                  + TIMEOUT.toMinutes()
                  + " minutes. Compile the file yourself, and give the JSON.")
          .at(file);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InputException("Interrupted while bicep ran.").at(file);
    } finally {
      stop(process);
    }
  }

  private Process start(String command, Path file) {
    try {
      return new ProcessBuilder(
              program, command, file.toAbsolutePath().toString(), "--no-restore", "--stdout")
          .start();
    } catch (IOException e) {
      throw new InputException(
              "Reading Bicep needs the bicep program on the PATH. `az bicep install` puts it in ~/.azure/bin. Or give the JSON that `az bicep build` writes.")
          .at(file);
    }
  }

  private static void stop(Process process) {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private static String drain(InputStream stream, int most) throws IOException {
    try (stream) {
      String text = new String(stream.readNBytes(most), UTF_8);
      stream.transferTo(OutputStream.nullOutputStream());
      return text;
    }
  }

  private static InputException failure(String diagnostics) {
    List<String> errors = diagnostics.lines().filter(line -> line.contains(" : Error ")).toList();
    List<String> problems = new ArrayList<>(List.of("bicep could not compile it."));
    for (String line : errors.isEmpty() ? diagnostics.lines().limit(5).toList() : errors) {
      // Bicep quotes a string of the wrong type, and that string may be a secret.
      String masked = line.replaceAll("'.*'", "'...'");
      // A secret that lacks its quotes is quoted as a name or a token.
      problems.add(
          line.contains(".bicepparam(")
              ? masked.replaceAll("(The name|not recognized:) \".*\"", "$1 \"...\"")
              : masked);
    }
    if (diagnostics.contains("BCP190")) {
      problems.add("aztopo downloads nothing. Run `bicep restore` on the file first.");
    }
    return new InputException(String.join("\n", problems));
  }
}
