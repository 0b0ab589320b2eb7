package io.github.aztopo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFileTest {
  private static final Path STATE = Cases.recorded("tiers", "state.json");
  private static final String ASSOCIATE = "associate " + STATE + " ";

  @TempDir Path directory;

  @Test
  void replacesAndVerifiesAnOutputFile() throws IOException {
    Path file = Files.writeString(directory.resolve("associations.tf"), "old");
    Path link = Files.createSymbolicLink(directory.resolve("link.tf"), file);
    String generate = ASSOCIATE + "--shared-prefix --format terraform";

    assertThat(Run.of(generate + " --verify --out", file).exit()).isEqualTo(1);
    assertThat(Run.of(generate + " --vm-prefix zz=app-lb --out", file).exit()).isEqualTo(1);
    assertThat(file).hasContent("old");
    assertThat(Run.of(generate + " --out", link).out()).isEmpty();
    assertThat(file).hasContent(Run.of(generate).out());
    assertThat(link).isSymbolicLink();
    Files.writeString(file, Files.readString(file).replace("\n", "\r\n"));
    assertThat(Run.of(generate + " --verify --out", file).exit()).isZero();
    assertThat(directory.toFile().list()).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "associate STATE --shared-prefix --format terraform",
        "convert STATE --to terraform",
        "diff STATE examples/documents/tiers.yaml --format moved"
      })
  void writesOverItsOwnTerraformButNotAPersons(String command) throws IOException {
    String write = command.replace("STATE", STATE.toString()) + " --out";
    Path written = Files.writeString(directory.resolve("main.tf"), "locals {}");

    assertThat(Run.of(write, written).err()).contains("this command did not generate");
    assertThat(written).hasContent("locals {}");
    assertThat(Run.of(write, directory.resolve("own.tf")).exit()).isZero();
    assertThat(Run.of(write, directory.resolve("own.tf")).exit()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "table, main.tf, another name",
    "json, prod.auto.tfvars.json, another name",
    "json, terraform.tfstate, another name",
    "json, TERRAFORM.TFSTATE.BACKUP, another name",
    "tfvars, terraform.tfvars, .auto.tfvars.json",
    "tfvars, main.tf.json, .auto.tfvars.json",
    "tfvars, prod.auto.tfvars.json, did not generate",
    "terraform, .terraform.lock.hcl, ends in .tf",
    "terraform, main.tofu, did not generate"
  })
  void leavesTerraformsOtherFilesAlone(String format, String name, String advice)
      throws IOException {
    String content = "{\"password\": \"CANARY\"}";
    Path file = Files.writeString(directory.resolve(name), content);
    Path link = Files.createSymbolicLink(directory.resolve("link"), file);

    for (Path out : new Path[] {file, link}) {
      Run run = Run.of(ASSOCIATE + "--shared-prefix --format " + format + " --out", out);

      assertThat(run.exit()).isEqualTo(2);
      assertThat(run.err()).contains(advice).doesNotContain("CANARY");
      assertThat(file).hasContent(content);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"state.json", "terraform.tfstate", "plan.json"})
  void aStateOrPlanIsKnownByItsContent(String name) throws IOException {
    Path file = Files.copy(Cases.recorded("zones", name), directory.resolve("saved"));

    assertThat(Run.of("convert " + STATE + " --to json --out", file).err())
        .contains("state or plan");
    assertThat(file).hasSameBinaryContentAs(Cases.recorded("zones", name));
  }

  @Test
  void hclDoesNotReplaceADocument() throws IOException {
    Path file = Files.writeString(directory.resolve("network.yaml"), "version: 1");

    assertThat(Run.of("convert " + STATE + " --to terraform --out", file).exit()).isEqualTo(2);
    assertThat(file).hasContent("version: 1");
  }

  @Test
  void aBlockAddedToAGeneratedFileIsNotLost() throws IOException {
    Path file = directory.resolve("network.tf");
    String convert = "convert examples/documents/everything.yaml --to terraform --out";
    Run.of(convert, file);
    assertThat(Run.of(convert, file).exit()).isZero();
    Files.writeString(
        file,
        Files.readString(file)
            + "resource \"azurerm_resource_group\" \"this\" { name = \"CANARY\" }");

    assertThat(Run.of(convert, file).err())
        .contains("network.tf:" + Files.readAllLines(file).size() + ": Someone added")
        .doesNotContain("CANARY");
    assertThat(file).content().contains("CANARY");
  }

  @Test
  void writesOverItsOwnVariables() {
    Path file = directory.resolve("pools.auto.tfvars.json");

    Run.of(ASSOCIATE + "--vm-prefix db=db-lb --format tfvars --out", file);
    Run.of(ASSOCIATE + "--shared-prefix --format tfvars --out", file);

    assertThat(file).hasContent(Run.of(ASSOCIATE + "--shared-prefix --format tfvars").out());
  }

  @Test
  void associationsDoNotReplaceAWholeConfiguration() {
    Path file = directory.resolve("network.tf");
    Run.of("convert " + STATE + " --to terraform --out", file);

    assertThat(Run.of(ASSOCIATE + "--shared-prefix --format terraform --out", file).err())
        .contains("this command did not generate");
    assertThat(file).content().startsWith("# Converted");
  }

  @Test
  void aReportDoesNotReplaceTheBaselineThatItsRunCreates() {
    Path file = directory.resolve("baseline.json");

    assertThat(
            Run.of("check " + STATE + " --update-baseline --baseline", file, "--out", file).err())
        .contains("It is an input too");
    assertThat(file).doesNotExist();
  }

  @Test
  void theFileThatIsReplacedTellsWhatWouldBeDropped() {
    Path file = directory.resolve("associations.tf");
    String narrowed = ASSOCIATE + "--vm-prefix db=db-lb --format terraform";
    Run.of(ASSOCIATE + "--shared-prefix --format terraform --out", file);

    assertThat(Run.of(narrowed + " --out", file).err())
        .contains("app-poc-1-nic", "app-poc-2-nic", "--allow-removals");
    assertThat(file).content().contains("app-poc-1-nic");
    assertThat(Run.of(narrowed + " --allow-removals --out", file).exit()).isZero();
    assertThat(file).hasContent(Run.of(narrowed).out());
  }

  @Test
  void aChainOfUnappliedMovesStaysAndAnyOtherMoveIsAnEdit() throws IOException {
    Path file = directory.resolve("associations.tf");
    String generate = ASSOCIATE + "--shared-prefix --format terraform --out";
    String block = "azurerm_network_interface_backend_address_pool_association";
    String move = "\nmoved {\n  from = " + block + ".%s\n  to   = " + block + ".%s\n}\n";
    String key =
        "aztopo[\"test-rg/app-poc-1-nic/nic1-1-ipconfig|test-rg/app-lb/app-address-pool\"]";
    Run.of(generate, file);
    Files.writeString(
        file,
        Files.readString(file) + move.formatted("first", "second") + move.formatted("second", key));

    assertThat(Run.of(generate, file).exit()).isZero();
    assertThat(file)
        .content()
        .contains(move.formatted("first", "second"), move.formatted("second", key));
    Files.writeString(file, Files.readString(file) + move.formatted("stray", "gone"));
    assertThat(Run.of(generate, file).err()).contains("Someone added");
  }

  @Test
  void aFailedCheckSaysWhereItsReportIs() {
    Path file = directory.resolve("report.txt");

    Run run = Run.of("check", Cases.recorded("subnets", "state.json"), "--out", file);

    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err()).contains("Its report is in " + file);
    assertThat(file).content().contains("10.1.4.0/20");
  }

  @Test
  void aDashIsStandardOutput() {
    assertThat(Run.of(ASSOCIATE + "--shared-prefix --out -"))
        .isEqualTo(Run.of(ASSOCIATE + "--shared-prefix"));
  }
}
