package io.github.aztopo.terraform.read;

import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.terraform.read.States.managed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** azapi's resources, in the form that its documentation gives: no recording of it was at hand. */
class AzapiTest {
  private static final String WEB = "NET/virtualNetworks/vnet/subnets/web";
  private static final String SUBNET_TYPE =
      "'type': 'Microsoft.Network/virtualNetworks/subnets@2024-07-01'";

  private static String azapi(String type, String attributes) {
    return managed(type, attributes).replace("azurerm_", "azapi_");
  }

  private static String change(String name, String after, String unknown) {
    return States.planned("resource", name, after, unknown)
        .replace("azurerm_resource'", "azapi_resource'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'properties': {'addressPrefix': '10.0.1.0/24', 'routeTable': null}}",
        "{'value': {'properties': {'addressPrefixes': ['10.0.1.0/24']}}, 'type': ['object', {}]}",
        "'{\\'properties\\': {\\'addressPrefix\\': \\'10.0.1.0/24\\'}}'"
      })
  void aBodyIsAnObjectATypedValueOrJsonText(String body) {
    Topology topology =
        States.of(
            azapi("resource", "'id': '" + WEB + "', " + SUBNET_TYPE + ", 'body': " + body),
            managed(
                "subnet_route_table_association",
                "'subnet_id': '" + WEB + "', 'route_table_id': 'NET/routeTables/t'"));

    Subnet subnet = topology.get(SUBNET, "web");
    assertThat(subnet.prefixes()).containsExactly(Cidr.parse("10.0.1.0/24"));
    assertThat(subnet.routeTable().map(Ref::name)).contains("t");
    assertThat(subnet.origin().orElseThrow()).hasToString("azapi_resource.this");
  }

  @Test
  void anUpdateChangesOnlyWhatItSets() {
    Topology topology =
        States.of(
            azapi(
                "update_resource",
                "'id': 'NET/networkInterfaces/nic', 'type': 'microsoft.network/networkinterfaces@2024-01-01', 'body': {'tags': {'b': '2'},"
                    + " 'properties': {'enableIPForwarding': true, 'ipConfigurations': [{'name': 'one', 'properties': {'publicIPAddress': {'id': 'NET/publicIPAddresses/ip'}}}]}}"),
            managed(
                "network_interface",
                "'id': 'NET/networkInterfaces/nic', 'tags': {'a': '1'}, 'accelerated_networking_enabled': true, 'ip_configuration': [{'name': 'one', 'subnet_id': '"
                    + WEB
                    + "'}]"));

    Nic nic = topology.get(NIC, "nic");
    assertThat(nic.ipForwarding() && nic.acceleratedNetworking()).isTrue();
    assertThat(nic.tags()).isEqualTo(Map.of("a", "1", "b", "2"));
    assertThat(nic.ipConfigurations().get(0).references())
        .map(Ref::name)
        .containsExactly("web", "ip");
  }

  @Test
  void anUpdateOfAParentReachesItsChildren() {
    Topology topology =
        States.of(
            managed("lb_probe", "'id': 'NET/loadBalancers/lb/probes/p', 'port': 80"),
            azapi(
                "update_resource",
                "'resource_id': 'NET/loadBalancers/lb', 'type': 'Microsoft.Network/loadBalancers@2024-01-01',"
                    + " 'body': {'properties': {'probes': [{'name': 'p', 'properties': {'intervalInSeconds': 5}}]}}"));

    assertThat(topology.get(PROBE, "p"))
        .matches(it -> it.port() == 80 && it.intervalSeconds() == 5);
  }

  @Test
  void aPlanFindsParentsThroughReferencesAndKeepsUnknownPartsUnknown() {
    Topology topology =
        States.plan(
            "{'address': 'azapi_resource.net', 'expressions': {'parent_id': {'references': ['azurerm_resource_group.rg.id', 'azurerm_resource_group.rg']}}},"
                + "{'address': 'azapi_resource.web', 'expressions': {'parent_id': {'references': ['azapi_resource.net.id', 'azapi_resource.net']}}}",
            States.planned("resource_group", "rg", "'name': 'rg'", "'id': true"),
            change(
                "net",
                "'name': 'vnet', 'location': 'eastus', 'type': 'Microsoft.Network/virtualNetworks@2024-07-01', 'body': {'properties': {'addressSpace': {'ipamPoolPrefixAllocations': [{}]}}}",
                "'id': true, 'parent_id': true"),
            change(
                "web",
                "'name': 'web', "
                    + SUBNET_TYPE
                    + ", 'body': {'properties': {'addressPrefix': '10.0.1.0/24', 'networkSecurityGroup': {}}}",
                "'id': true, 'parent_id': true, 'body': {'properties': {'networkSecurityGroup': {'id': true}}}"),
            change("lost", "'name': 'lost', " + SUBNET_TYPE, "'id': true, 'parent_id': true"));

    assertThat(topology.get(NETWORK, "rg/vnet").knows(VirtualNetwork.PREFIXES)).isFalse();
    Subnet web = topology.get(SUBNET, "rg/vnet/web");
    assertThat(web.knows(Subnet.PREFIXES) && !web.knows(Subnet.SECURITY_GROUP)).isTrue();
    assertThat(topology.unplaced())
        .singleElement()
        .matches(it -> it.is(SUBNET) && it.name().orElseThrow().equals("lost"));
  }

  @Test
  void otherTypesAreCountedByTheirAzureTypeAndNoSecretIsKept() {
    Topology topology =
        States.of(
            azapi(
                "resource",
                "'type': 'Microsoft.KeyVault/vaults/secrets@2023-07-01', 'body': {'properties': {'value': 'CANARY'}}"),
            azapi(
                "resource",
                "'id': 'COMPUTE/virtualMachines/vm', 'type': 'Microsoft.Compute/virtualMachines@2024-03-01',"
                    + " 'body': {'properties': {'osProfile': {'computerName': 'host', 'adminPassword': 'CANARY'}}}"));

    assertThat(topology.skipped()).containsExactly("microsoft.keyvault/vaults/secrets");
    assertThat(TopologyDocument.toYaml(topology)).contains("host").doesNotContain("CANARY");
  }

  @Test
  void aBadBodyIsReportedAtItsInstance() {
    assertThatThrownBy(
            () ->
                States.of(
                    azapi(
                        "resource",
                        "'id': '"
                            + WEB
                            + "', "
                            + SUBNET_TYPE
                            + ", 'body': {'properties': {'defaultOutboundAccess': 'CANARY'}}")))
        .hasMessageStartingWith(
            "state:1: azapi_resource.this: defaultOutboundAccess must be true or false")
        .hasMessageNotContaining("CANARY");
  }
}
