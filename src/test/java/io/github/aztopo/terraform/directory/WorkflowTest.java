package io.github.aztopo.terraform.directory;

import static io.github.aztopo.model.ResourceType.SUBNET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.github.aztopo.Topologies;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.mapping.MappingRule;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.AssociationsFile;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.TerraformWorkspace;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Generating, changing and reading again. The conformance tests run Terraform under the stub. */
class WorkflowTest {
  private static final List<String> FOUR =
      List.of(
          "app-poc-1-nic app-address-pool",
          "app-poc-2-nic app-address-pool",
          "db-nic-1-1-nic db-address-pool",
          "db-nic-1-2-nic db-address-pool");
  private static final String GENERATED = "associations.tf";

  @TempDir Path root;
  private TerraformWorkspace workspace;
  private TerraformDirectory directory;

  @BeforeEach
  void copyTiers() throws IOException {
    workspace = new TerraformWorkspace(root.resolve("infra")).withCase("tiers");
    directory = TerraformDirectory.at(workspace.directory());
  }

  private static Associations derive(TerraformDirectory input) {
    return MappingRule.sharedPrefix().derive(input.read());
  }

  private static List<String> pairs(List<Association> associations) {
    return Lists.transform(associations, one -> one.nic().name() + " " + one.target().name());
  }

  private List<String> applied() {
    return pairs(TerraformJson.read(Source.of(workspace.stateFile())).associations());
  }

  private void edit(String from, String to) throws IOException {
    assertThat(workspace.read("main.tf")).contains(from);
    workspace.write("main.tf", workspace.read("main.tf").replace(from, to));
  }

  private Map<Path, String> snapshot() throws IOException {
    try (Stream<Path> files = Files.walk(workspace.directory())) {
      return files.collect(
          Collectors.toMap(
              file -> file, file -> file.toFile().length() + " " + file.toFile().lastModified()));
    }
  }

  @Test
  @Tag("conformance")
  void oneApplyIsEnoughAtFirstAndAfterAChange() throws IOException {
    workspace.init().write(GENERATED, AssociationsFile.of(derive(directory)).hcl()).apply();
    assertThat(applied()).isEqualTo(FOUR);

    edit(
        "app_node2     = { role = \"app-poc\", number = 2",
        "app_node3     = { role = \"app-poc\", number = 3");
    workspace.write(GENERATED, AssociationsFile.of(derive(directory)).hcl()).apply();

    assertThat(applied())
        .containsExactly(FOUR.get(0), "app-poc-3-nic app-address-pool", FOUR.get(2), FOUR.get(3));
    assertThat(pairs(directory.read().associations())).isEqualTo(applied());
    assertThat(
            AssociationsFile.of(derive(directory.state(workspace.stateFile())))
                .replacing(workspace.directory().resolve(GENERATED))
                .appliedTo(() -> Topologies.read(workspace.stateFile()))
                .hcl())
        .isEqualTo(workspace.read(GENERATED));

    Files.delete(workspace.directory().resolve(GENERATED));
    edit(
        "app_node3     = { role = \"app-poc\", number = 3",
        "app_node4     = { role = \"app-poc\", number = 4");
    assertThat(pairs(directory.state(workspace.stateFile()).read().associations()))
        .as("the state's own associations whose ends remain")
        .containsExactly(FOUR.get(0), FOUR.get(2), FOUR.get(3));
  }

  @Test
  void theGeneratedFileIsReadBackWhereNamesHaveHoles() throws IOException {
    edit("\"test-rg\"", "\"rg-${random_pet.it.id}\"");
    workspace.write("pet.tf", "resource \"random_pet\" \"it\" {}");
    workspace.write(GENERATED, AssociationsFile.of(derive(directory)).hcl());

    for (TerraformDirectory input :
        List.of(directory, directory.value("random_pet.it.id", "owl"))) {
      assertThat(pairs(input.read().associations())).isEqualTo(FOUR);
      assertThat(input.read().warnings()).isEmpty();
    }
  }

  @Test
  void aStaleOrDamagedGeneratedFileDoesNotBlockTheRead() throws IOException {
    workspace.write(GENERATED, AssociationsFile.of(derive(directory)).hcl());
    edit("nic-poc", "renamed");
    edit("size   ", "depends_on = [" + AssociationKind.POOL.resourceType + ".aztopo]\nsize");

    Topology stale = directory.read();
    workspace.write(GENERATED, workspace.read(GENERATED) + "<<<<<<< HEAD\n");

    assertThat(stale.warnings())
        .singleElement()
        .asString()
        .contains(GENERATED, "Generate them again");
    assertThat(pairs(MappingRule.sharedPrefix().derive(stale).all())).isEqualTo(FOUR);
    assertThat(directory.read()).isEqualTo(stale);
    assertThatThrownBy(
            () -> AssociationsFile.of(MappingRule.vmPrefix("app").to("app-lb").derive(stale)).hcl())
        .hasMessageContaining("--allow-removals");
  }

  @Test
  @Tag("conformance")
  void aConfigurationThatLeansOnAzureIsReadAndLeftAsItIs() throws IOException {
    String main = workspace.read("main.tf");
    edit(
        main.substring(
            main.indexOf("resource \"azurerm_resource_group\""),
            main.indexOf("resource \"azurerm_network_interface\"")),
        """
        terraform {
          backend "azurerm" {}
        }
        provider "azurerm" {
          alias = "hub"
          features {}
        }
        data "azurerm_resource_group" "rg" { name = "test-rg" }
        module "network" {
          source    = "../modules/network"
          providers = { azurerm.hub = azurerm.hub }
          group     = data.azurerm_resource_group.rg.name
        }
        data "azurerm_key_vault" "vault" {
          provider            = azurerm.hub
          name                = "vault"
          resource_group_name = "hub-rg"
        }
        data "azurerm_key_vault_secret" "password" {
          name         = "password"
          key_vault_id = data.azurerm_key_vault.vault.id
        }
        import {
          to = azurerm_lb.lb["app-lb"]
          id = "/subscriptions/0/resourceGroups/test-rg/providers/Microsoft.Network/loadBalancers/app-lb"
        }
        """);
    edit("= azurerm_resource_group.rg", "= data.azurerm_resource_group.rg");
    edit("azurerm_subnet.subnet", "module.network.subnets");
    edit("\"CANARY-never-print-1\"", "data.azurerm_key_vault_secret.password.value");
    workspace
        .write(
            "../modules/network/main.tf",
            """
            terraform {
              required_providers {
                azurerm = { source = "hashicorp/azurerm", configuration_aliases = [azurerm.hub] }
              }
            }
            variable "group" {}
            data "azurerm_subnet" "subnet" {
              provider             = azurerm.hub
              for_each             = toset(["app", "db"])
              name                 = each.key
              virtual_network_name = "poc-vnet"
              resource_group_name  = var.group
            }
            output "subnets" { value = data.azurerm_subnet.subnet }
            """)
        .init()
        .terraform("validate");
    Map<Path, String> before = snapshot();

    Associations associations = derive(directory);

    assertThat(pairs(associations.all())).isEqualTo(FOUR);
    assertThat(AzureRules.all().evaluate(associations.topology().with(associations)).findings())
        .extracting(Finding::rule)
        .isSubsetOf(rulesBrokenByTiers());
    assertThat(associations.topology().all(SUBNET)).hasSize(2).allMatch(Subnet::external);
    assertThat(snapshot()).isEqualTo(before);
  }

  private static List<String> rulesBrokenByTiers() {
    Topology tiers = TerraformJson.read(Source.of(Cases.recorded("tiers", "state.json")));
    Report report = AzureRules.all().evaluate(tiers.with(MappingRule.sharedPrefix().derive(tiers)));
    return Lists.transform(report.findings(), Finding::rule);
  }
}
