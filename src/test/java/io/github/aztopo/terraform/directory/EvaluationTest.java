package io.github.aztopo.terraform.directory;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.terraform.directory.Project.publicIp;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Terraform language, as real configurations use it. */
class EvaluationTest {
  @TempDir Path root;
  private Project project;

  @BeforeEach
  void initialise() throws IOException {
    project = new Project(root.resolve("infra"));
  }

  private static List<String> names(TerraformDirectory directory) {
    return Lists.transform(directory.read().all(PUBLIC_IP), PublicIp::name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tiers", "subnets", "counted", "zones", "traffic"})
  void aCaseReadsAsItsStateDoes(String name) throws IOException {
    project.files.withCase(name);
    Topology read = project.directory().read();
    Topology state = TerraformJson.read(Source.of(Cases.recorded(name, "state.json")));

    assertThat(TopologyDiff.between(read, state).isEmpty()).isTrue();
    assertThat(
            Lists.transform(read.resources(), resource -> resource.origin() + " " + resource.key()))
        .isEqualTo(
            Lists.transform(
                state.resources(), resource -> resource.origin() + " " + resource.key()));
    Topology applied = project.directory().state(Cases.recorded(name, "terraform.tfstate")).read();
    assertThat(TopologyDiff.between(applied, state).isEmpty()).isTrue();
    assertThat(Lists.transform(applied.resources(), resource -> resource.id().azureId()))
        .isEqualTo(Lists.transform(state.resources(), resource -> resource.id().azureId()));
  }

  @Test
  void variablesComeInTerraformsOrderAndOnlyThoseThatMatterAreNeeded() throws IOException {
    project
        .files
        .write(
            "terraform.tfvars", "a = \"tfvars\"\nb = \"tfvars\"\nc = \"tfvars\"\nd = \"tfvars\"\n")
        .write("x.auto.tfvars.json", "{\"b\": \"auto\", \"c\": \"auto\", \"d\": \"auto\"}")
        .write("prod.tfvars", "c = \"file\"\nd = \"file\"\n");
    TerraformDirectory directory =
        project.with(
            "variable \"a\" {}\nvariable \"b\" {}\nvariable \"c\" {}\nvariable d {}\nvariable \"password\" {}\nvariable \"other\" {}\n"
                + publicIp(
                    "ip", "name = join(\"-\", [var.a, var.b, var.c, var.d, terraform.workspace])"));

    assertThat(
            names(
                directory
                    .varFile(root.resolve("infra/prod.tfvars"))
                    .variable("d", "flag")
                    .variable("other", "x")))
        .containsExactly("tfvars-auto-file-flag-default");
  }

  @Test
  void filesAreFoundFromTheUsersDirectoryAndFromModulesAboveIt() throws IOException {
    project
        .files
        .write("names.yaml", "- own\n")
        .write("../shared.txt", "above")
        .write("../modules/ip/name.tftpl", "${prefix}-module")
        .write(
            "../modules/ip/main.tf",
            "variable \"type\" {}\n"
                + publicIp(
                    "ip",
                    "name = templatefile(\"${path.module}/name.tftpl\", { prefix = var.type })"));

    assertThat(
            names(
                project.with(
                    "module \"ip\" {\n source = \"../modules/ip\"\n type = basename(abspath(path.root))\n}\n"
                        + publicIp(
                            "ip",
                            "for_each = toset(concat(yamldecode(file(\"names.yaml\")), [file(\n\"../shared.txt\" # why\n)]))\nname = each.key"))))
        .containsExactly("above", "infra-module", "own");
  }

  @Test
  void textThatLooksLikeCodeStaysText() throws IOException {
    Topology topology =
        project
            .with(
                "\uFEFF/* resource \"azurerm_lb\" \"no\" { */\r\n"
                    + publicIp("a", "name = \"a\" // }")
                    + publicIp(
                            "b",
                            """
                        name = "b"
                        tags = {
                          heredoc = trimspace(<<-END
                            } " azurerm_public_ip.a.name $${x} ${azurerm_public_ip.a.name}
                            END
                          )
                          nested = "\\"${"}${azurerm_public_ip.a["name"]}"}%{if true}#%{endif}\\\\"
                          looked = lookup(azurerm_public_ip.a, "allocation_method", "wrong")
                        }""")
                        .replace("\n", "\r\n"))
            .read();

    assertThat(topology.get(PUBLIC_IP, "b").tags())
        .isEqualTo(
            Map.of(
                "heredoc",
                "} \" azurerm_public_ip.a.name ${x} a",
                "nested",
                "\"}a#\\",
                "looked",
                "Static"));
  }

  @Test
  void dynamicBlocksGiveEachFrontendItsOwnId() throws IOException {
    Topology topology =
        project
            .with(
                """
                resource "azurerm_lb" "regional" {
                  name                = "regional"
                  resource_group_name = "rg"
                  location            = "East US"
                  frontend_ip_configuration { name = "first" }
                  dynamic "frontend_ip_configuration" {
                    for_each = ["second", "third"]
                    iterator = one
                    content {
                      name  = one.value
                      zones = [one.key + 1]
                    }
                  }
                }
                resource "azurerm_lb_backend_address_pool_address" "member" {
                  name                                = "in-${azurerm_lb.regional.location}"
                  backend_address_pool_id             = "/subscriptions/s/resourceGroups/rg/providers/Microsoft.Network/loadBalancers/global/backendAddressPools/all"
                  backend_address_ip_configuration_id = azurerm_lb.regional.frontend_ip_configuration[2].id
                }
                """)
            .read();

    Frontend third = topology.get(FRONTEND, "regional/third");
    assertThat(third.zones()).containsExactly("2");
    assertThat(topology.get(POOL_ADDRESS, "in-eastus").frontend()).contains(third.id());
  }

  @Test
  void jsonSyntaxAndOverrideFilesAreRead() throws IOException {
    project
        .files
        .write(
            "main.tf.json",
            """
            {"//": "a comment",
             "provider": {"azurerm": [{"features": {}}, {"alias": "hub", "features": {}}]},
             "variable": {"names": {"type": "list(string)", "default": ["a", "b"], "description": "${"}},
             "locals": {"quoted": "say \\"${upper(\\"hi\\")}\\"\\n$${x}"},
             "resource": {"azurerm_lb": {"lb": {
               "provider": "azurerm.hub", "name": "old", "resource_group_name": "rg", "location": "eastus",
               "tags": {"text": "${local.quoted}"},
               "frontend_ip_configuration": {"name": "static"},
               "dynamic": {"frontend_ip_configuration": {
                 "for_each": "${var.names}", "iterator": "f", "content": {"name": "${f.value}"}}}}}}}
            """)
        .write("name_override.tf", "resource \"azurerm_lb\" \"lb\" { name = \"new\" }");

    LoadBalancer balancer = project.directory().read().get(LOAD_BALANCER, "new");

    assertThat(balancer.frontends()).extracting(Frontend::name).containsExactly("static", "a", "b");
    assertThat(balancer.tag("text")).contains("say \"HI\"\n${x}");
  }

  @Test
  void wholeResourcesPassThroughTypedVariablesAndNestedModules() throws IOException {
    project
        .files
        .write(
            "outer/main.tf",
            """
            variable "ips" { type = list(object({ name = string, fqdn = string })) }
            module "inner" {
              source = "../inner"
              count  = length(var.ips)
              name   = var.ips[count.index].name
            }
            """)
        .write(
            "inner/main.tf",
            "variable \"name\" {}\n" + publicIp("ip", "name = \"${var.name}-copy\""));
    Topology topology =
        project
            .with(
                publicIp("ip", "count = 2\nname = \"ip${count.index}\"")
                    + "module \"outer\" {\n source = \"./outer\"\n for_each = toset([\"eu\"])\n ips = azurerm_public_ip.ip\n}\n")
            .read();

    PublicIp copy = topology.get(PUBLIC_IP, "ip1-copy");
    assertThat(copy.origin().orElseThrow())
        .hasToString("module.outer[\"eu\"].module.inner[1].azurerm_public_ip.ip");
    assertThat(copy.key()).contains("eu");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "true ? azurerm_lb.lb : {}",
        "tomap(azurerm_lb.lb)",
        "{ for lb in tolist(values(azurerm_lb.lb)) : lb.name => lb }",
        "{ a = true ? azurerm_lb.lb[\"a\"] : azurerm_lb.other, b = coalesce(null, azurerm_lb.lb[\"b\"]) }",
        "{ for lb in flatten([values(azurerm_lb.lb)]) : lb.name => lb if lb.name != \"\" }",
        "module.pass.any",
        "try(azurerm_lb.lb, {})",
        "{ a = try(azurerm_lb.lb[\"z\"], try(azurerm_lb.lb.a, null)), b = try(azurerm_lb.lb[lower(\"B\")], {}.never,) }",
        "{ for name in azurerm_lb.counted.*.name : name => lookup(azurerm_lb.lb, name, null) if name != \"c\" }"
      })
  void resourcesOfDifferentShapesSurviveTypeConversions(String balancers) throws IOException {
    project.files.write(
        "pass/main.tf",
        "variable \"any\" { type = map(any) }\noutput \"any\" { value = var.any }\n");
    Topology topology =
        project
            .with(
                """
                resource "azurerm_lb" "lb" {
                  for_each            = { a = ["x"], b = ["x", "y"] }
                  name                = each.key
                  resource_group_name = "rg"
                  sku                 = each.key == "a" ? "Standard" : null
                  tags                = { (each.key) = 1 }
                  dynamic "frontend_ip_configuration" {
                    for_each = each.value
                    content { name = frontend_ip_configuration.value }
                  }
                }
                resource "azurerm_lb" "other" {
                  name                = "other"
                  resource_group_name = "rg"
                  location            = "eastus"
                }
                resource "azurerm_lb" "counted" {
                  count               = 3
                  name                = ["a", "b", "c"][count.index]
                  resource_group_name = "counted"
                }
                module "pass" {
                  source = "./pass"
                  any    = azurerm_lb.lb
                }
                resource "azurerm_lb_probe" "probe" {
                  for_each        = BALANCERS
                  name            = each.value.frontend_ip_configuration[0].name
                  loadbalancer_id = each.value.id
                  port            = each.value.sku == "Basic" ? 1 : length(each.value.tags)
                  request_path    = each.value.private_ip_address
                }
                """
                    .replace("BALANCERS", balancers))
            .read();

    assertThat(topology.all(PROBE))
        .extracting(probe -> probe.id().toString())
        .containsExactly("rg/a/x", "rg/b/x");
  }

  @Test
  void aDownloadedModuleIsReadWhereInitPutIt() throws IOException {
    project
        .files
        .write(".terraform/modules/ip/main.tf", publicIp("ip", "name = \"downloaded\""))
        .write(
            ".terraform/modules/modules.json",
            """
            {"Modules": [{"Key": "", "Source": "", "Dir": "."},
              {"Key": "ip", "Source": "example.com/acme/ip/azurerm", "Version": "1.0.0", "Dir": ".terraform/modules/ip"}]}
            """);
    String call =
        "module \"ip\" {\n source = \"example.com/acme/ip/azurerm\"\n version = \"1.0.0\"\n}\n";

    assertThat(names(project.with(call))).containsExactly("downloaded");
    Topology outdated = project.with(call.replace("1.0.0", "2.0.0")).read();
    assertThat(outdated.resources()).isEmpty();
    assertThat(outdated.skipped()).containsExactly("module.ip");
    assertThat(outdated.warnings())
        .singleElement()
        .asString()
        .contains("main.tf:1: module.ip is not installed", "terraform init");
  }

  @Test
  void countGoesPastTheLimitOfRangeAndDownToZero() throws IOException {
    assertThat(
            names(
                project.with(
                    publicIp("many", "count = 1030\nname = \"ip${count.index}\"")
                        + publicIp("none", "count = 0\nname = \"none\""))))
        .hasSize(1030)
        .contains("ip0", "ip999", "ip1000", "ip1029");
  }

  @Test
  void defaultsAreThoseOfTheLockedProvider() throws IOException {
    project.lock("3.117.0");

    assertThat(project.with(publicIp("ip", "name = \"ip\"")).read().get(PUBLIC_IP, "ip").sku())
        .isEqualTo(Sku.BASIC);
  }

  @Test
  void anArgumentsFormerNameIsNotOverriddenByTheDefault() throws IOException {
    String nic =
        "resource \"azurerm_network_interface\" \"n\" {\nname = \"n\"\nresource_group_name = \"rg\"\nenable_ip_forwarding = true\n}\n";

    assertThat(project.with(nic).read().get(NIC, "n").ipForwarding()).isTrue();
  }

  @Test
  void anErrorIsPlacedInTheUsersFileWithoutItsSourceLine() throws IOException {
    TerraformDirectory directory =
        project.with(
            publicIp("ip", "count = 3\nname = join(\"-\", [\n\"a\",\n{ a = \"CANARY\" }[\"b\"]])"));

    assertThatThrownBy(directory::read)
        .isInstanceOfSatisfying(InputException.class, e -> assertThat(e.problems()).hasSize(1))
        .hasMessageContaining("main.tf:5: Invalid index.")
        .hasMessageNotContaining("CANARY");
  }

  @Test
  void aVariableThatIsMissingOrInvalidIsReported() throws IOException {
    TerraformDirectory directory =
        project.with(
            """
            variable "env" {
              validation {
                condition     = var.env == "dev"
                error_message = "Use dev."
              }
            }
            """
                + publicIp("ip", "name = var.env"));

    assertThatThrownBy(directory::read)
        .hasMessageContaining("main.tf:1: No value for required variable env. Give --var env=");
    assertThatThrownBy(directory.variable("env", "x")::read)
        .hasMessageContainingAll(
            "Use dev.", "infra" + root.getFileSystem().getSeparator() + "main.tf:2");
  }

  @Test
  void aVariablesFileThatCannotBeUsedNeverFallsBackToTheDefaults() throws IOException {
    TerraformDirectory directory =
        project.with("variable \"env\" { default = \"dev\" }\n" + publicIp("ip", "name = var.env"));
    project.files.write("broken.tfvars", "env = \"CANARY\n");

    assertThatThrownBy(directory.varFile(root.resolve("missing.tfvars"))::read)
        .hasMessageContaining("missing.tfvars: There is no such file");
    assertThatThrownBy(directory.varFile(root.resolve("infra/broken.tfvars"))::read)
        .hasMessageContaining("broken.tfvars:1: ")
        .hasMessageNotContaining("CANARY");
  }

  @Test
  void sensitiveTextNeverReachesTheModel() throws IOException {
    PublicIp ip =
        project
            .with(
                publicIp(
                    "ip",
                    "for_each = { a = 1 }\nname = \"ip\"\ntags = { open = \"yes\", token = sensitive(\"CANARY\") }"))
            .read()
            .get(PUBLIC_IP, "ip");

    assertThat(ip.tags()).isEqualTo(Map.of("open", "yes"));
    assertThat(ip.unknownAttributes()).containsExactly("address", "tags");
  }
}
