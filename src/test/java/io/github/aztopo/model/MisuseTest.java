package io.github.aztopo.model;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.Topologies;
import io.github.aztopo.testing.Cases;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that are easy to make and must not get a quietly wrong answer. */
class MisuseTest {
  private static final Topology TIERS =
      Topologies.read(Cases.recorded("tiers", "state.json"))
          .with(List.of(Association.toPool("app-poc-1-nic/nic1-1-ipconfig", "app-address-pool")));

  @ParameterizedTest
  @ValueSource(
      strings = {"app-address-pool", "APP-LB/app-address-pool", "test-rg/app-lb/app-address-pool"})
  void queriesTakeShortNames(String name) {
    Ref<BackendPool> pool = Ref.parse(POOL, name);
    Ref<Nic> nic = Ref.parse(NIC, "app-poc-1-nic");

    assertThat(TIERS.status(pool)).isEqualTo(RefStatus.RESOLVED);
    assertThat(TIERS.vmsIn(pool)).map(Vm::name).containsExactly("app-poc-1");
    assertThat(TIERS.vmsOf(nic)).isEqualTo(TIERS.vmsIn(pool));
    assertThat(TIERS.associationsTo(pool)).hasSize(1).isEqualTo(TIERS.associationsOf(nic));
    assertThat(TIERS.membersOf(pool).ipConfigurations()).hasSize(1);
    assertThat(TIERS.frontendsOf(pool)).map(Ref::name).containsExactly("app-fip");
    assertThat(TIERS.children(nic, IP_CONFIGURATION)).hasSize(1);
    assertThat(TIERS.occupantsOf(Ref.parse(SUBNET, "db"))).isNotEmpty();
  }

  @Test
  void anAmbiguousNameIsAnError() {
    Topology twice = TIERS.toBuilder().add(BackendPool.named("db-lb/app-address-pool")).build();

    assertThatThrownBy(() -> twice.vmsIn(Ref.parse(POOL, "app-address-pool")))
        .hasMessageContaining("could be any of 2");
  }

  @Test
  void aMistypedAttributeIsNoFact() {
    Vm vm = Vm.named("rg/vm").addUnknownAttribute("zone").build();

    assertThat(vm.knows("size")).isTrue();
    assertThat(vm.knows("zone")).isFalse();
    assertThat(vm.knows("zones")).isFalse();
    assertThatThrownBy(() -> vm.knows("Zone")).hasMessageContaining("Did you mean zone?");
    assertThatThrownBy(() -> vm.knows("primaryNic")).isInstanceOf(IllegalArgumentException.class);
  }
}
