package io.github.aztopo.terraform.directory;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.model.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file is read, or refused with its place. */
class DamagedConfigurationTest {
  private static final List<String> INSERTED =
      List.of(
          "\"",
          "{",
          "}",
          "[",
          "]",
          "(",
          ")",
          ",",
          ".",
          "\n",
          "${",
          "\\",
          "<<E\n",
          "/*",
          "#",
          "=",
          "try(",
          "file(",
          "lookup(a)",
          "provider::a::b(",
          "try(var.a, 1)",
          "dynamic \"subnet\" {}",
          "null",
          "\u200D");

  private static final String HCL =
      """
      variable "a" {
        type    = list(object({ b = string }))
        default = [{ b = "x" }]
      }
      locals { c = try(var.a[0].b, file("${path.module}/c"), provider::p::f(lookup(var.a[0], "b", 1))) }
      resource "azurerm_virtual_network" "n" {
        for_each = toset([local.c])
        resource_group_name = "rg"
        name     = <<-E
          %{ if true }${each.key}%{ endif }
          E
        dynamic "subnet" {
          for_each = try(var.a[file("d")], [])
          content { name = "\\"${subnet.value.b}" }
        }
      }
      """;

  private static final String JSON =
      """
      {"variable": {"a": {"type": "list(string)", "default": ["b"]}},
       "resource": {"azurerm_lb": {"lb": [{"name": "${try(var.a[0], 1)}", "resource_group_name": "rg", "tags": {"c": null},
         "dynamic": {"frontend_ip_configuration": {"for_each": "${var.a}", "iterator": "f", "content": {"name": "${f.value}"}}}}]}}}
      """;

  @ParameterizedTest
  @ValueSource(strings = {"main.tf", "main.tf.json"})
  void givesATopologyOrAnInputException(String file, @TempDir Path root) throws IOException {
    Random random = new Random(1);
    Set<Boolean> outcomes = new HashSet<>();
    for (int i = 0; i < 300; i++) {
      StringBuilder text = new StringBuilder(file.endsWith(".json") ? JSON : HCL);
      for (int edits = random.nextInt(2); edits >= 0; edits--) {
        int start = random.nextInt(text.length());
        text.replace(
            start,
            start + random.nextInt(4),
            random.nextBoolean() ? "" : INSERTED.get(random.nextInt(INSERTED.size())));
      }
      Files.writeString(root.resolve(file), text);
      try {
        TerraformDirectory.at(root).read();
        outcomes.add(true);
      } catch (InputException e) {
        assertThat(e.getMessage()).startsWith(root.resolve(file).toString());
        outcomes.add(false);
      }
    }
    assertThat(outcomes).hasSize(2);
  }
}
