package io.github.aztopo.terraform.directory;

import static io.github.aztopo.mapping.MappingRule.nicPrefix;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.terraform.directory.Project.publicIp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.mapping.Mapping;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.azure.AzureRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which files and modules count, and what passes between modules. */
class ModulesTest {
  private static final String NIC =
      """
      resource "azurerm_network_interface" "nic" {
        name                = "nic"
        resource_group_name = "rg"
        ip_configuration {
          name      = "ip"
          subnet_id = module.net.subnet.id
        }
      }
      """;

  @TempDir Path root;
  private Project project;

  @BeforeEach
  void initialise() throws IOException {
    project = new Project(root);
  }

  private List<String> names(String main) throws IOException {
    return Lists.transform(project.with(main).read().all(PUBLIC_IP), PublicIp::name);
  }

  @ParameterizedTest
  @CsvSource({
    "'~> 3.100', BASIC",
    "'>= 3.0, < 4.0', BASIC",
    "'>= 3.0', STANDARD",
    "3.117.0, BASIC"
  })
  void withoutALockFileTheConstraintsGiveTheVersion(String constraint, Sku sku) throws IOException {
    Files.delete(root.resolve(".terraform.lock.hcl"));
    project.files.write(
        "m/versions.tf",
        "terraform {\nrequired_providers {\nazurerm = { version = \""
            + constraint
            + "\" }\n}\n}\n");

    assertThat(
            project
                .with("module \"m\" { source = \"./m\" }\n" + publicIp("ip", "name = \"ip\""))
                .read()
                .get(PUBLIC_IP, "ip")
                .sku())
        .isEqualTo(sku);
  }

  @Test
  void openTofusFilesAndAdditionsAreRead() throws IOException {
    project
        .files
        .write("m/main.tf", publicIp("ip", "name = \"module\""))
        .write(
            "main.tofu",
            "variable \"from\" { default = \"m\" }\nmodule \"m\" { source = \"./${var.from}\" }\n"
                + publicIp("on", "name = tofu.workspace")
                + publicIp("off", "name = \"off\"\nlifecycle { enabled = false }"));

    assertThat(names(publicIp("hidden", "name = \"hidden\""))).containsExactly("default", "module");
  }

  @Test
  void theSelectedWorkspaceCounts() throws IOException {
    project.files.write(".terraform/environment", "prod");

    assertThat(names(publicIp("ip", "name = terraform.workspace"))).containsExactly("prod");
  }

  @Test
  void optionalAttributesTakeTheirDefaults() throws IOException {
    project.files.write(
        "m/main.tf",
        """
        variable "ips" {
          type = map(object({ zone = optional(string, 1), more = optional(object({ n = optional(number, 2) }), {}) }))
        }
        variable "suffix" {
          default  = "s"
          nullable = false
        }
        """
            + publicIp(
                "ip",
                "for_each = var.ips\nname = \"${each.key}${each.value.zone}${each.value.more.n}${var.suffix}\""));

    assertThat(
            names(
                "module \"m\" {\nsource = \"./m\"\nsuffix = null\nips = { a = {}, b = { zone = null, more = { n = \"7\" } } }\n}\n"))
        .containsExactly("a12s", "b17s");
  }

  @Test
  void anErrorBesideWhatTheNetworkNeedsDoesNotCount() throws IOException {
    project.files.write(
        "m/main.tf",
        "variable \"vm\" { type = map(string) }\n" + publicIp("ip", "name = var.vm[var.vm.use]"));
    String main =
        """
        variable "password" {}
        module "m" {
          source = "./m"
          vm     = { use = "name", name = "ip", password = var.password, key = file("missing.pub") }
        }
        """;

    assertThat(names(main)).containsExactly("ip");
    assertThatThrownBy(() -> names(main.replace("use = \"name\"", "use = \"key\"")))
        .hasMessageContaining("main.tf:4: The call to file fails. There is no such file.");
  }

  @Test
  void whatAMissingModuleGivesIsUnknown() throws IOException {
    Topology topology =
        project.with("module \"net\" { source = \"acme/net/azurerm\" }\n" + NIC).read();

    assertThat(topology.get(IP_CONFIGURATION, "ip").subnet()).contains(Ref.unknown(SUBNET));
    assertThat(topology.warnings())
        .singleElement()
        .asString()
        .contains("module.net is not installed");
  }

  @Test
  void aMappingFailsWhileAModuleIsMissing() throws IOException {
    String main =
        """
        module "more" {
          source = "acme/vms/azurerm"
          count  = 1
        }
        resource "azurerm_lb" "lb" {
          name                = "lb"
          resource_group_name = "rg"
        }
        resource "azurerm_lb_backend_address_pool" "pool" {
          name            = "pool"
          loadbalancer_id = azurerm_lb.lb.id
        }
        """
            + NIC.replace("module.net.subnet.id", "timestamp()");
    Mapping mapping = nicPrefix("nic").to("lb");
    Topology topology = project.with(main).read();

    assertThatThrownBy(() -> mapping.derive(topology))
        .isInstanceOf(MappingException.class)
        .hasMessageContainingAll("module.more", "terraform init", "terraform get");
    assertThatThrownBy(() -> mapping.reconcile(topology)).hasMessageContaining("module.more");
    assertThat(AzureRules.all().evaluate(topology).notChecked())
        .anyMatch(it -> it.reason().contains("module.more"));
    assertThat(mapping.derive(project.with(main.replace("= 1", "= 0")).read()).all()).hasSize(1);
  }

  @Test
  void aSensitiveNameIsAHoleAndASensitiveOutputStillLinks() throws IOException {
    project.files.write(
        "net/main.tf",
        """
        variable "name" { sensitive = true }
        resource "azurerm_virtual_network" "net" {
          name                = "${var.name}-net"
          resource_group_name = "rg"
          address_space       = [sensitive("10.0.0.0/16")]
        }
        resource "azurerm_subnet" "app" {
          name                 = "app"
          resource_group_name  = "rg"
          virtual_network_name = "${var.name}-net"
        }
        output "subnet" {
          value     = azurerm_subnet.app
          sensitive = true
        }
        """);
    Topology topology =
        project.with("module \"net\" {\nsource = \"./net\"\nname = \"CANARY\"\n}\n" + NIC).read();

    Ref<?> subnet = topology.get(IP_CONFIGURATION, "ip").subnet().orElseThrow();
    assertThat(subnet).isEqualTo(topology.get(SUBNET, "app").id());
    assertThat(subnet.parent().orElseThrow()).isEqualTo(topology.all(NETWORK).get(0).id());
    assertThat(TopologyDocument.toYaml(topology)).doesNotContain("CANARY", "10.0.0.0");
  }

  @Test
  void azapiResourcesAreLinkedAndUpdated() throws IOException {
    project.files.write(
        "net/main.tf",
        """
        variable "password" {}
        data "azapi_client_config" "me" {}
        resource "azapi_resource" "net" {
          type      = "Microsoft.Network/virtualNetworks@2024-05-01"
          name      = "net"
          parent_id = "/subscriptions/${data.azapi_client_config.me.subscription_id}/resourceGroups/rg"
          location  = "eastus"
          body      = { properties = { addressSpace = { addressPrefixes = ["10.0.0.0/16"] }, other = var.password } }
        }
        resource "azapi_resource" "app" {
          type      = "Microsoft.Network/virtualNetworks/subnets@2024-05-01"
          name      = "app"
          parent_id = azapi_resource.net.id
          body      = jsonencode({ properties = { addressPrefix = "10.0.0.0/24" } })
        }
        resource "azapi_update_resource" "app" {
          type        = azapi_resource.app.type
          resource_id = azapi_resource.app.id
          body = { properties = {
            addressPrefix = cidrsubnet(azapi_resource.net.body.properties.addressSpace.addressPrefixes[0], 8, 7)
          } }
        }
        output "subnet" { value = azapi_resource.app }
        """);
    Topology topology = project.with("module \"net\" { source = \"./net\" }\n" + NIC).read();

    assertThat(topology.get(IP_CONFIGURATION, "ip").subnet())
        .contains(topology.get(SUBNET, "rg/net/app").id());
    assertThat(topology.get(SUBNET, "app").prefixes()).hasToString("[10.0.7.0/24]");
  }

  @Test
  void aResourceThatDependsOnADataSourceIsNotWhatItReads() throws IOException {
    String main =
        "data \"azurerm_public_ip\" \"old\" {\nname = \"a\"\nresource_group_name = \"rg\"\n}\n"
            + publicIp("b", "name = data.azurerm_public_ip.old.domain_name_label")
            + publicIp("a", "name = \"a\"\ndomain_name_label = \"label\"");

    assertThat(names(main)).containsExactly("a", "label");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "x"  | "${local.PREVIOUS}${local.PREVIOUS}"         | 40   | a text of more than
          "x"  | jsonencode([local.PREVIOUS, local.PREVIOUS]) | 40   | more than
          [1]  | [local.PREVIOUS, local.PREVIOUS]             | 40   | a collection of more than
          [1]  | concat(local.PREVIOUS, local.PREVIOUS)       | 40   | more than
          "x"  | local.PREVIOUS                               | 2000 | depend on one another in a chain
          """)
  void aValueThatGrowsWithoutBoundIsRefused(String first, String next, int steps, String message) {
    StringBuilder locals = new StringBuilder("locals {\nv0 = " + first + "\n");
    for (int i = 1; i <= steps; i++) {
      locals.append("v" + i + " = " + next.replace("PREVIOUS", "v" + (i - 1)) + "\n");
    }

    assertThatThrownBy(
            () -> names(locals + "}\n" + publicIp("ip", "name = try(local.v" + steps + ", \"a\")")))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("main.tf:", message);
  }

  @Test
  void aMisspeltArgumentDoesNotLeaveTheDefaultInForce() throws IOException {
    project.files.write(
        "ip/main.tf",
        "variable \"label\" { default = \"default\" }\n"
            + Project.publicIp("ip", "name = var.label"));
    TerraformDirectory directory =
        project.with("module \"ip\" {\n source = \"./ip\"\n lable = \"web\"\n}\n");

    assertThatThrownBy(directory::read)
        .hasMessageEndingWith("main.tf:3: module.ip has no variable lable. Did you mean label?");
  }

  @Test
  void aMisspeltFunctionIsNamedAndAnImpureOneIsNot() throws IOException {
    assertThat(
            project
                .with(Project.publicIp("ip", "name = \"ip-${lowr(\"A\")}-${uuid()}\""))
                .read()
                .warnings())
        .singleElement()
        .asString()
        .contains("main.tf:2: aztopo knows no function lowr");
  }

  @Test
  void aCountedResourceWithoutAnIndexIsExplained() throws IOException {
    TerraformDirectory directory =
        project.with(
            Project.publicIp("many", "count = 1\nname = \"a\"")
                + Project.publicIp("one", "name = azurerm_public_ip.many.name"));

    assertThatThrownBy(directory::read)
        .hasMessageContaining("Pick one element, as with [count.index]");
  }

  @Test
  void aMisspeltTypeIsNamedAndARealOneIsNot() throws IOException {
    TerraformDirectory directory =
        project.with(
            "resource \"azurerm_lb_prob\" \"a\" {}\nresource \"azurerm_key_vault\" \"a\" {}\n");

    assertThat(directory.read().warnings())
        .singleElement()
        .asString()
        .endsWith("has no resource type azurerm_lb_prob. Did you mean azurerm_lb_probe?");
  }
}
