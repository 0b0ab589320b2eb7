package io.github.aztopo.terraform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.terraform.syntax.Hcl;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.value.Source;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class MovedBlocksTest {
  private static final String ENDPOINT = "azurerm_traffic_manager_azure_endpoint";

  private static Topology.Builder network() {
    return Topology.builder().resourceGroup("rg").add(VirtualNetwork.named("vnet"));
  }

  private static Topology subnets(Function<String, Object> index, String... names) {
    Topology.Builder topology = network();
    for (String name : names) {
      topology.add(
          Subnet.named("vnet/" + name)
              .origin(Origin.ofAddress("azurerm_subnet.s[" + index.apply(name) + "]")));
    }
    return topology.build();
  }

  private static Topology counted(String... names) {
    return subnets(List.of(names)::indexOf, names).withSubscription("s1");
  }

  private static Topology named(String... names) {
    return subnets(Hcl::quote, names);
  }

  private static Topology state(String name) {
    return TerraformJson.read(Source.of(Cases.recorded(name, "terraform.tfstate")));
  }

  private static List<String> moves(MovedBlocks blocks) {
    return Pattern.compile("from = (.*)\n  to   = (.*)")
        .matcher(blocks.hcl())
        .results()
        .map(move -> move.group(1) + " -> " + move.group(2))
        .toList();
  }

  @Test
  void theFirstLineLetsTheCommandWriteOverTheFile() {
    assertThat(MovedBlocks.between(counted("web"), named("web")).hcl().lines())
        .first(STRING)
        .contains(" by aztopo");
  }

  @Test
  void aListBecomesNamesWithoutReCreation() {
    MovedBlocks blocks =
        MovedBlocks.between(counted("web", "app", "db"), named("web", "app", "db"));

    assertThat(moves(blocks))
        .containsExactly(
            "azurerm_subnet.s[1] -> azurerm_subnet.s[\"app\"]",
            "azurerm_subnet.s[2] -> azurerm_subnet.s[\"db\"]",
            "azurerm_subnet.s[0] -> azurerm_subnet.s[\"web\"]");
    assertThat(blocks.notes()).isEmpty();
  }

  @Test
  void removingANameThenDeletesOnlyIt() {
    MovedBlocks blocks = MovedBlocks.between(named("web", "app", "db"), named("web", "db"));

    assertThat(moves(blocks)).isEmpty();
    assertThat(blocks.notes())
        .containsExactly(
            "azurerm_subnet.s[\"app\"] does not move: the new topology has no rg/vnet/app, so Terraform will destroy it.");
  }

  @Test
  void refusesAShiftThatTerraformCannotFollow() {
    assertThatThrownBy(MovedBlocks.between(counted("web", "app", "db"), counted("web", "db"))::hcl)
        .isInstanceOf(MappingException.class)
        .hasMessageStartingWith("azurerm_subnet.s[2] cannot move to azurerm_subnet.s[1]");
  }

  @Test
  void refusesAnOldTopologyWithoutAddresses() {
    assertThatThrownBy(MovedBlocks.between(network().build(), named("web"))::hcl)
        .hasMessageContaining("no Terraform addresses");
  }

  @Test
  void doesNotMoveANetworkToTheSubnetsThatItLists() {
    Origin inline = Origin.ofAddress("azurerm_virtual_network.v");
    Topology old =
        Topology.builder()
            .add(VirtualNetwork.named("rg/vnet").origin(inline))
            .add(Subnet.named("rg/vnet/web").origin(inline))
            .build();
    MovedBlocks blocks = MovedBlocks.between(old, network().add(Subnet.named("vnet/web")).build());

    assertThat(moves(blocks.generatedIn("module.net")))
        .containsExactly(
            "azurerm_virtual_network.v -> module.net.azurerm_virtual_network.this[\"rg/vnet\"]");
    assertThat(blocks.notes()).singleElement().asString().contains("rg/vnet/web", "Import it");
  }

  @Test
  void saysThatGeneratedAssociationsDoNotFollowAMove() {
    String own = "azurerm_network_interface_backend_address_pool_association.aztopo";
    Association member =
        Association.toPool("nic/ipconfig1", "lb/web")
            .withOrigin(Origin.ofAddress(own + "[\"rg/nic/ipconfig1|rg/lb/web\"]"));
    Function<String, Topology.Builder> keyed =
        key ->
            network()
                .add(BackendPool.named("lb/web"))
                .add(
                    Nic.named("nic")
                        .inSubnet("s")
                        .origin(Origin.ofAddress("azurerm_network_interface.n[" + key + "]")));
    Topology old = keyed.apply("0").add(member).build();

    assertThat(MovedBlocks.between(old, keyed.apply("\"a\"").add(member).build()).notes())
        .singleElement()
        .asString()
        .startsWith("Generate the associations file again");
  }

  /** The traffic case with its endpoints keyed by label, and given these names in Azure. */
  private static Topology rekeyed(Topology traffic, String... names) {
    Topology.Builder rekeyed = Topology.builder();
    traffic.resources().stream().filter(r -> !(r instanceof Endpoint)).forEach(rekeyed::add);
    for (int i = 0; i < 2; i++) {
      Endpoint endpoint = traffic.all(ResourceType.ENDPOINT).get(i);
      rekeyed.add(
          Endpoint.builder()
              .from(endpoint)
              .id(endpoint.profile().child(ResourceType.ENDPOINT, names[i]))
              .origin(
                  Origin.ofAddress(ENDPOINT + ".endpoint[\"traf/tfendpoint" + (i + 1) + "\"]")));
    }
    return rekeyed.build();
  }

  @Test
  void reKeyedEndpointsMoveAndDoNotChange() {
    Topology traffic = state("traffic");
    Topology rekeyed = rekeyed(traffic, "0", "1");

    assertThat(moves(MovedBlocks.between(traffic, rekeyed)))
        .containsExactly(
            ENDPOINT + ".endpoint[\"0\"] -> " + ENDPOINT + ".endpoint[\"traf/tfendpoint1\"]",
            ENDPOINT + ".endpoint[\"1\"] -> " + ENDPOINT + ".endpoint[\"traf/tfendpoint2\"]");
    assertThat(TopologyDiff.between(traffic, rekeyed).isEmpty()).isTrue();
  }

  @Test
  void renamedEndpointsAreRemovedAndAdded() {
    Topology traffic = state("traffic");
    Topology renamed = rekeyed(traffic, "tfendpoint1", "tfendpoint2");

    assertThat(moves(MovedBlocks.between(traffic, renamed))).isEmpty();
    assertThat(MovedBlocks.between(traffic, renamed).notes())
        .hasSize(2)
        .allMatch(note -> note.contains("will destroy"));
    assertThat(TopologyDiff.between(traffic, renamed).removed()).hasSize(2);
    assertThat(TopologyDiff.between(traffic, renamed).added()).hasSize(2);
  }
}
