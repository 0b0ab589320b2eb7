package io.github.aztopo.rules;

import static com.google.common.base.Preconditions.checkArgument;
import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;
import static io.github.aztopo.reach.Reachability.ALLOWED;
import static java.util.stream.Collectors.joining;

import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.End;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.TrafficPath;
import io.github.aztopo.reach.engine.Network;
import io.github.aztopo.reach.engine.Place;
import io.github.aztopo.reach.engine.Places;
import io.github.aztopo.reach.engine.Survey;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The conditions about whether traffic flows. */
final class ReachConditions {
  /**
   * The sources that a condition names, in one topology.
   *
   * @param certain those that it is known to name
   * @param possible those, and the others of the input that it may name
   */
  record Sources(Place certain, Place possible) {}

  private ReachConditions() {}

  static Function<Topology, Sources> sources(End end) {
    return topology -> {
      Place place = Network.of(topology).places().of(end);
      return new Sources(place, place);
    };
  }

  static <T extends Resource> Function<Topology, Sources> sources(Selection<T> selection) {
    checkArgument(
        List.of(VM, NIC, IP_CONFIGURATION, SCALE_SET, SUBNET, NETWORK, APPLICATION_SECURITY_GROUP)
            .containsAll(selection.types()),
        "Connections do not start at %s. Select machines, subnets, networks or application security groups.",
        selection.noun());
    return topology -> {
      Function<T, Observation> taken = selection.in(topology);
      List<Ref<?>> certain = new ArrayList<>();
      List<Ref<?>> possible = new ArrayList<>();
      for (T resource : selection.candidates(topology)) {
        Verdict verdict = taken.apply(resource).verdict();
        if (verdict != Verdict.NO) {
          possible.add(resource.id());
        }
        if (verdict == Verdict.YES) {
          certain.add(resource.id());
        }
      }
      Optional<String> more =
          selection.types().stream()
              .flatMap(type -> TrafficGraph.of(topology).gaps().more(type).stream())
              .findFirst();
      if (possible.isEmpty() && more.isEmpty()) {
        throw new InputException("There are no " + selection + ". Correct the selection.");
      }
      Places places = Network.of(topology).places();
      Place sure = places.ofAny(certain, more);
      return new Sources(
          sure, possible.size() == certain.size() ? sure : places.ofAny(possible, more));
    };
  }

  static Condition<Resource> reachableFrom(
      Object named, Function<Topology, Sources> sources, PortSet ports) {
    return inbound(
        "be reachable from " + named + " on " + checked(ports),
        topology -> {
          Sources found = sources.apply(topology);
          return reached(
              Network.of(topology),
              found.certain(),
              found.possible(),
              ports,
              found.possible().mayBeMore(),
              "nothing leads to it from " + named + " on " + ports);
        });
  }

  static Condition<Resource> reachableOnlyFrom(
      Object named, Function<Topology, Sources> sources, PortSet ports) {
    return inbound(
        "be reachable only from " + named + " on " + checked(ports),
        topology -> {
          Network network = Network.of(topology);
          Sources found = sources.apply(topology);
          Place strangers = network.places().allBut(found.possible(), true);
          Place perhaps =
              found.certain().equals(found.possible()) && found.certain().mayBeMore().isEmpty()
                  ? strangers
                  : network.places().allBut(found.certain(), false);
          Function<Resource, Observation> reached =
              reached(network, strangers, perhaps, ports, perhaps.mayBeMore(), "");
          return resource -> noneOr(reached.apply(resource), "nothing else reaches it on " + ports);
        });
  }

  static Condition<Resource> exposeOnly(PortSet ports) {
    PortSet others = PortSet.allPorts().minus(ports);
    checkArgument(
        !others.isEmpty(),
        "Every port is excepted, so this could never fail. Name the ports that may be open.");
    return inbound(
        ports.isEmpty() ? "expose no port" : "expose only " + ports,
        topology -> {
          Network network = Network.of(topology);
          Place internet = network.places().internet();
          Function<Resource, Observation> reached =
              reached(network, internet, internet, others, Optional.empty(), "");
          return resource ->
              noneOr(reached.apply(resource), "the internet reaches it on no other port");
        });
  }

  static Condition<Resource> wayOut() {
    return Condition.<Resource>builtIn(
            "have a way out",
            topology -> {
              Network network = Network.of(topology);
              Survey survey = Survey.to(network, network.places().internet(), PortSet.allPorts());
              return resource ->
                  survey
                      .best(resource.id())
                      .map(
                          path ->
                              observe(
                                  path,
                                  "it reaches the internet",
                                  "it does not reach the internet"))
                      .orElseGet(() -> Observation.unknown("its addresses are not known"));
            })
        .onlyFor(VM, NIC, IP_CONFIGURATION, SCALE_SET);
  }

  private static PortSet checked(PortSet ports) {
    checkArgument(!ports.isEmpty(), "There are no ports. Give at least one.");
    return ports;
  }

  private static Condition<Resource> inbound(
      String description, Function<Topology, Function<Resource, Observation>> judge) {
    return Condition.builtIn(description, judge)
        .onlyFor(
            VM,
            NIC,
            IP_CONFIGURATION,
            SCALE_SET,
            SUBNET,
            LOAD_BALANCER,
            APPLICATION_GATEWAY,
            PROFILE);
  }

  /** Yes if a certain source reaches the resource, and no if no possible one can. */
  private static Function<Resource, Observation> reached(
      Network network,
      Place certain,
      Place possible,
      PortSet ports,
      Optional<String> more,
      String noWay) {
    Survey sure = Survey.from(network, certain, ports);
    Survey perhaps = possible.equals(certain) ? sure : Survey.from(network, possible, ports);
    return resource -> {
      Optional<TrafficPath> path = sure.best(resource.id());
      if (path.filter(it -> it.verdict() == ALLOWED).isEmpty() && !possible.equals(certain)) {
        path = perhaps.best(resource.id());
        if (path.filter(it -> it.verdict() == ALLOWED).isPresent()) {
          return Observation.unknown("it is not known whether the rule means " + path.get().from());
        }
      }
      Observation found =
          path.map(
                  it ->
                      observe(
                          it,
                          it.from() + " can reach it on " + it.ports(),
                          it.from() + " cannot reach it on " + it.ports()))
              .orElseGet(() -> Observation.of(false, noWay));
      return found.verdict() == Verdict.NO ? Evidence.conclude(false, found.fact(), more) : found;
    };
  }

  private static Observation noneOr(Observation reached, String none) {
    return reached.verdict() == Verdict.NO ? Observation.of(true, none) : reached.negate();
  }

  private static Observation observe(TrafficPath path, String allowed, String blocked) {
    return switch (path.verdict()) {
      case ALLOWED ->
          Observation.of(
              true,
              allowed + ": " + path.hops().stream().map(Hop::toString).collect(joining("; ")));
      case BLOCKED -> Observation.of(false, blocked + ": " + path.decidingHop().orElseThrow());
      case UNKNOWN -> Observation.unknown(path.decidingHop().orElseThrow().toString());
    };
  }
}
