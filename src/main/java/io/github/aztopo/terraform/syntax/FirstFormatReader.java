package io.github.aztopo.terraform.syntax;

import static io.github.aztopo.terraform.syntax.Literals.field;
import static io.github.aztopo.terraform.syntax.Literals.items;
import static io.github.aztopo.terraform.syntax.Literals.parsed;
import static io.github.aztopo.terraform.syntax.Literals.text;
import static io.github.aztopo.terraform.syntax.Literals.unexpected;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.syntax.Expression.Item;
import io.github.aztopo.model.InputException;
import io.github.aztopo.terraform.syntax.Location.Occupant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Takes the tables out of a file that release 0.1.0 wrote. Its entries give each end as an address
 * or as the label of a literal ID, and only their keys tell the names.
 */
final class FirstFormatReader {
  private final Body body;
  private final Map<String, Expression> locals;
  private final Map<String, String> literalIds = new HashMap<>();
  private final Map<TerraformAddress, String> imports = new HashMap<>();
  private final Map<TerraformAddress, Entry> entries = new LinkedHashMap<>();
  private final Map<EndName, Location> locations = new TreeMap<>();

  FirstFormatReader(Body body) {
    this.body = body;
    this.locals = Literals.locals(body);
  }

  AssociationTables tables() {
    for (Expression source : local("aztopo_ids").children()) {
      if (source instanceof Expression.ObjectLiteral map) {
        for (Item item : map.items()) {
          item.value().literal().ifPresent(id -> literalIds.put(text(item.key()), id));
        }
      }
    }
    for (Block block : body.blocks("import")) {
      Optional<String> id = block.body().argument("id").flatMap(Expression::literal);
      Literals.address(block.body(), "to").ifPresent(to -> id.ifPresent(it -> imports.put(to, it)));
    }
    for (AssociationKind kind : List.of(AssociationKind.POOL, AssociationKind.NAT_RULE)) {
      Expression table = local("aztopo_" + kind.targetField + "_associations");
      for (Item row :
          items(table instanceof Expression.For all ? all.loop().collection() : table)) {
        addEntry(kind, row);
      }
    }
    return new AssociationTables(
        Optional.empty(),
        TablesReader.provider(body),
        ImmutableList.copyOf(entries.values()),
        ImmutableSortedMap.copyOf(locations),
        TablesReader.moves(body),
        ImmutableSortedMap.of(),
        ImmutableSortedSet.of());
  }

  private Expression local(String name) {
    Expression value = locals.get(name);
    if (value == null) {
      throw new InputException("The generated file has lost its tables.");
    }
    return value;
  }

  private void addEntry(AssociationKind kind, Item row) {
    Entry named = Entry.ofKey(kind, text(row.key())).orElseThrow(() -> unexpected(row.key()));
    TerraformAddress address = named.address();
    EndName nic = named.nic();
    EndName target = named.target();
    entries.put(
        address,
        new Entry(
            kind,
            named.key(),
            nic,
            text(field(row.value(), "ip_configuration")),
            target,
            "",
            locate(kind, nic, field(row.value(), "nic")),
            locate(kind, target, field(row.value(), kind.targetField)),
            Optional.ofNullable(imports.get(address)),
            Optional.empty()));
  }

  /** Records where an end is, and returns its ID if the entry spells that out. */
  private Optional<String> locate(AssociationKind kind, EndName name, Expression label) {
    String id = literalIds.get(text(label));
    if (id != null) {
      locations.putIfAbsent(name, new Location.ById(id, awaitedModule(kind)));
      return Optional.of(id);
    }
    Slot slot = parsed(label, Slot::parse);
    locations.put(
        name,
        name.parent().isEmpty()
            ? new Location.ByName(ImmutableList.of(slot))
            : new Location.ByAddress(
                new Occupant(slot, name.type(), name.parts().get(2)), Optional.empty()));
    return Optional.empty();
  }

  /** The file does not say which ID each module call creates, so any one stands for them all. */
  private Optional<String> awaitedModule(AssociationKind kind) {
    return body.blocks("resource").stream()
        .filter(block -> block.labels().contains(kind.resourceType))
        .flatMap(block -> block.body().argument("depends_on").stream())
        .flatMap(list -> list.children().stream())
        .flatMap(element -> Literals.reference(element).stream())
        .filter(reference -> reference.startsWith("module."))
        .findFirst();
  }
}
