package io.github.aztopo.reach;

import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.reach.Reachability.ALLOWED;
import static io.github.aztopo.reach.Reachability.BLOCKED;
import static io.github.aztopo.reach.Reachability.UNKNOWN;
import static io.github.aztopo.reach.Shop.ask;
import static io.github.aztopo.reach.Shop.deciding;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.SecurityRule.Direction;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.engine.AddressSpace;
import io.github.aztopo.reach.engine.Group;
import io.github.aztopo.reach.engine.Network;
import io.github.aztopo.reach.engine.Party;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Cases that Microsoft's documentation works through, rebuilt, and some that are easy to get wrong.
 */
class WorkedExamplesTest {
  private static final String WEB =
      "web: {priority: 100, access: Allow, protocol: Tcp, source: Internet, destinationPorts: 80}";

  private static Topology twoLayers(String subnetRules, String nicRules) {
    return Shop.of(
        """
        networks:
          main:
            prefixes: 10.0.0.0/16
            subnets: {one: {prefixes: 10.0.0.0/24, securityGroup: outer}, two: 10.0.1.0/24, three: 10.0.2.0/24}
        securityGroups: {outer: {securityRules: {%s}}, inner: {securityRules: {%s}}}
        publicIps: [p1, p2, p3, p4]
        nics:
          both: {subnet: one, securityGroup: inner, publicIp: p1, allocation: Static, privateAddress: 10.0.0.4}
          subnet-only: {subnet: one, publicIp: p2}
          nic-only: {subnet: two, securityGroup: inner, publicIp: p3}
          neither: {subnet: three, publicIp: p4}
        """
            .formatted(subnetRules, nicRules));
  }

  private static List<String> allowed(Function<String, Answer> question) {
    return Stream.of("both", "subnet-only", "nic-only", "neither")
        .filter(nic -> question.apply(nic).verdict() == ALLOWED)
        .toList();
  }

  @Test
  void everySecurityGroupOnTheWayMustAllow() {
    String noWeb = "no: {priority: 100, access: Deny, direction: Outbound, destinationPorts: 80}";

    assertThat(allowed(nic -> ask(twoLayers(WEB, WEB), "internet", nic, "80")))
        .containsExactly("both", "subnet-only", "nic-only");
    assertThat(allowed(nic -> ask(twoLayers(WEB, ""), "internet", nic, "80")))
        .containsExactly("subnet-only");
    assertThat(allowed(nic -> ask(twoLayers("", WEB), "internet", nic, "80")))
        .containsExactly("nic-only");
    assertThat(allowed(nic -> ask(twoLayers(noWeb, ""), nic, "internet", "80")))
        .containsExactly("nic-only", "neither");
    assertThat(allowed(nic -> ask(twoLayers("", noWeb), nic, "internet", "80")))
        .containsExactly("subnet-only", "neither");
    assertThat(
            ask(twoLayers("no: {priority: 100, access: Deny}", ""), "both", "subnet-only", "80")
                .verdict())
        .isEqualTo(BLOCKED);
  }

  @Test
  void theSubnetAllowsAndTheNicDenies() {
    Answer answer =
        ask(
            twoLayers("", "no: {priority: 100, access: Deny, source: VirtualNetwork}"),
            "10.0.1.0/26",
            "10.0.0.4",
            "80");

    assertThat(answer.verdict()).isEqualTo(BLOCKED);
    assertThat(answer.firstPath().hops().stream().flatMap(hop -> hop.rule().stream()))
        .containsSubsequence("AllowVnetInBound", "no");
  }

  @Test
  void theDefaultRulesLetOutToPublicAddressesOnly() {
    Topology topology = twoLayers("", "");
    Network network = Network.of(topology);
    Group hosts = network.groupsOf(topology.get(NIC, "nic-only").id()).get(0);
    Party stranger = Party.outside(AddressSpace.of(Cidr.parse("172.31.0.100")));

    assertThat(ask(topology, "nic-only", "13.107.21.200", "80").firstPath().hops().get(0).rule())
        .contains("AllowInternetOutBound");
    assertThat(
            deciding(network.filter(hosts, Direction.OUTBOUND, stranger, PortSet.port(80))).rule())
        .contains("DenyAllOutBound");
    assertThat(
            deciding(network.filter(hosts, Direction.INBOUND, stranger, PortSet.port(80))).rule())
        .contains("DenyAllInBound");
  }

  @Test
  void onlyTheLogicGroupReachesTheDatabase() {
    Topology topology =
        Shop.of(
            """
            networks: {main: {prefixes: 10.0.0.0/16, subnets: {all: {prefixes: 10.0.0.0/24, securityGroup: nsg}}}}
            applicationSecurityGroups: [web, logic, db]
            securityGroups:
              nsg:
                securityRules:
                  http: {priority: 100, access: Allow, protocol: Tcp, source: Internet, destinationGroups: web, destinationPorts: 80}
                  sql: {priority: 110, access: Allow, protocol: Tcp, sourceGroups: logic, destinationGroups: db, destinationPorts: 1433}
                  no-sql: {priority: 120, access: Deny, destinationGroups: db, destinationPorts: 1433}
            publicIps: [p1, p3]
            nics:
              n1: {subnet: all, applicationSecurityGroups: web, publicIp: p1}
              n3: {subnet: all, applicationSecurityGroups: logic, publicIp: p3}
              n4: {subnet: all, applicationSecurityGroups: db}
            """);

    assertThat(ask(topology, "logic", "db", "1433").verdict()).isEqualTo(ALLOWED);
    assertThat(ask(topology, "web", "db", "1433").verdict()).isEqualTo(BLOCKED);
    assertThat(ask(topology, "internet", "web", "80").verdict()).isEqualTo(ALLOWED);
    assertThat(ask(topology, "internet", "logic", "80").verdict()).isEqualTo(BLOCKED);
  }

  @Test
  void userRoutesOverrideSystemRoutes() {
    Topology topology =
        Shop.of(
            """
            networks:
              main:
                prefixes: 10.0.0.0/16
                subnets: {one: {prefixes: 10.0.0.0/24, routeTable: table}, two: 10.0.1.0/24, dmz: 10.0.100.0/24}
                peerings: {peer: {remoteNetwork: peer}}
              peer: {prefixes: 10.1.0.0/16, subnets: {far: 10.1.0.0/24}, peerings: {main: {remoteNetwork: main}}}
            routeTables:
              table:
                routes:
                  inspect: {prefix: 10.0.0.0/16, nextHop: VirtualAppliance, nextHopAddress: 10.0.100.4}
                  own: {prefix: 10.0.0.0/24, nextHop: VnetLocal}
                  not-peer: {prefix: 10.1.0.0/16, nextHop: None}
                  out: {prefix: 0.0.0.0/0, nextHop: VirtualAppliance, nextHopAddress: 10.0.100.4}
            nics:
              nva: {subnet: dmz, allocation: Static, privateAddress: 10.0.100.4, ipForwarding: true}
            """);
    Function<String, List<String>> table =
        subnet ->
            Network.of(topology).routes(topology.get(SUBNET, subnet).id()).all().stream()
                .map(it -> it.prefix().orElseThrow() + " " + it.nextHop())
                .toList();

    assertThat(table.apply("main/one"))
        .containsExactlyInAnyOrder(
            "10.0.0.0/24 LOCAL",
            "10.0.0.0/16 APPLIANCE",
            "10.1.0.0/16 NONE",
            "0.0.0.0/0 APPLIANCE",
            "::/0 INTERNET");
    assertThat(table.apply("main/two"))
        .containsExactlyInAnyOrder(
            "10.0.0.0/16 LOCAL",
            "10.1.0.0/16 PEER",
            "10.0.0.0/8 NONE",
            "100.64.0.0/10 NONE",
            "172.16.0.0/12 NONE",
            "192.168.0.0/16 NONE",
            "0.0.0.0/0 INTERNET",
            "::/0 INTERNET");
    assertThat(ask(topology, "one", "one", "22").verdict()).isEqualTo(ALLOWED);
    assertThat(ask(topology, "one", "two", "22").verdict()).isEqualTo(UNKNOWN);
    assertThat(ask(topology, "one", "far", "22").verdict()).isEqualTo(BLOCKED);
    assertThat(ask(topology, "two", "far", "22").verdict()).isEqualTo(ALLOWED);
  }

  private static Reachability withOnly(String rule, String source, int port) {
    Topology topology =
        Shop.of(
            """
            networks: {main: {prefixes: 10.0.0.0/16, subnets: {all: {prefixes: 10.0.0.0/24, securityGroup: nsg}}}}
            applicationSecurityGroups: [app]
            securityGroups: {nsg: {securityRules: {only: {priority: 100, access: Allow, %s}, rest: {priority: 4096, access: Deny}}}}
            nics: {nic: {subnet: all}}
            """
                .formatted(rule));
    Network network = Network.of(topology);
    return network
        .filter(
            network.groups().get(0),
            Direction.INBOUND,
            Party.outside(AddressSpace.of(Cidr.parse(source))),
            PortSet.port(port))
        .verdict();
  }

  @Test
  void eachFormOfARuleMatchesWhatItNames() {
    assertThat(withOnly("destinationPorts: 443", "8.8.8.8", 22)).isEqualTo(BLOCKED);
    assertThat(withOnly("sources: [1.2.3.0/24]", "8.8.8.8", 22)).isEqualTo(BLOCKED);
    assertThat(withOnly("source: 1.2.3.4", "1.2.3.4", 22)).isEqualTo(ALLOWED);
    assertThat(withOnly("sourceGroups: app", "8.8.8.8", 22)).isEqualTo(BLOCKED);
    assertThat(withOnly("source: AzureLoadBalancer", "168.63.129.16", 22)).isEqualTo(ALLOWED);
    assertThat(withOnly("source: Internet", "172.20.0.4", 22)).isEqualTo(BLOCKED);
  }
}
