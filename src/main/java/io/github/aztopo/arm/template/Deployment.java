package io.github.aztopo.arm.template;

import com.google.common.base.Suppliers;
import io.github.aztopo.arm.template.Value.Null;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Hole;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Limits;
import io.github.aztopo.value.Node;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One deployment of a template: its parameters, variables, resources and outputs, all lazy. */
final class Deployment {
  /** What all the deployments of one input share. */
  record Shared(
      Limits limits,
      LinkedTemplates links,
      Map<Node, Expression> parsed,
      Map<Node, Template> inline) {
    Shared(LinkedTemplates links) {
      this(new Limits(), links, new IdentityHashMap<>(), new IdentityHashMap<>());
    }
  }

  private final Shared shared;
  private final Template template;
  private final Target target;
  private final Lazy name;
  private final Lazy arguments;
  private final Optional<ResourceInstance> caller;
  private final Scope scope;
  private final Map<String, Lazy> parameters = new HashMap<>();
  private final Lazy variables;
  private final Supplier<Resources> resources = Suppliers.memoize(() -> new Resources(this));

  /**
   * Starts a deployment.
   *
   * @param arguments as in a parameters file: an object of objects that each have a {@code value}
   * @param caller the resource that starts it, if it is nested
   * @param outerScope the scope of its expressions, if that is its caller's and not its own
   */
  Deployment(
      Shared shared,
      Template template,
      Target target,
      Lazy name,
      Lazy arguments,
      Optional<ResourceInstance> caller,
      Optional<Scope> outerScope) {
    this.shared = shared;
    this.template = template;
    this.target = target;
    this.name = name;
    this.arguments = arguments;
    this.caller = caller;
    this.scope = outerScope.orElseGet(() -> new Scope(this));
    this.variables =
        Keys.find(template.json(), "variables")
            .map(scope::later)
            .orElse(Lazy.of(new ObjectValue()));
  }

  Shared shared() {
    return shared;
  }

  Limits limits() {
    return shared.limits();
  }

  Template template() {
    return template;
  }

  Target target() {
    return target;
  }

  Lazy name() {
    return name;
  }

  Optional<ResourceInstance> caller() {
    return caller;
  }

  Scope scope() {
    return scope;
  }

  Resources resources() {
    return resources.get();
  }

  Expression parse(Node node) {
    return shared
        .parsed()
        .computeIfAbsent(node, unused -> ExpressionParser.parse(node.text(), node));
  }

  Value variable(String name, Place place) {
    ObjectValue all = place.fields(variables.get(place));
    Lazy variable = all.find(name);
    if (variable == null) {
      throw undeclared(
          "variable", name, all.all().stream().map(ObjectValue.Field::key).toList(), place);
    }
    return variable.get(place);
  }

  Value parameter(String name, Place place) {
    Node declared = template.parameters().get(Names.fold(name));
    if (declared == null) {
      throw undeclared(
          "parameter",
          name,
          template.parameters().values().stream().map(Node::name).toList(),
          place);
    }
    return parameters
        .computeIfAbsent(declared.name(), unused -> Lazy.from(() -> bind(declared)))
        .get(place);
  }

  private static InputException undeclared(
      String kind, String name, List<String> declared, Place place) {
    return place.error(
        "The template has no " + kind + " \"" + name + "\"." + Names.suggest(name, declared));
  }

  private Value bind(Node declared) {
    Place place = scope.at(declared);
    SecureTypes types = new SecureTypes(template, place);
    if (caller.isEmpty()
        && LinkedTemplates.isFolderParameter(declared.name())
        && !types.isString(declared)) {
      return new Text(LinkedTemplates.OWN_FOLDER);
    }
    return types.hide(
        Lazy.from(() -> givenOrDefault(declared, types, place)), declared, label(declared));
  }

  private Value givenOrDefault(Node declared, SecureTypes types, Place place) {
    Lazy argument = place.fields(arguments.get(place)).find(declared.name());
    if (argument != null && argument.get(place) instanceof ObjectValue given) {
      Lazy value = given.find("value");
      if (value == null && !given.all().isEmpty()) {
        return notTold(declared, types, Hole.of(label(declared)).marker()); // A Key Vault secret.
      }
      if (value != null && value.get(place) != Null.NULL) {
        return value.get(place);
      }
    }
    String hole =
        caller.isEmpty()
            ? Hole.of(label(declared), "--parameters FILE with " + declared.name()).marker()
            : Hole.of(label(declared)).marker();
    Node fallback = Keys.field(declared, "defaultValue");
    if (fallback != null) {
      return scope.with(Scope.Kind.DEFAULT_OF, "", Lazy.of(hole)).evaluate(fallback);
    }
    if (types.isNullable(declared)) {
      return Null.NULL;
    }
    if (caller.isPresent()) {
      throw caller
          .get()
          .place()
          .error(
              "This deployment gives no value for the parameter \""
                  + declared.name()
                  + "\", which has no default.");
    }
    return LinkedTemplates.isFolderParameter(declared.name())
        ? new Text(LinkedTemplates.OWN_FOLDER)
        : notTold(declared, types, hole);
  }

  private static Value notTold(Node declared, SecureTypes types, String hole) {
    if (!types.isString(declared)) {
      throw UnknownException.dependingOn(hole);
    }
    return new Text(hole);
  }

  /** A hole's label, which must differ between two deployments of one template. */
  private String label(Node parameterOrOutput) {
    return caller.map(resource -> resource.path() + ".").orElse("") + parameterOrOutput.name();
  }

  /** The outputs, each as an object with a {@code value}. */
  Value outputs() {
    ObjectValue outputs = new ObjectValue();
    for (Node output : Keys.section(template.json(), "outputs").values()) {
      Lazy value =
          Lazy.from(
              () ->
                  new SecureTypes(template, scope.at(output))
                      .hide(Lazy.from(() -> output(output)), output, label(output)));
      limits().elements(4);
      outputs.put(
          output.name(),
          Lazy.of(
              new ObjectValue()
                  .put("type", Lazy.of(Keys.word(output, "type")))
                  .put("value", value)));
    }
    return outputs;
  }

  private Value output(Node output) {
    Optional<Node> condition = Keys.find(output, "condition");
    if (condition.isPresent() && !scope.at(output).bool(scope.evaluate(condition.get()))) {
      return Null.NULL;
    }
    return Keys.find(output, "copy")
        .map(loop -> scope.repeat(loop, ""))
        .orElseGet(() -> Keys.find(output, "value").map(scope::evaluate).orElse(Null.NULL));
  }
}
