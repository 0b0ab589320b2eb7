package io.github.aztopo.terraform;

import static io.github.aztopo.mapping.MappingRule.sharedPrefix;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.terraform.Workspaces.edit;
import static io.github.aztopo.terraform.Workspaces.state;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.Topologies;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.NotChecked;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.directory.TerraformDirectory;
import io.github.aztopo.testing.TerraformWorkspace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Configurations whose resources name a provider configuration other than the default. */
@Tag("conformance")
class ProviderAliasConformanceTest {
  private static final String FILE = "associations.tf";
  private static final String SPOKE =
      "provider \"azurerm\" {\n alias = \"spoke\"\n features {}\n}\n";

  @TempDir Path directory;

  private Topology configuration() {
    return TerraformDirectory.at(directory).read();
  }

  private static AssociationsFile file(Topology topology) {
    return AssociationsFile.of(sharedPrefix().derive(topology));
  }

  @Test
  void theAssociationsUseTheProviderOfTheirNics() throws IOException {
    TerraformWorkspace tiers = new TerraformWorkspace(directory).withCase("tiers");
    edit(tiers, "main.tf", "(?m)^provider \"azurerm\" \\{", "$0\n  alias = \"spoke\"");
    edit(tiers, "main.tf", "(?m)^resource .*\\{$", "$0\n  provider = azurerm.spoke");
    tiers.init();
    String hcl = file(configuration()).hcl();

    tiers.write(FILE, hcl).apply().write("shown.json", tiers.terraform("show", "-json"));

    AssociationsFile fromShown = file(Topologies.read(directory.resolve("shown.json")));
    assertThat(state(tiers).associations()).hasSize(4);
    String fromState = file(state(tiers)).hcl();
    assertThat(fromState).contains("provider = azurerm.spoke");
    assertThat(file(state(tiers)).replacing(directory.resolve(FILE)).hcl()).isEqualTo(hcl);
    assertThat(fromShown.hcl()).as("show -json tells no alias").doesNotContain("provider =");
    assertThat(fromShown.replacing(directory.resolve(FILE)).hcl()).isEqualTo(hcl);
    assertThat(fromShown.usingProvider("azurerm.spoke").hcl()).isEqualTo(fromState);
    assertThatThrownBy(() -> fromShown.usingProvider("a\n}")).hasMessageContaining("azurerm.spoke");
    tiers.terraform("fmt", "-check", FILE);
  }

  @Test
  void twoProvidersLeaveTheSubscriptionUnchecked() throws IOException {
    TerraformWorkspace tiers =
        new TerraformWorkspace(directory).withCase("tiers").write("spoke.tf", SPOKE).init();
    assertThat(AzureRules.all().evaluate(configuration()).notChecked()).isEmpty();

    edit(
        tiers,
        "main.tf",
        "(?m)^resource \"azurerm_virtual_network\".*",
        "$0\n  provider = azurerm.spoke");

    assertThat(AzureRules.all().evaluate(configuration()).notChecked())
        .map(NotChecked::rule)
        .containsOnly("reference-same-region");
  }

  @Test
  void aProviderIsFollowedThroughModulesAsTerraformDoes() throws IOException {
    String address =
        """
        terraform {
          required_providers {
            azurerm = { source = "hashicorp/azurerm" }
          }
        }
        variable "name" {}
        resource "azurerm_public_ip" "ip" {
          name                = var.name
          resource_group_name = "rg"
          location            = "eastus"
          allocation_method   = "Static"
        }
        """;
    TerraformWorkspace workspace =
        new TerraformWorkspace(directory)
            .write("ip/main.tf", address)
            .write("own/main.tf", address + Workspaces.PROVIDER)
            .write(
                "main.tf",
                Workspaces.PROVIDER
                    + SPOKE
                    + """
                    module "a" {
                      source = "./ip"
                      name   = "a"
                    }
                    module "b" {
                      source = "./ip"
                      name   = "b"
                      providers = {
                        # azurerm = azurerm
                        azurerm = azurerm.spoke
                      }
                    }
                    module "c" {
                      source = "./own"
                      name   = "c"
                    }
                    """)
            .init()
            .apply();

    for (Topology topology : new Topology[] {configuration(), state(workspace)}) {
      assertThat(topology.all(PUBLIC_IP))
          .map(ip -> ip.origin().flatMap(Origin::provider).orElseThrow())
          .containsExactly("azurerm", "azurerm.spoke", "module.c.azurerm");
    }
  }
}
