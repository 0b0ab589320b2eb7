package io.github.aztopo.junit;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/**
 * Assertions on who is in which pool. A failure lists what is missing, where it is instead, and
 * what is unexpected.
 *
 * <pre>{@code
 * assertMembership(associations)
 *     .hasExactly("app-lb", "app-poc-1", "app-poc-2")
 *     .contains("db-nic-1-1-nic", "db-lb/db-address-pool")
 *     .leavesOut("service-poc-1");
 * }</pre>
 *
 * <p>A <i>member</i> names a VM, a NIC, a scale set, {@code NIC/IPCONFIG} or a pool address, tried
 * in that order. A <i>target</i> names a load balancer, which stands for all its pools, {@code
 * LB/POOL} or {@code LB/NAT-RULE}, tried in that order. Either may have its resource group in
 * front, or be a full ID. A name that means nothing fails the test. If a topology has memberships
 * that are not decided until apply, an assertion that they could overturn aborts the test.
 */
public final class MembershipAssert {
  private static final int MOST_LISTED = 50;

  private record Pair(Ref<?> member, Ref<?> target) {}

  private final Topology topology;
  private final ImmutableList<Link> links;
  private final ListMultimap<Ref<?>, Link> byEnd = ArrayListMultimap.create();
  private final LinkNames names;
  private final boolean undecided;
  private final Function<Ref<?>, String> explanation;

  private MembershipAssert(
      Topology topology, List<Link> all, boolean unplaced, Function<Ref<?>, String> explanation) {
    this.topology = topology;
    this.links = all.stream().filter(link -> !link.hasUnknownEnd()).collect(toImmutableList());
    this.names = new LinkNames(topology, links);
    this.undecided = unplaced || links.size() < all.size();
    this.explanation = explanation;
    for (Link link : links) {
      Iterables.concat(link.members(), link.targets()).forEach(end -> byEnd.put(end, link));
    }
  }

  /** Starts assertions on what a mapping derived, leaving aside what existed before. */
  public static MembershipAssert assertMembership(Associations associations) {
    Topology topology = associations.topology();
    return new MembershipAssert(
        topology,
        associations.all().stream().map(association -> Link.of(topology, association)).toList(),
        false,
        member ->
            (member.type() == VM || member.type() == NIC) && topology.find(member).isPresent()
                ? "\nwhat the rules made of "
                    + associations.explain(topology.displayName(member)).stripTrailing()
                : "");
  }

  /** Starts assertions on a topology's associations, members by address and scale sets. */
  public static MembershipAssert assertMembership(Topology topology) {
    boolean unplaced = TrafficGraph.of(topology).gaps().mayHideMembers();
    return new MembershipAssert(topology, Link.allOf(topology), unplaced, member -> "");
  }

  /** Asserts that a member is in a target. */
  @CanIgnoreReturnValue
  public MembershipAssert contains(String member, String target) {
    Pair wanted = pair(member, target);
    return isPresent(wanted) ? this : compare(Set.of(wanted), List.of());
  }

  /** Asserts that a member is not in a target. */
  @CanIgnoreReturnValue
  public MembershipAssert doesNotContain(String member, String target) {
    return compare(Set.of(), linksOf(pair(member, target)));
  }

  /** Asserts that a target has these members and no others, in any order. */
  @CanIgnoreReturnValue
  public MembershipAssert hasExactly(String target, String... members) {
    Ref<?> id = names.target(target);
    return compare(
        Stream.of(members).map(it -> new Pair(names.member(it), id)).collect(toImmutableSet()),
        byEnd.get(id));
  }

  /** Asserts that a member is in no pool and bound to no NAT rule. */
  @CanIgnoreReturnValue
  public MembershipAssert leavesOut(String member) {
    return compare(Set.of(), byEnd.get(names.member(member)));
  }

  /** Asserts that each member is in its target, and that there is no other membership. */
  @CanIgnoreReturnValue
  public MembershipAssert containsExactly(Map<String, String> memberToTarget) {
    return containsExactly(Multimaps.forMap(memberToTarget));
  }

  /** Asserts that each member is in its targets, and that there is no other membership. */
  @CanIgnoreReturnValue
  public MembershipAssert containsExactly(Multimap<String, String> memberToTargets) {
    return compare(
        memberToTargets.entries().stream()
            .map(entry -> pair(entry.getKey(), entry.getValue()))
            .collect(toImmutableSet()),
        links);
  }

  private Pair pair(String member, String target) {
    return new Pair(names.member(member), names.target(target));
  }

  private List<Link> linksOf(Pair pair) {
    return byEnd.get(pair.member()).stream()
        .filter(link -> link.targets().contains(pair.target()))
        .toList();
  }

  private boolean isPresent(Pair pair) {
    return !linksOf(pair).isEmpty();
  }

  /** Passes if every pair is present, and accounts between them for every link in scope. */
  @CanIgnoreReturnValue
  private MembershipAssert compare(Set<Pair> expected, List<Link> scope) {
    Set<Link> accounted = new HashSet<>();
    expected.forEach(pair -> accounted.addAll(linksOf(pair)));
    List<Link> unexpected = scope.stream().filter(link -> !accounted.contains(link)).toList();
    if (undecided && unexpected.isEmpty()) {
      Assumptions.abort(
          "Not checked: the topology has memberships that are not decided until apply.");
    }
    List<Pair> missing =
        expected.stream()
            .filter(pair -> !undecided && !isPresent(pair))
            .sorted(Comparator.<Pair, Ref<?>>comparing(Pair::member).thenComparing(Pair::target))
            .toList();
    if (!missing.isEmpty() || !unexpected.isEmpty()) {
      Assertions.fail(
          "The memberships are not as expected."
              + section("missing", Lists.transform(missing, this::describeMissing))
              + section("unexpected", Lists.transform(unexpected, this::describeUnexpected))
              + (missing.isEmpty() ? "" : explanation.apply(missing.get(0).member())));
    }
    return this;
  }

  private String describeMissing(Pair pair) {
    return name(pair.member()) + " in " + name(pair.target()) + ": " + nearMiss(pair);
  }

  private String nearMiss(Pair pair) {
    List<String> elsewhere =
        byEnd.get(pair.member()).stream()
            .map(
                link ->
                    (link.target().type() == NAT_RULE ? "the NAT rule " : "") + name(link.target()))
            .distinct()
            .toList();
    if (!elsewhere.isEmpty()) {
      return "it is in " + Names.list(elsewhere) + " instead";
    }
    for (Ref<?> holder : Link.widen(topology, pair.member())) {
      List<Link> siblings = linksOf(new Pair(holder, pair.target()));
      if (!siblings.isEmpty()) {
        return name(holder)
            + " is there through "
            + name(siblings.get(0).members().get(0))
            + " instead";
      }
    }
    return "it joins nothing";
  }

  private String describeUnexpected(Link link) {
    List<Ref<?>> members = link.members();
    return name(members.get(members.size() - 1))
        + " in "
        + name(link.target())
        + (members.size() == 1 ? "" : ", through " + name(members.get(0)))
        + link.cause().map(cause -> " (" + cause + ")").orElse("");
  }

  private String name(Ref<?> id) {
    return topology.displayName(id);
  }

  private static String section(String title, List<String> lines) {
    if (lines.isEmpty()) {
      return "";
    }
    int hidden = lines.size() - MOST_LISTED;
    return "\n"
        + title
        + " ("
        + lines.size()
        + "):\n  "
        + String.join("\n  ", Iterables.limit(lines, MOST_LISTED))
        + (hidden > 0 ? "\n  and " + hidden + " more" : "");
  }
}
