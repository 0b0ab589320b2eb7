package io.github.aztopo.model;

import static io.github.aztopo.model.ResourceType.APP_GATEWAY_LISTENER;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_RULE;
import static io.github.aztopo.model.ResourceType.BASTION;
import static io.github.aztopo.model.ResourceType.FIREWALL;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.aztopo.Topologies;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.document.RandomTopologies;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.SecurityRule.IpProtocol;
import io.github.aztopo.report.DiffReport;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Security groups, routes, peerings, application gateways and the services beside them. */
class TrafficTypesTest {
  private static Topology.Builder builder() {
    return Topology.builder().resourceGroup("shop").region("eastus");
  }

  private static Topology.Builder hubAndSpoke() {
    return builder()
        .add(VirtualNetwork.named("hub").addPrefix("10.0.0.0/16"))
        .add(Subnet.named("hub/AzureFirewallSubnet").addPrefix("10.0.0.0/26"))
        .add(VirtualNetwork.named("spoke").addPrefix("10.1.0.0/16"))
        .add(Subnet.named("spoke/gateway").addPrefix("10.1.0.0/24"))
        .add(
            Subnet.named("spoke/web")
                .addPrefix("10.1.1.0/24")
                .securityGroup("web-nsg")
                .routeTable("via-hub"))
        .add(Peering.named("hub/to-spoke").remoteNetwork("spoke"))
        .add(Peering.named("spoke/to-hub").remoteNetwork("hub").allowForwardedTraffic(true))
        .add(PublicIp.named("fw-ip"))
        .add(PublicIp.named("gw-ip"))
        .add(
            NetworkService.named(FIREWALL, "fw")
                .addSubnet("AzureFirewallSubnet")
                .addPrivateAddress("10.0.0.4")
                .addPublicIp("fw-ip"))
        .add(RouteTable.named("via-hub"))
        .add(Route.named("via-hub/default").prefix("0.0.0.0/0").viaAppliance("10.0.0.4"))
        .add(ApplicationSecurityGroup.named("web-servers"))
        .add(SecurityGroup.named("web-nsg"))
        .add(
            SecurityRule.named("web-nsg/from-gateway")
                .allow(100)
                .protocol(IpProtocol.TCP)
                .source("10.1.0.0/24")
                .addDestinationGroup("web-servers")
                .addDestinationPort("8080"))
        .add(
            ApplicationGateway.named("gw")
                .subnet("gateway")
                .capacity(2)
                .addFrontend(AppGatewayFrontend.named("public").publicIp("gw-ip"))
                .addListener(AppGatewayListener.named("http").frontend("public"))
                .addRule(
                    AppGatewayRule.named("web")
                        .priority(100)
                        .listener("http")
                        .pool("web")
                        .setting("http"))
                .addSetting(AppGatewaySetting.named("http").port(8080)))
        .add(AppGatewayPool.named("gw/web"))
        .add(Nic.named("web-1-nic").inSubnet("web"))
        .add(Vm.named("web-1").addNic("web-1-nic"))
        .add(Association.toAppGatewayPool("web-1-nic/ipconfig1", "gw/web"))
        .add(Association.toApplicationSecurityGroup("web-1-nic/ipconfig1", "web-servers"));
  }

  @Test
  void theExampleDocumentIsTheSameAsInJava() {
    assertThat(Topologies.read(Path.of("examples", "documents", "hub-and-spoke.yaml")))
        .isEqualTo(hubAndSpoke().build());
  }

  @Test
  void aBareNameInAGatewayMeansItsOwnPart() {
    Topology topology =
        hubAndSpoke()
            .add(
                ApplicationGateway.named("other")
                    .addPool(AppGatewayPool.named("web"))
                    .addRule(AppGatewayRule.named("web").listener("http").pool("web")))
            .build();
    AppGatewayRule rule = topology.get(APP_GATEWAY_RULE, "other/web");

    assertThat(
            topology.referrers(topology.get(APP_GATEWAY_POOL, "other/web").id(), APP_GATEWAY_RULE))
        .containsExactly(rule);
    assertThat(topology.status(rule.listener())).isEqualTo(RefStatus.DANGLING);
    assertThat(topology.children(rule.gateway(), APP_GATEWAY_LISTENER)).isEmpty();
  }

  @Test
  void aNicHasLinksOfItsOwnBesideThoseOfItsIpConfigurations() {
    Topology topology =
        hubAndSpoke().add(Nic.named("n").inSubnet("web").securityGroup("web-nsg")).build();
    Ref<SecurityGroup> group = topology.get(SECURITY_GROUP, "web-nsg").id();

    assertThat(topology.get(NIC, "n").references()).containsExactly(group);
    assertThat(topology.referrers(group, NIC)).containsExactly(topology.get(NIC, "n"));
  }

  @Test
  void whatIsOnlyDescribedIsNotKnownToLackASecurityGroup() {
    Subnet own = Subnet.named("v/s").build();
    Subnet described = own.toBuilder().external(true).build();

    assertThat(own.knows(Subnet.SECURITY_GROUP)).isTrue();
    assertThat(described.knows(Subnet.SECURITY_GROUP)).isFalse();
    assertThat(described.toBuilder().securityGroup("nsg").build().knows(Subnet.SECURITY_GROUP))
        .isTrue();
    assertThat(Nic.named("n").external(true).build().knows(Nic.SECURITY_GROUP)).isFalse();
  }

  @Test
  void servicesOfTwoTypesMayShareAName() {
    Topology topology =
        builder()
            .subscription("s")
            .add(NetworkService.named(FIREWALL, "hub"))
            .add(NetworkService.named(BASTION, "hub"))
            .build();

    assertThat(topology.get(BASTION, "hub").id().azureId())
        .contains(
            "/subscriptions/s/resourceGroups/shop/providers/Microsoft.Network/bastionHosts/hub");
    assertThat(topology.resources()).hasSize(2);
  }

  @Test
  void whatAzureWouldRefuseLoadsAsWritten() {
    Topology topology =
        builder()
            .add(SecurityGroup.named("g"))
            .add(
                SecurityRule.named("g/r")
                    .deny(99)
                    .source("1.2.3")
                    .addSource("Internet")
                    .addDestinationPort("70000"))
            .build();
    SecurityRule rule = topology.get(SECURITY_RULE, "g/r");

    assertThat(rule.allSources()).containsExactly("1.2.3", "Internet");
    assertThat(rule.allDestinations()).containsExactly("*");
    assertThat(TopologyDocument.toYaml(topology)).contains("priority: 99", "1.2.3", "70000");
  }

  @Test
  void anApplicationSecurityGroupIsKeyedByNic() {
    assertThat(hubAndSpoke().build().associations())
        .extracting(Association::key)
        .containsExactly("shop/web-1-nic|shop/web-servers", "shop/web-1-nic/ipconfig1|shop/gw/web");
  }

  @Test
  void theIdOfATcpListenerIsUnderstood() {
    String gateway =
        "/subscriptions/s/resourceGroups/g/providers/Microsoft.Network/applicationGateways/gw";

    assertThat(Ref.parse(APP_GATEWAY_LISTENER, gateway + "/listeners/a"))
        .isEqualTo(Ref.parse(APP_GATEWAY_LISTENER, gateway + "/httpListeners/a"));
  }

  @Test
  void aDiffSeesChangesButNotRespellings() {
    SecurityRule rule = SecurityRule.named("web-nsg/ssh").allow(200).source("10.0.0.0/8").build();
    SecurityRule respelt =
        SecurityRule.named("web-nsg/ssh")
            .allow(200)
            .addSource("10.0.0.0/8")
            .destination("*")
            .addSourcePort("*")
            .build();
    Topology before = hubAndSpoke().add(rule).build();

    assertThat(TopologyDiff.between(before, hubAndSpoke().add(respelt).build()).isEmpty()).isTrue();
    assertThat(
            TopologyDiff.between(
                    before, hubAndSpoke().add(rule.toBuilder().source("Internet")).build())
                .toString())
        .contains("security rule web-nsg/ssh", "sources: [10.0.0.0/8] -> [Internet]");
  }

  @Test
  void aDiffReportNamesEachKindOfTarget() throws IOException {
    Topology after = hubAndSpoke().build();

    assertThat(DiffReport.json(TopologyDiff.between(after.without(any -> true), after)))
        .contains(
            "\"applicationGateway\": \"gw\"", "\"applicationSecurityGroup\": \"web-servers\"");
  }

  @Test
  void aDiffComparesPathRulesInOrder() {
    PathRule api = PathRule.named("api").addPath("/api/*").pool("web").build();
    PathRule all = PathRule.named("all").addPath("/*").pool("web").build();

    assertThat(
            TopologyDiff.between(
                    hubAndSpoke().add(AppGatewayPathMap.named("gw/m").addRules(api, all)).build(),
                    hubAndSpoke().add(AppGatewayPathMap.named("gw/m").addRules(all, api)).build())
                .toString())
        .contains("rules.1.paths: [/api/*] -> [/*]");
  }

  @Test
  void everyTypeSurvivesAnObjectMapper() throws IOException {
    ObjectMapper mapper = new ObjectMapper().registerModule(new AztopoModule());
    for (int seed = 0; seed < 10; seed++) {
      Topology topology = RandomTopologies.of(seed);
      assertThat(mapper.readValue(mapper.writeValueAsString(topology), Topology.class))
          .isEqualTo(topology);
    }
    assertThat(mapper.writeValueAsString(Association.toPool("n/c", "lb/p")))
        .isEqualTo("{\"ipConfiguration\":\"n/c\",\"pool\":\"lb/p\"}");
  }
}
