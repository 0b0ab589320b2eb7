package io.github.aztopo.terraform.directory;

import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.terraform.directory.Project.publicIp;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.aztopo.Topologies;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.testing.TerraformWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds what the directory reader assumes of azurerm's arguments to the real provider. */
@Tag("conformance")
class ProviderSchemaConformanceTest {
  private static final String PROVIDER = "provider \"azurerm\" {\nfeatures {}\n}\n";

  private static final Path SHIPPED =
      Path.of("src/main/resources/io/github/aztopo/terraform/directory/azurerm-schema.txt");

  @TempDir Path root;

  /** -Dgolden.update generates it again. */
  @Test
  void theShippedSchemaIsTheProviders() throws IOException {
    TerraformWorkspace workspace = new TerraformWorkspace(root).write("main.tf", PROVIDER).init();
    JsonNode schema =
        new ObjectMapper().readTree(workspace.terraform("providers", "schema", "-json"));
    List<String> lines = new ArrayList<>();
    lines.add(
        "# Generated from terraform providers schema -json for azurerm "
            + ProviderSchema.VERSION
            + ". See ProviderSchema.");
    for (String kind : List.of("resource_schemas", "data_source_schemas")) {
      for (Map.Entry<String, JsonNode> type : schema.findValue(kind).properties()) {
        lines.add(
            (kind.startsWith("data") ? "data." : "")
                + type.getKey()
                + " "
                + block(type.getValue().get("block")));
      }
    }
    Collections.sort(lines);
    if (Boolean.getBoolean("golden.update")) {
      Files.createDirectories(SHIPPED.getParent());
      Files.writeString(SHIPPED, String.join("\n", lines) + "\n");
    }

    assertThat(workspace.read(".terraform.lock.hcl")).contains('"' + ProviderSchema.VERSION + ".");
    assertThat(Files.readAllLines(SHIPPED)).containsExactlyElementsOf(lines);
    assertThat(lines.subList(1, lines.size()))
        .allMatch(line -> ProviderSchema.of(line.substring(0, line.indexOf(' '))) != null);
  }

  private static String block(JsonNode block) {
    List<String> members = new ArrayList<>();
    for (Map.Entry<String, JsonNode> attribute : block.path("attributes").properties()) {
      JsonNode facts = attribute.getValue();
      String use =
          facts.has("required")
              ? "!"
              : !facts.has("computed") ? "?" : facts.has("optional") ? "~" : "=";
      members.add(
          attribute.getKey()
              + use
              + (facts.has("sensitive") ? "*" : "")
              + type(facts.path("type")));
    }
    for (Map.Entry<String, JsonNode> nested : block.path("block_types").properties()) {
      JsonNode facts = nested.getValue();
      if (!nested.getKey().equals("timeouts")) {
        members.add(
            nested.getKey()
                + (facts.has("min_items") ? "!" : "?")
                + collection(facts.get("nesting_mode"))
                + block(facts.get("block")));
      }
    }
    return "{" + String.join(" ", members) + "}";
  }

  private static String type(JsonNode type) {
    if (!type.isArray()) {
      return List.of("string", "number", "bool").contains(type.asText())
          ? type.asText().substring(0, 1)
          : "a";
    }
    List<String> members = new ArrayList<>();
    type.get(1)
        .properties()
        .forEach(member -> members.add(member.getKey() + "~" + type(member.getValue())));
    return type.get(0).asText().equals("object")
        ? "{" + String.join(" ", members) + "}"
        : collection(type.get(0)) + type(type.get(1));
  }

  private static String collection(JsonNode kind) {
    return Map.of("list", "L", "set", "S", "map", "M").getOrDefault(kind.asText(), "");
  }

  @Test
  void aReferenceSeesWhatAzurermPlans() throws IOException {
    Project project = new Project(root);
    TerraformDirectory directory =
        project.with(
            PROVIDER
                + publicIp(
                    "ip",
                    """
                    name                    = "ip"
                    zones                   = [2, 1]
                    idle_timeout_in_minutes = "5"
                    tags                    = { on = true, none = null, empty = "" }
                    """)
                + publicIp(
                    "shown",
                    """
                    name = "shown"
                    tags = {
                      first   = tolist(azurerm_public_ip.ip.zones)[0]
                      keys    = join(",", [for key, zone in azurerm_public_ip.ip.zones : key])
                      text    = contains(azurerm_public_ip.ip.zones, "1")
                      number  = azurerm_public_ip.ip.idle_timeout_in_minutes == 5
                      tag     = azurerm_public_ip.ip.tags["on"] == "true"
                    }
                    """));
    Files.delete(root.resolve(".terraform.lock.hcl"));
    project.files.write("plan.json", project.files.init().planJson());

    assertThat(directory.read().all(PUBLIC_IP).stream().map(PublicIp::tags).toList())
        .isEqualTo(
            List.of(
                Map.of("on", "true", "empty", ""),
                Map.of(
                    "first", "1", "keys", "1,2", "text", "true", "number", "true", "tag", "true")))
        .isEqualTo(
            Topologies.read(root.resolve("plan.json")).all(PUBLIC_IP).stream()
                .map(PublicIp::tags)
                .toList());
  }
}
