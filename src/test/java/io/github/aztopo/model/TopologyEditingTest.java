package io.github.aztopo.model;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.VM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.Topologies;
import io.github.aztopo.testing.Cases;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopologyEditingTest {
  private static final String SUBSCRIPTION = "11111111-2222-3333-4444-555555555555";
  private static final List<Topology> SAMPLES =
      List.of(
          shop(""),
          shop(SUBSCRIPTION),
          Topologies.read(Path.of("examples/documents/everything.yaml")),
          Topologies.read(Path.of("examples/documents/hub-and-spoke.yaml")),
          Topologies.read(Cases.recorded("zones", "state.json")));

  private final Topology before = shop(SUBSCRIPTION);

  private static Topology shop(String subscription) {
    Topology.Builder shop =
        Topology.builder()
            .subscription(subscription)
            .resourceGroup("shop")
            .region("eastus")
            .tag("env", "prod")
            .add(VirtualNetwork.named("vnet").addPrefix("10.0.0.0/16"))
            .add(Subnet.named("vnet/web").addPrefix("10.0.1.0/24"))
            .add(LoadBalancer.named("lb").addFrontend(Frontend.named("front").subnet("web")))
            .add(BackendPool.named("lb/web"))
            .add(
                LoadBalancingRule.named("lb/http")
                    .frontend("front")
                    .frontendPort(80)
                    .addPool("web"));
    for (String vm : List.of("web-1", "web-2", "web-3")) {
      shop.add(Nic.named(vm + "-nic").inSubnet("web"))
          .add(Vm.named(vm).putTag("slot", "blue").addNic(vm + "-nic"))
          .add(Association.toPool(vm + "-nic/ipconfig1", "lb/web"));
    }
    return shop.build();
  }

  @Test
  void eachEditGivesANewTopology() {
    Topology after =
        before
            .update(VM, "web-3", vm -> vm.withTag("slot", "green"))
            .without(VM, "web-1")
            .without(NIC, "web-1-nic");

    assertThat(after.all(VM)).map(vm -> vm.tags().get("slot")).containsExactly("blue", "green");
    assertThat(after.associations()).hasSize(2);
    assertThat(before).isEqualTo(shop(SUBSCRIPTION));
  }

  @Test
  void updatingAllReachesEveryResourceOfAType() {
    assertThat(before.updateAll(VM, vm -> vm.withoutTag("env")).all(VM))
        .hasSize(3)
        .allSatisfy(vm -> assertThat(vm.tags()).containsOnlyKeys("slot"));
  }

  @Test
  void aReplacementThatIsBuiltAnewIsCompletedAndLinked() {
    Vm vm = before.replace(Vm.named("web-1").addNic("web-1-nic").build()).get(VM, "web-1");

    assertThat(vm).isEqualTo(before.get(VM, "web-1").withoutTag("slot"));
  }

  @Test
  void anInlineChildIsEditedInsideItsParent() {
    Topology after =
        before
            .update(FRONTEND, "lb/front", it -> it.toBuilder().addZone("1").build())
            .without(IP_CONFIGURATION, "web-1-nic/ipconfig1");

    assertThat(after.get(LOAD_BALANCER, "lb").frontends().get(0).zones()).containsExactly("1");
    assertThat(after.get(NIC, "web-1-nic").ipConfigurations()).isEmpty();
    assertThat(after.associations()).hasSize(2);
  }

  @Test
  void aChildThatAReplacementLacksTakesItsAssociationsAlong() {
    Nic other = Nic.named("web-1-nic").addIpConfiguration(IpConfiguration.named("b")).build();

    assertThat(before.replace(other).associations()).hasSize(2);
  }

  @Test
  void removingTakesChildrenAssociationsAndDrainingAlong() {
    Ref<IpConfiguration> member = before.associations().get(0).ipConfiguration();
    Topology drained =
        before.update(POOL, "web", it -> it.toBuilder().addDrainedMember(member).build());
    Topology after = before.without(LOAD_BALANCER, "lb");

    assertThat(after.resources()).noneMatch(it -> it.id().root().name().equals("lb"));
    assertThat(after.associations()).isEmpty();
    assertThat(drained.without(NIC, "web-1-nic")).isEqualTo(before.without(NIC, "web-1-nic"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", SUBSCRIPTION})
  void whatReferredToARemovedResourceDangles(String subscription) {
    Topology after = shop(subscription).without(NIC, "web-1-nic").without(POOL, "web");

    assertThat(after.status(after.get(VM, "web-1").nics().get(0))).isEqualTo(RefStatus.DANGLING);
    assertThat(after.status(after.get(LOAD_BALANCING_RULE, "http").pools().get(0)))
        .isEqualTo(RefStatus.DANGLING);
  }

  @Test
  void itDanglesInATopologyThatIsCopiedByHandToo() {
    Topology.Builder copy = Topology.builder().addAll(before.all(VM));
    before.associations().forEach(copy::add);
    Topology after = copy.build();

    assertThat(after.status(after.associations().get(0).nic())).isEqualTo(RefStatus.DANGLING);
  }

  @Test
  void aReferenceToARemovedResourceNeverMovesToANamesake() {
    Topology both = Topology.merge(List.of(before, shop("other")));
    Vm vm = before.get(VM, "web-1");

    Topology after = both.without(vm.nics().get(0)).toBuilder().build();

    assertThat(after.nicsOf(vm.id())).isEmpty();
  }

  @Test
  void aMistakenEditSaysWhatToDo() {
    assertThatThrownBy(() -> before.without(VM, "web-11"))
        .hasMessageContaining("Did you mean web-1?");
    assertThatThrownBy(() -> before.replace(Vm.named("db").build()))
        .hasMessageStartingWith("There is no VM \"db\".");
    assertThatThrownBy(() -> before.update(VM, "web-1", vm -> Vm.named("web-9").from(vm).build()))
        .hasMessageContaining("Azure renames nothing");
  }

  @Test
  void aBuilderRemembersItsDefaultsForWhatIsAdded() {
    Topology after =
        before.update(VM, "web-1", vm -> vm.withoutTag("env")).toBuilder()
            .add(Vm.named("web-4"))
            .build();

    Vm added = after.get(VM, "web-4");
    assertThat(added.id().subscription()).contains(SUBSCRIPTION);
    assertThat(added.region()).contains(Region.of("eastus"));
    assertThat(added.tags()).containsOnlyKeys("env");
    assertThat(after.get(VM, "web-1").tags()).containsOnlyKeys("slot");
  }

  @Test
  void whatIsAddedToAStateIsInItsSubscription() {
    Topology state = Topologies.read(Cases.recorded("zones", "state.json"));

    assertThat(state.toBuilder().add(Vm.named("rg/new")).build().get(VM, "new").id().azureId())
        .isPresent();
  }

  @Test
  void aScopeHasItsOwnGroupAndRegionAndPrefersItsOwnNames() {
    Topology.Builder builder = Topology.builder().tag("env", "prod");
    for (String region : List.of("eastus", "westus")) {
      builder.in(
          "shop-" + region,
          region,
          site ->
              site.add(VirtualNetwork.named("vnet").addPrefix("10.0.0.0/16"))
                  .add(Subnet.named("vnet/web").addPrefix("10.0.1.0/24"))
                  .add(Nic.named("web-nic").inSubnet("web")));
    }
    builder.in(
        "shop-westus",
        "westus",
        site ->
            site.add(LoadBalancer.named("lb"))
                .add(BackendPool.named("lb/p"))
                .add(Association.toPool("web-nic/ipconfig1", "lb/p")));
    Topology topology = builder.build();

    Nic nic = topology.get(NIC, "shop-westus/web-nic");
    assertThat(nic.region()).contains(Region.of("westus"));
    assertThat(nic.tags()).containsOnlyKeys("env");
    assertThat(nic.ipConfigurations().get(0).subnet().orElseThrow())
        .hasToString("shop-westus/vnet/web");
    assertThat(topology.associationsOf(nic)).hasSize(1);
  }

  @Test
  void queriesTakeAResourceOrAnyNameOfIt() {
    Ref<Nic> name = Ref.of(NIC, "shop", "web-1-nic");
    Vm vm = before.get(VM, "web-1");

    assertThat(before.find(name)).contains(before.get(NIC, "web-1-nic"));
    assertThat(before.vmsOf(name))
        .isEqualTo(before.vmsOf(before.get(NIC, "web-1-nic")))
        .containsExactly(vm);
    assertThat(before.poolsOf(Ref.parse(VM, "web-1"))).isEqualTo(before.poolsOf(vm)).hasSize(1);
  }

  @Test
  void aQueryOnANameThatMatchesNothingFails() {
    assertThatThrownBy(() -> before.vmsIn(Ref.parse(POOL, "lb/wbe")))
        .hasMessage("There is no backend pool \"lb/wbe\". Did you mean lb/web?");
    assertThatThrownBy(() -> before.poolsOf(Vm.named("db").build()))
        .hasMessageStartingWith("There is no VM \"db\".");
  }

  @Test
  void aDanglingReferenceCanStillBeAskedAbout() {
    Topology after = before.without(NIC, "web-1-nic");
    Vm vm = after.get(VM, "web-1");

    assertThat(after.vmsOf(vm.nics().get(0))).containsExactly(vm);
  }

  @Property(seed = "1", tries = 200)
  void addingBackWhatWasRemovedGivesAnEqualTopology(
      @ForAll @IntRange(max = 4) int sample, @ForAll @IntRange(max = 999) int choice) {
    Topology original = SAMPLES.get(sample);
    Resource victim = original.resources().get(choice % original.resources().size());
    Topology less = original.without(victim.id());

    // What held a part of it, such as its parent, has changed too.
    Topology.Builder restored = less.toBuilder();
    List<Resource> changed = new ArrayList<>();
    for (Resource resource : original.resources()) {
      if (resource.id().type().isInline()) {
        continue;
      }
      if (less.find(resource.id()).isEmpty()) {
        restored.add(resource);
      } else if (resource instanceof BackendPool
          || victim.id().parent().equals(Optional.of(resource.id()))) {
        changed.add(resource);
      }
    }
    original.externals().forEach(restored::add);
    original.unplaced().forEach(restored::add);
    Topology again = restored.build();
    for (Resource resource : changed) {
      again = again.replace(resource);
    }

    assertThat(less.find(victim.id())).isEmpty();
    assertThat(again.with(original.associations())).isEqualTo(original);
  }

  @Property(seed = "2", tries = 100)
  void anUpdateAndItsInverseGiveAnEqualTopology(
      @ForAll @IntRange(max = 4) int sample, @ForAll @IntRange(max = 999) int choice) {
    Topology original = SAMPLES.get(sample);
    Vm vm = original.all(VM).get(choice % original.all(VM).size());

    Topology changed = original.update(vm.id(), it -> it.withTag("canary", "yes"));

    assertThat(changed).isNotEqualTo(original);
    assertThat(changed.update(vm.id(), it -> it.withoutTag("canary"))).isEqualTo(original);
    assertThat(changed.replace(vm)).isEqualTo(original);
  }
}
