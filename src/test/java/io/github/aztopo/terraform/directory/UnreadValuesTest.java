package io.github.aztopo.terraform.directory;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.terraform.directory.Project.publicIp;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Holes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a configuration does not tell is unknown, or a hole that names it, until it is supplied. */
class UnreadValuesTest {
  private static final String GROUP = "data \"azurerm_resource_group\" \"rg\" { name = \"rg\" }\n";
  private static final String REMOTE =
      "data \"terraform_remote_state\" \"hub\" {\n backend = \"local\"\n config = { path = \"hub.tfstate\" }\n}\n";

  @TempDir Path root;
  private Project project;

  @BeforeEach
  void initialise() throws IOException {
    project = new Project(root);
  }

  private Path state(String resources) throws IOException {
    project.files.write("saved.json", "{\"version\": 4, \"resources\": [" + resources + "]}");
    return root.resolve("saved.json");
  }

  private static List<String> names(TerraformDirectory directory) {
    return Lists.transform(directory.read().all(PUBLIC_IP), ip -> Holes.display(ip.name()));
  }

  private static void assertUnplaced(TerraformDirectory directory, String reason) {
    Topology topology = directory.read();
    assertThat(topology.resources()).isEmpty();
    assertThat(topology.unplaced()).singleElement().asString().contains(reason);
  }

  @Test
  void aDataSourceIsAnExternalResourceWithNothingKnownButItsName() throws IOException {
    Topology topology =
        project
            .with(
                GROUP
                    + """
                    data "azurerm_subnet" "hub" {
                      for_each             = toset(["app"])
                      name                 = each.key
                      virtual_network_name = "hub"
                      resource_group_name  = "net"
                    }
                    resource "azurerm_network_interface" "nic" {
                      name                = "nic"
                      resource_group_name = data.azurerm_resource_group.rg.name
                      location            = data.azurerm_resource_group.rg.location
                      tags                = { env = data.azurerm_resource_group.rg.tags["env"] }
                      ip_configuration {
                        name      = "one"
                        subnet_id = data.azurerm_subnet.hub["app"].id
                      }
                    }
                    """)
            .read();

    Subnet subnet = topology.get(SUBNET, "net/hub/app");
    assertThat(topology.status(subnet.id())).isEqualTo(RefStatus.EXTERNAL);
    assertThat(subnet.id().subscription()).isEmpty();
    assertThat(subnet.unknownAttributes()).contains("prefixes");
    assertThat(topology.get(IP_CONFIGURATION, "nic/one").subnet()).contains(subnet.id());
    assertThat(topology.get(NIC, "nic").unknownAttributes()).containsExactly("tags");
    assertThat(topology.get(NIC, "nic").region().orElseThrow())
        .hasToString("{data.azurerm_resource_group.rg.location}");
  }

  @Test
  void aNameFromADataSourceHasAHoleUntilItIsSupplied() throws IOException {
    TerraformDirectory directory =
        project.with(
            GROUP
                + "locals { env = data.azurerm_resource_group.rg.tags[\"env\"] }\n"
                + publicIp("ip", "name = \"ip-${local.env}\""));

    assertThat(names(directory)).containsExactly("ip-{data.azurerm_resource_group.rg.tags.env}");
    assertThat(names(directory.value("data.azurerm_resource_group.rg.tags.env", "007")))
        .containsExactly("ip-007");
    assertThat(names(directory.value("data.azurerm_resource_group.rg.tags.team", "a")))
        .containsExactly("ip-{data.azurerm_resource_group.rg.tags.env}");
    assertThat(
            directory
                .value("data.azurerm_resource_group.rg.tags.env", "\"prod\"")
                .read()
                .all(PUBLIC_IP))
        .extracting(PublicIp::name)
        .containsExactly("ip-prod");
  }

  @Test
  void remoteStateIsNeverReadAndNeverGivesAShorterTopology() throws IOException {
    project.files.write(
        "hub.tfstate",
        "{\"version\": 4, \"outputs\": {\"names\": {\"value\": [\"real\"], \"type\": [\"set\", \"string\"]}}}");
    TerraformDirectory directory =
        project.with(
            REMOTE
                + publicIp(
                    "ip",
                    "for_each = data.terraform_remote_state.hub.outputs.names\nname = each.key"));
    Path state =
        state(
            """
            {"mode": "data", "type": "terraform_remote_state", "name": "hub", "instances": [{"attributes":
              {"backend": "local", "config": {"value": {"path": "hub.tfstate"}, "type": []},
               "outputs": {"value": {"names": ["saved"]}, "type": ["object", {"names": ["set", "string"]}]}}}]}
            """);

    assertUnplaced(
        directory, "Its for_each depends on data.terraform_remote_state.hub.outputs.names");
    assertThat(directory.state(state).read().all(PUBLIC_IP))
        .extracting(PublicIp::name)
        .containsExactly("saved");
  }

  @Test
  void aModulesUnknownCountNamesItsCause() throws IOException {
    project.files.write("ip/main.tf", publicIp("ip", "name = \"ip\""));
    TerraformDirectory directory =
        project.with(
            REMOTE
                + "module \"ip\" {\n source = \"./ip\"\n count = data.terraform_remote_state.hub.outputs.on == true ? 1 : 0\n}\n");

    assertUnplaced(
        directory,
        "Its module's count depends on data.terraform_remote_state.hub.outputs.on, which is not known before the apply. Give --value data.terraform_remote_state.hub.outputs.on=VALUE");
    assertThat(
            directory
                .value("data.terraform_remote_state.hub", "{\"outputs\": {\"on\": true}}")
                .read()
                .all(PUBLIC_IP))
        .hasSize(1);
  }

  @Test
  void aGeneratedValueComesFromTheStateUnlessItWillBeReplaced() throws IOException {
    project.files.write(
        "ip/main.tf",
        "variable \"length\" {}\nresource \"random_string\" \"suffix\" { length = var.length }\n"
            + publicIp("ip", "name = \"ip-${random_string.suffix.result}\""));
    TerraformDirectory directory =
        project
            .with(
                "variable \"length\" { type = number }\nmodule \"ip\" {\n source = \"./ip\"\n for_each = toset([\"a<b\"])\n length = var.length\n}\n")
            .state(
                state(
                    """
                    {"module": "module.ip[\\"a<b\\"]", "mode": "managed", "type": "random_string", "name": "suffix",
                     "instances": [{"attributes": {"length": 3, "result": "xyz"}}]}
                    """));

    assertThat(directory.variable("length", "3").read().all(PUBLIC_IP))
        .extracting(PublicIp::name)
        .containsExactly("ip-xyz");
    assertThat(names(directory.variable("length", "4")))
        .containsExactly("ip-{module.ip[\"a<b\"].random_string.suffix.result}");
  }

  @ParameterizedTest
  @CsvSource({
    "hub.tfstate, prod.tfstate, data.terraform_remote_state.hub.outputs.name",
    "upper = false, upper = true, random_string.s.result",
    "'keepers = { a = 1 }', '', random_string.s.result"
  })
  void anyChangedArgumentOutdatesTheState(String before, String after, String value)
      throws IOException {
    String main =
        REMOTE
            + "resource \"random_string\" \"s\" {\nlength = \"3\"\nupper = false\nkeepers = { a = 1 }\n}\n"
            + publicIp("a", "name = data.terraform_remote_state.hub.outputs.name")
            + publicIp("b", "name = random_string.s.result");
    Path state =
        state(
            """
            {"mode": "data", "type": "terraform_remote_state", "name": "hub", "instances": [{"attributes": {
              "backend": "local", "config": {"value": {"path": "hub.tfstate"}, "type": []},
              "outputs": {"value": {"name": "hub"}, "type": []}}}]},
            {"mode": "managed", "type": "random_string", "name": "s", "instances": [{"attributes": {
              "length": 3, "upper": false, "lower": true, "keepers": {"a": "1"}, "result": "xyz"}}]}
            """);

    assertThat(project.with(main).state(state).read().all(PUBLIC_IP))
        .extracting(PublicIp::name)
        .containsExactly("hub", "xyz");
    assertThat(names(project.with(main.replace(before, after)).state(state)))
        .contains("{" + value + "}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "azurerm_key_vault_secret.it.value",
        "lookup(azurerm_public_ip.other, var.attribute, \"fallback\")",
        "try(azurerm_public_ip.other[var.attribute], \"fallback\")"
      })
  void aSecretOrAComputedAttributeIsUnknownHoweverItIsNamed(String expression) throws IOException {
    PublicIp shown =
        project
            .with(
                """
                variable "attribute" {}
                resource "azurerm_key_vault_secret" "it" { value = "CANARY" }
                resource "terraform_data" "it" { input = "shown" }
                """
                    + publicIp("other", "name = \"other\"")
                    + publicIp(
                        "ip", "name = terraform_data.it.output\ntags = { a = " + expression + " }"))
            .variable("attribute", "fqdn")
            .read()
            .get(PUBLIC_IP, "shown");

    assertThat(shown.tags()).isEmpty();
    assertThat(shown.knows("tags")).isFalse();
  }

  @Test
  void anUnknownSubscriptionIsNeverTakenForAFact() throws IOException {
    String client = "data \"azurerm_client_config\" \"me\" {}\n";

    assertThat(
            names(
                project.with(
                    GROUP
                        + publicIp(
                            "ip", "name = substr(md5(data.azurerm_resource_group.rg.id), 0, 6)"))))
        .singleElement()
        .asString()
        .startsWith("{substr(azurerm.subscription_id)");
    assertThat(
            project
                .with(
                    client
                        + publicIp("a", "name = \"a\"")
                        + publicIp(
                            "b",
                            "name = \"b\"\ntags = { id = azurerm_public_ip.a.id, owner = data.azurerm_client_config.me.subscription_id, name = basename(azurerm_public_ip.a.id) }"))
                .read()
                .get(PUBLIC_IP, "b")
                .tags())
        .isEqualTo(Map.of("name", "a"));
  }

  @Test
  void anInlineSubnetIsFoundByNameButNotByPosition() throws IOException {
    Topology topology =
        project
            .with(
                """
                resource "azurerm_virtual_network" "net" {
                  name                = "net"
                  resource_group_name = "rg"
                  dynamic "subnet" {
                    for_each = ["a", "b", "c"]
                    content { name = subnet.value }
                  }
                }
                resource "azurerm_network_interface" "nic" {
                  name                = "nic"
                  resource_group_name = "rg"
                  ip_configuration {
                    name      = "named"
                    subnet_id = one([for s in azurerm_virtual_network.net.subnet : s.id if s.name == "b"])
                  }
                  ip_configuration {
                    name      = "counted"
                    subnet_id = element(azurerm_virtual_network.net.subnet[*].id, 1)
                  }
                }
                """)
            .read();

    assertThat(topology.get(IP_CONFIGURATION, "named").subnet())
        .contains(topology.get(SUBNET, "b").id());
    assertThat(topology.get(IP_CONFIGURATION, "counted").subnet()).contains(Ref.unknown(SUBNET));
  }

  @Test
  void aNicsAddressIsKnownIfItIsStaticOrInTheState() throws IOException {
    TerraformDirectory directory =
        project.with(
            """
            resource "azurerm_network_interface" "nic" {
              for_each            = { Static = "10.0.0.4", Dynamic = null }
              name                = each.key
              resource_group_name = "rg"
              ip_configuration {
                name                          = "one"
                private_ip_address_allocation = each.key
                private_ip_address            = each.value
              }
            }
            """
                + publicIp(
                    "ip",
                    "name = \"ip\"\ntags = { for key, nic in azurerm_network_interface.nic : key => nic.private_ip_address }"));
    Path state =
        state(
            """
            {"mode": "managed", "type": "azurerm_network_interface", "name": "nic", "instances": [
              {"index_key": "Static", "attributes": {"name": "Static", "resource_group_name": "rg", "private_ip_address": "10.0.0.8"}},
              {"index_key": "Dynamic", "attributes": {"name": "Dynamic", "resource_group_name": "rg", "private_ip_address": "10.0.0.9"}}]}
            """);

    assertThat(directory.read().get(PUBLIC_IP, "ip").tags())
        .isEqualTo(Map.of("Static", "10.0.0.4"));
    assertThat(directory.state(state).read().get(PUBLIC_IP, "ip").tags())
        .isEqualTo(Map.of("Static", "10.0.0.4", "Dynamic", "10.0.0.9"));
  }

  @Test
  void anAssociationWithAnUnknownEndIsSetAside() throws IOException {
    project
        .files
        .withCase("tiers")
        .write(
            "extra.tf",
            REMOTE
                + """
            resource "azurerm_network_interface_backend_address_pool_association" "hub" {
              network_interface_id    = azurerm_network_interface.nic-poc["app_node1-nic1"].id
              ip_configuration_name   = azurerm_network_interface.nic-poc["app_node1-nic1"].ip_configuration[0].name
              backend_address_pool_id = data.terraform_remote_state.hub.outputs.pool
            }
            """);

    assertThat(project.directory().read().unplaced())
        .singleElement()
        .satisfies(
            unplaced ->
                assertThat(unplaced.known().orElseThrow().name()).isEqualTo("app-poc-1-nic"))
        .asString()
        .contains("depends on data.terraform_remote_state.hub.outputs");
  }

  @Test
  void whatIsNotModelledCannotFailTheReadOrRun() throws IOException {
    project.files.write("own.tftest.hcl", "run \"never\" { command = apply }");
    TerraformDirectory directory =
        project.with(
            GROUP
                + """
                terraform {
                  backend "azurerm" {}
                }
                data "external" "program" { program = ["touch", "${abspath(path.root)}/ran"] }
                ephemeral "azurerm_key_vault_secret" "secret" { name = "x" }
                resource "azurerm_key_vault" "vault" {
                  for_each  = data.external.program.result
                  name      = each.key
                  tenant_id = file("missing")
                }
                check "health" {
                  data "http" "site" { url = "http://unused.invalid" }
                  assert {
                    condition     = data.http.site.status_code == 200
                    error_message = "Down."
                  }
                }
                import {
                  to = azurerm_public_ip.ip
                  id = "/subscriptions/s/resourceGroups/rg/providers/Microsoft.Network/publicIPAddresses/ip"
                }
                output "broken" { value = {}["missing"] }
                """
                + publicIp(
                    "ip",
                    """
                    name       = "ip"
                    depends_on = [azurerm_key_vault.vault]
                    tags = {
                      vault  = azurerm_key_vault.vault["a"].name
                      parsed = provider::azurerm::parse_resource_id("x").resource_name
                    }
                    provisioner "local-exec" { command = "touch ${abspath(path.root)}/ran" }
                    lifecycle {
                      precondition {
                        condition     = data.azurerm_resource_group.rg.location == "eastus"
                        error_message = "Wrong region."
                      }
                    }"""));

    assertThat(directory.read().get(PUBLIC_IP, "ip").unknownAttributes())
        .containsExactly("address", "tags");
    assertThat(root.toFile().list())
        .containsExactlyInAnyOrder("main.tf", "own.tftest.hcl", ".terraform.lock.hcl");
  }

  @Test
  void aDefaultNeedsItsVersionAndYieldsToWhatIsWrittenOrUnknown() throws IOException {
    TerraformDirectory directory =
        project.with(
            """
            data "external" "sku" {}
            resource "azurerm_lb" "lb" {
              for_each            = { unset = null, written = "Gateway", unread = data.external.sku.result }
              name                = each.key
              resource_group_name = "rg"
              sku                 = each.value
            }
            resource "azurerm_lb_probe" "probe" {
              name            = "probe"
              loadbalancer_id = azurerm_lb.lb["unset"].id
            }
            locals {
              skus = { for key, lb in azurerm_lb.lb : key => lb.sku }
            }
            """
                + publicIp(
                    "shown",
                    "name = \"shown\"\ntags = merge(local.skus, { probe = azurerm_lb_probe.probe.protocol })"));

    assertThat(directory.read().get(PUBLIC_IP, "shown").tags())
        .isEqualTo(Map.of("unset", "Standard", "written", "Gateway", "probe", "Tcp"));
    project.lock("3.117.0");
    assertThat(directory.read().get(PUBLIC_IP, "shown").tags())
        .isEqualTo(Map.of("unset", "Basic", "written", "Gateway"));
  }
}
