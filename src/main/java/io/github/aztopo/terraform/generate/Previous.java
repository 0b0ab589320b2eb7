package io.github.aztopo.terraform.generate;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.syntax.AssociationTables;
import io.github.aztopo.terraform.syntax.EndIndex;
import io.github.aztopo.terraform.syntax.EndName;
import io.github.aztopo.terraform.syntax.Entry;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What an earlier generation recorded, set against this input: which of it is here, and as what.
 */
final class Previous {
  private record Link(EndName nic, String ipConfiguration, EndName target) {}

  final AssociationTables tables;
  final EndIndex index;
  final List<String> problems = new ArrayList<>();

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
    for (Entry entry : tables.entries()) {
      Link link = link(current(entry.nic()), entry.ipConfiguration(), current(entry.target()));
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

  private static Link link(EndName nic, String ipConfiguration, EndName target) {
    return new Link(nic, Names.fold(EndName.part(ipConfiguration)), target);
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
        : Optional.ofNullable(
            entries.get(
                link(
                    nameOf(association.nic()),
                    association.ipConfiguration().name(),
                    nameOf(association.target()))));
  }

  /** A key that is in a state must never change, so an association keeps the one that it has. */
  String keyOf(Association association) {
    return entryOf(association).map(Entry::key).orElseGet(() -> newKey(association));
  }

  private String newKey(Association association) {
    EndName nic = nameOf(association.nic());
    EndName target = nameOf(association.target());
    String configuration = EndName.part(association.ipConfiguration().name());
    return nic.isGenerated() || target.isGenerated() || EndName.isGenerated(configuration)
        ? Names.fold(nic.path() + "/" + configuration + "|" + target.path())
        : association.key();
  }

  /** The association that an entry stands for, if both its ends are here. */
  Optional<Association> resolve(Entry entry) {
    Optional<Ref<?>> target = find(entry.target());
    return find(entry.nic())
        .flatMap(nic -> target.map(it -> entry.kind().join(nic, entry.ipConfiguration(), it)))
        .filter(this::hasBothEnds);
  }

  boolean hasBothEnds(Association association) {
    return index.contains(association.nic())
        && index.contains(association.target())
        && topology.status(association.ipConfiguration()) != RefStatus.DANGLING;
  }

  /** For an association of another input, which may differ in telling subscriptions. */
  boolean hasNamesakesOfBothEnds(Association association) {
    return find(EndName.of(association.nic())).isPresent()
        && find(EndName.of(association.target())).isPresent();
  }

  /** Whether anything ties an entry to the environment of this input. */
  boolean hasAnEnd(Entry entry) {
    return find(entry.nic()).isPresent()
        || find(entry.target()).isPresent()
        || entry.target().parent().flatMap(this::find).isPresent();
  }
}
