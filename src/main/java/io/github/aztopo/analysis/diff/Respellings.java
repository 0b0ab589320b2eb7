package io.github.aztopo.analysis.diff;

import io.github.aztopo.analysis.DiffWarning;
import io.github.aztopo.analysis.DiffWarning.Kind;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds names whose letter case changes, which is nothing to Azure but a rename to azurerm. */
final class Respellings {
  private Respellings() {}

  static List<DiffWarning> between(Topology before, Topology after, DiffNames names) {
    List<DiffWarning> warnings = new ArrayList<>();
    Map<String, DiffWarning> byGroup = new LinkedHashMap<>();
    Set<String> groupsKept = new HashSet<>();
    for (Resource now : after.resources()) {
      Resource then = before.find(now.id()).orElse(null);
      if (then == null || then.external() || now.external()) {
        continue;
      }
      if (!then.name().equals(now.name())) {
        warnings.add(warning(now.id(), "The " + names.typed(now.id()), then.name(), "it"));
      }
      String group = now.id().resourceGroup().orElseThrow();
      String oldGroup = then.id().resourceGroup().orElseThrow();
      if (group.equals(oldGroup)) {
        groupsKept.add(Names.fold(group));
      } else {
        byGroup.computeIfAbsent(
            Names.fold(group),
            unused ->
                warning(now.id(), "The resource group " + group, oldGroup, "all that is in it"));
      }
    }
    // Azure itself spells a group differently in the IDs of some of its resources.
    byGroup.keySet().removeAll(groupsKept);
    warnings.addAll(byGroup.values());
    return warnings;
  }

  private static DiffWarning warning(Ref<?> id, String subject, String old, String affected) {
    return new DiffWarning(
        Kind.RESPELLED,
        id,
        subject
            + " was spelled "
            + old
            + ". Terraform compares letter case, and may replace "
            + affected
            + ". Keep the old spelling.");
  }
}
