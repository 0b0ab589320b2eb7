package io.github.aztopo.sdk;

import static io.github.aztopo.mapping.MappingRule.vmMap;
import static io.github.aztopo.mapping.MappingRule.vmPrefix;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.core.management.exception.ManagementException;
import com.azure.resourcemanager.network.NetworkManager;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.aztopo.mapping.Reconciliation;
import io.github.aztopo.model.ApplicationSecurityGroup;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Topology;
import io.github.aztopo.testing.Cases;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The real client, against a stand-in. */
class SdkApplyingTest {
  private static final Path RECORDED = Cases.recorded("tiers", "arm.json");

  private final LoopbackAzure azure = new LoopbackAzure(RECORDED);
  private final List<String> written = azure.written;
  private final Topology before;
  private final NetworkManager network;

  SdkApplyingTest() throws IOException {
    Topology empty = live();
    network = azure.client(empty.resources().get(0).id().subscription().orElseThrow());
    AzureSdk.apply(
        vmMap(Map.of("app-poc-1", "app-lb", "db-poc-1", "db-lb")).reconcile(empty), network);
    before = live();
    written.clear();
  }

  @AfterEach
  void stop() {
    azure.stop();
  }

  @Test
  void whatSomeoneElseChangesJustBeforeTheWriteIsKept() throws IOException {
    azure.beforeWrite =
        () -> {
          azure.change("app-poc-2-nic", nic -> nic.putObject("tags").put("owner", "ops"));
          azure.beforeWrite = () -> {};
        };

    AzureSdk.apply(vmPrefix("app").to("app-lb").reconcile(before), network);

    Nic nic = live().get(NIC, "app-poc-2-nic");
    assertThat(nic.tag("owner")).hasValue("ops");
    assertThat(live().associationsOf(nic)).hasSize(1);
    assertThat(written).containsExactly("app-poc-2-nic");
  }

  @Test
  void aNicThatKeepsChangingIsNotWritten() {
    azure.beforeWrite = () -> azure.change("app-poc-2-nic", nic -> {});
    Reconciliation change = vmPrefix("app").to("app-lb").reconcile(before);

    assertThatThrownBy(() -> AzureSdk.apply(change, network))
        .isInstanceOf(ManagementException.class)
        .hasMessageContaining("412");
    assertThat(written).isEmpty();
  }

  @Test
  void aNicThatSomeoneElseHasMovedStopsTheChange() {
    Reconciliation change = vmPrefix("app").to("app-lb").reconcile(before);
    String red = before.get(LOAD_BALANCER, "app-lb").id().child(POOL, "red").text();
    azure.change(
        "app-poc-2-nic",
        nic ->
            nic.withObject("/properties/ipConfigurations/0/properties")
                .putArray("loadBalancerBackendAddressPools")
                .addObject()
                .put("id", red));

    assertThatThrownBy(() -> AzureSdk.apply(change, network))
        .hasMessageContaining("app-lb/red since the topology was read");
    assertThat(written).isEmpty();
  }

  @Test
  void joinsAndLeavesAnApplicationSecurityGroup() throws IOException {
    ApplicationSecurityGroup group =
        ApplicationSecurityGroup.named("test-rg/web")
            .region(before.get(NIC, "app-poc-1-nic").region())
            .build();

    for (String vm : List.of("app-poc-1", "app-poc-2")) {
      AzureSdk.apply(
          vmPrefix(vm).to("asg:web").reconcile(live().toBuilder().add(group).build()), network);

      assertThat(live().associations())
          .filteredOn(it -> it.applicationSecurityGroup().isPresent())
          .map(it -> it.nic().name())
          .containsExactly(vm + "-nic");
    }
  }

  @Test
  void joiningGoesFirstAndNothingElseChanges() throws IOException {
    Reconciliation change = vmPrefix("app-poc-2").to("app-lb").reconcile(before);

    AzureSdk.apply(change, network);

    assertThat(written).containsExactly("app-poc-2-nic", "app-poc-1-nic");
    assertThat(live()).isEqualTo(change.topology()).isNotEqualTo(before);
    assertThat(AzureSdk.apply(change, network)).isEmpty();
  }

  @Test
  void emptyingAPoolThatIsInUseMustBeAskedFor() throws IOException {
    Reconciliation change = vmPrefix("web").to("app-lb").optional().reconcile(before);

    assertThatThrownBy(() -> AzureSdk.apply(change, network))
        .hasMessageContaining("it empties app-lb/app-address-pool");
    assertThat(written).isEmpty();

    AzureSdk.applyEmptyingPools(change, network);
    assertThat(live().associations()).hasSize(1);
  }

  @Test
  void whatAzureWouldRefuseIsNotSent() {
    Topology elsewhere =
        before.toBuilder()
            .add(LoadBalancer.named("far/lb").region("japaneast"))
            .add(BackendPool.named("far/lb/p"))
            .build();
    Reconciliation change = vmPrefix("service").to("far/lb/p").reconcile(elsewhere);

    assertThatThrownBy(() -> AzureSdk.apply(change, network)).hasMessageContaining("japaneast");
    assertThat(written).isEmpty();
  }

  @Test
  void aClientForAnotherSubscriptionWritesNothing() {
    Reconciliation change = vmPrefix("app").to("app-lb").reconcile(before);

    assertThatThrownBy(() -> AzureSdk.apply(change, azure.client("other")))
        .hasMessageContaining("but the client is for other");
    assertThat(written).isEmpty();
  }

  private Topology live() throws IOException {
    List<Object> models = new ArrayList<>();
    for (JsonNode resource : azure.resources.values()) {
      SdkReadingTest.model(resource).ifPresent(models::add);
    }
    return AzureSdk.read(models);
  }
}
