package io.github.aztopo.analysis.outage;

import static com.google.common.base.Preconditions.checkArgument;
import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.analysis.Outage.Effect;
import io.github.aztopo.analysis.SinglePoints.Point;
import io.github.aztopo.analysis.SinglePoints.Survival;
import io.github.aztopo.analysis.outage.Circuit.Gate;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Topology;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Tries each VM, zone and region alone, and keeps the first failure that each service does not
 * survive.
 */
public final class SinglePointSearch {
  /**
   * Stands for the regions that the topology does not name, where things of unknown region may be.
   */
  private static final Region ELSEWHERE = Region.of("elsewhere");

  private static final Survival SURE = new Survival(Verdict.YES, "");

  private final Topology topology;
  private final Map<Failure.Kind, Map<Ref<?>, Survival>> doubts = new EnumMap<>(Failure.Kind.class);
  private final ImmutableList<Point> points;
  private final ImmutableList<Effect> idle;

  public SinglePointSearch(Topology topology) {
    this.topology = topology;
    Services services = new Services(topology);
    Map<Gate, Dependency> watched = new HashMap<>();
    Map<Ref<?>, Survival> fromTheStart = new HashMap<>();
    Reasons normally = new Reasons(topology, new FailureState(Map.of()));
    for (Dependency part : Iterables.concat(services.all, services.groups)) {
      watched.put(part.gate, part);
      if (part.gate.normal() != Availability.UP) {
        String reason = normally.effectOn(part).reason();
        fromTheStart.put(
            part.resource,
            part.isIdle()
                ? new Survival(Verdict.NO, "it serves nothing to begin with: " + reason)
                : new Survival(Verdict.UNKNOWN, reason));
      }
    }
    FailureDomains domains = new FailureDomains(topology);
    ImmutableList.Builder<Point> found = ImmutableList.builder();
    for (Failure.Kind kind : Failure.Kind.values()) {
      Map<Ref<?>, Survival> verdicts = new HashMap<>(fromTheStart);
      List<Loss> losses = domains.each(kind);
      if (kind != Failure.Kind.VM) {
        losses.add(Loss.ofRegion(ELSEWHERE));
      }
      for (Loss loss : losses) {
        judge(loss, services.state(loss), watched, verdicts).ifPresent(found::add);
      }
      doubts.put(kind, verdicts);
    }
    this.points = found.build();
    this.idle = services.idle();
  }

  private Optional<Point> judge(
      Loss loss,
      FailureState state,
      Map<Gate, Dependency> watched,
      Map<Ref<?>, Survival> verdicts) {
    List<Dependency> changed =
        state.changedGates().stream()
            .map(watched::get)
            .filter(part -> part != null && !part.isIdle() && state.level(part) != Availability.UP)
            .sorted(comparing(part -> part.resource))
            .toList();
    if (changed.isEmpty()) {
      return Optional.empty();
    }
    Failure failure = loss.failures(topology).get(0);
    Reasons reasons = new Reasons(topology, state);
    List<Effect> down = new ArrayList<>();
    List<Effect> atRisk = new ArrayList<>();
    for (Dependency part : changed) {
      Availability level = state.level(part);
      Verdict before = verdicts.getOrDefault(part.resource, SURE).verdict();
      if (level == Availability.DOWN || level == Availability.AT_RISK) {
        Effect effect = reasons.effectOn(part);
        if (Services.isService(part.resource)) {
          (level == Availability.DOWN ? down : atRisk).add(effect);
        }
        if (before != Verdict.NO) {
          String outcome = level == Availability.DOWN ? " takes it down: " : " may take it down: ";
          verdicts.put(
              part.resource,
              new Survival(Verdict.NO, "losing " + failure + outcome + effect.reason()));
        }
      } else if (before == Verdict.YES) {
        verdicts.put(part.resource, new Survival(Verdict.UNKNOWN, reasons.effectOn(part).reason()));
      }
    }
    return down.isEmpty() && atRisk.isEmpty()
        ? Optional.empty()
        : Optional.of(new Point(failure, ImmutableList.copyOf(down), ImmutableList.copyOf(atRisk)));
  }

  public ImmutableList<Point> points() {
    return points;
  }

  public ImmutableList<Effect> idle() {
    return idle;
  }

  public ImmutableList<Effect> unknown() {
    SortedMap<Ref<?>, Effect> unknown = new TreeMap<>();
    for (Map<Ref<?>, Survival> verdicts : doubts.values()) {
      verdicts.forEach(
          (resource, survival) -> {
            if (survival.verdict() == Verdict.UNKNOWN
                && (Services.isService(resource) || Services.hidesServices(topology, resource))) {
              unknown.putIfAbsent(resource, new Effect(resource, survival.reason()));
            }
          });
    }
    return ImmutableList.copyOf(unknown.values());
  }

  public Survival survival(Ref<?> resource, Failure.Kind kind) {
    checkArgument(
        (Services.isService(resource)
                || TrafficGraph.isPool(resource)
                || resource.type() == APPLICATION_GATEWAY
                || resource.type() == LOAD_BALANCER)
            && topology.find(resource).isPresent(),
        "%s is not a load balancer, rule, pool, profile or endpoint of this topology.",
        resource);
    return requireNonNull(doubts.get(kind)).getOrDefault(resource, SURE);
  }
}
