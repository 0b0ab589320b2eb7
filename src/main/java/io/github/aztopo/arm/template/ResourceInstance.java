package io.github.aztopo.arm.template;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import io.github.aztopo.arm.template.Value.Int;
import io.github.aztopo.arm.template.Value.Null;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.text.Hole;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One resource that a declaration makes. */
final class ResourceInstance {
  private final Declaration declaration;
  private final Scope scope;
  private final String index;
  private final Lazy name = Lazy.from(() -> new Text(fullName()));
  private final Lazy id = Lazy.from(() -> new Text(fullId()));
  private final Lazy body;
  private @Nullable List<Declaration> children;
  private @Nullable Deployment nested;

  /** Takes its index in brackets, or empty text if it is in no loop. */
  ResourceInstance(Declaration declaration, Scope scope, String index) {
    this.declaration = declaration;
    this.scope = scope;
    this.index = index;
    this.body = scope.later(declaration.json());
  }

  Declaration declaration() {
    return declaration;
  }

  Scope scope() {
    return scope;
  }

  Node json() {
    return declaration.json();
  }

  Place place() {
    return scope.at(json());
  }

  /** Its symbolic name with its index, as {@code reference()} and {@code dependsOn} give it. */
  String symbol() {
    return declaration.symbol() + index;
  }

  /** Tells it from every other instance in the input, without evaluating anything. */
  String path() {
    return Lists.reverse(callers()).stream()
        .map(resource -> resource.declaration.label() + resource.index)
        .collect(joining("."));
  }

  /** This resource, and the nested deployments that lead to it, from the inside out. */
  List<ResourceInstance> callers() {
    List<ResourceInstance> chain = new ArrayList<>();
    for (Optional<ResourceInstance> next = Optional.of(this);
        next.isPresent();
        next = next.get().declaration.deployment().caller()) {
      chain.add(next.get());
    }
    return chain;
  }

  /** Whether its {@code condition} holds. */
  boolean isDeployed() {
    return Keys.find(json(), "condition")
        .map(node -> scope.at(node).bool(scope.evaluate(node)))
        .orElse(true);
  }

  /** Its name, with those of its parents in front. */
  String name() {
    return place().text(name.get(place()));
  }

  String id() {
    return place().text(id.get(place()));
  }

  /** All that is written for it. */
  Lazy body() {
    return body;
  }

  /** The resources that are written inside it. Its condition does not extend to them. */
  List<Declaration> children() {
    if (children == null) {
      children = Declaration.in(json(), declaration.deployment(), Optional.of(this));
    }
    return children;
  }

  /** The deployment that it starts, given that it {@linkplain Declaration#isDeployment is one}. */
  Deployment nested() {
    if (nested == null) {
      nested = NestedDeployments.start(this);
    }
    return nested;
  }

  /** Where it goes: a nested deployment and an existing resource may name another place. */
  Target target() {
    Target outer = declaration.deployment().target();
    Optional<String> subscription = textAt("subscriptionId");
    Optional<String> group = textAt("resourceGroup");
    if (subscription.isEmpty() && group.isEmpty()) {
      return outer;
    }
    Target place =
        new Target(
            subscription.orElse(outer.subscription()),
            group,
            Keys.find(json(), "location").map(scope::later).orElse(outer.location()));
    if (place.id().equalsIgnoreCase(outer.id())) {
      return outer;
    }
    return group.isEmpty()
        ? place
        : new Target(
            place.subscription(), group, Lazy.from(() -> locationOfGroup(place.id(), group.get())));
  }

  private Value locationOfGroup(String id, String group) {
    for (ResourceInstance caller : callers()) {
      for (ResourceInstance declared : caller.declaration.deployment().resources().named(id)) {
        Optional<Node> location = Keys.find(declared.json(), "location");
        if (location.isPresent() && declared.isDeployed()) {
          return declared.scope.evaluate(location.get());
        }
      }
    }
    return new Text(
        Hole.of("resourceGroup(" + Holes.replace(group, Hole::label) + ").location").marker());
  }

  private Optional<String> textAt(String key) {
    return Keys.find(json(), key)
        .map(scope::evaluate)
        .filter(value -> value != Null.NULL)
        .map(place()::text)
        .filter(text -> !text.isEmpty());
  }

  private String fullName() {
    Value written = scope.evaluate(Keys.require(json(), "name"));
    String own =
        written instanceof Int ? JsonValues.print(written, place()) : place().text(written);
    boolean whole = slashes(own) >= slashes(declaration.type()) - 1;
    return whole || declaration.parent().isEmpty()
        ? own
        : declaration.parent().get().name() + "/" + own;
  }

  private static int slashes(String text) {
    return CharMatcher.is('/').countIn(text);
  }

  private String fullId() {
    Optional<String> stated =
        declaration.deployment().template().isSnapshot() ? textAt("id") : Optional.empty();
    if (stated.isPresent()) {
      return stated.get();
    }
    return declaration.type().equalsIgnoreCase("Microsoft.Resources/resourceGroups")
        ? target().subscriptionId() + "/resourceGroups/" + name()
        : ResourceIds.of(target().id(), declaration.type(), name(), place());
  }
}
