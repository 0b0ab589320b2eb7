package io.github.aztopo.terraform.azurerm;

import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;
import static io.github.aztopo.terraform.azurerm.Block.block;
import static io.github.aztopo.terraform.azurerm.Block.resource;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.value.CommonReaders;
import java.util.Optional;

/** Security groups, their rules, and application security groups. */
final class SecurityBlocks {
  static final ImmutableList<Block<?>> ALL =
      ImmutableList.of(
          resource("azurerm_network_security_group", SECURITY_GROUP)
              .located()
              .children("security_rule", rule(block(SECURITY_RULE))),
          rule(resource("azurerm_network_security_rule", SECURITY_RULE))
              .identifiedBy(Identity.ofParentName("network_security_group_name")),
          resource("azurerm_application_security_group", APPLICATION_SECURITY_GROUP).located());

  private SecurityBlocks() {}

  private static Block<SecurityRule> rule(Block<SecurityRule> rule) {
    rule.bind("priority", SecurityRule.PRIORITY)
        .bind("direction", SecurityRule.DIRECTION)
        .required()
        .bind("access", SecurityRule.ACCESS)
        .bind("protocol", SecurityRule.PROTOCOL)
        .required();
    addresses(
        rule, "source", SecurityRule.SOURCE, SecurityRule.SOURCES, SecurityRule.SOURCE_GROUPS);
    ports(rule, "source", SecurityRule.SOURCE_PORTS);
    addresses(
        rule,
        "destination",
        SecurityRule.DESTINATION,
        SecurityRule.DESTINATIONS,
        SecurityRule.DESTINATION_GROUPS);
    ports(rule, "destination", SecurityRule.DESTINATION_PORTS);
    return rule.bind("description", SecurityRule.DESCRIPTION);
  }

  private static void addresses(
      Block<SecurityRule> rule,
      String side,
      Attribute<SecurityRule, Optional<String>> one,
      Attribute<SecurityRule, ?> several,
      Attribute<SecurityRule, ?> groups) {
    String prefix = side + "_address_prefix";
    String prefixes = side + "_address_prefixes";
    String groupIds = side + "_application_security_group_ids";
    rule.bind(prefix, one)
        .writtenAs(
            it ->
                several.elements(it).isEmpty() && groups.elements(it).isEmpty()
                    ? Optional.of(one.get(it).orElse("*"))
                    : one.get(it))
        .bind(prefixes, several)
        .bind(groupIds, groups);
  }

  private static void ports(
      Block<SecurityRule> rule,
      String side,
      Attribute<SecurityRule, ImmutableSortedSet<String>> ports) {
    String range = side + "_port_range";
    String ranges = side + "_port_ranges";
    rule.bind(ranges, ports)
        .readAllBy(fields -> CommonReaders.ports(fields, range, ranges), range)
        .writtenIf(it -> ports.get(it).size() > 1)
        .writes(
            range,
            it ->
                ports.get(it).size() > 1
                    ? Optional.empty()
                    : Optional.of(ports.get(it).stream().findFirst().orElse("*")));
  }
}
