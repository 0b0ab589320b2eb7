package io.github.aztopo.rules.azure;

import static io.github.aztopo.rules.azure.Parts.allow;
import static io.github.aztopo.rules.azure.Parts.appGateway;
import static io.github.aztopo.rules.azure.Parts.deny;
import static io.github.aztopo.rules.azure.Parts.filtered;
import static io.github.aztopo.rules.azure.Parts.nicIn;
import static io.github.aztopo.rules.azure.Parts.peered;
import static io.github.aztopo.rules.azure.Parts.pip;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.AppGatewayListener;
import io.github.aztopo.model.AppGatewayRule;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;

class AppGatewayTrafficRulesTest extends Scenarios {
  private static Topology.Builder filteredBy(SecurityRule.Builder... rules) {
    return with(pip("gw-ip"), appGateway("gw").subnet("s"), filtered(rules));
  }

  private static SecurityRule.Builder manager(String ports) {
    return allow("manager", 100).source("GatewayManager").addDestinationPort(ports);
  }

  private static List<Object> serving(String subnet) {
    return List.of(
        pip("gw-ip"),
        appGateway("gw")
            .addListener(AppGatewayListener.named("http").frontend("fe"))
            .addRule(
                AppGatewayRule.named("r").priority(1).listener("http").pool("p").setting("http")),
        nicIn("n", subnet),
        Association.toAppGatewayPool("n/ip", "gw/p"));
  }

  @Test
  void inbound() {
    about("appgw-nsg-inbound");
    legal(with(pip("gw-ip"), appGateway("gw")));
    legal(filteredBy(manager("65200-65535")));
    legal(filteredBy(manager("65200-65535").source("Internet")));
    warning(filteredBy());
    warning(filteredBy(manager("65503-65534")));
    warning(filteredBy(manager("65200-65535").destination("10.0.1.0/24")));
  }

  @Test
  void outbound() {
    about("appgw-nsg-outbound");
    legal(filteredBy());
    warning(
        filteredBy(
            deny("out", 100).direction(SecurityRule.Direction.OUTBOUND).destination("Internet")));
  }

  @Test
  void backends() {
    about("appgw-backend-blocked");
    legal(
        with(
            serving("s"),
            filtered(
                allow("gateway", 100).source("10.0.0.0/24").addDestinationPort("80"),
                deny("all", 200))));
    legal(with(serving("c"), peered("vnet", "other")));
    warning(with(serving("s"), filtered(deny("all", 200))));
    warning(with(serving("c")));
  }
}
