package io.github.aztopo.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.Topologies;
import io.github.aztopo.model.Association;
import io.github.aztopo.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's Bicep, compiled by real Bicep, with the parameters that are derived from it. */
@Tag("conformance")
class DeploymentParametersConformanceTest {
  private static final String REST =
      """
      var location = 'eastus'
      var nicNames = ['web-1', 'web-2', 'db-1']
      var subnetId = '${network.id}/subnets/web'

      resource network 'Microsoft.Network/virtualNetworks@2024-05-01' = {
        name: 'vnet'
        location: location
        properties: {
          addressSpace: { addressPrefixes: ['10.0.0.0/16'] }
          subnets: [{ name: 'web', properties: { addressPrefix: '10.0.1.0/24' } }]
        }
      }

      resource loadBalancer 'Microsoft.Network/loadBalancers@2024-05-01' = {
        name: 'web-lb'
        location: location
        sku: { name: 'Standard' }
        properties: {
          frontendIPConfigurations: [{ name: 'fe', properties: { subnet: { id: subnetId } } }]
          backendAddressPools: [{ name: 'web' }]
        }
      }
      """;

  @Test
  void theManualsTemplateGetsJustTheDerivedMembers(@TempDir Path directory) throws IOException {
    String manual = Files.readString(Path.of("docs/bicep-output.md"));
    int start = manual.indexOf("param nicPools");
    Path source =
        Files.writeString(
            directory.resolve("main.bicep"),
            manual.substring(start, manual.indexOf("```", start)) + REST);
    Path parameters = directory.resolve("pools.parameters.json");
    String associate = "associate " + source + " --format parameters --out " + parameters;

    Run run = Run.of(associate + " --nic-prefix web=web-lb");

    assertThat(run.exit()).as(run.err()).isZero();
    assertThat(Topologies.reader().add(source).add(parameters).read().topology().associations())
        .map(DeploymentParametersConformanceTest::names)
        .containsExactly("web-1 web-lb/web", "web-2 web-lb/web");
    assertThat(Run.of(associate + " --nic-prefix web-1=web-lb").err()).contains("--allow-removals");
  }

  private static String names(Association association) {
    return association.nic().name() + " " + association.target().shortPath();
  }
}
