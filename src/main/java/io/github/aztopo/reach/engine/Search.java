package io.github.aztopo.reach.engine;

import com.google.common.collect.Iterables;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.SecurityRule.Direction;
import io.github.aztopo.reach.Answer;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.select.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds every way from one place to another. */
final class Search {
  private final Network network;

  private final Steps steps;
  private final PortSet ports;
  private final List<Trail> out = new ArrayList<>();

  /** Whether to leave out ways that could open no further port. */
  private final boolean brief;

  private Search(Network network, PortSet ports, boolean brief) {
    this.brief = brief;
    this.network = network;

    this.steps = network.steps();
    this.ports = ports;
  }

  /** The trails may leave ports out, or be none at all, where nothing leads to the destination. */
  static List<Trail> trails(Network network, Place from, Place to, PortSet ports, boolean brief) {
    Search search = new Search(network, ports, brief);
    from.groups().forEach(group -> search.from(group, group.party(), to));
    from.outside().forEach(party -> search.from(null, party, to));
    return search.out;
  }

  static Answer answer(Network network, Place source, Place to, PortSet ports) {
    Place from = asSender(network, source);
    Ref<?> subject =
        to.resource() != null
            ? to.resource()
            : from.resource() != null
                ? from.resource()
                : anyOf(to).or(() -> anyOf(from)).orElse(null);
    if (subject == null) {
      throw new InputException(
          "Neither end of the question is in the topology. Name a machine, a subnet or a load balancer, or an address of one.");
    }
    List<Trail> trails = trails(network, from, to, ports, false);
    PortSet left = ports;
    for (Trail trail : trails) {
      left = left.minus(trail.ports());
    }
    Optional<String> more = from.mayBeMore().or(to::mayBeMore);
    if (more.isPresent()) {
      trails.add(
          between(from, to, subject, ports)
              .then(network.words().missing(Hop.Kind.FORWARDING, subject, more.get())));
    } else if (!left.isEmpty()) {
      trails.add(between(from, to, subject, left).then(noWay(network, from, to, subject)));
    }
    return new Trails(network.topology(), trails);
  }

  private static Optional<Ref<?>> anyOf(Place place) {
    return Stream.concat(
            place.entries().stream(),
            place.groups().stream().<Ref<?>>map(it -> it.hosts().get(0).machine()))
        .findFirst();
  }

  /** A gateway opens connections from its instances. Other entries only pass them on. */
  static Place asSender(Network network, Place place) {
    Ref<?> id = place.resource();
    if (id == null || place.entries().isEmpty()) {
      return place;
    }
    if (!(network.topology().find(id).orElse(null) instanceof ApplicationGateway gateway)) {
      throw new InputException(
          "A connection does not start at "
              + network.words().named(id)
              + ", which only passes on those of its clients. Ask from a client, such as the internet.");
    }
    return Place.of(network.instancesOf(gateway));
  }

  /** A trail that stands for the question as a whole. */
  private static Trail between(Place from, Place to, Ref<?> subject, PortSet ports) {
    Group sender = from.outside().isEmpty() ? Iterables.getFirst(from.groups(), null) : null;
    Party nobody = Party.outside(Ranges.none());
    Party source =
        sender != null ? sender.party() : from.outside().stream().findFirst().orElse(nobody);
    Trail trail =
        new Trail(sender, source, to.outside().stream().findFirst().orElse(nobody), ports);
    return to.outside().isEmpty() ? trail.endingAt(subject) : trail;
  }

  private static Gate noWay(Network network, Place from, Place to, Ref<?> subject) {
    Wording words = network.words();
    for (Place end : List.of(from, to)) {
      if (end.groups().isEmpty() && end.outside().isEmpty() && end.entries().isEmpty()) {
        Ref<?> empty = end.resource() == null ? subject : end.resource();
        return words.blocked(
            Hop.Kind.FORWARDING,
            empty,
            () -> words.named(empty) + " has nothing in it",
            "Add a member.");
      }
    }
    return from.groups().isEmpty() && to.entries().isEmpty()
        ? words.blocked(
            Hop.Kind.FORWARDING,
            subject,
            () ->
                "no public IP, load balancer or gateway leads to that port of "
                    + words.named(subject),
            "Forward the port from a public frontend, or give the machine a public IP.")
        : words.blocked(
            Hop.Kind.ROUTE,
            subject,
            () -> "the two ends have no addresses of one kind",
            "Give both an IPv4 address, or both an IPv6 one.");
  }

  private void from(@Nullable Group sender, Party source, Place to) {
    to.groups().forEach(receiver -> toMachines(sender, source, receiver));
    for (Ref<?> entry : to.entries()) {
      new Forwarding(network, Goal.ANY_MEMBER, out)
          .enter(new Trail(sender, source, source, ports).arrived(), sender, entry);
    }
    if (sender != null && to.entries().isEmpty()) {
      to.outside()
          .forEach(party -> party.in(sender.profile.version()).ifPresent(it -> leave(sender, it)));
    }
  }

  private void leave(Group sender, Party destination) {
    if (AddressSpace.PLATFORM.containsAll(destination.addresses())) {
      out.add(new Trail(sender, sender.party(), destination, ports).then(steps.toPlatform(sender)));
      return;
    }
    sender
        .waysOut()
        .forEach(
            (part, gate) ->
                out.addAll(
                    steps.leave(new Trail(part, part.party(), destination, ports), part, gate)));
  }

  /** The internet comes in by public addresses. Everyone else calls private ones. */
  private void toMachines(@Nullable Group sender, Party source, Group receiver) {
    if (AddressSpace.PROBES.containsAll(source.addresses())) {
      source
          .in(receiver.profile.version())
          .ifPresent(
              it -> out.addAll(steps.fromPlatform(new Trail(null, it, it, ports), receiver)));
      return;
    }
    boolean outside = source.isOnInternet();
    Goal goal = receiver.goal();
    List<Trail> forwarded = new ArrayList<>();
    Forwarding forwarding = new Forwarding(network, goal, forwarded);
    Trail start = new Trail(sender, source, receiver.party(), ports);
    if (outside) {
      receiver
          .by(host -> host.publicIp.map(id -> List.of(id.isUnknown(), network.isBasic(id))))
          .values()
          .forEach(
              part ->
                  part.hosts()
                      .get(0)
                      .publicIp
                      .ifPresent(address -> forwarding.ownAddress(start, part, address)));
    } else {
      int first = out.size();
      source
          .in(receiver.profile.version())
          .ifPresent(it -> direct(start.between(it, start.to()), sender, receiver));
      PortSet forwardable = goal.ports().intersection(ports);
      boolean open =
          first < out.size()
              && out.subList(first, out.size()).stream()
                  .allMatch(it -> it.gate().sure().containsAll(forwardable));
      if (brief && open && receiver.hiddenWays(false).isEmpty()) {
        return;
      }
    }
    for (Ref<?> frontend : goal.frontends()) {
      if (network.isPublic(frontend) != Verdict.of(!outside)) {
        forwarding.enter(new Trail(sender, source, source, PortSet.allPorts()), sender, frontend);
      }
    }
    forwarded.forEach(trail -> trail.on(ports).ifPresent(out::add));
    receiver
        .hiddenWays(outside)
        .forEach(
            (part, gate) -> {
              List<Trail> hidden = List.of(start.toward(part).then(gate));
              out.addAll(
                  network.hiddenWays().addressesMayChange(receiver, outside)
                      ? hidden
                      : steps.filter(hidden, part, Direction.INBOUND));
            });
  }

  private void direct(Trail trail, @Nullable Group sender, Group receiver) {
    if (sender == null) {
      out.addAll(
          steps.filter(
              steps.reply(List.of(trail.toward(receiver)), receiver), receiver, Direction.INBOUND));
    } else {
      out.addAll(steps.direct(trail, sender, receiver));
    }
  }
}
