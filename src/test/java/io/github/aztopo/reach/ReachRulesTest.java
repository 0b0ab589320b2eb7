package io.github.aztopo.reach;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.reach.Reachability.UNKNOWN;
import static io.github.aztopo.rules.RuleLanguage.beReachableFrom;
import static io.github.aztopo.rules.RuleLanguage.beReachableOnlyFrom;
import static io.github.aztopo.rules.RuleLanguage.exposeOnly;
import static io.github.aztopo.rules.RuleLanguage.haveAWayOut;
import static io.github.aztopo.rules.RuleLanguage.internet;
import static io.github.aztopo.rules.RuleLanguage.loadBalancers;
import static io.github.aztopo.rules.RuleLanguage.not;
import static io.github.aztopo.rules.RuleLanguage.port;
import static io.github.aztopo.rules.RuleLanguage.ports;
import static io.github.aztopo.rules.RuleLanguage.vms;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.Topologies;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.report.DiffReport;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.testing.Hiding;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReachRulesTest {
  private static final Topology SOUND =
      Topologies.read(Path.of("examples/documents/two-tiers.yaml"));

  private static RuleSet inJava() {
    RuleSet traffic =
        RuleSet.of(
            vms().should(not(beReachableFrom(internet(), ports(22, 3389)))),
            vms().named("db-*").should(beReachableOnlyFrom(vms().named("web-*"), port(5432))),
            loadBalancers().should(exposeOnly(port(443))),
            vms().should(haveAWayOut()));
    return traffic;
  }

  private static <R extends Resource, V> Topology with(
      Topology topology, R resource, Attribute<R, V> attribute, V value) {
    return Hiding.replacing(topology, attribute.with(resource, value));
  }

  /** The load balancer forwards 80 to SSH, and the database has lost its guard and its way out. */
  private static Topology broken() {
    Topology topology = SOUND;
    LoadBalancingRule rule =
        topology.get(LOAD_BALANCING_RULE, "web-lb/https").toBuilder()
            .frontendPort(80)
            .backendPort(22)
            .build();
    topology = Hiding.replacing(topology, rule);
    topology =
        with(
            topology,
            topology.get(SECURITY_RULE, "web-nsg/https"),
            SecurityRule.DESTINATION_PORTS,
            com.google.common.collect.ImmutableSortedSet.of("22"));
    topology =
        with(topology, topology.get(SUBNET, "main/db"), Subnet.DEFAULT_OUTBOUND_ACCESS, false);
    return topology;
  }

  @Test
  void theManualsQuestion() {
    Topology topology = SOUND;
    Answer answer = Reach.in(topology).from(internet()).to("web-lb").port(443);
    assertThat(answer.verdict()).isEqualTo(Reachability.ALLOWED);
  }

  @Test
  void aSoundEstatePassesAndABrokenOneShowsAPath() {
    for (RuleSet rules :
        List.of(inJava(), Topologies.readRules(Path.of("examples/rules/traffic.yaml")))) {
      assertThat(rules.evaluate(SOUND).findings()).isEmpty();
      assertThat(rules.evaluate(SOUND).notChecked()).isEmpty();
      assertThat(rules.evaluate(broken()).findings())
          .extracting(Finding::message)
          .hasSize(4)
          .anyMatch(
              it ->
                  it.contains(
                      "internet can reach it on tcp/22: load-balancing rule web-lb/https forwards it"))
          .anyMatch(it -> it.contains("internet can reach it on tcp/80"))
          .anyMatch(it -> it.contains("subnet main/db has no default outbound access"));
    }
  }

  @Test
  void anyOtherMachineBreaksOnlyFromButTheMachineItselfDoesNot() {
    Report report =
        vms()
            .named("db-*")
            .should(beReachableOnlyFrom(vms().named("web-1"), port(5432)))
            .evaluate(SOUND);

    assertThat(report.findings())
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains("web-2 can reach it on tcp/5432");
    assertThat(
            vms()
                .named("web-1")
                .should(beReachableOnlyFrom(vms().named("*-2"), port(22)))
                .evaluate(SOUND)
                .findings())
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains("db-1 can reach it");
    Topology alone =
        Shop.of(
            "networks: {n: {prefixes: 10.0.0.0/16, subnets: {s: 10.0.0.0/24}}}\nnics: {a: {subnet: s}}\nvms: {a: {nics: a}}");
    assertThat(vms().should(beReachableOnlyFrom(internet(), port(22))).evaluate(alone).findings())
        .isEmpty();
  }

  @Test
  void aSourceThatSelectsNothingIsAFinding() {
    assertThat(
            vms()
                .should(not(beReachableFrom(vms().named("wbe-*"), port(22))))
                .evaluate(SOUND)
                .findings())
        .singleElement()
        .extracting(Finding::message)
        .asString()
        .contains("There are no VMs that are named wbe-*");
  }

  @Test
  void whatIsUnknownIsNotChecked() {
    Topology hidden =
        Hiding.replacing(
            SOUND, SecurityRule.SOURCE.hide(SOUND.get(SECURITY_RULE, "web-nsg/https")));
    Report report = loadBalancers().should(beReachableFrom(internet(), port(443))).evaluate(hidden);

    assertThat(report.findings()).isEmpty();
    assertThat(report.notChecked()).singleElement().asString().contains("does not tell its source");
  }

  @Test
  void aDiffSaysWhatOpensAndCloses() {
    TopologyDiff diff = TopologyDiff.between(SOUND, broken());

    assertThat(diff.opened())
        .extracting(Flow::toString)
        .containsExactlyInAnyOrder(
            "internet to web-lb on tcp/80", "internet to web-1, web-2 on tcp/22");
    assertThat(diff.closed())
        .extracting(Flow::toString)
        .containsExactlyInAnyOrder(
            "internet to web-lb on tcp/443",
            "internet to web-1, web-2 on tcp/8443",
            "db-1 to internet on all");
    assertThat(diff.toString()).contains("\nopens: internet to web-lb on tcp/80\n");
    assertThat(DiffReport.json(diff)).contains("\"opened\"", "tcp/8443");
  }

  @Test
  void whatADiffCannotTellMayHaveChanged() {
    Topology hidden =
        Hiding.replacing(
            broken(), SecurityRule.SOURCE.hide(broken().get(SECURITY_RULE, "web-nsg/https")));

    assertThat(TopologyDiff.between(SOUND, hidden).opened())
        .isNotEmpty()
        .allMatch(flow -> flow.verdict() == UNKNOWN);
  }
}
