package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.SCALE_SET;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.traffic.PassedOver;
import java.util.List;

/**
 * What could break a rule. While any such thing is unplaced, unknown or passed over, the rule is
 * not fully checked.
 *
 * @param links the attributes by which the rule finds what to judge. An unknown one hides a subject
 *     from the rule, so no check of a subject can notice it.
 */
record Scope(
    List<ResourceType<?>> types,
    boolean members,
    List<Attribute<?, ?>> links,
    PassedOver passedOver) {
  /** Members, and what they join. */
  private static final List<ResourceType<?>> MEMBERSHIP =
      List.of(POOL_ADDRESS, SCALE_SET, POOL, NAT_RULE, LOAD_BALANCER);

  static Scope of(ResourceType<?>... types) {
    return new Scope(List.of(types), false, List.of(), PassedOver.ANY_RESOURCE);
  }

  /** Those types, and whatever joins a pool or a NAT rule. */
  static Scope ofMembersAnd(ResourceType<?>... types) {
    return new Scope(List.of(types), true, List.of(), PassedOver.POOL_MEMBER);
  }

  /** The types that stand in a resource group with no parent. */
  static Scope ofResources() {
    return of(
        ResourceType.values().stream()
            .filter(type -> type.parent().isEmpty())
            .toArray(ResourceType<?>[]::new));
  }

  static Scope ofEverything() {
    return new Scope(ResourceType.values(), true, List.of(), PassedOver.ANY_RESOURCE);
  }

  /** This, and the resources outside the model that have that effect. */
  Scope and(PassedOver effect) {
    return new Scope(types, members, links, effect);
  }

  /** This, and firewalls, bastions and the other network services. */
  Scope andServices() {
    return new Scope(
        ImmutableList.copyOf(Iterables.concat(types, NetworkService.types())),
        members,
        links,
        passedOver);
  }

  /** This, and those links. */
  Scope via(Attribute<?, ?>... attributes) {
    return new Scope(types, members, List.of(attributes), passedOver);
  }

  boolean covers(Unplaced unplaced) {
    ResourceType<?> type = unplaced.type().orElse(null);
    return type == null ? members : types.contains(type) || (members && MEMBERSHIP.contains(type));
  }
}
