package io.github.aztopo.bench;

import static java.util.stream.Collectors.joining;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** What bench/run starts. */
final class Benchmarks {
  private static final List<Integer> SIZES = List.of(10, 1_000, 10_000, 100_000);

  private interface Timing {
    double milliseconds(Feature feature, int vms) throws IOException, RunnerException;
  }

  private Benchmarks() {}

  public static void main(String[] arguments) throws IOException, RunnerException {
    List<String> words = List.of(arguments);
    List<String> parts = Stream.of("peers", "java", "cli").filter(words::contains).toList();
    List<Integer> numbers =
        words.stream().map(Ints::tryParse).filter(Objects::nonNull).sorted().toList();
    List<Feature> named =
        words.stream()
            .filter(word -> !parts.contains(word) && Ints.tryParse(word) == null)
            .map(Feature::valueOf)
            .toList();
    List<Integer> sizes = numbers.isEmpty() ? SIZES : numbers;
    List<Feature> features = named.isEmpty() ? List.of(Feature.values()) : named;
    if (words.isEmpty() || parts.contains("peers")) {
      new Peers().print();
    }
    if (parts.isEmpty() || parts.contains("java")) {
      table("From Java", features, sizes, FeatureBenchmark::time);
    }
    if (parts.isEmpty() || parts.contains("cli")) {
      table(
          "From bin/aztopo",
          features.stream().filter(feature -> !feature.command(new Inputs(10)).isEmpty()).toList(),
          sizes,
          Benchmarks::timeCommand);
    }
  }

  private static double timeCommand(Feature feature, int vms) throws IOException {
    String line = "bin/aztopo " + feature.command(new Inputs(vms));
    return Command.time(
            vms < 100_000 ? 3 : 1, Path.of(""), Map.of("AZTOPO_JAVA_OPTS", "-Xmx1g"), line)
        .milliseconds();
  }

  private static void table(
      String title, List<Feature> features, List<Integer> sizes, Timing timing)
      throws IOException, RunnerException {
    System.out.printf(
        "%n| %s, ms | %s | Last step |%n|---|%s%n",
        title,
        sizes.stream()
            .map(vms -> String.format(Locale.ROOT, "%,d VMs", vms))
            .collect(joining(" | ")),
        "--:|".repeat(sizes.size() + 1));
    int last = sizes.size() - 1;
    for (Feature feature : features) {
      List<Double> times = new ArrayList<>();
      for (int vms : sizes) {
        times.add(timing.milliseconds(feature, vms));
      }
      System.out.printf(
          Locale.ROOT,
          "| `%s` | %s | %.1fx |%n",
          feature,
          times.stream().map(Benchmarks::round).collect(joining(" | ")),
          times.get(last) / times.get(Math.max(0, last - 1)));
    }
  }

  static String round(double value) {
    return new BigDecimal(value).round(new MathContext(value < 100 ? 2 : 3)).toPlainString();
  }
}
