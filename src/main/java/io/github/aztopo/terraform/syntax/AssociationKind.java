package io.github.aztopo.terraform.syntax;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.ResourceType;
import java.util.List;

/** The two azurerm resources that hold an association. */
public enum AssociationKind {
  POOL(
      "azurerm_network_interface_backend_address_pool_association",
      "backend_address_pool_id",
      "pool"),
  NAT_RULE("azurerm_network_interface_nat_rule_association", "nat_rule_id", "nat_rule");

  public final String resourceType;
  public final String targetArgument;
  public final String targetField;

  AssociationKind(String resourceType, String targetArgument, String targetField) {
    this.resourceType = resourceType;
    this.targetArgument = targetArgument;
    this.targetField = targetField;
  }

  /** Whether this Terraform type is one of the two. */
  public static boolean includes(String type) {
    return type.equals(POOL.resourceType) || type.equals(NAT_RULE.resourceType);
  }

  /** Whether the address is that of such an end itself, and not of a parent that lists it. */
  public static boolean declares(TerraformAddress address, ResourceType<?> end) {
    return address
        .type()
        .equals(
            end == ResourceType.NIC
                ? "azurerm_network_interface"
                : end == ResourceType.POOL
                    ? "azurerm_lb_backend_address_pool"
                    : "azurerm_lb_nat_rule");
  }

  public static AssociationKind of(Association association) {
    return association.pool().isPresent() ? POOL : NAT_RULE;
  }

  /** Those of the associations that are of this kind. */
  public List<Association> among(List<Association> associations) {
    return associations.stream().filter(association -> of(association) == this).toList();
  }
}
