package io.github.aztopo.arm;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.Allocation;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.AssociationTarget;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.value.Node;

/** Reads networks, subnets, public IPs and NICs. */
final class NetworkBodies {
  private NetworkBodies() {}

  static Definition network(Ref<VirtualNetwork> id, Body body) {
    return Definition.of(
        VirtualNetwork.builder()
            .id(id)
            .origin(body.origin())
            .region(body.region())
            .tags(body.tags())
            .prefixes(body.object("addressSpace").parseEach("addressPrefixes", Cidr::parse))
            .dnsServers(body.object("dhcpOptions").parseEach("dnsServers", IpAddress::parse)),
        body.children("subnets", id, SUBNET, NetworkBodies::subnet));
  }

  static Definition subnet(Ref<Subnet> id, Body body) {
    return Definition.of(
        Subnet.builder()
            .id(id)
            .origin(body.origin())
            .addAllPrefixes(body.parseEach("addressPrefix", Cidr::parse))
            .addAllPrefixes(body.parseEach("addressPrefixes", Cidr::parse))
            .defaultOutboundAccess(
                body.find("defaultOutboundAccess").map(Node::bool).orElse(true)));
  }

  static Definition publicIp(Ref<PublicIp> id, Body body) {
    Body dns = body.object("dnsSettings");
    PublicIp.Builder ip =
        PublicIp.builder()
            .id(id)
            .origin(body.origin())
            .region(body.region())
            .tags(body.tags())
            .zones(body.texts("zones"))
            .sku(body.sku())
            .tier(body.tier())
            .address(body.parse("ipAddress", IpAddress::parse))
            .dnsLabel(dns.text("domainNameLabel"))
            .dnsLabelScope(dns.text("domainNameLabelScope"))
            .publicIpPrefixId(body.object("publicIPPrefix").text("id"));
    body.choice("publicIPAllocationMethod", Allocation.class, "allocation")
        .ifPresent(ip::allocation);
    body.choice("publicIPAddressVersion", IpVersion.class, "version").ifPresent(ip::version);
    body.integer("idleTimeoutInMinutes").ifPresent(ip::idleTimeoutMinutes);
    return Definition.of(ip.unknownAttributes(body.unknownAttributes()));
  }

  static Definition nic(Ref<Nic> id, Body body) {
    Nic.Builder nic =
        Nic.builder()
            .id(id)
            .origin(body.origin())
            .region(body.region())
            .tags(body.tags())
            .acceleratedNetworking(body.flag("enableAcceleratedNetworking"))
            .ipForwarding(body.flag("enableIPForwarding"));
    ImmutableSet.Builder<Association> associations = ImmutableSet.builder();
    for (Body configuration : body.objects("ipConfigurations")) {
      Ref<IpConfiguration> member = configuration.idUnder(id, IP_CONFIGURATION);
      nic.addIpConfiguration(ipConfiguration(member, configuration));
      for (Body pool : configuration.objects("loadBalancerBackendAddressPools")) {
        associations.add(association(member, pool, POOL));
      }
      for (Body rule : configuration.objects("loadBalancerInboundNatRules")) {
        associations.add(association(member, rule, NAT_RULE));
      }
    }
    return new Definition(nic.build(), ImmutableSet.of(), associations.build(), ImmutableSet.of());
  }

  /** The provider compares the target's ID with the NIC's spelling of it, letter case included. */
  private static Association association(
      Ref<IpConfiguration> member, Body target, ResourceType<? extends AssociationTarget> type) {
    return Association.of(member, target.id(type))
        .withOrigin(target.origin())
        .withAzureId(member.text() + "|" + target.idText());
  }

  private static IpConfiguration.Builder ipConfiguration(Ref<IpConfiguration> id, Body body) {
    IpConfiguration.Builder configuration =
        IpConfiguration.builder()
            .id(id)
            .origin(body.origin())
            .primary(body.flag("primary"))
            .subnet(body.link("subnet", SUBNET))
            .publicIp(body.link("publicIPAddress", PUBLIC_IP))
            .gatewayFrontend(body.link("gatewayLoadBalancer", FRONTEND));
    // A secondary configuration may hold a whole block, which is not one address.
    if (body.text("privateIPAddress").filter(address -> address.contains("/")).isPresent()) {
      configuration.addUnknownAttribute("privateAddress");
    } else {
      body.parse("privateIPAddress", IpAddress::parse)
          .ifPresent(address -> configuration.privateAddress(address).version(address.version()));
    }
    body.choice("privateIPAddressVersion", IpVersion.class, "version")
        .ifPresent(configuration::version);
    body.choice("privateIPAllocationMethod", Allocation.class, "allocation")
        .ifPresent(configuration::allocation);
    return configuration.addAllUnknownAttributes(body.unknownAttributes());
  }
}
