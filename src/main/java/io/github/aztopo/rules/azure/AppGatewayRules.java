package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.ROUTE;

import io.github.aztopo.model.Allocation;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Subnet;
import java.util.List;

/** Where an application gateway stands, and what it is made of. */
final class AppGatewayRules extends Chapter {
  private final AzureRule dedicatedSubnet =
      error(
          "appgw-dedicated-subnet",
          Scope.of(APPLICATION_GATEWAY),
          "The subnet of an application gateway holds only application gateways, all v1 or all v2.",
          "Give the gateway a subnet of its own.");
  private final AzureRule defaultRoute =
      warning(
          "appgw-default-route",
          Scope.of(APPLICATION_GATEWAY, ROUTE),
          "The subnet of a v2 gateway routes 0.0.0.0/0 only to the internet. Azure refuses anything else unless the subscription has private deployment.",
          "Route 0.0.0.0/0 to Internet in that subnet, or register the private deployment feature.");
  private final AzureRule frontends =
      error(
          "appgw-frontend",
          Sources.APPGW_COMPONENTS,
          Scope.of(APPLICATION_GATEWAY),
          "The public IP of a v2 gateway is Standard, and its private address is static. One with no public IP is a warning, since that needs private deployment.",
          "Use a Standard static public IP, and choose the private address yourself.");
  private final AzureRule sku =
      error(
          "appgw-sku",
          Sources.azurerm("application_gateway"),
          Scope.of(APPLICATION_GATEWAY),
          "A gateway has 1 to 125 instances, or at most 2 on Basic. A v1 SKU, of which Azure creates no more, is a warning.",
          "Use Standard_v2 or WAF_v2, with a capacity within the bounds.");
  private final AzureRule primaryOnly =
      error(
          "appgw-primary-ipconfig",
          Sources.APPGW_COMPONENTS,
          Scope.ofMembersAnd(APPLICATION_GATEWAY),
          "The pool of an application gateway holds no secondary IP configuration.",
          "Put the primary IP configuration in the pool, or list the secondary one's address.");

  AppGatewayRules() {
    super("Application gateways", Sources.APPGW_SUBNET);
  }

  @Override
  void inspect(Inspection in) {
    for (ApplicationGateway gateway : in.own(APPLICATION_GATEWAY)) {
      checkSubnet(in, gateway);
      checkSku(in.check(sku, gateway), gateway);
      if (isV2(in.check(defaultRoute, gateway), gateway)) {
        checkDefaultRoute(in, gateway);
      }
      if (isV2(in.check(frontends, gateway), gateway)) {
        checkFrontends(in, gateway);
      }
    }
    for (Association association : in.topology.associations()) {
      if (association.appGatewayPool().isPresent() && in.exists(association.target())) {
        checkPrimary(
            in.check(primaryOnly, association.ipConfiguration()).at(association), association);
      }
    }
  }

  /** False for a v1 SKU, and for an unknown one, which skips the check. */
  static boolean isV2(Check check, ApplicationGateway gateway) {
    return check.requireKnown(gateway, ApplicationGateway.SKU) && gateway.sku().isV2();
  }

  private void checkSubnet(Inspection in, ApplicationGateway gateway) {
    Check check = in.check(dedicatedSubnet, gateway);
    Ref<Subnet> subnet = check.valueOrSkip(gateway, ApplicationGateway.SUBNET);
    if (subnet == null) {
      return;
    }
    check.requireDefined(subnet);
    List<Resource> others = in.occupantsOf(check, subnet, APPLICATION_GATEWAY);
    if (!others.isEmpty()) {
      check.fail("Its subnet %s also holds %s.", subnet, others);
    }
    for (ApplicationGateway other : in.topology.referrers(subnet, APPLICATION_GATEWAY)) {
      if (!other.equals(gateway)
          && isV2(check, gateway)
          && check.requireKnown(other, ApplicationGateway.SKU)
          && !other.sku().isV2()) {
        check.fail("It is v2, but shares %s with %s, which is v1.", subnet, other);
      }
    }
  }

  private static void checkSku(Check check, ApplicationGateway gateway) {
    if (!check.requireKnown(gateway, ApplicationGateway.SKU)) {
      return;
    }
    if (!gateway.sku().isV2()) {
      check.warn("%s is a v1 SKU.", gateway.sku());
    }
    int most = gateway.sku() == ApplicationGateway.SkuName.BASIC ? 2 : 125;
    // Azure shows a capacity of 0 on a gateway that scales by itself.
    if (check.lacks(gateway, ApplicationGateway.MIN_CAPACITY)) {
      check.inRange(gateway, ApplicationGateway.CAPACITY, 1, most);
    } else if (check.inRange(gateway, ApplicationGateway.MAX_CAPACITY, 1, 125)) {
      check.inRange(gateway, ApplicationGateway.MIN_CAPACITY, 0, gateway.maxCapacity().orElse(125));
    }
  }

  private void checkDefaultRoute(Inspection in, ApplicationGateway gateway) {
    Check check = in.check(defaultRoute, gateway);
    Subnet subnet = check.findOrSkip(gateway, ApplicationGateway.SUBNET);
    Route route = subnet == null ? null : RouteRules.defaultRoute(in, check, subnet);
    if (route != null
        && check.requireKnown(route, Route.NEXT_HOP)
        && route.nextHop() != Route.NextHop.INTERNET) {
      check
          .refusedAs("ApplicationGatewaySubnetUserDefinedRouteNotAllowed")
          .fail("%s sends 0.0.0.0/0 of its subnet to %s.", route, route.nextHop());
    }
  }

  private void checkFrontends(Inspection in, ApplicationGateway gateway) {
    boolean isPrivate = gateway.knows(ApplicationGateway.FRONTENDS);
    for (AppGatewayFrontend frontend : gateway.frontends()) {
      Check check = in.check(frontends, frontend);
      if (!check.lacks(frontend, AppGatewayFrontend.PUBLIC_IP)) {
        isPrivate = false;
        if (frontend.publicIp().isPresent()
            && check.skuOf(frontend.publicIp().get()) == Sku.BASIC) {
          check.fail(
              "%s needs a Standard static public IP, but %s is Basic.",
              gateway, frontend.publicIp().get());
        }
      } else if (check.is(frontend, AppGatewayFrontend.ALLOCATION, Allocation.DYNAMIC)
          && check.valueOrSkip(frontend, AppGatewayFrontend.SUBNET) != null) {
        check
            .refusedAs("ApplicationGatewayFrontendIpPrivateIpAddressInvalidAllocationType")
            .fail("It is private and Dynamic, but %s is v2.", gateway);
      }
    }
    if (isPrivate) {
      in.check(frontends, gateway)
          .warn("It has no public IP, which needs the private deployment feature.");
    }
  }

  private static void checkPrimary(Check check, Association association) {
    Nic nic = check.findOrSkip(association.nic());
    if (nic == null || nic.ipConfigurations().size() == 1) {
      return;
    }
    IpConfiguration primary = nic.primaryIpConfiguration().orElse(null);
    if (primary == null) {
      check.skipFor("primary IP configuration", nic.id());
    } else if (!primary.id().equals(association.ipConfiguration())
        && check.findOrSkip(association.ipConfiguration()) != null) {
      check
          .refusedAs("ApplicationGatewayLoadBalancingNotSupportedOnSecondaryIpConfigurations")
          .fail("It is secondary, and is in %s.", association.target());
    }
  }
}
