package io.github.aztopo.arm;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;

import com.google.common.collect.Lists;
import io.github.aztopo.model.ClientRange;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.EndpointType;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Monitor;
import io.github.aztopo.model.ProbeProtocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.text.Names;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Reads Traffic Manager profiles and endpoints. */
final class TrafficManagerBodies {
  private TrafficManagerBodies() {}

  static Definition profile(Ref<TrafficManagerProfile> id, Body body) {
    TrafficManagerProfile.Builder profile =
        TrafficManagerProfile.builder()
            .id(id)
            .origin(body.origin())
            .tags(body.tags())
            .routingMethod(body.get("trafficRoutingMethod").constant(RoutingMethod.class))
            .monitor(monitor(body.object("monitorConfig")));
    body.enabled("profileStatus").ifPresent(profile::enabled);
    body.enabled("trafficViewEnrollmentStatus").ifPresent(profile::trafficView);
    body.nonZero("maxReturn").ifPresent(profile::maxReturn);
    Body dns = body.object("dnsConfig");
    dns.text("relativeName").ifPresent(profile::dnsName);
    dns.integer("ttl").ifPresent(profile::ttlSeconds);
    return Definition.of(
        profile, body.children("endpoints", id, ENDPOINT, TrafficManagerBodies::endpoint));
  }

  private static Monitor monitor(Body body) {
    Monitor.Builder monitor = Monitor.builder().path(body.text("path")).headers(headers(body));
    body.find("protocol").ifPresent(it -> monitor.protocol(it.constant(ProbeProtocol.class)));
    body.integer("port").ifPresent(monitor::port);
    body.integer("intervalInSeconds").ifPresent(monitor::intervalSeconds);
    body.integer("timeoutInSeconds").ifPresent(monitor::timeoutSeconds);
    body.integer("toleratedNumberOfFailures").ifPresent(monitor::toleratedFailures);
    for (Body range : body.objects("expectedStatusCodeRanges")) {
      monitor.addStatusRange(range.get("min").integer() + "-" + range.get("max").integer());
    }
    return monitor.build();
  }

  /** A repeated header becomes one with both values, which HTTP takes to mean the same. */
  private static Map<String, String> headers(Body body) {
    Map<String, String> headers = new LinkedHashMap<>();
    for (Body header : body.objects("customHeaders")) {
      headers.merge(
          header.get("name").text(), header.text("value").orElse(""), (a, b) -> a + ", " + b);
    }
    return headers;
  }

  static Definition endpoint(Ref<Endpoint> id, Body body) {
    Endpoint.Builder endpoint =
        Endpoint.builder()
            .id(id)
            .origin(body.origin())
            .location(body.parse("endpointLocation", Region::of))
            .geoMappings(body.texts("geoMapping"))
            .clientRanges(
                Lists.transform(body.objects("subnets"), TrafficManagerBodies::clientRange))
            .headers(headers(body));
    body.enabled("endpointStatus").ifPresent(endpoint::enabled);
    body.enabled("alwaysServe").ifPresent(endpoint::alwaysServe);
    body.integer("priority").ifPresent(endpoint::priority);
    body.integer("weight").ifPresent(endpoint::weight);
    EndpointType type = endpointType(body);
    switch (type) {
      case EXTERNAL -> endpoint.host(body.text("target"));
      case AZURE -> azureTarget(endpoint, body);
      case NESTED -> nestedTarget(endpoint, body);
    }
    return Definition.of(endpoint.endpointType(type));
  }

  private static EndpointType endpointType(Body body) {
    String type = body.text("id").map(id -> AzureId.parse(id).type()).orElse("") + "/";
    String stated = body.text("type").map(Names::fold).orElse("") + "/";
    for (EndpointType candidate : EndpointType.values()) {
      String segment = Names.fold(candidate + "Endpoints/");
      if (type.endsWith(segment) || stated.endsWith(segment)) {
        return candidate;
      }
    }
    throw body.error(
        "Neither this endpoint's ID nor its type says whether it is Azure, external or nested. Export it again.");
  }

  private static void azureTarget(Endpoint.Builder endpoint, Body body) {
    Optional<String> target = body.text("targetResourceId");
    target
        .flatMap(Ref::tryParseId)
        .filter(id -> id.type() == PUBLIC_IP)
        .ifPresentOrElse(
            id -> endpoint.publicIp(id.as(PUBLIC_IP)), () -> endpoint.resourceId(target));
  }

  private static void nestedTarget(Endpoint.Builder endpoint, Body body) {
    endpoint.childProfile(body.parse("targetResourceId", id -> Ref.parse(PROFILE, id)));
    body.integer("minChildEndpoints").ifPresent(endpoint::minChildEndpoints);
    body.nonZero("minChildEndpointsIPv4").ifPresent(endpoint::minChildEndpointsIpv4);
    body.nonZero("minChildEndpointsIPv6").ifPresent(endpoint::minChildEndpointsIpv6);
  }

  private static ClientRange clientRange(Body body) {
    ClientRange.Builder range =
        ClientRange.builder()
            .first(body.get("first").parse(IpAddress::parse))
            .last(body.parse("last", IpAddress::parse));
    body.integer("scope").ifPresent(range::scope);
    return range.build();
  }
}
