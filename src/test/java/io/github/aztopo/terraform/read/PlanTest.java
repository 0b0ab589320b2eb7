package io.github.aztopo.terraform.read;

import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Lists;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.mapping.MappingRule;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTest {
  private static Topology read(Path file) {
    return TerraformJson.read(Source.of(file));
  }

  private static List<String> errors(Topology topology) {
    return Lists.transform(
        AzureRules.all().evaluate(topology).findings(Severity.ERROR),
        finding -> finding.rule() + " " + finding.subject());
  }

  private static String entry(String type, String name, String rest) {
    return "{'mode': 'managed', 'type': 'azurerm_"
        + type
        + "', 'name': '"
        + name
        + "', "
        + rest
        + "}";
  }

  @ParameterizedTest
  @ValueSource(strings = {"tiers", "subnets", "counted", "zones", "traffic"})
  void aPlanHasNoErrorThatItsStateLacks(String name) {
    assertThat(errors(read(Cases.recorded(name, "state.json"))))
        .containsAll(errors(read(Cases.recorded(name, "plan.json"))));
  }

  @Test
  void theSubnetsPlanReportsTheMisalignedPrefix() {
    assertThat(
            AzureRules.all()
                .evaluate(read(Cases.recorded("subnets", "plan.json")))
                .findings(Severity.ERROR))
        .anyMatch(finding -> finding.message().contains("10.1.4.0/20"));
  }

  @Test
  void derivingOnTheTiersPlanPointsToTheDirectory() {
    Topology plan = read(Cases.recorded("tiers", "plan.json"));

    assertThatThrownBy(() -> MappingRule.sharedPrefix().derive(plan))
        .isInstanceOf(MappingException.class)
        .hasMessageContaining("directory");
  }

  @Test
  void thePlannedResultKeepsWhatATargetedPlanLeavesAloneAndDropsWhatItDeletes() {
    Topology topology =
        States.read(
            "{'format_version': '1.2', 'prior_state': {'values': {'root_module': {'resources': ["
                + entry(
                    "virtual_network",
                    "vnet",
                    "'values': {'id': 'NET/virtualNetworks/vnet', 'subnet': [{'name': 'gone'}]}")
                + ","
                + entry(
                    "subnet", "gone", "'values': {'id': 'NET/virtualNetworks/vnet/subnets/gone'}")
                + "]}}}, 'resource_changes': ["
                + entry("subnet", "gone", "'change': {'actions': ['delete'], 'after': null}")
                + "]}");

    assertThat(topology.resources()).extracting(Resource::name).containsExactly("vnet");
  }

  @Test
  void aNewSubnetsNetworkIsExternalIfThePlanLacksIt() {
    Topology topology =
        States.read(
            "{'format_version': '1.2', 'resource_changes': ["
                + entry(
                    "subnet",
                    "a",
                    "'change': {'after': {'name': 'a', 'resource_group_name': 'rg', 'virtual_network_name': 'hub'}, 'after_unknown': {'id': true}}")
                + "]}");

    assertThat(topology.status(topology.get(SUBNET, "a").network())).isEqualTo(RefStatus.EXTERNAL);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'azurerm_lb.lb[0].id', 'azurerm_lb.lb[0]', 'azurerm_lb.lb'           | 1
          'var.on', 'azurerm_lb.lb[0].id', 'azurerm_lb.lb[0]', 'azurerm_lb.lb' | 0
          'azurerm_lb.lb', 'count.index'                                       | 0
          'each.value.id', 'each.value'                                        | 0
          'module.lb.id', 'module.lb'                                          | 0
          """)
  void aLinkIsResolvedOnlyWhereItIsCertain(String references, int placed) {
    Topology topology =
        States.read(
            "{'format_version': '1.2', 'resource_changes': ["
                + entry(
                    "lb",
                    "lb",
                    "'index': 0, 'change': {'after': {'name': 'lb', 'resource_group_name': 'rg'}}")
                + ","
                + entry(
                    "lb_backend_address_pool",
                    "p",
                    "'change': {'after': {'name': 'p'}, 'after_unknown': {'loadbalancer_id': true}}")
                + "], 'configuration': {'root_module': {'resources': [{'address': 'azurerm_lb_backend_address_pool.p',"
                + " 'expressions': {'loadbalancer_id': {'references': ["
                + references
                + "]}}}]}}}");

    assertThat(topology.all(POOL)).hasSize(placed);
    assertThat(topology.unplaced()).hasSize(1 - placed);
  }

  @Test
  @Tag("conformance")
  void otherPeoplesPlansAndStatesLoad() throws IOException {
    Path corpus = Path.of("..", "shared", "corpus", "terraform");
    assumeTrue(Files.isDirectory(corpus));
    try (Stream<Path> files = Files.list(corpus)) {
      assertThat(files)
          .isNotEmpty()
          .allSatisfy(
              file -> {
                Topology topology = read(file);
                assertThat(topology.resources()).isNotEmpty();
                // One plan really has a VM with an empty list of NICs, and one a firewall in
                // another region than its network.
                assertThat(errors(topology))
                    .allMatch(
                        error ->
                            error.startsWith("reference-same-region firewall testfirewall")
                                || (file.endsWith("plan-issue-221.json")
                                    && error.startsWith("vm-nic-count")));
              });
    }
  }
}
