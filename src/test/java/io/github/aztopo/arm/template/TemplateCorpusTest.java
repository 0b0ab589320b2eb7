package io.github.aztopo.arm.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import io.github.aztopo.Topologies;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Microsoft's quickstart templates and Verified Modules, where a copy of them lies beside the
 * project.
 */
@Tag("conformance")
class TemplateCorpusTest {
  private static final Path ARCHIVE = Path.of("..", "shared", "corpus", "templates.tar.xz");

  @TempDir static Path unpacked;
  private static Path corpus;

  @BeforeAll
  static void unpack() throws IOException, InterruptedException {
    assumeTrue(Files.exists(ARCHIVE));
    assertThat(
            new ProcessBuilder("tar", "-xf", ARCHIVE.toString(), "-C", unpacked.toString())
                .start()
                .waitFor())
        .isZero();
    corpus =
        Files.isDirectory(unpacked.resolve("templates")) ? unpacked.resolve("templates") : unpacked;
  }

  private static Topology read(Path template, Path parameters) {
    Templates templates = new Templates();
    templates.parameters(parameters);
    templates.deploymentName("main");
    return Evaluate.deployed(template, templates);
  }

  private static boolean hasErrors(Topology topology) {
    return AzureRules.all().evaluate(topology).findings().stream()
        .anyMatch(finding -> finding.severity() == Severity.ERROR);
  }

  @Test
  void quickstartsEqualTheirExpansions() throws IOException {
    List<Path> cases =
        MoreFiles.listFiles(corpus).stream()
            .filter(folder -> Files.exists(folder.resolve("azure.json")))
            .toList();
    List<String> different = new ArrayList<>();
    List<String> incomplete = new ArrayList<>();
    List<String> refused = new ArrayList<>();
    for (Path folder : cases) {
      String name = folder.getFileName().toString();
      Topology ours =
          read(folder.resolve("azuredeploy.json"), folder.resolve("azuredeploy.parameters.json"));
      Topology expansion = Topologies.read(folder.resolve("azure.json"));
      if (!TopologyDiff.between(expansion, ours).isEmpty()) {
        different.add(name);
      }
      if (!ids(ours).equals(ids(expansion))) {
        incomplete.add(name);
      }
      if (hasErrors(ours)) {
        refused.add(name);
      }
    }

    assertThat(cases).hasSize(160);
    // The first deploys a subnet again with the prefix that reference() gives, which the expansion
    // lost.
    // The second deploys its NICs again, in a pool, and the expansion kept the earlier request.
    assertThat(different)
        .containsExactlyInAnyOrder("solace-message-router", "sql-alwayson-md-ilb-zones");
    // It hashes a resourceGuid, which Azure assigns, into names. The expansion hashed a
    // placeholder.
    assertThat(incomplete).containsExactly("traffic-manager-application-gateway-demo-setup");

    assertThat(refused).isEmpty();
  }

  private static List<Ref<?>> ids(Topology topology) {
    return topology.resources().stream().<Ref<?>>map(resource -> resource.id()).toList();
  }

  @Test
  void verifiedModulesRead() {
    assertThat(module("virtual-network")).containsExactly("rg/net", "rg/net/a");
    assertThat(module("load-balancer"))
        .containsExactly("rg/lb", "rg/lb/f", "rg/lb/p", "rg/lb/h", "rg/lb/r");
    assertThat(module("virtual-machine")).containsExactly("rg/vm-nic", "rg/vm-nic/i", "rg/vm");
  }

  private static List<String> module(String name) {
    Path folder = corpus.resolve("verified-modules").resolve(name);
    Topology topology = read(folder.resolve("main.json"), folder.resolve("p.json"));
    assertThat(topology.unplaced()).isEmpty();
    assertThat(hasErrors(topology)).isFalse();
    return Lists.transform(ids(topology), Ref::toString);
  }

  @Test
  void hashesEqualThoseRecordedFromBicep() {
    List<Node> vectors = Node.read(Source.of(corpus.resolve("hash-vectors.json"))).list();
    assertThat(vectors)
        .hasSize(200)
        .allSatisfy(
            vector -> {
              String text =
                  String.join("-", Lists.transform(vector.get("arguments").list(), Node::text));
              assertThat(Hashes.uniqueString(text)).isEqualTo(vector.get("uniqueString").text());
              assertThat(Hashes.guid(text)).isEqualTo(vector.get("guid").text());
            });
  }
}
