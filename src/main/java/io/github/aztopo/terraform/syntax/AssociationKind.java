package io.github.aztopo.terraform.syntax;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The azurerm resources that hold an association. */
public enum AssociationKind {
  POOL(
      "azurerm_network_interface_backend_address_pool_association",
      "backend_address_pool_id",
      EndType.POOL),
  NAT_RULE("azurerm_network_interface_nat_rule_association", "nat_rule_id", EndType.NAT_RULE);

  public final String resourceType;
  public final String targetArgument;
  public final EndType targetType;
  public final String targetField;

  AssociationKind(String resourceType, String targetArgument, EndType targetType) {
    this.resourceType = resourceType;
    this.targetArgument = targetArgument;
    this.targetType = targetType;
    this.targetField = targetType.tag;
  }

  /** Whether this Terraform type is one of them. */
  public static boolean includes(String type) {
    return declaredBy(type).isPresent();
  }

  public static Optional<AssociationKind> declaredBy(String type) {
    return Arrays.stream(values()).filter(kind -> kind.resourceType.equals(type)).findFirst();
  }

  public static AssociationKind of(Association association) {
    return association.pool().isPresent() ? POOL : NAT_RULE;
  }

  /** Those of the associations that are of this kind. */
  public List<Association> among(List<Association> associations) {
    return associations.stream().filter(association -> of(association) == this).toList();
  }

  /** The association of this kind between two ends. */
  public Association join(Ref<?> nic, String ipConfiguration, Ref<?> target) {
    return Association.of(
        nic.child(IP_CONFIGURATION, ipConfiguration),
        this == POOL ? target.as(ResourceType.POOL) : target.as(ResourceType.NAT_RULE));
  }
}
