package io.github.aztopo.diagram;

import static io.github.aztopo.model.ResourceType.SUBNET;
import static java.util.stream.Collectors.joining;

import io.github.aztopo.model.AppGatewayListener;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Ports;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** The short texts on boxes and arrows. A value that is not known is a question mark. */
final class Captions {
  private Captions() {}

  static String join(String... parts) {
    return Arrays.stream(parts).filter(part -> !part.isEmpty()).collect(joining(", "));
  }

  static String zones(Set<String> zones) {
    return zones.isEmpty()
        ? ""
        : (zones.size() == 1 ? "zone " : "zones ") + String.join(", ", zones);
  }

  static String of(PublicIp address) {
    return join(
        address.address().map(IpAddress::toString).orElse("public IP"), zones(address.zones()));
  }

  static String of(Frontend frontend) {
    return join(
        frontend.publicIpPrefixId().isPresent() ? "public IP prefix" : "",
        frontend
            .subnet()
            .map(subnet -> subnet.isUnknown() ? "private" : "in " + subnet.shortPath())
            .orElse(""),
        frontend.privateAddress().map(IpAddress::toString).orElse(""),
        zones(frontend.zones()));
  }

  static String of(Subnet subnet) {
    return join(
        Names.list(subnet.prefixes()),
        subnet.securityGroup().map(id -> named("NSG", id)).orElse(""),
        subnet.routeTable().map(id -> named("routes", id)).orElse(""));
  }

  /** Such as {@code NSG web}. */
  static String named(String kind, Ref<?> id) {
    return kind + " " + (id.isUnknown() ? "?" : id.name());
  }

  /** Such as {@code HTTPS 443 to 8080}, with the host names and paths that choose it. */
  static String of(
      Optional<AppGatewayListener> listener, Optional<Ports> backend, List<String> choosers) {
    String port = listener.map(it -> known(it, "port", it.port())).orElse("?");
    String to =
        backend
            .map(ports -> ports.equals(Ports.ANY) ? port : Integer.toString(ports.first()))
            .orElse("?");
    return join(
        listener.map(it -> known(it, "protocol", it.protocol().name())).orElse("?")
            + " "
            + port
            + (to.equals(port) ? "" : " to " + to),
        Names.list(choosers));
  }

  static String of(TrafficManagerProfile profile) {
    return join(
        known(profile, "routingMethod", profile.routingMethod()) + " routing",
        profile.enabled() ? "" : "disabled");
  }

  static String of(Endpoint endpoint, Optional<RoutingMethod> method) {
    String setting =
        switch (method.orElse(RoutingMethod.PERFORMANCE)) {
          case PRIORITY ->
              endpoint.priority().isPresent() ? "priority " + endpoint.priority().getAsInt() : "";
          case WEIGHTED -> "weight " + known(endpoint, "weight", endpoint.weight());
          case GEOGRAPHIC -> Names.list(endpoint.geoMappings());
          case PERFORMANCE, MULTI_VALUE, SUBNET -> "";
        };
    return join("endpoint " + endpoint.name(), setting, endpoint.enabled() ? "" : "disabled");
  }

  static String of(LoadBalancingRule rule) {
    String from = known(rule, "frontendPort", rule.frontendPort());
    return from.equals("0") ? "all ports" : ports(rule, rule.protocol(), from, rule.backendPort());
  }

  static String of(NatRule rule) {
    String from =
        rule.frontendPort().isPresent()
            ? port(rule.frontendPort())
            : rule.pool().isPresent()
                ? port(rule.frontendPortStart()) + "-" + port(rule.frontendPortEnd())
                : "?";
    return "NAT " + ports(rule, rule.protocol(), from, rule.backendPort());
  }

  static String of(NatPool rule) {
    String from =
        known(rule, "frontendPortStart", rule.frontendPortStart())
            + "-"
            + known(rule, "frontendPortEnd", rule.frontendPortEnd());
    return "NAT " + ports(rule, rule.protocol(), from, rule.backendPort());
  }

  private static String ports(Resource rule, Protocol protocol, String from, int backendPort) {
    String to = known(rule, "backendPort", backendPort);
    return known(rule, "protocol", protocol.name())
        + " "
        + from
        + (to.equals(from) ? "" : " to " + to);
  }

  private static String port(OptionalInt port) {
    return port.isPresent() ? Integer.toString(port.getAsInt()) : "?";
  }

  private static String known(Resource resource, String attribute, Object value) {
    return resource.knows(attribute) ? value.toString() : "?";
  }
}
