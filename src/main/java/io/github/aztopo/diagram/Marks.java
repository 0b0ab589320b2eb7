package io.github.aztopo.diagram;

import static io.github.aztopo.model.ResourceType.APP_GATEWAY_PATH_MAP;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_PROBE;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_SETTING;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.ROUTE;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The findings and unmatched VMs to show, by the resource that is drawn for each. */
final class Marks {
  record Mark(Tone tone, String text) {}

  private static final ImmutableSet<ResourceType<?>> DRAWN_AS_PARENT =
      ImmutableSet.of(
          IP_CONFIGURATION,
          PROBE,
          POOL_ADDRESS,
          SECURITY_RULE,
          ROUTE,
          APP_GATEWAY_PATH_MAP,
          APP_GATEWAY_SETTING,
          APP_GATEWAY_PROBE);

  private final SetMultimap<Ref<?>, Mark> byResource = HashMultimap.create();
  private final Set<Mark> general = new HashSet<>();
  private final Set<Ref<?>> shown = new HashSet<>();

  Marks(Topology topology, List<Finding> findings, List<Vm> unmatched) {
    for (Finding finding : findings) {
      Tone tone = finding.severity() == Severity.ERROR ? Tone.ERROR : Tone.WARNING;
      Mark mark = new Mark(tone, finding.severity() + " " + finding.rule());
      finding
          .subject()
          .resource()
          .ifPresentOrElse(
              id -> byResource.put(drawnFor(id, topology), mark), () -> general.add(mark));
    }
    unmatched.forEach(vm -> byResource.put(vm.id(), new Mark(Tone.UNMATCHED, "unmatched")));
  }

  /** A NIC is drawn as its VM, and what has no box or arrow of its own as its parent. */
  static Ref<?> drawnFor(Ref<?> id, Topology topology) {
    if (DRAWN_AS_PARENT.contains(id.type())) {
      return id.parent().<Ref<?>>map(parent -> drawnFor(parent, topology)).orElse(id);
    }
    return id.type() == NIC ? TrafficGraph.of(topology).members().machineOf(id.as(NIC)) : id;
  }

  /** The marks of a resource, which the caller must show. */
  Set<Mark> take(Ref<?> id) {
    if (!byResource.containsKey(id)) {
      return Set.of();
    }
    shown.add(id);
    return ImmutableSet.copyOf(byResource.get(id));
  }

  /** The marks that nothing drawn has taken. */
  Set<Mark> remaining() {
    Set<Mark> remaining = new HashSet<>(general);
    Sets.difference(byResource.keySet(), shown).forEach(id -> remaining.addAll(byResource.get(id)));
    return remaining;
  }
}
