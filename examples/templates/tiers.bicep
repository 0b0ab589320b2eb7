// Three tiers and two load balancers: the Bicep form of examples/terraform/tiers.
param location string = resourceGroup().location
param adminUsername string = 'ops'

@secure()
param adminPassword string

var machines = [
  { role: 'app-poc', number: 1, nics: [{ slot: 'nic1', stem: 'app-poc', subnet: 'app' }] }
  { role: 'app-poc', number: 2, nics: [{ slot: 'nic1', stem: 'app-poc', subnet: 'app' }] }
  { role: 'service-poc', number: 1, nics: [{ slot: 'nic1', stem: 'service-poc', subnet: 'app' }] }
  { role: 'service-poc', number: 2, nics: [{ slot: 'nic1', stem: 'service-poc', subnet: 'app' }] }
  { role: 'db-poc', number: 1, nics: [{ slot: 'nic1', stem: 'db-nic-1', subnet: 'app' }, { slot: 'nic2', stem: 'db-nic-2', subnet: 'db' }] }
  { role: 'db-poc', number: 2, nics: [{ slot: 'nic1', stem: 'db-nic-1', subnet: 'app' }, { slot: 'nic2', stem: 'db-nic-2', subnet: 'app' }] }
]
var nics = flatten(map(machines, machine => map(machine.nics, nic => union(nic, { number: machine.number }))))

resource vnet 'Microsoft.Network/virtualNetworks@2023-11-01' = {
  name: 'poc-vnet'
  location: location
  properties: {
    addressSpace: { addressPrefixes: ['10.0.0.0/16'] }
    subnets: [for (name, i) in ['app', 'db']: {
      name: name
      properties: { addressPrefix: cidrSubnet('10.0.0.0/16', 24, i + 1) }
    }]
  }
}

resource interfaces 'Microsoft.Network/networkInterfaces@2023-11-01' = [for nic in nics: {
  name: '${nic.stem}-${nic.number}-nic'
  location: location
  properties: {
    ipConfigurations: [
      {
        name: '${nic.slot}-${nic.number}-ipconfig'
        properties: {
          subnet: { id: '${vnet.id}/subnets/${nic.subnet}' }
          privateIPAllocationMethod: 'Dynamic'
        }
      }
    ]
  }
}]

resource vms 'Microsoft.Compute/virtualMachines@2024-03-01' = [for machine in machines: {
  name: '${machine.role}-${machine.number}'
  location: location
  dependsOn: [interfaces]
  properties: {
    hardwareProfile: { vmSize: 'Standard_B2ms' }
    osProfile: {
      computerName: '${machine.role}-${machine.number}'
      adminUsername: adminUsername
      adminPassword: adminPassword
    }
    storageProfile: {
      osDisk: { osType: 'Linux', createOption: 'FromImage' }
      imageReference: { publisher: 'Canonical', offer: 'ubuntu-24_04-lts', sku: 'server', version: 'latest' }
    }
    networkProfile: {
      networkInterfaces: [for (nic, i) in machine.nics: {
        id: resourceId('Microsoft.Network/networkInterfaces', '${nic.stem}-${machine.number}-nic')
        properties: { primary: i == 0 }
      }]
    }
  }
}]

module balancers 'balancer.bicep' = [for tier in ['app', 'db']: {
  name: '${tier}-balancer'
  params: {
    tier: tier
    location: location
    subnetId: vnet.properties.subnets[0].id
    floatingIp: tier == 'app'
  }
}]
