package io.github.aztopo.diagram;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.Topologies;
import io.github.aztopo.arm.export.AzureJson;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.TerraformWorkspace;
import io.github.aztopo.value.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.NodeList;

/** Real Graphviz and real Mermaid draw each diagram, and show each label as it was written. */
@Tag("conformance")
class DiagramConformanceTest {
  private static final Path CORPUS = Path.of("..", "shared", "corpus", "arm-rest");
  private static final String RENDER_MERMAID =
      "src/test/resources/io/github/aztopo/diagram/render-mermaid.mjs";

  @TempDir Path directory;

  /** The lines of text in each picture. */
  private interface Renderer {
    List<List<String>> render(List<Diagram> diagrams) throws Exception;
  }

  private Renderer renderer(String name) {
    return name.equals("graphviz") ? this::graphviz : this::mermaid;
  }

  private List<List<String>> graphviz(List<Diagram> diagrams) throws Exception {
    List<List<String>> pictures = new ArrayList<>();
    Path output = directory.resolve("picture.svg");
    for (Diagram diagram : diagrams) {
      Path file = Files.writeString(directory.resolve("diagram.dot"), diagram.dot());
      run(
          List.of(
              TerraformWorkspace.tool("dot").toString(),
              "-Tsvg_inline",
              "-o" + output,
              file.toString()));
      NodeList texts =
          DocumentBuilderFactory.newInstance()
              .newDocumentBuilder()
              .parse(output.toFile())
              .getElementsByTagName("text");
      pictures.add(
          IntStream.range(0, texts.getLength())
              .mapToObj(i -> texts.item(i).getTextContent())
              .toList());
    }
    return pictures;
  }

  private List<List<String>> mermaid(List<Diagram> diagrams) throws Exception {
    List<String> files = new ArrayList<>();
    for (Diagram diagram : diagrams) {
      files.add(
          Files.writeString(directory.resolve(files.size() + ".mmd"), diagram.mermaid())
              .toString());
    }
    String packages =
        TerraformWorkspace.tool("dot")
            .getParent()
            .resolveSibling("mermaid")
            .toAbsolutePath()
            .toString();
    run(Lists.newArrayList(Iterables.concat(List.of("node", RENDER_MERMAID, packages), files)));
    List<List<String>> pictures = new ArrayList<>();
    for (String file : files) {
      pictures.add(Files.readAllLines(Path.of(file + ".txt")));
    }
    return pictures;
  }

  private static void run(List<String> command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).as("warnings").isEmpty();
    assertThat(process.onExit().join().exitValue()).isZero();
  }

  private void assertDrawn(String tool, List<Topology> topologies) throws Exception {
    List<List<String>> pictures =
        renderer(tool)
            .render(
                Lists.transform(
                    topologies,
                    topology ->
                        Diagram.of(topology)
                            .marking(AzureRules.all().evaluate(topology))
                            .foldingAbove(100)));
    for (int i = 0; i < pictures.size(); i++) {
      Topology topology = topologies.get(i);
      List<String> names =
          Stream.of(
                  ResourceType.VM,
                  ResourceType.PUBLIC_IP,
                  ResourceType.PROFILE,
                  ResourceType.SUBNET,
                  ResourceType.POOL)
              .flatMap(type -> topology.all(type).stream().map(Resource::name))
              .toList();
      String text = String.join("\n", pictures.get(i));
      assertThat(text).isNotBlank();
      assertThat(names).allMatch(text::contains);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"graphviz", "mermaid"})
  void theCasesAreDrawn(String tool) throws Exception {
    List<Topology> topologies = new ArrayList<>(List.of(Samples.everything()));
    topologies.add(Topologies.read(Path.of("examples/documents/hub-and-spoke.yaml")));
    for (String name : Cases.NAMES) {
      topologies.add(TerraformJson.read(Source.of(Cases.recorded(name, "state.json"))));
      topologies.add(TerraformJson.read(Source.of(Cases.recorded(name, "plan.json"))));
    }

    assertDrawn(tool, topologies);
  }

  @ParameterizedTest
  @ValueSource(strings = {"graphviz", "mermaid"})
  void theCorpusIsDrawn(String tool) throws Exception {
    assumeTrue(Files.isDirectory(CORPUS));
    try (Stream<Path> files = Files.list(CORPUS)) {
      assertDrawn(
          tool,
          files
              .filter(Files::isRegularFile)
              .sorted()
              .map(file -> AzureJson.read(List.of(Source.of(file))))
              .toList());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"graphviz", "mermaid"})
  void hostileLabelsStayText(String tool) throws Exception {
    List<String> lines = renderer(tool).render(List.of(Diagram.of(Samples.hostile()))).get(0);

    for (int i = 0; i < Samples.HOSTILE.size(); i++) {
      String text = Samples.HOSTILE.get(i);
      assertThat(lines)
          .contains(text, "endpoint e" + i + ", " + text, text.replace("/", "") + " (10.0.0.0/8)");
    }
  }

  @Test
  void mermaidAcceptsWhatIsCutToItsLimits() throws Exception {
    assertThat(
            mermaid(
                List.of(Diagram.of(Samples.farms(300, 2).build()), Diagram.of(Samples.mesh(30)))))
        .allSatisfy(lines -> assertThat(lines).contains("to stay within Mermaid's limits."));
  }
}
