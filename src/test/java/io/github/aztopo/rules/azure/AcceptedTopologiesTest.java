package io.github.aztopo.rules.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.aztopo.arm.export.AzureJson;
import io.github.aztopo.model.Topology;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Azure really accepted these recordings, so any error on one is a fault of the rule. */
@Tag("conformance")
class AcceptedTopologiesTest {
  private static final Path ACCEPTED = Path.of("..", "shared", "corpus", "arm-rest");

  @BeforeAll
  static void needsTheCorpus() {
    assumeTrue(Files.isDirectory(ACCEPTED));
  }

  static List<Path> recordings() throws IOException {
    try (Stream<Path> files = Files.walk(ACCEPTED)) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void nothingThatAzureAcceptedIsAnError(Path file) {
    Topology topology = AzureJson.read(List.of(Source.of(file)));

    assertThat(topology.resources()).isNotEmpty();
    AzureRules.all().check(topology);
  }
}
