package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.VM;

import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Vm;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** How many load balancers one machine may stand behind. */
final class MembershipRules extends Chapter {
  private final AzureRule onePerKind =
      error(
          "one-lb-per-kind",
          Scope.ofMembersAnd(VM).via(Vm.NICS, Vm.AVAILABILITY_SET),
          "A NIC refers to at most one public and one internal load balancer, through pools and NAT rules. A clash between the NICs of a VM or an availability set is a warning. IP-based members are exempt.",
          "Put the frontends and rules on one load balancer, or use an IP-based pool.");

  MembershipRules() {
    super("Membership", Sources.LB_COMPONENTS);
  }

  @Override
  void inspect(Inspection in) {
    Set<Ref<?>> reported = new HashSet<>();
    for (Wiring.Attachment attachment : in.wiring.attachments()) {
      Check check = in.check(onePerKind, attachment.id());
      check.requireDefined(attachment.id());
      for (Map.Entry<Exposure, List<Ref<?>>> clash :
          clashes(check, attachment.balancers()).entrySet()) {
        reported.add(attachment.id());
        check
            .refusedAs("NetworkInterfaceUsesMultipleLoadBalancersOfSameType")
            .fail("It refers to several %s load balancers: %s.", clash.getKey(), clash.getValue());
      }
    }
    for (List<Vm> group : AvailabilitySets.of(in.topology)) {
      if (group.size() > 1 || group.get(0).nics().size() > 1) {
        checkGroup(in, group, reported);
      }
    }
  }

  private void checkGroup(Inspection in, List<Vm> group, Set<Ref<?>> reported) {
    Set<Balancer> balancers = new LinkedHashSet<>();
    for (Vm vm : group) {
      for (Ref<Nic> nic : vm.nics()) {
        if (reported.contains(nic)) {
          return;
        }
        balancers.addAll(in.wiring.balancersOf(nic));
      }
    }
    Check check = in.check(onePerKind, AvailabilitySets.subjectOf(group));
    for (Map.Entry<Exposure, List<Ref<?>>> clash : clashes(check, balancers).entrySet()) {
      check.warn(
          "%s refers to several %s load balancers: %s.",
          AvailabilitySets.describe(group), clash.getKey(), clash.getValue());
    }
  }

  /** The kinds that occur more than once. No source counts a Gateway load balancer as either. */
  private static Map<Exposure, List<Ref<?>>> clashes(Check check, Collection<Balancer> balancers) {
    if (balancers.size() < 2) {
      return Map.of();
    }
    Map<Exposure, List<Ref<?>>> clashes = new TreeMap<>();
    for (Exposure kind : Exposure.values()) {
      List<Ref<?>> ofKind = new ArrayList<>();
      for (Balancer balancer : balancers) {
        if (balancer.exposure(check) == kind
            && (kind == Exposure.PUBLIC || balancer.isNoGateway(check))) {
          ofKind.add(balancer.id);
        }
      }
      if (ofKind.size() > 1) {
        clashes.put(kind, ofKind);
      }
    }
    return clashes;
  }
}
