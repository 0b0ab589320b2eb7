package io.github.aztopo.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multimaps;
import io.github.aztopo.unknown.UnknownReads;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A topology's resources by type, by parent and by what they refer to. */
final class ResourceIndex {
  final NameIndex names;
  final ImmutableList<External> externals;
  private final ImmutableList<ImmutableList<Resource>> byType;
  private final List<Supplier<ImmutableListMultimap<Ref<?>, Resource>>> byParent =
      new ArrayList<>();
  private final List<Supplier<ImmutableListMultimap<Ref<?>, Resource>>> byReference =
      new ArrayList<>();

  ResourceIndex(
      NameIndex names, List<ImmutableList<Resource>> byType, ImmutableList<External> externals) {
    this.names = names;
    this.byType = ImmutableList.copyOf(byType);
    this.externals = externals;
    for (ImmutableList<Resource> resources : byType) {
      byParent.add(
          UnknownReads.memoize(
              () -> Multimaps.index(resources, child -> child.id().parent().orElseThrow())));
      byReference.add(UnknownReads.memoize(() -> indexByReference(resources)));
    }
  }

  private static ImmutableListMultimap<Ref<?>, Resource> indexByReference(
      List<Resource> resources) {
    ImmutableListMultimap.Builder<Ref<?>, Resource> index =
        ImmutableListMultimap.builderWithExpectedKeys(resources.size());
    index.expectedValuesPerKey(1);
    for (Resource resource : resources) {
      for (Ref<?> reference : ImmutableSet.copyOf(resource.references())) {
        if (!reference.isUnknown()) {
          index.put(reference, resource);
        }
      }
    }
    return index.build();
  }

  ImmutableList<Resource> all() {
    return ImmutableList.copyOf(Iterables.concat(byType));
  }

  <T extends Resource> ImmutableList<T> all(ResourceType<T> type) {
    return typed(byType.get(type.ordinal), type);
  }

  <T extends Resource> Optional<T> find(Ref<T> id) {
    return Optional.ofNullable(id.type().javaType().cast(names.resource(id)));
  }

  <T extends Resource> ImmutableList<T> children(Ref<?> parent, ResourceType<T> type) {
    checkArgument(type.parent == parent.type(), "A %s is no child of a %s.", type, parent.type());
    Resource owner = type.isInline() ? names.resource(parent) : null;
    return typed(
        owner != null ? inlineChildren(owner, type) : byParent.get(type.ordinal).get().get(parent),
        type);
  }

  @SuppressWarnings("unchecked") // A type's holder is an attribute of its parent, and lists it.
  private static ImmutableList<Resource> inlineChildren(Resource owner, ResourceType<?> type) {
    return (ImmutableList<Resource>)
        ((Attribute<Resource, ?>) type.holder().orElseThrow()).elements(owner);
  }

  <T extends Resource> ImmutableList<T> referrers(Ref<?> target, ResourceType<T> type) {
    return typed(byReference.get(type.ordinal).get().get(target), type);
  }

  @SuppressWarnings({"unchecked", "unused"}) // Each list holds resources of its own type alone.
  private static <T extends Resource> ImmutableList<T> typed(
      ImmutableList<? extends Resource> resources, ResourceType<T> type) {
    return (ImmutableList<T>) resources;
  }
}
