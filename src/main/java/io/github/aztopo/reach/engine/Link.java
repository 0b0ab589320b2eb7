package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.PEERING;

import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.Peering;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.traffic.Gaps;
import java.util.List;
import java.util.Optional;

/**
 * A peering, judged together with the one that should lead back.
 *
 * @param connected whether it carries traffic at all
 * @param problem why it does not or may not
 * @param space the remote network's addresses. Empty if they are not known.
 */
record Link(
    Peering peering, Optional<Peering> back, Verdict connected, String problem, List<Cidr> space) {

  static Link of(Network network, Peering peering) {
    Topology topology = network.topology();
    Gaps gaps = network.gaps();
    Ref<VirtualNetwork> remote = peering.remoteNetwork();
    List<Cidr> known = network.prefixesOf(remote);
    List<Cidr> space =
        known.isEmpty() && Peering.REMOTE_PREFIXES.isKnown(peering)
            ? peering.remotePrefixes().asList()
            : known;
    Optional<Peering> back =
        topology.children(remote, PEERING).stream()
            .filter(it -> it.remoteNetwork().equals(peering.network()))
            .findFirst();
    Optional<Peering.State> state =
        Peering.STATE.isKnown(peering) ? peering.state() : Optional.empty();
    String name = network.words().named(peering.id());
    if (state.equals(Optional.of(Peering.State.DISCONNECTED))) {
      return new Link(peering, back, Verdict.NO, name + " is disconnected", space);
    }
    // A state of Initiated may have been recorded before the other side was made.
    if (back.isEmpty() && !state.equals(Optional.of(Peering.State.CONNECTED))) {
      Optional<String> more =
          gaps.moreChildren(remote, PEERING).or(() -> network.unknownPeerOf(remote));
      return more.isPresent() && state.isEmpty()
          ? new Link(
              peering,
              back,
              Verdict.UNKNOWN,
              name + " needs a peering back, and " + more.get(),
              space)
          : new Link(
              peering,
              back,
              more.isPresent() ? Verdict.UNKNOWN : Verdict.NO,
              name + " has no peering back from " + network.words().named(remote),
              space);
    }
    return isPartial(peering) || back.filter(Link::isPartial).isPresent()
        ? new Link(
            peering,
            back,
            Verdict.UNKNOWN,
            name + " may join only some subnets or addresses",
            space)
        : new Link(peering, back, Verdict.YES, "", space);
  }

  private static boolean isPartial(Peering peering) {
    return !Peering.LOCAL_SUBNETS.isKnown(peering)
        || !Peering.REMOTE_SUBNETS.isKnown(peering)
        || !peering.localSubnets().isEmpty()
        || !peering.remoteSubnets().isEmpty()
        || peering.ipv6Only();
  }

  Ref<VirtualNetwork> remote() {
    return peering.remoteNetwork();
  }

  /** Whether this side puts the remote network in its VirtualNetwork tag. */
  Verdict access() {
    return accessOf(peering);
  }

  /** The same for the other side. */
  Verdict accessBack() {
    return back.map(Link::accessOf).orElse(Verdict.UNKNOWN);
  }

  private static Verdict accessOf(Peering side) {
    return Peering.ALLOW_NETWORK_ACCESS.isKnown(side)
        ? Verdict.of(side.allowNetworkAccess())
        : Verdict.UNKNOWN;
  }
}
