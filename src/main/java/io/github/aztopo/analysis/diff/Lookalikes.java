package io.github.aztopo.analysis.diff;

import com.google.common.base.Suppliers;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.LookalikeIndex;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Finds, for an ID that a topology lacks, a resource there that differs only in generated parts.
 */
final class Lookalikes {
  private final Topology topology;
  private final Topology opposite;
  private final Map<ResourceType<?>, LookalikeIndex<Ref<?>>> unpaired = new HashMap<>();
  private final Supplier<LookalikeIndex<Association>> associations;

  /** Searches one topology, among the resources that the opposite one does not have. */
  Lookalikes(Topology topology, Topology opposite) {
    this.topology = topology;
    this.opposite = opposite;
    this.associations =
        Suppliers.memoize(
            () -> new LookalikeIndex<>(topology.associations(), it -> it.nic().name()));
  }

  /** Why a resource of the opposite topology may be in this one all the same. */
  Optional<String> doubtAbout(Ref<?> id) {
    return topology.find(id).isPresent()
        ? Optional.empty()
        : unpaired
            .computeIfAbsent(id.type(), this::index)
            .find(id.name(), id::couldBe)
            .map(other -> describe(id, other));
  }

  /** Why an association of the opposite topology may be in this one all the same. */
  Optional<String> doubtAbout(Association association) {
    Ref<?> member = association.ipConfiguration();
    Ref<?> target = association.target();
    return associations
        .get()
        .find(
            association.nic().name(),
            other ->
                isOrCouldBe(other.ipConfiguration(), member) && isOrCouldBe(other.target(), target))
        .map(
            other ->
                other.target().equals(target)
                    ? describe(member, other.ipConfiguration())
                    : describe(target, other.target()));
  }

  private static boolean isOrCouldBe(Ref<?> one, Ref<?> other) {
    return one.equals(other) || one.couldBe(other);
  }

  private LookalikeIndex<Ref<?>> index(ResourceType<?> type) {
    return new LookalikeIndex<>(
        topology.all(type).stream()
            .<Ref<?>>map(Resource::id)
            .filter(id -> opposite.find(id).isEmpty())
            .toList(),
        Ref::name);
  }

  private static String describe(Ref<?> id, Ref<?> other) {
    List<String> options = Holes.options(id.text() + other.text());
    return id
        + " could be "
        + other
        + (options.isEmpty() ? "" : ", which " + String.join(" and ", options) + " would settle");
  }
}
