package io.github.aztopo.terraform.directory;

import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.terraform.directory.Project.publicIp;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.terraform.azurerm.Azurerm;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** References to arguments that a configuration leaves to azurerm. */
@Tag("conformance")
class ProviderDefaultsConformanceTest {
  private static final String GROUP = "resource_group_name = \"rg\"";
  private static final String REGION = "location = \"eastus\"";
  private static final String BALANCER = "loadbalancer_id = azurerm_lb.it.id";
  private static final String PROFILE = "profile_id = azurerm_traffic_manager_profile.it.id";
  private static final String TCP = "protocol = \"Tcp\"";
  private static final String RULE =
      String.join(
          "\n",
          BALANCER,
          GROUP,
          TCP,
          "frontend_ip_configuration_name = \"f\"",
          "backend_port = 22");

  private static final ImmutableList<String> NESTED =
      ImmutableList.of("ip_configuration", "monitor_config");

  @TempDir Path root;
  private final StringBuilder main = new StringBuilder("provider \"azurerm\" {\nfeatures {}\n}\n");
  private final List<String> references = new ArrayList<>();

  /** Declares a resource, and refers to each default that aztopo claims for it. */
  private void declare(String shortType, String... arguments) {
    String type = "azurerm_" + shortType;
    main.append(
            "resource \"" + type + "\" \"it\" {\nname = \"" + shortType.replace('_', '-') + "\"\n")
        .append(String.join("\n", arguments))
        .append("\n}\n");
    Azurerm.defaults(type, 4).keySet().forEach(name -> references.add(type + ".it." + name));
    for (String block : NESTED) {
      Azurerm.defaults(type + "." + block, 4)
          .keySet()
          .forEach(name -> references.add(type + ".it." + block + "[0]." + name));
    }
  }

  @Test
  void everyDefaultIsTheOneThatAzurermPlans() throws IOException {
    declare(
        "subnet", GROUP, "virtual_network_name = \"net\"", "address_prefixes = [\"10.0.0.0/24\"]");
    declare("public_ip", GROUP, REGION, "allocation_method = \"Static\"");
    declare(
        "network_interface",
        GROUP,
        REGION,
        "ip_configuration {",
        "name = \"ip\"",
        "private_ip_address_allocation = \"Dynamic\"",
        "}");
    declare("lb", GROUP, REGION, "sku = null");
    declare("lb_backend_address_pool", BALANCER);
    declare("lb_probe", BALANCER, "port = 80");
    declare("lb_rule", RULE.replace(GROUP, ""), "frontend_port = 22");
    declare("lb_nat_rule", RULE, "frontend_port = 23");
    declare("lb_nat_pool", RULE, "frontend_port_start = 24", "frontend_port_end = 25");
    declare(
        "lb_outbound_rule",
        BALANCER,
        TCP,
        "backend_address_pool_id = azurerm_lb_backend_address_pool.it.id");
    declare(
        "traffic_manager_profile",
        GROUP,
        "traffic_routing_method = \"Weighted\"",
        "dns_config {\nrelative_name = \"it\"\nttl = 30\n}",
        "monitor_config {\nprotocol = \"TCP\"\nport = 80\n}");
    declare("traffic_manager_external_endpoint", PROFILE, "target = \"example.com\"");
    declare(
        "traffic_manager_azure_endpoint", PROFILE, "target_resource_id = azurerm_public_ip.it.id");
    declare(
        "traffic_manager_nested_endpoint",
        PROFILE,
        "target_resource_id = azurerm_traffic_manager_profile.it.id",
        "minimum_child_endpoints = 1");
    String tags =
        references.stream().map(to -> '"' + to + "\" = " + to).collect(joining("\n", "{\n", "\n}"));
    Project project = new Project(root);
    TerraformDirectory directory =
        project.with(main + publicIp("shown", "name = \"shown\"\ntags = " + tags));
    Files.delete(root.resolve(".terraform.lock.hcl"));
    project.files.write("plan.json", project.files.init().planJson());

    assertThat(directory.read().get(PUBLIC_IP, "shown").tags())
        .hasSameSizeAs(references)
        .hasSizeGreaterThan(25)
        .isEqualTo(
            TerraformJson.read(Source.of(root.resolve("plan.json")))
                .get(PUBLIC_IP, "shown")
                .tags());
  }
}
