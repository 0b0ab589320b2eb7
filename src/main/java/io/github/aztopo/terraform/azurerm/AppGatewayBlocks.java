package io.github.aztopo.terraform.azurerm;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_LISTENER;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_PATH_MAP;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_PROBE;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_REDIRECT;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_RULE;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_SETTING;
import static io.github.aztopo.terraform.azurerm.Block.block;
import static io.github.aztopo.terraform.azurerm.Block.blocks;
import static io.github.aztopo.terraform.azurerm.Block.resource;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.model.Allocation;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.AppGatewayListener;
import io.github.aztopo.model.AppGatewayPathMap;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.AppGatewayProbe;
import io.github.aztopo.model.AppGatewayProtocol;
import io.github.aztopo.model.AppGatewayRedirect;
import io.github.aztopo.model.AppGatewayRule;
import io.github.aztopo.model.AppGatewaySetting;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.PathRule;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.value.CommonReaders;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;

/**
 * An application gateway, whose parts are all blocks that name each other. Those for TCP and TLS
 * have blocks of their own. No certificate or key is read.
 */
final class AppGatewayBlocks {
  private static final String PORTS = "frontend_port";
  private static final String PORT_NAME = "frontend_port_name";
  private static final String POOL_NAME = "backend_address_pool_name";
  private static final String SETTING_NAME = "backend_http_settings_name";
  private static final String REDIRECT_NAME = "redirect_configuration_name";
  private static final String ADDRESS = "private_ip_address";
  private static final String AUTOSCALE = "autoscale_configuration";

  static final ImmutableList<Block<?>> ALL = ImmutableList.of(gateway());

  private AppGatewayBlocks() {}

  private static Block<ApplicationGateway> gateway() {
    Block<AppGatewayRule> httpRules = httpRule();
    Block<AppGatewayRule> streamRules = streamRule();
    return resource("azurerm_application_gateway", APPLICATION_GATEWAY)
        .declaring(AppGatewayBlocks::isWhollyModelled)
        .located()
        .bind("zones", Resource.ZONES)
        .bind("firewall_policy_id", ApplicationGateway.FIREWALL_POLICY_ID)
        .readBy(fields -> fields.text("firewall_policy_id").map(CommonReaders::firewallPolicyId))
        .writtenAs(gateway -> gateway.firewallPolicyId().map(CommonReaders::firewallPolicyId))
        .bind("sku.name", ApplicationGateway.SKU)
        .required()
        .writes("sku.tier", gateway -> Optional.of(tier(gateway.sku())))
        .bind("sku.capacity", ApplicationGateway.CAPACITY)
        .zeroIsUnset()
        .writtenIf(gateway -> gateway.minCapacity().isEmpty())
        .writtenAs(gateway -> Optional.of(gateway.capacity().orElse(1)))
        .bind(AUTOSCALE + ".min_capacity", ApplicationGateway.MIN_CAPACITY)
        .notWritten()
        .bind(AUTOSCALE + ".max_capacity", ApplicationGateway.MAX_CAPACITY)
        .zeroIsUnset()
        .notWritten()
        .writes(AUTOSCALE, AppGatewayBlocks::autoscale)
        .writes("gateway_ip_configuration.name", gateway -> Optional.of("gateway"))
        .bind("gateway_ip_configuration.subnet_id", ApplicationGateway.SUBNET)
        .required()
        .bind("frontend_ip_configuration", ApplicationGateway.FRONTENDS, frontend())
        .writes(PORTS, AppGatewayBlocks::ports)
        .bind("http_listener", ApplicationGateway.LISTENERS, httpListener())
        .alsoReads(PORTS + ".name", PORTS + ".port")
        .andIn("listener", streamListener())
        .bind("request_routing_rule", ApplicationGateway.RULES, httpRules)
        .writtenBy((gateway, ids) -> httpRules.writeAll(rules(gateway, true), ids))
        .andIn("routing_rule", streamRules)
        .writtenBy((gateway, ids) -> streamRules.writeAll(rules(gateway, false), ids))
        .bind("url_path_map", ApplicationGateway.PATH_MAPS, pathMap())
        .bind("redirect_configuration", ApplicationGateway.REDIRECTS, redirect())
        .bind("backend_address_pool", ApplicationGateway.POOLS, pool())
        .bind("backend_http_settings", ApplicationGateway.SETTINGS, httpSetting())
        .andIn("backend", streamSetting())
        .bind("probe", ApplicationGateway.PROBES, probe())
        .absent(ApplicationGateway.STOPPED);
  }

  /** The model holds neither certificates nor a firewall's own settings, and azurerm needs them. */
  private static boolean isWhollyModelled(ApplicationGateway gateway) {
    boolean hasOwnFirewall =
        tier(gateway.sku()).startsWith("WAF") && gateway.firewallPolicyId().isEmpty();
    return !hasOwnFirewall
        && gateway.listeners().stream()
            .map(AppGatewayListener::protocol)
            .noneMatch(it -> it == AppGatewayProtocol.HTTPS || it == AppGatewayProtocol.TLS);
  }

  private static String tier(ApplicationGateway.SkuName sku) {
    String name = sku.toString();
    return sku.isV2() ? name : name.substring(0, name.indexOf('_'));
  }

  private static Arguments.Content autoscale(ApplicationGateway gateway, Arguments.Ids ids) {
    return Arguments.blocks(
        gateway.minCapacity().stream().boxed().toList(),
        least ->
            new Arguments()
                .set("min_capacity", least)
                .put(
                    "max_capacity",
                    Arguments.optional(gateway.maxCapacity().stream().boxed().findFirst())));
  }

  private static Arguments.Content ports(ApplicationGateway gateway, Arguments.Ids ids) {
    return Arguments.blocks(
        new TreeSet<>(Lists.transform(gateway.listeners(), AppGatewayListener::port)),
        port -> new Arguments().set("name", portName(port)).set("port", port));
  }

  private static String portName(int port) {
    return "port-" + port;
  }

  private static boolean isHttp(AppGatewayProtocol protocol) {
    return protocol == AppGatewayProtocol.HTTP || protocol == AppGatewayProtocol.HTTPS;
  }

  private static List<AppGatewayRule> rules(ApplicationGateway gateway, boolean http) {
    List<Ref<AppGatewayListener>> streams =
        gateway.listeners().stream()
            .filter(it -> !isHttp(it.protocol()))
            .map(AppGatewayListener::id)
            .toList();
    return gateway.rules().stream()
        .filter(rule -> streams.contains(rule.listener()) != http)
        .toList();
  }

  private static Block<AppGatewayFrontend> frontend() {
    return block(APP_GATEWAY_FRONTEND)
        .bind("public_ip_address_id", AppGatewayFrontend.PUBLIC_IP)
        .bind("subnet_id", AppGatewayFrontend.SUBNET)
        .bind("private_ip_address_allocation", AppGatewayFrontend.ALLOCATION)
        .writtenIf(frontend -> frontend.subnet().isPresent())
        .bind(ADDRESS, AppGatewayFrontend.PRIVATE_ADDRESS)
        .readBy(
            fields ->
                fields.has("subnet_id") ? NetworkBlocks.privateAddress(fields) : Optional.empty())
        .writtenIf(frontend -> frontend.allocation() == Allocation.STATIC);
  }

  private static Block<AppGatewayListener> listener() {
    return block(APP_GATEWAY_LISTENER)
        .bind("frontend_ip_configuration_name", AppGatewayListener.FRONTEND)
        .byName()
        .bind(PORT_NAME, AppGatewayListener.PORT)
        .readBy(fields -> CommonReaders.listenerPort(fields, PORT_NAME, PORTS))
        .writtenAs(listener -> Optional.of(portName(listener.port())))
        .bind("protocol", AppGatewayListener.PROTOCOL)
        .required()
        .bind("host_names", AppGatewayListener.HOSTS);
  }

  private static Block<AppGatewayListener> httpListener() {
    return listener()
        .readAllBy(fields -> CommonReaders.both(fields, "host_name", "host_names"), "host_name")
        .declaring(listener -> isHttp(listener.protocol()));
  }

  private static Block<AppGatewayListener> streamListener() {
    return listener().keepsHoles().declaring(listener -> !isHttp(listener.protocol()));
  }

  private static Block<AppGatewayRule> rule(String listenerName, String settingName) {
    return block(APP_GATEWAY_RULE)
        .bind("priority", AppGatewayRule.PRIORITY)
        .zeroIsUnset()
        .bind(listenerName, AppGatewayRule.LISTENER)
        .byName()
        .bind(POOL_NAME, AppGatewayRule.POOL)
        .byName()
        .bind(settingName, AppGatewayRule.SETTING)
        .byName();
  }

  private static Block<AppGatewayRule> httpRule() {
    return rule("http_listener_name", SETTING_NAME)
        .bind(REDIRECT_NAME, AppGatewayRule.REDIRECT)
        .byName()
        .bind("url_path_map_name", AppGatewayRule.PATH_MAP)
        .byName()
        .writes(
            "rule_type",
            it -> Optional.of(it.pathMap().isPresent() ? "PathBasedRouting" : "Basic"));
  }

  private static Block<AppGatewayRule> streamRule() {
    return rule("listener_name", "backend_name")
        .absent(AppGatewayRule.REDIRECT, AppGatewayRule.PATH_MAP);
  }

  private static Block<AppGatewayPathMap> pathMap() {
    return block(APP_GATEWAY_PATH_MAP)
        .bind("default_" + POOL_NAME, AppGatewayPathMap.DEFAULT_POOL)
        .byName()
        .bind("default_" + SETTING_NAME, AppGatewayPathMap.DEFAULT_SETTING)
        .byName()
        .bind("default_" + REDIRECT_NAME, AppGatewayPathMap.DEFAULT_REDIRECT)
        .byName()
        .bind(
            "path_rule",
            AppGatewayPathMap.RULES,
            blocks(AppGatewayPathMap.RULES)
                .bind("name", PathRule.NAME)
                .keepsHoles()
                .bind("paths", PathRule.PATHS)
                .bind(POOL_NAME, PathRule.POOL)
                .byName()
                .bind(SETTING_NAME, PathRule.SETTING)
                .byName()
                .bind(REDIRECT_NAME, PathRule.REDIRECT)
                .byName());
  }

  private static Block<AppGatewayRedirect> redirect() {
    return block(APP_GATEWAY_REDIRECT)
        .bind("redirect_type", AppGatewayRedirect.TYPE)
        .bind("target_listener_name", AppGatewayRedirect.LISTENER)
        .byName()
        .bind("target_url", AppGatewayRedirect.URL)
        .bind("include_path", AppGatewayRedirect.INCLUDE_PATH)
        .bind("include_query_string", AppGatewayRedirect.INCLUDE_QUERY);
  }

  private static Block<AppGatewayPool> pool() {
    return block(APP_GATEWAY_POOL)
        .bind("ip_addresses", AppGatewayPool.ADDRESSES)
        .bind("fqdns", AppGatewayPool.HOSTS)
        .keepsHoles();
  }

  private static Block<AppGatewaySetting> setting(String timeout) {
    return block(APP_GATEWAY_SETTING)
        .bind("protocol", AppGatewaySetting.PROTOCOL)
        .required()
        .bind("port", AppGatewaySetting.PORT)
        .required()
        .bind("probe_name", AppGatewaySetting.PROBE)
        .byName()
        .bind("host_name", AppGatewaySetting.HOST)
        .keepsHoles()
        .bind(timeout, AppGatewaySetting.TIMEOUT_SECONDS)
        .zeroIsUnset();
  }

  private static Block<AppGatewaySetting> httpSetting() {
    return setting("request_timeout")
        .declaring(setting -> isHttp(setting.protocol()))
        .bind("pick_host_name_from_backend_address", AppGatewaySetting.HOST_FROM_MEMBER)
        .bind("path", AppGatewaySetting.PATH)
        .bind("cookie_based_affinity", AppGatewaySetting.COOKIE_AFFINITY)
        .writtenAs(setting -> Optional.of(setting.cookieAffinity() ? "Enabled" : "Disabled"));
  }

  private static Block<AppGatewaySetting> streamSetting() {
    return setting("timeout_in_seconds")
        .declaring(setting -> !isHttp(setting.protocol()))
        .absent(
            AppGatewaySetting.HOST_FROM_MEMBER,
            AppGatewaySetting.PATH,
            AppGatewaySetting.COOKIE_AFFINITY);
  }

  private static Block<AppGatewayProbe> probe() {
    return block(APP_GATEWAY_PROBE)
        .bind("protocol", AppGatewayProbe.PROTOCOL)
        .required()
        .bind("port", AppGatewayProbe.PORT)
        .zeroIsUnset()
        .bind("path", AppGatewayProbe.PATH)
        .bind("host", AppGatewayProbe.HOST)
        .keepsHoles()
        .bind("pick_host_name_from_backend_http_settings", AppGatewayProbe.HOST_FROM_SETTING)
        .bind("interval", AppGatewayProbe.INTERVAL_SECONDS)
        .bind("timeout", AppGatewayProbe.TIMEOUT_SECONDS)
        .bind("unhealthy_threshold", AppGatewayProbe.THRESHOLD)
        .bind("match.status_code", AppGatewayProbe.STATUS_RANGES)
        .notWritten()
        .writes(
            "match",
            (probe, ids) ->
                Arguments.blocks(
                    probe.statusRanges().isEmpty() ? List.of() : List.of(probe.statusRanges()),
                    ranges -> new Arguments().set("status_code", ranges)));
  }
}
