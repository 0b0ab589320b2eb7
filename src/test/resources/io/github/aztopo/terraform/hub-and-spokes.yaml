# A hub with two spokes and a gateway, with few values at their default.
version: 1
defaults: {resourceGroup: shop, region: eastus}
networks:
  hub:
    prefixes: 10.0.0.0/16
    subnets: {appliance: 10.0.0.0/26}
    peerings:
      to-web: {remoteNetwork: web}
      to-data: {remoteNetwork: data, localSubnets: appliance, remoteSubnets: db}
  web:
    prefixes: 10.1.0.0/16
    subnets:
      gateway: 10.1.0.0/24
      web: {prefixes: 10.1.1.0/24, securityGroup: web-nsg, routeTable: via-hub}
    peerings: {to-hub: {remoteNetwork: hub, allowForwardedTraffic: true}}
  data:
    prefixes: 10.2.0.0/16
    subnets:
      db: {prefixes: 10.2.0.0/24, natGateway: way-out, serviceEndpoints: Microsoft.Storage}
      apps: {prefixes: 10.2.1.0/24, delegations: Microsoft.Web/serverFarms}
    peerings:
      to-hub: {remoteNetwork: hub, allowNetworkAccess: false, localSubnets: db, remoteSubnets: appliance}
publicIps: [gw-ip, nat-ip]
publicIpPrefixes: {block: {length: 30, zones: 1}}
natGateways:
  way-out: {publicIps: nat-ip, publicIpPrefixes: block, idleTimeoutMinutes: 10, zones: 1}
routeTables:
  via-hub:
    bgpPropagation: false
    routes:
      default: {prefix: 0.0.0.0/0, nextHop: VirtualAppliance, nextHopAddress: 10.0.0.4}
      storage: {prefix: Storage, nextHop: Internet}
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
        destinationPorts: [8080, 9000-9010]
        description: Only the ${gateway}
      no-mail: {priority: 100, access: Deny, direction: Outbound, destinationPorts: 25}
  db-nsg:
    securityRules:
      from-web: {priority: 200, access: Allow, sources: [10.1.1.0/24, 10.0.0.4], sourcePorts: 1024-65535}
applicationGateways:
  gw:
    subnet: gateway
    minCapacity: 0
    maxCapacity: 4
    zones: [1, 2]
    frontends:
      public: {publicIp: gw-ip}
      private: {subnet: gateway, allocation: Static, privateAddress: 10.1.0.10}
    listeners:
      site: {frontend: public, hosts: [shop.example.com, "*.shop.example.com"]}
      old: {frontend: public, port: 8080}
      sql: {frontend: private, protocol: Tcp, port: 1433}
    rules:
      site: {listener: site, priority: 100, pathMap: paths}
      old: {listener: old, priority: 200, redirect: to-site}
      sql: {listener: sql, priority: 300, pool: db, setting: sql}
    pathMaps:
      paths:
        defaultPool: web
        defaultSetting: http
        rules:
          - {name: api, paths: [/api/*, /v1/*], pool: elsewhere, setting: named}
          - {name: help, paths: /help, redirect: to-help}
    redirects:
      to-site: {listener: site, includePath: true, includeQuery: true}
      to-help: {type: Found, url: "https://help.example.com"}
    pools:
      web: {}
      db: {addresses: 10.2.0.4}
      elsewhere: {hosts: api.example.com}
    settings:
      http: {port: 8080, probe: health, cookieAffinity: true, timeoutSeconds: 60}
      named: {protocol: Https, hostFromMember: true, path: /shop/}
      sql: {protocol: Tcp, port: 1433}
    probes:
      health: {path: /health, host: localhost, port: 8081, intervalSeconds: 40, statusRanges: [200-299, "401"]}
nics:
  web-1-nic: {subnet: web/web, appGatewayPools: gw/web, applicationSecurityGroups: web-servers}
  web-2-nic: {subnet: web/web, appGatewayPools: gw/web, applicationSecurityGroups: web-servers}
  db-1-nic: {subnet: db, securityGroup: db-nsg}
vms:
  web-1: {nics: web-1-nic}
  web-2: {nics: web-2-nic}
