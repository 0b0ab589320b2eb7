package io.github.aztopo.model;

import io.github.aztopo.plumbing.ModelAccess;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Gives the rest of the module what is private to this package. */
final class PackageAccess extends ModelAccess {
  @Override
  public void skip(Topology.Builder topology, String type, int count) {
    topology.draft.skipped.add(type, count);
  }

  @Override
  public void warn(Topology.Builder topology, String warning) {
    topology.draft.warnings.add(warning);
  }

  @Override
  public Topology withoutUnplaced(Topology topology, Predicate<Unplaced> removed) {
    return topology.withoutUnplaced(removed);
  }

  @Override
  public Topology merge(
      List<Topology> inputs, BiFunction<Resource, Resource, List<String>> differences) {
    return Merging.merge(inputs, differences);
  }

  @Override
  public Association withAzureId(Association association, String azureId) {
    return ((ImmutableAssociation) association).withAzureId(azureId);
  }

  @Override
  public Association withRule(Association association, String rule) {
    return ((ImmutableAssociation) association).withRule(rule);
  }
}
