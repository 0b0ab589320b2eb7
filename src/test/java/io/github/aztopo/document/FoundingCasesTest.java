package io.github.aztopo.document;

import static io.github.aztopo.document.Documents.example;
import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;
import static java.util.Optional.empty;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import examples.Counted;
import examples.Subnets;
import examples.Tiers;
import examples.Traffic;
import examples.Zones;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The five cases under examples/, each as a document and in Java. */
class FoundingCasesTest {
  private static final Path JAVA = Path.of("examples", "java", "examples");

  @Test
  void tiersPutsOnlyTheFirstDatabaseNicsInThePool() {
    Topology topology = example("tiers").topology(empty());
    Associations associations = example("tiers").mapping(empty()).orElseThrow().derive(topology);

    assertThat(associations.all())
        .extracting(it -> it.nic().name() + " " + it.target().shortPath())
        .containsExactly(
            "app-poc-1-nic app-lb/app-address-pool",
            "app-poc-2-nic app-lb/app-address-pool",
            "db-nic-1-1-nic db-lb/db-address-pool",
            "db-nic-1-2-nic db-lb/db-address-pool");
    assertThat(associations.unmatchedVms())
        .hasSize(2)
        .allMatch(it -> it.name().startsWith("service-poc-"));
    assertThat(topology.get(VM, "db-poc-2").key()).contains("db_node2");
    assertThat(Tiers.topology()).isEqualTo(topology);
    assertThat(Tiers.MAPPING.derive(Tiers.topology()).all()).isEqualTo(associations.all());
  }

  @ParameterizedTest
  @CsvSource({"Dev, 1", "Stage, 2", "Prod, 3"})
  void subnetsYieldsTheFourOfAnEnvironmentByName(String environment, int octet) throws IOException {
    Topology topology = example("subnets").topology(Optional.of(environment));

    assertThat(topology.all(SUBNET))
        .extracting(subnet -> subnet.name() + " " + subnet.prefixes().first())
        .containsExactly(
            "ClientDataSubnet 10." + octet + ".4.0/20",
            "Common 10." + octet + ".3.0/24",
            "GatewaySubnet 10." + octet + ".1.0/24",
            "InboundDNSSubnet 10." + octet + ".2.0/24");
    assertThat(Subnets.topology(JAVA.resolve("subnets.tfvars.json"), environment))
        .isEqualTo(topology);
  }

  @Test
  void subnetsListsTheEnvironmentsWhenAskedForAnother() {
    String message = "There is no environment \"Test\". Choose from: Dev, Stage, Prod.";
    assertThatThrownBy(() -> example("subnets").topology(Optional.of("Test")))
        .hasMessageEndingWith("subnets.yaml:3: " + message);
    assertThatThrownBy(() -> Subnets.topology(JAVA.resolve("subnets.tfvars.json"), "Test"))
        .hasMessage(message);
  }

  @Test
  void countedGivesEachVmItsOwnNic() {
    Topology topology = example("counted").topology(empty());

    assertThat(topology.all(VM))
        .extracting(vm -> vm.name() + " " + Iterables.getOnlyElement(topology.nicsOf(vm)).name())
        .containsExactly(
            "avd-gpu-00 if_avd-gpu_00",
            "avd-gpu-01 if_avd-gpu_01",
            "avd-std-00 if_avd-std_00",
            "avd-std-01 if_avd-std_01",
            "srv-std-00 if_srv-std_00",
            "srv-std-01 if_srv-std_01");
    assertThat(Counted.topology("avd-std", "avd-gpu", "srv-std")).isEqualTo(topology);
  }

  @Test
  void countedRefusesOneGroupNameTwice() throws IOException {
    assertThat(Documents.problem(edited("counted", "srv-std:", "avd-std:")))
        .isEqualTo("f:19: \"avd-std\" is given twice, here and on line 9. Remove or rename one.");
    assertThatThrownBy(() -> Counted.topology("avd-std", "avd-std"))
        .hasMessageContaining("The VM avd-rg/avd-std-00 is defined twice");
  }

  @Test
  void zonesBindsEachPortToItsZonesVm() {
    Topology topology = example("zones").topology(empty());

    assertThat(topology.all(LOAD_BALANCER)).hasSize(1);
    assertThat(paths(topology))
        .containsExactly(
            "edge-lbpip0[1] config_edge-lbpip0 2200 -> edge-0[1] 22",
            "edge-lbpip1[2] config_edge-lbpip1 2201 -> edge-1[2] 22",
            "edge-lbpip2[3] config_edge-lbpip2 2202 -> edge-2[3] 22");
    assertThat(Zones.topology(Zones.hosts(3))).isEqualTo(topology);
  }

  @Test
  void zonesWrapsFiveVmsRoundThree() throws IOException {
    Topology five = Documents.topology(edited("zones", "count: 3", "count: 5"));

    assertThat(five.all(VM)).flatMap(Vm::zones).containsExactly("1", "2", "3", "1", "2");
    assertThat(paths(five)).endsWith("edge-lbpip4[2] config_edge-lbpip4 2204 -> edge-4[2] 22");
    assertThat(Zones.topology(Zones.hosts(5))).isEqualTo(five);
  }

  @Test
  void zonesKeepsTheOthersAsTheyWereWithoutTheMiddleVm() throws IOException {
    Topology before = example("zones").topology(empty());
    Topology after = Documents.topology(edited("zones", "count: 3", "count: 3\n    without: 1"));

    assertThat(paths(after)).containsExactly(paths(before).get(0), paths(before).get(2));
    assertThat(before.resources())
        .filteredOn(it -> !after.resources().contains(it))
        .extracting(it -> it.id().shortPath())
        .containsExactly(
            "edge-lbpip1",
            "edge-1-nic",
            "edge-1-nic/ipconfig1",
            "edge-1",
            "externallb",
            "externallb/config_edge-lbpip1",
            "externallb/SSHHost1");
    assertThat(Zones.topology(Zones.hosts(3).without(1))).isEqualTo(after);
  }

  @Test
  void trafficKeysEndpointsByProfileAndName() throws IOException {
    Topology topology = example("traffic").topology(empty());

    assertThat(topology.all(ENDPOINT))
        .extracting(it -> it.id().shortPath() + " " + it.publicIp().orElseThrow().name())
        .containsExactly(
            "traf-eastus-01/tfendpoint1 pip-core-vng-eus-01",
            "traf-eastus-01/tfendpoint2 pip-core-vng-wus-01");
    assertThat(Traffic.topology(JAVA.resolve("traffic.tfvars.json"))).isEqualTo(topology);
  }

  @ParameterizedTest
  @ValueSource(strings = {"subnets", "counted"})
  void aDocumentDescribesWhatItsTerraformMade(String name) {
    Topology applied = TerraformJson.read(Source.of(Cases.recorded(name, "state.json")));
    TopologyDiff diff = TopologyDiff.between(example(name).topology(Optional.of("Dev")), applied);

    assertThat(diff.added()).isEmpty();
    assertThat(diff.removed()).isEmpty();
    assertThat(diff.changed()).as("%s", diff).isEmpty();
  }

  @Test
  void onlyTheTwoKnownMistakesBreakAzuresRules() {
    assertThat(errors("subnets")).contains("cidr-well-formed");
    assertThat(errors("traffic")).containsExactly("tm-priority-unique");
    for (String name : List.of("tiers", "counted", "zones", "everything")) {
      assertThat(errors(name)).as(name).isEmpty();
    }
  }

  private static List<String> errors(String name) {
    TopologyDocument document = example(name);
    Optional<String> environment = document.environments().stream().findFirst();
    Topology described = document.topology(environment);
    Topology mapped =
        document
            .mapping(environment)
            .map(it -> described.with(it.derive(described)))
            .orElse(described);
    return Lists.transform(
        AzureRules.all().evaluate(mapped).findings(Severity.ERROR), Finding::rule);
  }

  private static String edited(String example, String from, String to) throws IOException {
    return Files.readString(Documents.examplePath(example)).replace(from, to);
  }

  /** For each NAT rule, the way from its public IP to its one VM. */
  private static List<String> paths(Topology topology) {
    List<String> paths = new ArrayList<>();
    for (NatRule rule : topology.all(NAT_RULE)) {
      Frontend frontend = topology.find(rule.frontend()).orElseThrow();
      PublicIp ip = frontend.publicIp().flatMap(topology::find).orElseThrow();
      Vm vm = Iterables.getOnlyElement(topology.vmsIn(rule.id()));
      String entry = ip.name() + ip.zones() + " " + frontend.name();
      String exit = vm.name() + vm.zones() + " " + rule.backendPort();
      paths.add(entry + " " + rule.frontendPort().orElseThrow() + " -> " + exit);
    }
    return paths;
  }
}
