package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NETWORK_GATEWAY;
import static io.github.aztopo.model.ResourceType.PEERING;

import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Peering;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.select.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a virtual network is joined to.
 *
 * @param space its own prefixes. Empty if they are not known.
 * @param links by remote network
 * @param morePeers why it may have other peerings
 * @param gateway why it may learn routes that no input shows
 */
record Surroundings(
    Ref<VirtualNetwork> id,
    List<Cidr> space,
    Map<Ref<VirtualNetwork>, Link> links,
    Optional<String> morePeers,
    Optional<String> gateway) {

  private static final ImmutableSet<String> ROUTE_SOURCES =
      ImmutableSet.of(
          "azurerm_virtual_hub_connection",
          "azurerm_route_server",
          "azurerm_network_manager_connectivity_configuration",
          "microsoft.network/virtualhubs",
          "microsoft.network/virtualhubs/hubvirtualnetworkconnections",
          "microsoft.network/networkmanagers/connectivityconfigurations");

  static Surroundings of(Network network, Ref<VirtualNetwork> id) {
    Map<Ref<VirtualNetwork>, Link> links = new LinkedHashMap<>();
    Optional<String> gateway = Optional.empty();
    List<Peering> peerings = id.isUnknown() ? List.of() : network.topology().children(id, PEERING);
    for (Peering peering : peerings) {
      if (!peering.remoteNetwork().isUnknown()) {
        links.put(peering.remoteNetwork(), Link.of(network, peering));
      }
      if (!Peering.USE_REMOTE_GATEWAYS.isKnown(peering) || peering.useRemoteGateways()) {
        gateway =
            Optional.of(
                network.words().named(peering.id()) + " may bring routes from a remote gateway");
      }
    }
    for (NetworkService service : network.topology().all(NETWORK_GATEWAY)) {
      if (!NetworkService.SUBNETS.isKnown(service)
          || service.subnets().stream().anyMatch(subnet -> subnet.parent(NETWORK).equals(id))) {
        gateway =
            Optional.of(
                network.words().named(service.id()) + " may add routes that no input shows");
      }
    }
    return new Surroundings(
        id,
        network.prefixesOf(id),
        links,
        network.gaps().moreChildren(id, PEERING).or(() -> network.unknownPeerOf(id)),
        gateway
            .or(() -> network.gaps().more(NETWORK_GATEWAY))
            .or(() -> network.passedOver(ROUTE_SOURCES)));
  }

  /** Whether the other is this network, or certainly a peer. */
  boolean joins(Ref<VirtualNetwork> other) {
    Link link = links.get(other);
    return link != null ? link.connected() == Verdict.YES : id.equals(other);
  }

  /** Why an address outside the known spaces could still be in this network or a peer. */
  Optional<String> moreSpace() {
    return space.isEmpty()
            || links.values().stream()
                .anyMatch(link -> link.connected() != Verdict.NO && link.space().isEmpty())
        ? Optional.of("the addresses of the network or of a peer are not known")
        : morePeers;
  }
}
