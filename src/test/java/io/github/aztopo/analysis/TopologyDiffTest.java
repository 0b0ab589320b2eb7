package io.github.aztopo.analysis;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.testing.Cases.network;
import static io.github.aztopo.testing.Cases.tiers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.External;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Monitor;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.OutboundRule;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.ProbeProtocol;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.model.Vm;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TopologyDiffTest {
  private static final String GROUP = "/subscriptions/s1/resourceGroups/";

  private static Topology of(Resource.Builder... resources) {
    Topology.Builder topology = network();
    Stream.of(resources).forEach(topology::add);
    return topology.build();
  }

  private static String diff(Topology before, Topology after) {
    return TopologyDiff.between(before, after).toString();
  }

  private static void assertSame(Topology one, Topology other) {
    assertThat(diff(one, other)).isEqualTo("No differences.");
    assertThat(diff(other, one)).isEqualTo("No differences.");
  }

  private static TrafficManagerProfile.Builder profile(RoutingMethod method) {
    return TrafficManagerProfile.named("tm").routingMethod(method);
  }

  @Test
  void listsWhatIsAddedChangedAndRemoved() {
    Topology deployed =
        tiers().add(Probe.named("app-lb/http").port(80)).add(PublicIp.named("old-ip")).build();
    Topology intended =
        tiers()
            .add(Probe.named("app-lb/http").port(8080).protocol(ProbeProtocol.HTTP).path("/up"))
            .add(Nic.named("spare-nic").inSubnet("db"))
            .add(Association.toPool("app-poc-1-nic/ipconfig1", "app-lb/app-address-pool"))
            .build();

    TopologyDiff diff = TopologyDiff.between(deployed, intended);

    assertThat(diff.isEmpty()).isFalse();
    assertThat(diff.added()).containsExactly(intended.get(NIC, "spare-nic"));
    assertThat(diff.removed()).containsExactly(deployed.get(PUBLIC_IP, "old-ip"));
    assertThat(diff.addedAssociations()).isEqualTo(intended.associations());
    assertThat(diff)
        .hasToString(
            """
            + NIC spare-nic
            + association app-poc-1-nic/ipconfig1 -> backend pool app-lb/app-address-pool
            ~ probe app-lb/http
                path: (none) -> /up
                port: 80 -> 8080
                protocol: Tcp -> Http
            - public IP old-ip
            opens: app-poc-1, app-poc-2 and 4 more to app-lb on tcp/22
            closes: app-poc-1 to internet on all
            2 added, 1 changed, 1 removed.""");
  }

  @Test
  void servesAsAnAssertion() {
    Topology intended = tiers().build();
    Topology deployed = intended.withSubscription("s1");

    TopologyDiff diff = TopologyDiff.between(deployed, intended);
    assertTrue(diff.isEmpty() && diff.notCompared().isEmpty(), diff::toString);
  }

  @Test
  void comparesInlineChildrenAndNestedValuesOneByOne() {
    Topology before =
        of(
            Nic.named("n").inSubnet("app"),
            profile(RoutingMethod.WEIGHTED).putTag("env", "prod").putTag("team", "a"));
    Topology after =
        of(
            Nic.named("n")
                .inSubnet("db")
                .addIpConfiguration(IpConfiguration.named("b").subnet("db")),
            profile(RoutingMethod.WEIGHTED)
                .putTag("ENV", "Prod\n+ VM forged")
                .putTag("Team", "a")
                .monitor(Monitor.builder().port(8443).build()));

    assertThat(diff(before, after))
        .isEqualTo(
            """
            + IP configuration n/b
            ~ IP configuration n/ipconfig1
                subnet: poc-vnet/app -> poc-vnet/db
            ~ Traffic Manager profile tm
                monitor.port: 443 -> 8443
                tags.ENV: prod -> Prod\\n+ VM forged
            1 added, 2 changed, 0 removed.""");
  }

  @Test
  void namesTheGroupWhenOnlyThatTellsTwoResourcesApart() {
    assertThat(diff(of(PublicIp.named("a/ip")), of(PublicIp.named("b/ip"))))
        .startsWith("+ public IP b/ip\n- public IP a/ip\n");
  }

  @Test
  void aMissingSubscriptionIsNoDifferenceButAnotherOneIs() {
    Topology.Builder tiers =
        tiers().add(Association.toPool("app-poc-1-nic/ipconfig1", "app-lb/app-address-pool"));
    assertSame(tiers.build(), tiers.build().withSubscription("s1"));

    TopologyDiff moved =
        TopologyDiff.between(of().withSubscription("s1"), of().withSubscription("s2"));
    assertThat(moved.added()).hasSize(3);
    assertThat(moved.removed()).hasSize(3);
  }

  @Test
  void aDeclaredExternalMatchesAFullIdOutsideTheInput() {
    String pool = GROUP + "hub/providers/Microsoft.Network/loadBalancers/lb/backendAddressPools/p";
    Nic.Builder nic = Nic.named("n").inSubnet("app");
    assertSame(
        network()
            .add(nic)
            .add(External.of(LOAD_BALANCER, "hub/lb"))
            .add(Association.toPool("n/ipconfig1", "lb/p"))
            .build(),
        network().add(nic).add(Association.toPool("n/ipconfig1", pool)).build());
  }

  @Test
  void aRespelledNameOrWholeGroupIsAWarning() {
    Topology before = of(Vm.named("rg/a"), Vm.named("rg/b"));

    assertThat(diff(before, of(Vm.named("RG/a"), Vm.named("RG/B"))))
        .isEqualTo(
            """
            warning: The VM B was spelled b. Terraform compares letter case, and may replace it. Keep the old spelling.
            warning: The resource group RG was spelled rg. Terraform compares letter case, and may replace all that is in it. Keep the old spelling.
            No differences.\
            """);
    assertSame(before, of(Vm.named("RG/a"), Vm.named("rg/b")));
  }

  @Test
  void letterCaseAndOrderAreNoDifference() {
    assertSame(
        of(
            Vm.named("web").size("Standard_B2s").availabilitySet("SET"),
            OutboundRule.named("lb/out").addFrontend("a").addFrontend("b").pool("p")),
        of(
            Vm.named("TEST-RG/web").size("standard_b2s").availabilitySet("set").region("East US"),
            OutboundRule.named("lb/out").addFrontend("B").addFrontend("a").pool("P")));
  }

  @Test
  void theOrderOfNicsAndDnsServersMatters() {
    assertThat(
            diff(
                of(
                    Vm.named("vm").addNic("a").addNic("b"),
                    VirtualNetwork.named("v").addDnsServer("1.1.1.1").addDnsServer("2.2.2.2")),
                of(
                    Vm.named("vm").addNic("b").addNic("a"),
                    VirtualNetwork.named("v").addDnsServer("2.2.2.2").addDnsServer("1.1.1.1"))))
        .contains("nics: [a, b] -> [b, a]", "dnsServers: [1.1.1.1, 2.2.2.2] -> [2.2.2.2, 1.1.1.1]");
  }

  @Test
  void whatAnApplyDecidesIsNoDifference() {
    IpAddress assigned = IpAddress.parse("10.0.1.4");
    assertSame(
        of(
            Nic.named("n")
                .addIpConfiguration(
                    IpConfiguration.named("c").subnet("app").addUnknownAttribute("privateAddress")),
            PublicIp.named("ip"),
            Vm.named("vm"),
            profile(RoutingMethod.WEIGHTED),
            Endpoint.named("tm/e").publicIp("ip")),
        of(
            Nic.named("n")
                .addIpConfiguration(
                    IpConfiguration.named("c").subnet("app").privateAddress(assigned)),
            PublicIp.named("ip").address(IpAddress.parse("203.0.113.1")),
            Vm.named("vm").computerName("VM"),
            profile(RoutingMethod.WEIGHTED).maxReturn(0),
            Endpoint.named("tm/e").publicIp("ip").priority(1).location(Region.of("eastus"))));
  }

  @Test
  void azuresOwnDefaultsAreNoDifference() {
    Topology unstated =
        of(profile(RoutingMethod.MULTI_VALUE), Endpoint.named("tm/e").childProfile("child"));
    assertSame(
        unstated,
        of(
            profile(RoutingMethod.MULTI_VALUE)
                .maxReturn(2)
                .monitor(Monitor.builder().addStatusRange("200-200").build()),
            Endpoint.named("tm/e")
                .childProfile("child")
                .minChildEndpoints(1)
                .minChildEndpointsIpv4(0)));
    assertThat(diff(unstated, of(profile(RoutingMethod.MULTI_VALUE).maxReturn(6))))
        .contains("maxReturn: 2 -> 6");
  }

  @Test
  void aStaticAddressIsCompared() {
    Function<String, Topology> at =
        address ->
            of(
                Nic.named("n")
                    .addIpConfiguration(IpConfiguration.named("c").staticAddress(address)));
    assertThat(diff(at.apply("10.0.1.4"), at.apply("10.0.1.5")))
        .contains("privateAddress: 10.0.1.4 -> 10.0.1.5");
  }

  @Test
  void whatAnInputDoesNotTellIsListedAndIsNoDifference() {
    TopologyDiff diff =
        TopologyDiff.between(
            of(
                PublicIp.named("ip").sku(Sku.UNKNOWN),
                Vm.named("vm").addNic("n").zone("1").size("Standard_B2s").putTag("a", "b"),
                profile(RoutingMethod.PRIORITY),
                Endpoint.named("tm/e").host("example.com")),
            of(
                PublicIp.named("ip"),
                Vm.named("vm").addNic(Ref.unknown(NIC)).addUnknownAttributes("zone", "tags"),
                profile(RoutingMethod.PRIORITY),
                Endpoint.named("tm/e").host("example.com").priority(7)));

    assertThat(diff.isEmpty()).isTrue();
    assertThat(diff)
        .hasToString(
            """
            ? For the public IP ip, the old topology does not tell: sku.
            ? For the VM vm, the new topology does not tell: nics, size, tags, zone.
            ? For the Traffic Manager endpoint tm/e, the old topology does not tell: priority.
            No differences found, 3 not compared.""");
  }

  @Test
  void twoUnknownsAreNotTakenAsEqual() {
    Topology plan = of(Vm.named("vm").addNic(Ref.unknown(NIC)));
    assertThat(TopologyDiff.between(plan, plan).notCompared()).hasSize(2);
  }

  @Test
  void somethingUnplacedMayBeWhatSeemsRemoved() {
    Topology state =
        tiers()
            .add(Probe.named("app-lb/http").port(80))
            .add(Probe.named("db-lb/http").port(80))
            .add(Association.toPool("app-poc-1-nic/ipconfig1", "app-lb/app-address-pool"))
            .build();
    Optional<Ref<?>> appLb = Optional.of(state.get(LOAD_BALANCER, "app-lb").id());
    Topology plan =
        tiers()
            .add(
                new Unplaced(
                    Optional.of(PROBE), Optional.empty(), appLb, Origin.ofAddress("p"), "Unknown."))
            .add(
                new Unplaced(
                    Optional.empty(), Optional.empty(), appLb, Origin.ofAddress("a"), "Unknown."))
            .build();

    TopologyDiff diff = TopologyDiff.between(state, plan);

    assertThat(diff.removed()).containsExactly(state.get(PROBE, "db-lb/http"));
    assertThat(diff.removedAssociations()).isEmpty();
    assertThat(diff.notCompared()).hasSize(4);
    assertThat(diff.warnings()).isEmpty();
  }

  @Test
  void aDataSourceIsComparedWithADefinitionButNeverAddedOrRemoved() {
    assertSame(of(PublicIp.named("ip")), of(PublicIp.named("ip").region("eastus").external(true)));
    assertSame(of(), of(PublicIp.named("ip").external(true)));
    assertThat(
            diff(of(PublicIp.named("ip")), of(PublicIp.named("ip").sku(Sku.BASIC).external(true))))
        .contains("sku: Standard -> Basic");
  }

  @Test
  void theChildrenOfAnExternalParentAreNotTakenAsComplete() {
    Topology.Builder external = network().add(External.of(LOAD_BALANCER, "test-rg/lb"));
    Topology without = external.build();

    TopologyDiff fromAzure =
        TopologyDiff.between(of(LoadBalancer.named("lb"), BackendPool.named("lb/p")), without);
    assertThat(fromAzure.isEmpty()).isTrue();
    assertThat(fromAzure.notCompared()).hasSize(2);

    assertThat(diff(external.add(BackendPool.named("lb/p")).build(), without))
        .startsWith("- backend pool lb/p\n");
  }

  @Test
  void comparesAScaleSetsTemplatesByName() {
    Function<String, Topology> in =
        pool ->
            of(
                ScaleSet.named("set")
                    .addIpConfiguration(
                        ScaleSetIpConfiguration.builder()
                            .nic("nic")
                            .name("ip")
                            .addPool(pool)
                            .build()));
    assertThat(diff(in.apply("lb/a"), in.apply("lb/b")))
        .contains("ipConfigurations.nic/ip.pools: [lb/a] -> [lb/b]");
  }
}
