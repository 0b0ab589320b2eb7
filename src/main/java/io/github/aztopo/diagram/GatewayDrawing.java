package io.github.aztopo.diagram;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.github.aztopo.diagram.Graph.Box;
import io.github.aztopo.diagram.Graph.Shape;
import io.github.aztopo.diagram.Graph.Stroke;
import io.github.aztopo.diagram.Marks.Mark;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.AppGatewayListener;
import io.github.aztopo.model.AppGatewayPathMap;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.AppGatewayRedirect;
import io.github.aztopo.model.AppGatewayRule;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.traffic.Hop;
import io.github.aztopo.traffic.Ports;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Draws application gateways: their frontends and pools as boxes, and their rules as arrows. */
final class GatewayDrawing {
  private final Canvas canvas;
  private final Topology topology;
  private final TrafficGraph traffic;

  GatewayDrawing(Canvas canvas) {
    this.canvas = canvas;
    this.topology = canvas.topology;
    this.traffic = TrafficGraph.of(topology);
  }

  void boxes(ApplicationGateway gateway) {
    for (AppGatewayFrontend frontend : gateway.frontends()) {
      canvas.add(
          frontend.id(),
          Shape.FRONTEND,
          canvas.frame(gateway.id()),
          frontend.name(),
          frontend.privateAddress().map(IpAddress::toString).orElse(""));
    }
    for (AppGatewayPool pool : gateway.pools()) {
      canvas.add(
          pool.id(),
          Shape.POOL,
          canvas.frame(gateway.id()),
          pool.name(),
          traffic.membersOf(pool.id()).isNothing() ? "no members" : "");
    }
    for (AppGatewayRedirect redirect : gateway.redirects()) {
      canvas.add(
          redirect.id(),
          Shape.NOTE,
          canvas.frame(gateway.id()),
          redirect.name(),
          "redirect to " + redirect.listener().map(Ref::name).or(redirect::url).orElse("?"));
    }
  }

  void arrows(ApplicationGateway gateway) {
    for (AppGatewayFrontend frontend : gateway.frontends()) {
      frontend
          .publicIp()
          .ifPresent(
              address ->
                  canvas.connect(
                      canvas.boxFor(address),
                      canvas.boxFor(frontend.id()),
                      Stroke.TRAFFIC,
                      "",
                      Set.of()));
    }
    gateway.rules().forEach(this::rule);
  }

  private void rule(AppGatewayRule rule) {
    Optional<AppGatewayListener> listener = topology.find(rule.listener());
    Box from = canvas.boxFor(listener.isPresent() ? listener.get().frontend() : rule.listener());
    Set<Mark> marks = Sets.union(canvas.marks.take(rule.id()), canvas.marks.take(rule.listener()));
    for (Hop hop : traffic.from(rule.id()).known()) {
      AppGatewayPathMap map =
          topology.find(hop.to()).orElse(null) instanceof AppGatewayPathMap it ? it : null;
      for (Hop last : map == null ? List.of(hop) : traffic.from(map.id()).known()) {
        List<String> choosers =
            new ArrayList<>(listener.map(this::hostsThatChoose).orElse(ImmutableSet.of()));
        if (map != null) {
          choosers.addAll(pathsTo(last.to(), map));
        }
        canvas.connect(
            from,
            canvas.boxFor(last.to()),
            Stroke.TRAFFIC,
            Captions.of(listener, last.ports(), choosers),
            marks);
      }
    }
  }

  /** Host names are long, so they are shown only where listeners share a port. */
  private Set<String> hostsThatChoose(AppGatewayListener listener) {
    return traffic
                .listenersOn(listener.frontend(), Ports.of(Protocol.TCP, listener.port()))
                .known()
                .size()
            > 1
        ? listener.hosts()
        : ImmutableSet.of();
  }

  private static List<String> pathsTo(Ref<?> target, AppGatewayPathMap map) {
    Optional<Ref<?>> wanted = Optional.of(target);
    Stream<String> listed =
        map.rules().stream()
            .filter(path -> wanted.equals(path.pool()) || wanted.equals(path.redirect()))
            .flatMap(path -> path.paths().stream());
    boolean byDefault = wanted.equals(map.defaultPool()) || wanted.equals(map.defaultRedirect());
    return Stream.concat(listed, byDefault ? Stream.of("other paths") : Stream.empty()).toList();
  }
}
