package io.github.aztopo.analysis.outage;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Sets;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Topology;
import java.util.List;
import java.util.Set;

/**
 * Failures with their names resolved.
 *
 * @param machines the VMs lost, and the scale sets that lose one instance
 */
record Loss(
    ImmutableSet<Ref<?>> machines,
    ImmutableSetMultimap<Region, String> zones,
    ImmutableSet<Region> regions) {

  static Loss ofMachine(Ref<?> machine) {
    return new Loss(ImmutableSet.of(machine), ImmutableSetMultimap.of(), ImmutableSet.of());
  }

  static Loss ofZone(Region region, String zone) {
    return new Loss(ImmutableSet.of(), ImmutableSetMultimap.of(region, zone), ImmutableSet.of());
  }

  static Loss ofRegion(Region region) {
    return new Loss(ImmutableSet.of(), ImmutableSetMultimap.of(), ImmutableSet.of(region));
  }

  static Loss union(List<Loss> losses) {
    ImmutableSet.Builder<Ref<?>> machines = ImmutableSet.builder();
    ImmutableSetMultimap.Builder<Region, String> zones = ImmutableSetMultimap.builder();
    ImmutableSet.Builder<Region> regions = ImmutableSet.builder();
    for (Loss loss : losses) {
      machines.addAll(loss.machines);
      zones.putAll(loss.zones);
      regions.addAll(loss.regions);
    }
    return new Loss(machines.build(), zones.build(), regions.build());
  }

  /** The regions that are lost wholly or in part. */
  Set<Region> regionsHit() {
    return Sets.union(regions, zones.keySet());
  }

  /** The same, under the names that the topology gives them. */
  ImmutableList<Failure> failures(Topology topology) {
    ImmutableList.Builder<Failure> failures = ImmutableList.builder();
    machines.forEach(machine -> failures.add(Failure.vm(topology.displayName(machine))));
    zones.forEach((region, zone) -> failures.add(Failure.zone(region + "/" + zone)));
    regions.forEach(region -> failures.add(Failure.region(region.toString())));
    return failures.build();
  }
}
