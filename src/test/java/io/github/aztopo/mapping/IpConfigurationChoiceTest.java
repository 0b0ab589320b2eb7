package io.github.aztopo.mapping;

import static io.github.aztopo.mapping.Derived.estate;
import static io.github.aztopo.mapping.Derived.pairs;
import static io.github.aztopo.mapping.Derived.problems;
import static io.github.aztopo.mapping.MappingRule.nicPrefix;
import static io.github.aztopo.mapping.MappingRule.vmPrefix;
import static io.github.aztopo.model.ResourceType.NIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.External;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.OutboundRule;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.testing.Cases;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IpConfigurationChoiceTest {
  private final MappingRule<Vm> db = vmPrefix("db-poc-1").to("db-lb");

  @Test
  void aVmJoinsThroughItsPrimaryNicUnlessTheRuleChooses() {
    assertThat(pairs(db, Cases.tiers())).containsExactly("db-nic-1-1-nic>db-lb/db-address-pool");
    assertThat(
            List.of(
                db.viaNic("db-nic-2"),
                db.viaSubnet("db"),
                db.viaNic("db").viaSubnet("poc-vnet/db")))
        .allSatisfy(
            rule ->
                assertThat(pairs(rule, Cases.tiers()))
                    .containsExactly("db-nic-2-1-nic>db-lb/db-address-pool"));
  }

  @Test
  void aVmThatIsInThePoolThroughAnotherNicDoesNotJoinAgain() {
    Topology.Builder estate =
        estate("mgmt data", "lb/p lb/q")
            .add(Vm.named("vm").addNic("mgmt").addNic("data"))
            .add(Association.toPool("data/ipconfig1", "lb/p"));

    assertThat(pairs(vmPrefix("vm").to("lb/p", "lb/q"), estate))
        .containsExactly("data>lb/p", "mgmt>lb/q");
    assertThat(pairs(vmPrefix("vm").to("lb/p").viaNic("mgmt"), estate))
        .containsExactly("mgmt>lb/p");
  }

  @Test
  void aNicThatIsInThePoolThroughASecondaryAddressDoesNotJoinAgain() {
    Topology.Builder estate =
        estate("", "lb/p")
            .add(Nic.named("nic").inSubnet("app").addIpConfiguration(IpConfiguration.named("b")))
            .add(Association.toPool("nic/b", "lb/p"));

    assertThat(pairs(nicPrefix("nic").to("lb"), estate)).containsExactly("nic/b>lb/p");
    assertThat(pairs(nicPrefix("nic").to("lb").viaIpConfiguration("ipconfig1"), estate))
        .containsExactly("nic>lb/p");
  }

  @Test
  void aNicsExactNameBeatsAPrefix() {
    Topology.Builder estate =
        estate("eth eth-1", "lb/p").add(Vm.named("vm").addNic("eth-1").addNic("eth"));

    assertThat(pairs(vmPrefix("vm").to("lb").viaNic("ETH"), estate)).containsExactly("eth>lb/p");
  }

  @Test
  void aChoiceOfNoNicOrSeveralIsAnError() {
    String choices =
        ". Choose one of db-nic-1-1-nic, db-nic-2-1-nic with viaNic, or leave the VM out.";

    assertThat(problems(db.viaNic("db"), Cases.tiers()).get(0))
        .endsWith("The VM db-poc-1 has 2 NICs named db" + choices);
    assertThat(problems(db.viaNic("db-nic-1").viaSubnet("db"), Cases.tiers()).get(0))
        .endsWith("has 0 NICs named db-nic-1 and in subnet db" + choices);
    assertThat(problems(nicPrefix("db-nic-2").to("db-lb").viaSubnet("db"), Cases.tiers()))
        .containsExactly(
            "NIC prefix db-nic-2 -> db-lb: The NIC db-nic-2-2-nic is not in subnet db. Correct viaSubnet, or leave it out.");
    assertThatThrownBy(() -> nicPrefix("db").to("lb").viaNic("x"))
        .hasMessageContaining("Remove viaNic");
  }

  @Test
  void aVmWithoutAPrimaryNicIsAnError() {
    Topology.Builder estate =
        estate("a b", "lb/p")
            .add(Vm.named("vm-1"))
            .add(Vm.named("vm-2").addNic("a").addNic("b").primaryNicIndex(Vm.NO_PRIMARY_NIC))
            .add(Vm.named("vm-3").addNic("aa"));

    assertThat(problems(vmPrefix("vm").to("lb"), estate))
        .containsExactly(
            "VM prefix vm -> lb: The VM vm-1 has no NIC. Give it one, or leave it out.",
            "VM prefix vm -> lb: The VM vm-2 has no one primary NIC. Mark one, or choose with viaNic.",
            "VM prefix vm -> lb: There is no NIC \"aa\". Choose from: a, b.");
  }

  @Test
  void anInventedIpConfigurationListsTheRealOnes() {
    assertThat(problems(db.viaIpConfiguration("vm1-assoc"), Cases.tiers()).get(0))
        .endsWith(
            "The NIC db-nic-1-1-nic has no IP configuration \"vm1-assoc\". It has: ipconfig1.");
  }

  @Test
  void onlyThePrimaryIpConfigurationJoinsUnlessTheRuleNamesAnother() {
    Topology.Builder estate =
        estate("", "lb/p")
            .add(
                nic(
                    IpConfiguration.named("extra"),
                    IpConfiguration.named("primary").primary(true)));

    assertThat(pairs(nicPrefix("n").to("lb"), estate)).containsExactly("n/primary>lb/p");
    assertThat(pairs(nicPrefix("n").to("lb").viaIpConfiguration("EX*"), estate))
        .containsExactly("n/extra>lb/p");
    assertThat(problems(nicPrefix("n").to("lb").viaIpConfiguration("*"), estate).get(0))
        .endsWith(
            "The NIC n could join through any of extra, primary. Name one with viaIpConfiguration.");
    assertThat(problems(nicPrefix("n").to("lb"), estate("", "lb/p").add(nic())).get(0))
        .contains("The NIC n has no IP configuration to join lb/p with.");
  }

  @Test
  void eachFamilyJoinsThePoolWhoseRulesHaveItsFrontend() {
    Topology.Builder estate =
        dualStack()
            .add(LoadBalancingRule.named("lb/four").frontend("f4").frontendPort(80).addPool("a"))
            .add(OutboundRule.named("lb/six").addFrontend("f6").pool("b"))
            .add(NatRule.named("lb/ssh").frontend("f6").frontendPort(22).backendPort(22));

    assertThat(pairs(nicPrefix("n").to("lb/a", "lb/b"), estate))
        .containsExactly("n/v4>lb/a", "n/v6>lb/b");
    assertThat(pairs(nicPrefix("n").to("lb/ssh").asNatPairing(), estate))
        .containsExactly("n/v6>lb/ssh");
    assertThat(problems(nicPrefix("n").to("lb/b").ipVersion(IpVersion.IPV4), estate).get(0))
        .endsWith("lb/b is IPv6, but the rule says IPv4. Remove ipVersion.");
    assertThat(problems(nicPrefix("n").to("lb/b").viaIpConfiguration("v4"), estate).get(0))
        .contains("The NIC n has no IPv6 configuration \"v4\" to join lb/b with.");
  }

  @Test
  void withoutRulesThePoolsMembersTellItsFamily() {
    ScaleSetIpConfiguration.Builder template = ScaleSetIpConfiguration.builder().nic("n").name("i");
    List<Topology.Builder> estates =
        List.of(
            dualStack().add(Association.toPool("n/v6", "a")),
            dualStack().add(PoolAddress.named("lb/a/x").address("fd00::4")),
            dualStack()
                .add(
                    ScaleSet.named("s")
                        .addIpConfiguration(template.build())
                        .addIpConfiguration(
                            template.version(IpVersion.IPV6).addPool("a").build())));

    assertThat(estates)
        .allSatisfy(
            estate ->
                assertThat(pairs(nicPrefix("n").to("lb/a"), estate)).containsExactly("n/v6>lb/a"));
  }

  @Test
  void whereNothingTellsTheFamilyTheRuleMust() {
    Topology.Builder mixed =
        dualStack().add(Association.toPool("n/v6", "a")).add(Association.toPool("n/v4", "a"));

    assertThat(List.of(dualStack(), mixed))
        .allSatisfy(
            estate ->
                assertThat(problems(nicPrefix("n").to("lb/a"), estate).get(0))
                    .endsWith(
                        "The NIC n is dual-stack, and nothing tells whether lb/a is IPv4 or IPv6. Say which with ipVersion."));
    assertThat(pairs(nicPrefix("n").to("lb/a").ipVersion(IpVersion.IPV6), dualStack()))
        .containsExactly("n/v6>lb/a");
  }

  @Test
  void aNicOutsideTheInputJoinsOnlyThroughANamedIpConfiguration() {
    Topology.Builder estate =
        estate("", "lb/p").add(External.of(NIC, "rg/far")).add(Vm.named("vm").addNic("far"));

    assertThat(problems(nicPrefix("far").to("lb"), estate).get(0))
        .contains("The IP configurations of the NIC far are not in the input.");
    assertThat(problems(nicPrefix("far").to("lb").viaIpConfiguration("i*"), estate).get(0))
        .contains("are not in the input.");
    assertThat(pairs(vmPrefix("vm").to("lb").viaIpConfiguration("ip"), estate))
        .containsExactly("far/ip>lb/p");
  }

  @Test
  void anUnknownFamilyIsNotGuessed() {
    Topology.Builder estate =
        estate("", "lb/p")
            .add(
                nic(
                    IpConfiguration.named("a").primary(true),
                    IpConfiguration.named("b").addUnknownAttribute("version")));

    assertThat(problems(nicPrefix("n").to("lb"), estate).get(0))
        .contains("The address families of the NIC n are not known.");
  }

  private static Topology.Builder dualStack() {
    return Cases.network()
        .add(
            nic(
                IpConfiguration.named("v4").primary(true),
                IpConfiguration.named("v6").version(IpVersion.IPV6)))
        .add(PublicIp.named("ip4"))
        .add(PublicIp.named("ip6").version(IpVersion.IPV6))
        .add(
            LoadBalancer.named("lb")
                .addFrontend(Frontend.named("f4").publicIp("ip4"))
                .addFrontend(Frontend.named("f6").publicIp("ip6")))
        .add(BackendPool.named("lb/a"))
        .add(BackendPool.named("lb/b"));
  }

  private static Nic.Builder nic(IpConfiguration.Builder... configurations) {
    return Nic.named("n")
        .addAllIpConfigurations(
            Stream.of(configurations).map(it -> it.subnet("app").build()).toList());
  }
}
