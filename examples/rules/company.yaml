version: 1
rules:
  - id: private-databases
    vms: {named: "db-*"}
    should: haveNoPublicEntry
    because: databases stay private
  - {id: pairs, pools: {}, should: [{haveAtLeastMembers: 2}, haveAProbe], severity: warning}
  - {id: idle, vms: {named: "service-*"}, should: {not: beBehindALoadBalancer}}
  - id: owned
    taggableResources: {inResourceGroup: test-rg}
    should: {beTagged: {env: [dev, prod]}}
    optional: true
  - id: quick-probes
    probes: {under: "*-lb"}
    should: {or: [{haveAtMost: {intervalSeconds: 5}}, {have: {protocol: [Http, Https]}}]}
    fix: Probe every five seconds.
