package io.github.aztopo.rules;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_RULE;
import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_GATEWAY;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PROFILE;

import io.github.aztopo.analysis.Failure;
import io.github.aztopo.analysis.SinglePoints;
import io.github.aztopo.model.Resource;
import io.github.aztopo.select.Verdict;

/** The conditions that a service outlives any one VM, zone or region. */
final class SurvivalConditions {
  private SurvivalConditions() {}

  static Condition<Resource> surviveLossOfAny(Failure.Kind kind) {
    return Condition.<Resource>builtIn(
            "survive the loss of any " + kind,
            topology -> {
              SinglePoints points = SinglePoints.of(topology);
              return resource -> {
                SinglePoints.Survival survival = points.survival(resource.id(), kind);
                return survival.verdict() == Verdict.YES
                    ? Observation.of(true, "no single " + kind + " takes it down")
                    : new Observation(survival.verdict(), survival.reason());
              };
            })
        .onlyFor(
            LOAD_BALANCER,
            POOL,
            LOAD_BALANCING_RULE,
            NAT_RULE,
            NAT_POOL,
            PROFILE,
            ENDPOINT,
            APPLICATION_GATEWAY,
            APP_GATEWAY_POOL,
            APP_GATEWAY_RULE,
            NAT_GATEWAY);
  }
}
