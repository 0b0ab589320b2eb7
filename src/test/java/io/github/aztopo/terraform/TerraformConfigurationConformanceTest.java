package io.github.aztopo.terraform;

import static io.github.aztopo.terraform.Workspaces.PROVIDER;
import static io.github.aztopo.terraform.Workspaces.state;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import examples.Zones;
import io.github.aztopo.analysis.DiffWarning;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.Golden;
import io.github.aztopo.testing.TerraformWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated configurations under real Terraform and azurerm. */
@Tag("conformance")
class TerraformConfigurationConformanceTest {
  private static final String VMS =
      """
      resource "azurerm_resource_group" "edge" {
        name     = "edge-rg"
        location = "eastus2"
      }

      module "network" {
        source       = "./network"
        create_after = [azurerm_resource_group.edge.id]
      }

      resource "azurerm_linux_virtual_machine" "vm" {
        for_each                        = module.network.vms
        name                            = each.value.name
        resource_group_name             = each.value.resource_group_name
        location                        = each.value.location
        zone                            = each.value.zone
        network_interface_ids           = each.value.network_interface_ids
        size                            = "Standard_B2ms"
        admin_username                  = "ops"
        admin_password                  = "CANARY-never-print-1"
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
      """;

  private static final String EXISTING_HUB =
      """
      [{"id": "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/hub\
      /providers/Microsoft.Network/virtualNetworks/hub-vnet",
        "name": "hub-vnet", "type": "Microsoft.Network/virtualNetworks",
        "properties": {"provisioningState": "Succeeded"}}]
      """;

  @TempDir Path directory;

  /** An example document, with its mapping applied and its deliberate mistake corrected. */
  private static Topology example(String name) throws IOException {
    String text =
        Files.readString(Path.of("examples", "documents", name + ".yaml"))
            .replace(".4.0/20", ".4.0/24")
            .replace("wus-01, priority: 1", "wus-01, priority: 2");
    TopologyDocument document = Cases.document(text);
    Optional<String> environment = document.environments().stream().findFirst();
    Topology topology = document.topology(environment);
    return document
        .mapping(environment)
        .map(m -> topology.with(m.derive(topology)))
        .orElse(topology);
  }

  private void assertComesBack(Topology topology) throws IOException {
    TerraformWorkspace workspace =
        new TerraformWorkspace(directory)
            .write("provider.tf", PROVIDER)
            .write("main.tf", TerraformConfiguration.of(topology).hcl());
    workspace.terraform("fmt", "-check", "-diff");

    TopologyDiff diff = TopologyDiff.between(topology, state(workspace.init().apply()));

    assertThat(diff.removed())
        .as("%s", diff)
        .map(Resource::id)
        .isEqualTo(Lists.transform(topology.all(ResourceType.VM), Vm::id));
    assertThat(
            List.of(
                diff.added(),
                diff.changed(),
                diff.addedAssociations(),
                diff.removedAssociations(),
                diff.notCompared()))
        .as("%s", diff)
        .allMatch(List::isEmpty);
    assertThat(workspace.plannedChanges()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tiers", "subnets", "counted", "zones", "traffic", "everything"})
  void anExampleComesBackFromItsState(String name) throws IOException {
    assertComesBack(example(name));
  }

  @Test
  void everyFeatureComesBackFromItsState() throws IOException {
    new TerraformWorkspace(directory).write("arm.json", EXISTING_HUB);

    assertComesBack(EveryFeature.build());
  }

  /** It takes a minute, as the provider sleeps between peerings. */
  @Test
  void aHubWithSpokesAndAGatewayComesBackFromItsStateAndFromAzure() throws IOException {
    assertComesBack(NetworkControlsWritingTest.hubAndSpokes());

    TerraformWorkspace workspace = new TerraformWorkspace(directory);
    TopologyDiff diff = TopologyDiff.between(state(workspace), Workspaces.azure(workspace));
    assertThat(diff.isEmpty()).as("%s", diff).isTrue();
  }

  @Test
  void goldenFilesAreFormatted() throws IOException {
    new TerraformWorkspace(directory)
        .terraform(
            "fmt",
            "-check",
            "-diff",
            Golden.DIRECTORY.resolve("terraform").toAbsolutePath().toString());
  }

  @Test
  void vmsFollowTheirAssociationsAndLeaveOneByOne() throws IOException {
    Topology three = Zones.topology(Zones.hosts(3));
    Topology two = Zones.topology(Zones.hosts(3).without(1));
    TerraformWorkspace zones =
        new TerraformWorkspace(directory)
            .write("main.tf", PROVIDER + VMS)
            .write("network/main.tf", TerraformConfiguration.of(three).hcl())
            .init()
            .apply();

    assertThat(TopologyDiff.between(three, state(zones)).changed())
        .as("the VMs have their NICs and zones")
        .allSatisfy(change -> assertThat(change.toString()).doesNotContain("nics", "zone"));
    assertThat(dependenciesOf(zones, "azurerm_linux_virtual_machine"))
        .contains("module.network.azurerm_network_interface_nat_rule_association.this");
    assertThat(dependenciesOf(zones, "azurerm_subnet")).contains("azurerm_resource_group.edge");

    String network = "module.network.azurerm_";
    assertThat(
            zones.write("network/main.tf", TerraformConfiguration.of(two).hcl()).plannedChanges())
        .isEqualTo(
            Map.of(
                "azurerm_linux_virtual_machine.vm[\"edge-rg/edge-1\"]",
                "delete",
                network + "network_interface.this[\"edge-rg/edge-1-nic\"]",
                "delete",
                network + "public_ip.this[\"edge-rg/edge-lbpip1\"]",
                "delete",
                network + "lb_nat_rule.this[\"edge-rg/externallb/sshhost1\"]",
                "delete",
                network
                    + "network_interface_nat_rule_association.this[\"edge-rg/edge-1-nic/ipconfig1|edge-rg/externallb/sshhost1\"]",
                "delete",
                network + "lb.this[\"edge-rg/externallb\"]",
                "update"));
    assertThat(TopologyDiff.between(three, two).warnings())
        .map(DiffWarning::kind)
        .contains(DiffWarning.Kind.FRONTEND_SHIFTED);
    assertThat(TerraformConfiguration.of(two).notes())
        .anyMatch(note -> note.contains("frontends by position"));
  }

  private static List<String> dependenciesOf(TerraformWorkspace workspace, String type)
      throws IOException {
    return Streams.stream(
            new ObjectMapper().readTree(workspace.stateFile().toFile()).get("resources"))
        .filter(resource -> resource.get("type").asText().equals(type))
        .flatMap(resource -> Streams.stream(resource.at("/instances/0/dependencies")))
        .map(JsonNode::asText)
        .toList();
  }
}
