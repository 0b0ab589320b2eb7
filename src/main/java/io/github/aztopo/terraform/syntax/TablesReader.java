package io.github.aztopo.terraform.syntax;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.github.aztopo.terraform.syntax.Literals.field;
import static io.github.aztopo.terraform.syntax.Literals.items;
import static io.github.aztopo.terraform.syntax.Literals.optionalField;
import static io.github.aztopo.terraform.syntax.Literals.parsed;
import static io.github.aztopo.terraform.syntax.Literals.text;
import static io.github.aztopo.terraform.syntax.Literals.unexpected;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.primitives.Ints;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.syntax.Expression.Item;
import io.github.aztopo.terraform.syntax.Location.Occupant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Takes the tables out of a parsed associations file. */
final class TablesReader {
  private final Map<String, Expression> locals;
  // A merge conflict can list a key twice.
  private final Map<TerraformAddress, Entry> entries = new LinkedHashMap<>();
  private final Map<EndName, Location> locations = new TreeMap<>();

  private TablesReader(Map<String, Expression> locals) {
    this.locals = locals;
  }

  static AssociationTables read(Body body) {
    Map<String, Expression> locals = Literals.locals(body);
    return locals.containsKey(AssociationTables.ENTRIES)
        ? new TablesReader(locals).tables(body)
        : new FirstFormatReader(body).tables();
  }

  private AssociationTables tables(Body body) {
    for (Item row : rows(AssociationTables.BY_NAME)) {
      locations.put(
          name(row.key()),
          new Location.ByName(
              Literals.elements(row.value()).stream()
                  .map(slot -> parsed(slot, Slot::parse))
                  .collect(toImmutableList())));
    }
    for (Item row : rows(AssociationTables.BY_ADDRESS)) {
      locations.put(name(row.key()), byAddress(name(row.key()), row.value()));
    }
    for (Item row : rows(AssociationTables.BY_ID)) {
      Optional<String> createdBy =
          optionalField(row.value(), "created_by")
              .map(call -> parsed(call, TerraformAddress.ModulePath::parse).toString());
      locations.put(name(row.key()), new Location.ById(text(field(row.value(), "id")), createdBy));
    }
    for (AssociationKind kind : AssociationKind.values()) {
      for (String table : List.of(AssociationTables.ENTRIES, AssociationTables.LEFT)) {
        Optional.ofNullable(locals.get(table))
            .flatMap(kinds -> optionalField(kinds, kind.targetField))
            .ifPresent(rows -> items(rows).forEach(row -> addEntry(kind, row)));
      }
    }
    return new AssociationTables(
        Optional.of(
            Optional.ofNullable(locals.get(AssociationTables.MODULE))
                .map(Literals::text)
                .orElse("")),
        provider(body),
        ImmutableList.copyOf(entries.values()),
        ImmutableSortedMap.copyOf(locations),
        moves(body),
        absent(),
        groups());
  }

  private ImmutableSortedMap<EndName, Integer> absent() {
    Map<EndName, Integer> absent = new TreeMap<>();
    for (Item row : rows(AssociationTables.ABSENT)) {
      Integer blocks =
          row.value() instanceof Expression.NumberLiteral number
              ? Ints.tryParse(number.value().toString())
              : null;
      if (blocks == null) {
        throw unexpected(row.value());
      }
      absent.put(name(row.key()), blocks);
    }
    return ImmutableSortedMap.copyOf(absent);
  }

  private ImmutableSortedSet<String> groups() {
    Expression groups = locals.get(AssociationTables.GROUPS);
    return groups == null
        ? ImmutableSortedSet.of()
        : ImmutableSortedSet.copyOf(
            Literals.elements(groups).stream().map(Literals::text).toList());
  }

  private List<Item> rows(String table) {
    return locals.containsKey(table) ? items(locals.get(table)) : List.of();
  }

  private static EndName name(Expression expression) {
    return parsed(expression, EndName::parse);
  }

  private static String part(Expression name) {
    if (text(name).isBlank() || text(name).contains("/")) {
      throw unexpected(name);
    }
    return text(name);
  }

  private static Location byAddress(EndName name, Expression row) {
    Optional<Occupant> parent =
        name.type()
            .parent()
            .filter(type -> optionalField(row, "parent").isPresent())
            .map(type -> occupant(type, field(row, "parent_at"), field(row, "parent")));
    return new Location.ByAddress(
        occupant(name.type(), field(row, "at"), field(row, "name")), parent);
  }

  private static Occupant occupant(EndType type, Expression slot, Expression name) {
    String tagged = text(name);
    return new Occupant(parsed(slot, Slot::parse), type, tagged.substring(tagged.indexOf(':') + 1));
  }

  private void addEntry(AssociationKind kind, Item item) {
    Expression row = item.value();
    Entry entry =
        new Entry(
            kind,
            text(item.key()),
            name(field(row, "nic")),
            kind.joinsWholeNic() ? "" : part(field(row, "ip_configuration")),
            name(field(row, "target")),
            kind.targetType().isInline() ? part(field(row, "pool")) : "",
            optionalField(row, "nic_id").map(Literals::text),
            optionalField(row, "target_id").map(Literals::text),
            optionalField(row, "import_id").map(Literals::text),
            optionalField(row, "left_to")
                .map(to -> parsed(to, TerraformAddress::parse).toString()));
    boolean located = locations.containsKey(entry.nic()) && locations.containsKey(entry.target());
    if (entry.nic().type() != EndType.NIC
        || entry.target().type() != kind.endType
        || (entry.isOwned() && !located)) {
      throw unexpected(row);
    }
    entries.put(entry.address(), entry);
  }

  static Optional<String> provider(Body body) {
    return body.blocks("resource").stream()
        .flatMap(block -> block.body().argument("provider").stream())
        .flatMap(provider -> Literals.reference(provider).stream())
        .findFirst();
  }

  /** The moves that end, directly or through others, at an address that the file owns. */
  static ImmutableMap<TerraformAddress, TerraformAddress> moves(Body body) {
    Map<TerraformAddress, TerraformAddress> all = new LinkedHashMap<>();
    for (Block block : body.blocks("moved")) {
      Literals.address(block.body(), "from")
          .ifPresent(
              from -> Literals.address(block.body(), "to").ifPresent(to -> all.put(from, to)));
    }
    ImmutableMap.Builder<TerraformAddress, TerraformAddress> own = ImmutableMap.builder();
    all.forEach(
        (from, to) -> {
          TerraformAddress last = to;
          for (int step = 0; step < all.size() && all.containsKey(last); step++) {
            last = all.get(last);
          }
          if (GeneratedFile.owns(last) && last.key().isPresent()) {
            own.put(from, to);
          }
        });
    return own.buildOrThrow();
  }
}
