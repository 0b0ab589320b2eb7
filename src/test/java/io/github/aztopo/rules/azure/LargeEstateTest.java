package io.github.aztopo.rules.azure;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.Topologies;
import io.github.aztopo.mapping.MappingRule;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.rules.Report;
import io.github.aztopo.testing.LargeState;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeEstateTest {
  @Test
  void twoThreadsReportWhatOneDoes(@TempDir Path directory) throws IOException {
    Path state = directory.resolve("state.json");
    LargeState.write(state, 1_000, 20);
    Topology topology =
        Topologies.reader()
            .add(state)
            .mapping(MappingRule.sharedPrefix())
            .read()
            .topology()
            .updateAll(ResourceType.VM, vm -> vm.name().endsWith("-7") ? Vm.NICS.hide(vm) : vm);

    Report report = AzureRules.all().evaluate(topology);

    assertThat(topology.all(ResourceType.VM)).hasSize(1_000);
    assertThat(report.findings()).isNotEmpty();
    assertThat(report.notChecked()).isNotEmpty();
    assertThat(report).isEqualTo(new Inspection(topology).run(AzureRules.CHAPTERS));
  }
}
