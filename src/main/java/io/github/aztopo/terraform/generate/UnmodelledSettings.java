package io.github.aztopo.terraform.generate;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;

/**
 * The optional arguments and blocks of azurerm that the model has no attribute for. The provider
 * resets one that a configuration leaves out, so a generated resource ignores changes to them.
 *
 * <p>A subnet's service endpoints and delegations are among them, although they are written for a
 * new subnet: a document that lists none may have been written before the model had them.
 */
public final class UnmodelledSettings {
  private static final ImmutableListMultimap<String, String> BY_TYPE =
      ImmutableListMultimap.<String, String>builder()
          .putAll(
              "azurerm_virtual_network",
              "bgp_community",
              "ddos_protection_plan",
              "edge_zone",
              "encryption",
              "flow_timeout_in_minutes",
              "ip_address_pool",
              "private_endpoint_vnet_policies")
          .putAll(
              "azurerm_subnet",
              "delegation",
              "ip_address_pool",
              "private_endpoint_network_policies",
              "private_link_service_network_policies_enabled",
              "service_endpoint_policy_ids",
              "service_endpoints",
              "sharing_scope")
          .putAll(
              "azurerm_public_ip",
              "ddos_protection_mode",
              "ddos_protection_plan_id",
              "edge_zone",
              "ip_tags",
              "reverse_fqdn")
          .putAll(
              "azurerm_network_interface",
              "auxiliary_mode",
              "auxiliary_sku",
              "dns_servers",
              "edge_zone",
              "internal_dns_name_label")
          .putAll("azurerm_lb", "edge_zone")
          .putAll("azurerm_public_ip_prefix", "custom_ip_prefix_id")
          .putAll("azurerm_virtual_network_peering", "triggers")
          .putAll(
              "azurerm_application_gateway",
              "authentication_certificate",
              "custom_error_configuration",
              "fips_enabled",
              "force_firewall_policy_association",
              "global",
              "identity",
              "private_link_configuration",
              "rewrite_rule_set",
              "ssl_certificate",
              "ssl_policy",
              "ssl_profile",
              "trusted_client_certificate",
              "trusted_root_certificate",
              "waf_configuration")
          .build();

  private UnmodelledSettings() {}

  public static ImmutableList<String> of(String resourceType) {
    return BY_TYPE.get(resourceType);
  }
}
