package io.github.aztopo.traffic;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMultiset;
import com.google.common.collect.Multisets;
import io.github.aztopo.model.Topology;
import java.util.Arrays;

/**
 * Which of the types that aztopo does not model belong to the network. Only those are worth a note:
 * nobody expects it to read a resource group or a key vault.
 */
public final class NetworkTypes {
  private static final ImmutableList<String> PREFIXES =
      ImmutableList.of(
          "microsoft.network/",
          "microsoft.cdn/",
          "microsoft.servicenetworking/",
          "microsoft.containerservice/managedclusters",
          "azurerm_application_load_balancer",
          "azurerm_cdn_",
          "azurerm_custom_ip_prefix",
          "azurerm_express_route_",
          "azurerm_firewall",
          "azurerm_frontdoor",
          "azurerm_ip_group",
          "azurerm_kubernetes_cluster",
          "azurerm_local_network_gateway",
          "azurerm_network_",
          "azurerm_point_to_site_vpn_",
          "azurerm_route_",
          "azurerm_subnet_",
          "azurerm_traffic_manager_",
          "azurerm_virtual_hub",
          "azurerm_virtual_network_",
          "azurerm_virtual_wan",
          "azurerm_vpn_",
          "azurerm_web_application_firewall_");

  private NetworkTypes() {}

  /** Whether a type of {@link Topology#skipped} is one, or could change an answer. */
  public static boolean includes(String type) {
    return PREFIXES.stream().anyMatch(type::startsWith)
        || Arrays.stream(PassedOver.values()).anyMatch(effect -> effect.covers(type));
  }

  /** The instances of such types that the input holds. */
  public static ImmutableSortedMultiset<String> passedOverIn(Topology topology) {
    return ImmutableSortedMultiset.copyOf(
        Multisets.filter(topology.skipped(), NetworkTypes::includes));
  }
}
