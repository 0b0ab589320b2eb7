package io.github.aztopo.testing;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Monitor;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.model.Vm;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Small estates that Azure could hold, with nothing unknown, wired at random. */
public final class RandomEstates {
  private static final ImmutableList<String> VMS = ImmutableList.of("a", "b", "c");

  private final Random random;
  private final Topology.Builder estate = Topology.builder().resourceGroup("rg").region("eastus");
  private final ScaleSetIpConfiguration.Builder template =
      ScaleSetIpConfiguration.builder().nic("n").name("ip").subnet("app");

  private RandomEstates(long seed) {
    random = new Random(seed);
  }

  /** It has the load balancers pub and int, each with a pool p, and the subnet app. */
  public static Topology of(long seed) {
    return new RandomEstates(seed).build();
  }

  private Topology build() {
    estate
        .add(VirtualNetwork.named("vnet").addPrefix("10.0.0.0/16"))
        .add(Subnet.named("vnet/app").addPrefix("10.0.1.0/24"));
    estate
        .add(publicIp("own", 1))
        .add(publicIp("front", 2))
        .add(
            PublicIp.named("far")
                .region("westus")
                .tier(Tier.GLOBAL)
                .address(IpAddress.parse("20.0.0.3")));
    for (String vm : VMS) {
      IpConfiguration.Builder ip =
          IpConfiguration.named("ip").subnet("app").staticAddress(addressOf(vm));
      estate.add(
          Nic.named(vm).addIpConfiguration(vm.equals("a") && oneIn(2) ? ip.publicIp("own") : ip));
    }
    boolean twoNics = oneIn(3);
    estate.add(vm("a")).add(twoNics ? vm("b").addNic("c") : vm("b"));
    if (!twoNics) {
      estate.add(vm("c"));
    }
    loadBalancer("pub", Frontend.named("f").publicIp("front"));
    loadBalancer(
        "int", Frontend.named("f").subnet("app").staticAddress("10.0.1.100").zones(zones()));
    estate.add(
        ScaleSet.named("set")
            .instances(random.nextInt(4))
            .zones(zones())
            .addIpConfiguration(template.publicIpPerInstance(oneIn(5)).build()));
    if (oneIn(2)) {
      estate
          .add(
              LoadBalancer.named("global")
                  .region("westus")
                  .tier(Tier.GLOBAL)
                  .addFrontend(Frontend.named("f").publicIp("far")))
          .add(BackendPool.named("global/p"))
          .add(PoolAddress.named("global/p/east").frontend("pub/f"))
          .add(
              LoadBalancingRule.named("global/r")
                  .frontend("f")
                  .addPool("p")
                  .frontendPort(pick(443, 80)));
    }
    profile("child");
    profile("parent");
    return estate.build();
  }

  private static String addressOf(String vm) {
    return "10.0.1." + (4 + VMS.indexOf(vm));
  }

  private Vm.Builder vm(String name) {
    return Vm.named(name)
        .addNic(name)
        .zone(pick(Optional.of("1"), Optional.of("2"), Optional.of("2"), Optional.empty()))
        .putTag("x", pick("x", "y"));
  }

  private PublicIp.Builder publicIp(String name, int host) {
    return PublicIp.named(name)
        .dnsLabel(name)
        .address(IpAddress.parse("20.0.0." + host))
        .zones(zones());
  }

  private void loadBalancer(String name, Frontend.Builder frontend) {
    estate
        .add(LoadBalancer.named(name).addFrontend(frontend))
        .add(Probe.named(name + "/h").port(80));
    BackendPool.Builder pool = BackendPool.named(name + "/p").network("vnet");
    boolean byAddress = oneIn(3);
    for (String vm : VMS) {
      if (oneIn(3)) {
        continue;
      }
      if (byAddress) {
        estate.add(PoolAddress.named(name + "/p/" + vm).address(addressOf(vm)).drained(oneIn(4)));
      } else {
        estate.add(Association.toPool(vm + "/ip", name + "/p"));
        if (oneIn(5)) {
          pool.addDrainedMember(Ref.parse(IP_CONFIGURATION, vm + "/ip"));
        }
      }
    }
    estate
        .add(pool)
        .add(BackendPool.named(name + "/q"))
        .add(Association.toPool(pick("a", "b") + "/ip", name + "/q"));
    if (!byAddress && oneIn(3)) {
      template.addPool(name + "/p");
    }
    for (int port : List.of(443, 80)) {
      if (!oneIn(3)) {
        LoadBalancingRule.Builder rule =
            LoadBalancingRule.named(name + "/r" + port)
                .frontend("f")
                .addPool(pick("p", "p", "q"))
                .frontendPort(port)
                .protocol(oneIn(8) ? Protocol.UDP : Protocol.TCP);
        estate.add(oneIn(4) ? rule : rule.probe("h"));
      }
    }
    if (oneIn(2)) {
      estate
          .add(NatRule.named(name + "/ssh").frontend("f").frontendPort(22).backendPort(22))
          .add(Association.toNatRule(pick("a", "c") + "/ip", name + "/ssh"));
    }
    if (oneIn(4)) {
      estate.add(
          NatRule.named(name + "/range")
              .frontend("f")
              .pool("p")
              .frontendPortStart(500)
              .frontendPortEnd(510)
              .backendPort(22));
    }
    if (oneIn(4)) {
      estate.add(
          NatPool.named(name + "/old")
              .frontend("f")
              .frontendPortStart(600)
              .frontendPortEnd(610)
              .backendPort(22));
      template.addNatPool(name + "/old");
    }
  }

  private void profile(String name) {
    estate.add(
        TrafficManagerProfile.named(name)
            .routingMethod(pick(RoutingMethod.values()))
            .enabled(!oneIn(10))
            .monitor(Monitor.builder().port(pick(443, 443, 80)).build()));
    for (int priority = 1, count = 1 + random.nextInt(3); priority <= count; priority++) {
      Endpoint.Builder endpoint =
          Endpoint.named(name + "/e" + priority)
              .priority(priority)
              .enabled(!oneIn(8))
              .alwaysServe(oneIn(8));
      if (name.equals("parent") && oneIn(2)) {
        endpoint.childProfile("child").minChildEndpoints(pick(1, 2));
      } else if (oneIn(3)) {
        endpoint.host(pick("front.eastus.cloudapp.azure.com", "20.0.0.1", "20.0.0.2"));
      } else {
        endpoint.publicIp(pick("own", "front", "front", "far"));
      }
      estate.add(endpoint);
    }
  }

  private List<String> zones() {
    return pick(List.of(), List.of("1"), List.of("1", "2", "3"), List.of("1", "2", "3"));
  }

  private boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
