package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.ROUTE;
import static io.github.aztopo.model.ResourceType.ROUTE_TABLE;
import static io.github.aztopo.model.ResourceType.SUBNET;

import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.RouteTable;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.text.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The routes of a route table, as Azure validates them. */
final class RouteRules extends Chapter {
  private final AzureRule prefixValid =
      error(
          "route-prefix-valid",
          Scope.of(ROUTE),
          "A route's prefix has a length and no host bits, or is a service tag.",
          "Write the first address of a block and its length, such as 10.0.1.0/24.");
  private final AzureRule prefixUnique =
      error(
          "route-prefix-unique",
          Scope.of(ROUTE),
          "The routes of a table have a prefix each.",
          "Remove one of the routes, or narrow its prefix.");
  private final AzureRule hopAddress =
      error(
          "route-next-hop-ip",
          Sources.azurerm("route"),
          Scope.of(ROUTE),
          "A route to a virtual appliance has a next-hop address, and no other route has one. One of another IP version than the prefix is a warning.",
          "Give the appliance's private address, or remove the address from any other kind of route.");
  private final AzureRule limits =
      error(
          "route-table-limits",
          Scope.of(ROUTE_TABLE, ROUTE).via(Route.PREFIX),
          "A route table has at most 25 routes with a service tag. More than 1,000 routes is a warning.",
          "Use wider prefixes, or a table for each subnet.");
  private final AzureRule gatewaySubnet =
      warning(
          "gateway-subnet-route",
          Scope.of(SUBNET, ROUTE),
          "The route table of GatewaySubnet has no route for 0.0.0.0/0 and leaves route propagation on.",
          "Give GatewaySubnet a table of its own, with routes to your own prefixes alone.");

  RouteRules() {
    super("Routes", Sources.ROUTES);
  }

  @Override
  void inspect(Inspection in) {
    Claims prefixes = new Claims(in, prefixUnique);
    for (Route route : in.topology.all(ROUTE)) {
      checkPrefix(in, route, prefixes);
      checkHop(in.check(hopAddress, route), route);
    }
    for (RouteTable table : in.own(ROUTE_TABLE)) {
      List<Route> routes = in.topology.children(table.id(), ROUTE);
      Check check = in.check(limits, table).blaming(routes);
      check.atMost(
          routes.stream().filter(it -> AddressText.isTag(it.prefix())).count(),
          25,
          "routes with a service tag");
      check.atMost(Severity.WARNING, routes.size(), 1_000, "routes");
    }
    for (Subnet subnet : in.own(SUBNET)) {
      if (subnet.name().equalsIgnoreCase("GatewaySubnet")) {
        checkGatewaySubnet(in, in.check(gatewaySubnet, subnet), subnet);
      }
    }
  }

  private void checkPrefix(Inspection in, Route route, Claims prefixes) {
    Check valid = in.check(prefixValid, route);
    Check unique = in.check(prefixUnique, route);
    unique.requireDefined(route.routeTable());
    if (!unique.requireKnown(route, Route.PREFIX)) {
      valid.requireKnown(route, Route.PREFIX);
      return;
    }
    Cidr prefix = AddressText.prefix(route.prefix());
    if (prefix != null && prefix.hasLength() && !prefix.isWellFormed()) {
      valid
          .refusedAs("InvalidCIDRNotation")
          .fail("%s is misaligned: its block is %s.", prefix, prefix.aligned());
    } else if (prefix == null ? !AddressText.isTag(route.prefix()) : !prefix.hasLength()) {
      valid.fail("\"%s\" is no prefix with a length, and no service tag.", route.prefix());
    }
    Claims.Clash clash =
        prefixes.claim(
            List.of(route.routeTable(), prefix != null ? prefix : Names.fold(route.prefix())),
            route);
    if (clash != null) {
      clash
          .check()
          .refusedAs("RouteConflict")
          .fail("%s and %s both route %s.", clash.holder(), route, route.prefix());
    }
  }

  private static void checkHop(Check check, Route route) {
    if (!check.requireKnown(route, Route.NEXT_HOP, Route.NEXT_HOP_ADDRESS)) {
      return;
    }
    IpAddress address = route.nextHopAddress().orElse(null);
    boolean appliance = route.nextHop() == Route.NextHop.VIRTUAL_APPLIANCE;
    if (appliance && address == null) {
      check
          .refusedAs("MissingNextHopIpAddress")
          .fail("It leads to a virtual appliance, and needs a next-hop address.");
    } else if (address != null && !appliance) {
      check.fail("It leads to %s, but has the next-hop address %s.", route.nextHop(), address);
    } else if (address != null && check.requireKnown(route, Route.PREFIX)) {
      Cidr prefix = AddressText.prefix(route.prefix());
      if (prefix != null && prefix.version() != address.version()) {
        check.warn("%s is %s, but its next hop %s is not.", prefix, prefix.version(), address);
      }
    }
  }

  private static void checkGatewaySubnet(Inspection in, Check check, Subnet subnet) {
    RouteTable table = check.findOrSkip(subnet, Subnet.ROUTE_TABLE);
    if (table != null && check.is(table, RouteTable.BGP_PROPAGATION, false)) {
      check.fail("Its route table %s turns route propagation off, which stops the gateway.", table);
    }
    Route route = defaultRoute(in, check, subnet);
    if (route != null) {
      check.fail("%s routes 0.0.0.0/0, which can cut the gateway off from Azure.", route);
    }
  }

  /** The user's route for 0.0.0.0/0 in a subnet. Null if it has none, or if that is unknown. */
  static @Nullable Route defaultRoute(Inspection in, Check check, Subnet subnet) {
    Ref<RouteTable> table = check.valueOrSkip(subnet, Subnet.ROUTE_TABLE);
    if (table == null) {
      return null;
    }
    check.requireDefined(table);
    for (Route route : in.topology.children(table, ROUTE)) {
      if (check.is(route, Route.PREFIX, "0.0.0.0/0")) {
        return route;
      }
    }
    return null;
  }
}
