package io.github.aztopo.analysis.diff;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.EndpointType;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Monitor;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.Vm;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A resource's attributes as one flat map, such as {@code monitor.port=80}. They are those that the
 * model binds to Jackson, so a new attribute is compared without being listed here.
 */
final class FlatAttributes {
  private static final ImmutableSet<String> BOOKKEEPING =
      ImmutableSet.of("id", "origin", "key", "external", "unknownAttributes", "stopped");

  private static final ClassValue<ImmutableMap<String, AnnotatedMember>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected ImmutableMap<String, AnnotatedMember> computeValue(Class<?> type) {
          return Binding.accessorsOf(type);
        }
      };

  /** Keeps data binding from loading when nothing differs. */
  private static final class Binding {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    static ImmutableMap<String, AnnotatedMember> accessorsOf(Class<?> type) {
      ImmutableMap.Builder<String, AnnotatedMember> accessors = ImmutableMap.builder();
      for (BeanPropertyDefinition property :
          MAPPER.getSerializationConfig().introspect(MAPPER.constructType(type)).findProperties()) {
        if (property.couldSerialize() && !BOOKKEEPING.contains(property.getName())) {
          property.getAccessor().fixAccess(false);
          accessors.put(property.getName(), property.getAccessor());
        }
      }
      return accessors.buildOrThrow();
    }
  }

  private final Resource resource;
  private final Topology topology;
  // Without case, since the names of tags, headers and scale-set templates are part of the keys.
  private final SortedMap<String, Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  FlatAttributes(Resource resource, Topology topology) {
    this.resource = resource;
    this.topology = topology;
    putProperties("", resource);
    normalise();
  }

  /** Whether nothing about a resource is unknown, so that an equal one is the same. */
  static boolean areAllKnown(Resource resource) {
    return resource.unknownAttributes().isEmpty()
        && resource.references().stream().noneMatch(Ref::isUnknown)
        && !(resource instanceof LoadBalancer balancer && balancer.sku() == Sku.UNKNOWN)
        && !(resource instanceof PublicIp ip && ip.sku() == Sku.UNKNOWN);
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

  private void putProperties(String prefix, Object owner) {
    ACCESSORS.get(owner.getClass()).forEach((name, it) -> put(prefix + name, it.getValue(owner)));
  }

  private void put(String name, Object value) {
    if (value instanceof Optional<?> optional) {
      optional.ifPresent(present -> put(name, present));
    } else if (value instanceof OptionalInt optional) {
      optional.ifPresent(present -> put(name, present));
    } else if (value instanceof Map<?, ?> map) {
      map.forEach((key, entry) -> put(name + "." + key, entry));
    } else if (value instanceof Monitor) {
      putProperties(name + ".", value);
    } else if (value instanceof Collection<?> elements) {
      putElements(name, elements);
    } else {
      values.put(name, value);
    }
  }

  private void putElements(String name, Collection<?> elements) {
    List<Object> list = new ArrayList<>();
    for (Object element : elements) {
      if (element instanceof ScaleSetIpConfiguration template) {
        String prefix = name + "." + template.nic() + "/" + template.name() + ".";
        putProperties(prefix, template);
        values.remove(prefix + "nic");
        values.remove(prefix + "name");
      } else if (!(element instanceof Resource)) { // An inline child is compared on its own.
        list.add(element);
      }
    }
    if (!list.isEmpty()) {
      values.put(name, list);
    }
  }

  /** Gives one form to what can be said in two ways, and drops what has no effect. */
  private void normalise() {
    if (resource instanceof IpConfiguration configuration && configuration.subnet().isEmpty()) {
      put(
          "subnet",
          topology
              .find(configuration.nic())
              .flatMap(Nic::primaryIpConfiguration)
              .flatMap(IpConfiguration::subnet));
    } else if (resource instanceof PoolAddress member && member.network().isEmpty()) {
      put("network", topology.find(member.pool()).flatMap(BackendPool::network));
    } else if (resource instanceof Frontend frontend && frontend.isPublic()) {
      values.remove("version");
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
