package io.github.aztopo.mapping;

import static io.github.aztopo.mapping.Derived.estate;
import static io.github.aztopo.mapping.Derived.pairs;
import static io.github.aztopo.mapping.Derived.problems;
import static io.github.aztopo.mapping.MappingRule.vmPrefix;
import static io.github.aztopo.mapping.MappingRule.vmTag;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.ApplicationSecurityGroup;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.report.AssociationsReport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatewayAndGroupTargetTest {
  private static Topology.Builder shop(String loadBalancerPools) {
    return estate("web-1", loadBalancerPools)
        .add(ApplicationGateway.named("edge").addPool(AppGatewayPool.named("web")))
        .add(
            ApplicationGateway.named("slots")
                .addPool(AppGatewayPool.named("blue"))
                .addPool(AppGatewayPool.named("green")))
        .add(ApplicationSecurityGroup.named("servers"));
  }

  @ParameterizedTest
  @CsvSource({
    "gateway:edge, edge/web",
    "gateway:slots/blue, slots/blue",
    "edge, edge/web",
    "slots/green, slots/green",
    "asg:servers, servers",
    "servers, servers"
  })
  void aTargetMayBeAGatewayOrAGroup(String target, String joined) {
    assertThat(pairs(vmPrefix("web").to(target), shop(""))).containsExactly("web-1>" + joined);
  }

  @Test
  void aFullIdNeedsNoPrefix() {
    Topology topology = shop("").subscription("s1").build();
    String id = topology.get(ResourceType.APP_GATEWAY_POOL, "slots/blue").id().text();

    assertThat(vmPrefix("web").to(id).derive(topology).all())
        .allMatch(association -> association.appGatewayPool().isPresent())
        .hasSize(1);
  }

  @Test
  void aLoadBalancerOfTheSameNameComesFirst() {
    Topology topology = shop("servers/web").build();

    assertThat(vmPrefix("web").to("servers", "asg:servers").derive(topology).all())
        .map(Association::key)
        .satisfiesExactlyInAnyOrder(
            key -> assertThat(key).matches(".*/web-1/ipconfig1\\|.*/servers/web"),
            key -> assertThat(key).matches(".*/web-1\\|.*/servers"));
  }

  @Test
  void anOptionalRuleNeedsThePrefix() {
    assertThat(pairs(vmPrefix("web").to("servers").optional(), shop(""))).isEmpty();
    assertThat(pairs(vmPrefix("web").to("asg:servers").optional(), shop(""))).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "slots, 'The application gateway slots has 2 pools. Name one'",
    "slots/bleu, 'Did you mean blue?'",
    "asg:server, 'Did you mean servers?'",
    "edge, 'Write gateway:edge or asg:edge.'"
  })
  void aWrongTargetSaysWhatToWrite(String target, String advice) {
    assertThat(
            problems(
                vmPrefix("web").to(target), shop("").add(ApplicationSecurityGroup.named("edge"))))
        .singleElement()
        .asString()
        .contains(advice);
  }

  @Test
  void aGroupTakesEveryIpv4ConfigurationAndAGatewayThePrimary() {
    Topology.Builder shop =
        shop("")
            .subscription("s1")
            .add(
                Nic.named("api")
                    .addIpConfiguration(IpConfiguration.named("a").primary(true))
                    .addIpConfiguration(IpConfiguration.named("b"))
                    .addIpConfiguration(IpConfiguration.named("six").version(IpVersion.IPV6)))
            .add(Vm.named("api").addNic("api"));

    assertThat(pairs(vmPrefix("api").to("servers", "edge"), shop))
        .containsExactlyInAnyOrder("api/a>servers", "api/b>servers", "api/a>edge/web");
  }

  @Test
  void aTagMovesAVmBetweenAGatewaysPools() {
    Topology topology =
        shop("")
            .add(Nic.named("api").inSubnet("app"))
            .add(Vm.named("api").addNic("api").putTag("slot", "green"))
            .add(Association.toAppGatewayPool("api/ipconfig1", "slots/blue"))
            .build();

    assertThat(
            vmTag("slot").to("slots/{slot}").tagValues("slot", "blue", "green").reconcile(topology))
        .hasToString("+ api/ipconfig1 -> slots/green\n- api/ipconfig1 -> slots/blue");
  }

  @Test
  void theReportsSayWhatKindEachTargetIs() {
    Associations associations = vmPrefix("web").to("edge", "servers").derive(shop("").build());

    assertThat(AssociationsReport.table(associations))
        .contains("edge/web (gateway)", "servers (ASG)");
    assertThat(AssociationsReport.json(associations))
        .contains(
            "\"appGateway\": \"edge\"",
            "\"applicationSecurityGroup\": \"servers\"",
            "\"loadBalancer\": null");
  }
}
