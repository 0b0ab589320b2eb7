package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.SCALE_SET;

import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.NotChecked;
import io.github.aztopo.rules.Report;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One run over one topology: what the chapters share, and what they have found. */
final class Inspection {
  final Topology topology;
  final Wiring wiring;
  final TrafficGraph traffic;
  final Gaps gaps;

  private final ScopeGaps scopeGaps;
  private final List<Finding> findings = new ArrayList<>();
  private final List<NotChecked> notChecked = new ArrayList<>();
  private final Set<List<?>> skipped = new HashSet<>();

  Inspection(Topology topology) {
    this.topology = topology;
    this.traffic = TrafficGraph.of(topology);
    this.gaps = traffic.gaps();
    this.wiring = new Wiring(traffic);
    this.scopeGaps = new ScopeGaps(topology, gaps);
  }

  Report run(Iterable<Chapter> chapters) {
    List<AzureRule> rules = new ArrayList<>();
    for (Chapter chapter : chapters) {
      chapter.inspect(this);
      rules.addAll(chapter.rules());
    }
    for (AzureRule rule : rules) {
      scopeGaps
          .of(rule)
          .filter(gap -> gap.subject().resource().map(id -> isFirstSkip(rule, id)).orElse(true))
          .ifPresent(notChecked::add);
    }
    return Report.of(rules, findings, notChecked);
  }

  /** Whether the input shows all that is in a rule's scope, so that an absence proves something. */
  boolean isComplete(AzureRule rule) {
    return scopeGaps.of(rule).isEmpty();
  }

  /**
   * What has addresses in a subnet, but for the one type that the subnet is meant for. If there may
   * be more, the check is skipped.
   */
  List<Resource> occupantsOf(Check check, Ref<Subnet> subnet, ResourceType<?> rightful) {
    List<Resource> occupants = new ArrayList<>();
    for (ResourceType<?> type :
        Iterables.concat(
            List.of(IP_CONFIGURATION, SCALE_SET, FRONTEND, APPLICATION_GATEWAY),
            NetworkService.types())) {
      if (type != rightful) {
        occupants.addAll(topology.referrers(subnet, type));
        gaps.moreReferrers(subnet, type)
            .ifPresent(why -> check.skip("%s may hold more, as %s.", subnet, why));
      }
    }
    return occupants;
  }

  /** Whether a reference is known and does not dangle. */
  boolean exists(Ref<?> id) {
    RefStatus status = topology.status(id);
    return status == RefStatus.RESOLVED || status == RefStatus.EXTERNAL;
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
