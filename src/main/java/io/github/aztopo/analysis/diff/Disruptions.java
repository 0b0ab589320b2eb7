package io.github.aztopo.analysis.diff;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.SCALE_SET;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import io.github.aztopo.analysis.DiffWarning;
import io.github.aztopo.analysis.DiffWarning.Kind;
import io.github.aztopo.analysis.ResourceChange;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.PoolMembers;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.model.Vm;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds where applying a change could interrupt service. What is in doubt is taken to stay. */
public final class Disruptions {
  private final Topology before;
  private final Topology after;
  private final Set<Ref<?>> removed;
  private final Map<Ref<?>, ResourceChange> changed;
  private final Set<Association> removedAssociations;
  private final DiffNames names;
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
    this.removed = removed.stream().map(Resource::id).collect(toImmutableSet());
    this.removedAssociations = ImmutableSet.copyOf(removedAssociations);
    this.changed = Maps.uniqueIndex(changed, ResourceChange::id);
    this.names = names;
  }

  public ImmutableList<DiffWarning> warnings() {
    after.all(LOAD_BALANCER).forEach(this::checkFrontends);
    after.all(POOL).forEach(pool -> checkPool(pool.id()));
    for (LoadBalancingRule rule : after.all(LOAD_BALANCING_RULE)) {
      if (rule.knows("pools")) {
        checkRule(rule, rule.pools());
      }
    }
    for (NatRule rule : after.all(NAT_RULE)) {
      rule.pool().ifPresent(pool -> checkRule(rule, List.of(pool)));
    }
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

  private void checkPool(Ref<BackendPool> pool) {
    if (after.frontendsOf(pool).isEmpty() || keepsAMember(pool)) {
      return;
    }
    boolean wasServing = !before.frontendsOf(pool).isEmpty() && hasMembers(before, pool);
    if (!hasWorkingMembers(pool)) {
      if ((wasServing || takesOverARule(pool))
          && !mayGainUnplaced(pool, it -> it.isAssociation() || it.is(POOL_ADDRESS))) {
        warn(
            Kind.EMPTIED,
            pool,
            "would be left empty, and its rules would serve nothing. Add the new members before removing the old.");
      }
    } else if (wasServing) {
      warn(
          Kind.REPLACED,
          pool,
          "would keep none of its members, and may be empty during the apply. Apply the additions first, then the removals.");
    }
  }

  /** A pool that does not exist cannot carry the warning, so its rule does. */
  private void checkRule(Resource rule, List<Ref<BackendPool>> pools) {
    if (pools.stream().allMatch(pool -> after.status(pool) == RefStatus.DANGLING)
        && hadMembers(rule)
        && !mayGainUnplaced(rule.id().parent(LOAD_BALANCER), it -> it.is(POOL))) {
      warn(
          Kind.EMPTIED,
          rule.id(),
          "would be left with no backend pool that exists, and would serve nothing. Point it at a pool with members.");
    }
  }

  private boolean keepsAMember(Ref<BackendPool> pool) {
    PoolMembers members = before.membersOf(pool);
    return before.associationsTo(pool).stream().anyMatch(this::stays)
        || members.addresses().stream().anyMatch(this::stays)
        || members.scaleSets().stream().anyMatch(set -> stays(set, pool));
  }

  private boolean stays(Association association) {
    return !removedAssociations.contains(association)
        && keepsItsVm(association.nic())
        && !isDrained(association);
  }

  private boolean keepsItsVm(Ref<Nic> nic) {
    List<Vm> vms = before.vmsOf(nic);
    return vms.isEmpty() || vms.stream().anyMatch(vm -> keeps(vm.id(), nic));
  }

  private boolean isDrained(Association association) {
    return association
        .pool()
        .flatMap(after::find)
        .filter(pool -> pool.drainedMembers().contains(association.ipConfiguration()))
        .isPresent();
  }

  private boolean stays(PoolAddress member) {
    return isUntouched(member.id(), "address", "network", "frontend")
        && after.find(member.id()).map(this::serves).orElse(true);
  }

  /** Whether an address is not drained, and is not known to have lost the VM that had it. */
  private boolean serves(PoolAddress now) {
    if (now.drained()) {
      return false;
    }
    List<IpConfiguration> holders =
        before
            .find(now.id())
            .filter(then -> then.address().equals(now.address()))
            .map(before::holdersOf)
            .orElse(ImmutableList.of());
    return holders.isEmpty()
        || after.holdersOf(now).stream().anyMatch(holder -> !after.vmsOf(holder.nic()).isEmpty())
        || holders.stream().anyMatch(holder -> keepsItsVm(holder.nic()) && keepsItsAddress(holder));
  }

  private boolean keepsItsAddress(IpConfiguration holder) {
    return after
        .find(holder.id())
        .flatMap(IpConfiguration::privateAddress)
        .map(address -> holder.privateAddress().equals(Optional.of(address)))
        .orElse(!removed.contains(holder.id()) && !removed.contains(holder.nic()));
  }

  private boolean stays(ScaleSet set, Ref<BackendPool> pool) {
    return set.mayHaveInstances()
        && keeps(set.id(), pool)
        && after.find(set.id()).map(ScaleSet::mayHaveInstances).orElse(true);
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

  /** A NIC that has lost its VM is still a member, but serves nothing. */
  private boolean hasWorkingMembers(Ref<BackendPool> pool) {
    return after.children(pool, POOL_ADDRESS).stream().anyMatch(this::serves)
        || hasScaleSetInstances(after, pool)
        || after.associationsTo(pool).stream()
            .filter(association -> !isDrained(association))
            .map(Association::nic)
            .anyMatch(nic -> !after.vmsOf(nic).isEmpty() || before.vmsOf(nic).isEmpty());
  }

  private boolean mayGainUnplaced(Ref<?> owner, Predicate<Unplaced> isMember) {
    return after.unplaced().stream().anyMatch(isMember.and(it -> it.couldConcern(owner)));
  }

  private boolean takesOverARule(Ref<BackendPool> pool) {
    return Stream.concat(
            after.referrers(pool, LOAD_BALANCING_RULE).stream(),
            after.referrers(pool, NAT_RULE).stream())
        .anyMatch(this::hadMembers);
  }

  private boolean hadMembers(Resource rule) {
    return before.find(rule.id()).stream()
        .flatMap(former -> former.references().stream())
        .anyMatch(target -> target.type() == POOL && hasMembers(before, target.as(POOL)));
  }

  private static boolean hasMembers(Topology topology, Ref<BackendPool> pool) {
    return !topology.associationsTo(pool).isEmpty()
        || !topology.children(pool, POOL_ADDRESS).isEmpty()
        || hasScaleSetInstances(topology, pool);
  }

  private static boolean hasScaleSetInstances(Topology topology, Ref<BackendPool> pool) {
    return topology.referrers(pool, SCALE_SET).stream().anyMatch(ScaleSet::mayHaveInstances);
  }

  private void checkProfile(TrafficManagerProfile profile) {
    List<Endpoint> served = enabledEndpoints(before, profile.id());
    if (!profile.enabled() || served.isEmpty() || served.stream().anyMatch(this::stays)) {
      return;
    }
    if (enabledEndpoints(after, profile.id()).isEmpty()
        && !mayGainUnplaced(profile.id(), it -> it.is(ENDPOINT))) {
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

  private void warn(Kind kind, Ref<?> resource, String predicate) {
    warnings.add(new DiffWarning(kind, resource, "The " + names.typed(resource) + " " + predicate));
  }
}
