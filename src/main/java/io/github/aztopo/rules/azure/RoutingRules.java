package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.PROFILE;

import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import com.google.common.collect.RangeMap;
import com.google.common.collect.TreeRangeMap;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.ClientRange;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.EndpointType;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.text.Names;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What each routing method asks of a profile's endpoints. */
final class RoutingRules extends Chapter {
  private final AzureRule needsLocation =
      error(
          "tm-performance-needs-location",
          Scope.of(ENDPOINT),
          "Under Performance routing, an external or nested endpoint names an Azure region.",
          "Set the endpoint's location.");
  private final AzureRule geoMapping =
      error(
          "tm-geo-mapping",
          Scope.of(ENDPOINT),
          "Under Geographic routing, every endpoint has a region and no region is on two endpoints. A region inside another endpoint's is legal.",
          "Map each region to one endpoint, and each endpoint to at least one region.");
  private final AzureRule subnetRanges =
      error(
          "tm-subnet-ranges",
          Sources.TM_FAQ,
          Scope.of(ENDPOINT),
          "Under Subnet routing, client ranges rise, do not overlap, and start at their network address if they have a scope.",
          "Correct the range, so that each client address is in at most one.");
  private final AzureRule multiValue =
      error(
          "tm-multivalue",
          Scope.of(PROFILE, ENDPOINT).via(TrafficManagerProfile.ROUTING_METHOD),
          "A MultiValue profile holds only external endpoints with IP targets, and returns 1 to 10 of them. More than 8 is a warning. In Terraform the number must be given.",
          "Use IP targets and return 1 to 8, or choose another routing method.");
  private final AzureRule catchAll =
      warning(
          "tm-no-catch-all",
          Scope.of(PROFILE, ENDPOINT),
          "A Geographic profile maps WORLD and uses nested endpoints, which can fail over. A Subnet profile has an endpoint without ranges.",
          "Add an endpoint for all other clients. Under Geographic routing, put each region's endpoints in a nested profile.");

  /** The addresses of a client range, and who serves them. */
  private record Span(IpAddress first, IpAddress last, Endpoint endpoint) {}

  RoutingRules() {
    super("Traffic Manager routing", Sources.TM_ROUTING);
  }

  @Override
  void inspect(Inspection in) {
    Set<Ref<TrafficManagerProfile>> ids = EndpointRules.profilesWithEndpoints(in);
    for (TrafficManagerProfile profile : in.own(PROFILE)) {
      ids.add(profile.id());
    }
    for (Ref<TrafficManagerProfile> id : ids) {
      List<Endpoint> endpoints = in.topology.children(id, ENDPOINT);
      TrafficManagerProfile profile = in.topology.find(id).orElse(null);
      if (profile != null && profile.knows(TrafficManagerProfile.ROUTING_METHOD)) {
        inspect(in, profile, endpoints);
        continue;
      }
      for (AzureRule rule : rules()) {
        for (Endpoint first : Iterables.limit(Inspection.own(endpoints), 1)) {
          in.checkEither(rule, id, first.id()).skipFor("routing method", id);
        }
      }
    }
  }

  private void inspect(Inspection in, TrafficManagerProfile profile, List<Endpoint> endpoints) {
    RoutingMethod method = profile.routingMethod();
    if (method == RoutingMethod.PERFORMANCE) {
      for (Endpoint endpoint : Inspection.own(endpoints)) {
        Check check = in.check(needsLocation, endpoint);
        if (endpoint.endpointType() != EndpointType.AZURE
            && check.lacks(endpoint, Endpoint.LOCATION)) {
          check.fail("It has no location, and %s routes by Performance.", profile);
        }
      }
    } else if (method == RoutingMethod.GEOGRAPHIC) {
      checkGeoMappings(in, profile, endpoints);
      checkCatchAll(
          in,
          profile,
          endpoints,
          Endpoint.GEO_MAPPINGS,
          "No enabled endpoint maps WORLD, so some clients get no answer.");
    } else if (method == RoutingMethod.SUBNET) {
      checkClientRanges(in, profile, endpoints);
      checkCatchAll(
          in,
          profile,
          endpoints,
          Endpoint.CLIENT_RANGES,
          "Every enabled endpoint has ranges, so other clients get no answer.");
    } else if (method == RoutingMethod.MULTI_VALUE) {
      checkMultiValue(in, profile, endpoints);
    }
  }

  private void checkGeoMappings(
      Inspection in, TrafficManagerProfile profile, List<Endpoint> endpoints) {
    Claims regions = new Claims(in, geoMapping);
    for (Endpoint endpoint : endpoints) {
      Check check = in.check(geoMapping, endpoint);
      check.requireDefined(profile.id());
      if (check.lacks(endpoint, Endpoint.GEO_MAPPINGS)) {
        check.fail("It has no region, and %s routes by geography.", profile);
      }
      for (String region : endpoint.geoMappings()) {
        Claims.Clash clash = regions.claim(Names.fold(region), endpoint);
        if (clash != null) {
          clash.check().fail("%s and %s both map %s.", clash.holder(), endpoint, region);
        }
      }
      if (endpoint.endpointType() != EndpointType.NESTED) {
        in.check(catchAll, endpoint)
            .fail("It is not nested, so its regions are sent to it even when it is down.");
      }
    }
  }

  private void checkCatchAll(
      Inspection in,
      TrafficManagerProfile profile,
      List<Endpoint> endpoints,
      Attribute<Endpoint, ?> attribute,
      String message) {
    Check check = in.check(catchAll, profile);
    for (Endpoint endpoint : endpoints) {
      if (!check.requireKnown(endpoint, attribute, Endpoint.ENABLED)
          || (endpoint.enabled() && takesAllOthers(profile, endpoint))) {
        return;
      }
    }
    if (!endpoints.isEmpty()
        && check.requireDefined(profile.id())
        && in.gaps.moreChildren(profile.id(), ENDPOINT).isEmpty()) {
      check.fail("%s", message);
    }
  }

  private static boolean takesAllOthers(TrafficManagerProfile profile, Endpoint endpoint) {
    if (profile.routingMethod() == RoutingMethod.GEOGRAPHIC) {
      return endpoint.geoMappings().stream().anyMatch("WORLD"::equalsIgnoreCase);
    }
    return endpoint.clientRanges().isEmpty()
        || endpoint.clientRanges().stream()
            .anyMatch(range -> range.scope().equals(OptionalInt.of(0)));
  }

  private void checkClientRanges(
      Inspection in, TrafficManagerProfile profile, List<Endpoint> endpoints) {
    RangeMap<IpAddress, Span> taken = TreeRangeMap.create();
    for (Endpoint endpoint : endpoints) {
      Check check = in.check(subnetRanges, endpoint);
      check.requireDefined(profile.id());
      check.requireKnown(endpoint, Endpoint.CLIENT_RANGES);
      for (ClientRange range : endpoint.clientRanges()) {
        Span span = spanOf(range, endpoint);
        if (span == null) {
          reportFaulty(check, range);
          continue;
        }
        Span holder = Claims.claimRange(taken, Range.closed(span.first(), span.last()), span);
        if (holder != null) {
          in.checkEither(subnetRanges, endpoint.id(), holder.endpoint().id())
              .fail(
                  "%s to %s of %s overlaps %s to %s of %s.",
                  span.first(),
                  span.last(),
                  endpoint,
                  holder.first(),
                  holder.last(),
                  holder.endpoint());
        }
      }
    }
  }

  /** Null if the range is faulty. */
  private static @Nullable Span spanOf(ClientRange range, Endpoint endpoint) {
    IpAddress first = range.first();
    if (range.last().isPresent() || range.scope().isEmpty()) {
      IpAddress last = range.last().orElse(first);
      boolean rises = first.version() == last.version() && first.compareTo(last) <= 0;
      return rises ? new Span(first, last, endpoint) : null;
    }
    int scope = range.scope().getAsInt();
    Cidr prefix = scope >= 0 && scope <= first.version().bits() ? Cidr.of(first, scope) : null;
    return prefix != null && prefix.isWellFormed()
        ? new Span(first, prefix.last(), endpoint)
        : null;
  }

  private static void reportFaulty(Check check, ClientRange range) {
    if (range.last().isPresent()) {
      check.fail("%s to %s is no rising range.", range.first(), range.last().get());
    } else {
      check.fail("%s is not the start of a /%s.", range.first(), range.scope().orElseThrow());
    }
  }

  private void checkMultiValue(
      Inspection in, TrafficManagerProfile profile, List<Endpoint> endpoints) {
    for (Endpoint endpoint : Inspection.own(endpoints)) {
      Check check = in.check(multiValue, endpoint);
      EndpointAnswer target = EndpointAnswer.of(endpoint);
      if (target == EndpointAnswer.UNKNOWN) {
        check.skipFor("target", endpoint.id());
      } else if (!target.isAddress()) {
        check.fail("It is no external endpoint with an IP target, and %s is MultiValue.", profile);
      }
    }
    Check check = in.check(multiValue, profile);
    int most = profile.maxReturn().orElse(2);
    if (check.inRange(profile, TrafficManagerProfile.MAX_RETURN, 1, 10) && most > 8) {
      check.warn("It returns %s addresses, and the azurerm provider allows 8.", most);
    } else if (check.lacks(profile, TrafficManagerProfile.MAX_RETURN) && check.isAzurerm()) {
      check
          .fixedBy("Set max_return to a number from 1 to 8.")
          .fail("It is MultiValue, and the azurerm provider then requires max_return.");
    }
  }
}
