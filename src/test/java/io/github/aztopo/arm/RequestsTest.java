package io.github.aztopo.arm;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PRIVATE_ENDPOINT;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.ROUTE;
import static io.github.aztopo.model.ResourceType.ROUTE_TABLE;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import org.junit.jupiter.api.Test;

/** Bodies as templates and azapi send them, and the parts of responses that Azure adds itself. */
class RequestsTest {
  private static final String NET =
      "/subscriptions/s/resourceGroups/rg/providers/Microsoft.Network/";

  private final ArmDecoder decoder = new ArmDecoder();

  /** JSON with single quotes, in which the text {@code ?} is an unknown value. */
  private static Node body(String json) {
    Node written = Node.read(Source.of("main.json", json.replace('\'', '"').replace("NET/", NET)));
    return written.replacingText(
        it -> it.text().equals("?") ? it.asUnknown("It depends on x.") : it);
  }

  @Test
  void whatIsLeftOutHasAzuresDefaultOrIsYetToBeAssigned() {
    decoder.addRequest(NET + "publicIPAddresses/ip", body("{'location': 'eastus'}"));

    PublicIp ip = decoder.build().get(PUBLIC_IP, "ip");

    assertThat(ip.sku()).isEqualTo(Sku.BASIC);
    assertThat(ip.unknownAttributes()).containsExactly("address");
  }

  @Test
  void anUnknownPartMakesOnlyItsOwnAttributeUnknown() {
    decoder.addRequest(
        NET + "loadBalancers/lb",
        body(
            "{'sku': {'name': 'Standard'}, 'properties': {'probes': [{'name': 'p', 'properties': {'port': '?', 'protocol': 'Http'}}], 'loadBalancingRules': '?'}}"));

    Topology topology = decoder.build();

    assertThat(topology.get(PROBE, "p").unknownAttributes()).containsExactly("port");
    assertThat(topology.unplaced())
        .singleElement()
        .matches(it -> it.is(LOAD_BALANCING_RULE) && it.reason().endsWith("It depends on x."));
  }

  @Test
  void anUnknownMembershipIsUnplaced() {
    decoder.addRequest(
        NET + "networkInterfaces/nic",
        body(
            "{'properties': {'ipConfigurations': [{'name': 'a', 'properties': {'loadBalancerBackendAddressPools': [{'id': '?'}], 'applicationSecurityGroups': [{'id': 'NET/applicationSecurityGroups/web'}]}}]}}"));

    Topology topology = decoder.build();

    assertThat(topology.associations()).map(it -> it.target().name()).containsExactly("web");
    assertThat(topology.unplaced()).singleElement().matches(Unplaced::isAssociation);
  }

  @Test
  void theLaterRequestWinsAndAChildAloneBeatsItsParentsCopy() {
    String table = NET + "routeTables/t";
    String route =
        "{'name': 'r', 'properties': {'addressPrefix': '0.0.0.0/0', 'nextHopType': 'None'}}";
    decoder.addRequest(table + "/routes/r", body(route.replace("None", "Internet")));
    decoder.addRequest(table, body("{'properties': {'disableBgpRoutePropagation': false}}"));
    decoder.addRequest(
        table,
        body("{'properties': {'disableBgpRoutePropagation': true, 'routes': [" + route + "]}}"));

    Topology topology = decoder.build();

    assertThat(topology.get(ROUTE_TABLE, "t").bgpPropagation()).isFalse();
    assertThat(topology.get(ROUTE, "r").nextHop()).isEqualTo(Route.NextHop.INTERNET);
  }

  @Test
  void theFilterOfATypeKeepsNoSecret() {
    Node.Filter vm = ArmDecoder.fieldsOf("microsoft.compute/virtualmachines");

    assertThat(vm.inside("OSPROFILE").inside("computerName")).isNotNull();
    assertThat(vm.inside("osProfile").inside("adminPassword")).isNull();
  }

  @Test
  void aPrivateEndpointTakesInItsNic() {
    decoder.addResponse(
        decoder.response(
            body(
                "{'id': 'NET/networkInterfaces/pe.nic', 'properties': {'privateEndpoint': {'id': 'NET/privateEndpoints/pe'}, 'ipConfigurations': [{'name': 'a', 'properties': {'privateIPAddress': '10.0.0.7'}}]}}")));
    decoder.addResponse(
        decoder.response(
            body(
                "{'id': 'NET/privateEndpoints/pe', 'properties': {'subnet': {'id': 'NET/virtualNetworks/v/subnets/s'}}}")));

    Topology topology = decoder.build();

    assertThat(topology.all(NIC)).isEmpty();
    assertThat(topology.get(PRIVATE_ENDPOINT, "pe").privateAddresses())
        .containsExactly(IpAddress.parse("10.0.0.7"));
    assertThat(topology.get(PRIVATE_ENDPOINT, "pe").knows(NetworkService.PRIVATE_ADDRESSES))
        .isTrue();
  }

  @Test
  void aSecurityGroupListedWithoutItsPropertiesMayHaveAnyRule() {
    decoder.addResponse(
        decoder.response(body("{'id': 'NET/networkSecurityGroups/nsg', 'properties': null}")));

    assertThat(decoder.build().unplaced()).singleElement().matches(it -> it.is(SECURITY_RULE));
  }
}
