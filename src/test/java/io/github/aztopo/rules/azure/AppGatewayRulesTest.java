package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.BASTION;
import static io.github.aztopo.model.ResourceType.FIREWALL;
import static io.github.aztopo.model.ResourceType.NETWORK_GATEWAY;
import static io.github.aztopo.model.ResourceType.PRIVATE_ENDPOINT;
import static io.github.aztopo.rules.azure.Parts.allow;
import static io.github.aztopo.rules.azure.Parts.appGateway;
import static io.github.aztopo.rules.azure.Parts.bare;
import static io.github.aztopo.rules.azure.Parts.extra;
import static io.github.aztopo.rules.azure.Parts.lb;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.nicIn;
import static io.github.aztopo.rules.azure.Parts.outer;
import static io.github.aztopo.rules.azure.Parts.pip;
import static io.github.aztopo.rules.azure.Parts.primary;
import static io.github.aztopo.rules.azure.Parts.route;
import static io.github.aztopo.rules.azure.Parts.routed;
import static io.github.aztopo.rules.azure.Parts.service;
import static io.github.aztopo.rules.azure.Parts.subnet;
import static io.github.aztopo.rules.azure.Parts.times;
import static io.github.aztopo.rules.azure.Parts.weighted;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.Allocation;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.ApplicationSecurityGroup;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;

class AppGatewayRulesTest extends Scenarios {
  private static Topology.Builder beside(ApplicationGateway.Builder gateway, Object... parts) {
    return with(pip("gw-ip"), gateway, List.of(parts));
  }

  private static AppGatewayFrontend.Builder inside() {
    return AppGatewayFrontend.named("inside").subnet("a");
  }

  @Test
  void dedicatedSubnet() {
    about("appgw-dedicated-subnet");
    legal(beside(appGateway("gw"), pip("two-ip"), appGateway("two"), nicIn("n", "b")));
    error(beside(appGateway("gw"), nic("n")));
    error(beside(appGateway("gw"), service(PRIVATE_ENDPOINT, "a")));
    error(
        beside(
            appGateway("gw"),
            pip("old-ip"),
            appGateway("old").sku(ApplicationGateway.SkuName.WAF_MEDIUM)));
  }

  @Test
  void defaultRoute() {
    about("appgw-default-route");
    List<Object> forced = routed(route("r", "0.0.0.0/0").viaAppliance("10.0.0.4"));
    legal(beside(appGateway("gw").subnet("s"), routed(route("r", "0.0.0.0/0"))));
    legal(beside(appGateway("gw").subnet("s").sku(ApplicationGateway.SkuName.WAF_MEDIUM), forced));
    warning(beside(appGateway("gw").subnet("s"), forced));
  }

  @Test
  void frontends() {
    about("appgw-frontend");
    legal(beside(appGateway("gw").addFrontend(inside().staticAddress("10.0.0.9"))));
    legal(
        with(
            pip("gw-ip").sku(Sku.BASIC),
            appGateway("gw").addFrontend(inside()).sku(ApplicationGateway.SkuName.WAF_MEDIUM)));
    error(with(pip("gw-ip").sku(Sku.BASIC), appGateway("gw")));
    error(beside(appGateway("gw").addFrontend(inside())));
    warning(
        with(
            ApplicationGateway.named("gw")
                .subnet("a")
                .addFrontend(inside().staticAddress("10.0.0.9"))));
  }

  @Test
  void sku() {
    about("appgw-sku");
    legal(beside(appGateway("gw").capacity(125)));
    legal(beside(appGateway("gw").capacity(0).minCapacity(0).maxCapacity(125)));
    error(beside(appGateway("gw").capacity(126)));
    error(beside(appGateway("gw").capacity(3).sku(ApplicationGateway.SkuName.BASIC)));
    error(beside(appGateway("gw").minCapacity(4).maxCapacity(2)));
    warning(beside(appGateway("gw").sku(ApplicationGateway.SkuName.STANDARD_SMALL)));
  }

  @Test
  void primaryOnly() {
    about("appgw-primary-ipconfig");
    Object nic = nic("n", primary().subnet("b"), extra("x").subnet("b"));
    legal(beside(appGateway("gw"), nic, Association.toAppGatewayPool("n/ip", "gw/p")));
    error(beside(appGateway("gw"), nic, Association.toAppGatewayPool("n/x", "gw/p")));
  }

  @Test
  void theOtherRulesSeeGatewaysAndServices() {
    about("pip-single-owner");
    error(beside(appGateway("gw"), NatGateway.named("nat").addPublicIp("gw-ip")));
    error(with(pip("ip"), lb("lb", outer("fe", "ip")), NatGateway.named("nat").addPublicIp("ip")));
    error(
        with(
            pip("ip"),
            nic("n", primary().publicIp("ip")),
            service(BASTION, "b").addPublicIp("ip")));

    about("private-ip-in-subnet");
    error(beside(appGateway("gw").addFrontend(inside().staticAddress("10.0.1.9"))));

    about("private-ip-unique");
    error(
        with(
            nic("n", primary().staticAddress("10.0.0.9")),
            service(PRIVATE_ENDPOINT, "a").addPrivateAddress("10.0.0.9")));

    about("subnet-capacity");
    Object small = subnet("s", "10.0.1.0/29");
    legal(beside(appGateway("gw").subnet("s").capacity(3), small));
    error(beside(appGateway("gw").subnet("s").capacity(4), small));
    error(with(small, times(3, i -> nicIn("n" + i, "s")), service(PRIVATE_ENDPOINT, "s")));

    about("gateway-subnet-size");
    Object reserved = subnet("GatewaySubnet", "10.0.1.0/27");
    legal(with(reserved, service(NETWORK_GATEWAY, "GatewaySubnet")));
    warning(with(reserved, service(PRIVATE_ENDPOINT, "GatewaySubnet")));

    about("reference-same-region");
    error(
        with(
            SecurityGroup.named("nsg").region("westus"),
            subnet("s", "10.0.1.0/24").securityGroup("nsg")));
    error(with(SecurityGroup.named("nsg").region("westus"), nic("n").securityGroup("nsg")));
    error(with(pip("gw-ip").region("westus"), appGateway("gw")));
    error(with(service(FIREWALL, "a").region("westus")));
    error(
        with(
            ApplicationSecurityGroup.named("web").region("westus"),
            nic("n"),
            Association.toApplicationSecurityGroup("n/ip", "web")));

    about("reference-exists");
    error(with(nic("n").securityGroup("nsgg")));

    about("tm-pip-needs-dns-label");
    List<Object> endpoint = List.of(weighted("tm"), Endpoint.named("tm/e").publicIp("gw-ip"));
    error(beside(appGateway("gw"), endpoint));
    legal(
        with(
            pip("gw-ip").sku(Sku.BASIC).allocation(Allocation.DYNAMIC),
            appGateway("gw").sku(ApplicationGateway.SkuName.WAF_MEDIUM),
            endpoint));

    about("name-valid");
    error(bare(SecurityGroup.named("nsg"), allow("allow web", 100)));
    warning(beside(appGateway("gw").addPool(AppGatewayPool.named("web pool"))));
  }
}
