package io.github.aztopo.terraform;

import static io.github.aztopo.terraform.WebTier.FILE;
import static io.github.aztopo.terraform.WebTier.TO_GATEWAY_AND_GROUP;
import static io.github.aztopo.terraform.WebTier.WEB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.testing.Run;
import io.github.aztopo.testing.TerraformWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Regenerating files whose associations are live, under real Terraform and azurerm. */
@Tag("conformance")
class RegeneratingConformanceTest {
  private static final String NO_CHANGES = "No changes.";
  private static final String NIC = "azurerm_network_interface.nic[\"%s\"]";
  private static final Set<String> BOTH = Set.of("web-1 pool", "web-2 pool");

  private WebTier tier;

  @BeforeEach
  void writeDirectory(@TempDir Path directory) throws IOException {
    tier = new WebTier(directory).environment("prod", Map.of("web1", "web-1", "web2", "web-2"));
    tier.files.init();
  }

  private String plan() throws IOException {
    return tier.terraform("prod", "plan", "-input=false");
  }

  private void select(String workspace) throws IOException {
    tier.files.terraform("workspace", "select", "-or-create", workspace);
  }

  private void useWorkspaces(String devNics, String prodNics) throws IOException {
    tier.files.write(
        "nics.tf",
        "locals {\n  names = terraform.workspace == \"dev\" ? "
            + devNics
            + " : "
            + prodNics
            + "\n}\n");
  }

  @Test
  void twoWorkspacesShareOneFileAndAThirdDoesNotPlan() throws IOException {
    tier.edit("${var.env}", "${terraform.workspace}");
    tier.edit("for_each            = var.nics", "count = length(local.names)");
    tier.edit("each.value", "local.names[count.index]");
    useWorkspaces("[\"web-1\", \"web-2\"]", "[\"db-1\", \"web-1\"]");
    for (int round = 0; round < 2; round++) {
      for (String workspace : List.of("dev", "prod")) {
        select(workspace);
        tier.generate("", WEB);
        assertThat(tier.files.terraform("apply", "-auto-approve")).contains(" 0 destroyed");
      }
      useWorkspaces("[\"web-1\", \"web-2\", \"db-1\"]", "[\"db-1\", \"web-1\", \"web-3\"]");
    }

    assertThat(WebTier.members(Workspaces.azure(tier.files), "dev")).isEqualTo(BOTH);
    assertThat(WebTier.members(Workspaces.azure(tier.files), "prod"))
        .containsExactly("web-1 pool", "web-3 pool");
    for (String workspace : List.of("prod", "dev")) {
      select(workspace);
      tier.generate("", WEB + " --verify");
    }
    assertThat(tier.files.plannedChanges()).isEmpty();
    tier.files.terraform("fmt", "-check", FILE);
    select("stage");
    assertThatThrownBy(tier.files::plannedChanges).hasMessageContaining("Generate the file again");
  }

  @Test
  void anUpgradePlansNoChangeAndCarelessRunsLoseNothing() throws IOException {
    Files.copy(RegeneratingTest.RELEASED, tier.path(FILE));
    assertThat(tier.apply("prod")).hasValue(BOTH);

    tier.generate("prod", WEB);
    assertThat(plan()).contains(NO_CHANGES);

    tier.environment("dev", Map.of("web1", "web-1")).generate("dev", WEB);
    tier.generate("", WEB, "--state", tier.stateOf("prod"));
    tier.environment("prod", Map.of("a", "web-1", "web2", "web-2"));
    tier.files.write(
        "moved.tf",
        "moved {\nfrom = " + NIC.formatted("web1") + "\nto = " + NIC.formatted("a") + "\n}\n");
    assertThat(plan())
        .as("after another environment, no variables and a new key")
        .contains("0 to add, 0 to change, 0 to destroy");
  }

  @Test
  void aNicInANewBlockOrARenamedIpConfigurationStopsThePlan() throws IOException {
    tier.generate("prod", WEB);
    assertThat(tier.apply("prod")).hasValue(BOTH);
    String split = NIC.formatted("web2").replace(".nic", ".split");
    tier.files.write(
        "split.tf",
        tier.splitOffSecondNic()
            + "moved {\nfrom = "
            + NIC.formatted("web2")
            + "\nto = "
            + split
            + "\n}\n");

    assertThat(tier.apply("prod")).isEmpty();
    tier.generate("prod", WEB);
    assertThat(plan()).contains("0 to add, 0 to change, 0 to destroy");

    tier.edit("= \"ip\"", "= \"renamed\"");
    assertThatThrownBy(this::plan).hasMessageContaining("Resource precondition failed");
  }

  @Test
  void withoutTheOldFileAStateStillGuardsItsAssociations() throws IOException {
    tier.generate("prod", WEB);
    assertThat(tier.apply("prod")).hasValue(BOTH);
    String print =
        "associate " + tier.path("") + " --format terraform --state " + tier.stateOf("prod");
    tier.files.write(FILE, "");

    Run narrowed =
        Run.of(print + " --nic-prefix web-1=web-lb --var-file", tier.path("prod.tfvars"));
    Run forgetful = Run.of(print + " " + WEB);

    assertThat(narrowed.err()).contains("web-2/ip", "--allow-removals");
    assertThat(forgetful.err()).contains("Kept 2 associations", "use --out FILE");
    tier.files.write(FILE, forgetful.out());
    assertThat(plan()).contains(NO_CHANGES);
  }

  @Test
  void theAssociationsOfADeletedBlockAreTakenOver() throws IOException {
    tier.files.write("hand.tf", RegeneratingTest.BY_HAND);
    assertThat(tier.apply("prod")).hasValue(BOTH);
    Files.delete(tier.path("hand.tf"));

    tier.generate("prod", WEB, "--state", tier.stateOf("prod"));
    tier.generate("prod", WEB + " --verify");

    assertThat(plan()).contains("has moved to", "0 to add, 0 to change, 0 to destroy");
  }

  @Test
  void aConvertedConfigurationKeepsTheSettingsThatAreNotModelled() throws IOException {
    tier.edit(
        "  address_prefixes ",
        "  service_endpoints = [\"Microsoft.Storage\"]\n  address_prefixes ");
    tier.edit("  ip_configuration {\n", "  dns_servers = [\"10.0.0.53\"]\n  ip_configuration {\n");
    Path before = tier.path("before.json");
    Files.copy(tier.files.apply().stateFile(), before, StandardCopyOption.REPLACE_EXISTING);
    Files.delete(tier.path("main.tf"));

    Run.of("convert " + before + " --to terraform --out", tier.path("network.tf"));
    Run.of("diff " + before + " " + tier.path("") + " --format moved --out", tier.path("moved.tf"));

    assertThat(tier.files.plannedChanges()).isEmpty();
  }

  @Test
  void aGroupNamedAtRandomGetsItsAssociationsInOneApplyAndKeepsThem() throws IOException {
    tier.nameTheGroupAtRandom();
    tier.files.init();
    tier.generate("prod", WEB);
    String first = tier.text();

    assertThat(tier.apply("prod")).hasValue(BOTH);

    tier.generate("prod", WEB, "--state", tier.stateOf("prod"));
    assertThat(tier.text()).as("with the state").isEqualTo(first);
    Run.of(
        "associate " + tier.stateOf("prod") + " " + WEB + " --format terraform --out",
        tier.path(FILE));
    assertThat(tier.text()).as("from the state").isEqualTo(first);
    tier.generate("prod", WEB);
    assertThat(tier.text()).as("without the state").isEqualTo(first);
    assertThat(plan()).contains(NO_CHANGES);
  }

  @Test
  void aGatewayAndAGroupGetTheirMembersInOneApplyAndKeepThem() throws IOException {
    tier.files.write("edge.tf", WebTier.GATEWAY_AND_GROUP);
    tier.addSecondaryAddresses();
    tier.generate("prod", TO_GATEWAY_AND_GROUP);

    assertThat(tier.apply("prod"))
        .hasValue(Set.of("web-1 Web", "web-2 Web", "web-1 servers", "web-2 servers"));

    tier.generate("prod", TO_GATEWAY_AND_GROUP + " --verify --state", tier.stateOf("prod"));
    tier.files.write("edge.tf", WebTier.GATEWAY_AND_GROUP.replace("capacity = 2", "capacity = 3"));
    assertThat(plan())
        .as("when the gateway changes")
        .contains("0 to add, 1 to change, 0 to destroy");

    tier.files.terraform(
        "state",
        "rm",
        "-state=" + tier.stateOf("prod"),
        AssociationKind.APP_GATEWAY_POOL.resourceType + ".aztopo",
        AssociationKind.SECURITY_GROUP.resourceType + ".aztopo");
    Files.delete(tier.path(FILE));
    Run imports =
        Run.of(
            "associate "
                + tier.stateOf("prod")
                + " "
                + tier.files.armJson()
                + " "
                + TO_GATEWAY_AND_GROUP
                + " --format terraform --out",
            tier.path(FILE));
    assertThat(plan())
        .as(imports.err())
        .contains("4 to import, 0 to add, 1 to change, 0 to destroy");

    tier.files.write("edge.tf", WebTier.GATEWAY_AND_GROUP.replace("\"Web\"", "\"renamed\""));
    assertThatThrownBy(this::plan).hasMessageContaining("Resource precondition failed");
  }

  @Test
  void openTofuAppliesTheFileThoughANameIsSensitive() throws IOException {
    tier.generate("prod", WEB);
    tier.edit("= each.value", "= sensitive(each.value)");
    String tofu = TerraformWorkspace.tool("tofu").toString();
    tier.files.write(
        "versions.tf",
        "terraform {\nrequired_providers {\nazurerm = { source = \"registry.terraform.io/hashicorp/azurerm\" }\n}\n}\n");

    tier.files.underStub(
        Map.of(), List.of(tofu, "apply", "-auto-approve", "-var-file=prod.tfvars"));

    assertThat(WebTier.members(Workspaces.azure(tier.files), "prod")).isEqualTo(BOTH);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void aRandomSequenceLosesNothing(long seed) throws IOException {
    Sequence.Terraform real =
        new Sequence.Terraform() {
          @Override
          public Optional<Set<String>> apply(String environment) throws IOException {
            Optional<Set<String>> members = tier.apply(environment);
            assertThat(tier.evaluate(environment)).as("aztopo's own evaluation").isEqualTo(members);
            return members;
          }

          @Override
          public void move(String environment, String from, String to) throws IOException {
            String state = "-state=" + tier.stateOf(environment);
            String held = tier.files.terraform("state", "list", state);
            if (held.contains(NIC.formatted(from)) && !held.contains(NIC.formatted(to))) {
              tier.files.terraform("state", "mv", state, NIC.formatted(from), NIC.formatted(to));
            }
          }
        };

    new Sequence(tier, real, seed).run(Integer.getInteger("steps", 5));
  }
}
