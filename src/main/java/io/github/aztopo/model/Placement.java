package io.github.aztopo.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Completes a resource's own ID, region and tags from its parent and the topology's defaults. */
final class Placement implements Rewrite {
  private final NameIndex names;
  private final Defaults defaults;
  private final boolean inherits;
  private final @Nullable Resource resource;

  /** Places {@code resource}, or a bare ID if that is null. */
  Placement(NameIndex names, Defaults defaults, @Nullable Resource resource) {
    this.names = names;
    this.defaults = defaults;
    this.resource = resource;
    this.inherits = resource != null && !resource.external();
  }

  @Override
  public <T extends Resource> Ref<T> id(Ref<T> id) {
    Ref<T> placed = place(id);
    return placed.hasSubscription() ? placed : placed.asFromTopology();
  }

  private <T extends Resource> Ref<T> place(Ref<T> id) {
    if (id.isUnknown() || id.root().type().parent != null) {
      throw new InputException(
          "The "
              + id.type()
              + " \""
              + id
              + "\" is not fully named. Write "
              + id.type().syntax()
              + ".");
    }
    Ref<?> parent = id.parent().orElse(null);
    if (parent == null) {
      return inDefaultScope(id);
    }
    Ref<?> placedParent = names.exact(withDefaults(parent));
    if (placedParent != null) {
      return id.under(placedParent);
    }
    ImmutableList<? extends Ref<?>> parents = names.candidates(parent);
    if (parents.size() > 1) {
      throw new InputException(names.ambiguity(parent, parents));
    }
    if (parents.size() == 1) {
      return id.under(parents.get(0));
    }
    // With a subscription, a mistyped parent would pass for a full ID outside the input.
    return inherits && id.subscription().isEmpty()
        ? inDefaultScope(id).withoutSubscription()
        : inDefaultScope(id);
  }

  @Override
  public Optional<Region> region(Optional<Region> region) {
    return region.isEmpty() && inherits("region") ? defaults.region() : region;
  }

  @Override
  public ImmutableSortedMap<String, String> tags(ImmutableSortedMap<String, String> tags) {
    return inherits("tags") ? defaults.tagsUnder(tags) : tags;
  }

  private boolean inherits(String attribute) {
    return inherits && !requireNonNull(resource).listsAsUnknown(attribute);
  }

  private <T extends Resource> Ref<T> inDefaultScope(Ref<T> id) {
    Ref<T> placed = withDefaults(id);
    if (placed.resourceGroup().isEmpty()) {
      throw new InputException(
          "The "
              + id.type()
              + " \""
              + id
              + "\" has no resource group. Write GROUP/"
              + id
              + ", or set a default resource group.");
    }
    return placed;
  }

  private <T extends Resource> Ref<T> withDefaults(Ref<T> id) {
    return id.inScope(
        id.subscription().orElse(defaults.subscription()),
        id.resourceGroup().orElse(defaults.resourceGroup()));
  }
}
