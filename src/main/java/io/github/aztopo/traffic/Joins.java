package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;

import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Vm;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds the pools, NAT rules and NAT pools that a VM, a NIC, a scale set or a frontend joins. */
public final class Joins {
  private final TrafficGraph graph;
  private final Gaps gaps;
  private final Predicate<Ref<?>> matters;

  /** Why a NIC or a frontend may join more. The unknown NIC stands for all NICs. */
  private final Map<Ref<?>, String> open = new HashMap<>();

  /** Why whatever has a private address may join more. */
  private Optional<String> openAddress = Optional.empty();

  /** Why whatever has an address that the input does not tell may join more. */
  private Optional<String> unclaimedAddress = Optional.empty();

  /** Only a target that {@code matters}, which may be unknown, can leave an answer in doubt. */
  public Joins(TrafficGraph graph, Predicate<Ref<?>> matters) {
    this.graph = graph;
    this.gaps = graph.gaps();
    this.matters = target -> Gaps.TARGETS.contains(target.type()) && matters.test(target);
    for (Gaps.OpenJoin join : gaps.openJoins()) {
      if (this.matters.test(join.target())) {
        open.putIfAbsent(join.nic().withoutSubscription(), join.reason());
        if (join.byAddress() && openAddress.isEmpty()) {
          openAddress = Optional.of(join.reason());
        }
      }
    }
    for (Member member : graph.members().all()) {
      if (member.end().type() == POOL_ADDRESS && matters.test(member.target())) {
        addUnclaimed(member.end());
      }
    }
  }

  private void addUnclaimed(Ref<?> address) {
    Optional<String> reason = Optional.of("it is not known who holds " + gaps.named(address));
    Addresses addresses = graph.addresses();
    if (addresses.couldBeAnywhere(address)) {
      openAddress = openAddress.or(() -> reason);
    } else if (addresses.isIpAddress(address)) {
      unclaimedAddress = unclaimedAddress.or(() -> reason);
      addresses
          .lookalikesOf(address)
          .forEach(
              it ->
                  open.putIfAbsent(Members.holderOf(it.id()).withoutSubscription(), reason.get()));
    }
  }

  /** The NICs of a VM, or a NIC itself. */
  public static List<Ref<Nic>> nicsOf(Resource machine) {
    if (machine instanceof Vm vm) {
      return vm.knows(Vm.NICS) || !vm.nics().isEmpty() ? vm.nics() : List.of(Ref.unknown(NIC));
    }
    return machine instanceof Nic nic ? List.of(nic.id()) : List.of();
  }

  /** The targets that exist. A frontend must be a private one. */
  public Found<Ref<?>> of(Resource machine) {
    Found.Builder<Ref<?>> targets = new Found.Builder<>();
    if (machine instanceof ScaleSet) {
      addTargetsOf(machine.id(), targets);
      if (!machine.knows(ScaleSet.IP_CONFIGURATIONS)) {
        targets.mayBeMore("its IP configurations are not known");
      }
    } else if (TrafficGraph.isFrontend(machine.id())) {
      addHolder(machine.id(), targets);
    }
    for (Ref<Nic> nic : nicsOf(machine)) {
      if (gaps.status(nic) != RefStatus.RESOLVED) {
        targets.mayBeMore(gaps.why(nic));
      }
      if (!nic.isUnknown()) {
        addHolder(nic, targets);
        Optional.ofNullable(open.get(Ref.unknown(NIC))).ifPresent(targets::mayBeMore);
      }
    }
    return targets.build();
  }

  private void addHolder(Ref<?> holder, Found.Builder<Ref<?>> targets) {
    Optional.ofNullable(open.isEmpty() ? null : open.get(holder.withoutSubscription()))
        .or(() -> openAddress)
        .or(() -> unclaimedAddress.filter(reason -> !graph.addresses().isLocated(holder)))
        .ifPresent(targets::mayBeMore);
    addTargetsOf(holder, targets);
  }

  private void addTargetsOf(Ref<?> holder, Found.Builder<Ref<?>> targets) {
    for (Member member : graph.members().heldBy(holder)) {
      Ref<?> target = member.target();
      RefStatus status = gaps.status(target);
      if (status == RefStatus.DANGLING || status == RefStatus.UNKNOWN) {
        if (matters.test(target)) {
          targets.mayBeMore(gaps.why(target));
        }
      } else if (Gaps.TARGETS.contains(target.type())) {
        targets.add(target);
      }
    }
  }
}
