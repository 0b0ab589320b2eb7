package io.github.aztopo.terraform;

import static io.github.aztopo.terraform.WebTier.FILE;
import static io.github.aztopo.terraform.WebTier.POOLS;
import static io.github.aztopo.terraform.WebTier.TO_GATEWAY_AND_GROUP;
import static io.github.aztopo.terraform.WebTier.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Generating an associations file over an earlier one, from a directory. */
class RegeneratingTest {
  static final Path RELEASED = Path.of("src/test/resources/regenerating/associations-0.1.0.tf.txt");
  static final String BY_HAND =
      """
      resource "%s" "hand" {
        for_each                = azurerm_network_interface.nic
        network_interface_id    = each.value.id
        ip_configuration_name   = "ip"
        backend_address_pool_id = azurerm_lb_backend_address_pool.p.id
      }
      """
          .formatted(POOLS);

  private static final Set<String> BOTH = Set.of("web-1 pool", "web-2 pool");
  private static final String PROD_KEY = "prod-rg/web-2/ip|prod-rg/web-lb/pool";

  private WebTier tier;

  @BeforeEach
  void writeDirectory(@TempDir Path directory) throws IOException {
    tier = new WebTier(directory).environment("dev", "web-1").environment("prod", "web-1", "web-2");
  }

  private void generateBoth() {
    tier.generate("prod", WEB);
    tier.generate("dev", WEB);
  }

  @Test
  void theOrderOfEnvironmentsDoesNotMatter() throws IOException {
    generateBoth();
    String text = tier.text();
    Files.delete(tier.path(FILE));
    tier.generate("dev", WEB);

    assertThat(tier.generate("prod", WEB)).contains("Kept 1 association");
    assertThat(tier.text()).isEqualTo(text);
  }

  @Test
  void aVmAddedWhereAnotherEnvironmentHasAMemberStillPlans() throws IOException {
    generateBoth();

    assertThat(tier.environment("dev", "web-1", "db-1").evaluate("dev"))
        .hasValue(Set.of("web-1 pool"));
  }

  @Test
  void aShiftedKeyChangesNothing() throws IOException {
    generateBoth();

    assertThat(tier.environment("prod", "db-1", "web-1", "web-2").evaluate("prod")).hasValue(BOTH);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "= each.value|= replace(each.value, \"2\", \"9\")",
        "= \"pool\"|= \"renamed\"",
        "= \"web-lb\"|= \"renamed\"",
        "-rg\"|-group\""
      })
  void aRenameStopsThePlan(String from, String to) throws IOException {
    generateBoth();

    tier.edit(from, to);

    assertThat(tier.evaluate("prod")).isEmpty();
  }

  @Test
  void aPoolUnderAnotherKeyStopsThePlanOfEachEnvironmentUntilItIsGenerated() throws IOException {
    tier.edit("name            = \"pool\"", "for_each = { old = 1 }\nname = \"pool\"");
    generateBoth();
    tier.edit("old = 1", "new = 1");

    assertThat(tier.evaluate("dev")).isEmpty();
    tier.generate("dev", WEB);
    assertThat(tier.evaluate("dev")).isPresent();
    assertThat(tier.evaluate("prod")).isEmpty();
    tier.generate("prod", WEB);
    assertThat(tier.evaluate("prod")).hasValue(BOTH);
  }

  @Test
  void pruningListsWhatItDropsAndStopsTheOtherEnvironment() throws IOException {
    generateBoth();

    assertThat(tier.generate("dev", WEB + " --allow-removals")).contains("Kept 2 associations");
    assertThat(tier.generate("dev", WEB + " --prune"))
        .contains("prod-rg/web-1/ip -> prod-rg/web-lb/pool is pruned", "prod-rg/web-2/ip");
    assertThat(tier.text()).doesNotContain("prod-rg");
    assertThat(tier.evaluate("prod")).isEmpty();
  }

  @Test
  void pruningDoesNotAllowRemovals() throws IOException {
    generateBoth();

    assertThat(tier.refusal("prod", "--nic-prefix web-1=web-lb --prune"))
        .contains("--allow-removals");
  }

  @Test
  void aRenamedBlockIsFollowedForEveryEnvironment() throws IOException {
    generateBoth();
    tier.edit("\"azurerm_network_interface\" \"nic\"", "\"azurerm_network_interface\" \"web\"");
    tier.edit(
        "\"azurerm_lb_backend_address_pool\" \"p\"", "\"azurerm_lb_backend_address_pool\" \"q\"");

    tier.generate("dev", WEB);

    assertThat(tier.evaluate("prod")).hasValue(BOTH);
  }

  @Test
  void onlyADeletedBlockTakesItsEntriesAlong() throws IOException {
    String onlyInProd =
        WebTier.SECOND_POOL.replace("  name ", "  count = var.env == \"prod\" ? 1 : 0\n  name ");
    tier.files.write("second.tf", onlyInProd);
    tier.generate("prod", WEB + " --nic-prefix web-1=web-lb/data");

    tier.generate("dev", WEB);
    assertThat(tier.evaluate("prod").orElseThrow()).contains("web-1 data");

    tier.files.write(
        "second.tf",
        onlyInProd.replace("\"data\" {", "\"other\" {")
            + "moved {\nfrom = azurerm_lb_backend_address_pool.data\nto = azurerm_lb_backend_address_pool.other\n}\n");
    tier.generate("dev", WEB);
    assertThat(tier.evaluate("prod").orElseThrow()).contains("web-1 data");

    Files.delete(tier.path("second.tf"));
    assertThat(tier.generate("dev", WEB)).contains("prod-rg/web-lb/data is dropped");
    assertThat(tier.evaluate("prod")).hasValue(BOTH);
  }

  @Test
  void aNicInANewBlockStopsThePlanUntilItsEnvironmentIsGenerated() throws IOException {
    generateBoth();
    tier.files.write("split.tf", "\uFEFF" + tier.splitOffSecondNic());

    assertThat(tier.evaluate("prod")).isEmpty();
    assertThat(tier.evaluate("dev")).isPresent();
    tier.generate("dev", WEB);
    assertThat(tier.evaluate("prod")).isEmpty();
    tier.generate("prod", WEB);
    assertThat(tier.evaluate("prod")).hasValue(BOTH);
    assertThat(tier.environment("prod", "web-1").evaluate("prod"))
        .as("deleted, where every block is read")
        .hasValue(Set.of("web-1 pool"));
  }

  @Test
  void aBlockThatOnlyAnotherEnvironmentUsesIsNotTakenForDeleted() throws IOException {
    String split = tier.splitOffSecondNic();
    tier.files.write("split.tf", split);
    generateBoth();
    tier.files.write("split.tf", split.replace("split", "renamed"));

    assertThat(tier.refusal("dev", WEB)).contains("prod-rg/web-2/ip", "Generate first for");
    generateBoth();
    assertThat(tier.evaluate("prod")).hasValue(BOTH);
  }

  @Test
  void bothEndsMovingAtOnceStopThePlan() throws IOException {
    String group =
        """
        resource "azurerm_application_security_group" "%s" {
          count               = %d
          name                = "servers"
          location            = "eastus"
          resource_group_name = local.group
        }
        """;
    String mapping = "--nic-prefix web-1=web-lb --nic-prefix web-2=asg:servers";
    tier.files.write("group.tf", group.formatted("old", 1));
    tier.generate("prod", mapping);
    tier.files.write("group.tf", group.formatted("old", 0));
    tier.files.write("split.tf", tier.splitOffSecondNic() + group.formatted("new", 1));

    assertThat(tier.evaluate("prod")).isEmpty();
    tier.environment("prod", "web-1")
        .files
        .write("group.tf", group.formatted("old", 0) + group.formatted("new", 0));
    tier.files.write("split.tf", "");
    tier.generate("prod", "--nic-prefix web-1=web-lb");
    assertThat(tier.evaluate("prod")).as("deleted after all").hasValue(Set.of("web-1 pool"));
  }

  @Test
  void aPoolInANewBlockStopsThePlan() throws IOException {
    generateBoth();
    tier.edit("name            = \"pool\"", "count = 0\nname = \"pool\"");
    tier.files.write("split.tf", WebTier.SECOND_POOL.replace("= \"data\"", "= \"pool\""));

    assertThat(tier.evaluate("prod")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"other.tf|module \"other\" { source = \"./other\" }", "other.tf.json|{}"})
  void aNicThatMayHaveMovedStopsThePlanUntilItIsFoundAbsent(String file, String text)
      throws IOException {
    tier.files.write("other/main.tf", "").write(file, text);
    generateBoth();
    tier.environment("prod", "web-1");

    assertThat(tier.evaluate("prod")).isEmpty();
    tier.generate("prod", WEB);
    assertThat(tier.evaluate("prod")).hasValue(Set.of("web-1 pool"));
    tier.generate("dev", WEB + " --verify");

    tier.environment("prod", "web-1", "web-2").generate("prod", WEB + " --verify");
    tier.files.write("split.tf", tier.splitOffSecondNic());
    assertThat(tier.evaluate("prod")).as("back, and then moved").isEmpty();
  }

  @Test
  void aChangeThatReachesAnotherSubscriptionIsRefused() throws IOException {
    String dev = " --subscription 11111111-1111-1111-1111-111111111111";
    String prod = " --subscription 22222222-2222-2222-2222-222222222222";
    String wider = WEB + " --nic-prefix db=web-lb/pool";
    tier.edit("${var.env}-rg", "prod-rg");
    tier.environment("prod", "web-1", "web-2", "db-1").generate("prod", WEB + prod);
    tier.environment("dev", "web-1", "web-2", "db-1", "web-3");

    assertThat(tier.refusal("dev", wider + dev))
        .contains("db-1/ip -> prod-rg/web-lb/pool would be created", "22222222-")
        .doesNotContain("web-3");
    tier.generate("dev", WEB + dev);
    tier.generate("prod", WEB + prod + " --verify");
    assertThat(tier.refusal("dev", wider)).as("with none told").contains("--all-subscriptions");
    tier.generate("dev", wider + dev + " --all-subscriptions");
    assertThat(tier.refusal("dev", WEB + dev + " --allow-removals")).contains("would be removed");
    assertThat(tier.refusal("prod", wider + prod + " --prune")).contains("web-3/ip", "11111111-");
  }

  @Test
  void anEntryThatJoinsOtherEndsThanItsKeyIsAnEdit() throws IOException {
    generateBoth();
    tier.files.write(
        FILE, tier.text().replace("nic = \"nic:prod-rg/web-2", "nic = \"nic:prod-rg/web-1"));

    assertThat(tier.refusal("dev", WEB)).contains("associations.tf:12: Someone added");
  }

  @Test
  void aByteOrderMarkIsNotStale() throws IOException {
    generateBoth();
    tier.files.write(FILE, "\uFEFF" + tier.text().replace("\n", "\r\n"));

    assertThat(tier.associate("dev", WEB + " --verify").exit()).isZero();
  }

  @Test
  void aRenamedIpConfigurationIsARemoval() throws IOException {
    generateBoth();
    tier.edit("= \"ip\"", "= \"primary\"");

    assertThat(tier.refusal("dev", WEB))
        .contains("dev-rg/web-1/ip ->", "no IP configuration of that name", "--allow-removals");
    tier.generate("dev", WEB + " --allow-removals");
    assertThat(tier.text()).contains(PROD_KEY).doesNotContain("dev-rg/web-1/ip|");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "  lifecycle {|  lifecycle {\\n    prevent_destroy = true",
        "  aztopo_by_id = {}|  aztopo_by_id = {}\\n  mine = \"CANARY\"",
        "    pool = {|    pool = {\\n      # Ask before changing these.",
        "ip_configuration = \"ip\",|ip_configuration = \"ip\", owner = \"CANARY\",",
        "local.aztopo_keys.pool|merge(local.aztopo_keys.pool, {})"
      })
  void anEditIsRefusedWithItsLine(String from, String to) throws IOException {
    tier.generate("prod", WEB);
    tier.files.write(FILE, tier.text().replace(from, to.replace("\\n", "\n")));

    assertThat(tier.refusal("prod", WEB + " --allow-removals --prune"))
        .containsPattern("associations.tf:\\d+: Someone added")
        .doesNotContain("CANARY");
  }

  @Test
  void aFileAsWindowsSavesItIsNoEdit() throws IOException {
    generateBoth();
    String text = tier.text();
    tier.files.write(FILE, "\uFEFF" + text.replace("\n", "\r\n").replace("  ", "\t"));

    tier.generate("dev", WEB);

    assertThat(tier.text()).isEqualTo(text);
  }

  @Test
  void bothSidesOfAMergeConflictAreKept() throws IOException {
    generateBoth();
    String text = tier.text();
    tier.files.write(
        FILE,
        text.replaceFirst(
            "(?m)^( +\"prod-rg/web-1/ip.*\n)( +\"prod-rg/web-2/ip.*\n)",
            "<<<<<<< HEAD\n$1=======\n$2>>>>>>> other\n"));

    assertThat(tier.text()).contains("=======");
    tier.generate("dev", WEB);
    assertThat(tier.text()).isEqualTo(text);
  }

  @Test
  void aTruncatedFileIsNotReplaced() throws IOException {
    generateBoth();
    tier.files.write(FILE, tier.text().substring(0, tier.text().length() - 40));

    assertThat(tier.refusal("dev", WEB)).contains("Restore it from version control");
  }

  @Test
  void aHandWrittenBlockDoesNotSilentlyTakeOver() throws IOException {
    tier.generate("prod", WEB);
    tier.files.write("a.tf", BY_HAND);

    Run run = tier.associate("prod", WEB);

    assertThat(tier.text()).as(run.err()).doesNotContain("left_to");
  }

  @Test
  void whatWasLeftToADeletedBlockMovesIn() throws IOException {
    tier.files.write("hand.tf", BY_HAND);
    tier.generate("prod", WEB);
    Files.delete(tier.path("hand.tf"));

    tier.generate("prod", WEB);

    assertThat(tier.text())
        .contains(
            "from = " + POOLS + ".hand[\"vm1\"]\n  to   = " + POOLS + ".aztopo[\"" + PROD_KEY);
  }

  @Test
  void aMoveNeverReachesIntoAnotherEnvironment() throws IOException {
    tier.files.write("hand.tf", BY_HAND);
    generateBoth();

    assertThat(tier.associate("prod", WEB + " --verify").exit()).isZero();
    assertThat(tier.refusal("prod", WEB + " --adopt"))
        .contains(
            "terraform state mv '" + POOLS + ".hand[\"vm0\"]' '" + POOLS + ".aztopo[\"prod-rg/");

    tier.generate("prod", WEB + " --adopt --prune");
    Files.delete(tier.path("hand.tf"));
    assertThat(tier.refusal("dev", WEB)).contains("which is of another environment");
  }

  @Test
  void gatewayPoolsAndGroupsHaveTheSameGuards() throws IOException {
    tier.files.write("edge.tf", WebTier.GATEWAY_AND_GROUP);
    tier.addSecondaryAddresses();
    tier.generate("prod", TO_GATEWAY_AND_GROUP);
    assertThat(tier.evaluate("dev")).isEmpty();
    tier.generate("dev", TO_GATEWAY_AND_GROUP);

    assertThat(tier.evaluate("dev")).hasValue(Set.of("web-1 Web", "web-1 servers"));
    assertThat(tier.text()).containsOnlyOnce("\"prod-rg/web-2|prod-rg/servers\"");
    assertThat(tier.refusal("dev", WEB).lines().filter(line -> line.contains("--allow-removals")))
        .hasSize(2);

    tier.files.write("edge.tf", WebTier.GATEWAY_AND_GROUP.replace("\"Web\"", "\"renamed\""));
    assertThat(tier.refusal("dev", TO_GATEWAY_AND_GROUP))
        .contains("dev-rg/edge/web", "--allow-removals");
  }

  @Test
  void aGeneratedNameIsFoundByAddressAndByWhatIsKnownOfIt() throws IOException {
    tier.nameTheGroupAtRandom();
    tier.generate("prod", WEB);

    assertThat(tier.text())
        .contains(
            "\"prod-rg-{random_pet.suffix.id}/web-1/ip|prod-rg-{random_pet.suffix.id}/web-lb/pool\"")
        .doesNotContain("/subscriptions/", "resource_group_name");
    assertThat(tier.evaluate("prod")).hasValue(BOTH);
    assertThat(tier.refusal("dev", WEB))
        .as("which would take prod's entries")
        .contains("a file for each environment");
    assertThat(tier.environment("prod", "web-1", "web-2", "db-1").evaluate("prod")).hasValue(BOTH);
    assertThat(tier.environment("prod", "web-1", "db-1").evaluate("prod")).isEmpty();
    assertThat(tier.environment("prod", Map.of("vm0", "web-1", "other", "web-2")).evaluate("prod"))
        .isEmpty();
  }

  @Test
  void aKeyStaysWhenItsNameIsNoLongerTold() throws IOException {
    tier.nameTheGroupAtRandom();
    tier.generate("prod", WEB, "--value", "random_pet.suffix.id=\"owl\"");

    tier.generate("prod", WEB);

    assertThat(tier.text())
        .contains("\"prod-rg-owl/web-1/ip|")
        .doesNotContain("}/web-1/ip|", "moved {");
    assertThat(tier.evaluate("prod")).hasValue(BOTH);
  }

  @Test
  void aGeneratedNameOfANicIsFoundByAddress() throws IOException {
    tier.edit("= each.value", "= \"${each.value}-${random_id.nic[each.key].hex}\"");
    tier.files.write(
        "id.tf", "resource \"random_id\" \"nic\" {\nfor_each = var.nics\nbyte_length = 2\n}\n");
    generateBoth();

    assertThat(tier.evaluate("prod").orElseThrow()).hasSize(2);
    assertThat(tier.evaluate("dev").orElseThrow()).hasSize(1);
    tier.generate("prod", WEB + " --verify");
  }

  private void useReleasedFile() throws IOException {
    tier.environment("prod", Map.of("web1", "web-1", "web2", "web-2"));
    Files.copy(RELEASED, tier.path(FILE));
  }

  @Test
  void aReleasedFileBecomesWhatWouldBeGeneratedAfresh() throws IOException {
    useReleasedFile();

    assertThat(tier.refusal("prod", "--nic-prefix web-1=web-lb"))
        .contains("web-2/ip", "--allow-removals");
    tier.generate("prod", WEB);
    String upgraded = tier.text();
    Files.delete(tier.path(FILE));
    tier.generate("prod", WEB);

    assertThat(upgraded).isEqualTo(tier.text());
  }

  @Test
  void aReleasedFileKeepsItsEntriesForTheirEnvironment() throws IOException {
    useReleasedFile();

    tier.generate("dev", WEB);

    assertThat(tier.evaluate("prod")).hasValue(BOTH);
    assertThat(tier.evaluate("dev")).hasValue(Set.of("web-1 pool"));
  }

  @Test
  void aReleasedFileThatMayHaveJoinedOtherNicsHereNeedsTheState() throws IOException {
    useReleasedFile();
    tier.environment("dev", Map.of("web1", "web-1"));

    assertThat(tier.refusal("dev", WEB)).contains("may be live here", "--state");
  }

  @Test
  void anEditToAReleasedFileIsRefused() throws IOException {
    useReleasedFile();
    tier.files.write(
        FILE,
        tier.text()
            .replace(
                "  ip_configuration_name", "  depends_on = [module.x]\n  ip_configuration_name"));

    assertThat(tier.refusal("prod", WEB)).contains("Someone added");
  }

  @Test
  void aFileIsNotGeneratedAgainForAnotherModule() throws IOException {
    tier.files
        .write("app/main.tf", WebTier.CONFIGURATION)
        .write(
            "main.tf",
            "module \"app\" {\nsource = \"./app\"\nenv = \"prod\"\nnics = { web1 = \"web-1\", web2 = \"web-2\" }\n}\n");
    Path file = Files.copy(RELEASED, tier.path("app/" + FILE));
    String command = "associate " + tier.path("") + " " + WEB + " --format terraform --out " + file;

    assertThat(Run.of(command).err()).as("as released").contains("Give --module module.app");
    assertThat(Run.of(command + " --module module.app").exit()).isZero();
    assertThat(Run.of(command + " --allow-removals --prune").err())
        .contains("Give --module module.app");
  }
}
