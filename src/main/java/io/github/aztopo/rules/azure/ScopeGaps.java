package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.SCALE_SET;

import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.rules.NotChecked;
import io.github.aztopo.rules.Subject;
import io.github.aztopo.text.Controls;
import io.github.aztopo.traffic.Gaps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds what the input leaves out of a rule's {@link Scope}. A plan can leave thousands of things
 * unplaced or unknown, so only the first is named for each rule.
 */
final class ScopeGaps {
  private final Topology topology;
  private final Gaps gaps;
  private final Optional<String> openAssociation;
  private final Map<Attribute<?, ?>, Optional<Resource>> firstUnknown = new HashMap<>();
  private final Map<AzureRule, Optional<NotChecked>> byRule = new HashMap<>();

  ScopeGaps(Topology topology, Gaps gaps) {
    this.topology = topology;
    this.gaps = gaps;
    this.openAssociation =
        topology.associations().stream()
            .filter(it -> it.ipConfiguration().isUnknown() || it.target().isUnknown())
            .findFirst()
            .map(it -> "one end of the association " + it + " is not known");
  }

  Optional<NotChecked> of(AzureRule rule) {
    return byRule.computeIfAbsent(rule, this::find);
  }

  private Optional<NotChecked> find(AzureRule rule) {
    Scope scope = rule.scope();
    for (Unplaced unplaced : topology.unplaced()) {
      if (scope.covers(unplaced)) {
        return Optional.of(new NotChecked(rule.id(), Subject.of(unplaced), unplaced.reason()));
      }
    }
    Optional<String> hidden =
        gaps.passedOver(scope.passedOver())
            .or(() -> scope.members() ? openAssociation : Optional.empty());
    if (hidden.isPresent()) {
      String reason = "It could be broken unseen, as " + hidden.get() + ".";
      return Optional.of(new NotChecked(rule.id(), Subject.TOPOLOGY, reason));
    }
    for (Attribute<?, ?> link : linksOf(scope)) {
      Resource resource = firstUnknown.computeIfAbsent(link, this::findUnknown).orElse(null);
      if (resource != null) {
        Subject subject = Subject.of(topology, resource.id());
        String reason = "The input does not tell \"" + link + "\" of " + subject.name() + ".";
        return Optional.of(new NotChecked(rule.id(), subject, Controls.escape(reason)));
      }
    }
    return Optional.empty();
  }

  /** An unknown list of inline children hides them as an unknown link hides its target. */
  private static List<Attribute<?, ?>> linksOf(Scope scope) {
    List<Attribute<?, ?>> links = new ArrayList<>(scope.links());
    for (ResourceType<?> type : scope.types()) {
      type.children().forEach(child -> child.holder().ifPresent(links::add));
    }
    if (scope.members() || scope.types().contains(SCALE_SET)) {
      links.add(ScaleSet.IP_CONFIGURATIONS);
    }
    return links;
  }

  private Optional<Resource> findUnknown(Attribute<?, ?> link) {
    for (ResourceType<?> type : ResourceType.values()) {
      if (!topology.all(type).isEmpty() && type.attributes().contains(link)) {
        for (Resource resource : topology.all(type)) {
          if (!resource.external() && !resource.knows(link)) {
            return Optional.of(resource);
          }
        }
      }
    }
    return Optional.empty();
  }
}
