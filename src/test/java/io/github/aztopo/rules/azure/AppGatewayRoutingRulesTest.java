package io.github.aztopo.rules.azure;

import static io.github.aztopo.rules.azure.Parts.appGateway;
import static io.github.aztopo.rules.azure.Parts.pip;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.AppGatewayListener;
import io.github.aztopo.model.AppGatewayPathMap;
import io.github.aztopo.model.AppGatewayRedirect;
import io.github.aztopo.model.AppGatewayRule;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.PathRule;
import io.github.aztopo.model.Topology;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class AppGatewayRoutingRulesTest extends Scenarios {
  private static AppGatewayListener.Builder listener(String name, int port, String... hosts) {
    return AppGatewayListener.named(name).frontend("fe").port(port).hosts(List.of(hosts));
  }

  private static AppGatewayRule.Builder serving(String listener, int priority) {
    return AppGatewayRule.named("r" + listener + priority)
        .listener(listener)
        .priority(priority)
        .pool("p")
        .setting("http");
  }

  /** A gateway with the listeners a and b on ports of their own. */
  private static ApplicationGateway.Builder listening() {
    return appGateway("gw").addListener(listener("a", 80)).addListener(listener("b", 81));
  }

  private static Topology.Builder of(ApplicationGateway.Builder gateway) {
    return with(pip("gw-ip"), gateway);
  }

  private static Topology.Builder paths(String... paths) {
    AppGatewayPathMap.Builder map =
        AppGatewayPathMap.named("map").defaultPool("p").defaultSetting("http");
    for (int i = 0; i < paths.length; i++) {
      map.addRule(PathRule.named("r" + i).addPath(paths[i]).pool("p").setting("http"));
    }
    return of(listening().addPathMap(map));
  }

  @Test
  void priorities() {
    about("appgw-rule-priority");
    AppGatewayRule.Builder none = serving("b", 2).priority(OptionalInt.empty());
    legal(of(listening().addRule(serving("a", 1)).addRule(serving("b", 20_000))));
    legal(of(listening().addRule(none).sku(ApplicationGateway.SkuName.WAF_MEDIUM)));
    error(of(listening().addRule(serving("a", 20_001))));
    error(of(listening().addRule(serving("a", 1)).addRule(none)));
    error(of(listening().addRule(none).origin(Parts.AZURERM)));
    warning(of(listening().addRule(none)));
    warning(of(listening().addRule(serving("a", 1)).addRule(serving("b", 1))));
  }

  @Test
  void listeners() {
    about("appgw-listener-unique");
    legal(
        of(
            listening()
                .addListener(listener("c", 80, "shop.example"))
                .addListener(listener("d", 65199))));
    error(of(listening().addListener(listener("c", 80))));
    error(of(listening().addListener(listener("c", 65200))));
    error(of(listening().addRule(serving("a", 1)).addRule(serving("a", 2))));
  }

  @Test
  void targets() {
    about("appgw-rule-target");
    AppGatewayRedirect.Builder away = AppGatewayRedirect.named("away").listener("b");
    AppGatewayRule.Builder bare = AppGatewayRule.named("r").listener("a").priority(1);
    legal(paths("/a"));
    error(of(listening().addRule(bare)));
    error(of(listening().addRule(serving("a", 1).setting(Optional.empty()))));
    error(of(listening().addRedirect(away).addRule(serving("a", 1).redirect("away"))));
    error(of(listening().addPathMap(AppGatewayPathMap.named("map").defaultPool("p"))));
    legal(of(listening().addRedirect(away).addRule(bare.redirect("away"))));
  }

  @Test
  void pathPatterns() {
    about("appgw-path-pattern");
    legal(paths("/images/*", "/video*", "/exact"));
    for (String path : List.of("images/*", "/images/*.jpg", "/a?b=1", "/a#b")) {
      error(paths(path));
    }
  }

  @Test
  void shadowed() {
    about("appgw-shadowed");
    legal(paths("/images/large/*", "/images/*"));
    warning(paths("/Images/*", "/images/large/*"));
    for (AppGatewayListener.Builder wide :
        List.of(listener("wide", 90), listener("wide", 90, "*.example"))) {
      Supplier<ApplicationGateway.Builder> gateway =
          () ->
              appGateway("gw").addListener(wide).addListener(listener("shop", 90, "shop.example"));
      legal(of(gateway.get().addRule(serving("wide", 2)).addRule(serving("shop", 1))));
      warning(of(gateway.get().addRule(serving("wide", 1)).addRule(serving("shop", 2))));
    }
  }
}
