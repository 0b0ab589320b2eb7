package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;
import static io.github.aztopo.rules.RuleLanguage.haveAtLeastMembers;
import static io.github.aztopo.rules.RuleLanguage.haveNoPublicEntry;
import static io.github.aztopo.rules.RuleLanguage.pools;
import static io.github.aztopo.rules.RuleLanguage.spanZones;
import static io.github.aztopo.rules.RuleLanguage.surviveLossOfAnyVm;
import static io.github.aztopo.rules.RuleLanguage.vms;
import static io.github.aztopo.testing.Skipped.skipping;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.analysis.DiffWarning;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.analysis.Outage;
import io.github.aztopo.analysis.Outage.Effect;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.diagram.Diagram;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.NotChecked;
import io.github.aztopo.rules.Rule;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.testing.Cases;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

/** Rules, outages, diffs and queries read one graph, so they agree. */
class OneAnswerTest {
  private static final String ESTATE =
      """
      version: 1
      defaults: {resourceGroup: rg, region: eastus2}
      networks: {vnet: {prefixes: [10.0.0.0/16], subnets: {app: 10.0.1.0/24}}}
      publicIps:
        v4: {dnsLabel: shop}
        v6: {dnsLabel: shop, version: IPv6}
      nics:
        a: {subnet: app, privateAddress: 10.0.1.4}
        b: {subnet: app, privateAddress: 10.0.1.5}
      vms:
        a: {nics: a, zone: 1}
        b: {nics: b, zone: 2}
      loadBalancers:
        lb:
          frontends: {v4: {publicIp: v4}, v6: {publicIp: v6}}
          pools: [p]
          probes: {ping: {port: 80}}
          loadBalancingRules: {web: {frontend: v4, pools: p, probe: ping, frontendPort: 443}}
      trafficManagerProfiles:
        tm: {routingMethod: Priority, endpoints: {e: {host: Shop.EastUS2.cloudapp.azure.com.}}}
      """;
  private static final Association A = Association.toPool("a/ipconfig1", "lb/p");
  private static final Association B = Association.toPool("b/ipconfig1", "lb/p");

  private static Topology.Builder estate() {
    return read(ESTATE).toBuilder();
  }

  private static Topology read(String document) {
    return Cases.document(document).topology(Optional.empty());
  }

  /** Both VMs by address, in a pool with a probed rule, an unprobed rule and a NAT rule. */
  private static Topology byAddress(String ofA, String ofB) {
    return read(
            ESTATE.replace(
                "pools: [p]",
                "pools: {p: {network: vnet, poolAddresses: {a: {address: 10.0.1.4%s}, b: {address: 10.0.1.5%s}}}}"
                    .formatted(ofA, ofB)))
        .toBuilder()
        .add(LoadBalancingRule.named("rg/lb/blind").frontend("v4").addPool("p").frontendPort(81))
        .add(
            NatRule.named("rg/lb/ssh")
                .frontend("v4")
                .pool("p")
                .frontendPortStart(5000)
                .frontendPortEnd(5010)
                .backendPort(22))
        .build();
  }

  private static List<String> names(List<Effect> effects) {
    return effects.stream().map(effect -> effect.resource().name()).toList();
  }

  @Test
  void anAssociationWithAnUnknownEndMayBeASecondMember() {
    Topology topology =
        estate().add(A).add(Association.of(B.ipConfiguration(), Ref.unknown(POOL))).build();

    for (Rule rule :
        List.of(pools().should(surviveLossOfAnyVm()), pools().should(haveAtLeastMembers(2)))) {
      assertThat(rule.evaluate(topology).findings()).isEmpty();
      assertThat(rule.evaluate(topology).notChecked()).hasSize(1);
    }
    assertThat(AzureRules.all().evaluate(topology).notChecked())
        .map(NotChecked::rule)
        .contains("single-backend");
  }

  @Test
  void anUnplacedScaleSetMayFillAnEmptiedPool() {
    Topology before = estate().add(A).add(B).build();
    Origin origin =
        new Origin(
            Optional.of("azurerm_linux_virtual_machine_scale_set.web"),
            Optional.empty(),
            OptionalInt.empty());
    Unplaced set =
        new Unplaced(
            Optional.of(SCALE_SET),
            Optional.empty(),
            Optional.empty(),
            origin,
            "Its name is unknown.");

    assertThat(TopologyDiff.between(before, estate().build()).warnings())
        .map(DiffWarning::kind)
        .containsExactly(DiffWarning.Kind.EMPTIED);
    assertThat(TopologyDiff.between(before, estate().add(set).build()).warnings())
        .map(DiffWarning::kind)
        .doesNotContain(DiffWarning.Kind.EMPTIED);
  }

  @Test
  void aHostNameLeadsToBothAddressesThatBearIt() {
    Topology topology = estate().add(A).build();

    assertThat(topology.downstreamOf(topology.get(ENDPOINT, "e")))
        .map(Resource::id)
        .contains(
            topology.get(PUBLIC_IP, "v4").id(),
            topology.get(PUBLIC_IP, "v6").id(),
            topology.get(VM, "a").id());
    assertThat(names(Outage.of(topology, Failure.vm("a")).down()))
        .containsExactly("web", "tm", "e");
    assertThat(Diagram.of(topology).dot())
        .contains("profile_tm -> address_v4", "profile_tm -> address_v6");
    assertThat(AzureRules.all().evaluate(topology).findings())
        .map(Finding::rule)
        .doesNotContain("tm-monitor-port-served");
  }

  @Test
  void anAdministrativeStateCountsOnlyOnRulesWithAProbe() {
    Outage outage = Outage.of(byAddress("", ", drained: true"), Failure.vm("a"));

    assertThat(names(outage.down())).containsExactly("web", "tm", "e");
    assertThat(names(outage.degraded())).containsExactly("blind", "ssh");
  }

  @Test
  void aMemberThatIsForcedUpKeepsGettingConnections() {
    assertThat(Outage.of(byAddress(", forcedUp: true", ""), Failure.vm("a")).degraded())
        .filteredOn(
            effect ->
                effect
                    .reason()
                    .contains(
                        "VM a has the administrative state Up, so some connections still go to it"))
        .map(effect -> effect.resource().name())
        .containsExactly("web");
  }

  @Test
  void aStoppedEndpointIsNoFallback() {
    Endpoint.Builder spare = Endpoint.named("rg/tm/spare").host("spare.example.com");

    assertThat(names(Outage.of(estate().add(A).add(spare).build(), Failure.vm("a")).down()))
        .doesNotContain("tm");
    assertThat(
            names(
                Outage.of(estate().add(A).add(spare.stopped(true)).build(), Failure.vm("a"))
                    .down()))
        .contains("tm");
  }

  @Test
  void aPoolWhoseMembersAreAllDrainedFails() {
    Topology topology = byAddress(", drained: true", ", drained: true");

    assertThat(AzureRules.all().evaluate(topology).findings())
        .filteredOn(finding -> finding.rule().equals("rule-without-backends"))
        .map(finding -> finding.subject().name() + ": " + finding.message())
        .containsExactly("lb/web: Every member of its pool lb/p is drained.");
    assertThat(pools().should(haveAtLeastMembers(1)).evaluate(topology).findings())
        .map(Finding::message)
        .containsExactly("lb/p should have at least 1 member, but all its members are drained.");
    assertThat(pools().should(spanZones(2)).evaluate(topology).findings()).hasSize(1);
  }

  @Test
  void aPoolWithOneMemberThatIsNotDrainedHasASingleBackend() {
    assertThat(AzureRules.all().evaluate(byAddress("", ", drained: true")).findings())
        .map(Finding::rule)
        .contains("single-backend");
    assertThat(AzureRules.all().evaluate(byAddress("", "")).findings())
        .map(Finding::rule)
        .doesNotContain("single-backend");
  }

  @Test
  void whatWasPassedOverAndCouldChangeAnAnswerLeavesItNotChecked() {
    Rule rule = vms().named("a").should(haveNoPublicEntry());

    assertThat(rule.evaluate(skipping(estate(), "azurerm_storage_account", 1).build()).notChecked())
        .isEmpty();
    assertThat(
            rule.evaluate(skipping(estate(), "azurerm_firewall_nat_rule_collection", 1).build())
                .notChecked())
        .map(NotChecked::reason)
        .containsExactly(
            "It should have no public entry, but aztopo passed over the input's azurerm_firewall_nat_rule_collection.");
    assertThat(
            AzureRules.all()
                .evaluate(skipping(estate(), "azurerm_route_server", 1).build())
                .notChecked())
        .map(NotChecked::rule)
        .containsExactly("pip-single-owner");
    assertThat(
            AzureRules.all().evaluate(skipping(estate(), "module.backends", 1).build()).findings())
        .map(Finding::rule)
        .doesNotContain("rule-without-backends");
  }
}
