package io.github.aztopo.select;

import com.google.common.collect.MapMaker;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.RegionNames;
import java.util.Map;
import java.util.Optional;

/**
 * A region that aztopo does not list, and so is either new or mistyped. Were it taken on trust, a
 * rule that forbids a mistyped region would always pass.
 */
final class UnlistedRegion {
  private final Region region;
  private final Map<Topology, Boolean> used = new MapMaker().weakKeys().makeMap();

  UnlistedRegion(Region region) {
    this.region = region;
  }

  /**
   * Whether the name can be trusted, which it can once a resource is in that region.
   *
   * @throws InputException if none is, and the name is a slip of a listed one
   */
  boolean isReal(Topology topology) {
    return used.computeIfAbsent(topology, this::isUsed);
  }

  private boolean isUsed(Topology topology) {
    if (topology.resources().stream().anyMatch(it -> it.region().equals(Optional.of(region)))) {
      return true;
    }
    Optional<String> meant = RegionNames.meantBy(region.name());
    if (meant.isPresent()) {
      throw new InputException(
          "There is no region \"" + region + "\". Did you mean " + meant.get() + "?");
    }
    return false;
  }
}
