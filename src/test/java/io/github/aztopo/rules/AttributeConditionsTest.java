package io.github.aztopo.rules;

import static io.github.aztopo.rules.RuleLanguage.beBehind;
import static io.github.aztopo.rules.RuleLanguage.beInPool;
import static io.github.aztopo.rules.RuleLanguage.beInSubnet;
import static io.github.aztopo.rules.RuleLanguage.beTagged;
import static io.github.aztopo.rules.RuleLanguage.have;
import static io.github.aztopo.rules.RuleLanguage.haveAtLeast;
import static io.github.aztopo.rules.RuleLanguage.haveAtMost;
import static io.github.aztopo.rules.RuleLanguage.haveNameMatching;
import static io.github.aztopo.rules.RuleLanguage.nics;
import static io.github.aztopo.rules.RuleLanguage.not;
import static io.github.aztopo.rules.RuleLanguage.probes;
import static io.github.aztopo.rules.RuleLanguage.satisfy;
import static io.github.aztopo.rules.RuleLanguage.spreadAcrossZones;
import static io.github.aztopo.rules.RuleLanguage.taggableResources;
import static io.github.aztopo.rules.RuleLanguage.vms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.External;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Vm;
import io.github.aztopo.testing.Estate;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AttributeConditionsTest {
  private final Estate estate =
      new Estate()
          .region("eastus")
          .vm("westus-1", "westus/1")
          .vm("westus-2", "westus/1")
          .add(Vm.named("Jump").region("eastus").size("Standard_B1s").putTag("env", "test"));

  /** Each finding's message, then the reason for each thing not checked. */
  private List<String> outcomes(Rule rule) {
    Report report = rule.evaluate(estate.build());
    return Stream.concat(
            report.findings().stream().map(Finding::message),
            report.notChecked().stream().map(it -> "? " + it.reason()))
        .toList();
  }

  @Test
  void aNameMustMatchAsAWhole() {
    assertThat(outcomes(vms().should(haveNameMatching("[a-z]+-\\d"))))
        .containsExactly("Jump should have a name matching [a-z]+-\\d, but it is named Jump.");
    assertThatThrownBy(() -> haveNameMatching("*-db"))
        .hasMessageEndingWith("For a glob, use beNamed.");
  }

  @Test
  void aTagMayHaveAnyOfSeveralValues() {
    assertThat(outcomes(vms().named("jump").should(beTagged("env", "dev", "test")))).isEmpty();
    assertThat(outcomes(vms().named("jump").should(beTagged("env", "dev", "prod"))))
        .containsExactly("Jump should be tagged env=dev or prod, but it is tagged env=test.");
  }

  @Test
  void taggableResourcesAreOfEveryTypeWithTags() {
    Report report = taggableResources().should(beTagged("owner")).evaluate(estate.build());

    assertThat(report.findings())
        .map(it -> it.subject().resource().orElseThrow().type().toString())
        .containsOnly("virtual network", "public IP", "NIC", "VM", "load balancer");
  }

  @Test
  void anyAttributeCanBeAskedAndItsValueIsPrinted() {
    assertThat(outcomes(vms().named("*s*2").should(have(Vm.ZONE, 2, 3))))
        .containsExactly("westus-2 should have zone 2 or 3, but it has zone 1.");
    assertThat(outcomes(vms().named("jump").should(have(Vm.SIZE, "standard_b*")))).isEmpty();
    assertThat(
            outcomes(
                vms().named("jump").should(have(Vm.NICS, "in pairs", nics -> nics.size() == 2))))
        .containsExactly("Jump should have nics in pairs, but it has no nics.");
    assertThat(
            outcomes(
                probes()
                    .should(
                        haveAtLeast(Probe.PORT, 443).and(haveAtMost(Probe.INTERVAL_SECONDS, 5)))))
        .singleElement()
        .asString()
        .endsWith("but it has intervalSeconds 15.");
  }

  @Test
  void anUnknownAttributeIsNotChecked() {
    estate.add(Nic.named("router").addUnknownAttribute("ipForwarding"));

    assertThat(outcomes(nics().should(have(Nic.IP_FORWARDING, false))))
        .containsExactly(
            "? It should have ipForwarding false, but the input does not tell its ipForwarding.");
  }

  @Test
  void aValueThatAnAttributeNeverHasIsRefused() {
    assertThatThrownBy(() -> have(Probe.PROTOCOL, "Htps"))
        .hasMessageContaining("Did you mean Http");
    assertThatThrownBy(() -> haveAtLeast(Vm.SIZE, 2)).hasMessage("\"size\" is not a number.");
  }

  @Test
  void zoneSpreadIsJudgedOnceForEachRegion() {
    assertThat(outcomes(vms().should(spreadAcrossZones(2))))
        .containsExactly(
            "The VMs should spread across at least 2 zones, but those in westus (westus-1, westus-2) are in zone 1.");
  }

  @Test
  void zoneSpreadIsNotCheckedIfAnotherVmCouldComplete() {
    estate.add(Vm.named("westus-3").region("westus").addUnknownAttribute("zone"));
    estate.builder.add(External.of(ResourceType.VM, "far/eastus-3"));

    assertThat(outcomes(vms().named("west*").should(spreadAcrossZones(2))))
        .hasSize(1)
        .allMatch(it -> it.startsWith("? "));
    assertThat(outcomes(vms().named("east*").should(spreadAcrossZones(3))))
        .hasSize(2)
        .allMatch(it -> it.startsWith("? "));
  }

  @Test
  void loadBalancersPoolsAndSubnetsMayBeGlobs() {
    assertThat(outcomes(vms().behind("*us").should(beInPool("e*/p*").and(beInSubnet("*/ap*")))))
        .isEmpty();
    assertThat(outcomes(vms().named("westus-1").should(beBehind("*us"))))
        .containsExactly("westus-1 should be behind *us, but it is in no pool.");
  }

  @Test
  void aGlobFitsApplicationGatewaysToo() {
    estate.add(ApplicationGateway.named("westus"), AppGatewayPool.named("westus/pool"));
    estate.builder.add(Association.toAppGatewayPool("westus-1-nic/ipconfig1", "westus/pool"));

    assertThat(outcomes(vms().named("*-1").should(beBehind("*us").and(beInPool("*/pool")))))
        .isEmpty();
  }

  @Test
  void aGlobThatFitsNothingIsAFinding() {
    assertThat(outcomes(vms().should(not(beBehind("db-*")))))
        .containsExactly("No load balancer fits \"db-*\". Choose from: eastus.");
    assertThat(outcomes(vms().should(not(beInSubnet("dmz*")))))
        .singleElement()
        .asString()
        .startsWith("No subnet fits");
  }

  @Test
  void aNegativeDescriptionIsNotNegatedTwice() {
    assertThat(outcomes(vms().named("jump").should(satisfy("not be blue", vm -> false))))
        .containsExactly("Jump should not be blue, but it is blue.");
  }

  @Test
  void aLambdaThatThrowsIsNamedWithItsResource() {
    Rule rule =
        vms()
            .named("jump")
            .should(satisfy("be paid for", vm -> vm.tag("cc").orElseThrow().isEmpty()));

    assertThatThrownBy(() -> outcomes(rule))
        .hasMessageStartingWith("The rule vms-named-jump-should-be-paid-for threw on VM Jump: ")
        .hasCauseInstanceOf(NoSuchElementException.class);
  }
}
