package io.github.aztopo.rules;

import static io.github.aztopo.mapping.MappingRule.vmPrefix;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.VM;
import static io.github.aztopo.rules.RuleLanguage.nics;
import static io.github.aztopo.rules.RuleLanguage.pools;
import static io.github.aztopo.rules.RuleLanguage.satisfy;
import static io.github.aztopo.rules.RuleLanguage.vms;
import static io.github.aztopo.select.Selectors.matching;
import static io.github.aztopo.select.Selectors.tagged;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.Topologies;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.testing.Cases;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A user's lambda gives no answer from what the input does not tell. */
class LambdaTest {
  private static final Vm VM_A =
      Vm.named("a").zone("1").putTag("tier", "web").addNic("a-nic").build();
  private static final Nic NIC_A = Nic.named("a-nic").inSubnet("s").build();

  private static Topology.Builder with(Vm vm, Nic nic) {
    return Topology.builder()
        .resourceGroup("rg")
        .region("eastus")
        .add(vm)
        .add(nic)
        .add(LoadBalancer.named("lb").addFrontend(Frontend.named("f")))
        .add(BackendPool.named("lb/p"));
  }

  private static Topology withVm(Vm vm) {
    return with(vm, NIC_A).build();
  }

  private static String outcome(Rule rule, Topology topology) {
    Report report = rule.evaluate(topology);
    return !report.findings().isEmpty()
        ? "finding"
        : report.notChecked().isEmpty() ? "pass" : "not checked";
  }

  private static String ofVm(Topology topology, BiPredicate<Vm, Topology> test) {
    return outcome(vms().named("a").should(satisfy("do", test)), topology);
  }

  private static String ofPool(Topology topology, BiPredicate<BackendPool, Topology> test) {
    return outcome(pools().should(satisfy("do", test)), topology);
  }

  @Test
  void thePlansUnknownNicsAreNotCounted() {
    Rule rule = vms().named("db-*").should(satisfy("have two NICs", vm -> vm.nics().size() == 2));

    assertThat(outcome(rule, Topologies.read(Cases.recorded("tiers", "state.json"))))
        .isEqualTo("pass");
    assertThat(outcome(rule, Topologies.read(Cases.recorded("tiers", "plan.json"))))
        .isEqualTo("not checked");
  }

  @Test
  void aDefaultIsNoPassAndTheReasonNamesTheAttribute() {
    Topology topology = with(VM_A, Nic.IP_FORWARDING.hide(NIC_A)).build();

    Report report =
        nics().should(satisfy("not forward", nic -> !nic.ipForwarding())).evaluate(topology);

    assertThat(report.notChecked())
        .extracting(NotChecked::reason)
        .containsExactly(
            "It should not forward, but the input does not tell \"ipForwarding\" of NIC rg/a-nic.");
  }

  @Test
  void itIsExactWhenItReadsOnlyWhatIsKnown() {
    Topology topology = withVm(Vm.SIZE.hide(VM_A));

    assertThat(ofVm(topology, (vm, in) -> vm.zone().isPresent())).isEqualTo("pass");
    assertThat(ofVm(topology, (vm, in) -> vm.zone().isEmpty() && vm.size().isPresent()))
        .isEqualTo("finding");
    assertThat(ofVm(topology, (vm, in) -> !vm.knows(Vm.SIZE) || vm.size().isPresent()))
        .isEqualTo("pass");
    assertThat(ofVm(topology, (vm, in) -> vm.withTag("x", "y").tag("x").isPresent()))
        .isEqualTo("pass");
  }

  @Test
  void aTagThatIsToldIsAFactAmongUnknownOnes() {
    Topology topology = withVm(VM_A.toBuilder().addUnknownAttribute("tags").build());

    assertThat(ofVm(topology, (vm, in) -> vm.tag("tier").isPresent())).isEqualTo("pass");
    assertThat(ofVm(topology, (vm, in) -> vm.tag("canary").isEmpty())).isEqualTo("not checked");
    assertThat(ofVm(topology, (vm, in) -> tagged("canary").test(vm, in) == Verdict.UNKNOWN))
        .isEqualTo("pass");
  }

  @Test
  void throwingOrCatchingChangesNothing() {
    Topology topology = withVm(Vm.ZONE.hide(VM_A));

    assertThat(ofVm(topology, (vm, in) -> vm.zone().orElseThrow().equals("1")))
        .isEqualTo("not checked");
    assertThat(
            ofVm(
                topology,
                (vm, in) -> {
                  try {
                    return vm.zones().first().equals("1");
                  } catch (RuntimeException e) {
                    return true;
                  }
                }))
        .isEqualTo("not checked");
  }

  @Test
  void aReadOnAnotherThreadCounts() {
    Topology topology = withVm(Vm.ZONE.hide(VM_A));

    assertThat(ofVm(topology, (vm, in) -> CompletableFuture.supplyAsync(vm::zone).join().isEmpty()))
        .isEqualTo("not checked");
    assertThat(
            ofVm(
                topology,
                (vm, in) ->
                    IntStream.range(0, 64).parallel().allMatch(i -> i != 0 || vm.zone().isEmpty())))
        .isEqualTo("not checked");
  }

  @Test
  void itMayWalkTheTopology() {
    BiPredicate<Vm, Topology> quiet =
        (vm, in) -> in.nicsOf(vm).stream().noneMatch(Nic::ipForwarding);

    assertThat(ofVm(withVm(VM_A), quiet)).isEqualTo("pass");
    assertThat(ofVm(with(VM_A, Nic.IP_FORWARDING.hide(NIC_A)).build(), quiet))
        .isEqualTo("not checked");
    assertThat(ofVm(withVm(Vm.NICS.hide(VM_A)), quiet)).isEqualTo("not checked");
  }

  @Test
  void anotherResourcesUnknownCountsOnlyWhereItCouldChangeTheAnswer() {
    Topology topology = with(VM_A, NIC_A).add(Vm.NICS.hide(Vm.named("b").build())).build();

    assertThat(ofVm(topology, (vm, in) -> in.all(VM).size() == 2)).isEqualTo("pass");
    for (int again = 0; again < 2; again++) {
      assertThat(ofVm(topology, (vm, in) -> in.vmsOf(vm.nics().get(0)).size() == 1))
          .isEqualTo("not checked");
    }
  }

  @Test
  void anUnknownLinkCouldBeToAnything() {
    Topology known = withVm(VM_A);
    Topology joined =
        with(VM_A, NIC_A)
            .add(
                Association.of(
                    NIC_A.ipConfigurations().get(0).id(), Ref.unknown(ResourceType.POOL)))
            .build();
    Topology served =
        with(VM_A, NIC_A)
            .add(
                LoadBalancingRule.POOLS.hide(
                    LoadBalancingRule.named("lb/r").frontend("f").frontendPort(80).build()))
            .build();
    BiPredicate<BackendPool, Topology> empty = (pool, in) -> in.vmsIn(pool.id()).isEmpty();
    BiPredicate<BackendPool, Topology> unused =
        (pool, in) -> in.referrers(pool.id(), LOAD_BALANCING_RULE).isEmpty();

    assertThat(ofPool(known, empty.and(unused))).isEqualTo("pass");
    assertThat(ofVm(joined, (vm, in) -> in.associationsOf(vm.nics().get(0)).isEmpty()))
        .isEqualTo("not checked");
    assertThat(ofPool(served, unused)).isEqualTo("not checked");
    assertThat(ofPool(served, empty)).isEqualTo("pass");
  }

  @Test
  void workSharedByAllResourcesIsWatchedToo() {
    Condition<Vm> beZonal =
        Condition.of(
            "be among zonal VMs",
            topology -> {
              boolean all = topology.all(VM).stream().allMatch(vm -> vm.zone().isPresent());
              return vm -> Observation.of(all, "some have no zone");
            });

    assertThat(outcome(vms().should(beZonal), withVm(VM_A))).isEqualTo("pass");
    assertThat(outcome(vms().should(beZonal), withVm(Vm.ZONE.hide(VM_A)))).isEqualTo("not checked");
  }

  @Test
  void aMappingDerivesNothingFromAnUnknown() {
    var rule =
        vmPrefix("a").to("lb").where(matching("not canary", vm -> vm.tag("canary").isEmpty()));

    assertThat(rule.derive(withVm(VM_A))).hasSize(1);
    assertThatThrownBy(() -> rule.derive(withVm(Vm.TAGS.hide(VM_A))))
        .isInstanceOf(MappingException.class)
        .hasMessageContaining("It is not known whether a is not canary.");
  }
}
