package io.github.aztopo.mapping;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.SetMultimap;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.value.RefGlob;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The existing associations that a mapping has a say over, and so may remove. */
final class GovernedAssociations {
  /**
   * Where other values of a target's tags would lead.
   *
   * @param targets the target as written, once for each listed value, or else with a {@code *}
   * @param unlisted the tags whose values the rule does not list. If there are any, a pool that
   *     fits may have nothing to do with them.
   */
  record Alternatives(String rule, List<Ref<?>> targets, Set<String> unlisted) {}

  private record Sending(Ref<?> target, Alternatives alternatives) {}

  private final Topology topology;
  private final Set<Ref<?>> targets = new HashSet<>();
  private final ListMultimap<Ref<?>, Sending> sendings = ArrayListMultimap.create();
  private final SetMultimap<Alternatives, Ref<?>> chosen = HashMultimap.create();
  private final Set<Ref<?>> subjects = new HashSet<>();
  private final Set<Ref<?>> vmTargets = new HashSet<>();
  private final boolean someNicOwnersUnknown;
  private boolean vmTargetsVary;

  GovernedAssociations(Topology topology) {
    this.topology = topology;
    this.someNicOwnersUnknown =
        topology.all(VM).stream().anyMatch(Unknowns::hasUnknownNics)
            || topology.externals().stream().anyMatch(external -> external.id().type() == VM);
  }

  /** Records a pool or NAT rule whose members are the mapping's to decide. */
  void addTarget(Ref<?> target, ResourceType<?> subjectType) {
    targets.add(target);
    if (subjectType == VM) {
      vmTargets.add(target);
    }
  }

  /** Records that a rule could send a VM that the input lacks to a target that no other VM has. */
  void addVaryingVmTarget() {
    vmTargetsVary = true;
  }

  /** Records a VM or NIC that a rule took. */
  void addSubject(Ref<?> subject) {
    subjects.add(subject);
  }

  /** Records that a tag chose a subject's target from among the alternatives. */
  void addChoice(Ref<?> subject, Ref<?> target, Alternatives alternatives) {
    chosen.put(alternatives, target);
    sendings.put(subject, new Sending(target, alternatives));
  }

  boolean contains(Association association) {
    if (mayBeWantedForAnAbsentVm(association)) {
      return false;
    }
    List<Ref<?>> members = new ArrayList<>(List.of(association.nic()));
    topology.vmsOf(association.nic()).forEach(vm -> members.add(vm.id()));
    if (targets.contains(association.target())) {
      return members.stream().anyMatch(subjects::contains) || isDescribed(association.nic());
    }
    return members.stream()
        .flatMap(member -> sendings.get(member).stream())
        .map(Sending::alternatives)
        .anyMatch(it -> it.unlisted().isEmpty() && fits(association.target(), it));
  }

  /**
   * The problems with subjects that come from no pool that a tag is known to choose, but are in one
   * that it might. Removing them could end an unrelated membership, and keeping them could leave
   * them in two slots.
   */
  Set<String> doubts() {
    Set<String> doubts = new TreeSet<>();
    sendings.forEach(
        (subject, sending) -> {
          Alternatives alternatives = sending.alternatives();
          List<Ref<?>> current = targetsOf(subject);
          if (!alternatives.unlisted().isEmpty()
              && current.stream().noneMatch(chosen.get(alternatives)::contains)) {
            current.stream()
                .filter(it -> !targets.contains(it) && fits(it, alternatives))
                // Machines are commonly in an outbound pool beside their own.
                .filter(it -> isOutboundOnly(it) == isOutboundOnly(sending.target()))
                .forEach(it -> doubts.add(doubt(it, alternatives)));
          }
        });
    return doubts;
  }

  private String doubt(Ref<?> target, Alternatives alternatives) {
    String tag = alternatives.unlisted().iterator().next();
    return alternatives.rule()
        + ": It is not known whether the members of "
        + topology.displayName(target)
        + " are to leave it: it fits the target, but no tag names it now. List every value that the tag may have, with tagValues(\""
        + tag
        + "\", ...).";
  }

  private List<Ref<?>> targetsOf(Ref<?> subject) {
    List<Ref<Nic>> nics =
        subject.type() == VM ? topology.get(subject.as(VM)).nics() : List.of(subject.as(NIC));
    return nics.stream()
        .flatMap(nic -> topology.associationsOf(nic).stream())
        .<Ref<?>>map(Association::target)
        .toList();
  }

  /**
   * A NIC without a VM looks the same whether it is spare or its VM is in another state or
   * directory, where a VM rule might take it.
   */
  private boolean mayBeWantedForAnAbsentVm(Association association) {
    Ref<Nic> nic = association.nic();
    return topology.status(nic) == RefStatus.RESOLVED
        && topology.vmsOf(nic).isEmpty()
        && (vmTargets.contains(association.target()) || (vmTargetsVary && !subjects.contains(nic)));
  }

  /** A rule may well take a member that the input says too little about. */
  private boolean isDescribed(Ref<Nic> nic) {
    return switch (topology.status(nic)) {
      case RESOLVED -> !someNicOwnersUnknown || !topology.vmsOf(nic).isEmpty();
      case EXTERNAL, UNKNOWN -> false;
      case DANGLING -> true;
    };
  }

  private boolean fits(Ref<?> target, Alternatives alternatives) {
    return alternatives.targets().stream()
        .anyMatch(
            written ->
                TargetSyntax.poolsOf(written.type()).isPresent()
                    ? isOnlyPoolOf(written, target)
                    : RefGlob.fits(written, target));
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
