package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.rules.azure.Parts.address;
import static io.github.aztopo.rules.azure.Parts.inner;
import static io.github.aztopo.rules.azure.Parts.internalLb;
import static io.github.aztopo.rules.azure.Parts.joins;
import static io.github.aztopo.rules.azure.Parts.lb;
import static io.github.aztopo.rules.azure.Parts.members;
import static io.github.aztopo.rules.azure.Parts.nat;
import static io.github.aztopo.rules.azure.Parts.natPool;
import static io.github.aztopo.rules.azure.Parts.nic;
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
import static io.github.aztopo.rules.azure.Parts.vm;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.ProbeProtocol;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Tier;
import java.util.List;
import org.junit.jupiter.api.Test;

class SkuRulesTest extends Scenarios {
  private static PublicIp.Builder basicIp() {
    return pip("pip").sku(Sku.BASIC);
  }

  private static List<Object> basicLb() {
    return publicLb("lb", Sku.BASIC);
  }

  private static Nic.Builder holder(String name) {
    return nic(name, primary().publicIp("pip"));
  }

  @Test
  void aLoadBalancerAndItsAddresses() {
    about("sku-no-mixing");
    error(
        with(
            lb("old", inner("fe")).sku(Sku.BASIC),
            pool("old/p"),
            pip("pip"),
            holder("n"),
            vm("v", "n"),
            joins("n", "old/p")));
    legal(with(publicLb("new"), basicLb()));
    error(with(basicIp(), lb("lb", outer("fe", "pip"))));
    error(with(pip("pip"), lb("lb", outer("fe", "pip")).sku(Sku.BASIC)));
    notChecked(with(basicIp(), lb("lb", outer("fe", "pip")).sku(Sku.UNKNOWN)));
    notChecked(with(lb("lb", Frontend.named("fe").addUnknownAttribute("publicIp"))));
  }

  @Test
  void whatAMachineTouches() {
    about("sku-no-mixing");
    legal(with(pip("pip"), holder("n"), vm("v", "n"), internalLb("lb"), joins("n", "lb/p")));
    error(with(basicIp(), holder("n"), vm("v", "n"), internalLb("lb"), joins("n", "lb/p")));
    error(with(basicIp(), holder("n"), internalLb("lb"), joins("n", "lb/p")));
    error(
        with(
            basicLb(),
            internalLb("new"),
            nic("n"),
            nic("m"),
            vm("v", "n", "m"),
            joins("n", "lb/p"),
            joins("m", "new/p")));
    error(with(basicLb(), internalLb("new"), scaleSet("set", template("lb/p", "new/p"))));
    error(
        with(
            basicIp(),
            holder("n"),
            nic("m"),
            vm("rg/v", "n").availabilitySet("set").external(true),
            vm("w", "m").availabilitySet("SET"),
            internalLb("lb"),
            joins("m", "lb/p")));
    legal(
        with(
            basicIp(),
            holder("n"),
            nic("m"),
            vm("rg2/v", "n").availabilitySet("set"),
            vm("w", "m").availabilitySet("set"),
            internalLb("lb"),
            joins("m", "lb/p")));
    notChecked(
        with(
            outside(PUBLIC_IP, "pip"),
            holder("n"),
            vm("v", "n"),
            internalLb("lb"),
            joins("n", "lb/p")));
    notChecked(
        with(
            pip("pip").addUnknownAttribute("sku"),
            holder("n"),
            vm("v", "n"),
            internalLb("lb"),
            joins("n", "lb/p")));
    legal(with(outside(PUBLIC_IP, "pip"), holder("n"), vm("v", "n")));
  }

  @Test
  void whatBasicLacks() {
    about("basic-sku-restrictions");
    legal(with(basicLb(), probe().protocol(ProbeProtocol.HTTP).path("/"), rule("r", 80)));
    legal(
        with(
            lb("lb", inner("fe").addZone("1")),
            pool("lb/p"),
            address("lb/p", "10.0.0.9"),
            probe().protocol(ProbeProtocol.HTTPS).path("/"),
            rule("r", 80).tcpReset(true),
            pip("pip").addZone("1").tier(Tier.GLOBAL)));
    warning(with(basicIp().addZone("1")));
    error(with(basicIp().addZone("1").addZone("2")));
    error(with(basicIp().tier(Tier.GLOBAL)));
    error(with(lb("lb").sku(Sku.BASIC).tier(Tier.GLOBAL)));
    error(with(lb("lb", inner("fe").addZone("1")).sku(Sku.BASIC)));
    error(with(basicLb(), probe().protocol(ProbeProtocol.HTTPS).path("/")));
    errors(
        3,
        with(
            basicLb(),
            rule("r", 80).tcpReset(true),
            nat("nat", 22).tcpReset(true),
            natPool("range", 500, 600).tcpReset(true)));
    error(with(basicLb(), address("lb/p", "10.0.0.8"), address("lb/p", "10.0.0.9")));
    notChecked(with(basicIp().addUnknownAttribute("zones")));
    notChecked(with(basicLb(), rule("r", 80).addUnknownAttribute("tcpReset")));
    notChecked(with(outside(LOAD_BALANCER, "lb"), rule("r", 80).tcpReset(true)));
  }

  @Test
  void basicBackendsShareASet() {
    about("basic-sku-restrictions");
    legal(
        with(
            basicLb(),
            members(2, "lb/p"),
            times(2, i -> vm("v" + i, "n" + i).availabilitySet("set"))));
    legal(with(basicLb(), members(2, "lb/p"), vm("v", "n0", "n1")));
    legal(with(publicLb("lb"), members(2, "lb/p"), times(2, i -> vm("v" + i, "n" + i))));
    error(with(basicLb(), members(2, "lb/p"), times(2, i -> vm("v" + i, "n" + i))));
    error(with(basicLb(), scaleSet("one", template("lb/p")), scaleSet("two", template("lb/q"))));
    notChecked(
        with(
            basicLb(),
            members(2, "lb/p"),
            times(2, i -> vm("v" + i, "n" + i).addUnknownAttribute("availabilitySet"))));
    notChecked(with(basicLb(), outside(NIC, "n"), joins("n", "lb/p")));
  }

  @Test
  void basicIsRetired() {
    about("basic-sku-retired");
    legal(with(publicLb("lb")));
    warning(with(basicIp()));
    warning(with(lb("lb").sku(Sku.BASIC)));
    notChecked(with(lb("lb").sku(Sku.UNKNOWN)));
  }
}
