package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.rules.azure.Parts.address;
import static io.github.aztopo.rules.azure.Parts.inner;
import static io.github.aztopo.rules.azure.Parts.internalLb;
import static io.github.aztopo.rules.azure.Parts.lb;
import static io.github.aztopo.rules.azure.Parts.members;
import static io.github.aztopo.rules.azure.Parts.outbound;
import static io.github.aztopo.rules.azure.Parts.outer;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.pip;
import static io.github.aztopo.rules.azure.Parts.pool;
import static io.github.aztopo.rules.azure.Parts.probe;
import static io.github.aztopo.rules.azure.Parts.publicLb;
import static io.github.aztopo.rules.azure.Parts.rule;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Tier;
import java.util.List;
import org.junit.jupiter.api.Test;

class GlobalTierRulesTest extends Scenarios {
  private static List<Object> global() {
    return List.of(
        pip("ip").tier(Tier.GLOBAL), lb("lb", outer("fe", "ip")).tier(Tier.GLOBAL), pool("lb/p"));
  }

  private static PoolAddress.Builder member(String frontend) {
    return PoolAddress.named("lb/p/m").frontend(frontend);
  }

  private static List<Object> regional() {
    return List.of(
        publicLb("east"),
        LoadBalancingRule.named("east/r").frontend("fe").frontendPort(80),
        member("east/fe"));
  }

  @Test
  void standardSku() {
    about("global-tier-standard-sku");
    legal(with(global(), pip("v2").sku(Sku.STANDARD_V2)));
    error(with(pip("v2").sku(Sku.STANDARD_V2).tier(Tier.GLOBAL)));
    error(with(lb("lb").sku(Sku.GATEWAY).tier(Tier.GLOBAL)));
    leftTo("basic-sku-restrictions", with(lb("lb").sku(Sku.BASIC).tier(Tier.GLOBAL)));
  }

  @Test
  void frontends() {
    about("global-lb-frontends");
    legal(with(global()));
    error(with(lb("lb", inner("fe")).tier(Tier.GLOBAL)));
    warning(with(pip("ip"), lb("lb", outer("fe", "ip")).tier(Tier.GLOBAL)));
    warning(with(pip("ip").tier(Tier.GLOBAL), lb("lb", outer("fe", "ip"))));
  }

  @Test
  void poolMembers() {
    about("global-lb-members");
    legal(with(global(), regional()));
    error(with(global(), internalLb("east"), member("east/fe")));
    error(with(global(), publicLb("east", Sku.BASIC), member("east/fe")));
    error(with(global(), member("lb/fe")));
    error(with(global(), address("lb/p", "10.0.0.9")));
    error(with(global(), members(1, "lb/p")));
    notChecked(with(global(), outside(LOAD_BALANCER, "east"), member("east/fe")));
  }

  @Test
  void rules() {
    about("global-lb-rules");
    legal(with(global(), regional(), rule("r", 443, "p").backendPort(80)));
    warning(with(global(), regional(), rule("r", 443, "p")));
    warning(with(global(), regional(), probe(), rule("r", 80, "p").probe("probe")));
    warning(with(global(), rule("r", 3, "p").protocol(Protocol.UDP)));
    warning(
        with(
            pip("ip").tier(Tier.GLOBAL).version(IpVersion.IPV6),
            lb("lb", outer("fe", "ip")).tier(Tier.GLOBAL),
            pool("lb/p"),
            regional(),
            rule("r", 80, "p")));

    about("outbound-needs-public-standard");
    error(with(global(), outbound("out", "fe")));
  }

  @Test
  void homeRegion() {
    about("global-home-region");
    legal(with(pip("ip").tier(Tier.GLOBAL).region("East US 2"), pip("regional")));
    warning(with(pip("ip").tier(Tier.GLOBAL).region("westus2")));
  }
}
