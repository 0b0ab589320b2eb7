package io.github.aztopo.arm.template;

import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an expression can see: the deployment whose parameters and variables it reads, and the loop
 * indexes and lambda variables around it.
 */
final class Scope {
  /** The kinds of name that a scope binds. */
  enum Kind {
    /** By the loop's name. The empty name is the resource's or the output's own loop. */
    LOOP_INDEX,
    LAMBDA_VARIABLE,
    /** An argument of a user's function. */
    ARGUMENT,
    /** Under the empty name: the parameter whose default is being evaluated. */
    DEFAULT_OF
  }

  private record Binding(Kind kind, String name, Lazy value, @Nullable Binding outer) {}

  private final Deployment deployment;
  private final @Nullable Binding innermost;

  Scope(Deployment deployment) {
    this(deployment, null);
  }

  private Scope(Deployment deployment, @Nullable Binding innermost) {
    this.deployment = deployment;
    this.innermost = innermost;
  }

  Deployment deployment() {
    return deployment;
  }

  Place at(Node node) {
    return new Place(node, deployment.limits());
  }

  Scope with(Kind kind, String name, Lazy value) {
    return new Scope(deployment, new Binding(kind, name, value, innermost));
  }

  @Nullable Lazy find(Kind kind, String name) {
    for (Binding binding = innermost; binding != null; binding = binding.outer()) {
      if (binding.kind() == kind && binding.name().equalsIgnoreCase(name)) {
        return binding.value();
      }
    }
    return null;
  }

  Lazy later(Node node) {
    return Lazy.from(() -> evaluate(node));
  }

  /** A part of a template, with its expressions and {@code copy} loops worked out. */
  Value evaluate(Node node) {
    if (node.isMap()) {
      return object(node);
    }
    if (node.isList()) {
      return at(node).made(node.list().stream().map(this::later).toList());
    }
    if (!ExpressionParser.isBracketed(node.textOrEmpty())) {
      return JsonValues.literal(node);
    }
    // What a snapshot leaves unevaluated may need the template that it came from.
    return deployment.template().isSnapshot()
        ? Attempts.optional(() -> evaluate(deployment.parse(node), at(node)))
            .orElseThrow(
                () -> UnknownException.untilDeployed("what the snapshot left as an expression"))
        : evaluate(deployment.parse(node), at(node));
  }

  /** A part of a template that must be a string. */
  String text(Node node) {
    return at(node).text(evaluate(node));
  }

  Value evaluate(Expression expression, Place place) {
    if (expression instanceof Expression.Literal literal) {
      return literal.value();
    }
    place.limits().enter();
    try {
      if (expression instanceof Expression.Access access) {
        return Accessors.get(
            evaluate(access.target(), place), evaluate(access.key(), place), place);
      }
      return Functions.apply(new Call((Expression.Invocation) expression, this, place));
    } finally {
      place.limits().leave();
    }
  }

  private ObjectValue object(Node node) {
    deployment.limits().elements(node.entries().size());
    ObjectValue object = new ObjectValue();
    for (Node field : node.entries().values()) {
      if (field.name().equalsIgnoreCase("copy") && isLoops(field)) {
        for (Node loop : field.list()) {
          String name = text(Keys.require(loop, "name"));
          object.put(name, Lazy.from(() -> repeat(loop, name)));
        }
      } else if (ExpressionParser.isBracketed(field.name())) {
        try {
          Expression key = ExpressionParser.parse(field.name(), field);
          object.put(at(field).text(evaluate(key, at(field))), later(field));
        } catch (UnknownException e) {
          object.open(e);
        }
      } else {
        object.put(field.name(), later(field));
      }
    }
    return object;
  }

  private static boolean isLoops(Node copy) {
    return copy.isList()
        && copy.list().stream().allMatch(loop -> Keys.find(loop, "input").isPresent());
  }

  /** The array that a loop of properties, variables or outputs makes. */
  Value repeat(Node loop, String name) {
    long count = count(loop);
    deployment.limits().elements(count);
    Node input = Keys.require(loop, "input");
    List<Lazy> items = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      items.add(inLoop(name, index).later(input));
    }
    return new Value.Array(items);
  }

  /** How often a loop of any kind runs. */
  long count(Node loop) {
    Node node = Keys.require(loop, "count");
    long count = at(node).integer(evaluate(node));
    if (count < 0) {
      throw node.error("A loop's count is negative. Make it 0 or more.");
    }
    return count;
  }

  Scope inLoop(String name, int index) {
    return with(Kind.LOOP_INDEX, name, Lazy.of(new Value.Int(index)));
  }
}
