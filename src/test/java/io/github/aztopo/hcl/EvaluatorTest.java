package io.github.aztopo.hcl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Contents;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.LimitException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Expressions whose results were recorded from Terraform, and what aztopo adds: unknowns. */
class EvaluatorTest {
  private static final Scope SCOPE =
      Scope.EMPTY
          .with("pet", Text.hole(Cause.unread("pet"), Text.Filling.NAME))
          .with("four", Text.hole(Cause.unread("four"), new Text.Filling(4, 4, true)))
          .with("data", Unknown.of(Cause.unread("data")));

  @Test
  void resultsAreThoseRecordedFromTerraform() throws IOException {
    List<String> expressions = Results.chosen();

    assertThat(Results.transcript(expressions, Lists.transform(expressions, Results::of)))
        .isEqualTo(Files.readString(Path.of("src/test/resources/golden/hcl/results.txt")));
  }

  private static String shown(String expression) {
    Value value = Results.evaluate(expression, SCOPE);
    return value.holds(Contents.UNKNOWN)
        ? "?"
        : Holes.display(Results.json(value)).replaceAll("#\\p{XDigit}+", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          "rg-${pet}" -> "rg-{pet}"
          "rg-${data.a["b"]}" -> "rg-{data.a.b}"
          format("%s-%02d", pet, 1) -> "{pet}-01"
          upper("rg-${pet}") -> "RG-{upper(pet)}"
          replace("a-${pet}", "-", "") -> "a{replace(pet)}"
          replace("a-${pet}", "-b", "") -> ?
          substr(join("-", compact(["", "rg", four])), 0, 90) -> "rg-{four}"
          substr("web-${pet}", 0, 3) -> "web"
          substr("web-${pet}", 0, 9) -> "web-{substr(pet)}"
          length("a${four}") -> 5
          length(pet) -> ?
          split("/", "/a/${pet}/b")[3] -> "b"
          split("-", "a-${pet}-b") -> ?
          "a-${pet}" == "a-${pet}" -> true
          "a-${pet}" == "b-${four}" -> false
          "a-${pet}" == "a-b" -> ?
          md5(pet) == md5(pet) -> true
          md5("a${pet}") == md5("b${pet}") -> ?
          timestamp() == timestamp() -> ?
          provider::azurerm::parse_resource_id("a") -> ?
          coalesce(pet, "b") -> "{pet}"
          coalesce(data, "b") -> ?
          data == null -> ?
          data.on && false -> false
          data.on ? "a" : "a" -> "a"
          data.on ? "a" : "b" -> ?
          try({a = data, b = 1}, {}).b -> 1
          try({a = data.a, b = 1}, {b = 2}).b -> ?
          try(regex("x", pet), "a") == try(regex("x", pet), "b") -> ?
          can(data.a) -> ?
          {(pet) = 1}[pet] -> 1
          lookup({(pet) = 1}, "a", 2) -> ?
          lookup({"a${pet}" = 1}, "b", 2) -> 2
          tolist(toset(["${pet}-b", "${pet}-a"]))[0] -> "{pet}-a"
          tolist(toset([pet, "m"]))[0] -> ?
          length(toset([pet, "m"])) -> ?
          contains(toset([pet, "m"]), "m") -> true
          [for k, v in {(pet) = 1, m = 2} : v][0] -> ?
          length([for v in [1, 2] : v if data]) -> ?
          flatten([data, [1]]) -> ?
          """)
  void onlyWhatHoldsHoweverUnknownsTurnOutIsKnown(String expression, String result) {
    assertThat(shown(expression)).isEqualTo(result);
  }

  @Test
  void aDerivedHoleShowsNoKnownOperand() {
    assertThat(shown("\"a${sha1(\"CANARY${pet}\")}\"")).isEqualTo("\"a{sha1(pet)}\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "try(format(\"%999999999s\", 1), 1)",
        "indent(99999999, \"\\n\")",
        "setproduct(range(1000), range(1000), range(1000))",
        "[for a in [range(1000)] : [for b in [[for i in a : a]] : [for i in a : b]]]"
      })
  void aSmallExpressionCannotAskForMuch(String expression) {
    assertThatThrownBy(() -> Results.evaluate(expression, SCOPE))
        .isInstanceOf(LimitException.class);
  }
}
