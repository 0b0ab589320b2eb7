package example;

import static io.github.aztopo.mapping.MappingRule.sharedPrefix;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.aztopo.Topologies;
import io.github.aztopo.mapping.Reconciliation;
import io.github.aztopo.model.AztopoModule;
import io.github.aztopo.model.Topology;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class JacksonTest {
  private final Topology topology =
      Topologies.read(Path.of("../terraform/tiers/recorded/state.json"));

  @Test
  void jackson3NeedsNoModule() {
    JsonMapper mapper = JsonMapper.builder().build();
    Topology copy = mapper.readValue(mapper.writeValueAsString(topology), Topology.class);

    assertEquals(topology, copy);
  }

  @Test
  void resultsAreTheSameInJackson2And3() throws IOException {
    Reconciliation change = sharedPrefix().reconcile(topology);
    Map<String, Object> results =
        Map.of("change", change, "report", CompanyRules.ALL.evaluate(change.topology()));
    ObjectMapper jackson2 = new ObjectMapper().registerModule(new AztopoModule());

    String json = JsonMapper.builder().build().writeValueAsString(results);

    assertEquals(jackson2.readTree(jackson2.writeValueAsString(results)), jackson2.readTree(json));
    assertEquals(4, jackson2.readTree(json).at("/change/toAdd").size());
  }
}
