package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.OutboundRule;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.traffic.Listener;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A load balancer with its children. It may itself be outside the input. */
final class Balancer {
  final Ref<LoadBalancer> id;
  final List<Frontend> frontends;
  final List<OutboundRule> outboundRules;
  final List<Pool> pools = new ArrayList<>();

  /** Its load-balancing rules, NAT pools and NAT rules, less those that Azure made for a range. */
  final List<Listener> listeners = new ArrayList<>();

  private final @Nullable LoadBalancer resource;

  private final Set<Exposure> exposures = EnumSet.noneOf(Exposure.class);

  Balancer(Topology topology, Ref<LoadBalancer> id) {
    this.id = id;
    this.resource = topology.find(id).orElse(null);
    this.frontends = topology.children(id, FRONTEND);
    this.outboundRules = topology.children(id, OUTBOUND_RULE);
    for (Frontend frontend : frontends) {
      Exposure kind = Exposure.of(frontend);
      if (kind != null) {
        exposures.add(kind);
      }
    }
    for (ResourceType<?> type : List.of(LOAD_BALANCING_RULE, NAT_POOL, NAT_RULE)) {
      for (Resource rule : topology.children(id, type)) {
        if (!(rule instanceof NatRule nat && Listener.rangeOf(nat, topology::find).isPresent())) {
          listeners.add(Listener.of(rule));
        }
      }
    }
  }

  boolean is(Sku sku) {
    return resource != null && resource.sku() == sku && resource.knows(LoadBalancer.SKU);
  }

  /** Whether it is known to have another SKU than Gateway. */
  boolean isNoGateway(Check check) {
    Sku sku = check.skuOf(id);
    return sku != Sku.GATEWAY && sku != Sku.UNKNOWN;
  }

  boolean isGlobal() {
    return resource != null && resource.tier() == Tier.GLOBAL;
  }

  /** The networks of its private frontends and its backends, each with its first occupant. */
  Map<Ref<VirtualNetwork>, Ref<?>> networks(Wiring wiring) {
    Map<Ref<VirtualNetwork>, Ref<?>> networks = new LinkedHashMap<>();
    for (Frontend frontend : frontends) {
      if (Exposure.of(frontend) == Exposure.INTERNAL) {
        networks.putIfAbsent(wiring.networkOf(frontend.subnet()), frontend.id());
      }
    }
    for (Pool pool : pools) {
      for (Backend backend : pool.backends) {
        networks.putIfAbsent(backend.network(), backend.id());
      }
    }
    return networks;
  }

  /** Its kind. Null if its frontends disagree or, as the check then notes, are not known. */
  @Nullable Exposure exposure(Check check) {
    if (exposures.size() == 1) {
      return exposures.iterator().next();
    }
    if (exposures.isEmpty() && check.requireDefined(id)) {
      check.requireKnown(requireNonNull(resource), LoadBalancer.FRONTENDS);
      for (Frontend frontend : Iterables.limit(frontends, 1)) {
        Exposure.requireKnown(check, frontend);
      }
    }
    return null;
  }
}
