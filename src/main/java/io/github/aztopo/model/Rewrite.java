package io.github.aztopo.model;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * A change to the parts of a resource that tie it to others. Placing, linking and assigning
 * subscriptions are all rewrites.
 */
interface Rewrite {
  default <T extends Resource> Ref<T> id(Ref<T> id) {
    return id;
  }

  default <T extends Resource> Ref<T> reference(Ref<T> reference) {
    return reference;
  }

  default Optional<Region> region(Optional<Region> region) {
    return region;
  }

  default ImmutableSortedMap<String, String> tags(ImmutableSortedMap<String, String> tags) {
    return tags;
  }

  /** The changed list, or the same instance if no element changed, which saves its owner a copy. */
  static <E> ImmutableList<E> each(ImmutableList<E> elements, UnaryOperator<E> change) {
    List<E> changed = null;
    for (int i = 0; i < elements.size(); i++) {
      E element = change.apply(elements.get(i));
      if (element != elements.get(i)) {
        changed = changed == null ? new ArrayList<>(elements) : changed;
        changed.set(i, element);
      }
    }
    return changed == null ? elements : ImmutableList.copyOf(changed);
  }
}
