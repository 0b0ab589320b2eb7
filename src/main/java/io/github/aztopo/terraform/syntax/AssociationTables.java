package io.github.aztopo.terraform.syntax;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import java.util.Optional;

/**
 * All that a generated associations file records. The rest of its text follows from this.
 *
 * @param module the module blocks that lead to the file, and empty text for the root. Release 0.1.0
 *     recorded none.
 * @param provider the provider configuration, unless it is the default
 * @param entries the associations of every environment that the file serves
 * @param locations every resource that a generation has seen in the module, and every end outside
 * @param moves for each old address the new one, as the module writes them
 * @param absent the ends that a generation found missing from their environment, each with the
 *     number of unread blocks that the module then had for its type
 * @param groups the resource groups of NICs that it was generated for, as {@code
 *     subscription/group}, where the input told the subscription
 */
public record AssociationTables(
    Optional<String> module,
    Optional<String> provider,
    ImmutableList<Entry> entries,
    ImmutableSortedMap<EndName, Location> locations,
    ImmutableMap<TerraformAddress, TerraformAddress> moves,
    ImmutableSortedMap<EndName, Integer> absent,
    ImmutableSortedSet<String> groups) {
  public static final AssociationTables EMPTY =
      new AssociationTables(
          Optional.empty(),
          Optional.empty(),
          ImmutableList.of(),
          ImmutableSortedMap.of(),
          ImmutableMap.of(),
          ImmutableSortedMap.of(),
          ImmutableSortedSet.of());

  /** Tables that hold nothing but those entries. */
  public static AssociationTables of(Iterable<Entry> entries) {
    return new AssociationTables(
        EMPTY.module,
        EMPTY.provider,
        ImmutableList.copyOf(entries),
        EMPTY.locations,
        EMPTY.moves,
        EMPTY.absent,
        EMPTY.groups);
  }

  public AssociationTables withGroups(ImmutableSortedSet<String> newGroups) {
    return new AssociationTables(module, provider, entries, locations, moves, absent, newGroups);
  }

  // The names of the locals that hold the tables.
  public static final String MODULE = "aztopo_module";
  public static final String ENTRIES = "aztopo_entries";
  public static final String LEFT = "aztopo_left_to_others";
  public static final String BY_NAME = "aztopo_by_name";
  public static final String BY_ADDRESS = "aztopo_by_address";
  public static final String BY_ID = "aztopo_by_id";
  public static final String ABSENT = "aztopo_absent";
  public static final String GROUPS = "aztopo_groups";
}
