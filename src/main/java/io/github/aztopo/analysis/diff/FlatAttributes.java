package io.github.aztopo.analysis.diff;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.github.aztopo.model.AppGatewayPathMap;
import io.github.aztopo.model.AppGatewayProbe;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.EndpointType;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Peering;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.PublicIpPrefix;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.ValueType;
import io.github.aztopo.model.Vm;
import io.github.aztopo.traffic.Addresses;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A resource's attributes as one flat map, such as {@code monitor.port=80}. */
final class FlatAttributes {
  /** What an input observes of a running resource, which is no part of its definition. */
  private static final ImmutableSet<Attribute<?, ?>> OBSERVED =
      ImmutableSet.of(
          Vm.STOPPED,
          Endpoint.STOPPED,
          ApplicationGateway.STOPPED,
          NetworkService.MAY_HAVE_NAT_RULES,
          Peering.STATE,
          Peering.REMOTE_PREFIXES,
          PublicIpPrefix.PREFIX);

  private final Resource resource;
  private final Topology topology;
  // Without case, since the names of tags, headers and scale-set templates are part of the keys.
  private final SortedMap<String, Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  FlatAttributes(Resource resource, Topology topology) {
    this.resource = resource;
    this.topology = topology;
    putAll("", resource.id().type(), resource);
    normalise();
  }

  /** Whether nothing about a resource is unknown, so that an equal one is the same. */
  static boolean areAllKnown(Resource resource) {
    return resource.id().type().attributes().stream().allMatch(resource::knows)
        && resource.references().stream().noneMatch(Ref::isUnknown);
  }

  Resource resource() {
    return resource;
  }

  /** The attributes that are set or unknown. */
  Set<String> names() {
    return Sets.union(values.keySet(), resource.unknownAttributes());
  }

  /** A single value, a list of them, or null if it is not set. */
  @Nullable Object get(String name) {
    return values.get(name);
  }

  /** The unknown attribute that this one is, or is part of. */
  Optional<String> unknownPart(String name) {
    if (resource instanceof SecurityRule
        && (name.equals("sources") || name.equals("destinations"))) {
      String side = name.substring(0, name.length() - 1);
      Optional<String> part = unknownPart(side).or(() -> unknownPart(side + "Groups"));
      if (part.isPresent()) {
        return part;
      }
    }
    for (String unknown : resource.unknownAttributes()) {
      if (name.equals(unknown) || name.startsWith(unknown + ".")) {
        return Optional.of(unknown);
      }
    }
    return isUnknown(get(name)) ? Optional.of(name) : Optional.empty();
  }

  /** Whether it is a Traffic Manager endpoint whose priority could matter. */
  boolean mayRouteByPriority() {
    return resource instanceof Endpoint endpoint
        && topology
            .find(endpoint.profile())
            .filter(profile -> profile.knows("routingMethod"))
            .map(profile -> profile.routingMethod() == RoutingMethod.PRIORITY)
            .orElse(true);
  }

  private static boolean isUnknown(@Nullable Object value) {
    return value == Sku.UNKNOWN
        || (value instanceof Ref<?> reference && reference.isUnknown())
        || (value instanceof List<?> list && list.stream().anyMatch(FlatAttributes::isUnknown));
  }

  @SuppressWarnings("unchecked") // The owner is of that type.
  private void putAll(String prefix, ValueType<?> type, Object owner) {
    for (Attribute<?, ?> attribute : type.attributes()) {
      // An inline child is compared on its own.
      if (attribute.childType().isEmpty() && !OBSERVED.contains(attribute)) {
        put(
            prefix + attribute.name(),
            attribute,
            ((Attribute<Object, ?>) attribute).elements(owner));
      }
    }
  }

  private void put(String name, Attribute<?, ?> attribute, List<?> elements) {
    if (elements.isEmpty()) {
      return;
    }
    if (attribute == ScaleSet.IP_CONFIGURATIONS) {
      for (Object element : elements) {
        ScaleSetIpConfiguration template = (ScaleSetIpConfiguration) element;
        String prefix = name + "." + template.nic() + "/" + template.name() + ".";
        putAll(prefix, attribute.nestedType().orElseThrow(), template);
        values.remove(prefix + "nic");
        values.remove(prefix + "name");
      }
    } else if (attribute == AppGatewayPathMap.RULES) {
      // The first rule that matches decides, so each is compared at its position.
      for (int i = 0; i < elements.size(); i++) {
        putAll(name + "." + (i + 1) + ".", attribute.nestedType().orElseThrow(), elements.get(i));
      }
    } else if (attribute.form() == Attribute.Form.LIST) {
      values.put(name, elements);
    } else if (attribute.nestedType().isPresent()) {
      putAll(name + ".", attribute.nestedType().get(), elements.get(0));
    } else if (elements.get(0) instanceof Map<?, ?> map) {
      map.forEach((key, value) -> values.put(name + "." + key, value));
    } else {
      values.put(name, elements.get(0));
    }
  }

  private void put(String name, Optional<?> value) {
    value.ifPresent(present -> values.put(name, present));
  }

  /** One address is a list of one, and naming no port is naming every port. */
  private void putSide(String side, Set<String> addresses) {
    values.remove(side);
    if (!addresses.isEmpty()) {
      values.put(side + "s", List.copyOf(addresses));
    }
    values.putIfAbsent(side + "Ports", List.of("*"));
  }

  /** Gives one form to what can be said in two ways, and drops what has no effect. */
  private void normalise() {
    Addresses addresses = TrafficGraph.of(topology).addresses();
    if (resource instanceof IpConfiguration configuration) {
      put("subnet", addresses.subnetOf(configuration));
    } else if (resource instanceof PoolAddress member) {
      put("network", addresses.networkOf(member));
    } else if (resource instanceof Frontend frontend && frontend.isPublic()) {
      values.remove("version");
    } else if (resource instanceof SecurityRule rule) {
      putSide("source", rule.allSources());
      putSide("destination", rule.allDestinations());
    } else if (resource instanceof AppGatewayProbe) {
      values.putIfAbsent("statusRanges", List.of("200-399"));
    } else if (resource instanceof Vm vm && vm.nics().size() < 2) {
      values.put("primaryNicIndex", 0);
    } else if (resource instanceof Endpoint endpoint
        && endpoint.endpointType() == EndpointType.NESTED) {
      values.putIfAbsent("minChildEndpoints", 1);
      values.putIfAbsent("minChildEndpointsIpv4", 0);
      values.putIfAbsent("minChildEndpointsIpv6", 0);
    } else if (resource instanceof TrafficManagerProfile profile) {
      values.remove("maxReturn", 0);
      if (profile.routingMethod() == RoutingMethod.MULTI_VALUE) {
        values.putIfAbsent("maxReturn", 2);
      }
      values.putIfAbsent("monitor.statusRanges", List.of("200-200"));
    }
  }
}
