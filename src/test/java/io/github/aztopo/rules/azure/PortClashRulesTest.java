package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.rules.azure.Parts.binds;
import static io.github.aztopo.rules.azure.Parts.extra;
import static io.github.aztopo.rules.azure.Parts.gatewayLb;
import static io.github.aztopo.rules.azure.Parts.internalLb;
import static io.github.aztopo.rules.azure.Parts.joins;
import static io.github.aztopo.rules.azure.Parts.members;
import static io.github.aztopo.rules.azure.Parts.nat;
import static io.github.aztopo.rules.azure.Parts.natPool;
import static io.github.aztopo.rules.azure.Parts.natRange;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.primary;
import static io.github.aztopo.rules.azure.Parts.publicLb;
import static io.github.aztopo.rules.azure.Parts.rule;
import static io.github.aztopo.rules.azure.Parts.scaleSet;
import static io.github.aztopo.rules.azure.Parts.template;
import static io.github.aztopo.rules.azure.Parts.times;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import java.util.List;
import org.junit.jupiter.api.Test;

class PortClashRulesTest extends Scenarios {
  @Test
  void aFrontendPortIsUsedOnce() {
    about("frontend-port-unique");
    legal(
        with(
            internalLb("lb"),
            rule("r", 80),
            rule("udp", 80).protocol(Protocol.UDP),
            rule("s", 80).frontend("fe2"),
            nat("nat", 81)));
    error(with(internalLb("lb"), rule("r", 80, "p"), rule("s", 80, "p"), members(1, "lb/p")));
    error(with(internalLb("lb"), rule("r", 80), nat("nat", 80)));
    legal(with(internalLb("lb"), natRange("range", 500, 600), rule("below", 499), nat("z", 601)));
    error(with(internalLb("lb"), natRange("range", 500, 600), rule("r", 500)));
    error(with(internalLb("lb"), natRange("range", 500, 600), nat("z", 600)));
    error(with(internalLb("lb"), natRange("range", 500, 600), natPool("old", 600, 700)));
    error(
        with(
            internalLb("lb"),
            rule("r", 80),
            LoadBalancingRule.named("rg/lb/theirs")
                .frontend("fe")
                .frontendPort(80)
                .external(true)));
    notChecked(
        with(
            internalLb("lb"),
            rule("r", 0).addUnknownAttribute("frontendPort"),
            rule("s", 0).addUnknownAttribute("frontendPort")));
    notChecked(
        with(internalLb("lb"), times(2, i -> rule("r" + i, 80).frontend(Ref.unknown(FRONTEND)))));
    notChecked(with(internalLb("lb"), nat("nat", 80).addUnknownAttribute("protocol")));
    legal(with(internalLb("lb"), nat("nat", 80).addUnknownAttribute("frontendPortStart")));
    notChecked(with(outside(LOAD_BALANCER, "lb"), rule("r", 80, "p")));
  }

  @Test
  void azureMakesRulesInsideARange() {
    about("frontend-port-unique");
    legal(
        with(
            internalLb("lb"),
            natPool("Old", 500, 600),
            nat("old.0", 500),
            nat("old.100", 600),
            natRange("range", 700, 800),
            nat("range.1", 701)));
    error(with(internalLb("lb"), natPool("old", 500, 600), nat("mine", 500)));
    error(with(internalLb("lb"), natPool("old", 500, 600), nat("old.0", 500).backendPort(23)));
    error(with(internalLb("lb"), natPool("old", 500, 600), nat("old.0", 499), rule("r", 499)));
    error(
        with(
            internalLb("lb"),
            natPool("old", 500, 600),
            nat("old.0", 500).frontend("fe2"),
            rule("r", 500).frontend("fe2")));
  }

  @Test
  void aBackendPortOfAPool() {
    about("backend-port-unique-per-pool");
    error(
        with(
            internalLb("lb"),
            rule("r", 80, "p"),
            rule("s", 80, "p").frontend("fe2"),
            members(1, "lb/p")));
    legal(
        with(
            internalLb("lb"),
            rule("r", 80, "p"),
            rule("udp", 80, "p").protocol(Protocol.UDP),
            rule("s", 80, "q").frontend("fe2"),
            rule("t", 81, "p")));
    legal(
        with(
            internalLb("lb"),
            rule("r", 80, "p"),
            rule("s", 80, "p").frontend("fe2").floatingIp(true),
            members(1, "lb/p")));
    notChecked(
        with(
            internalLb("lb"),
            rule("r", 80, "p"),
            rule("s", 80, "p").frontend("fe2").addUnknownAttribute("floatingIp")));
    notChecked(
        with(
            internalLb("lb"),
            times(2, i -> rule("r" + i, 80 + i).backendPort(80).addPool(Ref.unknown(POOL)))));
  }

  @Test
  void aBackendPortOfAnIpConfiguration() {
    about("backend-port-unique-per-ipconfig");
    legal(
        with(
            gatewayLb("lb"),
            rule("r", 0, "p").protocol(Protocol.ALL).addPool("q"),
            members(1, "lb/p"),
            joins("n0", "lb/q")));
    List<Object> desktops =
        List.of(
            publicLb("lb"),
            nat("rdp0", 50001).backendPort(3389),
            nat("rdp1", 50002).backendPort(3389));
    legal(with(desktops, nic("vm0"), nic("vm1"), binds("vm0", "lb/rdp0"), binds("vm1", "lb/rdp1")));
    error(with(desktops, nic("vm0"), binds("vm0", "lb/rdp0"), binds("vm0", "lb/rdp1")));
    legal(
        with(
            desktops,
            nic("n", primary(), extra("x")),
            binds("n", "lb/rdp0"),
            binds("n/x", "lb/rdp1")));
    legal(
        with(
            internalLb("lb"),
            nat("one", 1),
            nat("two", 2).floatingIp(true),
            nic("n"),
            binds("n", "lb/one"),
            binds("n", "lb/two")));
    error(
        with(
            internalLb("lb"),
            rule("r", 22, "p"),
            nat("nat", 2200),
            members(1, "lb/p"),
            binds("n0", "lb/nat")));
    error(
        with(
            internalLb("lb"),
            rule("r", 80, "p"),
            rule("s", 80, "q").frontend("fe2"),
            members(3, "lb/p"),
            times(3, i -> joins("n" + i, "lb/q"))));
    error(
        with(
            internalLb("lb"), rule("r", 22, "p"), natRange("range", 500, 600), members(2, "lb/p")));
    legal(with(internalLb("lb"), rule("r", 22, "p"), natRange("range", 500, 600)));
    error(
        with(
            internalLb("lb"),
            rule("r", 22, "p"),
            natPool("old", 500, 600),
            scaleSet("set", template("lb/p").addNatPool(Ref.parse(NAT_POOL, "lb/old")))));
    legal(
        with(
            internalLb("lb"),
            publicLb("out"),
            rule("r", 80, "p"),
            LoadBalancingRule.named("out/r").frontend("fe").frontendPort(80).addPool("p"),
            members(1, "lb/p"),
            joins("n0", "out/p")));
    notChecked(
        with(outside(LOAD_BALANCER, "lb"), nic("n"), binds("n", "lb/one"), binds("n", "lb/two")));
  }

  @Test
  void floatingRules() {
    about("floating-rules-need-distinct-frontends");
    legal(
        with(
            internalLb("lb"),
            rule("r", 80, "p").floatingIp(true),
            rule("s", 80, "p").frontend("fe2").floatingIp(true),
            rule("t", 81, "p").backendPort(8080).floatingIp(true)));
    error(
        with(
            internalLb("lb"),
            rule("r", 80, "p").floatingIp(true),
            rule("s", 81, "p").backendPort(80).floatingIp(true)));
    error(
        with(
            internalLb("lb"),
            rule("r", 80, "p").floatingIp(true),
            rule("s", 80, "p").floatingIp(true)));
    notChecked(
        with(
            internalLb("lb"),
            times(
                2, i -> rule("r" + i, 80, "p").frontend(Ref.unknown(FRONTEND)).floatingIp(true))));
  }
}
