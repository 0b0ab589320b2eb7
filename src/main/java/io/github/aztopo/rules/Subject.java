package io.github.aztopo.rules;

import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.text.Controls;
import java.util.Optional;

/**
 * What a {@link Finding} or a {@link NotChecked} is about. Subjects sort in the order of {@link
 * Ref}, after those that are no resource.
 *
 * @param resource the resource, unless it is the topology as a whole or has no identity yet
 * @param name what reports call it: for a resource, its {@linkplain Topology#displayName display
 *     name}
 * @param origin where it was declared
 */
public record Subject(Optional<Ref<?>> resource, String name, Optional<Origin> origin)
    implements Comparable<Subject> {
  /** The topology as a whole. */
  public static final Subject TOPOLOGY =
      new Subject(Optional.empty(), "topology", Optional.empty());

  /** A resource, named and located as that topology does. */
  public static Subject of(Topology topology, Ref<?> resource) {
    return new Subject(
        Optional.of(resource), topology.displayName(resource), topology.originOf(resource));
  }

  /** Something that has no identity yet, named by its origin. */
  public static Subject of(Unplaced unplaced) {
    return new Subject(
        Optional.empty(), unplaced.origin().toString(), Optional.of(unplaced.origin()));
  }

  @Override
  public int compareTo(Subject other) {
    if (resource.isPresent() && other.resource.isPresent()) {
      return resource.get().compareTo(other.resource.get());
    }
    int order = Boolean.compare(resource.isPresent(), other.resource.isPresent());
    return order != 0 ? order : name.compareTo(other.name);
  }

  /** Such as {@code subnet vnet/web (azurerm_subnet.web)}. */
  @Override
  public String toString() {
    String place = origin.isEmpty() ? "" : " (" + origin.get() + ")";
    return Controls.escape(resource.isEmpty() ? name : resource.get().type() + " " + name + place);
  }
}
