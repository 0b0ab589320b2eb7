package io.github.aztopo.model;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Replacements and removals of resources, applied to a topology at once. */
final class Edit {
  private final Topology topology;
  private final Map<Ref<?>, Resource> replacements = new HashMap<>();
  // The replacements that were given by a short name, and take the default tags as if added.
  private final Set<Ref<?>> builtAnew = new HashSet<>();
  private final Set<Ref<?>> removed = new HashSet<>();

  Edit(Topology topology) {
    this.topology = topology;
  }

  /** Puts a resource in place of the one that the topology holds. */
  @CanIgnoreReturnValue
  Edit replace(Resource old, Resource replacement) {
    Ref<?> id = replacement.id();
    if (!id.equals(old.id()) && !topology.candidates(id).contains(old.id())) {
      throw new InputException(
          "The "
              + old.id().type()
              + " "
              + topology.displayName(old.id())
              + " cannot become "
              + id
              + ": Azure renames nothing. Remove it with without, and add the other with toBuilder.");
    }
    Resource named = replacement.rewrite(namedAs(old.id()));
    if (!id.equals(old.id())) {
      builtAnew.add(old.id());
    }
    replacements.put(old.id(), named);
    Set<Ref<?>> kept = new HashSet<>(Lists.transform(named.inlineChildren(), Resource::id));
    old.inlineChildren().stream()
        .map(Resource::id)
        .filter(it -> !kept.contains(it))
        .forEach(removed::add);
    return this;
  }

  private static Rewrite namedAs(Ref<?> name) {
    return new Rewrite() {
      @Override
      public <T extends Resource> Ref<T> id(Ref<T> written) {
        return name.as(written.type());
      }
    };
  }

  /** Removes a resource or an external declaration, and all that belongs to it. */
  @CanIgnoreReturnValue
  Edit remove(Ref<?> id) {
    removed.add(id);
    return this;
  }

  Topology apply() {
    Draft draft = topology.draft();
    draft.resources.removeIf(resource -> isRemoved(resource.id()));
    draft.resources.replaceAll(this::edited);
    draft.resources.stream()
        .filter(it -> !builtAnew.contains(it.id()))
        .forEach(draft.completed::add);
    draft.externals.removeIf(external -> isRemoved(external.id()));
    draft.associations.removeIf(it -> isRemoved(it.ipConfiguration()) || isRemoved(it.target()));
    draft.unplaced.removeIf(it -> it.known().filter(this::isRemoved).isPresent());
    return draft.assemble(null);
  }

  private boolean isRemoved(Ref<?> id) {
    return removed.contains(id) || id.parent().filter(this::isRemoved).isPresent();
  }

  private Resource edited(Resource original) {
    Resource resource = replacements.getOrDefault(original.id(), original);
    for (Attribute<?, ?> attribute : resource.id().type().attributes()) {
      // An administrative state is part of a membership, and goes with it.
      if (attribute.childType().isPresent()
          || attribute == BackendPool.DRAINED_MEMBERS
          || attribute == BackendPool.FORCED_UP_MEMBERS) {
        resource = withEditedElements(resource, attribute);
      }
    }
    return resource;
  }

  @SuppressWarnings({"unchecked", "ReferenceEquality"}) // The attribute is one of that resource's.
  private Resource withEditedElements(Resource owner, Attribute<?, ?> attribute) {
    List<Object> elements = new ArrayList<>();
    boolean changed = false;
    for (Object element : ((Attribute<Resource, ?>) attribute).storedElements(owner)) {
      if ((element instanceof Resource child && isRemoved(child.id()))
          || (element instanceof Ref<?> member && isRemoved(member))) {
        changed = true;
      } else {
        Object edited = element instanceof Resource child ? edited(child) : element;
        changed |= edited != element;
        elements.add(edited);
      }
    }
    if (!changed) {
      return owner;
    }
    Resource.Builder copy = owner.toBuilder();
    attribute.setElements(copy, elements);
    return copy.build();
  }
}
