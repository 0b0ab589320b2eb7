# Converted from a topology by aztopo, for azurerm 4.55 or later.
# Converting again replaces this file: keep your own blocks in another.
# The provider, the resource groups and the VMs are yours to declare.
# Settings that aztopo does not model start at the provider's defaults, and then stay as they are.

# Not written, as VMs stay your own (the output "vms" has their NICs): web-1, web-2.
# azurerm replaces a gateway's listeners, rules and settings whole. Before importing one, see in the plan that no rewrite, draining or other setting of theirs is lost: gw.

variable "create_after" {
  description = "What must exist first, such as the resource groups."
  type        = any
  default     = null
}

locals {
  topology_virtual_network = {
    "shop/data" = {
      name          = "data"
      address_space = ["10.2.0.0/16"]
    }
    "shop/hub" = {
      name          = "hub"
      address_space = ["10.0.0.0/16"]
    }
    "shop/web" = {
      name          = "web"
      address_space = ["10.1.0.0/16"]
    }
  }
}

resource "azurerm_virtual_network" "this" {
  for_each = local.topology_virtual_network

  name                = each.value.name
  resource_group_name = "shop"
  location            = "eastus"
  address_space       = each.value.address_space
  dns_servers         = []

  depends_on = [var.create_after]

  lifecycle {
    ignore_changes = [bgp_community, ddos_protection_plan, edge_zone, encryption, flow_timeout_in_minutes, ip_address_pool, private_endpoint_vnet_policies]
  }
}

locals {
  topology_subnet = {
    "shop/data/apps" = {
      name                 = "apps"
      virtual_network_name = "data"
      address_prefixes     = ["10.2.1.0/24"]
      delegation = [
        {
          name = "Microsoft.Web.serverFarms"
          service_delegation = {
            name = "Microsoft.Web/serverFarms"
          }
        },
      ]
    }
    "shop/data/db" = {
      name                 = "db"
      virtual_network_name = "data"
      address_prefixes     = ["10.2.0.0/24"]
      service_endpoints    = ["Microsoft.Storage"]
    }
    "shop/hub/appliance" = {
      name                 = "appliance"
      virtual_network_name = "hub"
      address_prefixes     = ["10.0.0.0/26"]
    }
    "shop/web/gateway" = {
      name                 = "gateway"
      virtual_network_name = "web"
      address_prefixes     = ["10.1.0.0/24"]
    }
    "shop/web/web" = {
      name                 = "web"
      virtual_network_name = "web"
      address_prefixes     = ["10.1.1.0/24"]
    }
  }
}

resource "azurerm_subnet" "this" {
  for_each = local.topology_subnet

  name                            = each.value.name
  resource_group_name             = "shop"
  virtual_network_name            = each.value.virtual_network_name
  address_prefixes                = each.value.address_prefixes
  default_outbound_access_enabled = true
  service_endpoints               = try(each.value.service_endpoints, null)

  dynamic "delegation" {
    for_each = try(each.value.delegation, [])
    iterator = block
    content {
      name = block.value.name

      service_delegation {
        name = block.value.service_delegation.name
      }
    }
  }

  depends_on = [azurerm_virtual_network.this]

  lifecycle {
    ignore_changes = [delegation, ip_address_pool, private_endpoint_network_policies, private_link_service_network_policies_enabled, service_endpoint_policy_ids, service_endpoints, sharing_scope]
  }
}

locals {
  topology_public_ip = {
    "shop/gw-ip" = {
      name = "gw-ip"
    }
    "shop/nat-ip" = {
      name = "nat-ip"
    }
  }
}

resource "azurerm_public_ip" "this" {
  for_each = local.topology_public_ip

  name                    = each.value.name
  resource_group_name     = "shop"
  location                = "eastus"
  sku                     = "Standard"
  sku_tier                = "Regional"
  allocation_method       = "Static"
  ip_version              = "IPv4"
  idle_timeout_in_minutes = 4

  depends_on = [var.create_after]

  lifecycle {
    # So that a frontend or NIC lets go of an address before it is deleted.
    create_before_destroy = true
    ignore_changes        = [ddos_protection_mode, ddos_protection_plan_id, edge_zone, ip_tags, reverse_fqdn]
  }
}

locals {
  topology_network_interface = {
    "shop/db-1-nic" = {
      name = "db-1-nic"
      ip_configuration = [
        {
          name   = "ipconfig1"
          subnet = "shop/data/db"
        },
      ]
    }
    "shop/web-1-nic" = {
      name = "web-1-nic"
      ip_configuration = [
        {
          name   = "ipconfig1"
          subnet = "shop/web/web"
        },
      ]
    }
    "shop/web-2-nic" = {
      name = "web-2-nic"
      ip_configuration = [
        {
          name   = "ipconfig1"
          subnet = "shop/web/web"
        },
      ]
    }
  }
}

resource "azurerm_network_interface" "this" {
  for_each = local.topology_network_interface

  name                           = each.value.name
  resource_group_name            = "shop"
  location                       = "eastus"
  accelerated_networking_enabled = false
  ip_forwarding_enabled          = false

  dynamic "ip_configuration" {
    for_each = each.value.ip_configuration
    iterator = block
    content {
      name                          = block.value.name
      subnet_id                     = local.topology_subnet_ids[block.value.subnet]
      primary                       = true
      private_ip_address_version    = "IPv4"
      private_ip_address_allocation = "Dynamic"
    }
  }

  depends_on = [var.create_after]

  lifecycle {
    ignore_changes = [auxiliary_mode, auxiliary_sku, dns_servers, edge_zone, internal_dns_name_label]
  }
}

locals {
  topology_network_security_group = {
    "shop/db-nsg" = {
      name = "db-nsg"
    }
    "shop/web-nsg" = {
      name = "web-nsg"
    }
  }
}

resource "azurerm_network_security_group" "this" {
  for_each = local.topology_network_security_group

  name                = each.value.name
  resource_group_name = "shop"
  location            = "eastus"

  depends_on = [var.create_after]
}

locals {
  topology_network_security_rule = {
    "shop/db-nsg/from-web" = {
      name                        = "from-web"
      network_security_group_name = "db-nsg"
      priority                    = 200
      direction                   = "Inbound"
      access                      = "Allow"
      protocol                    = "*"
      source_address_prefixes     = ["10.0.0.4", "10.1.1.0/24"]
      source_port_range           = "1024-65535"
      destination_address_prefix  = "*"
      destination_port_range      = "*"
    }
    "shop/web-nsg/from-gateway" = {
      name                                    = "from-gateway"
      network_security_group_name             = "web-nsg"
      priority                                = 100
      direction                               = "Inbound"
      access                                  = "Allow"
      protocol                                = "Tcp"
      source_address_prefix                   = "10.1.0.0/24"
      source_port_range                       = "*"
      destination_application_security_groups = ["shop/web-servers"]
      destination_port_ranges                 = ["8080", "9000-9010"]
      description                             = "Only the $${gateway}"
    }
    "shop/web-nsg/no-mail" = {
      name                        = "no-mail"
      network_security_group_name = "web-nsg"
      priority                    = 100
      direction                   = "Outbound"
      access                      = "Deny"
      protocol                    = "*"
      source_address_prefix       = "*"
      source_port_range           = "*"
      destination_address_prefix  = "*"
      destination_port_range      = "25"
    }
  }
}

resource "azurerm_network_security_rule" "this" {
  for_each = local.topology_network_security_rule

  name                                       = each.value.name
  resource_group_name                        = "shop"
  network_security_group_name                = each.value.network_security_group_name
  priority                                   = each.value.priority
  direction                                  = each.value.direction
  access                                     = each.value.access
  protocol                                   = each.value.protocol
  source_address_prefix                      = try(each.value.source_address_prefix, null)
  source_address_prefixes                    = try(each.value.source_address_prefixes, null)
  source_port_range                          = each.value.source_port_range
  destination_address_prefix                 = try(each.value.destination_address_prefix, null)
  destination_application_security_group_ids = can(each.value.destination_application_security_groups) ? [for key in each.value.destination_application_security_groups : local.topology_application_security_group_ids[key]] : null
  destination_port_ranges                    = try(each.value.destination_port_ranges, null)
  destination_port_range                     = try(each.value.destination_port_range, null)
  description                                = try(each.value.description, null)

  depends_on = [azurerm_network_security_group.this]
}

locals {
  topology_application_security_group = {
    "shop/web-servers" = {
      name                = "web-servers"
      resource_group_name = "shop"
      location            = "eastus"
    }
  }
}

resource "azurerm_application_security_group" "this" {
  for_each = local.topology_application_security_group

  name                = each.value.name
  resource_group_name = each.value.resource_group_name
  location            = each.value.location

  depends_on = [var.create_after]
}

locals {
  topology_route_table = {
    "shop/via-hub" = {
      name                          = "via-hub"
      resource_group_name           = "shop"
      location                      = "eastus"
      bgp_route_propagation_enabled = false
    }
  }
}

resource "azurerm_route_table" "this" {
  for_each = local.topology_route_table

  name                          = each.value.name
  resource_group_name           = each.value.resource_group_name
  location                      = each.value.location
  bgp_route_propagation_enabled = each.value.bgp_route_propagation_enabled

  depends_on = [var.create_after]
}

locals {
  topology_route = {
    "shop/via-hub/default" = {
      name                   = "default"
      address_prefix         = "0.0.0.0/0"
      next_hop_type          = "VirtualAppliance"
      next_hop_in_ip_address = "10.0.0.4"
    }
    "shop/via-hub/storage" = {
      name           = "storage"
      address_prefix = "Storage"
      next_hop_type  = "Internet"
    }
  }
}

resource "azurerm_route" "this" {
  for_each = local.topology_route

  name                   = each.value.name
  resource_group_name    = "shop"
  route_table_name       = "via-hub"
  address_prefix         = each.value.address_prefix
  next_hop_type          = each.value.next_hop_type
  next_hop_in_ip_address = try(each.value.next_hop_in_ip_address, null)

  depends_on = [azurerm_route_table.this]
}

locals {
  topology_nat_gateway = {
    "shop/way-out" = {
      name                    = "way-out"
      resource_group_name     = "shop"
      location                = "eastus"
      sku_name                = "Standard"
      zones                   = ["1"]
      idle_timeout_in_minutes = 10
    }
  }
}

resource "azurerm_nat_gateway" "this" {
  for_each = local.topology_nat_gateway

  name                    = each.value.name
  resource_group_name     = each.value.resource_group_name
  location                = each.value.location
  sku_name                = each.value.sku_name
  zones                   = each.value.zones
  idle_timeout_in_minutes = each.value.idle_timeout_in_minutes

  depends_on = [var.create_after]
}

locals {
  topology_public_ip_prefix = {
    "shop/block" = {
      name                = "block"
      resource_group_name = "shop"
      location            = "eastus"
      sku                 = "Standard"
      sku_tier            = "Regional"
      ip_version          = "IPv4"
      prefix_length       = 30
      zones               = ["1"]
    }
  }
}

resource "azurerm_public_ip_prefix" "this" {
  for_each = local.topology_public_ip_prefix

  name                = each.value.name
  resource_group_name = each.value.resource_group_name
  location            = each.value.location
  sku                 = each.value.sku
  sku_tier            = each.value.sku_tier
  ip_version          = each.value.ip_version
  prefix_length       = each.value.prefix_length
  zones               = each.value.zones

  depends_on = [var.create_after]

  lifecycle {
    ignore_changes = [custom_ip_prefix_id]
  }
}

locals {
  topology_virtual_network_peering = {
    "shop/data/to-hub" = {
      name                                   = "to-hub"
      virtual_network_name                   = "data"
      remote_virtual_network                 = "shop/hub"
      allow_virtual_network_access           = false
      allow_forwarded_traffic                = false
      local_subnet_names                     = ["db"]
      remote_subnet_names                    = ["appliance"]
      peer_complete_virtual_networks_enabled = false
    }
    "shop/hub/to-data" = {
      name                                   = "to-data"
      virtual_network_name                   = "hub"
      remote_virtual_network                 = "shop/data"
      allow_virtual_network_access           = true
      allow_forwarded_traffic                = false
      local_subnet_names                     = ["appliance"]
      remote_subnet_names                    = ["db"]
      peer_complete_virtual_networks_enabled = false
    }
    "shop/hub/to-web" = {
      name                                   = "to-web"
      virtual_network_name                   = "hub"
      remote_virtual_network                 = "shop/web"
      allow_virtual_network_access           = true
      allow_forwarded_traffic                = false
      peer_complete_virtual_networks_enabled = true
    }
    "shop/web/to-hub" = {
      name                                   = "to-hub"
      virtual_network_name                   = "web"
      remote_virtual_network                 = "shop/hub"
      allow_virtual_network_access           = true
      allow_forwarded_traffic                = true
      peer_complete_virtual_networks_enabled = true
    }
  }
}

resource "azurerm_virtual_network_peering" "this" {
  for_each = local.topology_virtual_network_peering

  name                                   = each.value.name
  resource_group_name                    = "shop"
  virtual_network_name                   = each.value.virtual_network_name
  remote_virtual_network_id              = local.topology_network_ids[each.value.remote_virtual_network]
  allow_virtual_network_access           = each.value.allow_virtual_network_access
  allow_forwarded_traffic                = each.value.allow_forwarded_traffic
  allow_gateway_transit                  = false
  use_remote_gateways                    = false
  local_subnet_names                     = try(each.value.local_subnet_names, null)
  remote_subnet_names                    = try(each.value.remote_subnet_names, null)
  peer_complete_virtual_networks_enabled = each.value.peer_complete_virtual_networks_enabled

  depends_on = [azurerm_virtual_network.this, azurerm_subnet.this]

  lifecycle {
    ignore_changes = [triggers]
  }
}

locals {
  topology_application_gateway = {
    "shop/gw" = {
      name                = "gw"
      resource_group_name = "shop"
      location            = "eastus"
      zones               = ["1", "2"]
      sku = {
        name = "Standard_v2"
        tier = "Standard_v2"
      }
      autoscale_configuration = [
        {
          min_capacity = 0
          max_capacity = 4
        },
      ]
      gateway_ip_configuration = {
        name   = "gateway"
        subnet = "shop/web/gateway"
      }
      frontend_ip_configuration = [
        {
          name              = "public"
          public_ip_address = "shop/gw-ip"
        },
        {
          name                          = "private"
          subnet                        = "shop/web/gateway"
          private_ip_address_allocation = "Static"
          private_ip_address            = "10.1.0.10"
        },
      ]
      frontend_port = [
        {
          name = "port-80"
          port = 80
        },
        {
          name = "port-1433"
          port = 1433
        },
        {
          name = "port-8080"
          port = 8080
        },
      ]
      http_listener = [
        {
          name               = "site"
          frontend_port_name = "port-80"
          host_names         = ["*.shop.example.com", "shop.example.com"]
        },
        {
          name               = "old"
          frontend_port_name = "port-8080"
        },
      ]
      listener = [
        {
          name                           = "sql"
          frontend_ip_configuration_name = "private"
          frontend_port_name             = "port-1433"
          protocol                       = "Tcp"
        },
      ]
      request_routing_rule = [
        {
          name               = "site"
          priority           = 100
          http_listener_name = "site"
          url_path_map_name  = "paths"
          rule_type          = "PathBasedRouting"
        },
        {
          name                        = "old"
          priority                    = 200
          http_listener_name          = "old"
          redirect_configuration_name = "to-site"
          rule_type                   = "Basic"
        },
      ]
      routing_rule = [
        {
          name                      = "sql"
          priority                  = 300
          listener_name             = "sql"
          backend_address_pool_name = "db"
          backend_name              = "sql"
        },
      ]
      url_path_map = [
        {
          name                               = "paths"
          default_backend_address_pool_name  = "web"
          default_backend_http_settings_name = "http"
          path_rule = [
            {
              name                       = "api"
              paths                      = ["/api/*", "/v1/*"]
              backend_address_pool_name  = "elsewhere"
              backend_http_settings_name = "named"
            },
            {
              name                        = "help"
              paths                       = ["/help"]
              redirect_configuration_name = "to-help"
            },
          ]
        },
      ]
      redirect_configuration = [
        {
          name                 = "to-site"
          redirect_type        = "Permanent"
          target_listener_name = "site"
          include_path         = true
          include_query_string = true
        },
        {
          name                 = "to-help"
          redirect_type        = "Found"
          target_url           = "https://help.example.com"
          include_path         = false
          include_query_string = false
        },
      ]
      backend_address_pool = [
        {
          name = "web"
        },
        {
          name         = "db"
          ip_addresses = ["10.2.0.4"]
        },
        {
          name  = "elsewhere"
          fqdns = ["api.example.com"]
        },
      ]
      backend_http_settings = [
        {
          name                                = "http"
          protocol                            = "Http"
          port                                = 8080
          probe_name                          = "health"
          request_timeout                     = 60
          pick_host_name_from_backend_address = false
          cookie_based_affinity               = "Enabled"
        },
        {
          name                                = "named"
          protocol                            = "Https"
          port                                = 443
          request_timeout                     = 30
          pick_host_name_from_backend_address = true
          path                                = "/shop/"
          cookie_based_affinity               = "Disabled"
        },
      ]
      backend = [
        {
          name               = "sql"
          protocol           = "Tcp"
          port               = 1433
          timeout_in_seconds = 30
        },
      ]
      probe = [
        {
          name                                      = "health"
          protocol                                  = "Http"
          port                                      = 8081
          path                                      = "/health"
          host                                      = "localhost"
          pick_host_name_from_backend_http_settings = false
          interval                                  = 40
          timeout                                   = 30
          unhealthy_threshold                       = 3
          match = [
            {
              status_code = ["200-299", "401"]
            },
          ]
        },
      ]
    }
  }
}

resource "azurerm_application_gateway" "this" {
  for_each = local.topology_application_gateway

  name                = each.value.name
  resource_group_name = each.value.resource_group_name
  location            = each.value.location
  zones               = each.value.zones

  sku {
    name = each.value.sku.name
    tier = each.value.sku.tier
  }

  dynamic "autoscale_configuration" {
    for_each = each.value.autoscale_configuration
    iterator = block
    content {
      min_capacity = block.value.min_capacity
      max_capacity = block.value.max_capacity
    }
  }

  gateway_ip_configuration {
    name      = each.value.gateway_ip_configuration.name
    subnet_id = local.topology_subnet_ids[each.value.gateway_ip_configuration.subnet]
  }

  dynamic "frontend_ip_configuration" {
    for_each = each.value.frontend_ip_configuration
    iterator = block
    content {
      name                          = block.value.name
      public_ip_address_id          = can(block.value.public_ip_address) ? local.topology_public_ip_ids[block.value.public_ip_address] : null
      subnet_id                     = can(block.value.subnet) ? local.topology_subnet_ids[block.value.subnet] : null
      private_ip_address_allocation = try(block.value.private_ip_address_allocation, null)
      private_ip_address            = try(block.value.private_ip_address, null)
    }
  }

  dynamic "frontend_port" {
    for_each = each.value.frontend_port
    iterator = block
    content {
      name = block.value.name
      port = block.value.port
    }
  }

  dynamic "http_listener" {
    for_each = each.value.http_listener
    iterator = block
    content {
      name                           = block.value.name
      frontend_ip_configuration_name = "public"
      frontend_port_name             = block.value.frontend_port_name
      protocol                       = "Http"
      host_names                     = try(block.value.host_names, null)
    }
  }

  dynamic "listener" {
    for_each = each.value.listener
    iterator = block
    content {
      name                           = block.value.name
      frontend_ip_configuration_name = block.value.frontend_ip_configuration_name
      frontend_port_name             = block.value.frontend_port_name
      protocol                       = block.value.protocol
    }
  }

  dynamic "request_routing_rule" {
    for_each = each.value.request_routing_rule
    iterator = block
    content {
      name                        = block.value.name
      priority                    = block.value.priority
      http_listener_name          = block.value.http_listener_name
      redirect_configuration_name = try(block.value.redirect_configuration_name, null)
      url_path_map_name           = try(block.value.url_path_map_name, null)
      rule_type                   = block.value.rule_type
    }
  }

  dynamic "routing_rule" {
    for_each = each.value.routing_rule
    iterator = block
    content {
      name                      = block.value.name
      priority                  = block.value.priority
      listener_name             = block.value.listener_name
      backend_address_pool_name = block.value.backend_address_pool_name
      backend_name              = block.value.backend_name
    }
  }

  dynamic "url_path_map" {
    for_each = each.value.url_path_map
    iterator = block
    content {
      name                               = block.value.name
      default_backend_address_pool_name  = block.value.default_backend_address_pool_name
      default_backend_http_settings_name = block.value.default_backend_http_settings_name

      dynamic "path_rule" {
        for_each = block.value.path_rule
        iterator = block
        content {
          name                        = block.value.name
          paths                       = block.value.paths
          backend_address_pool_name   = try(block.value.backend_address_pool_name, null)
          backend_http_settings_name  = try(block.value.backend_http_settings_name, null)
          redirect_configuration_name = try(block.value.redirect_configuration_name, null)
        }
      }
    }
  }

  dynamic "redirect_configuration" {
    for_each = each.value.redirect_configuration
    iterator = block
    content {
      name                 = block.value.name
      redirect_type        = block.value.redirect_type
      target_listener_name = try(block.value.target_listener_name, null)
      target_url           = try(block.value.target_url, null)
      include_path         = block.value.include_path
      include_query_string = block.value.include_query_string
    }
  }

  dynamic "backend_address_pool" {
    for_each = each.value.backend_address_pool
    iterator = block
    content {
      name         = block.value.name
      ip_addresses = try(block.value.ip_addresses, null)
      fqdns        = try(block.value.fqdns, null)
    }
  }

  dynamic "backend_http_settings" {
    for_each = each.value.backend_http_settings
    iterator = block
    content {
      name                                = block.value.name
      protocol                            = block.value.protocol
      port                                = block.value.port
      probe_name                          = try(block.value.probe_name, null)
      request_timeout                     = block.value.request_timeout
      pick_host_name_from_backend_address = block.value.pick_host_name_from_backend_address
      path                                = try(block.value.path, null)
      cookie_based_affinity               = block.value.cookie_based_affinity
    }
  }

  dynamic "backend" {
    for_each = each.value.backend
    iterator = block
    content {
      name               = block.value.name
      protocol           = block.value.protocol
      port               = block.value.port
      timeout_in_seconds = block.value.timeout_in_seconds
    }
  }

  dynamic "probe" {
    for_each = each.value.probe
    iterator = block
    content {
      name                                      = block.value.name
      protocol                                  = block.value.protocol
      port                                      = block.value.port
      path                                      = block.value.path
      host                                      = block.value.host
      pick_host_name_from_backend_http_settings = block.value.pick_host_name_from_backend_http_settings
      interval                                  = block.value.interval
      timeout                                   = block.value.timeout
      unhealthy_threshold                       = block.value.unhealthy_threshold

      dynamic "match" {
        for_each = block.value.match
        iterator = block
        content {
          status_code = block.value.status_code
        }
      }
    }
  }

  depends_on = [var.create_after]

  lifecycle {
    ignore_changes = [authentication_certificate, custom_error_configuration, fips_enabled, force_firewall_policy_association, global, identity, private_link_configuration, rewrite_rule_set, ssl_certificate, ssl_policy, ssl_profile, trusted_client_certificate, trusted_root_certificate, waf_configuration]
  }
}

locals {
  topology_subnet_network_security_group_association = {
    "shop/web/web" = {
      subnet                 = "shop/web/web"
      network_security_group = "shop/web-nsg"
    }
  }
}

resource "azurerm_subnet_network_security_group_association" "this" {
  for_each = local.topology_subnet_network_security_group_association

  subnet_id                 = local.topology_subnet_ids[each.value.subnet]
  network_security_group_id = local.topology_security_group_ids[each.value.network_security_group]
}

locals {
  topology_subnet_route_table_association = {
    "shop/web/web" = {
      subnet      = "shop/web/web"
      route_table = "shop/via-hub"
    }
  }
}

resource "azurerm_subnet_route_table_association" "this" {
  for_each = local.topology_subnet_route_table_association

  subnet_id      = local.topology_subnet_ids[each.value.subnet]
  route_table_id = local.topology_route_table_ids[each.value.route_table]
}

locals {
  topology_subnet_nat_gateway_association = {
    "shop/data/db" = {
      subnet      = "shop/data/db"
      nat_gateway = "shop/way-out"
    }
  }
}

resource "azurerm_subnet_nat_gateway_association" "this" {
  for_each = local.topology_subnet_nat_gateway_association

  subnet_id      = local.topology_subnet_ids[each.value.subnet]
  nat_gateway_id = local.topology_nat_gateway_ids[each.value.nat_gateway]
}

locals {
  topology_network_interface_security_group_association = {
    "shop/db-1-nic" = {
      network_interface      = "shop/db-1-nic"
      network_security_group = "shop/db-nsg"
    }
  }
}

resource "azurerm_network_interface_security_group_association" "this" {
  for_each = local.topology_network_interface_security_group_association

  network_interface_id      = local.topology_nic_ids[each.value.network_interface]
  network_security_group_id = local.topology_security_group_ids[each.value.network_security_group]
}

locals {
  topology_nat_gateway_public_ip_association = {
    "shop/way-out|shop/nat-ip" = {
      nat_gateway       = "shop/way-out"
      public_ip_address = "shop/nat-ip"
    }
  }
}

resource "azurerm_nat_gateway_public_ip_association" "this" {
  for_each = local.topology_nat_gateway_public_ip_association

  nat_gateway_id       = local.topology_nat_gateway_ids[each.value.nat_gateway]
  public_ip_address_id = local.topology_public_ip_ids[each.value.public_ip_address]
}

locals {
  topology_nat_gateway_public_ip_prefix_association = {
    "shop/way-out|shop/block" = {
      nat_gateway      = "shop/way-out"
      public_ip_prefix = "shop/block"
    }
  }
}

resource "azurerm_nat_gateway_public_ip_prefix_association" "this" {
  for_each = local.topology_nat_gateway_public_ip_prefix_association

  nat_gateway_id      = local.topology_nat_gateway_ids[each.value.nat_gateway]
  public_ip_prefix_id = local.topology_public_ip_prefix_ids[each.value.public_ip_prefix]
}

locals {
  topology_network_interface_application_security_group_association = {
    "shop/web-1-nic|shop/web-servers" = {
      network_interface          = "shop/web-1-nic"
      application_security_group = "shop/web-servers"
    }
    "shop/web-2-nic|shop/web-servers" = {
      network_interface          = "shop/web-2-nic"
      application_security_group = "shop/web-servers"
    }
  }
}

resource "azurerm_network_interface_application_security_group_association" "this" {
  for_each = local.topology_network_interface_application_security_group_association

  network_interface_id          = local.topology_nic_ids[each.value.network_interface]
  application_security_group_id = local.topology_application_security_group_ids[each.value.application_security_group]
}

locals {
  topology_network_interface_application_gateway_backend_address_pool_association = {
    "shop/web-1-nic/ipconfig1|shop/gw/web" = {
      network_interface    = "shop/web-1-nic"
      backend_address_pool = "shop/gw/web"
    }
    "shop/web-2-nic/ipconfig1|shop/gw/web" = {
      network_interface    = "shop/web-2-nic"
      backend_address_pool = "shop/gw/web"
    }
  }
}

resource "azurerm_network_interface_application_gateway_backend_address_pool_association" "this" {
  for_each = local.topology_network_interface_application_gateway_backend_address_pool_association

  network_interface_id    = local.topology_nic_ids[each.value.network_interface]
  ip_configuration_name   = "ipconfig1"
  backend_address_pool_id = local.topology_app_gateway_pool_ids[each.value.backend_address_pool]
}

locals {
  # Naming the associations orders each user of this map after them. Azure refuses to
  # change a NIC while its VM is being deleted.
  topology_vms = [
    {
      "shop/web-1" = {
        name                  = "web-1"
        resource_group_name   = "shop"
        location              = "eastus"
        zone                  = null
        availability_set      = null
        size                  = null
        operating_system      = null
        computer_name         = null
        tags                  = {}
        network_interface_ids = [local.topology_nic_ids["shop/web-1-nic"]]
      }
      "shop/web-2" = {
        name                  = "web-2"
        resource_group_name   = "shop"
        location              = "eastus"
        zone                  = null
        availability_set      = null
        size                  = null
        operating_system      = null
        computer_name         = null
        tags                  = {}
        network_interface_ids = [local.topology_nic_ids["shop/web-2-nic"]]
      }
    },
    length(azurerm_subnet_network_security_group_association.this),
    length(azurerm_subnet_route_table_association.this),
    length(azurerm_subnet_nat_gateway_association.this),
    length(azurerm_network_interface_security_group_association.this),
    length(azurerm_nat_gateway_public_ip_association.this),
    length(azurerm_nat_gateway_public_ip_prefix_association.this),
    length(azurerm_network_interface_application_security_group_association.this),
    length(azurerm_network_interface_application_gateway_backend_address_pool_association.this),
  ][0]
}

output "vms" {
  description = "The VMs to create, for for_each. The primary NIC is first."
  value       = local.topology_vms
}

# IDs by key. A literal ID does not follow its resource's removal.
locals {
  topology_app_gateway_pool_ids = {
    "shop/gw/web" = "${azurerm_application_gateway.this["shop/gw"].id}/backendAddressPools/web"
  }
  topology_application_security_group_ids = { for key, one in azurerm_application_security_group.this : key => one.id }
  topology_nat_gateway_ids                = { for key, one in azurerm_nat_gateway.this : key => one.id }
  topology_network_ids                    = { for key, one in azurerm_virtual_network.this : key => one.id }
  topology_nic_ids                        = { for key, one in azurerm_network_interface.this : key => one.id }
  topology_public_ip_ids                  = { for key, one in azurerm_public_ip.this : key => one.id }
  topology_public_ip_prefix_ids           = { for key, one in azurerm_public_ip_prefix.this : key => one.id }
  topology_route_table_ids                = { for key, one in azurerm_route_table.this : key => one.id }
  topology_security_group_ids             = { for key, one in azurerm_network_security_group.this : key => one.id }
  topology_subnet_ids                     = { for key, one in azurerm_subnet.this : key => one.id }
}

output "ids" {
  description = "The ID of each resource, by block and key."
  value = {
    "azurerm_virtual_network.this"            = { for key, one in azurerm_virtual_network.this : key => one.id }
    "azurerm_subnet.this"                     = { for key, one in azurerm_subnet.this : key => one.id }
    "azurerm_public_ip.this"                  = { for key, one in azurerm_public_ip.this : key => one.id }
    "azurerm_network_interface.this"          = { for key, one in azurerm_network_interface.this : key => one.id }
    "azurerm_network_security_group.this"     = { for key, one in azurerm_network_security_group.this : key => one.id }
    "azurerm_network_security_rule.this"      = { for key, one in azurerm_network_security_rule.this : key => one.id }
    "azurerm_application_security_group.this" = { for key, one in azurerm_application_security_group.this : key => one.id }
    "azurerm_route_table.this"                = { for key, one in azurerm_route_table.this : key => one.id }
    "azurerm_route.this"                      = { for key, one in azurerm_route.this : key => one.id }
    "azurerm_nat_gateway.this"                = { for key, one in azurerm_nat_gateway.this : key => one.id }
    "azurerm_public_ip_prefix.this"           = { for key, one in azurerm_public_ip_prefix.this : key => one.id }
    "azurerm_virtual_network_peering.this"    = { for key, one in azurerm_virtual_network_peering.this : key => one.id }
    "azurerm_application_gateway.this"        = { for key, one in azurerm_application_gateway.this : key => one.id }
  }
}

# aztopo replaces this file only while it is unchanged: 7e5e5b964529d8a2
