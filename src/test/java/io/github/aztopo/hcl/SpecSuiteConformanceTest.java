package io.github.aztopo.hcl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.aztopo.hcl.functions.Context;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.Limits;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** HashiCorp's tests of HCL: each {@code .hcl} file with its result or errors in a {@code .t}. */
@Tag("conformance")
class SpecSuiteConformanceTest {
  private static final Path SUITE = Path.of("../shared/corpus/hcl-specsuite/tests");

  /** Its error comes from a schema, and its syntax is valid. */
  private static final String NOT_SYNTAX = "unexpected.hcl";

  private static final Scope VARIABLES =
      Scope.EMPTY.with("bar", Text.of("Bar")).with("space_bar", Text.of("  Bar"));

  @TestFactory
  Stream<DynamicTest> everyCase() throws IOException {
    assumeTrue(Files.isDirectory(SUITE));
    try (Stream<Path> files = Files.walk(SUITE)) {
      List<Path> cases =
          files.filter(file -> file.toString().matches(".*\\.hcl(\\.json)?")).sorted().toList();
      assertThat(cases).hasSizeGreaterThan(15);
      return cases.stream()
          .filter(file -> !file.endsWith(NOT_SYNTAX))
          .map(file -> DynamicTest.dynamicTest(file.toString(), () -> check(file)));
    }
  }

  private static void check(Path file) {
    Body expected = Body.parse(Source.of(Path.of(file.toString().replaceAll("\\.hcl.*", ".t"))));
    if (!expected.blocks("diagnostics").isEmpty()) {
      assertThatThrownBy(() -> Body.parse(Source.of(file))).isInstanceOf(InputException.class);
      return;
    }
    Value actual = decode(Body.parse(Source.of(file)));
    if (expected.argument("result").flatMap(Expression::literal).isPresent()) {
      // Its specification gives a constant, provided that the file declares nothing.
      assertThat(Results.json(actual)).isEqualTo("{}");
      return;
    }
    // The specification of a case about blocks takes its one block, named a.
    Value result = file.getParent().endsWith("blocks") ? ((Dictionary) actual).find("a") : actual;
    assertThat(Results.json(result))
        .isEqualTo(
            expected.argument("result").map(value -> Results.json(evaluate(value))).orElse("{}"));
  }

  private static Value evaluate(Expression expression) {
    return Evaluator.strict(new Context(SUITE, new Limits())).evaluate(expression, VARIABLES);
  }

  /** Arguments and blocks become attributes, and a label one more level. */
  private static Value decode(Body body) {
    Map<String, Value> attributes = new HashMap<>();
    body.arguments()
        .forEach(argument -> attributes.put(argument.name(), evaluate(argument.value())));
    Map<String, Map<String, Value>> labelled = new HashMap<>();
    for (Block block : body.blocks()) {
      if (block.labels().isEmpty()) {
        attributes.put(block.type(), decode(block.body()));
      } else {
        labelled
            .computeIfAbsent(block.type(), type -> new HashMap<>())
            .put(block.labels().get(0), decode(block.body()));
      }
    }
    labelled.forEach((type, blocks) -> attributes.put(type, Dictionary.object(blocks)));
    return Dictionary.object(attributes);
  }
}
