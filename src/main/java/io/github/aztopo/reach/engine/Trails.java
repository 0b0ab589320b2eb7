package io.github.aztopo.reach.engine;

import static io.github.aztopo.reach.Reachability.ALLOWED;
import static io.github.aztopo.reach.Reachability.BLOCKED;
import static io.github.aztopo.reach.Reachability.UNKNOWN;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.Answer;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.Reachability;
import io.github.aztopo.reach.TrafficPath;
import io.github.aztopo.unknown.UnknownReads;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The answer that some trails, of which there is at least one, add up to. */
final class Trails implements Answer {
  private final Topology topology;
  private final List<Trail> trails;
  private final PortSet allowed;
  private final PortSet unknown;
  private final Supplier<ImmutableList<TrafficPath>> paths = UnknownReads.memoize(this::explain);

  Trails(Topology topology, List<Trail> trails) {
    this.topology = topology;
    this.trails = trails;
    PortSet sure = PortSet.noPorts();
    PortSet possible = PortSet.noPorts();
    for (Trail trail : trails) {
      sure = sure.union(portsOf(trail, ALLOWED));
      possible = possible.union(trail.ports().intersection(trail.gate().possible()));
    }
    allowed = sure;
    unknown = possible.minus(sure);
  }

  static PortSet portsOf(Trail trail, Reachability verdict) {
    Gate gate = trail.gate();
    return switch (verdict) {
      case ALLOWED -> trail.ports().intersection(gate.sure());
      case UNKNOWN -> trail.ports().intersection(gate.possible()).minus(gate.sure());
      case BLOCKED -> trail.ports().minus(gate.possible());
    };
  }

  @Override
  public Reachability verdict() {
    return !allowed.isEmpty() ? ALLOWED : unknown.isEmpty() ? BLOCKED : UNKNOWN;
  }

  @Override
  public PortSet allowed() {
    return allowed;
  }

  @Override
  public PortSet unknown() {
    return unknown;
  }

  @Override
  public ImmutableList<TrafficPath> paths() {
    return paths.get();
  }

  @Override
  public TrafficPath firstPath() {
    Trail first =
        trails.stream().filter(trail -> trail.verdict() == verdict()).findFirst().orElseThrow();
    return UnknownReads.unwatched(() -> path(first, verdict(), portsOf(first, verdict())));
  }

  private ImmutableList<TrafficPath> explain() {
    Set<TrafficPath> all = new LinkedHashSet<>();
    for (Reachability verdict : Reachability.values()) {
      for (Trail trail : trails) {
        PortSet left = portsOf(trail, verdict);
        while (!left.isEmpty()) {
          TrafficPath path = path(trail, verdict, left);
          all.add(path);
          left = left.minus(path.ports());
        }
      }
    }
    return ImmutableList.copyOf(all);
  }

  /** The path of the first of some ports. */
  private TrafficPath path(Trail trail, Reachability verdict, PortSet ports) {
    Gate.Ruling ruling = trail.gate().at(ports.first());
    return new TrafficPath(
        verdict,
        trail.source(topology),
        trail.destination(topology),
        ports.intersection(ruling.ports()),
        ImmutableList.copyOf(ruling.hops()));
  }

  @Override
  public String toString() {
    return verdict() + ": " + firstPath();
  }
}
