package io.github.aztopo.arm.template;

import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.value.Node;
import java.util.Optional;

/** Starts the deployment that a {@code Microsoft.Resources/deployments} resource describes. */
final class NestedDeployments {
  private static final int DEEPEST = 50;

  private NestedDeployments() {}

  /** The deployment. Unknown if its template is not at hand. */
  static Deployment start(ResourceInstance resource) {
    if (resource.callers().size() > DEEPEST) {
      throw resource
          .place()
          .error(
              "Deployments nest more than " + DEEPEST + " deep. Does a template link to itself?");
    }
    Deployment parent = resource.declaration().deployment();
    Scope scope = resource.scope();
    Node properties = Keys.require(resource.json(), "properties");
    Optional<Node> inline = Keys.find(properties, "template").filter(Node::isMap);
    Template template =
        inline.isPresent()
            ? parent
                .shared()
                .inline()
                .computeIfAbsent(
                    inline.get(),
                    json -> new Template(json, parent.template().uri(), parent.template().folder()))
            : linked(resource, properties, parent);
    return new Deployment(
        parent.shared(),
        template,
        resource.target(),
        Lazy.from(() -> new Text(resource.name())),
        arguments(scope, properties),
        Optional.of(resource),
        inline.isPresent() && !hasInnerScope(properties, parent)
            ? Optional.of(scope)
            : Optional.empty());
  }

  /** Outer scope is the default, but language version 2.0 has only inner. */
  static boolean hasInnerScope(Node properties, Deployment parent) {
    String stated = Keys.word(properties, "expressionEvaluationOptions", "scope");
    return stated.isEmpty()
        ? Keys.word(parent.template().json(), "languageVersion").startsWith("2")
        : stated.equals("inner");
  }

  private static Template linked(ResourceInstance resource, Node properties, Deployment parent) {
    Node link =
        Keys.find(properties, "templateLink")
            .orElseThrow(
                () ->
                    new UnknownException(
                        "Its template is made by an expression, which aztopo does not follow."));
    Place place = resource.scope().at(link);
    ObjectValue fields = place.fields(resource.scope().evaluate(link));
    LinkedTemplates links = parent.shared().links();
    Lazy path = fields.find("relativePath");
    if (path != null) {
      return links.beside(parent.template(), place.knownText(path.get(place)));
    }
    Lazy uri = fields.find("uri");
    if (uri == null) {
      throw new UnknownException("Its template is a template spec, and aztopo fetches nothing.");
    }
    return links.at(place.text(uri.get(place)));
  }

  private static Lazy arguments(Scope scope, Node properties) {
    if (Keys.find(properties, "parametersLink").isPresent()) {
      return Lazy.of(
          new ObjectValue()
              .open(
                  new UnknownException(
                      "It comes from a parametersLink, which aztopo does not follow.")));
    }
    return Keys.find(properties, "parameters").map(scope::later).orElse(Lazy.of(new ObjectValue()));
  }
}
