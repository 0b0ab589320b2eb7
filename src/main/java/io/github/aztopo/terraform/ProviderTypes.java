package io.github.aztopo.terraform;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.ImmutableMap;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.text.Names;
import java.util.Optional;

/** Which azurerm resource declares which type of resource. */
final class ProviderTypes {
  private static final ImmutableMap<ResourceType<?>, String> NAMES =
      ImmutableMap.<ResourceType<?>, String>builder()
          .put(NETWORK, "azurerm_virtual_network")
          .put(SUBNET, "azurerm_subnet")
          .put(PUBLIC_IP, "azurerm_public_ip")
          .put(NIC, "azurerm_network_interface")
          .put(LOAD_BALANCER, "azurerm_lb")
          .put(POOL, "azurerm_lb_backend_address_pool")
          .put(POOL_ADDRESS, "azurerm_lb_backend_address_pool_address")
          .put(PROBE, "azurerm_lb_probe")
          .put(LOAD_BALANCING_RULE, "azurerm_lb_rule")
          .put(NAT_RULE, "azurerm_lb_nat_rule")
          .put(NAT_POOL, "azurerm_lb_nat_pool")
          .put(OUTBOUND_RULE, "azurerm_lb_outbound_rule")
          .put(PROFILE, "azurerm_traffic_manager_profile")
          .buildOrThrow();

  private ProviderTypes() {}

  /** The resource type to write it as. Empty for machines, and for what has no block of its own. */
  static Optional<String> of(Resource resource) {
    return resource instanceof Endpoint endpoint
        ? Optional.of(
            "azurerm_traffic_manager_" + Names.fold(endpoint.endpointType().name()) + "_endpoint")
        : Optional.ofNullable(NAMES.get(resource.id().type()));
  }

  /** Whether the address is that of such a resource itself, not of a parent that lists it. */
  static boolean declares(TerraformAddress address, ResourceType<?> type) {
    return NAMES.containsKey(type) ? address.type().equals(NAMES.get(type)) : !type.isInline();
  }
}
