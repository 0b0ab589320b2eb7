package io.github.aztopo.rules.azure;

import static io.github.aztopo.rules.azure.Parts.bare;
import static io.github.aztopo.rules.azure.Parts.joins;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.nicIn;
import static io.github.aztopo.rules.azure.Parts.pip;
import static io.github.aztopo.rules.azure.Parts.primary;
import static io.github.aztopo.rules.azure.Parts.publicLb;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.PublicIpPrefix;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Subnet;
import java.util.List;
import org.junit.jupiter.api.Test;

class NatGatewayRulesTest extends Scenarios {
  private static NatGateway.Builder gateway() {
    return NatGateway.named("nat").addPublicIp("ip");
  }

  private static Subnet.Builder served(String name, String prefix) {
    return Subnet.named(name).addPrefix(prefix).natGateway("nat");
  }

  @Test
  void oneNetwork() {
    about("natgw-single-vnet");
    List<Object> first = List.of(pip("ip"), gateway(), served("vnet/s", "10.0.1.0/24"));
    legal(with(first, served("vnet/t", "10.0.2.0/24")));
    error(with(first, served("other/t", "10.9.2.0/24")));
    error(with(first, served("vnet/GatewaySubnet", "10.0.2.0/24")));
  }

  @Test
  void sku() {
    about("natgw-sku");
    List<Object> served = List.of(pip("ip"), gateway(), served("vnet/s", "10.0.1.0/24"));
    legal(with(served, pip("own"), nic("n", primary().subnet("s").publicIp("own"))));
    legal(
        bare(
            pip("ip").sku(Sku.STANDARD_V2).version(IpVersion.IPV6),
            gateway().sku(Sku.STANDARD_V2)));
    error(bare(pip("ip").sku(Sku.BASIC), gateway()));
    error(bare(pip("ip"), gateway().sku(Sku.STANDARD_V2)));
    error(bare(pip("ip").version(IpVersion.IPV6), gateway()));
    error(with(served, pip("own").sku(Sku.BASIC), nic("n", primary().subnet("s").publicIp("own"))));
    error(with(served, publicLb("lb", Sku.BASIC), nicIn("n", "s"), joins("n", "lb/p")));
  }

  @Test
  void limits() {
    about("natgw-limits");
    Object block = PublicIpPrefix.named("block").length(28);
    legal(
        bare(
            block,
            NatGateway.named("nat")
                .addPublicIpPrefix("block")
                .addZone("1")
                .idleTimeoutMinutes(120)));
    legal(
        bare(
            pip("ip").sku(Sku.STANDARD_V2),
            gateway().sku(Sku.STANDARD_V2).zones(List.of("1", "2", "3"))));
    error(bare(block, pip("ip"), gateway().addPublicIpPrefix("block")));
    error(bare(pip("ip"), gateway().idleTimeoutMinutes(121)));
    error(bare(pip("ip"), gateway().zones(List.of("1", "2"))));

    about("natgw-without-address");
    legal(bare(pip("ip"), gateway()));
    warning(bare(NatGateway.named("nat")));
  }
}
