package io.github.aztopo.rules;

import static io.github.aztopo.rules.RuleLanguage.beInRegion;
import static io.github.aztopo.rules.RuleLanguage.not;
import static io.github.aztopo.rules.RuleLanguage.vms;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegionNamesTest {
  private static Report forbidding(String forbidden, String actual) {
    Topology topology =
        Topology.builder().resourceGroup("rg").add(Vm.named("a").region(actual)).build();
    return vms().should(not(beInRegion(forbidden))).evaluate(topology);
  }

  @ParameterizedTest
  @ValueSource(strings = {"westeurop", "West Europa", "westeruope", "europewest"})
  void aSlipIsAFinding(String mistyped) {
    assertThat(forbidding(mistyped, "westeurope").findings())
        .singleElement()
        .asString()
        .contains("Did you mean westeurope?");
  }

  @ParameterizedTest
  @ValueSource(strings = {"atlantisnorth", "westeurope2", "eu-west-1"})
  void anotherUnlistedNameIsNotChecked(String name) {
    Report report = forbidding(name, "westeurope");

    assertThat(report.findings()).isEmpty();
    assertThat(report.notChecked()).hasSize(1);
  }

  @Test
  void aRegionIsRealIfItIsListedOrInUse() {
    assertThat(forbidding("North Europe", "westeurope").isClean()).isTrue();
    assertThat(forbidding("atlantisnorth", "atlantisnorth").findings())
        .singleElement()
        .asString()
        .contains("it is in atlantisnorth");
  }
}
