package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.rules.azure.Parts.allow;
import static io.github.aztopo.rules.azure.Parts.binds;
import static io.github.aztopo.rules.azure.Parts.deny;
import static io.github.aztopo.rules.azure.Parts.filtered;
import static io.github.aztopo.rules.azure.Parts.nat;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.nicIn;
import static io.github.aztopo.rules.azure.Parts.pip;
import static io.github.aztopo.rules.azure.Parts.primary;
import static io.github.aztopo.rules.azure.Parts.publicLb;
import static io.github.aztopo.rules.azure.Parts.route;
import static io.github.aztopo.rules.azure.Parts.rule;
import static io.github.aztopo.rules.azure.Parts.scaleSet;
import static io.github.aztopo.rules.azure.Parts.subnet;
import static io.github.aztopo.rules.azure.Parts.template;
import static io.github.aztopo.rules.azure.Parts.vm;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.RouteTable;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.Sku;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExposureRulesTest extends Scenarios {
  private static List<Object> facing() {
    return List.of(pip("ip"), nic("n", primary().subnet("s").publicIp("ip")), vm("v", "n"));
  }

  private static SecurityRule.Builder ssh(String source) {
    return allow("ssh", 100).source(source).addDestinationPort("22");
  }

  private static List<Object> guarded(Route.Builder... routes) {
    return List.of(
        subnet("s", "10.0.1.0/24").securityGroup("nsg").routeTable("routes"),
        SecurityGroup.named("nsg"),
        allow("web", 100).addDestinationPort("443"),
        RouteTable.named("routes"),
        List.of(routes));
  }

  @Test
  void managementPorts() {
    about("management-port-open");
    legal(with(facing(), filtered(ssh("198.41.0.0/24"))));
    legal(with(nicIn("n", "s"), filtered(ssh("*"))));
    legal(with(facing(), subnet("s", "10.0.1.0/24")));
    warning(with(facing(), filtered(ssh("*"))));
    warning(
        with(
            publicLb("lb"),
            nicIn("n", "s"),
            nat("ssh", 50022),
            binds("n", "lb/ssh"),
            filtered(ssh("Internet"))));
    warning(
        with(
            facing(),
            guarded(route("all", "0.0.0.0/0").nextHop(Route.NextHop.VIRTUAL_NETWORK_GATEWAY)),
            allow("ssh", 200).addDestinationPort("22")));
    warning(with(pip("ip").sku(Sku.BASIC), nic("n", primary().publicIp("ip"))));
  }

  @Test
  void replies() {
    about("asymmetric-return");
    Route.Builder forced = route("all", "0.0.0.0/0").viaAppliance("10.0.0.4");
    legal(with(nicIn("n", "s"), guarded(forced)));
    legal(with(facing(), guarded(route("all", "0.0.0.0/0"))));
    legal(with(facing(), guarded(forced, route("firewall", "198.41.0.4/32"))));
    legal(
        with(
            publicLb("lb"),
            rule("r", 443, "p"),
            guarded(forced),
            scaleSet(
                    "firewalls",
                    template("lb/p"),
                    template().nic("inner").subnet(Ref.parse(SUBNET, "s")))
                .instances(2)));
    warning(with(facing(), guarded(forced)));
  }

  @Test
  void widenedTag() {
    about("vnet-tag-widened");
    Route.Builder partner = route("partner", "198.41.0.0/16").viaAppliance("10.0.0.4");
    legal(with(facing(), guarded(route("spokes", "10.8.0.0/16").viaAppliance("10.0.0.4"))));
    legal(with(facing(), guarded(partner), deny("internet", 4000).source("Internet")));
    warning(with(facing(), guarded(partner)));
  }
}
