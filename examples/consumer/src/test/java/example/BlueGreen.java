package example;

import static io.github.aztopo.mapping.MappingRule.vmTag;
import static io.github.aztopo.model.ResourceType.VM;

import com.azure.resourcemanager.compute.ComputeManager;
import com.azure.resourcemanager.network.NetworkManager;
import io.github.aztopo.mapping.Reconciliation;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.rules.RuleSet;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.sdk.AzureSdk;

/** Moves one VM to the pool of another slot, if the rules still hold afterwards. */
record BlueGreen(NetworkManager network, ComputeManager compute) {
  Topology read() {
    return AzureSdk.read(
        network.networks().listByResourceGroup("shop"),
        network.loadBalancers().listByResourceGroup("shop"),
        network.networkInterfaces().listByResourceGroup("shop"),
        compute.virtualMachines().listByResourceGroup("shop"));
  }

  Reconciliation move(String name, String slot) {
    Topology retagged = read().update(VM, name, vm -> vm.withTag("slot", slot));
    Reconciliation change = vmTag("slot").to("web-lb/{slot}").reconcile(retagged);
    RuleSet.of(AzureRules.all(), CompanyRules.ALL).check(change.topology());

    Vm vm = retagged.get(VM, name);
    compute.resourceManager().tagOperations().updateTags(vm.id().text(), vm.tags());
    AzureSdk.apply(change, network);
    return change;
  }
}
