package io.github.aztopo.model;

import io.github.aztopo.text.Hole;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Combines topologies whose IDs may or may not state their subscription. */
final class Merging {
  static final BiFunction<Resource, Resource, List<String>> STRICTLY =
      (one, other) -> List.of("they are not equal");

  private Merging() {}

  static Topology merge(
      List<Topology> inputs, BiFunction<Resource, Resource, List<String>> differences) {
    if (inputs.size() == 1) {
      return inputs.get(0);
    }
    Draft merged = new Draft(Defaults.NONE);
    List<Topology> aligned = inputs.stream().map(input -> align(input, inputs)).toList();
    AttachedLinks links = new AttachedLinks(aligned);
    for (Topology input : aligned) {
      refuseLookalikes(input, aligned);
      int start = merged.resources.size();
      merged.copy(input, new Rewrite() {});
      List<Resource> copied = merged.resources.subList(start, merged.resources.size());
      copied.replaceAll(resource -> links.addTo(resource, input));
      merged.completed.addAll(copied);
    }
    return merged.assemble(differences);
  }

  /** Two definitions that differ only in generated parts can be counted neither once nor twice. */
  @SuppressWarnings("ReferenceEquality")
  private static void refuseLookalikes(Topology input, List<Topology> all) {
    for (Resource resource : input.resources()) {
      Ref<?> id = resource.id();
      if (resource.external() || !id.isGenerated()) {
        continue;
      }
      for (Topology other : all) {
        Optional<Ref<?>> lookalike =
            other == input || other.find(id).isPresent()
                ? Optional.empty()
                : other.names().definedLookalike(id).filter(it -> input.find(it).isEmpty());
        if (lookalike.isPresent()) {
          throw new InputException(
              "The inputs do not tell whether the "
                  + id.type()
                  + " "
                  + id
                  + " is "
                  + lookalike.get()
                  + "."
                  + Holes.advice(id.text() + lookalike.get().text())
                  + " Or read them one at a time.");
        }
      }
    }
  }

  /** Gives each ID that lacks a subscription that of its only match among {@code others}. */
  static Topology align(Topology topology, List<Topology> others) {
    return assignSubscriptions(
        topology,
        root -> {
          Set<String> subscriptions = new TreeSet<>();
          for (Topology other : others) {
            other
                .names()
                .samePath(root)
                .forEach(match -> match.subscription().ifPresent(subscriptions::add));
          }
          if (subscriptions.size() > 1 || root.subscription().isPresent()) {
            subscriptions.remove(Hole.SUBSCRIPTION.marker());
          }
          if (subscriptions.size() > 1) {
            throw new InputException(
                "The "
                    + root.type()
                    + " "
                    + root
                    + " states no subscription, and has a match in each of "
                    + Names.list(subscriptions)
                    + ". Say which with --subscription or Topology.withSubscription.");
          }
          return subscriptions.stream().findFirst();
        });
  }

  static Topology assignSubscriptions(
      Topology topology, Function<Ref<?>, Optional<String>> subscriptionOf) {
    Map<Ref<?>, String> assigned = new HashMap<>();
    for (ResourceType<?> type : ResourceType.values()) {
      for (Ref<?> id : type.parent == null ? topology.names().ids(type) : List.<Ref<?>>of()) {
        if (id.lacksSubscription() && topology.status(id) != RefStatus.DANGLING) {
          subscriptionOf.apply(id).ifPresent(subscription -> assigned.put(id, subscription));
        }
      }
    }
    if (assigned.isEmpty()) {
      return topology;
    }
    Rewrite assignment =
        new Rewrite() {
          @Override
          public <T extends Resource> Ref<T> id(Ref<T> id) {
            String subscription = assigned.get(id.root());
            return subscription == null ? id : id.withSubscription(subscription);
          }

          @Override
          public <T extends Resource> Ref<T> reference(Ref<T> reference) {
            return topology.status(reference) == RefStatus.DANGLING ? reference : id(reference);
          }
        };
    return new Draft(topology.defaults()).copy(topology, assignment).assemble(STRICTLY);
  }
}
