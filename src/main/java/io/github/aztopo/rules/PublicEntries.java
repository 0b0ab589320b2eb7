package io.github.aztopo.rules;

import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SCALE_SET;

import com.google.common.collect.Lists;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.Set;
import java.util.TreeSet;

/** The condition that the internet has no way in. */
final class PublicEntries {
  private final TrafficGraph graph;

  PublicEntries(Topology topology) {
    this.graph = TrafficGraph.of(topology);
  }

  Observation lacksAny(Resource resource) {
    Found<Ref<?>> entries = graph.entries().publicOf(resource);
    Set<String> names = new TreeSet<>(Lists.transform(entries.known(), this::describe));
    String fact =
        names.isEmpty() ? "it has no public entry" : "it is reached through " + Names.list(names);
    return Evidence.conclude(!names.isEmpty(), fact, entries.mayBeMore()).negate();
  }

  private String describe(Ref<?> entry) {
    if (entry.type() == SCALE_SET) {
      return "a public IP on each instance";
    }
    return entry.isUnknown()
        ? "a public IP of its own"
        : (entry.type() == PUBLIC_IP ? "" : "public ") + graph.gaps().named(entry);
  }
}
