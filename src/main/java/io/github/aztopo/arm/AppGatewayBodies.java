package io.github.aztopo.arm;

import static io.github.aztopo.arm.Body.body;
import static io.github.aztopo.arm.Body.objects;
import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_LISTENER;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_PATH_MAP;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_PROBE;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_REDIRECT;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_RULE;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_SETTING;

import com.google.common.collect.ImmutableList;
import com.google.common.net.InetAddresses;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.AppGatewayListener;
import io.github.aztopo.model.AppGatewayPathMap;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.AppGatewayProbe;
import io.github.aztopo.model.AppGatewayRedirect;
import io.github.aztopo.model.AppGatewayRule;
import io.github.aztopo.model.AppGatewaySetting;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.PathRule;
import io.github.aztopo.model.Resource;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.CommonReaders;
import io.github.aztopo.value.Fields;
import java.util.Optional;

/**
 * An application gateway and its parts. Those for TCP and TLS have lists of their own. No
 * certificate or key is read.
 */
final class AppGatewayBodies {
  static final String POOLS = "backendAddressPools";
  private static final String MEMBERS = "backendAddresses";
  private static final String PORT = "frontendPort.id";
  private static final String PORTS = "frontendPorts";

  static final ImmutableList<Body<?>> ALL = ImmutableList.of(gateway());

  private AppGatewayBodies() {}

  private static Body<ApplicationGateway> gateway() {
    return body(APPLICATION_GATEWAY)
        .alone("gatewayIPConfigurations")
        .bind("zones", Resource.ZONES)
        .bind("sku.name", ApplicationGateway.SKU)
        .readBy(
            fields ->
                fields.choice("sku.name", ApplicationGateway.SkuName.class).or(fields::unknown))
        .bind("sku.capacity", ApplicationGateway.CAPACITY)
        .zeroIsUnset()
        .bind("autoscaleConfiguration.minCapacity", ApplicationGateway.MIN_CAPACITY)
        .bind("autoscaleConfiguration.maxCapacity", ApplicationGateway.MAX_CAPACITY)
        .zeroIsUnset()
        .bind("gatewayIPConfigurations.subnet", ApplicationGateway.SUBNET)
        .bind("firewallPolicy.id", ApplicationGateway.FIREWALL_POLICY_ID)
        .readBy(fields -> fields.text("firewallPolicy.id").map(CommonReaders::firewallPolicyId))
        .bind("operationalState", ApplicationGateway.STOPPED)
        .readBy(
            fields ->
                fields.text("operationalState").map(state -> Names.fold(state).startsWith("stop")))
        .onlyInResponses()
        .bind("frontendIPConfigurations", ApplicationGateway.FRONTENDS, frontend())
        .bind("httpListeners", ApplicationGateway.LISTENERS, listener())
        .alsoReads(PORTS + ".port")
        .andIn("listeners", listener())
        .bind(
            "requestRoutingRules",
            ApplicationGateway.RULES,
            rule("httpListener", "backendHttpSettings"))
        .andIn("routingRules", rule("listener", "backendSettings"))
        .bind("urlPathMaps", ApplicationGateway.PATH_MAPS, pathMap())
        .bind("redirectConfigurations", ApplicationGateway.REDIRECTS, redirect())
        .bind(POOLS, ApplicationGateway.POOLS, pool())
        .bind(
            "backendHttpSettingsCollection", ApplicationGateway.SETTINGS, setting("requestTimeout"))
        .andIn("backendSettingsCollection", setting("timeout"))
        .bind("probes", ApplicationGateway.PROBES, probe());
  }

  private static Body<AppGatewayFrontend> frontend() {
    return body(APP_GATEWAY_FRONTEND)
        .bind("publicIPAddress", AppGatewayFrontend.PUBLIC_IP)
        .bind("subnet", AppGatewayFrontend.SUBNET)
        .bind("privateIPAllocationMethod", AppGatewayFrontend.ALLOCATION)
        .bind("privateIPAddress", AppGatewayFrontend.PRIVATE_ADDRESS)
        .readBy(NetworkBodies::privateAddress);
  }

  private static Body<AppGatewayListener> listener() {
    return body(APP_GATEWAY_LISTENER)
        .bind("frontendIPConfiguration", AppGatewayListener.FRONTEND)
        .bind("protocol", AppGatewayListener.PROTOCOL)
        .bind(PORT, AppGatewayListener.PORT)
        .readBy(fields -> CommonReaders.listenerPort(fields, PORT, PORTS))
        .bind("hostNames", AppGatewayListener.HOSTS)
        .readAllBy(fields -> CommonReaders.both(fields, "hostName", "hostNames"), "hostName");
  }

  private static Body<AppGatewayRule> rule(String listener, String setting) {
    return body(APP_GATEWAY_RULE)
        .bind(listener, AppGatewayRule.LISTENER)
        .bind("priority", AppGatewayRule.PRIORITY)
        .bind("backendAddressPool", AppGatewayRule.POOL)
        .bind(setting, AppGatewayRule.SETTING)
        .bind("redirectConfiguration", AppGatewayRule.REDIRECT)
        .bind("urlPathMap", AppGatewayRule.PATH_MAP);
  }

  private static Body<AppGatewayPathMap> pathMap() {
    return body(APP_GATEWAY_PATH_MAP)
        .bind("defaultBackendAddressPool", AppGatewayPathMap.DEFAULT_POOL)
        .bind("defaultBackendHttpSettings", AppGatewayPathMap.DEFAULT_SETTING)
        .bind("defaultRedirectConfiguration", AppGatewayPathMap.DEFAULT_REDIRECT)
        .bind(
            "pathRules",
            AppGatewayPathMap.RULES,
            objects(AppGatewayPathMap.RULES)
                .derive(PathRule.NAME, fields -> fields.dialect().nameOf(fields))
                .bind("paths", PathRule.PATHS)
                .bind("backendAddressPool", PathRule.POOL)
                .bind("backendHttpSettings", PathRule.SETTING)
                .bind("redirectConfiguration", PathRule.REDIRECT));
  }

  private static Body<AppGatewayRedirect> redirect() {
    return body(APP_GATEWAY_REDIRECT)
        .bind("redirectType", AppGatewayRedirect.TYPE)
        .bind("targetListener", AppGatewayRedirect.LISTENER)
        .bind("targetUrl", AppGatewayRedirect.URL)
        .bind("includePath", AppGatewayRedirect.INCLUDE_PATH)
        .bind("includeQueryString", AppGatewayRedirect.INCLUDE_QUERY);
  }

  /** Azure takes a DNS name in {@code ipAddress} too, and an address in {@code fqdn}. */
  private static Body<AppGatewayPool> pool() {
    return body(APP_GATEWAY_POOL)
        .bind(MEMBERS, AppGatewayPool.ADDRESSES)
        .readAllBy(
            fields ->
                fields.each(
                    MEMBERS,
                    it -> member(it).filter(InetAddresses::isInetAddress).map(IpAddress::parse)),
            MEMBERS + ".ipAddress")
        .bind(MEMBERS, AppGatewayPool.HOSTS)
        .readAllBy(
            fields ->
                fields.each(
                    MEMBERS, it -> member(it).filter(name -> !InetAddresses.isInetAddress(name))),
            MEMBERS + ".fqdn");
  }

  private static Optional<String> member(Fields entry) {
    return entry.text("ipAddress").or(() -> entry.name("fqdn"));
  }

  private static Body<AppGatewaySetting> setting(String timeout) {
    return body(APP_GATEWAY_SETTING)
        .bind("protocol", AppGatewaySetting.PROTOCOL)
        .bind("port", AppGatewaySetting.PORT)
        .bind("probe", AppGatewaySetting.PROBE)
        .bind("hostName", AppGatewaySetting.HOST)
        .keepsHoles()
        .bind("pickHostNameFromBackendAddress", AppGatewaySetting.HOST_FROM_MEMBER)
        .bind("path", AppGatewaySetting.PATH)
        .bind("cookieBasedAffinity", AppGatewaySetting.COOKIE_AFFINITY)
        .bind(timeout, AppGatewaySetting.TIMEOUT_SECONDS)
        .zeroIsUnset();
  }

  private static Body<AppGatewayProbe> probe() {
    return body(APP_GATEWAY_PROBE)
        .bind("protocol", AppGatewayProbe.PROTOCOL)
        .bind("port", AppGatewayProbe.PORT)
        .zeroIsUnset()
        .bind("path", AppGatewayProbe.PATH)
        .bind("host", AppGatewayProbe.HOST)
        .keepsHoles()
        .bind("pickHostNameFromBackendHttpSettings", AppGatewayProbe.HOST_FROM_SETTING)
        .formerly("pickHostNameFromBackendSettings")
        .bind("interval", AppGatewayProbe.INTERVAL_SECONDS)
        .bind("timeout", AppGatewayProbe.TIMEOUT_SECONDS)
        .bind("unhealthyThreshold", AppGatewayProbe.THRESHOLD)
        .bind("match.statusCodes", AppGatewayProbe.STATUS_RANGES);
  }
}
