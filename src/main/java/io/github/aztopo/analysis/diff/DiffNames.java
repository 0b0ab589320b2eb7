package io.github.aztopo.analysis.diff;

import com.google.common.base.Suppliers;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.External;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Names that are unique across two topologies, so that a move between groups shows as one. */
public final class DiffNames {
  private final Supplier<Topology> everyId;

  public DiffNames(Topology before, Topology after) {
    everyId = Suppliers.memoize(() -> declareEveryId(List.of(before, after)));
  }

  private static Topology declareEveryId(List<Topology> topologies) {
    Set<Ref<?>> roots = new HashSet<>();
    for (Topology topology : topologies) {
      for (Resource resource : topology.resources()) {
        roots.add(resource.id().root());
        resource.references().forEach(reference -> roots.add(reference.root()));
      }
      for (Association association : topology.associations()) {
        roots.add(association.ipConfiguration().root());
        roots.add(association.target().root());
      }
    }
    Topology.Builder declarations = Topology.builder();
    roots.stream()
        .filter(root -> root.resourceGroup().isPresent() && !root.isUnknown())
        .forEach(root -> declarations.add(new External(root, Optional.empty())));
    return declarations.build();
  }

  public String of(Ref<?> id) {
    return everyId.get().displayName(id);
  }

  String of(Association association) {
    return of(association.ipConfiguration()) + " -> " + typed(association.target());
  }

  String typed(Ref<?> id) {
    return id.type() + " " + of(id);
  }
}
