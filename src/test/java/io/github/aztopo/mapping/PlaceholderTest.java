package io.github.aztopo.mapping;

import static io.github.aztopo.mapping.Derived.estate;
import static io.github.aztopo.mapping.Derived.pairs;
import static io.github.aztopo.mapping.Derived.problems;
import static io.github.aztopo.mapping.MappingRule.nicPrefix;
import static io.github.aztopo.mapping.MappingRule.vmPattern;
import static io.github.aztopo.mapping.MappingRule.vmPrefix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import org.junit.jupiter.api.Test;

class PlaceholderTest {
  private final Topology.Builder estate =
      estate("", "web-eastus/blue web-westus/green lb/z1 lb/z2 lb/rest")
          .add(Nic.named("web-1").inSubnet("app"))
          .add(Vm.named("web-1").region("East US").zone("1").putTag("Slot", "blue").addNic("web-1"))
          .add(Nic.named("web-2").inSubnet("app"))
          .add(
              Vm.named("web-2").region("westus").zone("2").putTag("slot", "green").addNic("web-2"));

  @Test
  void oneRuleServesEveryRegionAndSlot() {
    assertThat(pairs(vmPattern("{tier}-*").to("{tier}-{region}/{tag:slot}"), estate))
        .containsExactly("web-1>web-eastus/blue", "web-2>web-westus/green");
  }

  @Test
  void aNicIsInTheZoneOfItsVm() {
    assertThat(pairs(nicPrefix("web").to("lb").pool("z{zone}"), estate))
        .containsExactly("web-1>lb/z1", "web-2>lb/z2");
  }

  @Test
  void aCaptureOfTheSameNameWins() {
    assertThat(pairs(vmPattern("web-{region}").to("lb/z{region}"), estate))
        .containsExactly("web-1>lb/z1", "web-2>lb/z2");
  }

  @Test
  void aVmThatLacksTheValueIsAnErrorUnlessTheRuleIsOptional() {
    estate.add(Nic.named("web-3").inSubnet("app")).add(Vm.named("web-3").addNic("web-3"));
    MappingRule<Vm> byZone = vmPrefix("web").to("lb/z{zone}");

    assertThat(problems(byZone, estate))
        .containsExactly(
            "VM prefix web -> lb/z{zone}: The VM web-3 has no zone to put in the target. Give it one, leave it out, or mark the rule optional.");
    assertThat(pairs(byZone.optional().orElse(vmPrefix("web").to("lb/rest")), estate))
        .containsExactly("web-1>lb/z1", "web-2>lb/z2", "web-3>lb/rest");
  }

  @Test
  void anUnknownValueIsAlwaysAnError() {
    estate.add(Vm.named("web-3").addUnknownAttribute("tags"));

    assertThat(problems(vmPrefix("web").to("web-{region}/{tag:slot}").optional(), estate).get(0))
        .contains("The tag slot of web-3 is not known.");
  }

  @Test
  void aMistypedPlaceholderIsRefusedAtOnce() {
    assertThatThrownBy(() -> vmPrefix("web").to("lb-{location}"))
        .hasMessageEndingWith("Any rule may use {region}, {zone} and {tag:NAME}.");
  }
}
