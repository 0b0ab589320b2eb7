package io.github.aztopo.arm.template;

import java.util.Optional;

/**
 * Where a deployment puts its resources. The subscription, group and location may be holes.
 *
 * @param group empty for a deployment to a subscription, a management group or a tenant
 * @param location that of the group, or else of the deployment
 */
record Target(String subscription, Optional<String> group, Lazy location) {
  String subscriptionId() {
    return "/subscriptions/" + subscription;
  }

  /** What the IDs of its resources start with. */
  String id() {
    return subscriptionId() + group.map(name -> "/resourceGroups/" + name).orElse("");
  }
}
