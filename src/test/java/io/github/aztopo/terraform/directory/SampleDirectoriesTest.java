package io.github.aztopo.terraform.directory;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.github.aztopo.Topologies;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.text.Holes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small directories that are easy to read wrongly. None has been initialised. */
class SampleDirectoriesTest {
  private static final Path SAMPLES = Path.of("src/test/resources/directories");

  private static TerraformDirectory sample(String name) {
    return TerraformDirectory.at(SAMPLES.resolve(name));
  }

  private static List<String> names(List<? extends Resource> resources) {
    return Lists.transform(resources, resource -> Holes.display(resource.name()));
  }

  @ParameterizedTest
  @CsvSource({
    "azapi-subnet, private-ip-in-subnet, 16",
    "data-rg-location, reference-same-region, 28",
    "random-name, subnet-inside-vnet, 16"
  })
  void theMistakeIsFoundAtItsLine(String name, String rule, int line) {
    assertThat(AzureRules.all().evaluate(sample(name).read()).findings())
        .filteredOn(finding -> finding.severity() == Severity.ERROR)
        .singleElement()
        .satisfies(
            error -> {
              assertThat(error.rule()).isEqualTo(rule);
              assertThat(error.subject().origin().orElseThrow().file())
                  .contains(SAMPLES.resolve(name).resolve("main.tf").toString());
              assertThat(error.subject().origin().orElseThrow().line()).hasValue(line);
            });
  }

  @Test
  void oneUnreadRegionEqualsItself() {
    Report report = AzureRules.all().evaluate(sample("same-unknown-region").read());

    assertThat(report.findings()).extracting(Finding::rule).isEmpty();
    assertThat(report.notChecked().toString()).doesNotContain("reference-same-region");
  }

  @Test
  void subnetsWrittenAsAnArgumentHaveIds() {
    Topology topology = sample("inline-subnet-attr").read();

    assertThat(topology.get(IP_CONFIGURATION, "n/c").subnet())
        .contains(topology.get(SUBNET, "web").id());
  }

  @Test
  void anEndpointOfAzurerm2IsRefused() {
    assertThatThrownBy(sample("legacy-tm-endpoint")::read)
        .hasMessageContaining("azurerm 2 is not supported");
  }

  @Test
  void anAttributeIsFoundByAComputedNameAndHasItsProvidersType() {
    assertThat(names(sample("lookup-fallback").read().all(PUBLIC_IP)))
        .containsExactly("a", "b-real", "c-zone-one");
  }

  @Test
  void misspeltNamesAreReported() {
    assertThat(sample("misspelt").read().warnings())
        .satisfiesExactly(
            warning ->
                assertThat(warning)
                    .endsWith(
                        "terraform.tfvars:2: The root module declares no variable evn. Did you mean env?"),
            warning ->
                assertThat(warning)
                    .endsWith(
                        "main.tf:37: azurerm_lb has no argument skuu in azurerm 4.74. Did you mean sku?"));
    assertThatThrownBy(sample("misspelt").variable("nic", "{}")::read)
        .hasMessageContaining("no variable nic. Did you mean nics?");
  }

  @Test
  void noSecretReachesTheModel() {
    for (TerraformDirectory directory :
        List.of(
            sample("secret-leaks"),
            sample("old-state-secret").state(SAMPLES.resolve("old-state-secret/s.json")))) {
      Topology topology = directory.read();

      assertThat(topology.get(PUBLIC_IP, "a").unknownAttributes()).contains("tags");
      assertThat(TopologyDocument.toYaml(topology) + topology.warnings()).doesNotContain("CANARY");
    }
  }

  @Test
  void instancesAreCountedAndNotBlocks(@TempDir Path root) throws IOException {
    Topology topology =
        new Project(root)
            .with(
                "resource \"azurerm_firewall_policy\" \"three\" { count = 3 }\nresource \"azurerm_route_server\" \"off\" { count = 0 }\n")
            .read();

    assertThat(topology.skipped())
        .containsExactlyElementsOf(Collections.nCopies(3, "azurerm_firewall_policy"));
  }

  @Test
  void eachHoleNamesAnAddressThatValueAccepts() {
    TerraformDirectory directory = sample("per-instance-name");
    int next = 0;
    for (PublicIp ip : directory.read().all(PUBLIC_IP)) {
      directory = directory.value(Holes.of(ip.name()).get(0).label(), "n" + next++);
    }

    assertThat(names(directory.read().all(PUBLIC_IP)))
        .containsExactly("pip-n0", "pip-n1", "pip-n2", "pip-n3");
  }

  @Test
  void aTemplateSeesTheRootModulesFiles() {
    assertThat(names(sample("template-relative-path").read().all(NIC)))
        .containsExactly("web-1", "web-2", "web-3");
  }

  @Test
  void providerBlocksGiveTheSubscriptions() {
    Topology topology =
        Topologies.reader()
            .add(SAMPLES.resolve("two-subscriptions"))
            .subscription("33333333-3333-3333-3333-333333333333")
            .read()
            .topology();

    assertThat(topology.get(NETWORK, "vnet").id().subscription())
        .contains("22222222-2222-2222-2222-222222222222");
    assertThat(topology.get(NIC, "web-1").id().subscription())
        .contains("11111111-1111-1111-1111-111111111111");
    assertThat(topology.get(IP_CONFIGURATION, "web-1/ip").subnet())
        .contains(topology.get(SUBNET, "s").id());
  }
}
