package io.github.aztopo.terraform;

import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.testing.Skipped.skipping;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.ClientRange;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.Golden;
import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TerraformConfigurationTest {
  private static void assertRefused(Topology.Builder topology, String... parts) {
    assertThatThrownBy(() -> TerraformConfiguration.of(topology.build()))
        .isInstanceOf(MappingException.class)
        .hasMessageContainingAll(parts);
  }

  @Test
  void writesEveryFeature() throws IOException {
    Golden.assertMatches(
        "terraform/every-feature.tf", TerraformConfiguration.of(EveryFeature.build()).hcl());
  }

  @Test
  void writesAnEmptyTopology() throws IOException {
    Golden.assertMatches(
        "terraform/empty.tf", TerraformConfiguration.of(Topology.builder().build()).hcl());
  }

  @Test
  void keysDoNotChangeWhenANamesakeArrives() {
    Topology twins =
        Cases.network()
            .add(VirtualNetwork.named("other/poc-vnet").addPrefix("10.1.0.0/16"))
            .build();

    assertThat(TerraformConfiguration.of(Cases.network().build()).hcl())
        .contains("\"test-rg/poc-vnet\" = {");
    assertThat(TerraformConfiguration.of(twins).hcl()).contains("\"test-rg/poc-vnet\" = {");
  }

  @Test
  void namesWhatItLeavesOut() {
    Topology topology =
        skipping(
                Cases.tiers()
                    .add(ScaleSet.named("fleet"))
                    .add(
                        NatPool.named("app-lb/ssh")
                            .frontend("app-fip")
                            .frontendPortStart(5000)
                            .frontendPortEnd(5100)
                            .backendPort(2222))
                    .add(
                        NatRule.named("app-lb/ssh.0")
                            .frontend("app-fip")
                            .frontendPort(5000)
                            .backendPort(2222)),
                "azurerm_nat_gateway",
                1)
            .build();
    TerraformConfiguration configuration = TerraformConfiguration.of(topology);

    assertThat(configuration.notes())
        .satisfiesExactly(
            note -> assertThat(note).contains("VMs stay your own", "app-poc-1"),
            note -> assertThat(note).contains("scale sets", "fleet"),
            note -> assertThat(note).contains("from a NAT pool", "app-lb/ssh.0"),
            note -> assertThat(note).contains("does not model", "azurerm_nat_gateway"));
    assertThat(configuration.hcl())
        .contains(configuration.notes())
        .doesNotContain("azurerm_lb_nat_rule");
  }

  @Test
  void refusesWhatAzureWould() {
    assertRefused(
        Cases.network().add(Subnet.named("poc-vnet/far").addPrefix("10.9.0.0/24")),
        "error [",
        "10.9.0.0/24");
  }

  @Test
  void refusesToGuess() {
    assertRefused(
        Cases.network()
            .add(PublicIp.named("old").sku(Sku.UNKNOWN))
            .add(Subnet.named("poc-vnet/later").addUnknownAttribute("prefixes"))
            .add(
                Nic.named("nic")
                    .addIpConfiguration(IpConfiguration.named("ip").subnet(Ref.unknown(SUBNET))))
            .add(
                new Unplaced(
                    Optional.of(NIC),
                    Optional.empty(),
                    Optional.empty(),
                    Origin.ofAddress("a.b"),
                    "Its name is unknown.")),
        "The public IP test-rg/old cannot be written: the input does not tell its sku",
        "later cannot be written: the input does not tell its prefixes",
        "nic/ip cannot be written: its subnet is unknown until apply",
        "a.b: Its name is unknown.");
    assertRefused(Topology.builder().add(PublicIp.named("rg/ip")), "does not tell its region");
  }

  @Test
  void leavesToAzureWhatAzureDecides() {
    Topology topology =
        Cases.network()
            .add(PublicIp.named("ip").addUnknownAttribute("address"))
            .add(
                Nic.named("nic")
                    .addIpConfiguration(
                        IpConfiguration.named("ip")
                            .subnet("app")
                            .privateAddress(IpAddress.parse("10.0.1.4"))))
            .build();

    assertThat(TerraformConfiguration.of(topology).hcl())
        .contains("\"Dynamic\"")
        .doesNotContain("10.0.1.4");
  }

  @Test
  void refusesSeveralSubscriptions() {
    String far =
        "/subscriptions/s2/resourceGroups/rg/providers/Microsoft.Network/publicIPAddresses/ip";

    assertRefused(Cases.network().subscription("s1").add(PublicIp.named(far)), "several (s1, s2)");
  }

  @Test
  void refusesWhatTheProviderCannotExpress() {
    ClientRange six = ClientRange.builder().first(IpAddress.parse("2603::")).scope(32).build();

    assertRefused(
        Cases.network()
            .add(TrafficManagerProfile.named("tm").routingMethod(RoutingMethod.SUBNET))
            .add(Endpoint.named("tm/e").host("a.example.com").addClientRange(six)),
        "azurerm takes only IPv4 client ranges");
  }
}
