package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.VM;
import static io.github.aztopo.rules.RuleLanguage.haveNoPublicEntry;
import static io.github.aztopo.rules.RuleLanguage.vms;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.analysis.SinglePoints;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.diagram.Diagram;
import io.github.aztopo.document.RandomTopologies;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * Topologies that Azure would refuse, with dangling names, cycles and unknowns, still get answers.
 */
class AwkwardTopologiesTest {
  @Property(tries = 60, seed = "5")
  void everyReaderOfTheGraphCopes(@ForAll long seed) {
    Topology topology = RandomTopologies.of(seed);
    // A link to a missing child of a parent whose name is ambiguous is an error of its own.
    Assume.that(
        Stream.<Ref<?>>concat(
                topology.resources().stream().flatMap(it -> it.references().stream()),
                topology.associations().stream()
                    .flatMap(it -> Stream.of(it.ipConfiguration(), it.target())))
            .allMatch(link -> topology.candidates(link.root()).size() < 2));
    TrafficGraph graph = TrafficGraph.of(topology);

    for (Resource resource : topology.resources()) {
      for (Hop hop : graph.from(resource.id()).known()) {
        if (topology.find(hop.to()).isPresent()
            && hop.to().type() != POOL_ADDRESS
            && hop.to().type() != VM) {
          assertThat(graph.into(hop.to()).known()).contains(hop);
        }
      }
      assertThat(topology.downstreamOf(resource)).doesNotHaveDuplicates();
    }
    assertThat(vms().should(haveNoPublicEntry()).optional().evaluate(topology).findings())
        .hasSize(
            (int)
                topology.all(VM).stream()
                    .filter(vm -> !topology.publicEntriesOf(vm).isEmpty())
                    .count());
    assertThat(SinglePoints.of(topology).idle()).noneMatch(effect -> effect.reason().isEmpty());
    // With some subscriptions stated and some not, a diff may refuse namesakes.
    if (topology.resources().stream()
            .map(it -> it.id().subscription().isPresent())
            .distinct()
            .count()
        == 1) {
      assertThat(TopologyDiff.between(topology, topology).isEmpty()).isTrue();
    }
    assertThat(Diagram.of(topology).dot()).startsWith("digraph");
  }
}
