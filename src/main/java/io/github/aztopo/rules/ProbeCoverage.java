package io.github.aztopo.rules;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.PROBE;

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
import java.util.List;
import java.util.Optional;

/** Tells whether a load-balancing rule, a pool or a load balancer has a health probe. */
final class ProbeCoverage {
  private final Topology topology;
  private final DoubtReasons gaps;

  ProbeCoverage(Topology topology) {
    this.topology = topology;
    this.gaps = new DoubtReasons(topology);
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
    return topology.status(probe) == RefStatus.DANGLING
        ? Observation.of(false, DoubtReasons.why(topology, probe))
        : Observation.of(true, subject + " has " + DoubtReasons.named(topology, probe));
  }

  private Observation ofPool(Ref<BackendPool> pool) {
    List<LoadBalancingRule> rules = topology.referrers(pool, LOAD_BALANCING_RULE);
    Optional<Observation> undecided =
        gaps.missingRule(pool, LOAD_BALANCING_RULE).map(Observation::unknown);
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
    Evidence<String> probes = new Evidence<>();
    topology.children(balancer, PROBE).forEach(probe -> probes.add(probe.name()));
    gaps.missingChild(balancer, PROBE).ifPresent(probes::doubt);
    boolean any = !probes.found().isEmpty();
    return probes.conclude(any, "it has " + (any ? Names.list(probes.found()) : "no probe"));
  }
}
