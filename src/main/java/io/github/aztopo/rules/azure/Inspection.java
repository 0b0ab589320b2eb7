package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.SCALE_SET;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.NotChecked;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.Subject;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One run over one topology: what the chapters share, and what they have found. */
final class Inspection {
  final Topology topology;
  final Wiring wiring;
  final TrafficGraph traffic;
  final Gaps gaps;

  private final Optional<String> openAssociation;
  private final List<Finding> findings = new ArrayList<>();
  private final List<NotChecked> notChecked = new ArrayList<>();
  private final Set<List<?>> skipped = new HashSet<>();
  private final Map<Attribute<?, ?>, Optional<Resource>> firstUnknown = new HashMap<>();

  Inspection(Topology topology) {
    this.topology = topology;
    this.traffic = TrafficGraph.of(topology);
    this.gaps = traffic.gaps();
    this.wiring = new Wiring(traffic);
    this.openAssociation =
        topology.associations().stream()
            .filter(it -> it.ipConfiguration().isUnknown() || it.target().isUnknown())
            .findFirst()
            .map(it -> "one end of the association " + it + " is not known");
  }

  Report run(List<Chapter> chapters) {
    List<AzureRule> rules = new ArrayList<>();
    for (Chapter chapter : chapters) {
      chapter.inspect(this);
      rules.addAll(chapter.rules());
    }
    for (AzureRule rule : rules) {
      noteUnplaced(rule);
      noteUnknownLinks(rule);
    }
    return Report.of(rules, findings, notChecked);
  }

  /** A plan can leave thousands of resources unplaced, so a rule names only the first. */
  private void noteUnplaced(AzureRule rule) {
    for (Unplaced unplaced : topology.unplaced()) {
      if (rule.scope().covers(unplaced)) {
        notChecked.add(new NotChecked(rule.id(), Subject.of(unplaced), unplaced.reason()));
        return;
      }
    }
    gaps.passedOver(rule.scope().passedOver())
        .or(() -> rule.scope().members() ? openAssociation : Optional.empty())
        .ifPresent(
            reason ->
                notChecked.add(
                    new NotChecked(
                        rule.id(),
                        Subject.TOPOLOGY,
                        "It could be broken unseen, as " + reason + ".")));
  }

  /** An unknown list of inline children hides them as an unknown link hides its target. */
  private void noteUnknownLinks(AzureRule rule) {
    List<Attribute<?, ?>> links = new ArrayList<>(rule.scope().links());
    for (ResourceType<?> type : rule.scope().types()) {
      type.children().forEach(child -> child.holder().ifPresent(links::add));
    }
    if (rule.scope().members() || rule.scope().types().contains(SCALE_SET)) {
      links.add(ScaleSet.IP_CONFIGURATIONS);
    }
    for (Attribute<?, ?> link : links) {
      Resource resource = firstUnknown.computeIfAbsent(link, this::findUnknown).orElse(null);
      if (resource != null) {
        check(rule, resource).skip("The input does not tell \"%s\" of %s.", link, resource);
        return;
      }
    }
  }

  private Optional<Resource> findUnknown(Attribute<?, ?> link) {
    for (ResourceType<?> type : ResourceType.values()) {
      for (Resource resource : type.attributes().contains(link) ? own(type) : List.<Resource>of()) {
        if (!resource.knows(link)) {
          return Optional.of(resource);
        }
      }
    }
    return Optional.empty();
  }

  /** Whether more could join a pool or a NAT rule than is known. If so, the check is skipped. */
  @CanIgnoreReturnValue
  boolean couldGainMember(Check check, Ref<?> target) {
    boolean could = gaps.undecidedMembers(target).isPresent();
    if (could) {
      check.skip("What joins %s is not known until apply.", target);
    }
    return could;
  }

  /** The resources of a type that the input defines, without those that it only describes. */
  <T extends Resource> List<T> own(ResourceType<T> type) {
    return own(topology.all(type));
  }

  static <T extends Resource> List<T> own(List<T> resources) {
    List<T> own = new ArrayList<>(resources.size());
    for (T resource : resources) {
      if (!resource.external()) {
        own.add(resource);
      }
    }
    return own;
  }

  boolean owns(Ref<?> id) {
    return topology.status(id) == RefStatus.RESOLVED;
  }

  Check check(AzureRule rule, Resource subject) {
    return check(rule, subject.id());
  }

  Check check(AzureRule rule, Ref<?> subject) {
    return new Check(this, rule, subject);
  }

  /**
   * A check of a shared fault. It falls on {@code second} if the input does not define the first.
   */
  Check checkEither(AzureRule rule, Ref<?> first, Ref<?> second) {
    return check(rule, owns(first) ? first : second);
  }

  void add(Finding finding) {
    findings.add(finding);
  }

  void add(NotChecked entry) {
    notChecked.add(entry);
  }

  /** Whether this is the first reason for that rule and subject. One is enough. */
  boolean isFirstSkip(AzureRule rule, Ref<?> subject) {
    return skipped.add(List.of(rule, subject));
  }
}
