package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_LISTENER;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_PATH_MAP;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_REDIRECT;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_RULE;

import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.AppGatewayListener;
import io.github.aztopo.model.AppGatewayPathMap;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.AppGatewayRedirect;
import io.github.aztopo.model.AppGatewayRule;
import io.github.aztopo.model.AppGatewaySetting;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import java.util.Optional;

/**
 * An application gateway's hops: from public IP to frontend, listener and rule, and from there to a
 * pool or a redirect, directly or through a path map. A redirect is an end: the client starts
 * again.
 */
final class ApplicationGatewayHops {
  private final Hops hops;
  private final Topology topology;
  private final Gaps gaps;

  private ApplicationGatewayHops(Hops hops, Topology topology, Gaps gaps) {
    this.hops = hops;
    this.topology = topology;
    this.gaps = gaps;
  }

  static void addTo(Hops hops, Topology topology, Gaps gaps) {
    topology
        .all(APPLICATION_GATEWAY)
        .forEach(new ApplicationGatewayHops(hops, topology, gaps)::add);
  }

  private void add(ApplicationGateway gateway) {
    for (AppGatewayFrontend frontend : gateway.frontends()) {
      frontend.publicIp().ifPresent(address -> hops.add(address, frontend.id()));
      hops.mayLeave(frontend.id(), gaps.moreReferrers(frontend.id(), APP_GATEWAY_LISTENER));
    }
    for (AppGatewayListener listener : gateway.listeners()) {
      hops.add(new Hop(listener.frontend(), listener.id(), tcp(listener, AppGatewayListener.PORT)));
      hops.mayLeave(listener.id(), gaps.moreReferrers(listener.id(), APP_GATEWAY_RULE));
    }
    for (AppGatewayRule rule : gateway.rules()) {
      hops.add(rule.listener(), rule.id());
      forward(
          rule.id(),
          Gaps.link(rule, AppGatewayRule.POOL, APP_GATEWAY_POOL),
          rule.setting(),
          Gaps.link(rule, AppGatewayRule.REDIRECT, APP_GATEWAY_REDIRECT));
      Gaps.link(rule, AppGatewayRule.PATH_MAP, APP_GATEWAY_PATH_MAP)
          .ifPresent(map -> hops.add(rule.id(), map));
    }
    for (AppGatewayPathMap map : gateway.pathMaps()) {
      map.rules().forEach(path -> forward(map.id(), path.pool(), path.setting(), path.redirect()));
      if (!map.knows(AppGatewayPathMap.RULES)) {
        hops.mayLeave(
            map.id(), Optional.of("the paths of " + gaps.named(map.id()) + " are not known"));
      }
      forward(
          map.id(),
          Gaps.link(map, AppGatewayPathMap.DEFAULT_POOL, APP_GATEWAY_POOL),
          map.defaultSetting(),
          Gaps.link(map, AppGatewayPathMap.DEFAULT_REDIRECT, APP_GATEWAY_REDIRECT));
      hops.mayEnter(map.id(), gaps.moreReferrers(map.id(), APP_GATEWAY_RULE));
    }
    for (AppGatewayPool pool : gateway.pools()) {
      hops.mayEnter(pool.id(), gaps.moreReferrers(pool.id(), APP_GATEWAY_RULE));
      hops.mayEnter(pool.id(), gaps.moreReferrers(pool.id(), APP_GATEWAY_PATH_MAP));
    }
  }

  private void forward(
      Ref<?> from,
      Optional<Ref<AppGatewayPool>> pool,
      Optional<Ref<AppGatewaySetting>> setting,
      Optional<Ref<AppGatewayRedirect>> redirect) {
    Optional<Ports> ports =
        setting.flatMap(topology::find).flatMap(it -> tcp(it, AppGatewaySetting.PORT));
    pool.ifPresent(to -> hops.add(new Hop(from, to, ports)));
    redirect.ifPresent(to -> hops.add(from, to));
  }

  private static <R> Optional<Ports> tcp(R owner, Attribute<R, Integer> port) {
    return port.isKnown(owner)
        ? Optional.of(Ports.of(Protocol.TCP, port.get(owner)))
        : Optional.empty();
  }
}
