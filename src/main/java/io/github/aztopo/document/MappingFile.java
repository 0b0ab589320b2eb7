package io.github.aztopo.document;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimap;
import io.github.aztopo.mapping.Mapping;
import io.github.aztopo.mapping.MappingRule;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Resource;
import io.github.aztopo.select.Selector;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Reads the {@code mapping} section of a document: a list of rules, or {@code rules} and {@code
 * requireVms}.
 */
final class MappingFile {
  private static final ImmutableList<String> KINDS =
      ImmutableList.of(
          "vmPrefix",
          "nicPrefix",
          "sharedPrefix",
          "vmMap",
          "nicMap",
          "vmPattern",
          "nicPattern",
          "vmTag",
          "nicTag",
          "vms",
          "nics");
  private static final ImmutableList<String> FIELDS =
      ImmutableList.<String>builder()
          .addAll(KINDS)
          .add("to", "byKey", "optional", "where", "except", "pool", "natPairing")
          .add("viaNic", "viaSubnet", "viaIpConfiguration", "ipVersion", "tagValues", "orElse")
          .build();

  private MappingFile() {}

  static Mapping parse(Node section) {
    if (!section.isMap()
        || !(section.entries().containsKey("rules")
            || section.entries().containsKey("requireVms"))) {
      return rules(section);
    }
    Mapping rules = rules(section.only("rules", "requireVms").get("rules"));
    Node required = section.find("requireVms").orElse(null);
    if (required == null || (required.isText() && !required.bool())) {
      return rules;
    }
    return required.isText()
        ? rules.requiringAllVms()
        : rules.requiringVms(MappingFileSelector.parse(required));
  }

  private static Mapping rules(Node list) {
    if (list.list().isEmpty()) {
      throw list.error(
          "\"" + list.name() + "\" has no rule. Add one, such as \"- sharedPrefix: true\".");
    }
    List<Mapping> rules = new ArrayList<>();
    List<String> problems = new ArrayList<>();
    for (Node item : list.list()) {
      try {
        Mapping rule = modified(rule(item.only(FIELDS)), item);
        rules.add(item.find("orElse").map(fallback -> rule.orElse(rules(fallback))).orElse(rule));
      } catch (InputException e) {
        problems.addAll(e.problems());
      }
    }
    if (!problems.isEmpty()) {
      throw new InputException(problems);
    }
    return Mapping.of(rules);
  }

  private static MappingRule<?> rule(Node item) {
    List<String> kinds = KINDS.stream().filter(item.entries()::containsKey).toList();
    if (kinds.size() != 1) {
      throw item.error(
          kinds.isEmpty()
              ? "A rule needs one of " + String.join(", ", KINDS) + "."
              : "This rule has both "
                  + String.join(" and ", kinds)
                  + ". Start each rule with its own \"-\".");
    }
    Node value = item.get(kinds.get(0));
    return switch (kinds.get(0)) {
      case "vmPrefix" ->
          value.isMap()
              ? table(item, value, MappingRule::vmPrefixes)
              : to(item, value.parse(MappingRule::vmPrefix));
      case "nicPrefix" ->
          value.isMap()
              ? table(item, value, MappingRule::nicPrefixes)
              : to(item, value.parse(MappingRule::nicPrefix));
      case "vmMap" -> table(item, value, MappingRule::vmMap);
      case "nicMap" -> table(item, value, MappingRule::nicMap);
      case "vmPattern" -> to(item, value.parse(MappingRule::vmPattern));
      case "nicPattern" -> to(item, value.parse(MappingRule::nicPattern));
      case "vmTag" -> to(item, MappingRule.vmTag(tagName(value, "vms")));
      case "nicTag" -> to(item, MappingRule.nicTag(tagName(value, "nics")));
      case "vms" -> to(item, MappingRule.vmsThatAre(MappingFileSelector.parse(value)));
      case "nics" -> to(item, MappingRule.nicsThatAre(MappingFileSelector.parse(value)));
      default -> sharedPrefix(item, value);
    };
  }

  private static String tagName(Node value, String selecting) {
    if (value.isMap()) {
      throw value.error(
          "\""
              + value.name()
              + "\" takes a tag's name alone. To match its value, write \""
              + selecting
              + ": {tagged: {NAME: VALUE}}\".");
    }
    return value.text();
  }

  private static MappingRule<?> sharedPrefix(Node item, Node value) {
    refuseTo(item, "A shared prefix finds its own targets");
    if (!value.bool()) {
      throw value.error("\"sharedPrefix\" can only be true. To turn the rule off, remove it.");
    }
    return MappingRule.sharedPrefix();
  }

  private static MappingRule<?> table(
      Node item, Node table, Function<Multimap<String, String>, MappingRule<?>> factory) {
    refuseTo(item, "A table holds its own targets");
    if (table.entries().isEmpty()) {
      throw table.error("\"" + table.name() + "\" is empty. Add entries such as \"app: app-lb\".");
    }
    ImmutableListMultimap.Builder<String, String> targets = ImmutableListMultimap.builder();
    table.entries().forEach((key, value) -> targets.putAll(key, targets(value)));
    return table.placing(() -> factory.apply(targets.build()));
  }

  private static MappingRule<?> to(Node item, MappingRule.Subjects<?> subjects) {
    Node to =
        item.find("to")
            .orElseThrow(
                () -> item.error("This rule has no target. Add \"to: LB\" or \"to: LB/POOL\"."));
    List<String> targets = targets(to);
    return to.placing(
        () -> subjects.to(targets.get(0), targets.stream().skip(1).toArray(String[]::new)));
  }

  private static List<String> targets(Node value) {
    if (value.list().isEmpty()) {
      throw value.error("\"" + value.name() + "\" has no target. Write LB or LB/POOL.");
    }
    return value.list().stream().map(Node::text).toList();
  }

  private static void refuseTo(Node item, String reason) {
    if (item.entries().containsKey("to")) {
      throw item.error(reason + ". Remove \"to\".");
    }
  }

  private static MappingRule<?> modified(MappingRule<?> plain, Node item) {
    MappingRule<?> rule = plain.declaredAt(item.origin());
    for (Node field : item.entries().values()) {
      rule = withModifier(rule, field);
    }
    return rule;
  }

  private static MappingRule<?> withModifier(MappingRule<?> rule, Node field) {
    return switch (field.name()) {
      case "byKey" -> field.bool() ? rule.byKey() : rule;
      case "optional" -> field.bool() ? rule.optional() : rule;
      case "natPairing" -> field.bool() ? rule.asNatPairing() : rule;
      case "where" -> rule.where(MappingFileSelector.parse(field));
      case "except" -> withExceptions(rule, field);
      case "pool" -> field.parse(rule::pool);
      case "viaNic" -> field.parse(rule::viaNic);
      case "viaSubnet" -> field.parse(rule::viaSubnet);
      case "viaIpConfiguration" -> field.parse(rule::viaIpConfiguration);
      case "ipVersion" -> rule.ipVersion(field.constant(IpVersion.class));
      case "tagValues" -> withTagValues(rule, field);
      default -> rule;
    };
  }

  private static MappingRule<?> withTagValues(MappingRule<?> plain, Node field) {
    MappingRule<?> rule = plain;
    for (var tag : field.entries().entrySet()) {
      MappingRule<?> before = rule;
      String[] values = tag.getValue().list().stream().map(Node::text).toArray(String[]::new);
      rule = tag.getValue().placing(() -> before.tagValues(tag.getKey(), values));
    }
    return rule;
  }

  /** Each alternative is an exception of its own, so that a mistyped one is noticed. */
  private static MappingRule<?> withExceptions(MappingRule<?> plain, Node field) {
    MappingRule<?> rule = plain;
    for (Selector<Resource> exception : MappingFileSelector.alternatives(field)) {
      rule = rule.except(exception);
    }
    return rule;
  }
}
