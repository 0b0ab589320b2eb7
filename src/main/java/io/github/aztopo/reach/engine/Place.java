package io.github.aztopo.reach.engine;

import io.github.aztopo.model.Ref;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An end of a question, found in a topology.
 *
 * @param resource what to name in a hop that says that nothing is there. Null for addresses.
 * @param groups machines
 * @param outside addresses of nothing in the topology
 * @param entries frontends, rules, listeners, public IPs and profiles
 * @param mayBeMore why it may have more machines or entries than these
 */
public record Place(
    @Nullable Ref<?> resource,
    List<Group> groups,
    List<Party> outside,
    List<Ref<?>> entries,
    Optional<String> mayBeMore) {

  static Place of(Group group) {
    return new Place(
        group.hosts().get(0).machine(), List.of(group), List.of(), List.of(), Optional.empty());
  }

  static Place of(Party outside) {
    return new Place(null, List.of(), List.of(outside), List.of(), Optional.empty());
  }
}
