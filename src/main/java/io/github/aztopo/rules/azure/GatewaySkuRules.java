package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static java.util.Objects.requireNonNull;

import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Tier;
import io.github.aztopo.traffic.Listener;
import java.util.Optional;

/** Gateway load balancers, which put appliances in the path of a public address. */
final class GatewaySkuRules extends Chapter {
  private final AzureRule shape =
      error(
          "gateway-lb-shape",
          Scope.of(LOAD_BALANCER, LOAD_BALANCING_RULE).via(Frontend.PUBLIC_IP),
          "A Gateway load balancer has only private frontends and HA ports rules.",
          "Put the frontend in a subnet, and give each rule protocol All and ports 0.");
  private final AzureRule chain =
      error(
          "gateway-lb-chain",
          Scope.of(LOAD_BALANCER, NIC)
              .via(IpConfiguration.GATEWAY_FRONTEND, Frontend.GATEWAY_FRONTEND, Frontend.SUBNET),
          "A chain leads from a public frontend of a regional Standard load balancer, or from an IP configuration with a Standard public IP, to a Gateway load balancer. An IP configuration without a public IP is a warning.",
          "Chain a Standard public address to a frontend of a Gateway load balancer.");

  GatewaySkuRules() {
    super("Gateway load balancers", Sources.LB_GATEWAY);
  }

  @Override
  void inspect(Inspection in) {
    for (Frontend frontend : in.own(FRONTEND)) {
      Check check = in.check(shape, frontend);
      if (Exposure.of(frontend) == Exposure.PUBLIC
          && check.skuOf(frontend.loadBalancer()) == Sku.GATEWAY) {
        check.fail("It is public, but %s is Gateway.", frontend.loadBalancer());
      }
      if (leadsToGateway(in.check(chain, frontend), frontend.gatewayFrontend())) {
        checkChained(in.check(chain, frontend), frontend);
      }
    }
    for (LoadBalancingRule rule : in.own(LOAD_BALANCING_RULE)) {
      Check check = in.check(shape, rule);
      if (check.skuOf(rule.loadBalancer()) == Sku.GATEWAY
          && check.requireKnown(
              rule,
              LoadBalancingRule.PROTOCOL,
              LoadBalancingRule.FRONTEND_PORT,
              LoadBalancingRule.BACKEND_PORT)
          && !Listener.of(rule).isHaPorts()) {
        check.fail("It is no HA ports rule, but %s is Gateway.", rule.loadBalancer());
      }
    }
    for (IpConfiguration configuration : in.topology.all(IP_CONFIGURATION)) {
      if (configuration.gatewayFrontend().isPresent() && !configuration.external()) {
        Check check = in.check(chain, configuration);
        if (leadsToGateway(check, configuration.gatewayFrontend())) {
          checkChained(check, configuration);
        }
      }
    }
  }

  /** A link that is unknown is passed over: a plan leaves it so on everything that has none. */
  private static boolean leadsToGateway(Check check, Optional<Ref<Frontend>> target) {
    if (target.isEmpty() || target.get().isUnknown()) {
      return false;
    }
    Sku sku = check.skuOf(target.get().parent(LOAD_BALANCER));
    if (sku == Sku.BASIC || sku == Sku.STANDARD) {
      check.fail("It is chained to %s, which is %s and not Gateway.", target.get(), sku);
      return false;
    }
    return true;
  }

  private static void checkChained(Check check, Frontend frontend) {
    LoadBalancer balancer = requireNonNull(check.findOrSkip(frontend.loadBalancer()));
    Sku sku = check.skuOf(balancer.id());
    if (Exposure.of(frontend) == Exposure.INTERNAL) {
      check.fail("It is chained, but it is private.");
    } else if (sku == Sku.BASIC) {
      check.fail("It is chained, but %s is Basic.", balancer);
    } else if (check.is(balancer, LoadBalancer.TIER, Tier.GLOBAL)) {
      check.fail("It is chained, but %s is Global.", balancer);
    }
  }

  private static void checkChained(Check check, IpConfiguration configuration) {
    if (configuration.publicIp().isEmpty()) {
      if (check.requireKnown(configuration, IpConfiguration.PUBLIC_IP)) {
        check.warn("It is chained, but has no public IP.");
      }
    } else if (check.skuOf(configuration.publicIp().get()) == Sku.BASIC) {
      check.fail("It is chained, but %s is Basic.", configuration.publicIp().get());
    }
  }
}
