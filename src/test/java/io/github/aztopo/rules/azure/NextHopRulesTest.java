package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.FIREWALL;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.rules.azure.Parts.inner;
import static io.github.aztopo.rules.azure.Parts.joins;
import static io.github.aztopo.rules.azure.Parts.lb;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.nicIn;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.peered;
import static io.github.aztopo.rules.azure.Parts.peering;
import static io.github.aztopo.rules.azure.Parts.pool;
import static io.github.aztopo.rules.azure.Parts.primary;
import static io.github.aztopo.rules.azure.Parts.route;
import static io.github.aztopo.rules.azure.Parts.routed;
import static io.github.aztopo.rules.azure.Parts.rule;
import static io.github.aztopo.rules.azure.Parts.service;
import static io.github.aztopo.rules.azure.Parts.vm;
import static io.github.aztopo.rules.azure.Parts.with;
import static io.github.aztopo.testing.Skipped.skipping;

import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.RouteTable;
import java.util.List;
import org.junit.jupiter.api.Test;

class NextHopRulesTest extends Scenarios {
  private static List<Object> via(String hop) {
    return routed(route("r", "0.0.0.0/0").viaAppliance(hop));
  }

  private static Nic.Builder appliance(String subnet, String address) {
    return nic("nva", primary().subnet(subnet).staticAddress(address)).ipForwarding(true);
  }

  @Test
  void reachable() {
    about("next-hop-unreachable");
    legal(with(via("10.0.0.4")));
    legal(with(via("10.9.0.4"), peered("vnet", "other")));
    legal(with(RouteTable.named("routes"), route("unused", "0.0.0.0/0").viaAppliance("10.9.0.4")));
    warning(with(via("10.9.0.4")));
    notChecked(with(via("10.7.0.4"), outside(NETWORK, "hub"), peering("vnet", "hub")));
    notChecked(skipping(with(via("10.7.0.4")), "azurerm_virtual_hub_connection", 1));
  }

  @Test
  void forwarding() {
    about("appliance-not-forwarding");
    List<Object> balanced =
        List.of(
            via("10.0.0.4"),
            lb("lb", inner("fe").staticAddress("10.0.0.4")),
            pool("lb/p"),
            rule("r", 0, "p").protocol(Protocol.ALL),
            joins("nva", "lb/p"));
    legal(with(via("10.0.0.4"), appliance("a", "10.0.0.4")));
    legal(with(via("10.0.0.4"), service(FIREWALL, "a").addPrivateAddress("10.0.0.4")));
    legal(with(balanced, nic("nva").ipForwarding(true)));
    warning(
        with(
            via("10.9.0.4"),
            peered("vnet", "other"),
            appliance("c", "10.9.0.4").ipForwarding(false)));
    warning(with(balanced, nic("nva")));
    notChecked(with(via("10.0.0.4")));
  }

  @Test
  void loop() {
    about("route-loop");
    legal(with(via("10.0.0.4"), appliance("a", "10.0.0.4")));
    legal(
        with(
            via("10.0.1.4"),
            appliance("s", "10.0.1.4"),
            nic("outer"),
            vm("firewall", "outer", "nva")));
    warning(with(via("10.0.1.4"), appliance("s", "10.0.1.4")));
  }

  @Test
  void hairpin() {
    about("internal-lb-hairpin");
    List<Object> balanced =
        List.of(
            via("10.0.0.4"),
            lb("lb", inner("fe").staticAddress("10.0.0.4")),
            pool("lb/p"),
            rule("r", 0, "p").protocol(Protocol.ALL),
            joins("nva", "lb/p"));
    legal(with(balanced, nic("nva"), nicIn("client", "s")));
    warning(with(balanced, nicIn("nva", "s")));
  }
}
