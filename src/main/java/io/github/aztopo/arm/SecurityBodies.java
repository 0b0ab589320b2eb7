package io.github.aztopo.arm;

import static io.github.aztopo.arm.Body.body;
import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.value.CommonReaders;

/** Security groups, their rules, and application security groups. Default rules are implied. */
final class SecurityBodies {
  private static final Body<SecurityRule> RULES = rule();

  static final ImmutableList<Body<?>> ALL =
      ImmutableList.of(
          body(SECURITY_GROUP)
              .alone("securityRules", "defaultSecurityRules")
              .children("securityRules", RULES),
          RULES,
          body(APPLICATION_SECURITY_GROUP).alone("location"));

  private SecurityBodies() {}

  private static Body<SecurityRule> rule() {
    Body<SecurityRule> rule =
        body(SECURITY_RULE)
            .alone("priority")
            .bind("priority", SecurityRule.PRIORITY)
            .bind("direction", SecurityRule.DIRECTION)
            .required()
            .bind("access", SecurityRule.ACCESS)
            .bind("protocol", SecurityRule.PROTOCOL)
            .required()
            .bind("description", SecurityRule.DESCRIPTION);
    addresses(
        rule, "source", SecurityRule.SOURCE, SecurityRule.SOURCES, SecurityRule.SOURCE_GROUPS);
    addresses(
        rule,
        "destination",
        SecurityRule.DESTINATION,
        SecurityRule.DESTINATIONS,
        SecurityRule.DESTINATION_GROUPS);
    ports(rule, "source", SecurityRule.SOURCE_PORTS);
    ports(rule, "destination", SecurityRule.DESTINATION_PORTS);
    return rule;
  }

  private static void addresses(
      Body<SecurityRule> rule,
      String side,
      Attribute<SecurityRule, ?> one,
      Attribute<SecurityRule, ?> several,
      Attribute<SecurityRule, ?> groups) {
    String prefix = side + "AddressPrefix";
    String prefixes = side + "AddressPrefixes";
    String groupIds = side + "ApplicationSecurityGroups";
    rule.bind(prefix, one).bind(prefixes, several).bind(groupIds, groups);
  }

  private static void ports(
      Body<SecurityRule> rule, String side, Attribute<SecurityRule, ?> ports) {
    String range = side + "PortRange";
    String ranges = side + "PortRanges";
    rule.bind(ranges, ports).readAllBy(fields -> CommonReaders.ports(fields, range, ranges), range);
  }
}
