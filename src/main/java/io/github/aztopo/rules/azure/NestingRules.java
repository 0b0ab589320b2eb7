package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.ENDPOINT;

import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.TrafficManagerProfile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Profiles within profiles, and what a whole hierarchy may answer with. */
final class NestingRules extends Chapter {
  private static final int MOST_LEVELS = 10;

  private final AzureRule noMixedTargets =
      error(
          "tm-no-mixed-targets",
          Sources.TM_ENDPOINTS,
          Scope.of(ENDPOINT).via(Endpoint.CHILD_PROFILE),
          "IP targets do not share a profile, or a hierarchy of profiles, with name targets or Azure endpoints. IPv4 beside IPv6 outside MultiValue is a warning.",
          "Use names for all targets, or addresses of one version for all.");
  private final AzureRule nesting =
      error(
          "tm-nesting",
          Scope.of(ENDPOINT).via(Endpoint.CHILD_PROFILE),
          "Nesting has no cycle and at most 10 levels; a chain of exactly 11 profiles is a warning. A nested endpoint needs at least 1 child endpoint and does not always serve.",
          "Flatten the hierarchy, or correct the nested endpoint's settings.");
  private final AzureRule minimumReachable =
      warning(
          "tm-min-child-unreachable",
          Scope.of(ENDPOINT).via(Endpoint.CHILD_PROFILE, Endpoint.ENABLED),
          "A nested endpoint needs no more healthy child endpoints than its child has enabled.",
          "Lower the minimum, or add endpoints to the child profile.");

  /** What a profile and those below it hold. */
  private static final class Hierarchy {
    final Ref<TrafficManagerProfile> id;
    final List<Hierarchy> parents = new ArrayList<>();
    final List<Hierarchy> children = new ArrayList<>();
    int unfinishedChildren;
    int levels = 1;
    int enabledEndpoints;
    boolean reported;
    @Nullable Endpoint byAddress;
    @Nullable Endpoint byName;

    Hierarchy(Ref<TrafficManagerProfile> id) {
      this.id = id;
    }
  }

  NestingRules() {
    super("Nested profiles", Sources.TM_FAQ);
  }

  @Override
  void inspect(Inspection in) {
    Map<Ref<TrafficManagerProfile>, Hierarchy> all = new LinkedHashMap<>();
    for (Endpoint endpoint : in.topology.all(ENDPOINT)) {
      Hierarchy parent = all.computeIfAbsent(endpoint.profile(), Hierarchy::new);
      parent.enabledEndpoints += endpoint.enabled() ? 1 : 0;
      if (endpoint.childProfile().isPresent() && !endpoint.childProfile().get().isUnknown()) {
        Hierarchy child = all.computeIfAbsent(endpoint.childProfile().get(), Hierarchy::new);
        parent.children.add(child);
        parent.unfinishedChildren++;
        child.parents.add(parent);
      }
    }
    for (Endpoint endpoint : in.own(ENDPOINT)) {
      if (endpoint.childProfile().isPresent()) {
        Hierarchy child = all.get(endpoint.childProfile().get());
        checkNested(in, endpoint, child == null ? 0 : child.enabledEndpoints);
      }
    }
    finishFromBelow(in, all.values());
    reportCycles(in, all.values());
  }

  private void checkNested(Inspection in, Endpoint endpoint, int enabled) {
    Ref<TrafficManagerProfile> child = endpoint.childProfile().orElseThrow();
    in.check(noMixedTargets, endpoint).requireDefined(child);
    Check check = in.check(nesting, endpoint);
    check.requireDefined(child);
    int minimum = endpoint.minChildEndpoints().orElse(1);
    if (check.requireKnown(endpoint, Endpoint.MIN_CHILD_ENDPOINTS) && minimum < 1) {
      check.fail("Its minimum of child endpoints is %s, below 1.", minimum);
    }
    if (check.is(endpoint, Endpoint.ALWAYS_SERVE, true)) {
      check.fail("It is nested, and so cannot always serve.");
    }
    Check reachable = in.check(minimumReachable, endpoint);
    if (reachable.requireKnown(endpoint, Endpoint.MIN_CHILD_ENDPOINTS)
        && minimum > enabled
        && reachable.requireDefined(child)
        && in.gaps.moreChildren(child, ENDPOINT).isEmpty()) {
      reachable.fail("It needs %s healthy in %s, which has %s enabled.", minimum, child, enabled);
    }
  }

  /** Visits each profile after its children, without recursion. Those on a cycle are left. */
  private void finishFromBelow(Inspection in, Collection<Hierarchy> all) {
    Deque<Hierarchy> ready = new ArrayDeque<>();
    for (Hierarchy hierarchy : all) {
      if (hierarchy.children.isEmpty()) {
        ready.add(hierarchy);
      }
    }
    while (!ready.isEmpty()) {
      Hierarchy next = ready.remove();
      checkTargets(in, next);
      if (next.parents.isEmpty() && next.levels > MOST_LEVELS) {
        reportDepth(in.check(nesting, next.id), next.levels);
      }
      for (Hierarchy parent : next.parents) {
        parent.levels = Math.max(parent.levels, next.levels + 1);
        if (--parent.unfinishedChildren == 0) {
          ready.add(parent);
        }
      }
    }
  }

  /** The sources do not say whether the top profile counts as a level. */
  private static void reportDepth(Check check, int levels) {
    String message = "It heads a chain of %s profiles, and Azure allows %s levels.";
    if (levels == MOST_LEVELS + 1) {
      check.warn(message, levels, MOST_LEVELS);
    } else {
      check.fail(message, levels, MOST_LEVELS);
    }
  }

  /** Reports a mixture at the lowest profile that has it. */
  private void checkTargets(Inspection in, Hierarchy hierarchy) {
    List<Endpoint> endpoints = in.topology.children(hierarchy.id, ENDPOINT);
    Map<EndpointAnswer, Endpoint> first = new HashMap<>();
    for (Endpoint endpoint : endpoints) {
      first.putIfAbsent(EndpointAnswer.of(endpoint), endpoint);
    }
    hierarchy.byAddress = first.getOrDefault(EndpointAnswer.IPV4, first.get(EndpointAnswer.IPV6));
    hierarchy.byName = first.get(EndpointAnswer.NAME);
    for (Hierarchy child : hierarchy.children) {
      hierarchy.reported |= child.reported;
      hierarchy.byAddress = hierarchy.byAddress != null ? hierarchy.byAddress : child.byAddress;
      hierarchy.byName = hierarchy.byName != null ? hierarchy.byName : child.byName;
    }
    List<Endpoint> own = Inspection.own(endpoints);
    TrafficManagerProfile profile = in.topology.find(hierarchy.id).orElse(null);
    // A MultiValue profile has a stricter rule of its own.
    if (own.isEmpty()
        || hierarchy.reported
        || (profile != null && profile.routingMethod() == RoutingMethod.MULTI_VALUE)) {
      return;
    }
    Check check = in.checkEither(noMixedTargets, hierarchy.id, own.get(0).id()).blaming(endpoints);
    Endpoint ipv4 = first.get(EndpointAnswer.IPV4);
    Endpoint ipv6 = first.get(EndpointAnswer.IPV6);
    Endpoint unknown = first.get(EndpointAnswer.UNKNOWN);
    if (hierarchy.byAddress != null && hierarchy.byName != null) {
      hierarchy.reported = true;
      check.fail(
          "%s has an IP target, but %s answers with a name.",
          hierarchy.byAddress, hierarchy.byName);
    } else if (unknown != null) {
      check.skipFor("target", unknown.id());
    } else if (check.requireDefined(hierarchy.id) && ipv4 != null && ipv6 != null) {
      check.warn(
          "%s is IPv4 and %s is IPv6, and the routing method is not MultiValue.", ipv4, ipv6);
    }
  }

  /** Every unfinished profile has an unfinished child, so following them must come round. */
  private void reportCycles(Inspection in, Collection<Hierarchy> all) {
    Set<Hierarchy> walked = new HashSet<>();
    for (Hierarchy start : all) {
      List<Ref<?>> path = new ArrayList<>();
      Hierarchy at = start;
      while (at.unfinishedChildren > 0 && walked.add(at)) {
        path.add(at.id);
        at =
            at.children.stream()
                .filter(child -> child.unfinishedChildren > 0)
                .findFirst()
                .orElseThrow();
      }
      int entry = path.indexOf(at.id);
      if (entry >= 0) {
        in.check(nesting, at.id)
            .fail("It is nested in itself, through %s.", path.subList(entry, path.size()));
      }
    }
  }
}
