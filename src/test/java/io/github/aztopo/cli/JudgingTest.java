package io.github.aztopo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.Topologies;
import io.github.aztopo.rules.azure.AzureRules;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole inputs through {@code check}, with what each must and must not be accused of. */
class JudgingTest {
  private static final String CASES = "src/test/resources/judging/";
  private static final String STRAYS = CASES + "stray-members/";

  @TempDir Path directory;

  private record Run(int exitCode, String out, String err) {}

  private static Run run(String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode = Main.run(InputStream.nullInputStream(), out, err, arguments);
    return new Run(exitCode, out.toString(UTF_8), err.toString(UTF_8));
  }

  @ParameterizedTest
  @CsvSource({
    "dual-stack-label, ''",
    "natpool-65535, warning [nat-v1-retirement]",
    "snat-ip-pool, warning [snat-port-budget]",
    "global-home-region, warning [global-home-region];warning [global-home-region]"
  })
  void whatAzureAcceptsIsAtMostAWarning(String name, String expected) {
    Run run = run("check", CASES + name + ".yaml");

    assertThat(run.exitCode()).isZero();
    assertThat(String.join(";", verdicts(run))).isEqualTo(expected);
  }

  @Test
  void eachFaultOfAGlobalLoadBalancerIsAnError() {
    assertThat(verdicts(run("check", CASES + "global-lb.yaml")))
        .filteredOn(verdict -> verdict.startsWith("error"))
        .containsExactly(
            "error [global-lb-frontends]",
            "error [global-lb-members]",
            "error [global-lb-members]",
            "error [global-lb-members]",
            "error [global-tier-standard-sku]",
            "error [outbound-needs-public-standard]");
  }

  @Test
  void aZoneWithALeadingZeroIsThatZone() {
    Run run = run("convert", CASES + "zone-01.yaml", "--to", "yaml");

    assertThat(run.out()).contains("zone: 1").doesNotContain("01");
  }

  @Test
  void controlCharactersNeverReachTheTerminal() {
    String file = CASES + "control-characters.yaml";
    for (Run run :
        List.of(
            run("check", file),
            run("associate", file, "--nic-prefix", "a=a-lb"),
            run("check", "no\u001b[2Jfile"))) {
      assertThat(run.out() + run.err()).contains("\\u001B[2J").doesNotContain("\u001b");
    }
  }

  @Test
  void aBaselineAcceptsOnlyTheOffendersThatItRecorded() {
    String baseline = directory.resolve("baseline.json").toString();

    assertThat(
            run("check", STRAYS + "before.yaml", "--baseline", baseline, "--update-baseline")
                .exitCode())
        .isZero();
    for (String changed : List.of("after.yaml", "swapped.yaml")) {
      Run run = run("check", STRAYS + changed, "--baseline", baseline);
      assertThat(run.exitCode()).isOne();
      assertThat(run.out()).contains("New: rg/new-1/ipconfig1.");
    }
  }

  @Test
  void anOffenderThatIsGoneIsStale() {
    String baseline = directory.resolve("baseline.json").toString();
    run("check", STRAYS + "after.yaml", "--baseline", baseline, "--update-baseline");

    Run run = run("check", STRAYS + "before.yaml", "--baseline", baseline);

    assertThat(run.exitCode()).isZero();
    assertThat(run.out()).contains("These offenders are gone: rg/new-1/ipconfig1.");
  }

  @Test
  void aBaselineWithoutOffendersAcceptsWhatItAlwaysDid() throws IOException {
    Path released =
        Files.writeString(
            directory.resolve("baseline.json"),
            """
            {"aztopoBaseline": 1, "findings":
              [{"rule": "lb-single-vnet", "type": "loadBalancers", "resource": "rg/web-lb"}]}
            """);

    assertThat(run("check", STRAYS + "after.yaml", "--baseline", released.toString()).exitCode())
        .isZero();
  }

  @Test
  void associateRefusesASecondStrayMemberButNotASoundOne() {
    assertThat(run("associate", STRAYS + "before.yaml", "--nic-prefix", "new=web-lb").exitCode())
        .isOne();
    assertThat(run("associate", STRAYS + "before.yaml", "--nic-prefix", "good=web-lb").exitCode())
        .isZero();
  }

  @Test
  void whatWasNotCheckedFailsOnlyWhenAskedTo() throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("net.yaml"),
            """
            version: 1
            defaults: {resourceGroup: rg, region: eastus}
            publicIps: {ip: {unknown: [allocation]}}
            """);

    assertThat(run("check", file.toString(), "--fail-on", "warning").exitCode()).isZero();
    assertThat(run("check", file.toString(), "--fail-on", "not-checked").exitCode()).isOne();
    assertThat(run("check", CASES + "snat-ip-pool.yaml", "--fail-on", "not-checked").exitCode())
        .isOne();
    assertThat(run("check", CASES + "dual-stack-label.yaml", "--fail-on", "not-checked").exitCode())
        .isZero();
    assertThatThrownBy(AzureRules.all().evaluate(Topologies.read(file))::checkClean)
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("not checked [pip-standard-static] public IP ip");
  }

  private static List<String> verdicts(Run run) {
    return run.out()
        .lines()
        .filter(line -> line.startsWith("error [") || line.startsWith("warning ["))
        .map(line -> line.substring(0, line.indexOf(']') + 1))
        .toList();
  }
}
