package io.github.aztopo.bench;

import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.VM;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.aztopo.Topologies;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.TerraformWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.openjdk.jmh.runner.RunnerException;

/** aztopo beside what a user would pick instead, measured in one run. */
final class Peers {
  private static final Path ROOT = Path.of("");
  private static final Map<String, String> OFFLINE =
      Map.of("CHECKPOINT_DISABLE", "1", "TF_CLI_ARGS", "-no-color");

  private final Inputs large = new Inputs(10_000);
  private final String terraform = TerraformWorkspace.tool("terraform").toString();

  void print() throws IOException, RunnerException {
    System.out.println(
        "\n| Job | aztopo | Peer | Peer's figure | Peer / aztopo |\n|---|---|---|---|---|");

    Path tiers = tiers().directory();
    double validate =
        Command.time(11, tiers, OFFLINE, terraform + " validate").expecting("valid").milliseconds();
    for (Path input : List.of(tiers, Cases.recorded("tiers", "state.json"))) {
      row(
          "`check` the tiers " + (input.equals(tiers) ? "directory" : "state") + ", whole process",
          Command.time(21, ROOT, Map.of(), "bin/aztopo check " + input)
              .expecting(" 0 errors")
              .milliseconds(),
          "`terraform validate`",
          validate,
          "ms");
    }

    printConftest("10,000 VMs", large.state(), 10_000);
    printConftest("1,667 small estates", large.estates(), 4 * 1_667);

    row(
        "Derive for 10,000 VMs, warm JVM",
        FeatureBenchmark.time(Feature.DERIVE, 10_000),
        "`terraform plan` of an indexed lookup",
        Command.time(9, lookup(), OFFLINE, terraform + " plan")
            .expecting("associations = 10000")
            .milliseconds(),
        "ms");
    printTemplate();
  }

  /** Checkov runs with no network, so that it can neither wait for one nor send anything. */
  private static void printTemplate() throws IOException {
    String template = "examples/templates/tiers.json";
    Path checkov = TerraformWorkspace.tool("").resolveSibling("checkov/bin/checkov");
    row(
        "`check` the tiers template, whole process",
        Command.time(9, ROOT, Map.of(), "bin/aztopo check " + template)
            .expecting(" 0 errors")
            .milliseconds(),
        "Checkov",
        Command.time(
                3,
                ROOT,
                Map.of("CKV_SKIP_PACKAGE_UPDATE_CHECK", "true"),
                "unshare -n "
                    + checkov
                    + " --framework arm --skip-download --soft-fail --quiet --compact -f "
                    + template)
            .expecting("Check: CKV_AZURE")
            .milliseconds(),
        "ms");
  }

  private static void printConftest(String shape, Path state, int associations) throws IOException {
    Command check = Command.time(5, ROOT, Map.of(), "bin/aztopo check --shared-prefix " + state);
    Command conftest =
        Command.time(
                3,
                ROOT,
                Map.of(),
                TerraformWorkspace.tool("conftest") + " test -p bench/shared-prefix.rego " + state)
            .expecting(associations + " associations");
    row(
        "`check --shared-prefix`, " + shape + ", whole process",
        check.expecting(" 0 errors").milliseconds(),
        "Conftest, the mapping alone",
        conftest.milliseconds(),
        "ms");
    row("The same, peak memory", check.mebibytes(), "Conftest", conftest.mebibytes(), "MiB");
  }

  private static TerraformWorkspace tiers() throws IOException {
    return new TerraformWorkspace(
            Files.createDirectories(Inputs.DIRECTORY.resolve("tiers")).toAbsolutePath())
        .withCase("tiers")
        .init();
  }

  /** A configuration with no provider, given the same names as variables. */
  private Path lookup() throws IOException {
    Topology estate = Topologies.read(large.state());
    Path directory = Files.createDirectories(Inputs.DIRECTORY.resolve("lookup"));
    Files.copy(
        Path.of("bench", "shared-prefix.tf"),
        directory.resolve("main.tf"),
        StandardCopyOption.REPLACE_EXISTING);
    new ObjectMapper()
        .writeValue(
            directory.resolve("terraform.tfvars.json").toFile(),
            Map.of(
                "vms",
                    estate.all(VM).stream()
                        .collect(Collectors.toMap(Vm::name, vm -> vm.nics().get(0).name())),
                "pools",
                    estate.all(POOL).stream()
                        .collect(
                            Collectors.toMap(
                                pool -> pool.loadBalancer().name(), BackendPool::name))));
    return directory;
  }

  private static void row(String job, double ours, String peer, double theirs, String unit) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %s %s | %s | %s %s | %.2f |%n",
        job,
        Benchmarks.round(ours),
        unit,
        peer,
        Benchmarks.round(theirs),
        unit,
        theirs / ours);
  }
}
