package io.github.aztopo.analysis.outage;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import io.github.aztopo.analysis.outage.Circuit.Gate;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.Hop;
import io.github.aztopo.traffic.Ports;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** What Traffic Manager's profiles and endpoints need in order to serve. */
final class Routing {
  private static final ImmutableSet<String> DECISIVE =
      ImmutableSet.of(
          "routingMethod",
          "enabled",
          "stopped",
          "alwaysServe",
          "clientRanges",
          "minChildEndpoints",
          "minChildEndpointsIpv4",
          "minChildEndpointsIpv6");

  private final Topology topology;
  private final DependencyGraph dependencies;
  private final Circuit circuit;
  private final TrafficGraph graph;
  private final Backends backends;
  private final Balancing balancing;
  private final RoutingMethods methods;

  private final Map<Ref<TrafficManagerProfile>, Verdict> wrongMonitors = new HashMap<>();
  private final Map<Ref<Endpoint>, MonitoredEndpoint> choices = new HashMap<>();

  /** The endpoints that a profile chooses from: neither disabled, nor nested and left with none. */
  private final Map<Ref<TrafficManagerProfile>, List<MonitoredEndpoint>> candidates =
      new HashMap<>();

  Routing(
      TrafficGraph graph, DependencyGraph dependencies, Backends backends, Balancing balancing) {
    this.topology = graph.topology();
    this.dependencies = dependencies;
    this.circuit = dependencies.circuit;
    this.graph = graph;
    this.backends = backends;
    this.balancing = balancing;
    this.methods = new RoutingMethods(circuit);
  }

  Dependency profile(TrafficManagerProfile profile) {
    return dependencies.once(profile.id(), () -> makeProfile(profile));
  }

  private Dependency makeProfile(TrafficManagerProfile profile) {
    List<MonitoredEndpoint> open = new ArrayList<>();
    boolean decided = Collections.disjoint(profile.unknownAttributes(), DECISIVE);
    for (Endpoint endpoint : topology.children(profile.id(), ENDPOINT)) {
      decided &=
          Collections.disjoint(endpoint.unknownAttributes(), DECISIVE)
              && (endpoint.knows(Endpoint.HOST)
                  || profile.routingMethod() != RoutingMethod.MULTI_VALUE);
      Dependency part = endpoint(endpoint);
      if (profile.enabled() && endpoint.enabled() && !isStopped(endpoint)) {
        open.add(choices.getOrDefault(endpoint.id(), MonitoredEndpoint.plain(endpoint, part)));
      }
    }
    if (profile.enabled() && graph.from(profile.id()).mayBeMore().isPresent()) {
      Dependency hidden =
          dependencies.unidentified(
              profile.id(), Optional.empty(), "may have endpoints that the input does not show");
      open.add(
          MonitoredEndpoint.plain(Endpoint.builder().id(Ref.unknown(ENDPOINT)).build(), hidden));
      decided &= profile.routingMethod() != RoutingMethod.MULTI_VALUE;
    }
    candidates.put(profile.id(), open);
    if (open.isEmpty()) {
      return dependencies.idle(
          profile.id(), profile.enabled() ? "has no endpoint in service" : "is disabled");
    }
    List<Dependency> reliedOn = new ArrayList<>(Lists.transform(open, MonitoredEndpoint::part));
    if (!decided) {
      reliedOn.add(dependencies.doubt(profile.id(), "has settings that the input does not tell"));
    } else if (RoutingMethods.orderIsInDoubt(profile.routingMethod(), open)) {
      reliedOn.add(
          dependencies.doubt(profile.id(), "does not give its endpoints distinct priorities"));
    }
    Gate serves =
        decided ? methods.serves(profile.routingMethod(), open) : methods.servesSomehow(open);
    return new Dependency(
        profile.id(),
        profile.knows(TrafficManagerProfile.ENABLED) ? serves : inDoubt(serves),
        reliedOn,
        whyNoFailover(profile.routingMethod(), open),
        "");
  }

  /** Fails if that gate does, and is otherwise in doubt. */
  private Gate inDoubt(Gate gate) {
    return circuit.all(gate, circuit.source(Availability.PRESUMED));
  }

  private boolean isStopped(Endpoint endpoint) {
    return endpoint.stopped()
        || endpoint.childProfile().map(candidates::get).filter(List::isEmpty).isPresent();
  }

  private static String whyNoFailover(RoutingMethod method, List<MonitoredEndpoint> open) {
    if (RoutingMethods.strandsClients(method)) {
      return method == RoutingMethod.GEOGRAPHIC
          ? "Geographic routing does not fail over"
          : "Subnet routing fails over only to an endpoint with no client range";
    }
    String caveats =
        open.stream()
            .map(MonitoredEndpoint::caveat)
            .filter(text -> !text.isEmpty())
            .limit(3)
            .collect(joining("; "));
    return caveats.isEmpty() ? "its clients have no other endpoint to go to" : caveats;
  }

  Dependency endpoint(Endpoint endpoint) {
    return dependencies.once(
        endpoint.id(),
        () -> {
          if (!endpoint.enabled() || endpoint.stopped()) {
            return dependencies.idle(
                endpoint.id(), endpoint.enabled() ? "is stopped" : "is disabled");
          }
          MonitoredEndpoint choice = target(endpoint);
          if (endpoint.alwaysServe()) {
            String caveat = "endpoint " + endpoint.name() + " is always served, healthy or not";
            choice =
                new MonitoredEndpoint(
                    endpoint, choice.part(), circuit.source(Availability.UP), true, caveat);
          }
          if (!endpoint.knows(Endpoint.ENABLED) || !endpoint.knows(Endpoint.STOPPED)) {
            Dependency doubt = dependencies.doubt(endpoint.id(), "may be disabled");
            choice =
                new MonitoredEndpoint(
                    endpoint,
                    dependencies.all(endpoint.id(), List.of(choice.part(), doubt)),
                    choice.healthy(),
                    true,
                    choice.caveat());
          }
          if (!Collections.disjoint(endpoint.unknownAttributes(), DECISIVE)) {
            choice =
                new MonitoredEndpoint(
                    endpoint,
                    choice.part(),
                    circuit.source(Availability.PRESUMED),
                    true,
                    choice.caveat());
          }
          choices.put(endpoint.id(), choice);
          return choice.part();
        });
  }

  private MonitoredEndpoint target(Endpoint endpoint) {
    Found<Hop> hops = graph.from(endpoint.id());
    List<MonitoredEndpoint> targets = new ArrayList<>();
    for (Hop hop : hops.known()) {
      targets.add(
          hop.to().type() == PROFILE
              ? nested(endpoint, hop.to().as(PROFILE))
              : publicIp(endpoint, hop.to().as(PUBLIC_IP)));
    }
    Optional<String> written = endpoint.host().or(endpoint::resourceId);
    if (hops.mayBeMore().isPresent()) {
      String note =
          written
              .map(host -> "leads to " + host + ", which may be in the input")
              .orElse("has a target that the input does not tell");
      targets.add(
          leadingTo(endpoint, dependencies.unidentified(endpoint.id(), Optional.empty(), note)));
    } else if (targets.isEmpty()) {
      return leadingTo(
          endpoint,
          dependencies.outside(
              endpoint.id(),
              Optional.empty(),
              "leads to " + written.orElseThrow() + ", outside the input"));
    }
    // A host name may have an address of each family. Each one that serves has clients of its own.
    List<MonitoredEndpoint> serving =
        targets.stream().filter(target -> !target.part().isIdle()).toList();
    return serving.size() < 2
        ? (serving.isEmpty() ? targets : serving).get(0)
        : MonitoredEndpoint.plain(
            endpoint,
            dependencies.all(endpoint.id(), Lists.transform(serving, MonitoredEndpoint::part)));
  }

  private MonitoredEndpoint leadingTo(Endpoint endpoint, Dependency... needed) {
    return MonitoredEndpoint.plain(endpoint, dependencies.all(endpoint.id(), List.of(needed)));
  }

  private MonitoredEndpoint publicIp(Endpoint endpoint, Ref<PublicIp> id) {
    List<Ref<?>> holders = graph.next(id);
    if (!holders.isEmpty()) {
      if (TrafficGraph.isFrontend(holders.get(0))) {
        return frontend(endpoint, holders.get(0));
      }
      if (!(topology.find(holders.get(0)).orElse(null) instanceof IpConfiguration holder)) {
        return leadingTo(
            endpoint,
            balancing.publicIp(id, Optional.empty()),
            dependencies.unidentified(holders.get(0), Optional.empty(), "may forward to anything"));
      }
      Optional<Region> region = topology.find(holder.nic()).flatMap(Resource::region);
      List<Dependency> needed =
          new ArrayList<>(
              List.of(balancing.publicIp(id, region), backends.behind(holder.nic(), region)));
      Gaps.link(holder, IpConfiguration.GATEWAY_FRONTEND, FRONTEND)
          .map(balancing::anyRule)
          .ifPresent(needed::add);
      return leadingTo(endpoint, needed.toArray(Dependency[]::new));
    }
    PublicIp address = topology.find(id).orElse(null);
    if (address == null) {
      return leadingTo(endpoint, dependencies.missing(id, Optional.empty()));
    }
    Optional<Region> region =
        address.tier() == Tier.GLOBAL || !address.knows("tier")
            ? Optional.empty()
            : address.region();
    String note = "is attached to nothing in the input";
    Dependency holder =
        graph.gaps().moreHolders(id).isPresent()
            ? dependencies.unidentified(id, region, note)
            : dependencies.outside(id, region, note);
    return region.isEmpty()
        ? leadingTo(endpoint, holder)
        : leadingTo(endpoint, balancing.publicIp(id, region), holder);
  }

  /** The service behind a frontend is the rule on the port that the profile monitors. */
  private MonitoredEndpoint frontend(Endpoint endpoint, Ref<?> frontend) {
    Set<Dependency> rules = new LinkedHashSet<>(balancing.rulesOf(frontend));
    Optional<Integer> port =
        topology
            .find(endpoint.profile())
            .filter(profile -> profile.knows("monitor"))
            .map(profile -> profile.monitor().port());
    if (port.isEmpty()) {
      return leadingTo(
          endpoint,
          balancing.someRule(
              frontend,
              dependencies.doubt(
                  endpoint.profile(), "monitors a port that the input does not tell")));
    }
    Dependency monitored =
        balancing.onPorts(frontend, Ports.of(Protocol.TCP, port.get())).orElse(null);
    if (monitored == null) {
      return neverHealthy(endpoint, frontend, port.get());
    }
    boolean mayBeClosed =
        graph.listenersOn(frontend, Ports.of(Protocol.TCP, port.get())).known().isEmpty();
    if (mayBeClosed && servesAnotherPort(endpoint, port.get()) != Verdict.NO) {
      return leadingTo(
          endpoint,
          balancing.someRule(
              frontend, dependencies.doubt(frontend, "may have no rule on port " + port.get())));
    }
    rules.add(monitored);
    return MonitoredEndpoint.plain(
        endpoint, dependencies.of(endpoint.id(), circuit.all(monitored.gate), List.copyOf(rules)));
  }

  /**
   * With nothing on the monitor's port an endpoint serves nothing, unless that port is no guide to
   * the service: the endpoint is not monitored, or the whole profile is monitored on a wrong port.
   */
  private MonitoredEndpoint neverHealthy(Endpoint endpoint, Ref<?> frontend, int port) {
    Verdict servesAnotherPort =
        balancing.rulesOf(frontend).isEmpty()
            ? isUnmonitored(endpoint)
            : servesAnotherPort(endpoint, port);
    Dependency service =
        switch (servesAnotherPort) {
          case YES -> balancing.anyRule(frontend);
          case NO -> dependencies.idle(frontend, "has no rule on the monitor's port " + port);
          case UNKNOWN ->
              balancing.someRule(
                  frontend,
                  dependencies.doubt(frontend, "has no rule on the monitor's port " + port));
        };
    return new MonitoredEndpoint(
        endpoint,
        dependencies.all(endpoint.id(), List.of(service)),
        circuit.source(Availability.DOWN),
        false,
        "endpoint "
            + endpoint.name()
            + " never counts as healthy: no rule listens on the monitor's port "
            + port);
  }

  private static Verdict isUnmonitored(Endpoint endpoint) {
    return endpoint.knows(Endpoint.ALWAYS_SERVE)
        ? Verdict.of(endpoint.alwaysServe())
        : Verdict.UNKNOWN;
  }

  private Verdict servesAnotherPort(Endpoint endpoint, int port) {
    return isUnmonitored(endpoint).or(missesEveryEndpoint(endpoint.profile(), port));
  }

  private Verdict missesEveryEndpoint(Ref<TrafficManagerProfile> profile, int port) {
    return wrongMonitors.computeIfAbsent(
        profile, unused -> isClosed(profile, Ports.of(Protocol.TCP, port)));
  }

  /** Whether a node leads only to frontends, and none of them listens on those ports. */
  private Verdict isClosed(Ref<?> node, Ports ports) {
    if (TrafficGraph.isFrontend(node)) {
      Found<Ref<?>> rules = graph.listenersOn(node, ports);
      return !rules.known().isEmpty()
          ? Verdict.NO
          : rules.isNothing() ? Verdict.YES : Verdict.UNKNOWN;
    }
    Found<Hop> hops = graph.from(node);
    boolean open =
        hops.mayBeMore().isPresent()
            || (hops.known().isEmpty()
                && node.type() == PUBLIC_IP
                && graph.gaps().moreHolders(node.as(PUBLIC_IP)).isPresent());
    Verdict closed = open ? Verdict.UNKNOWN : Verdict.of(!hops.known().isEmpty());
    for (Hop hop : hops.known()) {
      if (hop.to().type() == PROFILE || hop.to().type() == IP_CONFIGURATION) {
        return Verdict.NO;
      }
      Endpoint endpoint = topology.find(hop.to()).orElse(null) instanceof Endpoint it ? it : null;
      Verdict disabled =
          endpoint == null
              ? Verdict.NO
              : endpoint.knows(Endpoint.ENABLED)
                  ? Verdict.of(!endpoint.enabled())
                  : Verdict.UNKNOWN;
      closed = closed.and(disabled.or(isClosed(hop.to(), ports)));
    }
    return closed;
  }

  private MonitoredEndpoint nested(Endpoint endpoint, Ref<TrafficManagerProfile> id) {
    TrafficManagerProfile child = topology.find(id).orElse(null);
    if (child == null) {
      return leadingTo(endpoint, dependencies.missing(id, Optional.empty()));
    }
    Dependency part = dependencies.all(endpoint.id(), List.of(profile(child)));
    List<MonitoredEndpoint> below = candidates.get(id);
    if (below == null) {
      return MonitoredEndpoint.plain(endpoint, part); // A cycle, for which the child is an unknown.
    }
    int minimum = Math.max(1, endpoint.minChildEndpoints().orElse(1));
    Gate healthy =
        circuit.all(
            circuit.atLeast(minimum, below.stream().map(this::countsAsOnline).toList()),
            enoughOf(IpVersion.IPV4, endpoint.minChildEndpointsIpv4(), below),
            enoughOf(IpVersion.IPV6, endpoint.minChildEndpointsIpv6(), below));
    if (!child.knows(TrafficManagerProfile.ENABLED)) {
      healthy = inDoubt(healthy);
    } else if (graph.from(id).mayBeMore().isPresent()) {
      healthy = circuit.any(healthy, circuit.source(Availability.PRESUMED));
    }
    boolean misleads =
        !child.knows(TrafficManagerProfile.ROUTING_METHOD)
            || RoutingMethods.strandsClients(child.routingMethod())
            || child.routingMethod() == RoutingMethod.MULTI_VALUE
            || below.stream().anyMatch(MonitoredEndpoint::misleads);
    String caveat =
        misleads || minimum > 1
            ? "endpoint "
                + endpoint.name()
                + " counts as healthy only while at least "
                + minimum
                + " of its child endpoints "
                + (minimum == 1 ? "does" : "do")
            : below.stream()
                .map(MonitoredEndpoint::caveat)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    return new MonitoredEndpoint(endpoint, part, healthy, misleads, caveat);
  }

  /** Azure does not say whether an endpoint that is always served counts towards the minimum. */
  private Gate countsAsOnline(MonitoredEndpoint choice) {
    return choice.endpoint().alwaysServe()
        ? circuit.between(choice.part().gate, choice.healthy())
        : choice.healthy();
  }

  private Gate enoughOf(IpVersion version, OptionalInt minimum, List<MonitoredEndpoint> below) {
    if (minimum.orElse(0) <= 0) {
      return circuit.source(Availability.UP);
    }
    List<Gate> online = new ArrayList<>();
    for (MonitoredEndpoint choice : below) {
      Optional<IpVersion> family =
          choice
              .family()
              .or(
                  () ->
                      choice
                          .endpoint()
                          .publicIp()
                          .flatMap(topology::find)
                          .filter(ip -> ip.knows(PublicIp.VERSION))
                          .map(PublicIp::version));
      if (family.isEmpty()) {
        online.add(circuit.all(circuit.source(Availability.PRESUMED), countsAsOnline(choice)));
      } else if (family.get() == version) {
        online.add(countsAsOnline(choice));
      }
    }
    return circuit.atLeast(minimum.getAsInt(), online);
  }
}
