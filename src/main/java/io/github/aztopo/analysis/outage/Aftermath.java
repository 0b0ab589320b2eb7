package io.github.aztopo.analysis.outage;

import static java.util.Comparator.comparing;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.analysis.Outage;
import io.github.aztopo.analysis.Outage.Effect;
import io.github.aztopo.analysis.outage.FailureState.Harm;
import io.github.aztopo.analysis.outage.Location.Impact;
import io.github.aztopo.model.Topology;
import java.util.Map;

/** What some failures together do to each service, as {@link Outage} presents it. */
public record Aftermath(
    ImmutableList<Failure> failures,
    ImmutableList<Effect> down,
    ImmutableList<Effect> degraded,
    ImmutableList<Effect> unknown,
    ImmutableList<Effect> idle) {
  /** Resolves the names of the failures, and follows them to the services. */
  public static Aftermath of(Topology topology, Iterable<Failure> failures) {
    Loss loss = new FailureDomains(topology).resolve(failures);
    Services services = new Services(topology);
    Map<Dependency, Impact> impacts = services.dependencies.impactsOf(loss);
    for (Dependency suspect : services.dependencies.suspectedIn(loss)) {
      impacts.putIfAbsent(suspect, new Impact(Availability.UNKNOWN, false, suspect.note));
    }
    FailureState state = new FailureState(impacts);
    Reasons reasons = new Reasons(topology, state);
    ImmutableList.Builder<Effect> down = ImmutableList.builder();
    ImmutableList.Builder<Effect> degraded = ImmutableList.builder();
    ImmutableList.Builder<Effect> unknown = ImmutableList.builder();
    for (Dependency service : services.all) {
      Harm harm = state.harm(service);
      Availability level = state.level(service);
      if (harm != Harm.NONE) {
        boolean surelyDegraded = level == Availability.UP && harm == Harm.CERTAIN;
        (level == Availability.DOWN ? down : surelyDegraded ? degraded : unknown)
            .add(reasons.effectOn(service));
      }
    }
    for (Dependency group : services.groups) {
      if (Services.hidesServices(topology, group.resource) && state.harm(group) != Harm.NONE) {
        unknown.add(new Effect(group.resource, "it " + Balancing.HIDDEN_RULES));
      }
    }
    return new Aftermath(
        loss.failures(topology),
        down.build(),
        degraded.build(),
        ImmutableList.sortedCopyOf(comparing(Effect::resource), unknown.build()),
        services.idle());
  }
}
