# Converted from a topology by aztopo, for azurerm 4.55 or later.
# Converting again replaces this file: keep your own blocks in another.
# The provider, the resource groups and the VMs are yours to declare.
# Settings that aztopo does not model start at the provider's defaults, and then stay as they are.

variable "create_after" {
  description = "What must exist first, such as the resource groups."
  type        = any
  default     = null
}

locals {
  # Naming the associations orders each user of this map after them. Azure refuses to
  # change a NIC while its VM is being deleted.
  topology_vms = [
    {
    },
  ][0]
}

output "vms" {
  description = "The VMs to create, for for_each. The primary NIC is first."
  value       = local.topology_vms
}

output "ids" {
  description = "The ID of each resource, by block and key."
  value = {
  }
}

# aztopo replaces this file only while it is unchanged: d50f8e7791d711d3
