package io.github.aztopo.reach.engine;

import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.Reachability;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A set of packets on its way, with the decisions that it has met. Each step gives a new one. */
final class Trail {
  private @Nullable Group sender;
  private Party from;
  private Party to;
  private Ranges<Integer> sourcePorts = ParsedRule.EVERY_PORT;
  private PortSet ports;
  private Gate gate = Gate.OPEN;

  /** The first source, once a proxy or an address translation has replaced it. */
  private @Nullable Party origin;

  /** Whether the end that was asked about lies behind, so that {@link #ports} stay as they are. */
  private boolean arrived;

  /** The one port that the packets have now, if it was translated after they arrived. */
  private @Nullable PortSet translated;

  private boolean outOfSight;
  private @Nullable Group receiver;
  private @Nullable Ref<?> end;

  Trail(@Nullable Group sender, Party from, Party to, PortSet ports) {
    this.sender = sender;
    this.from = from;
    this.to = to;
    this.ports = ports;
  }

  private Trail copy() {
    Trail copy = new Trail(sender, from, to, ports);
    copy.sourcePorts = sourcePorts;
    copy.gate = gate;
    copy.origin = origin;
    copy.arrived = arrived;
    copy.translated = translated;
    copy.outOfSight = outOfSight;
    copy.receiver = receiver;
    copy.end = end;
    return copy;
  }

  Party from() {
    return from;
  }

  Party to() {
    return to;
  }

  Ranges<Integer> sourcePorts() {
    return sourcePorts;
  }

  /** The ports at the end that was asked about or, before it, those that the packets have now. */
  PortSet ports() {
    return ports;
  }

  PortSet currentPorts() {
    return translated == null ? ports : translated;
  }

  Gate gate() {
    return gate;
  }

  Reachability verdict() {
    return gate.verdict(ports);
  }

  /** Whether nothing further can change its verdict. */
  boolean isSettled() {
    return outOfSight || !gate.possible().overlaps(ports);
  }

  Trail then(Gate next) {
    if (isSettled()) {
      return this;
    }
    Trail copy = copy();
    copy.gate = gate.then(translated == null ? next : next.pinnedAt(translated));
    return copy;
  }

  /** Replaces its decisions, with ones given in terms of {@link #ports}. */
  Trail with(Gate decisions) {
    Trail copy = copy();
    copy.gate = decisions;
    return copy;
  }

  Trail between(Party source, Party destination) {
    Trail copy = copy();
    copy.from = source;
    copy.to = destination;
    return copy;
  }

  Trail fromPorts(Ranges<Integer> narrowed) {
    Trail copy = copy();
    copy.sourcePorts = narrowed;
    return copy;
  }

  /** Goes on as a new connection from another source. */
  Trail resentBy(Party source) {
    Trail copy = between(source, to).fromPorts(ParsedRule.EVERY_PORT);
    copy.origin = origin();
    return copy;
  }

  /** Something that aztopo cannot see into may have changed the packets. */
  Trail outOfSight() {
    Trail copy = copy();
    copy.outOfSight = true;
    return copy;
  }

  Trail inSight() {
    Trail copy = copy();
    copy.outOfSight = false;
    return copy;
  }

  /** Narrows its senders, unless it has been resent since. */
  Trail sentBy(Group some) {
    Trail copy = copy();
    copy.sender = origin == null ? some : sender;
    return copy;
  }

  Trail arrived() {
    Trail copy = copy();
    copy.arrived = true;
    return copy;
  }

  /** The packets that are now addressed to these ports. Empty if none are. */
  Optional<Trail> on(PortSet listened) {
    if (!currentPorts().overlaps(listened)) {
      return Optional.empty();
    }
    Trail copy = copy();
    copy.ports = translated == null ? ports.intersection(listened) : ports;
    return Optional.of(copy);
  }

  /** Readdresses every packet to one port. */
  Trail translatedTo(PortSet port) {
    Trail copy = copy();
    if (arrived) {
      copy.translated = port;
    } else {
      copy.gate = gate.pinnedAt(gate.best(ports));
      copy.ports = port;
    }
    return copy;
  }

  Trail toward(Group group) {
    Trail copy = between(from, group.party());
    copy.receiver = group;
    return copy;
  }

  /** Names what it ends at, where that is no machine. */
  Trail endingAt(Ref<?> resource) {
    Trail copy = copy();
    copy.receiver = null;
    copy.end = resource;
    return copy;
  }

  @Nullable Group sender() {
    return sender;
  }

  @Nullable Group receiver() {
    return receiver;
  }

  /** The source as it was at the start. */
  Party origin() {
    return origin == null ? from : origin;
  }

  boolean isFrom(Host host) {
    return sender != null && sender.has(host, origin());
  }

  boolean isOnlyFrom(Ref<?> machine) {
    return sender != null
        && sender.hosts().stream()
            .allMatch(host -> host.machine().equals(machine) || !isFrom(host));
  }

  boolean reaches(Host host) {
    return receiver != null && receiver.has(host, to);
  }

  Crowd source(Topology topology) {
    return Crowd.of(topology, sender, origin());
  }

  Crowd destination(Topology topology) {
    return receiver == null && end != null
        ? Crowd.of(topology, end)
        : Crowd.of(topology, receiver, to);
  }
}
