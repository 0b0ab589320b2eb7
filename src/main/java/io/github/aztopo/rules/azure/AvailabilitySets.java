package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.VM;

import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Groups VMs as Azure does when it limits which load balancers and SKUs they may touch. */
final class AvailabilitySets {
  private AvailabilitySets() {}

  /** A value that the VMs of one availability set share. A VM in none has one to itself. */
  static Object keyOf(Vm vm) {
    if (vm.availabilitySet().isEmpty()) {
      return vm.id();
    }
    return List.of(
        vm.id().subscription(),
        Names.fold(vm.id().resourceGroup().orElseThrow()),
        Names.fold(vm.availabilitySet().get()));
  }

  /** The VMs of each availability set, and each other VM alone. */
  static List<List<Vm>> of(Topology topology) {
    List<List<Vm>> groups = new ArrayList<>();
    Map<Object, List<Vm>> sets = new HashMap<>();
    for (Vm vm : topology.all(VM)) {
      if (vm.availabilitySet().isEmpty()) {
        groups.add(List.of(vm));
        continue;
      }
      List<Vm> set = sets.get(keyOf(vm));
      if (set == null) {
        set = new ArrayList<>();
        sets.put(keyOf(vm), set);
        groups.add(set);
      }
      set.add(vm);
    }
    return groups;
  }

  /**
   * A set is no resource of the model, so its findings go on the first VM that the input defines.
   */
  static Vm subjectOf(List<Vm> group) {
    List<Vm> own = Inspection.own(group);
    return (own.isEmpty() ? group : own).get(0);
  }

  /** What a sentence calls such a group. */
  static String describe(List<Vm> group) {
    Vm first = group.get(0);
    return group.size() == 1
        ? "VM " + first.name()
        : "Availability set " + first.availabilitySet().orElseThrow();
  }
}
