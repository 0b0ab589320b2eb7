package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PROBE;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Severity;
import java.util.HashMap;
import java.util.Map;

/** Whether what a resource names is there to be named. */
final class ReferenceRules extends Chapter {
  // Finding the nearest names compares with every resource of the type.
  private static final int MOST_EXPLAINED = 20;

  private final AzureRule exists =
      error(
          "reference-exists",
          Scope.ofEverything(),
          "Every name that a resource or an association refers to exists, and so does every parent.",
          "Correct the name, add the resource, or declare it as existing elsewhere.");
  // azurerm looks a rule's frontend up by name in the rule's own load balancer, and fails without
  // it. For a pool or a probe there is no published refusal.
  private final AzureRule sameBalancer =
      error(
          "reference-same-load-balancer",
          Sources.azurerm("lb_rule"),
          Scope.of(
              LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL, OUTBOUND_RULE, LOAD_BALANCER, POOL, PROBE),
          "A rule uses the frontends, pools and probe of its own load balancer. A pool or a probe of another is a warning.",
          "Refer to a child of the rule's own load balancer.");

  ReferenceRules() {
    super("References", Sources.NOT_FOUND);
  }

  @Override
  void inspect(Inspection in) {
    Map<Ref<?>, String> absences = new HashMap<>();
    for (ResourceType<?> type : ResourceType.values()) {
      for (Resource resource : in.own(type)) {
        inspect(in, resource, absences);
      }
    }
    for (Association association : in.topology.associations()) {
      Check check = in.check(exists, association.ipConfiguration()).at(association);
      checkExists(in, check, association.ipConfiguration(), absences);
      checkExists(in, check, association.target(), absences);
    }
  }

  private void inspect(Inspection in, Resource resource, Map<Ref<?>, String> absences) {
    Check check = in.check(exists, resource);
    Ref<?> parent = resource.id().parent().orElse(null);
    if (parent != null
        && !resource.id().type().isInline()
        && !checkExists(in, check, parent, absences)) {
      return;
    }
    boolean isRule =
        parent != null
            && parent.type() == LOAD_BALANCER
            && !(resource instanceof Frontend || resource instanceof BackendPool);
    for (Ref<?> reference : resource.references()) {
      if (!isRule) {
        checkExists(in, check, reference, absences);
      } else if (!lacksFrontends(in, reference) && checkExists(in, check, reference, absences)) {
        checkSameBalancer(in.check(sameBalancer, resource), resource.id(), reference);
      }
    }
  }

  /** A load balancer with no frontend at all is reported once, and not by each of its rules. */
  private static boolean lacksFrontends(Inspection in, Ref<?> reference) {
    if (reference.type() != FRONTEND) {
      return false;
    }
    // A mistyped sibling has lost its subscription.
    for (Ref<LoadBalancer> id : in.topology.candidates(reference.parent(LOAD_BALANCER))) {
      if (in.owns(id) && in.wiring.balancer(id).frontends.isEmpty()) {
        return in.topology.find(id).orElseThrow().knows(LoadBalancer.FRONTENDS);
      }
    }
    return false;
  }

  private static void checkSameBalancer(Check check, Ref<?> rule, Ref<?> child) {
    if (check.requireKnown(child)
        && !child
            .parent(LOAD_BALANCER)
            .withoutSubscription()
            .equals(rule.parent(LOAD_BALANCER).withoutSubscription())) {
      check.report(
          child.type() == FRONTEND ? Severity.ERROR : Severity.WARNING,
          "The %s %s belongs to another load balancer.",
          child.type(),
          child);
    }
  }

  /** False if it dangles. A link that is unknown or external is taken on trust. */
  @CanIgnoreReturnValue
  private static boolean checkExists(
      Inspection in, Check check, Ref<?> reference, Map<Ref<?>, String> absences) {
    if (in.topology.status(reference) != RefStatus.DANGLING) {
      return true;
    }
    if (in.gaps.couldBeUnplaced(reference).isPresent()) {
      check.skip(
          "\"%s\" could name a %s that is unplaced.", reference.toString(), reference.type());
    } else {
      check.fail("%s", absence(in.topology, reference, absences));
    }
    return false;
  }

  private static String absence(Topology topology, Ref<?> reference, Map<Ref<?>, String> absences) {
    if (!absences.containsKey(reference) && absences.size() < MOST_EXPLAINED) {
      try {
        topology.resolve(reference);
      } catch (InputException e) {
        absences.put(reference, e.problems().get(0));
      }
    }
    return absences.getOrDefault(
        reference, "There is no " + reference.type() + " \"" + reference + "\".");
  }
}
