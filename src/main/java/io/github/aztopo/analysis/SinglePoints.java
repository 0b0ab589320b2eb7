package io.github.aztopo.analysis;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.analysis.Outage.Effect;
import io.github.aztopo.analysis.outage.SinglePointSearch;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.traffic.TrafficGraph;

/**
 * A topology's single points of failure: each VM, zone and region whose loss alone stops a service,
 * as {@link Outage} judges it.
 *
 * <pre>{@code
 * for (SinglePoints.Point point : SinglePoints.of(topology).all()) {
 *   System.out.println(point.failure() + " takes down " + point.down().size());
 * }
 * }</pre>
 *
 * <p>Each failure is followed only as far as it changes anything, so the work is near-linear in the
 * size of the topology and of the answer.
 */
@JsonPropertyOrder({"all", "unknown", "idle"})
public final class SinglePoints {
  /**
   * One failure that is enough.
   *
   * @param down the services that it stops
   * @param atRisk those that it stops if Azure, left to choose their zone, chose this one
   */
  public record Point(Failure failure, ImmutableList<Effect> down, ImmutableList<Effect> atRisk) {}

  /**
   * Whether something survives every single failure of a kind.
   *
   * @param reason why not, or why that cannot be told, as a clause; empty if it does
   */
  public record Survival(Verdict verdict, String reason) {}

  private final Topology topology;
  private final SinglePointSearch search;

  private SinglePoints(Topology topology) {
    this.topology = topology;
    this.search = TrafficGraph.of(topology).shared(SinglePointSearch.class, SinglePointSearch::new);
  }

  /**
   * Tries the loss of each VM, of one instance of each scale set, of each zone and of each region.
   */
  public static SinglePoints of(Topology topology) {
    return new SinglePoints(topology);
  }

  /** The topology that was tried. */
  public Topology topology() {
    return topology;
  }

  /**
   * The VMs, then the zones, then the regions, each with its services in the order of {@link Ref}.
   */
  @JsonProperty
  public ImmutableList<Point> all() {
    return search.points();
  }

  /**
   * The services that may have further single points outside the input, in the order of {@link
   * Ref}.
   */
  @JsonProperty
  public ImmutableList<Effect> unknown() {
    return search.unknown();
  }

  /** The services that serve nothing even with nothing lost, in the order of {@link Ref}. */
  @JsonProperty
  public ImmutableList<Effect> idle() {
    return search.idle();
  }

  /**
   * Whether a service, backend pool or load balancer of the topology survives every single failure
   * of a kind. One that is idle, or at risk, does not. A load balancer is judged by its
   * load-balancing rules or, if it has none, by its NAT rules.
   */
  public Survival survival(Ref<?> resource, Failure.Kind kind) {
    return search.survival(resource, kind);
  }

  @Override
  public String toString() {
    return "SinglePoints" + Lists.transform(all(), Point::failure);
  }
}
