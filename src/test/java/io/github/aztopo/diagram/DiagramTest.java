package io.github.aztopo.diagram;

import static io.github.aztopo.mapping.MappingRule.sharedPrefix;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.VM;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.mapping.Associations;
import io.github.aztopo.mapping.Mapping;
import io.github.aztopo.model.External;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.rules.Subject;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.Estate;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DiagramTest {
  private static Report finding(Topology topology, Ref<?>... resources) {
    List<Finding> findings = new ArrayList<>();
    for (Ref<?> resource : resources) {
      findings.add(
          new Finding(
              "my-rule",
              Severity.ERROR,
              Subject.of(topology, resource),
              "Bad.",
              "",
              Optional.empty()));
    }
    return Report.of(List.of(), findings, List.of());
  }

  @Test
  void tiersWithItsUnmatchedVms() throws IOException {
    Topology topology = TerraformJson.read(Source.of(Cases.recorded("tiers", "state.json")));
    Associations associations = Mapping.of(sharedPrefix()).derive(topology);

    Topology wired = topology.with(associations);
    Diagram diagram =
        Diagram.of(wired)
            .marking(AzureRules.all().evaluate(wired))
            .markingUnmatched(associations.unmatchedVms());
    String mermaid = diagram.mermaid();
    String dot = diagram.dot();

    assertThat(mermaid)
        .startsWith("flowchart LR\n")
        .contains(
            "subgraph frame_app[\"app (10.0.1.0/24)\"]",
            "frontend_app_fip -->|\"TCP 22\"| pool_app_address_pool\n",
            "pool_app_address_pool --> machine_app_poc_2\n",
            "pool_db_address_pool -->|\"db-nic-1-1-nic\"| machine_db_poc_1\n",
            "class machine_service_poc_1,machine_service_poc_2 marked_unmatched\n")
        .doesNotContain("> machine_service", "CANARY");
    assertThat(Files.readString(Path.of("docs", "diagrams.md")))
        .contains("```mermaid\n" + mermaid + "```");
    assertThat(dot)
        .contains(
            "frontend_app_fip -> pool_app_address_pool [label=\"TCP 22\"]",
            "[label=\"service-poc-1\\nunmatched\"");
  }

  @Test
  void everyKindOfPathIsAnArrow() {
    assertThat(Diagram.of(Samples.everything()).mermaid())
        .contains(
            "profile_shop -->|\"endpoint west, priority 2\"| profile_west\n",
            "profile_west -->|\"endpoint westus, weight 5\"| address_westus_ip\n",
            "profile_shop -->|\"endpoint sorry, priority 3, disabled\"| absent_sorry_example_com\n",
            "address_jump_ip --> machine_jump\n",
            "pool_pool__3 --> frontend_front__2\n",
            "frontend_front__2 -.-|\"outbound\"| pool_pool__2\n",
            "frontend_front__2 -.->|\"NAT TCP 3389\"| absent_westus\n",
            "absent_pool --> machines_workers\n",
            "[\"10.0.1.99<br>IP-based member\"]",
            "[\"spare-nic<br>NIC with no VM\"]");
  }

  @Test
  void aLargePoolFoldsWithItsNatRules() {
    Diagram diagram = Diagram.of(Samples.farms(1, 9).build());

    assertThat(diagram.mermaid())
        .contains(
            "9 VMs<br>from farm0-vm100<br>to farm0-vm108<br>zones 1, 2, 3",
            "NAT TCP 2203 to 22<br>and 5 more")
        .doesNotContain("farm0-vm104");
    assertThat(diagram.foldingAbove(9).mermaid()).contains("farm0-vm104").doesNotContain("9 VMs");
  }

  @Test
  void aMarkedMachineStandsOutOfTheFold() {
    Topology topology = Samples.farms(1, 9).build();
    Report report =
        finding(topology, topology.get(IP_CONFIGURATION, "farm0-vm104-nic/ipconfig1").id());

    assertThat(Diagram.of(topology).marking(report).dot())
        .contains("8 VMs", "farm0-vm104\\nzone 2\\nerror my-rule");
  }

  @Test
  void aFindingOnAnyResourceIsShown() {
    Topology topology = Samples.everything();

    for (Resource resource : topology.resources()) {
      assertThat(Diagram.of(topology).marking(finding(topology, resource.id())).mermaid())
          .as("%s", resource.id())
          .contains("error my-rule")
          .doesNotContain("note_topology");
    }
    assertThat(
            Diagram.of(topology).marking(finding(topology, Ref.parse(VM, "other/gone"))).mermaid())
        .contains("note_topology[\"error my-rule\"]");
  }

  @Test
  void mermaidKeepsWhatIsMarkedAndSaysWhatItLeavesOut() {
    Topology topology = Samples.farms(300, 2).build();
    Diagram diagram =
        Diagram.of(topology).marking(finding(topology, topology.get(POOL, "farm99/pool").id()));

    String mermaid = diagram.mermaid();

    assertThat(mermaid.length()).isBetween(45_000, 50_000);
    assertThat(mermaid)
        .contains("error my-rule", "from farm99-vm100", "of 1201 nodes are left out");
    assertThat(diagram.dot()).contains("farm98-vm101").doesNotContain("left out");
  }

  @Test
  void mermaidHasAtMostFiveHundredEdges() {
    long edges =
        Diagram.of(Samples.mesh(30)).mermaid().lines().filter(line -> line.contains("-->")).count();

    assertThat(edges).isBetween(450L, 500L);
  }

  @Test
  void unknownReferencesAreNotTakenForOneThing() {
    Estate estate = new Estate();
    for (String name : List.of("a", "b")) {
      estate.add(
          LoadBalancer.named(name)
              .addFrontend(Frontend.named(name).publicIp(Ref.unknown(PUBLIC_IP))));
    }

    assertThat(Diagram.of(estate.build()).mermaid())
        .contains(
            "public IP, known after apply",
            "absent_unknown --> frontend_a",
            "absent_unknown__2 --> frontend_b");
  }

  @Test
  void namesThatDifferOnlyInPunctuationStayApart() {
    Estate estate = new Estate().vm("a-1", "eastus").vm("a.1", "eastus").vm("a_1_2", "eastus");

    assertThat(Diagram.of(estate.build()).mermaid())
        .contains("machine_a_1[\"a-1\"]", "machine_a_1__2[\"a.1\"]", "machine_a_1_2[\"a_1_2\"]");
  }

  @Test
  void aLabelIsOneLineOfBoundedPrintableText() {
    Estate estate = new Estate().vm("a\nb\u0000<\"\\" + "x".repeat(900) + "z", "eastus");
    Diagram diagram = Diagram.of(estate.build());

    assertThat(diagram.mermaid())
        .contains("a#65533;b#65533;#60;#34;#92;#8203;xx", "x...x", "xz\"]")
        .hasSizeLessThan(900);
    assertThat(diagram.dot()).contains("a\ufffdb\ufffd<\\\"\\\\xx");
  }

  @Test
  void anEmptyTopologySaysSo() {
    assertThat(Diagram.of(Topology.builder().build()).mermaid()).contains("no network resources");
  }

  @Test
  void aFrameOutsideTheInputIsDashed() {
    Diagram diagram =
        Diagram.of(
            Cases.network()
                .add(new External(Ref.parse(ResourceType.SUBNET, "far/hub/mgmt"), Optional.empty()))
                .add(Nic.named("n").inSubnet("mgmt"))
                .add(Vm.named("jump").addNic("n"))
                .build());

    assertThat(diagram.dot().lines().filter(line -> line.contains("dashed")))
        .hasSize(2)
        .allMatch(line -> line.contains("outside the input"));
    assertThat(diagram.mermaid())
        .contains(
            "classDef absent_subnets fill:#eef2f6,stroke-dasharray:4,",
            "class frame_mgmt absent_subnets",
            "class frame_hub absent_networks");
  }
}
