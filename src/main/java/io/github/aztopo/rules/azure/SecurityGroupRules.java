package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.RangeMap;
import com.google.common.collect.TreeRangeMap;
import io.github.aztopo.model.ApplicationSecurityGroup;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules of a network security group, as Azure validates them. */
final class SecurityGroupRules extends Chapter {
  private static final Pattern PORTS =
      Pattern.compile("\\s*(\\d{1,9})\\s*(?:-\\s*(\\d{1,9})\\s*)?");
  // Azure's parser takes short and numeric forms such as 111, and no source shows what else.
  private static final Pattern DOUBTFUL_ADDRESS =
      Pattern.compile("\\s*(\\d+(\\.\\d+){0,2}(/\\d+)?|\\S+-\\S+|\\S*\\b0\\d\\S*)\\s*");

  /** The three ways to name one side of a rule. */
  private record Side(
      String name,
      Attribute<SecurityRule, Optional<String>> one,
      Attribute<SecurityRule, ImmutableSortedSet<String>> several,
      Attribute<SecurityRule, ImmutableList<Ref<ApplicationSecurityGroup>>> groups) {}

  private final AzureRule priorityRange =
      error(
          "nsg-priority-range",
          Scope.of(SECURITY_RULE),
          "A security rule's priority is 100 to 4096.",
          "Choose a priority within the bounds.");
  private final AzureRule priorityUnique =
      error(
          "nsg-priority-unique",
          Scope.of(SECURITY_RULE),
          "The rules of a security group have a priority each in either direction. An inbound and an outbound rule may share one.",
          "Give one of the rules another priority.");
  private final AzureRule portRange =
      error(
          "nsg-port-range",
          Sources.azurerm("network_security_rule"),
          Scope.of(SECURITY_RULE),
          "A security rule's port is *, a number or a range, within 0 to 65535. A falling range is a warning.",
          "Write one port or range in each item, such as 443 or 8000-8080.");
  private final AzureRule addressValid =
      error(
          "nsg-address-valid",
          Scope.of(SECURITY_RULE),
          "A security rule's source or destination is an address, a prefix, a service tag or *. Host bits and shortened addresses are a warning.",
          "Write one address, prefix or tag in each item, such as 10.0.1.0/24 or Internet.");
  private final AzureRule descriptionLength =
      error(
          "nsg-description-length",
          Sources.azurerm("network_security_rule"),
          Scope.of(SECURITY_RULE),
          "A security rule's description has at most 140 characters.",
          "Shorten the description.");
  private final AzureRule noTagInList =
      error(
          "nsg-no-tag-in-list",
          Sources.issue(Sources.AZURERM_REPOSITORY, 5617),
          Scope.of(SECURITY_RULE),
          "A list of sources or destinations holds no service tag and no *.",
          "Give each tag a rule of its own, in the field for a single source or destination.");
  private final AzureRule listNoOverlap =
      error(
          "nsg-list-no-overlap",
          Sources.issue("kubernetes-sigs/cloud-provider-azure", 6775),
          Scope.of(SECURITY_RULE),
          "The prefixes in a list of sources or destinations do not overlap.",
          "Remove the narrower prefix.");
  private final AzureRule oneForm =
      error(
          "nsg-one-address-form",
          Sources.issue(Sources.AZURERM_REPOSITORY, 15279),
          Scope.of(SECURITY_RULE),
          "Each side of a security rule has only one of a prefix, a list of prefixes and application security groups.",
          "Keep one form, and put the other in a second rule.");
  private final AzureRule oneFamily =
      warning(
          "nsg-single-address-family",
          Scope.of(SECURITY_RULE),
          "A security rule does not mix IPv4 and IPv6.",
          "Use one rule for each IP version.");
  private final AzureRule limits =
      warning(
          "nsg-limits",
          Sources.LIMITS,
          Scope.of(SECURITY_RULE),
          "A security group has at most 2,000 rules, and a side of a rule at most 10 application security groups.",
          "Merge rules by listing several prefixes or ports in one, or split the rule.");

  SecurityGroupRules() {
    super("Security groups", Sources.SECURITY_GROUPS);
  }

  @Override
  void inspect(Inspection in) {
    for (SecurityGroup group : in.own(SECURITY_GROUP)) {
      in.check(limits, group)
          .atMost(in.topology.children(group.id(), SECURITY_RULE).size(), 2_000, "rules");
    }
    Claims priorities = new Claims(in, priorityUnique);
    for (SecurityRule rule : in.topology.all(SECURITY_RULE)) {
      checkPriority(in, rule, priorities);
      checkPorts(in.check(portRange, rule), rule, SecurityRule.SOURCE_PORTS);
      checkPorts(in.check(portRange, rule), rule, SecurityRule.DESTINATION_PORTS);
      Map<IpVersion, Cidr> families = new EnumMap<>(IpVersion.class);
      checkSide(
          in,
          rule,
          families,
          new Side(
              "source", SecurityRule.SOURCE, SecurityRule.SOURCES, SecurityRule.SOURCE_GROUPS));
      checkSide(
          in,
          rule,
          families,
          new Side(
              "destination",
              SecurityRule.DESTINATION,
              SecurityRule.DESTINATIONS,
              SecurityRule.DESTINATION_GROUPS));
      if (families.size() > 1) {
        in.check(oneFamily, rule).fail("It names both IP versions: %s.", families.values());
      }
      Check length = in.check(descriptionLength, rule).refusedAs("SecurityRuleDescriptionTooLong");
      String description = length.valueOrSkip(rule, SecurityRule.DESCRIPTION);
      length.atMost(
          description == null ? 0 : description.length(), 140, "characters in its description");
    }
  }

  private void checkPriority(Inspection in, SecurityRule rule, Claims priorities) {
    in.check(priorityRange, rule)
        .refusedAs("SecurityRuleInvalidPriority")
        .inRange(rule, SecurityRule.PRIORITY, 100, 4096);
    Check check = in.check(priorityUnique, rule);
    check.requireDefined(rule.securityGroup());
    if (check.requireKnown(rule, SecurityRule.PRIORITY, SecurityRule.DIRECTION)) {
      Claims.Clash clash =
          priorities.claim(List.of(rule.securityGroup(), rule.direction(), rule.priority()), rule);
      if (clash != null) {
        clash
            .check()
            .refusedAs("SecurityRuleConflict")
            .fail(
                "%s and %s are both %s with priority %s.",
                clash.holder(), rule, rule.direction(), rule.priority());
      }
    }
  }

  private static void checkPorts(
      Check check, SecurityRule rule, Attribute<SecurityRule, ImmutableSortedSet<String>> ports) {
    check.requireKnown(rule, ports);
    for (String text : ports.get(rule)) {
      Matcher range = PORTS.matcher(text);
      if (range.matches()) {
        int first = Integer.parseInt(range.group(1));
        int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
        if (Math.max(first, last) > 65535) {
          check.refusedAs("SecurityRuleInvalidPortRange").fail("%s is outside 0 to 65535.", text);
        } else if (first > last) {
          check.warn("The range %s starts after its end.", text);
        }
      } else if (!text.strip().equals("*")) {
        check.refusedAs("SecurityRuleInvalidPortRange").fail("\"%s\" is no port or range.", text);
      }
    }
  }

  private void checkSide(
      Inspection in, SecurityRule rule, Map<IpVersion, Cidr> families, Side side) {
    for (AzureRule each : List.of(addressValid, oneFamily, oneForm)) {
      in.check(each, rule).requireKnown(rule, side.one(), side.several());
    }
    in.check(noTagInList, rule).requireKnown(rule, side.several());
    in.check(listNoOverlap, rule).requireKnown(rule, side.several());
    Optional<String> one = side.one().get(rule);
    Set<String> several = side.several().get(rule);
    for (String text : Iterables.concat(one.stream().toList(), several)) {
      Cidr prefix = checkAddress(in.check(addressValid, rule), text);
      if (prefix != null) {
        families.putIfAbsent(prefix.version(), prefix);
      }
    }
    checkList(in, rule, side);

    // A list of groups that is unknown may turn out to be empty.
    Check check = in.check(oneForm, rule);
    int forms = (one.isPresent() ? 1 : 0) + (several.isEmpty() ? 0 : 1);
    if (forms == 2
        || (forms == 1
            && check.requireKnown(rule, side.groups())
            && !side.groups().get(rule).isEmpty())) {
      check.fail("It names its %s in more than one way.", side.name());
    }
    Check limit = in.check(limits, rule);
    limit.requireKnown(rule, side.groups());
    limit.atMost(side.groups().get(rule).size(), 10, side.name() + " groups");
  }

  private static @Nullable Cidr checkAddress(Check check, String text) {
    Cidr prefix = AddressText.prefix(text);
    if (prefix != null) {
      if (prefix.hasLength() && !prefix.isWellFormed()) {
        check.warn("%s is misaligned: its block is %s.", text, prefix.aligned());
      }
    } else if (DOUBTFUL_ADDRESS.matcher(text).matches() && !AddressText.isTag(text)) {
      check.warn("\"%s\" is not an address in its usual form.", text);
    } else if (!text.equals("*") && !AddressText.isTag(text)) {
      check
          .refusedAs("SecurityRuleInvalidAddressPrefix")
          .fail("\"%s\" is no address, prefix or service tag.", text);
    }
    return prefix;
  }

  private void checkList(Inspection in, SecurityRule rule, Side side) {
    RangeMap<IpAddress, String> taken = TreeRangeMap.create();
    for (String text : side.several().get(rule)) {
      Cidr prefix = AddressText.prefix(text);
      String holder =
          prefix == null ? null : Claims.claimRange(taken, AddressText.range(prefix), text);
      if (holder != null) {
        in.check(listNoOverlap, rule)
            .refusedAs("OverlappingSubnetsNotPermittedInSecurityRule")
            .fail("Its %ss %s and %s overlap.", side.name(), holder, text);
      } else if (text.equals("*") || AddressText.isTag(text)) {
        in.check(noTagInList, rule)
            .refusedAs("SecurityRuleParameterContainsUnsupportedValue")
            .fail("Its list of %ss holds %s.", side.name(), text);
      }
    }
  }
}
