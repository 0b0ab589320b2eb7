package io.github.aztopo.mapping;

import com.google.common.collect.Collections2;
import com.google.common.collect.ImmutableMap;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Pairs each VM with the load balancer whose name is the same up to the first separator. */
final class SharedPrefixMatcher extends SubjectMatcher {
  private final Entry entry = new Entry("shared prefix", "", List.of(), Set.of());
  private final Map<String, Set<Ref<LoadBalancer>>> byStem = new HashMap<>();
  private final Map<String, List<Match>> matches = new HashMap<>();
  private final List<String> stemsWithHoles;
  private final List<Unplaced> unplaced;

  SharedPrefixMatcher(Topology topology, boolean byKey) {
    super(topology, byKey);
    topology.all(ResourceType.LOAD_BALANCER).forEach(balancer -> add(balancer.id()));
    // A load balancer outside the input counts if it is declared, or if one of its pools is here.
    topology.all(ResourceType.POOL).forEach(pool -> add(pool.id()));
    topology.externals().forEach(external -> add(external.id()));
    stemsWithHoles = byStem.keySet().stream().filter(Holes::in).sorted().toList();
    unplaced =
        topology.unplaced().stream().filter(it -> it.is(ResourceType.LOAD_BALANCER)).toList();
  }

  private void add(Ref<?> id) {
    if (id.type() == ResourceType.POOL) {
      add(id.parent(ResourceType.LOAD_BALANCER));
    } else if (id.type() == ResourceType.LOAD_BALANCER
        && topology.status(id) != RefStatus.DANGLING) {
      byStem
          .computeIfAbsent(Words.stem(id.name()), stem -> new TreeSet<>())
          .add(id.as(ResourceType.LOAD_BALANCER));
    }
  }

  @Override
  List<Entry> entries() {
    return List.of(entry);
  }

  @Override
  List<Match> match(Resource subject) {
    String text = textOf(subject);
    return text == null ? List.of() : matches.computeIfAbsent(Words.stem(text), this::find);
  }

  private List<Match> find(String stem) {
    Unknowns.refuse(
        unplaced,
        it ->
            it.name()
                .map(name -> Holes.in(stem + Words.stem(name)) || Words.stem(name).equals(stem))
                .orElse(true));
    for (String other : Holes.in(stem) ? byStem.keySet() : stemsWithHoles) {
      if (!other.equals(stem) && (couldStart(stem, other) || couldStart(other, stem))) {
        throw Unknowns.whether("the prefixes " + stem + " and " + other + " are the same");
      }
    }
    Set<Ref<LoadBalancer>> balancers = byStem.getOrDefault(stem, Set.of());
    if (balancers.size() > 1) {
      throw new InputException(
          balancers.size()
              + " load balancers share the prefix "
              + stem
              + ": "
              + Names.list(Collections2.transform(balancers, topology::displayName))
              + ". Leave those VMs out, and send them to one with a VM prefix.");
    }
    return balancers.stream()
        .map(balancer -> new Match(entry, ImmutableMap.of("prefix", stem), balancer))
        .toList();
  }

  /** A hole may hold a separator, so only what comes before it is sure to be in the stem. */
  private static boolean couldStart(String stem, String other) {
    return Holes.in(stem) && other.startsWith(Holes.knownPrefix(stem));
  }

  @Override
  String whyNot(Resource subject) {
    String text = textOf(subject);
    return text == null ? "it has no key" : "no load balancer has the prefix " + Words.stem(text);
  }

  @Override
  String whyUnused(Entry unused, List<? extends Resource> subjects) {
    if (subjects.isEmpty()) {
      return "There is no VM in the input.";
    }
    return byStem.isEmpty()
        ? "There is no load balancer in the input."
        : "No VM's "
            + reads()
            + " starts with the prefix of a load balancer: "
            + Names.list(new TreeSet<>(byStem.keySet()))
            + "."
            + keyHint(subjects, key -> byStem.containsKey(Words.stem(key)));
  }
}
