package io.github.aztopo.reach.engine;

import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.Member;
import io.github.aztopo.traffic.Member.AdminState;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The members of a pool or a NAT rule.
 *
 * @param groups the machines, by their administrative state
 * @param others frontends, and members that the input does not describe
 */
record Backends(
    Map<AdminState, List<Group>> groups, List<Member> others, Optional<String> mayBeMore) {

  static Backends of(Network network, Found<Member> members) {
    Map<AdminState, Set<Host>> hosts = new EnumMap<>(AdminState.class);
    List<Member> others = new ArrayList<>();
    for (Member member : members.known()) {
      boolean found = false;
      for (Host host : network.hosts().of(member.end())) {
        if (host.memberships.stream().anyMatch(it -> it.target().equals(member.target()))) {
          hosts.computeIfAbsent(member.adminState(), unused -> new LinkedHashSet<>()).add(host);
          found = true;
        }
      }
      if (!found) {
        others.add(member);
      }
    }
    Map<AdminState, List<Group>> groups = new EnumMap<>(AdminState.class);
    hosts.forEach((state, some) -> groups.put(state, Group.of(network, some)));
    return new Backends(groups, others, members.mayBeMore());
  }

  boolean isEmpty() {
    return groups.isEmpty() && others.isEmpty() && mayBeMore.isEmpty();
  }
}
