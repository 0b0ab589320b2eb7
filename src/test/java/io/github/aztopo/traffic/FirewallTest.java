package io.github.aztopo.traffic;

import static io.github.aztopo.reach.End.internet;
import static io.github.aztopo.rules.RuleLanguage.haveNoPublicEntry;
import static io.github.aztopo.rules.RuleLanguage.loadBalancers;
import static io.github.aztopo.rules.RuleLanguage.vms;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.Topologies;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.Reach;
import io.github.aztopo.reach.Reachability;
import io.github.aztopo.rules.NotChecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A firewall's DNAT rules are not read, so whatever could lie behind them is left in doubt. */
class FirewallTest {
  private static final String DOUBT =
      "It should have no public entry, but firewall fw may have NAT rules, which aztopo does not read.";
  private static final String NETWORK =
      "/subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/hub/providers/Microsoft.Network";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"natRuleCollections\": [{\"name\": \"ssh\"}]",
        "\"firewallPolicy\": {\"id\": \"" + NETWORK + "/firewallPolicies/policy\"}"
      })
  void natRulesOrAPolicyInAzuresJsonMayLeadIn(String property) throws IOException {
    Topology topology = beside(exported(property));

    assertThat(doubts(topology)).containsExactly(DOUBT, DOUBT);
    assertThat(doubts(Topologies.read(write("copy.yaml", TopologyDocument.toYaml(topology)))))
        .containsExactly(DOUBT, DOUBT);
  }

  @Test
  void aFirewallKnownToHaveNoneLeadsNowhere() throws IOException {
    assertThat(doubts(beside(exported("\"natRuleCollections\": []")))).isEmpty();
    assertThat(doubts(beside(configured("resource", "")))).isEmpty();
  }

  @Test
  void aPolicyInTerraformMayLeadIn() throws IOException {
    String known = "firewall_policy_id = \"" + NETWORK + "/firewallPolicies/policy\"";
    String unknown = "firewall_policy_id = timestamp()";

    assertThat(doubts(beside(configured("resource", known)))).containsExactly(DOUBT, DOUBT);
    assertThat(doubts(beside(configured("resource", unknown)))).containsExactly(DOUBT, DOUBT);
  }

  @Test
  void aFirewallManagedElsewhereMayLeadIn() throws IOException {
    assertThat(doubts(beside(configured("data", "")))).hasSize(2);
    assertThat(doubts(beside(write("hub.yaml", "{version: 1, existing: {firewalls: [hub/fw]}}"))))
        .hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"vm:db", "inner"})
  void natRulesLeaveReachUnknown(String end) throws IOException {
    Topology with = beside(exported("\"natRuleCollections\": [{\"name\": \"ssh\"}]"));
    Topology without = beside(exported("\"natRuleCollections\": []"));

    assertThat(Reach.in(with).from(internet()).to(end).port(22).verdict())
        .isEqualTo(Reachability.UNKNOWN);
    assertThat(Reach.in(without).from(internet()).to(end).port(22).verdict())
        .isEqualTo(Reachability.BLOCKED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"vm:db", "inner"})
  void anApplianceOutsideTheInputLeavesTheWayInUnknown(String end) throws IOException {
    String spoke =
        """
        version: 1
        defaults: {resourceGroup: spoke, region: eastus}
        existing: {networks: [hub/hub]}
        networks:
          net:
            prefixes: 10.1.0.0/16
            subnets: {db: {prefixes: 10.1.0.0/24, routeTable: out, securityGroup: closed}}
            peerings: {hub: {remoteNetwork: hub/hub}}
        securityGroups: {closed: {}}
        routeTables:
          out:
            routes: {default: {prefix: 0.0.0.0/0, nextHop: VirtualAppliance, nextHopAddress: 10.0.0.4}}
        loadBalancers: {inner: {frontends: {front: {subnet: db}}}}
        nics: {db-nic: {subnet: db}}
        vms: {db: {nics: db-nic}}
        """;
    Topology routed = Topologies.read(write("routed.yaml", spoke));
    Topology alone = Topologies.read(write("alone.yaml", spoke.replace("routeTable: out, ", "")));

    assertThat(Reach.in(routed).from(internet()).to(end).port(22).verdict())
        .isEqualTo(Reachability.UNKNOWN);
    assertThat(Reach.in(alone).from(internet()).to(end).port(22).verdict())
        .isEqualTo(Reachability.BLOCKED);
    assertThat(doubts(routed)).hasSize(2).allMatch(doubt -> doubt.contains("an appliance"));
    assertThat(doubts(alone)).isEmpty();
  }

  private static List<String> doubts(Topology topology) {
    return Stream.of(vms().should(haveNoPublicEntry()), loadBalancers().should(haveNoPublicEntry()))
        .flatMap(rule -> rule.evaluate(topology).notChecked().stream())
        .map(NotChecked::reason)
        .toList();
  }

  private Topology beside(Path firewall) throws IOException {
    return Topologies.read(
        firewall,
        write(
            "spoke.yaml",
            """
            version: 1
            defaults: {resourceGroup: spoke, region: eastus}
            networks: {net: {prefixes: 10.1.0.0/16, subnets: {db: 10.1.0.0/24}}}
            loadBalancers: {inner: {frontends: {front: {subnet: db}}}}
            nics: {db-nic: {subnet: db}}
            vms: {db: {nics: db-nic}}
            """));
  }

  private Path exported(String property) throws IOException {
    return write(
        "hub.json",
        """
        [{"id": "%s/azureFirewalls/fw", "location": "eastus", "properties": {%s}}]
        """
            .formatted(NETWORK, property));
  }

  private Path configured(String mode, String argument) throws IOException {
    write(
        "main.tf",
        """
        %s "azurerm_firewall" "fw" {
          name                = "fw"
          resource_group_name = "hub"
          %s
        }
        """
            .formatted(mode, argument));
    return folder;
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
