package io.github.aztopo.reach;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Topology;
import java.util.Random;
import java.util.stream.IntStream;

/** Small dual-stack estates with every address given, and random rules, routes and peerings. */
final class RandomNetworks {
  static final int MACHINES = 6;

  /** One address for each class that the rules and routes below can tell apart. */
  static final ImmutableList<String> CLIENTS =
      ImmutableList.of("8.8.8.8", "8.8.4.4", "8.1.1.1", "99.1.1.1", "2001:db8::1", "2a00::1");

  static final ImmutableList<Integer> PORTS = ImmutableList.of(22, 80, 81, 443, 500, 8080);
  static final ImmutableList<Integer> SOURCE_PORTS = ImmutableList.of(100, 50_000);

  private static final ImmutableList<String> ADDRESSES =
      ImmutableList.of(
          "*",
          "*",
          "*",
          "Internet",
          "virtualnetwork",
          "VirtualNetwork",
          "AzureLoadBalancer",
          "Storage",
          "8.8.8.8",
          "8.8.0.0/16",
          "8.0.0.0/8",
          "0.0.0.0/0",
          "10.0.0.0/8",
          "10.0.0.0/16",
          "10.0.1.0/24",
          "10.1.0.0/24",
          "10.0.0.10",
          "10.0.0.8/30",
          "10.0.0.100",
          "fd00::/16",
          "2001:db8::/32");

  private final Random random;

  private RandomNetworks(long seed) {
    random = new Random(seed);
    random.nextLong();
  }

  static Topology of(long seed) {
    return Shop.of(new RandomNetworks(seed).document());
  }

  private String any(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String several(int count, java.util.function.IntFunction<String> item) {
    return IntStream.range(0, count)
        .mapToObj(item)
        .filter(it -> !it.isEmpty())
        .collect(joining(", ", "{", "}"));
  }

  private String document() {
    return """
        networks: %s
        securityGroups: %s
        routeTables: %s
        applicationSecurityGroups: [a0, a1]
        publicIps: {front: {}, p0: {}, p1: {}, p2: {}, p3: {}, p4: {}, p5: {}}
        loadBalancers:
          outer: {frontends: {f: {publicIp: front}}, %s}
          inner: {frontends: {f: {subnet: n0/s0, allocation: Static, privateAddress: 10.0.0.100}}, %s}
        nics: %s
        vms: %s
        """
        .formatted(
            several(3, this::network),
            several(
                3,
                group ->
                    "g"
                        + group
                        + ": {securityRules: "
                        + several(random.nextInt(7), this::rule)
                        + "}"),
            several(
                2,
                table ->
                    "t" + table + ": {routes: " + several(random.nextInt(3), this::route) + "}"),
            balancing(),
            balancing(),
            several(MACHINES, this::nic),
            several(MACHINES, i -> "vm%d: {nics: nic%d}".formatted(i, i)));
  }

  private String guard() {
    return any("", ", securityGroup: g0", ", securityGroup: g1", ", securityGroup: g2");
  }

  private String network(int n) {
    return "n%d: {prefixes: [10.%d.0.0/16, 'fd00:%d::/48'], subnets: %s, peerings: %s}"
        .formatted(
            n,
            n,
            n,
            several(
                2,
                s ->
                    "s%d: {prefixes: [10.%d.%d.0/24, 'fd00:%d:0:%d::/64']%s%s%s}"
                        .formatted(
                            s,
                            n,
                            s,
                            n,
                            s,
                            guard(),
                            any("", "", ", routeTable: t0", ", routeTable: t1"),
                            any("", "", ", defaultOutboundAccess: false"))),
            several(
                3,
                peer ->
                    peer == n || random.nextInt(5) == 0
                        ? ""
                        : "to%d: {remoteNetwork: n%d}".formatted(peer, peer)));
  }

  private String rule(int i) {
    return "r%d: {priority: %d, access: %s, direction: %s, protocol: '%s', %s, %s%s, destinationPorts: %s}"
        .formatted(
            i,
            100 + 10 * random.nextInt(50) + i,
            any("Allow", "Allow", "Deny"),
            any("Inbound", "Inbound", "Outbound"),
            any("*", "Tcp", "Tcp", "Udp", "Icmp"),
            side("source"),
            side("destination"),
            any("", "", "", "", ", sourcePorts: 1-1023", ", sourcePorts: 1024-65535"),
            any("'*'", "'*'", "22", "80", "80-443", "[22, 443]", "443-9000"));
  }

  private String side(String name) {
    return switch (random.nextInt(8)) {
      case 0 -> name + "Groups: " + any("a0", "a1");
      case 1 -> name + "s: [8.8.4.4, 10.0.0.11, 10.1.0.0/16]";
      case 2, 3 -> name + ": '*'";
      default -> name + ": '" + ADDRESSES.get(random.nextInt(ADDRESSES.size())) + "'";
    };
  }

  private String route(int i) {
    return "r%d: {prefix: %s, nextHop: %s}"
        .formatted(
            i,
            i == 0
                ? any("0.0.0.0/0", "10.0.0.0/16", "10.0.0.0/8")
                : any("8.8.0.0/16", "10.0.1.0/24", "10.0.0.10/32", "10.1.0.0/16"),
            any(
                "None",
                "Internet",
                "VirtualAppliance, nextHopAddress: 172.16.0.4",
                "VirtualAppliance, nextHopAddress: 10.0.0.200"));
  }

  private String balancing() {
    String floating =
        any("backendPort: 80", "backendPort: 443", "backendPort: 443, floatingIp: true");
    return "pools: [p], probes: {h: {port: %s}}, loadBalancingRules: {r: {frontend: f, pools: p, probe: h, protocol: %s, frontendPort: 443, %s}}"
        .formatted(any("80", "8080"), any("Tcp", "Tcp", "Udp"), floating);
  }

  private String nic(int i) {
    int n = Math.max(0, i - 3);
    int s = i == 3 ? 1 : random.nextInt(4) / 3;
    String v4 =
        "v4: {primary: true, subnet: n%d/s%d, allocation: Static, privateAddress: 10.%d.%d.%d%s%s%s}"
            .formatted(
                n,
                s,
                n,
                s,
                10 + i,
                any("", "", ", publicIp: p" + i),
                n > 0
                    ? ""
                    : any(
                        "", ", pools: outer/p", ", pools: inner/p", ", pools: [outer/p, inner/p]"),
                any("", ", applicationSecurityGroups: a0", ", applicationSecurityGroups: a1"));
    String v6 =
        ", v6: {version: IPv6, subnet: n%d/s%d, allocation: Static, privateAddress: 'fd00:%d:0:%d::%d'}"
            .formatted(n, s, n, s, 10 + i);
    return "nic%d: {ipConfigurations: {%s%s}%s}".formatted(i, v4, any("", v6), any("", guard()));
  }
}
