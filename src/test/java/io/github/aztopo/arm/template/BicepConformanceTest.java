package io.github.aztopo.arm.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.github.aztopo.Topologies;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.model.Topology;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.TerraformWorkspace;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real Bicep evaluates a parameters file with Azure's own engine, and so is the oracle. */
@Tag("conformance")
class BicepConformanceTest {
  private static final List<String> TEXTS =
      List.of(
          "''",
          "'a'",
          "'A'",
          "'web-01'",
          "'Web_2.b'",
          "' b a '",
          "'a,b,,c'",
          "'10'",
          "'9'",
          "'é€ß'",
          "'a/b?c=d&e'",
          "'\"\\n'");
  private static final List<String> ORDERED_TEXTS = TEXTS.subList(0, 9);
  private static final List<String> NUMBERS =
      List.of("0", "1", "2", "7", "-7", "255", "4000000000");
  private static final List<String> COUNTS = List.of("-1", "0", "1", "2", "9");
  private static final List<String> ARRAYS =
      List.of(
          "[]",
          "[1, 2, 2, 7]",
          "[7, 0]",
          "['a', 'A', 'web-01']",
          "[{ a: 1 }, [1], null, 'a', true]");
  private static final List<String> OBJECTS =
      List.of(
          "{}",
          "{ a: 1, B: 'x' }",
          "{ b: 'x', c: { d: [1], e: 1 } }",
          "{ c: { d: [2], f: null }, A: 1, '10': 0, '9': 1, a_b: 2 }");

  /**
   * In each, T is any text, S one that has an order, N a number, C a count, A an array and O an
   * object.
   */
  private static final List<String> CALLS =
      Splitter.on('\n')
          .omitEmptyStrings()
          .splitToList(
              """
      concat(#T, #T, #N, true)
      concat(#A, #A)
      format('{0}-{1}{{{2}}}', #T, #N, true)
      format('{0:D3} {0:x} {0:X4} {0:N0} {0:F1} {0:000} {0,5} {1,-4}.', #C, #T)
      string(#T)
      [string(#A), string(#O), string(#N), string(false)]
      [toLower(#T), toUpper(#T), trim(#T)]
      [startsWith(#T, #T), endsWith(#T, #T), contains(#T, #T)]
      [indexOf(#T, #T), lastIndexOf(#T, 'A'), lastIndexOf(#T, #T)]
      [indexOf(#A, #N), lastIndexOf(#A, #N), indexOf(#A, #T)]
      [contains(#A, #T), contains(#A, #N), contains(#O, #T)]
      [take(#T, #C), skip(#T, #C), take(#A, #C), skip(#A, #C)]
      [first(#T), last(#T), first(#A), last(#A)]
      [length(#T), length(#A), length(#O), empty(#T), empty(#A), empty(#O), empty(null)]
      [split(#T, ','), split(#T, ['-', ' ', '.']), split(#T, 'a')]
      [substring('abcdef', 2), substring('abcdef', 1, 3), substring(#T, 0, 0)]
      [replace(#T, 'a', #T), padLeft(#T, 5, '0'), padLeft(#N, 3)]
      join(split(#T, ','), #T)
      [uniqueString(#T), uniqueString(#T, #T, #T), guid(#T, #T)]
      [base64(#T), base64ToString(base64(#T)), base64ToJson(base64(string(#O)))]
      [dataUri(#T), dataUriToString(dataUri(#T))]
      [uriComponent(#T), uriComponentToString(uriComponent(#T)), uriComponent('~!*()_+')]
      [uri('https://a.invalid/b/c.json?x=1', 'd/e.json'), uri('https://a.invalid', 'd'), uri('https://a.invalid/b/', '../d'), uri('https://a.invalid/b/', '/d'), uri('https://a.invalid/b/c', '.'), uri('https://a.invalid/b/c', '')]
      [json(string(#A)), json('null'), json('{"a": 1.5}'), json('"x"')]
      [#N + #N, #N - #N, #C * #N, #N / 2, #N % 3, int('12'), int(#N)]
      [min(#N, #N), max(#N, #N, #N), min([3, 1]), range(#C, 3)]
      [#N < #N, #N <= #N, #N > #N, #N >= #N]
      [#S < #S, #S <= #S, #S > #S, #S >= #S]
      [#T == #T, #T =~ #T, #A == #A, #O == #O, { a: 1 } == { A: 1 }, any(1) == any('1')]
      [bool('TRUE'), bool(#C), !true, true && false, false || true, null ?? #T, #N > 1 ? 'a' : 'b']
      [union(#A, #A), intersection(#A, #A), flatten([#A, #A]), array(#T), array(#A)]
      [union(#O, #O), intersection(#O, #O), shallowMerge([#O, #O])]
      [items(#O), objectKeys(#O)]
      [any(#O).?c.d, any(#A)[?1], any(null).?a]
      [map(#A, (x, i) => [x, i]), filter(#A, x => x != #N), reduce(#A, '', (s, x, i) => '${s}${i}')]
      [sort([3, #N, 1, #N], (a, b) => a < b), sort([#S, #S, #S], (a, b) => a > b)]
      [toObject(['a', 'b'], x => x, x => #N), groupBy(['ab', 'b', 'ac'], x => first(x)), mapValues(#O, x => [x])]
      [parseCidr('10.1.2.3/20'), parseCidr('10.0.0.0/31'), parseCidr('10.0.0.1/32'), parseCidr('fd00:1::/48')]
      [cidrSubnet('10.1.0.0/16', 24, 255), cidrSubnet('fd00::/48', 64, 17), cidrHost('10.0.1.0/24', 253), cidrHost('fd00::/64', 9)]
      [dateTimeFromEpoch(86400), dateTimeToEpoch('2020-02-29T01:02:03Z')]
      [dateTimeAdd('2020-02-28T01:02:03Z', 'P2DT3H'), dateTimeAdd('2020-02-28T01:02:03Z', '-PT90M')]
      """);

  private final BicepCompiler bicep =
      new BicepCompiler(TerraformWorkspace.tool("bicep").toString());

  @TempDir Path folder;

  @Test
  void pureFunctionsGiveWhatBicepGives() throws IOException {
    Map<String, String> expressions = generate(new Random(1));
    StringBuilder object = new StringBuilder("{\n");
    expressions.forEach(
        (key, expression) -> object.append(key).append(": ").append(expression).append('\n'));
    // As an output each expression is compiled for us to evaluate, and as a parameter Bicep
    // evaluates it.
    Files.writeString(
        folder.resolve("main.bicep"),
        "param expected object\noutput actual object = " + object + "}\n");
    Path file =
        Files.writeString(
            folder.resolve("main.bicepparam"),
            "using 'main.bicep'\nparam expected = " + object + "}\n");

    BicepCompiler.Parameters compiled = bicep.parameters(file);
    Deployment deployment = Evaluate.start(compiled.template().orElseThrow());
    Place place = deployment.scope().at(compiled.values());
    Node expected = compiled.values().at("parameters", "expected", "value");
    Value actual = Evaluate.output(deployment, "actual");
    SoftAssertions softly = new SoftAssertions();
    expressions.forEach(
        (key, expression) ->
            softly
                .assertThat(Evaluate.json(Accessors.get(actual, new Text(key), place), deployment))
                .as(expression)
                .isEqualTo(Evaluate.json(JsonValues.literal(expected.get(key)), deployment)));
    softly.assertAll();
  }

  private static Map<String, String> generate(Random random) {
    Map<String, List<String>> pools =
        Map.of(
            "T", TEXTS, "S", ORDERED_TEXTS, "N", NUMBERS, "C", COUNTS, "A", ARRAYS, "O", OBJECTS);
    Map<String, String> expressions = new LinkedHashMap<>();
    for (String call : CALLS) {
      for (int i = 0; i < (call.contains("#") ? 20 : 1); i++) {
        expressions.put(
            "c" + expressions.size(),
            Pattern.compile("#(.)")
                .matcher(call)
                .replaceAll(
                    slot -> {
                      List<String> pool = pools.get(slot.group(1));
                      // any() keeps the compiler from working the call out itself.
                      return Matcher.quoteReplacement(
                          "any(" + pool.get(random.nextInt(pool.size())) + ")");
                    }));
      }
    }
    return expressions;
  }

  @Test
  void theTiersCaseInBicepIsTheTiersCaseInTerraform() {
    Topology terraform = Topologies.read(Cases.recorded("tiers", "state.json"));
    Templates templates = new Templates(bicep);
    Path file = Path.of("examples", "templates", "tiers.bicepparam");
    templates.offer(Source.of(file), Optional.of(file));
    templates.resourceGroup("test-rg");
    Topology compiled = templates.read(Optional.empty()).get(0);

    assertThat(compiled.resources()).hasSameSizeAs(terraform.resources());
    assertThat(TopologyDiff.between(terraform, compiled).isEmpty())
        .as("%s", TopologyDiff.between(terraform, compiled))
        .isTrue();
    assertThat(compiled.resources().get(0).origin().orElseThrow()).hasToString(file.toString());
  }

  @Test
  void theCompiledExampleIsCurrent() {
    Path examples = Path.of("examples", "templates");
    assertThat(Evaluate.deployed(examples.resolve("tiers.bicep"), new Templates(bicep)))
        .isEqualTo(Evaluate.deployed(examples.resolve("tiers.json"), new Templates()));
  }

  @Test
  void aCompilerErrorGivesItsPlaceAndNoValue() throws IOException {
    Path file = Files.writeString(folder.resolve("main.bicep"), "\nparam port int = 'CANARY'\n");
    assertThatThrownBy(() -> bicep.template(file))
        .hasMessageContaining("main.bicep(2,")
        .hasMessageNotContaining("CANARY");
  }

  @Test
  void aSecretWithoutItsQuotesIsNotRepeated(@TempDir Path files) throws IOException {
    Files.writeString(files.resolve("main.bicep"), "@secure()\nparam password string\n");
    Path file =
        Files.writeString(
            files.resolve("main.bicepparam"), "using 'main.bicep'\nparam password = CANARY\n");

    assertThatThrownBy(() -> bicep.parameters(file))
        .hasMessageContaining("main.bicepparam(2,18)")
        .hasMessageNotContaining("CANARY");
  }
}
