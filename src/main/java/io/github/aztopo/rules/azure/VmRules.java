package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.VM;
import static java.util.Objects.requireNonNull;

import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.model.Vm;

/** A VM's NICs and placement. */
final class VmRules extends Chapter {
  private static final Ref<Nic> UNKNOWN_NIC = Ref.unknown(NIC);

  private final AzureRule nicCount =
      error(
          "vm-nic-count",
          Scope.of(VM),
          "A VM has at least one NIC, and no more than its size takes.",
          "Attach at least one NIC. For more NICs, choose a larger size.");
  private final AzureRule onePrimary =
      error(
          "vm-one-primary-nic",
          Sources.issue("ansible/ansible", 40648),
          Scope.of(VM).via(Vm.NICS),
          "A VM with several NICs marks exactly one as primary.",
          "Mark exactly one NIC as primary.");
  private final AzureRule sameNetwork =
      error(
          "vm-nics-same-vnet",
          Scope.of(VM),
          "All NICs of a VM are in one network. Their subnets may differ.",
          "Put the NICs in subnets of one network, and peer it with the other.");
  private final AzureRule singleVm =
      error(
          "nic-single-vm",
          Sources.issue("hashicorp/terraform", 10044),
          Scope.of(VM),
          "A NIC is attached to at most one VM.",
          "Give each VM a NIC of its own.");
  private final AzureRule zoneOrSet =
      error(
          "vm-zone-xor-availability-set",
          Sources.azurerm("linux_virtual_machine"),
          Scope.of(VM),
          "A VM has a zone or an availability set, and not both.",
          "Remove the zone or the availability set.");

  VmRules() {
    super("VMs", Sources.VM_NICS);
  }

  @Override
  void inspect(Inspection in) {
    for (Vm vm : in.own(VM)) {
      checkNicCount(in.check(nicCount, vm), vm);
      // One unknown reference may stand for a whole list.
      if (vm.nics().size() > 1 || vm.nics().contains(UNKNOWN_NIC)) {
        checkPrimary(in.check(onePrimary, vm), vm);
        checkSameNetwork(in, vm);
      }
      checkPlacement(in.check(zoneOrSet, vm), vm);
    }
    Claims claims = new Claims(in, singleVm);
    for (Vm vm : in.topology.all(VM)) {
      for (Ref<Nic> nic : vm.nics()) {
        in.check(singleVm, vm).requireDefined(nic);
        Claims.Clash clash = nic.isUnknown() ? null : claims.claim(nic, vm);
        if (clash != null) {
          clash
              .check()
              .refusedAs("NicInUse")
              .fail("%s is attached to both %s and %s.", nic, clash.holder(), vm);
        }
      }
    }
  }

  private static void checkNicCount(Check check, Vm vm) {
    // One unknown reference may stand for a whole list, but several are one NIC each.
    if (vm.nics().size() < 2 && !check.requireKnown(vm, Vm.NICS)) {
      return;
    }
    int count = vm.nics().size();
    if (count == 0) {
      check.fail("It has no NIC.");
    } else if (count > 1 && check.requireKnown(vm, Vm.SIZE) && vm.size().isPresent()) {
      Integer most = VmSizes.mostNics(vm.size().get());
      if (most == null) {
        check.skip("aztopo does not know how many NICs a %s takes.", vm.size().get());
      } else if (count > most) {
        check
            .refusedAs("NetworkInterfaceCountExceeded")
            .fail("It has %s NICs, and a %s takes %s.", count, vm.size().get(), most);
      }
    }
  }

  private static void checkPrimary(Check check, Vm vm) {
    if (check.requireKnown(vm, Vm.PRIMARY_NIC_INDEX) && vm.primaryNic().isEmpty()) {
      check
          .refusedAs("NetworkInterfaceMustHavePrimaryPropertySet")
          .fail("It has %s NICs, and no single one is primary.", vm.nics().size());
    }
  }

  private void checkSameNetwork(Inspection in, Vm vm) {
    Check check = in.check(sameNetwork, vm).blaming(vm.nics());
    Nic first = null;
    Ref<VirtualNetwork> firstNetwork = null;
    for (Ref<Nic> id : vm.nics()) {
      Nic nic = check.findOrSkip(id);
      if (nic == null
          || !check.requireKnown(nic, Nic.IP_CONFIGURATIONS)
          || nic.ipConfigurations().isEmpty()) {
        continue;
      }
      Ref<VirtualNetwork> network =
          in.wiring.networkOf(in.traffic.addresses().subnetOf(nic.ipConfigurations().get(0)));
      if (network.isUnknown()) {
        check.skipFor("network", id);
      } else if (first == null) {
        first = nic;
        firstNetwork = network;
      } else if (!network.equals(firstNetwork)) {
        check.fail(
            "%s is in %s, but %s is in %s.", first, requireNonNull(firstNetwork), nic, network);
        return;
      }
    }
  }

  private static void checkPlacement(Check check, Vm vm) {
    boolean noZone = vm.zone().isEmpty() && vm.knows(Vm.ZONE);
    boolean noSet = vm.availabilitySet().isEmpty() && vm.knows(Vm.AVAILABILITY_SET);
    if (!noZone && !noSet && check.requireKnown(vm, Vm.ZONE, Vm.AVAILABILITY_SET)) {
      check.fail(
          "It has both zone %s and availability set %s.",
          vm.zone().orElseThrow(), vm.availabilitySet().orElseThrow());
    }
  }
}
