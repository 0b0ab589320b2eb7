package io.github.aztopo.reach;

import com.google.common.io.CharSource;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.Topology;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** Small estates for tests of reachability, written as topology documents. */
final class Shop {
  private Shop() {}

  static Topology of(String yaml) {
    String text = "version: 1\ndefaults: {resourceGroup: shop, region: eastus}\n" + yaml;
    return TopologyDocument.read(
            "shop.yaml", CharSource.wrap(text).asByteSource(StandardCharsets.UTF_8))
        .topology(Optional.empty());
  }

  /**
   * Two web VMs behind a public load balancer that turns 443 into 8443 and probes 8080, and a
   * database. The arguments are the web subnet's security rules and further attributes.
   */
  static Topology web(String rules, String subnet, String more) {
    return of(
        """
        networks:
          main:
            prefixes: 10.0.0.0/16
            subnets:
              web: {prefixes: 10.0.1.0/24, %s}
              db: 10.0.2.0/24
        securityGroups:
          web-nsg: {securityRules: {%s}}
        publicIps: [web-ip]
        loadBalancers:
          web-lb:
            frontends: {public: {publicIp: web-ip}}
            pools: [web]
            probes: {health: {port: 8080}}
            loadBalancingRules:
              https: {frontend: public, pools: web, probe: health, frontendPort: 443, backendPort: 8443}
        nics:
          web-1-nic: {subnet: web, pools: web-lb/web, allocation: Static, privateAddress: 10.0.1.4}
          web-2-nic: {subnet: web, pools: web-lb/web, allocation: Static, privateAddress: 10.0.1.5}
          db-1-nic: {subnet: db}
        vms:
          web-1: {nics: web-1-nic}
          web-2: {nics: web-2-nic}
          db-1: {nics: db-1-nic}
        %s
        """
            .formatted(subnet, rules, more));
  }

  static Topology web(String rules) {
    return web(rules, "securityGroup: web-nsg", "");
  }

  static Answer ask(Topology topology, String from, String to, String ports) {
    return Reach.in(topology).from(from).to(to).ports(PortSet.parse(ports));
  }

  static Hop deciding(Answer answer) {
    return answer.firstPath().decidingHop().orElseThrow();
  }
}
