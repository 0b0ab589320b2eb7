package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.rules.azure.Parts.address;
import static io.github.aztopo.rules.azure.Parts.binds;
import static io.github.aztopo.rules.azure.Parts.extra;
import static io.github.aztopo.rules.azure.Parts.gatewayLb;
import static io.github.aztopo.rules.azure.Parts.inner;
import static io.github.aztopo.rules.azure.Parts.internalLb;
import static io.github.aztopo.rules.azure.Parts.ipv6;
import static io.github.aztopo.rules.azure.Parts.joins;
import static io.github.aztopo.rules.azure.Parts.lb;
import static io.github.aztopo.rules.azure.Parts.members;
import static io.github.aztopo.rules.azure.Parts.nat;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.nicIn;
import static io.github.aztopo.rules.azure.Parts.outer;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.pip;
import static io.github.aztopo.rules.azure.Parts.pool;
import static io.github.aztopo.rules.azure.Parts.primary;
import static io.github.aztopo.rules.azure.Parts.publicLb;
import static io.github.aztopo.rules.azure.Parts.rule;
import static io.github.aztopo.rules.azure.Parts.scaleSet;
import static io.github.aztopo.rules.azure.Parts.template;
import static io.github.aztopo.rules.azure.Parts.times;
import static io.github.aztopo.rules.azure.Parts.unplaced;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.TunnelInterface;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PoolRulesTest extends Scenarios {
  private static Nic.Builder dualStack() {
    return nic("n", primary(), extra("x"), ipv6("v6"));
  }

  private static List<Object> dualStackLb() {
    return List.of(
        lb("lb", inner("fe"), inner("fe6").version(IpVersion.IPV6)), pool("lb/p"), pool("lb/q"));
  }

  @Test
  void oneNetwork() {
    about("lb-single-vnet");
    notChecked(with(internalLb("lb"), scaleSet("set", template("lb/p").subnet(Optional.empty()))));
    legal(with(internalLb("lb"), members(2, "lb/p"), address("lb/q", "10.0.0.9")));
    error(
        with(
            internalLb("lb"),
            times(2, i -> List.of(nicIn("far" + i, "c"), joins("far" + i, "lb/p")))));
    error(with(publicLb("lb"), members(1, "lb/p"), nicIn("far", "c"), joins("far", "lb/q")));
    error(with(internalLb("lb"), address("lb/p", "10.9.0.9").network("other")));
    error(
        with(
            internalLb("lb"),
            pool("lb/ips").network("other"),
            PoolAddress.named("lb/ips/x").address("10.9.0.9")));
    error(with(internalLb("lb"), scaleSet("set", template("lb/p").subnet(Ref.parse(SUBNET, "c")))));
    error(
        with(
            outside(LOAD_BALANCER, "lb"), members(1, "lb/p"), nicIn("z", "c"), joins("z", "lb/p")));
    legal(
        with(
            publicLb("east"),
            pip("pip"),
            lb("lb", outer("fe", "pip")).tier(Tier.GLOBAL),
            pool("lb/p"),
            PoolAddress.named("lb/p/east").frontend("east/fe"),
            rule("r", 80, "p")));
    notChecked(with(internalLb("lb"), outside(NIC, "n"), joins("n", "lb/p")));
    notChecked(
        with(
            internalLb("lb"),
            unplaced(null, "one", null),
            unplaced(POOL_ADDRESS, "two", null),
            unplaced(SCALE_SET, "three", null)));
    leftTo(
        "reference-exists", with(internalLb("lb"), address("lb/p", "10.0.0.9").network("vnett")));
  }

  @Test
  void nicsOrAddresses() {
    about("pool-nic-xor-ip");
    error(
        with(
            internalLb("lb"),
            members(2, "lb/p"),
            address("lb/p", "10.0.0.10"),
            address("lb/p", "10.0.0.11")));
    legal(with(internalLb("lb"), members(1, "lb/q"), address("lb/p", "10.0.0.10")));
    error(with(internalLb("lb"), scaleSet("set", template("lb/p")), address("lb/p", "10.0.0.10")));
    notChecked(with(outside(LOAD_BALANCER, "lb"), members(1, "lb/p")));
  }

  @Test
  void oneIpVersion() {
    about("pool-single-ip-version");
    legal(
        with(
            dualStackLb(),
            dualStack(),
            joins("n", "lb/p"),
            joins("n/v6", "lb/q"),
            rule("r", 80, "p"),
            rule("r6", 80, "q").frontend("fe6")));
    error(
        with(
            dualStackLb(),
            dualStack(),
            joins("n", "lb/p"),
            joins("n/v6", "lb/p"),
            rule("r", 80, "p"),
            rule("r6", 81, "p").frontend("fe6")));
    error(with(dualStackLb(), address("lb/p", "10.0.0.9"), address("lb/p", "fd00::9")));
    error(with(dualStackLb(), dualStack(), joins("n/v6", "lb/p"), rule("r", 80, "p")));
    error(with(dualStackLb(), dualStack(), joins("n", "lb/p"), rule("r", 80, "p").frontend("fe6")));
    legal(with(dualStackLb(), dualStack(), nat("nat", 22), binds("n/v6", "lb/nat")));
    notChecked(
        with(
            dualStackLb(),
            times(
                2,
                i ->
                    List.of(
                        nic("n" + i, primary().addUnknownAttribute("version")),
                        joins("n" + i, "lb/p")))));
    notChecked(
        with(
            outside(PUBLIC_IP, "pip"),
            lb("lb", outer("fe", "pip")),
            pool("lb/p"),
            members(1, "lb/p"),
            rule("r", 80, "p")));
    notChecked(with(internalLb("lb"), rule("r", 80).addPool(Ref.unknown(POOL))));
  }

  @Test
  void poolsOfARule() {
    about("rule-pool-count");
    legal(with(internalLb("lb"), rule("none", 80), rule("one", 81, "p")));
    error(with(internalLb("lb"), rule("r", 80, "p").addPool("q")));
    legal(with(gatewayLb("lb"), rule("r", 0, "p").addPool("q").protocol(Protocol.ALL)));
    error(
        with(gatewayLb("lb"), rule("r", 0, "p").addPool("q").addPool("r").protocol(Protocol.ALL)));
    error(with(gatewayLb("lb"), pool("lb/plain")));
    error(
        with(
            internalLb("lb"),
            pool("lb/tunnel")
                .addTunnelInterface(
                    TunnelInterface.builder()
                        .identifier(800)
                        .port(10800)
                        .type("Internal")
                        .build())));
    notChecked(with(gatewayLb("lb"), pool("lb/plain").addUnknownAttribute("tunnelInterfaces")));
    notChecked(with(outside(LOAD_BALANCER, "lb"), rule("r", 80, "p").addPool("q")));
  }

  @Test
  void floatingIpOnPrimaryConfigurations() {
    about("floating-ip-primary-ipconfig");
    legal(
        with(
            internalLb("lb"),
            dualStack(),
            joins("n", "lb/p"),
            joins("n/x", "lb/q"),
            rule("r", 80, "p").floatingIp(true),
            rule("s", 81, "q")));
    warning(
        with(
            internalLb("lb"),
            dualStack(),
            joins("n/x", "lb/p"),
            rule("r", 80, "p").floatingIp(true)));
    warning(
        with(
            dualStackLb(),
            dualStack(),
            joins("n/v6", "lb/p"),
            rule("r", 80, "p").frontend("fe6").floatingIp(true)));
    legal(
        with(
            pip("pip").version(IpVersion.IPV6),
            lb("lb", outer("fe", "pip")),
            pool("lb/p"),
            dualStack(),
            joins("n/v6", "lb/p"),
            rule("r", 80, "p").floatingIp(true)));
    notChecked(with(internalLb("lb"), rule("r", 80, "p").addUnknownAttribute("floatingIp")));
  }
}
