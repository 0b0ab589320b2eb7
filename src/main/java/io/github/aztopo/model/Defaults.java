package io.github.aztopo.model;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Maps;
import java.util.Optional;
import java.util.Set;

/** What a topology's builder gives to the resources that leave it out. Empty text means none. */
record Defaults(
    String subscription,
    String resourceGroup,
    Optional<Region> region,
    ImmutableSortedMap<String, String> tags) {
  static final Defaults NONE = new Defaults("", "", Optional.empty(), ImmutableSortedMap.of());

  Defaults withSubscription(String other) {
    return new Defaults(other, resourceGroup, region, tags);
  }

  Defaults withResourceGroup(String other) {
    return new Defaults(subscription, other, region, tags);
  }

  Defaults withRegion(Region other) {
    return new Defaults(subscription, resourceGroup, Optional.of(other), tags);
  }

  Defaults withTag(String name, String value) {
    return new Defaults(
        subscription, resourceGroup, region, tagsUnder(ImmutableSortedMap.of(name, value)));
  }

  Defaults withoutTags() {
    return new Defaults(subscription, resourceGroup, region, NONE.tags);
  }

  /** These, and the fallback's for what these leave out. */
  Defaults over(Defaults fallback) {
    return new Defaults(
        subscription.isEmpty() ? fallback.subscription : subscription,
        resourceGroup.isEmpty() ? fallback.resourceGroup : resourceGroup,
        region.or(fallback::region),
        fallback.tagsUnder(tags));
  }

  /** The default tags, overridden by a resource's own in whatever letter case. */
  ImmutableSortedMap<String, String> tagsUnder(ImmutableSortedMap<String, String> own) {
    if (tags.isEmpty() || own.isEmpty()) {
      return tags.isEmpty() ? own : tags;
    }
    Set<String> overridden = ImmutableSortedSet.copyOf(String.CASE_INSENSITIVE_ORDER, own.keySet());
    return ImmutableSortedMap.<String, String>naturalOrder()
        .putAll(Maps.filterKeys(tags, name -> !overridden.contains(name)))
        .putAll(own)
        .buildOrThrow();
  }
}
