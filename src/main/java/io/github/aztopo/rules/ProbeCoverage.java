package io.github.aztopo.rules;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.PROBE;

import com.google.common.collect.Lists;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.List;
import java.util.Optional;

/** Tells whether a load-balancing rule, a pool or a load balancer has a health probe. */
final class ProbeCoverage {
  private final Topology topology;
  private final Gaps gaps;

  ProbeCoverage(Topology topology) {
    this.topology = topology;
    this.gaps = TrafficGraph.of(topology).gaps();
  }

  Observation of(Resource resource) {
    if (resource instanceof LoadBalancingRule rule) {
      return ofRule(rule, "it");
    }
    return resource instanceof BackendPool pool
        ? ofPool(pool.id())
        : ofLoadBalancer(resource.id().as(LOAD_BALANCER));
  }

  private Observation ofRule(LoadBalancingRule rule, String subject) {
    if (!rule.knows("probe")) {
      return Observation.unknown("it is not known whether " + subject + " has a probe");
    }
    Ref<Probe> probe = rule.probe().orElse(null);
    if (probe == null) {
      return Observation.of(false, subject + " has no probe");
    }
    return gaps.status(probe) == RefStatus.DANGLING
        ? Observation.of(false, gaps.why(probe))
        : Observation.of(true, subject + " has " + gaps.named(probe));
  }

  private Observation ofPool(Ref<BackendPool> pool) {
    List<LoadBalancingRule> rules = topology.referrers(pool, LOAD_BALANCING_RULE);
    Optional<Observation> undecided =
        gaps.moreReferrers(pool, LOAD_BALANCING_RULE).map(Observation::unknown);
    for (LoadBalancingRule rule : rules) {
      Observation probed = ofRule(rule, "its rule " + rule.name());
      if (probed.verdict() == Verdict.NO) {
        return probed;
      }
      if (probed.verdict() == Verdict.UNKNOWN) {
        undecided = Optional.of(probed);
      }
    }
    return undecided.orElse(
        rules.isEmpty()
            ? Observation.of(false, "no load-balancing rule serves it")
            : Observation.of(true, "each rule that serves it has a probe"));
  }

  private Observation ofLoadBalancer(Ref<LoadBalancer> balancer) {
    List<String> probes = Lists.transform(topology.children(balancer, PROBE), Probe::name);
    return Evidence.conclude(
        !probes.isEmpty(),
        "it has " + (probes.isEmpty() ? "no probe" : Names.list(probes)),
        gaps.moreChildren(balancer, PROBE));
  }
}
