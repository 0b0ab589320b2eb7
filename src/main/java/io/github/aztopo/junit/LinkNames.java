package io.github.aztopo.junit;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import io.github.aztopo.model.External;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Addresses;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;

/** Turns the names in an assertion into IDs. One that means nothing, or several, fails the test. */
final class LinkNames {
  private static final ImmutableList<ResourceType<?>> MEMBERS =
      ImmutableList.of(VM, NIC, SCALE_SET, IP_CONFIGURATION, POOL_ADDRESS);
  private static final ImmutableList<ResourceType<?>> TARGETS =
      ImmutableList.of(
          LOAD_BALANCER,
          POOL,
          NAT_RULE,
          APPLICATION_GATEWAY,
          APP_GATEWAY_POOL,
          APPLICATION_SECURITY_GROUP);

  private final Topology topology;
  // Ends that lie outside the topology can be named too.
  private final ListMultimap<String, Ref<?>> linked = ArrayListMultimap.create();

  LinkNames(Topology topology, List<Link> links) {
    this.topology = topology;
    links.stream()
        .flatMap(link -> Stream.concat(link.members().stream(), link.targets().stream()))
        .distinct()
        .filter(id -> topology.find(id).isEmpty())
        .forEach(
            id ->
                Stream.of(Addresses.textOf(id), id.shortPath(), id.toString(), id.text())
                    .distinct()
                    .forEach(name -> linked.put(Names.fold(name), id)));
  }

  Ref<?> member(String name) {
    return resolve(name, MEMBERS, "VM, NIC, scale set, IP configuration or pool address");
  }

  Ref<?> target(String name) {
    return resolve(name, TARGETS, "load balancer, pool or NAT rule");
  }

  private Ref<?> resolve(String name, List<ResourceType<?>> types, String noun) {
    for (ResourceType<?> type : types) {
      List<Ref<?>> found = List.copyOf(candidates(type, name));
      if (found.size() > 1) {
        return Assertions.fail(
            "\""
                + name
                + "\" could be any of "
                + Names.list(Lists.transform(found, topology::displayName))
                + ". Write one of those.");
      }
      if (found.size() == 1) {
        return found.get(0);
      }
    }
    List<String> known =
        types.stream()
            .flatMap(type -> topology.all(type).stream())
            .map(resource -> topology.displayName(resource.id()))
            .toList();
    return Assertions.fail(
        "There is no " + noun + " \"" + name + "\"." + Names.suggest(name, known));
  }

  private Set<Ref<?>> candidates(ResourceType<?> type, String name) {
    Set<Ref<?>> found = new TreeSet<>();
    linked.get(Names.fold(name)).stream().filter(id -> id.type() == type).forEach(found::add);
    try {
      // Any child of an external parent is a candidate, which would let every typo pass.
      topology.candidates(Ref.parse(type, name)).stream()
          .filter(this::isDeclared)
          .forEach(found::add);
      return found;
    } catch (InputException notOfThisType) {
      return found;
    }
  }

  private boolean isDeclared(Ref<?> id) {
    return id.parent().isEmpty()
        || topology.find(id).isPresent()
        || topology.externals().contains(new External(id, Optional.empty()));
  }
}
