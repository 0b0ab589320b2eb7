package io.github.aztopo.analysis;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.analysis.outage.Aftermath;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;

/**
 * What the loss of some VMs, zones or regions does to a topology's services: its load-balancing
 * rules, NAT rules, NAT pools, Traffic Manager profiles and endpoints.
 *
 * <pre>{@code
 * Outage outage = Outage.of(topology, Failure.zone("eastus2/2"));
 * for (Outage.Effect effect : outage.down()) {
 *   System.out.println(effect.resource().name() + ": " + effect.reason());
 * }
 * }</pre>
 *
 * <p>A service is in at most one of the lists, and each is in the order of {@link Ref}. One that is
 * in none is not affected. This is the state once probes and DNS have caught up; security groups
 * and routes are not modelled. {@link SinglePoints} tries every single failure.
 */
@JsonPropertyOrder({"failures", "down", "degraded", "unknown", "idle"})
public final class Outage {
  /**
   * What becomes of one service.
   *
   * @param resource the rule, NAT pool, profile or endpoint
   * @param reason why, in clauses such as {@code VM web-1 is lost}, separated by semicolons
   */
  public record Effect(Ref<?> resource, String reason) {}

  private final Topology topology;
  private final Aftermath aftermath;

  private Outage(Topology topology, Aftermath aftermath) {
    this.topology = topology;
    this.aftermath = aftermath;
  }

  /**
   * The outage in which those failures happen together.
   *
   * @throws InputException for each VM, zone or region that the topology does not have
   */
  public static Outage of(Topology topology, Failure first, Failure... others) {
    return of(topology, Lists.asList(first, others));
  }

  /**
   * The outage in which those failures, at least one, happen together.
   *
   * @throws InputException for each VM, zone or region that the topology does not have
   */
  public static Outage of(Topology topology, Iterable<Failure> failures) {
    checkArgument(!Iterables.isEmpty(failures), "Name a failure, or use SinglePoints to try each.");
    return new Outage(topology, Aftermath.of(topology, failures));
  }

  /** The topology that suffers it. */
  public Topology topology() {
    return topology;
  }

  /** What is lost, under the topology's own names: VMs, then zones, then regions. */
  @JsonProperty
  public ImmutableList<Failure> failures() {
    return aftermath.failures();
  }

  /**
   * The services that stop. A profile is down as soon as some of its clients have nowhere to go.
   */
  @JsonProperty
  public ImmutableList<Effect> down() {
    return aftermath.down();
  }

  /** The services that lose a backend, rule or endpoint and go on serving with the rest. */
  @JsonProperty
  public ImmutableList<Effect> degraded() {
    return aftermath.degraded();
  }

  /**
   * The services whose fate depends on something outside the input, or on the zone that Azure chose
   * for something that names none.
   */
  @JsonProperty
  public ImmutableList<Effect> unknown() {
    return aftermath.unknown();
  }

  /** The services that served nothing even before, such as a rule with an empty pool. */
  @JsonProperty
  public ImmutableList<Effect> idle() {
    return aftermath.idle();
  }

  @Override
  public String toString() {
    return "Outage{failures="
        + aftermath.failures()
        + ", down="
        + aftermath.down().size()
        + ", degraded="
        + aftermath.degraded().size()
        + ", unknown="
        + aftermath.unknown().size()
        + "}";
  }
}
