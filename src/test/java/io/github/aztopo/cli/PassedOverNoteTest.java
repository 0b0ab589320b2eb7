package io.github.aztopo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PassedOverNoteTest {
  private static final String STATE =
      """
      {"version": 4, "serial": 1, "resources": [
        {"mode": "managed", "type": "azurerm_virtual_hub", "name": "a", "instances": [{"index_key": 0}, {"index_key": 1}]},
        {"mode": "managed", "type": "azurerm_resource_group", "name": "a", "instances": [{}]},
        {"mode": "data", "type": "azurerm_virtual_wan", "name": "a", "instances": [{}]},
        {"mode": "managed", "type": "azapi_resource", "name": "a",
         "instances": [{"attributes": {"type": "Microsoft.Network/networkManagers@2024-01-01"}}]}]}
      """;

  @Test
  void theNoteAndTheJsonCountInstancesOfNetworkTypesOnly() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    Main.run(
        new ByteArrayInputStream(STATE.getBytes(UTF_8)),
        out,
        err,
        "check",
        "-",
        "--format",
        "json");

    assertThat(err.toString(UTF_8).lines())
        .contains(
            "note: passed over, as not modelled: 2 azurerm_virtual_hub, 1 microsoft.network/networkmanagers");
    assertThat(new ObjectMapper().readTree(out.toByteArray()).get("passedOver").toString())
        .isEqualTo(
            "[{\"type\":\"azurerm_virtual_hub\",\"count\":2},{\"type\":\"microsoft.network/networkmanagers\",\"count\":1}]");
  }
}
