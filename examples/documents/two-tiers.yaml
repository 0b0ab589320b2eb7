# yaml-language-server: $schema=../../schema/topology-v1.schema.json
# Two web VMs behind a public load balancer, and a database that only they may call.
version: 1
defaults: {resourceGroup: shop, region: eastus}
networks:
  main:
    prefixes: 10.0.0.0/16
    subnets:
      web: {prefixes: 10.0.1.0/24, securityGroup: web-nsg}
      db: {prefixes: 10.0.2.0/24, securityGroup: db-nsg}
securityGroups:
  web-nsg:
    securityRules:
      https: {priority: 100, access: Allow, protocol: Tcp, source: Internet, destinationPorts: 8443}
  db-nsg:
    securityRules:
      postgres: {priority: 100, access: Allow, protocol: Tcp, source: 10.0.1.0/24, destinationPorts: 5432}
      nothing-else: {priority: 4000, access: Deny}
publicIps: [web-ip]
loadBalancers:
  web-lb:
    frontends: {public: {publicIp: web-ip}}
    pools: [web]
    probes: {health: {port: 8443}}
    loadBalancingRules:
      https: {frontend: public, pools: web, probe: health, frontendPort: 443, backendPort: 8443}
nics:
  web-1-nic: {subnet: web, pools: web-lb/web}
  web-2-nic: {subnet: web, pools: web-lb/web}
  db-1-nic: {subnet: db}
vms:
  web-1: {nics: web-1-nic}
  web-2: {nics: web-2-nic}
  db-1: {nics: db-1-nic}
