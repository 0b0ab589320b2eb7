package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;

import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;

/**
 * A load balancer's hops: from public IP to frontend, from frontend to rule, and from rule to pool.
 */
final class LoadBalancerHops {
  private LoadBalancerHops() {}

  static void addTo(Hops hops, Topology topology, Gaps gaps) {
    for (Frontend frontend : topology.all(FRONTEND)) {
      frontend.publicIp().ifPresent(address -> hops.add(address, frontend.id()));
      Listener.TYPES.forEach(
          type -> hops.mayLeave(frontend.id(), gaps.moreReferrers(frontend.id(), type)));
    }
    for (ResourceType<?> type : Listener.TYPES) {
      for (Resource rule : topology.all(type)) {
        Listener listener = Listener.of(rule);
        hops.add(new Hop(listener.frontend(), rule.id(), listener.frontendPorts()));
        listener
            .pools()
            .forEach(pool -> hops.add(new Hop(rule.id(), pool, listener.backendPorts())));
      }
    }
    for (BackendPool pool : topology.all(POOL)) {
      hops.mayEnter(pool.id(), gaps.moreReferrers(pool.id(), LOAD_BALANCING_RULE));
      hops.mayEnter(pool.id(), gaps.moreReferrers(pool.id(), NAT_RULE));
    }
  }
}
