package io.github.aztopo.reach.engine;

import static io.github.aztopo.reach.Reachability.ALLOWED;
import static io.github.aztopo.reach.Reachability.BLOCKED;
import static io.github.aztopo.reach.Reachability.UNKNOWN;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.Reachability;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What one or more decisions do to each port. Its hops are worded only when a path is asked for.
 *
 * @param sure the ports that certainly pass
 * @param possible the ports that may, the sure ones included
 * @param explanation the ruling on a single port
 */
record Gate(PortSet sure, PortSet possible, Function<PortSet, Ruling> explanation) {
  /** The hops that a port meets, and all the ports that meet the same. */
  record Ruling(PortSet ports, List<Hop> hops) {}

  static final Gate OPEN =
      new Gate(
          PortSet.allPorts(),
          PortSet.allPorts(),
          port -> new Ruling(PortSet.allPorts(), List.of()));

  /** One that does not look at ports. */
  static Gate of(Reachability verdict, Supplier<Hop> hop) {
    return uniform(verdict, () -> List.of(hop.get()));
  }

  static Gate uniform(Reachability verdict, Supplier<List<Hop>> hops) {
    return new Gate(
        verdict == ALLOWED ? PortSet.allPorts() : PortSet.noPorts(),
        verdict == BLOCKED ? PortSet.noPorts() : PortSet.allPorts(),
        port -> new Ruling(PortSet.allPorts(), hops.get()));
  }

  /** The best that any of these ports gets. */
  Reachability verdict(PortSet ports) {
    return sure.overlaps(ports) ? ALLOWED : possible.overlaps(ports) ? UNKNOWN : BLOCKED;
  }

  /** One of these ports that gets their {@link #verdict}. */
  PortSet best(PortSet ports) {
    return ports
        .intersection(sure.overlaps(ports) ? sure : possible.overlaps(ports) ? possible : ports)
        .first();
  }

  Ruling at(PortSet port) {
    return explanation.apply(port);
  }

  /** This and then the next, which a port that is blocked here does not meet. */
  Gate then(Gate next) {
    return new Gate(
        sure.intersection(next.sure),
        possible.intersection(next.possible),
        port -> {
          Ruling first = at(port);
          if (!possible.overlaps(port)) {
            return first;
          }
          Ruling second = next.at(port);
          return new Ruling(
              first.ports().intersection(second.ports()),
              ImmutableList.<Hop>builder().addAll(first.hops()).addAll(second.hops()).build());
        });
  }

  /** Gives every port the ruling on one, for the other side of a port translation. */
  Gate pinnedAt(PortSet port) {
    return uniform(verdict(port), () -> at(port).hops());
  }

  /** One of two applies, and it is not known which. The hop tells of a disagreement. */
  Gate orPerhaps(Gate other, Supplier<Hop> disagreement) {
    return new Gate(
        sure.intersection(other.sure),
        possible.union(other.possible),
        port ->
            new Ruling(
                at(port).ports().intersection(other.at(port).ports()),
                verdict(port) == other.verdict(port)
                    ? at(port).hops()
                    : List.of(disagreement.get())));
  }
}
