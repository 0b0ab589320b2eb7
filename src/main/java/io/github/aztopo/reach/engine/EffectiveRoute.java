package io.github.aztopo.reach.engine;

import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.VirtualNetwork;
import java.math.BigInteger;
import java.util.Optional;

/**
 * A system or user route of a subnet.
 *
 * @param prefix empty for a service tag, and where it is not known
 * @param route empty for a system route
 * @param network the network that a system route to this network or a peer leads to
 */
public record EffectiveRoute(
    Optional<Cidr> prefix,
    NextHop nextHop,
    Optional<Route> route,
    Optional<Ref<VirtualNetwork>> network) {

  /** Where a route sends packets. */
  public enum NextHop {
    LOCAL,
    PEER,
    INTERNET,
    NONE,
    APPLIANCE,
    GATEWAY,
    UNKNOWN
  }

  static EffectiveRoute of(Route route) {
    NextHop nextHop =
        !Route.NEXT_HOP.isKnown(route)
            ? NextHop.UNKNOWN
            : switch (route.nextHop()) {
              case VIRTUAL_APPLIANCE -> NextHop.APPLIANCE;
              case VIRTUAL_NETWORK_GATEWAY -> NextHop.GATEWAY;
              case VNET_LOCAL -> NextHop.LOCAL;
              case INTERNET -> NextHop.INTERNET;
              case NONE -> NextHop.NONE;
            };
    Optional<Cidr> prefix =
        Route.PREFIX.isKnown(route)
            ? AddressSpace.tryParse(route.prefix().strip())
            : Optional.empty();
    return new EffectiveRoute(prefix, nextHop, Optional.of(route), Optional.empty());
  }

  /** The addresses that it may apply to. */
  Ranges<BigInteger> addresses() {
    return prefix.isPresent()
        ? AddressSpace.of(prefix.get())
        : isTagged() ? AddressSpace.PUBLIC : AddressSpace.ALL;
  }

  boolean isTagged() {
    return route
        .filter(it -> Route.PREFIX.isKnown(it) && AddressSpace.isTag(it.prefix()))
        .isPresent();
  }
}
