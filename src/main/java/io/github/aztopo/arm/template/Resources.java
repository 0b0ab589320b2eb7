package io.github.aztopo.arm.template;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.primitives.Ints;
import io.github.aztopo.text.Names;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The resources of one deployment, under the names that {@code reference()} and {@code dependsOn}
 * use.
 */
final class Resources {
  private final List<Declaration> declarations;
  private final Map<String, Declaration> bySymbol = new HashMap<>();
  private @Nullable SetMultimap<String, ResourceInstance> byName;

  Resources(Deployment deployment) {
    declarations = Declaration.in(deployment.template().json(), deployment, Optional.empty());
    declarations.stream()
        .filter(declaration -> !declaration.symbol().isEmpty())
        .forEach(declaration -> bySymbol.put(declaration.symbol(), declaration));
  }

  List<Declaration> declarations() {
    return declarations;
  }

  /** The instances with this symbolic name, loop name, name, or whole or partial ID. */
  Collection<ResourceInstance> named(String name) {
    int bracket = name.indexOf('[');
    Declaration declaration = bySymbol.get(bracket < 0 ? name : name.substring(0, bracket));
    if (declaration != null) {
      List<ResourceInstance> instances = declaration.instances();
      if (bracket < 0) {
        return instances;
      }
      Integer index =
          name.endsWith("]") ? Ints.tryParse(name.substring(bracket + 1, name.length() - 1)) : null;
      return index == null || index < 0 || index >= instances.size()
          ? List.of()
          : List.of(instances.get(index));
    }
    if (byName == null) {
      byName = LinkedHashMultimap.create();
      index(declarations, byName);
    }
    return List.copyOf(byName.get(Names.fold(name)));
  }

  private static void index(
      List<Declaration> declarations, SetMultimap<String, ResourceInstance> index) {
    for (Declaration declaration : declarations) {
      for (ResourceInstance instance :
          Attempts.optional(declaration::instances).orElse(List.of())) {
        Attempts.optional(() -> names(instance))
            .ifPresent(names -> names.forEach(name -> index.put(Names.fold(name), instance)));
        index(instance.children(), index);
      }
    }
  }

  private static List<String> names(ResourceInstance instance) {
    String id = instance.id();
    String name = instance.name();
    return List.of(
        id,
        id.replaceFirst("^.*/providers/", ""),
        instance.declaration().type() + "/" + name,
        name,
        name.substring(name.lastIndexOf('/') + 1),
        instance.declaration().loopName());
  }
}
