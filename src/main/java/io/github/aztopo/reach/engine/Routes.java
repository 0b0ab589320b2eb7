package io.github.aztopo.reach.engine;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.github.aztopo.model.ResourceType.ROUTE;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.RouteTable;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.reach.engine.EffectiveRoute.NextHop;
import io.github.aztopo.select.Verdict;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The effective routes of the subnets of one network that share a route table, or have none. */
public final class Routes {
  /** The private ranges that Azure drops unless a route says otherwise. */
  private static final ImmutableList<Cidr> DROPPED =
      Stream.of("10.0.0.0/8", "100.64.0.0/10", "172.16.0.0/12", "192.168.0.0/16")
          .map(Cidr::parse)
          .collect(toImmutableList());

  private static final ImmutableList<Cidr> DEFAULTS =
      ImmutableList.of(Cidr.parse("0.0.0.0/0"), Cidr.parse("::/0"));

  /**
   * The routes that part of a destination may take. The last is taken unless an earlier one is.
   *
   * @param learned why a route that no input shows may be taken instead
   */
  record Choice(Party party, List<EffectiveRoute> candidates, Optional<String> learned) {
    EffectiveRoute last() {
      return candidates.get(candidates.size() - 1);
    }
  }

  private final Network network;
  private final Surroundings around;
  private final Optional<String> moreRoutes;
  private final boolean propagates;

  /** In the order in which they are tried. */
  private final List<EffectiveRoute> routes = new ArrayList<>();

  private final RangeIndex<BigInteger> index;
  private final NetworkTag tag;
  private final Map<Ref<Route>, Appliance> appliances = new ConcurrentHashMap<>();

  Routes(Network network, Surroundings around, Optional<Ref<RouteTable>> table) {
    this.network = network;
    this.around = around;
    Optional<RouteTable> found = table.flatMap(network.topology()::find);
    moreRoutes =
        table.flatMap(
            id ->
                found.isEmpty()
                    ? Optional.of(
                        id.isUnknown() ? "its route table is not known" : network.gaps().why(id))
                    : network.gaps().moreChildren(id, ROUTE));
    propagates =
        found
            .filter(it -> RouteTable.BGP_PROPAGATION.isKnown(it) && !it.bgpPropagation())
            .isEmpty();
    found.ifPresent(
        it ->
            network
                .topology()
                .children(it.id(), ROUTE)
                .forEach(route -> routes.add(EffectiveRoute.of(route))));
    if (moreRoutes.isPresent()) {
      routes.add(
          0,
          new EffectiveRoute(
              Optional.empty(), NextHop.UNKNOWN, Optional.empty(), Optional.empty()));
    }
    tag = new NetworkTag(around, routes);
    addSystemRoutes();
    // The sort is stable, so a user route beats a system route of the same length.
    routes.sort(
        Comparator.comparingInt(
            route -> -route.prefix().map(Cidr::length).orElse(Integer.MAX_VALUE)));
    // A network's unknown prefix may be longer than any route's, and is longer than a default's.
    int defaults =
        Iterables.indexOf(
            routes, route -> route.prefix().filter(it -> it.length() == 0).isPresent());
    routes.addAll(
        defaults,
        routes.stream()
            .filter(route -> route.prefix().isEmpty() && route.network().isPresent())
            .toList());
    List<Ranges<BigInteger>> sets =
        new ArrayList<>(Lists.transform(routes, EffectiveRoute::addresses));
    // An appliance's own address is set apart, since packets for it have arrived there.
    routes.forEach(
        route ->
            route
                .route()
                .flatMap(Route::nextHopAddress)
                .ifPresent(hop -> sets.add(AddressSpace.of(hop))));
    index = new RangeIndex<>(sets);
  }

  private void addSystemRoutes() {
    boolean ownDefault =
        routes.stream().anyMatch(route -> route.prefix().equals(Optional.of(DEFAULTS.get(0))));
    addNetwork(around.id(), around.space(), NextHop.LOCAL);
    for (Link link : around.links().values()) {
      if (link.connected() != Verdict.NO) {
        addNetwork(link.remote(), link.space(), NextHop.PEER);
      }
    }
    for (Cidr prefix : DROPPED) {
      if (!ownDefault
          && routes.stream()
              .noneMatch(
                  route ->
                      route.network().isPresent()
                          && route.prefix().filter(it -> it.contains(prefix)).isPresent())) {
        routes.add(
            new EffectiveRoute(
                Optional.of(prefix), NextHop.NONE, Optional.empty(), Optional.empty()));
      }
    }
    DEFAULTS.forEach(
        prefix ->
            routes.add(
                new EffectiveRoute(
                    Optional.of(prefix), NextHop.INTERNET, Optional.empty(), Optional.empty())));
  }

  private void addNetwork(Ref<VirtualNetwork> id, List<Cidr> space, NextHop nextHop) {
    space.forEach(
        prefix ->
            routes.add(
                new EffectiveRoute(
                    Optional.of(prefix), nextHop, Optional.empty(), Optional.of(id))));
    if (space.isEmpty()) {
      routes.add(new EffectiveRoute(Optional.empty(), nextHop, Optional.empty(), Optional.of(id)));
    }
  }

  /** Longest prefix first, without the system routes that a user route overrides. */
  public List<EffectiveRoute> all() {
    Set<Cidr> seen = new HashSet<>();
    return routes.stream()
        .distinct()
        .filter(route -> route.prefix().map(it -> seen.add(it.aligned())).orElse(true))
        .toList();
  }

  /** What is at the next hop of one of its routes to a virtual appliance. */
  public Appliance appliance(Route route) {
    return appliances.computeIfAbsent(route.id(), unused -> Appliance.of(network, around, route));
  }

  /** Why an appliance that the input does not show may forward from the internet to its subnets. */
  public Optional<String> unseenAppliance() {
    return routes.stream()
        .filter(it -> it.nextHop() == NextHop.APPLIANCE)
        .flatMap(it -> it.route().stream())
        .filter(
            it ->
                appliance(it).state() == Appliance.State.UNKNOWN && appliance(it).hosts().isEmpty())
        .findFirst()
        .map(
            it ->
                network.gaps().named(it.id())
                    + " leads to an appliance that the input does not show");
  }

  /** Whether its user routes certainly put public addresses in the VirtualNetwork tag. */
  public boolean publicPartOfTag() {
    return tag.hasPublicPart();
  }

  /** The routes that packets for an address may take: one, unless the input leaves it open. */
  public List<EffectiveRoute> to(IpAddress address) {
    return choose(Party.outside(AddressSpace.of(address))).get(0).candidates();
  }

  /** Whether nothing can take packets to a network that is not a peer. */
  boolean endAtPeers() {
    return !around.id().isUnknown()
        && around.gateway().isEmpty()
        && around.morePeers().isEmpty()
        && routes.stream()
            .noneMatch(
                it ->
                    it.nextHop() == NextHop.APPLIANCE
                        || it.nextHop() == NextHop.GATEWAY
                        || it.nextHop() == NextHop.UNKNOWN);
  }

  NetworkTag tag() {
    return tag;
  }

  Surroundings around() {
    return around;
  }

  Optional<String> moreRoutes() {
    return moreRoutes;
  }

  List<Choice> choose(Party destination) {
    List<Choice> choices = new ArrayList<>(1);
    for (RangeIndex.Part<BigInteger> part : destination.partsIn(index)) {
      Party party = destination.at(part.values());
      List<EffectiveRoute> candidates = candidates(party, part);
      choices.add(
          new Choice(party, candidates, learned(party, candidates.get(candidates.size() - 1))));
    }
    return choices;
  }

  private List<EffectiveRoute> candidates(Party party, RangeIndex.Part<BigInteger> part) {
    Ref<VirtualNetwork> home = party.network();
    boolean placed = home != null && !home.isUnknown();
    BitSet possible = part.possible();
    // Whatever its address, a destination in this network or a peer has one of that one's routes.
    int lastOfHome = -1;
    for (int i = possible.nextSetBit(0);
        placed && i >= 0 && i < routes.size();
        i = possible.nextSetBit(i + 1)) {
      lastOfHome = Objects.equals(routes.get(i).network().orElse(null), home) ? i : lastOfHome;
    }
    List<EffectiveRoute> candidates = new ArrayList<>(1);
    for (int i = possible.nextSetBit(0);
        i >= 0 && i < routes.size();
        i = possible.nextSetBit(i + 1)) {
      EffectiveRoute route = routes.get(i);
      boolean sure = i == lastOfHome || (route.prefix().isPresent() && part.sure().get(i));
      boolean irrelevant =
          route.network().isPresent()
              ? !sure && (placed ? !route.network().get().equals(home) : party.isOnInternet())
              : lastOfHome >= 0 && route.route().isEmpty() && route.prefix().isPresent();
      if (!irrelevant) {
        candidates.add(route);
        if (sure) {
          break;
        }
      }
    }
    return candidates;
  }

  /** Routes within a network and to its peers beat learned ones, whatever their length. */
  private Optional<String> learned(Party party, EffectiveRoute chosen) {
    if (chosen.network().isPresent()) {
      return Optional.empty();
    }
    Optional<String> gateway = around.gateway().filter(unused -> propagates);
    if (party.isOnInternet()) {
      return gateway.filter(unused -> chosen.route().isEmpty());
    }
    Ref<VirtualNetwork> home = party.network();
    boolean near = home != null && (home.equals(around.id()) || around.links().containsKey(home));
    boolean joined = home != null && around.joins(home);
    return joined ? Optional.empty() : near ? gateway : gateway.or(around::morePeers);
  }
}
