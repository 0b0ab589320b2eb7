package io.github.aztopo.rules;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Vm;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Whether the VMs of a selection are spread over zones, in each region that has any of them. */
final class ZoneSpread {
  private final int count;
  private final Selected<Vm> selected;
  private final Map<Optional<Region>, Observation> byRegion = new HashMap<>();
  private final ListMultimap<Optional<Region>, Vm> vms;

  ZoneSpread(int count, Selected<Vm> selected) {
    this.count = count;
    this.selected = selected;
    this.vms = Multimaps.index(List.<Vm>copyOf(selected.resources()), Vm::region);
  }

  Observation around(Vm vm) {
    return vm.region().isEmpty()
        ? Observation.unknown("the region of " + vm.name() + " is not known")
        : byRegion.computeIfAbsent(vm.region(), this::in);
  }

  private Observation in(Optional<Region> region) {
    List<Vm> here = vms.get(region);
    Set<String> zones = new TreeSet<>();
    here.stream().filter(Vm.ZONE::isKnown).forEach(vm -> zones.addAll(vm.zones()));
    String who =
        "those in "
            + region.orElseThrow()
            + " ("
            + Names.list(Lists.transform(here, Vm::name))
            + ")";
    if (zones.size() < count) {
      if (!here.stream().allMatch(Vm.ZONE::isKnown)) {
        return Observation.unknown("the zones of " + who + " are not all known");
      }
      boolean unlocated =
          vms.keySet().stream()
              .anyMatch(
                  it -> !it.equals(region) && it.map(Region::name).map(Holes::in).orElse(true));
      if (selected.mayBeMore() || unlocated) {
        return Observation.unknown("there may be more of them than " + who);
      }
    }
    return Observation.of(
        zones.size() >= count,
        who
            + " are in "
            + (zones.isEmpty()
                ? "no zone"
                : (zones.size() == 1 ? "zone " : "zones ") + Names.list(zones)));
  }
}
