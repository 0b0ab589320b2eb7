package io.github.aztopo.analysis.outage;

import static io.github.aztopo.model.ResourceType.ENDPOINT;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.analysis.Outage;
import io.github.aztopo.analysis.outage.FailureState.Harm;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Says in words why a {@link Dependency} is in the state that a {@link FailureState} left it in.
 */
final class Reasons {
  private static final int MOST_NAMED = 3;

  /** Something that is true of a resource. */
  private record Fact(Ref<?> subject, String predicate) {}

  private final Topology topology;
  private final FailureState state;

  /** Kept because many rules may share one large pool. */
  private final Map<Dependency, Set<Fact>> known = new HashMap<>();

  Reasons(Topology topology, FailureState state) {
    this.topology = topology;
    this.state = state;
  }

  Outage.Effect effectOn(Dependency service) {
    Availability level = state.level(service);
    boolean endsHere = service.needs.isEmpty() || TrafficGraph.isPool(service.resource);
    List<String> clauses = new ArrayList<>();
    if (level == Availability.UP && state.harm(service) == Harm.POSSIBLE) {
      clauses.add("it keeps serving, but may be degraded");
    }
    List<Fact> facts = List.copyOf(endsHere ? about(service) : causes(service));
    for (Fact fact : Iterables.limit(facts, MOST_NAMED)) {
      String subject = fact.subject().equals(service.resource) ? "it" : subject(fact.subject());
      clauses.add(subject + " " + fact.predicate());
    }
    if (facts.size() > MOST_NAMED) {
      clauses.add("and there is more");
    }
    if (level == Availability.DOWN && !service.isIdle()) {
      clauses.add(service.whenDown);
    } else if (level == Availability.UP && state.harm(service) == Harm.CERTAIN) {
      clauses.add(service.whenDegraded);
    }
    clauses.removeIf(String::isEmpty);
    return new Outage.Effect(service.resource, String.join("; ", clauses));
  }

  /** The first few facts about those of its parts that put it in its state. */
  private Set<Fact> causes(Dependency part) {
    Availability level = state.level(part);
    Predicate<Dependency> harmed = below -> state.harm(below) != Harm.NONE;
    Predicate<Dependency> decisive;
    if (part.isIdle()) {
      decisive = Dependency::isIdle;
    } else if (level == Availability.UP) {
      decisive = below -> state.harm(below).compareTo(state.harm(part)) >= 0;
    } else if (level == Availability.DOWN || level == Availability.AT_RISK) {
      decisive = below -> !below.isIdle() && state.level(below).compareTo(level) <= 0;
    } else {
      decisive = below -> !below.isIdle() && state.level(below) != Availability.UP;
    }
    Set<Fact> facts = factsOf(part, decisive);
    return facts.isEmpty() ? factsOf(part, harmed) : facts;
  }

  private Set<Fact> factsOf(Dependency whole, Predicate<Dependency> wanted) {
    Set<Fact> facts = new LinkedHashSet<>();
    // What is in doubt, or idle, may be so for a reason that has nothing to do with the loss.
    Availability level = state.level(whole);
    boolean byLoss =
        !whole.isIdle() && level != Availability.UNKNOWN && level != Availability.PRESUMED;
    for (Dependency part : byLoss ? state.exposedNeeds(whole) : whole.needs) {
      if (facts.size() <= MOST_NAMED && wanted.test(part)) {
        // A part that stands for the same resource is only a step in working it out.
        boolean step = part.resource.equals(whole.resource) && !part.needs.isEmpty();
        Iterables.addAll(facts, Iterables.limit(step ? causes(part) : about(part), MOST_NAMED + 1));
      }
    }
    return facts;
  }

  private Set<Fact> about(Dependency part) {
    Set<Fact> facts = known.get(part);
    if (facts == null) {
      facts =
          summary(part)
              .map(predicate -> Set.of(new Fact(part.resource, predicate)))
              .orElseGet(() -> causes(part));
      known.put(part, facts);
    }
    return facts;
  }

  /** Empty where the root causes say more: for a doubt, and for what has no line of its own. */
  private Optional<String> summary(Dependency part) {
    Availability level = state.level(part);
    if (part.needs.isEmpty()) {
      boolean noteSaysMore = !part.note.isEmpty() && (part.isIdle() || level != Availability.DOWN);
      return Optional.of(
          noteSaysMore
              ? part.note
              : state.impact(part).map(Location.Impact::words).orElse(part.note));
    }
    boolean degraded = level == Availability.UP && state.harm(part) == Harm.CERTAIN;
    if (level != Availability.DOWN && !degraded) {
      return Optional.empty();
    }
    if (Services.isService(part.resource)) {
      return Optional.of(part.isIdle() ? "serves nothing" : degraded ? "is degraded" : "is down");
    }
    return TrafficGraph.isPool(part.resource) && !part.isIdle()
        ? membersLost(part)
        : Optional.empty();
  }

  private Optional<String> membersLost(Dependency pool) {
    List<Dependency> members =
        pool.needs.stream()
            .filter(part -> !part.isIdle() && !part.resource.equals(pool.resource))
            .toList();
    List<Dependency> lost =
        members.stream().filter(part -> state.level(part) == Availability.DOWN).toList();
    if (lost.isEmpty()) {
      return Optional.empty();
    }
    String share =
        lost.size() < members.size()
            ? lost.size() + " of " + members.size() + " members"
            : members.size() == 1 ? "its only member" : "all " + members.size() + " members";
    StringBuilder text =
        new StringBuilder(
            "loses "
                + share
                + ": "
                + Names.list(Lists.transform(lost, part -> topology.displayName(part.resource))));
    if (lost.size() < members.size()) {
      lost.stream()
          .filter(member -> !member.whenDown.isEmpty())
          .limit(MOST_NAMED)
          .forEach(member -> text.append("; " + subject(member.resource) + " " + member.whenDown));
    }
    return Optional.of(text.toString());
  }

  private String subject(Ref<?> resource) {
    String noun = resource.type() == ENDPOINT ? "endpoint" : resource.type().toString();
    return resource.isUnknown() ? "its " + noun : noun + " " + topology.displayName(resource);
  }
}
