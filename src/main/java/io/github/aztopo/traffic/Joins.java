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

/** Finds the pools, NAT rules and NAT pools that a VM, a NIC or a scale set joins. */
public final class Joins {
  private final TrafficGraph graph;
  private final Gaps gaps;
  private final Predicate<Ref<?>> matters;

  /** Why a NIC may join more. The unknown NIC stands for all of them. */
  private final Map<Ref<Nic>, String> openNics = new HashMap<>();

  /** Why a NIC whose address the input does not tell may join more. */
  private Optional<String> unclaimedAddress = Optional.empty();

  /** Only a target that {@code matters}, which may be unknown, can leave an answer in doubt. */
  public Joins(TrafficGraph graph, Predicate<Ref<?>> matters) {
    this.graph = graph;
    this.gaps = graph.gaps();
    this.matters = matters;
    for (Gaps.OpenJoin join : gaps.openJoins()) {
      if (matters.test(join.target())) {
        openNics.putIfAbsent(join.nic().withoutSubscription(), join.reason());
      }
    }
    for (Member member : graph.members().all()) {
      if (member.end().type() == POOL_ADDRESS && matters.test(member.target())) {
        String reason = "it is not known who holds " + gaps.named(member.given());
        if (!graph
            .addresses()
            .isLocated(graph.topology().find(member.given().as(POOL_ADDRESS)).orElseThrow())) {
          openNics.putIfAbsent(Ref.unknown(NIC), reason);
        } else if (unclaimedAddress.isEmpty()) {
          unclaimedAddress = Optional.of(reason);
        }
      }
    }
  }

  /** The NICs of a VM, or a NIC itself. */
  public static List<Ref<Nic>> nicsOf(Resource machine) {
    if (machine instanceof Vm vm) {
      return vm.knows(Vm.NICS) || !vm.nics().isEmpty() ? vm.nics() : List.of(Ref.unknown(NIC));
    }
    return machine instanceof Nic nic ? List.of(nic.id()) : List.of();
  }

  /** The targets that exist, of a VM, a NIC or a scale set. */
  public Found<Ref<?>> of(Resource machine) {
    Found.Builder<Ref<?>> targets = new Found.Builder<>();
    if (machine instanceof ScaleSet) {
      addTargetsOf(machine.id(), targets);
      if (!machine.knows(ScaleSet.IP_CONFIGURATIONS)) {
        targets.mayBeMore("its IP configurations are not known");
      }
    }
    for (Ref<Nic> nic : nicsOf(machine)) {
      if (gaps.status(nic) != RefStatus.RESOLVED) {
        targets.mayBeMore(gaps.why(nic));
      }
      if (!nic.isUnknown()) {
        Optional.ofNullable(
                openNics.getOrDefault(nic.withoutSubscription(), openNics.get(Ref.unknown(NIC))))
            .ifPresent(targets::mayBeMore);
        unclaimedAddress
            .filter(reason -> !graph.addresses().isLocated(nic))
            .ifPresent(targets::mayBeMore);
        addTargetsOf(nic, targets);
      }
    }
    return targets.build();
  }

  private void addTargetsOf(Ref<?> holder, Found.Builder<Ref<?>> targets) {
    for (Member member : graph.members().heldBy(holder)) {
      RefStatus status = gaps.status(member.target());
      if (status == RefStatus.RESOLVED || status == RefStatus.EXTERNAL) {
        targets.add(member.target());
      } else if (matters.test(member.target())) {
        targets.mayBeMore(gaps.why(member.target()));
      }
    }
  }
}
