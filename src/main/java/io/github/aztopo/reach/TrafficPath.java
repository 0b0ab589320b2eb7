package io.github.aztopo.reach;

import static io.github.aztopo.reach.Reachability.ALLOWED;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import java.util.Optional;

/**
 * Packets that go the same way and meet the same decisions.
 *
 * @param ports their ports at the end that was asked about
 * @param hops the decisions in order, up to the one that blocks
 */
public record TrafficPath(
    Reachability verdict, Side from, Side to, PortSet ports, ImmutableList<Hop> hops) {

  /** The hop that blocks, or the first that is unknown. Empty if the path is allowed. */
  public Optional<Hop> decidingHop() {
    return hops.stream().filter(hop -> verdict != ALLOWED && hop.verdict() == verdict).findFirst();
  }

  /** One line, such as {@code internet to web-1 on tcp/22: ...}, with the reason of each hop. */
  @Override
  public String toString() {
    return from
        + " to "
        + to
        + " on "
        + ports
        + ": "
        + hops.stream().map(Hop::reason).collect(joining("; "));
  }
}
