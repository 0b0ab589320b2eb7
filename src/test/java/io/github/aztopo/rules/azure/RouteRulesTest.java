package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.ROUTE_TABLE;
import static io.github.aztopo.rules.azure.Parts.bare;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.route;
import static io.github.aztopo.rules.azure.Parts.subnet;
import static io.github.aztopo.rules.azure.Parts.times;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.Route;
import io.github.aztopo.model.RouteTable;
import io.github.aztopo.model.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;

class RouteRulesTest extends Scenarios {
  private static Topology.Builder table(Object... routes) {
    return bare(RouteTable.named("routes"), List.of(routes));
  }

  @Test
  void prefixes() {
    about("route-prefix-valid");
    legal(table(route("all", "0.0.0.0/0"), route("v6", "::/0"), route("tag", "Storage.EastUS")));
    error(table(route("r", "10.11.12.13/8")));
    error(table(route("r", "10.0.0.4")));
    error(table(route("r", "*")));

    about("route-prefix-unique");
    legal(table(route("wide", "10.0.0.0/8"), route("narrow", "10.0.0.0/16")));
    error(table(route("one", "10.0.0.0/8"), route("two", "10.0.0.0/8")));
    error(table(route("one", "Storage"), route("two", "storage")));
    notChecked(bare(outside(ROUTE_TABLE, "routes"), route("r", "10.0.0.0/8")));
  }

  @Test
  void nextHop() {
    about("route-next-hop-ip");
    legal(table(route("r", "0.0.0.0/0").viaAppliance("10.0.0.4"), route("s", "10.0.0.0/8")));
    error(table(route("r", "0.0.0.0/0").nextHop(Route.NextHop.VIRTUAL_APPLIANCE)));
    error(table(route("r", "0.0.0.0/0").nextHopAddress("10.0.0.4")));
    warning(table(route("r", "::/0").viaAppliance("10.0.0.4")));
  }

  @Test
  void limits() {
    about("route-table-limits");
    legal(table(times(25, i -> route("r" + i, "Tag" + i))));
    error(table(times(26, i -> route("r" + i, "Tag" + i))));
    warning(table(times(1_001, i -> route("r" + i, "10." + i / 256 + "." + i % 256 + ".0/24"))));
  }

  @Test
  void gatewaySubnet() {
    about("gateway-subnet-route");
    Object subnet = subnet("GatewaySubnet", "10.0.1.0/27").routeTable("routes");
    legal(with(subnet, RouteTable.named("routes"), route("r", "10.9.0.0/16")));
    warning(with(subnet, RouteTable.named("routes"), route("r", "0.0.0.0/0")));
    warning(with(subnet, RouteTable.named("routes").bgpPropagation(false)));
  }
}
