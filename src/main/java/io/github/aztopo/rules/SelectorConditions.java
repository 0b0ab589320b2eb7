package io.github.aztopo.rules;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.select.Selector;
import io.github.aztopo.select.Selectors;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Joins;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The conditions that a {@link Selector} decides. They add only what was found instead. */
final class SelectorConditions {
  private static final ImmutableSet<ResourceType<?>> IN_SUBNETS =
      ImmutableSet.of(
          NIC,
          IP_CONFIGURATION,
          VM,
          SCALE_SET,
          LOAD_BALANCER,
          FRONTEND,
          ResourceType.APPLICATION_GATEWAY);

  private SelectorConditions() {}

  static <T extends Resource> Condition<T> of(Selector<? super T> selector) {
    return Condition.builtIn(
        "be " + selector,
        topology ->
            resource -> {
              Verdict verdict = selector.test(resource, topology);
              String start =
                  switch (verdict) {
                    case YES -> "it is ";
                    case NO -> "it is not ";
                    case UNKNOWN -> "it is not known whether it is ";
                  };
              return new Observation(verdict, start + selector);
            });
  }

  static Condition<Resource> named(String glob) {
    return stating(Selectors.named(glob), (resource, topology) -> "it is named " + resource.name());
  }

  static Condition<Resource> tagged(Selector<Resource> selector, String name) {
    return stating(selector, (resource, topology) -> describeTag(resource, name))
        .onlyFor(ResourceType::isTagged);
  }

  static Condition<Resource> inRegion(String name) {
    return stating(Selectors.inRegion(name), SelectorConditions::describeRegion);
  }

  static Condition<Resource> inSubnet(String name) {
    return stating(Selectors.inSubnet(name), SelectorConditions::describeSubnets)
        .onlyFor(type -> IN_SUBNETS.contains(type) || NetworkService.types().contains(type));
  }

  private static Condition<Resource> stating(
      Selector<Resource> selector, BiFunction<Resource, Topology, String> fact) {
    Condition<Resource> plain = of(selector);
    return Condition.builtIn(
        plain.toString(),
        topology ->
            resource -> {
              Observation seen = plain.in(topology).apply(resource);
              return seen.verdict() == Verdict.UNKNOWN
                  ? seen
                  : new Observation(seen.verdict(), fact.apply(resource, topology));
            });
  }

  private static String describeTag(Resource resource, String name) {
    String others =
        resource.tags().isEmpty()
            ? "it has no tags"
            : "it has only the tags " + Names.list(resource.tags().keySet());
    return resource.tag(name).map(value -> "it is tagged " + name + "=" + value).orElse(others);
  }

  private static String describeRegion(Resource resource, Topology topology) {
    Optional<? extends Resource> parent = resource.id().parent().flatMap(topology::find);
    return parent.isPresent()
        ? describeRegion(parent.get(), topology)
        : "it is in " + resource.region().map(Region::toString).orElse("no region");
  }

  private static String describeSubnets(Resource resource, Topology topology) {
    List<Resource> holders = new ArrayList<>(List.of(resource));
    Joins.nicsOf(resource).forEach(nic -> holders.addAll(topology.children(nic, IP_CONFIGURATION)));
    if (resource instanceof LoadBalancer balancer) {
      holders.addAll(balancer.frontends());
    }
    List<String> subnets =
        holders.stream()
            .flatMap(holder -> holder.references().stream())
            .filter(reference -> reference.type() == SUBNET)
            .map(topology::displayName)
            .distinct()
            .toList();
    return "it is in " + (subnets.isEmpty() ? "no subnet" : Names.list(subnets));
  }
}
