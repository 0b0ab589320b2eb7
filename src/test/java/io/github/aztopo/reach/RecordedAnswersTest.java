package io.github.aztopo.reach;

import static io.github.aztopo.model.ResourceType.SECURITY_RULE;
import static io.github.aztopo.reach.Reachability.ALLOWED;
import static io.github.aztopo.reach.Reachability.BLOCKED;
import static io.github.aztopo.reach.Reachability.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.aztopo.Topologies;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule.Direction;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.engine.AddressSpace;
import io.github.aztopo.reach.engine.Appliance;
import io.github.aztopo.reach.engine.EffectiveRoute;
import io.github.aztopo.reach.engine.Group;
import io.github.aztopo.reach.engine.Network;
import io.github.aztopo.reach.engine.ParsedRule;
import io.github.aztopo.reach.engine.Party;
import io.github.aztopo.reach.engine.Routes;
import io.github.aztopo.select.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Replays what Azure answered about recorded resources. */
@Tag("conformance")
class RecordedAnswersTest {
  private static final Path CORPUS = Path.of("..", "shared", "corpus", "traffic");

  private record Recording(String name, Topology topology, JsonNode call) {
    Network network() {
      return Network.of(topology);
    }

    JsonNode request() {
      return call.get("request");
    }

    JsonNode response() {
      return call.get("response");
    }

    Group hosts(JsonNode id) {
      return network().groupsOf(topology.resolve(Ref.tryParseId(id.asText()).orElseThrow())).get(0);
    }

    Group target() {
      return hosts(request().get("targetResourceId"));
    }
  }

  private static List<Recording> recordings(String operation, int expected) throws IOException {
    assumeTrue(Files.isDirectory(CORPUS), "The corpus is not here.");
    List<Recording> found = new ArrayList<>();
    try (Stream<Path> files = Files.list(CORPUS)) {
      for (Path file :
          files.filter(it -> it.toString().endsWith(".expected.json")).sorted().toList()) {
        for (JsonNode call : new ObjectMapper().readTree(file.toFile())) {
          if (call.get("operation").asText().equals(operation)) {
            found.add(
                new Recording(
                    file.getFileName().toString(),
                    Topologies.read(Path.of(file.toString().replace(".expected", ""))),
                    call));
          }
        }
      }
    }
    assertThat(found).hasSize(expected);
    return found;
  }

  private static Party at(JsonNode address) {
    return Party.outside(AddressSpace.of(Cidr.parse(address.asText())));
  }

  private static void assertDecides(
      Recording recording, Answer answer, JsonNode access, JsonNode rule) {
    List<Hop> hops = answer.firstPath().hops();
    assertThat(answer.verdict())
        .as(recording.name())
        .isEqualTo(access.asText().equals("Allow") ? ALLOWED : BLOCKED);
    assertThat(hops.get(hops.size() - 1).rule()).as(recording.name()).contains(bare(rule));
  }

  private static String bare(JsonNode ruleName) {
    return ruleName.asText().replaceFirst("^(\\w+/|DefaultRule_|UserRule_)", "");
  }

  private static Direction direction(JsonNode holder) {
    return Direction.valueOf(holder.get("direction").asText().toUpperCase(Locale.ROOT));
  }

  @Test
  void ipFlowVerify() throws IOException {
    for (Recording it : recordings("ipFlowVerify", 9)) {
      Direction direction = direction(it.request());
      PortSet port =
          PortSet.parse(
              it.request()
                  .get(direction == Direction.INBOUND ? "localPort" : "remotePort")
                  .asText());
      Answer answer =
          it.network()
              .filter(it.target(), direction, at(it.request().get("remoteIPAddress")), port);
      assertDecides(it, answer, it.response().get("access"), it.response().get("ruleName"));
    }
  }

  @Test
  void networkConfigurationDiagnostic() throws IOException {
    for (Recording it : recordings("networkConfigurationDiagnostic", 2)) {
      JsonNode packet = it.request().at("/profiles/0");
      JsonNode result = it.response().at("/results/0/networkSecurityGroupResult");
      Answer answer =
          it.network()
              .filter(
                  it.target().nicSecurityGroup().orElseThrow(),
                  it.target().subnet(),
                  direction(packet),
                  at(packet.get("source")),
                  at(packet.get("destination")),
                  PortSet.parse(packet.get("destinationPort").asText()));
      assertDecides(
          it,
          answer,
          result.get("securityRuleAccessResult"),
          result.at("/evaluatedNetworkSecurityGroups/0/matchedRule/ruleName"));
    }
  }

  private static String spelled(Routes routes, EffectiveRoute route) {
    return switch (route.nextHop()) {
      case LOCAL -> "VnetLocal";
      case INTERNET -> "Internet";
      case NONE -> "None";
      case APPLIANCE ->
          routes.appliance(route.route().orElseThrow()).state() == Appliance.State.UNREACHABLE
              ? "None"
              : "VirtualAppliance";
      default -> route.nextHop().name();
    };
  }

  @Test
  void nextHop() throws IOException {
    for (Recording it : recordings("nextHop", 7)) {
      Routes routes = it.network().routes(it.target().subnet());
      List<EffectiveRoute> taken =
          routes.to(IpAddress.parse(it.request().get("destinationIPAddress").asText()));
      assertThat(taken).as(it.name()).hasSize(1);
      assertThat(spelled(routes, taken.get(0)))
          .as(it.name())
          .isEqualTo(
              it.response().get("nextHopType").asText().replace("VirtualNetwork", "VnetLocal"));
      assertThat(it.response().get("routeTableId").asText())
          .endsWith(
              taken.get(0).route().map(route -> route.routeTable().name()).orElse("System Route"));
    }
  }

  /** Azure adds routes to None of its own, and shows no IPv6 route in an IPv4 network. */
  @Test
  void effectiveRoutes() throws IOException {
    for (Recording it : recordings("effectiveRouteTable", 2)) {
      Routes routes = it.network().routes(it.hosts(it.call().get("calledOn")).subnet());
      List<String> azure = new ArrayList<>();
      it.response()
          .get("value")
          .forEach(
              route ->
                  azure.add(
                      route.at("/addressPrefix/0").asText()
                          + " "
                          + route.get("nextHopType").asText()));
      List<String> ours =
          routes.all().stream()
              .filter(route -> route.prefix().orElseThrow().version() == IpVersion.IPV4)
              .map(route -> route.prefix().orElseThrow() + " " + spelled(routes, route))
              .toList();
      assertThat(azure).containsAll(ours);
      assertThat(ours)
          .containsAll(azure.stream().filter(route -> !route.endsWith("None")).toList());
    }
  }

  private static void assertSameRules(Recording it, Group hosts, JsonNode effective) {
    Set<String> azure = new TreeSet<>();
    for (JsonNode rule : effective) {
      // The view repeats DenyAll under names of its own.
      if (!rule.get("name").asText().matches("Default(In|Out)boundDenyAll")) {
        azure.add(
            bare(rule.get("name"))
                + " "
                + direction(rule)
                + " "
                + rule.get("priority")
                + " "
                + rule.get("access").asText());
      }
    }
    Ref<SecurityGroup> group =
        hosts
            .nicSecurityGroup()
            .or(() -> it.topology().find(hosts.subnet()).flatMap(Subnet::securityGroup))
            .orElseThrow();
    Set<String> ours = new TreeSet<>();
    for (Direction direction : Direction.values()) {
      Stream.concat(
              it.topology().children(group, SECURITY_RULE).stream()
                  .filter(rule -> rule.direction() == direction)
                  .map(ParsedRule::of),
              ParsedRule.defaults(direction).stream())
          .forEach(
              rule ->
                  ours.add(
                      rule.name()
                          + " "
                          + direction
                          + " "
                          + rule.priority()
                          + " "
                          + (rule.allows() == Verdict.YES ? "Allow" : "Deny")));
    }
    assertThat(ours).as(it.name()).isEqualTo(azure);
  }

  @Test
  void effectiveRules() throws IOException {
    for (Recording it : recordings("securityGroupView", 5)) {
      JsonNode nic = it.response().at("/networkInterfaces/0");
      assertSameRules(
          it, it.hosts(nic.get("id")), nic.at("/securityRuleAssociations/effectiveSecurityRules"));
    }
    for (Recording it : recordings("effectiveNetworkSecurityGroups", 2)) {
      Group hosts = it.hosts(it.call().get("calledOn"));
      assertSameRules(it, hosts, it.response().at("/value/0/effectiveSecurityRules"));
      Map.of("VirtualNetwork", "AllowVnetOutBound", "Internet", "AllowInternetOutBound")
          .forEach(
              (tag, rule) -> {
                for (JsonNode prefix : it.response().at("/value/0/tagMap/" + tag)) {
                  Answer answer =
                      it.network().filter(hosts, Direction.OUTBOUND, at(prefix), PortSet.port(80));
                  assertThat(answer.paths())
                      .as("%s", prefix)
                      .allMatch(path -> path.verdict() == ALLOWED)
                      .anyMatch(path -> path.hops().get(0).rule().equals(Optional.of(rule)));
                }
              });
    }
  }

  /** Live probes between machines. Where gateways carry them, the input cannot tell. */
  @Test
  void connectivityChecks() throws IOException {
    for (Recording it : recordings("connectivityCheck", 8)) {
      List<End> ends = new ArrayList<>();
      for (String end : List.of("source", "destination")) {
        JsonNode named = it.request().get(end);
        String text =
            named.has("resourceId")
                ? named.get("resourceId").asText()
                : named.get("address").asText();
        ends.add(End.parse(text.startsWith("www.") ? "internet" : text));
      }
      Answer answer =
          Reach.in(it.topology())
              .from(ends.get(0))
              .to(ends.get(1))
              .port(it.request().at("/destination/port").asInt());
      boolean reachable = it.response().get("connectionStatus").asText().equals("Reachable");
      assertThat(answer.verdict())
          .as("%s: %s", it.name(), answer)
          .isEqualTo(it.name().startsWith("gateways") ? UNKNOWN : reachable ? ALLOWED : BLOCKED);
    }
  }
}
