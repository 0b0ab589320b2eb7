package io.github.aztopo.hcl.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.ByteSource;
import io.github.aztopo.value.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxTest {
  private static Body parse(String text) {
    return Body.parse(Source.of("main.tf", text));
  }

  @Test
  void blocksKeepTheirLabelsPlacesAndText() {
    Body file =
        parse(
            """
            \ufeff# note
            /* two
            lines */ resource "a" b {
              name = "x\\u00e9$${y}"
              inner { on = azurerm.hub }
            }
            """
                .replace("\n", "\r\n"));

    Block block = file.blocks("resource").get(0);
    assertThat(block.labels()).containsExactly("a", "b");
    assertThat(block.place()).hasToString("main.tf:3");
    assertThat(block.body().argument("name").flatMap(Expression::literal)).contains("x\u00e9${y}");
    Block inner = block.body().blocks("inner").get(0);
    assertThat(inner.source()).hasToString("inner { on = azurerm.hub }");
    assertThat(inner.body().argument("on").orElseThrow().names()).containsExactly("azurerm", "hub");
  }

  @Test
  void anIndentedHeredocLosesTheSharedIndentation() {
    assertThat(parse("a = <<-EOT\n    one\n\n      two\n  EOT\n").argument("a").orElseThrow())
        .extracting(value -> value.literal().orElseThrow())
        .isEqualTo("one\n\n  two\n");
  }

  @Test
  void theReaderSaysWhichJsonPropertiesAreBlocks() {
    String json = "{\"//\": 1, \"x\": 2,\n\"resource\": {\"a\": {\"b\": [{\"n\": \"v\"}, {}]}}}";
    Body file =
        Body.parse(Source.of("main.tf.json", json))
            .withBlocks(name -> name.equals("resource") ? 2 : Body.NOT_A_BLOCK);

    assertThat(file.arguments()).extracting(Argument::name).containsExactly("x");
    assertThat(file.blocks()).hasSize(2);
    assertThat(file.blocks().get(0).labels()).containsExactly("a", "b");
    assertThat(file.blocks().get(0).place()).hasToString("main.tf.json:2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a {;b = 1          | main.tf:1: This block is never closed.
          a = 1;a = 2        | main.tf:2: a is already set on line 1.
          a = 1, b = 2       | main.tf:1: Expected a line break
          a = "x;"           | main.tf:1: This string is not closed
          a = "C:\\dir"      | main.tf:1: This is no valid escape.
          a = 'x'            | Strings go in double quotes.
          a = [1 2]          | Expected ] or a comma
          a = "%{if b}x"     | End it with %{ endif }.
          a = "%{endfor}"    | This endfor matches no open directive.
          a = <<E;x          | This heredoc is never closed.
          a = 1e99999999999  | more than 1000 digits
          ;<<<<<<< HEAD      | main.tf:2: Expected an argument or a block. Resolve the merge conflict.
          """)
  void aMistakeIsNamedAtItsLine(String lines, String message) {
    assertThatThrownBy(() -> parse(lines.replace(';', '\n'))).hasMessageContaining(message);
  }

  @Test
  void otherEncodingsPassOnlyInComments() {
    assertThat(Body.parse(bytes("# caf\u00e9\na = 1".getBytes(ISO_8859_1))).arguments()).hasSize(1);
    assertThatThrownBy(() -> Body.parse(bytes("a = \"caf\u00e9\"".getBytes(ISO_8859_1))))
        .hasMessageContaining("Save the file as UTF-8");
    assertThatThrownBy(() -> Body.parse(bytes("a = 1".getBytes(UTF_16))))
        .hasMessageContaining("Save the file as UTF-8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[", "(", "-", "1+", "a.", "f(", "\"${"})
  void nestingIsLimited(String opening) {
    assertThatThrownBy(() -> parse("a = " + opening.repeat(10_000)))
        .hasMessageContaining("nests more than 200 levels deep");
  }

  private static Source bytes(byte[] content) {
    return new Source("main.tf", ByteSource.wrap(content));
  }
}
