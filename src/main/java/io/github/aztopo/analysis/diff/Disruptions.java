package io.github.aztopo.analysis.diff;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_RULE;
import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import io.github.aztopo.analysis.DiffWarning;
import io.github.aztopo.analysis.DiffWarning.Kind;
import io.github.aztopo.analysis.NotCompared;
import io.github.aztopo.analysis.ResourceChange;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.Vm;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.Member;
import io.github.aztopo.traffic.Member.AdminState;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds where applying a change could interrupt service. What is in doubt is taken to stay. */
public final class Disruptions {
  private final Topology before;
  private final Topology after;
  private final TrafficGraph oldGraph;
  private final TrafficGraph newGraph;
  private final Set<Ref<?>> removed;
  private final Map<Ref<?>, ResourceChange> changed;
  private final Set<Association> removedAssociations;
  private final boolean losesAVmWithUnknownNics;
  private final DiffNames names;
  private final ImmutableList.Builder<NotCompared> undecided = ImmutableList.builder();
  private final ImmutableList.Builder<DiffWarning> warnings = ImmutableList.builder();

  public Disruptions(
      Topology before,
      Topology after,
      List<Resource> removed,
      List<ResourceChange> changed,
      List<Association> removedAssociations,
      DiffNames names) {
    this.before = before;
    this.after = after;
    this.oldGraph = TrafficGraph.of(before);
    this.newGraph = TrafficGraph.of(after);
    this.removed = removed.stream().map(Resource::id).collect(toImmutableSet());
    this.removedAssociations = ImmutableSet.copyOf(removedAssociations);
    this.changed = Maps.uniqueIndex(changed, ResourceChange::id);
    this.losesAVmWithUnknownNics =
        removed.stream().anyMatch(it -> it instanceof Vm && !it.knows(Vm.NICS));
    this.names = names;
  }

  public ImmutableList<DiffWarning> warnings() {
    after.all(LOAD_BALANCER).forEach(this::checkFrontends);
    after.all(POOL).forEach(pool -> checkPool(pool.id()));
    after.all(LOAD_BALANCING_RULE).forEach(rule -> checkRule(rule.id(), rule.pools()));
    after
        .all(NAT_RULE)
        .forEach(rule -> rule.pool().ifPresent(pool -> checkRule(rule.id(), List.of(pool))));
    after.all(APP_GATEWAY_POOL).forEach(pool -> checkPool(pool.id()));
    after
        .all(APP_GATEWAY_RULE)
        .forEach(rule -> rule.pool().ifPresent(pool -> checkRule(rule.id(), List.of(pool))));
    after.all(PROFILE).forEach(this::checkProfile);
    return warnings.addAll(Respellings.between(before, after, names)).build();
  }

  private void checkFrontends(LoadBalancer balancer) {
    Map<Ref<Frontend>, Integer> oldPositions = new HashMap<>();
    before
        .children(balancer.id(), FRONTEND)
        .forEach(it -> oldPositions.put(it.id(), oldPositions.size()));
    List<String> shifted = new ArrayList<>();
    for (int position = 0; position < balancer.frontends().size(); position++) {
      Frontend frontend = balancer.frontends().get(position);
      int old = oldPositions.getOrDefault(frontend.id(), position);
      if (old != position) {
        shifted.add(frontend.name() + " from " + (old + 1) + " to " + (position + 1));
      }
    }
    if (!shifted.isEmpty() && !balancer.external()) {
      warn(
          Kind.FRONTEND_SHIFTED,
          balancer.id(),
          "has frontends that change position: "
              + Names.list(shifted)
              + ". Terraform compares frontends by position, so the apply rewrites them and may fail. Add and remove frontends at the end of the list.");
    }
  }

  private void checkPool(Ref<?> pool) {
    List<Ref<?>> rules = newGraph.previous(pool);
    if (newGraph.into(pool).isNothing()) {
      return;
    }
    Found<Member> now = newGraph.membersOf(pool);
    ListMultimap<Ref<?>, Member> current = Multimaps.index(now.known(), Member::given);
    List<Member> then = servingBefore(pool);
    List<Member> staying =
        then.stream().filter(member -> stays(member, current.get(member.given()))).toList();
    if (!staying.isEmpty()) {
      if (losesAVmWithUnknownNics
          && staying.stream().allMatch(member -> oldGraph.couldBeAVm(member.machine()))) {
        undecided(pool, "members");
      }
      return;
    }
    boolean wasServing =
        !rules.isEmpty()
            && !oldGraph.previous(pool).isEmpty()
            && then.stream().anyMatch(Disruptions::isSure);
    boolean oldMayHaveMore = oldGraph.gaps().undecidedMembers(pool).isPresent();
    boolean takesOver =
        rules.stream().anyMatch(rule -> ledElsewhere(rule, pool) && hadMembers(rule));
    boolean mayHaveServed = !then.isEmpty() || (oldMayHaveMore && now.mayBeMore().isEmpty());
    ListMultimap<Ref<?>, Member> former =
        Multimaps.index(oldGraph.members().of(pool), Member::given);
    List<Member> serving =
        now.known().stream().filter(member -> serves(member, former.get(member.given()))).toList();
    if (serving.isEmpty() && now.mayBeMore().isEmpty() && (wasServing || takesOver)) {
      warn(
          Kind.EMPTIED,
          pool,
          "would be left empty, and its rules would serve nothing. Add the new members before removing the old.");
    } else if (!serving.isEmpty() && wasServing && !oldMayHaveMore) {
      warn(
          Kind.REPLACED,
          pool,
          "would keep none of its members, and may be empty during the apply. Apply the additions first, then the removals.");
    } else if ((mayHaveServed && !oldGraph.into(pool).isNothing())
        || (serving.stream().noneMatch(Disruptions::isSure) && takesOver)) {
      undecided(pool, "members");
    }
  }

  /** A pool that does not exist cannot carry the warning, so its rule does. */
  private void checkRule(Ref<?> rule, List<? extends Ref<?>> pools) {
    if (pools.stream().allMatch(pool -> newGraph.gaps().status(pool) == RefStatus.DANGLING)
        && hadMembers(rule)) {
      warn(
          Kind.EMPTIED,
          rule,
          "would be left with no backend pool that exists, and would serve nothing. Point it at a pool with members.");
    }
  }

  private List<Member> servingBefore(Ref<?> pool) {
    return oldGraph.membersOf(pool).known().stream()
        .filter(member -> !isDrained(member) && !oldGraph.members().isEmptyScaleSet(member))
        .toList();
  }

  /** Whether a rule or a path map is known not to have led to that pool before. */
  private boolean ledElsewhere(Ref<?> rule, Ref<?> pool) {
    return oldGraph.from(rule).mayBeMore().isEmpty()
        && oldGraph.next(rule).stream().noneMatch(to -> to.isUnknown() || to.equals(pool));
  }

  private boolean hadMembers(Ref<?> rule) {
    return oldGraph.next(rule).stream()
        .flatMap(pool -> servingBefore(pool).stream())
        .anyMatch(Disruptions::isSure);
  }

  private static boolean isDrained(Member member) {
    return member.adminState() == AdminState.DOWN;
  }

  private static boolean isSure(Member member) {
    return member.adminState() != AdminState.UNKNOWN;
  }

  /** Whether the change leaves an old member in its pool, with its machine. */
  private boolean stays(Member member, List<Member> now) {
    Ref<?> given = member.given();
    if (now.stream().anyMatch(Disruptions::isDrained)) {
      return false;
    }
    if (member.template().isPresent()) {
      return keeps(given, member.target())
          && after.find(given.as(SCALE_SET)).map(ScaleSet::mayHaveInstances).orElse(true);
    }
    if (member.association().isPresent()) {
      return !removedAssociations.contains(member.association().get()) && keepsItsVm(member);
    }
    boolean listed =
        member.target().type() == POOL
            ? isUntouched(given, "address", "network", "frontend")
            : !now.isEmpty() || hidesListedMembers(member.target());
    return listed
        && ((keepsItsVm(member) && keepsItsAddress(member))
            || now.stream().anyMatch(it -> !it.isUnattached()));
  }

  /**
   * Whether a new member serves. One that has lost its VM is still a member, but serves nothing.
   */
  private boolean serves(Member member, List<Member> former) {
    if (isDrained(member) || newGraph.members().isEmptyScaleSet(member)) {
      return false;
    }
    if (!member.isUnattached() || newGraph.gaps().moreReferrers(Ref.unknown(NIC), VM).isPresent()) {
      return true;
    }
    return member.association().isPresent()
        ? before.vmsOf(member.association().get().nic()).isEmpty()
        : former.isEmpty()
            || !isUntouched(member.given(), "address")
            || former.stream().anyMatch(it -> keepsItsVm(it) && keepsItsAddress(it));
  }

  private boolean hidesListedMembers(Ref<?> pool) {
    return after
        .find(pool)
        .filter(it -> !it.knows(AppGatewayPool.ADDRESSES) || !it.knows(AppGatewayPool.HOSTS))
        .isPresent();
  }

  private boolean keepsItsVm(Member member) {
    return member.machine().type() != VM || keeps(member.machine(), member.nic().orElseThrow());
  }

  private boolean keepsItsAddress(Member member) {
    return !(before.find(member.end()).orElse(null) instanceof IpConfiguration holder)
        || after
            .find(holder.id())
            .flatMap(IpConfiguration::privateAddress)
            .map(address -> holder.privateAddress().equals(Optional.of(address)))
            .orElse(!removed.contains(holder.id()) && !removed.contains(holder.nic()));
  }

  private boolean stays(Endpoint endpoint) {
    return isUntouched(endpoint.id(), "enabled", "publicIp", "resourceId", "host", "childProfile");
  }

  /** Whether a VM still has that NIC, or a scale set still joins that pool. */
  private boolean keeps(Ref<?> holder, Ref<?> target) {
    return isUntouched(holder, "nics", "ipConfigurations")
        || after.find(holder).stream()
            .flatMap(now -> now.references().stream())
            .anyMatch(it -> it.isUnknown() || AttributeComparison.sameTarget(it, target));
  }

  private boolean isUntouched(Ref<?> id, String... attributes) {
    ResourceChange change = changed.get(id);
    return !removed.contains(id)
        && (change == null
            || change.attributes().stream()
                .noneMatch(it -> Stream.of(attributes).anyMatch(it.attribute()::startsWith)));
  }

  private void checkProfile(TrafficManagerProfile profile) {
    List<Endpoint> served = enabledEndpoints(before, profile.id());
    boolean onlyOldMayHaveMore =
        oldGraph.gaps().moreChildren(profile.id(), ENDPOINT).isPresent()
            && newGraph.from(profile.id()).mayBeMore().isEmpty();
    boolean mayHaveServed =
        !served.isEmpty() || (onlyOldMayHaveMore && before.find(profile.id()).isPresent());
    if (!profile.enabled() || !mayHaveServed || served.stream().anyMatch(this::stays)) {
      return;
    }
    boolean empty =
        enabledEndpoints(after, profile.id()).isEmpty()
            && newGraph.from(profile.id()).mayBeMore().isEmpty();
    if (!profile.knows(TrafficManagerProfile.ENABLED)
        || served.stream().noneMatch(endpoint -> endpoint.knows(Endpoint.ENABLED))
        || (!empty && oldGraph.from(profile.id()).mayBeMore().isPresent())) {
      undecided(profile.id(), "endpoints");
    } else if (empty) {
      warn(
          Kind.EMPTIED,
          profile.id(),
          "would be left with no enabled endpoint, and its name would stop resolving. Add the new endpoints before removing the old.");
    } else {
      warn(
          Kind.REPLACED,
          profile.id(),
          "would keep none of its endpoints, and may have none during the apply. Apply the additions first, then the removals.");
    }
  }

  private static List<Endpoint> enabledEndpoints(Topology topology, Ref<?> profile) {
    return topology.children(profile, ENDPOINT).stream().filter(Endpoint::enabled).toList();
  }

  private void undecided(Ref<?> resource, String things) {
    undecided.add(
        new NotCompared(
            Optional.of(resource),
            "The "
                + names.typed(resource)
                + " may keep none of its "
                + things
                + ", but the inputs do not tell."));
  }

  /** Where {@link #warnings} had too little to go on. */
  public ImmutableList<NotCompared> undecided() {
    return undecided.build();
  }

  private void warn(Kind kind, Ref<?> resource, String predicate) {
    warnings.add(new DiffWarning(kind, resource, "The " + names.typed(resource) + " " + predicate));
  }
}
