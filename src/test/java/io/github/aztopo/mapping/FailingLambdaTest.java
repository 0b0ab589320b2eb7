package io.github.aztopo.mapping;

import static io.github.aztopo.mapping.Derived.estate;
import static io.github.aztopo.mapping.MappingRule.vmPrefix;
import static io.github.aztopo.mapping.MappingRule.vmsThatAre;
import static io.github.aztopo.model.ResourceType.VM;
import static io.github.aztopo.select.Selectors.matching;
import static io.github.aztopo.select.Selectors.tagged;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.select.Selector;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class FailingLambdaTest {
  private final Selector<Vm> blue =
      matching("blue", vm -> vm.tag("slot").orElseThrow().equals("blue"));
  private final Topology topology =
      estate("web-1 web-2", "lb/p").build().update(VM, "web-1", vm -> vm.withTag("slot", "blue"));

  @Test
  void theExceptionNamesTheRuleAndTheResource() {
    MappingRule<Vm> web = vmPrefix("web").to("lb");

    for (var rule :
        List.of(
            Map.entry("VMs blue -> lb", vmsThatAre(blue).to("lb")),
            Map.entry("VM prefix web -> lb", web.where(blue)),
            Map.entry("VM prefix web -> lb", web.except(blue)),
            Map.entry("required VMs", vmPrefix("web-1").to("lb").requiringVms(blue)))) {
      assertThatThrownBy(() -> rule.getValue().derive(topology))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageStartingWith("The rule \"" + rule.getKey() + "\" threw on VM web-2: ")
          .hasCauseInstanceOf(NoSuchElementException.class);
    }
  }

  @Test
  void anEarlierSelectorGuardsIt() {
    for (Mapping guarded :
        List.of(
            vmsThatAre(tagged("slot").and(blue)).to("lb"),
            vmsThatAre(tagged("slot").negate().or(blue.negate()).negate()).to("lb"),
            vmsThatAre(blue).to("lb").where(tagged("slot")),
            vmPrefix("web").to("lb").where(tagged("slot")).where(blue))) {
      assertThat(guarded.derive(topology).all()).hasSize(1);
    }
  }
}
