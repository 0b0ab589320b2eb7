package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.SCALE_SET;

import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.traffic.PassedOver;
import java.util.List;

/**
 * What could break a rule. While any such thing is unplaced or was passed over, the rule is not
 * fully checked.
 */
record Scope(List<ResourceType<?>> types, boolean members, PassedOver passedOver) {
  static Scope of(ResourceType<?>... types) {
    return new Scope(List.of(types), false, PassedOver.ANY_RESOURCE);
  }

  /** Those types, and whatever joins a pool or a NAT rule. */
  static Scope ofMembersAnd(ResourceType<?>... types) {
    return new Scope(List.of(types), true, PassedOver.POOL_MEMBER);
  }

  static Scope ofEverything() {
    return new Scope(ResourceType.values(), true, PassedOver.ANY_RESOURCE);
  }

  /** This, and the resources outside the model that have that effect. */
  Scope and(PassedOver effect) {
    return new Scope(types, members, effect);
  }

  boolean covers(Unplaced unplaced) {
    return (members
            && (unplaced.isAssociation() || unplaced.is(POOL_ADDRESS) || unplaced.is(SCALE_SET)))
        || (unplaced.type().isPresent() && types.contains(unplaced.type().get()));
  }
}
