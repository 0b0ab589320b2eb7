package io.github.aztopo.rules.azure;

import static io.github.aztopo.rules.azure.Parts.deny;
import static io.github.aztopo.rules.azure.Parts.filtered;
import static io.github.aztopo.rules.azure.Parts.internalLb;
import static io.github.aztopo.rules.azure.Parts.joins;
import static io.github.aztopo.rules.azure.Parts.nicIn;
import static io.github.aztopo.rules.azure.Parts.outbound;
import static io.github.aztopo.rules.azure.Parts.pip;
import static io.github.aztopo.rules.azure.Parts.publicLb;
import static io.github.aztopo.rules.azure.Parts.route;
import static io.github.aztopo.rules.azure.Parts.routed;
import static io.github.aztopo.rules.azure.Parts.rule;
import static io.github.aztopo.rules.azure.Parts.scaleSet;
import static io.github.aztopo.rules.azure.Parts.subnet;
import static io.github.aztopo.rules.azure.Parts.template;
import static io.github.aztopo.rules.azure.Parts.vm;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.Subnet;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutboundTrafficRulesTest extends Scenarios {
  private static List<Object> machine() {
    return List.of(nicIn("n", "s"), vm("v", "n"));
  }

  private static Subnet.Builder plain() {
    return subnet("s", "10.0.1.0/24");
  }

  private static List<Object> natGateway() {
    return List.of(pip("ip"), NatGateway.named("nat").addPublicIp("ip"));
  }

  @Test
  void behindALoadBalancer() {
    about("no-outbound-path");
    List<Object> member = List.of(machine(), joins("n", "lb/p"));
    List<Object> inside = List.of(member, internalLb("lb"), rule("r", 80, "p"));
    legal(with(member, plain(), publicLb("lb"), rule("r", 80, "p")));
    legal(with(member, plain(), publicLb("lb"), outbound("out", "fe")));
    legal(with(inside, plain().natGateway("nat"), natGateway()));
    legal(with(inside, routed(route("all", "0.0.0.0/0").viaAppliance("10.0.0.4"))));
    legal(
        with(
            inside,
            filtered(
                deny("out", 100)
                    .direction(SecurityRule.Direction.OUTBOUND)
                    .destination("Internet"))));
    warning(with(inside, plain()));
    warning(with(member, plain(), publicLb("lb"), rule("r", 80, "p").disableOutboundSnat(true)));
    warning(with(member, plain(), publicLb("lb")));
  }

  @Test
  void withoutDefaultAccess() {
    about("default-outbound-access");
    legal(with(machine(), plain()));
    legal(with(machine(), plain().defaultOutboundAccess(false).natGateway("nat"), natGateway()));
    warning(with(machine(), plain().defaultOutboundAccess(false)));
    warning(with(scaleSet("set", template()).instances(2).flexible(true)));
  }
}
