package io.github.aztopo.arm;

import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.analysis.DiffWarning;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.analysis.Outage;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.diagram.Diagram;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.testing.Cases;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which of a pool's members, as Azure reports them, can really take traffic. */
class ServingMembersTest {
  private static final String COMPUTE =
      "/subscriptions/s1/resourceGroups/shop/providers/Microsoft.Compute/";
  private static final String POOL = "{'id': 'NET/loadBalancers/lb/backendAddressPools/web'}";

  /** The VM a or b with its NIC, which has the address 10.0.0.4 or 10.0.0.5. */
  private static String machine(String name, String more) {
    return """
        {'id': '%svirtualMachines/%s', 'location': 'eastus', %s
         'networkProfile': {'networkInterfaces': [{'id': 'NET/networkInterfaces/%2$s'}]}}
        """
        .formatted(COMPUTE, name, more);
  }

  private static String nic(String name, int host, String pools) {
    return """
        {'id': 'NET/networkInterfaces/%s', 'location': 'eastus', 'ipConfigurations': [{'name': 'ip',
          'privateIPAddress': '10.0.0.%s', 'subnet': {'id': 'NET/virtualNetworks/net/subnets/s'},
          'loadBalancerBackendAddressPools': [%s]}]}
        """
        .formatted(name, host, pools);
  }

  private static String address(int host, String state) {
    return "{'name': 'n%s', 'ipAddress': '10.0.0.%1$s', 'adminState': '%s', 'virtualNetwork': {'id': 'NET/virtualNetworks/net'}}"
        .formatted(host, state);
  }

  private static Topology estate(String addresses, String... others) {
    String balancer =
        """
        {'id': 'NET/loadBalancers/lb', 'location': 'eastus', 'sku': {'name': 'Standard'},
         'frontendIPConfigurations': [{'name': 'f', 'subnet': {'id': 'NET/virtualNetworks/net/subnets/s'}}],
         'backendAddressPools': [{'name': 'web', 'loadBalancerBackendAddresses': [%s]}],
         'probes': [{'name': 'ping', 'port': 80, 'protocol': 'Tcp'}],
         'loadBalancingRules': [{'name': 'http', 'frontendPort': 80, 'backendAddressPool': %s,
           'probe': {'id': 'NET/loadBalancers/lb/probes/ping'},
           'frontendIPConfiguration': {'id': 'NET/loadBalancers/lb/frontendIPConfigurations/f'}}]}
        """
            .formatted(addresses, POOL);
    return Exports.read((balancer + String.join("", others)).replace('\'', '"'));
  }

  private static Topology byNic(String addresses, String inB, String... others) {
    return estate(
        addresses,
        nic("a", 4, POOL),
        nic("b", 5, POOL),
        machine("a", ""),
        machine("b", inB),
        String.join("", others));
  }

  private static Topology byAddress(String stateOfB, int firstHost, String machines) {
    return estate(
        address(4, "None") + "," + address(5, stateOfB),
        nic("a", firstHost, ""),
        nic("b", firstHost + 1, ""),
        machines);
  }

  private static Topology byAddress(String stateOfB) {
    return byAddress(stateOfB, 4, machine("a", "") + machine("b", ""));
  }

  /** Also asserts that a document keeps whatever decides the answer. */
  private static boolean goesDownWithA(Topology topology) {
    Topology copy = Cases.document(TopologyDocument.toYaml(topology)).topology(Optional.empty());
    int down = Outage.of(topology, Failure.vm("a")).down().size();
    assertThat(Outage.of(copy, Failure.vm("a")).down()).hasSize(down);
    assertThat(AzureRules.all().evaluate(topology).findings())
        .map(Finding::rule)
        .doesNotContain("reference-exists");
    assertThat(Diagram.of(topology).mermaid()).contains("web");
    return down == 1;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'extended': {'instanceView': {'powerState': {'code': 'PowerState/deallocated'}}},",
        "'instanceView': {'statuses': [{'code': 'ProvisioningState/succeeded'}, {'code': 'PowerState/stopped'}]},",
        "'powerState': 'VM deallocating',"
      })
  void aStoppedVmIsNoSurvivorAndNoDifference(String power) {
    Topology running = byNic("", "'powerState': 'VM running',");

    assertThat(goesDownWithA(running)).isFalse();
    assertThat(goesDownWithA(byNic("", power))).isTrue();
    assertThat(TopologyDiff.between(running, byNic("", power)).isEmpty()).isTrue();
  }

  @Test
  void aDrainedMemberIsNoSurvivor() {
    String drainedNic =
        "{'name': 'b', 'adminState': 'Down', 'networkInterfaceIPConfiguration': {'id': 'NET/networkInterfaces/b/ipConfigurations/ip'}}";

    assertThat(goesDownWithA(byAddress("Up"))).isFalse();
    assertThat(goesDownWithA(byAddress("Down"))).isTrue();
    assertThat(goesDownWithA(byNic(drainedNic, ""))).isTrue();
    assertThat(TopologyDiff.between(byAddress("None"), byAddress("Down")).toString())
        .contains("drained: false -> true");
  }

  @Test
  void aFlexibleScaleSetCountsOnlyTheInstancesThatAreNotGivenAsVms() {
    String member =
        "'virtualMachineScaleSet': {'id': '" + COMPUTE + "virtualMachineScaleSets/set'},";
    String set =
        """
        {'id': '%svirtualMachineScaleSets/set', 'location': 'eastus', 'sku': {'capacity': 1},
         'virtualMachineProfile': {'networkProfile': {'networkInterfaceConfigurations': [{'name': 'n',
           'ipConfigurations': [{'name': 'ip', 'loadBalancerBackendAddressPools': [%s]}]}]}}}
        """
            .formatted(COMPUTE, POOL);
    String own = nic("a", 4, POOL) + machine("a", member);
    Topology partly = estate("", own, own, set.replace("'capacity': 1", "'capacity': 3"));

    assertThat(goesDownWithA(estate("", own, set))).isTrue();
    assertThat(AzureRules.all().evaluate(estate("", own, set)).findings())
        .map(Finding::rule)
        .contains("single-backend");
    assertThat(goesDownWithA(partly)).isFalse();
    assertThat(partly.get(SCALE_SET, "set").instances()).hasValue(2);
  }

  @Test
  void addressesThatLoseTheirVmsEmptyThePool() {
    Topology before = byAddress("None");

    for (Topology after :
        new Topology[] {
          byAddress("None", 4, ""),
          byAddress("None", 8, machine("a", "") + machine("b", "")),
          byAddress("Down", 4, machine("b", ""))
        }) {
      assertThat(TopologyDiff.between(before, after).warnings())
          .map(DiffWarning::kind)
          .containsExactly(DiffWarning.Kind.EMPTIED);
    }
    assertThat(TopologyDiff.between(before, byAddress("None", 4, machine("b", ""))).warnings())
        .isEmpty();
  }
}
