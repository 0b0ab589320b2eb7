package io.github.aztopo.terraform.generate;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import com.google.common.collect.TreeMultimap;
import io.github.aztopo.terraform.syntax.AssociationTables;
import io.github.aztopo.terraform.syntax.EndIndex;
import io.github.aztopo.terraform.syntax.EndName;
import io.github.aztopo.terraform.syntax.EndType;
import io.github.aztopo.terraform.syntax.Entry;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Guards environments that use the same names. They can only be in different subscriptions, and a
 * plan knows no subscription before the first apply, so they share their entries. A change to one
 * of those thus reaches an environment that this input does not show.
 */
final class SharedNames {
  private final Previous previous;

  // The subscriptions of each resource group that holds NICs.
  private final SetMultimap<String, String> recorded = TreeMultimap.create();
  private final SetMultimap<String, String> here = TreeMultimap.create();

  SharedNames(Previous previous) {
    this.previous = previous;
    for (String group : previous.tables.groups()) {
      int slash = group.indexOf('/');
      recorded.put(group.substring(slash + 1), group.substring(0, Math.max(slash, 0)));
    }
    for (EndIndex.End end : previous.index.all()) {
      if (end.name().type() == EndType.NIC && end.declaration().isPresent()) {
        EndName name = previous.nameOf(end.id());
        if (!EndName.isGenerated(name.group())) {
          end.id().subscription().ifPresent(id -> here.put(name.group(), Names.fold(id)));
        }
      }
    }
  }

  /** What the next file records, each as {@code subscription/group}. */
  ImmutableSortedSet<String> groups(boolean pruning) {
    ImmutableSortedSet.Builder<String> groups = ImmutableSortedSet.naturalOrder();
    here.forEach((group, subscription) -> groups.add(subscription + "/" + group));
    recorded.forEach(
        (group, subscription) -> {
          if (!pruning || previous.groups.contains(group)) {
            groups.add(subscription + "/" + group);
          }
        });
    return groups.build();
  }

  /** Whether this input brings a second subscription to any resource group. */
  boolean meetsAnother() {
    return here.keySet().stream().anyMatch(group -> !others(group).isEmpty());
  }

  /** An input that tells no subscription is taken for the only one recorded, if there is one. */
  private Set<String> others(String group) {
    return here.containsKey(group) || recorded.get(group).size() > 1
        ? Sets.difference(recorded.get(group), here.get(group))
        : Set.of();
  }

  /** The changes from the last entries to these that would reach another subscription. */
  List<String> objections(List<Entry> next, boolean pruning) {
    List<Entry> last = previous.tables.entries();
    List<String> objections = new ArrayList<>();
    for (Entry added : onlyIn(next, last)) {
      if (previous.tables.locations().containsKey(added.nic())
          && previous.tables.locations().containsKey(added.target())) {
        object(added, "created", objections);
      }
    }
    for (Entry dropped : onlyIn(last, next)) {
      if (previous.resolve(dropped).isPresent() || (pruning && previous.hasAnEnd(dropped))) {
        object(dropped, "removed", objections);
      }
    }
    return objections;
  }

  private List<Entry> onlyIn(List<Entry> entries, List<Entry> others) {
    if (recorded.isEmpty()) {
      return List.of();
    }
    Set<TerraformAddress> addresses = new HashSet<>();
    others.forEach(entry -> addresses.add(entry.address()));
    return entries.stream()
        .filter(entry -> entry.isOwned() && !addresses.contains(entry.address()))
        .toList();
  }

  private void object(Entry entry, String fate, List<String> objections) {
    Set<String> others = others(entry.nic().group());
    if (!others.isEmpty() && entry.nic().subscription().isEmpty()) {
      objections.add(
          entry
              + " would be "
              + fate
              + " in every subscription that uses these names, and "
              + AssociationTables.GROUPS
              + " in the file lists "
              + Names.list(others)
              + ". If that is meant, pass --all-subscriptions or call inAllSubscriptions(). If the"
              + " environments differ, write tfvars for each.");
    }
  }
}
