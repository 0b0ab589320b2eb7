param tier string
param location string
param subnetId string
param floatingIp bool

var name = '${tier}-lb'

resource balancer 'Microsoft.Network/loadBalancers@2023-11-01' = {
  name: name
  location: location
  sku: { name: 'Standard' }
  properties: {
    frontendIPConfigurations: [{ name: '${tier}-fip', properties: { subnet: { id: subnetId } } }]
    backendAddressPools: [{ name: '${tier}-address-pool' }]
    probes: [{ name: 'ssh-probe', properties: { protocol: 'Tcp', port: 22, intervalInSeconds: 15 } }]
    loadBalancingRules: [
      {
        name: 'ssh-rule'
        properties: {
          protocol: 'Tcp'
          frontendPort: 22
          backendPort: 22
          enableFloatingIP: floatingIp
          frontendIPConfiguration: { id: resourceId('Microsoft.Network/loadBalancers/frontendIPConfigurations', name, '${tier}-fip') }
          backendAddressPool: { id: resourceId('Microsoft.Network/loadBalancers/backendAddressPools', name, '${tier}-address-pool') }
          probe: { id: resourceId('Microsoft.Network/loadBalancers/probes', name, 'ssh-probe') }
        }
      }
    ]
  }
}
