package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.rules.azure.Parts.gatewayLb;
import static io.github.aztopo.rules.azure.Parts.inner;
import static io.github.aztopo.rules.azure.Parts.internalLb;
import static io.github.aztopo.rules.azure.Parts.lb;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.outer;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.pip;
import static io.github.aztopo.rules.azure.Parts.pool;
import static io.github.aztopo.rules.azure.Parts.primary;
import static io.github.aztopo.rules.azure.Parts.rule;
import static io.github.aztopo.rules.azure.Parts.times;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.TunnelInterface;
import java.util.List;
import org.junit.jupiter.api.Test;

class GatewaySkuRulesTest extends Scenarios {
  @Test
  void shape() {
    about("gateway-lb-shape");
    legal(with(gatewayLb("lb"), rule("r", 0, "p").protocol(Protocol.ALL)));
    error(with(gatewayLb("lb"), rule("r", 80, "p")));
    error(with(pip("ip"), lb("lb", outer("fe", "ip")).sku(Sku.GATEWAY)));

    about("rule-pool-count");
    List<TunnelInterface> tunnels =
        times(3, i -> TunnelInterface.builder().identifier(800 + i).port(i).type("None").build());
    error(with(gatewayLb("lb"), pool("lb/s").tunnelInterfaces(tunnels)));
  }

  @Test
  void chain() {
    about("gateway-lb-chain");
    Frontend.Builder chained = outer("fe", "ip").gatewayFrontend("gw/fe");
    IpConfiguration.Builder own = primary().publicIp("ip").gatewayFrontend("gw/fe");
    legal(with(gatewayLb("gw"), pip("ip"), lb("lb", chained)));
    legal(with(gatewayLb("gw"), pip("ip"), nic("n", own)));
    error(with(internalLb("gw"), pip("ip"), lb("lb", chained)));
    error(with(gatewayLb("gw"), pip("ip"), lb("lb", chained).tier(Tier.GLOBAL)));
    error(with(gatewayLb("gw"), pip("ip").sku(Sku.BASIC), lb("lb", chained).sku(Sku.BASIC)));
    error(with(gatewayLb("gw"), lb("lb", inner("fe").gatewayFrontend("gw/fe"))));
    error(with(gatewayLb("gw"), pip("ip").sku(Sku.BASIC), nic("n", own)));
    warning(with(gatewayLb("gw"), nic("n", primary().gatewayFrontend("gw/fe"))));
    notChecked(with(outside(LOAD_BALANCER, "gw"), pip("ip"), lb("lb", chained)));
  }
}
