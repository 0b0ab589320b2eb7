package io.github.aztopo.bench;

import static io.github.aztopo.model.ResourceType.VM;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Peering;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.RouteTable;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.SecurityRule.IpProtocol;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.model.Vm;
import io.github.aztopo.testing.Cases;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Estates and mappings that stress one thing each. */
final class Shapes {
  private static final String LONG_START =
      "company-division-department-platform-production-eastus-application-";

  private Shapes() {}

  /** Two VMs and a pool for each prefix, in names that share their first 67 characters. */
  static Topology longNames(int vms) {
    Topology.Builder estate = Cases.network().add(LoadBalancer.named("lb"));
    for (int i = 0; i < vms; i++) {
      String name = LONG_START + i / 2 + "-" + i % 2;
      estate.add(Nic.named(name).inSubnet("app")).add(Vm.named(name).addNic(name));
      if (i % 2 == 0) {
        estate.add(BackendPool.named("lb/p" + i / 2));
      }
    }
    return estate.build();
  }

  /** The prefixes of {@link #longNames}: 5,000 for 10,000 VMs. */
  static Map<String, String> prefixes(int vms) {
    return IntStream.range(0, vms / 2)
        .boxed()
        .collect(Collectors.toMap(i -> LONG_START + i, i -> "lb/p" + i));
  }

  /** Each VM of a state, by key. */
  static Map<String, String> explicitMap(Topology state) {
    return state.all(VM).stream()
        .collect(
            Collectors.toMap(
                vm -> vm.key().orElseThrow(),
                vm -> vm.name().substring(0, vm.name().indexOf('-')) + "-lb"));
  }

  /** Each VM has a static address outside its subnet, and one in ten a mistyped second NIC. */
  static Topology faulty(int vms) {
    Topology.Builder estate = Cases.network();
    for (int i = 0; i < vms; i++) {
      String address = "172." + (16 + (i >> 16)) + "." + (i >> 8 & 255) + "." + (i & 255);
      estate.add(
          Nic.named("nic-" + i)
              .addIpConfiguration(
                  IpConfiguration.named("ip").subnet("app").staticAddress(address)));
      estate.add(
          i % 10 == 0
              ? Vm.named("vm-" + i).addNic("nic-" + i).addNic("nci-" + i)
              : Vm.named("vm-" + i).addNic("nic-" + i));
    }
    return estate.build();
  }

  /** One Geographic profile with an endpoint for each VM, so that every VM is a single point. */
  static Topology geographic(int vms) {
    Topology.Builder estate =
        Cases.network()
            .add(TrafficManagerProfile.named("world").routingMethod(RoutingMethod.GEOGRAPHIC));
    for (int i = 0; i < vms; i++) {
      String name = "vm-" + i;
      estate
          .add(PublicIp.named(name))
          .add(
              Nic.named(name)
                  .addIpConfiguration(IpConfiguration.named("ip").subnet("app").publicIp(name)))
          .add(Vm.named(name).addNic(name))
          .add(Endpoint.named("world/" + name).publicIp(name));
    }
    return estate.build();
  }

  /**
   * Spokes of fifty VMs around one hub. Each has a peering, a route table, a security group of
   * twenty rules and a public load balancer.
   */
  static Topology spokes(int vms) {
    Topology.Builder estate =
        Topology.builder()
            .resourceGroup("rg")
            .region("eastus")
            .add(VirtualNetwork.named("hub").addPrefix("172.16.0.0/16"));
    for (int n = 0; n * 50 < vms; n++) {
      addSpoke(estate, n);
    }
    for (int i = 0; i < vms; i++) {
      estate
          .add(Nic.named("nic-" + i).inSubnet("spoke-" + i / 50 + "/app"))
          .add(Vm.named("vm-" + i).addNic("nic-" + i))
          .add(Association.toPool("nic-" + i + "/ipconfig1", "lb-" + i / 50 + "/pool"));
    }
    return estate.build();
  }

  private static void addSpoke(Topology.Builder estate, int n) {
    String spoke = "spoke-" + n;
    String balancer = "lb-" + n;
    String prefix = "10." + (n >> 8) + "." + (n & 255) + ".0/24";
    estate
        .add(VirtualNetwork.named(spoke).addPrefix(prefix))
        .add(Subnet.named(spoke + "/app").addPrefix(prefix).securityGroup(spoke).routeTable(spoke))
        .add(Peering.named(spoke + "/hub").remoteNetwork("hub"))
        .add(Peering.named("hub/" + spoke).remoteNetwork(spoke))
        .add(RouteTable.named(spoke))
        .add(Route.named(spoke + "/office").prefix("192.168.0.0/16").nextHop(Route.NextHop.NONE))
        .add(SecurityGroup.named(spoke))
        .add(PublicIp.named(balancer))
        .add(LoadBalancer.named(balancer).addFrontend(Frontend.named("front").publicIp(balancer)))
        .add(BackendPool.named(balancer + "/pool"))
        .add(Probe.named(balancer + "/probe").port(443))
        .add(
            LoadBalancingRule.named(balancer + "/https")
                .frontend("front")
                .frontendPort(443)
                .addPool("pool")
                .probe("probe"));
    for (int i = 0; i < 20; i++) {
      estate.add(
          SecurityRule.named(spoke + "/r" + i)
              .allow(100 + i)
              .protocol(IpProtocol.TCP)
              .source(i == 0 ? "Internet" : "10.0." + i + ".0/24")
              .addDestinationPort(String.valueOf(443 + i)));
    }
  }

  /** One network and one load balancer: 3,000 subnets and 1,500 rules for 10,000 VMs. */
  static Topology wide(int vms) {
    Topology.Builder estate =
        Topology.builder()
            .resourceGroup("rg")
            .region("eastus")
            .add(VirtualNetwork.named("vnet").addPrefix("10.0.0.0/8"));
    int subnets = vms * 3 / 10;
    for (int i = 0; i < subnets; i++) {
      estate.add(
          Subnet.named("vnet/s" + i).addPrefix("10." + (i >> 8) + "." + (i & 255) + ".0/24"));
    }
    estate
        .add(LoadBalancer.named("lb").addFrontend(Frontend.named("front").subnet("s0")))
        .add(BackendPool.named("lb/pool"))
        .add(Probe.named("lb/probe").port(1));
    for (int i = 1; i <= vms * 15 / 100; i++) {
      estate.add(
          LoadBalancingRule.named("lb/r" + i)
              .frontend("front")
              .frontendPort(i)
              .addPool("pool")
              .probe("probe"));
    }
    for (int i = 0; i < vms; i++) {
      estate
          .add(Nic.named("nic-" + i).inSubnet("s" + i % subnets))
          .add(Vm.named("vm-" + i).addNic("nic-" + i));
      estate.add(Association.toPool("nic-" + i + "/ipconfig1", "lb/pool"));
    }
    return estate.build();
  }
}
