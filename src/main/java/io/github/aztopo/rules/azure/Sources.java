package io.github.aztopo.rules.azure;

/** The pages that the rules rest on. */
final class Sources {
  private static final String LEARN = "https://learn.microsoft.com/azure/";
  private static final String AZURERM = "https://github.com/hashicorp/terraform-provider-azurerm/";

  static final String NOT_FOUND = LEARN + "azure-resource-manager/troubleshooting/error-not-found";
  static final String NAMES = LEARN + "azure-resource-manager/management/resource-name-rules";
  static final String LIMITS =
      LEARN + "azure-resource-manager/management/azure-subscription-service-limits";
  static final String REGIONS = LEARN + "reliability/regions-list";
  static final String ZONES = LEARN + "reliability/availability-zones-overview";
  static final String NETWORK_FAQ = LEARN + "virtual-network/virtual-networks-faq";
  static final String VM_NETWORKING = LEARN + "virtual-network/network-overview";
  static final String VM_NICS = LEARN + "virtual-network/virtual-network-network-interface-vm";
  static final String NIC_ADDRESSES =
      LEARN + "virtual-network/ip-services/virtual-network-network-interface-addresses";
  static final String PUBLIC_IPS = LEARN + "virtual-network/ip-services/public-ip-addresses";
  static final String BASTION = LEARN + "bastion/configuration-settings";
  static final String VPN_GATEWAY = LEARN + "vpn-gateway/vpn-gateway-about-vpn-gateway-settings";
  static final String LB_COMPONENTS = LEARN + "load-balancer/components";
  static final String LB_SKUS = LEARN + "load-balancer/skus";
  static final String LB_ERRORS = LEARN + "load-balancer/load-balancer-common-deployment-errors";
  static final String LB_FAQ = LEARN + "load-balancer/load-balancer-faqs";
  static final String LB_NEWS = LEARN + "load-balancer/whats-new";
  static final String LB_POOLS = LEARN + "load-balancer/backend-pool-management";
  static final String LB_SYNC_MODE = LEARN + "load-balancer/cross-subscription-overview";
  static final String LB_FRONTENDS = LEARN + "load-balancer/load-balancer-multivip-overview";
  static final String LB_FLOATING_IP = LEARN + "load-balancer/load-balancer-floating-ip";
  static final String LB_HA_PORTS = LEARN + "load-balancer/load-balancer-ha-ports-overview";
  static final String LB_NAT_RULES = LEARN + "load-balancer/inbound-nat-rules";
  static final String LB_OUTBOUND = LEARN + "load-balancer/outbound-rules";
  static final String LB_PROBES = LEARN + "load-balancer/load-balancer-custom-probe-overview";
  static final String LB_ZONES = LEARN + "load-balancer/load-balancer-standard-availability-zones";
  static final String LB_GLOBAL = LEARN + "load-balancer/cross-region-overview";
  static final String LB_GATEWAY = LEARN + "load-balancer/gateway-overview";
  static final String SECURITY_GROUPS = LEARN + "virtual-network/network-security-groups-overview";
  static final String FILTERING = LEARN + "virtual-network/network-security-group-how-it-works";
  static final String DEFAULT_OUTBOUND =
      LEARN + "virtual-network/ip-services/default-outbound-access";
  static final String LB_OVERVIEW = LEARN + "load-balancer/load-balancer-overview";
  static final String FIREWALL_AND_LB = LEARN + "firewall/integrate-lb";
  static final String APPLICATION_SECURITY_GROUPS =
      LEARN + "virtual-network/application-security-groups";
  static final String ROUTES = LEARN + "virtual-network/virtual-networks-udr-overview";
  static final String PEERINGS = LEARN + "virtual-network/virtual-network-manage-peering";
  static final String NAT_GATEWAYS = LEARN + "nat-gateway/nat-overview";
  static final String APPGW_SUBNET = LEARN + "application-gateway/configuration-infrastructure";
  static final String APPGW_COMPONENTS =
      LEARN + "application-gateway/application-gateway-components";
  static final String APPGW_SITES = LEARN + "application-gateway/multiple-site-overview";
  static final String APPGW_PATHS = LEARN + "application-gateway/url-route-overview";
  static final String TM_FAQ = LEARN + "traffic-manager/traffic-manager-faqs";
  static final String TM_ENDPOINTS = LEARN + "traffic-manager/traffic-manager-endpoint-types";
  static final String TM_MONITORING = LEARN + "traffic-manager/traffic-manager-monitoring";
  static final String TM_ROUTING = LEARN + "traffic-manager/traffic-manager-routing-methods";

  static final String AZURERM_REPOSITORY = "hashicorp/terraform-provider-azurerm";

  private Sources() {}

  /** The manual of an azurerm resource, such as {@code lb_rule}, where Microsoft's is silent. */
  static String azurerm(String resource) {
    return AZURERM + "blob/v4.81.0/website/docs/r/" + resource + ".html.markdown";
  }

  /** A report that quotes Azure's refusal, such as {@code Azure/azure-cli} and 29715. */
  static String issue(String repository, int number) {
    return "https://github.com/" + repository + "/issues/" + number;
  }
}
