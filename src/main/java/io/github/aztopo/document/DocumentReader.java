package io.github.aztopo.document;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.github.aztopo.layout.VmGroup;
import io.github.aztopo.model.External;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Turns a document, with its environment's values in place, into a topology. */
final class DocumentReader {
  /** How many values all the groups of a document may stand for. */
  static final long MAX_GROUP_VALUES = 10_000_000;

  private static final int MOST_PROBLEMS = 100;

  private final Node root;
  private final Topology.Builder topology = Topology.builder();
  private final Set<String> problems = new LinkedHashSet<>();

  private DocumentReader(Node root) {
    this.root = root;
  }

  static Topology read(Node root) {
    return new DocumentReader(root).read();
  }

  private Topology read() {
    ResourceReader resources =
        new ResourceReader(
            topology, root.find(Format.DEFAULTS).map(this::defaults).orElse(Scope.NONE));
    attempt(() -> root.find(Format.EXISTING).ifPresent(this::addExisting));
    Format.SECTIONS.forEach((section, type) -> each(section, entry -> resources.add(type, entry)));
    addGroups(resources);
    each(Format.ASSOCIATIONS, resources::addAssociations);
    attempt(
        () ->
            Format.items(root, Format.UNPLACED)
                .forEach(item -> topology.add(UnplacedFormat.read(item))));
    if (!problems.isEmpty()) {
      throw new InputException(List.copyOf(problems));
    }
    try {
      return topology.build();
    } catch (InputException e) {
      // One mistake in a group's template is made once for each member.
      throw new InputException(ImmutableSet.copyOf(e.problems()).asList());
    }
  }

  private Scope defaults(Node defaults) {
    defaults.only(Sets.union(Scope.FIELDS, Set.of(Format.TAGS)));
    Scope scope = Scope.NONE.narrowedBy(defaults);
    scope.subscription().ifPresent(topology::subscription);
    scope.resourceGroup().ifPresent(topology::resourceGroup);
    defaults
        .find(Format.TAGS)
        .ifPresent(
            tags -> tags.entries().forEach((name, value) -> topology.tag(name, value.text())));
    return scope;
  }

  private void addExisting(Node existing) {
    existing.only(Format.TYPES.keySet());
    Format.TYPES.forEach(
        (section, type) -> {
          for (Node id : Format.items(existing, section)) {
            topology.add(new External(Format.reference(type, id), Optional.of(id.origin())));
          }
        });
  }

  /** All groups are measured before any is expanded, so that too much is refused at once. */
  private void addGroups(ResourceReader resources) {
    List<GroupReader> groups = new ArrayList<>();
    each(Format.VM_GROUPS, entry -> groups.add(new GroupReader(entry, resources)));
    if (groups.stream().mapToLong(GroupReader::count).sum() > VmGroup.MAX_COUNT
        || groups.stream().mapToLong(GroupReader::expandedSize).sum() > MAX_GROUP_VALUES) {
      throw root.get(Format.VM_GROUPS)
          .error(
              "The groups come to more than "
                  + VmGroup.MAX_COUNT
                  + " VMs or "
                  + MAX_GROUP_VALUES
                  + " values. Lower the counts, or split the document.");
    }
    groups.forEach(group -> attempt(group::addToTopology));
  }

  private void each(String section, Consumer<Node> reading) {
    attempt(
        () -> Format.named(root, section).forEach(entry -> attempt(() -> reading.accept(entry))));
  }

  /** Notes a failure and goes on, so that one run reports the mistakes of many resources. */
  private void attempt(Runnable reading) {
    try {
      if (problems.size() < MOST_PROBLEMS) {
        reading.run();
      }
    } catch (InputException e) {
      problems.addAll(e.problems());
    }
  }
}
