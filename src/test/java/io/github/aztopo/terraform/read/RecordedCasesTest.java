package io.github.aztopo.terraform.read;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.LargeState;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordedCasesTest {
  private static Topology read(String name, String file) {
    return TerraformJson.read(Source.of(Cases.recorded(name, file)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tiers", "subnets", "counted", "zones", "traffic"})
  void bothFormatsOfAStateAgree(String name) {
    Topology shown = read(name, "state.json");
    Topology stored = read(name, "terraform.tfstate");

    assertThat(stored).isEqualTo(shown);
    assertThat(labels(stored)).isNotEmpty().isEqualTo(labels(shown));
    assertThat(shown.resources()).allMatch(resource -> resource.unknownAttributes().isEmpty());
    assertThat(shown.resources().stream().flatMap(resource -> resource.references().stream()))
        .allMatch(reference -> shown.status(reference) == RefStatus.RESOLVED);
    assertThat(shown.resources().toString()).doesNotContain("CANARY");
  }

  private static List<String> labels(Topology topology) {
    return Lists.transform(
        topology.resources(), resource -> resource.origin() + " " + resource.key());
  }

  @Test
  void tiersHasItsMachinesWithTheirAddressesAndKeys() {
    Topology tiers = read("tiers", "state.json");
    Vm vm = tiers.get(VM, "db-poc-1");

    assertThat(vm.key()).contains("db_node1");
    assertThat(vm.origin().orElseThrow())
        .hasToString("azurerm_linux_virtual_machine.vm-poc[\"db_node1\"]");
    assertThat(tiers.nicsOf(vm))
        .extracting(Nic::name)
        .containsExactly("db-nic-1-1-nic", "db-nic-2-1-nic");
    assertThat(tiers.all(SUBNET)).extracting(Subnet::name).containsExactly("app", "db");
    assertThat(tiers.get(LOAD_BALANCING_RULE, "app-lb/ssh-rule").floatingIp()).isTrue();
    assertThat(tiers.skipped()).containsExactly("azurerm_resource_group");
  }

  @Test
  void zonesHasItsNatAssociationsAndNoKeysFromCount() {
    Topology zones = read("zones", "terraform.tfstate");

    assertThat(zones.associations())
        .hasSize(3)
        .allMatch(association -> association.natRule().isPresent());
    assertThat(zones.all(VM)).hasSize(3).allMatch(vm -> vm.key().isEmpty());
  }

  @ParameterizedTest
  @ValueSource(strings = {"tiers", "subnets", "counted", "zones", "traffic"})
  void aPlanPlacesOrSetsAsideEverythingInItsState(String name) {
    Topology plan = read(name, "plan.json");
    Topology state = read(name, "state.json");

    assertThat(plan.resources().size() + plan.associations().size() + plan.unplaced().size())
        .isEqualTo(state.resources().size() + state.associations().size());
    assertThat(plan.externals()).isEmpty();
  }

  @Test
  void aPlanLeavesLinksUnderForEachUnknown() {
    Topology plan = read("tiers", "plan.json");

    assertThat(plan.get(VM, "app-poc-1").nics()).containsExactly(Ref.unknown(NIC));
    assertThat(plan.get(VM, "app-poc-1").computerName()).contains("app-poc-1");
    assertThat(plan.unplaced())
        .hasSize(6)
        .allMatch(unplaced -> unplaced.reason().contains("Terraform directory"));
  }

  @Test
  void aPlanResolvesALinkToASingleInstance() {
    Topology plan = read("zones", "plan.json");

    assertThat(plan.children(plan.get(LOAD_BALANCER, "externallb").id(), NAT_RULE)).hasSize(3);
  }

  @Test
  void aLargeStateHasWhatItPromises(@TempDir Path directory) throws IOException {
    LargeState.write(directory.resolve("state.json"), 7, 3);
    Topology large = TerraformJson.read(Source.of(directory.resolve("state.json")));

    assertThat(large.all(VM)).hasSize(7);
    assertThat(large.all(LOAD_BALANCING_RULE)).hasSize(3);
    assertThat(large.nicsOf(large.get(VM, "svc2-1")))
        .extracting(Nic::name)
        .containsExactly("svc2-1-nic");
    assertThat(
            large.resources().stream()
                .filter(resource -> !resource.id().type().isInline())
                .map(Resource::origin))
        .doesNotHaveDuplicates();
  }
}
