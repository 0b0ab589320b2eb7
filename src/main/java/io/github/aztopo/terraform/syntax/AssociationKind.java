package io.github.aztopo.terraform.syntax;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.AssociationTarget;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The azurerm resources that hold an association. */
public enum AssociationKind {
  POOL("backend_address_pool", "backend_address_pool_id", "pool", EndType.POOL),
  NAT_RULE("nat_rule", "nat_rule_id", "nat_rule", EndType.NAT_RULE),

  /** A gateway's pools have no blocks of their own, so a generated file looks up the gateway. */
  APP_GATEWAY_POOL(
      "application_gateway_backend_address_pool",
      "backend_address_pool_id",
      "app_gateway_pool",
      EndType.APP_GATEWAY),

  /** One instance joins all the IPv4 configurations of a NIC. */
  SECURITY_GROUP(
      "application_security_group",
      "application_security_group_id",
      "application_security_group",
      EndType.SECURITY_GROUP);

  public final String resourceType;
  public final String targetArgument;

  /** What generated files call its targets. */
  public final String targetField;

  /** What a generated file looks up to find a target. */
  public final EndType endType;

  AssociationKind(String target, String targetArgument, String targetField, EndType endType) {
    this.resourceType = "azurerm_network_interface_" + target + "_association";
    this.targetArgument = targetArgument;
    this.targetField = targetField;
    this.endType = endType;
  }

  /** Whether this Terraform type is one of them. */
  public static boolean includes(String type) {
    return declaredBy(type).isPresent();
  }

  public static Optional<AssociationKind> declaredBy(String type) {
    return Arrays.stream(values()).filter(kind -> kind.resourceType.equals(type)).findFirst();
  }

  public static AssociationKind of(Association association) {
    for (AssociationKind kind : values()) {
      if (kind.targetType() == association.target().type()) {
        return kind;
      }
    }
    throw new AssertionError(association.target().type());
  }

  public ResourceType<? extends AssociationTarget> targetType() {
    return switch (this) {
      case POOL -> ResourceType.POOL;
      case NAT_RULE -> ResourceType.NAT_RULE;
      case APP_GATEWAY_POOL -> ResourceType.APP_GATEWAY_POOL;
      case SECURITY_GROUP -> ResourceType.APPLICATION_SECURITY_GROUP;
    };
  }

  /** Whether its resource names no IP configuration. */
  public boolean joinsWholeNic() {
    return this == SECURITY_GROUP;
  }

  /** The name of the IP configuration as its resource takes it, which may be not at all. */
  public static String memberOf(Association association) {
    return of(association).joinsWholeNic() ? "" : association.ipConfiguration().name();
  }

  /**
   * What a generated file looks up for a target: the target itself, or the gateway that lists it.
   */
  public static Ref<?> endOf(Ref<?> target) {
    return target.type().isInline() ? target.parent().orElseThrow() : target;
  }

  /** The name of a target within {@linkplain #endOf its end}, or empty text if it is that end. */
  public static String withinEnd(Ref<?> target) {
    return target.type().isInline() ? target.name() : "";
  }

  /** Those of the associations that are of this kind. */
  public List<Association> among(List<Association> associations) {
    return associations.stream().filter(association -> of(association) == this).toList();
  }
}
