package io.github.aztopo.traffic;

import static io.github.aztopo.junit.MembershipAssert.assertMembership;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.FIREWALL;
import static io.github.aztopo.rules.RuleLanguage.appGatewayPools;
import static io.github.aztopo.rules.RuleLanguage.applicationGateways;
import static io.github.aztopo.rules.RuleLanguage.beBehind;
import static io.github.aztopo.rules.RuleLanguage.beInPool;
import static io.github.aztopo.rules.RuleLanguage.haveAtLeastMembers;
import static io.github.aztopo.rules.RuleLanguage.haveNoPublicEntry;
import static io.github.aztopo.rules.RuleLanguage.scaleSets;
import static io.github.aztopo.rules.RuleLanguage.spanZones;
import static io.github.aztopo.rules.RuleLanguage.surviveLossOfAnyVm;
import static io.github.aztopo.rules.RuleLanguage.vms;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.github.aztopo.Topologies;
import io.github.aztopo.analysis.DiffWarning;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.analysis.Outage;
import io.github.aztopo.analysis.Outage.Effect;
import io.github.aztopo.analysis.SinglePoints;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.diagram.Diagram;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.AppGatewayListener;
import io.github.aztopo.model.AppGatewayPathMap;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.AppGatewayProtocol;
import io.github.aztopo.model.AppGatewayRule;
import io.github.aztopo.model.AppGatewaySetting;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.ApplicationSecurityGroup;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PathRule;
import io.github.aztopo.model.Peering;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.RouteTable;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.model.Vm;
import io.github.aztopo.rules.NotChecked;
import io.github.aztopo.rules.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Application gateways and NAT gateways, as conditions, outages, diffs and diagrams see them. */
class GatewayTest {
  /**
   * A hub with a gateway. Spoke web has VMs web-1 and web-2, and spoke app has app-1 and app-2
   * behind a load balancer.
   */
  private static Topology.Builder estate() {
    Topology.Builder estate =
        Topology.builder()
            .resourceGroup("rg")
            .region("eastus")
            .add(PublicIp.named("edge"))
            .add(VirtualNetwork.named("hub").addPrefix("10.0.0.0/16"))
            .add(Subnet.named("hub/gateway").addPrefix("10.0.0.0/24"))
            .add(
                LoadBalancer.named("lb")
                    .addFrontend(
                        Frontend.named("f")
                            .subnet("app/vms")
                            .staticAddress("10.2.0.100")
                            .zones(List.of("1", "2", "3"))))
            .add(BackendPool.named("lb/api"))
            .add(BackendPool.named("lb/admin"))
            .add(LoadBalancingRule.named("lb/api").frontend("f").addPool("api").frontendPort(8080))
            .add(
                LoadBalancingRule.named("lb/admin").frontend("f").addPool("admin").frontendPort(22))
            .add(Association.toPool("app-1/ip", "lb/api"))
            .add(Association.toPool("app-2/ip", "lb/admin"));
    for (String spoke : List.of("web", "app")) {
      String range = spoke.equals("web") ? "10.1.0." : "10.2.0.";
      estate
          .add(VirtualNetwork.named(spoke).addPrefix(range + "0/16"))
          .add(Subnet.named(spoke + "/vms").addPrefix(range + "0/24"));
      estate
          .add(Peering.named("hub/" + spoke).remoteNetwork(spoke))
          .add(Peering.named(spoke + "/hub").remoteNetwork("hub"));
      for (int i = 1; i <= 2; i++) {
        String name = spoke + "-" + i;
        estate.add(
            Nic.named(name)
                .addIpConfiguration(
                    IpConfiguration.named("ip")
                        .subnet(spoke + "/vms")
                        .staticAddress(range + (3 + i))));
        estate.add(Vm.named(name).addNic(name).zone(Integer.toString(i)));
      }
    }
    return estate;
  }

  private static ApplicationGateway.Builder gateway(AppGatewayPool.Builder pool) {
    return ApplicationGateway.named("gw")
        .subnet("gateway")
        .addFrontend(AppGatewayFrontend.named("public").publicIp("edge"))
        .addListener(
            AppGatewayListener.named("https").frontend("public").protocol(AppGatewayProtocol.HTTPS))
        .addSetting(AppGatewaySetting.named("http").port(8080))
        .addPool(pool);
  }

  private static ApplicationGateway.Builder serving(AppGatewayPool.Builder pool) {
    return gateway(pool)
        .addRule(AppGatewayRule.named("site").listener("https").pool("p").setting("http"));
  }

  private static Topology listing(String... addresses) {
    AppGatewayPool.Builder pool = AppGatewayPool.named("p");
    Stream.of(addresses).forEach(pool::addAddress);
    return estate().add(serving(pool)).build();
  }

  private static List<String> failing(Rule rule, Topology topology) {
    assertThat(rule.evaluate(topology).notChecked()).isEmpty();
    return rule.evaluate(topology).findings().stream()
        .map(finding -> finding.subject().name())
        .toList();
  }

  private static List<String> lines(List<Effect> effects) {
    return effects.stream()
        .map(effect -> effect.resource().shortPath() + ": " + effect.reason())
        .toList();
  }

  @Test
  void aMemberHasAPublicEntryHoweverItJoins() {
    ScaleSetIpConfiguration template =
        ScaleSetIpConfiguration.builder()
            .nic("n")
            .name("ip")
            .subnet("web/vms")
            .addAppGatewayPool("gw/p")
            .build();
    Topology topology =
        estate()
            .add(serving(AppGatewayPool.named("p").addAddress("10.1.0.4")))
            .add(Association.toAppGatewayPool("app-2/ip", "gw/p"))
            .add(ScaleSet.named("set").instances(2).addIpConfiguration(template))
            .build();

    assertThat(failing(vms().should(haveNoPublicEntry()), topology))
        .containsExactly("app-2", "web-1");
    assertThat(failing(scaleSets().should(haveNoPublicEntry()), topology)).containsExactly("set");
    assertThat(failing(vms().should(beBehind("gw").and(beInPool("gw/p"))), topology))
        .containsExactly("app-1", "web-2");
    assertThat(topology.vmsIn(topology.get(APP_GATEWAY_POOL, "p").id()))
        .map(Vm::name)
        .containsExactly("app-2", "web-1");
    assertMembership(topology).hasExactly("gw", "web-1", "app-2", "set");
  }

  @Test
  void anInternalLoadBalancerPassesOnOnlyThePortThatTheGatewayCalls() {
    Topology topology = listing("10.2.0.100");

    assertThat(failing(vms().should(haveNoPublicEntry()), topology)).containsExactly("app-1");
    assertThat(lines(Outage.of(topology, Failure.vm("app-1")).down()))
        .contains("gw/site: gateway pool gw/p loses its only member: lb/api");
    assertThat(lines(Outage.of(topology, Failure.vm("app-2")).down()))
        .noneMatch(line -> line.startsWith("gw/"));
  }

  @Test
  void whatCouldHideAWayInIsNeverAPass() {
    Rule rule = vms().named("web-1").should(haveNoPublicEntry());
    Association member = Association.toAppGatewayPool("web-1/ip", "gw/p");

    assertThat(
            rule.evaluate(estate().add(gateway(AppGatewayPool.named("p"))).add(member).build())
                .notChecked())
        .hasSize(1);
    assertThat(
            rule.evaluate(
                    estate()
                        .add(serving(AppGatewayPool.named("p").addHost("web.internal")))
                        .build())
                .notChecked())
        .hasSize(1);
    assertThat(
            rule.evaluate(
                    estate()
                        .add(serving(AppGatewayPool.named("p").addUnknownAttribute("addresses")))
                        .build())
                .notChecked())
        .hasSize(1);
    assertThat(
            failing(
                rule,
                estate()
                    .add(serving(AppGatewayPool.named("p").addHost("shop.azurewebsites.net")))
                    .build()))
        .isEmpty();
  }

  @Test
  void anExportThatLeavesOutAGatewaysRulesIsNoAllClear() {
    Topology topology = Topologies.read(Path.of("src/test/resources/traffic/gateway-member.json"));

    assertThat(vms().should(haveNoPublicEntry()).evaluate(topology).notChecked())
        .map(NotChecked::reason)
        .containsExactly(
            "It should have no public entry, but the gateway rules of application gateway agw are not known.");
    assertThat(lines(SinglePoints.of(topology).unknown()))
        .containsExactly("agw: it may have rules that the input does not show");
  }

  @Test
  void aListedAddressIsNotTheLoadBalancersPoolAddressOfThatName() {
    Topology topology =
        estate()
            .add(PoolAddress.named("lb/admin/10.9.9.9").address("10.1.0.4").network("web"))
            .add(serving(AppGatewayPool.named("p").addAddress("10.9.9.9")))
            .build();

    assertThat(failing(vms().should(haveNoPublicEntry()), topology)).isEmpty();
    assertThat(Diagram.of(topology).mermaid()).contains("10.9.9.9<br>IP-based member");
  }

  @Test
  void poolConditionsJudgeAGatewaysPools() {
    Topology one = listing("10.1.0.4");
    Topology two = listing("10.1.0.4", "10.1.0.5");

    for (Rule rule :
        List.of(
            appGatewayPools().should(haveAtLeastMembers(2)),
            appGatewayPools().should(spanZones(2)),
            appGatewayPools().should(surviveLossOfAnyVm()))) {
      assertThat(failing(rule, one)).containsExactly("gw/p");
      assertThat(failing(rule, two)).isEmpty();
    }
    assertThat(failing(applicationGateways().should(haveNoPublicEntry()), two))
        .containsExactly("gw");
  }

  @Test
  void theOnlyMemberIsASinglePoint() {
    assertThat(SinglePoints.of(listing("10.1.0.4")).all())
        .filteredOn(point -> point.failure().equals(Failure.vm("web-1")))
        .flatMap(point -> lines(point.down()))
        .containsExactly("gw/site: gateway pool gw/p loses its only member: web-1");
    assertThat(
            lines(Outage.of(listing("10.1.0.4", "10.1.0.5"), Failure.zone("eastus/1")).degraded()))
        .containsExactly("gw/site: gateway pool gw/p loses 1 of 2 members: web-1");
  }

  @Test
  void aPathMapIsDownWhenOnePathIs() {
    PathRule api =
        PathRule.builder().name("api").addPath("/api/*").pool("api").setting("http").build();
    Topology topology =
        estate()
            .add(
                gateway(AppGatewayPool.named("p").addAddress("10.1.0.4"))
                    .addPool(AppGatewayPool.named("api").addAddress("10.1.0.5"))
                    .addPathMap(
                        AppGatewayPathMap.named("paths")
                            .addRule(api)
                            .defaultPool("p")
                            .defaultSetting("http"))
                    .addRule(AppGatewayRule.named("site").listener("https").pathMap("paths")))
            .build();

    assertThat(lines(Outage.of(topology, Failure.vm("web-2")).down()))
        .containsExactly("gw/site: gateway pool gw/api loses its only member: web-2");
    assertThat(Diagram.of(topology).dot())
        .contains(
            "frontend_public -> pool_api__2 [label=\"HTTPS 443 to 8080, /api/*\"]",
            "pool_api__2 -> machine_web_2 [label=\"10.1.0.5\"]");
  }

  @Test
  void aZonalGatewayFallsWithItsZoneAndTakesItsEndpointAlong() {
    Topology topology =
        estate()
            .add(serving(AppGatewayPool.named("p").addAddress("10.1.0.4")).addZone("3"))
            .add(TrafficManagerProfile.named("tm").routingMethod(RoutingMethod.PRIORITY))
            .add(Endpoint.named("tm/east").publicIp("edge"))
            .build();

    assertThat(lines(Outage.of(topology, Failure.zone("eastus/3")).down()))
        .contains("gw/site: application gateway gw is lost")
        .anyMatch(line -> line.startsWith("tm/east: "));
  }

  @Test
  void aZonalNatGatewayTakesAwayTheWayOut() {
    NatGateway.Builder nat = NatGateway.named("nat").addPublicIp("edge");
    Function<NatGateway.Builder, Outage> losingZone3 =
        gateway ->
            Outage.of(
                estate()
                    .add(Subnet.named("web/jobs").addPrefix("10.1.1.0/24").natGateway("nat"))
                    .add(gateway)
                    .build(),
                Failure.zone("eastus/3"));

    assertThat(lines(losingZone3.apply(nat).unknown()))
        .containsExactly("nat: it has no zone, so Azure may have put it in a lost one");
    assertThat(losingZone3.apply(nat.sku(Sku.STANDARD_V2)).unknown()).isEmpty();
    assertThat(lines(losingZone3.apply(nat.sku(Sku.STANDARD).addZone("3")).down()))
        .containsExactly("nat: it is lost; there is no way out to the internet from web/jobs");
  }

  @Test
  void aPathWhosePoolWasEmptyAlreadyIsNoWarning() {
    PathRule api =
        PathRule.builder().name("api").addPath("/api/*").pool("api").setting("http").build();
    Topology topology =
        estate()
            .add(
                gateway(AppGatewayPool.named("p").addAddress("10.1.0.4"))
                    .addPool(AppGatewayPool.named("api"))
                    .addPathMap(
                        AppGatewayPathMap.named("paths")
                            .addRule(api)
                            .defaultPool("p")
                            .defaultSetting("http"))
                    .addRule(AppGatewayRule.named("site").listener("https").pathMap("paths")))
            .build();

    assertThat(TopologyDiff.between(topology, topology).warnings()).isEmpty();
  }

  @Test
  void aDiffWarnsOfAPoolThatIsEmptiedOrReplaced() {
    Function<Topology, List<DiffWarning.Kind>> warnings =
        after ->
            Lists.transform(
                TopologyDiff.between(listing("10.1.0.4"), after).warnings(), DiffWarning::kind);

    assertThat(warnings.apply(listing())).containsExactly(DiffWarning.Kind.EMPTIED);
    assertThat(warnings.apply(listing("10.1.0.5"))).containsExactly(DiffWarning.Kind.REPLACED);
    assertThat(warnings.apply(listing("10.1.0.4", "10.1.0.5"))).isEmpty();
  }

  @Test
  void aDiagramJoinsTheHubToItsSpokes() {
    Topology topology =
        estate()
            .add(Subnet.named("hub/AzureFirewallSubnet").addPrefix("10.0.1.0/26").natGateway("nat"))
            .add(
                NetworkService.named(FIREWALL, "fw")
                    .addSubnet("AzureFirewallSubnet")
                    .addPrivateAddress("10.0.1.4"))
            .add(NatGateway.named("nat").addPublicIp("edge"))
            .add(RouteTable.named("out"))
            .add(Route.named("out/default").prefix("0.0.0.0/0").viaAppliance("10.0.1.4"))
            .add(SecurityGroup.named("jobs"))
            .add(SecurityGroup.named("spare"))
            .add(ApplicationSecurityGroup.named("front"))
            .add(Association.toApplicationSecurityGroup("web-1/ip", "front"))
            .add(
                Subnet.named("web/jobs")
                    .addPrefix("10.1.1.0/24")
                    .routeTable("out")
                    .securityGroup("jobs"))
            .build();

    assertThat(Diagram.of(topology).mermaid())
        .containsOnlyOnce("frame_hub <==>|\"peering\"| frame_web")
        .contains(
            "service_fw -.-|\"route 0.0.0.0/0\"| empty_jobs",
            "service_nat -.-|\"outbound\"| frame_azurefirewallsubnet",
            "10.1.1.0/24, NSG jobs, routes out",
            "web-1<br>zone 1<br>ASG front",
            "spare<br>security group")
        .doesNotContain("jobs<br>security group");
  }
}
