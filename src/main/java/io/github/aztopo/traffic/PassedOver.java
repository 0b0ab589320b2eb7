package io.github.aztopo.traffic;

import com.google.common.collect.ImmutableSet;
import io.github.aztopo.text.Names;

/** What a resource that aztopo does not model could do to an answer, with the types that can. */
public enum PassedOver {
  /** It may forward traffic from the internet to any private address. */
  PUBLIC_ENTRY(
      "azurerm_firewall_nat_rule_collection",
      "azurerm_firewall_policy_rule_collection_group",
      "microsoft.network/firewallpolicies/rulecollectiongroups"),
  /** It may hold a public IP. */
  PUBLIC_IP_OWNER(
      "azurerm_api_management",
      "azurerm_nginx_deployment",
      "azurerm_route_server",
      "azurerm_virtual_hub_ip",
      "microsoft.apimanagement/service",
      "microsoft.network/virtualhubs/ipconfigurations",
      "nginx.nginxplus/nginxdeployments"),
  /** It may make machines of its own and put them in a pool. */
  POOL_MEMBER(
      "microsoft.compute/cloudservices", "microsoft.servicefabric/managedclusters/nodetypes"),
  /** It may peer networks. */
  PEERING(
      "azurerm_network_manager_connectivity_configuration",
      "azurerm_virtual_hub_connection",
      "microsoft.network/networkmanagers/connectivityconfigurations",
      "microsoft.network/virtualhubs/hubvirtualnetworkconnections"),
  /** It declares resources that the input does not show. So does a module that was not read. */
  ANY_RESOURCE(
      "azapi_resource",
      "azurerm_resource_group_template_deployment",
      "azurerm_subscription_template_deployment",
      "azurerm_template_deployment");

  private final ImmutableSet<String> types;

  PassedOver(String... types) {
    this.types = ImmutableSet.copyOf(types);
  }

  /** Whether a type of {@link Topology#skipped} can do this. */
  boolean covers(String type) {
    return types.contains(Names.fold(type)) || ANY_RESOURCE.types.contains(type) || isModule(type);
  }

  /** Whether an entry of {@link Topology#skipped} is the address of a module that was not read. */
  public static boolean isModule(String type) {
    return type.startsWith("module.");
  }
}
