package io.github.aztopo.terraform.read;

import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.io.ByteSource;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.value.Source;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StateFormatTest {
  private static final String IP = "'id': 'NET/publicIPAddresses/ip'";

  private static Topology read(JsonNode json) {
    return TerraformJson.read(Source.of("state", json.toString()));
  }

  private static JsonNode recorded(String name, String file) throws IOException {
    return new ObjectMapper().readTree(Cases.recorded(name, file).toFile());
  }

  private static JsonNode reversed(JsonNode json) {
    if (json.isArray()) {
      ArrayNode copy = JsonNodeFactory.instance.arrayNode();
      json.forEach(element -> copy.add(reversed(element)));
      return copy;
    }
    ObjectNode copy = JsonNodeFactory.instance.objectNode();
    ImmutableList.copyOf(json.fieldNames())
        .reverse()
        .forEach(name -> copy.set(name, reversed(json.get(name))));
    return json.isObject() ? copy : json;
  }

  @ParameterizedTest
  @ValueSource(strings = {"state.json", "terraform.tfstate", "plan.json"})
  void theOrderOfKeysDoesNotMatter(String file) throws IOException {
    Topology usual = read(recorded("counted", file));
    Topology backwards = read(reversed(recorded("counted", file)));

    assertThat(backwards).isEqualTo(usual);
    assertThat(Lists.transform(backwards.resources(), Resource::origin))
        .isEqualTo(Lists.transform(usual.resources(), Resource::origin));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE"})
  void aRedirectFromPowerShellReads(String charset) throws IOException {
    JsonNode state = recorded("tiers", "state.json");
    byte[] saved = ("\uFEFF" + state + "\r\n").getBytes(Charset.forName(charset));

    assertThat(TerraformJson.read(new Source("state", ByteSource.wrap(saved))))
        .isEqualTo(read(state));
  }

  @Test
  void aResourceTakesTheKeyOfTheNearestModuleThatHasOne() {
    PublicIp ip =
        States.of(
                "{'module': 'module.a[\\'far\\'].module.b[\\'n.e]a\\\\\\'r\\'].module.c[0]', 'mode': 'managed', 'type': 'azurerm_public_ip',"
                    + " 'name': 'ip', 'instances': [{'index_key': 0, 'attributes': {"
                    + IP
                    + "}}]}")
            .get(PUBLIC_IP, "ip");

    assertThat(ip.key()).contains("n.e]a\"r");
    assertThat(ip.origin().orElseThrow())
        .hasToString(
            "module.a[\"far\"].module.b[\"n.e]a\\\"r\"].module.c[0].azurerm_public_ip.ip[0]");
    assertThat(ip.origin().orElseThrow().file()).contains("state");
  }

  @Test
  void aDeposedObjectIsLeftOutAndATaintedOneIsNot() {
    Topology topology =
        States.of(
            "{'mode': 'managed', 'type': 'azurerm_public_ip', 'name': 'ip', 'instances': ["
                + "{'deposed': '00000001', 'attributes': {'id': 'NET/publicIPAddresses/old'}},"
                + "{'status': 'tainted', 'attributes': {"
                + IP
                + "}}]}");

    assertThat(topology.all(PUBLIC_IP)).extracting(PublicIp::name).containsExactly("ip");
    assertThat(topology.warnings())
        .singleElement()
        .asString()
        .startsWith("azurerm_public_ip.ip has a deposed object");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'version': 4, 'resources': [{'mode': 'managed', 'type': 'azurerm_public_ip', 'name': 'ip', 'instances': [{'attributes': {ATTRIBUTES}, 'sensitive_attributes': [[{'type': 'get_attr', 'value': 'tags'}, {'type': 'index', 'value': {'value': 'token', 'type': 'string'}}]]}]}]}",
        "{'format_version': '1.0', 'values': {'root_module': {'resources': [{'mode': 'managed', 'type': 'azurerm_public_ip', 'name': 'ip', 'values': {ATTRIBUTES}, 'sensitive_values': {'id': true, 'tags': {'token': true}}}]}}}",
        "{'format_version': '1.2', 'resource_changes': [{'mode': 'managed', 'type': 'azurerm_public_ip', 'name': 'ip', 'change': {'actions': ['update'], 'after': {ATTRIBUTES}, 'after_sensitive': {'id': true, 'tags': {'token': true}}}}]}"
      })
  void aSensitiveTagIsUnknown(String json) {
    PublicIp ip =
        States.read(json.replace("ATTRIBUTES", IP + ", 'tags': {'open': 'yes', 'token': 'CANARY'}"))
            .get(PUBLIC_IP, "ip");

    assertThat(ip.tags()).isEqualTo(Map.of("open", "yes"));
    assertThat(ip.knows("tags")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'format_version': '1.0'}",
        "{'version': 4, 'resources': []}",
        "{'format_version': '1.2', 'planned_values': {'root_module': {}}}"
      })
  void aStateOrPlanWithNothingInItIsAnEmptyTopology(String json) {
    assertThat(States.read(json).resources()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                                | The file is empty
          {'version': 4, 'resources': [{'type': 'CANARY     | the file is truncated
          {'version': 4, 'outputs': {'a': CANARY}}          | not valid JSON
          {'version': 4} {'version': 4}                     | More follows the end of the JSON
          {'version': 3, 'modules': []}                     | not a version 4 state
          {'format_version': '2.0'}                         | Upgrade aztopo
          {'serial': 1, 'encrypted_data': 'CANARY'}         | tofu show -json
          {'name': 'CANARY'}                                | no Terraform state or plan
          {'version': 4, 'resources': 'CANARY'}             | Terraform writes a list here
          {'version': 4, 'resources': [{'instances': [{}]}]} | has no type or no name
          {'format_version': '1.2', 'errored': true}        | Terraform failed while making this plan
          {'format_version': '1.2', 'planned_values': {'root_module': {'resources': [{}]}}} | lost its resource_changes
          """)
  void whatCannotBeReadGetsItsCause(String json, String message) {
    assertThatThrownBy(() -> States.read(json))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("state")
        .hasMessageContaining(message)
        .hasMessageNotContaining("CANARY");
  }

  @ParameterizedTest
  @CsvSource({
    "zones, terraform.tfstate",
    "traffic, state.json",
    "zones, plan.json",
    "counted, plan.json"
  })
  void aValueOfTheWrongShapeGivesAResultOrAnInputException(String name, String file)
      throws IOException {
    JsonNode original = recorded(name, file);
    JsonNode wrong =
        new ObjectMapper()
            .readTree(
                "[null, true, 7, 1e99, 99999999999, \"\", \" \", \"/a/b\", [], [null], [[1]], {}, {\"a\": []}]");
    List<ObjectNode> objects = new ArrayList<>();
    collect(original, objects);
    Random random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 400; i++) {
      ObjectNode object = objects.get(random.nextInt(objects.size()));
      String field = ImmutableList.copyOf(object.fieldNames()).get(random.nextInt(object.size()));
      JsonNode was = object.replace(field, wrong.get(random.nextInt(wrong.size())));
      try {
        assertThat(read(original).resources().toString()).doesNotContain("CANARY");
      } catch (InputException e) {
        refused++;
      }
      object.set(field, was);
    }
    assertThat(refused).isPositive();
  }

  private static void collect(JsonNode json, List<ObjectNode> objects) {
    if (json instanceof ObjectNode object && !object.isEmpty()) {
      objects.add(object);
    }
    json.forEach(child -> collect(child, objects));
  }
}
