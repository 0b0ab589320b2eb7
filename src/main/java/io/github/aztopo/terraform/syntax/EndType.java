package io.github.aztopo.terraform.syntax;

import io.github.aztopo.model.ResourceType;
import java.util.Arrays;
import java.util.Optional;

/**
 * The types of resource that a generated file looks up: ends of associations, and their parents.
 */
public enum EndType {
  NIC("nic", ResourceType.NIC, "azurerm_network_interface"),
  LOAD_BALANCER("lb", ResourceType.LOAD_BALANCER, "azurerm_lb"),
  POOL("pool", ResourceType.POOL, "azurerm_lb_backend_address_pool"),
  NAT_RULE("nat_rule", ResourceType.NAT_RULE, "azurerm_lb_nat_rule"),
  APP_GATEWAY("app_gateway", ResourceType.APPLICATION_GATEWAY, "azurerm_application_gateway"),
  SECURITY_GROUP(
      "asg", ResourceType.APPLICATION_SECURITY_GROUP, "azurerm_application_security_group");

  /** What generated files call it. They are committed, so it never changes. */
  public final String tag;

  @SuppressWarnings("ImmutableEnumChecker") // Resource types are constants.
  public final ResourceType<?> modelType;

  /** The type of the resource or data source that declares it. */
  public final String blockType;

  EndType(String tag, ResourceType<?> modelType, String blockType) {
    this.tag = tag;
    this.modelType = modelType;
    this.blockType = blockType;
  }

  public static EndType of(ResourceType<?> modelType) {
    for (EndType type : values()) {
      if (type.modelType == modelType) {
        return type;
      }
    }
    throw new IllegalArgumentException("No association joins a " + modelType + ".");
  }

  static Optional<EndType> tagged(String tag) {
    return Arrays.stream(values()).filter(type -> type.tag.equals(tag)).findFirst();
  }

  public Optional<EndType> parent() {
    return modelType.parent().map(EndType::of);
  }
}
