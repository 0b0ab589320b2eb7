package io.github.aztopo.model;

import com.google.common.collect.ImmutableList;

/**
 * What an IP configuration can join: a {@link BackendPool}, a {@link NatRule}, an {@link
 * AppGatewayPool} or an {@link ApplicationSecurityGroup}.
 */
public abstract class AssociationTarget extends Resource {
  AssociationTarget() {}

  @Override
  public abstract Ref<? extends AssociationTarget> id();

  /** The types of such resources. */
  public static ImmutableList<ResourceType<? extends AssociationTarget>> types() {
    return ImmutableList.of(
        ResourceType.POOL,
        ResourceType.NAT_RULE,
        ResourceType.APP_GATEWAY_POOL,
        ResourceType.APPLICATION_SECURITY_GROUP);
  }
}
