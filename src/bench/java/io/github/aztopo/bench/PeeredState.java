package io.github.aztopo.bench;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.ByteSource;
import io.github.aztopo.document.TopologyDocument;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.Topology;
import io.github.aztopo.testing.Cases;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A state of 50 networks, each peered with a hub and its two neighbours. It has 200 subnets, each
 * with a security group of 100 rules and an internal load balancer over its VMs.
 */
final class PeeredState {
  private static final int NETWORKS = 50;
  private static final int SUBNETS = 4;
  private static final int RULES = 100;

  private final ObjectMapper mapper = new ObjectMapper();
  private final Map<String, String> recorded = new HashMap<>();
  private final Random random = new Random(1);
  private final JsonGenerator out;
  private final String prefix;
  private int emitted;

  private PeeredState(JsonGenerator out) throws IOException {
    this.out = out;
    mapper
        .readTree(Cases.recorded("tiers", "state.json").toFile())
        .at("/values/root_module/resources")
        .forEach(it -> recorded.putIfAbsent(it.get("type").asText(), it.get("values").toString()));
    prefix = like("lb").get("id").asText().replaceFirst("loadBalancers/.*", "");
  }

  static void write(Path file, int vms) throws IOException {
    try (JsonGenerator out = new ObjectMapper().createGenerator(Files.newBufferedWriter(file))) {
      out.writeRaw(
          "{\"format_version\":\"1.0\",\"terraform_version\":\"1.15.5\",\"values\":{\"root_module\":{\"resources\":");
      out.writeStartArray();
      PeeredState state = new PeeredState(out);
      for (int n = 0; n < NETWORKS; n++) {
        state.network(n, Math.max(1, vms / NETWORKS / SUBNETS));
      }
      out.writeEndArray();
      out.writeRaw("}}}");
    }
  }

  /** One group of 1,000 rules whose lists of 100 public prefixes overlap, over a public VM. */
  static Topology overlappingRules() {
    Random random = new Random(1);
    StringBuilder rules = new StringBuilder();
    for (int i = 0; i < 1000; i++) {
      Set<String> sources = new TreeSet<>();
      while (sources.size() < 100) {
        int length = 20 + random.nextInt(9);
        sources.add(
            Cidr.parse(
                    "20.%d.%d.%d/%d"
                        .formatted(
                            random.nextInt(16), random.nextInt(256), random.nextInt(256), length))
                .aligned()
                .toString());
      }
      int port = 1 + random.nextInt(5000);
      rules.append(
          "      r%d: {priority: %d, access: %s, sources: %s, destinationPorts: %d-%d}\n"
              .formatted(
                  i,
                  100 + i,
                  random.nextBoolean() ? "Allow" : "Deny",
                  sources,
                  port,
                  port + random.nextInt(3000)));
    }
    String text =
        """
        version: 1
        defaults: {resourceGroup: rg, region: eastus}
        networks: {net: {prefixes: 10.0.0.0/16, subnets: {app: {prefixes: 10.0.0.0/24, securityGroup: nsg}}}}
        publicIps: [ip]
        nics: {nic: {subnet: app, publicIp: ip, securityGroup: nsg}}
        vms: {vm: {nics: nic}}
        securityGroups:
          nsg:
            securityRules:
        """
            + rules;
    return TopologyDocument.read(
            "rules.yaml", ByteSource.wrap(text.getBytes(StandardCharsets.UTF_8)))
        .topology(Optional.empty());
  }

  private ObjectNode like(String type) throws IOException {
    return (ObjectNode)
        mapper.readTree(
            recorded.getOrDefault("azurerm_" + type, "{\"resource_group_name\":\"test-rg\"}"));
  }

  private ObjectNode named(String type, String path) throws IOException {
    return like(type)
        .put("id", prefix + path)
        .put("name", path.substring(path.lastIndexOf('/') + 1));
  }

  private void network(int n, int vms) throws IOException {
    String path = "virtualNetworks/net" + n;
    ObjectNode network = named("virtual_network", path);
    network.putArray("address_space").add("10." + n + ".0.0/16");
    network.putArray("subnet");
    emit("virtual_network", network);
    for (int peer = 0; peer < NETWORKS; peer++) {
      if (peer != n && (peer == 0 || n == 0 || Math.abs(peer - n) == 1)) {
        emit(
            "virtual_network_peering",
            named("virtual_network_peering", path + "/virtualNetworkPeerings/to" + peer)
                .put("virtual_network_name", "net" + n)
                .put("remote_virtual_network_id", prefix + "virtualNetworks/net" + peer)
                .put("allow_virtual_network_access", true));
      }
    }
    for (int s = 0; s < SUBNETS; s++) {
      String name = "svc" + (n * SUBNETS + s);
      ObjectNode subnet =
          named("subnet", path + "/subnets/" + name).put("virtual_network_name", "net" + n);
      subnet.putArray("address_prefixes").add("10.%d.%d.0/22".formatted(n, 4 * s));
      emit("subnet", subnet);
      String id = subnet.get("id").asText();
      String frontend = address(n, s, 0);
      emit("network_security_group", securityGroup(name));
      emit(
          "subnet_network_security_group_association",
          mapper
              .createObjectNode()
              .put("id", id)
              .put("subnet_id", id)
              .put("network_security_group_id", prefix + "networkSecurityGroups/" + name));
      for (String type : List.of("lb", "lb_backend_address_pool", "lb_probe", "lb_rule")) {
        ObjectNode part =
            (ObjectNode) mapper.readTree(like(type).toString().replace("app-lb", name + "-lb"));
        part.path("frontend_ip_configuration")
            .forEach(
                it -> ((ObjectNode) it).put("subnet_id", id).put("private_ip_address", frontend));
        emit(type, part);
      }
      for (int i = 0; i < vms; i++) {
        machine(name, i, id, address(n, s, i + 1));
      }
    }
  }

  private static String address(int network, int subnet, int host) {
    return "10.%d.%d.%d".formatted(network, 4 * subnet + (host + 4) / 256, (host + 4) % 256);
  }

  private void machine(String service, int i, String subnet, String address) throws IOException {
    String name = service + "-" + i;
    ObjectNode nic =
        (ObjectNode)
            mapper.readTree(like("network_interface").toString().replace("app-poc-1", name));
    ObjectNode configuration =
        ((ObjectNode) nic.at("/ip_configuration/0"))
            .put("subnet_id", subnet)
            .put("private_ip_address", address);
    emit("network_interface", nic);
    emit(
        "linux_virtual_machine",
        (ObjectNode)
            mapper.readTree(like("linux_virtual_machine").toString().replace("app-poc-1", name)));
    emit(
        "network_interface_backend_address_pool_association",
        mapper
            .createObjectNode()
            .put("network_interface_id", nic.get("id").asText())
            .put("ip_configuration_name", configuration.get("name").asText())
            .put(
                "backend_address_pool_id",
                like("lb_backend_address_pool")
                    .get("id")
                    .asText()
                    .replace("app-lb", service + "-lb")));
  }

  /** Its rules name whole subnets, single machines, public ranges and the network's tag. */
  private ObjectNode securityGroup(String name) throws IOException {
    ObjectNode group =
        named("network_security_group", "networkSecurityGroups/" + name).put("location", "eastus");
    ArrayNode rules = group.putArray("security_rule");
    for (int i = 0; i < RULES; i++) {
      int network = random.nextInt(NETWORKS);
      int subnet = random.nextInt(SUBNETS);
      String other =
          switch (i % 10) {
            case 0 -> address(network, subnet, 1 + random.nextInt(50));
            case 1 -> "VirtualNetwork";
            case 2, 3 -> "20.%d.%d.0/24".formatted(random.nextInt(256), random.nextInt(256));
            default -> "10.%d.%d.0/22".formatted(network, 4 * subnet);
          };
      boolean inbound = random.nextInt(5) > 0;
      ObjectNode rule =
          rules
              .addObject()
              .put("name", "r" + i)
              .put("description", "")
              .put("priority", 100 + i)
              .put("direction", inbound ? "Inbound" : "Outbound")
              .put("access", random.nextInt(4) > 0 ? "Allow" : "Deny")
              .put("protocol", "Tcp")
              .put("source_port_range", "*")
              .put("destination_port_range", Integer.toString(1000 + random.nextInt(9000)))
              .put("source_address_prefix", inbound ? other : "*")
              .put("destination_address_prefix", inbound ? "*" : other);
      for (String side : List.of("source", "destination")) {
        Stream.of("_port_ranges", "_address_prefixes", "_application_security_group_ids")
            .forEach(list -> rule.putArray(side + list));
      }
    }
    return group;
  }

  private void emit(String type, ObjectNode values) throws IOException {
    int index = emitted++;
    ObjectNode resource =
        mapper
            .createObjectNode()
            .put("address", "azurerm_" + type + ".all[" + index + "]")
            .put("mode", "managed")
            .put("type", "azurerm_" + type)
            .put("name", "all")
            .put("index", index)
            .put("provider_name", "registry.terraform.io/hashicorp/azurerm");
    out.writeTree(resource.set("values", values));
  }
}
