package io.github.aztopo.arm;

import static io.github.aztopo.arm.Exports.NETWORK_PROVIDER;
import static io.github.aztopo.arm.Exports.SHOP;
import static io.github.aztopo.arm.Exports.read;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.AztopoModule;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.ClientRange;
import io.github.aztopo.model.Distribution;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Monitor;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.OperatingSystem;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.OutboundRule;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.ProbeProtocol;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.model.Vm;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What Azure's resources mean in the model. */
class AzureJsonTest {
  private static final String POOL_WITH_NIC =
      """
      {"id": "NET/loadBalancers/lb/backendAddressPools/web",
       "backendIPConfigurations": [{"id": "NET/networkInterfaces/nic/ipConfigurations/ip"}]}""";

  private static Topology shopFromBuilders() {
    return Topology.builder()
        .subscription("s1")
        .resourceGroup("shop")
        .region("eastus")
        .add(
            VirtualNetwork.named("vnet")
                .addPrefix("10.0.0.0/16")
                .addPrefix("fd00::/48")
                .addDnsServer("10.0.0.9")
                .putTag("Env", "Prod"))
        .add(
            Subnet.named("vnet/web")
                .addPrefix("10.0.1.0/24")
                .addPrefix("fd00::/64")
                .defaultOutboundAccess(false))
        .add(
            PublicIp.named("ip")
                .address(IpAddress.parse("203.0.113.7"))
                .idleTimeoutMinutes(9)
                .dnsLabel("shop")
                .dnsLabelScope("TenantReuse")
                .addZones("1", "2"))
        .add(
            Nic.named("web-nic")
                .ipForwarding(true)
                .acceleratedNetworking(true)
                .addIpConfiguration(
                    IpConfiguration.named("v4")
                        .primary(true)
                        .subnet("web")
                        .staticAddress("10.0.1.4"))
                .addIpConfiguration(IpConfiguration.named("v6").version(IpVersion.IPV6)))
        .add(
            Vm.named("web")
                .size("Standard_B2s")
                .operatingSystem(OperatingSystem.LINUX)
                .computerName("host")
                .availabilitySet("spread")
                .addNic(NETWORK_PROVIDER + "/networkInterfaces/elsewhere")
                .addNic("web-nic")
                .primaryNicIndex(1))
        .add(
            ScaleSet.named("set")
                .addZone("1")
                .instances(3)
                .addIpConfiguration(template().publicIpPerInstance(true).build()))
        .add(LoadBalancer.named("lb").addFrontend(Frontend.named("public").publicIp("ip")))
        .add(BackendPool.named("lb/web"))
        .add(BackendPool.named("lb/by-ip"))
        .add(PoolAddress.named("lb/by-ip/a").address("10.0.1.9").network("vnet"))
        .add(
            Probe.named("lb/up")
                .protocol(ProbeProtocol.HTTP)
                .port(81)
                .path("/Up")
                .intervalSeconds(5)
                .numberOfProbes(3)
                .threshold(4))
        .add(
            LoadBalancingRule.named("lb/http")
                .frontend("public")
                .addPool("web")
                .probe("up")
                .protocol(Protocol.UDP)
                .frontendPort(80)
                .backendPort(8080)
                .floatingIp(true)
                .tcpReset(true)
                .disableOutboundSnat(true)
                .distribution(Distribution.SOURCE_IP)
                .idleTimeoutMinutes(15))
        .add(NatRule.named("lb/ssh").frontend("public").frontendPort(2200).backendPort(22))
        .add(
            NatRule.named("lb/range")
                .frontend("public")
                .frontendPortStart(4000)
                .frontendPortEnd(4099)
                .backendPort(23)
                .pool("web"))
        .add(
            NatPool.named("lb/rdp")
                .frontend("public")
                .frontendPortStart(5000)
                .frontendPortEnd(5099)
                .backendPort(3389))
        .add(
            OutboundRule.named("lb/out")
                .addFrontend("public")
                .pool("web")
                .protocol(Protocol.TCP)
                .allocatedPorts(512))
        .add(Association.toPool("web-nic/v4", "lb/web"))
        .add(Association.toNatRule("web-nic/v4", "lb/ssh"))
        .add(
            TrafficManagerProfile.named("tm")
                .routingMethod(RoutingMethod.SUBNET)
                .dnsName("shop")
                .ttlSeconds(30)
                .monitor(
                    Monitor.builder()
                        .protocol(ProbeProtocol.HTTPS)
                        .port(8443)
                        .path("/")
                        .intervalSeconds(10)
                        .timeoutSeconds(5)
                        .toleratedFailures(1)
                        .addStatusRange("200-299")
                        .putHeader("Host", "shop.example.com")
                        .build()))
        .add(
            Endpoint.named("tm/a")
                .publicIp("ip")
                .priority(1)
                .weight(5)
                .addClientRange(
                    ClientRange.builder().first(IpAddress.parse("198.51.100.0")).scope(24).build()))
        .add(
            Endpoint.named("tm/app")
                .resourceId(NETWORK_PROVIDER.replace("Network", "Web/sites/app"))
                .enabled(false))
        .add(
            Endpoint.named("tm/e")
                .host("example.com")
                .location(Region.of("westus2"))
                .alwaysServe(true)
                .addGeoMapping("NO"))
        .add(
            Endpoint.named("tm/n")
                .childProfile(NETWORK_PROVIDER + "/trafficManagerProfiles/tm-child")
                .minChildEndpoints(2)
                .minChildEndpointsIpv4(1))
        .build();
  }

  private static ScaleSetIpConfiguration.Builder template() {
    return ScaleSetIpConfiguration.builder()
        .nic("nic")
        .name("ip")
        .subnet(NETWORK_PROVIDER + "/virtualNetworks/vnet/subnets/web")
        .addPool(NETWORK_PROVIDER + "/loadBalancers/lb/backendAddressPools/web")
        .addNatPool(NETWORK_PROVIDER + "/loadBalancers/lb/inboundNatPools/rdp");
  }

  @Test
  void readsEveryTypeOfResource() {
    Topology shop = read(SHOP);

    assertThat(shop)
        .as(TopologyDiff.between(shopFromBuilders(), shop).toString())
        .isEqualTo(shopFromBuilders());
    assertThat(shop.skipped()).containsExactly("microsoft.network/ddosprotectionplans");
    assertThat(shop.warnings()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void agreesWithTheStateOfTheSameApply(String name) {
    Topology azure = read(Cases.recorded(name, "arm.json"));
    for (String file : List.of("state.json", "terraform.tfstate")) {
      Topology state = TerraformJson.read(Source.of(Cases.recorded(name, file)));
      assertThat(state.resources()).isNotEmpty();
      assertThat(TopologyDiff.between(state, azure)).hasToString("No differences.");
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void thePlanOfTheSameApplyDiffersInNothingThatItTells(String name) {
    TopologyDiff diff =
        TopologyDiff.between(
            read(Cases.recorded(name, "arm.json")),
            TerraformJson.read(Source.of(Cases.recorded(name, "plan.json"))));

    assertThat(diff.isEmpty()).as(diff.toString()).isTrue();
    assertThat(diff.warnings()).isEmpty();
    assertThat(diff.notCompared()).isNotEmpty();
  }

  static List<String> cases() {
    return Cases.NAMES;
  }

  @Test
  void anOriginIsTheFileAndLineOfTheBody() {
    Topology topology = read("[]", "[\n\n" + POOL_WITH_NIC + "]");

    assertThat(topology.get(POOL, "web").origin()).contains(Origin.ofLine("2.json", 3));
    assertThat(topology.associations().get(0).origin()).contains(Origin.ofLine("2.json", 4));
  }

  @Test
  void keepsNoSecret() throws IOException {
    assertThat(Files.readString(SHOP)).contains("CANARY");
    assertThat(new ObjectMapper().registerModule(new AztopoModule()).writeValueAsString(read(SHOP)))
        .doesNotContain("CANARY");
  }

  @Test
  void anAssociationKeepsTheSpellingOfTheNicsSide() {
    assertThat(read(SHOP).associations().get(0).azureId())
        .contains(
            NETWORK_PROVIDER
                + "/networkInterfaces/web-nic/ipConfigurations/v4|"
                + NETWORK_PROVIDER.replace("shop", "SHOP")
                + "/loadBalancers/lb/backendAddressPools/web");
  }

  @Test
  void theNicDecidesIfItIsInAnyFileAndOtherwiseThePool() {
    String nicInNoPool =
        """
        {"id": "NET/networkInterfaces/NIC", "ipConfigurations": [{"name": "ip"}]}""";

    assertThat(read(POOL_WITH_NIC, nicInNoPool).associations()).isEmpty();
    assertThat(read(nicInNoPool, POOL_WITH_NIC).associations()).isEmpty();
    Topology poolAlone = read(POOL_WITH_NIC);
    assertThat(poolAlone.associations()).singleElement().hasToString("shop/nic/ip -> shop/lb/web");
    assertThat(poolAlone.status(poolAlone.associations().get(0).nic()))
        .isEqualTo(RefStatus.EXTERNAL);
  }

  @Test
  void aChildOnItsOwnBeatsItsParentsCopyWithAllThatItHolds() {
    String newer =
        """
        {"id": "NET/loadBalancers/lb/backendAddressPools/by-ip",
         "loadBalancerBackendAddresses": [{"name": "b", "ipAddress": "10.0.1.10"}]}""";
    JsonNode shop = Exports.tree(SHOP);

    assertThat(read(newer, shop).all(POOL_ADDRESS)).extracting(Resource::name).containsExactly("b");
    assertThat(read(shop, newer)).isEqualTo(read(newer, shop));
  }

  @Test
  void overlappingExportsMergeUnlessTheyDiffer() {
    JsonNode shop = Exports.tree(SHOP);
    assertThat(read(shop, Exports.flattened(shop))).isEqualTo(read(SHOP));
    assertThatThrownBy(() -> read(POOL_WITH_NIC, POOL_WITH_NIC.replace("/nic/", "/other/")))
        .hasMessage(
            "2.json:1: The backend pool shop/lb/web is also at 1.json:1, and the two differ. Leave out the stale one.");
  }

  @Test
  void aNameMayRepeatInAnotherGroup() {
    String elsewhere = POOL_WITH_NIC.replace("NET", NETWORK_PROVIDER.replace("shop", "test"));
    assertThat(read(POOL_WITH_NIC, elsewhere).all(POOL)).hasSize(2);
  }

  @Test
  void aMissingScaleSetIsDescribedFromItsInstances() {
    List<JsonNode> others =
        Streams.stream(Exports.tree(SHOP))
            .filter(it -> !it.get("name").asText().equals("set"))
            .toList();

    Topology topology = read(others);

    ScaleSet set = topology.get(SCALE_SET, "set");
    assertThat(set.external()).isTrue();
    assertThat(set.knows("instances")).isFalse();
    assertThat(set.ipConfigurations()).containsExactly(template().build());
    assertThat(topology.membersOf(topology.get(POOL, "web").id()).scaleSets()).containsExactly(set);
    assertThat(TopologyDiff.between(read(SHOP), topology).isEmpty()).isTrue();
    Exports.assertSurvivesADocument(topology);
  }

  @Test
  void aRuleOutsideTheRangeOfItsNamesakeNatPoolIsKept() throws IOException {
    Topology topology =
        read(Files.readString(SHOP).replace("\"frontendPort\": 5000", "\"frontendPort\": 6000"));
    assertThat(topology.all(NAT_RULE)).extracting(Resource::name).contains("rdp.0");
  }

  @Test
  void anOldLoadBalancerHasAnUnknownSku() {
    assertThat(
            read("{\"id\": \"NET/loadBalancers/lb\", \"frontendIPConfigurations\": []}")
                .get(LOAD_BALANCER, "lb")
                .sku())
        .isEqualTo(Sku.UNKNOWN);
  }

  @Test
  void aChoiceThatIsNewerThanTheModelIsUnknownAndReported() throws IOException {
    Topology topology = read(Files.readString(SHOP).replace("Udp", "Quic"));

    assertThat(topology.get(LOAD_BALANCING_RULE, "http").knows("protocol")).isFalse();
    assertThat(topology.warnings())
        .singleElement()
        .asString()
        .startsWith("1.json:")
        .contains("\"Quic\"");
  }

  @Test
  void aTypeThatIsNotModelledIsCountedWhateverItHolds() {
    Topology topology =
        read(
            """
        [{"id": "NET/others/a", "properties": {"id": 7}},
         {"id": "NET/others/b", "properties": "text", "value": [1]},
         {"id": "NET/loadBalancers/lb/providers/Microsoft.Insights/settings/c"}]""");

    assertThat(topology.skipped())
        .hasToString("[microsoft.insights/settings, microsoft.network/others x 2]");
  }

  @Test
  void aBackendThatIsNotModelledIsReported() {
    Topology topology =
        read(POOL_WITH_NIC.replace("NET/networkInterfaces", "NET/others/x/networkInterfaces"));

    assertThat(topology.associations()).isEmpty();
    assertThat(topology.warnings())
        .singleElement()
        .asString()
        .contains("shop/lb/web", "not modelled");
  }
}
