package io.github.aztopo.terraform.syntax;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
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
 */
public record AssociationTables(
    Optional<String> module,
    Optional<String> provider,
    ImmutableList<Entry> entries,
    ImmutableSortedMap<EndName, Location> locations,
    ImmutableMap<TerraformAddress, TerraformAddress> moves) {
  public static final AssociationTables EMPTY =
      new AssociationTables(
          Optional.empty(),
          Optional.empty(),
          ImmutableList.of(),
          ImmutableSortedMap.of(),
          ImmutableMap.of());

  /** Tables that hold nothing but those entries. */
  public static AssociationTables of(Iterable<Entry> entries) {
    return new AssociationTables(
        EMPTY.module, EMPTY.provider, ImmutableList.copyOf(entries), EMPTY.locations, EMPTY.moves);
  }

  // The names of the locals that hold the tables.
  public static final String MODULE = "aztopo_module";
  public static final String ENTRIES = "aztopo_entries";
  public static final String LEFT = "aztopo_left_to_others";
  public static final String BY_NAME = "aztopo_by_name";
  public static final String BY_ADDRESS = "aztopo_by_address";
  public static final String BY_ID = "aztopo_by_id";
}
