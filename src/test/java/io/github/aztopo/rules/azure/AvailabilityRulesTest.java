package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.VM;
import static io.github.aztopo.rules.azure.Parts.address;
import static io.github.aztopo.rules.azure.Parts.bare;
import static io.github.aztopo.rules.azure.Parts.binds;
import static io.github.aztopo.rules.azure.Parts.inner;
import static io.github.aztopo.rules.azure.Parts.internalLb;
import static io.github.aztopo.rules.azure.Parts.joins;
import static io.github.aztopo.rules.azure.Parts.lb;
import static io.github.aztopo.rules.azure.Parts.members;
import static io.github.aztopo.rules.azure.Parts.named;
import static io.github.aztopo.rules.azure.Parts.nat;
import static io.github.aztopo.rules.azure.Parts.natPool;
import static io.github.aztopo.rules.azure.Parts.natRange;
import static io.github.aztopo.rules.azure.Parts.nested;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.outbound;
import static io.github.aztopo.rules.azure.Parts.outer;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.pip;
import static io.github.aztopo.rules.azure.Parts.pool;
import static io.github.aztopo.rules.azure.Parts.primary;
import static io.github.aztopo.rules.azure.Parts.probe;
import static io.github.aztopo.rules.azure.Parts.publicLb;
import static io.github.aztopo.rules.azure.Parts.rule;
import static io.github.aztopo.rules.azure.Parts.scaleSet;
import static io.github.aztopo.rules.azure.Parts.template;
import static io.github.aztopo.rules.azure.Parts.times;
import static io.github.aztopo.rules.azure.Parts.unplaced;
import static io.github.aztopo.rules.azure.Parts.vm;
import static io.github.aztopo.rules.azure.Parts.weighted;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Tier;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class AvailabilityRulesTest extends Scenarios {
  private static List<Object> served() {
    return List.of(internalLb("lb"), rule("sql", 1433, "p"));
  }

  private static List<?> inZones(String... zones) {
    return List.of(
        members(zones.length, "lb/p"),
        times(zones.length, i -> vm("v" + i, "n" + i).zone(zones[i])));
  }

  private static List<Object> global() {
    return List.of(
        pip("pip").addZone("1"),
        lb("lb", outer("fe", "pip")).tier(Tier.GLOBAL),
        pool("lb/p"),
        rule("r", 80, "p"));
  }

  @Test
  void probes() {
    about("rule-without-probe");
    warning(with(served()));
    legal(with(internalLb("lb"), probe(), rule("r", 80).probe("probe"), nat("nat", 22)));
    legal(with(global()));
    notChecked(with(internalLb("lb"), rule("r", 80).addUnknownAttribute("probe")));
    notChecked(with(lb("lb", inner("fe")).addUnknownAttribute("tier"), rule("r", 80)));
  }

  @Test
  void somethingAnswers() {
    about("rule-without-backends");
    warning(with(served()));
    legal(with(served(), members(2, "lb/p")));
    legal(with(served(), scaleSet("set", template("lb/p"))));
    warning(with(internalLb("lb"), rule("r", 80)));
    warning(with(internalLb("lb"), natRange("range", 500, 600)));
    warning(with(internalLb("lb"), nat("nat", 22)));
    legal(
        with(
            internalLb("lb"),
            nat("nat", 22),
            nic("n"),
            binds("n", "lb/nat"),
            natPool("old", 500, 600),
            nat("old.0", 500)));
    notChecked(with(outside(LOAD_BALANCER, "lb"), rule("r", 80, "p")));
    notChecked(with(internalLb("lb"), rule("r", 80).addUnknownAttribute("pools")));
  }

  @Test
  void membersThatAreNotKnownYet() {
    about("rule-without-backends");
    notChecked(with(served(), unplaced(null, null, null)));
    notChecked(with(served(), unplaced(null, null, Ref.parse(NIC, "rg/n"))));
    notChecked(with(served(), unplaced(null, null, Ref.parse(POOL, "rg/lb/p"))));
    warning(
        with(
            served(),
            unplaced(null, null, Ref.parse(POOL, "rg/lb/q")),
            unplaced(null, "nat", Ref.parse(NAT_RULE, "rg/lb/nat")),
            unplaced(VM, null, null)));
    notChecked(
        with(
            internalLb("lb"),
            nat("nat", 22),
            unplaced(null, null, Ref.parse(NAT_RULE, "rg/lb/nat"))));
    notChecked(
        with(
            served(),
            nic("n"),
            Association.of(Ref.parse(IP_CONFIGURATION, "n/ip"), Ref.unknown(POOL))));
    notChecked(
        with(served(), Association.of(Ref.unknown(IP_CONFIGURATION), Ref.parse(POOL, "lb/p"))));
    notChecked(with(served(), scaleSet("set", template().addPool(Ref.unknown(POOL)))));
    notChecked(with(served(), scaleSet("set").addUnknownAttribute("ipConfigurations")));
  }

  @Test
  void moreThanOneMember() {
    about("single-backend");
    legal(with(served(), members(1, "lb/p"), scaleSet("set", template("lb/p")).instances(1)));
    warning(with(served(), inZones("1")));
    legal(with(served(), members(2, "lb/p")));
    legal(with(served()));
    warning(with(served(), scaleSet("set", template("lb/p")).instances(1)));
    notChecked(with(served(), scaleSet("set", template("lb/p"))));
    notChecked(with(served(), members(1, "lb/p"), unplaced(null, null, null)));
  }

  @Test
  void moreThanOneZone() {
    about("single-zone");
    warning(with(served(), inZones("1", "1")));
    legal(with(served(), inZones("1", "2")));
    legal(with(served(), inZones("1")));
    legal(with(served(), inZones("1"), nic("m"), vm("w", "m"), joins("m", "lb/p")));
    warning(with(served(), scaleSet("set", template("lb/p")).instances(2).addZone("3")));
    warning(
        with(
            served(),
            times(
                2,
                i ->
                    List.of(
                        nic("n" + i, primary().staticAddress("10.0.0.1" + i)),
                        vm("v" + i, "n" + i).zone("2"),
                        address("lb/p", "10.0.0.1" + i)))));
    notChecked(with(served(), members(2, "lb/p")));
    notChecked(
        with(
            served(),
            members(2, "lb/p"),
            times(2, i -> vm("v" + i, "n" + i).addUnknownAttribute("zone"))));
    List<Object> zonal =
        List.of(
            lb("lb", inner("fe").addZone("1"), inner("fe2").addZone("2")),
            pool("lb/p"),
            rule("r", 80, "p"),
            inZones("1", "2"));
    warning(with(zonal));
    legal(with(zonal, rule("s", 81, "p").frontend("fe2")));
    warning(
        with(
            pip("pip").addZone("1"),
            lb("lb", outer("fe", "pip")),
            pool("lb/p"),
            rule("r", 80, "p")));
    legal(with(global()));
  }

  @Test
  void failover() {
    about("tm-no-failover");
    Function<String, Endpoint.Builder> east =
        name -> named("tm/" + name).location(Region.of("eastus"));
    warning(bare(weighted("tm")));
    warning(bare(weighted("tm"), named("tm/a"), named("tm/b").enabled(false)));
    legal(bare(weighted("tm").enabled(false)));
    legal(bare(weighted("tm"), east.apply("a"), named("tm/b")));
    legal(bare(weighted("tm"), east.apply("a"), named("tm/b").location(Region.of("westus"))));
    warning(
        bare(
            weighted("tm"),
            east.apply("a"),
            pip("pip").dnsLabel("web"),
            Endpoint.named("tm/b").publicIp("pip")));
    legal(bare(weighted("tm"), outside(PROFILE, "child"), nested("tm", "child")));
    notChecked(bare(weighted("tm"), named("tm/a").addUnknownAttribute("enabled")));
    notChecked(bare(weighted("tm"), unplaced(ENDPOINT, null, null)));
  }

  @Test
  void withoutRule() {
    about("lb-without-rule");
    legal(with(internalLb("lb"), members(1, "lb/p"), probe(), rule("r", 80, "p")));
    legal(with(publicLb("lb"), members(1, "lb/p"), outbound("out", "fe")));
    legal(with(internalLb("lb"), probe()));
    warning(with(internalLb("lb"), members(1, "lb/p"), probe()));
    notChecked(
        with(
            internalLb("lb"),
            members(1, "lb/p"),
            probe(),
            unplaced(LOAD_BALANCING_RULE, "r", null)));
  }
}
