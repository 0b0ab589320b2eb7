package io.github.aztopo.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.model.Topology;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.Golden;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Security groups, routes, NAT, peerings and gateways in a generated configuration. */
class NetworkControlsWritingTest {
  private static final Path DOCUMENT =
      Path.of("src/test/resources/io/github/aztopo/terraform/hub-and-spokes.yaml");

  static Topology hubAndSpokes() throws IOException {
    return read(Files.readString(DOCUMENT));
  }

  private static Topology read(String document) {
    return Cases.document(document).topology(Optional.empty());
  }

  @Test
  void aHubWithSpokesAndAGateway() throws IOException {
    Golden.assertMatches(
        "terraform/hub-and-spokes.tf", TerraformConfiguration.of(hubAndSpokes()).hcl());
  }

  @Test
  void aGatewayThatNeedsACertificateIsLeftOutAndItsPoolIsJoinedById() throws IOException {
    String secure =
        Files.readString(DOCUMENT)
            .replace("site: {frontend: public,", "site: {protocol: Https, frontend: public,");

    TerraformConfiguration configuration = TerraformConfiguration.of(read(secure));

    assertThat(configuration.notes())
        .anyMatch(note -> note.contains("no certificates") && note.endsWith(": gw."));
    assertThat(configuration.hcl())
        .doesNotContain("azurerm_application_gateway.this")
        .contains("/applicationGateways/gw/backendAddressPools/web\"");
  }

  @Test
  void aFirewallIsLeftOutWithANote() throws IOException {
    Topology topology = read(Files.readString(Path.of("examples/documents/hub-and-spoke.yaml")));

    assertThat(TerraformConfiguration.of(topology).notes())
        .contains("Not written, as aztopo knows only their subnets and addresses: fw.");
  }
}
