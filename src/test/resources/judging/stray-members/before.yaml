version: 1
defaults: {resourceGroup: rg, region: eastus}
networks:
  net-a: {prefixes: 10.0.0.0/16, subnets: {a: 10.0.1.0/24}}
  net-b: {prefixes: 10.1.0.0/16, subnets: {b: 10.1.1.0/24}}
loadBalancers: {web-lb: {frontends: {fe: {subnet: a}}, pools: [p]}}
nics:
  good-1: {subnet: a, pools: web-lb/p}
  old-1: {subnet: b, pools: web-lb/p}
  new-1: {subnet: b}
