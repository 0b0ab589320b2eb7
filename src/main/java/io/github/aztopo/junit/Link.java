package io.github.aztopo.junit;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NIC;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.traffic.Member;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/**
 * One membership, with every name by which an assertion can mean its two ends.
 *
 * @param members from the narrowest to the widest: an IP configuration, its NIC and its VM, or else
 *     a scale set or a pool address alone
 * @param target the pool or the NAT rule
 * @param cause the mapping rule or the declaration that it comes from
 */
record Link(ImmutableList<Ref<?>> members, Ref<?> target, Optional<String> cause) {
  static Link of(Topology topology, Association association) {
    return new Link(
        widen(topology, association.ipConfiguration()),
        association.target(),
        association.rule().or(() -> association.origin().map(Origin::toString)));
  }

  /** The associations of a topology, its members by address and its scale sets. */
  static ImmutableList<Link> allOf(Topology topology) {
    Set<Link> links = new LinkedHashSet<>();
    for (Member member : TrafficGraph.of(topology).members().all()) {
      if (member.association().isPresent()) {
        links.add(of(topology, member.association().get()));
      } else if (member.target().type() != NAT_POOL) {
        links.add(
            new Link(
                widen(topology, member.nic().isPresent() ? member.end() : member.given()),
                member.target(),
                topology.originOf(member.given()).map(Origin::toString)));
      }
    }
    return ImmutableList.copyOf(links);
  }

  /** A member and what holds it: its NIC, and that NIC's VM. */
  static ImmutableList<Ref<?>> widen(Topology topology, Ref<?> member) {
    ImmutableList.Builder<Ref<?>> members = ImmutableList.<Ref<?>>builder().add(member);
    if (member.type() == IP_CONFIGURATION) {
      members.addAll(widen(topology, member.parent(NIC)));
    } else if (member.type() == NIC) {
      topology.vmsOf(member.as(NIC)).forEach(vm -> members.add(vm.id()));
    }
    return members.build();
  }

  /** The target and, for a pool, its load balancer or gateway. */
  ImmutableList<Ref<?>> targets() {
    return TrafficGraph.isPool(target)
        ? ImmutableList.of(target, target.root())
        : ImmutableList.of(target);
  }

  boolean hasUnknownEnd() {
    return target.isUnknown() || members.get(0).isUnknown();
  }
}
