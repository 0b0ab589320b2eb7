package io.github.aztopo.model;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.rules.azure.AzureRules;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A topology that is built from another's resources, less some. */
class LeftOutTest {
  private static Topology whole(String subscription) {
    return Topology.builder()
        .subscription(subscription)
        .resourceGroup("g")
        .region("eastus")
        .add(VirtualNetwork.named("v").addPrefix("10.0.0.0/16"))
        .add(Subnet.named("v/s").addPrefix("10.0.1.0/24"))
        .add(Nic.named("n").inSubnet("s"))
        .add(LoadBalancer.named("lb").addFrontend(Frontend.named("f").subnet("s")))
        .add(BackendPool.named("lb/p"))
        .add(LoadBalancingRule.named("lb/r").frontend("f").frontendPort(80).addPool("p"))
        .add(Association.toPool("n/ipconfig1", "lb/p"))
        .build();
  }

  private static Topology less(Topology topology, String name) {
    Topology.Builder rest = Topology.builder();
    topology.resources().stream()
        .filter(it -> !it.id().type().isInline() && !it.name().equals(name))
        .forEach(rest::add);
    topology.associations().forEach(rest::add);
    return rest.build();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "11111111-2222-3333-4444-555555555555"})
  void whatReferredToItDangles(String subscription) {
    Topology noNic = less(whole(subscription), "n");
    Topology noPool = less(whole(subscription), "p");

    assertThat(noNic.status(noNic.associations().get(0).ipConfiguration()))
        .isEqualTo(RefStatus.DANGLING);
    assertThat(noPool.status(noPool.associations().get(0).target())).isEqualTo(RefStatus.DANGLING);
    assertThat(noPool.status(noPool.get(LOAD_BALANCING_RULE, "lb/r").pools().get(0)))
        .isEqualTo(RefStatus.DANGLING);
    assertThat(AzureRules.all().evaluate(noNic).findings())
        .anyMatch(it -> it.message().contains("n/ipconfig1"));
    assertThat(noNic.toBuilder().add(whole(subscription).get(NIC, "n")).build())
        .isEqualTo(whole(subscription));
  }

  @Test
  void anIdFromAnotherTopologyIsStillExternal() {
    Ref<Subnet> hub = whole("s1").get(SUBNET, "s").id();

    Topology spoke =
        Topology.builder()
            .add(Nic.named("spoke/n").addIpConfiguration(IpConfiguration.named("c").subnet(hub)))
            .build();

    assertThat(spoke.status(spoke.all(NIC).get(0).ipConfigurations().get(0).subnet().orElseThrow()))
        .isEqualTo(RefStatus.EXTERNAL);
  }
}
