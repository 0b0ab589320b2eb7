package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.NIC;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.github.aztopo.model.AppGatewayPathMap;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.AppGatewayProbe;
import io.github.aztopo.model.AppGatewayRule;
import io.github.aztopo.model.AppGatewaySetting;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule.Direction;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.reach.Answer;
import io.github.aztopo.reach.End;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.Reach;
import io.github.aztopo.reach.engine.Group;
import io.github.aztopo.reach.engine.Host;
import io.github.aztopo.reach.engine.Network;
import io.github.aztopo.reach.engine.Party;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What security groups and routes must let through for an application gateway. */
final class AppGatewayTrafficRules extends Chapter {
  private final AzureRule inbound =
      warning(
          "appgw-nsg-inbound",
          Scope.of(APPLICATION_GATEWAY),
          "The security group of a gateway's subnet admits GatewayManager to any destination on TCP 65200-65535, or 65503-65534 for v1. Azure refuses a v2 gateway otherwise, unless the subscription has private deployment.",
          "Add an inbound rule that allows GatewayManager to the destination * on those ports.");
  private final AzureRule outbound =
      warning(
          "appgw-nsg-outbound",
          Scope.of(APPLICATION_GATEWAY),
          "The security group of a v2 gateway's subnet lets it reach the internet. Azure refuses it otherwise, unless the subscription has private deployment.",
          "Remove the outbound rule that denies Internet, or register the private deployment feature.");
  private final AzureRule backendBlocked =
      warning(
          "appgw-backend-blocked",
          Scope.ofMembersAnd(APPLICATION_GATEWAY, NIC)
              .via(
                  AppGatewayRule.POOL,
                  AppGatewayRule.SETTING,
                  AppGatewayRule.PATH_MAP,
                  AppGatewayPool.ADDRESSES,
                  AppGatewayPathMap.RULES,
                  AppGatewayPathMap.DEFAULT_POOL,
                  AppGatewayPathMap.DEFAULT_SETTING),
          "A gateway's subnet reaches the machines in its pools, on the ports of their backend settings and probes.",
          "Allow the gateway's subnet to those ports, and peer the networks if they differ.");

  AppGatewayTrafficRules() {
    super("Application gateway traffic", Sources.APPGW_SUBNET);
  }

  @Override
  void inspect(Inspection in) {
    Causes backends = new Causes(in, backendBlocked);
    for (ApplicationGateway gateway : in.own(APPLICATION_GATEWAY)) {
      checkInbound(in, gateway);
      Check check = in.check(outbound, gateway);
      if (AppGatewayRules.isV2(check, gateway) && securityGroupOf(check, gateway) != null) {
        Network network = Network.of(in.topology);
        Answer answer =
            network.filter(
                network.groupsOf(gateway.id()).get(0),
                Direction.OUTBOUND,
                Party.internet(),
                PortSet.port(443));
        if (Causes.isBlocked(check, answer)) {
          check
              .refusedAs("ApplicationGatewaySubnetOutboundTrafficBlockedByNetworkSecurityGroup")
              .fail(
                  "%s cuts it off from the internet.",
                  answer.firstPath().decidingHop().orElseThrow().resource());
        }
      }
      checkBackends(in, gateway, backends);
    }
    backends.report("It keeps the gateway from %s of the members of %s.");
  }

  private static @Nullable Ref<SecurityGroup> securityGroupOf(
      Check check, ApplicationGateway gateway) {
    Subnet subnet = check.findOrSkip(gateway, ApplicationGateway.SUBNET);
    return subnet == null ? null : check.valueOrSkip(subnet, Subnet.SECURITY_GROUP);
  }

  /** Azure calls the gateway's public address, so a rule for the subnet's prefix does not do. */
  private void checkInbound(Inspection in, ApplicationGateway gateway) {
    Check check = in.check(inbound, gateway);
    Ref<SecurityGroup> group = securityGroupOf(check, gateway);
    if (group == null || !check.requireKnown(gateway, ApplicationGateway.SKU)) {
      return;
    }
    boolean v2 = gateway.sku().isV2();
    PortSet needed = PortSet.of(Protocol.TCP, v2 ? 65200 : 65503, v2 ? 65535 : 65534);
    Answer answer =
        Network.of(in.topology)
            .filter(
                group,
                gateway.subnet().orElseThrow(),
                Direction.INBOUND,
                Party.tag("GatewayManager"),
                Party.internet(),
                needed);
    PortSet blocked = needed.minus(answer.allowed()).minus(answer.unknown());
    if (!blocked.isEmpty()) {
      in.checkEither(inbound, group, gateway.id())
          .refusedAs("ApplicationGatewaySubnetInboundTrafficBlockedByNetworkSecurityGroup")
          .fail(
              "%s must admit GatewayManager on %s for %s, and blocks %s.",
              group, needed, gateway, blocked);
    } else if (!answer.unknown().isEmpty()) {
      check.skip(
          "The input does not tell whether %s admits GatewayManager on %s.",
          group, answer.unknown());
    }
  }

  private void checkBackends(Inspection in, ApplicationGateway gateway, Causes backends) {
    SetMultimap<Ref<AppGatewayPool>, Ref<AppGatewaySetting>> served = LinkedHashMultimap.create();
    BiConsumer<Optional<Ref<AppGatewayPool>>, Optional<Ref<AppGatewaySetting>>> serve =
        (pool, setting) -> pool.ifPresent(id -> setting.ifPresent(how -> served.put(id, how)));
    gateway.rules().forEach(rule -> serve.accept(rule.pool(), rule.setting()));
    for (AppGatewayPathMap map : gateway.pathMaps()) {
      serve.accept(map.defaultPool(), map.defaultSetting());
      map.rules().forEach(rule -> serve.accept(rule.pool(), rule.setting()));
    }
    Check check = in.check(backendBlocked, gateway);
    Subnet subnet = served.isEmpty() ? null : check.findOrSkip(gateway, ApplicationGateway.SUBNET);
    if (subnet == null) {
      return;
    }
    served.forEach(
        (pool, setting) -> {
          List<Group> groups =
              check.requireDefined(pool) ? Network.of(in.topology).membersOf(pool) : List.of();
          for (int port : groups.isEmpty() ? Set.<Integer>of() : portsOf(check, setting)) {
            for (Group members : groups) {
              End to = End.of(Lists.transform(members.hosts(), Host::id));
              backends.addIfBlocked(
                  Reach.in(in.topology).from(End.of(subnet.id())).to(to).port(port), pool, members);
            }
          }
        });
  }

  private static Set<Integer> portsOf(Check check, Ref<AppGatewaySetting> id) {
    Set<Integer> ports = new TreeSet<>();
    AppGatewaySetting setting = check.findOrSkip(id);
    if (setting != null && check.requireKnown(setting, AppGatewaySetting.PORT)) {
      ports.add(setting.port());
      AppGatewayProbe probe = check.findOrSkip(setting, AppGatewaySetting.PROBE);
      if (probe != null && check.requireKnown(probe, AppGatewayProbe.PORT)) {
        probe.port().ifPresent(ports::add);
      }
    }
    return Sets.filter(ports, port -> port >= 1 && port <= 65535);
  }
}
