package io.github.aztopo.arm;

import static io.github.aztopo.arm.Body.body;
import static io.github.aztopo.arm.Body.object;
import static io.github.aztopo.arm.Body.objects;
import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.ClientRange;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.EndpointType;
import io.github.aztopo.model.Monitor;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Fields;
import java.util.Optional;
import java.util.function.Function;

/** Traffic Manager profiles and endpoints. */
final class TrafficManagerBodies {
  private static final String TARGET_ID = "targetResourceId";
  private static final String HEADERS = "customHeaders";
  private static final String STATUS_RANGES = "expectedStatusCodeRanges";

  private static final Body<Endpoint> ENDPOINTS =
      body(ENDPOINT)
          .alone("target", TARGET_ID)
          .derive(Endpoint.ENDPOINT_TYPE, fields -> Optional.of(endpointType(fields)))
          .bind("target", Endpoint.HOST)
          .readBy(only(EndpointType.EXTERNAL, fields -> fields.name("target")))
          .bind(TARGET_ID, Endpoint.PUBLIC_IP)
          .readBy(only(EndpointType.AZURE, fields -> fields.linkIfTo(TARGET_ID, PUBLIC_IP)))
          .bind(TARGET_ID, Endpoint.RESOURCE_ID)
          .readBy(only(EndpointType.AZURE, TrafficManagerBodies::otherTarget))
          .bind(TARGET_ID, Endpoint.CHILD_PROFILE)
          .readBy(only(EndpointType.NESTED, fields -> fields.link(TARGET_ID, PROFILE)))
          .bind("minChildEndpoints", Endpoint.MIN_CHILD_ENDPOINTS)
          .readBy(only(EndpointType.NESTED, fields -> fields.integer("minChildEndpoints")))
          .bind("minChildEndpointsIPv4", Endpoint.MIN_CHILD_ENDPOINTS_IPV4)
          .zeroIsUnset()
          .bind("minChildEndpointsIPv6", Endpoint.MIN_CHILD_ENDPOINTS_IPV6)
          .zeroIsUnset()
          .bind("endpointStatus", Endpoint.ENABLED)
          .bind("endpointMonitorStatus", Endpoint.STOPPED)
          .readBy(fields -> fields.text("endpointMonitorStatus").map("Stopped"::equalsIgnoreCase))
          .onlyInResponses()
          .bind("alwaysServe", Endpoint.ALWAYS_SERVE)
          .bind("priority", Endpoint.PRIORITY)
          .bind("weight", Endpoint.WEIGHT)
          .bind("endpointLocation", Endpoint.LOCATION)
          .bind("geoMapping", Endpoint.GEO_MAPPINGS)
          .bind(
              "subnets",
              Endpoint.CLIENT_RANGES,
              objects(Endpoint.CLIENT_RANGES)
                  .bind("first", ClientRange.FIRST)
                  .bind("last", ClientRange.LAST)
                  .bind("scope", ClientRange.SCOPE))
          .bind(HEADERS, Endpoint.HEADERS)
          .readBy(fields -> fields.pairs(HEADERS), HEADERS + ".value");

  static final ImmutableList<Body<?>> ALL = ImmutableList.of(profile(), ENDPOINTS);

  private TrafficManagerBodies() {}

  private static Body<TrafficManagerProfile> profile() {
    return body(PROFILE)
        .alone("trafficRoutingMethod")
        .bind("trafficRoutingMethod", TrafficManagerProfile.ROUTING_METHOD)
        .bind("profileStatus", TrafficManagerProfile.ENABLED)
        .bind("trafficViewEnrollmentStatus", TrafficManagerProfile.TRAFFIC_VIEW)
        .bind("maxReturn", TrafficManagerProfile.MAX_RETURN)
        .zeroIsUnset()
        .bind("dnsConfig.relativeName", TrafficManagerProfile.DNS_NAME)
        .keepsHoles()
        .bind("dnsConfig.ttl", TrafficManagerProfile.TTL_SECONDS)
        .bind(
            "monitorConfig",
            TrafficManagerProfile.MONITOR,
            object(TrafficManagerProfile.MONITOR)
                .bind("protocol", Monitor.PROTOCOL)
                .bind("port", Monitor.PORT)
                .bind("path", Monitor.PATH)
                .bind("intervalInSeconds", Monitor.INTERVAL_SECONDS)
                .bind("timeoutInSeconds", Monitor.TIMEOUT_SECONDS)
                .bind("toleratedNumberOfFailures", Monitor.TOLERATED_FAILURES)
                .bind(STATUS_RANGES, Monitor.STATUS_RANGES)
                .readAllBy(
                    fields -> fields.each(STATUS_RANGES, TrafficManagerBodies::statusRange),
                    STATUS_RANGES + ".min",
                    STATUS_RANGES + ".max")
                .bind(HEADERS, Monitor.HEADERS)
                .readBy(fields -> fields.pairs(HEADERS), HEADERS + ".value"))
        .children("endpoints", ENDPOINTS);
  }

  private static Optional<String> statusRange(Fields range) {
    return range
        .required("min", range::integer)
        .flatMap(min -> range.required("max", range::integer).map(max -> min + "-" + max));
  }

  private static Optional<String> otherTarget(Fields endpoint) {
    return endpoint.linkIfTo(TARGET_ID, PUBLIC_IP).isPresent()
        ? Optional.empty()
        : endpoint.text(TARGET_ID);
  }

  /** Azure also fills in fields that have no meaning for an endpoint's type. */
  private static Function<Fields, Optional<?>> only(
      EndpointType type, Function<Fields, Optional<?>> read) {
    return endpoint -> endpointType(endpoint) == type ? read.apply(endpoint) : Optional.empty();
  }

  private static EndpointType endpointType(Fields endpoint) {
    Fields fields = endpoint.apart();
    String type = fields.name("id").map(Bodies::typeOf).orElse("");
    String stated = fields.text("type").map(Names::fold).orElse("");
    for (EndpointType candidate : EndpointType.values()) {
      String segment = Names.fold(candidate + "Endpoints");
      if (type.endsWith(segment) || stated.endsWith(segment)) {
        return candidate;
      }
    }
    throw endpoint.error(
        "Neither this endpoint's ID nor its type says whether it is Azure, external or nested. Give its type.");
  }
}
