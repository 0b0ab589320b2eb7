package io.github.aztopo.terraform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Subnet;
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
  void movingASubnetIntoTheConfigurationNamesTheAddressForItsLink() {
    Subnet.Builder web =
        Subnet.named("rg/net/web").addPrefix("10.0.0.0/24").securityGroup("rg/nsg");
    Topology document = Topology.builder().add(web).build();
    Topology state =
        Topology.builder().add(web.origin(Origin.ofAddress("azurerm_subnet.web"))).build();

    assertThat(MovedBlocks.between(state, document).notes())
        .singleElement()
        .asString()
        .contains("azurerm_subnet_network_security_group_association.this[\"rg/net/web\"]");
  }

  @Test
  void whatOnlyAzurermRefusesIsRespeltOrRefused() throws IOException {
    String document = Files.readString(DOCUMENT);
    String policy =
        "/subscriptions/s/resourceGroups/g/providers/Microsoft.Network/ApplicationGatewayWebApplicationFirewallPolicies/p";
    Topology guarded =
        read(document.replace("minCapacity: 0", "sku: WAF_v2\n    firewallPolicyId: " + policy));
    Topology slow = read(document.replace("intervalSeconds: 40", "intervalSeconds: 20"));

    assertThat(TerraformConfiguration.of(guarded).hcl()).contains(policy.replace("/App", "/app"));
    assertThatThrownBy(() -> TerraformConfiguration.of(slow))
        .hasMessageContaining("no timeout longer than the interval");
  }

  @Test
  void aFirewallIsLeftOutWithANote() throws IOException {
    Topology topology = read(Files.readString(Path.of("examples/documents/hub-and-spoke.yaml")));

    assertThat(TerraformConfiguration.of(topology).notes())
        .contains("Not written, as aztopo knows only their subnets and addresses: fw.");
  }
}
