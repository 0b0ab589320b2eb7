package io.github.aztopo.arm.template;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.graph.Traverser;
import java.util.ArrayList;
import java.util.List;

/** Tells which of two requests for one resource Azure gets last, from {@code dependsOn}. */
final class DeploymentOrder {
  private DeploymentOrder() {}

  /** Whether one resource is deployed only after another, directly or through others. */
  static boolean waitsFor(ResourceInstance later, ResourceInstance earlier) {
    // Both belong to the deployment in which their chains of callers part.
    List<ResourceInstance> laterChain = Lists.reverse(later.callers());
    List<ResourceInstance> earlierChain = Lists.reverse(earlier.callers());
    for (int level = 0; level < Math.min(laterChain.size(), earlierChain.size()); level++) {
      if (!laterChain.get(level).equals(earlierChain.get(level))) {
        return Iterables.contains(
            Traverser.forGraph(DeploymentOrder::dependencies).breadthFirst(laterChain.get(level)),
            earlierChain.get(level));
      }
    }
    return false;
  }

  private static List<ResourceInstance> dependencies(ResourceInstance resource) {
    Place place = resource.place();
    Resources siblings = resource.declaration().deployment().resources();
    List<Lazy> names =
        Keys.find(resource.json(), "dependsOn")
            .flatMap(node -> Attempts.optional(() -> place.items(resource.scope().evaluate(node))))
            .orElse(List.of());
    List<ResourceInstance> dependencies = new ArrayList<>();
    for (Lazy name : names) {
      Attempts.optional(() -> siblings.named(place.text(name.get(place))))
          .ifPresent(dependencies::addAll);
    }
    place.limits().step(1L + dependencies.size());
    return dependencies;
  }
}
