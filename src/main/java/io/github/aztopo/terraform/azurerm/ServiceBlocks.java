package io.github.aztopo.terraform.azurerm;

import static io.github.aztopo.model.ResourceType.BASTION;
import static io.github.aztopo.model.ResourceType.FIREWALL;
import static io.github.aztopo.model.ResourceType.NETWORK_GATEWAY;
import static io.github.aztopo.model.ResourceType.PRIVATE_ENDPOINT;
import static io.github.aztopo.model.ResourceType.PRIVATE_LINK_SERVICE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.terraform.azurerm.Block.resource;
import static io.github.aztopo.value.CommonReaders.distinct;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.value.Fields;
import java.util.List;
import java.util.Optional;

/**
 * The services that are known only by the subnets and addresses they hold. None is ever written.
 */
final class ServiceBlocks {
  private static final String CONFIGURATION = "ip_configuration";
  private static final String SUBNET_ID = "subnet_id";
  private static final String PUBLIC_IP_ID = "public_ip_address_id";
  private static final String ADDRESS = "private_ip_address";
  private static final String POLICY_ID = "firewall_policy_id";

  static final ImmutableList<Block<?>> ALL =
      ImmutableList.of(
          configured("azurerm_firewall", FIREWALL, CONFIGURATION, "management_ip_configuration")
              .bind(POLICY_ID, NetworkService.MAY_HAVE_NAT_RULES)
              .readBy(it -> Optional.of(it.isUnknown(POLICY_ID) || it.text(POLICY_ID).isPresent()))
              .absent(NetworkService.FRONTENDS),
          configured("azurerm_bastion_host", BASTION, CONFIGURATION)
              .absent(NetworkService.FRONTENDS, NetworkService.MAY_HAVE_NAT_RULES),
          configured("azurerm_virtual_network_gateway", NETWORK_GATEWAY, CONFIGURATION)
              .absent(NetworkService.FRONTENDS, NetworkService.MAY_HAVE_NAT_RULES),
          configured("azurerm_private_link_service", PRIVATE_LINK_SERVICE, "nat_ip_configuration")
              .bind("load_balancer_frontend_ip_configuration_ids", NetworkService.FRONTENDS)
              .absent(NetworkService.MAY_HAVE_NAT_RULES),
          privateEndpoint());

  private ServiceBlocks() {}

  private static Block<NetworkService> service(String name, ResourceType<NetworkService> type) {
    return resource(name, type).declaring(service -> false).located();
  }

  /** A service with blocks that each hold a subnet, an address and a public IP. */
  private static Block<NetworkService> configured(
      String name, ResourceType<NetworkService> type, String... blocks) {
    List<String> all = List.of(blocks);
    return service(name, type)
        .bind("", NetworkService.SUBNETS)
        .readAllBy(
            it -> distinct(it, all, block -> block.link(SUBNET_ID, SUBNET)), paths(all, SUBNET_ID))
        .bind("", NetworkService.PUBLIC_IPS)
        .readAllBy(
            it -> distinct(it, all, block -> block.link(PUBLIC_IP_ID, PUBLIC_IP)),
            paths(all, PUBLIC_IP_ID))
        .bind("", NetworkService.PRIVATE_ADDRESSES)
        .readAllBy(it -> distinct(it, all, ServiceBlocks::address), paths(all, ADDRESS));
  }

  private static Optional<IpAddress> address(Fields block) {
    return block.has(SUBNET_ID) ? block.assigned(ADDRESS, IpAddress::parse) : Optional.empty();
  }

  private static Block<NetworkService> privateEndpoint() {
    List<String> blocks = List.of(CONFIGURATION, "private_service_connection");
    return service("azurerm_private_endpoint", PRIVATE_ENDPOINT)
        .bind(SUBNET_ID, NetworkService.SUBNETS)
        .bind("", NetworkService.PRIVATE_ADDRESSES)
        .readAllBy(
            it -> distinct(it, blocks, block -> block.assigned(ADDRESS, IpAddress::parse)),
            paths(blocks, ADDRESS))
        .absent(
            NetworkService.PUBLIC_IPS, NetworkService.FRONTENDS, NetworkService.MAY_HAVE_NAT_RULES);
  }

  private static String[] paths(List<String> blocks, String argument) {
    return blocks.stream().map(block -> block + "." + argument).toArray(String[]::new);
  }
}
