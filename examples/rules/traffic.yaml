version: 1
rules:
  - {id: no-remote-login, vms: {}, should: {not: {beReachableFrom: [internet, [22, 3389]]}}}
  - id: private-databases
    vms: {named: "db-*"}
    should: {beReachableOnlyFrom: [{vms: {named: "web-*"}}, 5432]}
  - {id: only-https, loadBalancers: {}, should: {exposeOnly: 443}}
  - {id: updates, vms: {}, should: haveAWayOut}
