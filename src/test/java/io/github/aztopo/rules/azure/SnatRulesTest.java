package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.rules.azure.Parts.FAR;
import static io.github.aztopo.rules.azure.Parts.extra;
import static io.github.aztopo.rules.azure.Parts.gatewayLb;
import static io.github.aztopo.rules.azure.Parts.internalLb;
import static io.github.aztopo.rules.azure.Parts.ipv6;
import static io.github.aztopo.rules.azure.Parts.joins;
import static io.github.aztopo.rules.azure.Parts.lb;
import static io.github.aztopo.rules.azure.Parts.members;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.outbound;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.pool;
import static io.github.aztopo.rules.azure.Parts.primary;
import static io.github.aztopo.rules.azure.Parts.publicLb;
import static io.github.aztopo.rules.azure.Parts.rule;
import static io.github.aztopo.rules.azure.Parts.scaleSet;
import static io.github.aztopo.rules.azure.Parts.template;
import static io.github.aztopo.rules.azure.Parts.vm;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.PublicIpPrefix;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Sku;
import java.util.List;
import org.junit.jupiter.api.Test;

class SnatRulesTest extends Scenarios {
  @Test
  void publicStandardOnly() {
    about("outbound-needs-public-standard");
    legal(with(publicLb("lb"), outbound("o", "fe")));
    error(with(internalLb("lb"), outbound("o", "fe"), rule("r", 80)));
    error(with(publicLb("lb", Sku.BASIC), outbound("o", "fe"), rule("r", 80)));
    error(with(gatewayLb("lb"), outbound("o", "fe")));
    notChecked(
        with(
            outside(LOAD_BALANCER, "lb"),
            outbound("o", "fe").allocatedPorts(8),
            rule("r", 80).frontend("fe2")));
  }

  @Test
  void aSharedFrontend() {
    about("outbound-needs-snat-disabled");
    error(with(publicLb("lb"), outbound("o", "fe"), rule("r", 80, "q")));
    legal(with(publicLb("lb"), outbound("o", "fe"), rule("r", 80, "p").disableOutboundSnat(true)));
    legal(with(publicLb("lb"), outbound("o", "fe2"), rule("r", 80, "p")));
    notChecked(
        with(
            publicLb("lb"),
            outbound("o", "fe"),
            rule("r", 80).addUnknownAttribute("disableOutboundSnat")));
    notChecked(
        with(publicLb("lb"), outbound("o", "fe"), rule("r", 80).frontend(Ref.unknown(FRONTEND))));
    notChecked(
        with(
            publicLb("lb"),
            outbound("o", "fe2").addFrontend(Ref.unknown(FRONTEND)),
            rule("r", 80)));
  }

  @Test
  void protocolsOfAFrontend() {
    about("outbound-frontend-protocol-unique");
    legal(
        with(
            publicLb("lb"),
            outbound("o", "fe").protocol(Protocol.TCP),
            outbound("p", "fe").protocol(Protocol.UDP),
            outbound("q", "fe2")));
    error(with(publicLb("lb"), outbound("o", "fe"), outbound("p", "fe").pool("q")));
    error(with(publicLb("lb"), outbound("o", "fe"), outbound("p", "fe").protocol(Protocol.UDP)));
    notChecked(
        with(
            publicLb("lb"),
            outbound("o", "fe"),
            outbound("p", "fe").addUnknownAttribute("protocol")));
  }

  @Test
  void primaryConfigurationsOnly() {
    about("outbound-primary-ipconfig-only");
    List<Object> out =
        List.of(
            publicLb("lb"), outbound("o", "fe"), nic("n", primary(), extra("extra"), ipv6("v6")));
    legal(
        with(
            out,
            joins("n", "lb/p"),
            nic("second"),
            joins("second", "lb/p"),
            vm("v", "n", "second")));
    error(with(out, joins("n/extra", "lb/p")));
    legal(with(out, joins("n/v6", "lb/p")));
    error(with(out, scaleSet("set", template(), template("lb/p").name("x").primary(false))));
    notChecked(with(out, outside(NIC, "m"), joins("m", "lb/p")));
    notChecked(
        with(
            out,
            nic(
                "m",
                extra("x").addUnknownAttribute("primary"),
                extra("y").addUnknownAttribute("primary")),
            joins("m/x", "lb/p")));
  }

  @Test
  void portsForEachInstance() {
    about("snat-ports-value");
    for (int ports : List.of(0, 8, 64000)) {
      legal(with(publicLb("lb"), outbound("o", "fe").allocatedPorts(ports)));
    }
    for (int ports : List.of(-8, 1020, 64008)) {
      error(with(publicLb("lb"), outbound("o", "fe").allocatedPorts(ports), members(2, "lb/p")));
    }
    notChecked(with(publicLb("lb"), outbound("o", "fe").addUnknownAttribute("allocatedPorts")));
  }

  @Test
  void budget() {
    about("snat-port-budget");
    legal(with(publicLb("lb"), outbound("o", "fe").allocatedPorts(1024), members(62, "lb/p")));
    error(with(publicLb("lb"), outbound("o", "fe").allocatedPorts(1024), members(63, "lb/p")));
    legal(
        with(
            publicLb("lb"),
            outbound("o", "fe").addFrontend("fe2").allocatedPorts(32000),
            members(4, "lb/p")));
    error(
        with(
            publicLb("lb"),
            outbound("o", "fe").addFrontend("fe2").allocatedPorts(32008),
            members(4, "lb/p")));
    legal(with(publicLb("lb"), outbound("o", "fe"), scaleSet("set", template("lb/p"))));
    notChecked(
        with(
            publicLb("lb"),
            outbound("o", "fe").allocatedPorts(8),
            scaleSet("set", template("lb/p"))));
    notChecked(
        with(
            lb("lb", Frontend.named("fe").publicIpPrefixId(FAR + "publicIPPrefixes/block")),
            pool("lb/p"),
            outbound("o", "fe").allocatedPorts(64000),
            members(2, "lb/p")));
    notChecked(
        with(
            outside(LOAD_BALANCER, "lb"),
            outbound("o", "fe").allocatedPorts(64000),
            members(2, "lb/p")));
  }

  @Test
  void aPrefixGivesPortsForEachAddress() {
    about("snat-port-budget");
    String id = FAR + "publicIPPrefixes/block";
    List<Object> twoAddresses =
        List.of(
            PublicIpPrefix.named(id).length(31),
            lb("lb", Frontend.named("fe").publicIpPrefixId(id)),
            pool("lb/p"),
            outbound("o", "fe").allocatedPorts(64000));
    legal(with(twoAddresses, members(2, "lb/p")));
    error(with(twoAddresses, members(3, "lb/p")));
  }
}
