package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NAT_GATEWAY;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Vm;
import io.github.aztopo.reach.End;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.Reach;
import io.github.aztopo.reach.Reachability;
import io.github.aztopo.reach.Side;
import io.github.aztopo.reach.TrafficPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Machines that have lost their way out to the internet, most likely unnoticed. */
final class OutboundTrafficRules extends Chapter {
  private final AzureRule noPath =
      warning(
          "no-outbound-path",
          Scope.ofMembersAnd(NIC, VM, SUBNET),
          "A member of a Standard load balancer, which loses default outbound access, has another way out. It needs none if a route or a security group takes its internet traffic.",
          "Attach a NAT gateway to the subnet, or put the members in the pool of an outbound rule.");
  private final AzureRule noDefault =
      warning(
          "default-outbound-access",
          Sources.DEFAULT_OUTBOUND,
          Scope.ofMembersAnd(NIC, VM, SUBNET),
          "A machine without default outbound access, in a private subnet or a Flexible scale set, has another way out. It needs none if a route or a security group takes its internet traffic.",
          "Attach a NAT gateway to the subnet. If it is meant to be cut off, say so with a rule that denies Internet.");

  OutboundTrafficRules() {
    super("Outbound traffic", Sources.LB_OUTBOUND);
  }

  @Override
  void inspect(Inspection in) {
    if (in.wiring.attachments().isEmpty()
        && in.topology.all(SCALE_SET).isEmpty()
        && in.topology.all(SUBNET).stream()
            .allMatch(
                it -> it.knows(Subnet.DEFAULT_OUTBOUND_ACCESS) && it.defaultOutboundAccess())) {
      return;
    }
    List<Ref<?>> senders = senders(in);
    if (senders.isEmpty()) {
      return;
    }
    SetMultimap<Ref<?>, Ref<?>> stranded = LinkedHashMultimap.create();
    // Listing the internet's prefixes is slow, and most paths go to the same ones.
    Map<Side, Boolean> ipv6 = new HashMap<>();
    for (TrafficPath path :
        Reach.in(in.topology).from(End.of(senders)).to(End.internet()).port(443).paths()) {
      // A route or a security rule that takes the traffic first shows that no way out is wanted.
      Hop hop = path.decidingHop().orElse(null);
      if (hop == null
          || path.from().machines().isEmpty()
          || !path.to().isWholeInternet()
          || ipv6.computeIfAbsent(path.to(), OutboundTrafficRules::isIpv6)) {
        continue;
      }
      Hop unknown =
          path.hops().stream()
              .filter(it -> it.verdict() == Reachability.UNKNOWN)
              .findFirst()
              .orElse(null);
      if (unknown != null) {
        if (!isKnownRoute(in, unknown)) {
          rules()
              .forEach(rule -> Causes.skip(in.check(rule, path.from().machines().get(0)), unknown));
        }
      } else if (hop.kind() == Hop.Kind.WAY_OUT && hop.resource().type() != NAT_GATEWAY) {
        // A NAT gateway without an address has a finding of its own.
        stranded.putAll(
            hop.resource().type() == POOL ? hop.resource().root() : hop.resource(),
            path.from().machines());
      }
    }
    stranded
        .asMap()
        .forEach(
            (cause, machines) -> {
              if (cause.type() == LOAD_BALANCER) {
                in.checkEither(noPath, cause, machines.iterator().next())
                    .fail(
                        "Joining %s takes default outbound access from these, and they have no other way out: %s.",
                        cause, machines);
              } else {
                in.checkEither(noDefault, cause, machines.iterator().next())
                    .fail(
                        "These have no default outbound access, and no other way out: %s.",
                        machines);
              }
            });
  }

  private static boolean isIpv6(Side destination) {
    return destination.addresses().stream().allMatch(it -> it.version() == IpVersion.IPV6);
  }

  private static boolean isKnownRoute(Inspection in, Hop hop) {
    return in.topology.find(hop.resource()).orElse(null) instanceof Route route
        && route.knows(Route.PREFIX)
        && route.knows(Route.NEXT_HOP);
  }

  /** A VM leaves by the primary address of its primary NIC, unless its guest is told otherwise. */
  private List<Ref<?>> senders(Inspection in) {
    List<Ref<?>> senders = new ArrayList<>();
    for (Vm vm : in.own(VM)) {
      Optional<IpConfiguration> primary =
          vm.primaryNic().flatMap(in.topology::find).flatMap(Nic::primaryIpConfiguration);
      if (primary.isPresent()) {
        senders.add(primary.get().id());
      } else if (!vm.nics().isEmpty()) {
        rules().forEach(rule -> in.check(rule, vm).skipFor("primary IP configuration", vm.id()));
      }
    }
    for (ScaleSet scaleSet : in.own(SCALE_SET)) {
      // With several NICs, any one's way out may be the one in use.
      if (scaleSet.ipConfigurations().stream().map(ScaleSetIpConfiguration::nic).distinct().count()
          == 1) {
        senders.add(scaleSet.id());
      }
    }
    return senders;
  }
}
