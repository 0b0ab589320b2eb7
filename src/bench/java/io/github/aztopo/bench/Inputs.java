package io.github.aztopo.bench;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.aztopo.Topologies;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.LargeState;
import io.github.aztopo.testing.TerraformWorkspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Input files for an estate of so many VMs, fifty to a load balancer. Each is written once. */
record Inputs(int vms) {
  static final Path DIRECTORY = Path.of("target", "bench", "inputs");

  interface Content {
    void write(Path file) throws IOException;
  }

  int loadBalancers() {
    return Math.max(1, vms / 50);
  }

  Path state() {
    return file("state.json", file -> LargeState.write(file, vms, loadBalancers()));
  }

  /** The same VMs behind one load balancer, which is more than Azure allows past 5,000. */
  Path onePoolState() {
    return file("one-pool.json", file -> LargeState.write(file, vms, 1));
  }

  /** Copies of the tiers state, with six VMs each, and a resource group and prefixes of its own. */
  Path estates() {
    return file("estates.json", this::writeEstates);
  }

  /** An ARM template with two copy loops for each fifty VMs. */
  Path template() {
    String service =
        """
        {"type": "Microsoft.Network/networkInterfaces", "apiVersion": "2023-09-01", "location": "eastus",
         "name": "[concat('SERVICE-', copyIndex(), '-nic')]", "copy": {"name": "SERVICE-nics", "count": COUNT},
         "properties": {"ipConfigurations": [{"name": "ip", "properties": {"subnet":
           {"id": "[resourceId('Microsoft.Network/virtualNetworks/subnets', 'vnet', 'app')]"}}}]}},
        {"type": "Microsoft.Compute/virtualMachines", "apiVersion": "2023-09-01", "location": "eastus",
         "name": "[concat('SERVICE-', copyIndex())]", "copy": {"name": "SERVICE-vms", "count": COUNT},
         "properties": {"networkProfile": {"networkInterfaces": [{"id":
           "[resourceId('Microsoft.Network/networkInterfaces', concat('SERVICE-', copyIndex(), '-nic'))]"}]}}}
        """
            .replace("COUNT", String.valueOf(vms / loadBalancers()));
    String header =
        """
        {"$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
         "contentVersion": "1.0.0.0", "resources": [
        """;
    return file(
        "template.json",
        file ->
            Files.writeString(
                file,
                IntStream.range(0, loadBalancers())
                    .mapToObj(n -> service.replace("SERVICE", "svc" + n))
                    .collect(Collectors.joining(",", header, "]}"))));
  }

  /** A plan that changes nothing, less the copies of the state that aztopo passes over. */
  Path plan() {
    return file("plan.json", this::writePlan);
  }

  /** The recorded REST bodies of the tiers case, repeated as in {@link LargeState}. */
  Path azure() {
    return file("arm.json", this::writeAzure);
  }

  Path document() {
    return file(
        "document.yaml",
        file -> Files.writeString(file, TopologyDocument.toYaml(Topologies.read(state()))));
  }

  /** The configuration of the tiers case, with that many machines in place of its own. */
  Path directory() {
    String machines =
        """
        locals {
          machines = {
            for n in flatten([for a in range(ceil(VMS / 1000)) : range(a * 1000, min(VMS, a * 1000 + 1000))]) :
            "app_node${n}" => { role = "app-poc", number = n, nics = { nic1 = { stem = "app-poc", subnet = "app" } } }
          }
        }
        """;
    return file(
        "directory",
        directory ->
            new TerraformWorkspace(directory)
                .withCase("tiers")
                .write("machines_override.tf", machines.replace("VMS", String.valueOf(vms))));
  }

  /** A document of counted groups. */
  Path layouts() {
    StringBuilder groups = new StringBuilder();
    for (int n = 0; n < loadBalancers(); n++) {
      groups.append(
          "  svc"
              + n
              + ": {count: "
              + vms / loadBalancers()
              + ", zones: [1, 2, 3], subnet: app}\n");
    }
    String header =
        "version: 1\ndefaults: {resourceGroup: rg, region: eastus}\nnetworks: {vnet: {prefixes: 10.0.0.0/8, subnets: {app: 10.0.0.0/14}}}\n";
    return file("layouts.yaml", file -> Files.writeString(file, header + "vmGroups:\n" + groups));
  }

  Path file(String name, Content content) {
    Path file = DIRECTORY.resolve(vms + "-" + name);
    try {
      if (Files.notExists(file)) {
        Path draft = Files.createDirectories(DIRECTORY).resolve("draft-" + name);
        content.write(draft);
        Files.move(draft, file);
      }
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeEstates(Path file) throws IOException {
    String list =
        new ObjectMapper()
            .readTree(Cases.recorded("tiers", "state.json").toFile())
            .at("/values/root_module/resources")
            .toString();
    Pattern ownNames =
        Pattern.compile(
            "(?<=[\"/])(app|db|service|test)(?=[-_\"\\\\])|(?<=\\.|\"name\":\")(rg|vnet)(?=\")");
    String estate = ownNames.matcher(list.substring(1, list.length() - 1)).replaceAll("$0NUMBER");
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("{\"format_version\":\"1.0\",\"values\":{\"root_module\":{\"resources\":[");
      for (int n = 0; n * 6 < vms; n++) {
        out.write((n == 0 ? "" : ",") + estate.replace("NUMBER", String.valueOf(n)));
      }
      out.write("]}}}");
    }
  }

  private void writePlan(Path file) throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    try (JsonParser state = mapper.createParser(state().toFile());
        Writer out = Files.newBufferedWriter(file)) {
      while (state.nextToken() != JsonToken.START_ARRAY) {}
      out.write(
          "{\"format_version\":\"1.2\",\"terraform_version\":\"1.15.5\",\"planned_values\":{},\"resource_changes\":[");
      for (String separator = ""; state.nextToken() == JsonToken.START_OBJECT; separator = ",") {
        ObjectNode resource = mapper.readTree(state);
        ObjectNode change = resource.putObject("change");
        change.putArray("actions").add("no-op");
        change.set("after", resource.remove("values"));
        change.putObject("after_unknown");
        change.set("after_sensitive", resource.remove("sensitive_values"));
        out.write(separator + resource);
      }
      out.write("]}");
    }
  }

  private void writeAzure(Path file) throws IOException {
    Map<String, String> recorded = new HashMap<>();
    new ObjectMapper()
        .readTree(Cases.recorded("tiers", "arm.json").toFile())
        .forEach(body -> recorded.put(body.get("name").asText(), body.toString()));
    try (Writer out = Files.newBufferedWriter(file)) {
      for (int n = 0; n < loadBalancers(); n++) {
        String service = "svc" + n;
        UnaryOperator<String> body =
            name ->
                recorded
                    .get(name)
                    .replace("test-rg", service + "-rg")
                    .replace("app-lb", service + "-lb");
        out.write((n == 0 ? "[" : ",") + body.apply("poc-vnet") + "," + body.apply("app-lb"));
        for (int i = 0; i < vms / loadBalancers(); i++) {
          out.write(
              ("," + body.apply("app-poc-1-nic") + "," + body.apply("app-poc-1"))
                  .replace("app-poc-1", service + "-" + i));
        }
      }
      out.write("]");
    }
  }
}
