package io.github.aztopo.document;

import static io.github.aztopo.document.Documents.*;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.VM;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.AztopoModule;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.Golden;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
  static final Path VERSION_1 = Path.of("src", "test", "resources", "document", "version-1.yaml");

  @Property(tries = 200, seed = "20270102")
  void anyTopologyReadsBackEqual(@ForAll long seed) {
    assertReadsBack(RandomTopologies.of(seed));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tiers", "subnets", "counted", "zones", "traffic"})
  void recordedStatesAndPlansReadBackEqual(String name) {
    for (String file : List.of("state.json", "plan.json")) {
      assertReadsBack(TerraformJson.read(Source.of(Cases.recorded(name, file))));
    }
  }

  /** Users keep these files for years. If this fails, change the code and not the file. */
  @Test
  void versionOneIsReadAndWrittenAsItAlwaysWas() throws IOException {
    Topology topology = TopologyDocument.read(VERSION_1).topology(Optional.empty());

    assertThat(TopologyDocument.toYaml(topology)).isEqualTo(Files.readString(VERSION_1));
    assertThat(topology.get(VM, "010").tags())
        .isEqualTo(Map.of("${a}", "two\nlines", "empty", "", "version", "1.10", "team", "net"));
    assertThat(topology.get(NETWORK, "data").external()).isTrue();
    assertThat(topology.get(NETWORK, "data").region()).isEmpty();
    assertThat(
            Stream.of(
                    "assigned/ipconfig1", "other-rg/twin/ipconfig1", "dual/z", "rg/twin/ipconfig1")
                .map(name -> topology.get(IP_CONFIGURATION, name).subnet().orElseThrow())
                .map(topology::status))
        .containsExactly(
            RefStatus.RESOLVED, RefStatus.EXTERNAL, RefStatus.UNKNOWN, RefStatus.DANGLING);
  }

  /** A stored document leaves these out, so a new default in the model would change its meaning. */
  @Test
  void versionOneKeepsItsDefaults() throws IOException {
    Topology minimal =
        topology(
            HEAD
                + """
                networks: {n: {subnets: s}}
                publicIps: ip
                nics: {n: {ipConfigurations: [a, b]}}
                vms: vm
                loadBalancers:
                  lb:
                    frontends: f
                    pools: {p: {tunnelInterfaces: {identifier: 1, port: 1, type: None}}}
                    probes: {p: {port: 1}}
                    loadBalancingRules: {r: {frontend: f, frontendPort: 7}}
                    natRules: {r: {frontend: f, backendPort: 1}}
                    natPools: {r: {frontend: f, frontendPortStart: 1, frontendPortEnd: 2, backendPort: 1}}
                    outboundRules: {r: {pool: p}}
                scaleSets: {s: {ipConfigurations: {nic: n, name: n}}}
                trafficManagerProfiles: {tm: {routingMethod: Priority, endpoints: e}}
                """);
    StringBuilder defaults = new StringBuilder();
    for (ResourceType<?> type : ResourceType.values()) {
      for (Resource resource : Iterables.limit(minimal.all(type), 1)) {
        JsonNode values =
            new ObjectMapper().registerModule(new AztopoModule()).valueToTree(resource);
        for (Attribute<?, ?> attribute : Shape.of(type).attributes()) {
          JsonNode value = values.path(attribute.name());
          if (value.isValueNode()
              ? attribute.form() == Attribute.Form.DEFAULTED
              : !value.isEmpty()) {
            defaults.append(Format.section(type) + "." + attribute.name() + " " + value + "\n");
          }
        }
      }
    }
    Golden.assertPinned("document/defaults.txt", defaults.toString());
  }

  @Test
  void anEmptyTopologyIsOneLine() {
    assertThat(TopologyDocument.toYaml(Topology.builder().build())).isEqualTo("version: 1\n");
  }

  @Test
  void jsonHasTheSameShape() {
    assertThat(TopologyDocument.toJson(topology(HEAD + "vms: {web: {zone: 1}}")))
        .isEqualTo(
            """
            {
              "version": 1,
              "defaults": {
                "resourceGroup": "rg",
                "region": "eastus"
              },
              "vms": {
                "web": {
                  "zone": "1"
                }
              }
            }
            """);
  }

  static void assertReadsBack(Topology original) {
    for (String text :
        List.of(TopologyDocument.toYaml(original), TopologyDocument.toJson(original))) {
      Topology copy = topology(text);
      assertThat(copy.resources()).containsExactlyElementsOf(original.resources());
      assertThat(copy.associations()).containsExactlyElementsOf(original.associations());
      assertThat(copy).isEqualTo(original);
      assertThat(Lists.transform(copy.resources(), it -> it.id().text() + it.key()))
          .as("spellings and keys, which equality ignores")
          .isEqualTo(Lists.transform(original.resources(), it -> it.id().text() + it.key()));
    }
  }
}
