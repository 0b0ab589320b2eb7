package io.github.aztopo.document;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import io.github.aztopo.model.External;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What a topology's resources have in common, which a written document states once as defaults. */
record CommonValues(
    Optional<String> subscription,
    Optional<String> resourceGroup,
    Optional<Region> region,
    ImmutableSortedMap<String, String> tags) {

  /** No resource can opt out of a default, so each is only set where none would need to. */
  static CommonValues of(Topology topology) {
    List<Resource> topLevel =
        topology.resources().stream().filter(it -> it.id().parent().isEmpty()).toList();
    return new CommonValues(
        commonest(
            Stream.concat(
                    topology.resources().stream().map(Resource::id),
                    topology.externals().stream().map(External::id))
                .map(Ref::subscription)),
        commonest(topLevel.stream().map(it -> it.id().resourceGroup())),
        commonest(
            topLevel.stream().filter(it -> inherits(it, Format.REGION)).map(Resource::region)),
        sharedTags(topLevel.stream().filter(it -> inherits(it, Format.TAGS)).toList()));
  }

  /** The {@code defaults} section. */
  Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    subscription.ifPresent(value -> fields.put(Format.SUBSCRIPTION, value));
    resourceGroup.ifPresent(value -> fields.put(Format.RESOURCE_GROUP, value));
    region.ifPresent(value -> fields.put(Format.REGION, value.name()));
    if (!tags.isEmpty()) {
      fields.put(Format.TAGS, tags);
    }
    return fields;
  }

  /** The shortest key that names a top-level resource under these defaults. */
  String keyOf(Ref<?> id) {
    if (!id.subscription().equals(subscription)) {
      return id.text();
    }
    return id.resourceGroup().equals(resourceGroup) ? id.name() : id.toString();
  }

  /** Takes from a resource's fields what the defaults already give it. */
  void removeFrom(Map<String, Object> fields, Resource resource) {
    if (inherits(resource, Format.REGION) && resource.region().equals(region)) {
      fields.remove(Format.REGION);
    }
    if (inherits(resource, Format.TAGS) && !tags.isEmpty()) {
      Map<String, String> own = Maps.filterKeys(resource.tags(), name -> !tags.containsKey(name));
      fields.compute(Format.TAGS, (field, all) -> own.isEmpty() ? null : own);
    }
  }

  private static boolean inherits(Resource resource, String attribute) {
    return !resource.external()
        && !resource.unknownAttributes().contains(attribute)
        && resource.id().type().attribute(attribute).isPresent();
  }

  /** The first of the most frequent values, provided that none is missing. */
  private static <T> Optional<T> commonest(Stream<Optional<T>> values) {
    Multiset<Optional<T>> counts = values.collect(ImmutableMultiset.toImmutableMultiset());
    return counts.isEmpty() || counts.contains(Optional.<T>empty())
        ? Optional.empty()
        : Collections.max(counts.elementSet(), Comparator.comparingInt(counts::count));
  }

  private static ImmutableSortedMap<String, String> sharedTags(List<Resource> resources) {
    if (resources.size() < 2) {
      return ImmutableSortedMap.of();
    }
    Map<String, String> shared = new HashMap<>(resources.get(0).tags());
    for (Resource resource : resources) {
      shared.entrySet().retainAll(resource.tags().entrySet());
      // A tag of its own would override a default that differs from it only in letter case.
      Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      if (!resource.tags().keySet().stream().allMatch(names::add)) {
        shared.clear();
      }
    }
    return ImmutableSortedMap.copyOf(shared);
  }
}
