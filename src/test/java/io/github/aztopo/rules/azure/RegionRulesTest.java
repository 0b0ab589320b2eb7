package io.github.aztopo.rules.azure;

import static io.github.aztopo.rules.azure.Parts.FAR;
import static io.github.aztopo.rules.azure.Parts.bare;
import static io.github.aztopo.rules.azure.Parts.inner;
import static io.github.aztopo.rules.azure.Parts.internalLb;
import static io.github.aztopo.rules.azure.Parts.joins;
import static io.github.aztopo.rules.azure.Parts.lb;
import static io.github.aztopo.rules.azure.Parts.members;
import static io.github.aztopo.rules.azure.Parts.network;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.nicIn;
import static io.github.aztopo.rules.azure.Parts.outer;
import static io.github.aztopo.rules.azure.Parts.pip;
import static io.github.aztopo.rules.azure.Parts.pool;
import static io.github.aztopo.rules.azure.Parts.primary;
import static io.github.aztopo.rules.azure.Parts.publicLb;
import static io.github.aztopo.rules.azure.Parts.scaleSet;
import static io.github.aztopo.rules.azure.Parts.template;
import static io.github.aztopo.rules.azure.Parts.vm;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.Topology;
import org.junit.jupiter.api.Test;

class RegionRulesTest extends Scenarios {
  private static final String ELSEWHERE =
      "/subscriptions/t/resourceGroups/far/providers/Microsoft.Network/";

  @Test
  void aNicItsNetworkAndItsVm() {
    about("reference-same-region");
    error(with(nic("n"), nic("m").region("westus"), vm("v", "n", "m")));
    error(
        with(
            nicIn("n", "c"),
            network("west", "10.8.0.0/16").region("westus"),
            Subnet.named("west/w").addPrefix("10.8.0.0/24"),
            nicIn("m", "w").region("westus"),
            vm("v", "n"),
            vm("w", "m")));
    error(with(pip("pip"), nic("n", primary().publicIp("pip")), vm("v", "n").region("westus")));
    legal(with(nic("rg2/n").region("East US"), vm("rg3/v", "n")));
    error(with(nic("n").region("westus"), vm("v", "n")));
    error(with(nic("n"), nic("m"), vm("v", "n", "m").region("westus")));
    error(with(pip("pip").region("westus"), nic("n", primary().publicIp("pip"))));
    legal(with(pip("pip"), nic("n", primary().publicIp("pip"))));
    error(with(scaleSet("set", template()).region("westus")));
    notChecked(with(nic("n").addUnknownAttribute("region")));
    notChecked(with(Nic.named("n").addUnknownAttribute("ipConfigurations")));
    notChecked(with(pip("pip").addUnknownAttribute("region"), nic("n", primary().publicIp("pip"))));
    notChecked(with(pip("rg/pip").external(true), nic("n", primary().publicIp("pip"))));
    notChecked(with(nicIn("n", FAR + "virtualNetworks/hub/subnets/s")));
    notChecked(
        Topology.builder()
            .resourceGroup("rg")
            .add(nic("n", IpConfiguration.named("ip")))
            .add(vm("v", "n")));
  }

  @Test
  void subscriptions() {
    about("reference-same-region");
    error(bare(nicIn(ELSEWHERE + "networkInterfaces/n", FAR + "virtualNetworks/hub/subnets/s")));
    notChecked(bare(nicIn(FAR + "networkInterfaces/n", FAR + "virtualNetworks/hub/subnets/s")));
    error(
        bare(
            vm(
                "/subscriptions/t/resourceGroups/far/providers/Microsoft.Compute/virtualMachines/v",
                FAR + "networkInterfaces/n")));
  }

  @Test
  void aLoadBalancerItsAddressesAndItsBackends() {
    about("reference-same-region");
    legal(with(publicLb("lb"), members(2, "lb/p")));
    error(
        with(
            pip("pip"),
            lb("lb", outer("fe", "pip")).region("westus"),
            pool("lb/p"),
            members(2, "lb/p")));
    legal(
        with(
            pip("pip").tier(Tier.GLOBAL),
            lb("lb", outer("fe", "pip")).region("westus").tier(Tier.GLOBAL)));
    error(with(lb("lb", inner("fe")).region("westus")));
    error(
        with(
            pip("pip").region("westus"),
            lb("lb", outer("fe", "pip")).region("westus"),
            pool("lb/p"),
            members(2, "lb/p")));
    error(with(LoadBalancer.named("rg/lb").region("westus").external(true), members(1, "lb/p")));
    notChecked(with(lb("lb").addUnknownAttribute("frontends")));
    notChecked(with(lb("lb", Frontend.named("fe").addUnknownAttribute("subnet"))));
  }

  @Test
  void zonesAreNumbers() {
    about("zone-is-number");
    legal(with(pip("pip").addZone("1").addZone("4"), nic("n"), vm("v", "n").zone("3")));
    error(with(pip("pip").addZone("1-3")));
    error(with(nic("n"), vm("v", "n").zone("1 2")));
    error(with(scaleSet("set", template()).addZone("0")));
    error(with(lb("lb", inner("fe").addZone("a"))));
    notChecked(with(pip("pip").addUnknownAttribute("zones")));
  }

  @Test
  void spelling() {
    about("region-spelling");
    legal(
        with(
            pip("a").region("West Europe"),
            pip("b").region("westus9"),
            pip("c").region("atlantisnorth")));
    warning(with(pip("a").region("westeurop"), pip("b").region("westeurop")));
    warning(with(pip("a").region("europe west")));
  }

  @Test
  void membersInAnotherRegionAreNamedAsSuch() {
    about("lb-single-vnet");
    error(
        with(
            internalLb("lb"),
            network("far", "10.5.0.0/16").region("canadacentral"),
            Subnet.named("far/f").addPrefix("10.5.0.0/24"),
            nicIn("n", "f").region("canadacentral"),
            joins("n", "lb/p")));
  }
}
