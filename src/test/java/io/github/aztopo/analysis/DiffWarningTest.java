package io.github.aztopo.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.github.aztopo.analysis.DiffWarning.Kind;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.Vm;
import io.github.aztopo.testing.Cases;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiffWarningTest {
  private static Topology.Builder balancer(String servingPool) {
    return Cases.network()
        .add(LoadBalancer.named("lb").addFrontend(Frontend.named("in").subnet("app")))
        .add(BackendPool.named("lb/prod"))
        .add(BackendPool.named("lb/staging"))
        .add(
            LoadBalancingRule.named("lb/http")
                .frontend("in")
                .frontendPort(80)
                .addPool(servingPool));
  }

  private static Topology.Builder blueGreen(String servingPool, String pool, String... members) {
    Topology.Builder topology = balancer(servingPool);
    for (String vm : List.of("blue-1", "blue-2", "green-1", "green-2")) {
      topology.add(Nic.named(vm).inSubnet("app")).add(Vm.named(vm).addNic(vm));
    }
    Stream.of(members)
        .forEach(vm -> topology.add(Association.toPool(vm + "/ipconfig1", "lb/" + pool)));
    return topology;
  }

  private static Topology.Builder prod(String... members) {
    return blueGreen("prod", "prod", members);
  }

  private static Topology.Builder frontends(String... names) {
    LoadBalancer.Builder balancer = LoadBalancer.named("lb");
    Stream.of(names).forEach(name -> balancer.addFrontend(Frontend.named(name).subnet("app")));
    return Cases.network().add(balancer);
  }

  private static Topology.Builder profile(Endpoint.Builder... endpoints) {
    Topology.Builder topology =
        Cases.network()
            .add(TrafficManagerProfile.named("tm").routingMethod(RoutingMethod.WEIGHTED));
    Stream.of(endpoints).forEach(topology::add);
    return topology;
  }

  private static Endpoint.Builder endpoint(String name) {
    return Endpoint.named("tm/" + name).host(name + ".example.com");
  }

  private static List<Kind> kinds(Topology.Builder before, Topology.Builder after) {
    return Lists.transform(
        TopologyDiff.between(before.build(), after.build()).warnings(), DiffWarning::kind);
  }

  @Test
  void aBlueGreenSwapIsTwoAdditionsThenTwoRemovalsAndAWarning() {
    assertThat(
            TopologyDiff.between(
                prod("blue-1", "blue-2").build(), prod("green-1", "green-2").build()))
        .hasToString(
            """
            + association green-1/ipconfig1 -> backend pool lb/prod
            + association green-2/ipconfig1 -> backend pool lb/prod
            - association blue-1/ipconfig1 -> backend pool lb/prod
            - association blue-2/ipconfig1 -> backend pool lb/prod
            opens: blue-1, blue-2 to internet on all
            closes: green-1, green-2 to internet on all
            warning: The backend pool lb/prod would keep none of its members, and may be empty \
            during the apply. Apply the additions first, then the removals.
            2 added, 0 changed, 2 removed.""");
  }

  @Test
  void theSameSwapInTwoStepsIsSafe() {
    assertThat(kinds(prod("blue-1"), prod("blue-1", "green-1"))).isEmpty();
    assertThat(kinds(prod("blue-1", "green-1"), prod("green-1"))).isEmpty();
  }

  @Test
  void onlyAServingPoolThatHadMembersIsLeftEmpty() {
    assertThat(kinds(prod("blue-1"), prod())).containsExactly(Kind.EMPTIED);
    assertThat(kinds(prod(), prod())).isEmpty();
    assertThat(kinds(prod(), prod("blue-1"))).isEmpty();
    assertThat(kinds(blueGreen("prod", "staging", "blue-1"), prod())).isEmpty();
  }

  @Test
  void pointingARuleAtAnEmptyPoolWarns() {
    assertThat(kinds(prod("blue-1"), blueGreen("staging", "prod", "blue-1")))
        .containsExactly(Kind.EMPTIED);
  }

  @Test
  void aNicThatLosesItsVmServesNothing() {
    Supplier<Topology.Builder> nicOnly =
        () ->
            balancer("prod")
                .add(Nic.named("n").inSubnet("app"))
                .add(Association.toPool("n/ipconfig1", "lb/prod"));
    Topology.Builder withVm = nicOnly.get().add(Vm.named("a").addNic("n"));

    assertThat(kinds(withVm, nicOnly.get())).containsExactly(Kind.EMPTIED);
    assertThat(kinds(withVm, nicOnly.get().add(Vm.named("b").addNic("n"))))
        .containsExactly(Kind.REPLACED);
    assertThat(kinds(nicOnly.get(), withVm)).isEmpty();
  }

  @Test
  void addressesAndScaleSetsAreMembersToo() {
    Function<String, Topology.Builder> address =
        ip -> balancer("prod").add(PoolAddress.named("lb/prod/a").address(ip));
    IntFunction<Topology.Builder> scaleSet =
        size ->
            balancer("prod")
                .add(
                    ScaleSet.named("set")
                        .instances(size)
                        .addIpConfiguration(
                            ScaleSetIpConfiguration.builder()
                                .nic("n")
                                .name("c")
                                .addPool("lb/prod")
                                .build()));

    assertThat(kinds(address.apply("10.0.1.4"), address.apply("10.0.1.5")))
        .containsExactly(Kind.REPLACED);
    assertThat(kinds(scaleSet.apply(3), scaleSet.apply(1))).isEmpty();
    assertThat(kinds(scaleSet.apply(3), scaleSet.apply(0))).containsExactly(Kind.EMPTIED);
  }

  @Test
  void aProfileNeedsOneEnabledEndpointThatStays() {
    Topology.Builder before = profile(endpoint("a"), endpoint("b"));

    assertThat(kinds(before, profile(endpoint("b").weight(5)))).isEmpty();
    assertThat(kinds(before, profile())).containsExactly(Kind.EMPTIED);
    assertThat(kinds(before, profile(endpoint("a").enabled(false)))).containsExactly(Kind.EMPTIED);
    assertThat(kinds(before, profile(endpoint("c"), endpoint("d")))).containsExactly(Kind.REPLACED);
  }

  @Test
  void removingAFrontendThatIsNotLastShiftsTheRest() {
    TopologyDiff diff =
        TopologyDiff.between(frontends("a", "b", "snat").build(), frontends("a", "snat").build());

    assertThat(diff.removed()).extracting(Resource::name).containsExactly("b");
    assertThat(diff.changed()).isEmpty();
    assertThat(diff.warnings()).singleElement().asString().contains("snat from 3 to 2");
    assertThat(kinds(frontends("a", "snat"), frontends("a", "snat", "aa"))).isEmpty();
    assertThat(kinds(frontends("a", "snat"), frontends("a"))).isEmpty();
  }

  @Test
  void aRulePointedAtAPoolThatDoesNotExistIsEmptied() {
    Topology mistyped = blueGreen("prodd", "prod", "blue-1").build();

    assertThat(TopologyDiff.between(prod("blue-1").build(), mistyped).warnings())
        .singleElement()
        .satisfies(
            warning -> {
              assertThat(warning.kind()).isEqualTo(Kind.EMPTIED);
              assertThat(warning.resource().shortPath()).isEqualTo("lb/http");
            });
    assertThat(TopologyDiff.between(prod().build(), mistyped).warnings()).isEmpty();
    assertThat(TopologyDiff.between(mistyped, mistyped).warnings()).isEmpty();
  }
}
