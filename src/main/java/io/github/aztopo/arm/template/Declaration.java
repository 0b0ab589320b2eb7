package io.github.aztopo.arm.template;

import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One entry under {@code resources}, which its {@code copy} loop may repeat. */
final class Declaration {
  private static final String DEPLOYMENTS = "microsoft.resources/deployments";

  private final Node json;
  private final String symbol;
  private final int position;
  private final Deployment deployment;
  private final Optional<ResourceInstance> parent;
  private final Scope scope;
  private @Nullable List<ResourceInstance> instances;

  /**
   * Takes the symbolic name, which is empty before language version 2.0, and the resource inside
   * which this is written.
   */
  private Declaration(
      Node json,
      String symbol,
      int position,
      Deployment deployment,
      Optional<ResourceInstance> parent) {
    this.json = json;
    this.symbol = symbol;
    this.position = position;
    this.deployment = deployment;
    this.parent = parent;
    this.scope = parent.map(ResourceInstance::scope).orElse(deployment.scope());
  }

  /** The entries of a template or of a resource. */
  static List<Declaration> in(
      Node holder, Deployment deployment, Optional<ResourceInstance> parent) {
    List<Declaration> declarations = new ArrayList<>();
    Optional<Node> section =
        Keys.find(holder, "predictedResources").or(() -> Keys.find(holder, "resources"));
    if (section.isPresent()) {
      boolean symbolic = section.get().isMap();
      for (Node entry : symbolic ? section.get().entries().values() : section.get().list()) {
        deployment.limits().elements(4);
        declarations.add(
            new Declaration(
                entry, symbolic ? entry.name() : "", declarations.size(), deployment, parent));
      }
    }
    return declarations;
  }

  Node json() {
    return json;
  }

  String symbol() {
    return symbol;
  }

  /** The symbolic name, or else the place in the list. */
  String label() {
    return parent.map(above -> above.path() + ".").orElse("")
        + (symbol.isEmpty() ? "resources[" + position + "]" : symbol);
  }

  Deployment deployment() {
    return deployment;
  }

  Optional<ResourceInstance> parent() {
    return parent;
  }

  Scope scope() {
    return scope;
  }

  /** The full type, such as {@code Microsoft.Network/virtualNetworks/subnets}. */
  String type() {
    Node written = Keys.require(json, "type");
    String type = scope.at(written).knownText(scope.evaluate(written));
    return parent.isEmpty() || hasNamespace(type)
        ? type
        : parent.get().declaration().type() + "/" + type;
  }

  private static boolean hasNamespace(String type) {
    int dot = type.indexOf('.');
    return dot >= 0 && dot < type.indexOf('/');
  }

  boolean isDeployment() {
    return type().equalsIgnoreCase(DEPLOYMENTS);
  }

  /** Whether it only refers to a resource that is deployed elsewhere. */
  boolean isExisting() {
    return Keys.word(json, "existing").equals("true");
  }

  Optional<Node> loop() {
    return deployment.template().isSnapshot() ? Optional.empty() : Keys.find(json, "copy");
  }

  /** The name of its loop, or else empty text. */
  String loopName() {
    return loop().flatMap(loop -> Keys.find(loop, "name")).map(scope::text).orElse("");
  }

  /** Its instances, whatever their conditions. Unknown if their count is. */
  List<ResourceInstance> instances() {
    if (instances == null) {
      instances = expand();
    }
    return instances;
  }

  private List<ResourceInstance> expand() {
    long count = loop().map(scope::count).orElse(1L);
    deployment.limits().instances(count);
    if (loop().isEmpty()) {
      return List.of(new ResourceInstance(this, scope, ""));
    }
    String name = loopName();
    return IntStream.range(0, (int) count)
        .mapToObj(
            index ->
                new ResourceInstance(
                    this, scope.inLoop("", index).inLoop(name, index), "[" + index + "]"))
        .toList();
  }

  /** One instance that stands for however many there are. Its loop index is unknown. */
  ResourceInstance anyInstance(UnknownException count) {
    deployment.limits().instances(1);
    Lazy index =
        Lazy.from(
            () -> {
              throw count;
            });
    return new ResourceInstance(
        this,
        scope.with(Scope.Kind.LOOP_INDEX, "", index).with(Scope.Kind.LOOP_INDEX, loopName(), index),
        "[*]");
  }
}
