package io.github.aztopo;

import static io.github.aztopo.mapping.MappingRule.sharedPrefix;
import static io.github.aztopo.rules.RuleLanguage.haveAtLeastMembers;
import static io.github.aztopo.rules.RuleLanguage.pools;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.analysis.Outage;
import io.github.aztopo.analysis.SinglePoints;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.document.RandomTopologies;
import io.github.aztopo.mapping.Reconciliation;
import io.github.aztopo.model.AztopoModule;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.testing.Cases;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** Topologies and results in a user's own mapper. */
class JacksonTest {
  private static final ObjectMapper JACKSON_2 =
      new ObjectMapper().registerModule(new AztopoModule());
  private static final JsonMapper JACKSON_3 = JsonMapper.builder().build();

  private final Topology before = Topologies.read(Cases.recorded("tiers", "state.json"));
  private final Reconciliation change = sharedPrefix().reconcile(before);

  /** The value's JSON, which is the same from both. */
  private static JsonNode json(Object value) throws IOException {
    JsonNode json = JACKSON_2.readTree(JACKSON_2.writeValueAsString(value));
    assertThat(JACKSON_2.readTree(JACKSON_3.writeValueAsString(value))).isEqualTo(json);
    return json;
  }

  @Test
  void aTopologyIsReadBackWithoutAnyModule() throws IOException {
    for (int seed = 0; seed < 5; seed++) {
      Topology topology = RandomTopologies.of(seed);
      String json = json(topology).toString();

      assertThat(JACKSON_3.readValue(json, Topology.class)).isEqualTo(topology);
      assertThat(new ObjectMapper().readValue(json, Topology.class)).isEqualTo(topology);
    }
  }

  @Test
  void everyResourceIsWritten() throws IOException {
    Topology topology = RandomTopologies.of(1);

    assertThat(json(topology.resources()).findValues("id"))
        .hasSizeGreaterThanOrEqualTo(topology.resources().size());
  }

  @Test
  void associationsAndReconciliationsAreWritten() throws IOException {
    assertThat(json(sharedPrefix().derive(before)).at("/0/pool").asText())
        .endsWith("/app-address-pool");
    assertThat(json(change).fieldNames())
        .toIterable()
        .containsExactly("toAdd", "toRemove", "emptiedPools");
  }

  @Test
  void aReportIsWritten() throws IOException {
    RuleSet rules =
        RuleSet.of(pools().should(haveAtLeastMembers(3)).withId("three"), AzureRules.all());

    JsonNode report = json(rules.evaluate(change.topology()));

    assertThat(report.fieldNames()).toIterable().containsExactly("rules", "findings", "notChecked");
    assertThat(report.at("/rules/0").asText()).isEqualTo("three");
    assertThat(report.at("/findings/0/subject/name").asText()).isEqualTo("app-lb/app-address-pool");
  }

  @Test
  void aDiffIsWritten() throws IOException {
    Topology after = Topologies.read(Path.of("examples/documents/tiers.yaml"));

    assertThat(json(TopologyDiff.between(before, after)).get("addedAssociations")).hasSize(4);
    assertThat(
            json(TopologyDiff.between(change.topology(), before))
                .at("/warnings/0/message")
                .asText())
        .isNotEmpty();
  }

  @Test
  void outagesAreWritten() throws IOException {
    JsonNode outage = json(Outage.of(change.topology(), Failure.vm("app-poc-1")));

    assertThat(outage.at("/failures/0/name").asText()).isEqualTo("app-poc-1");
    assertThat(outage.get("degraded")).isNotEmpty();
    assertThat(json(SinglePoints.of(change.topology())).get("all")).isNotEmpty();
  }
}
