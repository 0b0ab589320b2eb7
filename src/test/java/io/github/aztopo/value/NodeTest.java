package io.github.aztopo.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonToken;
import com.google.common.collect.Maps;
import com.google.common.io.ByteSource;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Sku;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeTest {
  private static Node read(String text) {
    return Node.read(Source.of("f", text));
  }

  private static Node read(byte[] bytes) {
    return Node.read(new Source("f", ByteSource.wrap(bytes)));
  }

  private static void assertFails(ThrowingCallable call, String start) {
    assertThatThrownBy(call).isInstanceOf(InputException.class).hasMessageStartingWith(start);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NO", "010", "1.10", "1e3", "0x1F", "2024-01-01", "12:30", "on", "1_000"})
  void scalarsStayAsTyped(String text) {
    assertThat(read("a: " + text).get("a").text()).isEqualTo(text);
  }

  @Test
  void jsonNumbersStayAsTyped() {
    assertThat(read("{\"a\": 1.10}").get("a").text()).isEqualTo("1.10");
  }

  @Test
  void scalarsConvertWhenAsked() {
    Node node = read("{port: '22', padded: 010, flag: Yes, sku: standardv2, zones: 1, none: ~}");
    assertThat(node.get("port").integer()).isEqualTo(22);
    assertThat(node.get("padded").integer()).isEqualTo(10);
    assertThat(read("a: 22.0").get("a").integer()).isEqualTo(22);
    assertThat(node.get("flag").bool()).isTrue();
    assertThat(node.get("sku").constant(Sku.class)).isEqualTo(Sku.STANDARD_V2);
    assertThat(node.get("zones").list()).extracting(Node::text).containsExactly("1");
    assertThat(node.find("none")).isEmpty();
  }

  @Test
  void accessorsSayWhereAndWhat() {
    Node probe = read("\nprobe:\n  prot: 1.5\n  big: 99999999999\n").get("probe");
    assertFails(() -> probe.get("port"), "f:2: \"probe\" needs a value for \"port\".");
    assertFails(
        () -> probe.only("port", "big"),
        "f:3: \"probe\" has no field \"prot\". Did you mean port?");
    assertFails(
        () -> probe.get("prot").integer(), "f:3: \"prot\" must be a whole number, but is \"1.5\".");
    assertFails(() -> probe.get("big").integer(), "f:4: \"big\" must be a whole number up to 2147");
    assertFails(() -> probe.get("prot").bool(), "f:3: \"prot\" must be true or false");
    assertFails(() -> probe.get("prot").constant(Sku.class), "f:3: \"prot\" must be one of Basic,");
    assertFails(() -> probe.get("prot").entries(), "f:3: \"prot\" must be a map");
    assertFails(() -> probe.get("prot").parse(Cidr::parse), "f:3: ");
    assertFails(probe::text, "f:2: \"probe\" must be a single value, but is a map.");
  }

  @Test
  void ownFieldsBeatMergedOnesAndEarlierMergesBeatLater() {
    Node merged = read("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}").get("c");
    assertThat(Maps.transformValues(merged.entries(), Node::text))
        .isEqualTo(Map.of("x", "3", "y", "1", "z", "2"));
  }

  @Test
  void malformedFilesAreLocatedErrors() {
    assertFails(() -> read("a: 1\nb: 2\na: 3"), "f:3: \"a\" is given twice, here and on line 1.");
    assertFails(() -> read("{\"a\": 1,\n\"a\": 2}"), "f:2: \"a\" is given twice");
    assertFails(() -> read("a: 1\n---\nb: 2"), "f:3: A second YAML document");
    assertFails(() -> read("{\"a\": 1}\n{}"), "f:2: A second JSON value");
    assertFails(() -> read("a:\n\tb: 1"), "f:2: YAML does not allow a tab");
    assertFails(() -> read("a: [1\nb: 2"), "f:2: This is not valid YAML");
    assertThatThrownBy(() -> read("a:\u00a01\nb: 2"))
        .hasMessageContaining("Line 1 has a no-break space");
    assertFails(() -> read("a: &a [*a]"), "f:1: An alias here names no anchor");
    assertFails(() -> read("a: !include b"), "f:1: A YAML tag such as !include is not supported");
    assertFails(() -> read("{x}-lb: 1"), "f:1: A name must be text");
    assertFails(() -> read("a: \"\\UFFFFFFFF\""), "f:1: This is not valid YAML");
    assertFails(() -> read("a: \0"), "f: The file holds the control character U+0000");
    assertFails(() -> read("a: é!".getBytes(ISO_8859_1)), "f: This is not UTF-8 text.");
  }

  @Test
  void emptyDocumentsDoNotCount() {
    assertThat(read("# nothing\n").isNull()).isTrue();
    assertThat(read("---\na: 1\n---\n").get("a").integer()).isEqualTo(1);
  }

  @Test
  void nestingLinesAndAliasExpansionAreLimited() {
    assertFails(() -> read("a: " + "[".repeat(100_000)), "f:1: The YAML nests deeper than 200");
    assertFails(() -> read("\n#" + "x".repeat(2_000_000)), "f:2: This line of YAML is over");
    StringBuilder wide = new StringBuilder("a0: &a0 [x, x]\n");
    StringBuilder deep = new StringBuilder("a0: &a0 [x]\n");
    for (int i = 1; i < 300; i++) {
      wide.append("a" + i + ": &a" + i + " [*a" + (i - 1) + ", *a" + (i - 1) + "]\n");
      deep.append("a" + i + ": &a" + i + " [*a" + (i - 1) + "]\n");
    }
    assertThatThrownBy(() -> read(wide.toString())).hasMessageContaining("Aliases expand to more");
    assertThatThrownBy(() -> read(deep.toString())).hasMessageContaining("nests deeper");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void byteOrderMarksAndWindowsLineEndsChangeNothing(String encoding) {
    for (String text : List.of("# note\r\na: é\r\n", "{\r\n\t\"a\": \"é\"}\r\n")) {
      Node a = read(("\uFEFF" + text).getBytes(Charset.forName(encoding))).get("a");
      assertThat(a.text()).isEqualTo("é");
      assertThat(a.origin()).hasToString("f:2");
    }
  }

  @Test
  void aFileOfSeveralMegabytesReads() {
    String item = "a😀".repeat(33);
    assertThat(read(("- " + item + "\n").repeat(50_000)).list())
        .hasSize(50_000)
        .allMatch(node -> node.text().equals(item));
  }

  @Test
  void valuesCanBeTakenOneAtATimeFromAStream() {
    Source source = Source.of("f", "[{\"n\": 1},\n{\"n\": 2}]");
    List<String> seen =
        Json.read(
            source,
            parser -> {
              List<String> places = new ArrayList<>();
              parser.nextToken();
              while (parser.nextToken() != JsonToken.END_ARRAY) {
                Node node = Node.read(source, parser);
                places.add(node.origin() + "=" + node.get("n").integer());
              }
              return places;
            });
    assertThat(seen).containsExactly("f:1=1", "f:2=2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "password = \"hunter2\"",
        "password = \"hunter2: x\"",
        "p = \"hunter2: x\"\np = \"hunter2: x\"",
        "\"hunter2\"",
        "a: *hunter2",
        "a: &hunter2 x\nb: *c",
        "a: !hunter2",
        "a: !hunter2!x y",
        "a: \"\\Uhunter22\"",
        "a: !<%hunter2> x",
        "%hunter2 [\na: ["
      })
  void noErrorQuotesAFileOfAnotherKind(String text) {
    assertThatThrownBy(() -> read(text).only("a", "b"))
        .isInstanceOf(InputException.class)
        .hasMessageNotContaining("hunter");
  }

  @Test
  void anUnknownValueKeepsItsCauseAndPlace() {
    Node port = Node.unknown(Origin.ofLine("main.tf", 7), "It depends on var.port.");
    Node probe = Node.ofMap(Origin.ofLine("main.tf", 5), Map.of("port", port));

    Node found = probe.at("port", "deeper");

    assertThat(found.isUnknown()).isTrue();
    assertThat(found.cause()).isEqualTo("It depends on var.port.");
    assertFails(found::integer, "main.tf:7: \"port\" must be a whole number, but is unknown.");
    assertThat(probe.at("path", "deeper").isNull()).isTrue();
  }

  @Test
  void aFilterDropsFieldsAtAnyDepthAndScalarsKeepTheirJsonType() {
    Source source =
        Source.of("f", "{\"a\": [{\"secret\": {}, \"n\": 1.50, \"t\": \"1\", \"b\": true}]}");
    Node.Filter noSecrets =
        new Node.Filter() {
          @Override
          public Node.@Nullable Filter inside(String field) {
            return field.equals("secret") ? null : this;
          }
        };

    Node item =
        Json.read(
            source,
            parser -> {
              parser.nextToken();
              return Node.read(source, parser, noSecrets).get("a").list().get(0);
            });

    assertThat(Maps.transformValues(item.entries(), Node::text))
        .isEqualTo(Map.of("n", "1.50", "t", "1", "b", "true"));
    assertThat(item.entries().values()).map(Node::isNumber).containsExactly(true, false, false);
    assertThat(item.entries().values()).map(Node::isBoolean).containsExactly(false, false, true);
  }
}
