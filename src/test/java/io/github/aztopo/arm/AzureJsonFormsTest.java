package io.github.aztopo.arm;

import static io.github.aztopo.arm.Exports.SHOP;
import static io.github.aztopo.arm.Exports.read;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.collect.Streams;
import com.google.common.io.ByteSource;
import io.github.aztopo.analysis.AttributeChange;
import io.github.aztopo.analysis.ResourceChange;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.arm.export.AzureJson;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Topology;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shapes in which Azure's JSON arrives, and what is refused. */
class AzureJsonFormsTest {
  private static final JsonNode RESOURCES = Exports.tree(SHOP);
  private static final Topology EXPECTED = read(SHOP);

  static Stream<String> sameResources() {
    ObjectNode table = Exports.table(RESOURCES);
    return Stream.of(
        "{\"value\": " + RESOURCES + ", \"nextLink\": null}",
        "[{\"value\": " + RESOURCES + "}, {\"value\": []}]",
        "{\"count\": 9, \"data\": " + RESOURCES + ", \"skip_token\": null, \"total_records\": 9}",
        "{\"totalRecords\": 9, \"data\": " + table + ", \"resultTruncated\": \"false\"}",
        "{\"data\": {\"rows\": "
            + table.get("rows")
            + ", \"columns\": "
            + table.get("columns")
            + "}}",
        Streams.stream(RESOURCES).map(JsonNode::toString).collect(joining("\r\n")),
        Exports.flattened(RESOURCES).toString());
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("sameResources")
  void everyWrappingReadsAlike(String json) {
    assertThat(read(json)).isEqualTo(EXPECTED);
    assertThat(read(json).warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsPowerShellsEncodings(String charset) {
    byte[] bytes = ("\ufeff" + RESOURCES).getBytes(Charset.forName(charset));
    assertThat(AzureJson.read(List.of(new Source("a.json", ByteSource.wrap(bytes)))))
        .isEqualTo(EXPECTED);
  }

  @Test
  void letterCaseMattersOnlyInValuesThatAzureKeeps() {
    TopologyDiff diff =
        TopologyDiff.between(
            EXPECTED,
            read(
                Ascii.toUpperCase(RESOURCES.toString())
                    .replace(":TRUE", ":true")
                    .replace(":FALSE", ":false")));

    assertThat(diff.toString()).endsWith("0 added, 3 changed, 0 removed.");
    assertThat(diff.changed())
        .flatExtracting(ResourceChange::attributes)
        .extracting(AttributeChange::attribute)
        .containsExactly("tags.ENV", "path", "monitor.headers.HOST");
  }

  @Test
  void aPageWithANextPageIsIncomplete() {
    assertThat(
            read("{\"value\": [], \"nextLink\": \"https://example.com/?token=CANARY\"}").warnings())
        .containsExactly(
            "1.json:1: This page has a next page. Unless that is among the inputs, the topology is incomplete.");
    assertThat(read("{\"data\": [], \"resultTruncated\": \"true\"}").warnings())
        .singleElement()
        .asString()
        .contains("incomplete");
  }

  @Test
  void aQueryIsIncompleteUntilAllItsPagesAreGiven() {
    String first =
        "{\"data\": [" + RESOURCES.get(0) + "], \"skip_token\": \"t\", \"total_records\": 2}";
    String last =
        "{\"data\": [" + RESOURCES.get(1) + "], \"skip_token\": null, \"total_records\": 2}";

    assertThat(read(first, last).warnings()).isEmpty();
    for (Topology partial : List.of(read(first), read(last), read(first, first))) {
      assertThat(partial.warnings())
          .singleElement()
          .asString()
          .contains("1 of the 2", "incomplete");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"$schema": "https://example.com/deploymentTemplate.json#", "resources": []} | ARM template
          {"contentVersion": "1.0.0.0", "parameters": {"password": "CANARY"}}          | ARM template
          {"error": {"code": "AuthorizationFailed", "message": "CANARY"}}              | (AuthorizationFailed)
          {"name": "app", "dependencies": {}}                                          | its fields are name, dependencies
          {}                                                                           | not an Azure resource
          [{"id": "1234", "name": "a subscription"}]                                   | not an Azure resource
          ["CANARY"]                                                                   | a single value
          {"data": {"password": "CANARY"}}                                             | neither a list nor a table
          {"data": {"columns": [{"name": "id"}], "rows": [[1, 2]]}}                    | 2 values for 1 columns
          [{"id": "NET/loadBalancers/lb", "sku": {"name": "Basic"}, "properties": null}] | az resource list
          {"Id": "NET/loadBalancers/lb", "ResourceGroupName": "shop", "Probes": []}    | PowerShell object
          {"id": "NET/loadBalancers/lb", "properties": "@{adminPassword=CANARY}"}      | -Depth 100
          {"id": "NET/networkInterfaces/n", "ipConfigurations": ["CANARY"]}            | -Depth 100
          {"id": "NET/networkInterfaces/n/ipConfigurations/a", "primary": true}        | only as part of its NIC
          {"id": "NET/loadBalancers/lb/", "probes": []}                                | not a well-formed Azure ID
          {"id": "NET/loadBalancers/lb/probes/p", "port": "http"}                      | must be a whole number
          {"id": "NET/loadBalancers/lb", "properties": {"probes": [{"name": "p"}]}}    | has no "port"
          {"id": "NET/virtualNetworks/v/subnets/s", "addressPrefix": "10.0.0/24"}      | 10.0.0
          {"id": "NET/virtualNetworks/v", "id": "NET/virtualNetworks/w"}               | given twice
          [{"id": "NET/virtualNetworks/v", "key": "CANARY                              | truncated
          """)
  void refusesWithThePlaceAndTheCause(String json, String cause) {
    assertThatThrownBy(() -> read(json))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("1.json:1")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("CANARY");
  }

  @Test
  void refusesAnObjectTooLargeToHold() {
    assertThatThrownBy(() -> read("{\"a\": [" + "null,".repeat(3_000_000) + "null]}"))
        .hasMessageContaining("far more than any Azure resource");
  }

  @Property(seed = "5", tries = 1500)
  void anyDamagedValueGivesAResultOrAnInputException(
      @ForAll @IntRange(max = 100_000) int position, @ForAll @IntRange(max = 100) int damage)
      throws IOException {
    JsonNode copy = RESOURCES.deepCopy();
    List<Map.Entry<String, JsonNode>> fields = new ArrayList<>();
    collectFields(copy, fields);
    JsonNode junk =
        Exports.MAPPER.readTree(
            """
            [null, "", " ", "/", "(unknown)", "/providers/", "/subscriptions/s", -1, 1e99, true, [], [null], [[]], {},
             {"id": "x"}, [{"id": "/"}], "NET/loadBalancers/(unknown)", "NET/networkInterfaces/n/ipConfigurations/a"]""");
    fields.get(position % fields.size()).setValue(junk.get(damage % junk.size()));
    try {
      read(copy);
    } catch (InputException e) {
      assertThat(e).hasMessageContaining("1.json:1").hasMessageNotContaining("CANARY");
    }
  }

  private static void collectFields(JsonNode node, List<Map.Entry<String, JsonNode>> fields) {
    fields.addAll(node.properties());
    node.forEach(child -> collectFields(child, fields));
  }
}
