package io.github.aztopo.terraform.read;

import io.github.aztopo.model.Topology;
import io.github.aztopo.value.Source;

/** Small states, typed with single quotes and with short forms for the start of an ID. */
final class States {
  private States() {}

  static Topology read(String json) {
    return TerraformJson.read(
        Source.of(
            "state",
            json.replace('\'', '"')
                .replace("NET/", "/subscriptions/s/resourceGroups/rg/providers/Microsoft.Network/")
                .replace(
                    "COMPUTE/",
                    "/subscriptions/s/resourceGroups/rg/providers/Microsoft.Compute/")));
  }

  /** A state file. */
  static Topology of(String... resources) {
    return read("{'version': 4, 'resources': [" + String.join(",", resources) + "]}");
  }

  /** A plan, with the resources of its configuration and its changes. */
  static Topology plan(String configuration, String... changes) {
    return read(
        "{'format_version': '1.2', 'resource_changes': ["
            + String.join(",", changes)
            + "], 'configuration': {'root_module': {'resources': ["
            + configuration
            + "]}}}");
  }

  static String planned(String type, String name, String after, String unknown) {
    return "{'mode': 'managed', 'type': 'azurerm_"
        + type
        + "', 'name': '"
        + name
        + "', 'change': {'actions': ['create'], 'after': {"
        + after
        + "}, 'after_unknown': {"
        + unknown
        + "}}}";
  }

  static String managed(String type, String attributes) {
    return resource("managed", type, attributes);
  }

  static String data(String type, String attributes) {
    return resource("data", type, attributes);
  }

  private static String resource(String mode, String type, String attributes) {
    return "{'mode': '"
        + mode
        + "', 'type': 'azurerm_"
        + type
        + "', 'name': 'this', 'instances': [{'attributes': {"
        + attributes
        + "}}]}";
  }
}
