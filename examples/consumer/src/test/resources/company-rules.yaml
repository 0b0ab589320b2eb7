version: 1
rules:
  - {id: pairs, pools: {}, should: [{haveAtLeastMembers: 2}, haveAProbe]}
  - {id: names, vms: {}, should: {haveNameMatching: '[a-z]+-\d+'}}
  - {id: zones, vms: {}, should: {spreadAcrossZones: 2}, because: a zone can fail}
  - {id: no-routers, nics: {}, should: {have: {ipForwarding: false}}}
  - {id: env, taggableResources: {}, should: {beTagged: {env: [dev, prod]}}, severity: warning}
