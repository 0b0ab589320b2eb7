package io.github.aztopo.hcl;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterables;
import io.github.aztopo.testing.Golden;
import io.github.aztopo.testing.TerraformWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Terraform gives the same value, type or error for each expression. No provider runs. */
@Tag("conformance")
class OracleConformanceTest {
  private static final int GENERATED = Integer.getInteger("oracle.count", 6000);
  private static final long SEED = Long.getLong("oracle.seed", 1);

  @TempDir Path root;

  @Test
  void theRecordedResultsAreTerraforms() throws IOException {
    List<String> expressions = Results.chosen();

    Golden.assertMatches("hcl/results.txt", Results.transcript(expressions, ask(expressions)));
  }

  @Test
  void generatedExpressionsAgree() throws IOException {
    List<String> expressions =
        Stream.generate(new RandomExpressions(SEED)::next).limit(GENERATED).distinct().toList();
    List<String> expected = ask(expressions);

    List<String> differences = new ArrayList<>();
    int unknown = 0;
    for (int i = 0; i < expressions.size(); i++) {
      String actual = Results.of(expressions.get(i));
      if (actual.equals(Results.UNKNOWN)) {
        unknown++;
      } else if (!actual.equals(expected.get(i))) {
        differences.add(
            "\n"
                + expressions.get(i)
                + "\n  terraform "
                + expected.get(i)
                + "\n  aztopo    "
                + actual);
      }
    }
    differences.sort(Comparator.comparing(String::length));
    assertThat(String.join("", Iterables.limit(differences, 40)))
        .as("%s differ", differences.size())
        .isEmpty();
    assertThat(unknown).as("infinities and folded YAML").isLessThan(expressions.size() / 50);
    assertThat(Collections.frequency(expected, Results.ERROR)).isBetween(1, expected.size() / 3);
  }

  /** Evaluates them all in one plan, whose JSON has each output's type. */
  private List<String> ask(List<String> expressions) throws IOException {
    TerraformWorkspace workspace = new TerraformWorkspace(root);
    try (Stream<Path> files = Files.walk(Results.DIRECTORY.resolve("files"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        workspace.write(Results.DIRECTORY.relativize(file).toString(), Files.readString(file));
      }
    }
    String all =
        expressions.stream()
            .map(one -> "try([for v in [" + one + "] : [jsonencode(v), v]][0], [\"\", null])")
            .collect(Collectors.joining(",\n"));
    JsonNode output =
        new ObjectMapper()
            .readTree(
                workspace
                    .write("main.tf", "output \"all\" {\nvalue = [" + all + "]\n}\n")
                    .planJson())
            .at("/planned_values/outputs/all");
    List<String> results = new ArrayList<>();
    for (int i = 0; i < expressions.size(); i++) {
      String json = output.at("/value/" + i + "/0").asText();
      results.add(
          json.isEmpty()
              ? Results.ERROR
              : json + " : " + spell(output.at("/type/1/" + i + "/1/1")));
    }
    return results;
  }

  private static String spell(JsonNode type) {
    List<String> members = new ArrayList<>();
    if (type.isObject()) {
      type.properties().forEach(one -> members.add(one.getKey() + ":" + spell(one.getValue())));
      return "{" + String.join(",", members) + "}";
    }
    type.forEach(member -> members.add(spell(member)));
    return type.isArray() ? "[" + String.join(",", members) + "]" : type.asText();
  }
}
