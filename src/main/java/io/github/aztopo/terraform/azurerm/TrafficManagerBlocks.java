package io.github.aztopo.terraform.azurerm;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.terraform.azurerm.Block.block;
import static io.github.aztopo.terraform.azurerm.Block.blocks;
import static io.github.aztopo.terraform.azurerm.Block.resource;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.ClientRange;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.EndpointType;
import io.github.aztopo.model.Monitor;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Fields;
import java.util.Optional;

/** Traffic Manager profiles and endpoints. */
final class TrafficManagerBlocks {
  private static final int DEFAULT_MAX_RETURN = 2;
  private static final int DEFAULT_MIN_CHILD_ENDPOINTS = 1;
  private static final String TARGET_ID = "target_resource_id";
  private static final String HEADER = "custom_header";

  static final ImmutableList<Block<?>> ALL =
      ImmutableList.of(profile(), azureEndpoint(), externalEndpoint(), nestedEndpoint());

  private TrafficManagerBlocks() {}

  private static Block<TrafficManagerProfile> profile() {
    return resource("azurerm_traffic_manager_profile", PROFILE)
        .bind("tags", Resource.TAGS)
        .bind("traffic_routing_method", TrafficManagerProfile.ROUTING_METHOD)
        .bind("profile_status", TrafficManagerProfile.ENABLED)
        .defaultIn4("Enabled")
        .writtenAs(profile -> Optional.of(profile.enabled() ? "Enabled" : "Disabled"))
        .bind("traffic_view_enabled", TrafficManagerProfile.TRAFFIC_VIEW)
        .bind("max_return", TrafficManagerProfile.MAX_RETURN)
        .zeroIsUnset()
        .writtenIf(
            it -> it.maxReturn().isPresent() || it.routingMethod() == RoutingMethod.MULTI_VALUE)
        .writtenAs(profile -> Optional.of(profile.maxReturn().orElse(DEFAULT_MAX_RETURN)))
        .bind("dns_config.relative_name", TrafficManagerProfile.DNS_NAME)
        .required()
        .keepsHoles()
        .bind("dns_config.ttl", TrafficManagerProfile.TTL_SECONDS)
        .required()
        .bind("monitor_config", TrafficManagerProfile.MONITOR, monitor());
  }

  private static Block<Monitor> monitor() {
    Block<Monitor> monitor =
        block(TrafficManagerProfile.MONITOR)
            .bind("protocol", Monitor.PROTOCOL)
            .writtenAs(it -> Optional.of(Ascii.toUpperCase(it.protocol().toString())))
            .bind("port", Monitor.PORT)
            .bind("path", Monitor.PATH)
            .bind("interval_in_seconds", Monitor.INTERVAL_SECONDS)
            .zeroIsUnset()
            .defaultIn4(30)
            .bind("timeout_in_seconds", Monitor.TIMEOUT_SECONDS)
            .zeroIsUnset()
            .byDefault(version -> 10)
            .bind("tolerated_number_of_failures", Monitor.TOLERATED_FAILURES)
            .defaultIn4(3)
            .bind("expected_status_code_ranges", Monitor.STATUS_RANGES);
    return headers(monitor, Monitor.HEADERS);
  }

  private static <R> Block<R> headers(
      Block<R> owner, Attribute<R, ImmutableMap<String, String>> headers) {
    return owner
        .bind(HEADER, headers)
        .readBy(fields -> fields.pairs(HEADER), HEADER + ".name", HEADER + ".value")
        .writtenBy(
            (value, ids) ->
                Arguments.blocks(
                    headers.get(value).entrySet(),
                    it -> new Arguments().set("name", it.getKey()).set("value", it.getValue())));
  }

  private static Block<Endpoint> azureEndpoint() {
    return routing(
        endpoint(EndpointType.AZURE)
            .derive(Endpoint.PUBLIC_IP, fields -> fields.linkIfTo(TARGET_ID, PUBLIC_IP))
            .bind(TARGET_ID, Endpoint.RESOURCE_ID)
            .required()
            .readBy(
                fields ->
                    fields.linkIfTo(TARGET_ID, PUBLIC_IP).isPresent()
                        ? Optional.empty()
                        : fields.text(TARGET_ID))
            .writtenBy(TrafficManagerBlocks::azureTarget)
            .bind("always_serve_enabled", Endpoint.ALWAYS_SERVE)
            .bind("endpoint_location", Endpoint.LOCATION)
            .notWritten()
            .absent(Endpoint.HOST, Endpoint.CHILD_PROFILE, Endpoint.MIN_CHILD_ENDPOINTS)
            .absent(Endpoint.MIN_CHILD_ENDPOINTS_IPV4, Endpoint.MIN_CHILD_ENDPOINTS_IPV6));
  }

  private static Arguments.Content azureTarget(Endpoint endpoint, Arguments.Ids ids) {
    return endpoint
        .resourceId()
        .map(id -> ids.linkToId("endpoint_target", id))
        .or(() -> endpoint.publicIp().map(ip -> ids.link("endpoint_target", ip)))
        .orElse(Arguments.Absent.ABSENT);
  }

  private static Block<Endpoint> externalEndpoint() {
    return routing(
        endpoint(EndpointType.EXTERNAL)
            .bind("target", Endpoint.HOST)
            .required()
            .keepsHoles()
            .bind("endpoint_location", Endpoint.LOCATION)
            .bind("always_serve_enabled", Endpoint.ALWAYS_SERVE)
            .absent(Endpoint.PUBLIC_IP, Endpoint.RESOURCE_ID, Endpoint.CHILD_PROFILE)
            .absent(Endpoint.MIN_CHILD_ENDPOINTS)
            .absent(Endpoint.MIN_CHILD_ENDPOINTS_IPV4, Endpoint.MIN_CHILD_ENDPOINTS_IPV6));
  }

  private static Block<Endpoint> nestedEndpoint() {
    return routing(
        endpoint(EndpointType.NESTED)
            .bind(TARGET_ID, Endpoint.CHILD_PROFILE)
            .required()
            .bind("endpoint_location", Endpoint.LOCATION)
            .bind("minimum_child_endpoints", Endpoint.MIN_CHILD_ENDPOINTS)
            .zeroIsUnset()
            .writtenAs(
                it -> Optional.of(it.minChildEndpoints().orElse(DEFAULT_MIN_CHILD_ENDPOINTS)))
            .bind("minimum_required_child_endpoints_ipv4", Endpoint.MIN_CHILD_ENDPOINTS_IPV4)
            .zeroIsUnset()
            .bind("minimum_required_child_endpoints_ipv6", Endpoint.MIN_CHILD_ENDPOINTS_IPV6)
            .zeroIsUnset()
            .absent(
                Endpoint.PUBLIC_IP, Endpoint.RESOURCE_ID, Endpoint.HOST, Endpoint.ALWAYS_SERVE));
  }

  private static Block<Endpoint> endpoint(EndpointType type) {
    return resource("azurerm_traffic_manager_" + Names.fold(type.name()) + "_endpoint", ENDPOINT)
        .identifiedBy(Identity.ofParentId("profile_id"))
        .declaring(endpoint -> endpoint.endpointType() == type)
        .derive(Endpoint.ENDPOINT_TYPE, fields -> Optional.of(type))
        .absent(Endpoint.STOPPED);
  }

  /** What every type of endpoint says of the traffic that it takes. */
  private static Block<Endpoint> routing(Block<Endpoint> endpoint) {
    return headers(
        endpoint
            .bind("enabled", Endpoint.ENABLED)
            .defaultIn4(true)
            .bind("priority", Endpoint.PRIORITY)
            .zeroIsUnset()
            .bind("weight", Endpoint.WEIGHT)
            .zeroIsUnset()
            .defaultIn4(1)
            .bind("geo_mappings", Endpoint.GEO_MAPPINGS)
            .bind(
                "subnet",
                Endpoint.CLIENT_RANGES,
                blocks(Endpoint.CLIENT_RANGES)
                    .bind("first", ClientRange.FIRST)
                    .bind("last", ClientRange.LAST)
                    .bind("scope", ClientRange.SCOPE)
                    .readBy(TrafficManagerBlocks::scope)),
        Endpoint.HEADERS);
  }

  /** An unset scope is written as 0, which is a real length only for every address. */
  private static Optional<Integer> scope(Fields range) {
    boolean everyAddress = !range.has("last") && range.text("first").orElse("").equals("0.0.0.0");
    return everyAddress ? range.integer("scope") : range.nonZero("scope");
  }
}
