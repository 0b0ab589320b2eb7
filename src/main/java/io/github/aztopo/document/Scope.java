package io.github.aztopo.document;

import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.value.Node;
import java.util.Optional;

/**
 * Where top-level resources go unless they say otherwise: the document's defaults, or a group's.
 */
record Scope(Optional<String> subscription, Optional<String> resourceGroup, Optional<Node> region) {
  static final ImmutableSet<String> FIELDS =
      ImmutableSet.of(Format.SUBSCRIPTION, Format.RESOURCE_GROUP, Format.REGION);
  static final Scope NONE = new Scope(Optional.empty(), Optional.empty(), Optional.empty());

  /** This scope, overridden by what a node says. */
  Scope narrowedBy(Node node) {
    return new Scope(
        part(node, Format.SUBSCRIPTION).or(this::subscription),
        part(node, Format.RESOURCE_GROUP).or(this::resourceGroup),
        node.find(Format.REGION).or(this::region));
  }

  /**
   * The ID in full, so that what refers to it is not ambiguous when another group has the same
   * name. The topology finds the parent of a child, and reports a missing group.
   */
  <T extends Resource> Ref<T> place(Ref<T> written, Node node) {
    if (written.type().parent().isPresent()) {
      return written;
    }
    Optional<String> group =
        once(written.resourceGroup(), node, Format.RESOURCE_GROUP).or(this::resourceGroup);
    Optional<String> owner =
        once(written.subscription(), node, Format.SUBSCRIPTION).or(this::subscription);
    return group.isEmpty()
        ? written
        : Ref.of(written.type(), group.get(), written.name()).withSubscription(owner.orElse(""));
  }

  private static Optional<String> once(Optional<String> inName, Node node, String field) {
    Optional<String> own = part(node, field);
    if (inName.isPresent() && own.isPresent() && !inName.get().equalsIgnoreCase(own.get())) {
      throw node.get(field)
          .error("\"" + field + "\" differs from " + inName.get() + " in the name. Remove one.");
    }
    return inName.or(() -> own);
  }

  private static Optional<String> part(Node node, String field) {
    Optional<String> text = node.find(field).map(Node::text);
    if (text.isPresent() && (text.get().isBlank() || text.get().contains("/"))) {
      throw node.get(field)
          .error("\"" + field + "\" is blank or holds a slash. Write the bare name or GUID.");
    }
    return text;
  }
}
