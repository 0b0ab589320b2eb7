# Converted from a topology by aztopo, for azurerm 4.55 or later.
# Converting again replaces this file: keep your own blocks in another.
# The provider, the resource groups and the VMs are yours to declare.
# Settings that aztopo does not model start at the provider's defaults, and then stay as they are.

# Not written, as VMs stay your own (the output "vms" has their NICs): spoke-1, web-1.
# azurerm compares frontends by position. Add new ones last: removing any but the last rewrites those after it in place: edge.

variable "create_after" {
  description = "What must exist first, such as the resource groups."
  type        = any
  default     = null
}

locals {
  topology_virtual_network = {
    "shop/vnet" = {
      name                = "vnet"
      resource_group_name = "Shop"
      location            = "eastus2"
      tags                = { "note $${x}" = "$${a} $$${b} %%{ if c } \"d\" \\e\nf é" }
      address_space       = ["10.0.0.0/16", "fd00::/48"]
      dns_servers         = ["10.0.0.5", "10.0.0.4"]
    }
  }
}

resource "azurerm_virtual_network" "this" {
  for_each = local.topology_virtual_network

  name                = each.value.name
  resource_group_name = each.value.resource_group_name
  location            = each.value.location
  tags                = each.value.tags
  address_space       = each.value.address_space
  dns_servers         = each.value.dns_servers

  depends_on = [var.create_after]

  lifecycle {
    ignore_changes = [bgp_community, ddos_protection_plan, edge_zone, encryption, flow_timeout_in_minutes, ip_address_pool, private_endpoint_vnet_policies]
  }
}

locals {
  topology_subnet = {
    "hub/hub-vnet/spoke" = {
      name                            = "spoke"
      resource_group_name             = "hub"
      virtual_network_name            = "hub-vnet"
      address_prefixes                = ["10.9.0.0/24"]
      default_outbound_access_enabled = true
    }
    "shop/vnet/data" = {
      name                            = "Data"
      resource_group_name             = "Shop"
      virtual_network_name            = "vnet"
      address_prefixes                = ["10.0.2.0/24"]
      default_outbound_access_enabled = false
    }
    "shop/vnet/web" = {
      name                            = "web"
      resource_group_name             = "Shop"
      virtual_network_name            = "vnet"
      address_prefixes                = ["10.0.1.0/24", "fd00:0:0:1::/64"]
      default_outbound_access_enabled = true
    }
  }
}

resource "azurerm_subnet" "this" {
  for_each = local.topology_subnet

  name                            = each.value.name
  resource_group_name             = each.value.resource_group_name
  virtual_network_name            = each.value.virtual_network_name
  address_prefixes                = each.value.address_prefixes
  default_outbound_access_enabled = each.value.default_outbound_access_enabled

  depends_on = [azurerm_virtual_network.this]

  lifecycle {
    ignore_changes = [delegation, ip_address_pool, private_endpoint_network_policies, private_link_service_network_policies_enabled, service_endpoint_policy_ids, service_endpoints, sharing_scope]
  }
}

locals {
  topology_public_ip = {
    "shop/in" = {
      name                    = "in"
      sku_tier                = "Regional"
      ip_version              = "IPv4"
      zones                   = ["1", "2"]
      domain_name_label       = "shop-in"
      idle_timeout_in_minutes = 9
    }
    "shop/out" = {
      name                    = "out"
      sku_tier                = "Regional"
      ip_version              = "IPv4"
      domain_name_label       = "shop-out"
      domain_name_label_scope = "TenantReuse"
      idle_timeout_in_minutes = 4
    }
    "shop/own" = {
      name                    = "own"
      tags                    = { "team" = "ops" }
      sku_tier                = "Regional"
      ip_version              = "IPv4"
      idle_timeout_in_minutes = 4
    }
    "shop/six" = {
      name                    = "six"
      sku_tier                = "Regional"
      ip_version              = "IPv6"
      idle_timeout_in_minutes = 4
    }
    "shop/world" = {
      name                    = "world"
      sku_tier                = "Global"
      ip_version              = "IPv4"
      idle_timeout_in_minutes = 4
    }
  }
}

resource "azurerm_public_ip" "this" {
  for_each = local.topology_public_ip

  name                    = each.value.name
  resource_group_name     = "Shop"
  location                = "eastus2"
  tags                    = try(each.value.tags, null)
  sku                     = "Standard"
  sku_tier                = each.value.sku_tier
  allocation_method       = "Static"
  ip_version              = each.value.ip_version
  zones                   = try(each.value.zones, null)
  domain_name_label       = try(each.value.domain_name_label, null)
  domain_name_label_scope = try(each.value.domain_name_label_scope, null)
  idle_timeout_in_minutes = each.value.idle_timeout_in_minutes

  depends_on = [var.create_after]

  lifecycle {
    # So that a frontend or NIC lets go of an address before it is deleted.
    create_before_destroy = true
    ignore_changes        = [ddos_protection_mode, ddos_protection_plan_id, edge_zone, ip_tags, reverse_fqdn]
  }
}

locals {
  topology_network_interface = {
    "shop/data-nic" = {
      name                           = "data-nic"
      accelerated_networking_enabled = false
      ip_forwarding_enabled          = true
      ip_configuration = [
        {
          name                          = "data"
          subnet                        = "shop/vnet/data"
          public_ip_address             = "shop/own"
          primary                       = true
          private_ip_address_version    = "IPv4"
          private_ip_address_allocation = "Static"
          private_ip_address            = "10.0.2.10"
        },
      ]
    }
    "shop/spoke-nic" = {
      name                           = "spoke-nic"
      accelerated_networking_enabled = false
      ip_forwarding_enabled          = false
      ip_configuration = [
        {
          name                          = "ipconfig1"
          subnet                        = "hub/hub-vnet/spoke"
          primary                       = true
          private_ip_address_version    = "IPv4"
          private_ip_address_allocation = "Dynamic"
        },
      ]
    }
    "shop/web-nic" = {
      name                           = "web-nic"
      accelerated_networking_enabled = true
      ip_forwarding_enabled          = false
      ip_configuration = [
        {
          name                          = "v4"
          subnet                        = "shop/vnet/web"
          primary                       = true
          private_ip_address_version    = "IPv4"
          private_ip_address_allocation = "Dynamic"
        },
        {
          name                          = "v6"
          subnet                        = "shop/vnet/web"
          primary                       = false
          private_ip_address_version    = "IPv6"
          private_ip_address_allocation = "Dynamic"
        },
      ]
    }
  }
}

resource "azurerm_network_interface" "this" {
  for_each = local.topology_network_interface

  name                           = each.value.name
  resource_group_name            = "Shop"
  location                       = "eastus2"
  accelerated_networking_enabled = each.value.accelerated_networking_enabled
  ip_forwarding_enabled          = each.value.ip_forwarding_enabled

  dynamic "ip_configuration" {
    for_each = each.value.ip_configuration
    iterator = block
    content {
      name                          = block.value.name
      subnet_id                     = local.topology_subnet_ids[block.value.subnet]
      public_ip_address_id          = can(block.value.public_ip_address) ? local.topology_public_ip_ids[block.value.public_ip_address] : null
      primary                       = block.value.primary
      private_ip_address_version    = block.value.private_ip_address_version
      private_ip_address_allocation = block.value.private_ip_address_allocation
      private_ip_address            = try(block.value.private_ip_address, null)
    }
  }

  depends_on = [var.create_after]

  lifecycle {
    ignore_changes = [auxiliary_mode, auxiliary_sku, dns_servers, edge_zone, internal_dns_name_label]
  }
}

locals {
  topology_lb = {
    "shop/edge" = {
      name     = "edge"
      sku_tier = "Regional"
      frontend_ip_configuration = [
        {
          name                                            = "web"
          public_ip_address                               = "shop/in"
          gateway_load_balancer_frontend_ip_configuration = "shop/inspect/tunnel"
        },
        {
          name              = "snat"
          public_ip_address = "shop/out"
        },
        {
          name              = "six"
          public_ip_address = "shop/six"
        },
      ]
    }
    "shop/fleet" = {
      name     = "fleet"
      sku_tier = "Regional"
      frontend_ip_configuration = [
        {
          name                          = "ssh"
          subnet                        = "shop/vnet/data"
          private_ip_address_version    = "IPv4"
          private_ip_address_allocation = "Dynamic"
        },
      ]
    }
    "shop/global" = {
      name     = "global"
      sku_tier = "Global"
      frontend_ip_configuration = [
        {
          name              = "world"
          public_ip_address = "shop/world"
        },
      ]
    }
    "shop/inner" = {
      name     = "inner"
      sku_tier = "Regional"
      frontend_ip_configuration = [
        {
          name                          = "sql"
          subnet                        = "shop/vnet/data"
          zones                         = ["1"]
          private_ip_address_version    = "IPv4"
          private_ip_address_allocation = "Static"
          private_ip_address            = "10.0.2.100"
        },
      ]
    }
  }
}

resource "azurerm_lb" "this" {
  for_each = local.topology_lb

  name                = each.value.name
  resource_group_name = "Shop"
  location            = "eastus2"
  sku                 = "Standard"
  sku_tier            = each.value.sku_tier

  dynamic "frontend_ip_configuration" {
    for_each = each.value.frontend_ip_configuration
    iterator = block
    content {
      name                                               = block.value.name
      subnet_id                                          = can(block.value.subnet) ? local.topology_subnet_ids[block.value.subnet] : null
      public_ip_address_id                               = can(block.value.public_ip_address) ? local.topology_public_ip_ids[block.value.public_ip_address] : null
      gateway_load_balancer_frontend_ip_configuration_id = can(block.value.gateway_load_balancer_frontend_ip_configuration) ? local.topology_gateway_ids[block.value.gateway_load_balancer_frontend_ip_configuration] : null
      zones                                              = try(block.value.zones, null)
      private_ip_address_version                         = try(block.value.private_ip_address_version, null)
      private_ip_address_allocation                      = try(block.value.private_ip_address_allocation, null)
      private_ip_address                                 = try(block.value.private_ip_address, null)
    }
  }

  depends_on = [var.create_after]

  lifecycle {
    ignore_changes = [edge_zone]
  }
}

locals {
  topology_lb_gateway = {
    "shop/inspect" = {
      name                = "inspect"
      resource_group_name = "Shop"
      location            = "eastus2"
      sku                 = "Gateway"
      sku_tier            = "Regional"
      frontend_ip_configuration = [
        {
          name                          = "tunnel"
          subnet                        = "shop/vnet/data"
          private_ip_address_version    = "IPv4"
          private_ip_address_allocation = "Dynamic"
        },
      ]
    }
  }
}

resource "azurerm_lb" "gateway" {
  for_each = local.topology_lb_gateway

  name                = each.value.name
  resource_group_name = each.value.resource_group_name
  location            = each.value.location
  sku                 = each.value.sku
  sku_tier            = each.value.sku_tier

  dynamic "frontend_ip_configuration" {
    for_each = each.value.frontend_ip_configuration
    iterator = block
    content {
      name                          = block.value.name
      subnet_id                     = local.topology_subnet_ids[block.value.subnet]
      private_ip_address_version    = block.value.private_ip_address_version
      private_ip_address_allocation = block.value.private_ip_address_allocation
    }
  }

  depends_on = [var.create_after]

  lifecycle {
    ignore_changes = [edge_zone]
  }
}

locals {
  topology_lb_backend_address_pool = {
    "shop/edge/web" = {
      name         = "web"
      loadbalancer = "shop/edge"
    }
    "shop/edge/web6" = {
      name         = "web6"
      loadbalancer = "shop/edge"
    }
    "shop/global/regions" = {
      name         = "regions"
      loadbalancer = "shop/global"
    }
    "shop/inner/sql" = {
      name         = "sql"
      loadbalancer = "shop/inner"
    }
    "shop/inspect/appliances" = {
      name         = "appliances"
      loadbalancer = "shop/inspect"
      tunnel_interface = [
        {
          identifier = 800
          type       = "Internal"
          protocol   = "VXLAN"
          port       = 10800
        },
      ]
    }
  }
}

resource "azurerm_lb_backend_address_pool" "this" {
  for_each = local.topology_lb_backend_address_pool

  name            = each.value.name
  loadbalancer_id = local.topology_load_balancer_ids[each.value.loadbalancer]

  dynamic "tunnel_interface" {
    for_each = try(each.value.tunnel_interface, [])
    iterator = block
    content {
      identifier = block.value.identifier
      type       = block.value.type
      protocol   = block.value.protocol
      port       = block.value.port
    }
  }
}

locals {
  topology_lb_backend_address_pool_address = {
    "shop/global/regions/east" = {
      name                             = "east"
      backend_address_pool             = "shop/global/regions"
      backend_address_ip_configuration = "shop/edge/web"
    }
    "shop/inner/sql/one" = {
      name                 = "one"
      backend_address_pool = "shop/inner/sql"
      ip_address           = "10.0.2.10"
      virtual_network      = "shop/vnet"
    }
  }
}

resource "azurerm_lb_backend_address_pool_address" "this" {
  for_each = local.topology_lb_backend_address_pool_address

  name                                = each.value.name
  backend_address_pool_id             = local.topology_pool_ids[each.value.backend_address_pool]
  ip_address                          = try(each.value.ip_address, null)
  virtual_network_id                  = can(each.value.virtual_network) ? local.topology_network_ids[each.value.virtual_network] : null
  backend_address_ip_configuration_id = can(each.value.backend_address_ip_configuration) ? local.topology_frontend_ids[each.value.backend_address_ip_configuration] : null

  # These rewrite the load balancer, and can lose an address added meanwhile.
  depends_on = [azurerm_lb_probe.this, azurerm_lb_rule.this, azurerm_lb_nat_rule.this, azurerm_lb_nat_pool.this, azurerm_lb_outbound_rule.this]
}

locals {
  topology_lb_probe = {
    "shop/edge/health" = {
      name                = "health"
      loadbalancer        = "shop/edge"
      protocol            = "Https"
      port                = 443
      request_path        = "/ok"
      interval_in_seconds = 5
      number_of_probes    = 2
      probe_threshold     = 2
    }
  }
}

resource "azurerm_lb_probe" "this" {
  for_each = local.topology_lb_probe

  name                = each.value.name
  loadbalancer_id     = local.topology_load_balancer_ids[each.value.loadbalancer]
  protocol            = each.value.protocol
  port                = each.value.port
  request_path        = each.value.request_path
  interval_in_seconds = each.value.interval_in_seconds
  number_of_probes    = each.value.number_of_probes
  probe_threshold     = each.value.probe_threshold
}

locals {
  topology_lb_rule = {
    "shop/edge/dns6" = {
      name                           = "dns6"
      loadbalancer                   = "shop/edge"
      frontend_ip_configuration_name = "six"
      protocol                       = "Udp"
      frontend_port                  = 53
      backend_port                   = 53
      backend_address_pools          = ["shop/edge/web6"]
      load_distribution              = "Default"
      disable_outbound_snat          = false
      floating_ip_enabled            = false
      tcp_reset_enabled              = false
      idle_timeout_in_minutes        = 4
    }
    "shop/edge/https" = {
      name                           = "https"
      loadbalancer                   = "shop/edge"
      frontend_ip_configuration_name = "web"
      protocol                       = "Tcp"
      frontend_port                  = 443
      backend_port                   = 8443
      backend_address_pools          = ["shop/edge/web"]
      probe                          = "shop/edge/health"
      load_distribution              = "SourceIP"
      disable_outbound_snat          = true
      floating_ip_enabled            = false
      tcp_reset_enabled              = true
      idle_timeout_in_minutes        = 15
    }
    "shop/inner/sql" = {
      name                           = "sql"
      loadbalancer                   = "shop/inner"
      frontend_ip_configuration_name = "sql"
      protocol                       = "Tcp"
      frontend_port                  = 1433
      backend_port                   = 1433
      backend_address_pools          = ["shop/inner/sql"]
      load_distribution              = "Default"
      disable_outbound_snat          = false
      floating_ip_enabled            = true
      tcp_reset_enabled              = false
      idle_timeout_in_minutes        = 4
    }
  }
}

resource "azurerm_lb_rule" "this" {
  for_each = local.topology_lb_rule

  name                           = each.value.name
  loadbalancer_id                = local.topology_load_balancer_ids[each.value.loadbalancer]
  frontend_ip_configuration_name = each.value.frontend_ip_configuration_name
  protocol                       = each.value.protocol
  frontend_port                  = each.value.frontend_port
  backend_port                   = each.value.backend_port
  backend_address_pool_ids       = [for key in each.value.backend_address_pools : local.topology_pool_ids[key]]
  probe_id                       = can(each.value.probe) ? local.topology_probe_ids[each.value.probe] : null
  load_distribution              = each.value.load_distribution
  disable_outbound_snat          = each.value.disable_outbound_snat
  floating_ip_enabled            = each.value.floating_ip_enabled
  tcp_reset_enabled              = each.value.tcp_reset_enabled
  idle_timeout_in_minutes        = each.value.idle_timeout_in_minutes
}

locals {
  topology_lb_nat_rule = {
    "shop/edge/rdp" = {
      name                 = "rdp"
      loadbalancer         = "shop/edge"
      frontend_port_start  = 3000
      frontend_port_end    = 3100
      backend_port         = 3389
      backend_address_pool = "shop/edge/web"
      tcp_reset_enabled    = false
    }
    "shop/edge/ssh" = {
      name              = "ssh"
      loadbalancer      = "shop/edge"
      frontend_port     = 2200
      backend_port      = 22
      tcp_reset_enabled = true
    }
  }
}

resource "azurerm_lb_nat_rule" "this" {
  for_each = local.topology_lb_nat_rule

  name                           = each.value.name
  loadbalancer_id                = local.topology_load_balancer_ids[each.value.loadbalancer]
  resource_group_name            = "Shop"
  frontend_ip_configuration_name = "web"
  protocol                       = "Tcp"
  frontend_port                  = try(each.value.frontend_port, null)
  frontend_port_start            = try(each.value.frontend_port_start, null)
  frontend_port_end              = try(each.value.frontend_port_end, null)
  backend_port                   = each.value.backend_port
  backend_address_pool_id        = can(each.value.backend_address_pool) ? local.topology_pool_ids[each.value.backend_address_pool] : null
  floating_ip_enabled            = false
  tcp_reset_enabled              = each.value.tcp_reset_enabled
  idle_timeout_in_minutes        = 4
}

locals {
  topology_lb_nat_pool = {
    "shop/fleet/ssh" = {
      name                           = "ssh"
      loadbalancer                   = "shop/fleet"
      resource_group_name            = "Shop"
      frontend_ip_configuration_name = "ssh"
      protocol                       = "Tcp"
      frontend_port_start            = 5000
      frontend_port_end              = 5100
      backend_port                   = 22
      floating_ip_enabled            = false
      tcp_reset_enabled              = false
      idle_timeout_in_minutes        = 4
    }
  }
}

resource "azurerm_lb_nat_pool" "this" {
  for_each = local.topology_lb_nat_pool

  name                           = each.value.name
  loadbalancer_id                = local.topology_load_balancer_ids[each.value.loadbalancer]
  resource_group_name            = each.value.resource_group_name
  frontend_ip_configuration_name = each.value.frontend_ip_configuration_name
  protocol                       = each.value.protocol
  frontend_port_start            = each.value.frontend_port_start
  frontend_port_end              = each.value.frontend_port_end
  backend_port                   = each.value.backend_port
  floating_ip_enabled            = each.value.floating_ip_enabled
  tcp_reset_enabled              = each.value.tcp_reset_enabled
  idle_timeout_in_minutes        = each.value.idle_timeout_in_minutes
}

locals {
  topology_lb_outbound_rule = {
    "shop/edge/out" = {
      name                     = "out"
      loadbalancer             = "shop/edge"
      backend_address_pool     = "shop/edge/web"
      protocol                 = "All"
      allocated_outbound_ports = 0
      tcp_reset_enabled        = false
      idle_timeout_in_minutes  = 4
      frontend_ip_configuration = [
        {
          name = "snat"
        },
      ]
    }
  }
}

resource "azurerm_lb_outbound_rule" "this" {
  for_each = local.topology_lb_outbound_rule

  name                     = each.value.name
  loadbalancer_id          = local.topology_load_balancer_ids[each.value.loadbalancer]
  backend_address_pool_id  = local.topology_pool_ids[each.value.backend_address_pool]
  protocol                 = each.value.protocol
  allocated_outbound_ports = each.value.allocated_outbound_ports
  tcp_reset_enabled        = each.value.tcp_reset_enabled
  idle_timeout_in_minutes  = each.value.idle_timeout_in_minutes

  dynamic "frontend_ip_configuration" {
    for_each = each.value.frontend_ip_configuration
    iterator = block
    content {
      name = block.value.name
    }
  }
}

locals {
  topology_traffic_manager_profile = {
    "shop/many" = {
      name                   = "many"
      traffic_routing_method = "MultiValue"
      profile_status         = "Disabled"
      traffic_view_enabled   = false
      max_return             = 2
      dns_config = {
        relative_name = "many"
        ttl           = 60
      }
      monitor_config = {
        protocol            = "TCP"
        interval_in_seconds = 30
        timeout_in_seconds  = 10
      }
    }
    "shop/offices" = {
      name                   = "offices"
      traffic_routing_method = "Subnet"
      profile_status         = "Enabled"
      traffic_view_enabled   = false
      dns_config = {
        relative_name = "offices"
        ttl           = 60
      }
      monitor_config = {
        protocol            = "TCP"
        interval_in_seconds = 30
        timeout_in_seconds  = 10
      }
    }
    "shop/shop" = {
      name                   = "shop"
      traffic_routing_method = "Geographic"
      profile_status         = "Enabled"
      traffic_view_enabled   = true
      dns_config = {
        relative_name = "shop-www"
        ttl           = 30
      }
      monitor_config = {
        protocol                    = "HTTPS"
        path                        = "/"
        interval_in_seconds         = 10
        timeout_in_seconds          = 9
        expected_status_code_ranges = ["200-299"]
        custom_header = [
          {
            name  = "host"
            value = "shop.example.com"
          },
        ]
      }
    }
  }
}

resource "azurerm_traffic_manager_profile" "this" {
  for_each = local.topology_traffic_manager_profile

  name                   = each.value.name
  resource_group_name    = "Shop"
  traffic_routing_method = each.value.traffic_routing_method
  profile_status         = each.value.profile_status
  traffic_view_enabled   = each.value.traffic_view_enabled
  max_return             = try(each.value.max_return, null)

  dns_config {
    relative_name = each.value.dns_config.relative_name
    ttl           = each.value.dns_config.ttl
  }

  monitor_config {
    protocol                     = each.value.monitor_config.protocol
    port                         = 443
    path                         = try(each.value.monitor_config.path, null)
    interval_in_seconds          = each.value.monitor_config.interval_in_seconds
    timeout_in_seconds           = each.value.monitor_config.timeout_in_seconds
    tolerated_number_of_failures = 3
    expected_status_code_ranges  = try(each.value.monitor_config.expected_status_code_ranges, null)

    dynamic "custom_header" {
      for_each = try(each.value.monitor_config.custom_header, [])
      iterator = block
      content {
        name  = block.value.name
        value = block.value.value
      }
    }
  }

  depends_on = [var.create_after]
}

locals {
  topology_traffic_manager_azure_endpoint = {
    "shop/offices/app" = {
      name            = "app"
      profile         = "shop/offices"
      target_resource = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/Shared/providers/Microsoft.Web/sites/app"
      weight          = 5
      subnet = [
        {
          first = "20.1.0.0"
          scope = 16
        },
      ]
    }
    "shop/shop/rest" = {
      name            = "rest"
      profile         = "shop/shop"
      target_resource = "shop/in"
      priority        = 7
      weight          = 1
      geo_mappings    = ["WORLD"]
      custom_header = [
        {
          name  = "x"
          value = "y"
        },
      ]
    }
  }
}

resource "azurerm_traffic_manager_azure_endpoint" "this" {
  for_each = local.topology_traffic_manager_azure_endpoint

  name                 = each.value.name
  profile_id           = local.topology_profile_ids[each.value.profile]
  target_resource_id   = local.topology_endpoint_target_ids[each.value.target_resource]
  always_serve_enabled = false
  enabled              = true
  priority             = try(each.value.priority, null)
  weight               = each.value.weight
  geo_mappings         = try(each.value.geo_mappings, null)

  dynamic "subnet" {
    for_each = try(each.value.subnet, [])
    iterator = block
    content {
      first = block.value.first
      scope = block.value.scope
    }
  }

  dynamic "custom_header" {
    for_each = try(each.value.custom_header, [])
    iterator = block
    content {
      name  = block.value.name
      value = block.value.value
    }
  }
}

locals {
  topology_traffic_manager_external_endpoint = {
    "shop/offices/other" = {
      name                 = "other"
      profile              = "shop/offices"
      target               = "other.example.com"
      endpoint_location    = "westus"
      always_serve_enabled = true
      enabled              = false
      weight               = 1
    }
  }
}

resource "azurerm_traffic_manager_external_endpoint" "this" {
  for_each = local.topology_traffic_manager_external_endpoint

  name                 = each.value.name
  profile_id           = local.topology_profile_ids[each.value.profile]
  target               = each.value.target
  endpoint_location    = each.value.endpoint_location
  always_serve_enabled = each.value.always_serve_enabled
  enabled              = each.value.enabled
  weight               = each.value.weight
}

locals {
  topology_traffic_manager_nested_endpoint = {
    "shop/shop/america" = {
      name                                  = "america"
      profile                               = "shop/shop"
      target_resource                       = "shop/offices"
      minimum_child_endpoints               = 1
      minimum_required_child_endpoints_ipv4 = 1
      enabled                               = true
      weight                                = 1
      geo_mappings                          = ["CA", "US"]
    }
  }
}

resource "azurerm_traffic_manager_nested_endpoint" "this" {
  for_each = local.topology_traffic_manager_nested_endpoint

  name                                  = each.value.name
  profile_id                            = local.topology_profile_ids[each.value.profile]
  target_resource_id                    = local.topology_profile_ids[each.value.target_resource]
  minimum_child_endpoints               = each.value.minimum_child_endpoints
  minimum_required_child_endpoints_ipv4 = each.value.minimum_required_child_endpoints_ipv4
  enabled                               = each.value.enabled
  weight                                = each.value.weight
  geo_mappings                          = each.value.geo_mappings
}

locals {
  topology_network_interface_backend_address_pool_association = {
    "shop/spoke-nic/ipconfig1|hub/hub-lb/spokes" = {
      network_interface     = "shop/spoke-nic"
      ip_configuration_name = "ipconfig1"
      backend_address_pool  = "hub/hub-lb/spokes"
    }
    "shop/web-nic/v4|shop/edge/web" = {
      network_interface     = "shop/web-nic"
      ip_configuration_name = "v4"
      backend_address_pool  = "shop/edge/web"
    }
    "shop/web-nic/v6|shop/edge/web6" = {
      network_interface     = "shop/web-nic"
      ip_configuration_name = "v6"
      backend_address_pool  = "shop/edge/web6"
    }
  }
}

resource "azurerm_network_interface_backend_address_pool_association" "this" {
  for_each = local.topology_network_interface_backend_address_pool_association

  network_interface_id    = local.topology_nic_ids[each.value.network_interface]
  ip_configuration_name   = each.value.ip_configuration_name
  backend_address_pool_id = local.topology_pool_ids[each.value.backend_address_pool]
}

locals {
  topology_network_interface_nat_rule_association = {
    "shop/web-nic/v4|shop/edge/ssh" = {
      network_interface     = "shop/web-nic"
      ip_configuration_name = "v4"
      nat_rule              = "shop/edge/ssh"
    }
  }
}

resource "azurerm_network_interface_nat_rule_association" "this" {
  for_each = local.topology_network_interface_nat_rule_association

  network_interface_id  = local.topology_nic_ids[each.value.network_interface]
  ip_configuration_name = each.value.ip_configuration_name
  nat_rule_id           = local.topology_nat_rule_ids[each.value.nat_rule]
}

locals {
  # Naming the associations orders each user of this map after them. Azure refuses to
  # change a NIC while its VM is being deleted.
  topology_vms = [
    {
      "shop/spoke-1" = {
        name                  = "spoke-1"
        resource_group_name   = "Shop"
        location              = "eastus2"
        zone                  = null
        availability_set      = null
        size                  = "Standard_B2ms"
        operating_system      = null
        computer_name         = null
        tags                  = {}
        network_interface_ids = [local.topology_nic_ids["shop/spoke-nic"]]
      }
      "shop/web-1" = {
        name                  = "web-1"
        resource_group_name   = "Shop"
        location              = "eastus2"
        zone                  = "1"
        availability_set      = null
        size                  = null
        operating_system      = null
        computer_name         = null
        tags                  = {}
        network_interface_ids = [local.topology_nic_ids["shop/web-nic"], local.topology_nic_ids["shop/data-nic"]]
      }
    },
    length(azurerm_network_interface_backend_address_pool_association.this),
    length(azurerm_network_interface_nat_rule_association.this),
  ][0]
}

output "vms" {
  description = "The VMs to create, for for_each. The primary NIC is first."
  value       = local.topology_vms
}

# What exists elsewhere and states no subscription is in the provider's.
data "azurerm_client_config" "topology" {}

# IDs by key. A literal ID does not follow its resource's removal.
locals {
  topology_endpoint_target_ids = merge(
    { for key, one in azurerm_public_ip.this : key => one.id },
    {
      "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/Shared/providers/Microsoft.Web/sites/app" = "/subscriptions/11111111-1111-1111-1111-111111111111/resourceGroups/Shared/providers/Microsoft.Web/sites/app"
    },
  )
  topology_frontend_ids = {
    "shop/edge/web" = "${azurerm_lb.this["shop/edge"].id}/frontendIPConfigurations/web"
  }
  topology_gateway_ids = {
    "shop/inspect/tunnel" = "${azurerm_lb.gateway["shop/inspect"].id}/frontendIPConfigurations/tunnel"
  }
  topology_load_balancer_ids = merge(
    { for key, one in azurerm_lb.gateway : key => one.id },
    { for key, one in azurerm_lb.this : key => one.id },
  )
  topology_nat_rule_ids = { for key, one in azurerm_lb_nat_rule.this : key => one.id }
  topology_network_ids  = { for key, one in azurerm_virtual_network.this : key => one.id }
  topology_nic_ids      = { for key, one in azurerm_network_interface.this : key => one.id }
  topology_pool_ids = merge(
    { for key, one in azurerm_lb_backend_address_pool.this : key => one.id },
    {
      "hub/hub-lb/spokes" = "/subscriptions/${data.azurerm_client_config.topology.subscription_id}/resourceGroups/hub/providers/Microsoft.Network/loadBalancers/hub-lb/backendAddressPools/spokes"
    },
  )
  topology_probe_ids     = { for key, one in azurerm_lb_probe.this : key => one.id }
  topology_profile_ids   = { for key, one in azurerm_traffic_manager_profile.this : key => one.id }
  topology_public_ip_ids = { for key, one in azurerm_public_ip.this : key => one.id }
  topology_subnet_ids    = { for key, one in azurerm_subnet.this : key => one.id }
}

output "ids" {
  description = "The ID of each resource, by block and key."
  value = {
    "azurerm_virtual_network.this"                   = { for key, one in azurerm_virtual_network.this : key => one.id }
    "azurerm_subnet.this"                            = { for key, one in azurerm_subnet.this : key => one.id }
    "azurerm_public_ip.this"                         = { for key, one in azurerm_public_ip.this : key => one.id }
    "azurerm_network_interface.this"                 = { for key, one in azurerm_network_interface.this : key => one.id }
    "azurerm_lb.this"                                = { for key, one in azurerm_lb.this : key => one.id }
    "azurerm_lb.gateway"                             = { for key, one in azurerm_lb.gateway : key => one.id }
    "azurerm_lb_backend_address_pool.this"           = { for key, one in azurerm_lb_backend_address_pool.this : key => one.id }
    "azurerm_lb_backend_address_pool_address.this"   = { for key, one in azurerm_lb_backend_address_pool_address.this : key => one.id }
    "azurerm_lb_probe.this"                          = { for key, one in azurerm_lb_probe.this : key => one.id }
    "azurerm_lb_rule.this"                           = { for key, one in azurerm_lb_rule.this : key => one.id }
    "azurerm_lb_nat_rule.this"                       = { for key, one in azurerm_lb_nat_rule.this : key => one.id }
    "azurerm_lb_nat_pool.this"                       = { for key, one in azurerm_lb_nat_pool.this : key => one.id }
    "azurerm_lb_outbound_rule.this"                  = { for key, one in azurerm_lb_outbound_rule.this : key => one.id }
    "azurerm_traffic_manager_profile.this"           = { for key, one in azurerm_traffic_manager_profile.this : key => one.id }
    "azurerm_traffic_manager_azure_endpoint.this"    = { for key, one in azurerm_traffic_manager_azure_endpoint.this : key => one.id }
    "azurerm_traffic_manager_external_endpoint.this" = { for key, one in azurerm_traffic_manager_external_endpoint.this : key => one.id }
    "azurerm_traffic_manager_nested_endpoint.this"   = { for key, one in azurerm_traffic_manager_nested_endpoint.this : key => one.id }
  }
}

# aztopo replaces this file only while it is unchanged: 04fdbba8fbfd5aa1
