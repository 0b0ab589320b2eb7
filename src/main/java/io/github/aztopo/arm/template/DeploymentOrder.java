package io.github.aztopo.arm.template;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.graph.Traverser;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells which of two requests for one resource Azure gets last, from {@code dependsOn} and from the
 * dependencies that {@code reference()} and {@code list...()} imply.
 */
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
        new ArrayList<>(
            Keys.find(resource.json(), "dependsOn")
                .flatMap(
                    node -> Attempts.optional(() -> place.items(resource.scope().evaluate(node))))
                .orElse(List.of()));
    addReferenced(resource, resource.json(), names);
    List<ResourceInstance> dependencies = new ArrayList<>();
    for (Lazy name : names) {
      Attempts.optional(() -> siblings.named(place.text(name.get(place))))
          .ifPresent(dependencies::addAll);
    }
    place.limits().step(1L + dependencies.size());
    return dependencies;
  }

  /** Adds the names of the resources that the expressions in this part of a resource read. */
  private static void addReferenced(ResourceInstance resource, Node part, List<Lazy> names) {
    resource.place().limits().step(1);
    if (part.isMap()) {
      for (Node field : part.entries().values()) {
        if (!isDeployedApart(resource, part, field)) {
          addReferenced(resource, field, names);
        }
      }
    } else if (part.isList()) {
      part.list().forEach(item -> addReferenced(resource, item, names));
    } else if (ExpressionParser.isBracketed(part.textOrEmpty())) {
      Attempts.optional(() -> resource.declaration().deployment().parse(part))
          .ifPresent(expression -> addReferenced(resource, expression, names));
    }
  }

  /** A child resource has its own dependencies, and a template in inner scope its own names. */
  private static boolean isDeployedApart(ResourceInstance resource, Node holder, Node field) {
    return field.name().equalsIgnoreCase("template")
        ? NestedDeployments.hasInnerScope(holder, resource.declaration().deployment())
        : field.name().equalsIgnoreCase("resources") && Keys.find(holder, "type").isPresent();
  }

  private static void addReferenced(
      ResourceInstance resource, Expression expression, List<Lazy> names) {
    resource.place().limits().step(1);
    if (expression instanceof Expression.Access access) {
      addReferenced(resource, access.target(), names);
      addReferenced(resource, access.key(), names);
    } else if (expression instanceof Expression.Invocation call) {
      boolean reads = call.function().startsWith("reference") || call.function().startsWith("list");
      if (reads && !call.arguments().isEmpty()) {
        names.add(
            Lazy.from(() -> resource.scope().evaluate(call.arguments().get(0), resource.place())));
      }
      call.arguments().forEach(argument -> addReferenced(resource, argument, names));
    }
  }
}
