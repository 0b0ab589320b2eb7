package io.github.aztopo.rules;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.ROUTE;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.Lists;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.reach.engine.Network;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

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
    Optional<String> doubt = entries.mayBeMore().or(() -> unseenAppliance(resource));
    return Evidence.conclude(!names.isEmpty(), fact, doubt).negate();
  }

  /** An appliance that a subnet routes to may forward from the internet to what stands there. */
  private Optional<String> unseenAppliance(Resource resource) {
    Topology topology = graph.topology();
    if (topology.all(ROUTE).isEmpty()) {
      return Optional.empty();
    }
    return addressHolders(resource)
        .flatMap(holder -> holder.references().stream())
        .filter(link -> link.type() == SUBNET)
        .flatMap(
            subnet -> Network.of(topology).routes(subnet.as(SUBNET)).unseenAppliance().stream())
        .findFirst();
  }

  /** The resources whose subnets it is addressed in. A pool is addressed through its owner. */
  private Stream<? extends Resource> addressHolders(Resource resource) {
    Topology topology = graph.topology();
    Ref<?> owner = resource.id().root();
    if (resource instanceof Vm vm) {
      return topology.nicsOf(vm).stream().flatMap(this::addressHolders);
    }
    if (resource instanceof Nic nic) {
      return nic.ipConfigurations().stream();
    }
    return owner.type() == LOAD_BALANCER
        ? topology.children(owner, FRONTEND).stream()
        : topology.find(owner).stream();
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
