package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.nicIn;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.times;
import static io.github.aztopo.rules.azure.Parts.vm;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Vm;
import java.util.List;
import org.junit.jupiter.api.Test;

class VmRulesTest extends Scenarios {
  private static List<Object> sized(String size, int nics) {
    return List.of(
        times(nics, i -> nic("n" + i)),
        vm("v", times(nics, i -> "n" + i).toArray(String[]::new)).size(size));
  }

  @Test
  void nicCount() {
    about("vm-nic-count");
    error(with(vm("v")));
    legal(with(sized("Standard_B2ms", 3)));
    error(with(sized("standard_b2MS", 4)));
    error(with(sized("Standard_D4s_v5", 3)));
    legal(with(sized("Standard_F8s_v2", 4)));
    error(with(sized("Standard_F8s_v2", 5)));
    legal(with(sized("Standard_E16-4ds_v5", 8)));
    error(with(sized("Standard_E2ds_v5", 3)));
    legal(with(sized("Standard_NV6", 1)));
    notChecked(with(sized("Standard_NV6", 2)));
    notChecked(with(nic("n"), nic("m"), vm("v", "n", "m").addUnknownAttribute("size")));
    notChecked(with(vm("v").addUnknownAttribute("nics")));
    notChecked(with(vm("v").addNic(Ref.unknown(NIC))));
  }

  @Test
  void onePrimaryNic() {
    about("vm-one-primary-nic");
    legal(with(nic("n"), nic("m"), vm("v", "n", "m").primaryNicIndex(1)));
    error(with(nic("n"), nic("m"), vm("v", "n", "m").primaryNicIndex(Vm.NO_PRIMARY_NIC)));
    legal(
        with(
            nic("n"),
            vm("v", "n")
                .primaryNicIndex(Vm.NO_PRIMARY_NIC)
                .addUnknownAttribute("primaryNicIndex")));
    notChecked(
        with(
            nic("n"),
            nic("m"),
            vm("v", "n", "m")
                .primaryNicIndex(Vm.NO_PRIMARY_NIC)
                .addUnknownAttribute("primaryNicIndex")));
  }

  @Test
  void oneNetwork() {
    about("vm-nics-same-vnet");
    legal(with(nic("n"), nicIn("m", "b"), vm("v", "n", "m")));
    error(with(nic("n"), nicIn("m", "c"), nicIn("o", "c"), vm("v", "n", "m", "o")));
    notChecked(with(nic("n"), nicIn("m", Ref.unknown(SUBNET)), vm("v", "n", "m")));
    notChecked(with(nic("n"), outside(NIC, "m"), vm("v", "n", "m")));
    notChecked(
        with(nic("n"), Nic.named("m").addUnknownAttribute("ipConfigurations"), vm("v", "n", "m")));
    leftTo("reference-exists", with(nic("n"), nicIn("m", "vnett/a"), vm("v", "n", "m")));
  }

  @Test
  void oneVmForANic() {
    about("nic-single-vm");
    legal(with(nic("n"), nic("m"), nic("spare"), vm("v", "n"), vm("w", "m")));
    error(with(nic("n"), vm("v", "n"), vm("w", "n")));
    error(with(nic("n"), vm("v", "n"), vm("rg/w", "n").external(true)));
    notChecked(with(times(2, i -> vm("v" + i).addNic(Ref.unknown(NIC)))));
  }

  @Test
  void zoneOrAvailabilitySet() {
    about("vm-zone-xor-availability-set");
    legal(with(nic("n"), nic("m"), vm("v", "n").zone("1"), vm("w", "m").availabilitySet("set")));
    error(with(nic("n"), vm("v", "n").zone("1").availabilitySet("set")));
    notChecked(with(nic("n"), vm("v", "n").zone("1").addUnknownAttribute("availabilitySet")));
    notChecked(with(nic("n"), vm("v", "n").availabilitySet("set").addUnknownAttribute("zone")));
    legal(with(nic("n"), vm("v", "n").addUnknownAttribute("zone")));
  }
}
