package io.github.aztopo.terraform.generate;

import static io.github.aztopo.terraform.syntax.AssociationKind.endOf;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.AssociationTables;
import io.github.aztopo.terraform.syntax.EndIndex;
import io.github.aztopo.terraform.syntax.EndName;
import io.github.aztopo.terraform.syntax.Entry;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What an earlier generation recorded, set against this input: which of it is here, and as what.
 */
final class Previous {
  private record Link(EndName nic, String ipConfiguration, EndName target, String pool) {}

  final AssociationTables tables;
  final EndIndex index;
  final List<String> problems = new ArrayList<>();

  /** The resource groups of the input's ends. */
  final Set<String> groups = new HashSet<>();

  private final Topology topology;
  private final Map<Ref<?>, EndName> generatedNames = new HashMap<>();
  private final Map<Link, Entry> entries = new HashMap<>();

  Previous(AssociationTables tables, Topology topology, ModulePath module) {
    this.tables = tables;
    this.topology = topology;
    this.index = new EndIndex(topology, module);
    for (EndName name : tables.locations().keySet()) {
      if (name.isGenerated()) {
        find(name).ifPresent(id -> generatedNames.put(id, name));
      }
    }
    index.all().forEach(end -> groups.add(nameOf(end.id()).group()));
    for (Entry entry : tables.entries()) {
      Link link =
          link(
              current(entry.nic()), entry.ipConfiguration(), current(entry.target()), entry.pool());
      Entry twin = entries.put(link, entry);
      if (twin != null) {
        problems.add(
            "The input does not tell the generated names that set "
                + twin
                + " apart from "
                + entry
                + ". Add --state FILE.");
      }
    }
  }

  private static Link link(EndName nic, String ipConfiguration, EndName target, String pool) {
    return new Link(
        nic, Names.fold(EndName.part(ipConfiguration)), target, Names.fold(EndName.part(pool)));
  }

  /** The resource of the input that a recorded name means. */
  Optional<Ref<?>> find(EndName name) {
    return index.find(name, tables.locations().get(name));
  }

  /** A name that was once generated stays so, although a state tells its text. */
  EndName nameOf(Ref<?> id) {
    EndName name = index.nameOf(id);
    return name.isGenerated() ? name : generatedNames.getOrDefault(id, name);
  }

  /** A recorded name as the next file writes it. */
  EndName current(EndName name) {
    return find(name).map(this::nameOf).orElse(name);
  }

  Optional<Entry> entryOf(Association association) {
    return entries.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(entries.get(link(association)));
  }

  private Link link(Association association) {
    return link(
        nameOf(association.nic()),
        AssociationKind.memberOf(association),
        nameOf(endOf(association.target())),
        AssociationKind.withinEnd(association.target()));
  }

  /** A key that is in a state must never change, so an association keeps the one that it has. */
  String keyOf(Association association) {
    return entryOf(association).map(Entry::key).orElseGet(() -> newKey(association));
  }

  private String newKey(Association association) {
    Link link = link(association);
    String key = path(link.nic(), link.ipConfiguration()) + "|" + path(link.target(), link.pool());
    return EndName.isGenerated(key) ? key : association.key();
  }

  private static String path(EndName end, String child) {
    return child.isEmpty() ? end.path() : end.path() + "/" + child;
  }

  /** An association that an entry stands for, if both its ends are here. */
  Optional<Association> resolve(Entry entry) {
    Optional<Ref<?>> target = find(entry.target());
    return find(entry.nic())
        .flatMap(nic -> target.map(found -> entry.associations(topology, nic, found)))
        .flatMap(associations -> associations.stream().findFirst())
        .filter(this::hasBothEnds);
  }

  boolean hasBothEnds(Association association) {
    return index.contains(association.nic())
        && index.contains(endOf(association.target()))
        && topology.status(association.target()) != RefStatus.DANGLING
        && topology.status(association.ipConfiguration()) != RefStatus.DANGLING;
  }

  /** For an association of another input, which may differ in telling subscriptions. */
  boolean hasNamesakesOfBothEnds(Association association) {
    return find(EndName.of(association.nic())).isPresent()
        && find(EndName.of(endOf(association.target()))).isPresent();
  }

  /** Whether anything ties an entry to the environment of this input. */
  boolean hasAnEnd(Entry entry) {
    return find(entry.nic()).isPresent()
        || find(entry.target()).isPresent()
        || entry.target().parent().flatMap(this::find).isPresent();
  }
}
