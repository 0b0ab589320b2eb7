package io.github.aztopo.terraform.generate;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.AssociationTables;
import io.github.aztopo.terraform.syntax.EndName;
import io.github.aztopo.terraform.syntax.EndType;
import io.github.aztopo.terraform.syntax.Entry;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.terraform.syntax.Hcl;
import io.github.aztopo.terraform.syntax.Location;
import io.github.aztopo.terraform.syntax.Location.ByAddress;
import io.github.aztopo.terraform.syntax.Location.ById;
import io.github.aztopo.terraform.syntax.Location.ByName;
import io.github.aztopo.terraform.syntax.Location.Occupant;
import io.github.aztopo.terraform.syntax.Slot;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The text of a generated associations file: its tables, then the code that reads them.
 *
 * <p>Terraform evaluates a whole resource for each reference to one of its instances, so each block
 * is read once, into maps. What decides {@code for_each} must be known before the first apply, so
 * it uses names and never IDs. Maps are probed with {@code can}, as a function would copy them.
 *
 * <p>{@link HandEdits} finds what a person added by writing a file's tables again. So a release
 * that changes a line here must go on accepting the old line there.
 */
final class AssociationsHcl {
  private static final String LOOKUP =
      """
      # The address of each resource in the tables that this environment has.
      aztopo_addresses = { for address, name in local.aztopo_names : name => address... }
      aztopo_found = merge(
        { for name, seen_at in local.aztopo_by_name : name => local.aztopo_addresses[name][0] if can(local.aztopo_addresses[name]) },
        { for name, one in local.aztopo_by_address : name => one.at if try(local.aztopo_names[one.at], null) == one.name && try(local.aztopo_names[one.parent_at], null) == one.parent },
        { for name, one in local.aztopo_by_id : name => name },
      )

      # What no generation has seen, and each missing resource whose address or name that has taken.
      aztopo_seen         = { for name, address in local.aztopo_found : address => name... if !can(local.aztopo_by_id[name]) }
      aztopo_unseen       = { for address, name in local.aztopo_names : address => name if !can(local.aztopo_seen[address]) && !can(local.aztopo_by_name[name]) }
      aztopo_unseen_names = { for address, name in local.aztopo_unseen : name => address... }
      aztopo_displaced = merge(
        { for name, seen_at in local.aztopo_by_name : name => true if !can(local.aztopo_found[name]) && anytrue([for at in seen_at : can(local.aztopo_unseen[at])]) },
        { for name, one in local.aztopo_by_address : name => true if !can(local.aztopo_found[name]) && (can(local.aztopo_unseen[one.at]) || can(local.aztopo_unseen_names[one.name])) },
      )

      # An entry is stale if an end is displaced while something ties the entry to this environment.
      # In an environment of which nothing has been seen, all are.
      aztopo_ties = merge(
        local.aztopo_found,
        { for name, one in local.aztopo_by_address : name => one.at if can(local.aztopo_addresses[one.parent]) || can(local.aztopo_unseen[one.parent_at]) },
      )
      aztopo_is_new = length(local.aztopo_seen) == 0 && length(local.aztopo_unseen) > 0
      aztopo_stale = { for kind, entries in local.aztopo_entries : kind => [
        for key, one in entries : key
        if local.aztopo_is_new || ((can(local.aztopo_displaced[one.nic]) || can(local.aztopo_displaced[one.target])) && (can(local.aztopo_ties[one.nic]) || can(local.aztopo_ties[one.target])))
      ] }

      # An end is missing if the other end or its resource group is here. It was deleted, or has moved to
      # a block that this file does not read. So it is lost if there are more such blocks than when a
      # generation found it absent.
      aztopo_scopes = { for name, address in local.aztopo_found : regex(":[^/]*", name) => true... }
      aztopo_missing = { for kind, entries in local.aztopo_entries : kind => concat(
        [for one in entries : one.nic if !can(local.aztopo_found[one.nic]) && (can(local.aztopo_ties[one.target]) || can(local.aztopo_scopes[regex(":[^/]*", one.nic)]))],
        [for one in entries : one.target if !can(local.aztopo_found[one.target]) && (can(local.aztopo_ties[one.nic]) || can(local.aztopo_scopes[regex(":[^/]*", one.target)]))],
      ) }
      aztopo_unread = { for tag in toset([for name in flatten(values(local.aztopo_missing)) : split(":", name)[0]]) : tag => length(fileset(path.module, JSON_FILES)) + length([
        for header in flatten([for name in fileset(path.module, NATIVE_FILES) : regexall(replace(local.aztopo_header, "TYPE", local.aztopo_types[tag]), file("${path.module}/${name}"))]) : header
        if !contains(local.aztopo_read, replace(header, GAP, "."))
      ]) }
      aztopo_header = HEADER
      aztopo_types  = TYPES
      aztopo_lost   = { for kind, names in local.aztopo_missing : kind => [for name in names : name if local.aztopo_unread[split(":", name)[0]] > try(local.aztopo_absent[name], 0)] }

      # The entries whose ends are both here, and one more key that stops the plan if any is stale.
      aztopo_keys = { for kind, entries in local.aztopo_entries : kind => merge(
        { for key, one in entries : key => true if can(local.aztopo_found[one.nic]) && can(local.aztopo_found[one.target]) },
        { for key in [STALE_KEY] : key => false if length(local.aztopo_stale[kind]) + length(local.aztopo_lost[kind]) > 0 },
      ) }
      aztopo_fits = { for name, address in local.aztopo_found : name => can(local.aztopo_by_address[name]) ? length(regexall(local.aztopo_by_address[name].id, lower(local.aztopo_ids[address]))) > 0 : true }
      aztopo_arguments = { for kind, entries in local.aztopo_entries : kind => { for key, one in entries : key => {
        nic_id           = can(one.nic_id) ? one.nic_id : local.aztopo_ids[local.aztopo_found[one.nic]]
        ip_configuration = try(one.ip_configuration, null)
        target_id        = can(one.target_id) ? one.target_id : "${local.aztopo_ids[local.aztopo_found[one.target]]}${can(one.pool) ? "/backendAddressPools/${one.pool}" : ""}"
        fits             = local.aztopo_fits[one.nic] && local.aztopo_fits[one.target]
      } if can(local.aztopo_keys[kind][key]) } }
      aztopo_has_parts = { for kind, entries in local.aztopo_entries : kind => { for key, one in entries : key => alltrue([
        for end, part in { nic = "ip_configuration", target = "pool" } : contains(local.aztopo_parts[local.aztopo_found[one[end]]], lower(one[part]))
        if can(one[part]) && can(local.aztopo_parts[local.aztopo_found[one[end]]])
      ]) } }
      aztopo_advice = "Generate the file again with aztopo associate, for this workspace and these variables. The associations were not generated for what stands here now: something was renamed, moved or deleted, or this is a new environment."
      """
          .replace("STALE_KEY", Hcl.quote(GeneratedFile.STALE_KEY))
          .replace("JSON_FILES", Hcl.quote(UnreadBlocks.JSON_FILES))
          .replace("NATIVE_FILES", Hcl.quote(UnreadBlocks.NATIVE_FILES))
          .replace("GAP", Hcl.quote("/" + UnreadBlocks.GAP + "/"))
          .replace("HEADER", Hcl.quote(UnreadBlocks.HEADER))
          .replace(
              "TYPES",
              Stream.of(EndType.values())
                  .map(type -> type.tag + " = " + Hcl.quote(type.blockType))
                  .collect(joining(", ", "{ ", " }")));

  /** The nested blocks that an entry names within an end. */
  private static final ImmutableMap<EndType, String> PARTS =
      ImmutableMap.of(EndType.NIC, "ip_configuration", EndType.APP_GATEWAY, "backend_address_pool");

  private final HclWriter hcl = new HclWriter();
  private final AssociationTables tables;
  private final ModulePath module;
  private final List<Entry> owned;

  private AssociationsHcl(AssociationTables tables, ModulePath module) {
    this.tables = tables;
    this.module = module;
    this.owned = tables.entries().stream().filter(Entry::isOwned).toList();
  }

  static String write(AssociationTables tables, ModulePath module) {
    return new AssociationsHcl(tables, module).write();
  }

  private String write() {
    hcl.comment(GeneratedFile.HEADER, "Change the mapping and generate it again.");
    hcl.gap().open("locals {");
    tables();
    hcl.close("}").gap().open("locals {");
    blocks();
    hcl.gap().lines(LOOKUP).close("}");
    for (AssociationKind kind : AssociationKind.values()) {
      resource(kind);
    }
    tables.moves().forEach((from, to) -> new Move(from, to).write(hcl));
    for (AssociationKind kind : AssociationKind.values()) {
      imports(kind);
    }
    return hcl.text();
  }

  private void tables() {
    hcl.attribute(AssociationTables.MODULE, Hcl.quote(tables.module().orElse("")));
    hcl.gap().comment("The associations of every environment. Each exists where both its ends do.");
    entries(AssociationTables.ENTRIES, owned);
    List<Entry> left = tables.entries().stream().filter(entry -> !entry.isOwned()).toList();
    if (!left.isEmpty()) {
      hcl.gap().comment("Derived too, but managed by other blocks.");
      entries(AssociationTables.LEFT, left);
    }
    hcl.gap().comment("What is found by its name under any key, and where it has stood.");
    locations(
        AssociationTables.BY_NAME,
        ByName.class,
        seen ->
            seen.getValue().slots().stream()
                .map(AssociationsHcl::quote)
                .collect(joining(", ", "[", "]")));
    hcl.gap().comment("What is found at one address, while the names there fit.");
    locations(
        AssociationTables.BY_ADDRESS, ByAddress.class, seen -> row(seen.getKey(), seen.getValue()));
    hcl.gap()
        .comment(
            "What this module does not declare. An ID does not follow its resource's removal.");
    locations(
        AssociationTables.BY_ID,
        ById.class,
        seen ->
            "{ id = "
                + quote(seen.getValue().id())
                + field("created_by", seen.getValue().createdBy())
                + " }");
    hcl.gap()
        .comment(
            "What a generation found absent, and how many blocks this file did not read then.");
    Map<String, String> absent = new LinkedHashMap<>();
    tables.absent().forEach((name, blocks) -> absent.put(name.toString(), blocks.toString()));
    table(AssociationTables.ABSENT, absent);
    if (!tables.groups().isEmpty()) {
      hcl.gap().comment("Where it was generated for. Groups of one name share their associations.");
      hcl.open(AssociationTables.GROUPS + " = [");
      tables.groups().forEach(group -> hcl.line(quote(group) + ","));
      hcl.close("]");
    }
  }

  private void entries(String table, List<Entry> entries) {
    hcl.open(table + " = {");
    for (AssociationKind kind : AssociationKind.values()) {
      Map<String, String> rows = new LinkedHashMap<>();
      entries.stream()
          .filter(entry -> entry.kind() == kind)
          .forEach(entry -> rows.put(entry.key(), row(entry)));
      table(kind.targetField, rows);
    }
    hcl.close("}");
  }

  private <T extends Location> void locations(
      String table, Class<T> sort, Function<Map.Entry<EndName, T>, String> row) {
    Map<String, String> rows = new LinkedHashMap<>();
    tables
        .locations()
        .forEach(
            (name, location) -> {
              if (sort.isInstance(location)) {
                rows.put(name.toString(), row.apply(Map.entry(name, sort.cast(location))));
              }
            });
    table(table, rows);
  }

  private void table(String name, Map<String, String> rows) {
    if (rows.isEmpty()) {
      hcl.attribute(name, "{}");
      return;
    }
    hcl.open(name + " = {");
    rows.forEach((key, row) -> hcl.attribute(Hcl.quote(key), row));
    hcl.close("}");
  }

  private static String row(Entry entry) {
    return "{ nic = "
        + quote(entry.nic())
        + field("ip_configuration", entry.ipConfiguration())
        + ", target = "
        + quote(entry.target())
        + field("pool", entry.pool())
        + field("nic_id", entry.nicId())
        + field("target_id", entry.targetId())
        + field("import_id", entry.importId())
        + field("left_to", entry.leftTo())
        + " }";
  }

  private static String row(EndName name, ByAddress place) {
    return "{ at = "
        + quote(place.own().slot())
        + ", name = "
        + quote(place.own().taggedName())
        + ", parent_at = "
        + place.parent().map(parent -> quote(parent.slot())).orElse("null")
        + ", parent = "
        + place.parent().map(parent -> quote(parent.taggedName())).orElse("null")
        + ", id = "
        + quote(name.idPattern())
        + " }";
  }

  private static String field(String name, String valueOrEmpty) {
    return field(name, Optional.of(valueOrEmpty).filter(text -> !text.isEmpty()));
  }

  private static String field(String name, Optional<String> value) {
    return value.map(text -> ", " + name + " = " + quote(text)).orElse("");
  }

  private static String quote(Object value) {
    return Hcl.quote(value.toString());
  }

  /** Reads the blocks in which the ends of the entries stand, and no others. */
  private void blocks() {
    SortedMap<String, Occupant> samples = blocksRead(owned.stream(), tables.locations());
    hcl.comment("What stands at each address. After deleting one of these blocks, generate again.");
    hcl.open("aztopo_names = merge(");
    samples.values().forEach(sample -> read(sample.slot(), one -> nameOf(one, sample)));
    hcl.line("{},").close(")").open("aztopo_ids = merge(");
    samples.values().forEach(sample -> read(sample.slot(), one -> one + ".id"));
    hcl.line("{ for name, one in local.aztopo_by_id : name => one.id },").close(")");
    hcl.open("aztopo_parts = merge(");
    for (Occupant sample : samples.values()) {
      String part = PARTS.get(sample.type());
      if (part != null) {
        read(sample.slot(), one -> "[for part in " + one + "." + part + " : lower(part.name)]");
      }
    }
    hcl.line("{},").close(")").open("aztopo_read = [");
    UnreadBlocks.headersOf(samples.keySet()).forEach(header -> hcl.line(quote(header) + ","));
    hcl.close("]");
  }

  /** The blocks that a file with these entries reads, each with one of its instances. */
  static SortedMap<String, Occupant> blocksRead(
      Stream<Entry> owned, Map<EndName, Location> locations) {
    SortedMap<String, Occupant> samples = new TreeMap<>();
    owned
        .flatMap(entry -> Stream.of(entry.nic(), entry.target()))
        .flatMap(name -> occupantsRead(name, locations.get(name)))
        .forEach(sample -> samples.putIfAbsent(sample.slot().block(), sample));
    return samples;
  }

  private static Stream<Occupant> occupantsRead(EndName name, @Nullable Location location) {
    if (location instanceof ByAddress place) {
      return Stream.concat(Stream.of(place.own()), place.parent().stream());
    }
    return location instanceof ByName named
        ? named.slots().stream().map(slot -> new Occupant(slot, name.type(), name.path()))
        : Stream.empty();
  }

  private void read(Slot slot, Function<String, String> value) {
    String block = slot.block();
    hcl.line(
        slot.key().isPresent()
            ? "{ for key, one in "
                + block
                + " : \""
                + block
                + "[${key}]\" => "
                + value.apply("one")
                + " },"
            : "{ " + Hcl.quote(block) + " = " + value.apply(block) + " },");
  }

  /** A sensitive name could not decide {@code for_each}, and the tables spell it out anyway. */
  private static String nameOf(String instance, Occupant sample) {
    String group = sample.anyGroup() ? Occupant.ANY : "${" + instance + ".resource_group_name}";
    String name = sample.anyName() ? Occupant.ANY : "${" + instance + ".name}";
    String path = sample.type().parent().isPresent() ? name : group + "/" + name;
    return "nonsensitive(sensitive(lower(\"" + sample.type().tag + ":" + path + "\")))";
  }

  /** Written even when empty, because a user's {@code depends_on} may name it. */
  private void resource(AssociationKind kind) {
    String arguments = "local.aztopo_arguments." + kind.targetField + "[each.key]";
    hcl.gap().openResource(kind.resourceType, GeneratedFile.OWN_NAME);
    tables.provider().ifPresent(provider -> hcl.attribute("provider", provider));
    hcl.attribute("for_each", "local.aztopo_keys." + kind.targetField)
        .gap()
        .attribute("network_interface_id", arguments + ".nic_id");
    if (!kind.joinsWholeNic()) {
      hcl.attribute("ip_configuration_name", arguments + ".ip_configuration");
    }
    hcl.attribute(kind.targetArgument, arguments + ".target_id");
    hcl.gap().open("lifecycle {").open("precondition {");
    hcl.attribute(
        "condition",
        "each.value ? "
            + arguments
            + ".fits && local.aztopo_has_parts."
            + kind.targetField
            + "[each.key] : false");
    hcl.attribute("error_message", "local.aztopo_advice").close("}").close("}");
    NavigableSet<String> calls = awaitedCalls(kind);
    if (!calls.isEmpty()) {
      hcl.gap()
          .comment("These create what the literal IDs name, so they must not depend on this block.")
          .attribute("depends_on", "[" + String.join(", ", calls) + "]");
    }
    hcl.close("}");
  }

  private NavigableSet<String> awaitedCalls(AssociationKind kind) {
    NavigableSet<String> calls = new TreeSet<>();
    for (Entry entry : owned) {
      for (EndName end : List.of(entry.nic(), entry.target())) {
        if (entry.kind() == kind && tables.locations().get(end) instanceof ById literal) {
          literal.createdBy().ifPresent(calls::add);
        }
      }
    }
    return calls;
  }

  private void imports(AssociationKind kind) {
    List<Entry> imported =
        owned.stream().filter(one -> one.kind() == kind && one.importId().isPresent()).toList();
    if (imported.isEmpty()) {
      return;
    }
    if (module.isRoot()) {
      hcl.gap()
          .open("import {")
          .attribute(
              "for_each",
              "{ for key, one in local.aztopo_entries.KIND : key => one.import_id if can(one.import_id) && can(local.aztopo_keys.KIND[key]) }"
                  .replace("KIND", kind.targetField))
          .attribute("to", kind.resourceType + "." + GeneratedFile.OWN_NAME + "[each.key]")
          .attribute("id", "each.value")
          .close("}");
      return;
    }
    HclWriter blocks = new HclWriter();
    for (Entry entry : imported) {
      TerraformAddress address =
          TerraformAddress.keyed(module, kind.resourceType, GeneratedFile.OWN_NAME, entry.key());
      blocks.gap().open("import {").attribute("to", address.toString());
      blocks.attribute("id", quote(entry.importId().orElseThrow())).close("}");
    }
    hcl.gap().comment("Copy these to the root module, the only one that may import:", "");
    blocks.text().lines().forEach(hcl::comment);
  }
}
