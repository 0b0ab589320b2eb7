package io.github.aztopo.mapping;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.value.RefGlob;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The existing associations that a mapping has a say over, and so may remove. */
final class GovernedAssociations {
  /**
   * Where a rule sends a subject now, and where other values of its tags would.
   *
   * @param alternatives the target as written, with {@code *} for each tag's value
   */
  private record Sending(Ref<?> target, Ref<?> alternatives) {}

  private final Topology topology;
  private final Set<Ref<?>> targets = new HashSet<>();
  private final ListMultimap<Ref<?>, Sending> sendings = ArrayListMultimap.create();
  private final Set<Ref<?>> subjects = new HashSet<>();
  private final boolean someNicOwnersUnknown;

  GovernedAssociations(Topology topology) {
    this.topology = topology;
    this.someNicOwnersUnknown =
        topology.all(VM).stream().anyMatch(Unknowns::hasUnknownNics)
            || topology.externals().stream().anyMatch(external -> external.id().type() == VM);
  }

  /** Records a pool or NAT rule whose members are the mapping's to decide. */
  void addTarget(Ref<?> target) {
    targets.add(target);
  }

  /** Records a VM or NIC that a rule took. */
  void addSubject(Ref<?> subject) {
    subjects.add(subject);
  }

  /** Records that a tag chose a subject's target from among the alternatives. */
  void addChoice(Ref<?> subject, Ref<?> target, Ref<?> alternatives) {
    sendings.put(subject, new Sending(target, alternatives));
  }

  boolean contains(Association association) {
    List<Ref<?>> members = new ArrayList<>(List.of(association.nic()));
    topology.vmsOf(association.nic()).forEach(vm -> members.add(vm.id()));
    if (targets.contains(association.target())) {
      return members.stream().anyMatch(subjects::contains) || isDescribed(association.nic());
    }
    return members.stream()
        .flatMap(member -> sendings.get(member).stream())
        .anyMatch(sending -> isAlternative(association.target(), sending));
  }

  /** A rule may well take a member that the input says too little about. */
  private boolean isDescribed(Ref<Nic> nic) {
    return switch (topology.status(nic)) {
      case RESOLVED -> !someNicOwnersUnknown || !topology.vmsOf(nic).isEmpty();
      case EXTERNAL, UNKNOWN -> false;
      case DANGLING -> true;
    };
  }

  private boolean isAlternative(Ref<?> target, Sending sending) {
    Ref<?> written = sending.alternatives();
    boolean fits =
        TargetSyntax.poolsOf(written.type()).isPresent()
            ? isOnlyPoolOf(written, target)
            : RefGlob.fits(written, target);
    // Machines are commonly in an outbound pool beside their own, on the same load balancer.
    return fits && isOutboundOnly(target) == isOutboundOnly(sending.target());
  }

  private boolean isOnlyPoolOf(Ref<?> written, Ref<?> target) {
    return TargetSyntax.poolsOf(written.type()).orElseThrow() == target.type()
        && target
            .parent()
            .filter(parent -> RefGlob.fits(written, parent))
            .filter(parent -> topology.children(parent, target.type()).size() == 1)
            .isPresent();
  }

  private boolean isOutboundOnly(Ref<?> target) {
    return !topology.referrers(target, OUTBOUND_RULE).isEmpty()
        && topology.referrers(target, LOAD_BALANCING_RULE).isEmpty();
  }
}
