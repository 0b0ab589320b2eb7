package io.github.aztopo.reach.engine;

import static io.github.aztopo.reach.Reachability.UNKNOWN;

import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.Reachability;
import io.github.aztopo.reach.engine.EffectiveRoute.NextHop;
import io.github.aztopo.select.Verdict;
import java.util.List;
import java.util.function.Supplier;

/** Judges where a subnet's routes send a request or a reply. */
final class Routing {
  private static final String CHECK_EFFECTIVE = "Check the effective routes of the deployed NIC.";

  private final Wording words;
  private final Ref<Subnet> subnet;
  private final Routes routes;
  private final boolean reply;
  private final Hop.Kind kind;

  private Routing(Network network, Site site, boolean reply) {
    this.words = network.words();
    this.subnet = site.subnet();
    this.routes = site.routes();
    this.reply = reply;
    this.kind = reply ? Hop.Kind.REPLY : Hop.Kind.ROUTE;
  }

  /** Splits a trail by the sender's routes. Past an appliance nothing more is judged. */
  static void request(Network network, Site sender, Trail trail, List<Trail> out) {
    Routing routing = new Routing(network, sender, false);
    for (Routes.Choice choice : sender.routes().choose(trail.to())) {
      Gate gate = routing.judge(choice);
      Trail part = trail.between(trail.from(), choice.party()).then(gate);
      boolean diverted =
          gate.sure().isEmpty()
              && choice.candidates().stream()
                  .anyMatch(
                      it -> it.nextHop() == NextHop.APPLIANCE || it.nextHop() == NextHop.UNKNOWN);
      boolean tunnelled = gate.sure().isEmpty() && choice.party().isOnInternet();
      out.add(diverted || tunnelled ? part.outOfSight() : part);
    }
  }

  /** Splits a trail by the receiver's routes. */
  static void reply(Network network, Site receiver, Trail trail, List<Trail> out) {
    Routing routing = new Routing(network, receiver, true);
    for (Routes.Choice choice : receiver.routes().choose(trail.from())) {
      Gate gate = routing.judge(choice);
      Trail part = trail.between(choice.party(), trail.to());
      // A reply that goes the ordinary way is not worth a hop.
      boolean ordinary = !gate.sure().isEmpty() && choice.last().route().isEmpty();
      out.add(ordinary ? part : part.then(gate));
    }
  }

  private Gate judge(Routes.Choice choice) {
    EffectiveRoute chosen = choice.last();
    Gate last = judge(chosen, choice.party());
    Reachability verdict = last.verdict(PortSet.allPorts());
    for (EffectiveRoute earlier : choice.candidates().subList(0, choice.candidates().size() - 1)) {
      if (judge(earlier, choice.party()).verdict(PortSet.allPorts()) != verdict) {
        return undecided(
            earlier.route().isEmpty() && earlier.nextHop() != NextHop.UNKNOWN ? chosen : earlier);
      }
    }
    return choice.learned().isPresent() && verdict != UNKNOWN
        ? words.unknown(
            kind,
            subnet,
            () ->
                "the way of "
                    + what()
                    + " from "
                    + words.named(subnet)
                    + " is not known: "
                    + choice.learned().get(),
            CHECK_EFFECTIVE)
        : last;
  }

  private Gate undecided(EffectiveRoute route) {
    if (route.route().isEmpty() && routes.moreRoutes().isPresent()) {
      return words.missing(
          kind,
          subnet,
          "the routes of " + words.named(subnet) + " are not known: " + routes.moreRoutes().get());
    }
    return words.unknown(
        kind,
        resource(route),
        () ->
            name(route)
                + " may take "
                + what()
                + ": "
                + (route.isTagged()
                    ? "only Azure knows the addresses of its service tag"
                    : "the addresses are not all known"),
        route.isTagged() ? CHECK_EFFECTIVE : Wording.ADD_INPUT);
  }

  private Gate judge(EffectiveRoute route, Party party) {
    Ref<VirtualNetwork> home = party.network();
    if (route.nextHop() != NextHop.APPLIANCE
        && home != null
        && (home.isUnknown() || subnet.isUnknown())) {
      return words.missing(kind, subnet, "the subnet of one end is not known");
    }
    return switch (route.nextHop()) {
      case LOCAL, PEER -> within(route, party);
      case INTERNET ->
          party.isOnInternet()
              ? words.allowed(
                  kind,
                  resource(route),
                  () -> name(route) + " sends " + what() + " to the internet")
              : lost(route, party);
      case NONE -> lost(route, party);
      case APPLIANCE -> throughAppliance(route, party);
      case GATEWAY ->
          words.unknown(
              kind,
              resource(route),
              () -> name(route) + " sends " + what() + " to a virtual network gateway",
              "Check the routes and filters beyond the gateway.");
      case UNKNOWN ->
          route.route().isEmpty()
              ? undecided(route)
              : words.missing(
                  kind, resource(route), "the next hop of " + name(route) + " is not known");
    };
  }

  private Gate within(EffectiveRoute route, Party party) {
    Ref<VirtualNetwork> reached = route.network().orElse(routes.around().id());
    if (party.network() == null && !(route.route().isPresent() && party.isOnInternet())) {
      return words.missing(
          kind,
          resource(route),
          party + " may lie in " + words.named(reached) + ", but is in no subnet of the input");
    }
    if (!reached.equals(party.network())) {
      return route.route().isPresent()
              && party.network() != null
              && routes.around().links().containsKey(party.network())
          ? words.unknown(
              kind,
              resource(route),
              () ->
                  name(route)
                      + " keeps "
                      + what()
                      + " for a peer in the network, which Azure does not document",
              CHECK_EFFECTIVE)
          : words.blocked(
              kind,
              resource(route),
              () ->
                  name(route)
                      + " sends "
                      + what()
                      + " to "
                      + words.named(reached)
                      + ", where the other end is not",
              "Give the networks addresses that do not overlap, and peer them.");
    }
    Link link = routes.around().links().get(reached);
    if (route.nextHop() == NextHop.LOCAL || link == null) {
      return words.allowed(
          kind,
          resource(route),
          () -> name(route) + " keeps " + what() + " in " + words.named(reached));
    }
    Hop.Kind crossing = reply ? kind : Hop.Kind.PEERING;
    return link.connected() == Verdict.YES
        ? words.allowed(
            crossing,
            link.peering().id(),
            () ->
                words.named(link.peering().id())
                    + " carries "
                    + what()
                    + " to "
                    + words.named(reached))
        : words.missing(crossing, link.peering().id(), link.problem());
  }

  private Gate lost(EffectiveRoute route, Party party) {
    Ref<VirtualNetwork> home = party.network();
    if (route.route().isPresent() || home == null) {
      return words.blocked(
          kind,
          resource(route),
          () ->
              name(route)
                  + (route.nextHop() == NextHop.NONE
                      ? " drops " + what()
                      : " sends " + what() + " to the internet, where a private address is lost"),
          route.route().isPresent()
              ? "Remove that route, or add a narrower one."
              : "Connect the network to that address, through a peering or a gateway.");
    }
    Link link = routes.around().links().get(home);
    if (link != null && link.connected() == Verdict.NO) {
      return words.blocked(
          Hop.Kind.PEERING,
          link.peering().id(),
          link::problem,
          "Peer the networks in both directions.");
    }
    return words.blocked(
        kind,
        subnet,
        () -> words.named(subnet) + " has no route to " + words.named(home),
        "Peer the two networks in both directions. Peering is not transitive.");
  }

  private Gate throughAppliance(EffectiveRoute effective, Party party) {
    Route route = effective.route().orElseThrow();
    Supplier<String> sends =
        () ->
            name(effective)
                + " sends "
                + what()
                + " to "
                + route.nextHopAddress().map(it -> "the appliance at " + it).orElse("an appliance");
    Appliance.State state = routes.appliance(route).state();
    if (state == Appliance.State.UNREACHABLE) {
      return words.blocked(
          kind,
          route.id(),
          () -> sends.get() + ", which is in no network that it reaches",
          "Correct the next hop, or peer the appliance's network.");
    }
    boolean mayBeForIt =
        route
                .nextHopAddress()
                .map(it -> party.addresses().contains(AddressSpace.number(it)))
                .orElse(false)
            && party.network() != null;
    if (state == Appliance.State.NOT_FORWARDING && !mayBeForIt) {
      return words.blocked(
          kind,
          route.id(),
          () -> sends.get() + ", whose NIC does not forward",
          "Turn on IP forwarding on the appliance's NIC.");
    }
    if (reply && party.isOnInternet()) {
      return words.blocked(
          kind,
          route.id(),
          () -> sends.get() + ", which did not see the request",
          "Let clients in through the appliance, or add a route to Internet for their addresses.");
    }
    return words.unknown(
        kind, route.id(), sends, "Check the appliance's own rules, which aztopo does not read.");
  }

  private String what() {
    return reply ? "the reply" : "the request";
  }

  private Ref<?> resource(EffectiveRoute route) {
    return route.route().isPresent() ? route.route().get().id() : subnet;
  }

  private String name(EffectiveRoute route) {
    return route.route().isPresent()
        ? words.named(route.route().get().id())
        : "a system route of " + words.named(subnet);
  }
}
