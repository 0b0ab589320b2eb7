package io.github.aztopo.reach;

import static io.github.aztopo.reach.End.internet;
import static io.github.aztopo.reach.Reachability.ALLOWED;
import static io.github.aztopo.reach.Reachability.BLOCKED;
import static io.github.aztopo.reach.Reachability.UNKNOWN;
import static io.github.aztopo.reach.Shop.ask;
import static io.github.aztopo.reach.Shop.deciding;
import static io.github.aztopo.reach.Shop.web;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.aztopo.Topologies;
import io.github.aztopo.model.Topology;
import io.github.aztopo.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReachTest {
  private static final String HTTPS =
      "https: {priority: 200, access: Allow, protocol: Tcp, source: Internet, destinationPorts: 8443}";

  @Test
  void followsALoadBalancerToItsMembers() {
    Answer answer = Reach.in(web(HTTPS)).from(internet()).to("web-lb").port(443);

    assertThat(answer.verdict()).isEqualTo(ALLOWED);
    assertThat(answer.paths()).hasSize(1);
    assertThat(answer.firstPath().to().names()).containsExactly("web-1", "web-2");
    assertThat(answer.firstPath().hops())
        .extracting(Hop::resourceName)
        .containsExactly("web-lb/https", "web-lb/health", "web-nsg/https");
    assertThat(answer.firstPath().hops())
        .allMatch(hop -> hop.origin().orElseThrow().line().isPresent());
  }

  @Test
  void thePortIsTheOneAtTheEndAskedAbout() {
    assertThat(ask(web(HTTPS), "internet", "web-1", "all").allowed()).hasToString("tcp/8443");
    assertThat(ask(web(HTTPS), "internet", "web-lb", "all").allowed()).hasToString("tcp/443");
    assertThat(ask(web(HTTPS), "internet", "db-1", "all").verdict()).isEqualTo(BLOCKED);
  }

  @Test
  void openingTheFrontendPortDoesNotHelp() {
    Hop hop = deciding(ask(web(HTTPS.replace("8443", "443")), "internet", "web-lb", "443"));

    assertThat(hop.rule()).contains("DenyAllInBound");
    assertThat(hop.advice())
        .contains(
            "Add an inbound rule to security group web-nsg that allows tcp/8443 from Internet.");
  }

  @Test
  void aMemberWhoseProbeIsDeniedGetsNoTraffic() {
    Topology topology = web(HTTPS + ", shut: {priority: 300, access: Deny, destination: 10.0.1.5}");
    Answer answer = ask(topology, "internet", "web-lb", "443");

    assertThat(answer.paths())
        .extracting(path -> path.to() + " " + path.verdict())
        .containsExactly("web-1 allowed", "web-2 blocked");
    Hop hop = deciding(ask(topology, "internet", "web-2", "8443"));
    assertThat(hop.kind()).isEqualTo(Hop.Kind.PROBE);
    assertThat(hop.advice().orElseThrow())
        .endsWith("tcp/8080 from AzureLoadBalancer, with a priority below 300.");
  }

  @Test
  void aStandardFrontendIsClosedWithoutASecurityGroup() {
    Answer answer = ask(web("", "", ""), "internet", "web-lb", "443");

    assertThat(answer.verdict()).isEqualTo(BLOCKED);
    assertThat(deciding(answer).kind()).isEqualTo(Hop.Kind.NO_SECURITY_GROUP);
  }

  @Test
  void anOpaqueTagIsUnknownOnlyWhereItMatters() {
    String frontDoor = "door: {priority: 100, access: Allow, source: AzureFrontDoor.Backend}";

    assertThat(deciding(ask(web(frontDoor), "internet", "web-lb", "443")).reason())
        .contains("service tag");
    assertThat(ask(web(frontDoor + ", " + HTTPS), "internet", "web-lb", "443").verdict())
        .isEqualTo(ALLOWED);
  }

  @Test
  void anAddressThatIsNotKnownIsNotGuessed() {
    String only = "db: {priority: 100, access: Deny, source: %s}";

    assertThat(ask(web(only.formatted("10.0.2.4")), "db-1", "web-1", "22").verdict())
        .isEqualTo(UNKNOWN);
    assertThat(ask(web(only.formatted("10.0.2.0/24")), "db-1", "web-1", "22").verdict())
        .isEqualTo(BLOCKED);
    assertThat(ask(web(only.formatted("10.0.3.4")), "db-1", "web-1", "22").verdict())
        .isEqualTo(ALLOWED);
  }

  @Test
  void aDefaultRouteToAnApplianceLosesTheReplyUntilTheClientHasARoute() {
    String table =
        "routeTables: {out: {routes: {all: {prefix: 0.0.0.0/0, nextHop: VirtualAppliance, nextHopAddress: 10.0.2.9}%s}}}";
    String subnet = "securityGroup: web-nsg, routeTable: out";
    Topology broken = web(HTTPS, subnet, table.formatted(""));
    Topology repaired =
        web(HTTPS, subnet, table.formatted(", office: {prefix: 8.8.8.8/32, nextHop: Internet}"));

    assertThat(deciding(ask(broken, "internet", "web-lb", "443")).kind()).isEqualTo(Hop.Kind.REPLY);
    assertThat(ask(broken, "web-1", "internet", "443").verdict()).isEqualTo(UNKNOWN);
    assertThat(ask(broken, "web-1", "db-1", "443").verdict()).isEqualTo(ALLOWED);
    assertThat(ask(repaired, "internet", "web-lb", "443").firstPath().from())
        .hasToString("8.8.8.8/32");
  }

  @Test
  void aRuleLendsItsFrontendForItsOwnProtocolOnly() {
    assertThat(ask(web(""), "web-1", "internet", "all").allowed()).hasToString("tcp/*");
    assertThat(ask(web(""), "db-1", "internet", "all").allowed()).hasToString("all");
  }

  @Test
  void aMachineReachesAPublicFrontendFromOutside() {
    assertThat(ask(web(HTTPS), "db-1", "web-lb", "443").firstPath().hops())
        .extracting(Hop::kind)
        .containsSubsequence(Hop.Kind.WAY_OUT, Hop.Kind.FORWARDING, Hop.Kind.SECURITY_RULE);
  }

  private static Topology internal(String floating, String rules) {
    return Shop.of(
        """
        networks:
          main: {prefixes: 10.0.0.0/16, subnets: {app: {prefixes: 10.0.1.0/24, securityGroup: nsg}}}
        securityGroups: {nsg: {securityRules: {%s}}}
        loadBalancers:
          lb:
            frontends: {private: {subnet: app, allocation: Static, privateAddress: 10.0.1.100}}
            pools: [app]
            loadBalancingRules: {sql: {frontend: private, pools: app, frontendPort: 1433, floatingIp: %s}}
        nics:
          member: {subnet: app, pools: lb/app, allocation: Static, privateAddress: 10.0.1.4}
          client: {subnet: app, allocation: Static, privateAddress: 10.0.1.5}
        """
            .formatted(rules, floating));
  }

  @Test
  void anInternalLoadBalancerServesNeitherItsOwnMemberNorTheInternetAndTakesTheWayOut() {
    Topology topology = internal("false", "");

    assertThat(ask(topology, "client", "10.0.1.100", "1433").verdict()).isEqualTo(ALLOWED);
    assertThat(deciding(ask(topology, "member", "lb", "1433")).reason())
        .contains("cannot reach itself");
    assertThat(deciding(ask(topology, "internet", "lb", "1433")).reason())
        .contains("only a private address");
    assertThat(deciding(ask(topology, "member", "internet", "443")).reason())
        .contains("takes away default outbound access");
  }

  @Test
  void withFloatingIpTheMemberSeesTheFrontendAddress() {
    String deny = "no: {priority: 100, access: Deny, destination: 10.0.1.100}";

    assertThat(ask(internal("true", deny), "client", "lb", "1433").verdict()).isEqualTo(BLOCKED);
    assertThat(ask(internal("false", deny), "client", "lb", "1433").verdict()).isEqualTo(ALLOWED);
  }

  @Test
  void itIsUnknownWhetherTheSenderSeesFrontendOrMember() {
    String deny = "no: {priority: 100, access: Deny, direction: Outbound, destination: %s}";

    assertThat(
            ask(internal("false", deny.formatted("10.0.1.100")), "client", "lb", "1433").verdict())
        .isEqualTo(UNKNOWN);
    assertThat(
            ask(internal("false", deny.formatted("10.0.1.0/24")), "client", "lb", "1433").verdict())
        .isEqualTo(BLOCKED);
  }

  @Test
  void peeringNeedsBothSidesAndIsNotTransitive() {
    Topology topology =
        Shop.of(
            """
            networks:
              hub: {prefixes: 10.0.0.0/16, subnets: {h: 10.0.0.0/24}, peerings: {a: {remoteNetwork: a}, b: {remoteNetwork: b}}}
              a: {prefixes: 10.1.0.0/16, subnets: {sa: 10.1.0.0/24}, peerings: {hub: {remoteNetwork: hub}}}
              b: {prefixes: 10.2.0.0/16, subnets: {sb: 10.2.0.0/24}, peerings: {hub: {remoteNetwork: hub}}}
              c: {prefixes: 10.3.0.0/16, subnets: {sc: 10.3.0.0/24}, peerings: {hub: {remoteNetwork: hub}}}
            """);

    assertThat(ask(topology, "sa", "h", "22").verdict()).isEqualTo(ALLOWED);
    assertThat(deciding(ask(topology, "sa", "sb", "22")).advice().orElseThrow())
        .contains("not transitive");
    assertThat(deciding(ask(topology, "sc", "h", "22")).reason()).contains("has no peering back");
  }

  @Test
  void aGatewayIsAProxy() {
    Topology topology = Topologies.read(Path.of("examples/documents/hub-and-spoke.yaml"));

    assertThat(ask(topology, "internet", "gw", "all").allowed()).hasToString("tcp/80");
    assertThat(ask(topology, "internet", "web-1", "all").allowed()).hasToString("tcp/8080");
    assertThat(ask(topology, "gw", "web-1", "8080").verdict()).isEqualTo(ALLOWED);
  }

  @Test
  void theHostsOwnAddressIsNeitherRoutedNorAClient() {
    Topology topology =
        web(
            "",
            "securityGroup: web-nsg, routeTable: out",
            "routeTables: {out: {routes: {all: {prefix: 0.0.0.0/0, nextHop: None}}}}");

    assertThat(ask(topology, "web-1", "168.63.129.16", "udp/53").verdict()).isEqualTo(ALLOWED);
    assertThat(ask(web(""), "168.63.129.16", "web-1", "8080").verdict()).isEqualTo(ALLOWED);
    assertThat(ask(web(""), "168.0.0.0/8", "web-lb", "443").verdict()).isEqualTo(BLOCKED);
  }

  @Test
  void theCommandAnswersAQuestionOrPrintsTheMap() throws IOException {
    String command = "reach examples/documents/two-tiers.yaml";
    Run blocked = Run.of(command + " --from web-1 --to db-1 --port 22 --format json");
    JsonNode map = new ObjectMapper().readTree(Run.of(command + " --format json").out());

    assertThat(blocked.exit()).isZero();
    assertThat(new ObjectMapper().readTree(blocked.out()).at("/paths/0/hops/2/origin").asText())
        .endsWith("two-tiers.yaml:18");
    assertThat(map.at("/sides/" + map.at("/flows/1/to") + "/resources"))
        .hasToString("[\"web-1\",\"web-2\"]");
    assertThat(Run.of(command + " --format mermaid").out()).contains("flowchart", "tcp/5432");
    assertThat(Run.of(command + " --format dot").out()).contains("digraph", "tcp/5432");
    assertThat(Run.of(command + " --from web-1").err()).contains("needs --from, --to and --port");
  }

  @Test
  void aBadQuestionSaysWhatToWrite() {
    assertThatThrownBy(() -> ask(web(""), "internet", "web-lbs", "443"))
        .hasMessageContaining("Did you mean web-lb");
    assertThatThrownBy(() -> ask(web(""), "web-lb", "db-1", "443"))
        .hasMessageContaining("does not start at load balancer web-lb");
    assertThatThrownBy(() -> ask(web(""), "internet", "8.8.8.8", "443"))
        .hasMessageContaining("Neither end");
    for (String ports : List.of("0", "70000", "90-80", "icmp/1", "", "http", "-5")) {
      assertThatThrownBy(() -> PortSet.parse(ports)).hasMessageContaining("such as 443, udp/53");
    }
  }
}
