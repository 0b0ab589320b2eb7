package io.github.aztopo.mapping;

import static io.github.aztopo.mapping.Derived.estate;
import static io.github.aztopo.mapping.MappingRule.nicPrefix;
import static io.github.aztopo.mapping.MappingRule.vmPattern;
import static io.github.aztopo.mapping.MappingRule.vmPrefix;
import static io.github.aztopo.mapping.MappingRule.vmTag;
import static io.github.aztopo.mapping.MappingRule.vmsThatAre;
import static io.github.aztopo.select.Selectors.tagged;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.aztopo.Topologies;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.External;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.OutboundRule;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.terraform.AssociationsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReconciliationTest {
  private static final Mapping BY_SLOT = vmTag("slot").to("web-lb/{slot}");
  private static final Mapping BY_LISTED_SLOT =
      vmTag("slot").to("web-lb/{slot}").tagValues("slot", "blue", "green", "red");

  @Test
  void aRetaggedVmLeavesItsOldPool() {
    Topology.Builder estate = estate("", "web-lb/blue web-lb/green");
    add(estate, "web-1", "green", "web-lb/green");
    add(estate, "web-2", "green", "web-lb/blue");
    Topology topology = estate.build();

    Reconciliation change =
        vmTag("slot").to("web-lb/{slot}").tagValues("slot", "blue", "green").reconcile(topology);

    assertThat(change.toString())
        .isEqualTo(
            """
            + web-2/ipconfig1 -> web-lb/green
            - web-2/ipconfig1 -> web-lb/blue
            web-lb/blue would be left empty.""");
    assertThat(change.topology().associations())
        .extracting(it -> it.target().name())
        .containsExactly("green", "green");
  }

  @Test
  void aTargetedPoolLosesWhatNoRulePutsThere() {
    Topology.Builder estate = estate("stray", "web-lb/blue").add(member("stray", "web-lb/blue"));
    add(estate, "web-1", "blue", "web-lb/blue");

    assertThat(BY_SLOT.reconcile(estate.build())).hasToString("- stray/ipconfig1 -> web-lb/blue");
  }

  @Test
  void otherPoolsStayAsTheyAre() {
    Topology.Builder estate =
        estate("jump", "web-lb/green web-lb/admin web-lb/out other-lb/blue")
            .add(OutboundRule.named("web-lb/out").pool("out"))
            .add(member("jump", "web-lb/admin"));
    add(estate, "web-1", "green", "web-lb/green", "web-lb/out", "other-lb/blue");

    assertThat(BY_SLOT.reconcile(estate.build())).hasToString("Nothing to change.");
  }

  @Test
  void aPoolThatIsNoSlotKeepsItsMembers() {
    Topology.Builder estate = estate("", "web-lb/blue web-lb/green web-lb/metrics");
    add(estate, "web-1", "blue", "web-lb/blue", "web-lb/metrics");
    add(estate, "web-2", "green", "web-lb/blue", "web-lb/metrics");

    for (Mapping mapping : List.of(BY_SLOT, BY_LISTED_SLOT)) {
      assertThat(mapping.reconcile(estate.build()))
          .hasToString("+ web-2/ipconfig1 -> web-lb/green\n- web-2/ipconfig1 -> web-lb/blue");
    }
  }

  @Test
  void aSlotThatNoTagNamesAnyMoreMustBeListed() {
    Topology.Builder estate = estate("", "web-lb/blue web-lb/green web-lb/metrics");
    add(estate, "web-1", "green", "web-lb/blue", "web-lb/metrics");
    Topology topology = estate.build();

    assertThatThrownBy(() -> BY_SLOT.reconcile(topology))
        .hasMessageContainingAll(
            "members of web-lb/blue", "members of web-lb/metrics", "tagValues(\"slot\", ...)");
    assertThat(
            vmPrefix("web")
                .to("web-lb/{tag:slot}")
                .tagValues("SLOT", "blue", "green")
                .reconcile(topology)
                .toRemove())
        .containsExactlyElementsOf(BY_LISTED_SLOT.reconcile(topology).toRemove())
        .extracting(it -> it.target().name())
        .containsExactly("blue");
  }

  @Test
  void aValueThatIsNotListedIsAnErrorEvenForAnOptionalRule() {
    Topology.Builder estate = estate("", "web-lb/blue");
    add(estate, "web-1", "bleu", "web-lb/blue");
    MappingRule<Vm> rule = vmTag("slot").to("web-lb/{slot}").optional();

    assertThatThrownBy(() -> rule.tagValues("slot", "blue").reconcile(estate.build()))
        .hasMessageContaining("The tag slot of web-1 is \"bleu\", but the rule lists only blue.");
    assertThatThrownBy(() -> rule.tagValues("solt", "blue").derive(estate.build()))
        .hasMessageContaining("the tag solt, which no target uses");
  }

  @Test
  void aMappingFileListsValuesToo(@TempDir Path directory) throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("slots.yaml"),
            "version: 1\nmapping: [{vmTag: slot, to: 'web-lb/{slot}', tagValues: {slot: [blue, green]}}]");
    Topology.Builder estate = estate("", "web-lb/blue web-lb/green");
    add(estate, "web-1", "green", "web-lb/blue");

    assertThat(Topologies.readMapping(file).reconcile(estate.build()).toRemove()).hasSize(1);
  }

  @Test
  void aNicStaysIfAnExportLacksItsVm(@TempDir Path directory) throws IOException {
    String export =
        """
        [{"id": "@Microsoft.Compute/virtualMachines/web-1", "location": "eastus", "properties": {
           "networkProfile": {"networkInterfaces": [{"id": "@Microsoft.Network/networkInterfaces/web-1"}]}}},
         {"id": "@Microsoft.Network/loadBalancers/lb", "location": "eastus", "properties": {
           "backendAddressPools": [{"id": "@Microsoft.Network/loadBalancers/lb/backendAddressPools/p", "name": "p"}]}},
         %s, %s]"""
            .formatted(exportedNic("web-1"), exportedNic("db-1"))
            .replace("@", "/subscriptions/s/resourceGroups/g/providers/");
    Topology topology = Topologies.read(Files.writeString(directory.resolve("azure.json"), export));

    assertThat(topology.externals()).map(it -> it.id().name()).containsExactly("db-1");
    assertThat(vmPrefix("web").to("lb/p").reconcile(topology)).hasToString("Nothing to change.");
    assertThatThrownBy(() -> vmPrefix("db").to("lb/p").reconcile(topology))
        .hasMessageContaining("db-1");
  }

  @Test
  void aNicWithoutItsVmLeavesOnlyWhereNicRulesAloneDecide() {
    Topology.Builder estate =
        estate("", "web-lb/blue web-lb/green")
            .add(Nic.named("lone").inSubnet("app"))
            .add(member("lone", "web-lb/blue"));
    add(estate, "web-1", "green", "web-lb/green");
    Topology topology = estate.build();
    Mapping byNic = nicPrefix("web").to("web-lb/blue");
    Mapping byVm = vmPrefix("web").to("web-lb/blue");

    for (Mapping mapping :
        List.of(
            byVm,
            Mapping.of(byVm, nicPrefix("lone").to("web-lb/green")),
            Mapping.of(byNic, BY_SLOT))) {
      assertThat(mapping.reconcile(topology).toRemove())
          .noneMatch(it -> it.nic().name().equals("lone"));
    }
    assertThat(Mapping.of(byNic, vmPrefix("web").to("web-lb/green")).reconcile(topology).toRemove())
        .map(it -> it.nic().name())
        .containsExactly("lone");
  }

  @Test
  void aNicStaysIfAStateLacksItsVm(@TempDir Path directory) throws IOException {
    String state =
        """
        {"version": 4, "terraform_version": "1.9.0", "serial": 1, "lineage": "l", "resources": [%s]}"""
            .formatted(
                String.join(
                    ",",
                    inState("lb", "'id': '@loadBalancers/lb', 'name': 'lb'"),
                    inState(
                        "lb_backend_address_pool",
                        "'id': '@loadBalancers/lb/backendAddressPools/p', 'name': 'p'"),
                    inState(
                        "network_interface",
                        "'id': '@networkInterfaces/n', 'name': 'n', 'ip_configuration': [{'name': 'c'}]"),
                    inState(
                        "network_interface_backend_address_pool_association",
                        """
                        'id': '@networkInterfaces/n/ipConfigurations/c|@loadBalancers/lb/backendAddressPools/p',
                        'network_interface_id': '@networkInterfaces/n', 'ip_configuration_name': 'c',
                        'backend_address_pool_id': '@loadBalancers/lb/backendAddressPools/p'""")));
    Topology topology = Topologies.read(Files.writeString(directory.resolve("a.tfstate"), state));
    Mapping mapping = vmPrefix("web").to("lb").optional();
    AssociationsFile file = AssociationsFile.of(mapping.derive(topology));

    assertThat(topology.associations()).hasSize(1);
    assertThat(mapping.reconcile(topology)).hasToString("Nothing to change.");
    assertThatThrownBy(file::hcl).hasMessageContaining("--allow-removals");
    assertThatThrownBy(file::tfvars).hasMessageContaining("--allow-removals");
  }

  /** An instance under the name that a generated file gives its associations. */
  private static String inState(String type, String attributes) {
    return """
        {'mode': 'managed', 'type': 'azurerm_%s', 'name': 'aztopo',
         'provider': 'provider[\\'registry.terraform.io/hashicorp/azurerm\\']',
         'instances': [{'index_key': 'g/n/c|g/lb/p', 'attributes': {%s}}]}"""
        .formatted(type, attributes)
        .replace('\'', '"')
        .replace("@", "/subscriptions/s/resourceGroups/g/providers/Microsoft.Network/");
  }

  private static String exportedNic(String vm) {
    return """
        {"id": "@Microsoft.Network/networkInterfaces/VM", "location": "eastus", "properties": {
           "virtualMachine": {"id": "@Microsoft.Compute/virtualMachines/VM"},
           "ipConfigurations": [{"id": "@Microsoft.Network/networkInterfaces/VM/ipConfigurations/c", "name": "c",
             "properties": {"loadBalancerBackendAddressPools": [
               {"id": "@Microsoft.Network/loadBalancers/lb/backendAddressPools/p"}]}}]}}"""
        .replace("VM", vm);
  }

  @Test
  void onlyATagCanHaveHadAnotherValue() {
    Topology.Builder estate = estate("", "web-eastus/green web-internal/green db-eastus/green");
    add(estate, "web-1", "green", "web-internal/green", "db-eastus/green");

    assertThat(vmPattern("{tier}-*").to("{tier}-{region}/{tag:slot}").reconcile(estate.build()))
        .hasToString("+ web-1/ipconfig1 -> web-eastus/green");
  }

  @Test
  void aTagMayChooseTheLoadBalancer() {
    Topology.Builder estate = estate("", "blue-lb/p green-lb/p two-lb/p two-lb/q");
    add(estate, "web-1", "green", "blue-lb/p", "two-lb/p");

    assertThat(
            vmTag("slot")
                .to("{slot}-lb")
                .tagValues("slot", "blue", "green")
                .reconcile(estate.build())
                .toRemove())
        .extracting(it -> it.target().shortPath())
        .containsExactly("blue-lb/p");
  }

  @Test
  void anOptionalRuleThatTakesNothingEmptiesItsPool() {
    Topology.Builder estate = estate("", "web-lb/blue");
    add(estate, "web-1", "green", "web-lb/blue");
    Mapping blue = vmsThatAre(tagged("slot", "blue")).to("web-lb/blue").optional();

    assertThat(blue.reconcile(estate.build()).emptiedPools())
        .extracting(Ref::name)
        .containsExactly("blue");
  }

  @Test
  void aMemberThatTheInputDoesNotDescribeStays() {
    Topology.Builder estate =
        estate("web-1", "lb/p")
            .add(External.of(ResourceType.NIC, "far/nic"))
            .add(member("far/nic", "lb/p"))
            .add(External.of(ResourceType.VM, "far/db"))
            .add(Nic.named("perhaps-db").inSubnet("app"))
            .add(member("perhaps-db", "lb/p"));

    assertThat(vmPrefix("web").to("lb").reconcile(estate.build()).toRemove()).isEmpty();
  }

  /** Each number gives a VM its slot, and the pools that it starts in. */
  @Property(seed = "1", tries = 200)
  void reconcilingTwiceChangesNothing(
      @ForAll @Size(min = 1, max = 8) List<@IntRange(max = 47) Integer> vms) {
    List<String> pools = List.of("web-lb/blue", "web-lb/green", "web-lb/red", "other-lb/blue");
    Topology.Builder estate = estate("", String.join(" ", pools));
    for (int i = 0; i < vms.size(); i++) {
      int code = vms.get(i);
      add(
          estate,
          "web-" + i,
          List.of("blue", "green", "red").get(code / 16),
          pools.stream().filter(it -> (code >> pools.indexOf(it) & 1) == 1).toArray(String[]::new));
    }
    Topology before = estate.build();

    Topology after = BY_LISTED_SLOT.reconcile(before).topology();

    assertThat(BY_LISTED_SLOT.reconcile(after).isEmpty()).isTrue();
    assertThat(after.without(it -> it.loadBalancer().name().equals("other-lb")).associations())
        .isEqualTo(BY_SLOT.derive(before).all());
    assertThat(after.without(it -> it.loadBalancer().name().equals("web-lb")))
        .isEqualTo(before.without(it -> it.loadBalancer().name().equals("web-lb")));
  }

  private static void add(Topology.Builder estate, String vm, String slot, String... pools) {
    estate
        .add(Nic.named(vm).inSubnet("app"))
        .add(Vm.named(vm).region("eastus").putTag("slot", slot).addNic(vm));
    for (String pool : pools) {
      estate.add(member(vm, pool));
    }
  }

  private static Association member(String nic, String pool) {
    return Association.toPool(nic + "/ipconfig1", pool);
  }
}
