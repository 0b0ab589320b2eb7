package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.APP_GATEWAY_PROBE;

import io.github.aztopo.model.AppGatewayListener;
import io.github.aztopo.model.AppGatewayPathMap;
import io.github.aztopo.model.AppGatewayProbe;
import io.github.aztopo.model.AppGatewayRule;
import io.github.aztopo.model.AppGatewaySetting;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.traffic.Gaps;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the traffic graph does not say of an application gateway. */
final class Gateways {
  private Gateways() {}

  /**
   * Whether a listener shares its port with one on a frontend of the other kind, public or private.
   * The subnet's security group then sees the frontend's address instead of an instance's.
   */
  static boolean isSharedPort(ApplicationGateway gateway, Ref<?> id) {
    AppGatewayListener listener =
        gateway.listeners().stream().filter(it -> it.id().equals(id)).findFirst().orElseThrow();
    return gateway.listeners().stream()
        .anyMatch(
            other ->
                other.port() == listener.port()
                    && isPublic(gateway, other) != isPublic(gateway, listener));
  }

  private static boolean isPublic(ApplicationGateway gateway, AppGatewayListener listener) {
    return gateway.frontends().stream()
        .anyMatch(it -> it.id().equals(listener.frontend()) && it.publicIp().isPresent());
  }

  /**
   * The port on which a rule or a path map probes a pool that it calls on this port. Several if the
   * input does not tell, or if its settings differ.
   */
  static PortSet probePorts(Topology topology, Ref<?> caller, Ref<?> pool, PortSet port) {
    List<Ref<AppGatewaySetting>> settings = new ArrayList<>();
    Resource resource = topology.find(caller).orElseThrow();
    if (resource instanceof AppGatewayRule rule) {
      rule.setting().ifPresent(settings::add);
    } else if (resource instanceof AppGatewayPathMap map) {
      map.defaultPool()
          .filter(pool::equals)
          .flatMap(unused -> map.defaultSetting())
          .ifPresent(settings::add);
      map.rules()
          .forEach(
              path ->
                  path.pool()
                      .filter(pool::equals)
                      .flatMap(unused -> path.setting())
                      .ifPresent(settings::add));
    }
    return settings.stream()
        .flatMap(id -> topology.find(id).stream())
        .filter(setting -> Steps.tcp(setting.port()).equals(Optional.of(port)))
        .map(setting -> probePort(topology, setting, port))
        .reduce(PortSet::union)
        .orElse(port);
  }

  private static PortSet probePort(Topology topology, AppGatewaySetting setting, PortSet port) {
    Optional<Ref<AppGatewayProbe>> id =
        Gaps.link(setting, AppGatewaySetting.PROBE, APP_GATEWAY_PROBE);
    return id.isEmpty()
        ? port
        : topology
            .find(id.get())
            .filter(AppGatewayProbe.PORT::isKnown)
            .map(probe -> Steps.tcp(probe.port().orElse(0)).orElse(port))
            .orElse(PortSet.of(Protocol.TCP, 1, 65535));
  }
}
