package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.rules.azure.Parts.address;
import static io.github.aztopo.rules.azure.Parts.bare;
import static io.github.aztopo.rules.azure.Parts.extra;
import static io.github.aztopo.rules.azure.Parts.inner;
import static io.github.aztopo.rules.azure.Parts.ipv6;
import static io.github.aztopo.rules.azure.Parts.lb;
import static io.github.aztopo.rules.azure.Parts.network;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.nicIn;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.primary;
import static io.github.aztopo.rules.azure.Parts.scaleSet;
import static io.github.aztopo.rules.azure.Parts.subnet;
import static io.github.aztopo.rules.azure.Parts.template;
import static io.github.aztopo.rules.azure.Parts.times;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.Allocation;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Subnet;
import java.util.List;
import org.junit.jupiter.api.Test;

class PrivateAddressRulesTest extends Scenarios {
  private static List<Object> small(String... prefixes) {
    return List.of(network("vnet", "10.10.0.0/16", "fd00::/48"), subnet("a", prefixes));
  }

  private static Nic.Builder at(String name, String address) {
    return nic(name, primary().staticAddress(address));
  }

  private static ScaleSet.Builder instances(int count) {
    return scaleSet(
            "set",
            template().subnet(Ref.parse(SUBNET, "a")),
            template()
                .name("v6")
                .primary(false)
                .version(IpVersion.IPV6)
                .subnet(Ref.parse(SUBNET, "a")))
        .instances(count);
  }

  @Test
  void fiveAddressesAreReserved() {
    about("subnet-capacity");
    error(
        bare(
            small("10.10.0.0/29"),
            scaleSet("set", template().subnet(Ref.parse(SUBNET, "a"))).instances(4)));
    legal(
        bare(
            small("10.10.0.0/29", "fd00::/64"),
            nic("n", primary(), extra("x"), ipv6("v6")),
            lb("lb", inner("fe"))));
    error(
        bare(
            small("10.10.0.0/29", "fd00::/64"),
            nic("n", primary(), extra("x")),
            lb("lb", inner("fe"), inner("fe2"))));
    legal(bare(small("10.10.0.0/29", "10.10.1.0/29"), times(6, i -> nic("n" + i))));
    error(bare(small("10.10.0.0/29", "10.10.1.0/29"), times(7, i -> nic("n" + i))));
    legal(bare(small("10.10.0.0/29"), instances(3), nic("n")));
    error(bare(small("10.10.0.0/29"), instances(4)));
    error(
        bare(
            Subnet.named("rg/vnet/a").addPrefix("10.10.0.0/29").external(true),
            times(4, i -> nic("n" + i))));
    notChecked(bare(Subnet.named("rg/vnet/a").addPrefix("10.10.0.0/29").external(true), nic("n")));
    notChecked(bare(small(), nic("n")));
    notChecked(
        bare(
            network("vnet", "10.10.0.0/16"),
            subnet("a").addUnknownAttribute("prefixes"),
            nic("n")));
    notChecked(with(nicIn("n", Ref.unknown(SUBNET)), nicIn("m", Ref.unknown(SUBNET))));
    notChecked(with(scaleSet("set", template()).addUnknownAttribute("instances")));
    leftTo(
        "subnet-ipv4-size",
        bare(small("10.10.0.0/30", "10.10.1.0/29"), times(4, i -> nic("n" + i))));
  }

  @Test
  void aStaticAddressLiesInItsSubnet() {
    about("private-ip-in-subnet");
    legal(bare(small("10.10.100.0/27"), at("n", "10.10.100.30")));
    error(bare(small("10.10.100.0/27"), at("n", "10.10.100.32")));
    legal(bare(small("10.10.100.0/27", "10.10.101.0/27"), at("n", "10.10.101.4")));
    error(
        bare(
            small("10.10.100.0/27", "fd00::/64"),
            nic("n", primary(), ipv6("v6").staticAddress("fd00:0:0:1::4"))));
    legal(with(nic("n", primary().privateAddress(IpAddress.parse("10.5.0.1")))));
    notChecked(
        with(
            nic(
                "n",
                primary().allocation(Allocation.STATIC).addUnknownAttribute("privateAddress"))));
    notChecked(with(nic("n", primary().addUnknownAttribute("allocation"))));
    notChecked(bare(outside(SUBNET, "vnet/a"), at("n", "10.0.0.4")));
    leftTo("cidr-well-formed", bare(small("10.10.100.1/27"), at("n", "10.10.100.32")));
  }

  @Test
  void theFirstFourAndTheLast() {
    about("private-ip-not-reserved");
    error(bare(small("10.10.100.0/27"), at("n", "10.10.100.3")));
    legal(bare(small("10.10.100.0/27"), at("n", "10.10.100.4"), at("m", "10.10.100.30")));
    error(bare(small("10.10.100.0/27"), at("n", "10.10.100.31")));
    error(bare(small("10.10.100.128/27"), lb("lb", inner("fe").staticAddress("10.10.100.131"))));
    legal(
        bare(
            small("10.10.100.0/23", "fd00::/64"),
            nic("n", primary().staticAddress("10.10.101.0"), ipv6("v6").staticAddress("fd00::1"))));
  }

  @Test
  void oneHolderForAnAddress() {
    about("private-ip-unique");
    legal(with(at("n", "10.0.0.4"), lb("lb", inner("fe").staticAddress("10.0.0.5"))));
    error(with(at("n", "10.0.0.4"), lb("lb", inner("fe").staticAddress("10.0.0.4"))));
    error(
        with(at("a", "10.0.0.4"), nic("z", primary().privateAddress(IpAddress.parse("10.0.0.4")))));
    error(with(at("a", "10.0.0.4"), at("rg/z", "10.0.0.4").external(true)));
    notChecked(
        with(
            times(
                2,
                i ->
                    nic(
                        "n" + i,
                        primary().subnet(Ref.unknown(SUBNET)).staticAddress("10.0.0.4")))));
  }

  @Test
  void addressGiven() {
    about("private-ip-static-given");
    legal(with(nic("n", primary().staticAddress("10.0.0.9")), nic("dynamic")));
    error(with(nic("n", primary().allocation(Allocation.STATIC))));
    error(with(lb("lb", inner("fe").allocation(Allocation.STATIC))));
    notChecked(
        with(
            nic(
                "n",
                primary().allocation(Allocation.STATIC).addUnknownAttribute("privateAddress"))));
  }
}
