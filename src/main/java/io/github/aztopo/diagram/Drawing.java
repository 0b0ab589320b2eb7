package io.github.aztopo.diagram;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;

import io.github.aztopo.diagram.Graph.Box;
import io.github.aztopo.diagram.Graph.Shape;
import io.github.aztopo.diagram.Graph.Stroke;
import io.github.aztopo.diagram.Marks.Mark;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.OutboundRule;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.traffic.Addresses;
import io.github.aztopo.traffic.Member;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns a topology into boxes and arrows, following its traffic from the outside in. */
final class Drawing {
  private final Canvas canvas;
  private final Topology topology;
  private final TrafficGraph traffic;
  private final Machines machines;
  private final Map<Ref<LoadBalancer>, Box> deadEnds = new HashMap<>();

  Drawing(Canvas canvas, int foldAbove) {
    this.canvas = canvas;
    this.topology = canvas.topology;
    this.traffic = TrafficGraph.of(topology);
    this.machines = new Machines(canvas, foldAbove);
  }

  Graph draw() {
    for (TrafficManagerProfile profile : topology.all(PROFILE)) {
      canvas.add(
          profile.id(),
          Shape.PROFILE,
          Optional.empty(),
          topology.displayName(profile.id()),
          Captions.of(profile));
    }
    topology.all(PUBLIC_IP).forEach(this::publicIp);
    for (Frontend frontend : topology.all(FRONTEND)) {
      canvas.add(
          frontend.id(),
          Shape.FRONTEND,
          canvas.frame(frontend.loadBalancer()),
          frontend.name(),
          Captions.of(frontend));
    }
    for (BackendPool pool : topology.all(POOL)) {
      String empty = traffic.membersOf(pool.id()).isNothing() ? "no members" : "";
      canvas.add(pool.id(), Shape.POOL, canvas.frame(pool.loadBalancer()), pool.name(), empty);
      List<Frontend> frontends = topology.children(pool.loadBalancer(), FRONTEND);
      if (!frontends.isEmpty()
          && traffic.previous(pool.id()).isEmpty()
          && topology.referrers(pool.id(), OUTBOUND_RULE).isEmpty()) {
        canvas.connect(
            canvas.boxFor(frontends.get(0).id()),
            canvas.boxFor(pool.id()),
            Stroke.HIDDEN,
            "",
            Set.of());
      }
    }
    GatewayDrawing gateways = new GatewayDrawing(canvas);
    NetworkDrawing networks = new NetworkDrawing(canvas);
    networks.boxes();
    topology.all(APPLICATION_GATEWAY).forEach(gateways::boxes);
    topology.all(APPLICATION_GATEWAY).forEach(gateways::arrows);
    topology.all(ENDPOINT).forEach(this::endpoint);
    addresses();
    rules();
    members();
    machines.draw();
    topology.all(LOAD_BALANCER).forEach(each -> canvas.finishFrame(each.id()));
    topology.all(APPLICATION_GATEWAY).forEach(each -> canvas.finishFrame(each.id()));
    topology.all(SUBNET).forEach(each -> canvas.finishFrame(each.id()));
    topology.all(NETWORK).forEach(each -> canvas.finishFrame(each.id()));
    networks.arrows();
    note();
    return canvas.graph();
  }

  private void publicIp(PublicIp address) {
    if (isOwnedByOneNic(address.id())) {
      machines.own(topology.referrers(address.id(), IP_CONFIGURATION).get(0).nic(), address);
    } else {
      // A load balancer's frame gives the region of its own addresses.
      String region =
          topology.referrers(address.id(), FRONTEND).isEmpty()
              ? address.region().map(Region::name).orElse("")
              : "";
      canvas.add(
          address.id(),
          Shape.ADDRESS,
          Optional.empty(),
          topology.displayName(address.id()),
          Captions.of(address),
          region);
    }
  }

  private boolean isOwnedByOneNic(Ref<PublicIp> address) {
    return topology.find(address).isPresent()
        && traffic.next(address).size() == 1
        && traffic.next(address).get(0).type() == IP_CONFIGURATION
        && traffic.previous(address).isEmpty();
  }

  private void endpoint(Endpoint endpoint) {
    Optional<RoutingMethod> method =
        topology
            .find(endpoint.profile())
            .filter(profile -> profile.knows("routingMethod"))
            .map(TrafficManagerProfile::routingMethod);
    List<Box> targets = traffic.next(endpoint.id()).stream().map(canvas::boxFor).toList();
    for (Box target : targets.isEmpty() ? List.of(outsideTarget(endpoint)) : targets) {
      canvas.connect(
          canvas.boxFor(endpoint.profile()),
          target,
          Stroke.TRAFFIC,
          Captions.of(endpoint, method),
          canvas.marks.take(endpoint.id()));
    }
  }

  private Box outsideTarget(Endpoint endpoint) {
    String name =
        endpoint
            .host()
            .or(() -> endpoint.resourceId().map(id -> id.substring(id.lastIndexOf('/') + 1)))
            .orElse("unknown target");
    return canvas.add(
        name, Shape.ABSENT, Optional.empty(), List.of(name, "outside the input"), Set.of());
  }

  private void addresses() {
    for (Frontend frontend : topology.all(FRONTEND)) {
      frontend.publicIp().ifPresent(address -> connect(address, frontend.id(), ""));
      frontend.gatewayFrontend().ifPresent(gateway -> connect(frontend.id(), gateway, "chained"));
    }
    for (IpConfiguration configuration : topology.all(IP_CONFIGURATION)) {
      configuration
          .publicIp()
          .filter(address -> !isOwnedByOneNic(address))
          .ifPresent(address -> join(address, configuration.nic(), ""));
      configuration
          .gatewayFrontend()
          .ifPresent(gateway -> join(gateway, configuration.nic(), "chained"));
    }
  }

  private void rules() {
    topology
        .all(LOAD_BALANCING_RULE)
        .forEach(rule -> rule(rule.id(), Stroke.TRAFFIC, Captions.of(rule)));
    topology.all(NAT_RULE).forEach(rule -> rule(rule.id(), Stroke.NAT, Captions.of(rule)));
    topology.all(NAT_POOL).forEach(rule -> rule(rule.id(), Stroke.NAT, Captions.of(rule)));
    for (OutboundRule rule : topology.all(OUTBOUND_RULE)) {
      Box pool = canvas.boxFor(rule.pool());
      for (Ref<Frontend> frontend : rule.frontends()) {
        canvas.connect(
            canvas.boxFor(frontend),
            pool,
            Stroke.OUTBOUND,
            "outbound",
            canvas.marks.take(rule.id()));
      }
    }
  }

  /** A rule is no box, but an arrow from its frontend to each thing that it leads to. */
  private void rule(Ref<?> rule, Stroke stroke, String ports) {
    Box from = canvas.boxFor(traffic.previous(rule).get(0));
    Set<Mark> marks = canvas.marks.take(rule);
    List<Ref<?>> targets = traffic.next(rule);
    for (Ref<?> target : targets) {
      if (target.type() == POOL) {
        canvas.connect(from, canvas.boxFor(target), stroke, ports, marks);
      } else {
        machines.link(from, target, stroke, ports, marks);
      }
    }
    if (targets.isEmpty()) {
      canvas.connect(from, deadEnd(rule.parent(LOAD_BALANCER)), stroke, ports, marks);
    }
  }

  private Box deadEnd(Ref<LoadBalancer> loadBalancer) {
    return deadEnds.computeIfAbsent(
        loadBalancer,
        id ->
            canvas.add(id.name(), Shape.ABSENT, canvas.frame(id), List.of("no backend"), Set.of()));
  }

  private void members() {
    for (Member member : traffic.members().all()) {
      if (member.target().type() == APPLICATION_SECURITY_GROUP) {
        machines.label(member.machine(), Captions.named("ASG", member.target()));
      } else if (member.endsAtFrontend()
          || topology.find(member.end()).orElse(null) instanceof NetworkService) {
        connect(member.target(), member.end(), "");
      } else if (TrafficGraph.isPool(member.target())) {
        join(member.target(), member.end(), caption(member));
      } else if (topology.find(member.target()).isEmpty()) {
        machines.link(canvas.boxFor(member.target()), member.end(), Stroke.NAT, "", Set.of());
      }
    }
  }

  /** How a member reaches its VM, where that is not plain. */
  private String caption(Member member) {
    if (member.nic().isPresent()
        && topology.find(member.given()).orElse(null) instanceof PoolAddress address) {
      return address.address().orElseThrow().toString();
    }
    if (member.nic().isPresent() && member.given().type() == POOL_ADDRESS) {
      return Addresses.textOf(member.given());
    }
    return member.nic().map(this::nicIfOneOfSeveral).orElse("");
  }

  private String nicIfOneOfSeveral(Ref<Nic> nic) {
    return topology.vmsOf(nic).stream().anyMatch(vm -> vm.nics().size() > 1) ? nic.name() : "";
  }

  private void connect(Ref<?> from, Ref<?> to, String text) {
    canvas.connect(canvas.boxFor(from), canvas.boxFor(to), Stroke.TRAFFIC, text, Set.of());
  }

  private void join(Ref<?> from, Ref<?> machine, String text) {
    machines.link(canvas.boxFor(from), machine, Stroke.TRAFFIC, text, Set.of());
  }

  /** What could not be drawn in its place. */
  private void note() {
    List<String> lines = new ArrayList<>();
    if (!topology.unplaced().isEmpty()) {
      lines.add("not drawn until apply decides them");
      topology.unplaced().forEach(unplaced -> lines.add(unplaced.origin().toString()));
    } else if (topology.resources().isEmpty() && topology.associations().isEmpty()) {
      lines.add("no network resources");
    }
    Set<Mark> marks = canvas.marks.remaining();
    if (!lines.isEmpty() || !marks.isEmpty()) {
      canvas.add("topology", Shape.NOTE, Optional.empty(), lines, marks);
    }
  }
}
