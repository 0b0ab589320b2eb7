package io.github.aztopo.terraform;

import static io.github.aztopo.terraform.Workspaces.applied;
import static io.github.aztopo.terraform.Workspaces.edit;
import static io.github.aztopo.terraform.Workspaces.state;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.directory.TerraformDirectory;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.TerraformWorkspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Moved blocks under real Terraform and azurerm. */
@Tag("conformance")
class MovedBlocksConformanceTest {
  @TempDir Path directory;

  @Test
  void zonesGoFromCountToForEachUnchanged() throws IOException {
    TerraformWorkspace zones = applied(directory, "zones");
    edit(zones, "main.tf", "count +=.*", "for_each = { a = 0, b = 1, c = 2 }");
    edit(zones, "main.tf", "(azurerm_\\w+\\.\\w+)\\[count.index]", "$1[each.key]");
    edit(zones, "main.tf", "count.index", "each.value");
    Topology rewritten = TerraformDirectory.at(directory).read();

    zones.write("moved.tf", MovedBlocks.between(state(zones), rewritten).hcl());

    assertThat(zones.terraform("plan"))
        .contains("has moved to", "0 to add, 0 to change, 0 to destroy");
  }

  @Test
  void zonesGoToTheGeneratedConfigurationUnchanged() throws IOException {
    TerraformWorkspace zones = applied(directory, "zones");
    zones.terraform("state", "rm", "azurerm_linux_virtual_machine.vm");
    Topology document =
        Cases.document(TopologyDocument.toYaml(state(zones))).topology(Optional.empty());

    zones
        .write(
            "main.tf", Workspaces.PROVIDER + "module \"network\" {\n  source = \"./network\"\n}\n")
        .write("network/main.tf", TerraformConfiguration.of(document).hcl())
        .write(
            "moved.tf",
            MovedBlocks.between(state(zones), document).generatedIn("module.network").hcl());

    assertThat(zones.init().terraform("plan"))
        .contains("has moved to", "0 to add, 0 to change, 0 to destroy");
  }
}
