package io.github.aztopo.terraform.directory;

import com.google.common.collect.Sets;
import io.github.aztopo.text.Names;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Traces an unknown value back to the attributes that were not read, to tell the user. */
final class Unread {
  private record Visit(ModuleTree module, Expression expression) {}

  private final KnownValues known;
  private final Set<Visit> seen = new HashSet<>();
  private final Deque<Visit> work = new ArrayDeque<>();
  private final Set<String> attributes = new TreeSet<>();
  private final Set<String> blocks = new TreeSet<>();
  private final Set<String> ids = new TreeSet<>();
  private boolean inState;

  private Unread(KnownValues known) {
    this.known = known;
  }

  /** Sentences that say what these expressions wait for, and how to supply it. */
  static String explain(
      String subject, ModuleTree module, List<Expression> expressions, KnownValues known) {
    Unread unread = new Unread(known);
    expressions.forEach(expression -> unread.visit(module, expression));
    while (!unread.work.isEmpty()) {
      Visit visit = unread.work.remove();
      new Uses(visit.expression())
          .references.forEach(reference -> unread.follow(visit.module(), reference));
    }
    // An ID is known but for its subscription, so it is to blame only if nothing else is.
    Set<String> direct = Sets.union(unread.attributes, unread.blocks);
    Set<String> causes = direct.isEmpty() ? unread.ids : direct;
    if (causes.isEmpty()) {
      return subject
          + " depends on a value that is not known until apply, such as the result of timestamp() or of a provider's function. Give aztopo the state as its input instead.";
    }
    return subject
        + " depends on "
        + Names.list(causes)
        + (unread.inState
            ? ", which the state does not settle: it is sensitive, or an argument has changed since the last apply. Supply it with --value ADDRESS=JSON."
            : ", which aztopo does not read. Supply it with --state FILE, or with --value ADDRESS=JSON.");
  }

  private void visit(ModuleTree module, Expression expression) {
    Visit visit = new Visit(module, expression);
    if (seen.add(visit)) {
      work.add(visit);
    }
  }

  private void follow(ModuleTree module, Uses.Reference reference) {
    Block block = module.declarations.find(reference.symbol()).orElse(null);
    if (block == null) {
      return;
    }
    block.repetition().ifPresent(repetition -> visit(module, repetition));
    switch (block.type()) {
      case "local" -> visit(module, block.attribute("value").orElseThrow());
      case "variable" ->
          module.parent.ifPresent(
              parent -> {
                module
                    .call()
                    .attribute(block.labels().get(0))
                    .ifPresent(argument -> visit(parent, argument));
                module.call().repetition().ifPresent(repetition -> visit(parent, repetition));
              });
      case "module" -> {
        ModuleTree child = module.child(block);
        child.blocks("output").stream()
            .filter(output -> reference.attribute().map(output.labels()::contains).orElse(true))
            .forEach(output -> output.attribute("value").ifPresent(value -> visit(child, value)));
      }
      case "output" -> {}
      default -> followResource(module, block, reference);
    }
  }

  private void followResource(ModuleTree module, Block block, Uses.Reference reference) {
    String address = module.qualify(reference.symbol());
    String attribute = reference.attribute().orElse("");
    boolean hasId = AzureIds.areKnownFor(block.labels().get(0));
    if (known.isGiven(address, attribute)) {
      return;
    }
    if (!block.expressionsOf(attribute).isEmpty() && !SecretArguments.include(attribute)) {
      block.expressionsOf(attribute).forEach(expression -> visit(module, expression));
    } else if (hasId
        && (attribute.equals("id") || (attribute.isEmpty() && block.type().equals("resource")))) {
      ids.add(attribute.isEmpty() ? address : address + ".id");
      AzureIds.PARTS.forEach(
          part -> block.attribute(part).ifPresent(expression -> visit(module, expression)));
    } else if (attribute.isEmpty()) {
      blocks.add(address);
      inState |= known.hasStored(address);
    } else {
      attributes.add(address + (block.repetition().isPresent() ? "[...]." : ".") + attribute);
      inState |= known.hasStored(address);
    }
  }
}
