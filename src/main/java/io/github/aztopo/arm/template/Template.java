package io.github.aztopo.arm.template;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.value.Node;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A template's JSON, indexed once however often it is deployed. */
final class Template {
  private final Node json;
  private final String uri;
  private final Optional<Path> folder;
  private final boolean snapshot;
  private final Map<String, Node> parameters;
  private final Map<String, Node> functions = new HashMap<>();

  /**
   * Takes the URI that {@code deployment()} gives for it, and the folder in which its relative
   * links start, if it was read from a file.
   */
  Template(Node json, String uri, Optional<Path> folder) {
    this.json = json;
    this.uri = uri;
    this.folder = folder;
    this.snapshot = Keys.field(json, "predictedResources") != null;
    this.parameters = Keys.section(json, "parameters");
    for (Node namespace : Keys.find(json, "functions").map(Node::list).orElse(ImmutableList.of())) {
      Keys.section(namespace, "members")
          .forEach(
              (name, member) ->
                  functions.put(Keys.word(namespace, "namespace") + "." + name, member));
    }
  }

  Node json() {
    return json;
  }

  String uri() {
    return uri;
  }

  Optional<Path> folder() {
    return folder;
  }

  /** The declarations of its parameters, by their names in lower case. */
  Map<String, Node> parameters() {
    return parameters;
  }

  /** A user's function, by {@code namespace.name} in lower case. */
  Optional<Node> function(String name) {
    return Optional.ofNullable(functions.get(name));
  }

  /** Whether it is a Bicep snapshot, whose resources are flat, expanded and have their IDs. */
  boolean isSnapshot() {
    return snapshot;
  }

  /** Whether its schema says that it is deployed to something larger than a resource group. */
  boolean isAboveGroups() {
    String schema = Keys.word(json, "$schema");
    return Stream.of("/subscription", "/managementgroup", "/tenant")
        .anyMatch(scope -> schema.contains(scope + "deploymenttemplate"));
  }
}
