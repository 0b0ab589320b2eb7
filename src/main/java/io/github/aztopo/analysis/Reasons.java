package io.github.aztopo.analysis;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.POOL;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.analysis.Trial.Harm;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Says in words why a {@link Part} is in the state that a {@link Trial} left it in. */
final class Reasons {
  private static final int MOST_NAMED = 3;

  /** Something that is true of a resource. */
  private record Fact(Ref<?> subject, String predicate) {}

  private final Topology topology;
  private final Trial trial;

  /** Kept because many rules may share one large pool. */
  private final Map<Part, Set<Fact>> known = new HashMap<>();

  Reasons(Topology topology, Trial trial) {
    this.topology = topology;
    this.trial = trial;
  }

  Outage.Effect effectOn(Part service) {
    Level level = trial.level(service);
    boolean endsHere = service.parts.isEmpty() || service.resource.type() == POOL;
    List<String> clauses = new ArrayList<>();
    if (level == Level.UP && trial.harm(service) == Harm.POSSIBLE) {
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
    if (level == Level.DOWN && !service.isIdle()) {
      clauses.add(service.whenDown);
    } else if (level == Level.UP && trial.harm(service) == Harm.CERTAIN) {
      clauses.add(service.whenDegraded);
    }
    clauses.removeIf(String::isEmpty);
    return new Outage.Effect(service.resource, String.join("; ", clauses));
  }

  /** The first few facts about those of its parts that put it in its state. */
  private Set<Fact> causes(Part part) {
    Level level = trial.level(part);
    Predicate<Part> harmed = below -> trial.harm(below) != Harm.NONE;
    Predicate<Part> decisive;
    if (part.isIdle()) {
      decisive = Part::isIdle;
    } else if (level == Level.UP) {
      decisive = below -> trial.harm(below) == trial.harm(part);
    } else if (level == Level.DOWN || level == Level.AT_RISK) {
      decisive = below -> !below.isIdle() && trial.level(below).compareTo(level) <= 0;
    } else {
      decisive = below -> !below.isIdle() && trial.level(below) != Level.UP;
    }
    Set<Fact> facts = factsOf(part, decisive);
    return facts.isEmpty() ? factsOf(part, harmed) : facts;
  }

  private Set<Fact> factsOf(Part whole, Predicate<Part> wanted) {
    Set<Fact> facts = new LinkedHashSet<>();
    for (Part part : whole.parts) {
      if (facts.size() <= MOST_NAMED && wanted.test(part)) {
        // A part that stands for the same resource is only a step in working it out.
        boolean step = part.resource.equals(whole.resource) && !part.parts.isEmpty();
        Iterables.addAll(facts, Iterables.limit(step ? causes(part) : about(part), MOST_NAMED + 1));
      }
    }
    return facts;
  }

  private Set<Fact> about(Part part) {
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
  private Optional<String> summary(Part part) {
    Level level = trial.level(part);
    if (part.parts.isEmpty()) {
      boolean noteSaysMore = !part.note.isEmpty() && (part.isIdle() || level != Level.DOWN);
      return Optional.of(
          noteSaysMore ? part.note : trial.blow(part).map(Site.Blow::words).orElse(part.note));
    }
    boolean degraded = level == Level.UP && trial.harm(part) == Harm.CERTAIN;
    if (level != Level.DOWN && !degraded) {
      return Optional.empty();
    }
    if (Services.isService(part.resource)) {
      return Optional.of(part.isIdle() ? "serves nothing" : degraded ? "is degraded" : "is down");
    }
    return part.resource.type() == POOL && !part.isIdle() ? membersLost(part) : Optional.empty();
  }

  private Optional<String> membersLost(Part pool) {
    List<Part> members =
        pool.parts.stream()
            .filter(part -> !part.isIdle() && !part.resource.equals(pool.resource))
            .toList();
    List<Part> lost = members.stream().filter(part -> trial.level(part) == Level.DOWN).toList();
    if (lost.isEmpty()) {
      return Optional.empty();
    }
    String share =
        lost.size() < members.size()
            ? lost.size() + " of " + members.size() + " members"
            : members.size() == 1 ? "its only member" : "all " + members.size() + " members";
    return Optional.of(
        "loses "
            + share
            + ": "
            + Names.list(Lists.transform(lost, part -> topology.displayName(part.resource))));
  }

  private String subject(Ref<?> resource) {
    String noun = resource.type() == ENDPOINT ? "endpoint" : resource.type().toString();
    return resource.isUnknown() ? "its " + noun : noun + " " + topology.displayName(resource);
  }
}
