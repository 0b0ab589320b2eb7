package io.github.aztopo.terraform;

import static io.github.aztopo.mapping.MappingRule.nicMap;
import static io.github.aztopo.mapping.MappingRule.nicPrefix;
import static io.github.aztopo.terraform.Workspaces.applied;
import static io.github.aztopo.terraform.Workspaces.azure;
import static io.github.aztopo.terraform.Workspaces.edit;
import static io.github.aztopo.terraform.Workspaces.state;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.aztopo.mapping.Mapping;
import io.github.aztopo.mapping.MappingRule;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.directory.TerraformDirectory;
import io.github.aztopo.testing.TerraformWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generated associations beside a user's configuration, under real Terraform and azurerm. */
@Tag("conformance")
class AssociationsFileConformanceTest {
  private static final String POOLS = "azurerm_network_interface_backend_address_pool_association";
  private static final String FILE = "associations.tf";
  private static final String VARIABLES = "members.auto.tfvars.json";
  private static final Mapping TIERS =
      Mapping.of(nicPrefix("app-poc").to("app-lb"), nicPrefix("db-nic-1").to("db-lb"));
  private static final List<String> TIERS_KEYS =
      List.of(
          "test-rg/app-poc-1-nic/nic1-1-ipconfig|test-rg/app-lb/app-address-pool",
          "test-rg/app-poc-2-nic/nic1-2-ipconfig|test-rg/app-lb/app-address-pool",
          "test-rg/db-nic-1-1-nic/nic1-1-ipconfig|test-rg/db-lb/db-address-pool",
          "test-rg/db-nic-1-2-nic/nic1-2-ipconfig|test-rg/db-lb/db-address-pool");

  @TempDir Path directory;

  private static AssociationsFile file(Mapping mapping, Topology topology) {
    return AssociationsFile.of(mapping.derive(topology));
  }

  private static String owned(String key) {
    return POOLS + ".aztopo[\"" + key + "\"]";
  }

  private TerraformDirectory configuration() {
    return TerraformDirectory.at(directory);
  }

  /** Before the apply, whatever the input, the file keeps its moved and import blocks. */
  private void assertRegeneratesUnchanged(TerraformWorkspace workspace, Mapping mapping)
      throws IOException {
    for (Topology input :
        List.of(
            state(workspace),
            configuration().read(),
            configuration().state(workspace.stateFile()).read())) {
      assertThat(file(mapping, input).replacing(directory.resolve(FILE)).hcl())
          .isEqualTo(workspace.read(FILE));
    }
  }

  private static void assertDeletingAVmPlansOnlyThat(TerraformWorkspace tiers) throws IOException {
    edit(tiers, "main.tf", " *app_node2 .*\n", "");
    assertThat(tiers.plannedChanges())
        .isEqualTo(
            Map.of(
                "azurerm_linux_virtual_machine.vm-poc[\"app_node2\"]",
                "delete",
                "azurerm_network_interface.nic-poc[\"app_node2-nic1\"]",
                "delete",
                owned(TIERS_KEYS.get(1)),
                "delete"));
  }

  @Test
  void theManualsVariablesBlockLetsAVmChangeItsLoadBalancer() throws IOException {
    String manual = Files.readString(Path.of("docs/terraform-output.md"));
    int start = manual.indexOf("variable \"pool_associations\"");
    TerraformWorkspace tiers =
        applied(directory, "tiers")
            .write(
                "members.tf",
                manual
                    .substring(start, manual.indexOf("```", start))
                    .replace(".nic[", ".nic-poc[")
                    .replace(".pool[", ".bepool["));

    for (String balancer : List.of("app-lb", "db-lb")) {
      Mapping mapping = nicPrefix("app-poc-1").to(balancer);
      tiers
          .write(VARIABLES, file(mapping, configuration().read()).allowingRemovals().tfvars())
          .apply();

      assertThat(azure(tiers).associations())
          .map(association -> association.loadBalancer().name())
          .containsExactly(balancer);
    }
    Mapping other = nicPrefix("app-poc-2").to("app-lb");
    assertThatThrownBy(file(other, configuration().read())::tfvars)
        .hasMessageContaining("--allow-removals");

    edit(tiers, "main.tf", " *app_node1 .*\n", "");
    assertThat(file(other, configuration().read()).tfvars())
        .as("past its own stale output")
        .contains("app-poc-2-nic");
  }

  @Test
  void tiersAppliesRegeneratesAndOutlivesAVm() throws IOException {
    TerraformWorkspace tiers = applied(directory, "tiers");
    String hcl = file(TIERS, state(tiers)).hcl();
    edit(tiers, "main.tf", "  os_disk ", "  depends_on = [" + POOLS + ".aztopo]\n$0");

    tiers.write(FILE, hcl).apply();

    assertThat(azure(tiers).associations()).map(Association::key).isEqualTo(TIERS_KEYS);
    assertThat(file(TIERS, state(tiers)).hcl()).isEqualTo(hcl);
    assertThat(tiers.plannedChanges()).isEmpty();
    assertDeletingAVmPlansOnlyThat(tiers);

    Files.delete(tiers.stateFile());
    assertThat(tiers.plannedChanges())
        .as("on an empty state")
        .containsEntry(owned(TIERS_KEYS.get(0)), "create")
        .doesNotContainKey(owned(TIERS_KEYS.get(1)));
  }

  @Test
  void handWrittenAssociationsStayUntilAdopted() throws IOException {
    TerraformWorkspace zones = applied(directory, "zones");
    Mapping pairing =
        MappingRule.nicPattern("edge-{n}-nic").to("externallb/SSHHost{n}").asNatPairing();
    AssociationsFile file = file(pairing, state(zones));

    assertThat(zones.write(FILE, file.hcl()).plannedChanges()).isEmpty();

    zones.write(FILE, file.adopting().hcl());
    edit(zones, "main.tf", "resource \"azurerm_network_interface_nat_rule_association\"[^}]*}", "");
    assertRegeneratesUnchanged(zones, pairing);
    assertThat(zones.terraform("apply", "-auto-approve"))
        .contains("has moved to", "0 added, 0 changed, 0 destroyed");
    assertThat(state(zones).associations())
        .hasSize(3)
        .allMatch(
            association -> association.origin().orElseThrow().toString().contains(".aztopo["));
    assertThat(
            file(pairing, configuration().state(zones.stateFile()).read())
                .replacing(directory.resolve(FILE))
                .hcl())
        .doesNotContain("moved {");
  }

  @Test
  void aRenamedNicStopsThePlanUntilTheFileIsGeneratedAgain() throws IOException {
    TerraformWorkspace tiers = applied(directory, "tiers");
    edit(tiers, "main.tf", "(?s)resource \"azurerm_linux_virtual_machine\".*?\n}\n", "");
    tiers.terraform("state", "rm", "azurerm_linux_virtual_machine.vm-poc");
    Mapping one = nicMap(Map.of("app_node1-nic1", "app-lb"));
    tiers.write(FILE, file(one, state(tiers)).hcl());
    edit(tiers, "main.tf", "(app_node1 .*stem = )\"app-poc\"", "$1\"renamed\"");

    assertThatThrownBy(tiers::plannedChanges).hasMessageContaining("Generate the file again");
    tiers.write(FILE, file(one, configuration().read()).replacing(directory.resolve(FILE)).hcl());
    assertThat(tiers.plannedChanges().keySet())
        .filteredOn(address -> address.startsWith(POOLS))
        .containsExactly(owned(TIERS_KEYS.get(0).replace("app-poc-1", "renamed-1")));
  }

  @Test
  void reachesModulesCountsAndDataSources() throws IOException {
    TerraformWorkspace counted = applied(directory, "counted");
    counted.write(
        "balancer/main.tf",
        """
        resource "azurerm_lb" "lb" {
          name                = "lb"
          location            = "westeurope"
          resource_group_name = "avd-rg"
        }
        resource "azurerm_lb_backend_address_pool" "pool" {
          count           = 2
          name            = ["std", "gpu"][count.index]
          loadbalancer_id = azurerm_lb.lb.id
        }
        data "azurerm_network_interface" "gpu" {
          name                = "if_avd-gpu_00"
          resource_group_name = "avd-rg"
        }
        resource "azurerm_network_interface" "own" {
          name                = "if_avd-std_own"
          location            = "westeurope"
          resource_group_name = "avd-rg"
          ip_configuration {
            name                          = "own"
            subnet_id                     = data.azurerm_network_interface.gpu.ip_configuration[0].subnet_id
            private_ip_address_allocation = "Dynamic"
          }
        }
        """);
    counted.write(
        "balancer.tf", "module \"balancer\" {\n  source = \"./balancer\"\n  count = 1\n}\n");
    // The GPU NICs leave the state, so that only the data source tells of one.
    edit(counted, "main.tf", "avd-gpu = 2, ", "");
    counted
        .init()
        .terraform("state", "rm", "module.nics[\"avd-gpu\"]", "module.machines[\"avd-gpu\"]");
    Mapping mapping =
        Mapping.of(nicPrefix("if_avd-std").to("lb/std"), nicPrefix("if_avd-gpu").to("lb/gpu"));
    String hcl = file(mapping, state(counted.apply())).inModule("module.balancer[0]").hcl();

    counted.write("balancer/" + FILE, hcl).apply();

    assertThat(hcl)
        .contains(
            "data.azurerm_network_interface.gpu.id", "pool[1]", "/networkInterfaces/if_avd-std_01");
    assertThat(azure(counted).associations())
        .map(association -> association.nic().name() + " " + association.target().name())
        .containsExactly(
            "if_avd-gpu_00 gpu", "if_avd-std_00 std", "if_avd-std_01 std", "if_avd-std_own std");
    assertThat(file(mapping, state(counted)).inModule("module.balancer[0]").hcl()).isEqualTo(hcl);
  }

  @Test
  void aFirstApplyWaitsForAModuleThatHoldsThePoolAndTheVm() throws IOException {
    TerraformWorkspace workspace =
        new TerraformWorkspace(directory)
            .write(
                "main.tf",
                Workspaces.PROVIDER
                    + """
                    resource "azurerm_virtual_network" "net" {
                      name                = "net"
                      location            = "eastus"
                      resource_group_name = "rg"
                      address_space       = ["10.0.0.0/16"]
                    }
                    resource "azurerm_network_interface" "nic" {
                      name                = "web-nic"
                      location            = "eastus"
                      resource_group_name = "rg"
                      ip_configuration {
                        name                          = "ip"
                        subnet_id                     = "${azurerm_virtual_network.net.id}/subnets/web"
                        private_ip_address_allocation = "Dynamic"
                      }
                    }
                    module "tier" {
                      source   = "./tier"
                      for_each = { web = azurerm_network_interface.nic.id }
                      nic      = each.value
                    }
                    """)
            .write(
                "tier/main.tf",
                """
                variable "nic" {}
                resource "azurerm_lb" "lb" {
                  name                = "lb"
                  location            = "eastus"
                  resource_group_name = "rg"
                  depends_on          = [azurerm_linux_virtual_machine.vm]
                }
                resource "azurerm_lb_backend_address_pool" "pool" {
                  name            = "web"
                  loadbalancer_id = azurerm_lb.lb.id
                }
                resource "azurerm_linux_virtual_machine" "vm" {
                  name                            = "web"
                  location                        = "eastus"
                  resource_group_name             = "rg"
                  size                            = "Standard_B2s"
                  network_interface_ids           = [var.nic]
                  admin_username                  = "operator"
                  admin_password                  = "Only-for-the-stub-1"
                  disable_password_authentication = false
                  os_disk {
                    caching              = "ReadWrite"
                    storage_account_type = "Standard_LRS"
                  }
                  source_image_reference {
                    publisher = "Canonical"
                    offer     = "ubuntu-24_04-lts"
                    sku       = "server"
                    version   = "latest"
                  }
                }
                """)
            .init();
    Mapping mapping = nicPrefix("web").to("lb");
    Topology configuration = TerraformDirectory.at(directory).read();
    String hcl =
        file(mapping, configuration.withSubscription("00000000-0000-0000-0000-000000000000")).hcl();

    assertThat(workspace.write(FILE, hcl).terraform("apply", "-auto-approve"))
        .containsSubsequence(
            "azurerm_lb_backend_address_pool.pool: Creation complete",
            owned("rg/web-nic/ip|rg/lb/web") + ": Creating...");
    assertThat(file(mapping, state(workspace)).hcl()).isEqualTo(hcl);
    workspace.terraform("fmt", "-check", FILE);
  }

  /** The tiers case with its four memberships made outside Terraform, one spelled TEST-RG. */
  private TerraformWorkspace tiersWiredInAzure() throws IOException {
    TerraformWorkspace tiers = applied(directory, "tiers");
    ObjectMapper json = new ObjectMapper();
    JsonNode resources = json.readTree(tiers.armJson().toFile());
    for (Association association : TIERS.derive(state(tiers))) {
      String pool = association.target().text();
      for (JsonNode resource : resources) {
        if (resource.get("id").asText().equals(association.nic().text())) {
          resource
              .withArray(
                  JsonPointer.compile(
                      "/properties/ipConfigurations/0/properties/loadBalancerBackendAddressPools"))
              .addObject()
              .put(
                  "id",
                  association.key().equals(TIERS_KEYS.get(0))
                      ? pool.replace("test-rg", "TEST-RG")
                      : pool);
        }
      }
    }
    json.writeValue(tiers.armJson().toFile(), resources);
    return tiers;
  }

  @Test
  void importsIntoAConfigurationThatHoldsNothingElse() throws IOException {
    TerraformWorkspace bare = tiersWiredInAzure().write("main.tf", Workspaces.PROVIDER);
    Files.delete(bare.stateFile());

    bare.write(FILE, file(TIERS, azure(bare)).hcl());

    assertThat(bare.terraform("apply", "-auto-approve"))
        .contains("4 imported, 0 added, 0 changed, 0 destroyed");
    bare.write(FILE, file(TIERS, Topology.merge(List.of(azure(bare), state(bare)))).hcl());
    assertThat(bare.read(FILE)).doesNotContain("import");
    assertThat(bare.plannedChanges()).isEmpty();
  }

  @Test
  void importsBesideTheNicsAndStillOutlivesAVm() throws IOException {
    TerraformWorkspace tiers = tiersWiredInAzure();

    tiers.write(FILE, file(TIERS, Topology.merge(List.of(azure(tiers), state(tiers)))).hcl());
    assertRegeneratesUnchanged(tiers, TIERS);

    assertThat(tiers.terraform("apply", "-auto-approve"))
        .contains("4 imported, 0 added, 0 changed, 0 destroyed");
    assertDeletingAVmPlansOnlyThat(tiers);
    assertThat(tiers.write(FILE, file(TIERS, state(tiers)).hcl()).plannedChanges()).hasSize(3);
  }
}
