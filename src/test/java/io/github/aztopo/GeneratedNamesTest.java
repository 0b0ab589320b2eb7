package io.github.aztopo;

import static io.github.aztopo.mapping.MappingRule.sharedPrefix;
import static io.github.aztopo.mapping.MappingRule.vmPattern;
import static io.github.aztopo.mapping.MappingRule.vmPrefix;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.VM;
import static io.github.aztopo.rules.RuleLanguage.satisfy;
import static io.github.aztopo.rules.RuleLanguage.vms;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.ByteSource;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.analysis.Outage;
import io.github.aztopo.analysis.SinglePoints;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.diagram.Diagram;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.report.OutageReport;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.select.Selector;
import io.github.aztopo.select.Selectors;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Holes;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GeneratedNamesTest {
  private static final String ESTATE =
      """
      defaults: {resourceGroup: "rg-{pet}", region: "{place}"}
      networks:
        net: {prefixes: [10.0.0.0/16], subnets: {web: 10.0.1.0/24}}
      publicIps:
        ip: {sku: Standard, allocation: Static, dnsLabel: "shop-{pet}"}
      nics:
        "web-{pet}-nic": {subnet: web}
      vms:
        "web-{pet}": {nics: ["web-{pet}-nic"], tags: {slot: "blue-{pet}", note: "{kept}"}}
      loadBalancers:
        "web-lb-{pet}":
          sku: Standard
          frontends: {public: {publicIp: ip}}
          pools: {all: {}}
      """;
  private static final Topology HOLED = holed(ESTATE);
  private static final Topology FILLED =
      read("version: 1\n" + ESTATE.replace("{pet}", "otter").replace("{place}", "eastus"));

  private static Topology holed(String estate) {
    return read(
        "version: 1\ngenerated: {pet: [--value pet=VALUE], place: [--location REGION]}\n" + estate);
  }

  private static Topology read(String document) {
    return TopologyDocument.read("estate.yaml", ByteSource.wrap(document.getBytes(UTF_8)))
        .topology(Optional.empty());
  }

  private static Topology joined(Topology topology) {
    return topology.with(sharedPrefix().derive(topology));
  }

  private static Verdict verdict(Selector<Resource> selector) {
    return selector.test(HOLED.all(VM).get(0), HOLED);
  }

  @Test
  void linksResolveAndNamesCanBeWrittenAsPrinted() {
    Vm vm = HOLED.all(VM).get(0);
    assertThat(vm.id()).hasToString("rg-{pet}/web-{pet}");
    assertThat(HOLED.find(vm.nics().get(0))).isPresent();
    assertThat(HOLED.resolve(Ref.parse(VM, "web-{pet}"))).isEqualTo(vm.id());
    assertThat(HOLED.resolve(Ref.parse(VM, "rg-{pet}/web-{pet}"))).isEqualTo(vm.id());
    assertThat(vm.id().withSubscription("s").azureId()).isEmpty();
  }

  @Test
  void rulesThatNeedTheTextSayWhatWouldSupplyIt() {
    Report report = AzureRules.all().evaluate(HOLED);
    assertThat(report.findings()).hasSameSizeAs(AzureRules.all().evaluate(FILLED).findings());
    assertThat(report.notChecked().toString())
        .contains("name-valid", "pip-dns-label-valid", "region-spelling")
        .contains("web-{pet}. Give --value pet=VALUE.", "{place}. Give --location REGION.")
        .doesNotContain("reference-same-region");
  }

  @Test
  void differentRegionsWithAHoleAreNeitherEqualNorUnequal() {
    Report report =
        AzureRules.all()
            .evaluate(holed(ESTATE.replace("{subnet: web}", "{subnet: web, region: westus}")));
    assertThat(report.findings().toString()).doesNotContain("reference-same-region");
    assertThat(report.notChecked().toString())
        .contains("whether westus and {place} are the same region");
  }

  @Test
  void selectorsDecideOnTheKnownPart() {
    assertThat(verdict(Selectors.named("web-*"))).isEqualTo(Verdict.YES);
    assertThat(verdict(Selectors.named("db-*"))).isEqualTo(Verdict.NO);
    assertThat(verdict(Selectors.named("*-1"))).isEqualTo(Verdict.UNKNOWN);
    assertThat(verdict(Selectors.tagged("slot", "green"))).isEqualTo(Verdict.NO);
    assertThat(verdict(Selectors.tagged("slot", "blue-1"))).isEqualTo(Verdict.UNKNOWN);
    assertThat(verdict(Selectors.inResourceGroup("rg-a"))).isEqualTo(Verdict.UNKNOWN);
    assertThat(verdict(Selectors.inRegion("eastus"))).isEqualTo(Verdict.UNKNOWN);
    assertThat(verdict(Selectors.inSubnet("web"))).isEqualTo(Verdict.YES);
  }

  @Test
  void aLambdaThatReadsAHoleGetsNoVerdict() {
    assertThat(verdict(Selectors.matching("short", vm -> vm.name().length() < 9)))
        .isEqualTo(Verdict.UNKNOWN);
    assertThat(verdict(Selectors.matching("blue", vm -> vm.tag("slot").isPresent())))
        .isEqualTo(Verdict.UNKNOWN);
    assertThat(verdict(Selectors.matching("placed", vm -> vm.region().isPresent())))
        .isEqualTo(Verdict.UNKNOWN);
    assertThat(verdict(Selectors.matching("owned", vm -> vm.tag("owner").isPresent())))
        .isEqualTo(Verdict.NO);
    Report report =
        vms().should(satisfy("be short", (Vm vm) -> vm.name().length() < 9)).evaluate(HOLED);
    assertThat(report.findings()).isEmpty();
    assertThat(report.notChecked().toString()).contains("--value pet=VALUE");
  }

  @Test
  void mappingsMatchOnTheKnownPart() {
    assertThat(sharedPrefix().derive(HOLED).all()).hasSize(1);
    assertThat(vmPrefix("web").to("web-lb-{{pet}}").derive(HOLED).all()).hasSize(1);
    assertThat(vmPattern("{tier}-*").to("{tier}-lb-{{pet}}").derive(HOLED).all()).hasSize(1);
  }

  @Test
  void aMappingFailsWhereTheHoleCouldChangeTheAnswer() {
    assertThatThrownBy(() -> vmPrefix("web-api").to("web-lb-{{pet}}").optional().derive(HOLED))
        .hasMessageContaining("whether web-{pet} fits web-api. Give --value pet=VALUE.");
    assertThatThrownBy(() -> vmPattern("web-{n}").to("web-lb-{{pet}}").optional().derive(HOLED))
        .hasMessageContaining("whether web-{pet} fits web-{n}");
    assertThatThrownBy(() -> vmPrefix("web").to("web-lb-1").optional().derive(HOLED))
        .hasMessageContaining("rg-{pet}/web-lb-{pet} is web-lb-1");
    assertThatThrownBy(
            () -> sharedPrefix().derive(holed(ESTATE.replace("web-lb-{pet}", "{pet}-lb"))))
        .hasMessageContaining("the prefixes web and {pet}");
  }

  @Test
  void aDiffCallsNoLookalikeRemovedOrAdded() {
    TopologyDiff diff = TopologyDiff.between(joined(FILLED), joined(HOLED));
    assertThat(diff.removed()).isEmpty();
    assertThat(diff.added()).isEmpty();
    assertThat(diff.removedAssociations()).isEmpty();
    assertThat(diff.addedAssociations()).isEmpty();
    assertThat(diff.notCompared().toString()).contains("--value pet=VALUE");
    assertThat(
            TopologyDiff.between(FILLED, holed(ESTATE.replace("web-{pet}", "db-{pet}"))).removed())
        .extracting(Resource::name)
        .containsExactlyInAnyOrder("web-otter", "web-otter-nic");
  }

  @Test
  void aDiffCallsNoHoleAChange() {
    TopologyDiff diff = TopologyDiff.between(FILLED, holed(ESTATE.replace("{pet}", "otter")));
    assertThat(diff.changed()).isEmpty();
    assertThat(diff.notCompared().toString()).contains("region");
  }

  @Test
  void lookalikesDoNotMerge() {
    assertThatThrownBy(() -> Topology.merge(List.of(FILLED, HOLED)))
        .hasMessageContaining("rg-{pet}/net is rg-otter/net. Give --value pet=VALUE.");
    assertThat(Topology.merge(List.of(HOLED, holed(ESTATE))).all(NIC)).hasSize(1);
  }

  @Test
  void documentsKeepHolesApartFromBraces() {
    for (String document :
        List.of(TopologyDocument.toYaml(HOLED), TopologyDocument.toJson(HOLED))) {
      assertThat(Holes.in(document)).isFalse();
      assertThat(read(document)).isEqualTo(HOLED);
    }
    assertThat(HOLED.all(VM).get(0).tag("note")).contains("{kept}");
  }

  @Test
  void aDocumentKeepsASecondRegionWithAHole() {
    Topology two = holed(ESTATE.replace("{subnet: web}", "{subnet: web, region: \"{pet}\"}"));
    assertThat(read(TopologyDocument.toYaml(two))).isEqualTo(two);
  }

  @Test
  void anOutageOfAnotherRegionMayReachAHole() {
    Topology split =
        joined(
            holed(
                ESTATE
                    .replace("net: {", "net: {region: westus, ")
                    .replace(
                        "pools: {all: {}}",
                        "pools: {all: {}}\n    loadBalancingRules: {http: {frontend: public, pools: [all], frontendPort: 80, backendPort: 80}}")));
    Outage outage = Outage.of(split, Failure.region("westus"));
    assertThat(outage.down()).isEmpty();
    assertThat(outage.unknown()).isNotEmpty();
    assertThat(OutageReport.text(SinglePoints.of(split))).contains("region {place}");
  }

  @Test
  void diagramsShowTheLabel() {
    assertThat(Diagram.of(HOLED).dot()).contains("web-lb-{pet}");
    assertThat(Holes.in(Diagram.of(HOLED).dot())).isFalse();
  }
}
