package io.github.aztopo.terraform.read;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_LISTENER;
import static io.github.aztopo.model.ResourceType.NAT_GATEWAY;
import static io.github.aztopo.model.ResourceType.NETWORK_GATEWAY;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.ROUTE_TABLE;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.terraform.read.States.data;
import static io.github.aztopo.terraform.read.States.managed;
import static io.github.aztopo.terraform.read.States.plan;
import static io.github.aztopo.terraform.read.States.planned;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Security groups, routes, NAT, gateways and services, in states and plans. */
class NetworkControlsTest {
  private static final String GROUP = "NET/networkSecurityGroups/nsg";
  private static final String WEB = "NET/virtualNetworks/vnet/subnets/web";
  private static final String WEB_SUBNET = managed("subnet", "'id': '" + WEB + "'");
  private static final String LINK = "subnet_network_security_group_association";
  private static final String NEW_GROUP =
      planned(
          "network_security_group",
          "nsg",
          "'name': 'nsg', 'resource_group_name': 'rg'",
          "'id': true, 'security_rule': true");
  private static final String NEW_SUBNET =
      planned(
          "subnet",
          "web",
          "'name': 'web', 'resource_group_name': 'rg', 'virtual_network_name': 'vnet'",
          "'id': true");
  private static final String NEW_LINK =
      planned(LINK, "web", "", "'subnet_id': true, 'network_security_group_id': true");

  private static String rule(String name, int priority) {
    return "'name': '"
        + name
        + "', 'priority': "
        + priority
        + ", 'access': 'Allow', 'direction': 'Inbound', 'protocol': 'Tcp', 'source_address_prefix': '*',"
        + " 'source_port_range': '*', 'destination_port_range': '', 'destination_port_ranges': ['80', '443']";
  }

  @Test
  void aRuleOfItsOwnBeatsItsGroupsCopyAndTheOthersStay() {
    Topology topology =
        States.of(
            managed(
                "network_security_group",
                "'id': '"
                    + GROUP
                    + "', 'security_rule': [{"
                    + rule("Own", 100)
                    + "}, {"
                    + rule("inline", 200)
                    + "}]"),
            managed(
                "network_security_rule",
                "'id': '" + GROUP + "/securityRules/own', " + rule("own", 150)));

    assertThat(topology.all(SECURITY_RULE))
        .map(
            it ->
                it.name()
                    + it.priority()
                    + it.allSources()
                    + it.sourcePorts()
                    + it.destinationPorts())
        .containsExactly("inline200[*][][443, 80]", "own150[*][][443, 80]");
  }

  @Test
  void aLinkResourceAppliesWhereverItStands() {
    String link =
        managed(LINK, "'subnet_id': '" + WEB + "', 'network_security_group_id': '" + GROUP + "'");

    assertThat(States.of(link, WEB_SUBNET)).isEqualTo(States.of(WEB_SUBNET, link));
    assertThat(States.of(link, WEB_SUBNET).get(SUBNET, "web").securityGroup().map(Ref::name))
        .contains("nsg");
    Subnet elsewhere = States.of(link).get(SUBNET, "web");
    assertThat(elsewhere.external()).isTrue();
    assertThat(elsewhere.securityGroup().map(Ref::name)).contains("nsg");
    assertThat(elsewhere.unknownAttributes()).contains("prefixes", "routeTable");
  }

  @Test
  void theNetworksCopyOfASubnetTellsOnlyOfAGroupFromOutside() {
    String network =
        managed(
            "virtual_network",
            "'id': 'NET/virtualNetworks/vnet', 'subnet': [{'name': 'web', 'security_group': '"
                + GROUP
                + "'}]");
    String group = managed("network_security_group", "'id': '" + GROUP + "'");

    assertThat(States.of(network, WEB_SUBNET).get(SUBNET, "web").securityGroup()).isPresent();
    assertThat(States.of(network, WEB_SUBNET, group).get(SUBNET, "web").securityGroup()).isEmpty();
  }

  @Test
  void aPlanResolvesALinkThroughItsReferences() {
    Topology topology =
        plan(
            "{'address': 'azurerm_"
                + LINK
                + ".web', 'expressions': {"
                + "'subnet_id': {'references': ['azurerm_subnet.web.id', 'azurerm_subnet.web']},"
                + "'network_security_group_id': {'references': ['azurerm_network_security_group.nsg.id', 'azurerm_network_security_group.nsg']}}}",
            NEW_GROUP,
            NEW_SUBNET,
            NEW_LINK);

    assertThat(topology.get(SUBNET, "web").securityGroup())
        .contains(topology.get(SECURITY_GROUP, "nsg").id());
    assertThat(topology.unplaced()).isEmpty();
  }

  @Test
  void aLinkWhoseSubjectIsUnknownCouldBeAnySubnets() {
    Subnet subnet = plan("", NEW_GROUP, NEW_SUBNET, NEW_LINK).get(SUBNET, "web");

    assertThat(subnet.knows(Subnet.SECURITY_GROUP)).isFalse();
    assertThat(subnet.knows(Subnet.ROUTE_TABLE)).isTrue();
  }

  @Test
  void rulesThatAreWrittenButUnknownAreUnplaced() {
    Topology topology =
        plan(
            "{'address': 'azurerm_network_security_group.nsg', 'expressions': {'security_rule': {'references': ['local.rules']}}}",
            NEW_GROUP);

    assertThat(topology.unplaced()).singleElement().matches(it -> it.is(SECURITY_RULE));
  }

  @Test
  void anApplicationSecurityGroupTakesEveryIpv4Configuration() {
    String join =
        managed(
            "network_interface_application_security_group_association",
            "'network_interface_id': 'NET/networkInterfaces/nic', 'application_security_group_id': 'NET/applicationSecurityGroups/web'");
    String nic =
        managed(
            "network_interface",
            "'id': 'NET/networkInterfaces/nic', 'ip_configuration': [{'name': 'a', 'primary': true}, {'name': 'b'}, {'name': 'six', 'private_ip_address_version': 'IPv6'}]");

    assertThat(States.of(join, nic).associations())
        .map(it -> it.ipConfiguration().name())
        .containsExactly("a", "b");
    assertThat(States.of(join).unplaced()).singleElement().matches(Unplaced::isAssociation);
  }

  @Test
  void theOlderArgumentForRoutePropagationSaysTheOpposite() {
    Topology topology =
        States.of(
            managed(
                "route_table", "'id': 'NET/routeTables/t', 'disable_bgp_route_propagation': true"));

    assertThat(topology.get(ROUTE_TABLE, "t").bgpPropagation()).isFalse();
  }

  @Test
  void aDataSourceTellsTheLinksThatItHas() {
    Subnet subnet =
        States.of(
                data("subnet", "'id': '" + WEB + "', 'network_security_group_id': '" + GROUP + "'"))
            .get(SUBNET, "web");

    assertThat(subnet.securityGroup()).isPresent();
    assertThat(subnet.knows(Subnet.NAT_GATEWAY)).isFalse();
  }

  @Test
  void aGatewayAndAVpnKeepNoCertificateOrKey() {
    Topology topology =
        States.of(
            managed(
                "application_gateway",
                """
                'id': 'NET/applicationGateways/gw', 'sku': [{'name': 'Standard_v2', 'capacity': 0}],
                'autoscale_configuration': [{'min_capacity': 0, 'max_capacity': 4}],
                'frontend_port': [{'name': 'secure', 'port': 8443}],
                'http_listener': [{'name': 'l', 'protocol': 'Https', 'frontend_port_name': 'Secure', 'frontend_ip_configuration_name': 'f', 'host_name': 'a.example.com'}],
                'ssl_certificate': [{'name': 'c', 'data': 'CANARY', 'password': 'CANARY'}]
                """),
            managed(
                "virtual_network_gateway",
                """
                'id': 'NET/virtualNetworkGateways/vpn', 'vpn_client_configuration': [{'radius_server_secret': 'CANARY'}],
                'ip_configuration': [{'subnet_id': 'NET/virtualNetworks/v/subnets/GatewaySubnet', 'public_ip_address_id': 'NET/publicIPAddresses/a'},
                  {'subnet_id': 'NET/virtualNetworks/v/subnets/GatewaySubnet', 'public_ip_address_id': 'NET/publicIPAddresses/b'}]
                """));

    assertThat(topology.get(APP_GATEWAY_LISTENER, "l").port()).isEqualTo(8443);
    assertThat(topology.get(APP_GATEWAY_LISTENER, "l").hosts()).containsExactly("a.example.com");
    assertThat(topology.get(APPLICATION_GATEWAY, "gw").minCapacity()).hasValue(0);
    assertThat(topology.get(NETWORK_GATEWAY, "vpn").references())
        .map(Ref::name)
        .containsExactly("GatewaySubnet", "a", "b");
    assertThat(TopologyDocument.toYaml(topology)).doesNotContain("CANARY");
  }

  @Test
  void aSensitiveSetOfRulesHidesOnlyItsFreeText() {
    Topology topology =
        States.read(
            "{'format_version': '1.0', 'values': {'root_module': {'resources': [{'mode': 'managed', 'type': 'azurerm_network_security_group', 'name': 'a',"
                + "'values': {'id': '"
                + GROUP
                + "', 'security_rule': [{'description': 'CANARY', "
                + rule("r", 100)
                + "}]},"
                + "'sensitive_values': {'security_rule': true}}]}}}");

    assertThat(topology.get(SECURITY_RULE, "r").unknownAttributes()).containsExactly("description");
    assertThat(TopologyDocument.toYaml(topology)).doesNotContain("CANARY");
  }

  private static String groupOnWeb(String group) {
    return managed(
        LINK, "'subnet_id': '" + WEB + "', 'network_security_group_id': '" + group + "'");
  }

  private static Subnet mergedWeb(Topology... states) {
    return Topology.merge(List.of(states)).get(SUBNET, "web");
  }

  @Test
  void linksFromOtherStatesReachTheSubnet() {
    Topology network = States.of(WEB_SUBNET);
    Topology security = States.of(groupOnWeb(GROUP));
    Topology routing =
        States.of(
            managed(
                "subnet_route_table_association",
                "'subnet_id': '" + WEB + "', 'route_table_id': 'NET/routeTables/routes'"));

    for (Subnet web :
        List.of(
            mergedWeb(network, security, routing),
            mergedWeb(routing, security, network),
            mergedWeb(security, routing))) {
      assertThat(web.securityGroup().map(Ref::name)).contains("nsg");
      assertThat(web.routeTable().map(Ref::name)).contains("routes");
      assertThat(web.knows(Subnet.ROUTE_TABLE)).isTrue();
    }
    assertThat(mergedWeb(security, network).external()).isFalse();
    assertThat(mergedWeb(security, network).knows(Subnet.NAT_GATEWAY)).isTrue();
  }

  @Test
  void linksFromAnotherStateReachANicAndANatGateway() {
    String nic = "NET/networkInterfaces/nic";
    String nat = "NET/natGateways/nat";
    String address =
        "'nat_gateway_id': '" + nat + "', 'public_ip_address_id': 'NET/publicIPAddresses/";
    Topology merged =
        Topology.merge(
            List.of(
                States.of(
                    managed("network_interface", "'id': '" + nic + "'"),
                    managed("nat_gateway", "'id': '" + nat + "'"),
                    managed("nat_gateway_public_ip_association", address + "b'")),
                States.of(
                    managed(
                        "network_interface_security_group_association",
                        "'network_interface_id': '"
                            + nic
                            + "', 'network_security_group_id': '"
                            + GROUP
                            + "'"),
                    managed("nat_gateway_public_ip_association", address + "a'"))));

    assertThat(merged.get(NIC, "nic").securityGroup().map(Ref::name)).contains("nsg");
    assertThat(merged.get(NAT_GATEWAY, "nat").publicIps()).map(Ref::name).containsExactly("a", "b");
    assertThat(merged.get(NAT_GATEWAY, "nat").publicIpPrefixes()).isEmpty();
  }

  @Test
  void aLinkOnWhichStatesDisagreeIsUnknown() {
    Topology first = States.of(groupOnWeb(GROUP));
    Topology second = States.of(groupOnWeb(GROUP + "2"));
    assertThat(mergedWeb(States.of(WEB_SUBNET), first, second).knows(Subnet.SECURITY_GROUP))
        .isFalse();

    Topology reader =
        States.of(
            data("subnet", "'id': '" + WEB + "', 'network_security_group_id': '" + GROUP + "'"));
    Topology parted =
        States.of(WEB_SUBNET, managed("network_security_group", "'id': '" + GROUP + "'"));
    assertThat(mergedWeb(parted, reader).knows(Subnet.SECURITY_GROUP)).isFalse();
    assertThat(
            mergedWeb(States.of(WEB_SUBNET, groupOnWeb(GROUP + "2")), reader)
                .securityGroup()
                .map(Ref::name))
        .contains("nsg2");
  }

  @Test
  void aRuleThatIsDeclaredTwiceLoadsWithWhatDiffersUnknown() {
    String id = "'id': '" + GROUP + "/securityRules/ssh', ";
    Topology topology =
        States.of(
            managed("network_security_rule", id + rule("ssh", 100)),
            managed("network_security_rule", id + rule("ssh", 200)).replace("'this'", "'again'"));

    assertThat(topology.get(SECURITY_RULE, "ssh").unknownAttributes()).containsExactly("priority");
    assertThat(topology.warnings())
        .singleElement()
        .asString()
        .contains("rg/nsg/ssh is declared 2 times", "azurerm_network_security_rule.again");
  }
}
