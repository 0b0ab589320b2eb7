package io.github.aztopo.terraform.read;

import com.google.common.collect.Lists;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.terraform.azurerm.Azurerm;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModuleCall;
import io.github.aztopo.value.IdCache;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Recovers what a plan leaves unknown, where its configuration makes it certain.
 *
 * <p>A link is certain if its argument refers to the {@code id} of one instance in its own module,
 * and to nothing else. Under {@code for_each} and {@code count} a plan drops the instance's key, so
 * those stay unknown. So does a list, as the plan does not show the literal IDs in it.
 */
final class PlanReferences {
  /** Literal values may be secrets, and are not needed. */
  static final Node.Filter WITHOUT_LITERALS =
      new Node.Filter() {
        @Override
        public Node.@Nullable Filter inside(String field) {
          return field.equals("constant_value") || field.equals("default") ? null : this;
        }
      };

  /** An ID needs those of its parents: at most a pool's, its load balancer's and its group's. */
  private static final int MAX_ANCESTORS = 3;

  private final Node configuration;
  private final Map<TerraformAddress, Entry> instances;
  private final Map<List<String>, Map<String, Node>> blocksByModule = new HashMap<>();

  PlanReferences(Node configuration, Map<TerraformAddress, Entry> instances) {
    this.configuration = configuration;
    this.instances = instances;
  }

  void resolve() {
    instances.forEach(
        (address, entry) -> {
          Node expressions = expressions(address);
          entry.attributes = withLinks(address, withoutUnwritten(entry, expressions), expressions);
        });
  }

  /** A plan shows some arguments as unknown merely because they are not written. */
  private static Node withoutUnwritten(Entry entry, Node expressions) {
    Node attributes = entry.attributes;
    for (String name : Azurerm.unknownIfUnwritten(entry.type, expressions.isMap())) {
      if (attributes.isMap() && attributes.at(name).isUnknown() && expressions.at(name).isNull()) {
        attributes = attributes.with(name, attributes.emptyField(name));
      }
    }
    return attributes;
  }

  private Node withLinks(TerraformAddress address, Node block, Node expressions) {
    if (!block.isMap() || !expressions.isMap()) {
      return block;
    }
    Map<String, Node> resolved = new LinkedHashMap<>(block.entries());
    for (Node written : expressions.entries().values()) {
      Node value = block.at(written.name());
      if (value.isUnknown()) {
        link(address, written, 0).ifPresent(id -> resolved.put(value.name(), value.withText(id)));
      } else if (value.isList()
          && written.isList()
          && value.list().size() == written.list().size()) {
        // Dynamic blocks are missing from the configuration, and would shift the positions.
        List<Node> blocks = new ArrayList<>();
        for (Node inner : value.list()) {
          blocks.add(withLinks(address, inner, written.list().get(blocks.size())));
        }
        resolved.put(value.name(), value.withItems(blocks));
      }
    }
    return block.withEntries(resolved);
  }

  private Optional<String> link(TerraformAddress referrer, Node expression, int depth) {
    String name = expression.name();
    boolean toAnyType = Azapi.LINKS.contains(name) && Azapi.includes(referrer.type());
    if (depth > MAX_ANCESTORS || (!toAnyType && Azurerm.targetsOf(name).isEmpty())) {
      return Optional.empty();
    }
    return soleTarget(Lists.transform(expression.at("references").list(), Node::textOrEmpty))
        .flatMap(reference -> inModuleOf(referrer, reference))
        .flatMap(target -> idOf(target, depth))
        .filter(
            id ->
                toAnyType
                    || Ref.tryParseId(id)
                        .filter(ref -> Azurerm.targetsOf(name).contains(ref.type()))
                        .isPresent());
  }

  /** Terraform lists {@code a.b[0].id}, then {@code a.b[0]} and {@code a.b}. */
  private static Optional<String> soleTarget(List<String> references) {
    String first = references.isEmpty() ? "" : references.get(0);
    if (!first.endsWith(".id")) {
      return Optional.empty();
    }
    String instance = first.substring(0, first.length() - ".id".length());
    List<String> expected =
        instance.indexOf('[') < 0
            ? List.of(first, instance)
            : List.of(first, instance, instance.substring(0, instance.indexOf('[')));
    return references.equals(expected) ? Optional.of(instance) : Optional.empty();
  }

  private Optional<String> idOf(TerraformAddress address, int depth) {
    Entry target = instances.get(address);
    if (target == null) {
      return Optional.empty();
    }
    Function<String, Optional<String>> argument =
        name ->
            target.attributes.at(name).isUnknown()
                ? link(address, expressions(address).at(name), depth + 1)
                : Optional.of(target.attributes.at(name).textOrEmpty()).filter(it -> !it.isEmpty());
    return Azapi.includes(target.type)
        ? Azapi.id(IdCache.NO_SUBSCRIPTION, argument)
        : Azurerm.id(target.type, IdCache.NO_SUBSCRIPTION, argument);
  }

  private static Optional<TerraformAddress> inModuleOf(
      TerraformAddress referrer, String reference) {
    try {
      return Optional.of(
          TerraformAddress.parse(
              referrer.module().isRoot() ? reference : referrer.module() + "." + reference));
    } catch (InputException notAResource) {
      return Optional.empty();
    }
  }

  private Node expressions(TerraformAddress address) {
    List<String> path = List.copyOf(Lists.transform(address.module().calls(), ModuleCall::name));
    String mode = address.mode() == TerraformAddress.Mode.DATA ? "data." : "";
    return blocksByModule
        .computeIfAbsent(path, this::blocksOf)
        .getOrDefault(mode + address.type() + "." + address.name(), configuration.emptyField(""));
  }

  private Map<String, Node> blocksOf(List<String> path) {
    Node module = configuration.at("root_module");
    for (String call : path) {
      module = module.at("module_calls", call, "module");
    }
    Map<String, Node> blocks = new HashMap<>();
    for (Node block : module.at("resources").list()) {
      blocks.put(block.at("address").textOrEmpty(), block.at("expressions"));
    }
    return blocks;
  }
}
