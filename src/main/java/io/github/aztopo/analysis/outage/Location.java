package io.github.aztopo.analysis.outage;

import static io.github.aztopo.model.ResourceType.SCALE_SET;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Sku;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where something runs, and so which losses reach it.
 *
 * @param region empty if it is not known
 * @param zones the zones that it is spread over: none if Azure chooses one, null if not known
 * @param copies how many instances are spread over them
 */
record Location(Optional<Region> region, @Nullable ImmutableSet<String> zones, int copies) {
  /** The copies of an address, which Azure serves from each of its zones. */
  static final int EVERYWHERE = Integer.MAX_VALUE;

  /**
   * What a loss does to it.
   *
   * @param certain whether it surely loses something, if only one instance
   * @param words that, as the predicate of a sentence
   */
  record Impact(Availability level, boolean certain, String words) {
    private static final Impact LOST = new Impact(Availability.DOWN, true, "is lost");
  }

  /** Somewhere in a region, or anywhere. */
  static Location within(Optional<Region> region) {
    return new Location(region, null, 1);
  }

  static Location of(Resource resource, Optional<Region> region, int copies) {
    boolean known = resource.knows("zones");
    return new Location(region, known ? resource.zones() : null, copies);
  }

  /** Azure makes a Standard public IP zone-redundant if it names no zones, and a Basic one not. */
  static Location of(PublicIp address, Optional<Region> region) {
    return bySku(address, region, address.sku() != Sku.BASIC);
  }

  /** A v2 gateway that names no zones is zone-redundant, and a v1 gateway cannot be. */
  static Location of(ApplicationGateway gateway) {
    return bySku(gateway, gateway.region(), gateway.sku().isV2());
  }

  /** A StandardV2 NAT gateway is zone-redundant. Azure puts a Standard one in a single zone. */
  static Location of(NatGateway gateway) {
    return bySku(gateway, gateway.region(), gateway.sku() == Sku.STANDARD_V2);
  }

  private static Location bySku(Resource resource, Optional<Region> region, boolean redundant) {
    if (resource.zones().isEmpty() && !resource.knows("sku")) {
      return within(region);
    }
    return redundant ? zoneRedundantByDefault(resource, region) : of(resource, region, EVERYWHERE);
  }

  static Location zoneRedundantByDefault(Resource resource, Optional<Region> region) {
    return resource.zones().isEmpty() && resource.knows("zones")
        ? new Location(region, FailureDomains.USUAL_ZONES, EVERYWHERE)
        : of(resource, region, EVERYWHERE);
  }

  private boolean mayOrMayNotBeIn(Region other) {
    return region.map(own -> !own.equals(other) && own.couldBe(other)).orElse(true);
  }

  /** What happens to the resource that runs here, or null if nothing does. */
  @Nullable Impact impact(Ref<?> resource, Loss loss) {
    int instancesLost = loss.machines().contains(resource) ? 1 : 0;
    if ((instancesLost == copies) || region.filter(loss.regions()::contains).isPresent()) {
      return Impact.LOST;
    }
    if (loss.regionsHit().stream().anyMatch(this::mayOrMayNotBeIn)) {
      return new Impact(Availability.UNKNOWN, false, "is in a region that the input does not tell");
    }
    Set<String> zonesLost = region.map(loss.zones()::get).orElse(ImmutableSet.of());
    if (!zonesLost.isEmpty()) {
      if (zones == null) {
        return new Impact(Availability.UNKNOWN, false, "is in a zone that the input does not tell");
      }
      if (zones.isEmpty()) {
        return new Impact(
            Availability.AT_RISK, false, "has no zone, so Azure may have put it in a lost one");
      }
      if (zonesLost.containsAll(zones)) {
        return Impact.LOST;
      }
      instancesLost += Sets.intersection(zones, zonesLost).size();
    }
    if (instancesLost == 0 || resource.type() != SCALE_SET) {
      return null;
    }
    return instancesLost >= copies
        ? new Impact(Availability.AT_RISK, false, "has too few instances to be sure of keeping one")
        : new Impact(Availability.UP, true, "loses some of its instances");
  }
}
