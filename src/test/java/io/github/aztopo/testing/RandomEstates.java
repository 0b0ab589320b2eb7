package io.github.aztopo.testing;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.AppGatewayListener;
import io.github.aztopo.model.AppGatewayPathMap;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.AppGatewayRedirect;
import io.github.aztopo.model.AppGatewayRule;
import io.github.aztopo.model.AppGatewaySetting;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.ApplicationSecurityGroup;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Monitor;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PathRule;
import io.github.aztopo.model.Peering;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.PublicIpPrefix;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.Sku;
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

  private final Subnet.Builder app = Subnet.named("vnet/app").addPrefix("10.0.1.0/24");

  private RandomEstates(long seed) {
    random = new Random(seed);
  }

  /** It has the load balancers pub and int, each with a pool p, and the subnet app. */
  public static Topology of(long seed) {
    return new RandomEstates(seed).build();
  }

  private Topology build() {
    estate.add(VirtualNetwork.named("vnet").addPrefix("10.0.0.0/16"));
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
    if (!oneIn(3)) {
      applicationGateway();
    }
    if (oneIn(2)) {
      natGateway();
    }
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
    estate.add(app).add(PublicIp.named("edge").zones(zones()));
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
        estate.add(
            PoolAddress.named(name + "/p/" + vm)
                .address(addressOf(vm))
                .drained(oneIn(4))
                .forcedUp(oneIn(6)));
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

  /** It stands in a peered hub, with members by association, by address and by scale set. */
  private void applicationGateway() {
    estate
        .add(VirtualNetwork.named("hub").addPrefix("10.1.0.0/16"))
        .add(Subnet.named("hub/gateway").addPrefix("10.1.0.0/24"))
        .add(Peering.named("hub/out").remoteNetwork("vnet"))
        .add(Peering.named("vnet/back").remoteNetwork("hub"));
    AppGatewayPool.Builder listed = AppGatewayPool.named("listed");
    for (String address : List.of(addressOf("a"), addressOf("b"), "10.0.1.100")) {
      if (oneIn(2)) {
        listed.addAddress(address);
      }
    }
    estate.add(Association.toAppGatewayPool(pick("b", "c") + "/ip", "gw/joined"));
    if (oneIn(3)) {
      template.addAppGatewayPool("gw/joined");
    }
    PathRule path =
        PathRule.builder().name("api").addPath("/api/*").pool("listed").setting("s").build();
    AppGatewayRule.Builder second = AppGatewayRule.named("second").listener("other").priority(2);
    estate.add(
        ApplicationGateway.named("gw")
            .subnet("gateway")
            .zones(zones())
            .addFrontend(AppGatewayFrontend.named("public").publicIp("edge").build())
            .addFrontend(
                AppGatewayFrontend.named("private")
                    .subnet("gateway")
                    .privateAddress(IpAddress.parse("10.1.0.9"))
                    .build())
            .addListener(
                AppGatewayListener.named("web")
                    .frontend(pick("public", "public", "private"))
                    .port(443)
                    .build())
            .addListener(
                AppGatewayListener.named("other")
                    .frontend(pick("public", "private"))
                    .port(pick(443, 80))
                    .addHost("other.example")
                    .build())
            .addSetting(AppGatewaySetting.named("s").port(pick(443, 80)).build())
            .addPool(listed.build())
            .addPool(AppGatewayPool.named("joined").build())
            .addRedirect(AppGatewayRedirect.named("up").listener("web").build())
            .addPathMap(
                AppGatewayPathMap.named("paths")
                    .addRule(path)
                    .defaultPool("joined")
                    .defaultSetting("s")
                    .build())
            .addRule(
                AppGatewayRule.named("first")
                    .listener("web")
                    .priority(1)
                    .pool(pick("listed", "joined"))
                    .setting("s")
                    .build())
            .addRule((oneIn(2) ? second.pathMap("paths") : second.redirect("up")).build()));
  }

  private void natGateway() {
    NatGateway.Builder gateway = NatGateway.named("nat");
    estate
        .add(PublicIp.named("out").zones(zones()))
        .add(PublicIpPrefix.named("block").zones(zones()));
    estate.add(
        (oneIn(2) ? gateway.addPublicIp("out") : gateway.addPublicIpPrefix("block"))
            .zones(pick(List.of(), List.of("1")))
            .sku(pick(Sku.STANDARD, Sku.STANDARD_V2)));
    estate
        .add(SecurityGroup.named("nsg"))
        .add(SecurityRule.named("nsg/all").allow(100))
        .add(ApplicationSecurityGroup.named("asg"));
    estate.add(Association.toApplicationSecurityGroup("a/ip", "asg"));
    app.natGateway("nat").securityGroup("nsg");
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
              .alwaysServe(oneIn(8))
              .stopped(oneIn(12));
      if (name.equals("parent") && oneIn(2)) {
        endpoint.childProfile("child").minChildEndpoints(pick(1, 2));
      } else if (oneIn(3)) {
        endpoint.host(pick("front.eastus.cloudapp.azure.com", "20.0.0.1", "20.0.0.2"));
      } else {
        endpoint.publicIp(pick("own", "front", "front", "far", "edge"));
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
