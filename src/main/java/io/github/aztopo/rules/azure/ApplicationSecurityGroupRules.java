package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import io.github.aztopo.model.ApplicationSecurityGroup;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.VirtualNetwork;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Who may be in an application security group, and which groups one rule may name. */
final class ApplicationSecurityGroupRules extends Chapter {
  private final AzureRule singleNetwork =
      error(
          "asg-single-vnet",
          Scope.ofMembersAnd(APPLICATION_SECURITY_GROUP),
          "The members of an application security group are all in one network.",
          "Use one group for each network.");
  private final AzureRule ruleSingleNetwork =
      error(
          "asg-rule-single-vnet",
          Scope.ofMembersAnd(APPLICATION_SECURITY_GROUP, SECURITY_RULE)
              .via(SecurityRule.SOURCE_GROUPS, SecurityRule.DESTINATION_GROUPS),
          "The application security groups of one security rule have all their members in one network.",
          "Name the other network's machines by their addresses.");
  private final AzureRule sameOnNic =
      error(
          "asg-same-on-nic",
          Sources.issue("Azure/azure-cli", 21551),
          Scope.ofMembersAnd(NIC, APPLICATION_SECURITY_GROUP),
          "The IPv4 configurations of a NIC are all in the same application security groups.",
          "Put each of them in the groups, or move one to a NIC of its own.");

  ApplicationSecurityGroupRules() {
    super("Application security groups", Sources.APPLICATION_SECURITY_GROUPS);
  }

  @Override
  void inspect(Inspection in) {
    Map<Ref<ApplicationSecurityGroup>, ListMultimap<Ref<VirtualNetwork>, Ref<?>>> members =
        new LinkedHashMap<>();
    SetMultimap<Ref<IpConfiguration>, Ref<ApplicationSecurityGroup>> groups =
        LinkedHashMultimap.create();
    for (Association association : in.topology.associations()) {
      Ref<ApplicationSecurityGroup> group = association.applicationSecurityGroup().orElse(null);
      Ref<IpConfiguration> member = association.ipConfiguration();
      if (group != null && !member.isUnknown() && in.exists(group)) {
        groups.put(member, group);
        add(
            members,
            group,
            in.wiring.networkOf(in.topology.find(member).flatMap(in.traffic.addresses()::subnetOf)),
            member);
      }
    }
    for (ScaleSet scaleSet : in.topology.all(SCALE_SET)) {
      for (ScaleSetIpConfiguration template : scaleSet.ipConfigurations()) {
        for (Ref<ApplicationSecurityGroup> group : template.applicationSecurityGroups()) {
          if (in.exists(group)) {
            add(members, group, in.wiring.networkOf(template.subnet()), scaleSet.id());
          }
        }
      }
    }

    members.forEach((group, byNetwork) -> checkGroup(in, group, byNetwork));
    for (SecurityRule rule : in.own(SECURITY_RULE)) {
      checkRule(in.check(ruleSingleNetwork, rule), rule, members);
    }
    for (Nic nic : groups.isEmpty() ? List.<Nic>of() : in.topology.all(NIC)) {
      if (nic.ipConfigurations().size() > 1) {
        checkNic(in, nic, groups);
      }
    }
  }

  private static void add(
      Map<Ref<ApplicationSecurityGroup>, ListMultimap<Ref<VirtualNetwork>, Ref<?>>> members,
      Ref<ApplicationSecurityGroup> group,
      Ref<VirtualNetwork> network,
      Ref<?> member) {
    members.computeIfAbsent(group, unused -> LinkedListMultimap.create()).put(network, member);
  }

  private void checkGroup(
      Inspection in,
      Ref<ApplicationSecurityGroup> group,
      ListMultimap<Ref<VirtualNetwork>, Ref<?>> byNetwork) {
    Ref<VirtualNetwork> home = null;
    for (Ref<VirtualNetwork> network : byNetwork.keySet()) {
      List<Ref<?>> members = byNetwork.get(network);
      Check check = in.checkEither(singleNetwork, group, members.get(0));
      if (network.isUnknown()) {
        check.skipFor("network", members.get(0));
      } else if (home == null) {
        home = network;
        check.requireDefined(group);
      } else {
        check
            .blaming(members)
            .fail("%s has members in %s, and these in %s: %s.", group, home, network, members);
      }
    }
  }

  /** A group with no members is in no network yet, and one in several has a finding of its own. */
  private static void checkRule(
      Check check,
      SecurityRule rule,
      Map<Ref<ApplicationSecurityGroup>, ListMultimap<Ref<VirtualNetwork>, Ref<?>>> members) {
    Set<Ref<ApplicationSecurityGroup>> named =
        ImmutableSet.copyOf(Iterables.concat(rule.sourceGroups(), rule.destinationGroups()));
    Map<Ref<VirtualNetwork>, Ref<?>> networks = new LinkedHashMap<>();
    for (Ref<ApplicationSecurityGroup> group :
        named.size() > 1 ? named : Set.<Ref<ApplicationSecurityGroup>>of()) {
      check.requireDefined(group);
      Set<Ref<VirtualNetwork>> own =
          members.getOrDefault(group, ImmutableListMultimap.of()).keySet();
      if (own.contains(Ref.unknown(NETWORK))) {
        check.skipFor("network", group);
      } else if (own.size() == 1) {
        networks.putIfAbsent(Iterables.getOnlyElement(own), group);
      }
    }
    if (networks.size() > 1) {
      check
          .refusedAs("AllApplicationSecurityGroupsInSecurityRuleMustBeFromSameVnet")
          .fail("Its groups %s are in the networks %s.", networks.values(), networks.keySet());
    }
  }

  private void checkNic(
      Inspection in,
      Nic nic,
      SetMultimap<Ref<IpConfiguration>, Ref<ApplicationSecurityGroup>> groups) {
    Check check = in.check(sameOnNic, nic);
    // By the groups that they are in. The order of a set takes no part in its equality.
    Map<Set<Ref<ApplicationSecurityGroup>>, IpConfiguration> distinct = new LinkedHashMap<>();
    for (IpConfiguration configuration : nic.ipConfigurations()) {
      if (check.is(configuration, IpConfiguration.VERSION, IpVersion.IPV4)) {
        distinct.putIfAbsent(groups.get(configuration.id()), configuration);
      }
    }
    if (distinct.size() > 1 && check.requireDefined(nic.id()) && in.isComplete(sameOnNic)) {
      check
          .refusedAs("AllIpConfigurationsOnANicMustBelongToTheSameApplicationSecurityGroups")
          .fail("These are in different application security groups: %s.", distinct.values());
    }
  }
}
