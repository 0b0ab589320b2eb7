# yaml-language-server: $schema=../../schema/topology-v1.schema.json
# A web VM behind an application gateway, in a spoke whose way out is the hub's firewall.
version: 1
defaults: {resourceGroup: shop, region: eastus}
networks:
  hub:
    prefixes: 10.0.0.0/16
    subnets: {AzureFirewallSubnet: 10.0.0.0/26}
    peerings: {to-spoke: {remoteNetwork: spoke}}
  spoke:
    prefixes: 10.1.0.0/16
    subnets:
      gateway: 10.1.0.0/24
      web: {prefixes: 10.1.1.0/24, securityGroup: web-nsg, routeTable: via-hub}
    peerings: {to-hub: {remoteNetwork: hub, allowForwardedTraffic: true}}
publicIps: [fw-ip, gw-ip]
firewalls:
  fw: {subnets: AzureFirewallSubnet, privateAddresses: 10.0.0.4, publicIps: fw-ip}
routeTables:
  via-hub:
    routes:
      default: {prefix: 0.0.0.0/0, nextHop: VirtualAppliance, nextHopAddress: 10.0.0.4}
applicationSecurityGroups: web-servers
securityGroups:
  web-nsg:
    securityRules:
      from-gateway:
        priority: 100
        access: Allow
        protocol: Tcp
        source: 10.1.0.0/24
        destinationGroups: web-servers
        destinationPorts: 8080
applicationGateways:
  gw:
    subnet: gateway
    capacity: 2
    frontends: {public: {publicIp: gw-ip}}
    listeners: {http: {frontend: public}}
    rules: {web: {listener: http, priority: 100, pool: web, setting: http}}
    pools: web
    settings: {http: {port: 8080}}
nics:
  web-1-nic: {subnet: web, appGatewayPools: gw/web, applicationSecurityGroups: web-servers}
vms:
  web-1: {nics: web-1-nic}
