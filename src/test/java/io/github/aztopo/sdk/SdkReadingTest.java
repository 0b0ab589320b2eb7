package io.github.aztopo.sdk;

import static io.github.aztopo.model.ResourceType.VM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.json.JsonProviders;
import com.azure.json.JsonReader;
import com.azure.resourcemanager.compute.fluent.models.VirtualMachineInner;
import com.azure.resourcemanager.compute.fluent.models.VirtualMachineScaleSetInner;
import com.azure.resourcemanager.network.fluent.models.ApplicationGatewayInner;
import com.azure.resourcemanager.network.fluent.models.LoadBalancerInner;
import com.azure.resourcemanager.network.fluent.models.NetworkInterfaceInner;
import com.azure.resourcemanager.network.fluent.models.PublicIpAddressInner;
import com.azure.resourcemanager.network.fluent.models.VirtualNetworkInner;
import com.azure.resourcemanager.trafficmanager.fluent.models.ProfileInner;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.aztopo.Topologies;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Topology;
import io.github.aztopo.testing.Cases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SdkReadingTest {
  private static final String GROUP = "/subscriptions/s/resourceGroups/g/providers/";

  /** The object that the SDK makes of a response, if it is of one of the types tried here. */
  static Optional<Object> model(JsonNode resource) throws IOException {
    try (JsonReader json = JsonProviders.createReader(resource.toString())) {
      String id = resource.path("id").asText().toLowerCase(Locale.ROOT);
      return Optional.ofNullable(
          switch (id.replaceAll(".*/providers/[^/]+/|/[^/]+$", "")) {
            case "virtualnetworks" -> VirtualNetworkInner.fromJson(json);
            case "publicipaddresses" -> PublicIpAddressInner.fromJson(json);
            case "networkinterfaces" -> NetworkInterfaceInner.fromJson(json);
            case "loadbalancers" -> LoadBalancerInner.fromJson(json);
            case "applicationgateways" -> ApplicationGatewayInner.fromJson(json);
            case "virtualmachines" -> VirtualMachineInner.fromJson(json);
            case "virtualmachinescalesets" -> VirtualMachineScaleSetInner.fromJson(json);
            case "trafficmanagerprofiles" -> ProfileInner.fromJson(json);
            default -> null;
          });
    }
  }

  private static Topology read(String json) throws IOException {
    List<Object> models = new ArrayList<>();
    for (JsonNode resource : new ObjectMapper().readTree(json.replace("@", GROUP))) {
      model(resource).ifPresent(models::add);
    }
    return AzureSdk.read(models);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tiers", "zones", "traffic", "counted"})
  void theSdksObjectsGiveTheSameTopologyAsAzuresJson(String name) throws IOException {
    Path file = Cases.recorded(name, "arm.json");

    assertThat(read(Files.readString(file))).isEqualTo(Topologies.read(file));
  }

  @Test
  void readOnlyPropertiesAreKept() throws IOException {
    Topology topology =
        read(
            """
            [{"id": "@Microsoft.Network/loadBalancers/lb", "location": "eastus", "properties": {
               "backendAddressPools": [{"id": "@Microsoft.Network/loadBalancers/lb/backendAddressPools/p", "name": "p",
                 "properties": {"backendIPConfigurations": [{"id": "@Microsoft.Network/networkInterfaces/n/ipConfigurations/c"}]}}]}},
             {"id": "@Microsoft.Compute/virtualMachines/vm", "location": "eastus", "properties": {
               "networkProfile": {"networkInterfaces": []},
               "instanceView": {"statuses": [{"code": "PowerState/deallocated"}]}}}]""");

    assertThat(topology.associations()).map(Association::key).containsExactly("g/n/c|g/lb/p");
    assertThat(topology.get(VM, "vm").stopped()).isTrue();
  }

  @Test
  void theVmOfANicIsExternalIfItIsNotGiven() throws IOException {
    Topology topology =
        read(
            """
            [{"id": "@Microsoft.Network/networkInterfaces/n", "location": "eastus", "properties": {
               "ipConfigurations": [], "virtualMachine": {"id": "@Microsoft.Compute/virtualMachines/vm"}}}]""");

    assertThat(topology.externals()).map(it -> it.id().toString()).containsExactly("g/vm");
  }

  @Test
  void anythingElseIsRefused() {
    assertThat(AzureSdk.read(List.of()).isEmpty()).isTrue();
    assertThatThrownBy(() -> AzureSdk.read(List.of(new NetworkInterfaceInner())))
        .hasMessageStartingWith("A NetworkInterfaceInner has no ID.");
    assertThatThrownBy(() -> AzureSdk.read(List.of("web-1")))
        .hasMessageStartingWith("A java.lang.String is no resource of the Azure SDK.");
  }
}
