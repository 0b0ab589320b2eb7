package io.github.aztopo.terraform;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.directory.TerraformDirectory;
import io.github.aztopo.testing.Run;
import io.github.aztopo.testing.TerraformWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A directory that serves several environments, each with NICs and a load balancer of its own. */
final class WebTier {
  static final String FILE = "associations.tf";
  static final String POOLS = "azurerm_network_interface_backend_address_pool_association";
  static final String WEB = "--nic-prefix web=web-lb/pool";

  static final String CONFIGURATION =
      """
      variable "env" { default = "default" }
      variable "nics" { default = { vm0 = "web-0" } }
      locals { group = "${var.env}-rg" }

      resource "azurerm_virtual_network" "v" {
        name                = "vnet"
        location            = "eastus"
        resource_group_name = local.group
        address_space       = ["10.0.0.0/16"]
      }
      resource "azurerm_subnet" "s" {
        name                 = "s"
        resource_group_name  = local.group
        virtual_network_name = azurerm_virtual_network.v.name
        address_prefixes     = ["10.0.1.0/24"]
      }
      resource "azurerm_network_interface" "nic" {
        for_each            = var.nics
        name                = each.value
        location            = "eastus"
        resource_group_name = local.group
        ip_configuration {
          name                          = "ip"
          subnet_id                     = azurerm_subnet.s.id
          private_ip_address_allocation = "Dynamic"
        }
      }
      resource "azurerm_lb" "lb" {
        name                = "web-lb"
        location            = "eastus"
        resource_group_name = local.group
        frontend_ip_configuration {
          name                          = "fe"
          subnet_id                     = azurerm_subnet.s.id
          private_ip_address_allocation = "Dynamic"
        }
      }
      resource "azurerm_lb_backend_address_pool" "p" {
        name            = "pool"
        loadbalancer_id = azurerm_lb.lb.id
      }
      """;

  /** The pool web-lb/data, to add to the configuration. */
  static final String SECOND_POOL =
      """
      resource "azurerm_lb_backend_address_pool" "data" {
        name            = "data"
        loadbalancer_id = azurerm_lb.lb.id
      }
      """;

  /** The gateway edge with the pool Web, and the application security group servers. */
  static final String GATEWAY_AND_GROUP =
      """
      resource "azurerm_application_security_group" "servers" {
        name                = "servers"
        location            = "eastus"
        resource_group_name = local.group
      }
      resource "azurerm_subnet" "gateway" {
        name                 = "gateway"
        resource_group_name  = local.group
        virtual_network_name = azurerm_virtual_network.v.name
        address_prefixes     = ["10.0.2.0/24"]
      }
      resource "azurerm_public_ip" "edge" {
        name                = "edge"
        location            = "eastus"
        resource_group_name = local.group
        allocation_method   = "Static"
      }
      resource "azurerm_application_gateway" "edge" {
        name                = "edge"
        location            = "eastus"
        resource_group_name = local.group
        sku {
          name     = "Standard_v2"
          tier     = "Standard_v2"
          capacity = 2
        }
        gateway_ip_configuration {
          name      = "ip"
          subnet_id = azurerm_subnet.gateway.id
        }
        frontend_port {
          name = "http"
          port = 80
        }
        frontend_ip_configuration {
          name                 = "public"
          public_ip_address_id = azurerm_public_ip.edge.id
        }
        backend_address_pool { name = "Web" }
        backend_http_settings {
          name                  = "http"
          cookie_based_affinity = "Disabled"
          port                  = 80
          protocol              = "Http"
        }
        http_listener {
          name                           = "http"
          frontend_ip_configuration_name = "public"
          frontend_port_name             = "http"
          protocol                       = "Http"
        }
        request_routing_rule {
          name                       = "web"
          priority                   = 100
          rule_type                  = "Basic"
          http_listener_name         = "http"
          backend_address_pool_name  = "Web"
          backend_http_settings_name = "http"
        }
      }
      """;

  /** Sends the web NICs to both of those. */
  static final String TO_GATEWAY_AND_GROUP = "--nic-prefix web=edge --nic-prefix web=asg:servers";

  final TerraformWorkspace files;

  WebTier(Path directory) throws IOException {
    files =
        new TerraformWorkspace(directory)
            .write("provider.tf", Workspaces.PROVIDER)
            .write("main.tf", CONFIGURATION);
  }

  Path path(String file) {
    return files.directory().resolve(file);
  }

  String text() throws IOException {
    return files.read(FILE);
  }

  /** Gives an environment these NICs, under the keys vm0, vm1 and so on. */
  @CanIgnoreReturnValue
  WebTier environment(String name, String... nics) throws IOException {
    Map<String, String> byKey = new TreeMap<>();
    for (String nic : nics) {
      byKey.put("vm" + byKey.size(), nic);
    }
    return environment(name, byKey);
  }

  @CanIgnoreReturnValue
  WebTier environment(String name, Map<String, String> nicsByKey) throws IOException {
    String nics =
        nicsByKey.entrySet().stream()
            .map(nic -> nic.getKey() + " = \"" + nic.getValue() + "\"")
            .collect(joining(", "));
    files.write(name + ".tfvars", "env = \"" + name + "\"\nnics = { " + nics + " }\n");
    return this;
  }

  void edit(String from, String to) throws IOException {
    assertThat(files.read("main.tf")).contains(from);
    files.write("main.tf", files.read("main.tf").replace(from, to));
  }

  /** Makes the resource group's name end in a random word. */
  void nameTheGroupAtRandom() throws IOException {
    edit("${var.env}-rg", "${var.env}-rg-${random_pet.suffix.id}");
    files.write("pet.tf", "resource \"random_pet\" \"suffix\" {}\n");
  }

  /** Gives each NIC a second IP configuration. */
  void addSecondaryAddresses() throws IOException {
    edit(
        "  ip_configuration {\n",
        """
          ip_configuration {
            name                          = "first"
            primary                       = true
            subnet_id                     = azurerm_subnet.s.id
            private_ip_address_allocation = "Dynamic"
          }
          ip_configuration {
        """);
  }

  /** Leaves web-2 out of the block of NICs, and returns a block that has it alone. */
  String splitOffSecondNic() throws IOException {
    String all = "for_each            = var.nics";
    String some = "for_each = { for key, name in var.nics : key => name if name %s \"web-2\" }";
    edit(all, some.formatted("!="));
    return CONFIGURATION
        .substring(
            CONFIGURATION.indexOf("resource \"azurerm_network_interface\""),
            CONFIGURATION.indexOf("resource \"azurerm_lb\""))
        .replace("\"nic\"", "\"split\"")
        .replace(all, some.formatted("=="));
  }

  /** Runs associate into the file. An empty environment leaves out the variable file. */
  Run associate(String environment, String options, Object... more) {
    String variables = environment.isEmpty() ? "" : " --var-file " + path(environment + ".tfvars");
    return Run.of(
        "associate "
            + files.directory()
            + variables
            + " --format terraform --out "
            + path(FILE)
            + " "
            + options,
        more);
  }

  /** The same, where it must succeed. Returns its notes. */
  @CanIgnoreReturnValue
  String generate(String environment, String options, Object... more) {
    Run run = associate(environment, options, more);
    assertThat(run.exit()).as(run.err()).isZero();
    return run.err();
  }

  /** The same, where it must refuse and leave the file alone. Returns its reasons. */
  String refusal(String environment, String options, Object... more) throws IOException {
    String before = text();
    Run run = associate(environment, options, more);
    assertThat(run.exit()).as(run.err()).isNotZero();
    assertThat(text()).isEqualTo(before);
    return run.err();
  }

  /**
   * The memberships that the file's own code gives an environment, as aztopo's evaluator runs it.
   * Empty if the plan would stop.
   */
  Optional<Set<String>> evaluate(String environment) {
    Topology topology =
        TerraformDirectory.at(files.directory()).varFile(path(environment + ".tfvars")).read();
    return topology.warnings().stream().anyMatch(warning -> warning.contains(FILE))
        ? Optional.empty()
        : Optional.of(members(topology, environment));
  }

  /** Applies an environment with real Terraform. Empty if the plan stops and says why. */
  Optional<Set<String>> apply(String environment) throws IOException {
    try {
      terraform(environment, "apply", "-auto-approve");
    } catch (AssertionError failure) {
      assertThat(failure).hasMessageContaining("Generate the file again");
      return Optional.empty();
    }
    return Optional.of(members(Workspaces.azure(files), environment));
  }

  @CanIgnoreReturnValue
  String terraform(String environment, String command, String option) throws IOException {
    return files.terraform(
        command, option, "-var-file=" + environment + ".tfvars", "-state=" + stateOf(environment));
  }

  Path stateOf(String environment) {
    return path(environment + ".tfstate");
  }

  boolean isApplied(String environment) {
    return Files.exists(stateOf(environment));
  }

  /** Such as "web-1 pool". */
  static Set<String> members(Topology topology, String environment) {
    Set<String> members = new TreeSet<>();
    topology.associations().stream()
        .filter(one -> one.key().contains(environment + "-rg"))
        .forEach(one -> members.add(one.nic().name() + " " + one.target().name()));
    return members;
  }
}
