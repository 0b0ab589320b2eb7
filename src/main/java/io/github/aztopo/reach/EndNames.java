package io.github.aztopo.reach;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ImmutableMap;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the resource that a name given for an end means. */
final class EndNames {
  private static final ImmutableMap<String, ResourceType<?>> TYPES =
      ImmutableMap.of(
          "vm", VM,
          "nic", NIC,
          "scale-set", SCALE_SET,
          "subnet", SUBNET,
          "network", NETWORK,
          "asg", APPLICATION_SECURITY_GROUP,
          "lb", LOAD_BALANCER,
          "gateway", APPLICATION_GATEWAY,
          "profile", PROFILE,
          "public-ip", PUBLIC_IP);

  private EndNames() {}

  static Ref<?> resolve(Topology topology, String text) {
    Optional<Ref<?>> id = Ref.tryParseId(text);
    if (id.isPresent()) {
      return id.get();
    }
    int colon = text.indexOf(':');
    ResourceType<?> stated = colon < 0 ? null : TYPES.get(Names.fold(text.substring(0, colon)));
    String name = stated == null ? text : text.substring(colon + 1);
    Map<Ref<?>, String> found = new LinkedHashMap<>();
    TYPES.forEach(
        (word, type) -> {
          if (stated == null || stated == type) {
            candidates(topology, type, name)
                .forEach(it -> found.put(it, word + ":" + topology.displayName(it)));
          }
        });
    // A VM's NIC and public IP often bear its name, and a load balancer's public IP its.
    for (ResourceType<?> part : List.of(PUBLIC_IP, NIC)) {
      if (found.keySet().stream().anyMatch(it -> it.type() != part)) {
        List<Ref<?>> owners = List.copyOf(found.keySet());
        found.keySet().removeIf(it -> it.type() == part && isPartOfAny(topology, it, owners));
      }
    }
    if (found.size() > 1) {
      throw new InputException(
          "\""
              + text
              + "\" names several resources. Write one of: "
              + Names.list(found.values())
              + ".");
    }
    if (found.isEmpty()) {
      for (NetworkService service : TrafficGraph.servicesOf(topology)) {
        if (service.name().equalsIgnoreCase(name)) {
          throw new InputException(
              "aztopo does not read the rules of "
                  + service.type()
                  + " "
                  + name
                  + ". Name its subnet or an address instead.");
        }
      }
      List<String> names =
          TYPES.values().stream()
              .filter(type -> stated == null || stated == type)
              .flatMap(type -> topology.all(type).stream())
              .map(it -> topology.displayName(it.id()))
              .toList();
      throw new InputException(
          "\""
              + text
              + "\" is not \"internet\", an address, or a resource that traffic starts or ends at."
              + Names.suggest(name, names));
    }
    return found.keySet().iterator().next();
  }

  private static boolean isPartOfAny(Topology topology, Ref<?> part, List<Ref<?>> owners) {
    return part.type() == NIC
        ? topology.vmsOf(part.as(NIC)).stream().anyMatch(vm -> owners.contains(vm.id()))
        : TrafficGraph.of(topology).next(part).stream().anyMatch(it -> owners.contains(it.root()));
  }

  private static List<? extends Ref<?>> candidates(
      Topology topology, ResourceType<?> type, String name) {
    if (type == SUBNET && name.indexOf('/') < 0) {
      return topology.all(SUBNET).stream()
          .map(Subnet::id)
          .filter(id -> id.name().equalsIgnoreCase(name))
          .toList();
    }
    try {
      return topology.candidates(Ref.parse(type, name));
    } catch (InputException notANameOfThisType) {
      return List.of();
    }
  }
}
