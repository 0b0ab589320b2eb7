package io.github.aztopo.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A whole process: its median wall time, and the most memory that it held. */
record Command(double milliseconds, double mebibytes, String output) {
  static Command time(int runs, Path directory, Map<String, String> environment, String line)
      throws IOException {
    Path memory = Inputs.DIRECTORY.resolve("memory").toAbsolutePath();
    Path output = Inputs.DIRECTORY.resolve("output");
    ProcessBuilder builder =
        new ProcessBuilder("/usr/bin/time", "-q", "-f", "%M", "-o", memory.toString());
    builder.command().addAll(List.of(line.split(" ")));
    builder.environment().putAll(environment);
    builder
        .directory(directory.toAbsolutePath().toFile())
        .redirectErrorStream(true)
        .redirectOutput(output.toFile());
    double[] times = new double[runs];
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      int exit = builder.start().onExit().join().exitValue();
      times[run] = (System.nanoTime() - start) / 1e6;
      // Exit 1 is aztopo's for findings, which some shapes have.
      if (exit > (line.startsWith("bin/aztopo") ? 1 : 0)) {
        throw new IOException(line + " exited " + exit + ": " + Files.readString(output));
      }
    }
    Arrays.sort(times);
    ByteSource printed = MoreFiles.asByteSource(output);
    String tail =
        printed.slice(Math.max(0, printed.size() - 10_000), 10_000).asCharSource(UTF_8).read();
    return new Command(
        times[runs / 2], Long.parseLong(Files.readString(memory).strip()) / 1024.0, tail);
  }

  /** This, if it printed that near its end: a peer that derived nothing would be quick. */
  Command expecting(String text) throws IOException {
    if (!output.contains(text)) {
      throw new IOException("Expected \"" + text + "\" in: " + output);
    }
    return this;
  }
}
