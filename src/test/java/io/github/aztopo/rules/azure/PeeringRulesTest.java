package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NETWORK_GATEWAY;
import static io.github.aztopo.rules.azure.Parts.inner;
import static io.github.aztopo.rules.azure.Parts.lb;
import static io.github.aztopo.rules.azure.Parts.network;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.peered;
import static io.github.aztopo.rules.azure.Parts.peering;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Subnet;
import java.util.List;
import org.junit.jupiter.api.Test;

class PeeringRulesTest extends Scenarios {
  private static List<Object> gateway(String network, String prefix) {
    return List.of(
        Subnet.named(network + "/GatewaySubnet").addPrefix(prefix),
        NetworkService.named(NETWORK_GATEWAY, network + "-vpn")
            .addSubnet(network + "/GatewaySubnet"));
  }

  private static List<Object> transit(String hub) {
    return List.of(
        peering("vnet", hub).useRemoteGateways(true),
        peering(hub, "vnet").allowGatewayTransit(true));
  }

  @Test
  void noOverlap() {
    about("peering-no-overlap");
    Object twin = network("twin", "10.9.0.0/24");
    legal(with(twin, peered("vnet", "other")));
    error(with(twin, peered("twin", "other")));
    error(with(twin, peered("vnet", "other"), peered("vnet", "twin")));
    notChecked(with(twin, peering("other", "twin").addLocalSubnet("c")));
    notChecked(with(outside(NETWORK, "hub"), peering("vnet", "hub")));
  }

  @Test
  void remoteGateways() {
    about("peering-remote-gateway");
    List<Object> hub = gateway("other", "10.9.1.0/27");
    legal(with(hub, transit("other")));
    error(with(transit("other")));
    error(with(hub, transit("other"), gateway("vnet", "10.0.1.0/27")));
    error(
        with(
            hub,
            transit("other"),
            network("third", "10.8.0.0/16"),
            gateway("third", "10.8.1.0/27"),
            transit("third")));
    warning(with(hub.get(0), transit("other")));
    warning(with(hub, transit("other").get(0), peering("other", "vnet")));
    notChecked(
        with(Subnet.named("other/RouteServerSubnet").addPrefix("10.9.1.0/27"), transit("other")));
  }

  @Test
  void bothSides() {
    about("peering-one-sided");
    legal(with(peered("vnet", "other")));
    warning(with(peering("vnet", "other")));
    notChecked(with(outside(NETWORK, "hub"), peering("vnet", "hub")));
  }

  @Test
  void basicBalancer() {
    about("basic-lb-global-peering");
    List<Object> far =
        List.of(network("far", "10.8.0.0/16").region("westus"), peered("vnet", "far"));
    legal(with(far, lb("lb", inner("fe"))));
    legal(with(peered("vnet", "other"), lb("lb", inner("fe")).sku(Sku.BASIC)));
    warning(with(far, lb("lb", inner("fe")).sku(Sku.BASIC)));
  }
}
