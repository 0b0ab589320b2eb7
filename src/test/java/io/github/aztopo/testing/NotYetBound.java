package io.github.aztopo.testing;

import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.ResourceType;

/** The parts of the model that only the topology document reads and writes so far. */
public final class NotYetBound {
  private static final ImmutableSet<String> ATTRIBUTES =
      ImmutableSet.of(
          "securityGroup",
          "routeTable",
          "natGateway",
          "serviceEndpoints",
          "delegations",
          "appGatewayPools",
          "applicationSecurityGroups",
          "flexible",
          "forcedUpMembers",
          "forcedUp",
          "stopped");

  private NotYetBound() {}

  public static boolean type(ResourceType<?> type) {
    return type.compareTo(ResourceType.SECURITY_GROUP) >= 0;
  }

  /** For an entry such as {@code subnet: routeTable}. */
  public static boolean attribute(String entry) {
    return ATTRIBUTES.contains(entry.substring(entry.lastIndexOf(' ') + 1));
  }
}
