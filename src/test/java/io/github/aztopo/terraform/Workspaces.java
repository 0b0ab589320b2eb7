package io.github.aztopo.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.arm.export.AzureJson;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.TerraformWorkspace;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the conformance tests of the writers share. */
final class Workspaces {
  static final String PROVIDER =
      """
      provider "azurerm" {
        features {}
      }
      """;

  private Workspaces() {}

  /** A founding case as it was once applied: its configuration, its state and its Azure. */
  static TerraformWorkspace applied(Path directory, String name) throws IOException {
    TerraformWorkspace workspace = new TerraformWorkspace(directory).withCase(name);
    Files.copy(Cases.recorded(name, "terraform.tfstate"), workspace.stateFile());
    Files.copy(Cases.recorded(name, "arm.json"), workspace.armJson());
    return workspace.init();
  }

  static Topology state(TerraformWorkspace workspace) {
    return TerraformJson.read(Source.of(workspace.stateFile()));
  }

  static Topology azure(TerraformWorkspace workspace) {
    return AzureJson.read(List.of(Source.of(workspace.armJson())));
  }

  /** Replaces text in a file, and fails if it is not there. */
  static void edit(TerraformWorkspace workspace, String file, String regex, String replacement)
      throws IOException {
    assertThat(workspace.read(file)).containsPattern(regex);
    workspace.write(file, workspace.read(file).replaceAll(regex, replacement));
  }
}
